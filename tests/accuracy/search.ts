// Measures `query search` against a repository's own later commits. It checks an old commit out: give it a spare clone.
//
//   bun tests/accuracy/search.ts CLONE [TASKS.json]
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { classify, isTestCode } from "../../lib/languages/list.ts";
import { query } from "../../scripts/index.ts";

const TASKS = 80;
const ROUTINE = /\b(?:merge|bump|release|upgrade|revert|lint|format|typo|translat\w*|wip|review)\b|\w\.[a-z]{2,4}\b/i;
const [root, given] = process.argv.slice(2);
const git = (...args) => execFileSync("git", args, { cwd: root, encoding: "utf8", maxBuffer: 2 ** 28 });

/** The newest commits whose subjects describe a change to a few source files, and the commit before them all. */
function tasksFromHistory() {
  const log = git("log", "-3000", "--first-parent", "--no-renames", "--name-status", "--format=%x00%H %s");
  const added = new Set();
  let tasks = [];
  for (const entry of log.split("\0").slice(1)) {
    const [head, ...rows] = entry.split("\n").filter(Boolean);
    const [commit, ...words] = head.replace(/ \(#\d+\)/, "").split(" ");
    // A task's files must be there at the base.
    tasks = tasks.filter(({ files }) => !files.some((file) => added.has(file)));
    if (tasks.length >= TASKS) return { base: commit, tasks };
    const changes = rows.map((row) => row.split("\t"));
    for (const [status, path] of changes) if (status === "A") added.add(path);
    const files = changes
      .map(([, path]) => path)
      .filter((path) => classify(path)?.kind.role === "source" && !isTestCode(path));
    const text = words.join(" ");
    if (files.length > 0 && files.length <= 5 && words.length >= 5 && !ROUTINE.test(text)) tasks.push({ text, files });
  }
  throw new Error(`The history has fewer than ${TASKS} tasks.`);
}

const { base, tasks } = given ? JSON.parse(readFileSync(given, "utf8")) : tasksFromHistory();
if (git("rev-parse", "HEAD").trim() !== base) git("checkout", "-q", "--detach", base);
let [hits, found, wanted] = [0, 0, 0];
for (const { text, files } of tasks) {
  const listed = (await query({ root, kind: "search", text })).matches.map(({ file }) => file);
  if (listed.slice(0, 5).some((file) => files.includes(file))) hits++;
  if (files.length === 1) continue;
  found += files.filter((file) => listed.includes(file)).length;
  wanted += files.length;
}
console.log(
  `${base.slice(0, 7)}  first five: ${hits} of ${tasks.length} tasks  first ten: ${found} of ${wanted} files`,
);
