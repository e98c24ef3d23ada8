// Reads the subjects and the changed files of the latest commits.
import { isSecret } from "../../../../base/files/secrets.ts";
import { askGit, startGit } from "../../../../base/io/git.ts";
import type { History } from "../corpus.ts";
import { keyOf, termSplitter } from "../terms.ts";

const MOST_COMMITS = 3000;

/** A commit that changes more files than this says little about any of them. */
const MOST_FILES = 60;

/** Names the project's history as it is now: its HEAD, and whether it is shallow. It is "" if there is none. */
export async function historyVersion(root: string): Promise<string> {
  const asked = askGit(root, ["rev-parse", "HEAD", "--is-shallow-repository", "--show-prefix"]);
  return (await asked.catch(() => undefined)) ?? "";
}

/** For each commit up to `head`: \x01, its subject and its paths, all ended by NULs. */
async function logOf(root: string, head: string): Promise<string> {
  const list = ["rev-list", "--no-merges", `--max-count=${MOST_COMMITS}`, head];
  const commits = await askGit(root, list).catch(() => undefined);
  const options = ["--stdin", "-r", "-z", "--name-only", "--no-renames", "--relative", "--format=%x01%s"];
  const { child, ended } = startGit(root, ["diff-tree", ...options], commits);
  const chunks: Buffer[] = [];
  child.stdout?.on("data", (chunk: Buffer) => chunks.push(chunk));
  await ended;
  return Buffer.concat(chunks).toString();
}

/** The history that a version names, as far as git can read it. */
export async function readHistory(root: string, version: string): Promise<History> {
  const [head] = version.split("\n");
  const termsOf = termSplitter();
  const indexes = new Map<string, number>();
  const indexOf = (path: string): number => indexes.get(path) ?? indexes.set(path, indexes.size).size - 1;
  const commits: History["commits"] = [];
  for (const entry of head ? (await logOf(root, head)).split("\x01") : []) {
    const [subject = "", ...changed] = entry.split(/\0\n?/);
    const paths = changed.filter((path) => path !== "" && !isSecret(path));
    if (paths.length > 0 && paths.length <= MOST_FILES) commits.push([termsOf(subject).map(keyOf), paths.map(indexOf)]);
  }
  return { paths: [...indexes.keys()], commits };
}
