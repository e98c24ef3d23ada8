// The audit log: JSON Lines, in two files of bounded size.
import { closeSync, constants, fsyncSync, openSync, readSync, renameSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { withFile } from "../../base/io/read.ts";
import { statusOf } from "../../base/io/safe-path.ts";
import { writeAll } from "../../base/io/stdio.ts";
import { writeFailure } from "../../base/io/write.ts";
import type { Lang } from "../../base/text.ts";
import { MAX_LOG_BYTES } from "../limits.ts";
import { type LogEvent, logLine } from "../messages.ts";

const AUDIT_FORMAT = 1;
const MAX_ID_LENGTH = 200;
const LONGEST_LINE = 64 * 1024;

/** Makes the log a private file of whole lines, and returns its size. A killed writer may have left half a line. */
function mend(path: string): number {
  const status = statusOf(path);
  if (!status) return 0;
  if (!status.isFile() || status.nlink > 1) {
    rmSync(path, { recursive: true });
    return 0;
  }
  const tail = Buffer.alloc(Math.min(status.size, LONGEST_LINE));
  withFile(path, (fd) => readSync(fd, tail, 0, tail.length, status.size - tail.length));
  const size = status.size - tail.length + tail.lastIndexOf("\n") + 1;
  if (size < status.size) truncateSync(path, size);
  return size;
}

function append(path: string, lines: string[]): void {
  const fd = openSync(path, constants.O_WRONLY | constants.O_APPEND | constants.O_CREAT | constants.O_NOFOLLOW, 0o600);
  try {
    writeAll(fd, lines.join(""));
    fsyncSync(fd);
  } catch (error) {
    mend(path);
    throw error;
  } finally {
    closeSync(fd);
  }
}

/** Appends events to the log in the store's folder. The caller holds the store's lock. */
export function writeAudit(dir: string, id: string | undefined, events: readonly LogEvent[], lang: Lang): void {
  if (events.length === 0) return;
  const [path, older] = [join(dir, "audit.jsonl"), join(dir, "audit.1.jsonl")];
  const common = { format: AUDIT_FORMAT, time: new Date().toISOString(), session: id?.slice(0, MAX_ID_LENGTH) ?? null };
  try {
    let size = mend(path);
    let lines: string[] = [];
    for (const event of events) {
      const line = `${JSON.stringify({ ...common, ...event, message: logLine(event, lang) })}\n`;
      size += Buffer.byteLength(line);
      if (size > MAX_LOG_BYTES) {
        append(path, lines);
        rmSync(older, { recursive: true, force: true });
        renameSync(path, older);
        [size, lines] = [Buffer.byteLength(line), []];
      }
      lines.push(line);
    }
    append(path, lines);
  } catch (error) {
    throw writeFailure(path, error);
  }
}
