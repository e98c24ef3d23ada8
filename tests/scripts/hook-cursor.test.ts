// `hook cursor`, with events in Cursor's documented format.
import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { NOTICE } from "../../lib/validate/messages.ts";
import { APP, cursor } from "../agents/hosts/support.ts";
import { declaring, succeed } from "../support/map.ts";
import { project, read, write } from "../support/project.ts";
import { RUNTIMES, run } from "../support/run.ts";

test.each(RUNTIMES)("news waits for an event whose answer the agent sees: %s", async (runtime) => {
  const root = project(APP);
  const agent = cursor(root, { runtime });
  expect(await agent.send("sessionStart", { session_id: "one" })).toContain("/api/links/[id]");
  expect(await agent.send("beforeReadFile", { file_path: join(root, "a.md") })).toEqual({ permission: "allow" });
  await agent.prompt([{ type: "file", file_path: join(root, "b.md") }]);
  write(root, { "a.md": "two\n", "b.md": "second\n" });
  expect(await agent.prompt()).toEqual({ continue: true });
  expect(await agent.send("stop", { status: "completed" })).toBe("");
  expect(await agent.tool("Grep", { path: join(root, "a.md") })).toMatch(/\+two.*\+second/s);
  expect(await agent.tool("Grep", {})).toBe("");
});

test("its own edit and deletion update the map in silence", async () => {
  const root = project(APP);
  const agent = cursor(root);
  for (const path of ["lib/db.ts", "a.md"]) await agent.read(path);
  write(root, { "lib/db.ts": declaring("Pool") });
  expect(await agent.send("afterFileEdit", { file_path: join(root, "lib/db.ts"), edits: [] })).toBe("");
  expect(read(root, ".freshmap/repo.md")).toContain("Pool");
  expect(await agent.wrote("lib/db.ts")).toBe("");
  rmSync(join(root, "a.md"));
  expect(await agent.tool("Delete", { file_path: join(root, "a.md") })).toBe("");
  expect(read(root, ".freshmap/repo.md")).not.toContain("a.md");
});

test("an edit straight after a prompt does not bury what the user changed before it", async () => {
  const root = project(APP);
  const agent = cursor(root);
  await agent.read("a.md");
  write(root, { "a.md": "one\nby the user\n" });
  await agent.prompt();
  write(root, { "a.md": "by the agent\nby the user\n" });
  await agent.send("afterFileEdit", { file_path: join(root, "a.md") });
  const news = await agent.wrote("a.md");
  expect(news).toContain("+by the user");
  expect(news).toEndWith(NOTICE.en);
  write(root, { "a.md": "by the agent again\n" });
  expect(await agent.wrote("a.md")).toBe("");
});

test("Claude Code's hook answers Cursor in Cursor's format, unless Cursor has its own", async () => {
  const root = project(APP);
  const borrowed = cursor(root, { via: "claude" });
  expect(await borrowed.send("sessionStart")).toContain("/api/links/[id]");
  await borrowed.read("a.md");
  await succeed(root, ["install", "cursor"]);
  write(root, { "a.md": "two\n" });
  expect([await borrowed.send("sessionStart"), await borrowed.tool("Shell", {})]).toEqual(["", ""]);
  expect(await cursor(root).tool("Shell", {})).toContain("+two");
});

test("of several folders the one that runs the hook is the project, and an event may have a BOM and CRLF", async () => {
  const [other, root] = [project({ "Elsewhere.ts": declaring("Elsewhere") }), project(APP)];
  const event = { hook_event_name: "sessionStart", conversation_id: "c", workspace_roots: [other, root] };
  const input = `\uFEFF${JSON.stringify(event, null, 2).replaceAll("\n", "\r\n")}\r\n\r\n`;
  expect((await run(["hook", "cursor"], { cwd: root, input })).stdout).toContain("/api/links/[id]");
  expect((await run(["hook", "cursor"], { input })).stdout).toContain("Elsewhere");
});
