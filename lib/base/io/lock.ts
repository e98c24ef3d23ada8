// An exclusive flock(2), which excludes Bun, Deno, flock(1) and fcntl.flock alike, and dies with its holder.
import { closeSync, constants, openSync } from "node:fs";
import { errnoOf, Failure, quote } from "../failure.ts";
import { once } from "../memoized.ts";
import { caller } from "./caller.ts";
import { loadLibc } from "./libc.ts";
import { deno } from "./runtime.ts";
import { writeFailure } from "./write.ts";

/** How long a lock is waited for, unless told otherwise. */
export const LOCK_TIMEOUT_SECONDS = 30;

const LOCK_EX_NB = 2 | 4;
const POLL_MS = 10;

interface LockFile {
  tryLock(): boolean;
  close(): void;
}

const libc = once(() => loadLibc({ flock: ["i32", "i32"] }));

function openLockFile(path: string): LockFile {
  let fd: number;
  try {
    fd = openSync(path, constants.O_RDWR | constants.O_CREAT | constants.O_NOFOLLOW, 0o666);
  } catch (error) {
    if (errnoOf(error) === "ELOOP") throw new Failure("unsafe_path", `The lock ${quote(path)} is a link. Remove it.`);
    throw writeFailure(path, error);
  }
  if (deno) {
    closeSync(fd);
    const file = deno.openSync(path, { read: true });
    return { tryLock: () => file.tryLockSync(true), close: () => file.close() };
  }
  return { tryLock: () => libc().flock(fd, LOCK_EX_NB) === 0, close: () => closeSync(fd) };
}

/** Runs `work` while holding the lock on a file that is never renamed over. Fails with `lock_timeout` at the deadline. */
export async function withLock<Result>(
  path: string,
  timeoutSeconds: number,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  caller()?.proceed();
  const file = openLockFile(path);
  try {
    const deadline = performance.now() + timeoutSeconds * 1000;
    while (!file.tryLock()) {
      if (performance.now() >= deadline) {
        const message = `Another process still held the lock ${quote(path)} after ${timeoutSeconds} s. Try again later.`;
        throw new Failure("lock_timeout", message, { lock: path });
      }
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    return await work();
  } finally {
    file.close();
  }
}
