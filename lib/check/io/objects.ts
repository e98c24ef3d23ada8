// Reads commits, trees, blobs and the index. Nothing is compared with the work tree, so no filter or monitor runs.
import { createHash } from "node:crypto";
import { Failure, quote } from "../../base/failure.ts";
import type { Stamp } from "../../base/files/stamp.ts";
import { askGit, gitFailure, startGit } from "../../base/io/git.ts";
import { hasControl } from "../../base/text.ts";
import type { TreeEntry } from "../tree.ts";

async function objectNamed(root: string, name: string): Promise<string | undefined> {
  const id = (await askGit(root, ["rev-parse", "--verify", "--quiet", "--end-of-options", name]))?.trim();
  return id && /^[\da-f]+$/.test(id) ? id : undefined;
}

/** The commit that a ref names, if it names one. */
export async function commitNamed(root: string, ref: string): Promise<string | undefined> {
  const object = hasControl(ref) ? undefined : await objectNamed(root, ref);
  return object && ref !== "HEAD" ? objectNamed(root, `${object}^{commit}`) : object;
}

/** The commit that a ref names, or with `mergeBase` the one where it and HEAD parted. */
export async function resolveCommit(root: string, ref: string, mergeBase: boolean): Promise<string> {
  const commit = await commitNamed(root, ref);
  if (!commit) {
    const advice = ref.includes("..")
      ? "Name one ref, which is compared with the work tree; --merge-base starts from where HEAD left it"
      : "Name a branch, tag or commit; a shallow clone may have to fetch it first";
    throw new Failure("git_failed", `${quote(ref)} is no commit of this repository. ${advice}.`, { ref });
  }
  const base = mergeBase ? (await askGit(root, ["merge-base", commit, "HEAD"]))?.trim() : commit;
  if (base) return base;
  throw new Failure(
    "git_failed",
    `${quote(ref)} and HEAD have no common ancestor. If the clone is shallow, deepen it.`,
    { ref },
  );
}

function kindOf(mode: string | undefined): TreeEntry["kind"] {
  return mode === "120000" ? "link" : mode === "160000" ? "submodule" : "file";
}

/** What a commit holds under the root, with paths relative to it. */
export async function listTree(root: string, commit: string): Promise<TreeEntry[]> {
  const listing = await askGit(root, ["ls-tree", "-r", "-z", commit]);
  if (listing === undefined) throw gitFailure(`the tree of ${commit} is incomplete`);
  return [...listing.matchAll(/(\d+) \w+ (\w+)\t([^\0]*)\0/g)].map(([, mode, id = "", path = ""]) => ({
    path,
    id,
    kind: kindOf(mode),
  }));
}

/** An entry of git's index. */
export interface Staged extends TreeEntry {
  /** A sparse checkout leaves it out of the work tree. */
  sparse: boolean;
  /** It has a conflict that is not yet resolved. */
  unmerged: boolean;
  /** The file's metadata when git last saw that it holds this blob. */
  stamp: Stamp;
}

const INDEX_ENTRY =
  /(\S) (\d+) (\w+) (\d)\t([^\0]*)\0\s*ctime: (\d+):(\d+)\s*mtime: (\d+):(\d+)\s*dev: \d+\s*ino: (\d+)[^s]*size: (\d+).*\n/g;

/** Git is asked about no more paths than this by name. */
const FEW_PATHS = 100;

