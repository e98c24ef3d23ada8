// Finds the code that the map names as the handler or a guard of a route, a page or an entry point.
import type { CodeRef } from "../../model/project-map.ts";
import { type Declared, type FileTable, firstLine, isCode, isWithinSymbol, symbolAt } from "./table.ts";
import type { Uses } from "./uses.ts";
import { is, type Referent } from "./values.ts";

/** Some lines of a file. */
export interface Range {
  file: FileTable;
  from: number;
  to: number;
}

/** Code as symbols, and as the lines of functions that have no name. */
export interface Anchor {
  symbols: Declared[];
  ranges: Range[];
}

/** The unnamed function or the call that starts on a line, or else that line alone. */
export function rangeAt({ resolver }: Uses, file: FileTable, line: number): Range {
  const ends = resolver.body(file).callbacks?.flatMap(([from, to]) => (from === line ? to : [])) ?? [];
  return { file, from: line, to: Math.max(line, ...ends) };
}

function definedAt(uses: Uses, file: FileTable, { name, line }: CodeRef): Anchor {
  const isNamed = ({ qualified, definition }: Declared): boolean =>
    qualified === name || definition.name === name.split(".").at(-1);
  const starting = file.symbols.filter((symbol) => firstLine(symbol) <= line && line <= symbol.definition.line);
  const named = starting.find(isNamed) ?? (name.startsWith("(") ? undefined : (starting.find(isCode) ?? starting[0]));
  if (named && isCode(named)) return { symbols: [named], ranges: [] };
  // A function that a wrapper is given goes by the name of the variable or the factory around it.
  const around = named ?? symbolAt(file, line);
  const isOwn = around && (named || isNamed(around) || around.definition.name === "default");
  return {
    symbols: isOwn ? [around] : [],
    ranges: named?.definition.kind === "class" ? [] : [rangeAt(uses, file, line)],
  };
}

function namedAt(uses: Uses, file: FileTable, { name, line }: CodeRef): Declared[] {
  const { resolver } = uses;
  const [first = "", ...members] = name.split(".");
  const written = resolver.body(file).named(members.at(-1) ?? first);
  const nearest = written.toSorted((a, b) => Math.abs(a.line - line - 0.1) - Math.abs(b.line - line - 0.1))[0];
  const used = nearest
    ? uses.by({ file, reference: nearest }).filter(({ certainty }) => certainty !== "unsettled")
    : [];
  if (used.length > 0) return used.map(({ target }) => target);
  const term = members.reduce<Parameters<typeof resolver.evaluate>[0] & {}>((of, member) => ["get", of, member], first);
  const values = resolver.evaluate(term, { file, at: symbolAt(file, line) });
  const exported = values.flatMap((value): Referent[] =>
    is("module", value) ? resolver.evaluate(["get", term, "default"], { file, at: undefined }) : [value],
  );
  return exported.flatMap((value) => (is("symbol", value) && !value.possible ? value.symbol : []));
}

/** The code that a handler or a guard is. It is empty for one from a library. */
export function anchorOf(uses: Uses, ref: CodeRef): Anchor {
  const file = uses.resolver.file(ref.file);
  if (!file) return { symbols: [], ranges: [] };
  return ref.defined ? definedAt(uses, file, ref) : { symbols: namedAt(uses, file, ref), ranges: [] };
}

/** The code of something whose handler the map does not name: what is declared or called on its line, or else its file. */
export function anchorAt(uses: Uses, path: string, line: number | undefined): Anchor {
  const file = uses.resolver.file(path);
  if (!file) return { symbols: [], ranges: [] };
  if (line === undefined) return { symbols: file.symbols.filter(({ parent }) => !parent), ranges: [] };
  const declared = file.symbols.filter(
    (symbol) =>
      firstLine(symbol) <= line && line <= symbol.definition.line && (isCode(symbol) || symbol.definition.exported),
  );
  // `export { handler as GET }` names code that is declared elsewhere.
  const exported = (file.head.exports ?? [])
    .filter((binding) => binding.line === line)
    .flatMap(({ term }) => uses.resolver.evaluate(term, { file, at: undefined }))
    .flatMap((value) => (is("symbol", value) ? value.symbol : []));
  return { symbols: [...declared, ...exported], ranges: [rangeAt(uses, file, line)] };
}

/** The symbols that run as part of an anchor: its own, their members, and for a method what makes its instance. */
export function partsOfAnchor({ symbols }: Anchor): Declared[] {
  return symbols.flatMap((symbol) => [
    ...(isCode(symbol) ? [symbol] : symbol.file.symbols.filter((each) => isWithinSymbol(each, symbol))),
    ...(symbol.parent?.definition.kind === "class" ? [symbol.parent] : []),
  ]);
}
