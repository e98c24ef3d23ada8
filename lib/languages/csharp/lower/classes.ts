// Lowers C#'s classes.

import { functionOf } from "../../../analysis/index.ts";
import { type ClassSyntax, lowerClasses, type MemberParts } from "../../../analysis/tree-sitter/classes.ts";
import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import type { Lowerer } from "../../../analysis/tree-sitter/lower.ts";
import { childOf, childrenOf, enclosing, partAt, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import type { ClassCode, Expr, MemberCode, Stmt } from "../../../model/program.ts";
import { basesOf, membersOf, modifiersOf, plainName, receiverOf, TYPES } from "../syntax.ts";
import { initializerOf, localsAround } from "./functions.ts";

/** The words before a declaration, and those that say what else the evaluator must know of it. */
function traitsOf(node: Node): string[] {
  const written = modifiersOf(node).filter((word) => !/^(?:async|readonly|required|sealed|private)$/.test(word));
  const isMethod = node.type === "method_declaration" || node.type === "local_function_statement";
  const accessors = textAt(node, "accessors");
  const implied = {
    interface: node.type === "interface_declaration",
    nested: TYPES.includes(node.type) && enclosing(node, TYPES) !== undefined,
    generic: childOf(node, "type_parameter_list") !== undefined,
    extension: isMethod && receiverOf(node) !== undefined,
    final: isMethod && !written.some((word) => /^(?:virtual|abstract|override)$/.test(word)),
    computed: node.type === "property_declaration" && !/\b(?:set|init)\b|\bget\s*;/.test(accessors),
    getOnly: /^\{\s*get\s*;\s*\}$/.test(accessors),
    field: node.type === "field_declaration",
  };
  return [...written, ...Object.entries(implied).flatMap(([trait, holds]) => (holds ? trait : []))];
}

function fields(node: Node): MemberParts[] {
  const declaration = childOf(node, "variable_declaration");
  return childrenOf(declaration, "variable_declarator").map((each) => ({
    name: partOf(each, "name"),
    type: partOf(declaration, "type"),
    value: initializerOf(each),
  }));
}

function property(node: Node): MemberParts[] {
  const [name, type] = [partOf(node, "name"), partOf(node, "type")];
  const body = partAt(node, "accessors", 0, "body");
  const value = partOf(node, "value") ?? (body?.type === "block" ? partOf(node, "accessors") : body);
  return [{ name, type, value }];
}

function has({ modifiers = [] }: MemberCode | ClassCode, word: string): boolean {
  return modifiers.includes(word);
}

/** Names constructors as the evaluator does, and makes a getter of each computed property. */
function finished(member: MemberCode, owner: ClassCode): MemberCode {
  if (member.kind) return member.name === owner.name ? { ...member, name: "constructor" } : member;
  return has(member, "computed") && functionOf(member) ? { ...member, kind: "getter" } : member;
}

/** Binds each class. The first part of a partial class inherits from the others. */
export function classesOf(nodes: readonly Node[], lower: Lowerer): Stmt[] {
  const syntax: ClassSyntax = {
    types: TYPES,
    modifiers: lower.whole ? modifiersOf : traitsOf,
    bases: basesOf,
    body: (node) => [...childrenOf(node, "parameter_list"), ...membersOf(node)],
    members: {
      field_declaration: fields,
      property_declaration: property,
      parameter_list: ({ parent }) => [{ name: partOf(parent, "name"), method: true }],
      "method_declaration constructor_declaration local_function_statement": (node) => [
        { name: partOf(node, "name"), type: partOf(node, "returns"), method: true },
      ],
    },
  };
  const program = lowerClasses(nodes, lower, syntax);
  for (const [, , value] of program) {
    if (!Array.isArray(value) || value[0] !== "class") continue;
    const code = value[1] as ClassCode;
    code.members = code.members.map((member) => finished(member, code));
    if (has(code, "partial")) code.bases.unshift(["spread", ["call", ["id", "%otherParts"], [code.name], code.line]]);
  }
  return program;
}

/** Whether each name that a type declares is static. */
function declaredIn(type: Node): Map<string, boolean> {
  const captured = childrenOf(childOf(type, "parameter_list")).map((each) => [textAt(each, "name"), false] as const);
  const members = membersOf(type).flatMap((member) => {
    const isStatic = modifiersOf(member).some((word) => word === "static" || word === "const");
    if (member.type === "field_declaration")
      return fields(member).map(({ name }) => [name?.text ?? "", isStatic] as const);
    return /method|property/.test(member.type) ? [[textAt(member, "name"), isStatic] as const] : [];
  });
  return new Map([...captured, ...members]);
}

const declarations = new WeakMap<Lowerer, Map<number, Map<string, boolean>>>();

/** A bare name, which may be that of a member of a type around it. */
export function lowerName(node: Node, lower: Lowerer): Expr {
  const name = plainName(node);
  const byType = declarations.get(lower) ?? new Map<number, Map<string, boolean>>();
  declarations.set(lower, byType);
  for (let type = enclosing(node, TYPES); type; type = enclosing(type, TYPES)) {
    const declared = byType.get(type.id) ?? declaredIn(type);
    byType.set(type.id, declared);
    const isStatic = declared.get(name);
    if (isStatic === undefined) continue;
    const isOutsideBody = node.startIndex < (partOf(type, "body")?.startIndex ?? type.endIndex);
    const isHidden = isStatic ? false : isOutsideBody;
    if (isHidden || (/^\p{Ll}/u.test(name) && localsAround(node).includes(name))) break;
    return ["get", ["id", isStatic ? textAt(type, "name") : "this"], name];
  }
  return ["id", name];
}
