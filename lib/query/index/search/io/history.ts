// Reads the subjects and the changed files of the latest commits.
import { dirname, join } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { isSecret } from "../../../../base/files/secrets.ts";
import { textIfPresent } from "../../../../base/io/read.ts";
import { commonDirOf, gitDirOf } from "../../../../base/io/repository.ts";
import { statusOf } from "../../../../base/io/safe-path.ts";
import type { History } from "../corpus.ts";
import { type Commit, historyOf } from "../history.ts";

const MOST_COMMITS = 3000;

/** Text that changes whenever the project's history does, or "" if it has none. Starting git would take longer than a search. */
export function historyVersion(root: string, top = root): string {
  const gitDir = gitDirOf(top);
  if (gitDir === undefined) return dirname(top) === top ? "" : historyVersion(root, dirname(top));
  const commonDir = commonDirOf(gitDir);
  const stampOf = (path: string): string => {
    const status = statusOf(path);
    return `${status?.ino} ${status?.mtimeMs}`;
  };
  const head = textIfPresent(join(gitDir, "HEAD"));
  const branch = /^ref: (.*)/.exec(head)?.[1];
  // A commit's id settles its history, in any work tree. A packed branch has none to be read.
  const tip = /^[\da-f]{40,}/.exec(branch ? textIfPresent(join(commonDir, branch)) : head);
  const lists = [join(gitDir, "reftable"), join(commonDir, "packed-refs"), join(commonDir, "reftable")];
  const state = tip ?? [gitDir, head, ...lists.map(stampOf)];
  return [commonDir, root.slice(top.length), stampOf(join(commonDir, "shallow")), ...state].join("\n");
}

/** The table of the commits that have been read. A commit never changes, so a new one costs only its own reading. */
export const COMMITS_TABLE = "CREATE TABLE commits (id TEXT PRIMARY KEY, json TEXT NOT NULL) WITHOUT ROWID;";

/** Some commits by their ids, as far as git can read them. */
async function readCommits(
  root: string,
  ids: readonly string[],
): Promise<{ read: [string, Commit][]; isWhole: boolean }> {
  const { startGit } = await import("../../../../base/io/git.ts");
  const options = ["--stdin", "-r", "-z", "--name-only", "--no-renames", "--relative", "--format=%x01%H%x00%s"];
  const { child, ended } = startGit(root, ["diff-tree", ...options], ids.map((id) => `${id}\n`).join(""));
  const chunks: Buffer[] = [];
  child.stdout?.on("data", (chunk: Buffer) => chunks.push(chunk));
  const { status } = await ended;
  const read = Buffer.concat(chunks)
    .toString()
    .split("\x01")
    .map((entry): [string, Commit] => {
      const [id = "", subject = "", ...paths] = entry.split(/\0\n?/);
      return [id, { subject, paths: paths.filter((path) => path !== "" && !isSecret(path)) }];
    });
  return { read, isWhole: status === 0 };
}

/** The project's history up to HEAD. It is empty without git. */
export async function readHistory(root: string, db: DatabaseSync): Promise<History> {
  const { askGit } = await import("../../../../base/io/git.ts");
  const listing = askGit(root, ["rev-list", "--no-merges", `--max-count=${MOST_COMMITS}`, "HEAD", "--"]);
  const ids = (await listing.catch(() => undefined))?.match(/\w+/g) ?? [];
  const rows = db
    .prepare("SELECT id, json FROM commits WHERE id IN (SELECT value FROM json_each(?))")
    .all(JSON.stringify(ids));
  const commits = new Map(rows.map(({ id, json }) => [String(id), JSON.parse(String(json)) as Commit]));
  const missing = ids.filter((id) => !commits.has(id));
  const { read, isWhole } = missing.length > 0 ? await readCommits(root, missing) : { read: [], isWhole: true };
  const insert = db.prepare("REPLACE INTO commits VALUES (?, ?)");
  db.exec("BEGIN");
  for (const [id, commit] of read) {
    commits.set(id, commit);
    if (isWhole) insert.run(id, JSON.stringify(commit));
  }
  db.exec("COMMIT");
  return historyOf(ids.flatMap((id) => commits.get(id) ?? []));
}
