// Interruption, resumption, and what survives a crash.
import { describe, expect, test } from "bun:test";
import { cpSync, readdirSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withLock } from "../../lib/base/io/lock.ts";
import { blocked, hanging, noting, planned, sh, statuses, succeed } from "../orchestrate/support.ts";
import { write } from "../support/project.ts";
import { RUNTIMES, run } from "../support/run.ts";

async function hangingRun(runtime) {
  const p = planned([noting("a"), hanging("b", "trap 'touch tidied; exit 1' TERM;"), noting("c")], { runtime });
  const driver = p.start("run", "plan.json");
  await p.untilHanging();
  return { ...p, ...driver, id: p.runId() };
}

async function failedRun(steps = [noting("a"), noting("b"), blocked("c")]) {
  const p = planned(steps);
  const id = (await p.orchestrate("run", "plan.json")).data.run_id;
  write(p.root, { go: "" });
  return { ...p, id, dir: `.freshmap/runs/${id}`, journal: `.freshmap/runs/${id}/journal.json` };
}

describe.each(RUNTIMES)("on %s", (runtime) => {
  test.each(["SIGINT", "SIGTERM", "SIGHUP"])("%s ends the step's group and returns to planning", async (signal) => {
    const p = await hangingRun(runtime);
    p.child.kill(signal);
    const result = await p.done;
    expect(result.code).toBe(130);
    expect(result.data).toMatchObject({ state: "ORCHESTRATION_PLANNING", interruption: signal, recovery: null });
    expect([statuses(result), p.order(), p.has("tidied")]).toEqual([
      ["success", "interrupted", "pending"],
      ["a"],
      true,
    ]);
    await p.untilEnded();
  });

  test("a request that comes as a step ends starts no later step", async () => {
    const p = planned([sh("a", `touch .freshmap/runs/$FRESHMAP_RUN_ID/cancel; ${succeed()}`), noting("b")], {
      runtime,
    });
    const result = await p.orchestrate("run", "plan.json");
    expect([result.code, statuses(result)[1]]).toEqual([130, "pending"]);
  });

  test("one process drives a run; another sees it, cannot take it, and can cancel it", async () => {
    const p = await hangingRun(runtime);
    const other = (...args) =>
      run(["orchestrate", ...args], { cwd: p.root, runtime: RUNTIMES.find((each) => each !== runtime) });
    const seen = await other("status", p.id);
    expect([seen.data.state, statuses(seen)]).toEqual(["ORCHESTRATION_EXECUTION", ["success", "running", "pending"]]);
    expect((await other("resume", p.id)).code).toBe(75);
    const cancelled = await other("cancel", p.id);
    expect([cancelled.code, cancelled.data.state, (await p.done).code]).toEqual([0, "ORCHESTRATION_PLANNING", 130]);
    await p.untilEnded();
    write(p.root, { go: "" });
    expect([(await other("resume", p.id)).code, p.order()]).toEqual([0, ["a", "c"]]);
  });

  test("after kill -9 the step dies too, its outcome is unknown, and no finished step is repeated", async () => {
    const p = await hangingRun(runtime);
    p.child.kill("SIGKILL");
    await p.done;
    await p.untilEnded();
    const seen = await p.orchestrate("status", p.id);
    expect([seen.data.state, statuses(seen)]).toEqual(["ORCHESTRATION_PLANNING", ["success", "unknown", "pending"]]);
    write(p.root, { go: "" });
    const resumed = await p.orchestrate("resume", p.id);
    expect([resumed.data.state, p.order()]).toEqual(["COMPLETED", ["a", "c"]]);
    expect(resumed.stderr).toContain('"b" is unknown');
  });
});

test("a run that was interrupted in its handler stays failed", async () => {
  const { name: _, ...on_failure } = hanging("handler");
  const p = planned({ steps: [blocked("a")], on_failure });
  const { child, done } = p.start("run", "plan.json");
  await p.untilHanging();
  child.kill("SIGINT");
  expect((await done).data).toMatchObject({ state: "FAILED", interruption: "SIGINT", recovery: { step: "a" } });
  await p.untilEnded();
});

test("resume hands the failed step its input again; a completed run repeats nothing and cannot be cancelled", async () => {
  const p = await failedRun();
  expect((await p.orchestrate("resume", p.id)).data).toMatchObject({ state: "COMPLETED", error: null, recovery: null });
  expect((await p.orchestrate("cancel", p.id)).data.state).toBe("COMPLETED");
  expect((await p.orchestrate("resume", p.id)).code).toBe(0);
  expect([p.order(), p.json("c.in")]).toEqual([["a", "b", "c"], { from: "b" }]);
});

