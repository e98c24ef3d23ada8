// The copy of a large cache's front is used only while it is that cache's, and never changes an answer.
import { beforeEach, expect, test } from "bun:test";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openProject } from "../../lib/base/io/project.ts";
import { languages } from "../../lib/languages/list.ts";
import { readCache } from "../../lib/patch/cache/header.ts";
import { tryDecode } from "../../lib/patch/io/assemble.ts";
import { forgetOpened, LEAST_FILES, openByFront } from "../../lib/patch/io/front-file.ts";
import { map, patch, render } from "../../scripts/index.ts";
import { CACHE, declaring, digest, fingerprint, storedTypes, succeed } from "../support/map.ts";
import { project, write } from "../support/project.ts";

const FRONT = ".freshmap/cache-front";
const NOTES = Object.fromEntries(Array.from({ length: LEAST_FILES }, (_, at) => [`notes/주문 ${at}.txt`, `${at}`]));
let root;
const at = (path) => join(root, path);
const opened = async () => openByFront(await openProject({ root }), at(CACHE));
const flipByte = (path) => {
  const bytes = readFileSync(at(path));
  writeFileSync(at(path), bytes.fill(bytes.at(-20) ^ 1, bytes.length - 20, bytes.length - 19));
};

beforeEach(async () => {
  root = project({ ...NOTES, "a.ts": declaring("First") });
  await map({ root });
});

test("it holds what the cache holds, after a scan, an update and a rollback", async () => {
  const steps = [() => {}, () => write(root, { "b.ts": "" }) ?? patch({ root }), () => patch({ root, rollback: true })];
  for (const step of steps) {
    await step();
    const [quick, { index }] = [await opened(), readCache(readFileSync(at(CACHE)), digest)];
    expect({ ...quick, lines: quick.lines() }).toEqual({ ...index, lines: index.lines() });
  }
});

test.each([
  ["is deleted", () => rmSync(at(FRONT)), false],
  ["is cut short", () => writeFileSync(at(FRONT), "1 "), false],
  ["is damaged", () => flipByte(FRONT), false],
  ["is beside a damaged cache", () => flipByte(CACHE), true],
])("if it %s, it is not used", async (_, harm, full_scan) => {
  harm();
  expect(await opened()).toBeUndefined();
  expect(await map({ root, incremental: true })).toMatchObject({ full_scan, changed: [] });
  expect(await storedTypes(root)).toEqual(["First"]);
});

test("one that was left from an earlier version is not used", async () => {
  const earlier = readFileSync(at(FRONT));
  write(root, { "a.ts": declaring("Other") });
  await map({ root, incremental: true });
  writeFileSync(at(FRONT), earlier);
  const before = fingerprint(at(".freshmap"));
  expect(await map({ root, incremental: true })).toMatchObject({ version: 2, changed: [] });
  expect(fingerprint(at(".freshmap"))).toEqual(before);
});

test("the facts are those of the cache that was opened, even if it is replaced before they are read", async () => {
  const index = await opened();
  for (const name of ["Second", "Third"]) {
    write(root, { "a.ts": declaring(name) });
    await patch({ root });
  }
  expect(tryDecode(index, languages).entries[0].outline.types[0][0]).toBe("First");
});

test("damage that comes after it was opened is noticed", async () => {
  const index = await opened();
  flipByte(CACHE);
  expect(tryDecode(index, languages)).toBeUndefined();
});

test.if(process.platform === "linux")("calls that need no facts leave at most one file open", async () => {
  const before = readdirSync("/proc/self/fd").length;
  for (let call = 0; call < 20; call++) await opened().then(forgetOpened);
  expect(readdirSync("/proc/self/fd").length).toBeLessThanOrEqual(before + 1);
});

test("the library decodes it once, and no caller's change to a result reaches the next", async () => {
  expect(await opened()).toBe(await opened());
  const first = await render({ root, format: "json" });
  first.map.types.pop();
  expect(await storedTypes(root)).toEqual(["First"]);
  write(root, { "a.ts": declaring("Other") });
  await succeed(root, ["patch"]);
  expect(await storedTypes(root)).toEqual(["Other"]);
});
