// The parts of the BM25 formula.

/** How rare a term is that so many of all files have: its inverse document frequency. */
export function rarity(having: number, all: number): number {
  return Math.log(1 + (all - having + 0.5) / (having + 0.5));
}

/** A term that says nothing still orders the files that have it. */
const LEAST_RELEVANCE = 0.05;

/** Robertson and Spärck Jones's weight of a term that these shares of the wanted files, and of all files, have. */
export function relevance(ofWanted: number, ofAll: number): number {
  return Math.max(LEAST_RELEVANCE, Math.log((ofWanted * (1 - ofAll)) / (ofAll * (1 - ofWanted))));
}

/** From 0 to 1: repeats count less and less, and count less in a field that is longer than the average. */
export function saturation(count: number, relativeLength: number, lengthMatters = 0.5): number {
  return count / (count + 1 - lengthMatters + lengthMatters * relativeLength);
}
