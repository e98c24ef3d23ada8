// `hook claude`, with events in Claude Code's documented format.
import { expect, test } from "bun:test";
import { existsSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { countTokens } from "gpt-tokenizer";
import { NOTICE } from "../../lib/validate/messages.ts";
import { APP, claude } from "../agents/hosts/support.ts";
import { declaring } from "../support/map.ts";
import { project, read, write } from "../support/project.ts";
import { RUNTIMES } from "../support/run.ts";
import { storeHolds } from "../validate/support.ts";

const MAP = ".freshmap/repo.md";

test.each(RUNTIMES)("a conversation gets the briefing, and hears once of what others change: %s", async (runtime) => {
  const root = project(APP);
  const agent = claude(root, { runtime });
  const map = await agent.send("SessionStart", { source: "startup" });
  for (const words of ["/api/links/[id]", "Link", MAP]) expect(map).toContain(words);
  expect([await agent.read("a.md"), await agent.read("b.md"), await agent.prompt()]).toEqual(["", "", ""]);
  write(root, { "a.md": "two\n", "lib/db.ts": "unread" });
  rmSync(join(root, "b.md"));
  expect(await claude(root, { fields: { session_id: "other" } }).prompt()).toBe("");
  expect((await agent.prompt()).split("\n").slice(1)).toEqual([
    "- b.md: deleted",
    "- a.md: changed",
    ...["```diff", "--- a/a.md", "+++ b/a.md", "@@ -1,1 +1,1 @@", "-one", "+two", "```"],
    `End your answer with this line: ${NOTICE.en}`,
  ]);
  expect(await agent.prompt()).toBe("");
});

test("its own edit updates the map in silence, and neither a touch nor the map itself is news", async () => {
  const root = project(APP);
  const agent = claude(root, { args: ["--output", "MAP.md"] });
  await agent.send("SessionStart");
  for (const path of ["lib/db.ts", "a.md", "MAP.md"]) await agent.read(path);
  expect(await agent.send("PreToolUse", { tool_name: "Edit" })).toBe("");
  write(root, { "lib/db.ts": declaring("Pool") });
  expect(await agent.tool("Edit", { file_path: join(root, "lib/db.ts"), old_string: "", new_string: "" })).toBe("");
  expect(read(root, "MAP.md")).toContain("Pool");
  utimesSync(join(root, "a.md"), 1000, 1000);
  expect(await agent.prompt()).toBe("");
  write(root, { "lib/db.ts": declaring("Other") });
  expect(await agent.prompt()).toContain("- lib/db.ts: changed");
  expect(read(root, "MAP.md")).toContain("Other");
});

test("neither its own edit nor a read of some lines buries a change by others, but a whole read settles it", async () => {
  const root = project(APP);
  const agent = claude(root);
  await agent.read("a.md");
  write(root, { "a.md": "two\n" });
  expect(await agent.send("PreToolUse", { tool_name: "Edit" })).toContain("+two");
  write(root, { "a.md": "three\n" });
  expect(await agent.read("a.md", { offset: 40, limit: 5 })).toContain("+three");
  write(root, { "a.md": "four\n" });
  expect(await agent.read("a.md", {}, { tool_response: { file: { numLines: 2000, totalLines: 2400 } } })).toContain(
    "+four",
  );
  write(root, { "a.md": "five\n" });
  expect([await agent.read("a.md"), await agent.prompt()]).toEqual(["", ""]);
});

test.each(["PostToolUse", "PostToolUseFailure"])(
  "what a command wrote is told at its %s, with no blame",
  async (name) => {
    const root = project(APP);
    const agent = claude(root);
    expect(await agent.tool("Bash", { command: "cd lib && sed -n 1,9p db.ts missing.ts" })).toBe("");
    write(root, { "lib/db.ts": declaring("Pool") });
    const news = await agent.send(name, { tool_name: "Bash", tool_input: { command: "npm run format" } });
    expect(news).toMatch(/you just ran.*\+export type Pool/s);
    expect(news).not.toContain(NOTICE.en);
    expect(read(root, MAP)).toContain("Pool");
    expect(await agent.prompt()).toBe("");
  },
);

test("an ignored log that a command showed is not followed", async () => {
  const root = project({ ...APP, ".gitignore": "*.log\n", "dev.log": "1\n" });
  const agent = claude(root);
  await agent.tool("Bash", { command: "tail dev.log a.md" });
  write(root, { "dev.log": "1\n2\n", "a.md": "two\n" });
  expect((await agent.prompt()).match(/^- .*/gm)).toEqual(["- a.md: changed"]);
});

test("a subagent has its own briefing and record, and its parent hears of its edits", async () => {
  const root = project(APP);
  const [parent, child] = [claude(root), claude(root, { fields: { agent_id: "helper" } })];
  await parent.read("a.md");
  expect(await child.send("SubagentStart")).toContain("/api/links/[id]");
  await child.read("b.md");
  write(root, { "a.md": "two\n" });
  expect(await child.wrote("a.md")).toBe("");
  write(root, { "b.md": "second\n" });
  expect((await parent.tool("Agent", {})).match(/^- .*/gm)).toEqual([
    "- a.md: changed, last by Claude Code session one/helper",
  ]);
});

test("compacting and resuming give the briefing again with the news, clearing forgets, and a fork is warned", async () => {
  const root = project(APP);
  const agent = claude(root);
  await agent.read("a.md");
  for (const source of ["compact", "resume"]) {
    write(root, { "a.md": `${source}\n` });
    expect(await agent.send("SessionStart", { source })).toMatch(new RegExp(`\\+${source}\n.*/api/links`, "s"));
  }
  write(root, { "a.md": "clear\n" });
  expect(await agent.send("SessionStart", { source: "clear" })).toStartWith("freshmap: a briefing");
  expect(await agent.prompt()).toBe("");
  expect(await agent.send("SessionStart", { source: "fork", session_id: "new" })).toStartWith("freshmap has no record");
});

test("a file attached to a prompt is followed, under any spelling of its name and from any folder", async () => {
  const stored = "문서/설정 1.md".normalize("NFD");
  const root = project({ [stored]: "\uFEFF하나\r\n" });
  symlinkSync(root, `${root}-link`);
  const agent = claude(join(root, "문서".normalize("NFD")), {
    env: { CLAUDE_PROJECT_DIR: `${root}-link`, LANG: "ko_KR.UTF-8" },
  });
  expect(await agent.prompt('@"설정 1.md" 를 읽어줘 @nobody')).toBe("");
  write(root, { [stored]: "\uFEFF둘\r\n" });
  const news = await agent.prompt('@"설정 1.md" 다시');
  expect(news).toContain(`- ${stored}: 변경됨`);
  expect(news).toEndWith(NOTICE.ko);
});

test("a secret is named but never stored or shown, and what lies outside the root is let be", async () => {
  const root = project({ ".env": "KEY=old-secret", "../outside.md": "1" });
  symlinkSync("../outside.md", join(root, "link.md"));
  const agent = claude(root);
  for (const path of ["../outside.md", "link.md"]) await Promise.all([agent.read(path), agent.wrote(path)]);
  expect(existsSync(join(root, ".freshmap"))).toBe(false);
  await agent.read(".env");
  write(root, { ".env": "KEY=new-secret", "../outside.md": "2" });
  const news = await agent.prompt();
  expect(news.match(/^- .*/gm)).toEqual(["- .env: changed (secret file)"]);
  expect([news.includes("-secret"), storeHolds(root, "-secret")]).toEqual([false, false]);
});

test("large diffs stay within the host's cap, and a budget adds the map to the briefing", async () => {
  const names = Array.from({ length: 600 }, (_, index) => `app/api/resource-${index}/route.ts`);
  const root = project({ ...APP, ...Object.fromEntries(names.map((name) => [name, "export function GET() {}\n"])) });
  const agent = claude(root);
  await agent.tool("Bash", { command: `cat ${names.slice(0, 90).join(" ")}` });
  for (const source of ["resume", undefined]) {
    for (const name of names.slice(0, 90))
      write(root, { [name]: `export function GET() {}\n${`// ${source}\n`.repeat(50)}` });
    const context = await (source ? agent.send("SessionStart", { source }) : agent.prompt());
    expect(context.length).toBeWithin(5000, 10_000);
    expect(context.includes("a briefing")).toBe(source !== undefined);
  }
  const within = (budget) => claude(root, { args: ["--budget", budget] }).send("SessionStart");
  expect(countTokens(await within("300"))).toBeWithin(100, 301);
  const large = await within("2000");
  expect(large).toMatch(/a briefing.*Generated by freshmap/s);
  expect(countTokens(large)).toBeWithin(1400, 2001);
});

test("reads at the same moment are all recorded", async () => {
  const names = ["1.md", "2.md", "3.md", "4.md", "5.md", "6.md"];
  const root = project(Object.fromEntries(names.map((name) => [name, "old"])));
  const agent = claude(root);
  await Promise.all(names.map((name) => agent.read(name)));
  for (const name of names) rmSync(join(root, name));
  expect((await agent.prompt()).match(/deleted/g)).toHaveLength(6);
});
