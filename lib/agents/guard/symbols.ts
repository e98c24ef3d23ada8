// Which symbols a change to a file touches.
import type { FileSymbols } from "../../model/symbols.ts";
import type { FileHead } from "../../query/index/rows.ts";
import { type Declared, isCode, symbolAt, tableOf } from "../../query/symbols/table.ts";
import { hunksBetween } from "./lines.ts";

/** A version of a file. */
export interface ParsedText {
  path: string;
  text: string;
  symbols: FileHead & Pick<FileSymbols, "callbacks">;
}

/** A function within another is a part of that one. */
function outermostCode(symbol: Declared | undefined): Declared | undefined {
  return symbol && (outermostCode(symbol.parent) ?? (isCode(symbol) ? symbol : undefined));
}

/** Names what lies at some lines, counted from 0. A function with no name, such as an inline handler, goes by its first line. */
function namesAt({ path, text, symbols }: ParsedText, ranges: readonly [start: number, end: number][]): string[] {
  const [table, lines] = [tableOf(path, symbols), text.split("\n")];
  const nameAt = (line: number): string | undefined => {
    const symbol = symbolAt(table, line);
    const around = symbols.callbacks?.filter(([first, last]) => first <= line && line <= last) ?? [];
    const start = Math.max(...around.map(([first]) => first));
    return outermostCode(symbol)?.id ?? (around.length > 0 ? lines[start - 1] : symbol?.id);
  };
  return ranges.flatMap(([start, end]) =>
    lines.slice(start, end).flatMap((line, index) => (line.trim() === "" ? [] : (nameAt(start + index + 1) ?? []))),
  );
}

/** The symbols that lose or gain a line between two versions. */
export function touchedSymbols(before: ParsedText, after: ParsedText): Set<string> {
  const hunks = hunksBetween(before.text, after.text);
  const removed = namesAt(
    before,
    hunks.map(({ start, end }) => [start, end]),
  );
  const added = namesAt(
    after,
    hunks.map(({ at, lines }) => [at, at + lines.length]),
  );
  return new Set([...removed, ...added]);
}
