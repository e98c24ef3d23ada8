// Stale writes are refused, and two agents never write one file at once.

import { afterEach, describe, expect, setSystemTime, test } from "bun:test";
import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { CLAIM_MS } from "../../../lib/agents/guard/ledger.ts";
import { shellWord } from "../../../lib/base/text.ts";
import { NOTICE } from "../../../lib/validate/messages.ts";
import { planned, RULES, sh, succeed } from "../../orchestrate/support.ts";
import { project, read, write } from "../../support/project.ts";
import { bin, RUNTIMES, run } from "../../support/run.ts";
import { storeHolds } from "../../validate/support.ts";
import { soak } from "./soak.ts";
import { agent, DIALECTS, replyIn } from "./support.ts";

afterEach(() => setSystemTime());

const numbered = (count, word) =>
  Array.from({ length: count }, (_, index) => `${word} number ${index + 1}.\n`).join("");
const ALLOWED = { text: "" };

describe.each(Object.keys(DIALECTS))("in %s", (host) => {
  test("a stale write is refused with the diff and its author, and then goes through", async () => {
    const root = project({ "a.md": "one\n" });
    const [late, early] = [agent(root, host), agent(root, "gemini", "other")];
    for (const each of [late, early]) await each.read("a.md");
    expect(await early.write("a.md", "one\nmended\n")).toEqual(ALLOWED);
    const { verdict, text } = await late.write("a.md", "mine\n");
    expect(verdict).toBe("deny");
    expect(text).toMatch(/^freshmap refused.*- a.md: changed by Gemini CLI session other\n.*\+mended\n/s);
    expect(text).toEndWith(NOTICE.en);
    expect(await late.write("a.md", "mine\nmended\n")).toEqual(ALLOWED);
    expect(await late.write("a.md", "again\nmended\n")).toEqual(ALLOWED);
  });

  test("an edit of other lines goes through with news, and one of the same lines does not", async () => {
    const root = project({ "a.txt": "\uFEFFone\r\ntwo\r\nthree\r\n" });
    const me = agent(root, host);
    await me.read("a.txt");
    write(root, { "a.txt": "\uFEFFone\r\ntwo\r\nthree by them\r\n" });
    const { verdict, text } = await me.edit("a.txt", "one", "ONE");
    expect([verdict, text.match(/^[+-]\w.*/gm)]).toEqual([undefined, ["-three", "+three by them"]]);
    await me.prompt();
    write(root, { "a.txt": "\uFEFFONE\r\ntwo by them\r\nthree by them\r\n" });
    expect((await me.edit("a.txt", "two", "TWO")).verdict).toBe("deny");
    expect(await me.edit("a.txt", "two by them", "TWO by them")).toEqual(ALLOWED);
  });
});

test.each([
  [
    "a.ts",
    "function f() {\n  one();\n\n  two();\n}\nclass C {\n  m() {\n    three();\n  }\n  n() {\n    four();\n  }\n}\n",
  ],
  [
    "a.py",
    "def f():\n    one()\n\n    two()\nclass C:\n    def m(self):\n        three()\n    def n(self):\n        four()\n",
  ],
])("an edit is refused if the change is in the same function: %s", async (path, source) => {
  const root = project({ [path]: source });
  const [same, sibling] = [agent(root, "gemini", "same"), agent(root, "gemini", "sibling")];
  for (const each of [same, sibling]) await each.read(path);
  write(root, { [path]: source.replace("two", "second").replace("four", "fourth") });
  const verdictOn = async (me, word) => (await me.send("pre", me.dialect.edit(path, word, "mine"))).verdict;
  expect([await verdictOn(same, "one"), await verdictOn(sibling, "three")]).toEqual(["deny", undefined]);
});

test("a change whose diff did not fit must be read, in as many parts as it takes", async () => {
  const root = project({ "big.txt": numbered(900, "Old") });
  const [me, codex] = [agent(root, "claude"), agent(root, "codex")];
  for (const each of [me, codex]) await each.read("big.txt");
  const text = numbered(900, "New");
  write(root, { "big.txt": text });
  const lines = (first, last) =>
    text
      .split("\n")
      .slice(first - 1, last)
      .join("\n");
  const part = (offset, limit) =>
    me.send("post", { tool_name: "Read", tool_input: { file_path: "big.txt", offset, limit } });
  expect(await me.prompt()).toContain("read it again (lines 1-900)");
  expect([await me.prompt(), (await me.write("big.txt", "")).verdict]).toEqual(["", "deny"]);
  await part(1, 500);
  expect((await me.write("big.txt", "")).text).toMatch(/refused.*\+New number 900/s);

  await codex.shell("head -n 100 big.txt", lines(1, 100));
  expect((await codex.write("big.txt", "")).text).toContain("(lines 101-900)");
  await codex.shell("nl -ba big.txt | sed -n 101,900p", lines(101, 900).replace(/^/gm, "  7\t"));
  expect((await codex.write("big.txt", "")).verdict).toBeUndefined();
});

