// git's settings that decide which files count, each compared with what git itself lists.
import { expect, test } from "bun:test";
import { renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { parseGitConfig } from "../../lib/base/files/git-config.ts";
import { pathsOf } from "../support/map.ts";
import { git, project, repository, write } from "../support/project.ts";
import { RUNTIMES, run, start } from "../support/run.ts";

async function expectAsGit(root, expected, env) {
  const { stdout } = await start(["git", "ls-files", "-co", "--exclude-standard", "-z"], { cwd: root, env }).done;
  expect(stdout.split("\0").filter(Boolean).sort()).toEqual(expected);
  expect(pathsOf((await run(["hash"], { cwd: root, env })).data.files)).toEqual(expected);
}

/** A repository with an untracked a.log and b.ts, and beside it an ignore file for logs. */
function withLogs() {
  const root = repository({});
  write(root, { "a.log": "", "b.ts": "", "../ig nore": "*.log\n" });
  return { root, setting: `[Core]\n\tExcludesFile = "${root}/../ig nore" ; the logs\n` };
}

test("values are read as git reads them", () => {
  const text = '[a] b = 1 # c\n[A "Sub.x"]\n\tflag\n  long = "x;\\"y" z\\\n w\r\n; d = 2\n';
  const root = project({ config: text });
  const byGit = git(root, "config", "--file", "config", "--list").trim().split("\n");
  expect(parseGitConfig(text).map(([key, value]) => (value === "true" ? key : `${key}=${value}`))).toEqual(byGit);
});

test("the global file may be named by GIT_CONFIG_GLOBAL, and may include others", async () => {
  const { root, setting } = withLogs();
  const env = { GIT_CONFIG_GLOBAL: join(root, "../global") };
  git(root, "remote", "add", "origin", "https://example.test/team/shop.git");
  for (const [section, expected] of [
    ["include", ["b.ts"]],
    ['includeIf "gitdir:repo/"', ["b.ts"]],
    ['includeIf "gitdir:./repo/.git"', ["b.ts"]],
    ['includeIf "gitdir:other/"', ["a.log", "b.ts"]],
    ['includeIf "onbranch:ma*"', ["b.ts"]],
    ['includeIf "hasconfig:remote.*.url:https://example.test/**"', ["b.ts"]],
    ['includeIf "hasconfig:remote.*.url:https://*/team/[a-s]hop.git"', ["b.ts"]],
    ['includeIf "hasconfig:remote.*.url:https://example.test/*"', ["a.log", "b.ts"]],
    ['alias "core"', ["a.log", "b.ts"]],
  ]) {
    write(root, { "../global": `[${section}]\npath = more\n`, "../more": setting });
    await expectAsGit(root, expected, env);
  }
});

test("an optional ignore file counts only if it exists", async () => {
  const { root } = withLogs();
  for (const name of ["ig nore", "absent"])
    git(root, "config", "--add", "core.excludesFile", `:(optional)${root}/../${name}`);
  expect(pathsOf((await run(["hash"], { cwd: root })).data.files)).toEqual(["b.ts"]);
});

test("a work tree's own configuration counts once it is switched on", async () => {
  const { root, setting } = withLogs();
  write(root, { ".git/config.worktree": setting });
  await expectAsGit(root, ["a.log", "b.ts"]);
  git(root, "config", "extensions.worktreeConfig", "true");
  await expectAsGit(root, ["b.ts"]);
});

test("core.ignoreCase applies to patterns", async () => {
  const root = repository({ ".gitignore": "build/\n" });
  write(root, { "Build/a.js": "" });
  await expectAsGit(root, [".gitignore", "Build/a.js"]);
  git(root, "config", "core.ignoreCase", "true");
  await expectAsGit(root, [".gitignore"]);
});

test("a split index gives the tracked files, with those added and removed since it was split", async () => {
  const logs = Array.from({ length: 200 }, (_, at) => `logs/${100 + at}.log`);
  const root = repository(Object.fromEntries(logs.map((path) => [path, ""])));
  git(root, "config", "splitIndex.maxPercentChange", "100");
  git(root, "update-index", "--split-index");
  write(root, { ".git/info/exclude": "*.log\n", "new.log": "", [logs[0]]: "edited" });
  git(root, "add", "-f", "new.log", logs[0]);
  git(root, "rm", "-q", "--cached", ...logs.slice(60, 195));
  await expectAsGit(root, [...logs.slice(0, 60), ...logs.slice(195), "new.log"]);
});

test("a tracked name in NFC is found on disk in NFD", async () => {
  const root = repository({ "주문.log": "" });
  write(root, { ".git/info/exclude": "*.log\n" });
  renameSync(join(root, "주문.log"), join(root, "주문.log".normalize("NFD")));
  expect(pathsOf((await run(["hash"], { cwd: root })).data.files)).toEqual(["주문.log".normalize("NFD")]);
});

test("the pattern for macOS's icon file hides no folder called Icon", async () => {
  const root = repository({ ".gitignore": "Icon\r\r\n" });
  write(root, { "components/Icon/index.ts": "", "Icon\r": "" });
  await expectAsGit(root, [".gitignore", "components/Icon/index.ts"]);
});

test.each(RUNTIMES)(
  "%s: a glob that names an ignored folder means it, but for its secrets and links",
  async (runtime) => {
    const root = repository({ ".gitignore": "dist\n", "../out.tgz": "" });
    write(root, { "dist/a.tgz": "", "dist/(b)/c.tgz": "", "dist/key.pem": "", "dist/old.tgz": "" });
    symlinkSync("../../out.tgz", join(root, "dist/link.tgz"));
    const hash = async (...args) => (await run(["hash", ...args], { cwd: root, runtime })).data;
    const { files, skipped } = await hash("dist/*", "--exclude", "old.*");
    expect([pathsOf(files), pathsOf(skipped)]).toEqual([["dist/a.tgz"], ["dist/key.pem", "dist/link.tgz"]]);
    expect(pathsOf((await hash("dist/**/c.tgz")).files)).toEqual(["dist/(b)/c.tgz"]);
    expect((await hash("**/*.tgz")).code).toBe("file_inaccessible");
    expect((await hash(".git/*")).code).toBe("file_inaccessible");
  },
);
