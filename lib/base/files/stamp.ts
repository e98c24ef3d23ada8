// When a file's metadata proves that its content is unchanged, and when it cannot be trusted.

/** A file's metadata at the moment it was read. Times are in milliseconds. */
export interface Stamp {
  size: number;
  mtime: number;
  ctime: number;
  inode: number;
  /** The file was as new as this record, so a later write could leave every other field the same. */
  racy: boolean;
}

/** The fields of `fs.Stats` that a stamp is made from. */
export interface FileStatus {
  size: number;
  mtimeMs: number;
  ctimeMs: number;
  ino: number;
}

// Kernels take file times from a clock that ticks every 10 ms at the slowest; FAT counts in steps of 2 s.
const FINE_TICK_MS = 20;
const COARSE_TICK_MS = 2000;

/** Deno gives ctime in whole seconds. */
export const SECOND_MS = 1000;

/** Stamps a file whose status was taken at or after the time `now`. */
export function stampOf(status: FileStatus, now: number): Stamp {
  // Runtimes disagree on fractions of a millisecond, and they share stored stamps.
  const mtime = Math.floor(status.mtimeMs);
  const ctime = Math.floor(status.ctimeMs);
  const latestCtime = ctime % SECOND_MS === 0 ? ctime + SECOND_MS : ctime;
  const tick = ctime % SECOND_MS === 0 && mtime % SECOND_MS === 0 ? COARSE_TICK_MS : FINE_TICK_MS;
  return { size: status.size, mtime, ctime, inode: status.ino, racy: Math.max(mtime, latestCtime) >= now - tick };
}

/** Whether two stamps hold the same metadata. */
export function sameMetadata(a: Stamp, b: Stamp): boolean {
  return a.size === b.size && a.mtime === b.mtime && a.ctime === b.ctime && a.inode === b.inode;
}

/** The same for a stamp and a status. A sweep asks this of every file, and is quicker for making no stamp. */
export function isAsStamped(stamp: Stamp, { size, mtimeMs, ctimeMs, ino }: FileStatus): boolean {
  return (
    stamp.size === size &&
    stamp.mtime === Math.floor(mtimeMs) &&
    stamp.ctime === Math.floor(ctimeMs) &&
    stamp.inode === ino
  );
}

/** Whether the content recorded with one stamp is certain to be the content now, without reading it. */
export function provesUnchanged(recorded: Stamp, current: Stamp): boolean {
  return !recorded.racy && sameMetadata(recorded, current);
}
