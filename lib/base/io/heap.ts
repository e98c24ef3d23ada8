// Fits Bun's engine to how long this process lives. It collects garbage once its heap has doubled, which is too soon for
// a command, and too late for a process that stays alive.

const BALLAST_BYTES = 64 << 20;
/** Undefined unless this process ends after one command. */
let ballast: ArrayBuffer[] | undefined;

/** Says whether it does. */
export function setShortLived(isShortLived: boolean): void {
  ballast = isShortLived && globalThis.Bun ? [] : undefined;
}

/** Spares such a process most collections. The ballast counts as heap, but is never touched and so takes no memory. */
export function addBallast(): void {
  if (ballast?.length !== 0) return;
  ballast.push(new ArrayBuffer(BALLAST_BYTES));
  Bun.gc(true);
}

/** How many times as often code must run before it is compiled. */
const JIT_RELUCTANCE = 8;

/** Has such a process compile only its hottest code, and leave the other cores to the parsers. A long query would lose by it. */
export function holdBackCompiler(): void {
  if (ballast) Bun.unsafe.setJITPolicy?.(JIT_RELUCTANCE);
}

/** In a pause, garbage is collected once the process takes this much more than what is in use. */
const SPARE = 340 << 20;
/** A collection holds a question up, so during one it waits until the process takes this much. */
const CEILING = 700 << 20;
/** Freed memory is given back slowly, so the process must also have grown. */
const LEAST_GROWTH = 32 << 20;

const last = { live: 0, resident: 0 };

/** Collects garbage if there may be much, and then gives the size of what is left. Other runtimes need no help. */
export function collectGarbage(time: "question" | "pause" | "now"): number | undefined {
  if (!globalThis.Bun) return undefined;
  // The size of the heap is known only as of the last collection.
  const resident = process.memoryUsage.rss();
  last.resident = Math.min(last.resident, resident);
  const most = Math.max(last.resident + LEAST_GROWTH, last.live + SPARE, time === "question" ? CEILING : 0);
  if (time !== "now" && resident < most) return undefined;
  Bun.gc(true);
  Object.assign(last, { live: process.memoryUsage().heapUsed, resident });
  return last.live;
}
