// OpenCode's plugin, and the one that Claude Code, Codex and Copilot CLI take from the marketplace.
import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { hook } from "../../../scripts/hook.ts";
import { install } from "../../../scripts/install.ts";
import { project, read, write } from "../../support/project.ts";
import { bin, checkout, ENV } from "../../support/run.ts";
import { awkwardProject } from "./support.ts";

const PLUGIN = ".opencode/plugins/freshmap.js";

test("OpenCode's plugin is installed once, keeps its server, and is removed; one of the user's is left alone", async () => {
  const root = project();
  const run = async (options) =>
    (await install({ root, target: "opencode", ...options })).files.map(({ action }) => action);
  expect([await run(), await run(), await run({ mcp: true }), await run()]).toEqual([["create"], [], ["update"], []]);
  expect([await run({ remove: true }), existsSync(join(root, ".opencode"))]).toEqual([["delete"], false]);
  write(root, { [PLUGIN]: "// mine" });
  expect([await run(), await run({ remove: true }), read(root, PLUGIN)]).toEqual([[], [], "// mine"]);
});

test("OpenCode's plugin throws a refusal, and nothing if freshmap is broken", async () => {
  const directory = awkwardProject({ "a.md": "one\n" });
  await install({ root: directory, target: "opencode", mcp: true });
  const source = read(directory, PLUGIN).replace("{ cwd, stdio", `{ cwd, env: ${JSON.stringify(ENV)}, stdio`);
  const load = async (text) => (await import(join(project({ "it.js": text }), "it.js"))).default.server({ directory });
  const [hooks, broken] = [await load(source), await load(source.replace("hook opencode", "nonsense"))];
  const [sessionID, args, config] = ["s", { filePath: join(directory, "a.md") }, {}];
  await hooks.config(config);
  expect(config.mcp.freshmap.command.slice(-3)).toEqual(["mcp", "--root", directory]);
  await hooks["tool.execute.after"]({ sessionID, tool: "read", args }, { output: "1: one" });
  write(directory, { "a.md": "two\n" });
  await broken["tool.execute.before"]({ sessionID, tool: "write" }, { args });
  await expect(hooks["tool.execute.before"]({ sessionID, tool: "write" }, { args })).rejects.toThrow("+two");
});

test.each([
  ["claude", { transcript_path: "/t.jsonl" }, "ask"],
  ["codex", { turn_id: "1" }, "deny"],
  ["copilot", { timestamp: "2026-01-01T00:00:00Z" }, "ask"],
])("the plugin's hook knows %s by its event, and yields to hooks in the project", async (target, fields, verdict) => {
  const root = project();
  const tool_input = { command: "*** Delete File: .cursor/core/a.md" };
  const tool_name = target === "codex" ? "apply_patch" : "Edit";
  const event = JSON.stringify({ hook_event_name: "PreToolUse", session_id: "s", tool_name, tool_input, ...fields });
  const send = () => hook({ root, host: "claude", plugin: true, event });
  expect(JSON.parse(await send()).hookSpecificOutput.permissionDecision).toBe(verdict);
  await install({ root, target });
  expect(await send()).toBe("");
});

test("the plugin has every event of Claude Code's hooks", () => {
  const [{ source }] = JSON.parse(read(checkout, ".claude-plugin/marketplace.json")).plugins;
  const eventsIn = (...path) => Object.keys(JSON.parse(read(checkout, ...path)).hooks);
  expect(eventsIn(source, "hooks/hooks.json")).toEqual(eventsIn("templates/hooks/claude.json"));
});

test("a server that is started in the plugin's folder serves the session's, and never its own", async () => {
  const [cwd, home, root] = [project({ "a.md": "the plugin's" }), project(), project({ "a.md": "the project's" })];
  const [command, ...args] = [...bin(), "mcp"];
  const env = { ...ENV, PLUGIN_ROOT: cwd, COPILOT_HOME: home, COPILOT_AGENT_SESSION_ID: "s" };
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command, args, cwd, env }));
  const readIt = async () => (await client.callTool({ name: "read", arguments: { path: "a.md" } })).content[0].text;
  const early = await readIt();
  write(home, { "session-state/s/workspace.yaml": `id: s\ncwd: ${root}\n` });
  const late = await readIt();
  await client.close();
  expect([early, late]).toEqual([expect.stringContaining("names no project"), "==> a.md <==\nthe project's"]);
});
