// The facts of a Python file.

import { COMPUTED_NAME, helperFacts } from "../../analysis/extract/env-helpers.ts";
import type { Extractor, ProgramExtractor } from "../../analysis/language.ts";
import { loadGrammar } from "../../analysis/tree-sitter/grammar.ts";
import {
  compact,
  type Export,
  type Facts,
  type Import,
  type NamingCall,
  namePair,
  type Outline,
  type Wiring,
} from "../../model/facts.ts";
import { envReadOf, isSettingsClass, settingsReads } from "./env.ts";
import { helpersOf, namingCallOf } from "./env-helpers.ts";
import { importsOf } from "./imports.ts";
import { couldRoute, impliedPackage, type Lowering } from "./lower/relevance.ts";
import { lowerBlock } from "./lower/statement.ts";
import { definitionOf, operatorOf, statementsOf, walk } from "./nodes.ts";
import { type PyNode, type PySource, parsePython } from "./syntax.ts";
import { tests } from "./tests.ts";

type Rows = Required<Pick<Outline, "types" | "symbols">>;

const DJANGO_MIGRATION = /(?:^|\/)migrations\/\d{4}_[^/]*$/;

/** The name that an assignment or a `type` statement binds. */
function targetOf(source: PySource, { type, children: [left] }: PyNode): string | undefined {
  const target = type === "type_alias_statement" && left?.type === "subscript" ? left.children[0] : left;
  const first = target?.type === "pattern_list" ? target.children[0] : target;
  const binds = type === "assignment" || type === "type_alias_statement";
  return binds && first?.type === "identifier" ? source.textOf(first) : undefined;
}

function declarations(source: PySource): Rows {
  const rows: Rows = { types: [], symbols: [] };
  const seen = new Set<string>();
  for (const statement of statementsOf(source.top)) {
    const { definition: node = statement, name = targetOf(source, statement) } = definitionOf(source, statement) ?? {};
    if (name === undefined || name.startsWith("_") || seen.has(name)) continue;
    seen.add(name);
    const line = source.lineOf(node);
    if (node.type === "class_definition") rows.types.push([name, "class", line]);
    else if (node.type === "type_alias_statement") rows.types.push([name, "type", line]);
    else if (node.type === "function_definition") rows.symbols.push([name, "function", line]);
    else rows.symbols.push([name, name === name.toUpperCase() ? "constant" : "variable", line]);
  }
  return rows;
}

/** A package's `__init__.py` passes on what it imports, as a barrel does. */
function surfaceOf(path: string, imports: readonly Import[], rows: Rows): Pick<Wiring, "exports" | "stars"> {
  const exports = [...rows.types, ...rows.symbols].map(([name, , line]): Export => [name, line, name]);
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

function isRun(path: string, text: string): boolean {
  // `test_runs.py` may be a router, unless it defines a test.
  const isTest = tests.hasTestName(path) && /\bdef test|\bpytest\b|\bunittest\b/.test(text);
  return !isTest && !DJANGO_MIGRATION.test(path);
}

function factsOf(source: Lowering, text: string): Facts {
  const { path, errorLine } = source;
  const imports: Import[] = [];
  const implied: string[] = [];
  const env: Outline["env"] = [];
  const keys: PyNode[] = [];
  const namingCalls: NamingCall[] = [];
  const gaps: Outline["gaps"] = errorLine ? [[errorLine, "syntax error, or syntax that the parser does not know"]] : [];
  walk(source.top, (node, parent) => {
    imports.push(...importsOf(source, node));
    implied.push(...impliedPackage(source, node));
    if (node.type === "class_definition" && source.mentionsSettings && isSettingsClass(source, node))
      env.push(...settingsReads(source, node));
    if (node.type !== "call" && node.type !== "subscript") return;
    const read = envReadOf(source, node);
    const orElse = parent.type === "boolean_operator" && node.field === "left" && operatorOf(source, parent) === "or";
    if (!read) return void namingCalls.push(...namingCallOf(source, node, orElse));
    if (parent.type === "assignment" && node.field === "left") return;
    if (read.key?.type === "identifier") keys.push(read.key);
    if (read.name === undefined && tests.isTestCode(path)) return;
    if (read.name === undefined) gaps.push([source.lineOf(node), COMPUTED_NAME]);
    else env.push([read.name, source.lineOf(node), read.fallback !== undefined || orElse]);
  });
  const rows = declarations(source);
  const runs = isRun(path, text);
  const packages = imports.flatMap(([specifier, , names]) => [
    specifier,
    ...names.map((name) => `${specifier}.${namePair(name)[0]}`),
  ]);
  return {
    outline: compact({
      ...rows,
      env,
      ...helperFacts(helpersOf(source, keys), namingCalls, imports, []),
      gaps,
      frameworks: runs ? source.frameworks.frameworksIn([...packages, ...implied]) : [],
      routing: (runs && couldRoute(source, source.top)) || undefined,
    }),
    wiring: compact({
      imports,
      ...surfaceOf(path, imports, rows),
    }),
  };
}

/** Loads the extractor. The parser recovers from errors, so a broken file gives a gap and what it could read. */
export async function loadPythonFacts(): Promise<Extractor> {
  const grammar = await loadGrammar("python");
  return (text, path, frameworks) => {
    const mentionsSettings = text.includes("BaseSettings");
    return factsOf({ ...parsePython(grammar, text), path, frameworks, mentionsSettings }, text);
  };
}

/** Loads the lowering. */
export async function loadPythonProgram(): Promise<ProgramExtractor> {
  const grammar = await loadGrammar("python");
  return (text, path, frameworks) => {
    if (!isRun(path, text)) return [];
    const source = { ...parsePython(grammar, text), path, frameworks, mentionsSettings: false };
    return lowerBlock(source, source.top);
  };
}
