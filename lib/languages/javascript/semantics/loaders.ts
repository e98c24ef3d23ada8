// The packages through which code gets at its routers by their files' names.

import picomatch from "picomatch";
import { joinPath } from "../../../base/files/paths.ts";
import { diskPath, projectPathOf, workingFolder } from "../../../evaluate/disk.ts";
import type { Machine } from "../../../evaluate/machine.ts";
import { doubtFields, isSettled } from "../../../evaluate/text.ts";
import { type Call, type External, LOST, listOf, optionOf, type Value } from "../../../evaluate/values.ts";

const GLOBS = new Set(["glob", "fast-glob", "globby", "tinyglobby"]);

function glob(machine: Machine, { args: [pattern, options], site }: Call): Value {
  const cwd = optionOf(options, "cwd");
  const base = cwd === undefined ? workingFolder(machine, site.file) : projectPathOf(cwd);
  const ignores = optionOf(options, "ignore") !== undefined;
  // Matching many wildcards can take very long.
  if (!isSettled(pattern) || base === undefined || ignores || pattern.split("*").length > 7) return LOST;
  const fromRoot = projectPathOf(pattern);
  const wanted = fromRoot ?? joinPath("", pattern);
  if (wanted === "" || wanted.startsWith("..")) return LOST;
  const within = fromRoot === undefined ? base : "";
  const matches = picomatch(wanted);
  const absolute = fromRoot !== undefined || optionOf(options, "absolute") === true;
  return listOf(
    machine.sources.under(within).flatMap(({ path }) => {
      const relative = path.slice(within === "" ? 0 : within.length + 1);
      return matches(relative) ? [absolute ? diskPath(path) : relative] : [];
    }),
  );
}

/** A glob is the files that it matches. Other calls give undefined. */
export function callLoader(machine: Machine, { package: from, name }: External, call: Call): Value {
  const [wanted] = call.args;
  // What a merge leaves in its target is not worked out, so none of the strings there is certain any more.
  if (/^(?:merge|mergeWith|extend|assign|assignIn)$/.test(name) || /^(?:lodash[./]merge|extend)$/.test(from))
    doubtFields(wanted, 3);
  return GLOBS.has(from) && /^(?:glob(?:by)?)?(?:sync)?$/i.test(name) ? glob(machine, call) : undefined;
}
