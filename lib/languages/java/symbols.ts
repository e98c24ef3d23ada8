// Java's definitions and references.

import { parameter } from "../../analysis/extract/calls.ts";
import { instanceOf, step } from "../../analysis/extract/terms.ts";
import type { SymbolExtractor } from "../../analysis/language.ts";
import type { Captures } from "../../analysis/tree-sitter/env.ts";
import type { ParsedFile } from "../../analysis/tree-sitter/facts.ts";
import type { Node } from "../../analysis/tree-sitter/grammar.ts";
import { childOf, childrenOf, lineOf, partOf, textAt } from "../../analysis/tree-sitter/nodes.ts";
import { loadSymbols, type Surface } from "../../analysis/tree-sitter/symbols/index.ts";
import * as term from "../../analysis/tree-sitter/symbols/terms.ts";
import { type Binding, type Definition, FOREIGN, type Term, UNKNOWN } from "../../model/symbols.ts";
import { declaredPath } from "./facts.ts";
import { basesOf, modifiersOf } from "./lower.ts";
import { prepared } from "./syntax.ts";

const QUERY = `
[(class_declaration name: (_) @name) (record_declaration name: (_) @name)] @definition.class
[(interface_declaration name: (_) @name) (annotation_type_declaration name: (_) @name)] @definition.interface
(enum_declaration name: (_) @name) @definition.enum
(enum_constant name: (_) @name) @definition.constant
(method_declaration type: (_) @type name: (_) @name) @definition.method
(constructor_declaration name: (_) @name) @definition.constructor
(field_declaration type: (_) @type declarator: (_ name: (_) @name)) @definition.field
(constant_declaration type: (_) @type declarator: (_ name: (_) @name)) @definition.field
(record_declaration parameters: (_ (formal_parameter type: (_) @type name: (_) @name) @definition.field))

[(block) (method_declaration) (constructor_declaration) (lambda_expression) (for_statement) (enhanced_for_statement)
  (catch_clause) (try_with_resources_statement) (switch_block)] @scope
(formal_parameter type: (_) @type name: (_) @local)
(spread_parameter (variable_declarator name: (_) @local))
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
[(type_identifier) (scoped_type_identifier)] @use.type
(method_invocation name: (_) @use.name arguments: (_) @arguments) @use.call
(object_creation_expression type: [(type_identifier) @use.call (scoped_type_identifier) @use.call (generic_type . (_) @use.call)]
  arguments: (_) @arguments)
(explicit_constructor_invocation constructor: (super) @use.call arguments: (_) @arguments)
(annotation name: (_) @use.call)
(marker_annotation name: (_) @use.call)
[(package_declaration) (import_declaration) (type_parameters) (break_statement) (continue_statement)] @ignore
(element_value_pair key: (_) @ignore)

(lambda_expression) @callback
(argument_list [(string_literal) (binary_expression)] @url)`;

const JAVA_LANG =
  /^(?:String(?:Builder)?|Object|Integer|Long|Double|Float|Boolean|Character|Math|System|Thread|Class|Void|Override|(?:Runtime|IllegalArgument|IllegalState)?Exception|Throwable)$/;
const TAKES_ITEM = /^(?:forEach|filter|map(?:To\w+)?|flatMap|peek|(?:any|all|none)Match|removeIf|ifPresent\w*)$/;
const COLLECTION =
  /^(?:(?:Array|Linked)?List|(?:Hash|Tree|Sorted|LinkedHash)?(?:Set|Map)|Collection|Iterable|Queue|Deque|Optional|Stream)$/;

/** `java.util.List` and `com.shop.User` start with a package. */
function whole(path: string): Term {
  const [, namespace = "", rest = ""] = /^((?:[a-z_]\w*\.)*)(.*)$/s.exec(path) ?? [];
  let found: Term = ["namespace", namespace.slice(0, -1)];
  for (const name of rest.split(".")) found = ["get", found, name];
  return found;
}

function qualified(object: string | number, name: string | number): term.TermRule {
  return (node, terms) =>
    /^(?:[a-z]\w*\.){2,}[A-Z]\w*$/.test(node.text) ? whole(node.text) : term.member(object, name)(node, terms);
}

const generic: term.TermRule = (node, terms) => {
  const args = childrenOf(partOf(node, 1)).map((each) => terms.value(each));
  if (COLLECTION.test(textAt(node, 0))) return ["list", args.at(-1) ?? UNKNOWN];
  return step(terms.of(partOf(node, 0)), (type) => ["instance", type, args]);
};

/** The type parameter that a name means. By custom it is in capitals, which spares a search for most names. */
function typeParameterOf(name: Node): Node | undefined {
  if (/[a-z]/.test(name.text)) return undefined;
  for (let outer = name.parent; outer; outer = outer.parent) {
    const parameters = childrenOf(partOf(outer, "type_parameters"));
    const found = parameters.find((each) => childOf(each, "type_identifier")?.text === name.text);
    if (found) return found;
  }
  return undefined;
}

