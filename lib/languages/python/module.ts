// The facts of a Python file.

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
import type { KnownFrameworks } from "../../model/modules.ts";
import { hasTestName, isTestCode } from "../list.ts";
import { COMPUTED_NAME, helperFacts } from "../shared/env-helpers.ts";
import { envReadOf, settingsReads } from "./env.ts";
import { helpersOf, namingCallOf } from "./env-helpers.ts";
import { importsOf } from "./imports.ts";
import { couldRoute } from "./lower/definition.ts";
import { lowerBlock } from "./lower/statement.ts";
import { assignmentOf, childOf, definitionOf, type PyNode, type PySource, parsePython, walk } from "./syntax.ts";

type Rows = Required<Pick<Outline, "types" | "symbols">>;

const MODEL_CLASS = /__tablename__|\btable\s*=\s*True|(?:\.|= ?)(?:Column|mapped_column)\(|\bMapped\[/;

/** A module's own statements, those under `if`, `try` and `with` included. */
function topLevel(block: PyNode): PyNode[] {
  return block.children.flatMap((node) =>
    /^(?:(?:If|Try|With)Statement|Body|StatementGroup)$/.test(node.type) ? topLevel(node) : [node],
  );
}

function declarations(source: PySource): Rows {
  const rows: Rows = { types: [], symbols: [] };
  const seen = new Set<string>();
  for (const statement of topLevel(source.top)) {
    const node = definitionOf(statement)?.definition ?? statement;
    if (!/Definition$|^AssignStatement$/.test(node.type)) continue;
    const target = node.type === "AssignStatement" ? assignmentOf(node).targets[0]?.[0] : childOf(node, "VariableName");
    const name = source.textOf(target);
    if (target?.type !== "VariableName" || name.startsWith("_") || seen.has(name)) continue;
    seen.add(name);
    const line = source.lineOf(node);
    if (node.type === "ClassDefinition") rows.types.push([name, "class", line]);
    else if (node.type === "TypeDefinition") rows.types.push([name, "type", line]);
    else if (node.type === "FunctionDefinition") rows.symbols.push([name, "function", line]);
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

/** The facts of a file's text. The parser recovers from errors, so a broken file gives a gap and what it could read. */
export function pythonFacts(text: string, path: string, known: KnownFrameworks): Facts {
  const source = parsePython(text, path, known);
  const imports: Import[] = [];
  const implied: string[] = [];
  const env: Outline["env"] = [];
  const keys: PyNode[] = [];
  const namingCalls: NamingCall[] = [];
  const gaps: Outline["gaps"] = source.errors
    .slice(0, 1)
    .map((line) => [line, "syntax error, or syntax that the parser does not know"]);
  walk(source.top, (node, parent) => {
    if (node.type === "ImportStatement") imports.push(...importsOf(source, node));
    else if (node.type === "ClassDefinition") {
      env.push(...settingsReads(source, node));
      // A model's file often imports only the project's own `db` or `Base`.
      if (MODEL_CLASS.test(source.textOf(node))) implied.push("sqlalchemy");
    }
    const read = envReadOf(source, node);
    const orElse = parent.children[0] === node && parent.children[1]?.type === "or";
    if (!read) return void namingCalls.push(...namingCallOf(source, node, orElse));
    if (parent.type === "AssignStatement" && parent.children[0] === node) return;
    if (read.key?.type === "VariableName") keys.push(read.key);
    if (read.name === undefined && isTestCode(path)) return;
    if (read.name === undefined) gaps.push([source.lineOf(node), COMPUTED_NAME]);
    else env.push([read.name, source.lineOf(node), read.fallback !== undefined || orElse]);
  });
  const rows = declarations(source);
  // `test_runs.py` may be a router, unless it defines a test.
  const runs = !hasTestName(path) || !/\bdef test|\bpytest\b|\bunittest\b/.test(text);
  const frameworks = runs ? known.frameworksIn([...imports.map(([specifier]) => specifier), ...implied]) : [];
  return {
    outline: compact({
      ...rows,
      env,
      ...helperFacts(helpersOf(source, keys), namingCalls, imports, []),
      gaps,
      frameworks,
      routing: (runs && couldRoute(source, source.top)) || undefined,
    }),
    wiring: compact({
      imports,
      ...surfaceOf(path, imports, rows),
      program: runs ? lowerBlock(source, source.top) : [],
    }),
  };
}
