// Go's definitions and references.

import { parameter, SPREAD } from "../../analysis/extract/calls.ts";
import { instanceOf, step } from "../../analysis/extract/terms.ts";
import type { Declaration, SourceFile } from "../../analysis/tree-sitter/declarations.ts";
import { childrenOf, type Node, type Part, partOf, textAt } from "../../analysis/tree-sitter/nodes.ts";
import type { Described } from "../../analysis/tree-sitter/symbols/definitions.ts";
import { importedBy, type Surface, type SymbolSyntax } from "../../analysis/tree-sitter/symbols/index.ts";
import * as term from "../../analysis/tree-sitter/symbols/terms.ts";
import { type Definition, FOREIGN, type Term, UNKNOWN } from "../../model/symbols.ts";
import { declarations } from "./declarations.ts";
import { BUILT_IN } from "./imports.ts";
import { parametersOf } from "./lower/function.ts";
import { typeName } from "./lower/types.ts";

const QUERY = `
(source_file (type_declaration (type_spec type: (struct_type (_ (field_declaration (field_identifier) @name type: (_) @type) @definition.field)))))
(source_file (type_declaration (type_spec type: (interface_type (method_elem name: (_) @name result: (_)? @type) @definition.method))))

[(block) (function_declaration) (method_declaration) (func_literal) (function_type) (method_elem) (if_statement) (for_statement)
  (expression_switch_statement) (type_switch_statement) (expression_case) (type_case) (communication_case)] @scope
(parameter_declaration (identifier) @local type: (_) @type)
(variadic_parameter_declaration name: (_) @local) @type
(var_spec (identifier) @local type: (_)? @type value: (_)? @value)
(const_spec (identifier) @local)
(type_spec name: (_) @local)
(_ left: (expression_list (identifier) @local) ":=")
(type_switch_statement alias: (_ (identifier) @local))
(short_var_declaration left: (_ . (identifier) @local) right: (_) @value)
(range_clause left: (_ (_) . (identifier) @local) ":=" right: (_) @item)

[(identifier) (selector_expression)] @use.reference
[(type_identifier) (qualified_type)] @use.type
(call_expression function: [(identifier) @use.call (selector_expression) @use.call (index_expression operand: (_) @use.call)]
  arguments: (_) @arguments)
(composite_literal type: [(type_identifier) @use.call (qualified_type) @use.call (generic_type type: (_) @use.call)])
(type_parameter_list) @ignore
(method_declaration receiver: (_) @ignore)

(func_literal) @callback
(argument_list [(interpreted_string_literal) (binary_expression)] @url)`;

/** The types that a struct or an interface embeds. */
function embeddedIn(type: Node | undefined): Node[] {
  if (type?.type === "interface_type") return childrenOf(type, "type_elem").flatMap((each) => partOf(each, 0) ?? []);
  const fields = type?.type === "struct_type" ? childrenOf(partOf(type, 0)) : [];
  return fields.flatMap((field) => (partOf(field, "name") ? [] : (partOf(field, "type") ?? [])));
}

function describe(node: Node, { kind, signature }: Definition, terms: term.Terms, declaration: Declaration): Described {
  const type = node.type === "type_spec" ? partOf(node, "type") : undefined;
  const isDefined = type !== undefined && kind === "type";
  const bases = (isDefined ? [type] : embeddedIn(type)).map((each) => terms.value(each));
  const [receiver] = parametersOf(partOf(node, "receiver"));
  const list = partOf(node, "parameters");
  const keyword = { type: "type ", constant: "const ", variable: "var " }[declaration.kind as string] ?? "";
  return {
    signature: keyword + signature,
    abstract: node.type === "method_elem",
    ...(receiver && { owner: typeName(receiver.type?.text ?? ""), takesReceiver: true }),
    ...(list && { parameters: parametersOf(list).map((each) => parameter(each.name, { variadic: each.isVariadic })) }),
    bases,
  };
}

function surface({ imports }: SourceFile): Surface {
  const named = imports.filter(({ local }) => local !== "_");
  return { ...importedBy(named, ({ path }) => ["import", path]), plainMethods: true };
}

