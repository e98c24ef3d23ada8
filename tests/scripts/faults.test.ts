// Whatever stops an update, the cache and the map are each the old or the new version, and the next run heals.
import { expect, test } from "bun:test";
import { chmodSync, existsSync, mkdirSync, rmSync, watch } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { ParserPool } from "../../lib/analysis/io/parser-pool.ts";
import { openProject } from "../../lib/base/io/project.ts";
import { analyser } from "../../lib/languages/io/analyser.ts";
import { readCache } from "../../lib/patch/cache/header.ts";
import { cacheSettings } from "../../lib/patch/io/baseline.ts";
import { survey } from "../../lib/patch/io/survey.ts";
import { map } from "../../scripts/map.ts";
import {
  BACKUP,
  CACHE,
  declaring,
  digest,
  fingerprint,
  mapped,
  pathsOf,
  succeed,
  temporaryFiles,
} from "../support/map.ts";
import { project, read, write } from "../support/project.ts";
import { bin, RUNTIMES, run, runUnprivileged, shell, start } from "../support/run.ts";

const UPDATE = ["map", "--incremental", "--output", "MAP.md"];

/** The version and the hashes in a cache file, which must be whole. */
function contentOf(root, path) {
  const { state, index } = readCache(Buffer.from(read(root, path)), digest);
  expect(state).toBe("whole");
  return [index.header.version, index.files.map((file) => file.path + file.hash)].join();
}

/** Starts an update and kills it: at the given change to the folders it writes in, or else after a delay. */
async function killedUpdate(root, runtime, { event, delay }) {
  const { child, done } = start([...bin(runtime), ...UPDATE], { cwd: root });
  const kill = () => child.kill("SIGKILL");
  let events = 0;
  const watchers = [root, join(root, ".freshmap")].map((dir) => watch(dir, () => ++events === event && kill()));
  const timer = event === null ? setTimeout(kill, delay) : undefined;
  const { signal, code } = await done;
  clearTimeout(timer);
  for (const watcher of watchers) watcher.close();
  expect(signal ?? code).toBeOneOf(["SIGKILL", 0]);
}

test("kill -9 at any point leaves whole versions, and the next run heals", async () => {
  const root = await mapped({ "a.ts": declaring("T") }, "--output", "MAP.md");
  const output = join(root, "MAP.md");
  const moment = fc.record({ event: fc.option(fc.integer({ min: 1, max: 8 }), { freq: 3 }), delay: fc.nat(120) });
  const numRuns = Number(process.env.KILL_ROUNDS ?? 60);
  for (const [round, when] of fc.sample(moment, { seed: 9, numRuns, unbiased: true }).entries()) {
    const state = () => ({ cache: contentOf(root, CACHE), markdown: read(output) });
    const old = state();
    write(root, round % 10 === 0 ? { "a.ts": declaring(`T${round}`) } : { [`notes/${round}.txt`]: "" });
    await killedUpdate(root, round % 25 === 0 ? "deno" : "bun", when);
    const left = state();
    const backup = existsSync(join(root, BACKUP)) && contentOf(root, BACKUP);
    expect((await map({ root, output, incremental: true })).version).toBe(round + 2);
    const healed = state();
    expect(healed.markdown).toContain(round % 10 === 0 ? `T${round}` : `${round}.txt`);
    expect(left.cache).toBeOneOf([old.cache, healed.cache]);
    expect(left.markdown).toBeOneOf([old.markdown, healed.markdown]);
    if (left.cache === healed.cache) expect(backup).toBe(old.cache);
    expect(temporaryFiles(root)).toEqual([]);
  }
  expect((await run(["map", "--check", "--output", "MAP.md"], { cwd: root })).code).toBe(0);
});

