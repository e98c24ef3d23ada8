// Reading plans, and their digest.
import { expect, test } from "bun:test";
import { planDigest } from "../../lib/orchestrate/identity.ts";
import { planJsonSchema } from "../../lib/orchestrate/json-schema.ts";
import { parsePlannerOutput } from "../../lib/orchestrate/planner.ts";
import { parsePlan } from "../../lib/orchestrate/read.ts";
import { typedRequest } from "../../lib/orchestrate/stop-words.ts";
import { read } from "../support/project.ts";
import { checkout } from "../support/run.ts";
import { planned } from "./support.ts";

const step = { name: "a", run: ["true"] };

test.each([
  [{}, "steps"],
  [{ steps: [] }, "steps"],
  [{ steps: [step], stpes: [] }, "stpes"],
  [{ steps: [step], input: [] }, "input"],
  [{ steps: [step, step] }, "steps[1].name"],
  [{ steps: [{ ...step, name: "on_failure" }] }, "steps[0].name"],
  [{ steps: [{ name: "a" }] }, "steps[0]"],
  [{ steps: [{ ...step, script: "hash" }] }, "steps[0]"],
  [{ steps: [{ ...step, args: [] }] }, "steps[0].args"],
  [{ steps: [{ ...step, run: "make test" }] }, "steps[0].run"],
  [{ steps: [{ ...step, run: [""] }] }, "steps[0].run[0]"],
  [{ steps: [{ ...step, run: ["a", "\0"] }] }, "steps[0].run[1]"],
  [{ steps: [{ ...step, modify: ["x"] }] }, "steps[0].modify"],
  [{ steps: [{ ...step, timeout: 0 }] }, "steps[0].timeout"],
  [{ steps: [{ name: "a", script: "../x" }] }, "steps[0].script"],
  [{ steps: [step], on_failure: {} }, "on_failure"],
])("%j is refused, naming %s", (plan, field) => {
  expect(() => parsePlan(JSON.stringify(plan), "It")).toThrow(`the field "${field}"`);
});

test("a key that is given twice is refused, since a reader and the run could take different ones", () => {
  const text = '{"steps": [{"name": "a", "run": ["ls"],\n"run": ["rm", "x"]}]}';
  expect(() => parsePlan(text, "It")).toThrow('"run" twice, on line 2');
});

test("a BOM, CRLF, comments and the order of keys leave the digest as it is", async () => {
  const plan = { input: { a: 1, b: 2 }, steps: [{ name: "목록 만들기", run: ["true"] }] };
  const saved =
    '\uFEFF// 계획\r\n{"steps": [{"run": ["true"], "name": "목록 만들기"},],\r\n"input": {"b": 2, "a": 1}}\r\n\r\n';
  const p = planned(saved, { files: { "wide.json": Buffer.from(saved, "utf16le") } });
  expect((await p.orchestrate("plan", "plan.json")).data.plan_digest).toBe(planDigest(plan));
  expect((await p.orchestrate("plan", "wide.json")).envelope.error_message).toContain("UTF-16");
});

test("a planner may print the plan bare, fenced, or in an envelope", () => {
  const plan = { steps: [step] };
  const wrapped = (data) => JSON.stringify({ status: "success", data, error_message: null });
  for (const text of [
    JSON.stringify(plan),
    `\`\`\`json\n${JSON.stringify(plan)}\n\`\`\`\n`,
    `Here is the plan:\r\n\r\n\`\`\`json\r\n${JSON.stringify(plan)}\r\n\`\`\`\r\nShall I change anything?`,
    wrapped(plan),
    wrapped({ plan }),
  ]) {
    expect(parsePlannerOutput(text)).toEqual(plan);
  }
});

test("of two fenced plans, neither is taken", () => {
  const fenced = `\`\`\`\n${JSON.stringify({ steps: [step] })}\n\`\`\`\n`;
  expect(() => parsePlannerOutput(`${fenced}or else\n${fenced}`)).toThrow("several fenced blocks");
});

test("a plan saved as EUC-KR is refused, not run with garbled arguments", async () => {
  const saved = Buffer.from('{"steps": [\n{"name": "a", "run": ["touch", "\xbc\xb3\xc1\xa4"]}]}', "latin1");
  const { code, envelope } = await planned(saved).orchestrate("run", "plan.json");
  expect([code, envelope.error_message]).toEqual([1, expect.stringContaining("not UTF-8 on line 2")]);
});

test("a Korean stop word may be a request, but not a refusal", () => {
  const lines = ["중단해", "취소해줘", "중단해주세요.", "재계획하자 npm으로", "중단하지 마", "취소선"];
  expect(lines.map(typedRequest)).toEqual(["stop", "stop", "stop", "replan", undefined, undefined]);
});

test("the six stop words are known in any case and Unicode form", () => {
  const lines = ["stop", " Cancel!", "중단", "취소".normalize("NFD"), "REPLAN use npm", "재계획", "do not stop", ""];
  expect(lines.map(typedRequest)).toEqual(["stop", "stop", "stop", "stop", "replan", "replan", undefined, undefined]);
});

test("the published JSON Schema is what planJsonSchema generates", () => {
  expect(JSON.parse(read(checkout, "templates/plans/plan.schema.json"))).toEqual(planJsonSchema());
});
