// The uses of a symbol, and the symbols that it uses, as answers give them.
import { compareText } from "../../base/text.ts";
import { isTestCode } from "../../languages/list.ts";
import { USES, type Use } from "../../model/symbols.ts";
import { idOf, walk } from "../impact/walk.ts";
import { someOf } from "../kind.ts";
import { type Call, Callees } from "./callees.ts";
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
  /** With `transitive`: how many calls lie between, from 1, and the id of the code that makes the last of them. */
  depth?: number;
  via?: string;
}

/** The uses, and the symbols that the text names. If it names none, `near` has similar ones. */
export interface UsesFound<Row> {
  targets: SymbolRow[];
  matches: Row[];
  near: SymbolRow[];
}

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

function calleeRow(of: Declared, usage: Usage): CalleeRow {
  const { file, definition } = usage.target;
  return { ...useRow(usage), of: of.id, target_file: file.path, target_line: definition.line };
}

/** Reading a plain field runs no code, and would bury the calls. */
function runsCode({ target, reference }: Usage): boolean {
  return !isPlainField(target) || reference.use === "call";
}

/** All that a symbol can run, each once, by its shortest certain way if it has one. A match by name alone is not followed further. */
function reachedFrom(uses: Uses, symbol: Declared): CalleeRow[] {
  const graph = new Callees(uses);
  const start = symbol.file.symbols.filter((each) => isWithinSymbol(each, symbol));
  const certain = walk(
    graph,
    new Map(start.map((each) => [each, { depth: 0, via: undefined }])),
    ({ possible }) => !possible,
  );
  const dispatched = walk(graph, certain, (edge) => (edge as Call).usage.certainty !== "unsettled");
  const all = walk(graph, dispatched, (_, from) => dispatched.has(from));
  const rows = [...all].flatMap(([node, { depth, via, line }]) => {
    const call = via && graph.of(via).find((each) => each.to === node && each.line === line);
    if (!call || !runsCode(call.usage)) return [];
    const row = calleeRow(symbol, {
      ...call.usage,
      target: call.to,
      certainty: certain.has(node) ? "certain" : "dispatched",
    });
    return { ...row, depth, via: idOf(via) };
  });
  return rows.sort((a, b) => a.depth - b.depth);
}

/** What the symbols that a text names use; with `transitive`, all that they can run. */
export function findCallees(
  uses: Uses,
  text: string,
  pathOf: (given: string) => string,
  transitive = false,
): UsesFound<CalleeRow> {
  const { matches, near } = findSymbols(uses.resolver, text, pathOf);
  const targets = distinct(matches);
  const direct = (symbol: Declared): CalleeRow[] =>
    sorted(usagesWithin(uses, symbol).filter(runsCode)).map((usage) => calleeRow(symbol, usage));
  const rows = targets.flatMap((symbol) => (transitive ? reachedFrom(uses, symbol) : direct(symbol)));
  return { targets: targets.map(rowOf), matches: rows, near: near.map(rowOf) };
}
