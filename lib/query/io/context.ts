// What the kinds of query can read of a project. Each source loads when a kind first asks for it.

import { join } from "node:path";
import { Failure } from "../../base/failure.ts";
import { isCovered, rowAt } from "../../base/files/paths.ts";
import { type Skipped, unreadablePaths } from "../../base/files/skipped.ts";
import { sha256 } from "../../base/io/digest.ts";
import type { Project } from "../../base/io/project.ts";
import { readProjectFile } from "../../base/io/read.ts";
import { statusOf, toProjectPath } from "../../base/io/safe-path.ts";
import { weaklyMemoized } from "../../base/memoized.ts";
import { decodeSource } from "../../languages/list.ts";
import type { Update } from "../../patch/io/update.ts";
import type { CacheOptions } from "../../patch/io/update-flags.ts";
import { gapsOf } from "../../patch/resolve-map.ts";
import { mapOf, type Snapshot } from "../../patch/snapshot.ts";
import { changedMeanwhile, type Watchful } from "../index/io/settled.ts";
import type { SymbolIndex } from "../index/rows.ts";
import type { ProjectSources, QueryContext } from "../kind.ts";
import type { Uses } from "../symbols/uses.ts";

/** A path's place in the project. Git prints paths from the repository's top, which may be above the root. */
function pathOf(root: string, given: string): string {
  const path = toProjectPath(root, given.replaceAll("\\", "/"));
  if (statusOf(join(root, path))) return path;
  const folders = path.split("/").slice(0, -1);
  const above = folders
    .map((_, at) => `${folders.slice(0, at + 1).join("/")}/`)
    .findLast((top) => `${root}/`.endsWith(`/${top}`));
  return above && !statusOf(join(root, above)) ? path.slice(above.length) : path;
}

const gapsIn = weaklyMemoized((snapshot: Snapshot) => gapsOf(snapshot, snapshot.skipped));
const pathsIn = weaklyMemoized((files: Update["files"]) => files.map(({ path }) => path));

/** The references that have been resolved from an index's decoded rows, in the version that was last asked about. */
const resolved = new WeakMap<object, { index: SymbolIndex; snapshot: Snapshot; uses: Uses }>();

type Mapped = Pick<Update, "files" | "snapshot"> & { data: { skipped: readonly Skipped[] } };

/** The sources of a project, as one version of its cache has it. */
export function sourcesFor(project: Project, update: Mapped, options: CacheOptions & Watchful): ProjectSources {
  const { root } = project;
  const hidden = unreadablePaths(update.data.skipped);
  const files = hidden.size === 0 ? update.files : update.files.filter(({ path }) => !isCovered(hidden, path));
  const withIndex = async <Result>(work: (index: SymbolIndex) => Result | Promise<Result>): Promise<Result> =>
    (await import("../index/io/symbols.ts")).withSymbols(project, files, options, work);
  const sources: ProjectSources = {
    async gaps() {
      return gapsIn(await update.snapshot());
    },
    imports: async () => (await update.snapshot()).links.graph,
    async routesWithParts() {
      const [{ routesWithParts }, { ProgramStore }, { ParserPool }, snapshot] = await Promise.all([
        import("../../analysis/link/link.ts"),
        import("../../analysis/io/program-store.ts"),
        import("../../analysis/io/parser-pool.ts"),
        update.snapshot(),
      ]);
      const parsers = new ParserPool();
      try {
        return await routesWithParts(snapshot, new ProgramStore(project).programs(snapshot.sources, parsers));
      } finally {
        parsers.close();
      }
    },
    paths: () => pathsIn(files),
    pathOf: (given) => pathOf(root, given),
    read(path) {
      const bytes = readProjectFile(root, path);
      const hash = rowAt(files, path)?.hash;
      // Stored lines would point at other code.
      if (hash && hash !== (bytes && `sha256:${sha256(bytes)}`)) throw changedMeanwhile(path);
      if (bytes) return decodeSource(path, bytes);
      throw new Failure("file_inaccessible", `Cannot read ${JSON.stringify(path)}.`, { path });
    },
    corpus: async (work) => (await import("../index/search/io/corpus.ts")).withCorpus(project, files, options, work),
    async symbols(work) {
      const { SymbolTable } = await import("../symbols/table.ts");
      return withIndex((index) => work(new SymbolTable(index)));
    },
    async uses(work) {
      const [{ usesOf }, snapshot] = await Promise.all([import("../symbols/project.ts"), update.snapshot()]);
      return withIndex(async (index) => {
        const era = index.cache?.era ?? index;
        const known = resolved.get(era);
        const uses = known?.index === index && known.snapshot === snapshot ? known.uses : await usesOf(index, snapshot);
        resolved.set(era, { index, snapshot, uses });
        return work(uses);
      });
    },
    async inspect(work) {
      const [{ withWholePrograms }, snapshot] = await Promise.all([import("./whole-programs.ts"), update.snapshot()]);
      const given = {
        map: mapOf(snapshot),
        paths: sources.paths(),
        read: sources.read,
        guards: project.settings.guards,
      };
      return withWholePrograms(project, snapshot.sources, (stored) =>
        sources.uses((uses) => work({ ...given, uses, stored })),
      );
    },
  };
  return sources;
}

/** The context of a question about a project whose cache has just been updated. */
export function contextFor(project: Project, update: Update, options: CacheOptions & Watchful): QueryContext {
  return { map: async () => mapOf(await update.snapshot()), project: sourcesFor(project, update, options) };
}
