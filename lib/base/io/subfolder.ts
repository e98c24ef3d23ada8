// Whether a project is only part of a git repository.

import { shellWord } from "../text.ts";
import { gitDirOf, repositoryAround } from "./repository.ts";
import { pathFromRoot } from "./safe-path.ts";

/** A sentence that says so, if it is. A root that its repository does not track is a project of its own. */
export function subfolderCaveats(root: string): string[] {
  const repository = gitDirOf(root) === undefined ? repositoryAround(root) : undefined;
  if (!repository?.tracked.has(`${pathFromRoot(repository.top, root)}/`)) return [];
  return [
    `Only this folder of the repository was read, so uses elsewhere are missed. For all of it, add --root ${shellWord(repository.top)}.`,
  ];
}
