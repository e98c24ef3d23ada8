// A framework that routes by file name says which files it serves, and their language makes rows of their exports. Most
// such rows come from one file's facts alone, so an edit of that file has only them made again.

import { countWhile } from "../../base/sorted.ts";
import { compareText, isSameJson } from "../../base/text.ts";
import type { Conventions, Recorded, Served } from "../../model/links.ts";
import { EXTERNAL } from "../../model/modules.ts";
import { type Findings, noFindings } from "../../model/project-map.ts";
import type { Sources } from "../../model/sources.ts";
import type { LinkedLanguage, ServedReader } from "../language.ts";
import { exportTables } from "../resolve/exports.ts";
import { recorder } from "./reads.ts";

/** The lists that served files add to. */
type Rows = Pick<Findings, "routes" | "pages" | "entry_points">;

/** Joins those lists. They are kept in the order of their files, so that a file's rows have one place. */
export function inOrderOfFiles(parts: readonly Rows[]): Rows {
  const joined = <Row extends { file: string }>(rowsOf: (part: Rows) => Row[]): Row[] =>
    parts.flatMap(rowsOf).sort((a, b) => compareText(a.file, b.file));
  return {
    routes: joined(({ routes }) => routes),
    pages: joined(({ pages }) => pages),
    entry_points: joined(({ entry_points }) => entry_points),
  };
}

/** The rows of a served file, unless they lead to another file. */
export function ownRows(sources: Sources, read: ServedReader, served: readonly Served[]): Findings | undefined {
  let isOwn = true;
  const modules = {
    resolve(): typeof EXTERNAL {
      isOwn = false;
      return EXTERNAL;
    },
  };
  const [found, exportsOf] = [noFindings(), exportTables(sources, modules)];
  for (const each of served) read({ sources, modules, exportsOf }, each, found);
  return isOwn ? found : undefined;
}

/** A list in which a file's last rows are replaced. */
function replaced<Row extends { file: string }>(rows: Row[], file: string, old: unknown[], now: Row[]): Row[] {
  const end = countWhile(rows, (row) => row.file <= file);
  return isSameJson(old, now) ? rows : rows.toSpliced(end - old.length, old.length, ...now);
}

/**
 * The conventions after edits that have changed nothing else that they read. They are the last ones themselves if no row
 * differs, and undefined if a file now leads to another.
 */
export async function withServedEdits(
  last: Recorded<Conventions>,
  { before, after, edited }: { before: Sources; after: Sources; edited: ReadonlySet<string> },
): Promise<Recorded<Conventions> | undefined> {
  const record = recorder(after, last.servedReads);
  let next = last;
  for (const [id, all] of last.served) {
    const languages: readonly LinkedLanguage[] = after.languages.all;
    const read = await languages.find((language) => language.id === id)?.loadServed?.();
    const touched = all.filter(({ file }) => edited.has(file));
    for (const [file, served] of Map.groupBy(touched, ({ file }) => file)) {
      const [old, now] = [before, record.sources].map((sources) => read && ownRows(sources, read, served));
      if (!old || !now) return undefined;
      if (isSameJson(old, now)) continue;
      next = {
        ...next,
        routes: replaced(next.routes, file, old.routes, now.routes),
        pages: replaced(next.pages, file, old.pages, now.pages),
        entry_points: replaced(next.entry_points, file, old.entry_points, now.entry_points),
      };
    }
  }
  const servedReads = record.reads();
  return isSameJson(servedReads, last.servedReads) ? next : { ...next, servedReads };
}
