// Plain lists of paths, as git, find and people write them.
import { Failure } from "../failure.ts";

const ESCAPES: Readonly<Record<string, string>> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** Undoes git's quoting of unusual names: `"\354\243\274.ts"` is `주.ts`. */
function unquote(line: string): string {
  if (!/^".+"$/.test(line)) return line;
  const bytes = Buffer.from(line.slice(1, -1))
    .toString("latin1")
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
  return Buffer.from(bytes, "latin1").toString();
}

/** The paths of a list with one a line, or NUL-separated. */
export function parsePathList(text: string, nul: boolean): string[] {
  if (text.startsWith("\uFFFD\uFFFD")) {
    throw new Failure("bad_input", "The list of paths is not UTF-8 (UTF-16?). Save it as UTF-8.");
  }
  if (nul) return text.split("\0").filter((path) => path.trim() !== "");
  if (text.includes("\0")) {
    throw new Failure("bad_input", "The list of paths holds NUL bytes. Add -z, or if it is UTF-16, save it as UTF-8.");
  }
  return text
    .split(/\r\n?|\n/)
    .filter((line) => line.trim() !== "")
    .map(unquote);
}

/** A heading, an item or a table; code, emphasis or a link; a line that ends as a sentence does. */
const MARKDOWN = /^ {0,8}(?:(?:#{1,6}|[-*+]|\d+[.)]) |\|)|`|\*\*\w|\]\(|[^./\s][.:]\r?$/m;

/** Whether a text looks like Markdown or prose. A list of oddly named files may too. */
export function isMarkdown(text: string): boolean {
  return MARKDOWN.test(text);
}
