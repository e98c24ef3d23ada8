// What the symbol extractors of all languages share: signatures and URL literals, both kept free of secrets.
import { COMPUTED_PART, type UrlLiteral } from "../../model/symbols.ts";

const MAX_SIGNATURE_LENGTH = 240;
const MAX_URL_LENGTH = 200;
const STRING = /(["'`])(?:\\.|(?!\1)[^\\])+\1/g;
/** Where a string is a value: after `=`, within the brackets that follow one, or among a decorator's arguments. */
const VALUE = new RegExp(
  String.raw`(?:[^=!<>]=\s?[\w.@$ ?|+]*|@[\w.]+)(?:${STRING.source}(?:[\w ?:|+]*(?:"[^"]*"|'[^']*'))*|[[({](?:"[^"]*"|'[^']*'|[^\])}"'])*)`,
  "g",
);
const LOCAL_ORIGIN = /^https?:\/\/(?:localhost|127\.0\.0\.1|testserver)[^/]*/;
const URL_PATH = new RegExp(`^[\\p{L}\\d_\\-./:@~%{}${COMPUTED_PART}]+$`, "u");
const TOKEN = /(?=[a-z]*\d)[a-z\d]{20,}/gi;

/** A definition's head on one line of bounded length. Strings that are default values are left out. */
export function signatureOf(head: string): string {
  const isAlias = /^\s*type\s/.test(head);
  const line = head
    .slice(0, 8 * MAX_SIGNATURE_LENGTH)
    .replace(/\s+/g, " ")
    .replace(/("""|''').*?(?:\1|$)/g, '"…"')
    .replace(VALUE, (value) => (isAlias ? value : value.replace(STRING, "$1…$1")))
    .replace(/(?<=[([]) |,? (?=[)\]])/g, "")
    .replace(/,(?= })/g, "")
    .replace(/\s*(?:=>|[{=:;,])?\s*$/, "")
    .trim();
  return line.length > MAX_SIGNATURE_LENGTH ? `${line.slice(0, MAX_SIGNATURE_LENGTH)}…` : line;
}

/**
 * The request that a string may make, or undefined if it is no path on this project's server. `text` has `COMPUTED_PART` for each
 * computed part. A path with no leading slash counts only if the call around it gives a `method`.
 */
export function requestOf(text: string, line: number, method?: string): UrlLiteral | undefined {
  if (text.length > MAX_URL_LENGTH) return undefined;
  const path = text.replace(LOCAL_ORIGIN, "").replace(/[?#].*/s, "");
  const isRooted = path.startsWith("/") || path.startsWith(`${COMPUTED_PART}/`);
  if (!(isRooted || method) || !URL_PATH.test(path) || !/\p{L}/u.test(path) || path.includes("//")) return undefined;
  return { url: path.replace(TOKEN, COMPUTED_PART), line, ...(method ? { method } : {}) };
}