test.each([
  ["a later step", { steps: [noting("a"), noting("b"), noting("d")] }, ["d"]],
  ["a step and its output", { steps: [noting("a", { other: 1 }), noting("b"), blocked("c")] }, ["a", "b", "c"]],
  [
    "a step but not its output",
    { steps: [noting("a", undefined, { timeout: 99 }), noting("b"), blocked("c")] },
    ["a", "c"],
  ],
  ["the input", { input: { n: 1 }, steps: [noting("a"), noting("b"), blocked("c")] }, ["a", "c"]],
  ["the order", { steps: [noting("b"), noting("a")] }, ["b", "a"]],
])("an edit of %s reruns only what it touches", async (_, edited, rerun) => {
  const p = await failedRun();
  write(p.root, { "edited.json": edited });
  expect((await p.orchestrate("resume", p.id, "--plan", "edited.json")).data.state).toBe("COMPLETED");
  expect(p.order()).toEqual(["a", "b", ...rerun]);
});

test("--from repeats finished steps; a wrong name or a broken plan leaves the journal alone", async () => {
  const p = await failedRun();
  const before = p.read(p.journal);
  write(p.root, { "broken.json": "{" });
  expect((await p.orchestrate("resume", p.id, "--from", "z")).code).toBe(2);
  expect((await p.orchestrate("resume", p.id, "--plan", "broken.json")).data.code).toBe("bad_input");
  expect(p.read(p.journal)).toBe(before);
  await p.orchestrate("resume", p.id, "--from", "b");
  expect(p.order()).toEqual(["a", "b", "b", "c"]);
});

test("of several resumes at once, one runs the rest", async () => {
  const p = await failedRun();
  const results = await Promise.all([1, 2, 3].map(() => p.orchestrate("resume", p.id)));
  expect(results.filter(({ code }) => code !== 0 && code !== 75)).toEqual([]);
  expect(p.order()).toEqual(["a", "b", "c"]);
});

test.each([
  ["newer", (text) => text.replace('"format":1', '"format":2'), "newer_format", "Upgrade"],
  ["cut short", (text) => text.slice(0, 99), "bad_input", "damaged"],
  ["naming data by a path", (text) => text.replace(/"output":"\w+"/, '"output":"../../x"'), "bad_input", "damaged"],
])("a journal that is %s is refused untouched", async (_, change, code, words) => {
  const p = await failedRun();
  const text = change(p.read(p.journal));
  write(p.root, { [p.journal]: text });
  for (const action of ["status", "resume", "cancel"]) {
    const { envelope } = await p.orchestrate(action, p.id);
    expect(envelope).toMatchObject({ data: { code }, error_message: expect.stringContaining(words) });
  }
  expect([p.read(p.journal), p.order()]).toEqual([text, ["a", "b"]]);
});

test("stored data that was altered is not handed to a step", async () => {
  const p = await failedRun();
  write(p.root, { [`${p.dir}/${p.json(p.journal).steps[1].done.output}.json`]: '{"from":"x"}' });
  expect((await p.orchestrate("resume", p.id)).envelope.error_message).toContain("damaged");
  expect(p.has("c.in")).toBe(false);
});

test("an id is never a path, and a run is never reached through a link", async () => {
  const p = await failedRun();
  expect((await p.orchestrate("status", `../runs/${p.id}`)).envelope.error_message).toContain("not the id of a run");
  renameSync(join(p.root, p.dir), join(p.root, "../elsewhere"));
  symlinkSync(join(p.root, "../elsewhere"), join(p.root, p.dir));
  expect((await p.orchestrate("resume", p.id)).data.code).toBe("unsafe_path");
});

test("a run that came with a copy of the project resumes only with a plan that the user names", async () => {
  const p = await failedRun();
  const cwd = join(p.root, "../clone");
  cpSync(p.root, cwd, { recursive: true });
  expect((await run(["orchestrate", "resume", p.id], { cwd })).envelope.error_message).toContain("another folder");
  expect((await run(["orchestrate", "resume", p.id, "--plan", "plan.json"], { cwd })).code).toBe(0);
});

test("old runs are pruned, but not a resumable, a locked or an unreadable one", async () => {
  const p = await failedRun([blocked("a")]);
  const failed = p.read(p.journal);
  await p.orchestrate("resume", p.id);
  const completed = p.read(p.journal);
  const old = (n) => `20200101-000000-${String(n).padStart(7, "0")}`;
  for (let n = 0; n < 60; n++) {
    const text = [failed, '{"format":2}'][n] ?? completed;
    write(p.root, { [`.freshmap/runs/${old(n)}/journal.json`]: text.replaceAll(p.id, old(n)) });
  }
  writeFileSync(join(p.root, ".freshmap/runs/notes.txt"), "");
  await withLock(join(p.root, ".freshmap/runs", old(2), "lock"), 1, () => p.orchestrate("run", "plan.json"));
  const left = readdirSync(join(p.root, ".freshmap/runs")).sort();
  expect([left.slice(0, 4), left.at(-1)]).toEqual([[old(0), old(1), old(2), old(11)], "notes.txt"]);
  expect((await p.orchestrate("status")).data.runs.at(-2)).toMatchObject({
    state: null,
    problem: expect.stringContaining("format 2"),
  });
});
