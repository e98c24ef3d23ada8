// The tables by which Java is lowered. Its frameworks need classes, annotations and constants, and no method's body.
import { spellingOf } from "../../analysis/evaluate/spelling.ts";
import { type ClassSyntax, lowerClasses, type MemberParts } from "../../analysis/tree-sitter/classes.ts";
import type { Node } from "../../analysis/tree-sitter/grammar.ts";
import type { Lowering, Rule } from "../../analysis/tree-sitter/lower.ts";
import { childOf, childrenOf, partOf, partsOf, textAt } from "../../analysis/tree-sitter/nodes.ts";
import * as rule from "../../analysis/tree-sitter/rules.ts";
import type { ClassCode, Expr, MemberCode, Stmt } from "../../model/program.ts";
import { prefixCalls } from "./prefixes.ts";

/** The node types that declare a type. */
export const TYPES = ["class", "interface", "enum", "record", "annotation_type"].map((kind) => `${kind}_declaration`);

/** Annotations that only compilers, documentation and code generators read. */
const INERT =
  /^(?:Override|Suppress\w+|Deprecated|Nullable|No[nt]Null|Target|Retention|Documented|Schema|Operation|Tag|Api(?:Operation|Responses?|Model\w*|Implicit\w+)?|Json[A-Z]\w+|Getter|Setter|Data|Builder|Slf4j|\w+ArgsConstructor|ToString|EqualsAndHashCode|Named(?:Native)?Quer\w+)$/;

/** The words before a declaration, with those that its kind implies. */
export function modifiersOf(node: Node): string[] {
  const written = childOf(node, "modifiers")?.children.flatMap((each) => (each.isNamed ? [] : each.type)) ?? [];
  if (node.type === "constant_declaration") return ["static"];
  // Lombok makes the fields of such a class static.
  const isUtility = (): boolean =>
    /@(?:[\w.]+\.)?UtilityClass\b/.test(childOf(node.parent?.parent, "modifiers")?.text ?? "");
  if (node.type === "field_declaration" && !written.includes("static") && isUtility()) return [...written, "static"];
  return /^(?:interface|annotation_type)_declaration$/.test(node.type) ? [...written, "interface"] : written;
}

/** The types that a declaration extends or implements. */
export function basesOf(node: Node): Node[] {
  const clauses = childrenOf(node, "superclass", "super_interfaces", "extends_interfaces");
  return clauses.flatMap((clause) => childrenOf(childOf(clause, "type_list") ?? clause));
}

const fields = (node: Node): MemberParts[] =>
  partsOf(node, "declarator").map((each) => ({
    name: partOf(each, "name"),
    type: partOf(node, "type"),
    value: modifiersOf(node).includes("static") ? partOf(each, "value") : undefined,
  }));

function keepsMember(member: MemberCode, owner: ClassCode): boolean {
  if (member.decorators) return true;
  // It may override a method that has annotations.
  if (member.kind) return owner.bases.length > 0 && !member.static && member.modifiers?.includes("public") === true;
  return member.static
    ? /^(?:String|int)$/.test(member.type ?? "") && member.value !== undefined
    : owner.decorators.length > 0;
}

const classes: ClassSyntax = {
  types: TYPES,
  annotations: (node) => childrenOf(childOf(node, "modifiers"), "annotation", "marker_annotation"),
  modifiers: modifiersOf,
  bases: basesOf,
  body: (node) =>
    childrenOf(partOf(node, "body")).flatMap((each) =>
      each.type === "enum_body_declarations" ? childrenOf(each) : each,
    ),
  members: {
    "field_declaration constant_declaration": fields,
    method_declaration: (node) => [{ name: partOf(node, "name"), type: partOf(node, "type"), method: true }],
  },
  keeps: keepsMember,
  implicitThis: true,
};

const annotation: Rule<Expr> = (node, lower) =>
  INERT.test(textAt(node, "name"))
    ? null
    : lower.call(["id", textAt(node, "name")], childrenOf(partOf(node, "arguments")), node);

/** A name that starts with a package is looked up whole. */
const fieldAccess: Rule<Expr> = (node, lower) =>
  /^(?:[a-z]\w*\.){2,}[A-Z]\w*$/.test(node.text) ? ["id", node.text] : rule.member("object", "field")(node, lower);

/** The heirs of an interface, a base class or an annotation are found among the files that import it. */
function passesOnRoutes(statement: Stmt): boolean {
  const code =
    statement[0] === "let" && Array.isArray(statement[2]) && statement[2][0] === "class" ? statement[2][1] : undefined;
  if (!code?.modifiers?.some((each) => each === "interface" || each === "abstract")) return false;
  const annotations = [code, ...code.members].flatMap(({ decorators = [] }) => decorators);
  return annotations.some((each) => /(?:Mapping|Exchange|Controller|^Path)\(/.test(spellingOf(each)));
}

/** The tables. */
export const lowering: Lowering = {
  functions: ["method_declaration", "constructor_declaration"],
  keeps: () => undefined,
  // The project's own annotations may pass a path on.
  takesWords: (name) => /(?:Mapping|Controller)$/.test(name),
  expressions: {
    "identifier type_identifier scoped_type_identifier": rule.identifier,
    string_literal: rule.string,
    decimal_integer_literal: rule.number,
    "true false": rule.boolean,
    "parenthesized_expression generic_type class_literal": rule.inner(),
    field_access: fieldAccess,
    binary_expression: rule.binary(),
    element_value_array_initializer: rule.list,
    "annotation marker_annotation": annotation,
    method_declaration: (node) => {
      const parameters = childrenOf(partOf(node, "parameters"));
      return ["fn", parameters.length > 0 ? { types: parameters.map((each) => textAt(each, "type") || null) } : {}];
    },
  },
  arguments: { element_value_pair: rule.keyword("key", "value") },
  statements: {
    program(node, lower) {
      const program = lowerClasses(childrenOf(node, ...TYPES), lower, classes);
      lower.routing = program.some(passesOnRoutes);
      return [...program, ...prefixCalls(node, lower)];
    },
  },
};
