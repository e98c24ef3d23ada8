// Java's definitions and references.

import { parameter } from "../../../analysis/extract/calls.ts";
import { instanceOf, memberOf } from "../../../analysis/extract/terms.ts";
import type { Declaration, SourceFile } from "../../../analysis/tree-sitter/declarations.ts";
import type { Node, Part } from "../../../analysis/tree-sitter/nodes.ts";
import { childOf, childrenOf, enclosing, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import type { Described, Generated } from "../../../analysis/tree-sitter/symbols/definitions.ts";
import { importedBy, type Surface, type SymbolSyntax } from "../../../analysis/tree-sitter/symbols/index.ts";
import { type ImpliedRule, implicitUse } from "../../../analysis/tree-sitter/symbols/references.ts";
import * as term from "../../../analysis/tree-sitter/symbols/terms.ts";
import type { Definition, Parameter, Term } from "../../../model/symbols.ts";
import { declarations } from "../declarations.ts";
import { basesOf, modifiersOf } from "../lower.ts";
import { accessorsOf, makersOf } from "./lombok.ts";
import { boundValue, tables, whole } from "./terms.ts";

const QUERY = `
(enum_constant name: (_) @name) @definition.constant @case
(method_declaration type: (_) @type name: (_) @name) @definition.method
[(constructor_declaration name: (_) @name) (compact_constructor_declaration name: (_) @name)] @definition.constructor
(annotation_type_element_declaration type: (_) @type name: (_) @name) @definition.method
(object_creation_expression "new" @name (class_body) @definition.class)
(field_declaration type: (_) @type declarator: (_ name: (_) @name)) @definition.field
(constant_declaration type: (_) @type declarator: (_ name: (_) @name)) @definition.field
(record_declaration parameters: (_ (formal_parameter type: (_) @type name: (_) @name) @definition.field))

[(block) (method_declaration) (constructor_declaration) (lambda_expression) (for_statement) (enhanced_for_statement)
  (catch_clause) (try_with_resources_statement) (switch_block)] @scope
(formal_parameter type: (_) @type name: (_) @local)
(spread_parameter (variable_declarator name: (_) @local)) @type
(catch_formal_parameter (catch_type . (_) @type) name: (_) @local)
(local_variable_declaration type: (_) @type declarator: (_ name: (_) @local value: (_)? @value))
(resource type: (_) @type name: (_) @local value: (_) @value)
(enhanced_for_statement type: (_) @type name: (_) @local value: (_) @item)
(instanceof_expression right: (_) @type name: (_) @local)
[(type_pattern (_) @type . (identifier) @local) (record_pattern_component (_) @type . (identifier) @local)]
(lambda_expression parameters: (identifier) @local)
(inferred_parameters (identifier) @local)

[(identifier) (field_access)] @use.reference @field
(method_reference) @use.reference
(method_reference "new") @use.call
[(type_identifier) (scoped_type_identifier)] @use.type
(method_invocation name: (_) @use.name arguments: (_) @arguments) @use.call
(object_creation_expression type: [(type_identifier) @use.call (scoped_type_identifier) @use.call (generic_type . (_) @use.call)]
  arguments: (_) @arguments)
(explicit_constructor_invocation constructor: [(super) (this)] @use.name arguments: (_) @arguments) @use.call
(annotation name: (_) @use.call)
(marker_annotation name: (_) @use.call)
[(package_declaration) (import_declaration) (type_parameters) (break_statement) (continue_statement)] @ignore
(element_value_pair key: (_) @ignore) @implies
[(switch_label (identifier) @implies) (constructor_body) @implies (enum_constant) @implies (enhanced_for_statement) @implies (resource) @implies]

(lambda_expression) @callback
(argument_list [(string_literal) (binary_expression)] @url)`;

function parametersOf(node: Part): Parameter[] {
  return childrenOf(partOf(node, "parameters"), "formal_parameter", "spread_parameter").map((each) =>
    parameter(textAt(childOf(each, "variable_declarator") ?? each, "name"), {
      variadic: each.type === "spread_parameter",
    }),
  );
}

function describe(node: Node, { name, kind }: Definition, terms: term.Terms): Described {
  const modifiers = modifiersOf(node);
  const isOnlyDeclared = kind === "method" && !partOf(node, "body") && !modifiers.includes("native");
  const isAnonymous = node.type === "class_body";
  const written = isAnonymous
    ? childrenOf(node.parent).filter(({ type }) => type.includes("type") && type !== "type_arguments")
    : basesOf(node);
  // A repository is read as a collection of its rows.
  const rows = written.filter(({ text }) => /^\w*(?:Jpa|Crud|Mongo|Sorting)Repository</.test(text));
  const bases = [
    ...written.map((base) => terms.value(base)),
    ...rows.map((base): Term => ["list", terms.value(partOf(partOf(base, 1), 0))]),
  ];
  const typeParameters = childrenOf(partOf(node, "type_parameters")).map(
    (each) => childOf(each, "type_identifier")?.text ?? "",
  );
  return {
    ...(isAnonymous && { signature: `new ${written[0]?.text ?? ""}()` }),
    reader: node.type === "formal_parameter",
    optional: node.type === "annotation_type_element_declaration",
    implicit: kind === "method" && /^(?:toString|equals|hashCode|compareTo|close|iterator)$/.test(name),
    static: modifiers.includes("static"),
    abstract: isOnlyDeclared || modifiers.includes("abstract"),
    bases,
    typeParameters,
    ...(partOf(node, "parameters") && { parameters: parametersOf(node) }),
    ...(node.type === "compact_constructor_declaration" && { parameters: parametersOf(node.parent?.parent) }),
  };
}

function surface(file: SourceFile): Surface {
  const imported = importedBy(file.imports, ({ path, local }) =>
    local === "*" && !/\.[A-Z]/.test(path) ? ["namespace", path] : whole(path),
  );
  return { ...imported, implicitThis: true, separateFields: true, nominal: true, overloads: true };
}

/** What Lombok makes, and the static methods of an enum. */
function generate(declaration: Declaration, definition: Definition, terms: term.Terms): Generated[] {
  const { kind, index } = declaration;
  if (kind === "field") return accessorsOf(declaration, definition, terms);
  if (kind !== "enum") return kind === "class" ? makersOf(declaration, terms) : [];
  const [own, made] = [instanceOf(["symbol", index]), { kind: "method", parent: index, static: true }] as const;
  return [
    ...makersOf(declaration, terms),
    { name: "values", ...made, value: ["list", own] },
    { name: "valueOf", ...made, value: own },
  ];
}

const implied: Record<string, ImpliedRule> = {
  // A label names an enum's constant without its class.
  identifier(node, terms) {
    const constant = terms.member(partOf(enclosing(node, ["switch_expression"]), "condition"), node.text);
    return [{ term: constant, use: "reference", field: true }];
  },
  // A constructor that calls no other calls its base's.
  constructor_body(node, terms) {
    const extendsOther = partOf(terms.outline.typeAround(node)?.node, "superclass");
    if (!extendsOther || childOf(node, "explicit_constructor_invocation")) return [];
    return [{ term: term.parent(node, terms), use: "call", arguments: { count: 0 } }];
  },
  enum_constant(node, terms) {
    const count = childrenOf(partOf(node, "arguments")).length;
    const at = partOf(node, "name");
    return count > 0 ? [{ term: ["symbol", terms.typeAround(node) ?? -1], use: "call", arguments: { count }, at }] : [];
  },
  element_value_pair: (node, terms) =>
    implicitUse(memberOf(terms.value(partOf(node.parent?.parent, "name")), textAt(node, "key")), "reference"),
  enhanced_for_statement: (node, terms) => implicitUse(memberOf(terms.of(partOf(node, "value")), "iterator")),
  resource: (node, terms) =>
    implicitUse(memberOf(terms.value(partOf(node, "type")) || terms.of(partOf(node, -1)), "close")),
};

/** The rules. */
export const syntax: SymbolSyntax = {
  ...declarations,
  query: QUERY,
  ...tables,
  describe,
  generate,
  boundValue,
  implied,
  headStart: (node) => childrenOf(childOf(node, "modifiers")).at(-1)?.endIndex ?? node.startIndex,
  surface,
};
