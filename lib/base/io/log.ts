// Errors, warnings, notes and the progress line. All of it goes to standard error.
import { printable } from "../text.ts";
import { isTerminal, writeStderr } from "./stdio.ts";

const QUIET_START_MS = 250;
const REDRAW_MS = 80;
const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\x1b[K";

let progressShown = false;

/** Takes the progress line off the terminal. */
export function clearProgress(): void {
  if (progressShown) writeStderr(CLEAR_LINE);
  progressShown = false;
}

/** Returns a function to call after each of `total` items. It draws only on a terminal, and only for long work. */
export function startProgress(label: string, total: number): () => void {
  if (!isTerminal(2) || process.env.TERM === "dumb") return () => {};
  let done = 0;
  let nextDraw = performance.now() + QUIET_START_MS;
  return () => {
    if (++done >= total) return clearProgress();
    if (performance.now() < nextDraw) return;
    nextDraw = performance.now() + REDRAW_MS;
    const bar = "#".repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, ".");
    writeStderr(`${CLEAR_LINE}${label} [${bar}] ${done}/${total}`);
    progressShown = true;
  };
}

/** What each type of message prints. A `log` and an `error` are worded, and made safe for a terminal, by their callers. */
const FORMATS = {
  log: (message: string) => message,
  info: printable,
  warn: (message: string) => `freshmap: warning: ${printable(message)}`,
  error: (message: string) => `freshmap: ${message}`,
};

/** Logs a message. The logger loads on first use, as most runs have nothing to say. */
export async function log(type: keyof typeof FORMATS, message: string): Promise<void> {
  const { createConsola } = await import("consola/core");
  const reporter = { log: ({ args }: { args: unknown[] }) => writeStderr(`${FORMATS[type](args.join(" "))}\n`) };
  clearProgress();
  createConsola({ level: 3, throttle: 0, reporters: [reporter] })[type](message);
}

/** Runs one stage of a run. With FRESHMAP_TIMING set, it logs when the stage ended, and its wall and CPU time. */
export async function timed<Result>(stage: string, work: () => Result | Promise<Result>): Promise<Result> {
  if (!process.env.FRESHMAP_TIMING) return work();
  const [start, used] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const [end, { user, system }] = [performance.now(), process.cpuUsage(used)];
  const ms = (time: number): string => `${Math.round(time)} ms`.padStart(8);
  await log("info", `at ${ms(end)}  took ${ms(end - start)}  cpu ${ms((user + system) / 1000)}  ${stage}`);
  return result;
}
