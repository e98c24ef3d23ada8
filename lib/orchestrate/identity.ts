// When two plans, or two runs of a step, count as the same.
import { hash } from "node:crypto";
import { sortKeys } from "../base/text.ts";
import type { Plan, Step } from "./schema.ts";

function digestOf(value: unknown): string {
  return hash("sha256", JSON.stringify(value, sortKeys), "hex");
}

/** What an approval is given for. Any value changes it; layout, comments and the order of keys do not. */
export function planDigest(plan: Plan): string {
  return `sha256:${digestOf(plan)}`;
}

/** The content hash of a plan's input, comparable to that of a step's stored output. */
export function inputAddress(plan: Plan): string {
  return digestOf(plan.input ?? {});
}

/** Identifies a step's definition together with the hash of its input. */
export function stepKey(step: Step, input: string): string {
  return digestOf([step, input]);
}
