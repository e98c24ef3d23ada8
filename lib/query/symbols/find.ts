// Finds the symbols that an argument names: an id, `name`, `Class.method` or `path:line`.
import { dirOf } from "../../base/files/paths.ts";
import { classify, isTestCode } from "../../languages/list.ts";
import type { Found } from "../kind.ts";
import { byName, NEAR_COUNT } from "../near.ts";
import { membersOf } from "./members.ts";
import { Resolver } from "./resolver.ts";
import { type Declared, type FileTable, isType, type SymbolTable, symbolAt, wholeName } from "./table.ts";
import { instanceOf, is } from "./values.ts";

/** A name as it may be copied from code: `<Button />`, `run()`, `User::find` or `user->save`. */
export function plainName(text: string): string {
  return text
    .replace(/^<(.*?)\s*\/?>$|\(\)$/, "$1")
    .replace(/::|->|\\/g, ".")
    .normalize();
}

/** Exported symbols come first, and test code last. */
function ordered(symbols: readonly Declared[]): Declared[] {
  const rank = ({ file, definition, parent }: Declared): number =>
    (isTestCode(file.path) ? 4 : 0) + (definition.kind === "field" ? 2 : 0) + (definition.exported && !parent ? 0 : 1);
  return symbols.toSorted((a, b) => rank(a) - rank(b));
}

function namesOf({ qualified, definition }: Declared): string[] {
  return [qualified, definition.name];
}

/** Whether a name has the symbol's module or package in front, as code writes it: `store.Open`, `shop.views.Orders`. */
function fitsWithModule({ file, qualified }: Declared, text: string): boolean {
  const modules = [file.path.replace(/\.\w+$/, ""), dirOf(file.path)];
  return modules.some((module) => `.${module.replaceAll("/", ".")}.${qualified}`.normalize().endsWith(`.${text}`));
}

/** The member that a class inherits, as a model does a column of its table. */
function inherited(table: SymbolTable, holder: string, name: string): Declared[] {
  if (!(table instanceof Resolver)) return [];
  const types = table
    .named(holder.slice(holder.lastIndexOf(".") + 1))
    .filter((each) => isType(each) && endsIn(each, holder));
  const members = types.flatMap((type) => membersOf(table, instanceOf(type), name));
  return members.flatMap((each) => (is("symbol", each) ? each.symbol : []));
}

function endsIn(symbol: Declared, text: string): boolean {
  return `.${wholeName(symbol) ?? symbol.qualified}`.normalize().endsWith(`.${text}`);
}

function inProject(table: SymbolTable, text: string): Found<Declared> {
  const last = text.slice(text.lastIndexOf(".") + 1);
  const named = [...new Set([...table.named(text), ...table.named(last).filter((each) => endsIn(each, text))])];
  const inModule = named.length > 0 ? named : table.named(last).filter((symbol) => fitsWithModule(symbol, text));
  const exact =
    inModule.length > 0 || last === text ? inModule : inherited(table, text.slice(0, -last.length - 1), last);
  if (exact.length > 0) return { matches: ordered(exact), near: [] };
  const names = byName(table.index.names("defines"), last, (name) => [name]);
  const similar = ordered([...names.matches, ...names.near].flatMap((name) => table.named(name)));
  const found = byName(similar, text, last === text ? namesOf : ({ qualified }) => [qualified]);
  return found.matches.length + found.near.length > 0 ? found : { matches: [], near: similar.slice(0, NEAR_COUNT) };
}

/** The parts of `path:line`, which may have a column too. */
export function placeOf(text: string): { path: string; line: number } | undefined {
  const [, path, line] = /^(.+?):(\d+)(?::\d+)?$/.exec(text) ?? [];
  return path === undefined ? undefined : { path, line: Number(line) };
}

/** What to suggest for a file, or for a line of it that is in no symbol. */
function topLevelNear(file: FileTable | undefined, line: number): Declared[] {
  const distance = ({ definition }: Declared): number => Math.abs(definition.line - line);
  const symbols = file?.symbols.filter(({ parent }) => !parent) ?? [];
  return symbols.sort((a, b) => distance(a) - distance(b)).slice(0, NEAR_COUNT);
}

/** The symbols that a text names, or similar ones. `pathOf` gives a file's path in the project, as a user wrote it. */
export function findSymbols(table: SymbolTable, text: string, pathOf: (given: string) => string): Found<Declared> {
  const place = placeOf(text);
  if (place) {
    const file = table.file(pathOf(place.path));
    const symbol = file && symbolAt(file, place.line);
    return symbol ? { matches: [symbol], near: [] } : { matches: [], near: topLevelNear(file, place.line) };
  }
  const whole = /^[^#]+\.\w+$/.test(text) && classify(text) ? table.file(pathOf(text)) : undefined;
  if (whole) return { matches: [], near: topLevelNear(whole, 1) };
  // A path may hold a `#`, and so may a name.
  for (let at = text.indexOf("#", 1); at >= 0; at = text.indexOf("#", at + 1)) {
    const file = table.file(pathOf(text.slice(0, at)));
    if (!file) continue;
    const name = text.slice(at + 1);
    // An export may have another name than its symbol, as `default` often has.
    const term = file.head.exports?.find((binding) => binding.name === name)?.term;
    const exported = typeof term === "object" && term[0] === "symbol" ? file.symbols.slice(term[1], term[1] + 1) : [];
    const named = file.symbols.filter(({ qualified }) => qualified === name);
    const exact = named.length > 0 ? named : exported;
    return exact.length > 0 ? { matches: exact, near: [] } : byName(file.symbols, name, namesOf);
  }
  // A heading may have any punctuation.
  if (!/^[\w.]+$/.test(text) && table.named(text).length > 0) return { matches: ordered(table.named(text)), near: [] };
  const [, path, name = text] = /^([^#]*[/.][^#]*[^.#])#(.+)$/.exec(text) ?? [];
  const { matches, near } = inProject(table, plainName(name.replace(/(?<=\w)#/, ".")));
  // An id whose file has moved names nothing, but its namesakes are worth a look.
  return path === undefined ? { matches, near } : { matches: [], near: [...matches, ...near].slice(0, NEAR_COUNT) };
}

/** One symbol for each id. Overloads and merged declarations share one. */
export function distinct(symbols: readonly Declared[]): Declared[] {
  return [...Map.groupBy(symbols, ({ id }) => id).values()].flatMap((same) => same[0] ?? []);
}
