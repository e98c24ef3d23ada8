// The interface of a query kind, and helpers for its text form.
import { quote } from "../base/failure.ts";
import type { Flags, FlagValues } from "../base/input/flags.ts";
import type { ProjectMap } from "../model/project-map.ts";

/** What a kind can read. Each source is a function, so that a kind pays only for those it uses. */
export interface QueryContext {
  map(): Promise<ProjectMap>;
}

/** The matches, best first. `near` holds suggestions, when nothing matches but perhaps a catch-all route. */
export interface Found<Match> {
  matches: Match[];
  near: Match[];
}

/** A result with the text that was asked about, and the number of matches before any limit. */
export type Counted<Result> = Result & { text: string; total: number };

/** A kind of query. Every descriptor is loaded to parse the flags, so `answer` imports any large code on demand. */
export interface QueryKind<Name = string, F extends Flags = Flags, Result = Found<unknown>> {
  name: Name;
  /** Its operand in the usage line. */
  usage: string;
  /** Completes "Finds …". */
  help: string;
  /** Its operands in an example. */
  example?: string;
  /** The text is a path, which `answer` receives relative to the root. */
  takesPath?: true;
  /** Without a text, it lists everything of its kind. */
  textIsOptional?: true;
  /** Its own flags, which are also options of the library and the MCP tool. */
  flags?: F;
  answer(context: QueryContext, question: { text: string } & FlagValues<F>): Promise<Result>;
  /** The text form. */
  lines(result: Counted<Result>): string[];
}

/** Infers a descriptor's types. */
export function defineKind<const Name, Result extends Found<unknown>, const F extends Flags = Record<never, never>>(
  kind: QueryKind<Name, F, Result>,
): QueryKind<Name, F, Result> {
  return kind;
}

const ROWS_SHOWN = 40;

/** The first rows of a long list, and how many more there are. */
export function capped(rows: readonly string[], total = rows.length): string[] {
  const shown = rows.slice(0, ROWS_SHOWN);
  return total > shown.length ? [...shown, `… and ${total - shown.length} more`] : shown;
}

/** Rows indented under a title, or nothing if there are none. */
export function titled(title: string, rows: readonly string[]): string[] {
  return rows.length === 0 ? [] : [title, ...rows.map((row) => `  ${row}`)];
}

/** A line for each match, or else `miss` and the text; then the suggestions. */
export function matchLines<Match>(
  found: Counted<Found<Match>>,
  line: (match: Match) => string,
  miss: string,
): string[] {
  const rows = found.total > 0 ? capped(found.matches.map(line), found.total) : [`${miss} ${quote(found.text)}.`];
  return [...rows, ...titled("Near matches:", found.near.map(line))];
}
