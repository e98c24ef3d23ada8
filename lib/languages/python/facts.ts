// The facts of a Python file.

import type { SourceFile } from "../../analysis/tree-sitter/declarations.ts";
import type { Declared, SourceSyntax } from "../../analysis/tree-sitter/facts.ts";
import { partOf } from "../../analysis/tree-sitter/nodes.ts";
import type { Captures, ParsedFile } from "../../analysis/tree-sitter/parse.ts";
import { isMigration } from "../../base/files/paths.ts";
import { type Export, type Import, namePair, type Wiring } from "../../model/facts.ts";
import { callsNamed } from "./calls.ts";
import { declarations } from "./declarations.ts";
import { envReadOf, optionReads, READER, settingsReads } from "./env.ts";
import { IMPORTER, importsOf } from "./imports.ts";
import { lowering } from "./lower/index.ts";
import { classesIn, givenTo, lastNameOf } from "./nodes.ts";
import { addsRoutes } from "./routing.ts";
import { tests } from "./tests.ts";

const QUERY = `
(decorator (_) @decorator)

((subscript value: (_) @reader) @read (#any-of? @reader "environ" "os.environ"))
(assignment left: (subscript) @written)
(keyword_argument name: (_) @option (#any-of? @option "envvar" "env_var"))
(module (expression_statement (assignment left: (identifier) @constant.name right: (string) @constant.value)))
(call function: (identifier) @naming.callee arguments: (argument_list . (string) @naming.name))`;

const MODEL_CLASS = /__tablename__|\btable\s*=\s*True|(?:\.|= ?)(?:Column|mapped_column)\(|\bMapped\[/;

/** The methods that are used as decorators on an object from elsewhere in the project, and the package of each. */
const DECORATOR_PACKAGES = new Map([
  ["task", "celery"],
  ["scheduled_job", "apscheduler"],
  ["command", "click"],
  ["group", "click"],
]);

function importsIn(file: ParsedFile): Import[] {
  const nodes = [...file.captured("statement"), ...callsNamed(file.root, (callee) => IMPORTER.test(callee))];
  return nodes.sort((a, b) => a.startIndex - b.startIndex).flatMap(importsOf);
}

function envMatches({ root, captured }: ParsedFile): Captures[] {
  const written = new Set(captured("written").map(({ id }) => id));
  const reads = [...captured("read"), ...callsNamed(root, (callee) => READER.test(callee))].flatMap(
    (node): Captures[] => {
      const { key, fallback } = (!written.has(node.id) && envReadOf(node)) || {};
      return key ? [{ env: node, "env.open": node, "env.name": key, "env.default": fallback ?? undefined }] : [];
    },
  );
  // Only a file that reads a variable by a parameter has helpers, which may call each other.
  const passed = (
    reads.some((read) => read["env.name"]?.type === "identifier") ? root.descendantsOfType("call") : []
  ).map(
    (call): Captures => ({
      "naming.callee": partOf(call, "function"),
      "naming.name": givenTo(call).find((each, at) => at === 0 && each.type === "identifier"),
    }),
  );
  return [...reads, ...passed];
}

/** A package's `__init__.py` passes on what it imports, as a barrel does. */
function exportsOf(
  { path }: SourceFile,
  declared: readonly Declared[],
  imports: readonly Import[],
): Pick<Wiring, "exports" | "stars"> {
  const exports = declared.filter(({ exported }) => exported).map(({ name, line }): Export => [name, line, name]);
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
function packagesOf(imports: readonly Import[], file: SourceFile): string[] {
  const hasModels = classesIn(file).some(({ text }) => MODEL_CLASS.test(text)) || /\bdb\.Table\(/.test(file.text);
  return [
    ...imports.flatMap(([from, , names]) => [from, ...names.map((name) => `${from}.${namePair(name)[0]}`)]),
    ...(hasModels ? ["sqlalchemy"] : []),
    ...file.captured("decorator").flatMap((each) => DECORATOR_PACKAGES.get(lastNameOf(each)) ?? []),
  ];
}

/** The rules. */
export const syntax: SourceSyntax = {
  ...declarations,
  query: QUERY,
  isIndented: true,
  rebinds: true,
  envMatches,
  dependencies: importsIn,
  exports: exportsOf,
  frameworkImports: packagesOf,
  moreEnv: (file) => [...settingsReads(file), ...optionReads(file)],
  functions: ["function_definition"],
  isRouting: (file, known) => addsRoutes(file.root, known, classesIn(file)),
  tests,
  // `test_runs.py` may be a router, unless it defines a test.
  isRun: (path, text) =>
    !isMigration(path) && !(tests.hasTestName(path) && /\bdef test|\bpytest\b|\bunittest\b/.test(text)),
  lowering,
};
