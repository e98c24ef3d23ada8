// The benchmark's groups. Each measures some jobs, and returns rows of a title, a job's result and its peer's name and result.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { listeners } from "../resident/listeners.ts";
import { measure, runOnce } from "./measure.ts";
import { BUN, clone, command, editsOf, install, scratch, settings, tenCopies } from "./workbench.ts";

const KINDS = ["callers", "search", "impact"];
const ALONE = { ...process.env, FRESHMAP_RESIDENT: "0" };
const SERVED = { ...process.env, FRESHMAP_RESIDENT: "1" };

const freshmap = (cwd, args, before) => ({ command: command(...args), cwd, before, env: ALONE });
const removing = (root, path) => () => rmSync(join(root, path), { recursive: true, force: true });
const rowsOf = (results, rows) => rows.map(([title, job, peer]) => [title, results[job], peer, results[peer]]);

/** Rows that compare each job with the first, under its own name. */
function againstFirst(results, prefix = "") {
  const [peer, ...jobs] = Object.keys(results);
  return rowsOf(
    results,
    jobs.map((job) => [prefix + job, job, peer]),
  );
}

const fullScan = (root) => freshmap(root, ["map"], removing(root, ".freshmap"));
const firstQuery = (root, kind, name) => freshmap(root, ["query", kind, name], removing(root, ".freshmap/index"));
const gitStatus = (cwd) => ({ command: ["git", "status", "--porcelain"], cwd });

/** Measures jobs beside a resident process. */
async function served(root, jobs, rounds) {
  const [program, ...args] = command("resident");
  const child = spawn(program, args, { cwd: root, env: SERVED, stdio: "ignore" });
  while (![...listeners().values()].includes(child.pid)) await Bun.sleep(50);
  for (const job of Object.values(jobs)) if (job.env) Object.assign(job, { env: SERVED, server: child.pid });
  const results = await measure(jobs, rounds);
  child.kill();
  await once(child, "exit");
  return results;
}

/** A job that asks about the next name each time, so that no answer is one that has just been given. */
function inTurn(names, jobFor) {
  let turn = 0;
  const job = jobFor(names[0]);
  const { before } = job;
  job.before = () => {
    job.command = jobFor(names[turn++ % names.length]).command;
    return before?.();
  };
  return job;
}

const ripgrep = (cwd, names) => inTurn(names, (name) => ({ command: ["rg", "-nwF", name, "."], cwd }));

/** The edits come last and apart, since each empties what the resident process has resolved. */
async function residentResults(root, file, names) {
  const asking = (kind, before) => inTurn(names, (name) => freshmap(root, ["query", kind, name], before));
  for (const kind of ["callers", "search"]) runOnce(asking(kind));
  const jobs = Object.fromEntries(KINDS.map((kind) => [`\`${kind}\``, asking(kind)]));
  const quiet = await served(root, { rg: ripgrep(root, names), ...jobs }, names.length);
  const edit = editsOf(join(root, file)).declare;
  const edited = { rg: ripgrep(root, names), "`callers` straight after an edit": asking("callers", edit) };
  return [quiet, await served(root, edited, names.length)];
}

async function resident({ root, file, names }) {
  return (await residentResults(root, file, names)).flatMap((results) => againstFirst(results, "Resident: "));
}

async function update({ root, file }) {
  const { comment, declare, copy } = editsOf(join(root, file));
  const after = (edit) => freshmap(root, ["map", "--incremental"], edit);
  const jobs = {
    "git status": gitStatus(root),
    "nothing changed": after(undefined),
    "an edit that moves no declaration": after(comment),
    "an edit that adds an export": after(declare),
    "a new file": after(copy),
  };
  return againstFirst(await measure(jobs, 15), "No resident: `map --incremental`, ");
}

async function scan({ repository, root, names }) {
  const peer = settings.peers && {
    command: ["node", install("codesight@1.13.1", "codesight")],
    cwd: await clone(repository),
  };
  const callers = inTurn(names, (name) => firstQuery(root, "callers", name));
  const results = await measure({ ...(peer && { codesight: peer }), full: fullScan(root), callers }, 3);
  return rowsOf(results, [
    ["Full scan", "full", "codesight"],
    ["The first `callers` after it", "callers", "codesight"],
  ]);
}

