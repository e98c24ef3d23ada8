// package.json: what it is called, runs and depends on, and where imports of it lead.

import { stringsIn, tableOf, textTable } from "../../../analysis/manifests/data-shapes.ts";
import { jsonFacts } from "../../../analysis/manifests/json.ts";
import { oneLine } from "../../../analysis/manifests/manifest.ts";
import { compact, type Facts, type PackageEntries } from "../../../model/facts.ts";
import { jsonBuildConfig } from "./build-json.ts";

function subpaths(table: unknown): PackageEntries["exports"] {
  return Object.entries(tableOf(table)).map(([pattern, targets]) => [pattern, stringsIn(targets)]);
}

/** A lone `bin` has the package's name, less its scope. */
function binsOf({ bin, name }: Record<string, unknown>): [name: string, target: string][] {
  if (typeof bin !== "string") return Object.entries(textTable(bin));
  return typeof name === "string" ? [[name.replace(/^@[^/]*\//, ""), bin]] : [];
}

function entriesOf(json: Record<string, unknown>): PackageEntries {
  const bySubpath = Object.keys(tableOf(json.exports)).some((key) => key.startsWith("."));
  const main = stringsIn([json.source, bySubpath ? undefined : json.exports, json.module, json.main, json.types]);
  const exports: PackageEntries["exports"] = [...(bySubpath ? subpaths(json.exports) : []), [".", main]];
  return { exports, imports: subpaths(json.imports), ...compact({ bins: binsOf(json) }) };
}

/** The facts of a package.json. */
export function packageFacts(text: string, path: string): Facts {
  return jsonFacts(text, (json) => ({
    outline: {
      package: {
        name: typeof json.name === "string" ? json.name : null,
        description: oneLine(json.description),
        scripts: textTable(json.scripts),
        dependencies: { ...textTable(json.optionalDependencies), ...textTable(json.dependencies) },
        devDependencies: textTable(json.devDependencies),
        peerDependencies: textTable(json.peerDependencies),
      },
      entries: entriesOf(json),
      ...jsonBuildConfig(json, path),
    },
    wiring: {},
  }));
}
