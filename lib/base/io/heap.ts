// Bun lets its heap double before it collects what has lived for a while. A process that stays alive does so sooner.

/** Garbage is collected once the process takes this much more than what is in use. */
const SPARE = 450 << 20;
/** Freed memory is given back slowly, so the process must also have grown. */
const LEAST_GROWTH = 24 << 20;

const last = { live: 0, resident: 0 };

/** Collects garbage if there may be much, and then gives the size of what is left. Other runtimes need no help. */
export function collectGarbage(isDue = false): number | undefined {
  if (!globalThis.Bun) return undefined;
  // The size of the heap is known only as of the last collection.
  const resident = process.memoryUsage.rss();
  last.resident = Math.min(last.resident, resident);
  if (!isDue && resident < Math.max(last.resident + LEAST_GROWTH, last.live + SPARE)) return undefined;
  Bun.gc(true);
  Object.assign(last, { live: process.memoryUsage().heapUsed, resident });
  return last.live;
}
