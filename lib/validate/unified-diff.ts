// The change between two versions of a file, as `patch -p1` and `git apply` read it.
import { createTwoFilesPatch, OMIT_HEADERS } from "diff/lib/patch/create.js";
import { isText } from "./content.ts";

// Finding the shortest diff costs the square of this. Past it, the whole file is shown as replaced.
const MAX_CHANGED_LINES = 2000;

/** Hangul stays readable, where the library would write octal escapes. */
function label(name: string): string {
  const quoted = JSON.stringify(name).replace(/\\u00(..)|\\./g, (pair, hex?: string) =>
    hex ? `\\${Number.parseInt(hex, 16).toString(8).padStart(3, "0")}` : pair,
  );
  return quoted === `"${name}"` ? name : quoted;
}

function side(sign: string, text: string): { range: string; body: string } {
  const lines = text.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const ending = text === "" || text.endsWith("\n") ? "" : "\n\\ No newline at end of file\n";
  const range = `${sign}${Math.min(1, lines.length)},${lines.length}`;
  return { range, body: lines.map((line) => sign + line).join("") + ending };
}

function replacement(before: string, after: string): string {
  const [removed, added] = [side("-", before), side("+", after)];
  return `@@ ${removed.range} ${added.range} @@\n${removed.body}${added.body}`;
}

/** A unified diff with three lines of context, or one line that says a binary file differs. */
export function unifiedDiff(path: string, before: Buffer, after: Buffer): string {
  const [from, to] = [label(`a/${path}`), label(`b/${path}`)];
  if (!isText(before) || !isText(after)) return `Binary files ${from} and ${to} differ\n`;
  const [older, newer] = [before.toString(), after.toString()];
  const options = { context: 3, maxEditLength: MAX_CHANGED_LINES, headerOptions: OMIT_HEADERS };
  const hunks = createTwoFilesPatch("", "", older, newer, undefined, undefined, options) ?? replacement(older, newer);
  // Without the tab, patch would end the name at its first space.
  const end = path.includes(" ") ? "\t\n" : "\n";
  return `--- ${from}${end}+++ ${to}${end}${hunks}`;
}
