// Works out whatever crosses files from the cached facts and programs. A result of the last update is reused if
// nothing that it read has changed, and what is only needed to work it out again is not even loaded.

import { isSameJson } from "../../base/text.ts";
import { compact } from "../../model/facts.ts";
import type { Conventions, Edges, Evaluated, Linked, Links, PartsRead, Reads, Recorded } from "../../model/links.ts";
import type { Programs } from "../../model/program.ts";
import { noFindings, type Route } from "../../model/project-map.ts";
import type { Sources } from "../../model/sources.ts";
import { languagesOf } from "../../model/sources.ts";
import { arePartsCurrent } from "./bodies.ts";
import { helperReads } from "./env-helpers.ts";
import { importerFinder } from "./graph.ts";
import { invalidated, linkEdges } from "./link-graph.ts";
import type { Context } from "./modules.ts";
import { type Changes, changesBetween, recorder, resolversRecorder } from "./reads.ts";
import { withServedEdits } from "./served.ts";
import { unreadLanguages } from "./unread-languages.ts";

/** The last update, where every import still resolves as it did then. */
type Reusable = Linked & { changes: Changes };

function reusable(sources: Sources, last: Linked): Reusable | undefined {
  const changes = changesBetween(last.sources, sources);
  const { languages, reads } = last.links.resolvers;
  const sameLanguages = [
    ...new Set(changes.addedOrRemoved.flatMap((path) => sources.languages.languageOf(path) ?? [])),
  ].every(
    (language) =>
      languages.includes(language.id) &&
      sources.files.some(({ path }) => sources.languages.languageOf(path) === language),
  );
  const scriptsOf = (each: Sources): unknown => each.having("parsedAs").map(({ outline }) => outline.parsedAs);
  return sameLanguages && isSameJson(scriptsOf(last.sources), scriptsOf(sources)) && !changes.affect(reads)
    ? { ...last, changes }
    : undefined;
}

/** The graph, which is the last one itself if no edge differs, and the barrels' records. */
async function graphOf(
  sources: Sources,
  last: Reusable | undefined,
  context: () => Promise<Context>,
): Promise<Pick<Links, "graph" | "barrels">> {
  const wired = (): string[] => sources.files.filter(({ wiring }) => wiring !== "{}").map(({ path }) => path);
  const old = last?.links.graph;
  const stale = last
    ? invalidated(sources, { ...last, graph: last.links.graph, barrels: new Map(last.links.barrels) })
    : { files: new Set(wired()), barrels: new Map() };
  if (old && stale.files.size === 0) return { graph: old, barrels: [...stale.barrels] };
  const { edges, barrels } = linkEdges(sources, await context(), stale.files, stale.barrels);
  if (old && [...stale.files].every((file) => isSameJson(old.get(file), edges.get(file))))
    return { graph: old, barrels: [...barrels] };
  const graph = new Map<string, Edges>();
  for (const file of wired()) {
    const row = stale.files.has(file) ? edges.get(file) : old?.get(file);
    if (row) graph.set(file, row);
  }
  return { graph, barrels: [...barrels] };
}

/** The last conventions, with the rows of the served files that were edited made again, if they can be. */
async function servedAfter(sources: Sources, last: Reusable): Promise<Links["conventions"] | undefined> {
  const { changes, links } = last;
  if (!changes.affect(links.conventions.servedReads)) return links.conventions;
  return withServedEdits(links.conventions, { before: last.sources, after: sources, edited: changes.edited });
}

/** Runs a stage, and may report what it took. */
type Stopwatch = <Result>(stage: string, work: () => Promise<Result>) => Promise<Result>;

/** Links a project. Given the last update, the result is the same, only sooner. */
export async function link(
  sources: Sources,
  lowered: Programs,
  previous?: Linked,
  timed: Stopwatch = (_, work) => work(),
): Promise<Links> {
  const last = previous && reusable(sources, previous);
  const old = last?.links;
  const languages = old?.resolvers.languages ?? languagesOf(sources).map(({ id }) => id);

  let loaded: { context: Context; reads(): Reads } | undefined;
  const context = async (): Promise<Context> => {
    if (loaded) return loaded.context;
    const record = resolversRecorder(sources, old?.resolvers.reads);
    const { contextOf } = await import("./modules.ts");
    const present = sources.languages.all.filter(({ id }) => languages.includes(id));
    loaded = { context: await contextOf(record.sources, present), reads: record.reads };
    return loaded.context;
  };
  const isCurrent = async ({ reads, parts = [] }: Recorded<{ parts?: PartsRead[] }>): Promise<boolean> =>
    last !== undefined && !last.changes.affect(reads) && arePartsCurrent(parts, last.changes.edited, lowered);
  const stage = async <Result extends object>(
    name: string,
    earlier: Recorded<Result> | undefined,
    work: (view: Sources) => Promise<Result>,
  ): Promise<Recorded<Result>> => {
    if (earlier && (await isCurrent(earlier))) return earlier;
    const record = recorder(sources);
    return { ...(await timed(name, () => work(record.sources))), reads: record.reads() };
  };

  const { graph, barrels } = await timed("resolve imports", () => graphOf(sources, last, context));
  const usage = await stage("choose entry files", graph === old?.graph ? old.usage : undefined, async (view) =>
    (await import("./usage.ts")).usageOf(view, await context(), graph),
  );
  const served = last && (await timed("read served files", () => servedAfter(sources, last)));
  const conventions = await stage<Conventions>("read file conventions", served, async (view) =>
    (await import("./programs.ts")).findInFiles(view, lowered, await context(), recorder(sources)),
  );
  const { entries } = usage;
  const importersOf = importerFinder(sources, graph);
  const startsAlike =
    isSameJson(entries, old?.usage.entries) &&
    (graph === old?.graph || !old?.programs.importers?.some(([file, then]) => !isSameJson(then, importersOf(file))));
  const programs = await stage<Evaluated>("evaluate programs", startsAlike ? old?.programs : undefined, async (view) =>
    entries.length === 0
      ? { ...noFindings(), parts: [] }
      : (await import("./programs.ts")).findInPrograms(view, lowered, await context(), { entries, graph }),
  );

  const { rows, gaps } = old ? { rows: old.tsconfig, gaps: old.resolvers.gaps } : (await context()).modules.configs;
  const unread =
    last?.changes.addedOrRemoved.length === 0
      ? last.links.gaps.filter((gap) => gap.unread?.kind === "language")
      : unreadLanguages(sources);
  return {
    graph,
    tsconfig: rows,
    gaps: [...gaps, ...usage.gaps, ...unread],
    resolvers: { languages, gaps, reads: loaded?.reads() ?? old?.resolvers.reads ?? [""] },
    barrels,
    usage,
    conventions,
    programs,
    ...compact({ helperReads: helperReads(sources, graph) }),
  };
}

/** The routes that code builds, evaluated again, each with the parts of its URL. */
export async function routesWithParts({ sources, links }: Linked, lowered: Programs): Promise<Route[]> {
  const [{ contextOf }, { findInPrograms }] = await Promise.all([import("./modules.ts"), import("./programs.ts")]);
  const present = sources.languages.all.filter(({ id }) => links.resolvers.languages.includes(id));
  return (
    await findInPrograms(
      sources,
      lowered,
      await contextOf(sources, present),
      { entries: links.usage.entries, graph: links.graph },
      true,
    )
  ).routes;
}
