// The facts of a file in any language that tree-sitter parses.

import type { Facts, Import, Outline, Wiring } from "../../model/facts.ts";
import { compact, specifiersOf, withProgramIfEntry } from "../../model/facts.ts";
import type { KnownFrameworks } from "../../model/modules.ts";
import type { Program } from "../../model/program.ts";
import type { SymbolKind, TypeKind } from "../../model/project-map.ts";
import type { DefinitionKind } from "../../model/symbols.ts";
import type { Extractor, ProgramExtractor } from "../language.ts";
import { usedNames } from "../resolve/namespaces.ts";
import type { TestRules } from "../test-files.ts";
import type { Declaration, DeclarationSyntax, Head, SourceFile } from "./declarations.ts";
import { ANONYMOUS_TYPE, loadReader } from "./declarations.ts";
import { envNotes } from "./env.ts";
import { loadGrammar, type Node } from "./grammar.ts";
import { Lowerer, type Lowering } from "./lower.ts";
import { lineOf } from "./nodes.ts";
import { type Captures, firstErrorIn, type ParsedFile, parseWith } from "./parse.ts";

/** How the facts of one language's files are read. */
export interface SourceSyntax extends DeclarationSyntax {
  /** env.ts has the captures for variables. Any other is the language's own. */
  query: string;
  /** The kinds of declaration whose members count as declarations of the file. */
  nests?: readonly DefinitionKind[];
  /** A second declaration of a name only binds it again, so the first stands for all. */
  rebinds?: true;
  /** The name under which the map lists a declaration, if it does. By default it lists those that are exported. */
  listedAs?(declared: Declared): string | undefined;
  /** The whole names by which the resolver finds the file. */
  declares?(declared: readonly Declared[], file: SourceFile): string[];
  /** What it says about where other files find their names. */
  scopes?(file: SourceFile, wiring: Wiring): string[];
  /** All that the file depends on: its imports, and the names that it uses without one. */
  dependencies(file: SourceFile): Import[];
  /** The names that it binds, where the resolver follows those from file to file. */
  exports?(
    file: SourceFile,
    declared: readonly Declared[],
    imports: readonly Import[],
  ): Pick<Wiring, "exports" | "stars">;
  /** The specifiers that show which frameworks a file uses, if those are not just its imports. */
  frameworkImports?(imports: readonly Import[], file: SourceFile, routing: boolean): string[];
  /** More matches with the captures for variables, where a query cannot describe them. */
  envMatches?(file: SourceFile): Captures[];
  /** The variables that are read in ways that the query does not describe, such as by an annotation. */
  moreEnv?(file: SourceFile): NonNullable<Outline["env"]>;
  /** The calls by which a library reads variables that the file does not name. */
  computedEnv?(file: SourceFile): Node[];
  /** The node types of functions, methods and closures. */
  functions: readonly string[];
  /** Whether the file has code that could add a route. Such a file is evaluated, and so are those that import it. */
  isRouting?(file: SourceFile, known: KnownFrameworks): boolean;
  /** Its blocks end by indentation, so that an error in any function may hide what follows. */
  isIndented?: true;
  tests: TestRules;
  /** Whether the evaluator may run a file. By default it runs all but the tests. */
  isRun?(path: string, text: string): boolean;
  lowering: Lowering;
}

/** A declaration that other files could name. */
export type Declared = Omit<Declaration, "name"> & Head & { name: string; line: number };

type Gaps = NonNullable<Outline["gaps"]>;

const MAX_ERROR_DEPTH = 200;
const TYPE_KINDS: readonly TypeKind[] = ["class", "interface", "enum", "type"];
const SYMBOL_KINDS: readonly SymbolKind[] = ["function", "constant", "variable"];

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

