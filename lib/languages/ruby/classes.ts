// Lowers Ruby's classes, modules and constants, each under its whole name.
//
// A class's `decorators` are the declarations in its body, such as `has_many :posts`. Its methods have no bodies.

import type { Lowerer } from "../../analysis/tree-sitter/lower.ts";
import { childrenOf, lineOf, type Node, partOf, textAt } from "../../analysis/tree-sitter/nodes.ts";
import type { ClassCode, Expr, MemberCode, Stmt } from "../../model/program.ts";
import { argumentsOf, bodyOf, isStatic, NAMESPACES, onlyNests, wholeName } from "./syntax.ts";

/** The statements of a class, with those that run in it later or conditionally. */
function statementsOf(node: Node): Node[] {
  return bodyOf(node).flatMap((each) => {
    if (each.type.endsWith("_modifier")) return partOf(each, "body") ?? [];
    if (each.type === "singleton_class") return bodyOf(each);
    if (each.type !== "call") return each;
    const opens = /^(?:included|prepended|class_methods|with_options)$/.test(textAt(each, "method"));
    const inner = opens && partOf(each, "block");
    return inner ? statementsOf(inner) : (argumentsOf(each).find(({ type }) => type === "method") ?? each);
  });
}

/** A call in the body of a class, without its block's body. `self.table_name = x` is a call of `table_name`. */
function declarationOf(node: Node, lower: Lowerer): Expr[] {
  const setter = node.type === "assignment" ? /^(?:self|config)\.(\w+)$/.exec(textAt(node, "left"))?.[1] : undefined;
  const name = setter ?? (node.type === "identifier" ? node.text : textAt(node, "method"));
  if (!name || partOf(node, "receiver")) return [];
  const args = lower.args(setter ? childrenOf(node).slice(1) : argumentsOf(node));
  const block = partOf(node, "block");
  return [["call", ["id", name], block ? [...args, ["fn", { line: lineOf(block) }]] : args, lineOf(node)]];
}

/**
 * A method. One of the class itself has the value that it gives, as `self.table_name_prefix` does. It may be a macro, so
 * its `decorators` are a function that takes its parameters, and then the declarations that it makes.
 */
function memberOf(node: Node, lower: Lowerer): MemberCode[] {
  if (node.type !== "method" && node.type !== "singleton_method") return [];
  const member = { name: textAt(node, "name"), line: lineOf(node) };
  if (!isStatic(node) && textAt(node.parent?.parent, "name") !== "ClassMethods") return [{ ...member, kind: "method" }];
  const body = partOf(node, "body");
  const result = body?.type === "body_statement" ? partOf(body, -1) : body;
  const params = childrenOf(partOf(node, "parameters")).map(({ text }) => /^\**\w*/.exec(text)?.[0] ?? "");
  const decorators: Expr[] = [["fn", { params }], ...statementsOf(node).flatMap((each) => declarationOf(each, lower))];
  return [{ ...member, static: true, value: lower.expr(result), decorators }];
}

function classOf(node: Node, name: string, lower: Lowerer): ClassCode {
  const statements = statementsOf(node);
  return {
    name,
    line: lineOf(node),
    bases: lower.args(childrenOf(partOf(node, "superclass"))),
    decorators: statements.flatMap((each) => declarationOf(each, lower)),
    members: statements.flatMap((each) => memberOf(each, lower)),
  };
}

/** The classes and the constants, in a file, a class or a module. */
export function lowerDeclarations(holder: Node, lower: Lowerer): Stmt[] {
  return (holder.type === "program" ? childrenOf(holder) : bodyOf(holder)).flatMap((node): Stmt[] => {
    if (NAMESPACES.includes(node.type)) {
      const name = wholeName(textAt(node, "name"), node);
      const own: Stmt[] = !onlyNests(node) ? [["let", name, ["class", classOf(node, name, lower)]]] : [];
      return [...own, ...lowerDeclarations(node, lower)];
    }
    if (node.type !== "assignment" || partOf(node, "left")?.type !== "constant") return [];
    return [["lazy", wholeName(textAt(node, "left"), node), lower.expr(partOf(node, "right"))]];
  });
}
