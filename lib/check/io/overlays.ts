// How a commit, git's index, another work tree or some earlier contents differ from the work tree.
import { resolve } from "node:path";
import { Failure, quote } from "../../base/failure.ts";
import { differingRows, rowAt } from "../../base/files/paths.ts";
import type { Skipped } from "../../base/files/skipped.ts";
import { sameMetadata } from "../../base/files/stamp.ts";
import { askGit } from "../../base/io/git.ts";
import { Kept } from "../../base/io/kept.ts";
import { repositoryAround } from "../../base/io/repository.ts";
import { pathFromRoot, realLocation, statusOf } from "../../base/io/safe-path.ts";
import { count } from "../../base/text.ts";
import { readSource } from "../../patch/io/read-source.ts";
import { type Entry, shownEntries } from "../../patch/snapshot.ts";
import { isMarked } from "../../render/marker.ts";
import { has } from "../comparison.ts";
import { followLinks, type Selection, selectFiles, type TreeEntry } from "../tree.ts";
import { isBlob, listIndex, listTree, readBlobs, type Staged } from "./objects.ts";
import { MOST_FILES_KEPT } from "./parses.ts";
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

const indexTime = (root: string): number => statusOf(`${repositoryAround(root)?.gitDir}/index`)?.mtimeMs ?? 0;

/** Whether git's index can vouch for a file. As in git, one as new as the index may have been written again since. */
const isOlder = ({ stamp }: Entry, indexTime: number): boolean => !stamp.racy && stamp.mtime + 1 < indexTime;

/** Whether a file, as the map saw it, is a blob. Most are told by the index alone. */
function isThatBlob(root: string, today: Entry, { id, path }: TreeEntry, staged: Staged | undefined): boolean {
  if (staged?.kind === "file" && staged.id === id && sameMetadata(staged.stamp, today.stamp)) return true;
  try {
    const source = readSource(`${root}/${path}`, LARGEST_COMPARED);
    return source?.hash === today.hash && (source.bytes === undefined || isBlob(id, source.bytes));
  } catch {
    return false;
  }
}

/** What a map would hold of a tree, and how the work tree compared with that when it was last looked at. */
interface Tree {
  files: ReadonlyMap<string, TreeEntry>;
  links: readonly TreeEntry[];
  skipped: readonly Skipped[];
  /** The work tree's files then, the paths that were not the same, and the tree's contents there, by their ids. */
  last: { entries: readonly Entry[]; paths: readonly string[]; blobs: ReadonlyMap<string, Buffer> };
}

async function treeOf(workspace: Workspace, entries: TreeEntry[]): Promise<Tree> {
  const [targets, links] = [new Map<string, string>(), entries.filter(({ kind }) => kind === "link")];
  for await (const { entry, bytes } of readBlobs(workspace.project.root, links, LONGEST_LINK))
    targets.set(entry.path, `${bytes}`);
  const selected = selectFiles(links.length > 0 ? followLinks(entries, targets) : entries, selectionOf(workspace));
  const files = new Map(selected.files.map((file) => [file.path, file]));
  return { ...selected, files, last: { entries: [], paths: [...files.keys()], blobs: new Map() } };
}

/** `whole` is the index, if it has been listed already. */
async function treeOverlay(workspace: Workspace, tree: Tree, whole?: readonly Staged[]): Promise<TreeOverlay> {
  const [{ project, settings, snapshot }, { last }] = [workspace, tree];
  const [{ root }, entries] = [project, shownEntries(snapshot)];
  const open = new Map(last.paths.map((path) => [path, rowAt(entries, path)]));
  for (const { path, now } of differingRows(last.entries, entries)) open.set(path, now);
  const written = indexTime(root);
  const asked = [...open].flatMap(([path, today]) =>
    tree.files.has(path) && (!today || isOlder(today, written)) ? path : [],
  );
  const index = new Map((whole ?? (await listIndex(root, { paths: asked }))).map((entry) => [entry.path, entry]));
  const files = new Map<string, Buffer | null>();
  const differing: TreeEntry[] = [];
  let sparse = 0;
  for (const [path, today] of open) {
    const [file, staged] = [tree.files.get(path), index.get(path)];
    if (today && file ? isThatBlob(root, today, file, isOlder(today, written) ? staged : undefined) : today === file)
      open.delete(path);
    else if (!today && staged?.sparse) sparse++;
    else {
      if (today) files.set(path, null);
      if (file) differing.push(file);
    }
  }
  // Where a link leads to something that git does not hold, only today's content is known.
  for (const { path } of tree.links) if (statusOf(`${root}/${path}`)?.isSymbolicLink()) files.delete(path);
  const blobs = new Map(
    differing.flatMap(({ id }) => (last.blobs.has(id) ? [[id, last.blobs.get(id) as Buffer]] : [])),
  );
  const unread = differing.filter(({ id }) => !blobs.has(id));
  for await (const { entry, bytes } of readBlobs(root, unread, Math.max(settings.max_parse_bytes + 1, MARK_BYTES)))
    blobs.set(entry.id, bytes);
  for (const { id, path } of differing) {
    const bytes = blobs.get(id);
    if (bytes && !isMarked(bytes)) files.set(path, bytes);
  }
  tree.last = { entries, paths: [...open.keys()], blobs: blobs.size <= MOST_FILES_KEPT ? blobs : new Map() };
  const left = `${count(sparse, "file")} outside the sparse checkout ${sparse === 1 ? "was" : "were"} not read.`;
  return { files, skipped: tree.skipped, caveats: sparse > 0 ? [left] : [] };
}

/** A commit never changes, so a resident process looks again only at the files that have. */
const lastTree = new Kept<Tree>();

/** A commit's overlay. Without a commit, it is that of a repository that has none yet. */
export async function commitOverlay(workspace: Workspace, commit: string | undefined): Promise<TreeOverlay> {
  const { root } = workspace.project;
  const key = JSON.stringify([root, commit, selectionOf(workspace), workspace.settings.max_parse_bytes]);
  const known = lastTree.get(key);
  if (known) return treeOverlay(workspace, known);
  const [entries, index] = await Promise.all([commit === undefined ? [] : listTree(root, commit), listIndex(root)]);
  return treeOverlay(workspace, lastTree.set(key, await treeOf(workspace, entries)), index);
}

/** The overlay of what is staged. `git commit -a` and `git commit FILE` give their hooks an index of their own. */
export async function stagedOverlay(workspace: Workspace): Promise<TreeOverlay> {
  const { root } = workspace.project;
  const named = process.env.GIT_INDEX_FILE;
  const index = await listIndex(root);
  const staged = named ? await listIndex(root, { file: resolve(repositoryAround(root)?.top ?? root, named) }) : index;
  const unmerged = staged.find((entry) => entry.unmerged);
  if (unmerged) throw new Failure("git_failed", `${quote(unmerged.path)} has a conflict. Resolve it, and stage it.`);
  return treeOverlay(workspace, await treeOf(workspace, staged), index);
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
