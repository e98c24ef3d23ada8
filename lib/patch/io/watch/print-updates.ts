// `map --watch` as a process: one line for each update, until a signal comes or the reader goes.
import { causeOf, errnoOf, exitCodeOf, Failure } from "../../../base/failure.ts";
import { clearProgress } from "../../../base/io/log.ts";
import { isTerminal, writeAll } from "../../../base/io/stdio.ts";
import { summarizeUpdate } from "../update-flags.ts";
import type { MapOptions } from "../write-map.ts";
import { type Watching, type WatchResult, watchMap } from "./watch-map.ts";

function summaryOf(result: WatchResult): string {
  return result.status === "success" ? summarizeUpdate(result.data) : `freshmap: ${result.error_message}`;
}

async function print(results: AsyncIterable<WatchResult>, forPerson: boolean): Promise<number> {
  for await (const result of results) {
    clearProgress();
    try {
      writeAll(1, `${forPerson ? summaryOf(result) : JSON.stringify(result)}\n`);
    } catch (error) {
      if (errnoOf(error) === "EPIPE") break;
      throw new Failure("write_failed", `Cannot write to standard output: ${causeOf(error)}.`);
    }
  }
  return 0;
}

/** Watches, and returns the exit status. A signal need not wait for an update: writes are synchronous, so none is half done. */
export function printUpdates(options: MapOptions, watching: Watching, json: boolean | undefined): Promise<number> {
  const stop = new AbortController();
  const interrupted = new Promise<number>((resolve) => {
    const end = (): void => {
      resolve(exitCodeOf("interrupted"));
      stop.abort();
    };
    for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.once(name, end);
  });
  return Promise.race([interrupted, print(watchMap(options, watching, stop.signal), isTerminal(1) && !json)]);
}
