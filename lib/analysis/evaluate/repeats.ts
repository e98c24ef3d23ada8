// Bounds the work on code that has nothing to do with routes: recursion, repeats of one call, and calls far from any router.
import type { Machine } from "./machine.ts";
import { type Call, type Closure, is, type Value } from "./values.ts";

const MAX_RECURSION = 6;
const MAX_CONDITIONS = 2;
const MAX_HELPERS = 4;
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
export function recursesTooDeeply({ stack, unknownConditions }: Machine, { code }: Closure, call: Call): boolean {
  const running = stack.filter((frame) => frame.code === code);
  const [first] = running;
  if (!first) return false;
  const { args } = call;
  if (is("unknown", args[0]) && args.every((arg) => typeof arg !== "object" || is("unknown", arg))) return true;
  const mayNotRecur = unknownConditions > first.unknownConditions && !code.routing && !handsRouter(call);
  return running.length >= (mayNotRecur ? 2 : MAX_RECURSION);
}

/**
 * Whether a call is deep in the application's own logic: it passes unknown data to another file than that of the last
 * routing code, since which several conditions on unknown data were passed, or one and many functions. Such calls fan
 * out over the whole project, and build no URL that can be known.
 */
export function isFarFromRoutes(machine: Machine, { code, scope }: Closure, call: Call): boolean {
  const { stack, unknownConditions, defaultBranches } = machine;
  if (unknownConditions === 0 || code.routing || handsRouter(call)) return false;
  const left = stack.findLastIndex((frame) => frame.code.routing || handsRouter(frame.call)) + 1;
  const since = defaultBranches.slice(stack[left]?.unknownConditions ?? unknownConditions, unknownConditions);
  const conditions = since.filter((branch) => !branch).length;
  if (conditions < MAX_CONDITIONS && (conditions === 0 || stack.length - left < MAX_HELPERS)) return false;
  const given = [...call.args, ...call.keywords.values()];
  const isOpaque = (arg: Value): boolean => is("unknown", arg) || is("external", arg) || is("either", arg);
  if (!given.some(isOpaque) || given.some((arg) => typeof arg === "string" && arg.includes("/"))) return false;
  return scope.file !== stack[left]?.call.site.file;
}

function inputOf(value: Value): Value | null {
  return is("unknown", value) && !value.env ? null : value;
}

/** Runs a call, unless it repeats a costly one that used no router. All that is not known counts as equal. */
export function unlessRepeated(machine: Machine, callee: Closure, call: Call, run: () => Value): Value {
  if (handsRouter(call)) {
    machine.routerUses++;
    return run();
  }
  const inputs: unknown[] = [callee.home ?? callee.scope, inputOf(callee.self)];
  for (const arg of call.args) inputs.push(inputOf(arg));
  if (call.keywords.size > 0) for (const arg of call.keywords.values()) inputs.push(inputOf(arg));
  const last = machine.lastCalls.get(callee.code);
  const isRepeat = last?.inputs.length === inputs.length && inputs.every((input, at) => input === last.inputs[at]);
  if (isRepeat && last.steps > STEPS_FOR_REPEATS) return last.result;
  const { fuel, routerUses } = machine;
  const result = run();
  const steps = (isRepeat ? last.steps : 0) + fuel - machine.fuel;
  if (machine.routerUses === routerUses && machine.fuel >= 0)
    machine.lastCalls.set(callee.code, { inputs, steps, result });
  return result;
}
