// The benchmark's groups. Each measures some jobs, and returns rows of a title, a job's result and its peer's name and result.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { measure, timeOnce } from "./measure.ts";
import { BUN, clone, editsOf, FRESHMAP, install, scratch, tenCopies } from "./workbench.ts";

const UNCHANGED = "nothing changed";
const KINDS = ["callers", "impact", "search"];

const freshmap = (cwd, args, before) => ({ command: [...FRESHMAP, ...args], cwd, before });
const removing = (root, path) => () => rmSync(join(root, path), { recursive: true, force: true });
const rowsOf = (results, rows) => rows.map(([title, job, peer]) => [title, results[job], peer, results[peer]]);

const fullScan = (root) => freshmap(root, ["map"], removing(root, ".freshmap"));
const firstQuery = (root, kind, name) => freshmap(root, ["query", kind, name], removing(root, ".freshmap/index"));

/** An update with nothing changed. A query that stored an edit has left the Markdown to be written, so that comes first. */
function unchanged(root) {
  const job = freshmap(root, ["map", "--incremental"]);
  return { ...job, before: () => timeOnce(job) };
}

async function scan({ repository, root }) {
  const codesight = { command: ["node", install("codesight@1.13.1", "codesight")], cwd: await clone(repository) };
  return rowsOf(await measure({ codesight, full: fullScan(root) }, 5), [["Full scan", "full", "codesight"]]);
}

async function editRows(root, file, rounds, prefix) {
  const { comment, declare, copy } = editsOf(join(root, file));
  const edits = {
    "an edit that moves no declaration": comment,
    "an edit that adds an export": declare,
    "a new file": copy,
  };
  const jobs = Object.entries(edits).map(([title, edit]) => [title, freshmap(root, ["map", "--incremental"], edit)]);
  const results = await measure({ [UNCHANGED]: unchanged(root), ...Object.fromEntries(jobs) }, rounds);
  return rowsOf(
    results,
    Object.keys(edits).map((title) => [`${prefix} after ${title}`, title, UNCHANGED]),
  );
}

async function update({ root, file }) {
  const jobs = {
    "git status": { command: ["git", "status", "--porcelain"], cwd: root },
    map: unchanged(root),
    query: freshmap(root, ["query", "importers", file]),
  };
  const quiet = rowsOf(await measure(jobs, 21), [
    ["`map --incremental`, nothing changed", "map", "git status"],
    ["`query importers`, nothing changed", "query", "git status"],
  ]);
  return [...quiet, ...(await editRows(root, file, 21, "`map --incremental`"))];
}

/** codegraph, in a clone of its own and with no network. Its `query` is its search. */
async function codegraphIn(repository) {
  const [bin, cwd] = [install("@colbymchenry/codegraph@1.6.1", "codegraph"), await clone(repository)];
  const off = { CODEGRAPH_NO_DAEMON: "1", CODEGRAPH_NO_DOWNLOAD: "1", CODEGRAPH_NO_UPDATE_CHECK: "1" };
  const env = { ...process.env, ...off, DO_NOT_TRACK: "1", CODEGRAPH_TELEMETRY: "0" };
  const job = (script, ...args) => ({ command: ["unshare", "-rn", "sh", "-c", script, bin, ...args], cwd, env });
  const asking = (script) => (kind, name) => job(script, kind === "search" ? "query" : kind, name);
  return { cwd, init: job('"$0" init --yes'), ask: asking('"$0" "$@"'), syncAndAsk: asking('"$0" sync && "$0" "$@"') };
}