/** What the index holds under the root, or at least at `paths`. A hook may be given another `file` than the work tree's own. */
export async function listIndex(
  root: string,
  { file, paths }: { file?: string; paths?: readonly string[] } = {},
): Promise<Staged[]> {
  if (paths?.length === 0) return [];
  const env = { GIT_LITERAL_PATHSPECS: "1", ...(file && { GIT_INDEX_FILE: file }) };
  const named = paths && paths.length <= FEW_PATHS ? paths : [];
  const listing = (await askGit(root, ["ls-files", "--stage", "-t", "--debug", "-z", "--", ...named], "", env)) ?? "";
  const milliseconds = (seconds = "", nanoseconds = ""): number => +seconds * 1000 + Math.floor(+nanoseconds / 1e6);
  return [...listing.matchAll(INDEX_ENTRY)].map(([, tag, mode, id = "", stage, path = "", ...numbers]) => {
    const [ctime, mtime] = [milliseconds(numbers[0], numbers[1]), milliseconds(numbers[2], numbers[3])];
    const stamp = { ctime, mtime, inode: Number(numbers[4]), size: Number(numbers[5]), racy: false };
    return { path, id, kind: kindOf(mode), sparse: tag === "S", unmerged: stage !== "0", stamp };
  });
}

/** Those of some paths that git ignores, whether or not they exist. One in the index counts only with `tracked`. */
export async function ignoredAmong(root: string, paths: readonly string[], tracked = false): Promise<Set<string>> {
  if (paths.length === 0) return new Set();
  const asked = paths.map((path) => `./${path}\0`).join("");
  const answer = await askGit(root, ["check-ignore", "--stdin", "-z", ...(tracked ? ["--no-index"] : [])], asked).catch(
    () => undefined,
  );
  return new Set(answer?.split("\0").map((path) => path.slice(2)));
}

/** Whether git would store these bytes as that blob, as they are or with CRLF turned into LF. */
export function isBlob(id: string, bytes: Buffer): boolean {
  const matches = (content: Buffer): boolean =>
    createHash(id.length === 40 ? "sha1" : "sha256")
      .update(`blob ${content.length}\0`)
      .update(content)
      .digest("hex") === id;
  if (matches(bytes)) return true;
  return bytes.includes("\r\n") && matches(Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1"));
}

/** The start of a file at a commit. It is `whole` if nothing follows. */
export interface Blob {
  entry: TreeEntry;
  bytes: Buffer;
  whole: boolean;
}

/** Streams the entries' blobs in order, keeping at most `keepUpTo` bytes of each. */
export async function* readBlobs(root: string, entries: readonly TreeEntry[], keepUpTo: number): AsyncGenerator<Blob> {
  if (entries.length === 0) return;
  const { child, ended } = startGit(
    root,
    ["cat-file", "--batch", "--buffer"],
    entries.map(({ id }) => `${id}\n`).join(""),
  );
  const chunks: AsyncIterator<Buffer> = child.stdout[Symbol.asyncIterator]();
  let held: Buffer = Buffer.alloc(0);
  const missing = ({ path }: TreeEntry): Failure =>
    gitFailure(
      `the repository lacks an old version of ${quote(path)}. A partial clone has to fetch it first, as \`git diff\` does`,
    );
  const refill = async (entry: TreeEntry): Promise<void> => {
    const next = await chunks.next();
    if (next.done) throw missing(entry);
    held = held.length === 0 ? next.value : Buffer.concat([held, next.value]);
  };
  try {
    for (const entry of entries) {
      while (!held.includes(10)) await refill(entry);
      const size = Number(/^\w+ blob (\d+)$/.exec(held.toString("latin1", 0, held.indexOf(10)))?.[1]);
      if (Number.isNaN(size)) throw missing(entry);
      held = held.subarray(held.indexOf(10) + 1);
      const parts: Buffer[] = [];
      // A newline follows the content.
      for (let read = 0; read <= size; ) {
        if (held.length === 0) await refill(entry);
        const part = held.subarray(0, size + 1 - read);
        if (read < keepUpTo) parts.push(part);
        read += part.length;
        held = held.subarray(part.length);
      }
      yield { entry, bytes: Buffer.concat(parts, Math.min(size, keepUpTo)), whole: size <= keepUpTo };
    }
  } finally {
    child.stdout.destroy();
    child.kill();
    await ended;
  }
}
