// Where the walk from a change starts: the code that differs, and the users of what is gone.
import { weaklyMemoized } from "../../base/memoized.ts";
import { isSameJson } from "../../base/text.ts";
import { classify } from "../../languages/list.ts";
import type { Term } from "../../model/symbols.ts";
import type { Tokens } from "../../model/tokens.ts";
import { type Start, startIn } from "../../query/impact/start.ts";
import { lastName, usedName } from "../../query/index/rows.ts";
import { type Declared, tableOf } from "../../query/symbols/table.ts";
import type { Uses } from "../../query/symbols/uses.ts";
import { is } from "../../query/symbols/values.ts";
import { type ChangedFile, type Comparison, hasGap, type Version } from "../comparison.ts";
import { type ChangedSymbol, changedCode, type FileVersion } from "./changed-code.ts";

/** Adds the code that uses one of a file's names, there or in its importers, whatever the name now means. */
function addUsers({ resolver }: Uses, start: Start, name: string, path: string): void {
  for (const file of [path, ...resolver.imports.importersOf(path)].flatMap((each) => resolver.file(each) ?? [])) {
    const isFromIt = (term: Term): boolean =>
      resolver
        .evaluate(typeof term === "object" && term[0] === "get" ? term[1] : term, { file, at: undefined })
        .some((value) => is("module", value) && value.paths.includes(path));
    // A barrel may pass a name on, but every module has a `default` of its own.
    const bound = file.head.imports?.filter(
      ({ term }) => lastName(term, []) === name && (name !== "default" || isFromIt(term)),
    );
    for (const alias of new Set([name, ...(bound ?? []).map((binding) => binding.name)]))
      for (const reference of resolver.body(file).named(alias)) start.addUse({ file, reference });
  }
}

/** Adds the code that used a symbol which is gone, whether or not it imports the symbol's file. */
function addFormerUsers({ before, after }: Comparison, start: Start, symbol: Declared): void {
  for (const { file: old, reference } of before.uses.of(symbol)) {
    const file = after.uses.resolver.file(old.path);
    const name = usedName(reference, old.head.definitions);
    for (const each of (file && after.uses.resolver.body(file).named(name)) ?? [])
      if (file) start.addUse({ file, reference: each });
  }
}

function fileVersion({ uses: { resolver }, read }: Version, path: string, tokens: Tokens | undefined): FileVersion {
  const table = tokens && resolver.file(path);
  if (!table) return { table: tableOf(path, { definitions: [] }), callbacks: [], text: "", tokens: [] };
  return { table, callbacks: resolver.body(table).callbacks, text: read(path), tokens: tokens.lines };
}

/** What differs in a file. It `redirects` if a name that it imports or passes on may now lead to other code. */
function compareFile(
  comparison: Comparison,
  start: Start,
  file: ChangedFile,
): { symbols: ChangedSymbol[]; redirects: boolean } {
  const { path } = file;
  const { uses } = comparison.after;
  const before = fileVersion(comparison.before, path, file.before);
  const after = fileVersion(comparison.after, path, file.after);
  const isRead = !hasGap(comparison, path);
  // A barrel's names are compared one by one, unless what it passes on wholesale differs.
  const [old, now] = [before.table.head, after.table.head];
  const hasSameStars = isSameJson(old.reexports, now.reexports);
  const isBarrel = Boolean(old.exports?.length && now.exports?.length) && hasSameStars;
  if ((after.table.symbols.length === 0 && !isBarrel) || !isRead || before.table.head.gap) start.addFile(path);
  // What does not parse is not known to be gone.
  if (classify(path)?.kind.role !== "source" || !isRead) return { symbols: [], redirects: false };
  const { symbols, callbacks, rebound } = changedCode(before, after);
  const changes = new Map(symbols.map(({ id, change }) => [id, change]));
  if (changes.has(path)) start.code.add(path);
  for (const symbol of after.table.symbols) if (changes.has(symbol.id)) start.code.add(symbol);
  for (const symbol of before.table.symbols)
    if (changes.get(symbol.id) === "removed") addFormerUsers(comparison, start, symbol);
  for (const name of rebound) addUsers(uses, start, name, path);
  start.callbacks.push(...callbacks.map((line): [string, number] => [path, line]));
  // A name that stands for something else is a change to the module's own code, unless a symbol accounts for it.
  if (!changes.has(path) && file.after && rebound.some((name) => !changes.has(`${path}#${name}`)))
    symbols.push({ id: path, kind: "module", file: path, line: 1, change: "changed" });
  if (symbols.length > 0) start.addUnseenUsers(path);
  const written = new Set(
    [...before.table.symbols, ...after.table.symbols].flatMap(({ id, definition }) => (definition.generated ? [] : id)),
  );
  return {
    symbols: symbols.filter(({ id }) => id === path || written.has(id)),
    redirects: rebound.length > 0 || !hasSameStars,
  };
}

/** The start of a change, the symbols whose code differs, and whether any file redirects a name. */
export const startOf = weaklyMemoized(async (comparison: Comparison) => {
  const { uses, map, read } = comparison.after;
  const start = await startIn(uses, map(), read);
  const files = [...comparison.changed.values()].map((file) => compareFile(comparison, start, file));
  return {
    start,
    changed: files.flatMap(({ symbols }) => symbols),
    redirects: files.some(({ redirects }) => redirects),
  };
});
