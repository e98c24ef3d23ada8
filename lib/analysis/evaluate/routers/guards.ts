// Middleware that is stated on a router, and which routes it covers.
import type { CodeRef } from "../../../model/project-map.ts";

/** Which of the routes at or under its path a guard covers. */
export interface Coverage {
  /** Only those at the path itself, unless it ends in a wildcard. */
  exact?: boolean;
  /** Any further condition, given the route's method and its whole URL. */
  accepts?(method: string, url: string): boolean;
}

/** A guard at its whole path. */
export interface PlacedGuard extends Coverage {
  segments: readonly string[];
  code: readonly CodeRef[];
}

const WILDCARD = /(?:\{?\/?\*\w*\}?|\(\.\*\))$/;

function segmentsOf(path: string): string[] {
  return path.split("/").filter(Boolean);
}

/** Places a guard at a whole path. */
export function placeGuard(path: string, code: readonly CodeRef[], { exact, accepts }: Coverage = {}): PlacedGuard {
  const stem = path.replace(WILDCARD, "");
  return { segments: segmentsOf(stem), code, exact: exact === true && stem === path, ...(accepts && { accepts }) };
}

/** A parameter in a guard's path stands for any segment. */
function liesUnder(actual: readonly string[], { segments, exact }: PlacedGuard): boolean {
  if (exact ? actual.length !== segments.length : actual.length < segments.length) return false;
  return segments.every((segment, index) => segment === actual[index] || ":{<*".includes(segment.charAt(0)));
}

/** The code of those guards that cover a route. */
export function guardsOver(guards: readonly PlacedGuard[], method: string, url: string): CodeRef[] {
  const actual = segmentsOf(url);
  return guards
    .filter((guard) => liesUnder(actual, guard) && (guard.accepts?.(method, url) ?? true))
    .flatMap(({ code }) => code);
}
