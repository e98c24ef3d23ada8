// Which project an event is about, and how its news is told.
import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { NOTICE } from "../../lib/validate/messages.ts";
import { install } from "../../scripts/install.ts";
import { APP, claude } from "../agents/hosts/support.ts";
import { git, project, read, repository, write } from "../support/project.ts";

test("an agent that moves to a work tree is briefed on it once, and hears of its files", async () => {
  const main = repository({ "app/a.md": "one\n", "app/freshmap.json": { hook_leads: false } });
  git(main, "worktree", "add", "../side");
  const [root, side, outside] = [join(main, "app"), join(main, "../side/app"), join(main, "../MAP.md")];
  write(side, { "only-here.md": "" });
  const agent = claude(side, { env: { CLAUDE_PROJECT_DIR: root }, args: ["--output", outside] });
  expect(await agent.tool("EnterWorktree", {})).toMatch(/a briefing.*side\/app\n.*only-here/s);
  await agent.read("a.md");
  write(side, { "a.md": "two\n" });
  expect(await agent.prompt()).toMatch(/^freshmap: files.*\+two\n```\nEnd[^\n]*$/s);
  expect(read(side, ".freshmap/app.md")).toContain("only-here");
  expect([existsSync(join(root, ".freshmap")), existsSync(outside)]).toEqual([false, false]);
});

test("the root stays in a subfolder and in a nested repository, and is where the hooks were installed", async () => {
  const root = repository(APP);
  git(root, "init", "vendor");
  await install({ root, target: "claude" });
  const started = claude(join(root, "lib"), { env: { CLAUDE_PROJECT_DIR: join(root, "lib") } });
  await started.read("db.ts");
  write(root, { "lib/db.ts": "" });
  expect(await started.send("UserPromptSubmit", { cwd: join(root, "vendor") })).toContain("- lib/db.ts: changed");
  expect(["lib", "vendor"].filter((folder) => existsSync(join(root, folder, ".freshmap")))).toEqual([]);
});

test("a change that Claude Code shows by itself is named without its diff, and only that one", async () => {
  const root = project({ "edited.md": "", "printed.md": "", "reread.md": "", "freshmap.json": { hook_leads: false } });
  const agent = claude(root);
  const change = (text) => write(root, { "edited.md": text, "printed.md": text, "reread.md": text });
  const diffs = (news) => news.match(/(?<=^\+\+\+ b\/).*/gm);
  for (const name of ["edited.md", "reread.md"]) await agent.wrote(name);
  await agent.read("reread.md");
  await agent.tool("Bash", { command: "cat printed.md" });
  change("two\n");
  const news = await agent.prompt();
  expect([news.match(/^- /gm).length, diffs(news)]).toEqual([3, ["reread.md"]]);
  change("three\n");
  expect(diffs(await agent.prompt())).toHaveLength(3);
  await agent.wrote("edited.md");
  change("four\n");
  expect(diffs(await agent.send("SessionStart", { source: "resume" }))).toHaveLength(3);
});

test("the notice is not asked for while the agent's background work may be the cause, or if it is turned off", async () => {
  const root = project(APP);
  const [busy, idle] = [claude(root), claude(root, { fields: { session_id: "idle" } })];
  for (const agent of [busy, idle]) await agent.read("a.md");
  await busy.tool("Bash", { command: "npm run generate", run_in_background: true });
  write(root, { "a.md": "two\n" });
  expect(await busy.prompt()).toMatch(/in the background.*\+two\n```$/s);
  expect(await idle.prompt()).toEndWith(NOTICE.en);
  write(root, { "a.md": "three\n", "freshmap.json": { hook_notice: false } });
  expect(await idle.prompt()).toEndWith("+three\n```");
});
