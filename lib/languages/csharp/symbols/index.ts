// C#'s definitions and references.

import { parameter } from "../../../analysis/extract/calls.ts";
import type { SymbolExtractor } from "../../../analysis/language.ts";
import type { ParsedFile } from "../../../analysis/tree-sitter/facts.ts";
import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import { childOf, childrenOf, lineOf, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import { loadSymbols, type Surface } from "../../../analysis/tree-sitter/symbols/index.ts";
import type { Terms } from "../../../analysis/tree-sitter/symbols/terms.ts";
import type { Binding, Definition, Parameter, Term } from "../../../model/symbols.ts";
import { initializerOf } from "../lower/functions.ts";
import { basesOf, modifiersOf, namespaceOf, prepared, receiverOf, usingOf, withOuterNamespaces } from "../syntax.ts";
import { QUERY } from "./query.ts";
import { lambdaItem, tables, whole } from "./terms.ts";

/** An extension method's parameters are those after its receiver. The grammar puts a `params` array in the list itself. */
function parametersOf(node: Node): Parameter[] | undefined {
  const list = childOf(node, "parameter_list", "bracketed_parameter_list");
  if (!list) return undefined;
  const [receiver, rest] = [receiverOf(node), textAt(list, "name")];
  const fixed = childrenOf(list, "parameter")
    .filter(({ id }) => id !== receiver?.id)
    .map((each) => parameter(textAt(each, "name").replace("@", ""), { optional: initializerOf(each) }));
  return rest ? [...fixed, parameter(rest, { variadic: true })] : fixed;
}

function describe(node: Node, { kind, parent }: Definition, terms: Terms): Partial<Definition> {
  const modifiers = modifiersOf(node);
  const has = (...words: string[]): boolean => modifiers.some((each) => words.includes(each));
  const isCode = kind === "method" || kind === "constructor" || kind === "function";
  const isEnumMember = kind === "constant" && parent !== undefined;
  const isTopLevel = parent === undefined && kind !== "function";
  const receiver = isCode ? receiverOf(node) : undefined;
  const bases = basesOf(node).map((base) => terms.value(base));
  const typeParameters = childrenOf(childOf(node, "type_parameter_list")).map((each) => textAt(each, "name"));
  const parameters = kind === "type" ? undefined : parametersOf(node);
  const isInInterface = node.parent?.parent?.type === "interface_declaration";
  const hasCode = node.type === "property_declaration" && /=>|\b[gs]et\s*\{/.test(node.text);
  const isOpen = isEnumMember || node.type === "parameter" || isInInterface;
  const isOnlyDeclared = isInInterface && !has("static", "const") && !partOf(node, "body") && !hasCode;
  return {
    ...((isOpen || (isTopLevel ? !has("file") : has("public", "internal", "protected"))) && { exported: true }),
    ...((has("static", "const") || isEnumMember) && { static: true }),
    ...(has("const") && { kind: "constant" }),
    ...(isEnumMember && { value: ["instance", ["symbol", parent]] }),
    ...((has("abstract") || (isOnlyDeclared && (kind === "method" || kind === "field"))) && { abstract: true }),
    ...(hasCode && { accessor: true }),
    ...(isTopLevel && { namespace: namespaceOf(node) }),
    ...(receiver && { owner: terms.value(partOf(receiver, "type")) }),
    ...(bases.length > 0 && { bases }),
    ...(typeParameters.length > 0 && { typeParameters }),
    ...(parameters && { parameters }),
    ...(receiver && { takesReceiver: true }),
  };
}

/** A file is no module, so it exports nothing. A name that a global using brings in is settled by the map's links. */
function surface({ root }: ParsedFile): Surface {
  const imports: Binding[] = [];
  const [first] = root.descendantsOfType(["namespace_declaration", "file_scoped_namespace_declaration"]);
  const own = first ? withOuterNamespaces(namespaceOf(partOf(first, "body") ?? first)) : [];
  const opens = own.map((name): Term => ["namespace", name]);
  for (const directive of root.descendantsOfType("using_directive")) {
    const [target, alias] = usingOf(directive);
    if (alias) imports.push({ name: alias, line: lineOf(directive), term: whole(target) });
    else opens.push(/\bstatic\s/.test(directive.text) ? whole(target) : ["namespace", target]);
  }
  return {
    imports,
    opens: [...opens, ["namespace", ""]],
    exports: [],
    implicitThis: true,
    nominal: true,
    overloads: true,
  };
}

/** Loads the extractor. */
export function loadCSharpSymbols(): Promise<SymbolExtractor> {
  return loadSymbols({
    grammar: "c-sharp",
    prepared,
    query: QUERY,
    ...tables,
    boundValue: (local, _, terms) => (local.type === "implicit_parameter" ? lambdaItem(local, terms) : undefined),
    describe,
    keywordOf: (argument) => partOf(argument, "name")?.text.replace("@", ""),
    headStart: (node) => childrenOf(node, "attribute_list").at(-1)?.endIndex ?? node.startIndex,
    surface,
  });
}
