// What passes between freshmap and an outside program that writes plans.
import { Failure } from "../base/failure.ts";
import { MAX_DOCUMENT_BYTES } from "../base/input/limits.ts";
import { toEnvelope } from "../base/input/piped.ts";
import { conform, jsonObject } from "../base/input/schema.ts";
import { plain } from "./display.ts";
import type { Run } from "./journal.ts";
import { checkPlan, parseUnambiguous } from "./read.ts";
import type { Data, Plan } from "./schema.ts";

/** The run so far, as a planner is told of it. `outputs` holds the data of each step that succeeded. */
export function runSoFar(run: Run, outputs: readonly (Data | undefined)[]): Data {
  return {
    run_id: run.run_id,
    state: run.state,
    plan: run.plan,
    steps: run.steps.map(({ name, status }, index) => ({ name, status, data: outputs[index] ?? null })),
    error: run.error ?? null,
    recovery: run.recovery ?? null,
    interruption: run.interruption ?? null,
  };
}

/** Reads a planner's output: a plan, or an envelope whose `data` or `data.plan` is one. */
export function parsePlannerOutput(text: string): Plan {
  const label = "The planner's output";
  if (text.trim() === "") throw new Failure("bad_input", "The planner printed nothing. It must print a plan.");
  if (text.length > MAX_DOCUMENT_BYTES) {
    throw new Failure("limit_exceeded", `${label} is larger than ${MAX_DOCUMENT_BYTES >> 20} MiB.`);
  }
  // A language model's command line usually puts the plan in a Markdown fence, often between sentences.
  const [fenced, ...others] = text.split(/```\w*[ \t]*\r?$/m).filter((_, index) => index % 2 === 1);
  if (others.length > 0) throw new Failure("bad_input", `${label} holds several fenced blocks. It must hold one plan.`);
  const json = fenced ?? text;
  let value = conform(jsonObject, parseUnambiguous(json, label), label);
  if ("status" in value) {
    const { status, data, error_message } = toEnvelope(value, label);
    if (status === "failure") {
      throw new Failure("step_failed", `The planner failed: ${plain(error_message || "It gave no message.")}`);
    }
    value = data;
  }
  return checkPlan(value.plan ?? value, "The planner's plan");
}
