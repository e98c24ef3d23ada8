// What a change can affect: the code that uses it, and the routes, pages, entry points and tests that run that code.

import { extensionOf, isWithin } from "../../base/files/paths.ts";
import { classify } from "../../languages/list.ts";
import type { EntryPoint, Handled, Page, ProjectMap, Route } from "../../model/project-map.ts";
import type { TestCommand } from "../../model/runners.ts";
import type { Subject } from "../caveats.ts";
import { type ProjectSources, someOf } from "../kind.ts";
import { findSymbols, placeOf } from "../symbols/find.ts";
import { rowOf, type SymbolRow } from "../symbols/table.ts";
import type { Uses } from "../symbols/uses.ts";
import { commandsFor } from "./commands.ts";
import { isEntrance, type Row } from "./entrances.ts";
import { type ImpactOptions, narrowed } from "./lines.ts";
import { ALL, Bits } from "./runs.ts";
import { type Start, startIn } from "./start.ts";
import { testsOf } from "./tests.ts";
import { type Edge, idOf, isCodeNode, type Node, pathOf, type Step, walk } from "./walk.ts";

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

const isDirect = (edge: Edge): boolean => !edge.isIncidental;

/** The code that some walks have reached, other than the start. Overloads are one symbol. */
function matchesOf(reached: ReadonlyMap<Node, Step>, certain: ReadonlyMap<Node, Step>): ImpactMatch[] {
  const seen = new Set<string>();
  return [...reached].flatMap(([code, { depth, via, line }]): ImpactMatch[] => {
    if (!isCodeNode(code) || seen.has(idOf(code))) return [];
    seen.add(idOf(code));
    const at = line ?? (typeof code === "string" ? 1 : code.definition.line);
    const match = via && { id: idOf(code), file: pathOf(code), line: at, depth, via: idOf(via) };
    return match ? [{ ...match, ...(!certain.has(code) && { possible: true }) }] : [];
  });
}

/** The entrances among some nodes that can run the start. A use by name alone counts only where its class can arrive. */
function entering({ graph }: Start, seeds: ReadonlyMap<Node, Step>, reached: readonly Node[]): Set<Node> {
  const typed = reached.length > 0 ? walk(graph, seeds, (edge) => isDirect(edge) && !edge.byName) : seeds;
  const bits = new Bits(reached.filter((node) => !typed.has(node)));
  const running = bits.running(graph, seeds.keys(), {
    isRoot: isEntrance,
    own: (node) => bits.of([node]),
    allows: (edge) => (isDirect(edge) ? ALL : 0n),
    waives: ({ byName }) => (byName ? 0n : ALL),
  });
  return new Set(reached.filter((node) => typed.has(node) || running.has(node)));
}

/** With `handlers`, routes and pages keep their handler and guards. */
type Options = ImpactOptions & { handlers?: true };

/** The impact of the code at a start. */
export function impactOf(_uses: Uses, map: ProjectMap, start: Start, options: Options = {}): Impact {
  const { only, certain: onlyCertain = false } = options;
  const { graph } = start;
  const seeds = start.seeds();
  const certain = walk(graph, seeds, (edge) => isDirect(edge) && !edge.possible);
  const steps = onlyCertain ? certain : walk(graph, certain, isDirect);
  const wantsTests = only === undefined || only === "tests" || only === "commands";
  const doubtful = only && wantsTests ? [] : [...steps.keys()].filter((node) => isEntrance(node) && !certain.has(node));
  const possible = entering(start, seeds, doubtful);
  const among = <Each extends Row>(rows: readonly Each[]): Reached<Each>[] =>
    rows
      .flatMap((row) => {
        const node = graph.places.entrances.of(row);
        const { via, depth = 0 } = ((certain.has(node) || possible.has(node)) && steps.get(node)) || {};
        const { handled_by: _handler, guarded_by: _guards, ...rest } = row;
        const isSure = certain.has(node);
        return via
          ? {
              row: { ...(options.handlers ? row : rest), via: idOf(via), ...(!isSure && { possible: true as const }) },
              isSure,
              depth,
            }
          : [];
      })
      .sort((a, b) => Number(b.isSure) - Number(a.isSure) || a.depth - b.depth)
      .map(({ row }) => row);
  const entrances = { routes: among(map.routes), pages: among(map.pages), entry_points: among(map.entry_points) };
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
  const reached = [...steps.keys()].filter(isCodeNode);
  const subject = {
    files: [...reached.map(pathOf), ...unplaced, ...entrances.routes.map(({ file }) => file)],
    names: reached.flatMap((code) => (typeof code === "string" ? [] : code.definition.name)),
  };
  return { matches, reaches: narrowed(every, only), caveats, subject };
}

function looksLikePath(target: string): boolean {
  if (placeOf(target) || target.includes("#")) return false;
  return (
    classify(target) !== undefined || target.startsWith(".") || (target.includes("/") && extensionOf(target) !== "")
  );
}

/** What has changed. Each of `files` is a path, and may be gone. */
export interface Targets {
  targets: readonly string[];
  files: readonly string[];
  /** Files that count as a whole, whatever they use, for their tests and for what they handle. */
  importers?: readonly string[];
}

/** The impact of some symbols, files and folders. */
export async function findImpact(
  uses: Uses,
  map: ProjectMap,
  { targets, files, importers = [], ...options }: Targets & Options,
  { pathOf: toPath, read }: Pick<ProjectSources, "pathOf" | "read">,
): Promise<Impact & { near: SymbolRow[]; unknown: string[] }> {
  const start = await startIn(uses, map, read);
  const byName = new Map(map.files.map((file) => [file.normalize(), file]));
  const filesAt = (given: string): string[] => {
    const path = toPath(given).normalize();
    const file = byName.get(path);
    return file ? [file] : [...byName].flatMap(([name, each]) => (isWithin(path, name) ? each : []));
  };
  const [near, unknown]: [SymbolRow[], string[]] = [[], []];
  const paths = files.flatMap((given) => (filesAt(given).length > 0 ? filesAt(given) : toPath(given)));
  for (const target of targets) {
    const [under, place] = [filesAt(target), placeOf(target)];
    const found = byName.has(toPath(target).normalize()) ? undefined : findSymbols(uses.resolver, target, toPath);
    // A bare word is a symbol before it is a folder.
    if (found?.matches.length && (under.length === 0 || !target.includes("/")))
      for (const symbol of found.matches) start.addSymbol(symbol, place?.line);
    else if (place && byName.has(toPath(place.path).normalize())) start.addLine(toPath(place.path), place.line);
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
  const impact = impactOf(uses, map, start, options);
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
