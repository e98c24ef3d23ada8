// The facts of a Python file.
import type { Extractor, ProgramExtractor } from "../../analysis/language.ts";
import { loadFacts, loadLowering, type SourceSyntax } from "../../analysis/tree-sitter/facts.ts";
import type { Node } from "../../analysis/tree-sitter/grammar.ts";
import { childrenOf, partOf } from "../../analysis/tree-sitter/nodes.ts";
import type { Captures, ParsedFile } from "../../analysis/tree-sitter/parse.ts";
import { type Export, type Import, namePair, type Outline, type Wiring } from "../../model/facts.ts";
import { envReadOf, optionReads, settingsReads } from "./env.ts";
import { IMPORTER, importsOf } from "./imports.ts";
import { lowering } from "./lower/index.ts";
import { assignmentOf, definitionOf, givenTo, lastNameOf, statementsOf } from "./nodes.ts";
import { callAddsRoutes, extendsRouter } from "./routing.ts";
import { respell } from "./syntax.ts";
import { tests } from "./tests.ts";

const QUERY = `
[(import_statement) (import_from_statement)] @import
(class_definition) @class
(decorator (_) @decorator)
(call function: (_) @callee) @call

((subscript value: (_) @reader) @read (#any-of? @reader "environ" "os.environ"))
(assignment left: (subscript) @written)
(keyword_argument name: (_) @option (#any-of? @option "envvar" "env_var"))
(module (expression_statement (assignment left: (identifier) @constant.name right: (string) @constant.value)))
(call function: (identifier) @naming.callee arguments: (argument_list . (string) @naming.name))`;

const DJANGO_MIGRATION = /(?:^|\/)migrations\/\d{4}_[^/]*$/;
const MODEL_CLASS = /__tablename__|\btable\s*=\s*True|(?:\.|= ?)(?:Column|mapped_column)\(|\bMapped\[/;

/** The methods that are used as decorators on an object from elsewhere in the project, and the package of each. */
const DECORATOR_PACKAGES = new Map([
  ["task", "celery"],
  ["scheduled_job", "apscheduler"],
  ["command", "click"],
  ["group", "click"],
]);

/** The names that the left side of an assignment binds. */
function namesIn(target: Node): Node[] {
  return target.type === "identifier"
    ? [target]
    : target.type.includes("pattern")
      ? childrenOf(target).flatMap(namesIn)
      : [];
}

function declaredBy(node: Node): Captures[] {
  if (node.type === "class_definition") return [{ "type.class": partOf(node, "name") }];
  if (node.type === "function_definition") return [{ "symbol.function": partOf(node, "name") }];
  if (node.type === "type_alias_statement") return [{ "type.type": node.descendantsOfType("identifier")[0] }];
  const names = node.type === "assignment" ? assignmentOf(node).targets.flatMap(namesIn) : [];
  return names.map((name) => ({
    [name.text === name.text.toUpperCase() ? "symbol.constant" : "symbol.variable"]: name,
  }));
}

/** The calls whose callee, as it is written, matches a pattern. */
function callsNamed({ matches }: ParsedFile, pattern: RegExp): Node[] {
  return matches.flatMap(({ call, callee }) => (call && pattern.test(callee?.text ?? "") ? call : []));
}

function importsIn(file: ParsedFile): Import[] {
  const nodes = [...file.captured("import"), ...callsNamed(file, IMPORTER)];
  return nodes.sort((a, b) => a.startIndex - b.startIndex).flatMap(importsOf);
}

/** The names at the top of the module, each where it is first bound, and the reads of variables. */
function moreMatches(file: ParsedFile): Captures[] {
  const { root, captured } = file;
  const declared = statementsOf(root).map(definitionOf).flatMap(declaredBy);
  const written = new Set(captured("written").map(({ id }) => id));
  const reads = [...captured("read"), ...callsNamed(file, /^(?:os\.)?(?:getenv|environ|config|_?env|ENV)/)].flatMap(
    (node): Captures[] => {
      const { key, fallback } = (!written.has(node.id) && envReadOf(node)) || {};
      return key ? [{ env: node, "env.open": node, "env.name": key, "env.default": fallback ?? undefined }] : [];
    },
  );
  const firsts = [...Map.groupBy(declared, (match) => Object.values(match)[0]?.text).values()].flatMap((same) =>
    same.slice(0, 1),
  );
  // Only a file that reads a variable by a parameter has helpers, which may call each other.
  const passed = (reads.some((read) => read["env.name"]?.type === "identifier") ? captured("call") : []).map(
    (call): Captures => ({
      "naming.callee": partOf(call, "function"),
      "naming.name": givenTo(call).find((each, at) => at === 0 && each.type === "identifier"),
    }),
  );
  return [...firsts, ...reads, ...passed];
}

/** A package's `__init__.py` passes on what it imports, as a barrel does. */
function exportsOf(
  { path }: ParsedFile,
  imports: readonly Import[],
  { types = [], symbols = [] }: Outline,
): Pick<Wiring, "exports" | "stars"> {
  const exports = [...types, ...symbols].map(([name, , line]): Export => [name, line, name]);
  const stars: Wiring["stars"] = [];
  for (const [specifier, line, names] of imports) {
    for (const name of names) {
      const [imported, local] = namePair(name);
      if (name === "*") stars.push([specifier, line]);
      else if (path.endsWith("__init__.py")) exports.push([local, line, imported, specifier]);
    }
  }
  return { exports, stars };
}

/** Every module and name that is imported, and the packages that show though a file imports only its own `db` or `app`. */
function packagesOf(imports: readonly Import[], { root, captured }: ParsedFile): string[] {
  const hasModels = captured("class").some(({ text }) => MODEL_CLASS.test(text)) || /\bdb\.Table\(/.test(root.text);
  return [
    ...imports.flatMap(([from, , names]) => [from, ...names.map((name) => `${from}.${namePair(name)[0]}`)]),
    ...(hasModels ? ["sqlalchemy"] : []),
    ...captured("decorator").flatMap((each) => DECORATOR_PACKAGES.get(lastNameOf(each)) ?? []),
  ];
}

const syntax: SourceSyntax = {
  grammar: "python",
  respelled: respell,
  isIndented: true,
  query: QUERY,
  moreMatches,
  isExported: ({ text }) => !text.startsWith("_"),
  qualifiedName: () => undefined,
  imports: importsIn,
  exports: exportsOf,
  frameworkImports: packagesOf,
  moreEnv: (file) => [...settingsReads(file), ...optionReads(file)],
  functions: ["function_definition"],
  isRouting: ({ matches }, known) =>
    matches.some(({ call, callee, class: declared }) =>
      call ? callAddsRoutes(call, callee, known) : declared !== undefined && extendsRouter(declared),
    ),
  tests,
  // `test_runs.py` may be a router, unless it defines a test.
  isRun: (path, text) =>
    !DJANGO_MIGRATION.test(path) && !(tests.hasTestName(path) && /\bdef test|\bpytest\b|\bunittest\b/.test(text)),
  lowering,
};

/** Loads the extractor. */
export const load = (): Promise<Extractor> => loadFacts(syntax);

/** Loads the lowering. */
export const loadProgram = (): Promise<ProgramExtractor> => loadLowering(syntax);
