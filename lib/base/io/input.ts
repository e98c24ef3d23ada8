// When standard input is read, and how a command line and piped data add up to a request.
import { resolve } from "node:path";
import { Failure } from "../failure.ts";
import type { Flags, FlagValues } from "../input/flags.ts";
import type { Piped } from "../input/piped.ts";
import { decode } from "../text.ts";
import type { COMMON_FLAGS } from "./command.ts";
import type { ProjectOptions } from "./project.ts";
import { realLocation } from "./safe-path.ts";
import { readStdin, stdinIsPiped } from "./stdio.ts";

/** The flag of commands that take a list of paths on standard input. */
export const NUL_FLAG = {
  null: { type: "boolean", short: "z", help: 'The list of paths read by "-" is NUL-separated' },
} as const satisfies Flags;

/** The flag of commands that list the project. */
export const EXCLUDE_FLAG = {
  exclude: { type: "list", value: "PATTERN", help: "Leave out what matches (.gitignore syntax; repeatable)" },
} as const satisfies Flags;

type InputFlags = FlagValues<typeof COMMON_FLAGS & typeof NUL_FLAG & typeof EXCLUDE_FLAG>;

/** What a command was asked to work on. */
export interface Request {
  project: ProjectOptions;
  /** The operands other than `-`: paths or globs. */
  named: string[];
  /** The data read from standard input, or `{}`. */
  piped: Piped;
}

/** The project that the flags name, or else the one that came down the pipe. */
export function projectOptions(flags: InputFlags, input: Piped = {}): ProjectOptions {
  // One project's state folder and excludes are not another's.
  const elsewhere = flags.root && input.root && realLocation(resolve(flags.root)) !== realLocation(resolve(input.root));
  const piped = elsewhere ? {} : input;
  return {
    root: flags.root ?? piped.root,
    stateDir: flags["state-dir"] ?? piped.state_dir,
    lang: flags.lang,
    exclude: flags.exclude ?? piped.exclude,
  };
}

async function readPiped(flags: InputFlags, dash: boolean): Promise<Piped> {
  const text = decode(readStdin());
  if (!dash && text.trim() === "") {
    if (flags.root !== undefined) return {};
    const problem = "Standard input is empty, so the command before this one may have died.";
    throw new Failure("bad_input", `${problem} To run with no input, give --root.`);
  }
  const { parsePiped } = await import("../input/piped.ts");
  return parsePiped(text, { list: dash, nul: flags.null === true });
}

/** Reads standard input if the operand `-` is given, or if `implicit` is set, no file is named and it is piped. */
export async function readRequest(
  { flags, operands }: { flags: InputFlags; operands: string[] },
  implicit: boolean,
): Promise<Request> {
  const named = operands.filter((operand) => operand !== "-");
  const dash = named.length < operands.length;
  if (flags.null && !dash) throw new Failure("usage", '-z describes a list on standard input: add the operand "-".');
  const piped = dash || (implicit && named.length === 0 && stdinIsPiped()) ? await readPiped(flags, dash) : {};
  return { project: projectOptions(flags, piped), named, piped };
}
