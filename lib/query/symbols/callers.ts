// The uses of a symbol, and the symbols that it uses, as answers give them.
import { compareText } from "../../base/text.ts";
import { isTestCode } from "../../languages/list.ts";
import type { Use } from "../../model/symbols.ts";
import { someOf } from "../kind.ts";
import { distinct, findSymbols } from "./find.ts";
import { holderOf } from "./meaning.ts";
import { type Declared, isPlainField, isSameSymbol, isWithinSymbol, rowOf, type SymbolRow } from "./table.ts";
import type { Usage, Uses } from "./uses.ts";

/** One use of `target`. `in` is the enclosing symbol's id, or the file's path for module-level code. */
export interface UseRow {
  target: string;
  file: string;
  line: number;
  in: string;
  use: Use;
  /** The source does not settle that it is this symbol. */
  possible?: true;
}

/** A use within the symbol `of`, with the place of its target. */
export interface CalleeRow extends UseRow {
  of: string;
  target_file: string;
  target_line: number;
}

/** The uses, and the symbols that the text names. If it names none, `near` has similar ones. */
export interface UsesFound<Row> {
  targets: SymbolRow[];
  matches: Row[];
  near: SymbolRow[];
}

const USES: readonly Use[] = ["call", "reference", "type"];
const CERTAINTIES = ["certain", "dispatched", "unsettled"];

function useRow(usage: Usage): UseRow {
  const { file, reference, target, certainty } = usage;
  const row = { target: target.id, file: file.path, line: reference.line, in: holderOf(usage)?.id ?? file.path };
  return { ...row, use: reference.use, ...(certainty !== "certain" && { possible: true }) };
}

/** Surest first, then the code outside tests, then calls. A line that uses a symbol twice counts once. */
function sorted(usages: readonly Usage[]): Usage[] {
  const rank = ({ certainty, reference, file }: Usage): number =>
    CERTAINTIES.indexOf(certainty) * 6 + Number(isTestCode(file.path)) * 3 + USES.indexOf(reference.use);
  const ranked = usages.map((usage) => ({ usage, rank: rank(usage) }));
  ranked.sort(
    (a, b) =>
      a.rank - b.rank ||
      compareText(a.usage.file.path, b.usage.file.path) ||
      a.usage.reference.line - b.usage.reference.line,
  );
  const same = Map.groupBy(
    ranked,
    ({ usage: { file, reference, target } }) => `${target.id} ${file.path} ${reference.line} ${reference.use}`,
  );
  return [...same.values()].flatMap(([first]) => first?.usage ?? []);
}

/** What the list of some symbols' uses may lack. */
function callerCaveats(uses: Uses, targets: readonly Declared[], rows: readonly UseRow[]): string[] {
  const listed = new Set(rows.map(({ file, line }) => `${file}:${line}`));
  const sites = targets.flatMap((target) => uses.unlikelyUsesOf(target));
  const left = [...new Set(sites.map(({ file, reference }) => `${file.path}:${reference.line}`))].filter(
    (each) => !listed.has(each),
  );
  const implicit = targets.find(({ definition }) => definition.implicit)?.definition.name;
  return [
    ...(left.length > 0
      ? [`The name is also used on receivers that are named after other classes, at ${someOf(left)}.`]
      : []),
    ...(implicit
      ? [
          `\`${implicit}\` is also called implicitly, by libraries and on values of unknown type. Those calls are not listed.`,
        ]
      : []),
  ];
}

/** Who uses the symbols that a text names. */
export function findCallers(
  uses: Uses,
  text: string,
  pathOf: (given: string) => string,
): UsesFound<UseRow> & { caveats: string[] } {
  const { matches, near } = findSymbols(uses.resolver, text, pathOf);
  const rows = [...Map.groupBy(matches, ({ id }) => id).values()].flatMap((same) => {
    const symbols = same.filter((each) => same.find((other) => isSameSymbol(each, other)) === each);
    return sorted(symbols.flatMap((each) => uses.of(each))).map(useRow);
  });
  return {
    targets: distinct(matches).map(rowOf),
    matches: rows,
    near: near.map(rowOf),
    caveats: callerCaveats(uses, matches, rows),
  };
}

/** The uses within a symbol, its own members and inner functions included. */
function usagesWithin(uses: Uses, symbol: Declared): Usage[] {
  const { file } = symbol;
  return uses.resolver
    .body(file)
    .references.filter((reference) => isWithinSymbol(holderOf({ file, reference }), symbol))
    .flatMap((reference) => uses.by({ file, reference }));
}

/** What the symbols that a text names use. */
export function findCallees(uses: Uses, text: string, pathOf: (given: string) => string): UsesFound<CalleeRow> {
  const { matches, near } = findSymbols(uses.resolver, text, pathOf);
  const targets = distinct(matches);
  const rows = targets.flatMap((symbol) =>
    sorted(usagesWithin(uses, symbol))
      // Reading a plain field runs no code, and would bury the calls.
      .filter(({ target, reference }) => !isPlainField(target) || reference.use === "call")
      .map((usage) => ({
        ...useRow(usage),
        of: symbol.id,
        target_file: usage.target.file.path,
        target_line: usage.target.definition.line,
      })),
  );
  return { targets: targets.map(rowOf), matches: rows, near: near.map(rowOf) };
}
