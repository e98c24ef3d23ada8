// Composer's composer.json.

import { stringsIn, tableOf } from "../../analysis/manifests/data-shapes.ts";
import { jsonFacts } from "../../analysis/manifests/json.ts";
import { type Dependency, manifestFacts } from "../../analysis/manifests/manifest.ts";
import type { Facts } from "../../model/facts.ts";

function dependenciesIn(table: unknown, isDev: boolean): Dependency[] {
  return Object.entries(tableOf(table)).map(([name, version]) => [name, stringsIn(version).join(), isDev]);
}

/** The facts of a composer.json. A script of several commands is shown as one. */
export function composerFacts(text: string): Facts {
  return jsonFacts(text, (manifest) => {
    const scripts = Object.entries(tableOf(manifest.scripts)).map(([name, steps]) => [
      name,
      stringsIn(steps).join(" && "),
    ]);
    return manifestFacts({
      name: manifest.name,
      description: manifest.description,
      scripts: Object.fromEntries(scripts.filter(([, command]) => command !== "")),
      dependencies: [...dependenciesIn(manifest.require, false), ...dependenciesIn(manifest["require-dev"], true)],
    });
  });
}
