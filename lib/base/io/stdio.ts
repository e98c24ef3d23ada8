// The standard streams, read and written synchronously: nothing is cut off at exit, and no write error is hidden.
import { causeOf, errnoOf, Failure } from "../failure.ts";
import { MAX_INPUT_BYTES } from "../input/limits.ts";
import { caller, handover } from "./caller.ts";

// An import would load all of node:fs, which the client of a resident process has no time for.
const { fstatSync, readSync, writeSync } = process.getBuiltinModule("node:fs");

/** Another process may have left a shared pipe in non-blocking mode. */
function blocking(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (errnoOf(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** Writes all of the content to a file descriptor. */
export function writeAll(fd: number, content: string | Uint8Array): void {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  for (let done = 0; done < bytes.length; ) done += blocking(() => writeSync(fd, bytes, done, bytes.length - done));
}

/** Reads until the buffer is full or the input ends, and returns the part that was filled. */
export function fill(fd: number, buffer: Buffer): Buffer {
  let done = 0;
  while (done < buffer.length) {
    const got = blocking(() => readSync(fd, buffer, done, buffer.length - done, null));
    if (got === 0) return buffer.subarray(0, done);
    done += got;
  }
  return buffer;
}

/** Reads to the end of the input, or gives undefined as soon as it is past the limit. A pipe has no size to ask for. */
export function readAtMost(fd: number, maxBytes: number): Buffer | undefined {
  const size = 1 << 18;
  const chunks: Buffer[] = [];
  for (let total = 0; ; ) {
    const chunk = fill(fd, Buffer.allocUnsafe(size));
    total += chunk.length;
    if (total > maxBytes) return undefined;
    chunks.push(chunk);
    if (chunk.length < size) return Buffer.concat(chunks);
  }
}

/** Writes to standard output. A reader that has gone, such as `head`, is no error. */
export function writeStdout(content: string | Uint8Array): void {
  try {
    (caller()?.write ?? writeAll)(1, content);
  } catch (error) {
    if (errnoOf(error) === "EPIPE") return;
    throw new Failure("write_failed", `Cannot write to standard output: ${causeOf(error)}.`);
  }
}

/** Writes to standard error, if it can be written. */
export function writeStderr(content: string | Uint8Array): void {
  try {
    (caller()?.write ?? writeAll)(2, content);
  } catch {
    // There is nowhere left to report it.
  }
}

/** Whether standard output or error is a terminal. A caller's standard error is not, as it is sent only at the end. */
export function isTerminal(fd: 1 | 2): boolean {
  const asking = caller();
  if (asking) return fd === 1 && asking.isTerminal;
  return fstatSync(fd).isCharacterDevice() && process.getBuiltinModule("node:tty").isatty(fd);
}

/** Whether standard input is a pipe, a socket or a file, rather than a terminal or /dev/null. */
export function stdinIsPiped(): boolean {
  const asking = caller();
  if (asking) return asking.isPiped;
  const status = fstatSync(0, { bigint: false });
  return status.isFIFO() || status.isSocket() || status.isFile();
}

/** All of standard input. */
export function readStdin(): Buffer {
  try {
    const bytes = caller()?.input() ?? handover()?.input ?? readAtMost(0, MAX_INPUT_BYTES);
    if (bytes) return bytes;
  } catch (error) {
    throw new Failure("bad_input", `Cannot read standard input: ${causeOf(error)}.`);
  }
  throw new Failure("limit_exceeded", `Standard input is larger than ${MAX_INPUT_BYTES >> 20} MiB.`);
}
