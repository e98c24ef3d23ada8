// Evaluates expressions.

import type { Argument, Entry, Expr } from "../../model/program.ts";
import { assign } from "./assign.ts";
import { callValue, makeClosure } from "./call.ts";
import { declareClass } from "./classes.ts";
import { dataValue } from "./data.ts";
import { importModule, requireModule } from "./load.ts";
import type { Machine } from "./machine.ts";
import { entriesOf, itemsOf, memberOf } from "./member.ts";
import { choose, negate, operate } from "./operators.ts";
import { type Scope, scopeOf, valueIn } from "./scope.ts";
import { unlessSecret, withoutKeys } from "./secrets.ts";
import { isOptionalBase, looksLikeRoute } from "./spelling.ts";
import { tableMethod } from "./table-methods.ts";
import { concatenate, markOverridable, nameOf, replaceable } from "./text.ts";
import { type Call, is, MAX_ITEMS, NO_KEYWORDS, named, type Table, tableOf, UNKNOWN, type Value } from "./values.ts";

// Well inside every runtime's stack, so that all of them stop at the same place.
const MAX_DEPTH = 400;

/** Evaluates the arguments of a call, or the items of a list. */
export function evaluateArguments(
  machine: Machine,
  scope: Scope,
  list: readonly Argument[],
): Pick<Call, "args" | "keywords"> {
  const args: Value[] = [];
  let keywords: Map<string, Value> | undefined;
  for (const item of list) {
    if (!Array.isArray(item) || (item[0] !== "spread" && item[0] !== "keyword"))
      args.push(evaluate(machine, scope, item));
    else if (item[0] === "spread")
      args.push(...(args.length > MAX_ITEMS ? [UNKNOWN] : itemsOf(machine, evaluate(machine, scope, item[1]))));
    else {
      const given = evaluate(machine, scope, item[2]);
      const { entries, open } =
        item[1] === "**" ? entriesOf(machine, given) : { entries: [[item[1], given] as const], open: false };
      keywords ??= new Map();
      for (const [name, value] of entries) keywords.set(name, value);
      if (open) keywords.set("**", UNKNOWN);
    }
  }
  return { args, keywords: keywords ?? NO_KEYWORDS };
}

function spreadInto(machine: Machine, table: Table, source: Value): void {
  if (is("native", source) && source.spreads) {
    for (const [name, old] of table.fields)
      table.fields.set(
        name,
        operate(machine, "default", source.get?.(name), () => old),
      );
    Object.assign(table, { host: source, open: true });
    return;
  }
  const spread = entriesOf(machine, source);
  if (spread.open && !(is("unknown", source) && source.parameter)) markOverridable(table);
  for (const [name, value] of spread.entries) {
    // `...(flag && { base })` leaves the earlier value where it adds none.
    const earlier = is("either", source) && is("either", value) ? table.fields.get(name) : undefined;
    table.fields.set(name, earlier === undefined ? value : operate(machine, "default", value, () => earlier));
  }
  table.open ||= spread.open;
}

function evaluateObject(machine: Machine, scope: Scope, entries: readonly Entry[]): Value {
  const table = tableOf(undefined, machine.unknownConditions);
  table.rich = machine.semanticsOf(scope.file).richCollections;
  for (const entry of entries) {
    const first = evaluate(machine, scope, entry[0]);
    if (entry.length === 1) {
      spreadInto(machine, table, first);
      continue;
    }
    const name = nameOf(first);
    const value = evaluate(machine, scope, entry[1]);
    const isMadeHere = Array.isArray(entry[1]) && (entry[1][0] === "fn" || entry[1][0] === "call");
    if (name === undefined) table.open = true;
    else table.fields.set(name, isMadeHere ? named(name, value) : unlessSecret(name, value));
  }
  return table;
}

