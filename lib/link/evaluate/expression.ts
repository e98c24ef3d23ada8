// Evaluates expressions.
import type { Argument, Entry, Expr, Operator } from "../../extract/program.ts";
import { isPython } from "../modules/modules.ts";
import { globalNamed } from "./builtins.ts";
import { callValue, makeClosure } from "./call.ts";
import { declareClass } from "./classes.ts";
import { importModule, requireModule, starImported } from "./load.ts";
import { inDoubt, type Machine } from "./machine.ts";
import { entriesOf, itemsOf, memberOf } from "./member.ts";
import { tableMethod } from "./methods.ts";
import { type Scope, scopeOf, valueIn } from "./scope.ts";
import { looksLikeRoute } from "./spelling.ts";
import { assumed, concatenate, isSettled, nameOf, notesOf, plain, truthOf } from "./text.ts";
import { type Call, either, is, listOf, optionsOf, tableOf, UNKNOWN, type Value } from "./values.ts";

// Well inside every runtime's stack, so that all of them stop at the same place.
const MAX_DEPTH = 400;
const MAX_ITEMS = 10_000;

/** Evaluates the arguments of a call, or the items of a list. */
export function evaluateArguments(
  machine: Machine,
  scope: Scope,
  list: readonly Argument[],
): Omit<Call, "site"> & { keywords: Map<string, Value> } {
  const args: Value[] = [];
  const keywords = new Map<string, Value>();
  for (const item of list) {
    if (!Array.isArray(item) || (item[0] !== "spread" && item[0] !== "keyword"))
      args.push(evaluate(machine, scope, item));
    else if (item[0] === "spread")
      args.push(...(args.length > MAX_ITEMS ? [UNKNOWN] : itemsOf(machine, evaluate(machine, scope, item[1]))));
    else if (item[1] !== "**") keywords.set(item[1], evaluate(machine, scope, item[2]));
    else {
      const { entries, open } = entriesOf(machine, evaluate(machine, scope, item[2]));
      for (const [name, value] of entries) keywords.set(name, value);
      if (open) keywords.set("**", UNKNOWN);
    }
  }
  return { args, keywords };
}

function evaluateObject(machine: Machine, scope: Scope, entries: readonly Entry[]): Value {
  const table = { ...tableOf([], machine.doubt), python: isPython(scope.file) };
  for (const entry of entries) {
    const first = evaluate(machine, scope, entry[0]);
    if (entry.length === 1) {
      const spread = entriesOf(machine, first);
      for (const [name, value] of spread.entries) table.fields.set(name, value);
      table.open ||= spread.open;
      continue;
    }
    const name = nameOf(first);
    const value = evaluate(machine, scope, entry[1]);
    if (name === undefined) table.open = true;
    else table.fields.set(name, value);
  }
  return table;
}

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