/** The map and both indexes. A question about every file has the whole of an index made. */
async function worktree({ root, name }) {
  const tree = join(scratch, "work-tree");
  runOnce({ command: ["git", "worktree", "add", "--quiet", "--detach", tree], cwd: root });
  const script = `"$@" map --incremental && "$@" query impact '${name}' --limit 1 --only pages && "$@" query search '${name}'`;
  const setUp = (cwd) => ({
    ...freshmap(cwd, [], removing(cwd, ".freshmap")),
    command: ["sh", "-c", script, "sh", ...command()],
  });
  const results = await measure(
    { "a new project": setUp(root), "A new work tree's map and both indexes": setUp(tree) },
    0,
  );
  runOnce({ command: ["git", "worktree", "remove", "--force", tree], cwd: root });
  return againstFirst(results);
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

async function queries({ repository, root, file, name }) {
  const codegraph = settings.peers && (await codegraphIn(repository));
  const rows = [];
  for (const kind of KINDS) {
    const asking = (before) => freshmap(root, ["query", kind, name], before);
    const peers = codegraph && {
      "codegraph sync and query": {
        ...codegraph.syncAndAsk(kind, name),
        before: editsOf(join(codegraph.cwd, file)).declare,
      },
      "codegraph query": codegraph.ask(kind, name),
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

async function mcp({ root, names }) {
  const client = new Client({ name: "bench", version: "1" });
  const [program, ...args] = command("mcp", "--root", root);
  const transport = new StdioClientTransport({ command: program, args, env: ALONE });
  await client.connect(transport);
  const asking = (kind, turn = 0) => ({
    server: transport.pid,
    async call() {
      const text = names[turn++ % names.length];
      const { isError, content } = await client.callTool({ name: "query", arguments: { kind, text } });
      if (isError) throw new Error(content[0].text);
    },
  });
  const jobs = Object.fromEntries(KINDS.map((kind) => [`\`${kind}\``, asking(kind)]));
  const results = await measure({ rg: ripgrep(root, names), ...jobs }, names.length);
  await client.close();
  return againstFirst(results, "MCP: ");
}

/** What an agent waits for all day, without a resident process and with one. */
async function agent({ root, file }) {
  writeFileSync(join(scratch, "empty.ts"), "");
  const { declare } = editsOf(join(root, file));
  const hook = (name, more, before) => ({
    ...freshmap(root, ["hook", "claude"], before),
    input: JSON.stringify({ session_id: "bench", cwd: root, hook_event_name: name, ...more }),
  });
  const using = (tool_name) => ({ tool_name, tool_input: { file_path: join(root, file) } });
  const jobs = () => ({
    "empty Bun script": { command: [...BUN, join(scratch, "empty.ts")] },
    "hook after a read": hook("PostToolUse", using("Read")),
    "hook before a write": hook("PreToolUse", using("Edit")),
    "hook after a write": hook("PostToolUse", using("Edit"), declare),
    "hook at the end of a turn": hook("Stop"),
    "`check`": { ...freshmap(root, ["check"]), mayFail: true },
    "`diff --impact`": freshmap(root, ["diff", "HEAD", "--impact"]),
  });
  runOnce(freshmap(root, ["query", "impact", file]));
  const withResident = againstFirst(await served(root, jobs(), 5), "Resident: ");
  return [...withResident, ...againstFirst(await measure(jobs(), 3), "No resident: ")];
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

async function scale({ root, file, names }) {
  const tenfold = tenCopies(root);
  const scans = await measure({ "one copy": fullScan(root), "full scan": fullScan(tenfold) }, 0);
  const one = Object.assign(...(await residentResults(root, file, names)));
  const ten = Object.assign(...(await residentResults(tenfold, `copy4/${file}`, names)));
  const rows = Object.keys(ten).map((job) => [`Ten copies, resident: ${job}`, ten[job], "one copy", one[job]]);
  return [...rows.slice(1), ...againstFirst(scans, "Ten copies: ")];
}

/** The groups by name, in the order in which they run. */
export const GROUPS = { resident, update, scan, worktree, agent, mcp, queries, files, scale };

/** Those that take under four minutes together on a repository of 5,000 files. */
export const QUICK = ["resident", "update", "scan", "worktree", "agent"];
