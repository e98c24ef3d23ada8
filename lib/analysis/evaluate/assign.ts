// Assignments to names, fields and items.

import type { Expr } from "../../model/program.ts";
import { assignedConditionally, defaultBranchSince } from "./defaults.ts";
import { evaluate } from "./expression.ts";
import type { Machine } from "./machine.ts";
import { type Scope, scopeOf } from "./scope.ts";
import { unlessSecret } from "./secrets.ts";
import { isSettled, nameOf, replaceable } from "./text.ts";
import { either, is, type List, named, optionsOf, type Table, type Value } from "./values.ts";

/** Gives a name its value. Under a condition that is not settled, the old value remains possible. */
export function rebind(
  machine: Machine,
  holder: { unknownConditions: number },
  names: Scope["names"],
  name: string,
  value: Value,
): void {
  const old = names.get(name);
  const isConditional =
    holder.unknownConditions < machine.unknownConditions && names.has(name) && typeof old !== "function";
  names.set(
    name,
    isConditional && (old !== undefined || typeof value !== "object")
      ? assignedConditionally(machine, holder.unknownConditions, old, value)
      : value,
  );
}

/** A field that is added under an unsettled condition may be missing at run time. */
function setField(machine: Machine, table: Table, key: string, value: Value): void {
  const optional = machine.unknownConditions > table.unknownConditions && !table.fields.has(key) && !table.of;
  if (optional && !isSettled(value) && defaultBranchSince(machine, table.unknownConditions)?.taken === false)
    table.fields.set(key, assignedConditionally(machine, table.unknownConditions, undefined, value));
  else rebind(machine, table, table.fields, key, optional ? replaceable(value) : value);
}

function setItem(machine: Machine, list: List, key: string | undefined, value: Value): void {
  const index = Number(key);
  if (!Number.isInteger(index) || index < 0 || index > list.items.length) list.loose = true;
  else
    list.items[index] =
      machine.unknownConditions > (list.unknownConditions ?? 0) ? either([list.items[index], value]) : value;
}

/** Assigns a value to what an expression names, and returns it. */
export function assign(machine: Machine, scope: Scope, target: Expr, value: Value): Value {
  if (!Array.isArray(target)) return value;
  if (target[0] === "id") {
    const owner =
      scopeOf(scope, target[1]) ??
      machine.semanticsOf(scope.file).globalScope?.(machine, scope.file, target[1]) ??
      scope;
    rebind(machine, owner, owner.names, target[1], unlessSecret(target[1], value));
  } else if (target[0] === "get") {
    const key = nameOf(evaluate(machine, scope, target[2]));
    if (key !== "exports") named(key, value);
    for (const object of optionsOf(evaluate(machine, scope, target[1]))) {
      if (is("table", object) && key === undefined) object.open = true;
      else if (is("table", object) && key !== undefined) setField(machine, object, key, unlessSecret(key, value));
      else if (is("list", object)) setItem(machine, object, key, value);
      else if (is("class", object) && key !== undefined) object.statics.set(key, value);
      else if (is("function", object) && key !== undefined) object.fields = new Map(object.fields).set(key, value);
      else if (is("native", object) && key !== undefined) object.set?.(key, value);
    }
  }
  return value;
}
