// The content cache under damage, crashes, concurrent calls and a repository that brings its own.
import { expect, test } from "bun:test";
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { stampOf } from "../../lib/base/files/stamp.ts";
import { sha256 } from "../../lib/base/io/digest.ts";
import { withLock } from "../../lib/base/io/lock.ts";
import { MAX_ANSWER_BYTES, MAX_FILE_BYTES, MAX_LOG_BYTES, MAX_SESSION_BYTES } from "../../lib/validate/limits.ts";
import { decodeIndex, encodeIndex } from "../../lib/validate/session-index.ts";
import { validate } from "../../scripts/validate.ts";
import { project, read, write } from "../support/project.ts";
import { bin, RUNTIMES, run, shell, start } from "../support/run.ts";
import {
  age,
  auditOf,
  indexOf,
  packsOf,
  snapshot,
  statesOf,
  storeFiles,
  storeHolds,
  storeOf,
} from "../validate/support.ts";

const call = (root, options) => validate({ root, quiet: true, ...options });

async function loaded(files) {
  const root = project(files);
  await age();
  await call(root);
  return root;
}

function editIndex(root, edit) {
  const index = decodeIndex(read(indexOf(root)), sha256);
  edit(index.entries);
  fs.writeFileSync(indexOf(root), encodeIndex(index, sha256));
}

/** The files of the store that no index, log or lock accounts for. */
function litter(root) {
  const indexes = storeFiles(root).filter((path) => path.endsWith("index.json"));
  const named = indexes.map((path) => read(path)).join();
  const names = storeFiles(root).map((path) => basename(path));
  return names.filter((name) => !/^(lock|audit\.jsonl|index\.json)$/.test(name) && !named.includes(name));
}

test("the store is private whatever the umask, and any id is a safe session", async () => {
  const cwd = project({ "a.md": "a" });
  expect((await shell("umask 0; freshmap validate --session ../../../up", { cwd })).code).toBe(0);
  for (const session of ["", "/", "a\0b", "\ud800", "\ud801", "x".repeat(10_000), "Up", "up"]) {
    expect(statesOf(await call(cwd, { session }))).toEqual({ "a.md": "loaded" });
  }
  expect(fs.readdirSync(dirname(cwd))).toEqual(["repo"]);
  for (const name of ["", ...fs.readdirSync(storeOf(cwd), { recursive: true })]) {
    const status = fs.statSync(join(storeOf(cwd), name));
    expect(status.mode & 0o777).toBe(status.isDirectory() ? 0o700 : 0o600);
  }
});

test("projects that share a state folder do not share sessions", async () => {
  const [one, two] = [project({ "a.md": "1" }), project({ "b.md": "2" })];
  const stateDir = join(one, "../state");
  await call(one, { stateDir });
  expect(statesOf(await call(two, { stateDir }))).toEqual({ "b.md": "loaded" });
});

test("damaged cached content is never served, and is repaired", async () => {
  const root = await loaded({ "a.md": "true text" });
  fs.writeFileSync(packsOf(root)[0], "fake text");
  expect((await call(root, { content: true })).files).toMatchObject([{ state: "valid", content: "true text" }]);
  expect([storeHolds(root, "fake text"), storeHolds(root, "true text")]).toEqual([false, true]);

  fs.writeFileSync(packsOf(root)[0], "fake");
  write(root, { "a.md": "later" });
  const [file] = (await call(root, { diff: true })).files;
  expect(file).toMatchObject({ content_changed: true, withheld: expect.stringContaining("no diff") });
});

test("--paranoid finds a change that the metadata hides", async () => {
  const root = await loaded({ "a.md": "one" });
  write(root, { "a.md": "two" });
  editIndex(root, (entries) => {
    entries.get("a.md").stamp = stampOf(fs.statSync(join(root, "a.md")), Number.POSITIVE_INFINITY);
  });
  expect(statesOf(await call(root))).toEqual({ "a.md": "valid" });
  const { data } = await run(["validate", "--paranoid", "--content"], { cwd: root });
  expect(data.files).toMatchObject([{ state: "synced", content: "two" }]);
});

test("a file as new as its record is rehashed though all its metadata matches", async () => {
  const root = await loaded({ "a.md": "one" });
  write(root, { "a.md": "two" });
  editIndex(root, (entries) => {
    entries.get("a.md").stamp = stampOf(fs.statSync(join(root, "a.md")), 0);
  });
  expect((await call(root, { content: true })).files).toMatchObject([{ state: "synced", content: "two" }]);
});

