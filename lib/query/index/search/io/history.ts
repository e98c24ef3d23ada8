// Reads the subjects and the changed files of the latest commits.
import { dirname, join, resolve } from "node:path";
import { isSecret } from "../../../../base/files/secrets.ts";
import { textIfPresent } from "../../../../base/io/read.ts";
import { gitDirOf } from "../../../../base/io/repository.ts";
import { statusOf } from "../../../../base/io/safe-path.ts";
import type { History } from "../corpus.ts";
import { type Commit, historyOf } from "../history.ts";

const MOST_COMMITS = 3000;

/** Text that changes whenever the project's history does, or "" if it has none. Starting git would take longer than a search. */
export function historyVersion(folder: string): string {
  const gitDir = gitDirOf(folder);
  if (gitDir === undefined) return dirname(folder) === folder ? "" : historyVersion(dirname(folder));
  const commonDir = resolve(gitDir, textIfPresent(join(gitDir, "commondir")).trim());
  const head = textIfPresent(join(gitDir, "HEAD"));
  const branch = /^ref: (.*)/.exec(head)?.[1];
  const lists = [
    join(gitDir, "reftable"),
    ...["packed-refs", "reftable", "shallow"].map((name) => join(commonDir, name)),
  ];
  const stamps = lists.map(statusOf).map((status) => `${status?.ino} ${status?.mtimeMs}`);
  const tip = branch && /^[\da-f]{40,}/.exec(textIfPresent(join(commonDir, branch)));
  return [gitDir, head, tip, ...stamps].join("\n");
}

/** The commits up to HEAD, newest first, as far as git can read them. */
async function commitsOf(root: string): Promise<Commit[]> {
  const { askGit, startGit } = await import("../../../../base/io/git.ts");
  const ids = await askGit(root, ["rev-list", "--no-merges", `--max-count=${MOST_COMMITS}`, "HEAD", "--"]).catch(
    () => undefined,
  );
  if (!ids) return [];
  const options = ["--stdin", "-r", "-z", "--name-only", "--no-renames", "--relative", "--format=%x01%s"];
  const { child, ended } = startGit(root, ["diff-tree", ...options], ids);
  const chunks: Buffer[] = [];
  child.stdout?.on("data", (chunk: Buffer) => chunks.push(chunk));
  await ended;
  return Buffer.concat(chunks)
    .toString()
    .split("\x01")
    .map((entry) => {
      const [subject = "", ...paths] = entry.split(/\0\n?/);
      return { subject, paths: paths.filter((path) => path !== "" && !isSecret(path)) };
    });
}

/** The project's history. It is empty without git. */
export async function readHistory(root: string): Promise<History> {
  return historyOf(await commitsOf(root));
}
