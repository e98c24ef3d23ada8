// tsconfig.json, jsconfig.json, and the files that they extend.

import { stringsIn, tableOf } from "../../../analysis/manifests/data-shapes.ts";
import { jsonFacts } from "../../../analysis/manifests/json.ts";
import { maskPhrase, namesSecret } from "../../../base/mask.ts";
import type { Facts } from "../../../model/facts.ts";
import { isTsconfigName } from "../names.ts";

const SELECTORS = ["files", "include", "exclude"];

/** An editor's plug-in may be given a key. The names in `paths` are a project's own, and say nothing of their values. */
function withoutSecrets({ plugins, ...options }: Record<string, unknown>): Record<string, unknown> {
  const masked = (key: string, value: unknown): unknown =>
    namesSecret(key) ? "…" : typeof value === "string" ? maskPhrase(value) : value;
  return plugins === undefined ? options : { ...options, plugins: JSON.parse(JSON.stringify(plugins, masked)) };
}

/** The facts of a JSON file that is, or may be extended by, a tsconfig. */
export function tsconfigFacts(text: string, path: string): Facts {
  const facts = jsonFacts(text, (json) => ({
    outline: {
      tsconfig: {
        extends: stringsIn(json.extends),
        references: Array.isArray(json.references)
          ? json.references.flatMap((each) => stringsIn(tableOf(each).path))
          : [],
        compilerOptions: withoutSecrets(tableOf(json.compilerOptions)),
        ...Object.fromEntries(SELECTORS.filter((key) => key in json).map((key) => [key, stringsIn(json[key])])),
      },
    },
    wiring: {},
  }));
  return facts.outline.gaps && !isTsconfigName(path) ? { outline: {}, wiring: {} } : facts;
}
