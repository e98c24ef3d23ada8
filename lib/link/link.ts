// Works out whatever crosses files from the cached facts, with no parsing, and reuses what an edit cannot have changed.

import { unreadReason } from "../frameworks/unread.ts";
import { isTestCode } from "../languages/list.ts";
import { compact } from "../model/facts.ts";
import type { Modules } from "../model/modules.ts";
import type { Findings, Gap, Tsconfig } from "../model/project-map.ts";
import { noFindings } from "../model/project-map.ts";
import { recording, type Sources } from "../model/sources.ts";
import { type Changes, changesBetween, staleEdges } from "./changes.ts";
import { entriesOf } from "./entries.ts";
import { type EnvRead, helperReads } from "./env-helpers.ts";
import { type Edges, edgeFinder, type ImportGraph } from "./graph.ts";
import { type Context, contextOf, frameworksOf } from "./modules.ts";

/** A stage's findings, and what they were drawn from besides the list of files and the configuration. */
export interface Stage extends Findings {
  /** The files it was told to start from. */
  entries: string[];
  /** The files whose wiring it read. */
  reads: string[];
}

/** Everything that crosses files. */
export interface Links {
  graph: ImportGraph;
  tsconfig: Tsconfig[];
  gaps: Gap[];
  /** Routes and pages that frameworks take from file names. */
  conventions: Stage;
  /** Routes and models that code builds. */
  programs: Stage;
  /** Absent if there are none. */
  helperReads?: EnvRead[];
}

/** A project and its links, as the last update left them. */
export interface Linked {
  sources: Sources;
  links: Links;
}

function graphOf(
  sources: Sources,
  modules: Modules,
  reuse: ImportGraph | undefined,
  stale: Set<string> | undefined,
): ImportGraph {
  const edgesOf = edgeFinder(sources, modules);
  const graph = new Map<string, Edges>();
  for (const { path, wiring } of sources.files) {
    if (wiring === "{}") continue;
    const edges = stale && !stale.has(path) ? reuse?.get(path) : edgesOf(path);
    if (edges) graph.set(path, edges);
  }
  return graph;
}

function isReusable(stage: Stage, entries: readonly string[], changes: Changes): boolean {
  if (changes.configured || changes.added.length + changes.removed.length > 0) return false;
  return stage.entries.join("\0") === entries.join("\0") && !changes.rewired.some((path) => stage.reads.includes(path));
}

function unreadFrameworks({ files }: Sources, context: Context): Gap[] {
  return files
    .filter(({ path, outline }) => outline.frameworks && !isTestCode(path) && !path.includes("migrations/"))
    .flatMap((file) =>
      frameworksOf(context, file)
        .filter(({ evaluate, readFiles }) => !evaluate && !readFiles)
        .map((framework) => ({ file: file.path, line: null, reason: unreadReason(framework) })),
    );
}

/** Links a project. Given the last update, the result is the same, only sooner. */
export async function link(sources: Sources, last?: Linked): Promise<Links> {
  const context = await contextOf(sources);
  const { modules } = context;
  const changes = last && changesBetween(last.sources, sources);
  const stale = last && changes && staleEdges(changes, last.sources, sources, last.links.graph);
  const graph = graphOf(sources, modules, last?.links.graph, stale);

  const stage = async (
    name: "conventions" | "programs",
    entries: string[],
    find: (view: Sources) => Promise<Findings>,
  ): Promise<Stage> => {
    if (last && changes && isReusable(last.links[name], entries, changes)) return last.links[name];
    const reads = new Set<string>();
    return { ...(await find(recording(sources, reads))), entries, reads: [...reads].sort() };
  };
  const conventions = await stage("conventions", [], async (view) =>
    (await import("./programs.ts")).findInFiles(view, context),
  );
  const entries = entriesOf(sources, context, graph);
  const programs = await stage("programs", entries, async (view) =>
    entries.length === 0 ? noFindings() : (await import("./programs.ts")).findInPrograms(view, context, entries),
  );
  const tsconfig = modules.configs.rows;
  const gaps = [...modules.configs.gaps, ...unreadFrameworks(sources, context)];
  return { graph, tsconfig, gaps, conventions, programs, ...compact({ helperReads: helperReads(sources, graph) }) };
}