function lookUp(machine: Machine, scope: Scope, name: string): Value {
  const owner = scopeOf(scope, name);
  return owner ? valueIn(owner, name) : machine.semanticsOf(scope.file).global(machine, scope.file, name);
}

function evaluateOperator(machine: Machine, scope: Scope, expr: Extract<Expr, ["op", ...unknown[]]>): Value {
  const left = evaluate(machine, scope, expr[2]);
  const right = (): Value => evaluate(machine, scope, expr[3]);
  return isOptionalBase(expr, left) ? replaceable(right()) : operate(machine, expr[1], left, right);
}

function evaluateChoice(machine: Machine, scope: Scope, expr: Extract<Expr, ["cond", ...unknown[]]>): Value {
  const arm = (at: 2 | 3) => (): Value => evaluate(machine, scope, expr[at]);
  return choose(machine, evaluate(machine, scope, expr[1]), arm(2), arm(3));
}

// It runs for every expression. A closure here would cost each of them an allocation.
function step(machine: Machine, scope: Scope, expr: Extract<Expr, unknown[]>): Value {
  switch (expr[0]) {
    case "none":
      return undefined;
    case "id":
      return lookUp(machine, scope, expr[1]);
    case "get": {
      const object = evaluate(machine, scope, expr[1]);
      // A dictionary's `.items` is its method, whatever keys it has. A subscript is never a bare string.
      const method = is("table", object) && typeof expr[2] === "string" ? tableMethod(object, expr[2]) : undefined;
      if (method) return method;
      const key = evaluate(machine, scope, expr[2]);
      const name = nameOf(key);
      return name === undefined && is("native", object)
        ? (object.getUnknown?.(key) ?? UNKNOWN)
        : memberOf(machine, object, name);
    }
    case "call": {
      const callee = evaluate(machine, scope, expr[1]);
      const site = { file: scope.file, line: expr[3] };
      const { args, keywords } = evaluateArguments(machine, scope, expr[2]);
      const call = { args, keywords, site, written: expr[2], callee: expr[1] };
      if (looksLikeRoute(machine, expr[1], callee, call))
        machine.strays.push({ ...site, speculation: machine.speculation, written: expr[1] });
      return callValue(machine, callee, call);
    }
    case "text":
      return concatenate(evaluateArguments(machine, scope, expr[1]).args);
    case "op":
      return evaluateOperator(machine, scope, expr);
    case "not":
      return negate(evaluate(machine, scope, expr[1]));
    case "cond":
      return evaluateChoice(machine, scope, expr);
    case "list":
      return {
        kind: "list",
        items: evaluateArguments(machine, scope, expr[1]).args,
        unknownConditions: machine.unknownConditions,
        rich: machine.semanticsOf(scope.file).richCollections,
      };
    case "object":
      return evaluateObject(machine, scope, expr[1]);
    case "data":
      return dataValue(JSON.parse(expr[1]));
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
      return assign(machine, scope, expr[1], evaluate(machine, scope, expr[2]));
    default:
      return UNKNOWN;
  }
}

/** Starts one step of bounded work, which ends with `machine.depth--`. Past the bounds, the entry point gets a gap. */
export function startStep(machine: Machine): boolean {
  const isAllowed = --machine.fuel >= 0 && machine.depth < MAX_DEPTH;
  if (isAllowed) machine.depth++;
  else machine.exhausted = true;
  return isAllowed;
}

/** Takes one such step. Past the bounds the result is unknown. */
export function withinBounds(machine: Machine, work: () => Value): Value {
  if (!startStep(machine)) return UNKNOWN;
  const result = work();
  machine.depth--;
  return result;
}

/** The value of an expression. */
export function evaluate(machine: Machine, scope: Scope, expr: Expr): Value {
  if (typeof expr !== "object") return typeof expr === "string" ? withoutKeys(expr) : expr;
  if (expr === null || !startStep(machine)) return UNKNOWN;
  const result = step(machine, scope, expr);
  machine.depth--;
  return result;
}
