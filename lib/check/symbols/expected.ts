// Code that expects something to be missing. What it lacks is worth a warning, and no more.
import { isMigration } from "../../base/files/paths.ts";
import type { Site } from "../../model/project-map.ts";
import type { Version } from "../comparison.ts";
import { isTyped } from "./ownership.ts";

const ASKS = /\b(?:hasattr|respond_to\?|try|typeof|defined\??|is_callable|(?:method|function|class|property)_exists)/;
const EXPECTS_FAILURE =
  /\b(?:raises|assertRaises\w*|assert_raises|suppress)\b.*\b(?:Type|Attribute|Import|Argument|NoMethod)Error/;
const SUPPRESSES = /@ts-(?:expect-error|ignore)\b/;
const TRIES = /^\s*(?:try|begin)\b/;
const IMPORTS = /\b(?:import|require\w*)\b/;

/** Whether a line is in an old migration, asks for a name before it uses it, tries an import, or expects a failure. */
export function isExpected({ read }: Version, { file, line }: Site, name?: string): boolean {
  const lines = read(file).split("\n", line);
  if (isTyped(file)) return SUPPRESSES.test(lines.at(-2) ?? "");
  const text = lines.at(-1) ?? "";
  const indent = (each: string): number => each.search(/\S/);
  const around = [text, lines.findLast((each) => indent(each) >= 0 && indent(each) < indent(text)) ?? ""];
  const word = name?.replace(/\W/g, "\\$&");
  const asking = new RegExp(`${ASKS.source}[ (](?:[^\n()]*[^\\w\n])?${word}(?![\\w(])|\\b${word}\\?\\.\\(`);
  return (
    isMigration(file) ||
    around.some((each) => EXPECTS_FAILURE.test(each) || (TRIES.test(each) && IMPORTS.test(text))) ||
    (word !== undefined && asking.test(lines.slice(-10).join("\n")))
  );
}
