// Rust's definitions and references.

import { parameter } from "../../analysis/extract/calls.ts";
import { memberOf } from "../../analysis/extract/terms.ts";
import type { SourceFile } from "../../analysis/tree-sitter/declarations.ts";
import { childOf, childrenOf, lineOf, type Node, partOf, textAt } from "../../analysis/tree-sitter/nodes.ts";
import type { Described } from "../../analysis/tree-sitter/symbols/definitions.ts";
import type { Surface, SymbolSyntax } from "../../analysis/tree-sitter/symbols/index.ts";
import { type ImpliedRule, implicitUse } from "../../analysis/tree-sitter/symbols/references.ts";
import type { Terms } from "../../analysis/tree-sitter/symbols/terms.ts";
import { type Binding, type Definition, FOREIGN, type Term, UNKNOWN } from "../../model/symbols.ts";
import { declarations } from "./declarations.ts";
import { attributesOf, fromFile, pathOf } from "./syntax.ts";
import { fileModule, pathTerm, TABLES } from "./terms.ts";

const QUERY = `
(enum_variant name: (_) @name) @definition.constant @case
(struct_item body: (_ (field_declaration name: (_) @name type: (_) @type) @definition.field))

[(block) (function_item) (closure_expression) (for_expression) (if_expression) (while_expression) (match_arm)] @scope
(parameter pattern: (identifier) @local type: (_) @type)
(parameter pattern: (tuple_struct_pattern type: (_) . (identifier) @local .)
  type: (generic_type type_arguments: (_ . (_) @type .)))
(let_declaration pattern: (identifier) @local type: (_)? @type value: (_)? @value)
(let_declaration pattern: (tuple_struct_pattern type: (_) @wrapper . (identifier) @local) value: (_) @value (#any-of? @wrapper "Some" "Ok"))
(let_condition pattern: (tuple_struct_pattern type: (_) @wrapper . (identifier) @local) value: (_) @value (#any-of? @wrapper "Some" "Ok"))
(for_expression pattern: (identifier) @local value: (_) @item)
([(closure_parameters (identifier) @local) (tuple_pattern (identifier) @local) (slice_pattern (identifier) @local)
  (tuple_struct_pattern type: (_) (identifier) @local) (field_pattern pattern: (identifier) @local) (mut_pattern (identifier) @local)
  (ref_pattern (identifier) @local) (reference_pattern (identifier) @local) (match_pattern . (identifier) @local)
  (shorthand_field_identifier) @local] (#match? @local "^[a-z_]"))

[(identifier) (scoped_identifier)] @use.reference
(field_expression) @use.reference @field
[(type_identifier) (scoped_type_identifier)] @use.type
(call_expression function: [(identifier) @use.call (scoped_identifier) @use.call (field_expression) @use.call
  (generic_function function: (_) @use.call)] arguments: (_) @arguments)
(struct_expression name: (_) @use.call)
(macro_invocation macro: (_) @use.call)
(token_tree (identifier) @use.call . (token_tree))
[(use_declaration) (extern_crate_declaration) (attribute_item) (inner_attribute_item) (lifetime) (label) (visibility_modifier)] @ignore
(mod_item name: (_) @ignore)
[(token_tree (string_literal) @implies) (struct_expression) @implies (struct_pattern) @implies (binary_expression) @implies
  (index_expression) @implies (compound_assignment_expr) @implies]

(closure_expression) @callback
(arguments . (string_literal) @url)
(macro_invocation macro: (identifier) @macro (token_tree . (string_literal) @url) (#eq? @macro "format"))`;

const INERT_ATTRIBUTE =
  /^(?:tracing::)?(?:allow|expect|warn|deny|inline|cold|must_use|doc|deprecated|track_caller|instrument|cfg)\b/;

const CALLED_IMPLICITLY =
  /\b(?:(?:Add|Sub|Mul|Div|Rem)(?:Assign)?|Neg|Not|(?:Index|Deref)(?:Mut)?|Drop|Display|Debug|(?:Try)?From|(?:Into)?Iterator|(?:Partial)?(?:Eq|Ord)|Hash)$/;

const OPERATORS: Readonly<Record<string, string>> = {
  "+": "add",
  "-": "sub",
  "*": "mul",
  "/": "div",
  "%": "rem",
  "==": "eq",
  "!=": "eq",
  "+=": "add_assign",
  "-=": "sub_assign",
  "*=": "mul_assign",
  "/=": "div_assign",
};

