// Which folder an event is about: the project that the host opened, or its copy in the work tree that the agent is in.
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { readIfPresent } from "../../../base/io/read.ts";
import { commonDirOf, gitDirOf } from "../../../base/io/repository.ts";
import { realLocation, statusOf } from "../../../base/io/safe-path.ts";
import { type Host, type HostEvent, textsOf } from "../event.ts";

/** A folder and those above it, nearest first. */
function upward(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...upward(dirname(folder))];
}

/** Whether a folder's settings for this host run `freshmap hook` for it. */
export function hasHookIn(folder: string, { id, settings }: Host): boolean {
  const command = new RegExp(`freshmap.* hook ${id}\\b`);
  return settings.some((name) => command.test(readIfPresent(join(folder, name))?.toString() ?? ""));
}

function openedFolder({ host, roots }: HostEvent): string {
  if (host.runsHooksInProject) return ".";
  const named = host.rootVariable && process.env[host.rootVariable];
  // An editor with several folders open starts a hook in the one whose settings list it.
  return named || (roots.find((root) => realLocation(root) === process.cwd()) ?? roots[0] ?? ".");
}

/** The work tree around a path, and the folder that all work trees of its repository share. */
function workTreeOf(path: string): { top: string; shared: string } | undefined {
  for (const top of upward(path)) {
    const gitDir = gitDirOf(top);
    if (gitDir !== undefined) return { top, shared: realLocation(commonDirOf(gitDir)) };
  }
  return undefined;
}

/** The project's folder. A host started in a subfolder runs the hooks of a folder above, and that one is the project. */
export function projectFolder(event: HostEvent, installedFor: Host): string {
  const opened = realLocation(resolve(openedFolder(event)));
  if (!statusOf(opened)) return opened;
  for (const folder of upward(opened)) {
    // Settings in the home folder are for every project.
    if (folder === realLocation(process.env.HOME ?? "/")) break;
    if (hasHookIn(folder, installedFor)) return folder;
    if (gitDirOf(folder) !== undefined) break;
  }
  return opened;
}

/** The project's copy in the work tree that holds the event's file, or else the agent's folder. Usually it is `project`. */
export function followWorkTree(project: string, { wrote, read, editing, cwd }: HostEvent): string {
  const home = workTreeOf(project);
  if (!home) return project;
  for (const path of textsOf((wrote ?? read ?? editing)?.[0]?.path, cwd).filter(isAbsolute)) {
    const tree = workTreeOf(realLocation(path));
    if (tree?.shared !== home.shared) continue;
    const copy = join(tree.top, relative(home.top, project));
    if (statusOf(copy)?.isDirectory()) return copy;
  }
  return project;
}
