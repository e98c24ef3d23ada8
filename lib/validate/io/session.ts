// One session's folder: an index, and packs that hold the content of many files each.
// A pack is written once, before the index that names it, so replacing the index is the one step that commits.

import { readdirSync, readSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Failure, quote } from "../../base/failure.ts";
import { MAX_INPUT_BYTES } from "../../base/input/limits.ts";
import { sha256 } from "../../base/io/digest.ts";
import { readIfPresent, withFile } from "../../base/io/read.ts";
import { statusOf } from "../../base/io/safe-path.ts";
import { cameWithProject } from "../../base/io/trust.ts";
import { type FileWrite, writeAtomically } from "../../base/io/write.ts";
import { MAX_FILE_BYTES, MAX_SESSION_BYTES } from "../limits.ts";
import type { LogEvent } from "../messages.ts";
import { decodeIndex, type Entry, encodeIndex, type SessionIndex } from "../session-index.ts";
import type { Version } from "../verdict.ts";

const INDEX = "index.json";

// Large enough that a whole project takes few syncs, small enough to copy when one file in it is replaced.
const PACK_BYTES = 256 * 1024;

/** A file of the store. A link is not followed. */
export function readOwn(path: string, maxBytes: number): Buffer | undefined {
  const status = statusOf(path);
  return status?.isFile() && status.size <= maxBytes ? readIfPresent(path) : undefined;
}

/** The index in a session's folder. No folder, or none in it, is an empty session. */
export function readIndex(dir: string): ReturnType<typeof decodeIndex> {
  if (!statusOf(join(dir, INDEX))) return { syncEvent: false, entries: new Map() };
  const bytes = readOwn(join(dir, INDEX), MAX_INPUT_BYTES);
  return bytes ? decodeIndex(bytes.toString(), sha256) : "damaged";
}

/** Removes whatever the index does not name: replaced packs, and what a failed or killed call left. */
export function tidySession(dir: string, index = readIndex(dir)): void {
  if (index === "newer") return;
  const named = new Set([INDEX]);
  if (index !== "damaged") for (const { pack } of index.entries.values()) named.add(pack);
  for (const name of readdirSync(dir)) if (!named.has(name)) rmSync(join(dir, name), { recursive: true, force: true });
}

function newPack(): { name: string; parts: Buffer[]; size: number } {
  return { name: `${Buffer.from(crypto.getRandomValues(new Uint8Array(8))).toString("hex")}.pack`, parts: [], size: 0 };
}

/** A session, open for one call. No change counts until `commit`. */
export class CacheSession {
  /** What happened in this call, for the logs. */
  readonly events: LogEvent[] = [];
  /** The stored index was damaged, so what the reader saw is no longer known. */
  readonly damaged: boolean;
  readonly #dir: string;
  readonly #index: SessionIndex;
  readonly #beforeWrite: (() => void) | undefined;
  /** Packs that hold content which must be destroyed. */
  readonly #obsolete = new Set<string>();
  #pack: ReturnType<typeof newPack> | undefined;
  #keptBytes = 0;
  #changed: boolean;

  /** Without `beforeWrite`, which runs ahead of every write, the session changes in memory only. */
  constructor(root: string, dir: string, beforeWrite?: () => void) {
    const index = cameWithProject(root, join(dir, INDEX)) ? "damaged" : readIndex(dir);
    if (index === "newer") {
      const message = `The session in ${quote(dir)} was written by a newer freshmap. Upgrade, or use another session.`;
      throw new Failure("newer_format", message, { path: dir });
    }
    this.#dir = dir;
    this.#beforeWrite = beforeWrite;
    this.#index = index === "damaged" ? { syncEvent: false, entries: new Map() } : index;
    this.#changed = this.damaged = index === "damaged";
    if (this.damaged) this.events.push({ event: "repaired" });
    for (const { pack, stamp } of this.entries.values()) if (pack) this.#keptBytes += stamp.size;
  }

  /** What the reader has seen, by project path. */
  get entries(): ReadonlyMap<string, Entry> {
    return this.#index.entries;
  }

