// C#'s definitions and references.

import { parameter } from "../../../analysis/extract/calls.ts";
import { signatureOf } from "../../../analysis/extract/symbols.ts";
import { memberOf } from "../../../analysis/extract/terms.ts";
import type { SourceFile } from "../../../analysis/tree-sitter/declarations.ts";
import { childOf, childrenOf, type Node, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import type { Described } from "../../../analysis/tree-sitter/symbols/definitions.ts";
import { importedBy, type Surface, type SymbolSyntax } from "../../../analysis/tree-sitter/symbols/index.ts";
import { type ImpliedRule, implicitUse } from "../../../analysis/tree-sitter/symbols/references.ts";
import { parent as base, type Terms } from "../../../analysis/tree-sitter/symbols/terms.ts";
import { type Definition, FOREIGN, type Parameter, type Term } from "../../../model/symbols.ts";
import { declarations, namespacesIn } from "../declarations.ts";
import { initializerOf } from "../lower/functions.ts";
import { basesOf, modifiersOf, plainName, receiverOf } from "../syntax.ts";
import { QUERY } from "./query.ts";
import { INDEXER, lambdaParameter, tables, whole } from "./terms.ts";

/** An extension method's parameters are those after its receiver. The grammar puts a `params` array in the list itself. */
function parametersOf(node: Node, terms: Terms): Parameter[] | undefined {
  const list = childOf(node, "parameter_list", "bracketed_parameter_list");
  if (!list) return undefined;
  const [receiver, rest] = [receiverOf(node), textAt(list, "name")];
  const fixed = childrenOf(list, "parameter")
    .filter(({ id }) => id !== receiver?.id)
    .map((each) =>
      parameter(textAt(each, "name").replace("@", ""), {
        optional: initializerOf(each),
        value: terms.value(partOf(each, "type")),
      }),
    );
  return rest ? [...fixed, parameter(rest, { variadic: true })] : fixed;
}

/** An indexer, an operator or a finalizer, none of which is called by name. */
function describeSpecial(node: Node, terms: Terms): Described | undefined {
  const name = {
    indexer_declaration: INDEXER,
    operator_declaration: `operator ${textAt(node, "operator")}`,
    conversion_operator_declaration: `operator ${plainName(partOf(node, "type"))}`,
    destructor_declaration: `~${textAt(node, "name")}`,
  }[node.type];
  const head = (): string =>
    terms.file.text.slice(headStart(node), partOf(node, "parameters")?.endIndex ?? node.endIndex);
  return name === undefined ? undefined : { name, implicit: true, signature: signatureOf(head()) };
}

function headStart(node: Node): number {
  return childrenOf(node, "attribute_list").at(-1)?.endIndex ?? node.startIndex;
}

function describe(node: Node, { kind }: Definition, terms: Terms): Described {
  const modifiers = modifiersOf(node);
  const has = (...words: string[]): boolean => modifiers.some((each) => words.includes(each));
  const isCode = kind === "method" || kind === "constructor" || kind === "function";
  const receiver = isCode ? receiverOf(node) : undefined;
  const bases = basesOf(node).map((base) => terms.value(base));
  const typeParameters = childrenOf(childOf(node, "type_parameter_list")).map((each) => textAt(each, "name"));
  // A struct can always be made without arguments.
  const none = node.type === "struct_declaration" ? [] : undefined;
  const parameters = kind === "type" ? undefined : (parametersOf(node, terms) ?? none);
  const isInInterface = node.parent?.parent?.type === "interface_declaration";
  const hasCode = node.type === "property_declaration" && /=>|\b[gs]et\s*\{/.test(node.text);
  const isOnlyDeclared = isInInterface && !has("static", "const") && !partOf(node, "body") && !hasCode;
  return {
    static: has("static", "const"),
    ...(has("const") && { kind: "constant" }),
    abstract: has("abstract") || (isOnlyDeclared && (kind === "method" || kind === "field")),
    accessor: hasCode,
    ...(receiver && { owner: terms.value(partOf(receiver, "type")), takesReceiver: true }),
    bases,
    typeParameters,
    ...(parameters && { parameters }),
    // The other parts of a class see the parameters of its primary constructor too.
    ...(kind === "class" &&
      has("partial") &&
      parameters && { variables: parameters.map(({ name, value = FOREIGN }) => [name, value]) }),
    ...(kind === "method" && describeSpecial(node, terms)),
  };
}

const operator: ImpliedRule = (node, terms) => {
  const sign = textAt(node, "operator") || (node.firstChild?.type ?? "");
  const isLogical = /^(?:&&|\|\||\?\?|!)$/.test(sign) || textAt(node, "right") === "null";
  return isLogical ? [] : implicitUse(memberOf(terms.of(partOf(node, 0)), `operator ${sign}`));
};

const implied: Record<string, ImpliedRule> = {
  "binary_expression prefix_unary_expression": operator,
  element_access_expression: (node, terms) => implicitUse(memberOf(terms.of(partOf(node, "expression")), INDEXER)),
  foreach_statement: (node, terms) => implicitUse(memberOf(terms.of(partOf(node, "right")), "GetEnumerator")),
  with_initializer: (node, terms) => [{ term: memberOf(terms.of(node.parent), textAt(node, 0)), use: "reference" }],
  subpattern(node, terms) {
    const pattern = node.parent?.parent;
    const matched = terms.value(partOf(pattern, "type")) || terms.of(partOf(pattern?.parent, "expression"));
    return partOf(node, 0)?.type === "identifier"
      ? [{ term: memberOf(matched, textAt(node, 0)), use: "reference" }]
      : [];
  },
  // A constructor that calls no other calls its base's. By custom, an interface's name starts with I.
  constructor_declaration(node, terms) {
    const [first] = basesOf(terms.outline.typeAround(node)?.node);
    if (
      !first ||
      /^I[A-Z]/.test(first.text) ||
      childOf(node, "constructor_initializer") ||
      modifiersOf(node).includes("static")
    )
      return [];
    return [{ term: base(node, terms), use: "call", arguments: { count: 0 }, at: partOf(node, "name") }];
  },
};

/** A file is no module, so it exports nothing. A name that a global using brings in is settled by the map's links. */
function surface(file: SourceFile): Surface {
  const { imports, opens } = importedBy(file.imports, ({ path, local, at }) =>
    local === "*" && !/\bstatic\s/.test(at.text) ? ["namespace", path] : whole(path),
  );
  const own = namespacesIn(file).map((name): Term => ["namespace", name]);
  return {
    imports,
    opens: [...own, ...opens, ["namespace", ""]],
    exports: [],
    implicitThis: true,
    nominal: true,
    overloads: true,
  };
}

/** The rules. */
export const syntax: SymbolSyntax = {
  ...declarations,
  query: QUERY,
  ...tables,
  boundValue: (name, { local, type, value, item }, terms) =>
    local && !type && !value && !item ? lambdaParameter(name, terms) : undefined,
  implied,
  describe,
  keywordOf: (argument) => partOf(argument, "name")?.text.replace("@", ""),
  headStart,
  surface,
};
