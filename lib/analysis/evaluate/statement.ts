// Runs statements. Where a condition is known only at run time both branches run, as either could serve a route.

import type { Expr, Stmt } from "../../model/program.ts";
import { rebind } from "./assign.ts";
import { defaultBranchOf, opposite, preferring } from "./defaults.ts";
import { evaluate, startStep } from "./expression.ts";
import { conditionally, type Machine } from "./machine.ts";
import { loopItems } from "./member.ts";
import { innerScope, type Scope, scopeOf } from "./scope.ts";
import { unlessSecret } from "./secrets.ts";
import { truthOf } from "./text.ts";
import { either, is, named, type Value } from "./values.ts";

/** How a block was left before its end, if it certainly was. With `usually`, it returns unless a variable is set. */
type Exit = "return" | "skip" | "stop" | "usually" | undefined;

/** What a function may return: by default, and only if one of the variables that `notes` name is set. */
export interface Returns {
  usual: Value[];
  other: Value[];
  notes: string[];
}

/** No return has been met yet. */
export function noReturns(): Returns {
  return { usual: [], other: [], notes: [] };
}

/** The result of a function whose body was left in this way. */
export function resultOf({ usual, other, notes }: Returns, exit: Exit): Value {
  if (exit !== "return") (exit === "usually" ? other : usual).push(undefined);
  return preferring(either(usual), other, notes.join(""));
}

/** Where the returns of code go that does not run by default. */
function unusual(returns: Returns): Returns {
  return { ...returns, usual: returns.other };
}

/** Where `var` or `global` puts a name. */
function homeOf(machine: Machine, scope: Scope, name: string): Scope {
  if (!machine.semanticsOf(scope.file).blockScopes) return scopeOf(scope.outer, name) ?? scope;
  return scope.block && scope.outer ? homeOf(machine, scope.outer, name) : scope;
}

function declare(machine: Machine, scope: Scope, name: string, expr: Expr): void {
  const value = named(name, unlessSecret(name, evaluate(machine, scope, expr)));
  const home = scope.lifted?.get(name) ?? scope;
  const startsEmpty = Array.isArray(expr) && expr[0] === "list" && expr[1].length === 0;
  if (startsEmpty && !home.outer && is("list", value)) value.registry = true;
  rebind(machine, home, home.names, name, value);
}

function runNested(
  machine: Machine,
  scope: Scope,
  block: readonly Stmt[],
  returns: Returns,
  item?: [name: string, value: Value],
): Exit {
  const { blockScopes } = machine.semanticsOf(scope.file);
  const inner = blockScopes ? innerScope(scope, machine.unknownConditions) : scope;
  if (blockScopes) inner.block = true;
  if (item) inner.names.set(...item);
  if (!startStep(machine)) return undefined;
  const exit = runBlock(machine, inner, block, returns);
  machine.depth--;
  return exit;
}

function runIf(
  machine: Machine,
  scope: Scope,
  [, test, then, otherwise]: Extract<Stmt, ["if", ...unknown[]]>,
  returns: Returns,
): Exit {
  const value = evaluate(machine, scope, test);
  const truth = truthOf(value);
  if (truth !== undefined) return runNested(machine, scope, truth ? then : otherwise, returns);
  const defaultBranch = defaultBranchOf(value);
  const before = returns.usual.length + returns.other.length;
  const arm = (block: readonly Stmt[], branch: typeof defaultBranch): Exit =>
    conditionally(
      machine,
      () => runNested(machine, scope, block, branch?.taken === false ? unusual(returns) : returns),
      branch,
    );
  const exits = [arm(then, defaultBranch), arm(otherwise, opposite(defaultBranch))];
  if (defaultBranch && returns.usual.length + returns.other.length > before) returns.notes.push(defaultBranch.notes);
  if (exits.every((exit) => exit !== undefined && exit !== "usually"))
    return exits.includes("skip") ? "skip" : exits.includes("stop") ? "stop" : "return";
  const usual = defaultBranch ? [exits[defaultBranch.taken ? 0 : 1]] : exits;
  return usual.every((exit) => exit === "return" || exit === "usually") ? "usually" : undefined;
}

function runFor(
  machine: Machine,
  scope: Scope,
  [, name, items, block]: Extract<Stmt, ["for", ...unknown[]]>,
  returns: Returns,
): Exit {
  for (const item of loopItems(machine, evaluate(machine, scope, items))) {
    const run = (): Exit => runNested(machine, scope, block, returns, [name, item]);
    const exit = is("unknown", item) ? void conditionally(machine, run) : run();
    if (exit === "return") return exit;
    if (exit === "stop") break;
  }
  return undefined;
}

function runStatement(machine: Machine, scope: Scope, statement: Stmt, returns: Returns): Exit {
  switch (statement[0]) {
    case "let":
      return void declare(machine, scope, statement[1], statement[2]);
    case "outer":
      scope.lifted = (scope.lifted ?? new Map()).set(statement[1], homeOf(machine, scope, statement[1]));
      return undefined;
    case "gap":
      return void machine.gaps.push({ file: scope.file, line: statement[1], reason: statement[2] });
    case "lazy":
      return void scope.names.set(statement[1], () =>
        unlessSecret(statement[1], evaluate(machine, scope, statement[2])),
      );
    case "do":
      return void evaluate(machine, scope, statement[1]);
    case "return":
      returns.usual.push(evaluate(machine, scope, statement[1]));
      return "return";
    case "if":
      return runIf(machine, scope, statement, returns);
    case "for":
      return runFor(machine, scope, statement, returns);
    default:
      return statement[0] === "skip" || statement[0] === "stop" ? statement[0] : undefined;
  }
}

/** Runs a block, adding to `returns` each value that it may return. */
export function runBlock(machine: Machine, scope: Scope, body: readonly Stmt[], returns: Returns): Exit {
  let left: Exit;
  for (const statement of body) {
    if (machine.fuel < 0) return undefined;
    const exit = runStatement(machine, scope, statement, left ? unusual(returns) : returns);
    if (exit === "usually") left = exit;
    else if (exit) return exit;
  }
  return left;
}
