// State that outlives a call. Only a resident process keeps it, since a program that calls the library may need its memory.
import { setShortLived } from "./heap.ts";

let isOn = false;

/** From now on, this process keeps state between calls. */
export function keepState(): void {
  isOn = true;
  setShortLived(false);
}

/** Whether it does. */
export function keepsState(): boolean {
  return isOn;
}

/** A place for one value. It stays empty unless the process keeps state, and a new key replaces the old value. */
export class Kept<Value> {
  #held: { key: unknown; value: Value } | undefined;

  get(key: unknown): Value | undefined {
    return this.#held?.key === key ? this.#held?.value : undefined;
  }

  /** The same, but the place is left empty. */
  take(key: unknown): Value | undefined {
    const value = this.get(key);
    this.#held = undefined;
    return value;
  }

  set(key: unknown, value: Value): Value {
    if (isOn) this.#held = { key, value };
    return value;
  }
}

/** Work that is put off is put off for no longer than this many times its pause. */
const MOST_PAUSES = 10;

const chores = new Map<string, { work(): unknown; due: number; latest: number }>();

/** Puts work off until a pause. Asking again under the same name replaces the work, and starts the pause again. */
export function later(name: string, pauseMs: number, work: () => unknown): void {
  const now = performance.now();
  const latest = chores.get(name)?.latest ?? now + MOST_PAUSES * pauseMs;
  chores.set(name, { work, due: Math.min(now + pauseMs, latest), latest });
}

/** Does the work that is due by a time. Whatever fails here, the next call does for itself, and reports. */
export async function doChores(by = performance.now()): Promise<void> {
  for (const [name, { work, due }] of [...chores]) {
    if (due > by) continue;
    chores.delete(name);
    await (async () => work())().catch(() => {});
  }
}
