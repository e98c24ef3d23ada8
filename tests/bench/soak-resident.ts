// Changes a project at random beside a resident process, and asks it a question straight after each change. Every
// answer must equal that of a scan from nothing, and so must that of a sweep by stored stamps. It needs Linux.
// Usage: bun run soak:resident -- [--rounds 10000] [--seconds N] [--seed 1] [--runtime deno] [--notes N]
// --notes adds text files that never change. With 500, the state is stored as a large project's is.
// With TMPDIR=/dev/shm it does not wait for the disk.
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { keepState } from "../../lib/base/io/kept.ts";
import { connect } from "../../lib/resident/io/connection.ts";
import { query } from "../../scripts/query.ts";
import { listeners } from "../resident/listeners.ts";
import { ask, reside } from "../resident/support.ts";
import { git, project, removeScratch, write } from "../support/project.ts";
import { ENV } from "../support/run.ts";

const setting = (value) => ({ type: "string", default: value });
const { values } = parseArgs({
  options: {
    rounds: setting("10000"),
    seconds: setting("Infinity"),
    seed: setting("1"),
    runtime: setting("bun"),
    notes: setting("0"),
  },
});
const { runtime } = values;

let state = Number(values.seed);
/** A whole number below the bound, by mulberry32. */
function below(bound) {
  state = (state + 0x6d2b79f5) | 0;
  let bits = Math.imul(state ^ (state >>> 15), state | 1);
  bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
  return ((bits ^ (bits >>> 14)) >>> 0) % bound;
}
const oneOf = (items) => items[below(items.length)];

const NAMES = ["alpha", "bravo", "delta"];
const folder = () => Array.from({ length: 1 + below(3) }, () => oneOf(["src", "lib", "gen"])).join("/");
const file = () => `${folder()}/${oneOf(["a", "b"])}.ts`;

/** Most texts for one path have the same size, so that only a file's times can show the change. */
function source(path) {
  const top = "../".repeat(path.split("/").length - 1);
  return `import { ${NAMES} } from "${top}core";\nexport function use${below(10)}() { ${oneOf(NAMES)}(); }\n`;
}

const root = project({ "core.ts": NAMES.map((name) => `export function ${name}() {}\n`).join(""), "debug.log": "" });
const at = (path) => join(root, path);
const outside = (name) => join(dirname(root), name);
const save = (path) => write(root, { [path]: source(path) });
const sources = () =>
  fs
    .readdirSync(root, { recursive: true })
    .filter((path) => /^(?:src|lib|gen)\/.*\.ts$/.test(path))
    .sort();
const existing = () => oneOf(sources()) ?? file();
const remove = (path) => fs.rmSync(path, { recursive: true, force: true });
function place(path) {
  remove(at(path));
  fs.mkdirSync(dirname(at(path)), { recursive: true });
  return at(path);
}

for (let note = 0; note < Number(values.notes); note++) write(root, { [`notes/${note}.txt`]: "" });
git(root, "init");
for (const branch of ["one", "two", "three"]) {
  git(root, "checkout", "-b", branch);
  for (const path of sources()) if (below(2)) remove(at(path));
  for (let count = 0; count < 6; count++) save(file());
  git(root, "add", "-A");
  git(root, "commit", "-m", branch);
}
write(dirname(root), { "linked.ts": source("src/a.ts") });

let resident;
let socket;
async function startResident() {
  resident = await reside(root, ["resident"], { runtime });
  socket = [...listeners()].find(([, pid]) => pid === resident.child.pid)[0];
}

/** The resident process's own answer, with no client that could do the work in its place. */
async function answerOf(args) {
  const connection = await connect(socket);
  await connection.read();
  await connection.write(Buffer.from(`${JSON.stringify({ args, cwd: root, env: ENV })}\n`));
  const chunks = [];
  for (let chunk = await connection.read(); chunk; chunk = await connection.read()) chunks.push(chunk);
  return JSON.parse(Buffer.concat(chunks).toString().trimEnd().split("\n").at(-1)).data;
}