test("news that came with another write may have crossed this one, which is refused once", async () => {
  const root = project({ "a.md": "one\n", "b.md": "first\n" });
  const me = agent(root, "codex");
  await me.read("a.md");
  write(root, { "a.md": "two\n" });
  expect((await me.write("b.md", "mine\n")).text).toContain("+two");
  expect([(await me.write("a.md", "3\n")).verdict, await me.write("a.md", "3\n")]).toEqual(["deny", ALLOWED]);
  write(root, { "a.md": "four\n" });
  expect([await me.prompt(), await me.write("a.md", "5\n")]).toEqual([expect.stringContaining("+four"), ALLOWED]);
});

test("a write that lands between a read and its hook is not taken for what the agent saw", async () => {
  const root = project({ "a.md": "one\n" });
  const me = agent(root, "copilot");
  await agent(root, "codex").write("a.md", "one\ntwo\n");
  await me.send("post", me.dialect.read("a.md", "one\n"));
  expect((await me.write("a.md", "mine\n")).text).toMatch(/refused.* one\n\+two\n/s);
});

test("a deletion, a deleted file and another agent's new file are guarded too, but not a file of nobody's", async () => {
  const root = project({ "a.md": "one\n", "b.md": "first\n", "old.md": "" });
  const [me, other] = [agent(root, "codex"), agent(root, "cursor")];
  for (const path of ["a.md", "b.md"]) await me.read(path);
  write(root, { "a.md": "two\n" });
  expect((await me.remove("a.md")).text).toMatch(/refused.*\+two/s);
  await other.remove("b.md");
  expect((await me.write("b.md", "mine\n")).text).toMatch(/refused.*- b.md: deleted by Cursor session cursor/s);
  await other.write("new.md", "theirs\n");
  expect((await me.write("new.md", "mine\n")).text).toMatch(/refused.*\+theirs/s);
  for (const path of ["b.md", "new.md", "old.md"]) expect(await me.write(path, "mine\n")).toEqual(ALLOWED);
  expect(await me.remove("a.md")).toEqual(ALLOWED);
});

test("a secret file is guarded without being stored or shown, and a link is the file that it leads to", async () => {
  const root = project({ ".env": "KEY=old-secret\n", "a.md": "one\n" });
  symlinkSync("a.md", join(root, "link.md"));
  const me = agent(root, "copilot");
  for (const path of [".env", "link.md"]) await me.read(path);
  write(root, { ".env": "KEY=new-secret\n", "a.md": "two\n" });
  for (const _ of [1, 2]) expect((await me.write(".env", "")).text).toContain("- .env: changed (secret file)");
  await me.read(".env");
  expect((await me.write("a.md", "")).verdict).toBe("deny");
  expect([await me.write(".env", "KEY=own-secret\n"), storeHolds(root, "-secret")]).toEqual([ALLOWED, false]);
});

test.each(RUNTIMES)("of the agents that ask at one moment, one may write: %s", async (runtime) => {
  const cwd = project({ "a.md": "one\n" });
  const team = ["claude", "codex", "gemini"].map((host) => ({ host, ...agent(cwd, host) }));
  for (const each of team) await each.read("a.md");
  const ask = ({ host, eventOf, dialect }) =>
    run(["hook", host], { cwd, runtime, input: eventOf("pre", dialect.write("a.md", host)) });
  const replies = (await Promise.all(team.map(ask))).map(({ stdout }) => replyIn(stdout));
  expect(replies.map(({ verdict }) => verdict).sort()).toEqual(["deny", "deny", undefined]);
  expect(replies.find(({ verdict }) => verdict).text).toContain("is writing a.md right now");
});

test("a claim is waited for, and ends with its write, a failure, the turn or its time", async () => {
  const root = project({ "a.md": "one\n" });
  const [holder, me] = [agent(root, "claude"), agent(root, "gemini")];
  const writing = holder.dialect.write("a.md", "two\n");
  await me.read("a.md");
  await holder.send("pre", writing);
  const waiting = me.write("a.md", "mine\n");
  write(root, { "a.md": "two\n" });
  await holder.send("post", writing);
  expect((await waiting).text).toMatch(/refused.*\+two/s);
  const endings = [
    () => holder.send("PostToolUseFailure", writing),
    () => holder.stop(),
    () => setSystemTime(Date.now() + CLAIM_MS),
  ];
  for (const [index, end] of endings.entries()) {
    await holder.read("a.md");
    expect(await holder.send("pre", writing)).toEqual(ALLOWED);
    await end();
    expect(await me.write("a.md", `${index}\n`)).toEqual(ALLOWED);
  }
  // The user approves the write long after its check.
  write(root, { "a.md": "two\n" });
  expect((await holder.send("post", writing)).text).toMatch(/Gemini CLI session gemini changed a.md.*undone/);
  expect(await me.prompt()).toMatch(/changed by Claude Code session claude.*-2\n\+two/s);
});

