// The facts of a JavaScript or TypeScript file.

import { isSurelyTest } from "../../analysis/test-files.ts";
import {
  compact,
  type Facts,
  gapFacts,
  type Import,
  type Outline,
  specifiersOf,
  withProgramIfEntry,
} from "../../model/facts.ts";
import type { KnownFrameworks } from "../../model/modules.ts";
import type { Program } from "../../model/program.ts";
import type { SymbolKind, TypeKind } from "../../model/project-map.ts";
import { componentsOf } from "./components.ts";
import { directivesOf } from "./directives.ts";
import { type Surface, surfaceOf } from "./exports.ts";
import { onlyDeclares } from "./inert.ts";
import { allImports } from "./loading/index.ts";
import { lowerModule } from "./lower/statement.ts";
import { scriptBuildConfig } from "./manifests/build-script.ts";
import { ROUTING, SETUP } from "./marks.ts";
import { parseSource } from "./parse.ts";
import { methodsOf } from "./request-methods.ts";
import { type Scan, scan } from "./scan.ts";
import type { Script } from "./syntax.ts";
import { tests } from "./tests.ts";
import { wrappersOf } from "./wrappers.ts";

function isTypeKind(kind: TypeKind | SymbolKind): kind is TypeKind {
  return kind === "interface" || kind === "type" || kind === "enum" || kind === "class";
}

function declarations({ exported }: Surface): Pick<Outline, "types" | "symbols"> {
  const types: Outline["types"] = [];
  const symbols: Outline["symbols"] = [];
  const seen = new Set<string>();
  for (const { name: own, as, kind, line } of exported) {
    const name = as === "default" || own.includes(".") ? own : as;
    if ((name === "default" && kind !== "class") || seen.has(`${kind} ${name}`)) continue;
    seen.add(`${kind} ${name}`);
    if (isTypeKind(kind)) types.push([name, kind, line]);
    else symbols.push([name, kind, line]);
  }
  return { types: types.sort((a, b) => a[2] - b[2]), symbols: symbols.sort((a, b) => a[2] - b[2]) };
}

/** A bundle holds a copy of other code, and its routes would be counted twice. It has many statements to a line. */
function isMinified(source: Script, { statements }: Scan): boolean {
  return statements.length >= 200 && statements.length > 10 * new Set(statements.map(source.lineOf)).size;
}

/** A file such as `team.spec.ts` that exports values and calls nothing at its top is a specification, not a test. */
function isTest({ path, items }: Script, { exports }: Surface): boolean {
  const specifies =
    path.includes(".spec.") && exports.length > 0 && !items.some(({ type }) => type === "ExpressionStatement");
  return isSurelyTest(path) && !specifies;
}

/** A module's imports, its exports, what the one walk finds, and whether the evaluator may run it. */
function survey(source: Script): { surface: Surface; found: Scan; runs: boolean } {
  const surface = surfaceOf(source);
  const isEvaluated = !isTest(source, surface) && !/\.d\.[cm]?ts$/.test(source.path);
  const found = scan(source, surface, isEvaluated);
  return { surface, found, runs: isEvaluated && !isMinified(source, found) };
}

/** The frameworks that a module imports, passes on, or shows the use of by a call. */
function frameworksOf({ frameworks }: Script, imports: readonly Import[], surface: Surface, found: Scan): string[] {
  const specifiers = specifiersOf(frameworks.declaring(imports));
  for (const [, , , from] of surface.exports) if (from !== undefined) specifiers.push(from);
  for (const [from] of surface.stars) specifiers.push(from);
  const imported = frameworks.frameworksIn(specifiers);
  return found.implied.size > 0 ? [...new Set([...imported, ...found.implied])] : imported;
}

/** The program of a parsed module. */
export function sourceProgram(source: Script, { surface, found, runs } = survey(source)): Program {
  return runs ? lowerModule(source, found, [...surface.imports, ...found.inlineImports]) : [];
}

/** The program of a file's text. One that does not parse has its gap among its facts. */
export async function scriptProgram(text: string, path: string, frameworks: KnownFrameworks): Promise<Program> {
  const source = await parseSource(text, path, frameworks);
  return "reason" in source ? [] : sourceProgram(source);
}

/** The facts of a parsed module. */
export function sourceFacts(source: Script, { surface, found, runs } = survey(source)): Facts {
  const { path } = source;
  const imports = [...surface.imports, ...found.inlineImports];
  const usesReact = imports.some(([specifier]) => specifier === "react" || specifier === "preact");
  const { build, gaps = [] } = scriptBuildConfig(source, imports);
  const allGaps = found.env.gaps.concat(gaps);
  const isRouting = runs && (found.all & (found.hasRouters ? ROUTING : SETUP)) !== 0;
  const frameworks = runs ? frameworksOf(source, imports, surface, found) : [];
  const outline: Outline = {
    ...declarations(surface),
    components: componentsOf(path, surface, found, usesReact),
    env: found.env.all(),
    build,
    ...found.env.helperFacts(surface.imports, surface.exports),
    gaps: allGaps.length > 0 && !tests.isTestCode(path) ? allGaps : [],
    frameworks,
    routing: isRouting || undefined,
    declaresOnly:
      (runs && !isRouting && imports.length > 0 && onlyDeclares(source, surface, frameworks.length === 0)) || undefined,
    directives: directivesOf(source, found),
  };
  return {
    outline: compact(outline),
    wiring: compact({
      imports: allImports(source, imports, found),
      exports: surface.exports,
      stars: surface.stars,
      wrappers: wrappersOf(source, surface),
      methods: /(?:^|\/)api\//.test(path) ? methodsOf(source, surface) : undefined,
    }),
  };
}

/** The facts of a file's text. */
export async function scriptFacts(text: string, path: string, frameworks: KnownFrameworks): Promise<Facts> {
  // swc and the walk drive each other's code out of the processor's caches, so a batch is parsed before it is walked.
  const source = await parseSource(text, path, frameworks);
  if ("reason" in source) return gapFacts(source.reason, source.line);
  const surveyed = survey(source);
  return withProgramIfEntry(sourceFacts(source, surveyed), () => sourceProgram(source, surveyed));
}
