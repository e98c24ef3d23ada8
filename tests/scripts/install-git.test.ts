// `install git`, against real git.
import { expect, test } from "bun:test";
import { chmodSync, existsSync, mkdirSync, readlinkSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { withLock } from "../../lib/base/io/lock.ts";
import { AWKWARD, awkwardBin, BAIT, contents } from "../agents/install/support.ts";
import { declaring, succeed } from "../support/map.ts";
import { git, project, read, repository, write } from "../support/project.ts";
import { ENV, RUNTIMES, run, start, until } from "../support/run.ts";

const INSTALL = ["install", "git", "--output", "MAP.md"];
const FILES = { "a.ts": declaring("First"), ".gitignore": "MAP.md\nlog\n" };
const IDENTITY = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];

/** Resolves only when git's output has been closed by every process that had it. */
const gitRun = (cwd, ...args) => start(["git", ...IDENTITY, ...args], { cwd }).done;
const mapOf = (root) => (existsSync(join(root, "MAP.md")) ? read(root, "MAP.md") : "");
const shows = (root, name) => until(() => mapOf(root).includes(name), `${name} in the map`);
const loses = (root, name) => until(() => !mapOf(root).includes(name), `${name} to leave the map`);

function executable(root, path, text) {
  write(root, { [path]: text });
  chmodSync(join(root, path), 0o755);
}

async function commit(root, name, folder = ".") {
  write(root, { [`${folder}/${name.toLowerCase()}.ts`]: declaring(name) });
  git(root, "add", "-A");
  return gitRun(root, "commit", "-qm", name);
}

test.each(RUNTIMES)("a commit, a checkout, a merge and a rebase each update the map: %s", async (runtime) => {
  const root = repository(FILES);
  await succeed(root, INSTALL, { runtime });
  git(root, "branch", "side");
  expect(await commit(root, "Second")).toMatchObject({ code: 0, stdout: "", stderr: "" });
  await shows(root, "Second");
  await gitRun(root, "checkout", "side");
  await loses(root, "Second");
  await gitRun(root, "merge", "main");
  await shows(root, "Second");
  for (const name of ["post-commit", "post-checkout"]) chmodSync(join(root, ".git/hooks", name), 0o644);
  await commit(root, "Third");
  await gitRun(root, "rebase", "--onto", "main~1", "main");
  await loses(root, "Second");
  expect(mapOf(root)).toContain("Third");
});

