// Binary search.

/** How many items of a sorted list pass a test that only a run at its start can pass. */
export function countWhile<Item>(sorted: ArrayLike<Item>, test: (item: Item) => boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(sorted[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}
