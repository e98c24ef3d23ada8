// Why the review of a change may be incomplete.

import type { Gap } from "../model/project-map.ts";
import { caveatsOf, gapsTouching, type Subject } from "../query/caveats.ts";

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
