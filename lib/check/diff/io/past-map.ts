// The map of a project as a commit holds it. A file that is the same today keeps today's facts, and is not parsed.

import { ParserPool } from "../../../analysis/io/parser-pool.ts";
import { link } from "../../../analysis/link/link.ts";
import { resolveMap } from "../../../analysis/link/resolve-map.ts";
import { NO_FACTS, type Parsed, tooLarge } from "../../../analysis/parsed.ts";
import { byPath } from "../../../base/files/paths.ts";
import type { Project } from "../../../base/io/project.ts";
import { pathFromRoot, statusOf } from "../../../base/io/safe-path.ts";
import { hasFacts, languageOf } from "../../../languages/list.ts";
import type { ProjectMap } from "../../../model/project-map.ts";
import { type SourceFile, sourcesOf } from "../../../model/sources.ts";
import type { CacheHeader } from "../../../patch/cache/header.ts";
import { readSource } from "../../../patch/io/read-source.ts";
import type { Entry, Snapshot } from "../../../patch/snapshot.ts";
import { isMarked } from "../../../render/marker.ts";
import { followLinks, selectPast, type TreeEntry } from "../past-files.ts";
import { isBlob, listTree, readBlobs } from "./objects.ts";

const LONGEST_LINK = 4096;
const MARK_BYTES = 256;

async function treeOf(root: string, commit: string): Promise<TreeEntry[]> {
  const tree = await listTree(root, commit);
  const targets = new Map<string, string>();
  const links = tree.filter(({ kind }) => kind === "link");
  for await (const { entry, bytes } of readBlobs(root, links, LONGEST_LINK)) targets.set(entry.path, bytes.toString());
  return followLinks(tree, targets);
}

/** Whether today's facts of a file are valid for the blob too: they come from bytes that git would store as that blob. */
function isUnchanged(root: string, today: Entry, { id }: TreeEntry, maxBytes: number): boolean {
  if (!languageOf(today.path)) return true;
  try {
    const source = readSource(`${root}/${today.path}`, maxBytes);
    return source?.hash === today.hash && source.bytes !== undefined && isBlob(id, source.bytes);
  } catch {
    return false;
  }
}

/** The facts of files at a commit, and how many were parsed for them. Those that freshmap made are left out. */
async function parseBlobs(
  root: string,
  entries: readonly TreeEntry[],
  maxBytes: number,
): Promise<{ files: SourceFile[]; parsed: number }> {
  const pool = new ParserPool();
  const pending = new Map<string, Parsed | Promise<Parsed>>();
  let parsed = 0;
  try {
    for await (const { entry, bytes, whole } of readBlobs(root, entries, Math.max(maxBytes, MARK_BYTES))) {
      const { path } = entry;
      const kept = whole && bytes.length <= maxBytes ? bytes : undefined;
      if (isMarked(bytes)) continue;
      if (!hasFacts(path, kept)) pending.set(path, NO_FACTS);
      else if (!kept) pending.set(path, tooLarge(maxBytes));
      else {
        pending.set(path, pool.parse(path, kept));
        parsed++;
        if (pool.full) await pool.room();
      }
    }
    return {
      files: await Promise.all([...pending].map(async ([path, facts]) => ({ path, ...(await facts) }))),
      parsed,
    };
  } finally {
    pool.close();
  }
}

/** A project as a commit holds it. */
export interface Past {
  map: ProjectMap;
  /** How many of its files were parsed. */
  parsed: number;
  /** Its files that are gone or differ today. */
  differing: TreeEntry[];
  /** Those in no language, whose content the map does not depend on. */
  uncompared: TreeEntry[];
}

/** The project at a commit, under today's settings. */
export async function pastMap(
  { root, stateDir }: Project,
  settings: CacheHeader["settings"],
  commit: string,
  today: Snapshot,
): Promise<Past> {
  const { files, links, skipped } = selectPast(await treeOf(root, commit), {
    exclude: settings.exclude,
    strictNames: settings.strict_names,
    statePath: pathFromRoot(root, stateDir),
    skippedNow: today.skipped,
  });
  const current = new Map(today.entries.map((entry) => [entry.path, entry]));
  // Where a link leads to something that git does not hold, only today's content is known.
  const same = links.flatMap(({ path }) => (statusOf(`${root}/${path}`)?.isSymbolicLink() && current.get(path)) || []);
  const differing: TreeEntry[] = [];
  for (const file of files) {
    const entry = current.get(file.path);
    if (entry && isUnchanged(root, entry, file, settings.max_parse_bytes)) same.push(entry);
    else differing.push(file);
  }
  const fresh = await parseBlobs(root, differing, settings.max_parse_bytes);
  const sources = sourcesOf([...same, ...fresh.files].sort(byPath));
  const map = resolveMap({ sources, links: await link(sources, today) }, skipped, []);
  const uncompared = files.filter(({ path }) => current.has(path) && !languageOf(path));
  return { map, parsed: fresh.parsed, differing, uncompared };
}
