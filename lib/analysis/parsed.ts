// A file's facts in the form that the cache holds, and those of files that are not parsed.
import type { SourceFile } from "../model/sources.ts";

/** What a parser is asked for: a file's facts for the map, its symbols for the index, its tokens for a diff, or its program. */
export const TASKS = ["facts", "symbols", "tokens", "program"] as const;

/** One of those. */
export type Task = (typeof TASKS)[number];

/** A file's facts. */
export type Parsed = Pick<SourceFile, "outline" | "wiring">;

/** The facts of a file in no language that freshmap reads. */
export const NO_FACTS: Parsed = { outline: {}, wiring: "{}" };

/** The facts of a file that is a gap. */
export function unparsed(reason: string): Parsed {
  return { outline: { gaps: [[null, reason]] }, wiring: "{}" };
}

/** The facts of a file past the size limit. */
export function tooLarge(limit: number): Parsed {
  return unparsed(`not parsed: larger than the size limit of ${limit} bytes (max_parse_bytes)`);
}
