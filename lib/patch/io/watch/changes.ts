// Gathers changes until they pause, so that a burst of them makes one update.

/** The pause that ends a burst. */
const QUIET_MS = 75;

/** A burst that goes on for this long is cut. */
const LONGEST_BURST_MS = 1000;

/** The paths that have changed since they were last taken. */
export class Changes {
  #paths = new Set<string>();
  #first = 0;
  #last = 0;
  #wake: (() => void) | undefined;

  /** Notes a change. */
  add(path: string): void {
    this.#last = performance.now();
    if (this.#paths.size === 0) {
      this.#first = this.#last;
      this.#wake?.();
    }
    this.#paths.add(path);
  }

  /** Waits for the end of the next burst and takes its paths. There are none if the deadline or the signal came first. */
  async next(deadline: number, signal: AbortSignal): Promise<Set<string>> {
    while (!signal.aborted) {
      const due = this.#paths.size === 0 ? deadline : Math.min(this.#last + QUIET_MS, this.#first + LONGEST_BURST_MS);
      if (due <= performance.now()) break;
      await this.#sleep(due - performance.now(), signal);
    }
    const paths = this.#paths;
    this.#paths = new Set();
    return paths;
  }

  #sleep(milliseconds: number, signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        signal.removeEventListener("abort", wake);
        resolve();
      };
      const timer = setTimeout(wake, milliseconds);
      signal.addEventListener("abort", wake);
      this.#wake = wake;
    });
  }
}
