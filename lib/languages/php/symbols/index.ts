// PHP's definitions and references.

import { parameter, SPREAD, withTrailingDefaults } from "../../../analysis/extract/calls.ts";
import type { SymbolExtractor } from "../../../analysis/language.ts";
import type { ParsedFile } from "../../../analysis/tree-sitter/facts.ts";
import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import { childOf, childrenOf, lineOf, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import { loadSymbols, type Surface } from "../../../analysis/tree-sitter/symbols/index.ts";
import type { Terms } from "../../../analysis/tree-sitter/symbols/terms.ts";
import { type Definition, type Parameter, type Term, UNKNOWN } from "../../../model/symbols.ts";
import { basesOf, modifiersOf, namespaceOf, useOf } from "../syntax.ts";
import { assignedInConstructor, dotted, tables, whole } from "./terms.ts";

/** Laravel makes a facade of any class that is imported with this in front. */
const REAL_TIME_FACADE = /^Facades\\/;

const NAME = "[(name) (qualified_name)]";

const QUERY = `
(class_declaration name: (_) @name) @definition.class
[(interface_declaration name: (_) @name) (trait_declaration name: (_) @name)] @definition.interface
(enum_declaration name: (_) @name) @definition.enum
(enum_case name: (_) @name) @definition.constant
(const_declaration (const_element . (name) @name . (_) @value)) @definition.constant
(function_definition name: (_) @name return_type: (_)? @type) @definition.function
(method_declaration name: (_) @name return_type: (_)? @type) @definition.method
(property_declaration type: (_)? @type (property_element name: (_ (name) @name))) @definition.field
(property_promotion_parameter type: (_)? @type name: (_ (name) @name)) @definition.field

[(program) (function_definition) (method_declaration) (anonymous_function) (arrow_function)] @scope
(simple_parameter type: (_)? @type name: (_) @local)
(property_promotion_parameter type: (_)? @type name: (_) @local)
(variadic_parameter name: (_) @local)
(_ default_value: (_) @default)
[(assignment_expression left: (variable_name) @local right: (_) @value) (list_literal (variable_name) @local)
  (augmented_assignment_expression left: (variable_name) @local operator: "??=" right: (_) @value)
  (binary_expression left: (variable_name) @local operator: "instanceof" right: (_) @type)] @assignment
(foreach_statement . (_) @item . [(variable_name) @local (pair (variable_name) @local .)])
(catch_clause type: (_) @type name: (_) @local)

(named_type ${NAME} @use.type)
(base_clause ${NAME} @use.type)
(class_interface_clause ${NAME} @use.type)
(use_declaration ${NAME} @use.type)
(binary_expression operator: "instanceof" right: ${NAME} @use.type)
(attribute . ${NAME} @use.call)
(object_creation_expression . ${NAME} @use.call (arguments)? @arguments)
(function_call_expression function: ${NAME} @use.call arguments: (_) @arguments)
(member_call_expression name: (name) @use.name arguments: (_) @arguments) @use.call
(nullsafe_member_call_expression name: (name) @use.name arguments: (_) @arguments) @use.call
(scoped_call_expression name: (name) @use.name arguments: (_) @arguments) @use.call
(scoped_call_expression scope: ${NAME} @use.reference)
(scoped_property_access_expression scope: ${NAME} @use.reference)
(class_constant_access_expression . ${NAME} @use.reference)
[(member_access_expression name: (name)) (nullsafe_member_access_expression name: (name))] @use.reference @field
[(scoped_property_access_expression) (class_constant_access_expression)] @use.reference
(array_creation_expression . (_ . [(class_constant_access_expression) (variable_name) (member_access_expression)] .) . (_ . [(string) (encapsed_string)] @use.name .) .) @use.reference
(argument . (name) @use.reference .)
(binary_expression [left: (name) @use.reference right: (name) @use.reference])
(return_statement (name) @use.reference)

(namespace_use_clause) @import
(namespace_definition name: (_) @namespace)
[(anonymous_function) (arrow_function)] @callback
(argument [(string) (encapsed_string) (binary_expression)] @url)
(function_call_expression function: (name) @helper arguments: (_ . (argument [(string) (encapsed_string)] @route)) (#eq? @helper "route"))
(scoped_call_expression name: (name) @helper arguments: (_ . (argument [(string) (encapsed_string)] @route)) (#match? @helper "^(route|signedRoute|temporarySignedRoute)$"))`;

const CATCH_ALL = /^__(?:call|callStatic|get)$/;

function parametersOf(node: Node): Parameter[] {
  const declared = childrenOf(partOf(node, "parameters")).map((each) =>
    parameter(textAt(each, "name").replace(/^\W+/, ""), {
      optional: partOf(each, "default_value"),
      variadic: each.type === "variadic_parameter",
    }),
  );
  const takesMore = /\bfunc_get_args?\(/.test(textAt(node, "body"));
  return withTrailingDefaults(takesMore ? [...declared, parameter("arguments", { variadic: true })] : declared);
}

/** `f(...)` makes a closure, and gives no arguments yet. */
function keywordOf(argument: Node): string | undefined {
  const isSpread = argument.type === "variadic_placeholder" || childOf(argument, "variadic_unpacking");
  return isSpread ? SPREAD : partOf(argument, "name")?.text;
}

function describe(node: Node, definition: Definition, terms: Terms): Partial<Definition> {
  const { kind, name, parent } = definition;
  const modifiers = modifiersOf(node);
  // A facade passes its static calls on to an object that only the container knows.
  const bases = basesOf(node).map((base) => (/\bFacade$/.test(base.text) ? UNKNOWN : terms.value(base)));
  const methods = childrenOf(partOf(node, "body"), "method_declaration");
  const isUntyped = node.type === "property_declaration" && !definition.value;
  const assigned = isUntyped ? assignedInConstructor(node, name, terms) : undefined;
  // A promoted parameter lies in the constructor, and belongs to the class.
  const holder = node.type === "property_promotion_parameter" ? terms.typeAround(node) : undefined;
  return {
    ...(!modifiers.includes("private") && { exported: true }),
    ...(parent !== undefined && (modifiers.includes("static") || kind === "constant") && { static: true }),
    ...(name === "__construct" && { kind: "constructor" }),
    ...(node.type === "enum_case" && parent !== undefined && { value: ["instance", ["symbol", parent]] }),
    ...(assigned !== undefined && { value: assigned }),
    ...(holder !== undefined && { parent: holder }),
    ...(((kind === "method" && !partOf(node, "body")) || modifiers.includes("abstract")) && { abstract: true }),
    ...(methods.some((each) => CATCH_ALL.test(textAt(each, "name"))) && { open: true }),
    ...(partOf(node, "parameters") && { parameters: parametersOf(node) }),
    ...(parent === undefined && { namespace: dotted(namespaceOf(node)) }),
    ...(bases.length > 0 && { bases }),
  };
}

function surface({ captured }: ParsedFile): Surface {
  const imports = captured("import").map((clause) => {
    const [path, name] = useOf(clause);
    return { name, line: lineOf(clause), term: whole(path.replace(REAL_TIME_FACADE, "")) };
  });
  // Functions and constants are looked up in the global namespace too.
  const opens = [...captured("namespace").map(({ text }) => dotted(text)), ""].map((name): Term => ["namespace", name]);
  return { imports, opens, openFields: true, nominal: true, untyped: true, tolerates: ["extra"] };
}

/** Loads the extractor. */
export function loadPhpSymbols(): Promise<SymbolExtractor> {
  return loadSymbols({
    grammar: "php",
    query: QUERY,
    ...tables,
    describe,
    keywordOf,
    headStart: (node) => childOf(node, "attribute_list")?.endIndex ?? node.startIndex,
    surface,
  });
}
