// Which symbols of a file differ between two versions of it. Comments, layout and position make no difference.
import type { DefinitionKind, FileSymbols } from "../../model/symbols.ts";
import { type Declared, type FileTable, firstLine } from "../../query/symbols/table.ts";

/** One version of a source file. */
export interface Version {
  table: FileTable;
  callbacks: FileSymbols["callbacks"];
  text: string;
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

const STRING = String.raw`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\x60(?:\\.|[^\x60\\])*\x60`;
/** Slashes between some text and a closing tag are part of the markup. */
const LINE_COMMENT = String.raw`//(?<=^[ \t]*//).*|(?<!\S)//(?!.*</).*`;
const SLASH_COMMENT = new RegExp(String.raw`(${STRING})|${LINE_COMMENT}|(?<![\w*/\\])/\*[^]*?\*/`, "gm");
const LONG_STRING = `"""[^]*?"""|'''[^]*?'''|${STRING}`;
const HASH_COMMENT = new RegExp(String.raw`(${LONG_STRING})|(?<!\S)#.*`, "g");
/** The line breaks just inside brackets or after a comma, and the spaces beside punctuation. Indentation stays. */
const LAYOUT_BY_LINE = new RegExp(
  String.raw`(${LONG_STRING})|(?:,(?=\n))?\s+(?=[)\]}])|(?<=[([{,])\s+|(?<=\S) +(?!\w)|(?<=[^\w\s]) +`,
  "g",
);
const LAYOUT = new RegExp(String.raw`(${STRING})|,\s*(?=[)\]}])|(?<!\w)\s+|\s+(?!\w)`, "g");

/** The languages whose comments start with `#`. Their indentation and line breaks have meaning. */
const BY_LINE = /\.(?:pyi?|rb)$/;

/** The lines that open and close a list of imported names. */
const IMPORT_BRACKET = /^\s*(?:(?:import|export)(?: type)? ?[{(]|from \S+ import \(|\} from .*|\)|\};?)\s*$/;

function codeLines({ table: { path }, text }: Version): string[] {
  const comment = BY_LINE.test(path) ? HASH_COMMENT : SLASH_COMMENT;
  const withoutComments = text
    .replace(/\r\n?/g, "\n")
    .replace(comment, (all, string?: string) => string ?? all.replace(/[^\n]/g, ""));
  return withoutComments.split("\n").map((line) => line.trimEnd());
}

function normalized(path: string, lines: readonly string[]): string {
  const code = lines.filter(Boolean).join("\n");
  return BY_LINE.test(path) ? code.replace(LAYOUT_BY_LINE, "$1") : code.replace(LAYOUT, "$1").replaceAll("\n", " ");
}

/** The code of each symbol without that of the symbols within it, and under the file's path all that is left. */
function codeById(version: Version, lines: readonly string[]): Map<string, string> {
  const { path, head, symbols } = version.table;
  const owners: string[][] = lines.map(() => []);
  const height = (symbol: Declared): number => symbol.definition.endLine - firstLine(symbol);
  for (const symbol of symbols.toSorted((a, b) => height(b) - height(a))) {
    for (let line = firstLine(symbol); line <= symbol.definition.endLine; line++) {
      // A symbol shares its first line with whatever else starts there.
      const sharing = line === firstLine(symbol) ? symbols.filter((other) => firstLine(other) === line) : [symbol];
      if (line <= lines.length) owners[line - 1] = sharing.map(({ id }) => id);
    }
  }
  const bindings = new Set([...(head.imports ?? []), ...(head.exports ?? [])].map(({ line }) => line));
  const byId = new Map<string, string[]>([path, ...symbols.map(({ id }) => id)].map((id) => [id, []]));
  for (const [at, line] of lines.entries()) {
    const ids = owners[at]?.length ? owners[at] : bindings.has(at + 1) || IMPORT_BRACKET.test(line) ? [] : [path];
    for (const id of new Set(ids)) byId.get(id)?.push(line);
  }
  return new Map([...byId].map(([id, own]) => [id, normalized(path, own)]));
}

/** What differs in a file. */
export interface ChangedCode {
  symbols: ChangedSymbol[];
  /** The first lines of the unnamed functions that are new or differ. */
  callbacks: number[];
  /** The imported and exported names that now stand for something else, and the exports that are gone. */
  rebound: string[];
}

function reboundNames({ table: { head: before } }: Version, { table: { head: after } }: Version): string[] {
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

/** Compares two versions of a file. One that does not exist has an empty table and no text. */
export function changedCode(before: Version, after: Version): ChangedCode {
  const { path } = after.table;
  const [oldLines, newLines] = [codeLines(before), codeLines(after)];
  const [oldCode, newCode] = [codeById(before, oldLines), codeById(after, newLines)];
  const row = ({ symbols }: FileTable, id: string, change: ChangedSymbol["change"]): ChangedSymbol => {
    const { kind = "module", line = 1 } = symbols.find((symbol) => symbol.id === id)?.definition ?? {};
    return { id, kind, file: path, line, change };
  };
  const differing = [...newCode].filter(([id, code]) => code !== oldCode.get(id));
  const removed = [...oldCode.keys()].filter((id) => !newCode.has(id));
  const bodies = ({ callbacks = [] }: Version, lines: string[]): [number, string][] =>
    callbacks.map(([from, to]) => [from, normalized(path, lines.slice(from - 1, to))]);
  const oldBodies = new Set(bodies(before, oldLines).map(([, code]) => code));
  return {
    symbols: [
      ...differing.map(([id]) => row(after.table, id, oldCode.has(id) ? "changed" : "added")),
      ...removed.map((id) => row(before.table, id, "removed")),
    ],
    callbacks: bodies(after, newLines).flatMap(([line, code]) => (oldBodies.has(code) ? [] : line)),
    rebound: reboundNames(before, after),
  };
}