function declaredIn(file: SourceFile, syntax: SourceSyntax): Declared[] {
  const declared = new Map<number | undefined, Declared>();
  for (const declaration of file.outline.all) {
    const { text: name } = declaration.name;
    const each = { ...declaration, name, line: lineOf(declaration.name), ...syntax.declare(declaration, file) };
    const holder = declared.get(each.parent);
    const isReached = each.parent === undefined || (holder && syntax.nests?.includes(holder.kind));
    if (isReached && each.name !== ANONYMOUS_TYPE) declared.set(each.index, each);
  }
  const all = [...declared.values()];
  return syntax.rebinds ? [...Map.groupBy(all, ({ name }) => name).values()].flatMap((same) => same.slice(0, 1)) : all;
}

/** The map's rows for the declarations of some kinds. It lists a module as an interface. */
function rowsOf<Kind>(
  declared: readonly Declared[],
  kinds: readonly Kind[],
  { listedAs = ({ exported, name }) => (exported ? name : undefined) }: SourceSyntax,
): [name: string, kind: Kind, line: number][] {
  return declared.flatMap((each) => {
    const kind = kinds.find((wanted) => wanted === each.kind.replace("module", "interface"));
    const name = kind && listedAs(each);
    return kind && name ? [[name, kind, each.line]] : [];
  });
}

function factsOf(file: SourceFile, syntax: SourceSyntax, known: KnownFrameworks, runs: boolean): Facts {
  const routing = runs && syntax.isRouting?.(file, known) === true;
  const declared = declaredIn(file, syntax);
  const imports = syntax.dependencies(file);
  const env = envNotes(file.matches.concat(syntax.envMatches?.(file) ?? []), syntax.functions);
  for (const call of syntax.computedEnv?.(file) ?? []) env.computed(lineOf(call));
  const wiring = compact({ imports, ...syntax.exports?.(file, declared, imports) });
  return {
    outline: compact({
      types: rowsOf(declared, TYPE_KINDS, syntax),
      symbols: rowsOf(declared, SYMBOL_KINDS, syntax),
      declares: [...new Set(syntax.declares?.(declared, file))].sort(),
      scopes: syntax.scopes?.(file, wiring),
      env: [...env.reads, ...(syntax.moreEnv?.(file) ?? [])],
      ...env.helperFacts(imports, []),
      gaps: [...(syntax.tests.isTestCode(file.path) ? [] : env.gaps), ...syntaxGaps(file, syntax, known)],
      frameworks: runs
        ? known.frameworksIn(syntax.frameworkImports?.(imports, file, routing) ?? specifiersOf(imports))
        : [],
      ...(routing && { routing }),
    }),
    wiring,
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
  const read = await loadReader<Facts>(syntax, syntax.query);
  return (text, path, known) =>
    read(text, path, (file) => {
      const facts = factsOf(file, syntax, known, isRun(syntax, path, text));
      return withProgramIfEntry(facts, () => programOf(file.root, syntax, path, known));
    });
}

/** Loads a language's grammar, and gives the function that lowers its files. */
export async function loadLowering(syntax: SourceSyntax): Promise<ProgramExtractor> {
  const grammar = await loadGrammar(syntax.grammar);
  return (text, path, known) =>
    isRun(syntax, path, text) ? parseWith(grammar, syntax, text, (root) => programOf(root, syntax, path, known)) : [];
}

/** The whole name of a declaration, in a language that finds names by namespace. */
export function qualifiedName({ namespace = "", name }: Declared, separator = "."): string {
  return [...namespace.split("."), name].filter(Boolean).join(separator);
}

/** The imports of a file in such a language, in the three forms of resolve/namespaces.ts. */
export function namespaceImports(
  file: SourceFile,
  separator: string,
  own: readonly string[],
  used: readonly string[],
): Import[] {
  const written = file.imports.map(({ path, local, at }): Import => {
    const name = path.split(separator).at(-1) ?? "";
    return [path, lineOf(at), [local === "*" || local === name ? local : [name, local]]];
  });
  return [...own.map((namespace): Import => [namespace, 1, ["*"]]), ...written, ...usedNames(used, written)];
}