async function queries({ repository, root, file, name }) {
  const codegraph = await codegraphIn(repository);
  const firsts = { callers: firstQuery(root, "callers", name), search: firstQuery(root, "search", name) };
  const first = await measure({ ...firsts, "codegraph init": codegraph.init }, 0);
  const rows = rowsOf(first, [
    ["First `query callers`, which builds its index", "callers", "codegraph init"],
    ["First `query search`, which builds its index", "search", "codegraph init"],
  ]);
  for (const kind of KINDS) {
    const jobs = {
      [UNCHANGED]: unchanged(root),
      edited: freshmap(root, ["query", kind, name], editsOf(join(root, file)).declare),
      warm: freshmap(root, ["query", kind, name]),
    };
    const peers = {
      "codegraph sync and query": {
        ...codegraph.syncAndAsk(kind, name),
        before: editsOf(join(codegraph.cwd, file)).declare,
      },
      "codegraph query": codegraph.ask(kind, name),
    };
    const some = rowsOf({ ...(await measure(jobs, 7)), ...(await measure(peers, 3)) }, [
      [`\`query ${kind}\`, nothing changed`, "warm", "codegraph query"],
      [`\`query ${kind}\` after an edit`, "edited", UNCHANGED],
      [`\`query ${kind}\` after an edit`, "edited", "codegraph sync and query"],
    ]);
    rows.push(...some);
  }
  return rows;
}

/** Each round asks about another name, so that no answer is one that the server has just given. */
async function mcp({ root, names }) {
  let round = 0;
  const name = () => names[round % names.length];
  const client = new Client({ name: "bench", version: "1" });
  const [command, ...args] = [...FRESHMAP, "mcp", "--root", root];
  await client.connect(new StdioClientTransport({ command, args }));
  const asking = (kind) => ({
    async call() {
      const { isError, content } = await client.callTool({ name: "query", arguments: { kind, text: name() } });
      if (isError) throw new Error(content[0].text);
    },
  });
  const jobs = Object.fromEntries(KINDS.map((kind) => [kind, asking(kind)]));
  const rg = { call: () => timeOnce({ command: ["rg", "-nwF", name(), "."], cwd: root }), before: () => round++ };
  const results = await measure({ rg, ...jobs }, 21);
  await client.close();
  return rowsOf(
    results,
    KINDS.map((kind) => [`\`${kind}\` through a running \`mcp\``, kind, "rg"]),
  );
}

async function files({ root, paths, file }) {
  writeFileSync(join(scratch, "empty.ts"), "");
  writeFileSync(join(scratch, "list"), paths.join("\0"));
  const hook = (name, more) => ({
    ...freshmap(root, ["hook", "claude"]),
    input: JSON.stringify({ session_id: "bench", cwd: root, hook_event_name: name, ...more }),
  });
  const jobs = {
    sha256sum: { command: ["xargs", "-0", "-a", join(scratch, "list"), "sha256sum"], cwd: root },
    "empty Bun script": { command: [...BUN, join(scratch, "empty.ts")] },
    hash: freshmap(root, ["hash"]),
    validate: freshmap(root, ["validate", file]),
    read: hook("PostToolUse", { tool_name: "Read", tool_input: { file_path: join(root, file) } }),
    prompt: hook("UserPromptSubmit", { prompt: "Go on." }),
  };
  return rowsOf(await measure(jobs, 21), [
    ["`hash`, whole tree", "hash", "sha256sum"],
    ["`validate`, one file", "validate", "empty Bun script"],
    ["Hook after a read", "read", "empty Bun script"],
    ["Hook at a prompt", "prompt", "empty Bun script"],
  ]);
}

async function scale({ root, file, name }) {
  const tenfold = tenCopies(root);
  const page = ["render", "--format", "html", "--output", join(scratch, "map.html")];
  const works = {
    "full scan": fullScan,
    HTML: (cwd) => freshmap(cwd, page, removing(scratch, "map.html")),
    "first `query callers`": (cwd) => firstQuery(cwd, "callers", name),
    "first `query search`": (cwd) => firstQuery(cwd, "search", name),
  };
  const rows = [];
  for (const [title, jobIn] of Object.entries(works)) {
    const results = await measure({ "one copy": jobIn(root), ten: jobIn(tenfold) }, 0);
    rows.push(...rowsOf(results, [[`Ten copies, ${title}`, "ten", "one copy"]]));
  }
  return [...rows, ...(await editRows(tenfold, `copy4/${file}`, 5, "Ten copies, `map --incremental`"))];
}

/** The groups by name, in the order in which they run. */
export const GROUPS = { scan, update, queries, mcp, files, scale };
