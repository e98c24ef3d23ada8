// Watches each folder of a project by itself. A recursive watch would take in node_modules and all that is ignored.
import { type FSWatcher, watch } from "node:fs";
import { basename, join } from "node:path";
import { causeOf, errnoOf } from "../../../base/failure.ts";
import { ancestorsOf, childOf, isWithin } from "../../../base/files/paths.ts";
import type { Project } from "../../../base/io/project.ts";
import { repositoryAround } from "../../../base/io/repository.ts";
import { pathFromRoot, statusOf } from "../../../base/io/safe-path.ts";
import { listProject } from "../../../hash/io/walk.ts";

/** The watches of one project. A listener gets the project path that changed, or "" if it could be any. */
export class FolderWatch {
  readonly #watches = new Map<string, { watcher: FSWatcher; inode: number | undefined }>();
  readonly #listener: (path: string) => void;
  #listed = new Set<string>();
  /** Why some folder could not be watched at the last `follow`. */
  problem: string | undefined;

  constructor(listener: (path: string) => void) {
    this.#listener = listener;
  }

  /** Watches the folders that the project has now. Each is watched before it is read, so no new file slips between. */
  follow(project: Project): void {
    // A watch stays with its folder, wherever that is moved.
    this.#close((folder) => statusOf(folder)?.ino !== this.#watches.get(folder)?.inode);
    this.problem = undefined;
    const wanted = new Set<string>();
    const listed = new Set<string>();
    for (const [folder, file] of ruleFiles(project.root)) {
      wanted.add(folder);
      this.#open(folder, (name) => name === file && this.#listener(""));
    }
    const enter = (dir: string): void => {
      const folder = join(project.root, dir);
      wanted.add(folder);
      listed.add(dir);
      this.#open(folder, (name) => this.#listener(name ? childOf(dir, name) : ""));
    };
    const { files, skipped } = listProject(project, undefined, { enter });
    for (const path of [...files, ...skipped.map((each) => each.path)]) listed.add(path);
    this.#listed = listed;
    this.#close((folder) => !wanted.has(folder));
  }

  /** Whether any of these paths was a part of the project, is one now, or decides what is. A busy ignored log is not. */
  matters(project: Project, paths: ReadonlySet<string>): boolean {
    const decides = /(?:^|\/)(?:\.gitignore|\.git|pyvenv\.cfg|freshmap\.json)$/;
    if ([...paths].some((path) => this.#listed.has(path) || decides.test(path))) return true;
    let newFolder = false;
    const enter = (dir: string): void => {
      newFolder ||= paths.has(dir);
    };
    const { files, skipped } = listProject(project, paths, { enter });
    return newFolder || files.length + skipped.length > 0;
  }

  /** Ends every watch. */
  close(): void {
    this.#close(() => true);
  }

  #open(folder: string, heard: (name: string | null) => void): void {
    if (this.#watches.has(folder)) return;
    try {
      const inode = statusOf(folder)?.ino;
      const watcher = watch(folder, (kind, name) => {
        // A folder that is deleted and made again may get its old inode back, but not its watch. The folder above
        // hears of that, and so does the folder itself, under its own name.
        if (kind === "rename") this.#drop(join(folder, name ?? ""));
        if (kind === "rename" && name === basename(folder)) this.#drop(folder);
        heard(name);
      });
      // Deno reports here what Bun throws.
      watcher.on("error", (error) => this.#failed(folder, error));
      this.#watches.set(folder, { watcher, inode });
    } catch (error) {
      this.#failed(folder, error);
    }
  }

  /** The next `follow` tries again. A folder that is gone or closed to us has no files in the map, and is no problem. */
  #failed(folder: string, error: unknown): void {
    this.#close((each) => each === folder);
    const errno = errnoOf(error) ?? "";
    if (["ENOSPC", "EMFILE"].includes(errno)) this.problem = "the system's limit on watches is reached";
    else if (!["ENOENT", "ENOTDIR", "EACCES"].includes(errno)) this.problem = causeOf(error);
  }

  /** Ends the watches at and under a folder, if it has one, and asks for the update that opens them again. */
  #drop(folder: string): void {
    if (!this.#watches.has(folder)) return;
    this.#close((each) => isWithin(folder, each));
    this.#listener("");
  }

  #close(unwanted: (folder: string) => boolean): void {
    for (const [folder, { watcher }] of this.#watches) {
      if (!unwanted(folder)) continue;
      watcher.close();
      this.#watches.delete(folder);
    }
  }
}

/** The files outside the project's folders that decide what is in it: git's index, and the ignore files above. */
function ruleFiles(root: string): [folder: string, name: string][] {
  const repository = repositoryAround(root);
  if (!repository) return [];
  const { top, gitDir, commonDir } = repository;
  const above = ancestorsOf(pathFromRoot(top, root) ?? "").map((dir): [string, string] => [
    join(top, dir),
    ".gitignore",
  ]);
  return [[gitDir, "index"], [join(commonDir, "info"), "exclude"], ...above];
}
