// Nest's patterns of routes, as the global prefix's `exclude` and a middleware's `forRoutes` take them.
import { is, nameOf, optionOf, tidyPath, type Value } from "../../../../analysis/index.ts";

const TOKEN = /\(\.\*\)|\*\w*|:\w+|./g;
const MAX_WILDCARDS = 6;

/** The name of a constant from Nest, such as `VersioningType.URI`. */
export function constantOf(value: Value): string | undefined {
  return is("external", value) ? value.name : undefined;
}

/** The path of an entry, which is a string or `{ path, method }`, if it is known. */
export function pathOfEntry(entry: Value): string | undefined {
  return nameOf(is("table", entry) ? optionOf(entry, "path") : entry);
}

function sourceOf(token: string): string {
  if (token === "(.*)" || token === "*") return ".*";
  if (token.startsWith("*")) return ".+";
  if (token === "{") return "(?:";
  if (token === "}") return ")?";
  return token.length > 1 ? "[^/]+" : token.replace(/[^\w/]/, "\\$&");
}

function matchesPath(pattern: string, path: string): boolean {
  if (pattern.split(/[*{]/).length > MAX_WILDCARDS) return false;
  try {
    const matcher = new RegExp(`^${tidyPath(pattern).replace(TOKEN, sourceOf)}$`);
    return matcher.test(path) || matcher.test(`${path}/`);
  } catch {
    // Its braces do not pair up, and Nest refuses it too.
    return false;
  }
}

/** Whether an entry covers a route. With `below`, a plain string covers the paths under it too. */
export function matchesEntry(entry: Value, method: string, path: string, below = false): boolean {
  const wanted = constantOf(optionOf(entry, "method")) ?? "ALL";
  const pattern = pathOfEntry(entry);
  if (pattern === undefined || (wanted !== "ALL" && wanted !== method)) return false;
  return matchesPath(pattern, path) || (below && typeof entry === "string" && matchesPath(`${pattern}/*`, path));
}
