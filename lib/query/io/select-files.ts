// Chooses whole files for a request by searching, within a budget of tokens.

import { join } from "node:path";
import type { Project } from "../../base/io/project.ts";
import { textIfPresent } from "../../base/io/read.ts";
import type { Listing } from "../../hash/io/walk.ts";

const DEFAULT_BUDGET = 20_000;

/** The best matches that fit together, and those that were too long for what was left. */
export async function selectBySearch(
  project: Project,
  matches: readonly { file: string }[],
  budget = DEFAULT_BUDGET,
): Promise<Listing> {
  const { isWithinTokenLimit } = await import("#tokenizer");
  const selection: Listing = { files: [], skipped: [] };
  let left = budget;
  for (const { file } of matches) {
    const tokens = isWithinTokenLimit(textIfPresent(join(project.root, file)), left, { disallowedSpecial: new Set() });
    if (tokens === false) selection.skipped.push({ path: file, reason: "matches, but does not fit the budget" });
    else {
      selection.files.push(file);
      left -= tokens;
    }
  }
  return selection;
}
