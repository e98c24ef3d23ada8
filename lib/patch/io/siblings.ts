// The same project in a repository's other work trees. A new work tree starts from their state, and checks it all.
import { readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { hasOwnStateDir, type Project } from "../../base/io/project.ts";
import { textIfPresent } from "../../base/io/read.ts";
import { repositoryAround } from "../../base/io/repository.ts";
import { isOwn, pathFromRoot, realLocation, statusOf } from "../../base/io/safe-path.ts";

/** The folders of the work trees that share a git folder. */
function workTreesOf(commonDir: string): string[] {
  const linked = join(commonDir, "worktrees");
  const names = statusOf(linked)?.isDirectory() ? readdirSync(linked) : [];
  const markers = names.map((name) => resolve(linked, name, textIfPresent(join(linked, name, "gitdir")).trim()));
  return [commonDir, ...markers].filter((path) => basename(path) === ".git").map((path) => realLocation(dirname(path)));
}

/** What `take` first makes of a sibling's state. Those that have the file are tried, the latest written first. */
export function fromSibling<Taken>(
  project: Project,
  file: string,
  take: (sibling: Project) => Taken | undefined,
): Taken | undefined {
  try {
    const repository = hasOwnStateDir(project) ? undefined : repositoryAround(project.root);
    if (!repository) return undefined;
    const siblings = workTreesOf(repository.commonDir).flatMap((top) => {
      const root = join(top, pathFromRoot(repository.top, project.root) ?? "");
      const stateDir = join(root, basename(project.stateDir));
      const status = top === repository.top ? undefined : statusOf(join(stateDir, file));
      return status?.isFile() && isOwn(status) ? { root, stateDir, time: status.mtimeMs } : [];
    });
    for (const { root, stateDir } of siblings.sort((a, b) => b.time - a.time)) {
      const taken = take({ ...project, root, stateDir, name: basename(root) });
      if (taken !== undefined) return taken;
    }
  } catch {
    // Whatever is wrong there is that work tree's to report.
  }
  return undefined;
}
