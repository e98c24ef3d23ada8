// The work tree, and other versions of the project as overlays on it. A file that is the same is not parsed again.

import { ParserPool } from "../../analysis/io/parser-pool.ts";
import { ProgramStore } from "../../analysis/io/program-store.ts";
import { link } from "../../analysis/link/link.ts";
import { changesBetween } from "../../analysis/link/reads.ts";
import { byPath, differingRows, withChanges } from "../../base/files/paths.ts";
import type { Skipped } from "../../base/files/skipped.ts";
import { sha256 } from "../../base/io/digest.ts";
import { Kept } from "../../base/io/kept.ts";
import type { Project } from "../../base/io/project.ts";
import { readProjectFile } from "../../base/io/read.ts";
import { memoized } from "../../base/memoized.ts";
import { compareText, isSameJson } from "../../base/text.ts";
import { analyser } from "../../languages/io/analyser.ts";
import { classify, decodeSource, hasFacts } from "../../languages/list.ts";
import type { Linked } from "../../model/links.ts";
import type { ProjectMap } from "../../model/project-map.ts";
import { type SourceFile, type Sources, sourcesOf } from "../../model/sources.ts";
import type { Tokens } from "../../model/tokens.ts";
import type { CacheHeader } from "../../patch/cache/header.ts";
import { cacheSettings } from "../../patch/io/baseline.ts";
import { updateCache } from "../../patch/io/current-map.ts";
import type { CacheOptions } from "../../patch/io/update-flags.ts";
import { NO_FACTS, tooLarge } from "../../patch/parsed.ts";
import { resolveMap } from "../../patch/resolve-map.ts";
import { mapOf, type Snapshot } from "../../patch/snapshot.ts";
import { hasSymbols } from "../../query/index/extract.ts";
import { encodeSymbols, gapSymbols } from "../../query/index/rows.ts";
import { sourcesFor } from "../../query/io/context.ts";
import type { ProjectSources } from "../../query/kind.ts";
import type { Uses } from "../../query/symbols/uses.ts";
import { type ChangedFile, type Comparison, has, type Version } from "../comparison.ts";
import { overlayIndex } from "../overlay-index.ts";
import { ignoredAmong } from "./objects.ts";
import { MOST_FILES_KEPT, Parses } from "./parses.ts";

/** A project whose map is up to date. */
export interface Workspace {
  project: Project;
  /** The map's version. */
  version: number;
  settings: CacheHeader["settings"];
  snapshot: Snapshot;
  /** The work tree at a resident process's last check. The end of one turn is the start of the next. */
  lastChecked: Snapshot | undefined;
  sources: ProjectSources;
  parses: Parses;
}

/** How a version differs from the work tree. */
export interface Overlay {
  /** Each file that differs, with its content or null if it has none. One past the size limit may be cut after that. */
  files: ReadonlyMap<string, Buffer | null>;
  /** What its map would skip, if that is not what the work tree's does. */
  skipped?: readonly Skipped[];
}

/** The overlay of the work tree itself. */
export const WORK_TREE: Overlay = { files: new Map() };

/** A version with its facts, which is all that its map takes. `parsed` counts the files that were parsed for it. */
export type Mapped = Linked & { overlay: Overlay; parsed: number; map(): ProjectMap };

const checked = new Kept<Snapshot>();

/** Refreshes the map and runs `work`. One parser process serves the map, the index and the other versions. */
export async function withWorkspace<Result>(
  project: Project,
  options: CacheOptions,
  work: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  const shared = { ...options, parsers: new ParserPool() };
  try {
    const update = await updateCache(analyser, project, shared, "sweep");
    const lastChecked = checked.get(project.stateDir);
    return await work({
      project,
      version: update.data.version,
      settings: cacheSettings(project, options.strictNames),
      snapshot: checked.set(project.stateDir, await update.snapshot()),
      lastChecked,
      sources: sourcesFor(project, update, shared),
      parses: new Parses(shared.parsers),
    });
  } finally {
    shared.parsers.close();
  }
}

