// How a commit, git's index, another work tree or some earlier contents differ from the work tree.
import { resolve } from "node:path";
import { Failure, quote } from "../../base/failure.ts";
import { sameMetadata } from "../../base/files/stamp.ts";
import { askGit } from "../../base/io/git.ts";
import { repositoryAround } from "../../base/io/repository.ts";
import { pathFromRoot, realLocation, statusOf } from "../../base/io/safe-path.ts";
import { count } from "../../base/text.ts";
import { readSource } from "../../patch/io/read-source.ts";
import type { Entry } from "../../patch/snapshot.ts";
import { isMarked } from "../../render/marker.ts";
import { has } from "../comparison.ts";
import { followLinks, type Selection, selectFiles, type TreeEntry } from "../tree.ts";
import { isBlob, listIndex, listTree, readBlobs, type Staged } from "./objects.ts";
import { contentOf, isSameContent, type Overlay, WORK_TREE, type Workspace } from "./workspace.ts";

const LONGEST_LINK = 4096;
const MARK_BYTES = 256;
/** A larger file that git's index cannot vouch for is taken as unchanged. */
const LARGEST_COMPARED = 64 * 1024 * 1024;

/** An overlay, with why it may be incomplete. */
export type TreeOverlay = Overlay & { caveats: string[] };

/** What decides which files of another version are in its map. */
function selectionOf({ project, settings, snapshot }: Workspace): Selection {
  const statePath = pathFromRoot(project.root, project.stateDir);
  return { exclude: settings.exclude, strictNames: settings.strict_names, statePath, skippedNow: snapshot.skipped };
}

/** Returns the function that says whether a file, as the map saw it, is a blob. Most are told by the index alone. */
function blobMatcher(root: string, index: readonly Staged[]): (today: Entry, blob: TreeEntry) => boolean {
  const staged = new Map(index.map((entry) => [entry.path, entry]));
  const written = statusOf(`${repositoryAround(root)?.gitDir}/index`)?.mtimeMs ?? 0;
  return (today, { id, path }) => {
    const entry = staged.get(path);
    // As in git, a file as new as the index may have been written again since.
    const isSeen = entry?.kind === "file" && !today.stamp.racy && entry.stamp.mtime + 1 < written;
    if (isSeen && entry.id === id && sameMetadata(entry.stamp, today.stamp)) return true;
    try {
      const source = readSource(`${root}/${path}`, LARGEST_COMPARED);
      return source?.hash === today.hash && (source.bytes === undefined || isBlob(id, source.bytes));
    } catch {
      return false;
    }
  };
}

async function treeOverlay(workspace: Workspace, tree: TreeEntry[], index: readonly Staged[]): Promise<TreeOverlay> {
  const { project, settings, snapshot } = workspace;
  const { root } = project;
  const targets = new Map<string, string>();
  const allLinks = tree.filter(({ kind }) => kind === "link");
  for await (const { entry, bytes } of readBlobs(root, allLinks, LONGEST_LINK)) targets.set(entry.path, `${bytes}`);
  const selected = selectFiles(followLinks(tree, targets), selectionOf(workspace));
  const unmatched = new Map(snapshot.entries.flatMap((each) => (has(snapshot, each.path) ? [[each.path, each]] : [])));
  // Where a link leads to something that git does not hold, only today's content is known.
  for (const { path } of selected.links) if (statusOf(`${root}/${path}`)?.isSymbolicLink()) unmatched.delete(path);
  const sparse = new Set(index.flatMap(({ path, sparse }) => (sparse && !unmatched.has(path) ? path : [])));
  const isSame = blobMatcher(root, index);
  const differing = selected.files.filter((file) => {
    const today = unmatched.get(file.path);
    return today ? !(isSame(today, file) && unmatched.delete(file.path)) : !sparse.has(file.path);
  });
  const files = new Map<string, Buffer | null>([...unmatched.keys()].map((path) => [path, null]));
  for await (const { entry, bytes } of readBlobs(root, differing, Math.max(settings.max_parse_bytes + 1, MARK_BYTES)))
    if (!isMarked(bytes)) files.set(entry.path, bytes);
  const left = `${count(sparse.size, "file")} outside the sparse checkout ${sparse.size === 1 ? "was" : "were"} not read.`;
  return { files, skipped: selected.skipped, caveats: sparse.size > 0 ? [left] : [] };
}

