// Bounds on what is read from outside. Each is far above what real use brings.
import { Failure } from "../failure.ts";

/** The most that is read from standard input. */
export const MAX_INPUT_BYTES = 256 * 1024 * 1024;

/** The largest settings file, plan or template. */
export const MAX_DOCUMENT_BYTES = 4 * 1024 * 1024;

/** How deep arrays and objects may nest in JSON. */
const MAX_JSON_DEPTH = 200;

/** Refuses JSON text that nests past the limit, before a recursive reader or writer meets it. */
export function checkNesting(text: string, label: string): void {
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === '"') {
      for (at++; at < text.length && text[at] !== '"'; at++) if (text[at] === "\\") at++;
    } else if (char === "/" && (text[at + 1] === "/" || text[at + 1] === "*")) {
      const end = text[at + 1] === "/" ? /[\r\n]/g : /\*\//g;
      end.lastIndex = at + 2;
      at = end.test(text) ? end.lastIndex - 1 : text.length;
    } else if (char === "]" || char === "}") {
      depth = Math.max(0, depth - 1);
    } else if ((char === "[" || char === "{") && ++depth > MAX_JSON_DEPTH) {
      throw new Failure("limit_exceeded", `${label} nests deeper than ${MAX_JSON_DEPTH} levels.`);
    }
  }
}
