// The protocol's rules hold under any sequence of events.
import { expect, test } from "bun:test";
import fc from "fast-check";
import { parseJournal } from "../../lib/orchestrate/journal.ts";
import { advance, allows, newRun, nextStep } from "../../lib/orchestrate/machine.ts";
import { stepError } from "../../lib/orchestrate/outcome.ts";

const ID = "20300101-000000-000abcd";
const plan = fc
  .uniqueArray(
    fc.record({ name: fc.constantFrom("a", "b", "c"), run: fc.constantFrom(["x"], ["y"]) }, { noNullPrototype: true }),
    {
      minLength: 1,
      selector: ({ name }) => name,
    },
  )
  .map((steps) => ({ steps }));

const events = (next, output) => [
  { type: "approved" },
  { type: "step_started" },
  { type: "step_succeeded", output: output.repeat(64), duration_ms: 1 },
  { type: "completed" },
  { type: "step_failed", error: stepError("a", "reported", "no"), duration_ms: 1 },
  { type: "handled", recovery: {} },
  { type: "interrupted", reason: "stop" },
  { type: "abandoned" },
  { type: "planned", plan: next },
];

test("steps start only in order and after approval, and every state can be journalled", () => {
  const seen = new Set();
  const choices = fc.array(fc.tuple(fc.nat(), plan, fc.constantFrom("0", "1")), { maxLength: 60, size: "max" });
  const property = fc.property(plan, choices, (first, picks) => {
    let run = newRun(ID, "/p", first);
    for (const [pick, next, output] of picks) {
      const possible = events(next, output).filter(({ type }) => allows(run, type));
      const event = possible[pick % 3 === 0 ? pick % possible.length : 0];
      const before = run;
      run = advance(run, event);
      seen.add(run.state);
      expect(run.steps.map(({ status }) => `${status} `).join("")).toMatch(/^(success )*(\w+ )?(pending )*$/);
      if (run.state === "ORCHESTRATION_EXECUTION" && before.state !== run.state) expect(event.type).toBe("approved");
      if (before.state === "FAILED" && event.type !== "planned") expect(run.state).toBe("FAILED");
      if (run.state === "COMPLETED") expect(nextStep(run)).toBeUndefined();
      if (run.state !== "ORCHESTRATION_EXECUTION") {
        expect(nextStep(advance(run, { type: "planned", plan: run.plan }))).toEqual(nextStep(run));
      }
      expect(parseJournal(JSON.stringify(run), ID)).toEqual(run);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
  expect(seen.size).toBe(4);
});

test("an event that the protocol forbids throws", () => {
  const run = newRun(ID, "/p", { steps: [{ name: "a", run: ["x"] }] });
  expect(() => advance(run, { type: "step_started" })).toThrow("ORCHESTRATION_PLANNING");
  expect(() => advance(advance(run, { type: "approved" }), { type: "completed" })).toThrow("ORCHESTRATION_EXECUTION");
});