/** A commit's overlay. Without a commit, it is that of a repository that has none yet. */
export async function commitOverlay(workspace: Workspace, commit: string | undefined): Promise<TreeOverlay> {
  const { root } = workspace.project;
  const [tree, index] = await Promise.all([commit === undefined ? [] : listTree(root, commit), listIndex(root)]);
  return treeOverlay(workspace, tree, index);
}

/** The overlay of what is staged. `git commit -a` and `git commit FILE` give their hooks an index of their own. */
export async function stagedOverlay(workspace: Workspace): Promise<TreeOverlay> {
  const { root } = workspace.project;
  const named = process.env.GIT_INDEX_FILE;
  const index = await listIndex(root);
  const staged = named ? await listIndex(root, resolve(repositoryAround(root)?.top ?? root, named)) : index;
  const unmerged = staged.find((entry) => entry.unmerged);
  if (unmerged) throw new Failure("git_failed", `${quote(unmerged.path)} has a conflict. Resolve it, and stage it.`);
  return treeOverlay(workspace, staged, index);
}

/** The overlay that gives some files other contents, or with null none. Those that no map would hold are left out. */
export function contentsOverlay(workspace: Workspace, contents: ReadonlyMap<string, Uint8Array | null>): Overlay {
  const entries = [...contents.keys()].map((path): TreeEntry => ({ path, id: "", kind: "file" }));
  const files = selectFiles(entries, selectionOf(workspace)).files.flatMap(({ path }): [string, Buffer | null][] => {
    const given = contents.get(path);
    const bytes = given ? Buffer.from(given) : undefined;
    // A file that is there and not in the map is ignored.
    const isUnmapped = !has(workspace.snapshot, path) && statusOf(`${workspace.project.root}/${path}`) !== undefined;
    return isUnmapped || isSameContent(bytes, contentOf(workspace, WORK_TREE, path)) ? [] : [[path, bytes ?? null]];
  });
  return { files: new Map(files) };
}

/** The overlay of the project's folder in another work tree, as it is on disk. Nothing there is written to. */
export async function folderOverlay(workspace: Workspace, folder: string): Promise<Overlay> {
  const [index, untracked] = await Promise.all([
    listIndex(folder),
    askGit(folder, ["ls-files", "--others", "--exclude-standard", "-z"]),
  ]);
  const paths = [...index.map(({ path }) => path), ...(untracked?.split("\0") ?? [])];
  const entries = [...new Set(paths)].map((path): TreeEntry => ({ path, id: "", kind: "file" }));
  const unmatched = new Map(workspace.snapshot.entries.map((entry) => [entry.path, entry.hash]));
  for (const { path, sparse } of index) if (sparse) unmatched.delete(path);
  const files = new Map<string, Buffer | null>();
  for (const { path } of selectFiles(entries, selectionOf(workspace)).files) {
    const status = statusOf(`${folder}/${path}`);
    if (!status) continue;
    // A link there may lead anywhere, so it is not followed.
    const isPlain = status.isFile() && realLocation(`${folder}/${path}`) === `${folder}/${path}`;
    const source = isPlain ? readSource(`${folder}/${path}`, LARGEST_COMPARED) : undefined;
    const isSame =
      source?.hash === unmatched.get(path) || isSameContent(source?.bytes, contentOf(workspace, WORK_TREE, path));
    if (source?.bytes && !isSame) files.set(path, source.bytes);
    unmatched.delete(path);
  }
  for (const path of unmatched.keys()) if (has(workspace.snapshot, path)) files.set(path, null);
  return { files };
}
