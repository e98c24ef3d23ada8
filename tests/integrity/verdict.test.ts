// Verdicts where ctime is known only to the second, as on Deno.
import { expect, test } from "bun:test";
import { verdictOn, withCoarseClock } from "../../lib/integrity/verdict.ts";

const stamp = (ctime) => ({ size: 1, mtime: 5, ctime, inode: 1, racy: false });
const version = (ctime, hex = "a") => ({ stamp: stamp(ctime), hex });

test("a whole-second ctime is racy until that second is over", () => {
  expect([7900, 8010, 8100].map((now) => withCoarseClock(stamp(7000), now).racy)).toEqual([true, true, false]);
  expect(withCoarseClock(stamp(7300), 7900).racy).toBe(false);
});

test("a lost fraction of a second is no change, but other content or another ctime is", () => {
  const states = [version(7000), version(7000, "b"), version(7301), version(8000)].map(
    (current) => verdictOn(version(7300), current).state,
  );
  expect(states).toEqual(["valid", "synced", "synced", "synced"]);
});
