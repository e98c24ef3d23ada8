// Middleware that is stated on a router, and which routes it covers.
import type { CodeRef } from "../../model/project-map.ts";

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

/** Whether a guard covers a route. A parameter in its path stands for any segment. */
export function covers({ segments, exact, accepts }: PlacedGuard, method: string, url: string): boolean {
  const actual = segments.length > 0 || exact ? segmentsOf(url) : [];
  if (exact ? actual.length !== segments.length : actual.length < segments.length) return false;
  const fits = segments.every((segment, index) => segment === actual[index] || /^[:{<*]/.test(segment));
  return fits && (accepts?.(method, url) ?? true);
}
