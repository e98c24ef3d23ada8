// `install` for the hosts.
import { expect, test } from "bun:test";
import { spawn } from "node:child_process";
import { chmodSync, existsSync, lstatSync, renameSync, rmSync, statSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { awkwardBin, awkwardProject, BAIT, contents } from "../agents/install/support.ts";
import { declaring, succeed } from "../support/map.ts";
import { project, read, write } from "../support/project.ts";
import { ENV, RUNTIMES, run, start } from "../support/run.ts";
import { runOnTerminal } from "../support/terminal.ts";

const FILES = {
  claude: ".claude/settings.local.json",
  cursor: ".cursor/hooks.json",
  codex: ".codex/hooks.json",
  gemini: ".gemini/settings.json",
  copilot: ".github/hooks/freshmap.json",
};
const HOSTS = Object.keys(FILES);
const START = { hook_event_name: "SessionStart", session_id: "s", source: "startup" };

test.each(HOSTS)("%s: a dry run, a second run and a removal leave no trace", async (host) => {
  const root = project({ "CLAUDE.md": "mine", "AGENTS.md": "mine" });
  const before = contents(root);
  const dry = await succeed(root, ["install", host, "--dry-run"]);
  expect(contents(root)).toEqual(before);
  const path = join(root, FILES[host]);
  expect((await succeed(root, ["install", host])).files).toEqual([{ action: "create", path }]);
  expect(read(path)).toBe(dry.files[0].content);
  expect((await succeed(root, ["install", host])).files).toEqual([]);
  expect((await succeed(root, ["install", host, "--remove", "--dry-run"])).files).toEqual([{ action: "delete", path }]);
  await succeed(root, ["install", host, "--remove"]);
  expect(contents(root)).toEqual(before);
  expect((await succeed(root, ["install", host, "--remove"])).files).toEqual([]);
});

test.each([
  ["claude", '\uFEFF{\r\n\t// 권한\r\n\t"permissions": { "allow": ["Read",], },\r\n}'],
  ["claude", '{"hooks":{"PostToolUse":[]}}'],
  ["claude", "{ }\n"],
  ["claude", ""],
  ["claude", "{\n  // Nothing yet.\n}\n"],
  ["cursor", '{\n  "version": 1,\n  "hooks": {}\n}\n'],
  ["cursor", '{ "hooks": { "afterFileEdit": [{ "command": "./format.sh" }] } }'],
])("%s: the bytes and mode of %j come back, even after a change of flags", async (host, text) => {
  const root = project({ [FILES[host]]: text });
  const path = join(root, FILES[host]);
  chmodSync(path, 0o640);
  await succeed(root, ["install", host]);
  await succeed(root, ["install", host, "--budget", "900"]);
  const commands = read(path).match(/"test ! -f .*?# freshmap"/g);
  expect(new Set(commands).size).toBe(1);
  expect(commands[0]).toContain("--budget 900");
  await succeed(root, ["install", host, "--remove"]);
  expect([read(path), statSync(path).mode & 0o777]).toEqual([text, 0o640]);
});

test("settings that were reformatted and added to since keep the additions", async () => {
  const root = project({ [FILES.claude]: "{}" });
  await succeed(root, ["install", "claude"]);
  write(root, { [FILES.claude]: JSON.stringify({ ...JSON.parse(read(root, FILES.claude)), model: "x" }) });
  expect((await succeed(root, ["install", "claude"])).files).toEqual([]);
  await succeed(root, ["install", "claude", "--remove"]);
  expect(read(root, FILES.claude)).toBe('{"model":"x"}');
});

test("--shared moves the wiring to the committed settings, and --remove finds it there", async () => {
  const root = project({ ".claude/settings.json": '{"model": "x"}' });
  await succeed(root, ["install", "claude"]);
  await succeed(root, ["install", "claude", "--shared"]);
  expect(existsSync(join(root, FILES.claude))).toBe(false);
  expect(JSON.parse(read(root, ".claude/settings.json")).hooks.SessionStart).toHaveLength(1);
  await succeed(root, ["install", "claude", "--remove"]);
  expect(read(root, ".claude/settings.json")).toBe('{"model": "x"}');
});

test.each([
  ['{\n"a": 1\n"b": 2}', "line 3"],
  ["[]", "must be an object"],
  ['{"hooks": []}', '"hooks" must be an object'],
  ['{"hooks": {"PostToolUse": {}}}', '"hooks.PostToolUse" must be an array'],
  [Buffer.from("\uFEFF{}", "utf16le"), "UTF-8"],
])("settings that make no sense are refused and kept: %#", async (text, words) => {
  const root = project({ [FILES.claude]: text });
  const before = contents(root);
  const { code, envelope } = await run(["install", "claude"], { cwd: root });
  expect([code, envelope.data.code]).toEqual([1, "bad_input"]);
  expect(envelope.error_message).toContain(words);
  expect(contents(root)).toEqual(before);
});

test("a link is written through inside the project, and never out of it", async () => {
  const root = project({ "config/hooks.json": '{"version": 1}', ".cursor/rules.md": "", "../elsewhere/keep": "" });
  symlinkSync("../config/hooks.json", join(root, FILES.cursor));
  symlinkSync("../elsewhere", join(root, ".claude"));
  await succeed(root, ["install", "cursor"]);
  expect(lstatSync(join(root, FILES.cursor)).isSymbolicLink()).toBe(true);
  expect(read(root, "config/hooks.json")).toContain("hook cursor");
  expect((await run(["install", "claude"], { cwd: root })).data.code).toBe("unsafe_path");
});

test("bad command lines and an output that is not ours are refused before anything is written", async () => {
  const root = project({ "CLAUDE.md": "mine" });
  const codeOf = async (...args) => (await run(["install", ...args], { cwd: root })).data.code;
  const usage = [await codeOf(), await codeOf("vim"), await codeOf("git", "."), await codeOf("cursor", "--shared")];
  expect(usage).toEqual(Array(4).fill("usage"));
  expect(await codeOf("claude", "--output", "CLAUDE.md")).toBe("foreign_output");
  expect(contents(root)).toHaveLength(1);
});

test.each(RUNTIMES)(
  "the command runs from any path, obeys no project, and is idle without freshmap: %s",
  async (runtime) => {
    const first = awkwardProject({ ...BAIT, "src/a.ts": declaring("Cart") });
    const launcher = awkwardBin(runtime);
    await start([...launcher, "install", "claude", "--output", "./-지도 1.md"], { cwd: first }).done;
    const root = `${first} moved`;
    renameSync(first, root);
    const { command } = JSON.parse(read(root, FILES.claude)).hooks.SessionStart[0].hooks[0];
    const fire = (cwd) => start(["sh", "-c", command], { cwd, input: START, env: { CLAUDE_PROJECT_DIR: root } }).done;
    for (const cwd of [join(root, "src"), root]) expect((await fire(cwd)).stdout).toContain("a.ts");
    const briefing = JSON.parse((await fire(root)).stdout).hookSpecificOutput.additionalContext;
    // The briefing's command is run elsewhere, with a standard input that never ends.
    const asking = spawn("sh", ["-c", `${/^ +(.*) QUESTION$/m.exec(briefing)[1]} symbol Cart`], { cwd: "/", env: ENV });
    expect(await new Response(asking.stdout).text()).toContain("src/a.ts");
    expect(read(root, "-지도 1.md")).toContain("Cart");
    expect(existsSync(join(root, "ran"))).toBe(false);
    rmSync(dirname(launcher.at(-1)), { recursive: true });
    expect(await fire(root)).toMatchObject({ code: 0, stdout: "", stderr: "" });
  },
);

test("a person is told what was done", async () => {
  const cwd = project();
  const screen = async (...args) => (await runOnTerminal(["install", ...args], { cwd }).done).screen;
  expect(await screen("cursor", "--dry-run")).toStartWith(`Would create ${cwd}/.cursor/hooks.json\n`);
  expect(await screen("cursor")).toStartWith("Created ");
  expect(await screen("cursor")).toBe("Already installed.\n");
  expect(await screen("cron")).toMatch(/^Add this line with `crontab -e`:\n\n\d+ 3 \* \* \* \//);
});
