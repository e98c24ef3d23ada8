// Reduces Python statements to the linker's small language.

import type { Expr, Stmt } from "../../../model/program.ts";
import { EXTEND, YIELDED } from "../code.ts";
import { envReadOf } from "../env.ts";
import { importsOf, lowerImport } from "../imports.ts";
import { assignmentOf, definitionOf, fieldOf, operatorOf } from "../nodes.ts";
import type { PyNode } from "../syntax.ts";
import { lowerDefinition } from "./definition.ts";
import { lower } from "./expression.ts";
import { couldRoute, type Lowering } from "./relevance.ts";

const UNPACKING = /^(?:pattern_list|tuple_pattern|list_pattern)$/;

/** Binds the left side of an assignment or a loop, which may unpack. */
export function bindTarget(source: Lowering, target: PyNode | undefined, value: Expr): Stmt[] {
  if (!target) return [];
  if (target.type === "identifier") return [["let", source.textOf(target), value]];
  if (!UNPACKING.test(target.type))
    return envReadOf(source, target) ? [] : [["do", ["assign", lower(source, target), value]]];
  const { children } = target;
  const whole: Expr = ["id", `%unpacked${target.size}`];
  const rest = children.findIndex(({ type }) => type === "list_splat_pattern");
  const parts = children.flatMap((each, index) => {
    if (index === rest) return bindTarget(source, each.children[0], null);
    return bindTarget(source, each, ["get", whole, rest >= 0 && index > rest ? index - children.length : index]);
  });
  return [["let", whole[1], value], ...parts];
}

/** An `if` with its `elif` and `else` clauses. */
function lowerBranches(source: Lowering, [clause, ...rest]: PyNode[]): Stmt[] {
  if (!clause) return [];
  const test = fieldOf(clause, "condition");
  if (!test) return lowerBlock(source, fieldOf(clause, "body"));
  return [["if", lower(source, test), lowerBlock(source, fieldOf(clause, "consequence")), lowerBranches(source, rest)]];
}

function lowerFor(source: Lowering, node: PyNode): Stmt {
  const target = fieldOf(node, "left");
  const items = lower(source, fieldOf(node, "right"));
  const body = [...bindTarget(source, target, ["id", "%item"]), ...lowerBlock(source, fieldOf(node, "body"))];
  return ["for", "%item", items, body];
}

/** An `except` counts only if it could add a route: its other values are not the usual ones. */
function lowerTry(source: Lowering, node: PyNode): Stmt[] {
  const usual = lowerBlock(source, node);
  const handlers = node.children.filter((each) => each.type === "except_clause" && couldRoute(source, each));
  const blocks = handlers.map(({ children }) => lowerBlock(source, children.at(-1)));
  const caught = blocks.map((block): Stmt => ["if", null, block, []]);
  // A stand-in for what could not be imported runs first, so that the import keeps the name.
  const imported = new Set(usual.flatMap((each) => (each[0] === "lazy" ? each[1] : [])));
  const standsIn = blocks.flat().some((each) => (each[0] === "let" || each[0] === "lazy") && imported.has(each[1]));
  return standsIn ? [...caught, ...usual] : [...usual, ...caught];
}

function lowerAssignment(source: Lowering, node: PyNode): Stmt[] {
  const { targets, value } = assignmentOf(node);
  const [head, ...others] = targets;
  if (!value) return [];
  const aliases = others.flatMap((target) => bindTarget(source, target, lower(source, head)));
  return [...bindTarget(source, head, lower(source, value)), ...aliases];
}

function lowerStatement(source: Lowering, node: PyNode): Stmt[] {
  const defined = definitionOf(source, node);
  if (defined) return lowerDefinition(source, defined);
  const [first, second] = node.children;
  switch (node.type) {
    case "import_statement":
    case "import_from_statement":
      return importsOf(source, node).flatMap(lowerImport);
    case "assignment":
      return lowerAssignment(source, node);
    case "type_alias_statement":
      return first?.type === "identifier" ? [["lazy", source.textOf(first), lower(source, second)]] : [];
    case "augmented_assignment": {
      const sum: Expr = ["call", ["id", EXTEND], [lower(source, first), lower(source, second)], 0];
      return bindTarget(source, first, operatorOf(source, node) === "+=" ? sum : null);
    }
    case "call":
    case "await": {
      const value = lower(source, node);
      return Array.isArray(value) && value[0] === "call" ? [["do", value]] : [];
    }
    case "yield": {
      const method = /^yield\s+from\b/.test(source.textOf(node)) ? "extend" : "append";
      return [["do", ["call", ["get", ["id", YIELDED], method], [lower(source, first)], 0]]];
    }
    case "return_statement":
      return [["return", first ? lower(source, first) : ["none"]]];
    case "continue_statement":
      return [["skip"]];
    case "break_statement":
      return [["stop"]];
    case "global_statement":
    case "nonlocal_statement":
      return node.children.map((name) => ["outer", source.textOf(name)]);
    case "while_statement":
      return [["for", "%item", null, lowerBlock(source, fieldOf(node, "body"))]];
    case "match_statement":
      return (fieldOf(node, "body")?.children ?? []).map((clause) => [
        "if",
        null,
        lowerBlock(source, fieldOf(clause, "consequence")),
        [],
      ]);
    case "if_statement":
      return lowerBranches(source, [node, ...node.children.filter(({ field }) => field === "alternative")]);
    case "for_statement":
      return [lowerFor(source, node)];
    case "try_statement":
      return lowerTry(source, node);
    case "with_statement":
    case "else_clause":
    case "finally_clause":
    case "expression_statement":
    case "block":
    case "ERROR":
      return lowerBlock(source, node);
    default:
      return [];
  }
}

/** Lowers the statements of a module or a body. */
export function lowerBlock(source: Lowering, block: PyNode | undefined): Stmt[] {
  return (block?.children ?? []).flatMap((node) => lowerStatement(source, node));
}
