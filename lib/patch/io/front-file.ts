// A copy of a large cache's front, beside it. While the cache is the very file that it was taken from, a call that needs
// no facts reads the copy alone.
import { closeSync, fstatSync, openSync, readFileSync, readSync, rmSync } from "node:fs";
import { join } from "node:path";
import { unlessThrown } from "../../base/failure.ts";
import { stampOf } from "../../base/files/stamp.ts";
import { sha256, sha256Hasher } from "../../base/io/digest.ts";
import type { Project } from "../../base/io/project.ts";
import { readIfPresent, withFile } from "../../base/io/read.ts";
import { statusOf } from "../../base/io/safe-path.ts";
import { isSealed, sealFor } from "../../base/io/trust.ts";
import { writeAtomically } from "../../base/io/write.ts";
import { once } from "../../base/memoized.ts";
import { decodeFront, encodeFront, type Front } from "../cache/front.ts";
import type { CacheIndex } from "../cache/header.ts";

const FRONT_FORMAT = 1;

/** The cache of fewer files is read as quickly as a copy. */
export const LEAST_FILES = 200;

const OPENING_BYTES = 128;

const frontPath = ({ stateDir }: Project): string => join(stateDir, "cache-front");

function keyOf(fd: number): string {
  const { inode, size, mtime, ctime } = stampOf(fstatSync(fd), 0);
  const opening = Buffer.alloc(OPENING_BYTES);
  readSync(fd, opening, 0, OPENING_BYTES, 0);
  return `${inode} ${size} ${mtime} ${ctime} ${opening.toString("latin1")}`;
}

/** Differs for any other cache file: its opening has the checksum, which tells even writes of one instant apart. */
export function fileKeyOf(cache: string): string | undefined {
  return unlessThrown(() => withFile(cache, keyOf));
}

/** The cache that was opened last. A program that calls the library again finds it decoded. */
let opened: { cache: string; fileKey: string; index: CacheIndex } | undefined;

/** Lets go of that cache. */
export function forgetOpened(): void {
  opened = undefined;
}

/** Stores the front of a cache that has just been put in place. If that fails, the cache itself is read. */
export function storeFront(project: Project, cache: string, front: Omit<Front, "fileKey">): void {
  forgetOpened();
  const fileKey = front.files.length >= LEAST_FILES && fileKeyOf(cache);
  if (!fileKey) return;
  const body = encodeFront({ ...front, fileKey });
  const content = [Buffer.from(`${FRONT_FORMAT} ${sealFor(project, sha256Hasher(body))}\n`), ...body];
  unlessThrown(() => {
    // The old one is of no use now, and ext4 would flush a file that is renamed over another.
    rmSync(frontPath(project), { force: true });
    writeAtomically({ path: frontPath(project), content, mode: 0o600, isDisposable: true });
  });
}

/** Reads and closes the one cache that is held open. */
let readOpenCache: (() => unknown) | undefined;

/** The cache by its front, if that is sealed and current. The file stays open, as another may replace it before its lines are read. */
export function openByFront(project: Project, cache: string): CacheIndex | undefined {
  if (opened?.cache === cache && opened.fileKey === fileKeyOf(cache)) return opened.index;
  const bytes = statusOf(frontPath(project))?.isFile() ? readIfPresent(frontPath(project)) : undefined;
  if (!bytes) return undefined;
  const body = bytes.subarray(bytes.indexOf(10) + 1);
  const [format, seal = ""] = bytes.toString("latin1", 0, bytes.length - body.length - 1).split(" ");
  if (format !== `${FRONT_FORMAT}` || !isSealed(project, sha256(body), seal)) return undefined;
  const { checksum, fileKey, ...front } = decodeFront(body);
  const fd = unlessThrown(() => openSync(cache, "r"));
  if (fd === undefined) return undefined;
  if (keyOf(fd) !== fileKey) return void closeSync(fd);
  readOpenCache?.();
  const read = once(() => {
    readOpenCache = undefined;
    const whole = unlessThrown(() => readFileSync(fd));
    closeSync(fd);
    return whole ?? Buffer.of();
  });
  readOpenCache = read;
  const lines = once(() => {
    const checked = read().subarray(read().indexOf(10) + 1);
    if (sha256(checked) !== checksum) throw new RangeError("The cache is damaged.");
    return checked.subarray(checked.indexOf(10) + 1);
  });
  opened = { cache, fileKey, index: { ...front, lines } };
  return opened.index;
}
