// A map for keys that are numbered from 0. A wide walk looks up a million edges' ends, and hashing them took most of its time.

/** The part of `Map` that walks use. It keeps the order of insertion. */
export interface NodeMap<Key, Value> extends Iterable<[Key, Value]> {
  readonly size: number;
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
  keys(): Iterable<Key>;
}

const LEAST_PLACES = 1024;

/** It takes four bytes for each number up to the highest. */
export class NumberedMap<Key extends { number: number }, Value> implements NodeMap<Key, Value> {
  /** By a key's number, its position in the lists, from 1. */
  #places: Int32Array;
  readonly #keys: Key[] = [];
  readonly #values: Value[] = [];

  /** `count` is how many keys there are so far. */
  constructor(count: number) {
    this.#places = new Int32Array(count + LEAST_PLACES);
  }

  get size(): number {
    return this.#keys.length;
  }

  #placeOf({ number }: Key): number {
    return number < this.#places.length ? (this.#places[number] as number) : 0;
  }

  has(key: Key): boolean {
    return this.#placeOf(key) > 0;
  }

  get(key: Key): Value | undefined {
    const place = this.#placeOf(key);
    return place > 0 ? this.#values[place - 1] : undefined;
  }

  set(key: Key, value: Value): void {
    if (key.number >= this.#places.length) {
      const longer = new Int32Array(2 * key.number);
      longer.set(this.#places);
      this.#places = longer;
    }
    const place = this.#placeOf(key) || this.#keys.push(key);
    this.#places[key.number] = place;
    this.#values[place - 1] = value;
  }

  keys(): readonly Key[] {
    return this.#keys;
  }

  *[Symbol.iterator](): Generator<[Key, Value]> {
    for (let at = 0; at < this.#keys.length; at++) yield [this.#keys[at] as Key, this.#values[at] as Value];
  }
}
