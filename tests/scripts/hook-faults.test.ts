// Whatever goes wrong, a hook exits 0 and prints nothing that the host could mistake for an answer.
import { expect, test } from "bun:test";
import { chmodSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withLock } from "../../lib/base/io/lock.ts";
import { NOTICE } from "../../lib/validate/messages.ts";
import { APP, claude } from "../agents/hosts/support.ts";
import { declaring } from "../support/map.ts";
import { project, read, write } from "../support/project.ts";
import { bin, RUNTIMES, run, runUnprivileged, start, until } from "../support/run.ts";
import { runOnTerminal } from "../support/terminal.ts";
import { indexOf } from "../validate/support.ts";

const event = (name, fields) => ({ hook_event_name: name, session_id: "one", ...fields });
const PROMPT = event("UserPromptSubmit", { prompt: "Go on" });

test.each([
  [["claude"], ""],
  [["claude"], "{"],
  [["cursor"], "null"],
  [["claude"], { hook_event_name: "UserPromptSubmit" }],
  [["claude"], { ...PROMPT, cwd: "/no/such/folder" }],
  [["claude", "--nonsense"], PROMPT],
  [["vim"], PROMPT],
  [[], PROMPT],
])("hook %j given %j says why on standard error only", async (args, input) => {
  const { code, stdout, stderr } = await run(["hook", ...args], { cwd: project(), input });
  expect([code, stdout]).toEqual([0, ""]);
  expect(stderr).toMatch(/^freshmap hook: .+\n$/);
});

test("an unknown event, a path that is none and a first prompt leave nothing behind", async () => {
  const root = project(APP);
  const agent = claude(root);
  expect([await agent.send("Notification"), await agent.read("a\0b"), await agent.prompt()]).toEqual(["", "", ""]);
  expect(existsSync(join(root, ".freshmap"))).toBe(false);
});

test("on a terminal it does not wait for an event, and --help works", async () => {
  expect(await runOnTerminal(["hook", "claude"]).done).toMatchObject({
    code: 0,
    screen: expect.stringContaining("--help"),
  });
  expect((await run(["hook", "--help"])).stdout).toContain("freshmap hook claude|cursor");
});

test.each(RUNTIMES)(
  "with the map locked, the agent gets a current briefing and the file follows later: %s",
  async (runtime) => {
    const root = project(APP);
    const agent = claude(root, { runtime });
    await agent.send("SessionStart");
    await withLock(join(root, ".freshmap/lock"), 1, async () => {
      write(root, { "lib/db.ts": declaring("Pool"), "prisma/pool.prisma": "model Pool {\n  id String @id\n}\n" });
      expect(await agent.wrote("lib/db.ts")).toBe("");
      expect(await agent.send("SessionStart")).toContain("Pool");
      expect(read(root, ".freshmap/repo.md")).not.toContain("Pool");
    });
    await until(() => read(root, ".freshmap/repo.md").includes("Pool"));
  },
);

test("with the record locked, the news is told and not used up", async () => {
  const cwd = project(APP);
  await claude(cwd).read("a.md");
  write(cwd, { "a.md": "two\n" });
  const locked = await withLock(join(cwd, ".freshmap/content-cache/lock"), 1, () =>
    run(["hook", "claude"], { cwd, input: PROMPT }),
  );
  expect(locked).toMatchObject({ code: 0, stdout: expect.stringContaining("+two") });
  expect(await claude(cwd).prompt()).toContain("+two");
});

test("a project that cannot be written still gives its briefing", async () => {
  const cwd = project(APP);
  chmodSync(cwd, 0o555);
  const send = (input) => runUnprivileged(["hook", "claude"], { cwd, input });
  expect(await send(event("SessionStart"))).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("/api/links/[id]"),
  });
  const after = await send(event("PostToolUse", { tool_name: "Write", tool_input: { file_path: join(cwd, "a.md") } }));
  expect(after).toMatchObject({ code: 0, stdout: "", stderr: expect.stringContaining("permission denied") });
});

test("broken settings hold back no news, good ones give its language, and a damaged record is owned up to", async () => {
  const cwd = project(APP);
  await claude(cwd).read("a.md");
  writeFileSync(indexOf(cwd), "{");
  expect(await claude(cwd).prompt()).toStartWith("freshmap has no record");
  await claude(cwd).read("a.md");
  write(cwd, { "freshmap.json": "{", "a.md": "two\n" });
  expect(await run(["hook", "claude"], { cwd, input: PROMPT })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("+two"),
  });
  write(cwd, { "freshmap.json": { lang: "ko" }, "a.md": "three\n" });
  expect(await claude(cwd).prompt()).toEndWith(NOTICE.ko);
});

test("a prompt in Cursor goes on even if the project cannot be opened", async () => {
  const { code, stdout } = await run(["hook", "cursor", "--root", "missing"], { input: event("beforeSubmitPrompt") });
  expect([code, stdout]).toEqual([0, '{"continue":true}\n']);
});

test("a read and a quiet prompt load nothing of the map, and no package but the small one that every command has", async () => {
  const spy = 'process.on("exit", () => console.error(Object.keys(require.cache).join("\\n")));';
  const cwd = project({ ...APP, "freshmap.json": {}, "../spy.js": spy });
  const [bun, ...rest] = bin();
  const reading = event("PostToolUse", { tool_name: "Read", tool_input: { file_path: join(cwd, "a.md") } });
  for (const input of [reading, PROMPT]) {
    const { stderr } = await start([bun, "--preload", "../spy.js", ...rest, "hook", "claude"], { cwd, input }).done;
    expect(stderr).toContain("lib/agents/hosts/io/follow.ts");
    expect(stderr).not.toMatch(/node_modules\/(?!ignore\/)|lib\/update\//);
  }
});
