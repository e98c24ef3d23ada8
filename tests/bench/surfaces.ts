// Every command, query kind and hook, through each of the ways to reach it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { ALONE, freshmap, served } from "./jobs.ts";
import { measure, runOnce } from "./measure.ts";
import { command, editsOf, libraryCommand } from "./workbench.ts";

const ROUNDS = 3;

/** Each piece of work: its command line, and the operation and options that do the same, if there are any. */
function workIn({ root, file, name, route, model }) {
  const asking = (kind, text, flag) => ({
    args: ["query", kind, text, ...(flag ? [`--${flag}`] : [])],
    operation: ["query", { kind, text, ...(flag && { [flag]: true }) }],
  });
  const hook = (hook_event_name, tool_name, before) => ({
    args: ["hook", "claude"],
    input: JSON.stringify({
      session_id: "bench",
      cwd: root,
      hook_event_name,
      ...(tool_name && { tool_name, tool_input: { file_path: join(root, file) } }),
    }),
    before,
  });
  const about = (text, kinds) => kinds.map((kind) => [`\`${kind}\``, asking(kind, text)]);
  return Object.fromEntries([
    ...about(name, ["symbol", "callers", "callees", "impact", "search"]),
    ...about(file, ["outline", "source", "importers"]),
    ...about(route, ["route"]),
    ["`route --detail`", asking("route", route, "detail")],
    ...about(model, ["model", "env", "entry"]),
    ["Hook after a read", hook("PostToolUse", "Read")],
    ["Hook before a write", hook("PreToolUse", "Edit")],
    ["Hook after a write", hook("PostToolUse", "Edit", editsOf(join(root, file)).declare)],
    ["Hook at the end of a turn", hook("Stop")],
    ["`check`", { args: ["check"], operation: ["check", {}] }],
    ["`diff --impact`", { args: ["diff", "HEAD", "--impact"], operation: ["diff", { ref: "HEAD", impact: true }] }],
  ]);
}

const mapValues = (object, make) =>
  Object.fromEntries(Object.entries(object).flatMap(([key, value]) => [[key, make(value)]].filter(([, made]) => made)));

/** The operations, called in a server. */
const callsTo = (work, server, call) =>
  mapValues(work, ({ operation }) => operation && { server, call: () => call(...operation) });

async function throughLibrary(root, work) {
  const [program, ...args] = libraryCommand();
  const child = spawn(program, args, { cwd: root, env: ALONE, stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const call = async (...operation) => {
    child.stdin.write(`${JSON.stringify(operation)}\n`);
    if ((await lines.next()).done) throw new Error(`${JSON.stringify(operation)} failed.`);
  };
  const results = await measure(callsTo(work, child.pid, call), ROUNDS);
  child.stdin.end();
  await once(child, "exit");
  return results;
}

async function throughMcp(root, work) {
  const client = new Client({ name: "bench", version: "1" });
  const [program, ...args] = command("mcp", "--root", root);
  const transport = new StdioClientTransport({ command: program, args, env: ALONE });
  await client.connect(transport);
  const call = async (name, options) => {
    const { isError, content } = await client.callTool({ name, arguments: options }, { timeout: 600_000 });
    if (isError) throw new Error(content[0].text);
  };
  const results = await measure(callsTo(work, transport.pid, call), ROUNDS);
  await client.close();
  return results;
}

/** For each way to reach freshmap, the results by title. */
export async function surfaces(sample) {
  const { root, name } = sample;
  const work = workIn(sample);
  const commands = () => mapValues(work, ({ args, input, before }) => ({ ...freshmap(root, args, before), input }));
  for (const kind of ["impact", "search"]) runOnce(freshmap(root, ["query", kind, name]));
  return {
    Command: await measure(commands(), ROUNDS),
    "Beside a resident": await served(commands(), ROUNDS),
    Library: await throughLibrary(root, work),
    MCP: await throughMcp(root, work),
  };
}
