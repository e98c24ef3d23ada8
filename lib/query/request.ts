// Reads a request as people and logs write it: "POST /api/links/42", a bare path, a whole URL or a pattern.
import { ENCODED_SLASH } from "./url-match.ts";

/** What was asked for. `path` is undefined when only a method was. */
export interface AskedRequest {
  method: string | undefined;
  path: string | undefined;
}

const ONLY_METHOD = /^(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|ALL)$/;
const ORIGIN = /^(?:[a-z][a-z\d+.-]*:\/\/[^/?#]*|(?:localhost(?::\d+)?|[\w.-]+:\d+)(?=[/?#]|$))/i;
// A `?` that ends a segment or opens a group belongs to a pattern: `/:id?`, `/?/users`, `/:n((?:a|b))`.
const QUERY_STRING = /(?:#|\?(?![/)}:]|$)|(?<=\/[^/:*]*[^/:*])\?$).*/s;

function decodeSegment(segment: string): string {
  try {
    return decodeURIComponent(segment).replaceAll("/", ENCODED_SLASH);
  } catch {
    return segment;
  }
}

/** Splits a request into its method and its decoded path. */
export function parseRequest(text: string): AskedRequest {
  if (ONLY_METHOD.test(text)) return { method: text, path: undefined };
  const [, method, target = text] = /^([a-z-]+):?\s+(.*)$/is.exec(text) ?? [];
  const bare = target
    .replace(/\s+HTTP\/[\d.]+$/, "")
    .replace(ORIGIN, "")
    .replace(QUERY_STRING, "");
  const path = `/${bare}`
    .replace(/\/{2,}/g, "/")
    .split("/")
    .map(decodeSegment)
    .join("/");
  return { method: method?.toUpperCase(), path: path.normalize() };
}
