// Runs statements. Where a condition is known only at run time both branches run, as either could serve a route.
import type { Stmt } from "../../extract/program.ts";
import { isPython } from "../modules/modules.ts";
import { evaluate, rebind, withinBounds } from "./expression.ts";
import { inDoubt, type Machine } from "./machine.ts";
import { itemsOf } from "./member.ts";
import { innerScope, type Scope } from "./scope.ts";
import { truthOf } from "./text.ts";
import { is, type Value } from "./values.ts";

/** How a block was left before its end, if it certainly was. */
type Exit = "return" | "skip" | undefined;

/** Runs a block, adding to `returned` each value that it may return. */
export function runBlock(machine: Machine, scope: Scope, body: readonly Stmt[], returned: Value[]): Exit {
  const nested = (block: readonly Stmt[], item?: [name: string, value: Value]): Exit => {
    // Python's blocks share their function's names.
    const inner = isPython(scope.file) ? scope : innerScope(scope, machine.doubt);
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
        rebind(machine, scope, scope.names, statement[1], evaluate(machine, scope, statement[2]));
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
        return "skip";
      case "if": {
        const [, test, then, otherwise] = statement;
        const truth = truthOf(evaluate(machine, scope, test));
        const exits =
          truth === undefined
            ? inDoubt(machine, () => [nested(then), nested(otherwise)])
            : [nested(truth ? then : otherwise)];
        if (exits.every((exit) => exit !== undefined)) return exits.includes("skip") ? "skip" : "return";
        break;
      }
      case "for": {
        const [, name, items, block] = statement;
        for (const item of itemsOf(machine, evaluate(machine, scope, items))) {
          if (is("unknown", item)) inDoubt(machine, () => nested(block, [name, item]));
          else if (nested(block, [name, item]) === "return") return "return";
        }
        break;
      }
    }
  }
  return undefined;
}
