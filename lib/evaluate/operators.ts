// Operators and conditional expressions, over values that may be known only in part.
import type { Operator } from "../model/program.ts";
import { inDoubt, type Machine } from "./machine.ts";
import { assumed, concatenate, isSettled, nameOf, notesOf, plain, truthOf } from "./text.ts";
import { either, is, listOf, MAX_ITEMS, optionsOf, UNKNOWN, type Value } from "./values.ts";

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

/** Applies an operator. The right side is evaluated only if it could be needed. */
export function operate(machine: Machine, operator: Operator, left: Value, right: () => Value): Value {
  if (operator === "+") return add(left, right());
  if (operator === "in") return contains(right(), left);
  if (operator === "==" || operator === "!=") {
    const same = equal(left, right());
    return same === undefined ? UNKNOWN : same === (operator === "==");
  }
  const truth = truthOf(left);
  if (operator === "&&")
    return truth === undefined ? either([false, inDoubt(machine, right), UNKNOWN]) : truth ? right() : left;
  if (is("unknown", left) && left.env !== undefined) return withDefault(left.env, right());
  if (typeof left === "string" && !isSettled(left)) {
    return operator === "||" && plain(left) === "" ? concatenate([notesOf(left), right()]) : left;
  }
  const falls = (value: Value): boolean => (operator === "||" ? truthOf(value) === false : value === undefined);
  const kept = optionsOf(left).filter((option) => !falls(option));
  if (kept.length === 0) return right();
  const settled = kept.length === optionsOf(left).length && truth !== undefined;
  return settled ? left : either([...kept, inDoubt(machine, right)]);
}

/** An environment variable with a default is taken at its default, and the string remembers that. */
export function withDefault(variable: string, fallback: Value): Value {
  if (typeof fallback === "string" || typeof fallback === "number") return assumed(String(fallback), variable);
  return is("unknown", fallback) ? fallback : fallback === undefined ? { kind: "unknown", env: variable } : UNKNOWN;
}

/** The value of a conditional expression. */
export function choose(machine: Machine, test: Value, then: () => Value, otherwise: () => Value): Value {
  // `prefix ? `/${prefix}` : ""` follows the default that `prefix` is taken at.
  if (typeof test === "string" && !isSettled(test) && nameOf(test) !== undefined) {
    const chosen = plain(test) === "" ? otherwise() : then();
    if (typeof chosen === "string") return notesOf(test) + chosen;
  }
  const truth = truthOf(test);
  if (truth !== undefined) return truth ? then() : otherwise();
  return inDoubt(machine, () => either([then(), otherwise()]));
}
