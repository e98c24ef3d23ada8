// The files that Rust's macros compile into a program.
import { dirOf, joinPath } from "../../base/files/paths.ts";
import { type Dispatch, EMBEDDED } from "../../model/dispatch.ts";

/** The rows. */
export const dispatch: Dispatch = {
  loading: "use",
  signals: [
    {
      role: "sends",
      channel: EMBEDDED,
      pattern: /\binclude(?:_str|_bytes)?!\(\s*"([^"\n]+)"/g,
      names: (name, { path }) => [joinPath(dirOf(path), name)],
    },
  ],
};
