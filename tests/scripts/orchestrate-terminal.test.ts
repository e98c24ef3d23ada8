// The prompts and typed commands, on a real pseudo-terminal.
import { describe, expect, test } from "bun:test";
import { edit, hanging, KOREAN_PHRASE, noting, PHRASE, planned, RULES, sh, statuses } from "../orchestrate/support.ts";
import { write } from "../support/project.ts";
import { bin, RUNTIMES } from "../support/run.ts";
import { CTRL_C, CTRL_D, runOnTerminal, startOnTerminal } from "../support/terminal.ts";

function open(steps, runtime, args = ["run", "plan.json"]) {
  const p = planned(steps, { runtime });
  return { ...p, ...runOnTerminal(["orchestrate", ...args], { cwd: p.root, runtime }) };
}

describe.each(RUNTIMES)("on %s", (runtime) => {
  test("yes and then the phrase approve; nothing runs in between", async () => {
    const t = open([noting("a"), edit()], runtime);
    await t.see("Type yes");
    t.type("yes\n");
    await t.see(PHRASE);
    expect([t.screen(), t.order()]).toEqual([expect.stringContaining(RULES), []]);
    t.type(`${PHRASE}\n`);
    const { code, screen } = await t.done;
    expect([code, t.read(RULES)]).toEqual([0, "new\n"]);
    expect(screen).toMatch(/\[2\/2\] edit: success \([\d.]+ m?s\)\n.*COMPLETED/);
  });

  test.each([
    ["no", "no\n", 77],
    ["yes twice", "yes\nyes\n", 77],
    ["the end of input", CTRL_D, 77],
    ["Ctrl-C", CTRL_C, 130],
  ])("%s runs nothing", async (_, keys, code) => {
    const t = open([noting("a"), edit()], runtime);
    await t.see("Type yes");
    t.type(keys);
    expect([(await t.done).code, t.order(), t.has(".freshmap")]).toEqual([code, [], false]);
  });

  test.each(["stop\n", "중단\n", CTRL_C])("typing %j interrupts the step", async (keys) => {
    const t = open([hanging("a"), noting("b")], runtime);
    await t.untilHanging();
    t.type("stopwatch\n");
    await t.see("To interrupt, type");
    t.type(keys);
    const { code, screen } = await t.done;
    expect([code, screen]).toEqual([130, expect.stringContaining(`freshmap orchestrate resume ${t.runId()}`)]);
    expect(statuses(await t.orchestrate("status"))).toEqual(["interrupted", "pending"]);
    await t.untilEnded();
  });
});

test("in Korean the prompt asks for the Korean phrase", async () => {
  const t = open([edit()], "bun", ["run", "plan.json", "--lang", "ko"]);
  await t.see("실행할까요");
  t.type("예\n");
  await t.see(KOREAN_PHRASE);
  t.type(`${KOREAN_PHRASE}\n`);
  expect([(await t.done).code, t.read(RULES)]).toEqual([0, "new\n"]);
});

test("typing replan hands the note to the planner, and its new plan waits", async () => {
  const t = open([noting("a"), hanging("b")], "bun", [
    "run",
    "--goal",
    "g",
    "--planner",
    "cat > asked.json; cat plan.json",
  ]);
  await t.untilHanging();
  write(t.root, { "plan.json": { steps: [noting("a"), noting("c")] } });
  t.type("재계획 b is too slow\n");
  expect([(await t.done).code, t.json("asked.json").run.interruption]).toEqual([130, "재계획 b is too slow"]);
  await t.orchestrate("resume", t.runId());
  expect(t.order()).toEqual(["a", "c"]);
});

test("a background job neither prompts nor is suspended", async () => {
  const p = planned([edit()]);
  const job = ["bash", "-mc", '"$@" & wait $!', "bash", ...bin(), "orchestrate", "run", "plan.json"];
  const { code, screen } = await startOnTerminal(job, { cwd: p.root }).done;
  expect([code, screen]).toEqual([77, expect.stringContaining("running this at a terminal")]);
});

test("names, commands and messages from a plan cannot redraw the terminal", async () => {
  const hidden = "\x1b[2J\u202e";
  const failure = JSON.stringify({ status: "failure", data: {}, error_message: hidden });
  const step = sh(hidden, `printf %s '${failure}' # ${hidden}`, { modifies: [`.cursor/core/${hidden}`] });
  const t = open({ name: hidden, steps: [step] });
  await t.see("Type yes");
  t.type(`yes\n${PHRASE}\n`);
  const ran = await t.done;
  const status = await runOnTerminal(["orchestrate", "status"], { cwd: t.root }).done;
  for (const { raw } of [ran, status]) {
    expect(raw).toContain("failed: \\u001b[2J\\u202e");
    expect([...raw].filter((char) => char === "\x1b" || char === "\u202e")).toEqual([]);
  }
});
