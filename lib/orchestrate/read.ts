// Reads a plan that a person or a planner wrote.
import { visit } from "jsonc-parser";
import { Failure, quote } from "../base/failure.ts";
import { parseJsonc } from "../base/input/json.ts";
import { checkNesting } from "../base/input/limits.ts";
import { conform, jsonObject } from "../base/input/schema.ts";
import { type Expert, type Plan, planSchema, type Step } from "./schema.ts";

/** The name under which a plan's error handler is shown. */
export const HANDLER = "on_failure";

function refuse(label: string, field: string, problem: string): never {
  throw new Failure("bad_input", `${label}: the field ${quote(field)} ${problem}.`, { field });
}

function checkExpert({ script, args, run }: Expert, field: string, label: string): void {
  if (!script && !run) refuse(label, field, 'needs "script" (a command of freshmap) or "run" (a list of arguments)');
  if (script && run) refuse(label, field, 'has both "script" and "run". Keep one');
  if (run && args) refuse(label, `${field}.args`, 'belongs with "script". Put the arguments in "run"');
  if (run?.[0] === "") refuse(label, `${field}.run[0]`, "names no program");
}

/** Validates a parsed value as a plan, or fails with `bad_input` naming the field. */
export function checkPlan(value: unknown, label: string): Plan {
  const plan = conform(planSchema, conform(jsonObject, value, label), label);
  // The plan must still be readable from inside a journal.
  checkNesting(JSON.stringify([[plan.input]]), label);
  const names = new Set<string>();
  plan.steps.forEach((step, index) => {
    const field = `steps[${index}]`;
    checkExpert(step, field, label);
    const name = step.name.normalize();
    if (name === HANDLER) refuse(label, `${field}.name`, "is the name of the error handler. Choose another");
    if (names.has(name)) refuse(label, `${field}.name`, `repeats ${quote(name)}. Give each step a name of its own`);
    names.add(name);
  });
  if (plan.on_failure) checkExpert(plan.on_failure, HANDLER, label);
  return plan;
}

/** Parses JSON that is to be approved. With a key given twice, what a person reads would not be what runs. */
export function parseUnambiguous(text: string, label: string): unknown {
  const value = parseJsonc(text, label);
  const objects: Set<string>[] = [];
  visit(text, {
    onObjectBegin: () => void objects.push(new Set()),
    onObjectEnd: () => void objects.pop(),
    onObjectProperty(key, _offset, _length, line) {
      const keys = objects.at(-1);
      if (keys?.has(key))
        throw new Failure("bad_input", `${label} has ${quote(key)} twice, on line ${line + 1}. Keep one.`);
      keys?.add(key);
    },
  });
  return value;
}

/** Reads the text of a plan: JSON, with comments and trailing commas allowed. */
export function parsePlan(text: string, label: string): Plan {
  if (text.trim() === "") throw new Failure("bad_input", `${label} is empty.`);
  const value = parseUnambiguous(text, label);
  const line = text.split("\n").findIndex((each) => each.includes("\uFFFD")) + 1;
  if (line > 0) throw new Failure("bad_input", `${label} is not UTF-8 on line ${line}. Save it as UTF-8.`, { line });
  return checkPlan(value, label);
}

/** All that a plan can run: its steps, and then its error handler. */
export function expertsOf(plan: Plan): Step[] {
  return plan.on_failure ? [...plan.steps, { ...plan.on_failure, name: HANDLER }] : plan.steps;
}