test.each([
  ["cut short", (path) => fs.truncateSync(path, 40)],
  ["altered", (path) => fs.writeFileSync(path, read(path).replace("a.md", "b.md"))],
  ["a folder", (path) => [fs.rmSync(path), write(path, { x: "" })]],
  [
    "a link",
    (path, root) => [fs.renameSync(path, join(root, "../index")), fs.symlinkSync(join(root, "../index"), path)],
  ],
])("an index that is %s heals, with a warning", async (_, damage) => {
  const root = await loaded({ "a.md": "text" });
  damage(indexOf(root), root);
  const { data, stderr } = await run(["validate", "--content"], { cwd: root });
  expect(data.files).toMatchObject([{ path: "a.md", state: "loaded", content: "text" }]);
  expect(stderr).toContain("warning: Damaged cache discarded");
  expect(statesOf(await call(root))).toEqual({ "a.md": "valid" });
  expect(litter(root)).toEqual([]);
});

test("a session of a newer format is refused, and never reset or expired", async () => {
  const root = await loaded({ "a.md": "text" });
  const index = indexOf(root);
  fs.writeFileSync(index, '{"format":2}');
  const before = snapshot(root);
  for (const options of [{}, { reset: true }, { check: true }]) {
    await expect(call(root, options)).rejects.toMatchObject({ code: "newer_format" });
  }
  expect(snapshot(root)).toEqual(before);
  fs.utimesSync(dirname(index), 1000, 1000);
  await call(root, { session: "other" });
  expect(read(index)).toBe('{"format":2}');
});

test("an unused session expires, and one in use does not", async () => {
  const root = await loaded({ "a.md": "kept text", "b.md": "expired text" });
  const unused = dirname(indexOf(root));
  await call(root, { session: "used", paths: ["a.md"] });
  for (const path of packsOf(root)) fs.utimesSync(dirname(path), 1000, 1000);
  expect(statesOf(await call(root, { session: "used" }))).toEqual({ "a.md": "valid" });
  expect([fs.existsSync(unused), storeHolds(root, "expired text")]).toEqual([false, false]);
});

test("paths and links in a store that came with the project lead nowhere", async () => {
  const root = await loaded({ "a.md": "text", "../out/note.md": "outside words" });
  const outside = join(root, "../out/note.md");
  editIndex(root, (entries) => entries.set("../out/note.md", entries.get("a.md")));
  expect(statesOf(await call(root))).toEqual({ "a.md": "loaded" });

  fs.symlinkSync("../out", join(root, "docs"));
  editIndex(root, (entries) => entries.set("docs/note.md", entries.get("a.md")));
  await expect(call(root, { content: true })).rejects.toThrow("docs/note.md (it leads outside the project)");
  expect((await call(root, { forget: ["docs/note.md"] })).forgotten).toEqual(["docs/note.md"]);

  for (const path of [packsOf(root)[0], join(storeOf(root), "audit.jsonl")]) {
    fs.rmSync(path);
    fs.symlinkSync(outside, path);
  }
  write(root, { "a.md": "edit" });
  expect(JSON.stringify(await call(root, { diff: true }))).not.toContain("outside words");

  for (const dir of [dirname(indexOf(root)), storeOf(root)]) {
    fs.rmSync(dir, { recursive: true });
    fs.symlinkSync(dirname(outside), dir);
    for (const check of [true, false])
      await expect(call(root, { check })).rejects.toMatchObject({ code: "unsafe_path" });
  }
  expect([fs.readdirSync(dirname(outside)), read(outside)]).toEqual([["note.md"], "outside words"]);
});

test("a file over the size limit is tracked by hash, and its content is withheld", async () => {
  const root = project({ "big.dat": "" });
  fs.truncateSync(join(root, "big.dat"), MAX_FILE_BYTES + 1);
  await call(root);
  fs.appendFileSync(join(root, "big.dat"), "x");
  const { files } = await call(root, { content: true });
  expect(files).toMatchObject([{ content_changed: true, withheld: "larger than 16 MiB" }]);
  expect(packsOf(root)).toEqual([]);
});

test("a file of exactly the size limit is kept and served", async () => {
  const root = await loaded({ "big.txt": "x".repeat(MAX_FILE_BYTES) });
  const [file] = (await call(root, { content: true })).files;
  expect([file.state, file.content.length]).toEqual(["valid", MAX_FILE_BYTES]);
  expect(packsOf(root).map((path) => fs.statSync(path).size)).toEqual([MAX_FILE_BYTES]);
});

test("a full session serves further files from the disk with no diff, until there is room again", async () => {
  const root = await loaded({ "first.md": "1" });
  editIndex(root, (entries) => {
    const entry = entries.get("first.md");
    const held = { ...entry, pack: "0123456789abcdef.pack", stamp: { ...entry.stamp, size: MAX_FILE_BYTES } };
    entries.clear();
    for (let n = 0; n < MAX_SESSION_BYTES / MAX_FILE_BYTES; n++) entries.set(`held/${n}`, held);
  });
  const after = async (text, options) => {
    write(root, { "late.md": text });
    return (await call(root, { paths: ["late.md"], content: true, diff: true, ...options })).files[0];
  };
  expect(await after("one\n")).toMatchObject({ state: "loaded", content: "one\n" });
  expect(await after("two\n")).toMatchObject({ content: "two\n", withheld: expect.stringContaining("no diff") });
  expect(packsOf(root)).toEqual([]);
  await after("two\n", { forget: ["held/0"] });
  expect((await after("six\n")).diff).toContain("\n-two\n+six\n");
});

