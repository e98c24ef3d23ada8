// Runs statements. Where a condition is known only at run time both branches run, as either could serve a route.

import type { Expr, Stmt } from "../model/program.ts";
import { rebind } from "./assign.ts";
import { evaluate, withinBounds } from "./expression.ts";
import { inDoubt, type Machine } from "./machine.ts";
import { loopItems } from "./member.ts";
import { innerScope, type Scope, scopeOf } from "./scope.ts";
import { truthOf } from "./text.ts";
import { is, named, type Value } from "./values.ts";

/** How a block was left before its end, if it certainly was. */
type Exit = "return" | "skip" | "stop" | undefined;

/** Where `var` or `global` puts a name. */
function homeOf(machine: Machine, scope: Scope, name: string): Scope {
  if (!machine.semanticsOf(scope.file).blockScopes) return scopeOf(scope.outer, name) ?? scope;
  return scope.block && scope.outer ? homeOf(machine, scope.outer, name) : scope;
}

function declare(machine: Machine, scope: Scope, name: string, expr: Expr): void {
  const value = named(name, evaluate(machine, scope, expr));
  const home = scope.lifted?.get(name) ?? scope;
  const startsEmpty = Array.isArray(expr) && expr[0] === "list" && expr[1].length === 0;
  if (startsEmpty && !home.outer && is("list", value)) value.registry = true;
  rebind(machine, home, home.names, name, value);
}

/** Runs a block, adding to `returned` each value that it may return. */
export function runBlock(machine: Machine, scope: Scope, body: readonly Stmt[], returned: Value[]): Exit {
  const nested = (block: readonly Stmt[], item?: [name: string, value: Value]): Exit => {
    const { blockScopes } = machine.semanticsOf(scope.file);
    const inner: Scope = blockScopes ? { ...innerScope(scope, machine.doubt), block: true } : scope;
    if (item) inner.names.set(...item);
    let exit: Exit;
    withinBounds(machine, () => {
      exit = runBlock(machine, inner, block, returned);
      return undefined;
    });
    return exit;
  };

  for (const statement of body) {
    if (machine.fuel < 0) return undefined;
    switch (statement[0]) {
      case "let":
        declare(machine, scope, statement[1], statement[2]);
        break;
      case "outer":
        scope.lifted = (scope.lifted ?? new Map()).set(statement[1], homeOf(machine, scope, statement[1]));
        break;
      case "lazy":
        scope.names.set(statement[1], () => evaluate(machine, scope, statement[2]));
        break;
      case "do":
        evaluate(machine, scope, statement[1]);
        break;
      case "return":
        returned.push(evaluate(machine, scope, statement[1]));
        return "return";
      case "skip":
      case "stop":
        return statement[0];
      case "if": {
        const [, test, then, otherwise] = statement;
        const truth = truthOf(evaluate(machine, scope, test));
        const exits =
          truth === undefined
            ? inDoubt(machine, () => [nested(then), nested(otherwise)])
            : [nested(truth ? then : otherwise)];
        if (exits.every((exit) => exit !== undefined))
          return exits.includes("skip") ? "skip" : exits.includes("stop") ? "stop" : "return";
        break;
      }
      case "for": {
        const [, name, items, block] = statement;
        for (const item of loopItems(machine, evaluate(machine, scope, items))) {
          const run = (): Exit => nested(block, [name, item]);
          const exit = is("unknown", item) ? void inDoubt(machine, run) : run();
          if (exit === "return") return exit;
          if (exit === "stop") break;
        }
        break;
      }
    }
  }
  return undefined;
}
