// Which paths are protected, and what changed in them.
import { Failure, quote } from "../base/failure.ts";
import { isWithin } from "../base/files/paths.ts";
import type { Settings } from "../base/input/settings.ts";
import { compareText } from "../base/text.ts";

/** The folder that is protected in every project. */
const CORE = ".cursor/core";

/** A protected place that an expert may change: an absolute path with all under it, or only what `glob` matches there. */
export interface Claim {
  base: string;
  glob: string;
}

/** The protected files at one moment. */
export type ProtectedFiles = {
  /** The name it is protected under. */
  path: string;
  /** Every absolute path by which it can be declared. */
  places: string[];
  /** Its permissions, the target of a link, or why it could not be read. */
  kind: string;
  /** Its bytes, in base64. */
  content?: string | undefined;
}[];

/** A protected file that is not as it was. `copy` is where its earlier content is kept. */
export interface Change {
  path: string;
  change: "added" | "modified" | "removed";
  copy?: string;
}

/** The protected paths. Settings that add protection protect themselves, or a step could lift the protection. */
export function protectedPaths({ protected_paths = [], approve_on_terminal_only }: Settings): string[] {
  const added = protected_paths.map((given) => {
    const path = given.replace(/(?:\/\*\*?)+$/, "");
    if (!/[*?\0]|\{.*,.*\}/.test(path)) return path;
    const message = `freshmap.json: "protected_paths" takes files and folders, not the glob ${quote(given)}. Name its folder.`;
    throw new Failure("bad_input", message, { field: "protected_paths" });
  });
  return [...new Set([CORE, ...added, ...(added.length > 0 || approve_on_terminal_only ? ["freshmap.json"] : [])])];
}

/** A path as it is compared. Some file systems ignore case and Unicode form, so the gate does on all. */
export function folded(path: string): string {
  return path.normalize().toLowerCase();
}

/** Whether an absolute path is the folder or lies in it. */
export function contains(dir: string, path: string): boolean {
  return dir === "/" || isWithin(folded(dir), folded(path));
}

type Difference = { file: ProtectedFiles[number]; change: Change["change"] };

/** The files that differ between two snapshots, each as it last was, by path. */
export function differences(before: ProtectedFiles, after: ProtectedFiles): Difference[] {
  const left = new Map(after.map((file) => [file.path, file]));
  const found: Difference[] = [];
  for (const file of before) {
    const now = left.get(file.path);
    if (now?.kind !== file.kind || now.content !== file.content) {
      found.push({ file, change: now ? "modified" : "removed" });
    }
    left.delete(file.path);
  }
  for (const file of left.values()) found.push({ file, change: "added" });
  return found.sort((a, b) => compareText(a.file.path, b.file.path));
}
