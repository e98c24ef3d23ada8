// Why the review of a change may be incomplete.

import type { Gap } from "../model/project-map.ts";
import { caveatsOf, gapsTouching, type Subject, type Topic } from "../query/caveats.ts";
import { type Comparison, hasGap } from "./comparison.ts";
import { routeChanges } from "./routes/changes.ts";
import { lostNames } from "./symbols/losses.ts";

/** The caveats for the gaps that touch some changed files, or what the change reaches. */
export function gapCaveats(
  gaps: readonly Gap[],
  changed: readonly string[],
  reached: Subject | undefined,
  read: (path: string) => string,
): string[] {
  const touching = gapsTouching(gaps, { ...reached, files: [...changed, ...(reached?.files ?? [])] }, read);
  return caveatsOf({ gaps: touching }, ["routes", "entries", "models", "env", "imports", "symbols"], changed);
}

/** What could not be read, of all that bears on a change's findings. */
export function uncheckedIn(comparison: Comparison): string[] {
  const { after, changed } = comparison;
  const files = [...changed.keys()];
  const { gaps } = after.map();
  const unparsed = files.flatMap((file): Gap[] => {
    const isKnown =
      !hasGap(comparison, file) || gaps.some((gap) => gap.file === file && gap.reason.startsWith("syntax"));
    const line = changed.get(file)?.after?.error?.line ?? null;
    return isKnown ? [] : [{ file, line, reason: after.uses.resolver.file(file)?.head.gap ?? "syntax error" }];
  });
  const touching = gapsTouching(gaps, { files, names: [...lostNames(comparison).keys()] }, after.read);
  const topics: Topic[] = routeChanges(comparison).removed.length > 0 ? ["symbols", "routes"] : ["symbols"];
  return caveatsOf({ gaps: [...unparsed, ...touching] }, topics, files);
}
