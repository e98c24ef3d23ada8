// Operators and conditional expressions, over values that may be known only in part.

import type { Operator } from "../../model/program.ts";
import { byDefault, defaultBranchOf, opposite, preferring, usualTruth } from "./defaults.ts";
import { conditionally, type Machine } from "./machine.ts";
import { unlessSecret } from "./secrets.ts";
import { assumed, concatenate, isSettled, truthOf } from "./text.ts";
import { either, is, listOf, MAX_ITEMS, optionsOf, UNKNOWN, type Value } from "./values.ts";

const SWITCH = /^(?:true|false|1|0|yes|no|on|off)$/i;

function add(left: Value, right: Value): Value {
  if (typeof left === "number" && typeof right === "number") return left + right;
  if (is("list", left) && is("list", right)) return listOf([...left.items, ...right.items].slice(0, MAX_ITEMS));
  return typeof left === "string" || typeof right === "string" ? concatenate([left, right]) : UNKNOWN;
}

function equal(left: Value, right: Value): boolean | undefined {
  const settled = (value: Value): boolean => (typeof value === "string" ? isSettled(value) : typeof value !== "object");
  if (settled(left) && settled(right)) return left === right;
  const other = left === undefined ? right : right === undefined ? left : UNKNOWN;
  return truthOf(other) === undefined ? undefined : false;
}

/** Whether a list has an item, an object a key, or a string a part. */
export function contains(whole: Value, part: Value): Value {
  if (!isSettled(part)) return UNKNOWN;
  if (isSettled(whole)) return whole.includes(part);
  if (is("table", whole)) return whole.fields.has(part) || (whole.open && UNKNOWN);
  const known = is("list", whole) && !whole.loose && !whole.registry && whole.items.every(isSettled);
  return known ? whole.items.includes(part) : UNKNOWN;
}

/** `==` or `!=`. Where it depends on the environment, the result remembers how it goes by default. */
function compare(left: Value, right: Value, wanted: boolean): Value {
  const same = equal(left, right);
  if (same !== undefined) return same === wanted;
  const [first, second] = [byDefault(left), byDefault(right)];
  // A variable that is compared with a word, such as "production", chooses among modes, and none is the default.
  const isMode = (variable: Value, word: Value): boolean =>
    is("unknown", variable) && isSettled(word) && /\w/.test(word) && !SWITCH.test(word);
  const usual = isMode(left, right) || isMode(right, left) ? undefined : equal(first.value, second.value);
  return usual === undefined ? UNKNOWN : usualTruth(usual === wanted, first.notes + second.notes);
}

/** `!value`. */
export function negate(value: Value): Value {
  const truth = truthOf(value);
  if (truth !== undefined) return !truth;
  const defaultBranch = defaultBranchOf(value);
  return defaultBranch ? usualTruth(!defaultBranch.taken, defaultBranch.notes) : UNKNOWN;
}

function both(machine: Machine, left: Value, right: () => Value): Value {
  const truth = truthOf(left);
  if (truth !== undefined) return truth ? right() : left;
  const defaultBranch = defaultBranchOf(left);
  const result = conditionally(machine, right, defaultBranch);
  if (!defaultBranch) return either([false, result, UNKNOWN]);
  if (defaultBranch.taken) return preferring(result, [false, UNKNOWN], defaultBranch.notes);
  return preferring(byDefault(left).value, [false, result, UNKNOWN], defaultBranch.notes);
}

/** `||`, `??` and a parameter's default. */
function orElse(machine: Machine, operator: Operator, left: Value, right: () => Value): Value {
  if (is("unknown", left) && left.env !== undefined) return withDefault(left.env, right());
  const falls = (value: Value): boolean => (operator === "||" ? truthOf(value) === false : value === undefined);
  const { value: usual, notes } = byDefault(left);
  if (typeof left === "string" && !isSettled(left)) return falls(usual) ? preferring(right(), [UNKNOWN], notes) : left;
  const kept = optionsOf(left).filter((option) => !falls(option));
  if (kept.length === 0) return right();
  if (kept.length === optionsOf(left).length && truthOf(left) !== undefined) return left;
  const fallback = conditionally(machine, right);
  if (notes && falls(usual)) return preferring(fallback, kept, notes);
  return notes && truthOf(usual) ? preferring(usual, [...kept, fallback], notes) : either([...kept, fallback]);
}

/** Applies an operator. The right side is evaluated only if it could be needed. */
export function operate(machine: Machine, operator: Operator, left: Value, right: () => Value): Value {
  if (operator === "+") return add(left, right());
  if (operator === "in") return contains(right(), left);
  if (operator === "==" || operator === "!=") return compare(left, right(), operator === "==");
  return operator === "&&" ? both(machine, left, right) : orElse(machine, operator, left, right);
}

/** An environment variable with a default is taken at its default, and the value remembers that. */
export function withDefault(variable: string, given: Value): Value {
  const fallback = unlessSecret(variable, given);
  if (typeof fallback === "string" || typeof fallback === "number") return assumed(String(fallback), variable);
  if (is("unknown", fallback) && fallback.env === undefined && !fallback.parameter) return fallback;
  return fallback === undefined
    ? { kind: "unknown", env: variable }
    : preferring(fallback, [UNKNOWN], assumed("", variable));
}

/** The value of a conditional expression. */
export function choose(machine: Machine, test: Value, then: () => Value, otherwise: () => Value): Value {
  const truth = truthOf(test);
  if (truth !== undefined) return truth ? then() : otherwise();
  const defaultBranch = defaultBranchOf(test);
  const [first, second] = [
    conditionally(machine, then, defaultBranch),
    conditionally(machine, otherwise, opposite(defaultBranch)),
  ];
  if (!defaultBranch) return either([first, second]);
  const [usual, other] = defaultBranch.taken ? [first, second] : [second, first];
  return preferring(usual, typeof test === "string" ? [other, UNKNOWN] : [other], defaultBranch.notes);
}
