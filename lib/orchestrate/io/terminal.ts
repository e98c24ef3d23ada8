// The person at the terminal: answers to questions, and commands typed while a step runs.
import { createInterface } from "node:readline";
import { isatty } from "node:tty";
import { writeStderr } from "../../base/io/stdio.ts";
import { inBackground } from "./group.ts";

/** Lines typed by a person. Those typed ahead wait for whoever reads next. */
export interface Terminal {
  /** The answer to a question, or undefined if the input ends or the signal comes first. */
  ask(prompt: string, signal: AbortSignal): Promise<string | undefined>;
  /** The next line, if one has been typed. */
  take(): string | undefined;
  close(): void;
}

/** The terminal, if standard input and standard error are one and this process may read it. */
export function openTerminal(): Terminal | undefined {
  if (!isatty(0) || !isatty(2) || inBackground()) return undefined;
  const lines: string[] = [];
  let ended = false;
  let wake = (): void => {};
  // The terminal keeps editing lines and turning Ctrl-C into a signal, so no mode is left to restore.
  const reader = createInterface({ input: process.stdin, terminal: false });
  reader.on("line", (line) => {
    lines.push(line);
    wake();
  });
  for (const event of ["close", "error"]) {
    reader.on(event, () => {
      ended = true;
      wake();
    });
  }
  return {
    async ask(prompt, signal) {
      writeStderr(prompt);
      if (lines.length === 0 && !ended && !signal.aborted) {
        await new Promise<void>((resolve) => {
          wake = resolve;
          signal.addEventListener("abort", () => resolve(), { once: true });
        });
      }
      if (lines.length === 0) writeStderr("\n");
      return signal.aborted ? undefined : lines.shift();
    },
    take: () => lines.shift(),
    close: () => reader.close(),
  };
}
