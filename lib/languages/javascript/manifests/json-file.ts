// A JSON file other than package.json: a tsconfig, or settings from which code may take a prefix.

import { storedSetting, storedText } from "../../../analysis/extract/stored-values.ts";
import { jsonFacts } from "../../../analysis/manifests/json.ts";
import type { Facts } from "../../../model/facts.ts";
import type { Expr } from "../../../model/program.ts";
import { isSettingsJson } from "../names.ts";
import { tsconfigFacts } from "./tsconfig.ts";

const MAX_SETTINGS_LENGTH = 32_000;
const MAX_DEPTH = 20;

/** Only what could be a path is kept. `keys` are those that lead to the value. */
function lowerJson(value: unknown, keys: readonly string[], depth: number): Expr {
  if (typeof value === "string" || typeof value === "number") return storedSetting(keys, value);
  if (typeof value !== "object" || value === null || depth > MAX_DEPTH) return null;
  if (Array.isArray(value)) return ["list", value.map((item) => lowerJson(item, keys, depth + 1))];
  return [
    "object",
    Object.entries(value).map(([key, inner]) => [storedText(key), lowerJson(inner, [...keys, key], depth + 1)]),
  ];
}

/** The facts of a file's text. Settings that cannot be read are no gap until code needs them. */
export function jsonFileFacts(text: string, path: string): Facts {
  if (!isSettingsJson(path) || /"compilerOptions"|"extends"/.test(text)) return tsconfigFacts(text, path);
  if (text.length > MAX_SETTINGS_LENGTH) return { outline: {}, wiring: {} };
  const { wiring } = jsonFacts(text, (_, json) => ({
    outline: {},
    wiring: { program: [["do", ["assign", ["get", ["id", "module"], "exports"], lowerJson(json, [], 0)]]] },
  }));
  return { outline: {}, wiring };
}
