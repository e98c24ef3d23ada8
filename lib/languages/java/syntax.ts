// What the grammar of Java does not know.
import { blank } from "../../analysis/extract/lines.ts";

/** The text without Java 25's imports of whole modules, and with everything at its place. */
export function prepared(text: string): string {
  return text.replace(/^[ \t]*import\s+module\s+[\w.]+\s*;/gm, blank);
}
