// Turns an evaluated path into the URL of a row, and says what about it is not known.
import type { Gap } from "../model/project-map.ts";
import { assumptionsIn, HOLE, plain, REPLACEABLE } from "./text.ts";

/** A path with one leading slash, no doubled ones and none at the end. */
export function tidyPath(...parts: string[]): string {
  return `/${parts.map(plain).join("/").split("/").filter(Boolean).join("/")}`;
}

/** The URL as the map shows it: a segment with an unknown part is `?`. */
export function displayUrl(path: string): string {
  const segments = plain(path)
    .split("/")
    .map((segment) => (/[\uE000\uE003]/.test(segment) ? "?" : segment));
  const url = segments.join("/");
  return url.startsWith("/") ? url : `/${url}`;
}

/** The gaps for one piece of a URL, at the place that gives it. `what` is "the prefix", for one. */
export function gapsOfPiece(piece: string, what: string, file: string, line: number | null): Gap[] {
  const reasons = assumptionsIn(piece).map((name) =>
    name === REPLACEABLE
      ? `${what} is shown as it is written, but may be another at run time`
      : `${what} is shown with the default of ${name}, which the environment can change`,
  );
  if (piece.includes(HOLE) || piece.includes("\uE003")) reasons.push(`${what} is known only at run time`);
  return reasons.map((reason) => ({ file, line, reason }));
}
