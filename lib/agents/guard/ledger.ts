// The agents' recent writes to a project. A write that has begun and not ended is a claim on its file.

/** How long a claim lasts if its write never ends: the agent was killed, the tool failed or the user said no. */
export const CLAIM_MS = 15_000;

/** For this long every write is kept, and afterwards only a file's last. */
const RECENT_MS = 60_000;
const KEPT_MS = 24 * 60 * 60 * 1000;
const MAX_ENTRIES = 1000;

/** One write. A version is named by a short digest of its content, or "" if there was no file. */
export interface LedgerEntry {
  path: string;
  session: string;
  /** The name of the agent's host. */
  host: string;
  /** When it began, in milliseconds. */
  time: number;
  /** The version that it replaced. */
  before: string;
  /** That version's text, as `shownDigest` names it. */
  replaced: string;
  /** The version that it left. Undefined until it has ended. */
  after?: string;
}

/** Whether a stored value is an entry. */
export function isEntry(value: Partial<LedgerEntry> | null): value is LedgerEntry {
  const { path, session, host, time, before, replaced, after = "" } = value ?? {};
  return (
    typeof time === "number" && [path, session, host, before, replaced, after].every((it) => typeof it === "string")
  );
}

/** Whether a write is still under way. A time in the future, after the clock was set back, claims nothing. */
export function isClaim({ time, after }: LedgerEntry, now: number): boolean {
  return after === undefined && time <= now && now - time < CLAIM_MS;
}

/** Whether a write changed its file, or may have. */
export function isChange({ before, after }: LedgerEntry): boolean {
  return before !== after;
}

/** The write that left a file in this version, if an agent's is known to have. `writes` are the file's, oldest first. */
export function authorOf(writes: readonly LedgerEntry[], version: string, now: number): LedgerEntry | undefined {
  const last = writes.findLast((entry) => (isClaim(entry, now) ? entry.before !== version : isChange(entry)));
  return last && (isClaim(last, now) || last.after === version) ? last : undefined;
}

/** The entries that are still of use. */
export function pruned(entries: readonly LedgerEntry[], now: number): LedgerEntry[] {
  const last = new Map(entries.filter(isChange).map((entry) => [entry.path, entry]));
  const isKept = (entry: LedgerEntry): boolean =>
    now - entry.time < (last.get(entry.path) === entry ? KEPT_MS : RECENT_MS);
  return entries.filter(isKept).slice(-MAX_ENTRIES);
}
