// The symbols of a Python file.

import type { SymbolExtractor } from "../../../analysis/language.ts";
import { loadGrammar } from "../../../analysis/tree-sitter/grammar.ts";
import { type FileSymbols, UNKNOWN } from "../../../model/symbols.ts";
import { parsePython } from "../syntax.ts";
import { declareAll } from "./definitions.ts";
import type { Outline } from "./outline.ts";
import { conftestsAbove } from "./pytest.ts";
import { type Uses, visit } from "./references.ts";
import { eitherOf, once, type Scope } from "./scope.ts";

function outlineOf(scope: Scope, path: string): Outline {
  const outline: Outline = {
    path,
    definitions: [],
    imports: [],
    opens: [],
    scopes: new Map(),
    assigned: new Map(),
    values: new Map(),
    pending: [],
  };
  declareAll(outline, scope, scope.source.top, scope.source.top);
  for (const finish of outline.pending) finish();
  for (const { index, declared, given } of outline.values.values()) {
    const value = once(declared ?? (() => eitherOf(given.map((term) => term()))))();
    const definition = outline.definitions[index];
    if (definition && value !== UNKNOWN) definition.value = value;
  }
  return outline;
}

function symbolsOf(text: string, path: string, parse: Scope["parse"]): FileSymbols {
  const source = parse(text);
  const scope: Scope = { source, parse, kind: "module", names: new Map(), generics: new Map() };
  const uses: Uses = { outline: outlineOf(scope, path), references: [], urls: [] };
  visit(uses, scope, source.top);
  const { definitions, imports, opens } = uses.outline;
  return {
    definitions,
    references: uses.references,
    imports,
    // The last `import *` wins.
    opens: [...opens.toReversed(), ...conftestsAbove(path)],
    reexports: opens.toReversed(),
    urls: uses.urls,
    openFields: true,
    ...(source.errorLine !== undefined && { gap: `syntax error on line ${source.errorLine}` }),
  };
}

/** Loads the extractor. */
export async function loadPythonSymbols(): Promise<SymbolExtractor> {
  const grammar = await loadGrammar("python");
  return (text, path) => symbolsOf(text, path, (source) => parsePython(grammar, source));
}
