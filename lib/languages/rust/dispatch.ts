// The files that Rust's macros compile into a program, and the functions that attributes name.
import { lastPart } from "../../analysis/extract/signals.ts";
import { dirOf, joinPath } from "../../base/files/paths.ts";
import { BY_SYMBOL, type Dispatch, EMBEDDED } from "../../model/dispatch.ts";

/** The rows. */
export const dispatch: Dispatch = {
  loading: "use",
  zeroValues: true,
  signals: [
    {
      role: "uses",
      channel: BY_SYMBOL,
      pattern: /\b(?:default|(?:de)?serialize_with|skip_serializing_if|getter|function|custom) = "([\w:]+)"/g,
      names: lastPart,
    },
    {
      role: "sends",
      channel: EMBEDDED,
      pattern: /\binclude(?:_str|_bytes)?!\(\s*"([^"\n]+)"/g,
      names: (name, { path }) => [joinPath(dirOf(path), name)],
    },
  ],
};
