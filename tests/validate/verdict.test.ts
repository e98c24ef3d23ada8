// Verdicts where ctime is known only to the second, as on Deno.
import { expect, test } from "bun:test";
import { stampOf } from "../../lib/base/files/stamp.ts";
import { verdictOn } from "../../lib/validate/verdict.ts";

const stamp = (ctime) => ({ size: 1, mtime: 5, ctime, inode: 1, racy: false });
const version = (ctime, hex = "a") => ({ stamp: stamp(ctime), hex });

test("a whole-second ctime is racy until that second is over", () => {
  const racyAt = (now, ctimeMs) => stampOf({ size: 1, mtimeMs: 5, ctimeMs, ino: 1 }, now).racy;
  expect([7900, 8010, 8100].map((now) => racyAt(now, 7000))).toEqual([true, true, false]);
  expect(racyAt(7900, 7300)).toBe(false);
});

test("a lost fraction of a second is no change, but other content or another ctime is", () => {
  const states = [version(7000), version(7000, "b"), version(7301), version(8000)].map(
    (current) => verdictOn(version(7300), current).state,
  );
  expect(states).toEqual(["valid", "synced", "synced", "synced"]);
});
