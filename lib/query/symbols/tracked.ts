// Memos that record what they have read, so that an edit costs only the results that depend on it. Where no input is
// recorded, as in a process that answers one question, they are plain memos.

/** Rises with each change of an input. */
let revision = 0;
const STALE = -1;

/** An input, or all that went into one result. */
export class Reads {
  readonly parts: readonly Reads[] | undefined;
  /** The last revision at which it was seen to hold. */
  checked = revision;
  /** The computation that noted it last. */
  notedBy = 0;

  constructor(parts?: readonly Reads[]) {
    this.parts = parts;
  }
}

/** A result, and what it depends on. */
export interface Known<Value> {
  value: Value;
  reads: Reads | undefined;
}

/** What the computations in progress have read, outermost first. */
const noted: Reads[] = [];
let computations = 0;
let running = 0;

/** Makes the computation in progress depend on something. */
export function note(reads: Reads | undefined): void {
  if (reads === undefined || running === 0 || reads.notedBy === running) return;
  reads.notedBy = running;
  noted.push(reads);
}

/** Whether none of some inputs has changed since it was read. */
export function isCurrent(reads: Reads | undefined): boolean {
  if (reads === undefined || reads.checked === revision) return true;
  if (reads.checked !== STALE) reads.checked = (reads.parts?.every(isCurrent) ?? true) ? revision : STALE;
  return reads.checked !== STALE;
}

/** Computes a result, on which the computation in progress then depends. */
export function record<Key, Value>(compute: (key: Key) => Value, key: Key): Known<Value> {
  const [outer, start] = [running, noted.length];
  running = ++computations;
  let known: Known<Value>;
  try {
    const value = compute(key);
    known = { value, reads: noted.length > start + 1 ? new Reads(noted.slice(start)) : noted[start] };
  } finally {
    running = outer;
    if (noted.length > start) noted.length = start;
  }
  note(known.reads);
  return known;
}

/** The result for a key, which is computed unless one is known that still holds. */
export function recall<Key, Value>(results: Map<Key, Known<Value>>, key: Key, compute: (key: Key) => Value): Value {
  let known = results.get(key);
  if (known && isCurrent(known.reads)) note(known.reads);
  else {
    known = record(compute, key);
    results.set(key, known);
  }
  return known.value;
}

/** The same function, called again for an argument only after something that it read has changed. */
export function tracked<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const results = new Map<Key, Known<Value>>();
  return (key) => recall(results, key, compute);
}

/** The same for a function of no argument. */
export function trackedOnce<Value>(compute: () => Value): () => Value {
  const known = tracked<undefined, Value>(compute);
  return () => known(undefined);
}

/** Inputs, each by its kind and its name. */
export class Inputs<Kind extends string> {
  readonly #byKind = new Map<Kind, Map<string, Reads>>();

  /** Makes the computation in progress depend on one. */
  read(kind: Kind, name = ""): void {
    const byName = this.#byKind.get(kind) ?? new Map<string, Reads>();
    let reads = byName.get(name);
    if (!reads) {
      reads = new Reads();
      this.#byKind.set(kind, byName.set(name, reads));
    }
    note(reads);
  }

  /** Outdates all that depends on one. */
  change(kind: Kind, name = ""): void {
    const reads = this.#byKind.get(kind)?.get(name);
    if (!reads) return;
    this.#byKind.get(kind)?.delete(name);
    reads.checked = STALE;
    revision++;
  }
}