/** The type of a literal. Within a slice or a map, it may be left out. */
function literalValue(literal: Part, terms: term.Terms): Term {
  const outer = literal?.parent;
  if (outer?.type === "composite_literal") return terms.value(partOf(outer, "type"));
  const collection = outer?.parent?.type === "keyed_element" ? outer.parent.parent : outer?.parent;
  return collection ? step(literalValue(collection, terms), (list) => ["item", list]) : UNKNOWN;
}

/** A name. As a key in a struct's literal, it is a field. */
const identifier: term.TermRule = (node, terms) => {
  const element = node.parent;
  const pair = element?.type === "literal_element" ? element.parent : undefined;
  if (pair?.type === "keyed_element" && pair.startIndex === node.startIndex) {
    const holder = literalValue(pair.parent, terms);
    if (!Array.isArray(holder) || holder[0] !== "list") return step(holder, (type) => ["get", type, node.text]);
  }
  return node.text === "err" && element?.text === "err.Error" ? FOREIGN : terms.named(node);
};

const callable: term.TermRule = (node, terms) => ["function", terms.value(partOf(node, "result"))];

/** A value of a named type. That of a type parameter has the methods of its constraint, or may be anything. */
const namedType: term.TermRule = (node, terms) => {
  if (!/^[A-Z]\d?$|^T[A-Z]/.test(node.text)) return instanceOf(terms.of(node));
  for (let outer = node.parent; outer; outer = outer.parent) {
    if (outer.type === "type_parameter_list") return UNKNOWN;
    const parameters = childrenOf(partOf(outer, "type_parameters"));
    const found = parameters.find((each) => childrenOf(each, "identifier").some(({ text }) => text === node.text));
    const bound = found && terms.value(partOf(found, "type"));
    if (bound !== undefined) return bound === FOREIGN ? UNKNOWN : bound;
    if (new RegExp(`[[,]\\s*${node.text}\\b`).test(textAt(outer, "receiver"))) return UNKNOWN;
  }
  return ["instance", node.text];
};

const call: term.TermRule = (node, terms) => {
  const [callee, first] = [partOf(node, "function"), partOf(partOf(node, "arguments"), 0)];
  if (callee?.text === "new" || callee?.text === "make") return terms.value(first);
  if (callee?.text === "append") return terms.of(first);
  // The brackets of `Map[T](x)` hold type arguments.
  return term.call(term.inner(() => (callee?.type === "index_expression" ? partOf(callee, "operand") : callee)))(
    node,
    terms,
  );
};

/** The rules. */
export const syntax: SymbolSyntax = {
  ...declarations,
  query: QUERY,
  terms: {
    identifier,
    type_identifier: term.name,
    selector_expression: term.member("operand", "field"),
    qualified_type: (node) => ["get", textAt(node, "package"), textAt(node, "name")],
    call_expression: call,
    func_literal: callable,
    "composite_literal type_assertion_expression type_conversion_expression": term.typed("type"),
    "parenthesized_expression expression_list": term.inner(),
    unary_expression: (node, terms) => (node.text.startsWith("<-") ? term.item : term.inner)("operand")(node, terms),
    slice_expression: term.inner("operand"),
    index_expression: term.item("operand"),
  },
  values: {
    "pointer_type parenthesized_type parameter_list type_constraint": term.typed(0),
    parameter_declaration: term.typed("type"),
    generic_type: (node, terms) => step(terms.of(partOf(node, "type")), (type) => ["instance", type, [UNKNOWN]]),
    "slice_type array_type": term.collection("element"),
    "map_type channel_type": term.collection("value"),
    variadic_parameter_declaration: term.collection("type"),
    function_type: callable,
    type_identifier: namedType,
  },
  isBuiltIn: (name) => BUILT_IN.has(name),
  describe,
  // A call that is the only argument gives one value, and perhaps more. The list stands for those.
  argumentsIn(list) {
    const given = childrenOf(list);
    return given.length === 1 && given[0]?.type === "call_expression" ? [...given, list] : given;
  },
  keywordOf: ({ type }) => (type === "variadic_argument" || type === "argument_list" ? SPREAD : undefined),
  surface,
};
