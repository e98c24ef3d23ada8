// Keeps code that has nothing to do with routes from being run over and over: recursion, and repeats of one call.
import type { Machine } from "./machine.ts";
import { type Call, type Closure, is, type Value } from "./values.ts";

const MAX_RECURSION = 6;
/** The steps that repeats of one call may take before its last result is reused. */
const STEPS_FOR_REPEATS = 2000;

/** The last call of a function, and what it and the equal calls before it have cost. */
export interface LastCall {
  inputs: unknown[];
  steps: number;
  result: Value;
}

/** Whether a router is among a call's arguments. */
export function handsRouter({ args }: Call): boolean {
  return args.some((arg) => is("native", arg) && arg.subject);
}

/** Whether a function calls itself too deeply. Over data that is not known it would branch, and meet nothing new. */
export function recursesTooDeeply({ stack, doubt }: Machine, { code }: Closure, call: Call): boolean {
  const running = stack.filter((frame) => frame.code === code);
  const [first] = running;
  if (!first) return false;
  const { args } = call;
  if (is("unknown", args[0]) && args.every((arg) => typeof arg !== "object" || is("unknown", arg))) return true;
  const mayNotRecur = doubt > first.doubt && !code.routing && !handsRouter(call);
  return running.length >= (mayNotRecur ? 2 : MAX_RECURSION);
}

/** Runs a call, unless it repeats a costly one that ran no routing code. All that is not known counts as equal. */
export function unlessRepeated(machine: Machine, callee: Closure, call: Call, run: () => Value): Value {
  if (callee.code.routing || handsRouter(call)) {
    machine.routingCalls++;
    return run();
  }
  const given = [callee.self, ...call.args, ...call.keywords.values()];
  const inputs = [
    callee.home ?? callee.scope,
    ...given.map((each) => (is("unknown", each) && !each.env ? null : each)),
  ];
  const last = machine.lastCalls.get(callee.code);
  const isRepeat = last?.inputs.length === inputs.length && inputs.every((input, at) => input === last.inputs[at]);
  if (isRepeat && last.steps > STEPS_FOR_REPEATS) return last.result;
  const { fuel, routingCalls } = machine;
  const result = run();
  const steps = (isRepeat ? last.steps : 0) + fuel - machine.fuel;
  if (machine.routingCalls === routingCalls && machine.fuel >= 0)
    machine.lastCalls.set(callee.code, { inputs, steps, result });
  return result;
}