/** Each kind of change, and how many times in a thousand it is made. */
const CHANGES = {
  write: [245, () => save(existing())],
  "new file or folder": [150, () => save(file())],
  "save by rename": [
    80,
    () => {
      const path = existing();
      fs.writeFileSync(outside("draft"), source(path));
      fs.renameSync(outside("draft"), at(path));
    },
  ],
  "write that keeps the mtime": [
    40,
    () => {
      const path = existing();
      const { atime, mtime } = fs.statSync(at(path));
      save(path);
      fs.utimesSync(at(path), atime, mtime);
    },
  ],
  delete: [70, () => remove(at(below(4) ? existing() : folder()))],
  "rename a file": [70, () => fs.renameSync(at(existing()), place(file()))],
  "rename a folder": [70, () => fs.renameSync(at(dirname(existing())), place(folder()))],
  "folder out and back": [
    30,
    () => {
      remove(outside("away"));
      fs.renameSync(at(dirname(existing())), outside("away"));
      write(outside("away"), { "b.ts": source("src/b.ts") });
      fs.renameSync(outside("away"), place(folder()));
    },
  ],
  "ignore rules": [
    40,
    () => {
      const rules = oneOf([".gitignore", "src/.gitignore", ".git/info/exclude"]);
      write(root, { [rules]: oneOf(["", "", "gen\n", "b.ts\n"]) });
    },
  ],
  "nested repository or environment": [
    30,
    () => {
      const [marker, made] = oneOf([
        [".git", ".git/HEAD"],
        ["pyvenv.cfg", "pyvenv.cfg"],
      ]);
      const dir = oneOf(["gen", "src/lib"]);
      if (fs.existsSync(at(`${dir}/${marker}`))) remove(at(`${dir}/${marker}`));
      else if (below(2)) write(root, { [`${dir}/${made}`]: "" });
    },
  ],
  "git add": [20, () => git(root, "add", "--force", existing())],
  "branch switch": [40, () => git(root, "checkout", "--force", oneOf(["one", "two", "three"]))],
  "symbolic link": [20, () => fs.symlinkSync(at(existing()), place(file()))],
  "hard link": [15, () => fs.linkSync(outside("linked.ts"), place(file()))],
  "write through a new name": [
    30,
    () => {
      const twin = oneOf(["twin.ts", file(), "node_modules/twin.ts", "../twin.ts"]);
      fs.linkSync(at(existing()), place(twin));
      fs.writeFileSync(at(twin), source("src/a.ts"));
      if (below(2)) remove(at(twin));
    },
  ],
  "write through a hard link": [35, () => fs.writeFileSync(outside("linked.ts"), source("src/a.ts"))],
  "another process's update": [
    4,
    () => {
      save(file());
      return ask(root, ["map", "--incremental"], { env: { FRESHMAP_RESIDENT: "0" }, runtime });
    },
  ],
  "pause, in which it saves": [3, () => Bun.sleep(1200)],
  overflow: [
    4,
    () => {
      resident.child.kill("SIGSTOP");
      // Each append sends two events.
      const appends = Number(fs.readFileSync("/proc/sys/fs/inotify/max_queued_events", "utf8")) / 2 + 10;
      for (let count = 0; count < appends; count++) fs.appendFileSync(at("debug.log"), "x");
      try {
        save(file());
      } finally {
        resident.child.kill("SIGCONT");
      }
    },
  ],
  kill: [
    4,
    async () => {
      save(file());
      const interrupted = answerOf(["query", "callers", "alpha"]).catch(() => {});
      await Bun.sleep(below(12));
      resident.child.kill("SIGKILL");
      await Promise.all([resident.done, interrupted]);
      try {
        save(file());
      } finally {
        await startResident();
      }
    },
  ],
};
const DRAWS = Object.entries(CHANGES).flatMap(([name, [weight]]) => Array(weight).fill(name));

/** Makes a change. One that the tree does not allow, such as moving a folder into itself, may stop half done. */
async function change() {
  const name = oneOf(DRAWS);
  try {
    await CHANGES[name][1]();
  } catch (error) {
    if (!["ENOENT", "EINVAL", "ELOOP", "ENOTEMPTY"].includes(error.code) && !error.stderr) throw error;
  }
  return name;
}

const QUESTIONS = [
  () => ["callers", oneOf(NAMES)],
  () => ["impact", "core.ts"],
  () => ["importers", "core.ts"],
  () => ["search", `${oneOf(NAMES)} use${below(10)}`],
];

// The scans from nothing share a parser. They have no watcher, and each has a state folder of its own.
keepState();
Object.assign(process.env, { HOME: ENV.HOME });
const result = { rounds: 0, changes: {}, differences: [] };
let version = 0;
try {
  await startResident();
  for (; result.rounds < Number(values.rounds) && process.uptime() < Number(values.seconds); result.rounds++) {
    const name = await change();
    result.changes[name] = (result.changes[name] ?? 0) + 1;
    const [kind, text] = oneOf(QUESTIONS)();
    const answer = await answerOf(["query", kind, text]);
    const swept = await query({ root, stateDir: outside("swept"), kind, text });
    const stateDir = outside(`fresh${result.rounds}`);
    const fresh = await query({ root, stateDir, kind, text });
    remove(stateDir);
    const [given, alone, right] = [answer, swept, fresh].map((data) =>
      JSON.stringify({ ...data, state_dir: 0, version: 0 }),
    );
    if (given !== right || alone !== right || answer.version < version)
      result.differences.push({ round: result.rounds, name, versions: [version, answer.version], given, alone, right });
    version = answer.version;
  }
} finally {
  resident?.child.kill("SIGTERM");
  await resident?.done;
  removeScratch();
}
console.log(JSON.stringify({ ...result, differences: result.differences.length, first: result.differences[0] }));
process.exit(result.differences.length > 0 ? 1 : 0);
