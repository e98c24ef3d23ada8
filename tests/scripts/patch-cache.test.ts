// The cache file: its shape, versions, backup, and what happens when it cannot be used.
import { expect, test } from "bun:test";
import { chmodSync, existsSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import {
  BACKUP,
  CACHE,
  declaring,
  digest,
  fingerprint,
  mapped,
  rewriteCache,
  storedTypes,
  succeed,
} from "../support/map.ts";
import { project, read, write } from "../support/project.ts";
import { run, runUnprivileged } from "../support/run.ts";

/** A project at version 2, which has the type `New`. Version 1 had `Old`. */
async function updatedOnce() {
  const root = await mapped({ "t.ts": declaring("Old") });
  write(root, { "t.ts": declaring("New") });
  await succeed(root, ["patch"]);
  return root;
}

test("the cache is JSON with the sections that other programs read", async () => {
  const files = {
    "package.json": { name: "shop", dependencies: { next: "15" } },
    "app/api/ask/route.ts": "export function POST() {}",
    "Modal.tsx": "export function Modal() { return <div />; }",
    "types.ts": declaring("User"),
  };
  const root = await mapped(files);
  const time = expect.stringMatching(/^\d{4}-\d\d-\d\dT/);
  const entry = (path, fields) => ({
    files: { [path]: { hash: `sha256:${digest(files[path])}`, updated_at: time, ...fields } },
  });
  expect(JSON.parse(read(root, CACHE))).toMatchObject({
    format: 1,
    version: 1,
    generated_at: time,
    project_name: "repo",
    project_path: root,
    sections: {
      tree: { content: expect.stringContaining("route.ts"), updated_at: time },
      types: entry("types.ts", { items: ["User"] }),
      routes: entry("app/api/ask/route.ts", { methods: ["POST"], url: "/api/ask" }),
      components: entry("Modal.tsx", { name: "Modal" }),
      config: { packages: [{ name: "shop" }], tsconfig: [] },
      recent_files: expect.arrayContaining(["types.ts"]),
    },
  });
});

test("the backup is the previous version, byte for byte, and a touch does not replace it", async () => {
  const root = await mapped({ "a.txt": "1" });
  const first = read(root, CACHE);
  expect(existsSync(join(root, BACKUP))).toBe(false);
  write(root, { "a.txt": "2" });
  await succeed(root, ["patch"]);
  utimesSync(join(root, "a.txt"), 1e9, 1e9);
  await succeed(root, ["patch"]);
  expect(read(root, BACKUP)).toBe(first);
});

test("--rollback restores the backup under a new version, and a second one undoes the first", async () => {
  const root = await updatedOnce();
  expect(await succeed(root, ["patch", "--rollback"])).toMatchObject({ version: 3, changed: ["t.ts"], parsed: 0 });
  expect(await storedTypes(root)).toEqual(["Old"]);
  expect((await succeed(root, ["patch", "--rollback"])).version).toBe(4);
  expect(await storedTypes(root)).toEqual(["New"]);
});

test("after a rollback, the next update catches up with the disk", async () => {
  const root = await updatedOnce();
  await succeed(root, ["patch", "--rollback"]);
  const { version, output } = await succeed(root, ["map", "--incremental"]);
  expect([version, read(output)]).toEqual([4, expect.stringContaining("New")]);
});

test("--rollback replaces a damaged cache, and with no whole backup changes nothing", async () => {
  const cwd = await updatedOnce();
  write(cwd, { [CACHE]: "" });
  expect((await succeed(cwd, ["patch", "--rollback"])).version).toBe(3);
  expect(await storedTypes(cwd)).toEqual(["Old"]);
  write(cwd, { [BACKUP]: "{" });
  const before = fingerprint(cwd);
  expect((await run(["patch", "--rollback"], { cwd })).data.code).toBe("no_cache");
  expect(fingerprint(cwd)).toEqual(before);
});

test("--expect-version lets an update or a rollback through only at that version", async () => {
  const cwd = project({ "a.txt": "1" });
  await succeed(cwd, ["patch", "--expect-version", "0"]);
  write(cwd, { "a.txt": "2" });
  const before = fingerprint(cwd);
  for (const args of [["patch"], ["patch", "--rollback"], ["map"]]) {
    const { code, data } = await run([...args, "--expect-version", "0"], { cwd });
    expect([code, data]).toEqual([1, { code: "version_conflict", expected: 0, version: 1 }]);
  }
  expect(fingerprint(cwd)).toEqual(before);
  expect((await succeed(cwd, ["patch", "--expect-version", "1"])).version).toBe(2);
});

const editText = (edit) => (root) => write(root, { [CACHE]: edit(read(root, CACHE)) });
const withChecksum = (edit) => (root) => rewriteCache(root, edit);

test.each([
  ["is empty", "damaged", editText(() => "")],
  ["is cut short", "damaged", editText((text) => text.slice(0, -40))],
  ["has one fact changed", "damaged", editText((text) => text.replace("New", "Neu"))],
  ["has its version lowered", "damaged", editText((text) => text.replace('"version":2', '"version":1'))],
  ["names a file outside the root", "damaged", withChecksum((text) => text.replace('["t.ts"', '["../t.ts"'))],
  [
    "lacks a type that this extractor finds",
    "from another extractor version",
    withChecksum((text) => text.replace(/"extractor":"\w+"/, '"extractor":0').replaceAll("New", "Missed")),
  ],
])("a cache that %s is not rendered, and is rebuilt with one warning", async (_, cause, spoil) => {
  const cwd = await updatedOnce();
  spoil(cwd);
  expect((await run(["render"], { cwd })).data.code).toBe("no_cache");
  const { data, stderr } = await run(["patch", "t.ts"], { cwd });
  expect(data).toMatchObject({ version: 3, full_scan: true, parsed: 1, removed: [] });
  expect(stderr).toBe(`freshmap: warning: The cache is ${cause}, so the map is rebuilt by a full scan.\n`);
  expect(await storedTypes(cwd)).toEqual(["New"]);
});

test("a cache from other settings is rebuilt with one warning", async () => {
  const cwd = await mapped({ "a.txt": "", "b.txt": "" });
  const patch = () => run(["patch", "a.txt", "--exclude", "b.txt"], { cwd });
  expect(await patch()).toMatchObject({
    data: { removed: ["b.txt"] },
    stderr: expect.stringMatching(/^.*other settings.*\n$/),
  });
  expect(await patch()).toMatchObject({ data: { version: 2 }, stderr: "" });
});

test("facts that cannot be decoded still give the right map, and a full scan mends them", async () => {
  const cwd = await mapped({ "t.ts": declaring("Right") });
  rewriteCache(cwd, (text) => text.replace('"outlines":', '"other":'));
  rmSync(join(cwd, ".freshmap/repo.md"));
  expect((await run(["map", "--incremental", "--raw"], { cwd })).stdout).toContain("Right");
  await succeed(cwd, ["map"]);
  expect(await storedTypes(cwd)).toEqual(["Right"]);
});

test("a cache of a newer format is refused, untouched", async () => {
  const cwd = await updatedOnce();
  write(cwd, { [CACHE]: { laid_out: "otherwise", format: 2 } });
  const before = fingerprint(cwd);
  for (const args of [["patch"], ["patch", "--rollback"], ["render"], ["map"]]) {
    expect((await run(args, { cwd })).data).toEqual({ code: "newer_format", format: 2 });
  }
  expect(fingerprint(cwd)).toEqual(before);
});

test("a cache that may not be read is not taken for a damaged one", async () => {
  const cwd = await mapped({ "a.txt": "" });
  const before = read(cwd, CACHE);
  chmodSync(join(cwd, CACHE), 0);
  expect((await runUnprivileged(["patch"], { cwd })).data).toEqual({
    code: "file_inaccessible",
    path: join(cwd, CACHE),
  });
  chmodSync(join(cwd, CACHE), 0o644);
  expect(read(cwd, CACHE)).toBe(before);
});
