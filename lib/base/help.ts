// A command's --help.
import { stripVTControlCharacters } from "node:util";
import { type ArgsDef, renderUsage } from "citty";
import type { Flags } from "./input/flags.ts";

/** How a command describes itself. */
export interface Help {
  name: string;
  description: string;
  /** The operands, one entry for each way to call it. */
  usage: readonly string[];
  examples: readonly string[];
}

/** Usage, flags and examples, as plain text. */
export async function helpText(command: Help & { flags: Flags }): Promise<string> {
  const args: ArgsDef = {};
  for (const [name, { type, help, short, value, choices }] of Object.entries(command.flags)) {
    args[name] = {
      type: type === "boolean" ? "boolean" : "string",
      description: help,
      alias: short ?? [],
      ...(type === "boolean" ? {} : { valueHint: choices?.join("|") ?? value ?? "VALUE" }),
    };
  }
  const generated = stripVTControlCharacters(await renderUsage({ meta: { name: command.name }, args }));
  const options = generated
    .slice(generated.search(/^OPTIONS/m))
    .replace(/ +$/gm, "")
    .trimEnd();
  const block = (title: string, lines: readonly string[]): string => `${title}\n\n  ${lines.join("\n  ")}`;
  const usage = command.usage.map((operands) => `freshmap ${command.name} ${operands}`.trimEnd());
  return `${[command.description, block("USAGE", usage), options, block("EXAMPLES", command.examples)].join("\n\n")}\n`;
}
