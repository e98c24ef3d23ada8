// Bounds an evaluation, and remembers its look-ups. A resident process keeps them, so a look-up must give the same
// whether it is remembered or worked out anew: no answer may depend on the questions before it.
import { memoized } from "../../base/memoized.ts";
import { UNKNOWN } from "../../model/symbols.ts";
import { isCurrent, note, type Reads, record } from "./tracked.ts";
import type { Lazy, Referent } from "./values.ts";

// The bounds end cycles, and keep any one reference cheap whatever the project holds.
const MAX_DEPTH = 150;
const MAX_STEPS = 20_000;
const MAX_VALUES = 24;
const MAX_REENTRIES = 4;

const NONE = Number.MAX_SAFE_INTEGER;

/** A result, and how it came about. */
class Outcome<Value> {
  value: Value;
  reads: Reads | undefined = undefined;
  /** How many steps deep it went. From too far down, the same work would have been cut short. */
  height = 0;
  steps = 0;
  /** It is still being worked out, or it used a look-up that was. What a cycle gives depends on where it is entered. */
  isCyclic = false;
  /** Of the structure look-ups in progress, the outermost that it used, by its position among them. */
  structure = NONE;
  isTooDeep = false;
  /** It entered a cycle with no other look-up in progress, and so holds wherever that is true again. */
  isOutermost = false;

  constructor(value: Value) {
    this.value = value;
  }

  get isFinal(): boolean {
    return !this.isCyclic && this.structure === NONE && !this.isTooDeep;
  }
}

type Memos = Map<string, Outcome<Referent[]>>;

/** The state of a resolver's evaluations. */
export class LookUps {
  readonly #memos = memoized((_: object): Memos => new Map());
  /** The memos that are not final. They last only until the outermost look-up ends. */
  readonly #provisional: [memos: Memos, key: string][] = [];
  /** The look-up that is being worked out, and the innermost result of any kind. */
  #innermost: Outcome<Referent[]> | undefined;
  #current = new Outcome<unknown>(undefined);
  #structures = 0;
  /** The calls in progress within the innermost look-up. */
  #calls: object[] | undefined;
  #depth = 0;
  #deepest = 0;
  #steps = 0;

