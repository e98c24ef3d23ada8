// The files that Rust's macros compile into a program, and the functions that attributes name.
import { lastPart, sends, uses } from "../../analysis/extract/signals.ts";
import { dirOf, joinPath } from "../../base/files/paths.ts";
import { type Dispatch, EMBEDDED } from "../../model/dispatch.ts";

/** The rows. */
export const dispatch: Dispatch = {
  loading: "use",
  zeroValues: true,
  signals: [
    uses(/\b(?:default|(?:de)?serialize_with|skip_serializing_if|getter|function|custom) = "([\w:]+)"/g, {
      names: lastPart,
    }),
    sends(EMBEDDED, /\binclude(?:_str|_bytes)?!\(\s*"([^"\n]+)"/g, {
      names: (name, { path }) => [joinPath(dirOf(path), name)],
    }),
  ],
};
