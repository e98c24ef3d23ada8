// A file's facts in the form that the cache holds, and those of files that are not parsed.
import type { SourceFile } from "../model/sources.ts";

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

/** The largest file that is parsed, unless freshmap.json says otherwise. The parser needs 300 times a file's size. */
export const MAX_PARSE_BYTES = 2 * 1024 * 1024;
