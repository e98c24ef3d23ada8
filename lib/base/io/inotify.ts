// Linux's inotify, read on demand. The kernel queues an event before the write returns, so an empty queue is proof.
// The runtimes' own watchers deliver events later, and can lose them without a word.
import { loadLibc } from "./libc.ts";
import { textIfPresent } from "./read.ts";

/** Something that happened to a name in a watched folder, or with no name to the watched folder or file itself. */
export interface WatchEvent {
  watch: number;
  name: string;
  /** The queue was full, or a file system was unmounted: anything may have changed. */
  isLoss: boolean;
  /** The watch has ended. */
  isEnd: boolean;
}

/** One queue of events. */
export interface Inotify {
  /** How many watches all of the user's programs may hold together. */
  limit: number;
  /** Watches a folder or a file, and returns the watch's number, which is the same for the same inode; -1 if it cannot. */
  add(path: string): number;
  remove(watch: number): void;
  /** Every event so far. */
  read(): Generator<WatchEvent>;
}

const NONBLOCK_CLOEXEC = 0x800 | 0x80000;
// Modify, attrib, close-write, moved from and to, create, delete, delete-self and move-self. A symbolic link is not followed.
const MASK = 0x2 | 0x4 | 0x8 | 0x40 | 0x80 | 0x100 | 0x200 | 0x400 | 0x800 | 0x2000000;
const UNMOUNT_OVERFLOW = 0x2000 | 0x4000;
const IGNORED = 0x8000;
const HEADER_BYTES = 16;
/** No kernel's default is lower. */
const LEAST_LIMIT = 8192;

const SIGNATURES = {
  inotify_init1: ["i32"],
  inotify_add_watch: ["i32", "buffer", "u32"],
  inotify_rm_watch: ["i32", "i32"],
  read: ["i32", "buffer", "usize"],
} as const;

/** A new queue, or undefined on another system or past the user's limit on queues. */
export function openInotify(): Inotify | undefined {
  if (process.platform !== "linux") return undefined;
  const libc = loadLibc(SIGNATURES);
  const fd = libc.inotify_init1(NONBLOCK_CLOEXEC);
  if (fd < 0) return undefined;
  const buffer = Buffer.alloc(1 << 16);
  return {
    limit: Number(textIfPresent("/proc/sys/fs/inotify/max_user_watches")) || LEAST_LIMIT,
    add: (path) => libc.inotify_add_watch(fd, Buffer.from(`${path}\0`), MASK),
    remove: (watch) => libc.inotify_rm_watch(fd, watch),
    *read() {
      for (let size = libc.read(fd, buffer, buffer.length); size > 0; size = libc.read(fd, buffer, buffer.length)) {
        for (let at = 0; at < size; ) {
          const [watch, mask] = [buffer.readInt32LE(at), buffer.readUInt32LE(at + 4)];
          const start = at + HEADER_BYTES;
          at = start + buffer.readUInt32LE(at + 12);
          const name = at === start ? "" : buffer.toString("utf8", start, buffer.indexOf(0, start));
          yield { watch, name, isLoss: (mask & UNMOUNT_OVERFLOW) !== 0, isEnd: (mask & IGNORED) !== 0 };
        }
      }
    },
  };
}
