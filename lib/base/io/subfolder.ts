// Whether a project is only part of a git repository.

import { shellWord } from "../text.ts";
import { gitDirOf, repositoryAround } from "./repository.ts";
import { pathFromRoot, statusOf } from "./safe-path.ts";

const SPARSE =
  "This is a sparse checkout. The files that it leaves out were not read, so whatever they hold is missed.";

/** Sentences that say so, if it is. A root that its repository does not track is a project of its own. */
export function subfolderCaveats(root: string): string[] {
  const gitDir = gitDirOf(root);
  if (gitDir !== undefined && !statusOf(`${gitDir}/info/sparse-checkout`)) return [];
  const repository = repositoryAround(root);
  const sparse = repository?.isSparse ? [SPARSE] : [];
  if (gitDir !== undefined) return sparse;
  if (!repository?.tracked.has(`${pathFromRoot(repository.top, root)}/`)) return [];
  return [
    `Only this folder of the repository was read, so uses elsewhere are missed. For all of it, add --root ${shellWord(repository.top)}.`,
    ...sparse,
  ];
}
