// Compares an agent's report with what an update of the map has found on the disk.
import { join } from "node:path";
import { Failure } from "../../../base/failure.ts";
import type { Skipped } from "../../../base/files/skipped.ts";
import type { Project } from "../../../base/io/project.ts";
import { readProjectFile } from "../../../base/io/read.ts";
import { repositoryAround } from "../../../base/io/repository.ts";
import { statusOf } from "../../../base/io/safe-path.ts";
import { decode, isSameJson } from "../../../base/text.ts";
import { locate } from "../../../hash/io/select.ts";
import { protectionTest } from "../../../orchestrate/io/protected-files.ts";
import type { Update } from "../../../patch/io/update.ts";
import type { CacheOptions } from "../../../patch/io/update-flags.ts";
import { compareReport, parseReport, type Report, type ReportData, resolveMentions } from "../report.ts";
import { baselineOf, readBaseline } from "./baseline.ts";

/** A report that was saved in the project is looked for among this many unreported files. */
const MOST_CANDIDATES = 20;

interface Changes {
  paths: string[];
  since: ReportData["compared_with"];
}

async function changesSinceHead(project: Project, options: CacheOptions): Promise<Changes | undefined> {
  if (!repositoryAround(project.root)) return undefined;
  const [{ commitNamed }, { commitOverlay }, { withWorkspace }] = await Promise.all([
    import("../../io/objects.ts"),
    import("../../io/overlays.ts"),
    import("../../io/workspace.ts"),
  ]);
  const commit = await commitNamed(project.root, "HEAD").catch(() => undefined);
  if (commit === undefined) return undefined;
  const { strictNames, lockTimeout } = options;
  const { files } = await withWorkspace(project, { strictNames, lockTimeout }, (it) => commitOverlay(it, commit));
  return { paths: [...files.keys()], since: "HEAD" };
}

async function changesOf(project: Project, update: Update, options: CacheOptions): Promise<Changes> {
  const before = readBaseline(project);
  if (!before) return (await changesSinceHead(project, options)) ?? { paths: [], since: null };
  const now = baselineOf(update).hashes;
  const differing = [...now].flatMap(([path, hash]) => (before.hashes.get(path) === hash ? [] : path));
  // One that is still there has only come to be ignored.
  const gone = [...before.hashes.keys()].filter((path) => !now.has(path) && !statusOf(join(project.root, path)));
  return { paths: [...differing, ...gone], since: `version ${before.version} of the map` };
}

/** A report need not name itself. */
async function withoutReport(root: string, unreported: string[], report: Report): Promise<string[]> {
  const copies = new Set<string>();
  for (const path of unreported.filter((each) => /\.(?:json|md|txt)$|^[^.]*$/.test(each)).slice(0, MOST_CANDIDATES)) {
    const bytes = readProjectFile(root, path);
    const parsed = bytes?.length ? await parseReport(decode(bytes), path).catch(() => undefined) : undefined;
    if (isSameJson(parsed, report)) copies.add(path);
  }
  return unreported.filter((path) => !copies.has(path));
}

/** How the report differs from the disk. `skipped` are the files in it that the map does not hold, and so cannot judge. */
export async function compareWithDisk(
  project: Project,
  update: Update,
  report: Report,
  options: CacheOptions,
): Promise<ReportData & { skipped: Skipped[] }> {
  const { root } = project;
  const { paths: changed, since } = await changesOf(project, update, options);
  const known = new Set([...update.files.map(({ path }) => path), ...changed]);
  const { paths, mentions } = report;
  const isList = !mentions || paths.every((path) => known.has(path));
  const reported = (isList ? paths : resolveMentions(mentions, root, known, new Set(changed))).map((path) => {
    try {
      return locate(root, path);
    } catch (error) {
      if (error instanceof Failure) return path;
      throw error;
    }
  });
  const { unreported, unchanged } = compareReport(reported, changed);
  const isUnmapped = (path: string): boolean =>
    !known.has(path) && !/^(?:\/|\.\.\/)/.test(path) && statusOf(join(root, path))?.isDirectory() === false;
  const unmapped = unchanged.filter(isUnmapped);
  const isProtected = protectionTest(project);
  return {
    unreported: await withoutReport(root, unreported, report),
    unchanged: since === null ? [] : unchanged.filter((path) => !isUnmapped(path)),
    protected: [...(since === null ? unchanged : [...changed, ...unmapped])].filter(isProtected).sort(),
    compared_with: since,
    skipped: unmapped.map((path) => ({ path, reason: "in the report, but not compared: it is ignored or secret" })),
  };
}