test.each(RUNTIMES)("a disk that fills up during the cache or during the map changes neither (%s)", async (runtime) => {
  const cwd = await mapped({ "a.txt": "", "../long.md": "words ".repeat(10_000) }, "--output", "MAP.md");
  write(cwd, { "b.txt": "" });
  const before = fingerprint(cwd);
  // A limit on file size makes a write fail half done, as a full disk does, and needs no privilege.
  for (const [blocks, path] of [
    [1, CACHE],
    [32, "MAP.md"],
  ]) {
    const line = `trap "" XFSZ; ulimit -f ${blocks}; freshmap ${UPDATE.join(" ")} --template ../long.md`;
    const { code, data } = await shell(line, { cwd, runtime });
    expect([code, data]).toEqual([1, { code: "write_failed", path: join(cwd, path) }]);
    expect(fingerprint(cwd)).toEqual(before);
  }
  expect(await succeed(cwd, UPDATE, { runtime })).toMatchObject({ version: 2, added: ["b.txt"] });
});

test.each([".freshmap", "."])("with %s read-only nothing changes, and the next run heals", async (folder) => {
  const cwd = await mapped({ "a.txt": "" }, "--output", "MAP.md");
  write(cwd, { "b.txt": "" });
  const before = fingerprint(cwd);
  chmodSync(join(cwd, folder), 0o555);
  const { data, envelope } = await runUnprivileged(UPDATE, { cwd });
  expect([data.code, envelope.error_message]).toEqual(["write_failed", expect.stringContaining("permission denied")]);
  expect(fingerprint(cwd)).toEqual(before);
  chmodSync(join(cwd, folder), 0o755);
  expect((await runUnprivileged(UPDATE, { cwd })).data).toMatchObject({ version: 2, added: ["b.txt"] });
});

test("a read-only project is mapped with a state folder elsewhere", async () => {
  const root = project({ "a.txt": "" });
  chmodSync(root, 0o555);
  const cwd = join(root, "..");
  expect((await runUnprivileged(["map", "repo"], { cwd })).data.code).toBe("write_failed");
  expect((await runUnprivileged(["map", "repo", "--state-dir", "state"], { cwd })).data.added).toEqual(["a.txt"]);
});

test("a backup that cannot be kept stops the update, and leaves no temporary file", async () => {
  const cwd = await mapped({ "a.txt": "" }, "--output", "MAP.md");
  write(cwd, { "b.txt": "" });
  mkdirSync(join(cwd, BACKUP));
  const before = fingerprint(cwd);
  expect((await run(UPDATE, { cwd })).data.code).toBe("write_failed");
  expect(fingerprint(cwd)).toEqual(before);
});

test("files that vanish after they were listed are simply not in the map", async () => {
  const root = project({ "a.ts": "", "b.txt": "", "c/d.txt": "", "e/f.txt": "", "g.txt": "" });
  const opened = await openProject({ root });
  const request = { settings: cacheSettings(opened), known: { files: [], skipped: [] }, rehash: new Set() };
  const parsers = new ParserPool();
  const parse = parsers.parse.bind(parsers);
  // The survey first parses when it has listed everything and read the first source file.
  parsers.parse = (...job) => {
    for (const path of ["b.txt", "c", "e"]) rmSync(join(root, path), { recursive: true });
    write(root, { e: "" });
    return parse(...job);
  };
  const found = await survey({ project: opened, analyser, parsers }, request).finally(() => parsers.close());
  expect([pathsOf(found.files), found.skipped]).toEqual([["a.ts", "g.txt"], []]);
});

test.each(RUNTIMES)("a scan survives folders that come and go all the while (%s)", async (runtime) => {
  const cwd = project({ "a.ts": declaring("Stays") });
  for (const args of [["hash"], UPDATE]) {
    const scan = succeed(cwd, args, { runtime });
    for (let turn = 0; Bun.peek.status(scan) === "pending"; turn++, await new Promise(setImmediate)) {
      write(cwd, { [`build/${turn % 40}/x/y.txt`]: "", [`build/${turn % 40}/z.txt`]: "" });
      rmSync(join(cwd, `build/${(turn + 20) % 40}`), { recursive: true, force: true });
    }
    expect((await scan).skipped).toEqual([]);
  }
  await succeed(cwd, UPDATE, { runtime });
  expect((await succeed(cwd, ["map", "--check", "--output", "MAP.md"])).drift).toEqual([]);
  expect(temporaryFiles(cwd)).toEqual([]);
});
