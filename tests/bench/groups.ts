// The benchmark's comparisons. Each group measures some jobs, and returns rows of a title, a job's result, its peer's
// name and result, and the ratio to reach, if one has been set.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freshmap, inTurn, served } from "./jobs.ts";
import { measure, runOnce } from "./measure.ts";
import { clone, command, editsOf, install, scratch, settings, tenCopies } from "./workbench.ts";

const KINDS = ["callers", "search", "impact"];
const removing = (root, path) => () => rmSync(join(root, path), { recursive: true, force: true });
const rowsOf = (results, rows) =>
  rows.map(([title, job, peer, target]) => [title, results[job], peer, results[peer], target]);

/** Rows that compare each job with the first, under its own name. */
function againstFirst(results, prefix = "", targets = {}) {
  const [peer, ...jobs] = Object.keys(results);
  return rowsOf(
    results,
    jobs.map((job) => [prefix + job, job, peer, targets[job]]),
  );
}

const fullScan = (root) => freshmap(root, ["map"], removing(root, ".freshmap"));
const firstQuery = (root, kind, name) => freshmap(root, ["query", kind, name], removing(root, ".freshmap/index"));
const gitStatus = (cwd) => ({ command: ["git", "status", "--porcelain"], cwd });

const ripgrep = (cwd, names) => inTurn(names, (name) => ({ command: ["rg", "-nwF", name, "."], cwd }));

const REPEATED = "`impact`, repeated";
const EDITED = "`callers` straight after an edit";
const TARGETS = { "`callers`": 0.5, "`search`": 1, [REPEATED]: 2, [EDITED]: 1 };

/** The questions, and apart from them those after an edit, since an edit drops some of what has been resolved. */
function questionsIn(root, file, names) {
  const asking = (kind, before) => inTurn(names, (name) => freshmap(root, ["query", kind, name], before));
  for (const kind of ["impact", "search"]) runOnce(asking(kind));
  const quiet = Object.fromEntries(KINDS.map((kind) => [`\`${kind}\``, asking(kind)]));
  return [
    { ...quiet, [REPEATED]: asking("impact") },
    { [EDITED]: asking("callers", editsOf(join(root, file)).declare) },
  ];
}

async function resident({ root, file, names }) {
  const rows = [];
  for (const jobs of questionsIn(root, file, names))
    rows.push(
      ...againstFirst(await served({ rg: ripgrep(root, names), ...jobs }, names.length), "Resident: ", TARGETS),
    );
  return rows;
}

/** One copy and ten take turns, each beside its own resident process. */
async function scale({ root, file, names }) {
  const [one, ten] = [questionsIn(root, file, names), questionsIn(tenCopies(root), `copy4/${file}`, names)];
  const rows = [];
  for (const [at, jobs] of one.entries()) {
    const title = (job) => `Resident, ten copies: ${job}`;
    const tenfold = Object.entries(ten[at]).map(([name, job]) => [title(name), job]);
    const results = await served({ ...jobs, ...Object.fromEntries(tenfold) }, names.length);
    for (const job of Object.keys(jobs))
      rows.push([title(job), results[title(job)], "one copy", results[job], job in TARGETS ? 3 : ""]);
  }
  return rows;
}

async function update({ root, file }) {
  const { declare, copy } = editsOf(join(root, file));
  const after = (edit) => freshmap(root, ["map", "--incremental"], edit);
  const jobs = {
    "git status": gitStatus(root),
    "nothing changed": after(undefined),
    "an edit that adds an export": after(declare),
    "a new file": after(copy),
  };
  const targets = { "nothing changed": 2, "an edit that adds an export": 5 };
  return againstFirst(await measure(jobs, 15), "No resident: `map --incremental`, ", targets);
}

async function scan({ repository, root, names }) {
  const peer = settings.peers && {
    command: ["node", install("codesight@1.13.1", "codesight")],
    cwd: await clone(repository),
  };
  const callers = inTurn(names, (name) => firstQuery(root, "callers", name));
  const results = await measure({ ...(peer && { codesight: peer }), full: fullScan(root), callers }, 3);
  return rowsOf(results, [
    ["Full scan", "full", "codesight", 0.6],
    ["The first `callers` after it", "callers", "codesight", 0.25],
  ]);
}

/** The map and both indexes. A question about every file has the whole of an index made. */
async function worktree({ repository, root, name }) {
  const tree = join(scratch, "work-tree");
  runOnce({ command: ["git", "worktree", "add", "--quiet", "--detach", tree], cwd: root });
  const script = `"$@" map --incremental && "$@" query impact '${name}' --limit 1 --only pages && "$@" query search '${name}'`;
  const setUp = (cwd) => ({
    ...freshmap(cwd, [], removing(cwd, ".freshmap")),
    command: ["sh", "-c", script, "sh", ...command()],
  });
  const title = "A new work tree's map and both indexes";
  runOnce(setUp(root));
  const results = await measure({ "a new project": setUp(await clone(repository)), [title]: setUp(tree) }, 3);
  runOnce({ command: ["git", "worktree", "remove", "--force", tree], cwd: root });
  return againstFirst(results, "", { [title]: 0.15 });
}

/** codegraph, in a clone of its own and with no network. Its `query` is its search. */
async function codegraphIn(repository) {
  const [bin, cwd] = [install("@colbymchenry/codegraph@1.6.1", "codegraph"), await clone(repository)];
  const off = { CODEGRAPH_NO_DAEMON: "1", CODEGRAPH_NO_DOWNLOAD: "1", CODEGRAPH_NO_UPDATE_CHECK: "1" };
  const env = { ...process.env, ...off, DO_NOT_TRACK: "1", CODEGRAPH_TELEMETRY: "0" };
  const job = (script, ...args) => ({ command: ["unshare", "-rn", "sh", "-c", script, bin, ...args], cwd, env });
  runOnce(job('"$0" init --yes'));
  const asking = (script) => (kind, name) => job(script, kind === "search" ? "query" : kind, name);
  return { cwd, ask: asking('"$0" "$@"'), syncAndAsk: asking('"$0" sync && "$0" "$@"') };
}

async function codegraph({ repository, root, file, name }) {
  const peer = settings.peers && (await codegraphIn(repository));
  const rows = [];
  for (const kind of KINDS) {
    const asking = (before) => freshmap(root, ["query", kind, name], before);
    const peers = peer && {
      "codegraph sync and query": {
        ...peer.syncAndAsk(kind, name),
        before: editsOf(join(peer.cwd, file)).declare,
      },
      "codegraph query": peer.ask(kind, name),
    };
    const results = await measure({ edited: asking(editsOf(join(root, file)).declare), warm: asking(), ...peers }, 5);
    const some = rowsOf(results, [
      [`No resident: \`${kind}\``, "warm", "codegraph query"],
      [`No resident: \`${kind}\` after an edit`, "edited", "codegraph sync and query"],
    ]);
    rows.push(...some);
  }
  return rows;
}

async function files({ root, paths, file }) {
  writeFileSync(join(scratch, "list"), paths.join("\0"));
  const jobs = {
    sha256sum: { command: ["xargs", "-0", "-a", join(scratch, "list"), "sha256sum"], cwd: root },
    "`hash`, whole tree": freshmap(root, ["hash"]),
    "`validate`, one file": freshmap(root, ["validate", file]),
  };
  return againstFirst(await measure(jobs, 11));
}

/** The groups by name, in the order in which they run. */
export const GROUPS = { resident, scale, update, scan, worktree, codegraph, files };

/** Those that have targets. */
export const USUAL = ["resident", "scale", "update", "scan", "worktree"];