/** A file's content in a version, if it has the file. */
export function contentOf({ project, snapshot }: Workspace, { files }: Overlay, path: string): Buffer | undefined {
  if (files.has(path)) return files.get(path) ?? undefined;
  return has(snapshot, path) ? readProjectFile(project.root, path) : undefined;
}

/** Whether two contents are the same, but for their line ends. */
export function isSameContent(a: Buffer | undefined, b: Buffer | undefined): boolean {
  const text = (bytes: Buffer): string => bytes.toString("latin1").replaceAll("\r\n", "\n");
  return a && b ? a.equals(b) || text(a) === text(b) : a === b;
}

/** The files that differ between two versions, in order. */
export function changedPaths(workspace: Workspace, a: Overlay, b: Overlay): string[] {
  const differs = (path: string): boolean =>
    a.files.has(path) !== b.files.has(path) ||
    !isSameContent(contentOf(workspace, a, path), contentOf(workspace, b, path));
  return [...new Set([...a.files.keys(), ...b.files.keys()])].filter(differs).sort(compareText);
}

/** The version that was last mapped, the work tree that it was last laid over, and what else it depends on. */
const lastVersion = new Kept<{ mapped: Mapped; over: Sources; context: unknown }>();

/** Whether an overlay on the work tree gives the version that another gave on an earlier one. */
function isSameVersion({ files }: Overlay, today: Sources, earlier: Overlay, then: Sources): boolean {
  const isSame = ([path, bytes]: [string, Buffer | null]): boolean => {
    const old = earlier.files.get(path);
    return bytes && old ? bytes.equals(old) : bytes === old;
  };
  if (files.size !== earlier.files.size || ![...files].every(isSame)) return false;
  return [...changesBetween(then, today).edited].every((path) => files.has(path));
}

/** Parses and links what differs in a version. While the same files are edited, a resident process keeps their past. */
export async function mapVersion(workspace: Workspace, overlay: Overlay): Promise<Mapped> {
  const { project, snapshot, settings, parses } = workspace;
  const { files, skipped = snapshot.skipped } = overlay;
  if (files.size === 0 && !overlay.skipped)
    return { sources: snapshot.sources, links: snapshot.links, overlay, parsed: 0, map: () => mapOf(snapshot) };
  const [last, context] = [lastVersion.take(project.stateDir), [settings, skipped]];
  const isKnown =
    last &&
    isSameJson(last.context, context) &&
    isSameVersion(overlay, snapshot.sources, last.mapped.overlay, last.over);
  const mapped = isKnown ? last.mapped : await linkVersion(workspace, overlay, skipped);
  if (files.size <= MOST_FILES_KEPT && !parses.hasFailed)
    lastVersion.set(project.stateDir, { mapped, over: snapshot.sources, context });
  return mapped;
}

async function linkVersion(workspace: Workspace, overlay: Overlay, skipped: readonly Skipped[]): Promise<Mapped> {
  const [{ project, snapshot, lastChecked, settings, parses }, { files }] = [workspace, overlay];
  let parsed = 0;
  const factsOf = async (path: string, bytes: Buffer): Promise<SourceFile> => {
    const kept = bytes.length <= settings.max_parse_bytes ? bytes : undefined;
    const hash = `sha256:${sha256(bytes)}`;
    if (!hasFacts(path, kept)) return { path, hash, ...NO_FACTS };
    parsed += kept ? 1 : 0;
    return { path, hash, ...(kept ? await parses.facts(path, kept, hash) : tooLarge(settings.max_parse_bytes)) };
  };
  const fresh = await Promise.all([...files].flatMap(([path, bytes]) => (bytes ? factsOf(path, bytes) : [])));
  const gone = [...files].flatMap(([path, bytes]) => (bytes ? [] : { path }));
  const changes = [...gone, ...fresh.map((now) => ({ path: now.path, now }))].sort(byPath);
  const sources = sourcesOf(withChanges(snapshot.sources.files, changes), analyser.languages, snapshot.sources);
  const programs = new ProgramStore(project).programs(sources, parses.pool, files);
  const isAsChecked =
    lastChecked &&
    differingRows(lastChecked.sources.files, sources.files).every(({ old, now }) => old?.hash === now?.hash);
  const linked = { sources, links: await link(sources, programs, isAsChecked ? lastChecked : snapshot) };
  let map: ProjectMap | undefined;
  return { ...linked, overlay, parsed, map: () => (map ??= resolveMap(linked, skipped)) };
}