  /** Runs one step of an evaluation, unless that has gone too deep or too long. */
  step(work: Lazy): Referent[] {
    if (this.#depth === 0) this.#steps = 0;
    if (this.#depth >= MAX_DEPTH) this.#current.isTooDeep = true;
    if (this.#depth >= MAX_DEPTH || ++this.#steps > MAX_STEPS) return [UNKNOWN];
    if (++this.#depth > this.#deepest) this.#deepest = this.#depth;
    const values = work();
    this.#depth--;
    if (values.length <= 1) return values;
    const distinct = [...new Set(values)];
    return distinct.length > MAX_VALUES ? [...distinct.slice(0, MAX_VALUES), UNKNOWN] : distinct;
  }

  /** Evaluates a call, unless it has led back to the same callee too often. */
  call(callee: object, work: Lazy): Referent[] {
    this.#calls ??= [];
    const calls = this.#calls;
    if (calls.filter((each) => each === callee).length === MAX_REENTRIES) return [];
    calls.push(callee);
    const values = work();
    calls.pop();
    return values;
  }

  /** Whether a result is what its work would give from here. */
  #applies(outcome: Outcome<unknown> | undefined): boolean {
    if (!outcome || !(outcome.isFinal || (outcome.isOutermost && !this.#innermost))) return false;
    return this.#depth + outcome.height <= MAX_DEPTH && isCurrent(outcome.reads);
  }

  /** Makes the result in progress depend on another. */
  #use<Value>(outcome: Outcome<Value>): Value {
    const current = this.#current;
    current.isCyclic ||= outcome.isCyclic;
    current.isTooDeep ||= outcome.isTooDeep;
    if (outcome.structure < current.structure) current.structure = outcome.structure;
    if (this.#depth + outcome.height > this.#deepest) this.#deepest = this.#depth + outcome.height;
    note(outcome.reads);
    return outcome.value;
  }

  #attempt<Value>(work: () => Value): Outcome<Value> {
    const [outer, deepest, steps] = [this.#current, this.#deepest, this.#steps];
    const outcome = new Outcome(undefined as Value);
    this.#current = outcome;
    this.#deepest = this.#depth;
    const { value, reads } = record(work, undefined);
    outcome.value = value;
    outcome.reads = reads;
    outcome.height = this.#deepest - this.#depth;
    outcome.steps = this.#depth === 0 ? this.#steps : this.#steps - steps;
    this.#current = outer;
    this.#deepest = deepest;
    return outcome;
  }

  /** The same with bounds of its own, since those of the caller are not spent when the result is remembered. */
  #attemptApart<Value>(work: () => Value): Outcome<Value> {
    const [steps, calls] = [this.#steps, this.#calls];
    this.#steps = 0;
    this.#calls = undefined;
    const outcome = this.#attempt(work);
    this.#steps = steps + (outcome.isFinal ? 0 : outcome.steps);
    this.#calls = calls;
    return outcome;
  }

  /**
   * Works out a look-up in a file or a symbol once. One that leads back to itself finds nothing there. A type's parts,
   * bases and owner are `isStructure`: the names that give them are looked up without them, and that is no cycle.
   */
  remember(holder: object, key: string, find: Lazy, isStructure = false): Referent[] {
    const memos = this.#memos(holder);
    const known = memos.get(key);
    if (known && known === this.#innermost) return known.value;
    const isProvisional = known && !known.isFinal && !known.isOutermost;
    if (known && isProvisional) return this.#use(known);
    if (known && this.#applies(known)) {
      if (!known.isFinal) this.#steps += known.steps;
      return this.#use(known);
    }
    const [outer, position, earlier] = [this.#innermost, this.#structures, this.#provisional.length];
    const pending = new Outcome<Referent[]>([]);
    if (isStructure) pending.structure = this.#structures++;
    else pending.isCyclic = true;
    memos.set(key, pending);
    this.#innermost = pending;
    const outcome = this.#attemptApart(find);
    this.#innermost = outer;
    this.#structures = position;
    if (isStructure) outcome.isCyclic = false;
    if (outcome.structure >= position) outcome.structure = NONE;
    memos.set(key, outcome);
    outcome.isOutermost = !outer && outcome.isCyclic && !outcome.isTooDeep;
    if (!outcome.isFinal && !outcome.isOutermost) this.#provisional.push([memos, key]);
    if (this.#provisional.length > earlier && (!outer || (isStructure && outcome.isFinal)))
      for (const [each, name] of this.#provisional.splice(earlier)) each.delete(name);
    return this.#use(outcome);
  }

  /** Values that are worked out when they are first needed. They count against the bounds of each evaluation that uses them. */
  lazy(find: Lazy): Lazy {
    let known: Outcome<Referent[]> | undefined;
    return () => {
      if (known && this.#applies(known) && (this.#depth === 0 || this.#steps + known.steps <= MAX_STEPS)) {
        this.#steps += known.steps;
        return this.#use(known);
      }
      const outcome = this.#attempt(find);
      if (outcome.isFinal && this.#steps <= MAX_STEPS) known = outcome;
      return this.#use(outcome);
    };
  }

  /** A memo for a function that makes look-ups. A result that rests on one in progress is not kept. */
  memoized<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
    const results = new Map<Key, Outcome<Value>>();
    return (key) => {
      const known = results.get(key);
      if (known && this.#applies(known)) return this.#use(known);
      const outcome = this.#attemptApart(() => compute(key));
      if (outcome.isFinal) results.set(key, outcome);
      return this.#use(outcome);
    };
  }
}
