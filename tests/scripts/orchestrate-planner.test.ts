// An outside program writes the plan, and passes the same checks and gates.
import { describe, expect, test } from "bun:test";
import { blocked, edit, hanging, noting, PHRASE, planned, RULES, statuses } from "../orchestrate/support.ts";
import { write } from "../support/project.ts";
import { RUNTIMES, shell } from "../support/run.ts";

const PLANNER = ["--planner", "cat > asked.json; echo planner >> order; cat plan.json"];
const GOAL = ["--goal", "지도를 $(새로) 고침"];

describe.each(RUNTIMES)("on %s", (runtime) => {
  test("its plan waits as a run, and a replan is told the run so far", async () => {
    const p = planned([noting("a"), blocked("b")], { runtime });
    const first = await p.orchestrate("plan", ...GOAL, ...PLANNER);
    expect([first.data.state, statuses(first), p.order()]).toEqual([
      "ORCHESTRATION_PLANNING",
      ["pending", "pending"],
      ["planner"],
    ]);
    expect(p.json("asked.json")).toMatchObject({ goal: GOAL[1], run: null, schema: { required: ["steps"] } });
    const id = first.data.run_id;
    expect((await p.orchestrate("resume", id)).data.state).toBe("FAILED");

    write(p.root, {
      "plan.json": { status: "success", data: { steps: [noting("a"), noting("c")] }, error_message: null },
    });
    expect((await p.orchestrate("resume", id, ...PLANNER)).data.state).toBe("COMPLETED");
    expect(p.order()).toEqual(["planner", "a", "planner", "c"]);
    expect(p.json("asked.json")).toMatchObject({
      goal: GOAL[1],
      run: {
        state: "FAILED",
        steps: [{ data: { from: "a" } }, { status: "failure" }],
        error: { step: "b", exit_code: 3 },
      },
    });
  });
});

test("a flagged plan is approved as it was written, without asking the planner again", async () => {
  const p = planned([edit()]);
  const { code, data } = await p.orchestrate("run", ...GOAL, ...PLANNER);
  expect([code, p.read(RULES)]).toEqual([77, "old\n"]);
  await shell(`${data.next_command} --approve ${data.plan_digest} --confirm '${PHRASE}'`, { cwd: p.root });
  expect([p.read(RULES), p.order()]).toEqual(["new\n", ["planner"]]);
});

test("plan RUN replans without running, and --raw prints a plan that can be edited", async () => {
  const p = planned([noting("a"), blocked("b")]);
  const id = (await p.orchestrate("run", "plan.json")).data.run_id;
  const plan = { steps: [noting("a"), noting("c")] };
  write(p.root, { "plan.json": plan });
  expect(statuses(await p.orchestrate("plan", id, ...PLANNER))).toEqual(["success", "pending"]);
  expect(JSON.parse((await p.orchestrate("status", id, "--raw")).stdout)).toEqual(plan);
});

test("cancel ends the planner of a replan, and the run keeps its plan", async () => {
  const p = planned([blocked("a")]);
  const { run_id, plan_digest } = (await p.orchestrate("run", "plan.json")).data;
  const { done } = p.start("resume", run_id, "--planner", hanging("planner").run.at(-1));
  await p.untilHanging();
  expect(await p.orchestrate("cancel", run_id)).toMatchObject({ code: 0, data: { state: "FAILED", plan_digest } });
  expect((await done).code).toBe(130);
  await p.untilEnded();
});

test.each([
  ["writes a wrong plan", `echo '{"steps":[{"name":"a","run":"ls"}]}'`, "steps[0].run"],
  ["chats", "echo Sure, here it is", "not valid JSON"],
  ["prints nothing", "true", "printed nothing"],
  ["reports failure", `echo '{"status":"failure","data":{},"error_message":"no quota"}'`, "no quota"],
  ["exits 5", "echo no key; exit 5", "no key"],
  ["changes the rules", `echo x > ${RULES}; cat plan.json`, "did not declare"],
])("a planner that %s starts no run", async (_, planner, words) => {
  const p = planned([noting("a")]);
  const { code, envelope } = await p.orchestrate("run", ...GOAL, "--planner", planner);
  expect([code, p.has(".freshmap/runs")]).toEqual([1, false]);
  expect(envelope.error_message).toContain(words);
});
