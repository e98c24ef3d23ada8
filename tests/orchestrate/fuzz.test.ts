// Whatever they are given, the readers give a value or a clear failure.
import { expect, test } from "bun:test";
import fc from "fast-check";
import { failureEnvelope } from "../../lib/base/envelope.ts";
import { parseInput } from "../../lib/orchestrate/input.ts";
import { parseJournal } from "../../lib/orchestrate/journal.ts";
import { advance, newRun } from "../../lib/orchestrate/machine.ts";
import { judge } from "../../lib/orchestrate/outcome.ts";
import { parsePlannerOutput } from "../../lib/orchestrate/planner.ts";
import { parsePlan } from "../../lib/orchestrate/read.ts";
import { summarize } from "../../lib/orchestrate/report.ts";
import { orchestrate } from "../../scripts/orchestrate.ts";
import { project } from "../support/project.ts";
import { RULES } from "./support.ts";

const ID = "20300101-000000-000abcd";
const OPTIONS = { seed: 2, numRuns: 600 };
const plan = {
  name: "p",
  input: { files: ["a"] },
  steps: [
    { name: "a", script: "hash", args: ["x"] },
    { name: "b", run: ["x"], modifies: ["y"], timeout: 1 },
  ],
  on_failure: { run: ["z"] },
};
const envelope = { status: "success", data: { plan }, error_message: null };
const journal = [
  { type: "approved" },
  { type: "step_started" },
  { type: "step_succeeded", output: "0".repeat(64), duration_ms: 1 },
].reduce(advance, newRun(ID, "/p", plan));

/** A valid document with one value replaced or a stretch of its text overwritten, or any JSON, or deep nesting. */
function damagedCopies(valid) {
  const text = JSON.stringify(valid);
  const replaced = fc
    .tuple(fc.nat(45), fc.option(fc.jsonValue({ maxDepth: 2 }), { nil: undefined }))
    .map(([at, other]) => {
      let index = 0;
      return JSON.stringify(valid, (_, value) => (index++ === at ? other : value)) ?? "";
    });
  const spliced = fc
    .tuple(fc.nat(text.length), fc.nat(8), fc.string({ unit: "binary", maxLength: 3 }))
    .map(([at, length, insert]) => text.slice(0, at) + insert + text.slice(at + length));
  return fc.oneof(
    { arbitrary: replaced, weight: 9 },
    { arbitrary: spliced, weight: 9 },
    fc.json(),
    fc.constant('{"a":'.repeat(20_000)),
  );
}

test.each([
  ["a plan", plan, (text) => parsePlan(text, "It")],
  ["a planner's output", envelope, parsePlannerOutput],
  ["input", envelope, (text) => parseInput(text, "It", false)],
  ["a journal", journal, (text) => parseJournal(text, ID)],
])("%s", (_, valid, read) => {
  const codes = new Set();
  const property = fc.property(damagedCopies(valid), (text) => {
    try {
      read(text);
      codes.add("read");
    } catch (error) {
      codes.add(failureEnvelope(error).data.code);
    }
    return !codes.has("internal");
  });
  fc.assert(property, OPTIONS);
  expect([...codes]).toEqual(expect.arrayContaining(["read", "bad_input"]));
});

test("a step succeeds only with an envelope that says so", () => {
  const property = fc.property(damagedCopies(envelope), (stdout) => {
    const verdict = judge(plan.steps[1], { code: 0, signal: null, stdout, stderr: "" });
    if (verdict.status === "success") expect(JSON.parse(stdout).status).toBe("success");
    else expect(verdict.error).toMatchObject({ step: "b", cause: "invalid_output" });
  });
  fc.assert(property, OPTIONS);
});

test("any declared path can be checked, and one that is spelt inside the core is flagged", async () => {
  const root = project({ [RULES]: "" });
  const piece = fc.constantFrom(..."*?[]{},()!\\/.+@^$|-a한 ", "**", "..", ".cursor", "[z-a]", "{1..9}", "[[:x:]]");
  const property = fc.asyncProperty(fc.string({ unit: piece, minLength: 1, maxLength: 8 }), async (path) => {
    const steps = [path, `.cursor/core/x${path}`].map((each, index) => ({
      name: `s${index}`,
      run: ["x"],
      modifies: [each],
    }));
    const data = await orchestrate({ action: "plan", root, plan: { steps } });
    if (!path.includes("..")) expect(summarize(data, true)).toMatch(/^! pending +s1/m);
  });
  await fc.assert(property, { ...OPTIONS, numRuns: 300 });
});
