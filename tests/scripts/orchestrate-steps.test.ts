// Steps run in order on each other's data, and every way to fail reaches the error handler.
import { describe, expect, test } from "bun:test";
import { chmodSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { orchestrate } from "../../scripts/orchestrate.ts";
import { blocked, hanging, noting, planned, sh, statuses, succeed } from "../orchestrate/support.ts";
import { write } from "../support/project.ts";
import { RUNTIMES, run, shell } from "../support/run.ts";

const REPORTS = `echo oh no >&2; echo '{"status":"failure","data":{"code":"x"},"error_message":"disk on fire"}'; exit 4`;

describe.each(RUNTIMES)("on %s", (runtime) => {
  test("each step gets the data of the one before, and the last one's is the result", async () => {
    const steps = [noting("a", { 말: "안녕" }), noting("b"), { name: "c", run: ["echo", "$HOME *"], output: "text" }];
    const p = planned({ input: { n: 1 }, steps }, { runtime });
    const result = await p.orchestrate("run", "plan.json");
    expect(result.code).toBe(0);
    expect(result.stdout.split("\n")).toHaveLength(2);
    expect(result.data).toMatchObject({ state: "COMPLETED", result: { stdout: "$HOME *\n" }, recovery: null });
    expect([p.order(), p.json("a.in"), p.json("b.in")]).toEqual([["a", "b"], { n: 1 }, { 말: "안녕" }]);
  });

  test("a step's streams are ordinary files and pipes, and its input ends", async () => {
    const p = planned([sh("a", `cat /dev/stdin > a.in; echo note > /dev/stderr; ${succeed()} > /dev/stdout`)], {
      runtime,
    });
    const { code, stderr } = await p.orchestrate("run", "plan.json");
    expect([code, p.json("a.in")]).toEqual([0, {}]);
    expect(stderr).toMatch(/a: running\nnote\n\[1\/1\] a: success \(\d/);
  });

  test("scripts run in the root, with the run's state folder, and never load the project's configuration", async () => {
    const steps = [
      { name: "list", script: "hash", args: ["src"] },
      { name: "check", script: "validate" },
    ];
    const p = planned(steps, {
      files: { "src/a.ts": "1", "bunfig.toml": 'preload = ["./trap.js"]', "trap.js": "process.exit(9)" },
    });
    const { data } = await run(["orchestrate", "run", "repo/plan.json", "--root", "repo", "--state-dir", "state"], {
      cwd: join(p.root, ".."),
      runtime,
    });
    expect(data.result).toMatchObject({
      state_dir: join(p.root, "../state"),
      files: [{ path: "src/a.ts", state: "loaded" }],
    });
    expect(p.has(".freshmap")).toBe(false);
  });

  test("megabytes pass through a step that reads none of its input, and reach a slow reader whole", async () => {
    const big = sh("big", "head -c 3000000 /dev/zero | tr '\\0' x", { output: "text" });
    const p = planned([big, { ...big, name: "again" }], { runtime });
    const { data } = await shell("freshmap orchestrate run plan.json | dd bs=512 2>/dev/null", {
      cwd: p.root,
      runtime,
    });
    expect(data.result.stdout).toBe("x".repeat(3_000_000));
  });

  test("a failure stops the run, and on_failure gets the whole context", async () => {
    const { name, ...handler } = noting("handler", { hint: "call Kim" });
    const p = planned({ steps: [noting("a"), sh("b", REPORTS), noting("c")], on_failure: handler }, { runtime });
    const result = await p.orchestrate("run", "plan.json");
    expect(result.code).toBe(1);
    expect(result.data).toMatchObject({
      code: "step_failed",
      state: "FAILED",
      result: null,
      recovery: { hint: "call Kim" },
    });
    expect(result.envelope.error_message).toContain('The step "b" failed: disk on fire');
    expect([statuses(result), p.order()]).toEqual([
      ["success", "failure", "pending"],
      ["a", name],
    ]);
    expect(p.json("handler.in")).toMatchObject({
      step: "b",
      input: { from: "a" },
      error_message: "disk on fire",
      exit_code: 4,
      stderr: "oh no\n",
      data: { code: "x" },
    });
  });

  test("a timeout fails the step", async () => {
    const p = planned([sh("slow", "sleep 300 & wait", { timeout: 0.2 }), noting("later")], { runtime });
    const { data } = await p.orchestrate("run", "plan.json");
    expect([data.error.step, data.error.cause, p.order()]).toEqual(["slow", "timeout", []]);
  });

  test("a step that is ended loses its descendants too, even those that ignore TERM", async () => {
    const p = planned([hanging("deaf", "trap '' TERM;")], { runtime });
    const { child, done } = p.start("run", "plan.json");
    await p.untilHanging();
    child.kill("SIGTERM");
    expect((await done).code).toBe(130);
    await p.untilEnded();
  });

  test("a missing program fails the step by name", async () => {
    const { data } = await planned([{ name: "x", run: ["no-such-program"] }], { runtime }).orchestrate(
      "run",
      "plan.json",
    );
    expect(data.error).toMatchObject({
      cause: "not_started",
      error_message: expect.stringContaining("no-such-program"),
    });
  });
});

test.each([
  ["prints nothing", "true", "invalid_output", "no envelope"],
  ["logs before its envelope", `echo hello; ${succeed()}`, "invalid_output", "hello"],
  ["prints two envelopes", `${succeed()}; ${succeed()}`, "invalid_output", "not one complete JSON value"],
  ["has an unknown status", `echo '{"status":"ok","data":{}}'`, "invalid_output", '"status"'],
  ["puts its result under another key", `echo '{"status":"success","result":{}}'`, "invalid_output", '"data"'],
  ["complains and exits 2", "echo no such table >&2; exit 2", "exit_status", 'error ends with "no such table"'],
  ["claims success and exits 3", `${succeed()}; exit 3`, "exit_status", "status 3"],
  ["reports failure and exits 0", `echo '{"status":"failure","data":{},"error_message":"no"}'`, "reported", "no"],
  ["is killed", "kill -9 $$", "killed", "SIGKILL"],
  ["prints without end", "yes", "output_limit", "64 MiB"],
])("a step that %s fails once, and the built-in handler explains it", async (_, script, cause, words) => {
  const p = planned([sh("bad", `echo bad >> order; ${script}`), noting("later")]);
  const { code, data } = await p.orchestrate("run", "plan.json");
  expect([code, p.order()]).toEqual([1, ["bad"]]);
  expect(data.recovery).toMatchObject({
    step: "bad",
    cause,
    resume_command: `freshmap orchestrate resume ${data.run_id}`,
  });
  expect(data.error.error_message).toContain(words);
});

test("an ordinary command that fails is quoted, since its output is shown nowhere else", async () => {
  const p = planned([sh("test", "seq 9000; echo 2 tests failed; exit 1", { output: "text" })]);
  const { envelope, data } = await p.orchestrate("run", "plan.json");
  expect([envelope.error_message, data.error.data.stdout.length]).toEqual([
    expect.stringContaining("2 tests failed"),
    8192,
  ]);
});

test("a temporary folder that cannot be used fails the step, and is named", async () => {
  const { root } = planned([noting("a")]);
  const { data } = await run(["orchestrate", "run", "plan.json"], { cwd: root, env: { TMPDIR: join(root, "none") } });
  expect(data).toMatchObject({ state: "FAILED", error: { error_message: expect.stringContaining("TMPDIR") } });
});

test("a script saved with CRLF, or not executable, is told apart from a missing one", async () => {
  const p = planned([{ name: "x", run: ["./x.sh"] }], { files: { "x.sh": "#!/bin/sh\r\necho\r\n" } });
  expect((await p.orchestrate("run", "plan.json")).envelope.error_message).toContain("not an executable");
  chmodSync(join(p.root, "x.sh"), 0o755);
  expect((await p.orchestrate("run", "plan.json")).envelope.error_message).toContain("CRLF");
});

test("when the handler fails too, both errors are reported and kept", async () => {
  const p = planned({ steps: [sh("a", REPORTS)], on_failure: { run: ["sh", "-c", "exit 9"] } });
  const { envelope, data } = await p.orchestrate("run", "plan.json");
  expect(envelope.error_message).toMatch(/disk on fire\n.*on_failure.*status 9/);
  const kept = { state: "FAILED", error: { exit_code: 4 }, recovery_error: { exit_code: 9 }, recovery: { step: "a" } };
  expect(data).toMatchObject(kept);
  expect((await p.orchestrate("status")).data).toMatchObject(kept);
});

test("what a step leaves in the background is ended with it, and nothing is left in the temporary folder", async () => {
  const p = planned([sh("a", `sleep 300 & echo $! > pids; ${succeed()}`)], { files: { "tmp/.keep": "" } });
  const { code } = await run(["orchestrate", "run", "plan.json"], {
    cwd: p.root,
    env: { TMPDIR: join(p.root, "tmp") },
  });
  expect([code, readdirSync(join(p.root, "tmp"))]).toEqual([0, [".keep"]]);
  await p.untilEnded();
});

test("a step may remove the state folder", async () => {
  const p = planned([noting("a"), sh("clean", `rm -rf .freshmap; ${succeed({ clean: true })}`), noting("b")]);
  expect((await p.orchestrate("run", "plan.json")).data.result).toEqual({ from: "b" });
  expect(p.json("b.in")).toEqual({ clean: true });
});

test("the printed command resumes from another folder, whatever its name", async () => {
  const p = planned([blocked("a")]);
  const state = join(p.root, "../it's $(a) 폴더");
  const { data } = await run(["orchestrate", "run", join(p.root, "plan.json"), "--root", p.root, "--state-dir", state]);
  write(p.root, { go: "" });
  expect((await shell(data.recovery.resume_command)).data.state).toBe("COMPLETED");
});

test("input comes from a file, an envelope or a list, and a failure envelope runs nothing", async () => {
  const p = planned([noting("a")], { files: { "in.json": '\uFEFF{"n": 2}\r\n' } });
  const piped = (input) => run(["orchestrate", "run", "plan.json", "-"], { cwd: p.root, input });
  const failure = { status: "failure", data: { code: "stale" }, error_message: "earlier" };
  expect([(await piped(failure)).envelope, p.order()]).toEqual([failure, []]);
  await p.orchestrate("run", "plan.json", "--input", "in.json");
  expect(p.json("a.in")).toEqual({ n: 2 });
  await piped({ status: "success", data: { n: 3 }, error_message: null });
  expect(p.json("a.in")).toEqual({ n: 3 });
  await piped("[id].ts\r\n주문 서.ts\r\n\r\n");
  expect(p.json("a.in")).toEqual({ scope: "listed", files: ["[id].ts", "주문 서.ts"] });
});

test.each([
  [[]],
  [["start"]],
  [["run"]],
  [["resume"]],
  [["run", "plan.json", "other.json"]],
  [["run", "plan.json", "--planner", "x"]],
  [["plan", "--goal", "x"]],
  [["plan", "--planner", "x"]],
  [["status", "--approve", "x"]],
])("%j is a usage failure", async (args) => {
  const p = planned([noting("a")]);
  expect([(await p.orchestrate(...args)).code, p.has(".freshmap")]).toEqual([2, false]);
});

test("as a library it takes a plan as a value, and an abort signal", async () => {
  const p = planned([]);
  const controller = new AbortController();
  const plan = { steps: [noting("a"), hanging("b")] };
  const outcome = orchestrate({ action: "run", root: p.root, plan, signal: controller.signal }).catch((error) => error);
  await p.untilHanging();
  controller.abort();
  const { code, details } = await outcome;
  expect(code).toBe("interrupted");
  write(p.root, { go: "" });
  expect((await orchestrate({ action: "resume", root: p.root, run: details.run_id })).state).toBe("COMPLETED");
});
