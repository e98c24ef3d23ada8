// The interface of a query kind, and helpers for its text form.

import { Failure, quote } from "../base/failure.ts";
import type { Flags, FlagValues } from "../base/input/flags.ts";
import { count } from "../base/text.ts";
import type { ImportGraph } from "../model/links.ts";
import type { Gap, ProjectMap, Route } from "../model/project-map.ts";
import type { Inspected } from "./access/code.ts";
import type { Subject, Topic } from "./caveats.ts";
import type { Corpus } from "./index/search/corpus.ts";
import type { SymbolTable } from "./symbols/table.ts";
import type { Uses } from "./symbols/uses.ts";

/** What a kind can read of the project itself. The index is brought up to date first, and is locked while `work` runs. */
export interface ProjectSources {
  /** The gaps that can bear on an answer. They cost less than the whole map. */
  gaps(): Promise<Gap[]>;
  /** What each file imports. This, too, costs less than the whole map. */
  imports(): Promise<ImportGraph>;
  /** The routes that code builds, with the parts of their URLs. It costs evaluating them again. */
  routesWithParts(): Promise<Route[]>;
  /** The files of the map, sorted. */
  paths(): string[];
  /** The project path of a file as a user wrote it. It need not exist. */
  pathOf(given: string): string;
  /** A file's text as it is on disk. */
  read(path: string): string;
  /** Gives `work` the search index. */
  corpus<Result>(work: (corpus: Corpus) => Result | Promise<Result>): Promise<Result>;
  /** Gives `work` the definitions. */
  symbols<Result>(work: (table: SymbolTable) => Result | Promise<Result>): Promise<Result>;
  /** Gives `work` the references too, which costs reading the map. */
  uses<Result>(work: (uses: Uses) => Result | Promise<Result>): Promise<Result>;
  /** Gives `work` all that access and tables are worked out from. */
  inspect<Result>(work: (project: Inspected) => Result | Promise<Result>): Promise<Result>;
}

/** What a kind can read. Each source is a function, so that a kind pays only for those it uses. */
export interface QueryContext {
  map(): Promise<ProjectMap>;
  /** Absent if the question is put to a map alone. */
  project?: ProjectSources;
}

/** The project's sources, or a usage failure. */
export function projectOf({ project }: QueryContext): ProjectSources {
  if (project) return project;
  throw new Failure("usage", "A map alone cannot answer this. Ask `query`, which reads the project.");
}

/** The matches, best first. `near` holds suggestions, when nothing matches but perhaps a catch-all route. */
export interface Found<Match, Near = Match> {
  matches: Match[];
  near: Near[];
  /** How many matches there are, where a kind has applied the limit itself. */
  total?: number;
  /** Why the answer may be incomplete, besides what the map's gaps say. */
  caveats?: string[];
  /** Narrows the gaps that become caveats, and is not a part of the answer. Without it, any gap of the topics does. */
  subject?: Subject | undefined;
}

/** A result with the text that was asked about, the number of matches before any limit, and all its caveats. */
export type Counted<Result> = Result & { text: string; total: number; caveats: string[]; limit?: number | undefined };

/** What every kind may be asked. */
export interface Asked {
  text: string;
  /** The most items in any list. */
  limit?: number | undefined;
  /** In place of `text`, for a kind that takes several. */
  targets?: readonly string[] | undefined;
  /** Paths that have changed, and may be gone, for the same kinds. */
  files?: readonly string[] | undefined;
}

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
  /** What the answer draws on, which decides the gaps that its caveats name. */
  topics: readonly Topic[];
  /** What may exist and yet leave no gap. It is the caveat of an answer that has no match and no other. */
  unseen?: string;
  /** The text may be long, such as a prompt, and is taken as it is. */
  freeText?: true;
  /** Each operand is a target of its own, and `-` reads more of them from standard input. */
  takesTargets?: true;
  /** It reads the symbols of few files, so a first answer does not wait for the whole index. */
  isNarrow?: true;
  /** How many matches it gives without `--limit`. */
  defaultLimit?: number;
  /** The lists within a match describe it, so `--limit` leaves them whole. */
  matchesAreWhole?: true;
  /** Its own flags, which are also options of the library and the MCP tool. */
  flags?: F;
  answer(context: QueryContext, question: Asked & FlagValues<F>): Promise<Result>;
  /** The text form. */
  lines(result: Counted<Result>): string[];
  /** The lines of `--raw`, if they are for a program and so hold nothing else. */
  bareLines?(result: Counted<Result>): string[] | undefined;
}

/** Infers a descriptor's types. */
export function defineKind<const Name, Result extends Found<unknown>, const F extends Flags = Record<never, never>>(
  kind: QueryKind<Name, F, Result>,
): QueryKind<Name, F, Result> {
  return kind;
}

/** The flags that two kinds share. */
export const DETAIL = {
  type: "boolean",
  help: "Add a route's access, guards, reads, writes, trace, variables and clients, or what reads and writes a model",
} as const;
export const TRANSITIVE = {
  type: "boolean",
  help: "Follow callees or importers all the way; for importers, add the routes, pages and tests that are reached",
} as const;

const ROWS_SHOWN = 40;

/** The first rows of a long list, and how many more there are. */
export function capped(rows: readonly string[], total = rows.length, most = ROWS_SHOWN): string[] {
  const shown = rows.slice(0, most);
  return total > shown.length ? [...shown, `… and ${total - shown.length} more`] : shown;
}

/** Rows indented under a title, or nothing if there are none. */
export function titled(title: string, rows: readonly string[]): string[] {
  return rows.length === 0 ? [] : [title, ...rows.map((row) => `  ${row}`)];
}

/** A line for each match, or else `miss` and the text, unless a caveat makes that unsure; then the suggestions. */
export function matchLines<Match>(
  found: Counted<Found<Match>>,
  line: (match: Match) => string,
  miss: string,
): string[] {
  const none = `${found.caveats.length > 0 ? "No match was found for" : miss} ${quote(found.text)}.`;
  const rows = found.total > 0 ? capped(found.matches.map(line), found.total, found.limit) : [none];
  return [...rows, ...titled("Near matches:", found.near.map(line))];
}

const NAMED_IN_A_CAVEAT = 3;

/** The first few of some names, quoted, and how many others there are. */
export function someOf(names: readonly string[]): string {
  const more = names.length - NAMED_IN_A_CAVEAT;
  return names.slice(0, NAMED_IN_A_CAVEAT).map(quote).join(", ") + (more > 0 ? ` and ${count(more, "other")}` : "");
}
