// `hook codex`, `hook gemini` and `hook copilot`, with events as the real clients send them.
import { expect, test } from "bun:test";
import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { NOTICE } from "../../lib/validate/messages.ts";
import { install } from "../../scripts/install.ts";
import { APP, claude, copilot } from "../agents/hosts/support.ts";
import { project, write } from "../support/project.ts";

test("Codex: a patch is its own edit, and a command's folder is not the root", async () => {
  const root = project(APP);
  const agent = claude(root, { via: "codex" });
  await agent.tool("Bash", { command: "cat db.ts ../a.md ../b.md" }, { cwd: join(root, "lib") });
  expect(existsSync(join(root, "lib/.freshmap"))).toBe(false);
  write(root, { "a.md": "two\n" });
  renameSync(join(root, "b.md"), join(root, "c d.md"));
  const command =
    "*** Begin Patch\r\n*** Update File: a.md\r\n*** Update File: b.md\r\n*** Move to: c d.md\r\n*** End Patch";
  expect(await agent.tool("apply_patch", { command })).toBe("");
  write(root, { "lib/db.ts": "", "c d.md": "second\n" });
  expect((await agent.prompt()).match(/^- .*/gm)).toEqual(["- c d.md: changed", "- lib/db.ts: changed"]);
});

test("Gemini: a change found before an edit is told after it, and a failed read hides nothing", async () => {
  const root = project(APP);
  const agent = claude(root, { via: "gemini", fields: { timestamp: "2026-01-01T00:00:00.000Z" } });
  await agent.tool("read_file", { file_path: "a.md" });
  write(root, { "a.md": "one\nby the user\n" });
  expect(await agent.send("BeforeTool", { tool_name: "replace", tool_input: { file_path: "a.md" } })).toBe("");
  write(root, { "a.md": "two\nby the user\n" });
  expect(await agent.tool("replace", { file_path: "a.md" })).toEndWith(NOTICE.en);
  write(root, { "a.md": "three\n" });
  expect(await agent.tool("read_file", { file_path: "a.md" }, { tool_response: { error: {} } })).toContain("+three");
  await agent.tool("run_shell_command", { command: "cat db.ts", dir_path: "lib" });
  write(root, { "lib/db.ts": "" });
  expect(await agent.send("BeforeAgent", { prompt: "Go on" })).toContain("- lib/db.ts: changed");
});

test("Gemini: a subagent, whose events look like its parent's, uses up no news", async () => {
  const root = project(APP);
  const agent = claude(root, { via: "gemini" });
  await agent.tool("read_file", { file_path: "a.md" });
  await agent.send("BeforeTool", { tool_name: "invoke_agent" });
  write(root, { "a.md": "two\n" });
  expect(await agent.tool("write_file", { file_path: "a.md" })).toBe("");
  expect(await agent.tool("invoke_agent", {})).toMatch(/you just ran.*\+two\n```$/s);
});

test("Copilot: Claude Code's hook answers in its format, unless it has its own", async () => {
  const root = project(APP);
  const borrowed = copilot(root, { via: "claude" });
  await borrowed.tool("Read", { path: join(root, "a.md") });
  write(root, { "a.md": "two\n" });
  expect(await borrowed.tool("Read", { path: join(root, "a.md"), view_range: [5, 9] })).toContain("+two");
  await install({ root, target: "copilot" });
  write(root, { "a.md": "three\n" });
  expect(await borrowed.prompt()).toBe("");
  expect(await copilot(root).prompt()).toContain("+three");
});
