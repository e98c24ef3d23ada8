// The one wrapper that owns arguments, help, output and exit status. Commands only return data.

import { failureEnvelope, successEnvelope } from "../envelope.ts";
import { causeOf, exitCodeOf, type Failure } from "../failure.ts";
import type { Help } from "../help.ts";
import { type Flags, type FlagValues, parseFlags } from "../input/flags.ts";
import { clearProgress, log } from "./log.ts";
import { ownVersion } from "./runtime.ts";
import { isTerminal, writeStdout } from "./stdio.ts";

/** The flags of every command. */
export const COMMON_FLAGS = {
  root: { type: "string", value: "DIR", help: "The project (default: the input's root, else the current folder)" },
  "state-dir": { type: "string", value: "DIR", help: "Where state lives (default: <root>/.freshmap)" },
  lang: { type: "string", choices: ["en", "ko"], help: "The language of protocol messages (default: the locale's)" },
  json: { type: "boolean", help: "Print the envelope on a terminal too" },
  help: { type: "boolean", short: "h", help: "Show this help" },
  version: { type: "boolean", help: "Show the release number" },
} as const satisfies Flags;

/** A parsed command line. */
export interface Invocation<F extends Flags = Record<never, never>> {
  flags: FlagValues<F & typeof COMMON_FLAGS>;
  operands: string[];
}

/** What a command returns. One that speaks its own protocol on standard output returns only `exitCode`. */
export type Outcome =
  | {
      data: object;
      /** Replaces the envelope on a terminal. */
      summary: () => string;
      /** Replaces the envelope everywhere: the bare document of `--raw`. */
      raw?: string | Uint8Array | undefined;
      /** The result is whole, and is bad news: it is printed all the same, and the command fails. */
      failure?: Failure | undefined;
    }
  | { exitCode: number };

/** One of freshmap's commands. */
export interface Command<F extends Flags> extends Help {
  flags: F;
  run(invocation: Invocation<F>): Promise<Outcome>;
}

/** A command as the bin sees it: arguments in, exit status out. */
export type Main = (args: string[]) => Promise<number>;

/** Prints a failure as the command line asks, and returns its exit status. */
export async function reportFailure(error: unknown, args: readonly string[]): Promise<number> {
  const envelope = failureEnvelope(error);
  const forPerson = isTerminal(1) && !args.includes("--json");
  const reason = envelope.error_message ?? causeOf(error);
  clearProgress();
  // Whoever asked for a bare document may have sent standard output to a file, and would not see why it failed.
  if (forPerson || args.includes("--raw")) await log("error", reason);
  try {
    if (!forPerson) writeStdout(`${JSON.stringify(envelope)}\n`);
  } catch (writeError) {
    await log("error", causeOf(writeError));
  }
  return exitCodeOf(envelope.data.code);
}

async function execute<F extends Flags>(command: Command<F>, args: string[]): Promise<number> {
  const known = { ...command.flags, ...COMMON_FLAGS };
  const invocation: Invocation<F> = parseFlags(args, known);
  const { help, version, json }: FlagValues<typeof COMMON_FLAGS> = invocation.flags;
  if (help) writeStdout(await (await import("../help.ts")).helpText({ ...command, flags: known }));
  else if (version) writeStdout(`${ownVersion()}\n`);
  else {
    const outcome = await command.run(invocation);
    clearProgress();
    if ("exitCode" in outcome) return outcome.exitCode;
    const forPerson = isTerminal(1) && !json;
    const { data, failure } = outcome;
    const envelope = failure ? failureEnvelope(failure) : successEnvelope(data);
    writeStdout(outcome.raw ?? `${forPerson ? outcome.summary() : JSON.stringify(envelope)}\n`);
    if (failure) return exitCodeOf(failure.code);
  }
  return 0;
}

/** Turns a command into its `main`. A script ends with `if (import.meta.main) process.exit(await main(args))`. */
export function defineCommand<const F extends Flags>(command: Command<F>): Main {
  return (args) => execute(command, args).catch((error: unknown) => reportFailure(error, args));
}