test("state that is damaged or cannot be written blocks nothing", async () => {
  const cwd = project({ "a.md": "one\n" });
  const me = agent(cwd, "codex");
  await me.read("a.md");
  write(cwd, { "a.md": "two\n" });
  rmSync(join(cwd, ".freshmap/content-cache/agents"), { recursive: true });
  write(cwd, { ".freshmap/content-cache/agents": "in the way" });
  const { code, stdout } = await run(["hook", "codex"], {
    cwd,
    input: me.eventOf("pre", me.dialect.write("a.md", "")),
  });
  expect([code, replyIn(stdout)]).toEqual([0, { text: expect.stringContaining("+two") }]);
});

test("a protected file needs the user's word, or is refused where the host cannot ask", async () => {
  const root = project({ ".cursor/core/rules.md": "one\n", "db/schema.sql": "", "db.md": "" });
  write(root, { "freshmap.json": '{ "protected_paths": ["db/**"] // ours\n}' });
  symlinkSync(".cursor/core", join(root, "core"));
  const verdicts = (host, paths) =>
    Promise.all(paths.map(async (path) => (await agent(root, host).write(path, "")).verdict));
  const paths = [".cursor/core/new.md", "core/rules.md", "db/schema.sql", "freshmap.json"];
  expect(await verdicts("codex", paths)).toEqual(paths.map(() => "deny"));
  expect(await agent(root, "claude").write("db/schema.sql", "")).toEqual({
    verdict: "ask",
    text: expect.stringContaining("db/schema.sql"),
  });
  expect((await agent(root, "gemini").edit(".cursor/core/rules.md", "one", "two")).text).toContain("orchestrate run");
  expect(read(root, ".cursor/core/rules.md")).toBe("one\n");
});

test("the agent's own long command is not blamed on others", async () => {
  const root = project({ "a.md": "one\n" });
  const [codex, copilot, claude] = ["codex", "copilot", "claude"].map((host) => agent(root, host));
  for (const each of [codex, copilot, claude]) await each.read("a.md");
  const build = { tool_name: "Bash", tool_input: { command: "./build.sh" }, tool_use_id: "7" };
  await codex.send("pre", build);
  const text_result_for_llm = "<command with shellId: 0 is still running after 30 seconds.>";
  await copilot.send("post", { ...build, tool_result: { text_result_for_llm } });
  await claude.send("post", { ...build, tool_name: "Monitor" });
  write(root, { "a.md": "built\n" });
  for (const each of [codex, copilot, claude]) expect(await each.prompt()).toMatch(/in the background.*\+built\n```$/s);
  await codex.send("post", build);
  write(root, { "a.md": "by the user\n" });
  expect(await codex.prompt()).toEndWith(NOTICE.en);
});

test("a short soak loses updates only without the hooks", async () => {
  const lost = async (hooks) => (await soak({ seed: 3, operations: 150, files: 3, killRate: 0, hooks })).lost;
  expect([(await lost(false)) > 0, await lost(true)]).toEqual([true, 0]);
});

test("a subagent of Gemini's, whose events look like its parent's, is guarded by a record of its own", async () => {
  const root = project({ "a.md": "one\n" });
  const me = agent(root, "gemini");
  await me.read("a.md");
  await me.send("pre", { tool_name: "invoke_agent" });
  await me.read("a.md");
  write(root, { "a.md": "two\n" });
  expect([(await me.write("a.md", "3\n")).verdict, await me.write("a.md", "3\n")]).toEqual(["deny", ALLOWED]);
  expect((await me.send("post", { tool_name: "invoke_agent" })).text).toMatch(/session gemini\/subagent.*-one\n\+3/s);
});

test("an agent that runs as an approved step may write what that step declares, and nothing else that is protected", async () => {
  const { eventOf, dialect } = agent(".", "gemini");
  const [own, other] = [RULES, ".cursor/core/other.md"].map((path) => eventOf("pre", dialect.write(path, "")));
  const hook = `${bin().map(shellWord).join(" ")} hook gemini`;
  const step = sh("agent", `${hook} <own.json >own.out; ${hook} <other.json >other.out; ${succeed()}`, {
    modifies: [RULES],
  });
  const p = planned([step], { files: { "own.json": own, "other.json": other } });
  await p.approved("run", "plan.json");
  expect([p.read("own.out"), replyIn(p.read("other.out")).verdict]).toEqual(["", "deny"]);
});
