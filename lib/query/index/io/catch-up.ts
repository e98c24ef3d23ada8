// Brings the parts of the index that exist up to date, ahead of the next query.
import type { Project } from "../../../base/io/project.ts";
import type { FileState } from "../../../patch/snapshot.ts";
import { SEARCH, withCorpus } from "../search/io/corpus.ts";
import { hasStore } from "./store.ts";
import { SYMBOLS, withSymbols } from "./symbols.ts";

/** Updates them for these files, and builds the parts in `build` if they are missing. */
export async function catchUpIndex(
  project: Project,
  files: readonly FileState[],
  options: { lockTimeout: number; build?: readonly string[] | undefined },
): Promise<void> {
  const isWanted = (name: string): boolean => options.build?.includes(name) || hasStore(project, name);
  if (isWanted(SEARCH.name)) await withCorpus(project, files, options, () => {});
  if (isWanted(SYMBOLS.name)) await withSymbols(project, files, options, () => {});
}
