// Turns an evaluated path into the URL of a row, and says what about it is not known.
import type { Gap } from "../../model/project-map.ts";
import { assumptionsIn, HOLE, PATTERN, plain, REPLACEABLE, textOf, UNFOLLOWED } from "./text.ts";
import type { Value } from "./values.ts";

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

/** Why a value is not known, as the end of a sentence. */
export function whyUnknown(value: Value): string {
  const name = assumptionsIn(textOf(value)).find((note) => note.startsWith(UNFOLLOWED));
  if (name === PATTERN) return "is a regular expression";
  return name ? `comes from ${name.slice(1)}, a function that is not followed` : "is known only at run time";
}

/** The gaps for one piece of a URL, at the place that gives it. `what` is "the prefix", for one. */
export function gapsOfPiece(piece: string, what: string, file: string, line: number | null): Gap[] {
  const notes = assumptionsIn(piece).filter((name) => !name.startsWith(UNFOLLOWED));
  const reasons = notes.map((name) => {
    if (name === REPLACEABLE) return `${what} is shown as it is written, but may be another at run time`;
    return `${what} is shown with the default of ${name}, which the environment can change`;
  });
  if (piece.includes(HOLE) || piece.includes("\uE003")) reasons.push(`${what} ${whyUnknown(piece)}`);
  return reasons.map((reason) => ({ file, line, reason }));
}
