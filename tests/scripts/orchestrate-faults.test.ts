// A run survives kill -9 at any point, and a state folder that cannot be written.
import { expect, test } from "bun:test";
import { chmodSync, readdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { noting, planned, statuses } from "../orchestrate/support.ts";
import { RUNTIMES, runUnprivileged, shell } from "../support/run.ts";

const NAMES = ["a", "b", "c", "d"];
const ROUNDS = Number(process.env.KILL_ROUNDS ?? 8);

test("wherever kill -9 lands, resume completes the run and repeats at most the step of unknown outcome", async () => {
  for (const [runtime, delay] of fc.sample(fc.tuple(fc.constantFrom(...RUNTIMES), fc.nat(120)), {
    seed: 3,
    numRuns: ROUNDS,
    unbiased: true,
  })) {
    const p = planned(
      NAMES.map((name) => noting(name)),
      { runtime },
    );
    const { child, done } = p.start("run", "plan.json");
    child.stderr.once("data", () => setTimeout(() => child.kill("SIGKILL"), delay));
    await done;
    const unknown = NAMES[statuses(await p.orchestrate("status")).indexOf("unknown")];
    expect((await p.orchestrate("resume", p.runId())).data.result).toEqual({ from: "d" });
    expect(p.order().filter((name) => name !== unknown)).toEqual(NAMES.filter((name) => name !== unknown));
    expect(readdirSync(join(p.root, ".freshmap/runs", p.runId())).filter((name) => name.endsWith("-tmp"))).toEqual([]);
  }
}, 900_000);

test("no step runs if the journal cannot be written", async () => {
  const p = planned([noting("a")], { files: { ".freshmap/.gitignore": "*" } });
  chmodSync(join(p.root, ".freshmap"), 0o555);
  const { data } = await runUnprivileged(["orchestrate", "run", "plan.json"], { cwd: p.root });
  expect([data.code, p.order()]).toEqual(["write_failed", []]);
});

test("when a result does not fit on the disk, the run stops and can be resumed", async () => {
  const big = { name: "big", run: ["seq", "100000"], output: "text" };
  const p = planned([noting("a"), big, noting("c")]);
  const { data } = await shell("trap '' XFSZ; ulimit -f 100; freshmap orchestrate run plan.json", { cwd: p.root });
  expect([data.code, p.order()]).toEqual(["write_failed", ["a"]]);
  expect([(await p.orchestrate("resume", p.runId())).code, p.order()]).toEqual([0, ["a", "c"]]);
});
