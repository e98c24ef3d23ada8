// PHP's definitions and references.

import { SPREAD } from "../../../analysis/extract/calls.ts";
import { memberOf } from "../../../analysis/extract/terms.ts";
import type { SourceFile } from "../../../analysis/tree-sitter/declarations.ts";
import type { Node, Pick } from "../../../analysis/tree-sitter/nodes.ts";
import { childOf, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import type { Captures } from "../../../analysis/tree-sitter/parse.ts";
import { rangeOf } from "../../../analysis/tree-sitter/ranges.ts";
import { importedBy, type Surface, type SymbolSyntax } from "../../../analysis/tree-sitter/symbols/index.ts";
import type { Local } from "../../../analysis/tree-sitter/symbols/locals.ts";
import { type ImpliedRule, implicitUse } from "../../../analysis/tree-sitter/symbols/references.ts";
import * as term from "../../../analysis/tree-sitter/symbols/terms.ts";
import type { Term } from "../../../model/symbols.ts";
import { declarations, dotted } from "../declarations.ts";
import { boundValue, describe, generate } from "./definitions.ts";
import { columnUses, QUERY_CLASSES } from "./eloquent.ts";
import { whole } from "./names.ts";
import { calleeOf, tables } from "./terms.ts";

/** Laravel makes a facade of any class that is imported with this in front. */
const REAL_TIME_FACADE = /^Facades\\/;

const NAME = "[(name) (qualified_name)]";

const QUERY = `
(enum_case name: (_) @name) @definition.constant @case
(method_declaration name: (_) @name return_type: (_)? @type) @definition.method
(property_declaration type: (_)? @type (property_element name: (_ (name) @name) default_value: (_)? @default)) @definition.field
(property_promotion_parameter type: (_)? @type name: (_ (name) @name)) @definition.field @parameter
(return_statement (_) @returned)
(assignment_expression left: (member_access_expression object: (variable_name) @holder) (#eq? @holder "$this")) @stored

[(program) (function_definition) (method_declaration) (anonymous_function) (arrow_function)] @scope
(simple_parameter type: (_)? @type name: (_) @local) @parameter
(property_promotion_parameter type: (_)? @type name: (_) @local) @parameter
((comment) @local (#match? @local "^/[*][*]? +@var .*[$]"))
(variadic_parameter name: (_) @local)
(formal_parameters (_ default_value: (_) @default))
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
[(argument . (name) @use.reference .) (argument name: (_) (name) @use.reference) (array_element_initializer (name) @use.reference)
  (assignment_expression right: (name) @use.reference) (conditional_expression (name) @use.reference)
  (subscript_expression (name) @use.reference) (match_condition_list (name) @use.reference) (case_statement value: (name) @use.reference)
  (parenthesized_expression (name) @use.reference) (unary_op_expression (name) @use.reference) (echo_statement (name) @use.reference)
  (const_element (name) (name) @use.reference) (simple_parameter default_value: (name) @use.reference)]
(use_list) @ignore
[(member_call_expression) (scoped_call_expression) (subscript_expression) (foreach_statement) (cast_expression)
  (function_call_expression function: [(variable_name) (parenthesized_expression)]) (anonymous_class (base_clause))] @implies
(assignment_expression left: (subscript_expression) @written)
(binary_expression [left: (name) @use.reference right: (name) @use.reference])
(return_statement (name) @use.reference)

[(anonymous_function) (arrow_function)] @callback
(argument [(string) (encapsed_string) (binary_expression)] @url)
(function_call_expression function: (name) @helper arguments: (_ . (argument [(string) (encapsed_string)] @route)) (#eq? @helper "route"))
(scoped_call_expression name: (name) @helper arguments: (_ . (argument [(string) (encapsed_string)] @route)) (#match? @helper "^(route|signedRoute|temporarySignedRoute)$"))`;

/** `f(...)` makes a closure, and gives no arguments yet. */
function keywordOf(argument: Node): string | undefined {
  const isSpread = argument.type === "variadic_placeholder" || childOf(argument, "variadic_unpacking");
  return isSpread ? SPREAD : partOf(argument, "name")?.text;
}

/** A comment such as `@var User $user` declares a variable's type. Above a property, it is that property's. */
function describeLocal({ local }: Captures, terms: term.Terms): Partial<Local> {
  if (local?.type !== "comment") return {};
  const isMember = terms.outline.around(rangeOf(local))?.kind === "class";
  return { name: isMember ? "" : (/\$\w+/.exec(local.text)?.[0] ?? ""), declared: true };
}

function magic(name: (node: Node, terms: term.Terms) => string, pick: Pick): ImpliedRule {
  return (node, terms) => implicitUse(memberOf(terms.of(partOf(node, pick)), name(node, terms)));
}

const implied: Record<string, ImpliedRule> = {
  "member_call_expression scoped_call_expression": (node, terms) => columnUses(node, calleeOf(node, terms)),
  subscript_expression: magic((node, terms) => (terms.isCaptured("written", node) ? "offsetSet" : "offsetGet"), 0),
  foreach_statement: magic(() => "getIterator", 0),
  function_call_expression: magic(() => "__invoke", "function"),
  cast_expression: (node, terms) =>
    textAt(node, "type") === "string" ? magic(() => "__toString", "value")(node, terms) : [],
  anonymous_class: (node, terms) => [{ term: term.parent(partOf(node, "body") ?? node, terms), use: "call" }],
};

function surface({ captured, imports: clauses }: SourceFile): Surface {
  const { imports } = importedBy(clauses, ({ path }) => whole(path.replace(REAL_TIME_FACADE, "")));
  // Functions and constants are looked up in the global namespace too.
  const opens = [...captured("namespace").map(({ text }) => dotted(text)), ""].map((name): Term => ["namespace", name]);
  return {
    imports,
    opens,
    openFields: true,
    separateFields: true,
    nominal: true,
    untyped: true,
    queryClasses: QUERY_CLASSES,
    tolerates: ["extra"],
  };
}

/** The rules. */
export const syntax: SymbolSyntax = {
  ...declarations,
  query: QUERY,
  ...tables,
  describe,
  generate,
  boundValue,
  describeLocal,
  keywordOf,
  implied,
  headStart: (node) => childOf(node, "attribute_list")?.endIndex ?? node.startIndex,
  surface,
};
