// C#'s definitions and references.

import type { SymbolExtractor } from "../../../analysis/language.ts";
import type { ParsedFile } from "../../../analysis/tree-sitter/facts.ts";
import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import { childOf, childrenOf, lineOf, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import { loadSymbols } from "../../../analysis/tree-sitter/symbols/index.ts";
import type { Terms } from "../../../analysis/tree-sitter/symbols/terms.ts";
import type { Binding, Definition, FileSymbols, Term } from "../../../model/symbols.ts";
import { initializerOf } from "../lower/functions.ts";
import { basesOf, modifiersOf, namespaceOf, prepared, receiverOf, usingOf, withOuterNamespaces } from "../syntax.ts";
import { QUERY } from "./query.ts";
import { lambdaItem, tables, whole } from "./terms.ts";

const MOST_ARGUMENTS = 255;

/** How many arguments a method takes. An extension method is given its first, or is called on it. */
function arityOf(node: Node): [min: number, max: number] {
  const list = partOf(node, "parameters");
  const parameters = childrenOf(list, "parameter");
  const required = parameters.filter((each) => !initializerOf(each)).length;
  const isVariadic = partOf(list, "name") !== undefined;
  return [
    Math.max(0, required - Number(receiverOf(node) !== undefined)),
    isVariadic ? MOST_ARGUMENTS : parameters.length,
  ];
}

function describe(node: Node, { kind, parent }: Definition, terms: Terms): Partial<Definition> {
  const modifiers = modifiersOf(node);
  const has = (...words: string[]): boolean => modifiers.some((each) => words.includes(each));
  const isCode = kind === "method" || kind === "constructor" || kind === "function";
  const isEnumMember = kind === "constant" && parent !== undefined;
  const isOpen = isEnumMember || node.type === "parameter" || node.parent?.parent?.type === "interface_declaration";
  const isTopLevel = parent === undefined && kind !== "function";
  const receiver = isCode ? receiverOf(node) : undefined;
  const bases = basesOf(node).map((base) => terms.value(base));
  const typeParameters = childrenOf(childOf(node, "type_parameter_list")).map((each) => textAt(each, "name"));
  const hasCode = node.type === "property_declaration" && /=>|\b[gs]et\s*\{/.test(node.text);
  return {
    ...((isOpen || (isTopLevel ? !has("file") : has("public", "internal", "protected"))) && { exported: true }),
    ...((has("static", "const") || isEnumMember) && { static: true }),
    ...(has("const") && { kind: "constant" }),
    ...(isEnumMember && { value: ["instance", ["symbol", parent]] }),
    ...(kind === "method" && !partOf(node, "body") && { abstract: true }),
    ...(hasCode && { accessor: true }),
    ...(isTopLevel && { namespace: namespaceOf(node) }),
    ...(receiver && { owner: terms.value(partOf(receiver, "type")) }),
    ...(bases.length > 0 && { bases }),
    ...(typeParameters.length > 0 && { typeParameters }),
    ...(isCode && { arity: arityOf(node) }),
  };
}

/** A file is no module, so it exports nothing. A name that a global using brings in is settled by the map's links. */
function surface({ root }: ParsedFile): Pick<FileSymbols, "imports" | "opens" | "exports" | "implicitThis"> {
  const imports: Binding[] = [];
  const [first] = root.descendantsOfType(["namespace_declaration", "file_scoped_namespace_declaration"]);
  const own = first ? withOuterNamespaces(namespaceOf(partOf(first, "body") ?? first)) : [];
  const opens = own.map((name): Term => ["namespace", name]);
  for (const directive of root.descendantsOfType("using_directive")) {
    const [target, alias] = usingOf(directive);
    if (alias) imports.push({ name: alias, line: lineOf(directive), term: whole(target) });
    else opens.push(/\bstatic\s/.test(directive.text) ? whole(target) : ["namespace", target]);
  }
  return { imports, opens: [...opens, ["namespace", ""]], exports: [], implicitThis: true };
}

/** Loads the extractor. */
export function loadCSharpSymbols(): Promise<SymbolExtractor> {
  return loadSymbols({
    grammar: "c-sharp",
    prepared,
    query: QUERY,
    ...tables,
    untyped: (local, terms) => (local.type === "implicit_parameter" ? lambdaItem(local, terms) : undefined),
    describe,
    headStart: (node) => childrenOf(node, "attribute_list").at(-1)?.endIndex ?? node.startIndex,
    surface,
  });
}
