import { type ClassSyntax, lowerClasses, type MemberParts } from "../../../analysis/tree-sitter/classes.ts";
import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import type { Lowerer } from "../../../analysis/tree-sitter/lower.ts";
import { childOf, childrenOf, lineOf, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import type { Expr, Stmt } from "../../../model/program.ts";
import { basesOf, modifiersOf, TYPES } from "../syntax.ts";
import { isRelation, lowerFunction } from "./functions.ts";

/** Whether a class looks like an Eloquent model, though it may inherit from one of the project's. */
export function isModel(node: Node): boolean {
  const parent = textAt(childOf(node, "base_clause"), 0);
  return /(?:Model|Eloquent)$/.test(parent) || (parent !== "" && (/\$fillable\b/.test(node.text) || isRelation(node)));
}

/** A relation is lowered to its kind and its model. */
function relationOf(method: Node, lower: Lowerer): Expr | undefined {
  const call = method
    .descendantsOfType("member_call_expression")
    .find((each) => textAt(each, "object") === "$this" && isRelation(each));
  if (!call || childrenOf(partOf(method, "parameters")).length > 0) return undefined;
  const related = lower.args(childrenOf(partOf(call, "arguments")).slice(0, 1));
  return ["fn", { body: [["return", ["list", [textAt(call, "name"), ...related]]]], line: lineOf(call) }];
}

/** A method. */
export function lowerMethod(node: Node, lower: Lowerer): Expr {
  return (isRelation(node) && relationOf(node, lower)) || lowerFunction(node, lower);
}

function properties(node: Node): MemberParts[] {
  return childrenOf(node, "property_element").map((each) => ({
    name: partOf(partOf(each, "name"), 0),
    type: partOf(node, "type"),
    value: partOf(each, "default_value"),
  }));
}

/** A declaration's attributes. A class whose docblock gives a prefix has that comment too, as one that is not known. */
export function attributesOf(node: Node): Node[] {
  const written = childrenOf(partOf(node, "attributes")).flatMap((group) => childrenOf(group));
  const comment = node.type === "class_declaration" ? node.previousNamedSibling : undefined;
  return comment?.type === "comment" && /\* *@Route\(/.test(comment.text) ? [...written, comment] : written;
}

/** Binds each class. */
export function classesOf(nodes: readonly Node[], lower: Lowerer): Stmt[] {
  const syntax: ClassSyntax = {
    types: TYPES,
    modifiers: (node) => [
      ...modifiersOf(node).filter((word) => word !== "public" && word !== "final"),
      ...(node.type === "interface_declaration" || node.type === "trait_declaration" ? ["interface"] : []),
    ],
    bases: basesOf,
    body: (node) =>
      childrenOf(partOf(node, "body")).flatMap((each) => [
        ...childrenOf(partOf(each, "parameters"), "property_promotion_parameter"),
        each,
      ]),
    members: {
      property_declaration: properties,
      property_promotion_parameter: (node) => [{ name: partOf(partOf(node, "name"), 0), type: partOf(node, "type") }],
      const_declaration: (node) =>
        childrenOf(node, "const_element").map((each) => ({ name: partOf(each, 0), value: partOf(each, 1) })),
      enum_case: (node) => [{ name: partOf(node, "name"), value: partOf(node, "value") }],
      method_declaration: (node) => [{ name: partOf(node, "name"), method: true }],
    },
  };
  return lowerClasses(nodes, lower, syntax);
}
