// What a change can affect: the code that uses it, and the routes, pages, entry points and tests that run that code.

import { extensionOf, isWithin } from "../../base/files/paths.ts";
import { weaklyMemoized } from "../../base/memoized.ts";
import { compareText } from "../../base/text.ts";
import { classify } from "../../languages/list.ts";
import type { EntryPoint, Handled, Page, ProjectMap, Route } from "../../model/project-map.ts";
import type { TestCommand } from "../../model/runners.ts";
import type { Sources } from "../../model/sources.ts";
import type { Subject } from "../caveats.ts";
import { type ProjectSources, someOf } from "../kind.ts";
import { findSymbols, placeOf } from "../symbols/find.ts";
import { rowOf, type SymbolRow } from "../symbols/table.ts";
import type { Uses } from "../symbols/uses.ts";
import { commandsFor } from "./commands.ts";
import { entranceOf, type Steps, type Vertex } from "./graph.ts";
import { type ImpactOptions, narrowed } from "./lines.ts";
import type { Row } from "./nodes.ts";
import { recentImpact } from "./recent.ts";
import type { List } from "./row-table.ts";
import { ALL, Bits } from "./runs.ts";
import { type Start, startIn } from "./start.ts";
import { testsOf } from "./tests.ts";
import type { Edge } from "./walk.ts";

/** Code that a change affects. Its `id` is a file's path for module-level code, and `line` is where it uses `via`. */
export interface ImpactMatch {
  id: string;
  file: string;
  line: number;
  /** How many uses lie between it and the change. */
  depth: number;
  via: string;
  /** Every way from the change to it has a use that the source does not settle. */
  possible?: true;
}

/** A row of the map, with the id of the code by which a change reaches it. */
export type Reached<Each> = Omit<Each, keyof Handled> & { via: string; possible?: true };

/** What runs the affected code. */
export interface Reaches {
  routes: Reached<Route>[];
  pages: Reached<Page>[];
  entry_points: Reached<EntryPoint>[];
  /** Paths, nearest first. */
  tests: string[];
  /** Those of them that are reached only through a possible use. */
  possible_tests: string[];
  commands: TestCommand[];
}

/** The impact of a change. */
export interface Impact {
  matches: ImpactMatch[];
  reaches: Reaches;
  caveats: string[];
  subject: Subject;
}

const isDirect = (edge: Edge<Vertex>): boolean => !edge.isIncidental;

/** The code that some walks have reached, other than the start. Overloads are one symbol. */
function matchesOf(reached: Steps, certain: Steps): ImpactMatch[] {
  const [seen, matches] = [new Set<string>(), [] as ImpactMatch[]];
  for (const [code, { depth, via, line = code.line }] of reached) {
    if (code.id === undefined || seen.has(code.id)) continue;
    seen.add(code.id);
    if (!via) continue;
    const match: ImpactMatch = { id: code.id, file: code.path, line, depth, via: via.id };
    if (!certain.has(code)) match.possible = true;
    matches.push(match);
  }
  return matches;
}

/** The entrances among some nodes that can run the start. A use by name alone counts only where its class can arrive. */
function entering({ graph }: Start, seeds: Steps, reached: readonly Vertex[]): Set<Vertex> {
  const typed = reached.length > 0 ? graph.walk(seeds, (edge) => isDirect(edge) && !edge.byName) : seeds;
  const bits = new Bits(reached.filter((node) => !typed.has(node)));
  const running = bits.running(graph, seeds.keys(), {
    isRoot: (node) => entranceOf(node) !== undefined,
    own: (node) => bits.of([node]),
    allows: (edge) => (isDirect(edge) ? ALL : 0n),
    waives: ({ byName }) => (byName ? 0n : ALL),
  });
  return new Set(reached.filter((node) => typed.has(node) || running.has(node)));
}

const withoutHandlers = weaklyMemoized(({ handled_by: _handler, guarded_by: _guards, ...rest }: Row) => rest);

/** With `handlers`, routes and pages keep their handler and guards. */
type Options = ImpactOptions & { handlers?: true };