function operate(machine: Machine, operator: Operator, left: Value, right: () => Value): Value {
  if (operator === "+") return add(left, right());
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

function choose(machine: Machine, test: Value, then: () => Value, otherwise: () => Value): Value {
  // `prefix ? `/${prefix}` : ""` follows the default that `prefix` is taken at.
  if (typeof test === "string" && !isSettled(test) && nameOf(test) !== undefined) {
    const chosen = plain(test) === "" ? otherwise() : then();
    if (typeof chosen === "string") return notesOf(test) + chosen;
  }
  const truth = truthOf(test);
  if (truth !== undefined) return truth ? then() : otherwise();
  return inDoubt(machine, () => either([then(), otherwise()]));
}

/** Gives a name its value. Under a condition that is not settled, the old value remains possible. */
export function rebind(
  machine: Machine,
  holder: { doubt: number },
  names: Scope["names"],
  name: string,
  value: Value,
): void {
  const old = names.get(name);
  const doubtful = holder.doubt < machine.doubt && names.has(name) && typeof old !== "function";
  names.set(name, doubtful && (old !== undefined || typeof value !== "object") ? either([old, value]) : value);
}

function assign(machine: Machine, scope: Scope, target: Expr, value: Value): Value {
  if (!Array.isArray(target)) return value;
  if (target[0] === "id") {
    const owner = scopeOf(scope, target[1]) ?? scope;
    rebind(machine, owner, owner.names, target[1], value);
  } else if (target[0] === "get") {
    const key = nameOf(evaluate(machine, scope, target[2]));
    for (const object of optionsOf(evaluate(machine, scope, target[1]))) {
      if (is("table", object) && key === undefined) object.open = true;
      else if (is("table", object) && key !== undefined) rebind(machine, object, object.fields, key, value);
      else if (is("class", object) && key !== undefined) object.statics.set(key, value);
      else if (is("function", object) && key !== undefined) object.fields = new Map(object.fields).set(key, value);
      else if (is("native", object) && key !== undefined) object.set?.(key, value);
    }
  }
  return value;
}

function lookUp(machine: Machine, scope: Scope, name: string): Value {
  const owner = scopeOf(scope, name);
  if (owner) return valueIn(owner, name);
  return (
    (isPython(scope.file) ? starImported(machine, scope.file, name) : undefined) ??
    globalNamed(machine, scope.file, name)
  );
}

function step(machine: Machine, scope: Scope, expr: Extract<Expr, unknown[]>): Value {
  const value = (inner: Expr): Value => evaluate(machine, scope, inner);
  switch (expr[0]) {
    case "none":
      return undefined;
    case "id":
      return lookUp(machine, scope, expr[1]);
    case "get": {
      const object = value(expr[1]);
      // A dictionary's `.items` is its method, whatever keys it has. A subscript is never a bare string.
      const method = is("table", object) && typeof expr[2] === "string" ? tableMethod(object, expr[2]) : undefined;
      return method ?? memberOf(machine, object, nameOf(value(expr[2])));
    }
    case "call": {
      const callee = value(expr[1]);
      const site = { file: scope.file, line: expr[3] };
      const call = { ...evaluateArguments(machine, scope, expr[2]), site, written: expr[2] };
      if (is("unknown", callee) && looksLikeRoute(expr[1], call))
        machine.strays.push({ ...site, trial: machine.trial });
      return callValue(machine, callee, call);
    }
    case "text":
      return concatenate(expr[1].map(value));
    case "op":
      return operate(machine, expr[1], value(expr[2]), () => value(expr[3]));
    case "not": {
      const truth = truthOf(value(expr[1]));
      return truth === undefined ? UNKNOWN : !truth;
    }
    case "cond":
      return choose(
        machine,
        value(expr[1]),
        () => value(expr[2]),
        () => value(expr[3]),
      );
    case "list":
      return listOf(evaluateArguments(machine, scope, expr[1]).args);
    case "object":
      return evaluateObject(machine, scope, expr[1]);
    case "fn":
      return makeClosure(machine, { kind: "function", code: expr[1], scope });
    case "class":
      return declareClass(machine, scope, expr[1]);
    case "import":
      return importModule(machine, scope.file, expr[1]);
    case "require":
      return requireModule(machine, scope.file, expr[1]);
    case "env":
      return { kind: "unknown", env: expr[1] };
    case "assign":
      return assign(machine, scope, expr[1], value(expr[2]));
  }
}

/** Takes one step of bounded work. Past the bounds the result is unknown, and the entry point gets a gap. */
export function withinBounds(machine: Machine, work: () => Value): Value {
  if (--machine.fuel < 0 || machine.depth >= MAX_DEPTH) {
    machine.exhausted = true;
    return UNKNOWN;
  }
  machine.depth++;
  const result = work();
  machine.depth--;
  return result;
}

/** The value of an expression. */
export function evaluate(machine: Machine, scope: Scope, expr: Expr): Value {
  if (expr === null) return UNKNOWN;
  return typeof expr === "object" ? withinBounds(machine, () => step(machine, scope, expr)) : expr;
}
