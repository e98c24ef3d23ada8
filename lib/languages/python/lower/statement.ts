// Reduces Python statements to the linker's small language.
import type { Expr, Stmt } from "../../../model/program.ts";
import { unlessSecret } from "../../shared/stored-values.ts";
import { envReadOf } from "../env.ts";
import { importsOf, lowerImport } from "../imports.ts";
import { assignmentOf, childOf, definitionOf, type PyNode, type PySource, splitAt } from "../syntax.ts";
import { lowerDefinition } from "./definition.ts";
import { lower, lowerSequence } from "./expression.ts";

/** Binds the left side of an assignment or a loop, which may unpack. */
export function bindTargets(source: PySource, nodes: readonly PyNode[], value: Expr): Stmt[] {
  const [only] = nodes;
  if (!only) return [];
  if (nodes.length > 1) {
    const whole = `%${only.from}`;
    const parts = splitAt(nodes, ",").flatMap((target, index) =>
      bindTargets(source, target.slice(-1), ["get", ["id", whole], index]),
    );
    return [["let", whole, value], ...parts];
  }
  if (/^(?:Tuple|Array|Parenthesized)Expression$/.test(only.type))
    return bindTargets(source, only.children.slice(1, -1), value);
  const name = source.textOf(only);
  const stored = unlessSecret(name, value);
  if (only.type === "VariableName") return [["let", name, stored]];
  return envReadOf(source, only) ? [] : [["do", ["assign", lower(source, only), stored]]];
}

function lowerIf(source: PySource, [keyword, test, body, ...rest]: PyNode[]): Stmt[] {
  if (!keyword) return [];
  if (keyword.type === "else") return lowerBlock(source, test);
  return [["if", lower(source, test), lowerBlock(source, body), lowerIf(source, rest)]];
}

function lowerFor(source: PySource, node: PyNode): Stmt {
  const at = (type: string): number => node.children.findIndex((child) => child.type === type);
  const targets = bindTargets(source, node.children.slice(at("for") + 1, at("in")), ["id", "%item"]);
  const items = lowerSequence(source, node.children.slice(at("in") + 1, at("Body")));
  return ["for", "%item", items, [...targets, ...lowerBlock(source, childOf(node, "Body"))]];
}

function lowerStatement(source: PySource, node: PyNode): Stmt[] {
  const defined = definitionOf(node);
  if (defined) return lowerDefinition(source, defined.definition, defined.decorators);
  const [first, second] = node.children;
  switch (node.type) {
    case "ImportStatement":
      return importsOf(source, node).flatMap(lowerImport);
    case "AssignStatement": {
      const { targets, value } = assignmentOf(node);
      const [head = [], ...others] = targets;
      if (value.length === 0) return [];
      const aliases = others.flatMap((target) => bindTargets(source, target, lowerSequence(source, head)));
      return [...bindTargets(source, head, lowerSequence(source, value)), ...aliases];
    }
    case "UpdateStatement": {
      const sum: Expr = ["op", "+", lower(source, first), lower(source, node.children.at(-1))];
      return bindTargets(source, node.children.slice(0, 1), source.textOf(second) === "+=" ? sum : null);
    }
    case "ExpressionStatement": {
      const value = lower(source, first);
      return Array.isArray(value) && value[0] === "call" ? [["do", value]] : [];
    }
    case "ReturnStatement":
      return [["return", lowerSequence(source, node.children.slice(1))]];
    case "ContinueStatement":
      return [["skip"]];
    case "BreakStatement":
      return [["stop"]];
    case "ScopeStatement":
      return node.children.filter(({ type }) => type === "VariableName").map((name) => ["outer", source.textOf(name)]);
    case "WhileStatement":
      return [["for", "%item", null, lowerBlock(source, childOf(node, "Body"))]];
    case "MatchStatement":
      return (childOf(node, "MatchBody")?.children ?? []).map((clause) => [
        "if",
        null,
        lowerBlock(source, childOf(clause, "Body")),
        [],
      ]);
    case "IfStatement":
      return lowerIf(source, node.children);
    case "ForStatement":
      return [lowerFor(source, node)];
    case "WithStatement":
      return lowerBlock(source, childOf(node, "Body"));
    case "TryStatement":
      // The handlers are left out: they are what runs when all else did not.
      return node.children.flatMap((child, index) =>
        /^(?:try|else|finally)$/.test(node.children[index - 1]?.type ?? "") ? lowerBlock(source, child) : [],
      );
    case "StatementGroup":
      return lowerBlock(source, node);
    default:
      return [];
  }
}

/** Lowers the statements of a module or a body. */
export function lowerBlock(source: PySource, block: PyNode | undefined): Stmt[] {
  return (block?.children ?? []).flatMap((node) => lowerStatement(source, node));
}