test("nothing is written while a rebase stands, and the map is right after it", async () => {
  const root = repository(FILES);
  git(root, "branch", "side");
  await commit(root, "Second");
  git(root, "checkout", "side");
  for (const name of ["Third", "Fourth"]) await commit(root, name);
  await succeed(root, [...INSTALL, "--sections", "types"]);
  expect((await gitRun(root, "rebase", "main", "--exec", "sleep 0.7; test ! -e .freshmap")).code).toBe(0);
  for (const name of ["Second", "Fourth"]) await shows(root, name);
  expect(mapOf(root).match(/^## /gm)).toHaveLength(1);
});

test("git does not wait for the update, which waits for the lock", async () => {
  const root = repository(FILES);
  await succeed(root, INSTALL);
  mkdirSync(join(root, ".freshmap"));
  await withLock(join(root, ".freshmap/lock"), 1, async () => {
    expect((await commit(root, "Second")).code).toBe(0);
    expect(mapOf(root)).toBe("");
  });
  await shows(root, "Second");
});

test("a shell hook keeps its arguments, its input and its exit status, and a failed update changes none", async () => {
  const root = repository(FILES);
  executable(root, ".git/hooks/post-checkout", '#!/bin/sh -eu\necho "flag $3" >log\nexit 1');
  executable(root, ".git/hooks/post-rewrite", Buffer.from("# caf\xE9\nexec cat >log\n", "latin1"));
  const before = contents(join(root, ".git/hooks"));
  await succeed(root, [...INSTALL, "--dry-run"]);
  expect(contents(join(root, ".git/hooks"))).toEqual(before);
  await succeed(root, INSTALL);
  expect((await succeed(root, INSTALL)).files).toEqual([]);
  expect([(await gitRun(root, "checkout", "-b", "side")).code, read(root, "log")]).toEqual([1, "flag 1\n"]);
  await shows(root, "First");
  write(root, { "MAP.md": "mine" });
  expect(await gitRun(root, "commit", "-q", "--amend", "-m", "again")).toMatchObject({ code: 0, stderr: "" });
  expect(read(root, "log")).toMatch(/^[\da-f]{40} [\da-f]{40}\n$/);
  await succeed(root, ["install", "git", "--remove"]);
  expect(contents(join(root, ".git/hooks"))).toEqual(before);
});

test("a hook in another language or behind a link still runs, a disabled one still does not, and all come back", async () => {
  const root = repository(FILES);
  const script = `require("node:fs").writeFileSync("log", process.argv[4]);\nprocess.exit(1);\n`;
  executable(root, ".git/hooks/post-checkout", `#!/usr/bin/env -S bun --no-env-file\n${script}`);
  executable(root, "tools/merged.sh", "#!/bin/sh\necho merged >log\n");
  symlinkSync("../../tools/merged.sh", join(root, ".git/hooks/post-merge"));
  write(root, { ".git/hooks/post-commit": "#!/bin/sh\necho disabled >log\n" });
  const before = contents(join(root, ".git/hooks"));
  await succeed(root, INSTALL);
  expect((await succeed(root, INSTALL)).files).toEqual([]);
  git(root, "branch", "side");
  await commit(root, "Second");
  await shows(root, "Second");
  expect(existsSync(join(root, "log"))).toBe(false);
  expect([(await gitRun(root, "checkout", "side")).code, read(root, "log")]).toEqual([1, "1"]);
  await loses(root, "Second");
  await gitRun(root, "merge", "main");
  expect(read(root, "log")).toBe("merged\n");
  await shows(root, "Second");
  await succeed(root, ["install", "git", "--remove"]);
  expect(contents(join(root, ".git/hooks"))).toEqual(before);
  expect(readlinkSync(join(root, ".git/hooks/post-merge"))).toBe("../../tools/merged.sh");
});

test("a hook that goes by its own name is left alone, with the line to add", async () => {
  const root = repository(FILES);
  const script = "#!/usr/bin/env ruby\nrun_hooks File.basename($0)\n";
  executable(root, ".git/hooks/post-merge", script);
  const { data, stderr } = await run(INSTALL, { cwd: root });
  expect([data.files.length, data.skipped.length, read(root, ".git/hooks/post-merge")]).toEqual([3, 1, script]);
  expect(stderr).toContain(data.line);
});

test("with husky the lines go beside the user's, which run under sh -e", async () => {
  const root = repository({ ...FILES, ".husky/post-commit": "echo mine >log\r\n" });
  executable(root, ".husky/_/post-commit", '#!/bin/sh\nexec sh -e "$(dirname "$0")/../post-commit" "$@"\n');
  git(root, "config", "core.hooksPath", ".husky/_");
  const before = contents(join(root, ".husky"));
  const { files } = await succeed(root, INSTALL);
  expect(files[0]).toEqual({ action: "update", path: join(root, ".husky/post-commit") });
  await commit(root, "Second");
  await shows(root, "Second");
  await succeed(root, ["install", "git", "--remove"]);
  expect(contents(join(root, ".husky"))).toEqual(before);
});

test("a hooks folder that other repositories share acts in this one only", async () => {
  const [root, other, hooks] = [repository(FILES), repository(FILES), join(project(), "hooks")];
  for (const each of [root, other]) git(each, "config", "core.hooksPath", hooks);
  await succeed(root, INSTALL);
  await commit(other, "Second");
  await commit(root, "Second");
  await shows(root, "Second");
  expect(existsSync(join(other, ".freshmap"))).toBe(false);
  await succeed(other, INSTALL);
  await succeed(root, ["install", "git", "--remove"]);
  await commit(other, "Third");
  await shows(other, "Third");
});

test("projects in subfolders, with any name, are each mapped in whichever work tree git runs", async () => {
  const bait = Object.fromEntries(Object.entries(BAIT).filter(([name]) => name !== ".env"));
  const root = repository({ ...FILES, ...bait, [`${AWKWARD}/a.ts`]: declaring("One"), "-b/b.ts": declaring("Two") });
  git(root, "config", "core.hooksPath", join(root, ".git/my hooks"));
  const tree = join(root, "../tree");
  git(root, "worktree", "add", tree);
  await start([...awkwardBin("bun"), ...INSTALL], { cwd: join(tree, AWKWARD) }).done;
  await succeed(join(root, "-b"), INSTALL);
  await commit(tree, "Three", AWKWARD);
  await shows(join(tree, AWKWARD), "Three");
  await shows(join(tree, "-b"), "Two");
  expect(mapOf(join(tree, "-b"))).not.toContain("First");
  expect([mapOf(join(root, AWKWARD)), existsSync(join(tree, "ran"))]).toEqual(["", false]);
});

test("outside a repository, or with no git, it says so", async () => {
  const outside = await run(["install", "git"], { cwd: project(), env: { GIT_CEILING_DIRECTORIES: ENV.HOME } });
  expect([outside.code, outside.data.code]).toEqual([1, "git_failed"]);
  expect(outside.envelope.error_message).toContain("not a git repository");
  expect((await run(["install", "git"], { cwd: repository(FILES), env: { PATH: "/nowhere" } })).data.code).toBe(
    "git_failed",
  );
});