/** The references of the version that was last indexed, for as long as the rows that they were resolved from are kept. */
const resolved = new WeakMap<object, { mapped: Mapped; uses: Uses }>();

async function usesIn({ parses, settings }: Workspace, today: Uses, mapped: Mapped): Promise<Uses> {
  const [{ overlay }, { index }] = [mapped, today.resolver];
  if (overlay.files.size === 0) return today;
  const era = index.cache?.era ?? index;
  const known = resolved.get(era);
  if (known?.mapped === mapped) return known.uses;
  const rowOf = async ([path, bytes]: [string, Buffer | null]): Promise<[string, string | undefined]> => {
    if (!bytes || !hasSymbols(path)) return [path, undefined];
    const fits = bytes.length <= settings.max_parse_bytes;
    const row = fits ? await parses.line("symbols", path, bytes) : { gap: "not parsed: larger than the size limit" };
    return [path, typeof row === "string" ? row : encodeSymbols(gapSymbols(row.gap))];
  };
  const { usesOf } = await import("../../query/symbols/project.ts");
  const rows = new Map(await Promise.all([...overlay.files].map(rowOf)));
  const uses = await usesOf(overlayIndex(index, rows), mapped);
  if (!parses.hasFailed) resolved.set(era, { mapped, uses });
  return uses;
}

/** A version with its symbols. `today` is the work tree's, whose index must stay locked while the version is used. */
async function indexVersion(workspace: Workspace, today: Uses, mapped: Mapped): Promise<Version & Mapped> {
  const [{ project }, { overlay }] = [workspace, mapped];
  return {
    ...mapped,
    uses: await usesIn(workspace, today, mapped),
    read: memoized((path: string) => {
      const bytes = overlay.files.get(path);
      return bytes ? decodeSource(path, bytes) : has(mapped, path) ? workspace.sources.read(path) : "";
    }),
    ignored: (paths) => ignoredAmong(project.root, paths),
  };
}

/** Runs `work` on some versions, with their symbols. The index is locked meanwhile. */
export async function withVersions<Name extends string, Result>(
  workspace: Workspace,
  overlays: Record<Name, Overlay | Mapped>,
  work: (versions: Record<Name, Version & Mapped>) => Promise<Result>,
): Promise<Result> {
  const mapped: [string, Mapped][] = [];
  for (const [name, each] of Object.entries<Overlay | Mapped>(overlays))
    mapped.push([name, "overlay" in each ? each : await mapVersion(workspace, each)]);
  return workspace.sources.inspect(async ({ uses: today, stored }) => {
    const versions = mapped.map(async ([name, each]) => [
      name,
      { ...(await indexVersion(workspace, today, each)), stored },
    ]);
    return work(Object.fromEntries(await Promise.all(versions)));
  });
}

/** Compares two versions. */
export async function compare(
  workspace: Workspace,
  before: Version & Mapped,
  after: Version & Mapped,
): Promise<Comparison> {
  const { project, parses, settings } = workspace;
  const tokensOf = async ({ overlay }: Mapped, path: string): Promise<Tokens | undefined> => {
    const bytes = classify(path)?.kind.role === "source" ? contentOf(workspace, overlay, path) : undefined;
    const line = bytes && bytes.length <= settings.max_parse_bytes && (await parses.line("tokens", path, bytes));
    return typeof line === "string" ? (JSON.parse(line) as Tokens) : undefined;
  };
  const files = changedPaths(workspace, before.overlay, after.overlay).map(async (path): Promise<ChangedFile> => {
    const [old, now] = await Promise.all([tokensOf(before, path), tokensOf(after, path)]);
    return { path, before: old, after: now };
  });
  const changed = new Map((await Promise.all(files)).map((file) => [file.path, file]));
  return { before, after, changed, settings: project.settings };
}
