// Remembers what a function has returned.

/** The same function, called at most once for each argument. */
export function memoized<Key, Result>(
  compute: (key: Key) => Result,
  results: {
    get(key: Key): Result | undefined;
    has(key: Key): boolean;
    set(key: Key, result: Result): void;
  } = new Map(),
): (key: Key) => Result {
  return (key) => {
    const known = results.get(key);
    if (known !== undefined || results.has(key)) return known as Result;
    const result = compute(key);
    results.set(key, result);
    return result;
  };
}

/** The same, but a result is kept only for as long as its argument lives. */
export function weaklyMemoized<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  return memoized(compute, new WeakMap<Key, Result>());
}

/** The same function, called at most once. */
export function once<Result>(compute: () => Result): () => Result {
  const known = memoized<undefined, Result>(compute);
  return () => known(undefined);
}
