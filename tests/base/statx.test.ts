// The quick stat must give the stamps that the runtime's own gives, since the two are compared.
import { expect, test } from "bun:test";
import { symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { project } from "../support/project.ts";
import { bin, checkout, RUNTIMES, start } from "../support/run.ts";

const SCRIPT = `
import { lstatSync, statSync } from "node:fs";
import { stampOf } from "${checkout}/lib/base/files/stamp.ts";
import { withStat } from "${checkout}/lib/base/io/statx.ts";
const paths = ["", "a", "a/주문.txt", "old.txt", "link", "broken", "gone", "old.txt/x", "x".repeat(5000)];
const stamps = (stat) => paths.map((path) => { try { return stampOf(stat(path), 0); } catch { return null; } });
const both = (follows, own) => [withStat(".", follows, stamps), stamps((path) => own("./" + path))];
console.log(JSON.stringify([both(true, statSync), both(false, lstatSync)]));`;

test.if(process.platform === "linux").each(RUNTIMES)("on %s", async (runtime) => {
  const cwd = project({ "a/주문.txt": "order", "old.txt": "", "../script.js": SCRIPT });
  utimesSync(join(cwd, "old.txt"), 1, 1234.5678);
  symlinkSync("a/주문.txt", join(cwd, "link"));
  symlinkSync("gone", join(cwd, "broken"));
  const { stdout } = await start([...bin(runtime).slice(0, -1), "../script.js"], { cwd }).done;
  const [followed, unfollowed] = JSON.parse(stdout);
  expect([followed[0], unfollowed[0]]).toEqual([followed[1], unfollowed[1]]);
  expect([followed, unfollowed].map(([quick]) => quick.filter(Boolean).length)).toEqual([5, 6]);
});
