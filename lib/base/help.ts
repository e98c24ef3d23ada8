// A command's --help.
import { stripVTControlCharacters } from "node:util";
import { type ArgsDef, type CommandDef, renderUsage } from "citty";
import type { Flags } from "./input/flags.ts";

/** How a command describes itself. */
export interface Help {
  name: string;
  description: string;
  /** The operands, one entry for each way to call it. */
  usage: readonly string[];
  examples: readonly string[];
}

/** citty's help for a command, as plain text, followed by blocks of lines under their titles. */
export async function usageText(command: CommandDef, blocks: Record<string, readonly string[]>): Promise<string> {
  const usage = stripVTControlCharacters(await renderUsage(command)).split("\n");
  const more = Object.entries(blocks).flatMap(([title, lines]) => ["", title, "", ...lines.map((line) => `  ${line}`)]);
  return `${[
    usage
      .map((line) => line.trimEnd())
      .join("\n")
      .trimEnd(),
    ...more,
  ].join("\n")}\n`;
}

/** A command's flags, the ways to call it, and examples. */
export function helpText(command: Help & { flags: Flags }): Promise<string> {
  const args: ArgsDef = {};
  for (const [name, { type, help, short, value, choices }] of Object.entries(command.flags)) {
    args[name] = {
      type: type === "boolean" ? "boolean" : "string",
      description: help,
      alias: short ?? [],
      ...(type === "boolean" ? {} : { valueHint: choices?.join("|") ?? value ?? "VALUE" }),
    };
  }
  const name = `freshmap ${command.name}`;
  return usageText(
    { meta: { name, description: command.description }, args },
    { FORMS: command.usage.map((operands) => `${name} ${operands}`.trimEnd()), EXAMPLES: command.examples },
  );
}
