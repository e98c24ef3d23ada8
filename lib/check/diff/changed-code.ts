// Which symbols of a file differ between two versions of it. Comments, layout and position make no difference.
import { createHash } from "node:crypto";
import { memoized } from "../../base/memoized.ts";
import type { DefinitionKind, FileSymbols } from "../../model/symbols.ts";
import type { Tokens } from "../../model/tokens.ts";
import { type Declared, type FileTable, firstLine } from "../../query/symbols/table.ts";

/** One version of a source file. */
export interface FileVersion {
  table: FileTable;
  callbacks: FileSymbols["callbacks"];
  text: string;
  tokens: Tokens["lines"];
}

/** A symbol whose code differs. Module-level code has the file's path as its id, and the kind `module`. */
export interface ChangedSymbol {
  id: string;
  kind: DefinitionKind;
  file: string;
  /** For one that is removed, its line before. */
  line: number;
  change: "added" | "changed" | "removed";
}

/** The lines that open and close a list of imported names. */
const IMPORT_BRACKET = /^\s*(?:(?:import|export)(?: type)? ?[{(]|from \S+ import \(|\} from .*|\)|\};?)\s*$/;

/** Returns the function that digests the tokens of some lines. All of a minified file's symbols share one line. */
function digester({ tokens }: FileVersion): (lines: readonly number[]) => string {
  const ofList = memoized((list: string) => {
    const hash = createHash("sha256");
    for (const line of list.split(",")) hash.update(tokens[Number(line) - 1] ?? "");
    return hash.digest("hex");
  });
  return (lines) => ofList(lines.join());
}

/** The lines of each symbol without those of the symbols within it, and under the file's path all that are left. */
function linesById({ table: { path, head, symbols }, tokens, text }: FileVersion): Map<string, number[]> {
  const owners: (readonly Declared[] | undefined)[] = [];
  const height = (symbol: Declared): number => symbol.definition.endLine - firstLine(symbol);
  // A symbol shares its first line with whatever else starts there.
  const starting = Map.groupBy(symbols, firstLine);
  for (const symbol of symbols.toSorted((a, b) => height(b) - height(a))) {
    const alone = [symbol];
    for (let line = firstLine(symbol) + 1; line <= symbol.definition.endLine; line++) owners[line] = alone;
  }
  const bindings = new Set([...(head.imports ?? []), ...(head.exports ?? [])].map(({ line }) => line));
  const written = text.split(/\r\n?|\n/);
  const byId = new Map<string, number[]>([path, ...symbols.map(({ id }) => id)].map((id) => [id, []]));
  for (let line = 1; line <= tokens.length; line++) {
    const ids = (starting.get(line) ?? owners[line])?.map(({ id }) => id);
    const isImport = !ids && (bindings.has(line) || IMPORT_BRACKET.test(written[line - 1] ?? ""));
    if (!isImport) for (const id of new Set(ids ?? [path])) byId.get(id)?.push(line);
  }
  return byId;
}

/** What differs in a file. */
export interface ChangedCode {
  symbols: ChangedSymbol[];
  /** The first lines of the unnamed functions that are new or differ. */
  callbacks: number[];
  /** The imported and exported names that now stand for something else, and the exports that are gone. */
  rebound: string[];
}

function reboundNames({ table: { head: before } }: FileVersion, { table: { head: after } }: FileVersion): string[] {
  const meanings = ({ imports = [], exports = [], definitions }: typeof before): Map<string, string> =>
    new Map(
      [...exports, ...imports].map(({ name, term }) => [
        name,
        JSON.stringify(typeof term === "object" && term[0] === "symbol" ? definitions[term[1]]?.name : term),
      ]),
    );
  const [old, now] = [meanings(before), meanings(after)];
  const exported = new Set(before.exports?.map(({ name }) => name));
  return [...old].flatMap(([name, term]) =>
    now.get(name) !== term && (now.has(name) || exported.has(name)) ? name : [],
  );
}

/** The constants that take their value from their place, as an enum's may, and that now follow another. */
function reordered(before: FileVersion, after: FileVersion): Set<string> {
  const counted = ({ table, text }: FileVersion): string[] => {
    const lines = text.split("\n");
    return table.symbols.flatMap(({ id, parent, definition: { kind, line } }) => {
      const isConstant = kind === "constant" || (kind === "field" && parent?.definition.kind === "enum");
      return isConstant && /^\s*\w+,?\s*(?:\/\/.*)?$/.test(lines[line - 1]?.trimEnd() ?? "") ? id : [];
    });
  };
  const [old, now] = [new Set(counted(before)), new Set(counted(after))];
  const kept = [...old].filter((id) => now.has(id));
  return new Set([...now].filter((id) => old.has(id)).filter((id, at) => kept[at] !== id));
}

/** Compares two versions of a file. One that does not exist has an empty table and no tokens. */
export function changedCode(before: FileVersion, after: FileVersion): ChangedCode {
  const { path } = after.table;
  const codeOf = (version: FileVersion): [byId: Map<string, string>, callbacks: [number, string][]] => {
    const digest = digester(version);
    const range = (from: number, to: number): number[] => Array.from({ length: to - from + 1 }, (_, at) => from + at);
    return [
      new Map([...linesById(version)].map(([id, lines]) => [id, digest(lines)])),
      (version.callbacks ?? []).map(([from, to]) => [from, digest(range(from, to))]),
    ];
  };
  const [[oldCode, oldCallbacks], [newCode, newCallbacks]] = [codeOf(before), codeOf(after)];
  const definitions = memoized(({ symbols }: FileTable) => Map.groupBy(symbols, ({ id }) => id));
  const row = (table: FileTable, id: string, change: ChangedSymbol["change"]): ChangedSymbol => {
    const { kind = "module", line = 1 } = definitions(table).get(id)?.[0]?.definition ?? {};
    return { id, kind, file: path, line, change };
  };
  const moved = reordered(before, after);
  const differing = [...newCode].filter(([id, code]) => code !== oldCode.get(id) || moved.has(id));
  const removed = [...oldCode.keys()].filter((id) => !newCode.has(id));
  const oldBodies = new Set(oldCallbacks.map(([, code]) => code));
  return {
    symbols: [
      ...differing.map(([id]) => row(after.table, id, oldCode.has(id) ? "changed" : "added")),
      ...removed.map((id) => row(before.table, id, "removed")),
    ],
    callbacks: newCallbacks.flatMap(([line, code]) => (oldBodies.has(code) ? [] : line)),
    rebound: reboundNames(before, after),
  };
}
