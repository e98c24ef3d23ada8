// tsconfig.json, jsconfig.json, and the files that they extend.

import { stringsIn, tableOf } from "../../../analysis/manifests/data-shapes.ts";
import { jsonFacts } from "../../../analysis/manifests/json.ts";
import type { Facts } from "../../../model/facts.ts";
import { isTsconfigName } from "../names.ts";

const SELECTORS = ["files", "include", "exclude"];

/** The facts of a JSON file that is, or may be extended by, a tsconfig. */
export function tsconfigFacts(text: string, path: string): Facts {
  const facts = jsonFacts(text, (json) => ({
    outline: {
      tsconfig: {
        extends: stringsIn(json.extends),
        references: Array.isArray(json.references)
          ? json.references.flatMap((each) => stringsIn(tableOf(each).path))
          : [],
        compilerOptions: tableOf(json.compilerOptions),
        ...Object.fromEntries(SELECTORS.filter((key) => key in json).map((key) => [key, stringsIn(json[key])])),
      },
    },
    wiring: {},
  }));
  return facts.outline.gaps && !isTsconfigName(path) ? { outline: {}, wiring: {} } : facts;
}