  /** Whether a forced sync has run since the last reset. */
  get syncEvent(): boolean {
    return this.#index.syncEvent;
  }

  set syncEvent(raised: boolean) {
    this.#changed ||= raised !== this.syncEvent;
    this.#index.syncEvent = raised;
  }

  /** An entry's content, if it is kept and still has its hash. */
  content({ pack, offset, stamp, hex }: Entry): Buffer | undefined {
    if (pack === this.#pack?.name) return Buffer.concat(this.#pack.parts).subarray(offset, offset + stamp.size);
    const path = join(this.#dir, pack);
    if (!pack || !statusOf(path)?.isFile()) return undefined;
    const bytes = Buffer.alloc(stamp.size);
    try {
      withFile(path, (fd) => readSync(fd, bytes, 0, bytes.length, offset));
    } catch {
      return undefined;
    }
    return sha256(bytes) === hex ? bytes : undefined;
  }

  /** Records a file in place of its old entry, with its content if that is given and fits. */
  put(path: string, { stamp, hex }: Version, bytes: Buffer | undefined): void {
    this.drop(path);
    const entry = { stamp, hex, pack: "", offset: 0 };
    this.#index.entries.set(path, entry);
    this.#changed = true;
    if (!bytes || this.#keptBytes + bytes.length > MAX_SESSION_BYTES) return;
    if (this.#pack && this.#pack.size + bytes.length > PACK_BYTES) {
      if (!this.#beforeWrite) return;
      this.#write();
    }
    this.#pack ??= newPack();
    Object.assign(entry, { pack: this.#pack.name, offset: this.#pack.size });
    this.#pack.parts.push(bytes);
    this.#pack.size += bytes.length;
    this.#keptBytes += bytes.length;
  }

  /** Gives an entry new metadata for the same content. */
  restamp(entry: Entry, { stamp }: Version): void {
    entry.stamp = stamp;
    this.#changed = true;
  }

  /** Removes an entry, and with the commit its content. */
  drop(path: string): void {
    const entry = this.entries.get(path);
    if (!entry) return;
    this.#index.entries.delete(path);
    this.#changed = true;
    if (!entry.pack) return;
    this.#obsolete.add(entry.pack);
    this.#keptBytes -= entry.stamp.size;
  }

  /** Removes every entry. */
  clear(): void {
    for (const path of [...this.entries.keys()]) this.drop(path);
  }

  /** Makes the changes last, all or none, and destroys the content they replaced. */
  commit(): void {
    if (!this.#changed) return;
    this.#rescueNeighbours();
    const path = join(this.#dir, INDEX);
    // A folder in the place of the index could not be renamed over.
    if (this.damaged && statusOf(path)?.isDirectory()) rmSync(path, { recursive: true });
    this.#write({ path, content: encodeIndex(this.#index, sha256), mode: 0o600 });
    tidySession(this.#dir, this.#index);
  }

  /** Copies the live content of obsolete packs into new ones. Corruption is detected later, when it is read. */
  #rescueNeighbours(): void {
    const neighbours: { path: string; entry: Entry }[] = [];
    this.entries.forEach((entry, path) => {
      if (this.#obsolete.has(entry.pack)) neighbours.push({ path, entry });
    });
    for (const [pack, held] of Map.groupBy(neighbours, ({ entry }) => entry.pack)) {
      const bytes = readOwn(join(this.#dir, pack), MAX_FILE_BYTES);
      for (const { path, entry } of held) {
        const content = bytes?.subarray(entry.offset, entry.offset + entry.stamp.size);
        this.put(path, entry, content?.length === entry.stamp.size ? content : undefined);
      }
    }
  }

  #write(...after: FileWrite[]): void {
    this.#beforeWrite?.();
    const { name, parts } = this.#pack ?? {};
    const pack = name && parts ? [{ path: join(this.#dir, name), content: Buffer.concat(parts), mode: 0o600 }] : [];
    writeAtomically(...pack, ...after);
    this.#pack = undefined;
  }
}
