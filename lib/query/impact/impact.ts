// What a change can affect: the code that uses it, and the routes, pages, entry points and tests that run that code.

import type { Subject } from "../../analysis/link/caveats.ts";
import { extensionOf, isWithin } from "../../base/files/paths.ts";
import { classify } from "../../languages/list.ts";
import type { ProjectMap } from "../../model/project-map.ts";
import type { TestCommand } from "../../model/runners.ts";
import { type ProjectSources, someOf } from "../kind.ts";
import { findSymbols, placeOf } from "../symbols/find.ts";
import { rowOf, type SymbolRow } from "../symbols/table.ts";
import type { Uses } from "../symbols/uses.ts";
import { commandsFor } from "./commands.ts";
import { Dependants } from "./dependants.ts";
import { type ImpactOptions, narrowed } from "./lines.ts";
import { type Entrances, entrancesOf } from "./reaches.ts";
import { type Start, startIn } from "./start.ts";
import { testsOf } from "./tests.ts";
import { type Edge, idOf, pathOf, walk } from "./walk.ts";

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

/** What runs the affected code. */
export interface Reaches extends Entrances {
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

/** The impact of the code at a start. */
export function impactOf(uses: Uses, map: ProjectMap, start: Start, options: ImpactOptions = {}): Impact {
  const { only } = options;
  const dependants = new Dependants(uses, start.code, [...map.routes, ...map.entry_points]);
  const isDirect = (edge: Edge): boolean => !edge.isIncidental && !edge.onlyRegisters;
  const isCertain = (edge: Edge): boolean => isDirect(edge) && !edge.possible;
  const certain = walk(dependants, start.code, isCertain, start.causes);
  const all = options.certain ? certain : walk(dependants, start.code, isDirect, start.causes);
  const steps = new Map([...certain, ...[...all].filter(([code]) => !certain.has(code))]);
  const matches = [...steps].flatMap(([code, { depth, via, edge }]): ImpactMatch[] => {
    if (via === undefined) return [];
    const line = edge?.site?.reference.line ?? (typeof code === "string" ? 1 : code.definition.line);
    return [
      {
        id: idOf(code),
        file: pathOf(code),
        line,
        depth,
        via: idOf(via),
        ...(!certain.has(code) && { possible: true }),
      },
    ];
  });
  const entrances = entrancesOf(
    map,
    dependants,
    [
      [certain, isCertain],
      [all, options.certain ? isCertain : isDirect],
    ],
    start,
  );
  const wantsTests = only === undefined || only === "tests" || only === "commands";
  const sure = wantsTests ? testsOf(map, dependants, start, entrances.routes, true) : [];
  const tests = wantsTests && !options.certain ? testsOf(map, dependants, start, entrances.routes, false) : sure;
  const { commands, unrun } = commandsFor(start.suite, only === "tests" ? [] : tests);
  const isSure = new Set(sure);
  const every: Reaches = { ...entrances, tests, possible_tests: tests.filter((test) => !isSure.has(test)), commands };
  const { unplaced } = start;
  const around = options.certain ? "its tests are left out" : "all the tests around it are selected";
  const caveats = [
    unplaced.length > 0 ? `What depends on ${someOf(unplaced)} cannot be told from the source, so ${around}.` : [],
    unrun.length > 0 ? `No command runs ${someOf(unrun)}, since the test runner is not known.` : [],
  ].flat();
  const reached = [...steps.keys()];
  const subject = {
    files: [...reached.map(pathOf), ...unplaced, ...entrances.routes.map(({ file }) => file)],
    names: reached.flatMap((code) => (typeof code === "string" ? [] : code.definition.name)),
  };
  return { matches: only ? [] : matches, reaches: narrowed(every, only), caveats, subject };
}

function looksLikePath(target: string): boolean {
  if (placeOf(target) || target.includes("#")) return false;
  return (
    classify(target) !== undefined || target.startsWith(".") || (target.includes("/") && extensionOf(target) !== "")
  );
}

/** The impact of some symbols, files and folders. Each of `files` is a path, and may be gone. */
export async function findImpact(
  uses: Uses,
  map: ProjectMap,
  { targets, files, ...options }: { targets: readonly string[]; files: readonly string[] } & ImpactOptions,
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
