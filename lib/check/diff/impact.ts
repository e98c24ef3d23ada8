// The review of a change: the symbols whose code differs, what they reach, and what has broken.
import { classify } from "../../languages/list.ts";
import type { ProjectMap, Route } from "../../model/project-map.ts";
import type { Term } from "../../model/symbols.ts";
import { type BrokenImport, brokenImports } from "../../query/impact/broken.ts";
import { type Impact, impactOf, type Reaches } from "../../query/impact/impact.ts";
import type { ImpactOptions } from "../../query/impact/lines.ts";
import { type Start, startIn } from "../../query/impact/start.ts";
import { lastName } from "../../query/index/rows.ts";
import { tableOf } from "../../query/symbols/table.ts";
import type { Uses } from "../../query/symbols/uses.ts";
import { is } from "../../query/symbols/values.ts";
import { without } from "../../render/compare.ts";
import { type ChangedSymbol, changedCode, type Version } from "./changed-code.ts";

/** A route that has gained or lost middleware, decorators or dependencies. */
export interface GuardChange extends Pick<Route, "method" | "url" | "file" | "line"> {
  gained: string[];
  lost: string[];
}

/** What `diff --impact` adds. */
export interface DiffImpact {
  changed: ChangedSymbol[];
  broken: BrokenImport[];
  guards: GuardChange[];
  reaches: Reaches;
}

/** An impact, with what decides its caveats. */
export type Review = { impact: DiffImpact } & Pick<Impact, "caveats" | "subject">;

/** The two sides of a comparison. */
export interface Sides {
  past: ProjectMap;
  today: ProjectMap;
  /** Each file that differs, is new or is gone, with its past version if it had symbols. */
  differing: ReadonlyMap<string, Version | undefined>;
  read(path: string): string;
}

const keyOf = ({ method, url }: Route): string => `${method} ${url}`;

function guardChanges({ past, today }: Sides): GuardChange[] {
  const before = Map.groupBy(past.routes, keyOf);
  const namesOf = ({ guarded_by = [] }: Route): Set<string> => new Set(guarded_by.map(({ name }) => name));
  return today.routes.flatMap((route) => {
    const namesakes = before.get(keyOf(route)) ?? [];
    const inFile = namesakes.filter(({ file }) => file === route.file);
    const now = namesOf(route);
    const changes = (inFile.length > 0 ? inFile : namesakes)
      .map(namesOf)
      .map((old) => ({ gained: without([...now], [...old], String), lost: without([...old], [...now], String) }));
    const [first] = changes;
    const { method, url, file, line } = route;
    const differs = changes.every(({ gained, lost }) => gained.length + lost.length > 0);
    return first && differs ? { method, url, file, line, ...first } : [];
  });
}

/** The imports that a change has broken: those of names that a differing file once gave. */
function newlyBroken(uses: Uses, { past, today, differing }: Sides): BrokenImport[] {
  const heads = [...differing.values()].flatMap((version) => version?.table.head ?? []);
  const names = new Set(
    heads.flatMap((head) => (head.exports ?? [...head.definitions, ...(head.imports ?? [])]).map(({ name }) => name)),
  );
  const users = past.imports.filter(({ file, targets, reexports }) =>
    [file, ...targets, ...reexports].some((path) => differing.has(path)),
  );
  const wasMissing = (file: string, specifier: string): boolean =>
    past.gaps.some((gap) => gap.file === file && gap.reason.includes(JSON.stringify(specifier)));
  const isGone = (file: string, specifier: string): boolean =>
    uses.resolver.imports.graph.get(file)?.missing.some(([each]) => each === specifier) === true &&
    !wasMissing(file, specifier);
  const present = new Set(today.files);
  const paths = [...users.map(({ file }) => file), ...differing.keys()].filter((path) => present.has(path)).sort();
  const passesOn = heads.some(({ reexports }) => reexports !== undefined);
  return brokenImports(uses, paths, isGone).filter(
    ({ file, name, from }) => passesOn || names.has(name) || isGone(file, from),
  );
}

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
      for (const reference of resolver.referencesByName(file).get(alias) ?? []) start.addUse({ file, reference });
  }
}

function compareFile(uses: Uses, sides: Sides, start: Start, path: string): ChangedSymbol[] {
  const { resolver } = uses;
  const absent: Version = { table: tableOf(path, { definitions: [] }), callbacks: [], text: "" };
  const [table, before] = [resolver.file(path), sides.differing.get(path)];
  const isSource = classify(path)?.kind.role === "source";
  const after =
    table && isSource ? { table, callbacks: resolver.body(table).callbacks, text: sides.read(path) } : undefined;
  if (!after?.table.symbols.length || after.table.head.gap || before?.table.head.gap) start.addFile(path);
  // What does not parse is not known to be gone.
  if (!isSource || after?.table.head.gap) return [];
  const { symbols, callbacks, rebound } = changedCode(before ?? absent, after ?? absent);
  for (const { id, change } of symbols) {
    if (change === "removed") addUsers(uses, start, id.slice(path.length + 1).replace(/.*\./, ""), path);
    else if (id === path) start.code.add(path);
    else for (const symbol of table?.symbols ?? []) if (symbol.id === id) start.code.add(symbol);
  }
  for (const name of rebound) addUsers(uses, start, name, path);
  start.callbacks.push(...callbacks.map((line): [string, number] => [path, line]));
  // A name that stands for something else is a change to the module's own code, unless a symbol accounts for it.
  const ids = new Set(symbols.map(({ id }) => id));
  if (!ids.has(path) && after && rebound.some((name) => !ids.has(`${path}#${name}`)))
    symbols.push({ id: path, kind: "module", file: path, line: 1, change: "changed" });
  if (symbols.length > 0) start.addUnseenUsers(path);
  return symbols;
}

/** The impact of the difference between two sides. */
export async function diffImpact(uses: Uses, sides: Sides, options: ImpactOptions = {}): Promise<Review> {
  const start = await startIn(uses, sides.today, sides.read);
  const changed = [...sides.differing.keys()].sort().flatMap((path) => compareFile(uses, sides, start, path));
  const broken = newlyBroken(uses, sides);
  for (const { file } of broken) start.incidental.add(file);
  const guards = guardChanges(sides);
  // A changed prefix moves routes whose own code is the same.
  const gained = without(sides.today.routes, sides.past.routes, keyOf);
  start.lostRoutes.push(...without(sides.past.routes, sides.today.routes, keyOf));
  start.lines.push(...[...guards, ...gained].map(({ file, line }): [string, number] => [file, line]));
  const { reaches, caveats, subject } = impactOf(uses, sides.today, start, options);
  return { impact: { changed, broken, guards, reaches }, caveats, subject };
}
