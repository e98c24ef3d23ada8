// Which files can have a name among their symbols, judged by their text alone.
import type { FileKind } from "../../analysis/language.ts";
import { loosely } from "../../analysis/spelling.ts";
import { memoized } from "../../base/memoized.ts";
import { classify, hostOf } from "../../languages/list.ts";
import type { KeyKind } from "./rows.ts";

/** A file that has not been parsed. */
export interface Unparsed {
  path: string;
  text: string;
  spelling: FileKind["spelling"];
}

/** The keys whose names are those of the code. */
const SPELLED: ReadonlySet<KeyKind> = new Set(["defines", "declares", "adds", "extends", "uses", "renames"]);

/** A letter that is written as its number. */
const ESCAPED_LETTER = /\\(?:u00|u\{0*|x)[4-7]/;

/** How a file's kind spells names, if that is known. */
export function spellingIn(path: string): FileKind["spelling"] {
  return hostOf(path) ? undefined : classify(path)?.kind.spelling;
}

/** A file with its text. */
export function unparsed(path: string, text: string): Unparsed {
  return { path, text, spelling: text.includes("\\") && ESCAPED_LETTER.test(text) ? undefined : spellingIn(path) };
}

/** The test for the files that can have a key, or undefined if any can. A module's default export has no sign. */
export function mayHave(kind: KeyKind, whole: string): ((file: Unparsed) => boolean) | undefined {
  const name = whole.slice(whole.lastIndexOf(".") + 1);
  if (!SPELLED.has(kind) || !/^[\w$]+$/.test(name) || name === "default") return undefined;
  const signOf = memoized((spelling: FileKind["spelling"]) => spelling?.(name));
  // A component, a module or a namespace may be named after its path.
  const inPath = loosely(name);
  return ({ path, text, spelling }) => {
    const sign = signOf(spelling);
    return (
      sign === undefined || (typeof sign === "string" ? text.includes(sign) : sign.test(text)) || inPath.test(path)
    );
  };
}