/** A type's name, which may be a type parameter of a declaration around it, with a bound. */
const typeName: term.TermRule = (node, terms) => {
  if (node.text === "var") return UNKNOWN;
  const parameter = typeParameterOf(node);
  if (!parameter) return instanceOf(terms.of(node));
  // A bound's own arguments are left out, as they may name the parameter again.
  const bound = partOf(childOf(parameter, "type_bound"), 0);
  const named = terms.of(bound?.type === "generic_type" ? partOf(bound, 0) : bound);
  return ["generic", node.text, step(named, (type) => ["instance", type])];
};

/** The only parameter of a lambda that a stream or an `Optional` calls with each of its items. */
function boundValue(local: Node, _: Captures, terms: term.Terms): Term | undefined {
  const call = local.parent?.type === "lambda_expression" ? local.parent.parent?.parent : undefined;
  if (call?.type !== "method_invocation" || !TAKES_ITEM.test(textAt(call, "name"))) return undefined;
  return term.item("object")(call, terms);
}

function describe(node: Node, { kind, parent }: Definition, terms: term.Terms): Partial<Definition> {
  const modifiers = modifiersOf(node);
  const isImplicitlyPublic = /^(?:interface_body|enum_body|formal_parameters)$/.test(node.parent?.type ?? "");
  const parameters = childrenOf(partOf(node, "parameters"), "formal_parameter", "spread_parameter").map((each) =>
    parameter(textAt(childOf(each, "variable_declarator") ?? each, "name"), {
      variadic: each.type === "spread_parameter",
    }),
  );
  const isOnlyDeclared = kind === "method" && !partOf(node, "body") && !modifiers.includes("native");
  const bases = basesOf(node).map((base) => terms.value(base));
  const typeParameters = childrenOf(partOf(node, "type_parameters")).map(
    (each) => childOf(each, "type_identifier")?.text ?? "",
  );
  const enumeration = kind === "constant" && parent !== undefined;
  return {
    ...((modifiers.includes("public") || isImplicitlyPublic) && { exported: true }),
    ...((modifiers.includes("static") || enumeration) && { static: true }),
    ...(enumeration && { value: ["instance", ["symbol", parent]] }),
    ...((isOnlyDeclared || modifiers.includes("abstract")) && { abstract: true }),
    ...(parent === undefined && { namespace: declaredPath(childOf(terms.file.root, "package_declaration")) }),
    ...(bases.length > 0 && { bases }),
    ...(typeParameters.length > 0 && { typeParameters }),
    ...(partOf(node, "parameters") && { parameters }),
  };
}

function surface({ root }: ParsedFile): Surface {
  const imports: Binding[] = [];
  const opens: Term[] = [];
  for (const node of childrenOf(root, "import_declaration")) {
    const path = declaredPath(node);
    if (childOf(node, "asterisk")) opens.push(/\.[A-Z]/.test(path) ? whole(path) : ["namespace", path]);
    else imports.push({ name: path.slice(path.lastIndexOf(".") + 1), line: lineOf(node), term: whole(path) });
  }
  return { imports, opens, implicitThis: true, nominal: true, overloads: true };
}

/** Loads the extractor. */
export function loadJavaSymbols(): Promise<SymbolExtractor> {
  return loadSymbols({
    grammar: "java",
    prepared,
    query: QUERY,
    terms: {
      identifier: term.name,
      type_identifier: (node) =>
        JAVA_LANG.test(node.text) || node.text === "var" || typeParameterOf(node) ? FOREIGN : node.text,
      "scoped_type_identifier scoped_identifier": qualified(0, -1),
      field_access: (node, terms) =>
        (textAt(node, "field") === "this" ? term.typed("object") : qualified("object", "field"))(node, terms),
      method_reference: (node, terms) =>
        node.text.endsWith("::new") ? terms.of(partOf(node, 0)) : term.member(0, -1)(node, terms),
      method_invocation: term.call(term.member("object", "name")),
      "object_creation_expression cast_expression": term.typed("type"),
      parenthesized_expression: term.inner(),
      ternary_expression: term.either("consequence", "alternative"),
      array_access: term.item("array"),
      this: term.self,
      super: term.parent,
    },
    values: {
      type_identifier: typeName,
      generic_type: generic,
      array_type: term.collection("element"),
      wildcard: term.typed(-1),
    },
    isBuiltIn: (name) => JAVA_LANG.test(name),
    describe,
    boundValue,
    headStart: (node) => childrenOf(childOf(node, "modifiers")).at(-1)?.endIndex ?? node.startIndex,
    surface,
  });
}
