// The facts of a file in any language that tree-sitter parses.

import { compact, type Export, type Facts, type Import, type Outline } from "../../model/facts.ts";
import type { KnownFrameworks } from "../../model/modules.ts";
import type { Program } from "../../model/program.ts";
import type { SymbolKind, TypeKind } from "../../model/project-map.ts";
import type { Extractor, ProgramExtractor } from "../language.ts";
import type { TestRules } from "../test-files.ts";
import { type Captures, envFacts } from "./env.ts";
import { type Grammar, type GrammarName, loadGrammar, type Node } from "./grammar.ts";
import { Lowerer, type Lowering } from "./lower.ts";
import { lineOf } from "./nodes.ts";

/** A parsed file, with what the language's query found in it. */
export interface ParsedFile {
  root: Node;
  path: string;
  matches: readonly Captures[];
  /** The nodes of one capture. */
  captured(name: string): Node[];
}

/** How the facts of one language's files are read. */
export interface SourceSyntax {
  grammar: GrammarName;
  /** The text without what the grammar fails on, and with everything at its place. */
  prepared?(text: string, grammar: Grammar): string;
  /**
   * Captures each name that other files can refer to, as `@type.KIND` or `@symbol.KIND` with a kind of the map, or as
   * `@declared` if the map does not list it. env.ts has the captures for variables. Any other is the language's own.
   */
  query: string;
  /** Whether the map lists a captured name. */
  isExported(name: Node): boolean;
  /** The whole name under which the resolver finds a captured name, if it does. */
  qualifiedName(name: Node, file: ParsedFile): string | undefined;
  imports(file: ParsedFile): Import[];
  /** The names that it binds, where the resolver follows those from file to file. */
  exports?(file: ParsedFile): Export[];
  /** The specifiers that show which frameworks a file uses, if those are not just its imports. */
  frameworkImports?(specifiers: string[], file: ParsedFile, routing: boolean): string[];
  /** The variables that are read in ways that the query does not describe, such as by an annotation. */
  moreEnv?(file: ParsedFile): NonNullable<Outline["env"]>;
  /** The node types of functions, methods and closures. */
  functions: readonly string[];
  /** Whether the file has code that could add a route. Such a file is evaluated, and so are those that import it. */
  isRouting?(file: ParsedFile): boolean;
  tests: TestRules;
  lowering: Lowering;
}

const MAX_ERROR_DEPTH = 200;

/** The first syntax error that could hide a fact. One inside a function that adds no route cannot. */
function firstError(node: Node, syntax: SourceSyntax, path: string, depth = 0): Node | undefined {
  if (node.isError || node.isMissing || depth > MAX_ERROR_DEPTH) return node;
  const { functions, lowering } = syntax;
  // A function that lacks its closing brace may have swallowed those after it.
  const isWhole = (): boolean =>
    node.endIndex < node.tree.rootNode.endIndex - 1 || !node.toString().includes("MISSING");
  if (functions.includes(node.type) && !lowering.addsRoutes?.(node, path) && isWhole()) return undefined;
  for (const child of node.children) {
    const error = child.hasError ? firstError(child, syntax, path, depth + 1) : undefined;
    if (error) return error;
  }
  return undefined;
}

function declarationsOf(file: ParsedFile, syntax: SourceSyntax): Pick<Outline, "types" | "symbols" | "declares"> {
  const types: Outline["types"] = [];
  const symbols: Outline["symbols"] = [];
  const declares = new Set<string>();
  for (const [capture, name] of file.matches.flatMap((match) => Object.entries(match))) {
    const [group, kind] = capture.split(".");
    if (!name || (group !== "type" && group !== "symbol" && group !== "declared")) continue;
    const whole = syntax.qualifiedName(name, file);
    if (whole !== undefined) declares.add(whole);
    if (group === "declared" || !syntax.isExported(name)) continue;
    if (group === "type") types.push([name.text, kind as TypeKind, lineOf(name)]);
    else symbols.push([name.text, kind as SymbolKind, lineOf(name)]);
  }
  return { types, symbols, declares: [...declares].sort() };
}

/** Runs a query over a file. */
export function parsedFile(grammar: Grammar, query: string, root: Node, path: string): ParsedFile {
  const found = grammar.query(query).matches(root);
  const matches = found.map(
    ({ captures }): Captures => Object.fromEntries(captures.map(({ name, node }) => [name, node])),
  );
  const byName = Map.groupBy(
    found.flatMap(({ captures }) => captures),
    ({ name }) => name,
  );
  return { root, path, matches, captured: (name) => byName.get(name)?.map(({ node }) => node) ?? [] };
}

function factsOf(file: ParsedFile, syntax: SourceSyntax, known: KnownFrameworks): Facts {
  const isTest = syntax.tests.isTestCode(file.path);
  const routing = !isTest && syntax.isRouting?.(file) === true;
  const imports = syntax.imports(file);
  const specifiers = imports.map(([specifier]) => specifier);
  const { env, gaps: computed, ...helpers } = envFacts(file.matches, syntax.functions);
  const gaps = isTest ? [] : computed;
  const error = file.root.hasError ? firstError(file.root, syntax, file.path) : undefined;
  if (error) gaps.push([lineOf(error), "syntax error, or syntax that the parser does not know"]);
  return {
    outline: compact({
      ...declarationsOf(file, syntax),
      env: [...env, ...(syntax.moreEnv?.(file) ?? [])],
      ...helpers,
      gaps,
      frameworks: isTest ? [] : known.frameworksIn(syntax.frameworkImports?.(specifiers, file, routing) ?? specifiers),
      ...(routing && { routing }),
    }),
    wiring: compact({ imports, exports: syntax.exports?.(file) ?? [] }),
  };
}

/** Loads a language's grammar, and gives the extractor of its files. A broken file gives what parsed, and a gap. */
export async function loadFacts(syntax: SourceSyntax): Promise<Extractor> {
  const grammar = await loadGrammar(syntax.grammar);
  return (text, path, known) =>
    grammar.parse(syntax.prepared?.(text, grammar) ?? text, (root) =>
      factsOf(parsedFile(grammar, syntax.query, root, path), syntax, known),
    );
}

/** Loads a language's grammar, and gives the function that lowers its files. Tests have no programs. */
export async function loadLowering({
  grammar: name,
  prepared,
  tests,
  lowering,
}: SourceSyntax): Promise<ProgramExtractor> {
  const grammar = await loadGrammar(name);
  const lowerRoot = (root: Node, path: string): Program => {
    const lower = new Lowerer(lowering, path);
    const program = lower.block(root);
    return lower.tooDeep
      ? [["gap", lower.tooDeep, "too deeply nested to follow: routes may be missing"], ...program]
      : program;
  };
  return (text, path) =>
    tests.isTestCode(path) ? [] : grammar.parse(prepared?.(text, grammar) ?? text, (root) => lowerRoot(root, path));
}
