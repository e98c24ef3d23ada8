// Project paths: relative to the root, with `/`, and "" for the root itself.
import { countWhile } from "../sorted.ts";
import { compareText } from "../text.ts";

/** Orders rows by their paths. */
export function byPath(a: { path: string }, b: { path: string }): number {
  return compareText(a.path, b.path);
}

/** The folder that holds the path. */
export function dirOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** The last segment. */
export function baseOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The extension in lower case with its dot, or "". */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") + 1 ? path.slice(dot).toLowerCase() : "";
}

const MIGRATION =
  /(?:^|\/)(?:(?:migrat\w+|alembic|revisions)\/(?:.*\/)?versions\/|migrat\w+\/(?:.*\/)?(?:\d|[^/]*\d{3})[^/]*$)/i;

/** Whether a file is a numbered step of a schema's history. It has run already, against the code of its day. */
export function isMigration(path: string): boolean {
  return MIGRATION.test(path);
}

/** The path of a name in a folder. */
export function childOf(dir: string, name: string): string {
  return dir === "" ? name : `${dir}/${name}`;
}

/** Applies a relative path to a folder. A result outside the root starts with `..`. */
export function joinPath(dir: string, relative: string): string {
  const plain = relative.startsWith("./") ? relative.slice(2) : relative;
  if (isProjectPath(plain)) return childOf(dir, plain);
  const segments = dir === "" ? [] : dir.split("/");
  for (const segment of relative.split("/")) {
    if (segment === ".." && segments.length > 0 && segments.at(-1) !== "..") segments.pop();
    else if (segment !== "." && segment !== "") segments.push(segment);
  }
  return segments.join("/");
}

/** Whether the path is the folder or lies in it. `repo-other` does not lie in `repo`. */
export function isWithin(dir: string, path: string): boolean {
  return dir === "" || (path.startsWith(dir) && (path.length === dir.length || path[dir.length] === "/"));
}

/** The folders above a path, nearest first, ending with the root. */
export function ancestorsOf(path: string): string[] {
  const dirs: string[] = [];
  for (let dir = path; dir !== ""; dirs.push(dir)) dir = dirOf(dir);
  return dirs;
}

/** Whether the path, or a folder above it, is in the set. */
export function isCovered(paths: ReadonlySet<string>, path: string): boolean {
  if (paths.size === 0) return false;
  for (let dir = path; !paths.has(dir); dir = dirOf(dir)) if (dir === "") return false;
  return true;
}

/** Whether the text is a project path in its normal form, which cannot lead out of the root. */
export function isProjectPath(path: string): boolean {
  return !/(?:^|\/)\.{0,2}(?:\/|$)/.test(path);
}

/** A path within a folder, relative to that folder. */
export function relativeTo(dir: string, path: string): string {
  return dir === "" ? path : path.slice(dir.length + 1);
}

/** The same as a command's operand, which cannot be taken for an option. */
export function operandFor(dir: string, path: string): string {
  return relativeTo(dir, path).replace(/^[-@]/, "./$&");
}

/** Among rows sorted by path, the position of the first whose path does not sort before the text. */
export function positionOf(rows: readonly { path: string }[], text: string): number {
  return countWhile(rows, ({ path }) => path < text);
}

/** Among such rows, the one with a path. */
export function rowAt<Row extends { path: string }>(rows: readonly Row[], path: string): Row | undefined {
  const row = rows[positionOf(rows, path)];
  return row?.path === path ? row : undefined;
}

/** Among such rows, those in a folder, at any depth. */
export function rowsUnder<Row extends { path: string }>(rows: readonly Row[], dir: string): readonly Row[] {
  // "0" is the character after "/".
  return dir === "" ? rows : rows.slice(positionOf(rows, `${dir}/`), positionOf(rows, `${dir}0`));
}

/** Among such rows, those directly in a folder. */
export function rowsIn<Row extends { path: string }>(rows: readonly Row[], dir: string): Row[] {
  const [prefix, found] = [childOf(dir, ""), [] as Row[]];
  for (let at = positionOf(rows, prefix), row = rows[at]; row?.path.startsWith(prefix); row = rows[at]) {
    const slash = row.path.indexOf("/", prefix.length);
    if (slash < 0) found.push(row);
    at = slash < 0 ? at + 1 : positionOf(rows, `${row.path.slice(0, slash)}0`);
  }
  return found;
}

/** Among such rows, those at or under any of some paths. */
export function rowsWithin<Row extends { path: string }>(rows: readonly Row[], paths: Iterable<string>): Set<Row> {
  return new Set([...paths].flatMap((path) => rowsUnder(rows, path).concat(rowAt(rows, path) ?? [])));
}

/** A row before and after a change. One of the two is absent if it was added or removed. */
export interface RowChange<Row> {
  path: string;
  old?: Row | undefined;
  now?: Row | undefined;
}

/** Where two lists that are sorted by path differ. By default only the very same row is the same, as most are from one update to the next. */
export function differingRows<Row extends { path: string }>(
  before: readonly Row[],
  after: readonly Row[],
  isSame?: (old: Row, now: Row) => boolean,
): RowChange<Row>[] {
  const changes: RowChange<Row>[] = [];
  let [from, to] = [0, 0];
  while (before !== after && (from < before.length || to < after.length)) {
    for (; from < before.length && before[from] === after[to]; from++) to++;
    const old = before[from];
    const now = after[to];
    if (old && now && old.path === now.path) {
      if (!isSame?.(old, now)) changes.push({ path: old.path, old, now });
      from++;
      to++;
    } else if (old && (!now || old.path < now.path)) {
      changes.push({ path: old.path, old });
      from++;
    } else if (now) {
      changes.push({ path: now.path, now });
      to++;
    }
  }
  return changes;
}

/** Such a list with some changes made, which are in order too. A change with no new row removes any at its path. */
export function withChanges<Row extends { path: string }>(
  rows: readonly Row[],
  changes: readonly RowChange<Row>[],
): Row[] {
  const result: Row[] = [];
  let at = 0;
  for (const change of [...changes, undefined]) {
    for (const end = change ? positionOf(rows, change.path) : rows.length; at < end; at++) result.push(rows[at] as Row);
    if (rows[at]?.path === change?.path) at++;
    if (change?.now) result.push(change.now);
  }
  return result;
}
