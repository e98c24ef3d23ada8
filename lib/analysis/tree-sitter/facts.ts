// The facts of a file in any language that tree-sitter parses.

import {
  compact,
  type Facts,
  type Import,
  type Outline,
  specifiersOf,
  type Wiring,
  withProgramIfEntry,
} from "../../model/facts.ts";
import type { KnownFrameworks } from "../../model/modules.ts";
import type { Program } from "../../model/program.ts";
import type { SymbolKind, TypeKind } from "../../model/project-map.ts";
import { COMPUTED_NAME, helperFacts } from "../extract/env-helpers.ts";
import type { Extractor, ProgramExtractor } from "../language.ts";
import type { TestRules } from "../test-files.ts";
import { envFacts } from "./env.ts";
import { type GrammarName, loadGrammar, type Node } from "./grammar.ts";
import { Lowerer, type Lowering } from "./lower.ts";
import { lineOf } from "./nodes.ts";
import { type Captures, firstErrorIn, type ParsedFile, parsedFile, parseWith, type Respelling } from "./parse.ts";

/** How the facts of one language's files are read. */
export interface SourceSyntax extends Respelling {
  grammar: GrammarName;
  /**
   * Captures each name that other files can refer to, as `@type.KIND` or `@symbol.KIND` with a kind of the map, or as
   * `@declared` if the map does not list it. env.ts has the captures for variables. Any other is the language's own.
   */
  query: string;
  /** More matches with such captures, where a query cannot describe them. */
  moreMatches?(file: ParsedFile): Captures[];
  /** Whether the map lists a captured name. */
  isExported(name: Node): boolean;
  /** The whole name under which the resolver finds a captured name, if it does. */
  qualifiedName(name: Node, file: ParsedFile): string | undefined;
  imports(file: ParsedFile): Import[];
  /** The names that it binds, where the resolver follows those from file to file. */
  exports?(file: ParsedFile, imports: readonly Import[], declared: Outline): Pick<Wiring, "exports" | "stars">;
  /** The specifiers that show which frameworks a file uses, if those are not just its imports. */
  frameworkImports?(imports: readonly Import[], file: ParsedFile, routing: boolean): string[];
  /** The variables that are read in ways that the query does not describe, such as by an annotation. */
  moreEnv?(file: ParsedFile): NonNullable<Outline["env"]>;
  /** The calls by which a library reads variables that the file does not name. */
  computedEnv?(file: ParsedFile): Node[];
  /** The node types of functions, methods and closures. */
  functions: readonly string[];
  /** Whether the file has code that could add a route. Such a file is evaluated, and so are those that import it. */
  isRouting?(file: ParsedFile, known: KnownFrameworks): boolean;
  /** Its blocks end by indentation, so that an error in any function may hide what follows. */
  isIndented?: true;
  tests: TestRules;
  /** Whether the evaluator may run a file. By default it runs all but the tests. */
  isRun?(path: string, text: string): boolean;
  lowering: Lowering;
}

type Gaps = NonNullable<Outline["gaps"]>;

const MAX_ERROR_DEPTH = 200;

/** The first syntax error that could hide a fact. One inside a function that adds no route cannot. */
function firstError(node: Node, mayHide: (node: Node) => boolean, depth = 0): Node | undefined {
  if (node.isError || node.isMissing || depth > MAX_ERROR_DEPTH) return node;
  for (const child of node.children) {
    const error = child.hasError && mayHide(child) ? firstError(child, mayHide, depth + 1) : undefined;
    if (error) return error;
  }
  return undefined;
}

function syntaxGaps({ root, path }: ParsedFile, syntax: SourceSyntax, known: KnownFrameworks): Gaps {
  const mayHide = (node: Node): boolean =>
    !syntax.functions.includes(node.type) ||
    syntax.lowering.addsRoutes?.(node, path, known) === true ||
    // A function that lacks its closing brace may have swallowed those after it.
    (node.endIndex >= root.endIndex - 1 && node.toString().includes("MISSING"));
  const error = root.hasError && (syntax.isIndented ? firstErrorIn(root) : firstError(root, mayHide));
  if (!error) return [];
  const lastLine = root.startPosition.row + root.text.trimEnd().split("\n").length;
  return [[Math.min(lineOf(error), lastLine), "syntax error, or syntax that the parser does not know"]];
}

function isRun({ isRun, tests }: SourceSyntax, path: string, text: string): boolean {
  return isRun?.(path, text) ?? !tests.isTestCode(path);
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

function factsOf(found: ParsedFile, syntax: SourceSyntax, known: KnownFrameworks, runs: boolean): Facts {
  const file = { ...found, matches: [...found.matches, ...(syntax.moreMatches?.(found) ?? [])] };
  const routing = runs && syntax.isRouting?.(file, known) === true;
  const declared = declarationsOf(file, syntax);
  const imports = syntax.imports(file);
  const { env, envHelpers, namingCalls, gaps } = envFacts(file.matches, syntax.functions);
  for (const call of syntax.computedEnv?.(file) ?? []) gaps.push([lineOf(call), COMPUTED_NAME]);
  return {
    outline: compact({
      ...declared,
      env: [...env, ...(syntax.moreEnv?.(file) ?? [])],
      ...helperFacts(new Set(envHelpers), namingCalls, imports, []),
      gaps: [...(syntax.tests.isTestCode(file.path) ? [] : gaps), ...syntaxGaps(file, syntax, known)],
      frameworks: runs
        ? known.frameworksIn(syntax.frameworkImports?.(imports, file, routing) ?? specifiersOf(imports))
        : [],
      ...(routing && { routing }),
    }),
    wiring: compact({ imports, ...syntax.exports?.(file, imports, declared) }),
  };
}

function programOf(root: Node, syntax: SourceSyntax, path: string, known: KnownFrameworks): Program {
  const lower = new Lowerer(syntax.lowering, path, known);
  const program = lower.block(root);
  const reason = "too deeply nested to follow: routes may be missing";
  return lower.tooDeep ? [["gap", lower.tooDeep, reason], ...program] : program;
}

/** Loads a language's grammar, and gives the extractor of its files. A broken file gives what parsed, and a gap. */
export async function loadFacts(syntax: SourceSyntax): Promise<Extractor> {
  const grammar = await loadGrammar(syntax.grammar);
  return (text, path, known) =>
    parseWith(grammar, syntax, text, (root) => {
      const facts = factsOf(parsedFile(grammar, syntax.query, root, path), syntax, known, isRun(syntax, path, text));
      return withProgramIfEntry(facts, () => programOf(root, syntax, path, known));
    });
}

/** Loads a language's grammar, and gives the function that lowers its files. */
export async function loadLowering(syntax: SourceSyntax): Promise<ProgramExtractor> {
  const grammar = await loadGrammar(syntax.grammar);
  return (text, path, known) =>
    isRun(syntax, path, text) ? parseWith(grammar, syntax, text, (root) => programOf(root, syntax, path, known)) : [];
}