/** The impact of the code at a start. */
export function impactOf(start: Start, options: Options = {}): Impact {
  const { only, certain: onlyCertain = false } = options;
  const { graph } = start;
  const seeds = start.seeds();
  const certain = graph.walk(seeds, (edge) => isDirect(edge) && !edge.possible);
  const steps = onlyCertain ? certain : graph.walk(certain, isDirect);
  const wantsTests = only === undefined || only === "tests" || only === "commands";
  const reached = [...steps.keys()];
  const entered = reached.filter(entranceOf);
  const possible = entering(start, seeds, only && wantsTests ? [] : entered.filter((node) => !certain.has(node)));
  const places = entered.flatMap((node) => {
    const [entrance, { via, depth = 0 } = {}, isSure] = [entranceOf(node), steps.get(node), certain.has(node)];
    const place = entrance && graph.view.rows.placeOf(entrance.row);
    return place && via && (isSure || possible.has(node)) ? { place, via, depth, isSure } : [];
  });
  places.sort(
    (a, b) => Number(b.isSure) - Number(a.isSure) || a.depth - b.depth || a.place.position - b.place.position,
  );
  const among = <Each extends Row>(list: List): Reached<Each>[] =>
    places
      .filter(({ place }) => place.list === list)
      .map(({ place: { entrance }, via, isSure }) => {
        const row = options.handlers ? entrance.row : withoutHandlers(entrance.row);
        return { ...row, via: via.id, ...(!isSure && { possible: true }) } as unknown as Reached<Each>;
      });
  const entrances = {
    routes: among<Route>("routes"),
    pages: among<Page>("pages"),
    entry_points: among<EntryPoint>("entry_points"),
  };
  const found = wantsTests ? testsOf(start, onlyCertain) : undefined;
  const tests = found?.tests ?? [];
  const { commands, unrun } = commandsFor(start.suite, only === "tests" ? [] : tests);
  const every: Reaches = {
    ...entrances,
    tests,
    possible_tests: tests.filter((test) => !found?.certain.has(test)),
    commands,
  };
  const matches = only ? [] : matchesOf(steps, certain);
  const { unplaced } = start;
  const around = options.certain ? "its tests are left out" : "all the tests around it are selected";
  const caveats = [
    unplaced.length > 0 ? `What depends on ${someOf(unplaced)} cannot be told from the source, so ${around}.` : [],
    unrun.length > 0 ? `No command runs ${someOf(unrun)}, since the test runner is not known.` : [],
  ].flat();
  const subject = {
    files: [...reached.flatMap(({ path }) => path ?? []), ...unplaced, ...entrances.routes.map(({ file }) => file)],
    names: reached.flatMap(({ name }) => name ?? []),
  };
  return { matches, reaches: narrowed(every, only), caveats, subject };
}

function looksLikePath(target: string): boolean {
  if (placeOf(target) || target.includes("#")) return false;
  return (
    classify(target) !== undefined || target.startsWith(".") || (target.includes("/") && extensionOf(target) !== "")
  );
}

/** The files whose names are not in Unicode's usual form, by their names in that form. */
const unnormalized = weaklyMemoized((sources: Sources) => {
  const paths = sources.matching(/[^\0-\x7f]/).map(({ path }) => path);
  return new Map(paths.flatMap((path) => (path === path.normalize() ? [] : [[path.normalize(), path] as const])));
});

/** What has changed. Each of `files` is a path, and may be gone. */
export interface Targets {
  targets: readonly string[];
  files: readonly string[];
  /** Files that count as a whole, whatever they use, for their tests and for what they handle. */
  importers?: readonly string[];
}

type Files = Pick<ProjectSources, "pathOf" | "read">;
type Found = Impact & { near: SymbolRow[]; unknown: string[] };

/** The impact of some symbols, files and folders. */
export function findImpact(uses: Uses, map: ProjectMap, asked: Targets & Options, files: Files): Promise<Found> {
  return recentImpact(uses.resolver, asked, files.pathOf, (pathOf) =>
    impactOfTargets(uses, map, asked, { pathOf, read: files.read }),
  );
}

async function impactOfTargets(
  uses: Uses,
  map: ProjectMap,
  { targets, files, importers = [], ...options }: Targets & Options,
  { pathOf: toPath, read }: Files,
): Promise<Found> {
  const start = await startIn(uses, map, read);
  const { sources } = uses.resolver.imports.linked;
  const fileAt = (given: string): string | undefined => {
    const path = toPath(given).normalize();
    return unnormalized(sources).get(path) ?? sources.byPath.get(path)?.path;
  };
  const filesAt = (given: string): string[] => {
    const [file, dir] = [fileAt(given), toPath(given).normalize()];
    if (file !== undefined) return [file];
    const others = [...unnormalized(sources)].flatMap(([name, each]) => (isWithin(dir, name) ? each : []));
    return [...new Set([...sources.under(dir).map(({ path }) => path), ...others])].sort(compareText);
  };
  const [near, unknown]: [SymbolRow[], string[]] = [[], []];
  const paths = files.flatMap((given) => (filesAt(given).length > 0 ? filesAt(given) : toPath(given)));
  for (const target of targets) {
    const [under, place] = [filesAt(target), placeOf(target)];
    const found = fileAt(target) !== undefined ? undefined : findSymbols(uses.resolver, target, toPath);
    // A bare word is a symbol before it is a folder.
    if (found?.matches.length && (under.length === 0 || !target.includes("/")))
      for (const symbol of found.matches) start.addSymbol(symbol, place?.line);
    else if (place && fileAt(place.path) !== undefined) start.addLine(toPath(place.path), place.line);
    else if (under.length > 0) paths.push(...under);
    else {
      unknown.push(target);
      if (looksLikePath(target)) paths.push(toPath(target));
      else near.push(...(found?.near.map(rowOf) ?? []));
    }
  }
  for (const path of new Set(paths)) start.addFile(path);
  for (const path of importers) {
    start.incidental.add(path);
    start.importers.add(path);
  }
  const impact = impactOf(start, options);
  if (unknown.length === 0) return { ...impact, near, unknown };
  const deleted = unknown.some(looksLikePath) ? " A path is taken as a deleted file's." : "";
  const caveats = [`The map has no symbol or file named ${someOf(unknown)}.${deleted}`, ...impact.caveats];
  return {
    ...impact,
    caveats,
    subject: { ...impact.subject, names: [...unknown, ...(impact.subject.names ?? [])] },
    near,
    unknown,
  };
}
