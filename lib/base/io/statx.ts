// Stats many files under one folder by Linux's statx(2), in three quarters of the time of Bun's `stat` and a third of Deno's.
import { closeSync, lstatSync, openSync, statSync } from "node:fs";
import { unlessThrown } from "../failure.ts";
import { type FileStatus, SECOND_MS } from "../files/stamp.ts";
import { once } from "../memoized.ts";
import { loadLibc } from "./libc.ts";
import { deno } from "./runtime.ts";

/** The status of a path in the folder, as the runtime gives it; undefined if it has none to be had. */
export type Stat = (path: string) => FileStatus | undefined;

const [NO_FOLLOW, EMPTY_PATH] = [0x100, 0x1000];
/** The mtime, ctime, inode and size. */
const WANTED = 0x40 | 0x80 | 0x100 | 0x200;
/** Where they are in `struct statx`, in words of 32 bits. It is the same on every architecture. */
const [INODE, SIZE, CTIME, MTIME] = [8, 10, 24, 28];
const HIGH = 2 ** 32;
const PATH_MAX = 4096;

// An old C library lacks it.
const libc = once(() => unlessThrown(() => loadLibc({ statx: ["i32", "buffer", "i32", "u32", "buffer"] })));

/** Runs `work` with a function that stats the paths in a folder. */
export function withStat<Result>(root: string, followsLinks: boolean, work: (stat: Stat) => Result): Result {
  const plain: Stat = (path) => unlessThrown(() => (followsLinks ? statSync : lstatSync)(`${root}/${path}`));
  const statx = libc()?.statx;
  const folder = statx && unlessThrown(() => openSync(root, "r"));
  if (!statx || folder === undefined) return work(plain);
  const [name, bytes] = [Buffer.alloc(PATH_MAX), new Uint8Array(256)];
  // A sweep is over before a DataView's methods would be compiled.
  const [words, flags] = [new Uint32Array(bytes.buffer), EMPTY_PATH | (followsLinks ? 0 : NO_FOLLOW)];
  const wide = (at: number): number => (words[at] as number) + ((words[at + 1] as number) | 0) * HIGH;
  const time = (at: number): number => wide(at) * SECOND_MS + (words[at + 2] as number) / 1e6;
  try {
    return work((path) => {
      const length = name.write(path);
      name[length] = 0;
      // A sandbox may forbid the call, and a file system may leave a field out.
      const isWhole = length < PATH_MAX - 4 && statx(folder, name, flags, WANTED, bytes) === 0;
      if (!isWhole || ((words[0] as number) & WANTED) !== WANTED) return plain(path);
      const ctimeMs = deno ? wide(CTIME) * SECOND_MS : time(CTIME);
      return { size: wide(SIZE), mtimeMs: time(MTIME), ctimeMs, ino: wide(INODE) };
    });
  } finally {
    closeSync(folder);
  }
}
