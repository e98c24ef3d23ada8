// The two halves of the BM25 formula.

/** How rare a term is that so many of all files have: its inverse document frequency. */
export function rarity(having: number, all: number): number {
  return Math.log(1 + (all - having + 0.5) / (having + 0.5));
}

/** From 0 to 1: repeats count less and less, and count less in a field that is longer than the average. */
export function saturation(count: number, relativeLength: number, lengthMatters = 0.5): number {
  return count / (count + 1 - lengthMatters + lengthMatters * relativeLength);
}
