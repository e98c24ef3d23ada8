// A file that parsed and no longer does.
import type { Gap } from "../../model/project-map.ts";
import { type ChangedFile, has, type Version } from "../comparison.ts";
import type { Rule } from "../finding.ts";

/** The syntax error in one version of a file. A manifest has no tokens, so its facts tell. */
function errorIn(
  { sources }: Version,
  path: string,
  tokens: ChangedFile["after"],
): (Omit<Gap, "file"> & { sure: boolean }) | undefined {
  if (tokens) return tokens.error;
  const [line = null, reason] =
    sources.byPath.get(path)?.outline.gaps?.find(([, each]) => /^syntax error|not valid/.test(each)) ?? [];
  return reason === undefined ? undefined : { line, reason, sure: true };
}

/** The rule. */
export const syntax: Rule = {
  name: "syntax",
  severity: "error",
  description: "A file that parsed and no longer does.",
  ofChange: ({ before, after, changed }) =>
    [...changed.values()].flatMap(({ path, ...tokens }) => {
      const error = errorIn(after, path, tokens.after);
      if (!error || errorIn(before, path, tokens.before)) return [];
      const place = { file: path, line: error.line ?? 1 };
      // A new file may be a template, or a test's bad input.
      const isNew = !has(before, path);
      const message = `${isNew ? "This new file does not parse" : "This file no longer parses"}: ${error.reason}.`;
      return { ...place, message, cause: place, guess: isNew || !error.sure };
    }),
};
