// A child's standard streams. Bun would give it sockets, on which `cat /dev/stdin` and `echo >/dev/stderr` fail.
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { closeSync, constants, existsSync, mkdirSync, openSync, readSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { causeOf, errnoOf, quote } from "../../base/failure.ts";

const CHUNKS_PER_TURN = 64;
const buffer = Buffer.allocUnsafe(1 << 16);

/** The descriptors of a child's three streams, and our ends of the last two, which never block. */
export interface Pipes {
  stdio: number[];
  stdout: number;
  stderr: number;
}

/** A name for the folder in which pipes are made. */
export function pipeFolder(): string {
  return join(tmpdir(), `freshmap-${randomUUID()}`);
}

/** Opens a file that holds the input, and two pipes. They are made in `dir`, which is gone again when this returns. */
export function openPipes(dir: string, input: string): Pipes {
  try {
    mkdirSync(dir, 0o700);
    const [inPath, outPath, errPath] = [join(dir, "in"), join(dir, "out"), join(dir, "err")];
    writeFileSync(inPath, input);
    execFileSync("/bin/sh", ["-c", 'command -p mkfifo "$@"', "sh", outPath, errPath], { stdio: "ignore" });
    const stdout = openSync(outPath, constants.O_RDONLY | constants.O_NONBLOCK);
    const stderr = openSync(errPath, constants.O_RDONLY | constants.O_NONBLOCK);
    const writers = [outPath, errPath].map((path) => openSync(path, constants.O_WRONLY));
    return { stdio: [openSync(inPath, "r"), ...writers], stdout, stderr };
  } catch (error) {
    throw new Error(`its pipes cannot be made in ${quote(tmpdir())} (${causeOf(error)}). Set TMPDIR to another folder`);
  } finally {
    if (existsSync(dir)) rmSync(dir, { recursive: true, force: true });
  }
}

/** Hands over what a pipe holds now. It is `closed` once it is empty and has no writer left. */
export function drain(fd: number, take: (chunk: Buffer) => void): "flowing" | "idle" | "closed" {
  for (let turn = 0; turn < CHUNKS_PER_TURN; turn++) {
    try {
      const size = readSync(fd, buffer, 0, buffer.length, null);
      if (size === 0) return "closed";
      take(Buffer.from(buffer.subarray(0, size)));
    } catch (error) {
      if (errnoOf(error) !== "EAGAIN") throw error;
      return turn === 0 ? "idle" : "flowing";
    }
  }
  return "flowing";
}

/** Closes descriptors. */
export function closeAll(fds: readonly number[]): void {
  for (const fd of fds) closeSync(fd);
}
