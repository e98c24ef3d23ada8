// Whatever happens to the files, the content served is the bytes on disk.
import { expect, test } from "bun:test";
import * as fs from "node:fs";
import { join } from "node:path";
import { applyPatch } from "diff";
import fc from "fast-check";
import { readSteadily } from "../../lib/validate/io/read-file.ts";
import { READ_ATTEMPTS } from "../../lib/validate/limits.ts";
import { validate } from "../../scripts/validate.ts";
import { project } from "../support/project.ts";
import { age, indexOf, packsOf, rewriteKeepingTime } from "./support.ts";

const NAMES = ["a.md", "b.md", "메모.md"];
const name = fc.constantFrom(...NAMES);
const content = fc.constantFrom("one\n", "two\n", "six\n", "", "one\ntwo", "\0\x01\x02\x03");
const STEPS = {
  write: (root, { name, content }) => fs.writeFileSync(join(root, name), content),
  hide: (root, { name, content }) => rewriteKeepingTime(join(root, name), content),
  touch: (root, { name }) => fs.utimesSync(join(root, name), 1000, 1000),
  swap(root, { name, other }) {
    fs.renameSync(join(root, name), join(root, "temp"));
    if (other !== name) fs.renameSync(join(root, other), join(root, name));
    fs.renameSync(join(root, "temp"), join(root, other));
  },
};
const step = fc.record({ kind: fc.constantFrom(...Object.keys(STEPS)), name, other: name, content });
const round = fc.record({ steps: fc.array(step, { maxLength: 3 }), wait: fc.boolean(), paths: fc.subarray(NAMES) });

test("after any writes, touches, renames and restored times, content and diffs match the disk", async () => {
  const property = fc.asyncProperty(fc.array(round, { minLength: 3, maxLength: 6 }), async (rounds) => {
    const root = project(Object.fromEntries(NAMES.map((each) => [each, "one\n"])));
    const seen = new Map();
    for (const { steps, wait, paths } of rounds) {
      for (const each of steps) STEPS[each.kind](root, each);
      if (wait) await age();
      const { files } = await validate({ root, paths, content: true, diff: true, quiet: true });
      expect(files.map(({ path }) => path)).toEqual(paths);
      for (const file of files) {
        const [before, now] = [seen.get(file.path), fs.readFileSync(join(root, file.path), "utf8")];
        expect(Buffer.from(file.content, file.encoding).toString()).toBe(now);
        expect(file.content_changed).toBe(before !== undefined && before !== now);
        if (file.content_changed && !(before + now).includes("\0")) expect(applyPatch(before, file.diff)).toBe(now);
        seen.set(file.path, now);
      }
    }
  });
  await fc.assert(property, { seed: 20, numRuns: 40 });
});

test("whatever bytes of the store are overwritten, the content served is right", async () => {
  const damage = fc.record({
    index: fc.boolean(),
    at: fc.nat(),
    bytes: fc.uint8Array({ maxLength: 4 }),
    cut: fc.boolean(),
  });
  const root = project({ "a.md": "first", "b.md": "second" });
  await age();
  await validate({ root, quiet: true });
  const property = fc.asyncProperty(damage, async ({ index, at, bytes, cut }) => {
    const path = index ? indexOf(root) : packsOf(root)[0];
    const old = fs.readFileSync(path);
    const start = at % old.length;
    const tail = cut ? [] : [old.subarray(start + bytes.length)];
    fs.writeFileSync(path, Buffer.concat([old.subarray(0, start), bytes, ...tail]));
    const { files } = await validate({ root, content: true, quiet: true });
    expect(files.map((file) => file.content)).toEqual(["first", "second"]);
  });
  await fc.assert(property, { seed: 21, numRuns: 150 });
});

test("a file that changes while it is read is read again, a bounded number of times", async () => {
  const path = join(project({ "a.log": "" }), "a.log");
  let reads = 0;
  const disturbedUntil = (calm) => (fd) => {
    const text = fs.readFileSync(fd, "utf8");
    if (++reads <= calm) fs.appendFileSync(path, "x");
    return text;
  };
  expect(await readSteadily(path, disturbedUntil(2))).toBe("xx");
  reads = 0;
  await expect(readSteadily(path, disturbedUntil(100))).rejects.toThrow("keeps changing");
  expect(reads).toBe(READ_ATTEMPTS);
});
