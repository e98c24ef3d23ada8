// Strict command lines: an unknown, repeated or ill-formed flag is a usage failure.
import { parseArgs } from "node:util";
import { Failure, quote } from "../failure.ts";

/** One flag. A `list` is a string flag that may be repeated; an `integer` is 0 or more, and so is a `number`. */
export interface Flag {
  type: "boolean" | "string" | "list" | "integer" | "number";
  help: string;
  /** What the help calls its value. */
  value?: string;
  short?: string;
  choices?: readonly string[];
}

/** A command's flags, by long name. */
export type Flags = Readonly<Record<string, Flag>>;

type ValueOf<F extends Flag> = F extends { choices: readonly (infer Choice)[] }
  ? Choice
  : { boolean: boolean; string: string; list: string[]; integer: number; number: number }[F["type"]];

/** The flags that were given. */
export type FlagValues<F extends Flags> = { -readonly [Name in keyof F]?: ValueOf<F[Name]> };

function convert(name: string, flag: Flag, text: string): string | number {
  const refuse = (expected: string): never => {
    throw new Failure("usage", `${name} takes ${expected}, not ${quote(text)}.`);
  };
  if (flag.choices && !flag.choices.includes(text)) refuse(`one of ${flag.choices.join(", ")}`);
  if (flag.type === "integer") return /^\d{1,15}$/.test(text) ? Number(text) : refuse("a whole number");
  if (flag.type === "number") return /^\d*\.?\d+$/.test(text) ? Number(text) : refuse("a number");
  // An empty list is what a report with no files expands to.
  return text !== "" || flag.type === "list" ? text : refuse("a value");
}

/** Splits a command line into flags and operands. */
export function parseFlags<F extends Flags>(args: string[], known: F): { flags: FlagValues<F>; operands: string[] } {
  const options = Object.fromEntries(
    Object.entries(known).map(([name, { type, short }]) => [
      name,
      { type: type === "boolean" ? type : ("string" as const), ...(short ? { short } : {}) },
    ]),
  );
  // No flag's name has a space, so `"--force fails"` is text. A NUL, which no argument can hold, hides its dash.
  const hasValue = (arg: string): boolean =>
    Object.values(known).some(({ type, short }) => type !== "boolean" && short === arg[1]);
  const masked = args.map((arg) => (/^-[^=]*\s/.test(arg) && !hasValue(arg) ? `\0${arg}` : arg));
  const unmasked = (arg: string): string => arg.replace(/^\0/, "");
  const { tokens, positionals } = parseArgs({
    args: masked,
    options,
    strict: false,
    allowPositionals: true,
    tokens: true,
  });
  const flags: Record<string, unknown> = {};
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const { name, rawName } = token;
    const value = token.value && unmasked(token.value);
    const flag = Object.hasOwn(known, name) ? known[name] : undefined;
    if (!flag) throw new Failure("usage", `Unknown flag ${quote(rawName)}. See --help.`);
    const earlier = flags[name];
    if (flag.type === "boolean") {
      if (value !== undefined) throw new Failure("usage", `${rawName} takes no value.`);
      flags[name] = true;
    } else if (value === undefined || (!token.inlineValue && /^-./.test(value))) {
      throw new Failure("usage", `${rawName} needs a value. Write one that starts with a dash as --${name}=VALUE.`);
    } else if (flag.type === "list") {
      flags[name] = [...(Array.isArray(earlier) ? earlier : []), convert(rawName, flag, value)];
    } else if (earlier !== undefined) {
      throw new Failure("usage", `${rawName} is given twice.`);
    } else {
      flags[name] = convert(rawName, flag, value);
    }
  }
  return { flags: flags as FlagValues<F>, operands: positionals.map(unmasked) };
}

/** Refuses a command line that has the flag `name` together with any of the others. */
export function refuseTogether<Values extends object>(
  flags: Values,
  name: keyof Values & string,
  others: readonly (keyof Values & string)[],
): void {
  const other = others.find((each) => flags[each] !== undefined);
  if (flags[name] !== undefined && other) throw new Failure("usage", `--${name} cannot be combined with --${other}.`);
}
