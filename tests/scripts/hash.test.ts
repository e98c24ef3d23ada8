import { expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { chmodSync, statSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { digest, pathsOf, succeed } from "../support/map.ts";
import { project } from "../support/project.ts";
import { bin, ENV, RUNTIMES, run, runUnprivileged } from "../support/run.ts";

const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));
const hashed = async (cwd, ...args) => pathsOf((await succeed(cwd, ["hash", ...args])).files);

test.each(RUNTIMES)("each file has its path, name, size, time and hash (%s)", async (runtime) => {
  const root = project({ "src/주문 내역.txt": "abc" });
  const mtime = new Date(Math.floor(statSync(join(root, "src/주문 내역.txt")).mtimeMs)).toISOString();
  const hash = "sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
  expect(await succeed(root, ["hash"], { runtime })).toEqual({
    root,
    state_dir: join(root, ".freshmap"),
    scope: "all",
    files: [{ path: "src/주문 내역.txt", name: "주문 내역.txt", size: 3, mtime, hash }],
    skipped: [],
  });
});

test.each([
  ["md5", "900150983cd24fb0d6963f7d28e17f72"],
  ["blake3", "6437b3ac38465133ffb63b75273a8db548c558465d79db03fd359c6cd5bd9d85"],
  ["xxhash64", "44bc2cf5ad770999"],
])("--algo %s gives the published digest, for one file after another", async (algo, hex) => {
  const { files } = await succeed(project({ a: "abc", b: "abc" }), ["hash", "--algo", algo]);
  expect(files.map(({ hash }) => hash)).toEqual([`${algo}:${hex}`, `${algo}:${hex}`]);
});

test("a file is hashed whole, wherever it ends among the chunks it is read in", async () => {
  const contents = [2 ** 20 - 1, 2 ** 20, 3 * 2 ** 20 + 1].map((size) => Buffer.alloc(size, "0123456"));
  const { files } = await succeed(project({ ...contents }), ["hash"]);
  expect(files.map(({ hash }) => hash)).toEqual(contents.map((content) => `sha256:${digest(content)}`));
});

test("a large file is streamed, not held in memory", async () => {
  const cwd = project({ big: "" });
  truncateSync(join(cwd, "big"), 2 ** 29);
  // A child's peak memory starts at its parent's, so a small process starts the command and measures it.
  const measure = `const { stdout, resourceUsage } = Bun.spawnSync(${JSON.stringify([...bin(), "hash"])});
    console.log(JSON.stringify({ ...JSON.parse(stdout), peak: resourceUsage.maxRSS }));`;
  const { data, peak } = JSON.parse(execFileSync(process.execPath, ["--eval", measure], { cwd, env: ENV }));
  expect(data.files[0].hash).toBe("sha256:9acca8e8c22201155389f65abbf6bc9723edc7384ead80503839f49dcc56d767");
  expect(peak).toBeWithin(2 ** 20, 2 ** 28);
});

test("a name that exists is literal; a folder or a glob selects among the listed files", async () => {
  const cwd = project({
    ...empty("app/(shop)/[id]/a.ts", "app/(shop)/i/a.ts", "app/b.js", "app/c.log", "-dash"),
    ".gitignore": "*.log",
  });
  expect(await hashed(cwd, "app/(shop)/[id]/a.ts")).toEqual(["app/(shop)/[id]/a.ts"]);
  expect(await hashed(cwd, "app/(shop)/**/*.ts")).toEqual(["app/(shop)/[id]/a.ts", "app/(shop)/i/a.ts"]);
  expect(await hashed(cwd, "./app/", "app/b.js")).toEqual(["app/(shop)/[id]/a.ts", "app/(shop)/i/a.ts", "app/b.js"]);
  expect(await hashed(cwd, join(cwd, "app/c.log"), "--", "-dash")).toEqual(["-dash", "app/c.log"]);
  expect((await run(["hash", "**/*.py"], { cwd })).data).toEqual({ code: "file_inaccessible", path: "**/*.py" });
});

test("--exclude takes patterns and paths, however they are written", async () => {
  const cwd = project(empty("a.ts", "a.snap", "app/[id]/x.ts", "app/i/x.ts", "old/x.ts", "src/old/x.ts", "tmp/x.ts"));
  const excludes = ["*.snap", "app/[id]", "./old/", join(cwd, "tmp")].flatMap((each) => ["--exclude", each]);
  expect(await hashed(cwd, ...excludes)).toEqual(["a.ts", "app/i/x.ts", "src/old/x.ts"]);
});

test("a list with a BOM, CRLF, stray spaces, blank lines or another Unicode form names the same files", async () => {
  const stored = "주문.ts".normalize("NFD");
  const cwd = project(empty("a b.ts", "c.ts", "d ", stored, "other.ts"));
  const input = "\uFEFFa b.ts\r\n  c.ts \r\nd \r\n주문.ts\r\n\r\n";
  const { scope, files } = await succeed(cwd, ["hash", "-"], { input });
  expect([scope, pathsOf(files)]).toEqual(["listed", ["a b.ts", "c.ts", "d ", stored]]);
});

test.each(RUNTIMES)("what is no ordinary file is reported, and fails when named (%s)", async (runtime) => {
  const cwd = project(empty("ok.ts", "dir/x\ny"));
  for (const [link, target] of Object.entries({ broken: "gone", loop: "loop", folder: "dir", alias: "ok.ts" })) {
    symlinkSync(target, join(cwd, link));
  }
  execFileSync("mkfifo", [join(cwd, "pipe")]);
  writeFileSync(Buffer.concat([Buffer.from(`${cwd}/latin`), Buffer.from([0xe9])]), "");
  const { files, skipped } = await succeed(cwd, ["hash"], { runtime });
  expect(pathsOf(files)).toEqual(["alias", "dir/x\ny", "ok.ts"]);
  expect(skipped.map(({ path, reason }) => `${path}: ${reason}`)).toEqual([
    "broken: broken link",
    "folder: link to a folder, not followed",
    "latin\uFFFD: name is not valid UTF-8",
    "loop: broken link",
    "pipe: not a regular file",
  ]);
  for (const path of ["broken", "pipe"]) {
    expect((await run(["hash", path], { cwd, runtime })).data).toEqual({ code: "file_inaccessible", path });
  }
});

test.each(RUNTIMES)("an unreadable file or folder is reported (%s)", async (runtime) => {
  const cwd = project(empty("ok.ts", "locked.ts", "private/x.ts"));
  for (const path of ["locked.ts", "private"]) chmodSync(join(cwd, path), 0);
  const skipped = [
    { path: "locked.ts", reason: "file cannot be read: permission denied" },
    { path: "private", reason: "folder cannot be read: permission denied" },
  ];
  for (const args of [[], ["**/*.ts"]]) {
    const { data } = await runUnprivileged(["hash", ...args], { cwd, runtime });
    expect(data).toMatchObject({ files: [{ path: "ok.ts" }], skipped });
  }
  expect((await runUnprivileged(["hash", "locked.ts"], { cwd, runtime })).data.code).toBe("file_inaccessible");
});