/** `{LIMIT}` or `{:WIDTH$}` in a format string. A name in lower case is a local's or an argument's. */
const CAPTURED = /\{\{|\{([A-Z][A-Z\d_]*)(?=[:}])|[:.<>^]([A-Z][A-Z\d_]*)\$/g;

function describe(node: Node, { kind, parent }: Definition, terms: Terms): Described {
  if (kind === "extension") {
    const trait = partOf(node, "trait");
    // With `Deref`, a type has the members of another.
    const base = /\bDeref$/.test(trait?.text ?? "") ? UNKNOWN : terms.value(trait);
    const [type, generics] = [partOf(node, "type"), textAt(node, "type_parameters").match(/\w+/g)];
    const path = pathOf(type);
    return {
      name: path === "?" ? (type?.text ?? "") : path.replace(/.*::/, ""),
      owner: generics?.some((name) => name === path) ? FOREIGN : pathTerm(fromFile(path, node)),
      ...(trait && { bases: [base] }),
    };
  }
  // What an inline module imports is among the file's imports.
  if (kind === "module") return { bases: [fileModule("self")] };
  const holder = parent === undefined ? undefined : node.parent?.parent;
  const isMember = holder?.type === "impl_item" || holder?.type === "trait_item";
  const attributes = kind === "field" || node.type === "enum_variant" ? [] : attributesOf(node);
  const bases = childrenOf(partOf(node, "bounds")).map((bound) => terms.value(bound));
  const takesSelf = /^\(\s*(?:&\s*(?:'\w+\s+)?)?(?:mut\s+)?self\b/.test(textAt(node, "parameters"));
  const list = partOf(node, "parameters");
  const parameters = childrenOf(list, "parameter", "variadic_parameter")
    .filter((each) => textAt(each, "pattern") !== "self")
    .map((each) => parameter(/\w*/.exec(textAt(each, "pattern"))?.[0] || "_", { variadic: each.type !== "parameter" }));
  // An attribute macro may rewrite its function, and `cfg` may take a parameter away.
  const isRewritten =
    attributes.some(({ text }) => !INERT_ATTRIBUTE.test(text)) || childOf(list, "attribute_item") !== undefined;
  return {
    ...(list && { parameters, uncertainParameters: isRewritten }),
    implicit: isMember && CALLED_IMPLICITLY.test(pathOf(partOf(holder, "trait"))),
    takesReceiver: takesSelf,
    ...(attributes[0] && { startLine: lineOf(attributes[0]) }),
    ...(isMember && kind === "function" && { kind: "method" }),
    static: isMember && !takesSelf,
    abstract: node.type === "function_signature_item" && isMember,
    ...(node.type === "macro_definition" && { signature: `macro_rules! ${textAt(node, "name")}` }),
    bases,
  };
}

/** The imports of inline modules and of functions count for the whole file, unless it has the name itself. */
function surface({ root, imports: clauses }: SourceFile): Surface {
  const imports = new Map<string, Binding>();
  const [opens, extra]: [Term[], Binding[]] = [[], []];
  for (const node of childrenOf(root, "mod_item").filter((each) => !partOf(each, "body"))) {
    const name = textAt(node, "name");
    imports.set(name, { name, line: lineOf(node), term: fileModule(`self::${name}`) });
  }
  const { outer = [], inner = [] } = Object.groupBy(clauses, ({ at }) =>
    at.parent?.id === root.id ? "outer" : "inner",
  );
  for (const { local: name, path, at } of [...outer, ...inner.filter(({ local, path }) => path !== local)]) {
    const binding = { name, line: lineOf(at), term: path === name ? fileModule(path) : pathTerm(path) };
    if (name === "*" && path !== "self") opens.push(pathTerm(path, true));
    else if (name !== "*" && !imports.has(name)) imports.set(name, binding);
    // A function may be taken out of the module that has its name.
    else if (path.includes(`${name}::`)) extra.push(binding);
  }
  return { imports: [...imports.values(), ...extra], opens, reexports: opens, separateFields: true, nominal: true };
}

const fieldUses: ImpliedRule = (node, terms) => {
  const made = terms.value(partOf(node, "name") ?? partOf(node, "type"));
  const fields = childrenOf(
    partOf(node, "body") ?? node,
    "field_initializer",
    "shorthand_field_initializer",
    "field_pattern",
  );
  return fields.flatMap((at) =>
    implicitUse(memberOf(made, textAt(at, "name") || textAt(at, 0)), "reference", at).map((use) => ({
      ...use,
      field: true as const,
    })),
  );
};

const implied: Record<string, ImpliedRule> = {
  string_literal: (node) =>
    [...node.text.matchAll(CAPTURED)].flatMap(([, value, width]) => {
      const name = value ?? width;
      return name ? { term: pathTerm(fromFile(name, node)), use: "reference" } : [];
    }),
  "struct_expression struct_pattern": fieldUses,
  "binary_expression compound_assignment_expr": (node, terms) => {
    const method = OPERATORS[textAt(node, "operator")];
    return method ? implicitUse(memberOf(terms.of(partOf(node, "left")), method)) : [];
  },
  index_expression: (node, terms) => implicitUse(memberOf(terms.of(partOf(node, 0)), "index")),
};

/** The rules. */
export const syntax: SymbolSyntax = {
  ...declarations,
  query: QUERY,
  ...TABLES,
  describe,
  surface,
  argumentsIn: (list) => childrenOf(list).filter(({ type }) => type !== "attribute_item"),
  implied,
};