test("diffs past what one answer may hold are withheld, and their files still resync", async () => {
  const version = (letter) => Object.fromEntries([..."abc"].map((name) => [name, letter.repeat(MAX_ANSWER_BYTES / 5)]));
  const root = await loaded(version("x"));
  write(root, version("y"));
  const { files } = await call(root, { diff: true });
  expect(files.map(({ state, diff, withheld }) => [state, typeof diff, withheld])).toEqual([
    ["synced", "string", undefined],
    ["synced", "string", undefined],
    ["synced", "undefined", "the diffs are over 64 MiB in all"],
  ]);
});

test("more content than one answer may hold is refused, and nothing is recorded", async () => {
  const root = project(Object.fromEntries([..."abcd"].map((name) => [name, ""])));
  for (const name of "abcd") fs.truncateSync(join(root, name), MAX_FILE_BYTES);
  await expect(call(root, { content: true })).rejects.toMatchObject({ code: "limit_exceeded" });
  expect(storeFiles(root).map((path) => basename(path))).toEqual(["lock"]);
});

test("the audit log loses a torn line, and starts a new file at its limit", async () => {
  const root = await loaded({ "a.md": "1" });
  const line = `${JSON.stringify({ pad: "x".repeat(1013) })}\n`;
  const full = line.repeat(MAX_LOG_BYTES / line.length);
  fs.writeFileSync(join(storeOf(root), "audit.jsonl"), `${full}{"torn`);
  write(root, { "a.md": "2" });
  await call(root);
  expect(read(storeOf(root), "audit.1.jsonl")).toBe(full);
  expect(auditOf(root).map(({ event }) => event)).toEqual(["mismatch", "loaded"]);
});

test("concurrent calls on both runtimes lose no file", async () => {
  const names = Array.from({ length: 8 }, (_, n) => `${n}.md`);
  const cwd = project(Object.fromEntries(names.map((name) => [name, name])));
  const calls = names.map((name, n) => run(["validate", name], { cwd, runtime: RUNTIMES[n % 2] }));
  expect((await Promise.all(calls)).map(({ code }) => code)).toEqual(names.map(() => 0));
  expect(statesOf(await call(cwd))).toEqual(Object.fromEntries(names.map((name) => [name, "valid"])));
  const waited = await withLock(join(storeOf(cwd), "lock"), 1, () => run(["validate", "--lock-timeout", "0"], { cwd }));
  expect(waited).toMatchObject({ code: 75, data: { code: "lock_timeout" } });
});

test.each(RUNTIMES)("a write that finds no room on %s leaves the store as it was", async (runtime) => {
  const cwd = await loaded({ "a.md": "one\n" });
  write(cwd, { "a.md": "two\n".repeat(100_000) });
  const full = await shell("trap '' XFSZ; ulimit -f 64; freshmap validate", { cwd, runtime });
  expect(full).toMatchObject({ code: 1, data: { code: "write_failed" } });
  expect(litter(cwd)).toEqual([]);
  expect((await call(cwd, { diff: true })).files[0].diff).toContain("\n-one\n+two\n");
});

test("after kill -9 in mid-write the session is all old or all new, and any next call clears up", async () => {
  const version = (n) =>
    Object.fromEntries([..."abcdefghijklmnop"].map((name) => [name, `${name}${n}`.repeat(70_000)]));
  const root = await loaded(version(0));
  const dir = dirname(indexOf(root));
  for (let round = 1; round <= 8; round++) {
    write(root, version(round));
    const { child, done } = start([...bin(), "validate"], { cwd: root });
    let seen = 0;
    const watcher = fs.watch(dir, () => ++seen === round && child.kill("SIGKILL"));
    await done;
    watcher.close();
    await call(root, { session: "other", paths: [] });
    expect(litter(root)).toEqual([]);
    const { files } = await call(root, { content: true });
    expect([["synced"], ["valid"]]).toContainEqual([...new Set(files.map(({ state }) => state))]);
    expect(files.map(({ content }) => content)).toEqual(Object.values(version(round)));
  }
});

test("what a killed call left is removed by the next, whatever its session", async () => {
  const root = await loaded({ "a.md": "text" });
  const name = basename(dirname(indexOf(root)));
  write(storeOf(root), { [`${name}.busy`]: "", [`${name}/0123456789abcdef.pack`]: "never committed" });
  expect(litter(root)).toHaveLength(2);
  await call(root, { session: "other", paths: [] });
  expect([litter(root), storeHolds(root, "text")]).toEqual([[], true]);
});
