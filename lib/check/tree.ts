// Which entries of a commit's tree a map made then, under today's settings, would have held.
import { compilePatterns, DEFAULT_EXCLUDES } from "../base/files/ignore-rules.ts";
import { dirOf, isCovered, isWithin, joinPath } from "../base/files/paths.ts";
import { isSecret } from "../base/files/secrets.ts";
import { nameProblem, type Skipped, unreadablePaths } from "../base/files/skipped.ts";

/** A file, symbolic link or submodule of a commit. */
export interface TreeEntry {
  path: string;
  /** Its object's name. */
  id: string;
  kind: "file" | "link" | "submodule";
}

/** What decides whether a path is in the map. */
export interface Selection {
  exclude: readonly string[];
  strictNames: boolean;
  /** The state folder, if it lies in the project. */
  statePath: string | undefined;
  /** What the map of the work tree skipped. */
  skippedNow: readonly Skipped[];
}

const MAX_LINK_HOPS = 40;

/** The entries with each link that leads to a file of the tree as that file. `targets` holds each link's text. */
export function followLinks(tree: readonly TreeEntry[], targets: ReadonlyMap<string, string>): TreeEntry[] {
  const byPath = new Map(tree.map((entry) => [entry.path, entry]));
  return tree.map((entry) => {
    let end: TreeEntry | undefined = entry;
    for (let hops = 0; end?.kind === "link" && hops < MAX_LINK_HOPS; hops++) {
      const target: string = targets.get(end.path) ?? "/";
      end = target.startsWith("/") ? undefined : byPath.get(joinPath(dirOf(end.path), target));
    }
    return end?.kind === "file" && !isSecret(end.path) ? { ...end, path: entry.path } : entry;
  });
}

/** Sorts a tree into the files to map, the gaps, and the links that lead to no file of the tree. */
export function selectFiles(
  tree: readonly TreeEntry[],
  { exclude, strictNames, statePath, skippedNow }: Selection,
): { files: TreeEntry[]; links: TreeEntry[]; skipped: Skipped[] } {
  const excluded = compilePatterns(exclude);
  // What cannot be read today is not lost, so it is left out of both sides.
  const unreadable = unreadablePaths(skippedNow);
  const skippedByPath = new Map(skippedNow.map((each) => [each.path, each]));
  const selected: ReturnType<typeof selectFiles> = { files: [], links: [], skipped: [] };
  for (const entry of tree) {
    const { path, kind } = entry;
    if (isSecret(path) || isCovered(unreadable, path) || (statePath !== undefined && isWithin(statePath, path)))
      continue;
    if (path.split("/").some((name) => DEFAULT_EXCLUDES.has(name) || /^\.{0,2}$/.test(name))) continue;
    if (exclude.length > 0 && excluded.ignores(path)) continue;
    const reason = nameProblem(path, strictNames);
    const stillSkipped = kind !== "file" || path.includes("\uFFFD") ? skippedByPath.get(path) : undefined;
    if (stillSkipped) selected.skipped.push(stillSkipped);
    else if (kind === "submodule") continue;
    else if (reason) selected.skipped.push({ path, reason });
    else selected[kind === "file" ? "files" : "links"].push(entry);
  }
  return selected;
}
