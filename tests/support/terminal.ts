// Runs a program on a real pseudo-terminal, as a person at a keyboard would.
import { stripVTControlCharacters } from "node:util";
import { scratch } from "./project.ts";
import { bin, ENV, until } from "./run.ts";

export const CTRL_C = "\x03";
export const CTRL_D = "\x04";

/**
 * Starts a program whose three standard streams are its controlling terminal.
 * `type(text)` presses keys, `see(text or RegExp)` waits for output, and `done` gives `{code, screen, raw}`:
 * `raw` is all that was printed, and `screen` the same without escape sequences and carriage returns.
 */
export function startOnTerminal(command, { cwd = scratch, env } = {}) {
  const chunks = [];
  const hungUp = Promise.withResolvers();
  const child = Bun.spawn(command, {
    cwd,
    env: { ...ENV, TERM: "xterm", ...env },
    terminal: { cols: 120, rows: 40, data: (_, chunk) => chunks.push(Buffer.from(chunk)), exit: hungUp.resolve },
  });
  const raw = () => Buffer.concat(chunks).toString();
  const screen = () => stripVTControlCharacters(raw()).replaceAll("\r", "");
  const shows = (wanted) => (typeof wanted === "string" ? screen().includes(wanted) : screen().match(wanted));
  return {
    child,
    screen,
    type: (text) => void child.terminal.write(text),
    see: (wanted) =>
      until(() => shows(wanted)).catch(() => {
        throw new Error(`The terminal never showed ${wanted}. It shows:\n${screen()}`);
      }),
    done: Promise.all([child.exited, hungUp.promise]).then(([code]) => {
      child.terminal.close();
      return { code, screen: screen(), raw: raw() };
    }),
  };
}

/** Starts `freshmap ARGS` on a terminal. Options: `runtime`, `cwd`, `env`. */
export function runOnTerminal(args, { runtime, ...options } = {}) {
  return startOnTerminal([...bin(runtime), ...args], options);
}
