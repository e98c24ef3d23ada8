// The loop of the protocol: compares each file with its entry, and loads or resyncs it.

import { causeOf, Failure } from "../../base/failure.ts";
import { isGone, SECRET_FILE } from "../../base/files/skipped.ts";
import { provesUnchanged, sameMetadata } from "../../base/files/stamp.ts";
import { startProgress } from "../../base/io/log.ts";
import { withFile } from "../../base/io/read.ts";
import { fileRecord } from "../../hash/file-record.ts";
import { contentOf, isText } from "../content.ts";
import { MAX_ANSWER_BYTES, MAX_FILE_BYTES } from "../limits.ts";
import type { Unreachable } from "../messages.ts";
import type { VerifiedFile } from "../report.ts";
import type { Entry } from "../session-index.ts";
import { type Version, verdictOn } from "../verdict.ts";
import { type FileLocation, fileLocator, readVersion, UnsteadyFile } from "./read-file.ts";
import type { CacheSession } from "./session.ts";

/** What to do with each file besides verifying it. */
export interface ExamineOptions {
  /** Return its content. */
  content?: boolean | undefined;
  /** Return a diff from its cached content, if that has changed. */
  diff?: boolean | undefined;
  /** Make that a diff of words. */
  wordDiff?: boolean | undefined;
  /** Rehash it, and its cached copy, whatever its metadata says. */
  paranoid?: boolean | undefined;
  quiet?: boolean | undefined;
}

/** A file that could not be examined. Its entry is left as it was. */
export interface Problem extends Unreachable {
  kind: "deleted" | "unreadable" | "unsteady";
}

interface Reading extends Version {
  secret: boolean;
  bytes?: Buffer | undefined;
  /** The entry has the same content, and can stay. */
  cached: boolean;
}

/** A file's present version: from the cache if the metadata proves that, else from the source. */
async function read(
  session: CacheSession,
  location: FileLocation,
  entry: Entry | undefined,
  wanted: ExamineOptions,
): Promise<Reading> {
  const { secret } = location;
  // A write through mmap or from another machine can leave the metadata as it was. Content that is served is never taken on trust.
  if (entry && !wanted.paranoid && !wanted.content && !(secret && entry.pack)) {
    const stamp = withFile(location.absolute, (_, current) => current);
    if (provesUnchanged(entry.stamp, stamp))
      return { stamp: entry.stamp, hex: entry.hex, secret, bytes: undefined, cached: true };
  }
  const current = await readVersion(location);
  const same = entry?.hex === current.hex;
  const cached = same && (current.bytes ? session.content(entry) !== undefined : !entry.pack);
  return { ...current, secret, cached };
}

async function answer(
  path: string,
  { bytes, secret }: Reading,
  { content, wordDiff }: ExamineOptions,
  earlier: (() => Buffer | undefined) | undefined,
): Promise<Partial<VerifiedFile>> {
  if (!content && !earlier) return {};
  if (!bytes) return { withheld: secret ? SECRET_FILE : `larger than ${MAX_FILE_BYTES >> 20} MiB` };
  const served = content ? contentOf(bytes) : {};
  if (!earlier) return served;
  const before = earlier();
  if (!before) return { ...served, withheld: "no diff, as the earlier content is not in the cache" };
  if (wordDiff && isText(before) && isText(bytes))
    return { ...served, diff: (await import("../word-diff.ts")).wordDiff(before.toString(), bytes.toString()) };
  const { unifiedDiff } = await import("../unified-diff.ts");
  return { ...served, diff: unifiedDiff(path, before, bytes) };
}

async function sync(session: CacheSession, path: string, now: Reading, wanted: ExamineOptions): Promise<VerifiedFile> {
  const entry = session.entries.get(path);
  const { state, changed } = verdictOn(entry, now);
  const hash = `sha256:${now.hex}`;
  const earlier = wanted.diff && changed && entry ? () => session.content(entry) : undefined;
  const served = await answer(path, now, wanted, earlier);
  if (entry && state === "synced") session.events.push({ event: "mismatch", path, hash: `sha256:${entry.hex}` });
  if (state !== "valid") session.events.push({ event: "loaded", path, hash });
  else if (entry?.pack && now.bytes && !now.cached) session.events.push({ event: "repaired", path });
  if (!entry || !now.cached) session.put(path, now, now.bytes);
  else if (!sameMetadata(entry.stamp, now.stamp) || entry.stamp.racy !== now.stamp.racy) session.restamp(entry, now);
  return { ...fileRecord(path, now.stamp, hash), state, content_changed: changed, ...served };
}

function problemOf(path: string, error: unknown): Problem {
  const kind = error instanceof UnsteadyFile ? "unsteady" : isGone(error) ? "deleted" : "unreadable";
  return { path, reason: causeOf(error), kind };
}

/** Runs the loop over project paths. One file's problem never hides another's: the caller decides what it means. */
export async function examine(
  root: string,
  session: CacheSession,
  paths: readonly string[],
  wanted: ExamineOptions,
): Promise<{ files: VerifiedFile[]; problems: Problem[] }> {
  const locateFile = fileLocator(root);
  const advance = wanted.quiet ? undefined : startProgress("Validating", paths.length);
  const files: VerifiedFile[] = [];
  const problems: Problem[] = [];
  let answered = 0;
  for (const path of paths) {
    advance?.();
    let reading: Reading;
    try {
      reading = await read(session, locateFile(path), session.entries.get(path), wanted);
    } catch (error) {
      problems.push(problemOf(path, error));
      session.events.push({ event: "inaccessible", path });
      continue;
    }
    let file = await sync(session, path, reading, wanted);
    answered += Buffer.byteLength(file.content ?? "") + Buffer.byteLength(file.diff ?? "");
    if (answered > MAX_ANSWER_BYTES) {
      const limit = `${MAX_ANSWER_BYTES >> 20} MiB`;
      if (wanted.content) throw new Failure("limit_exceeded", `The content is over ${limit} in all. Name fewer files.`);
      const { diff, ...bare } = file;
      if (diff) file = { ...bare, withheld: `the diffs are over ${limit} in all` };
    }
    files.push(file);
  }
  return { files, problems };
}
