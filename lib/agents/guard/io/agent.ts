// One agent's state for one hook: its record of reads, its notes, and the ledger that all agents share.
// All three are read and written under the content cache's lock, so a check and the claim that follows it are one step.

import { readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { isGone } from "../../../base/files/skipped.ts";
import { sha256 } from "../../../base/io/digest.ts";
import { ensureStateDir, type Project } from "../../../base/io/project.ts";
import { statusOf } from "../../../base/io/safe-path.ts";
import { cameWithProject } from "../../../base/io/trust.ts";
import { fileLocator, readVersion } from "../../../validate/io/read-file.ts";
import { type CacheSession, readOwn } from "../../../validate/io/session.ts";
import { hasExpired, STORE, sessionDir, withSession } from "../../../validate/io/store.ts";
import { MAX_FILE_BYTES } from "../../../validate/limits.ts";
import { authorOf, isEntry, type LedgerEntry, pruned } from "../ledger.ts";
import { type CopyId, copiesIn, decodeNotes, encodeNotes, type Notes, newNotes } from "../notes.ts";
import { plainText } from "../text.ts";

const AGENTS = "agents";
const NOTES = "notes.json";
const LEDGER_FORMAT = 1;

/** How long a hook waits for the lock, while the host waits for the hook. */
const LOCK_WAIT_SECONDS = 2;

/** A file as it is on disk. `hex` is "" if there is none, and a secret or very large one has no `bytes`. */
export interface Current {
  hex: string;
  bytes?: Buffer | undefined;
}

/** The ledger's name for a version. */
export function versionOf(hex: string): string {
  return hex.slice(0, 16);
}

/** Names a text as a host shows it, which may drop the spaces around it. */
export function shownDigest(content: Buffer | string): string {
  return versionOf(sha256(plainText(content).trim()));
}

function folderOf(project: Project, session: string): string {
  return join(project.stateDir, STORE, AGENTS, basename(sessionDir(project, session)));
}

/** Projects that share a state folder each have their own. */
function ledgerPath(project: Project): string {
  return join(project.stateDir, STORE, AGENTS, `${basename(sessionDir(project, undefined))}.json`);
}

/** A file that others may read is not one that the hooks wrote: it came with a clone. */
function readText(path: string): string {
  const isPrivate = ((statusOf(path)?.mode ?? 0) & 0o077) === 0;
  return (isPrivate && readOwn(path, MAX_FILE_BYTES)?.toString()) || "";
}

/** A kill leaves the old file or the new one. Nothing is synced: no conversation outlives a crash of the machine. */
function replaceFile(path: string, content: string | Buffer): void {
  rmSync(`${path}.new`, { recursive: true, force: true });
  writeFileSync(`${path}.new`, content, { flag: "wx", mode: 0o600 });
  renameSync(`${path}.new`, path);
}

/** A conversation's notes as they are stored, without taking the lock. */
export function readNotes(project: Project, session: string): Notes | undefined {
  return decodeNotes(readText(join(folderOf(project, session), NOTES)));
}

/** The project's ledger as it is stored, oldest first. */
export function readLedger(project: Project): LedgerEntry[] {
  if (cameWithProject(project.root, ledgerPath(project))) return [];
  try {
    const { format, writes } = JSON.parse(readText(ledgerPath(project)));
    return format === LEDGER_FORMAT ? writes.filter(isEntry) : [];
  } catch {
    return [];
  }
}

/** An agent's state, open for one call. */
export class Agent {
  readonly now = Date.now();
  notes: Notes;
  readonly project: Project;
  readonly session: string;
  readonly record: CacheSession;
  readonly #folder: string;
  readonly #stored: string | undefined;
  readonly #newCopies = new Map<CopyId, Buffer>();
  readonly #locate: ReturnType<typeof fileLocator>;
  #ledger: LedgerEntry[] | undefined;
  #ledgerChanged = false;

  constructor(project: Project, session: string, record: CacheSession) {
    [this.project, this.session, this.record] = [project, session, record];
    this.#folder = folderOf(project, session);
    this.#locate = fileLocator(project.root);
    const stored = readNotes(project, session);
    this.#stored = stored && encodeNotes(stored);
    this.notes = stored ?? newNotes(this.now);
  }

  /** A file as it is now. It fails if the file is there and cannot be read. */
  async current(path: string): Promise<Current> {
    try {
      return await readVersion(this.#locate(path));
    } catch (error) {
      if (isGone(error)) return { hex: "" };
      throw error;
    }
  }

  /** A file's content in the record. */
  recorded(path: string): Buffer | undefined {
    const entry = this.record.entries.get(path);
    return entry && this.record.content(entry);
  }

  /** Keeps a copy for as long as the notes refer to it. */
  keep(content: Buffer | string): CopyId {
    const id = sha256(content);
    this.#newCopies.set(id, Buffer.from(content));
    return id;
  }

  /** A kept copy, if it is whole. */
  copy(id: CopyId | undefined): Buffer | undefined {
    if (id === undefined) return undefined;
    const bytes = this.#newCopies.get(id) ?? readOwn(join(this.#folder, basename(id)), MAX_FILE_BYTES);
    return bytes && sha256(bytes) === id ? bytes : undefined;
  }

  /** All agents' writes to a file, oldest first. */
  writesTo(path: string): LedgerEntry[] {
    this.#ledger ??= readLedger(this.project);
    return this.#ledger.filter((entry) => entry.path === path);
  }

  /** The write that gave a file the content with this SHA-256, if an agent's did. */
  authorOf(path: string, hex: string): LedgerEntry | undefined {
    return authorOf(this.writesTo(path), versionOf(hex), this.now);
  }

  /** Adds a write to the ledger. */
  log(entry: LedgerEntry): void {
    this.#ledger = [...(this.#ledger ?? readLedger(this.project)), entry];
    this.#ledgerChanged = true;
  }

  /** Ends a write in the ledger, with the version that it left. */
  close(entry: LedgerEntry, after: string): void {
    entry.after = after;
    this.#ledgerChanged = true;
  }

  /** Stores the notes and the ledger. The record is committed after them, so a kill in between loses no change. */
  save(): void {
    const text = encodeNotes(this.notes);
    if (text === this.#stored && !this.#ledgerChanged) return;
    ensureStateDir(this.project, STORE, AGENTS, basename(this.#folder));
    if (this.#stored === undefined) removeExpired(join(this.#folder, ".."));
    if (this.#ledgerChanged) {
      const writes = pruned(this.#ledger ?? [], this.now);
      replaceFile(ledgerPath(this.project), JSON.stringify({ format: LEDGER_FORMAT, writes }));
    }
    if (text === this.#stored) return;
    const wanted = copiesIn(this.notes);
    const present = readdirSync(this.#folder);
    for (const [id, bytes] of this.#newCopies) {
      if (wanted.has(id) && !present.includes(id)) replaceFile(join(this.#folder, id), bytes);
    }
    replaceFile(join(this.#folder, NOTES), text);
    for (const name of present) {
      if (name !== NOTES && !wanted.has(name)) rmSync(join(this.#folder, name), { recursive: true, force: true });
    }
  }
}

function removeExpired(dir: string): void {
  for (const name of readdirSync(dir)) {
    const status = statusOf(join(dir, name));
    if (status && hasExpired(status)) rmSync(join(dir, name), { recursive: true });
  }
}

/** Runs `work` on an agent's state under the lock. With `check`, no lock is taken and nothing is kept. */
export function withAgent<Result>(
  project: Project,
  { session, check, lockTimeout = LOCK_WAIT_SECONDS }: { session: string; check?: boolean; lockTimeout?: number },
  work: (agent: Agent) => Result | Promise<Result>,
): Promise<Result> {
  return withSession(project, { session, check, lockTimeout, quiet: true }, async (record) => {
    const agent = new Agent(project, session, record);
    const result = await work(agent);
    if (!check) agent.save();
    return result;
  });
}
