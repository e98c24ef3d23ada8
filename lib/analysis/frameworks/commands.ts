// A tree of commands, as the libraries for command lines build it.

import { type CodeRef, type EntryPoint, handled, type Site } from "../../model/project-map.ts";
import { type Machine, noteGap } from "../evaluate/machine.ts";

const MAX_COMMANDS = 10_000;

/** A command. One that only groups others has no `runs`. */
export interface Command {
  site: Site;
  /** The name that it gives itself, which counts where it is under no other. */
  name: string | undefined;
  runs: boolean;
  handler?: CodeRef | undefined;
  /** What runs before it, and before those under it. */
  hooks: CodeRef[];
  children: [name: string | undefined, command: Command][];
}

/** A command that does nothing yet. */
export function newCommand(site: Site, name: string | undefined): Command {
  return { site, name, runs: false, hooks: [], children: [] };
}

/** An entry point for each command that runs, named by the words that call it. */
export function commandEntries(machine: Machine, framework: string, all: readonly Command[]): EntryPoint[] {
  const entries: EntryPoint[] = [];
  let visits = 0;
  const visit = (command: Command, words: string[], above: readonly Command[]): void => {
    const { site, handler, children } = command;
    if (above.includes(command) || ++visits > MAX_COMMANDS) return;
    const chain = [...above, command];
    const guards = chain.flatMap(({ hooks }) => hooks);
    // A program that has no name goes by its package's.
    const name = words.join(" ") || (machine.modules.packages.around(site.file)[0]?.manifest.name ?? site.file);
    if (command.runs) entries.push({ kind: "command", name, ...site, framework, ...handled(handler, guards) });
    for (const [word, child] of children) {
      if (word === undefined) noteGap(machine, child.site, "the name of this command is known only at run time");
      visit(child, [...words, word ?? "?"], chain);
    }
  };
  const nested = new Set(all.flatMap(({ children }) => children.map(([, child]) => child)));
  for (const command of all) if (!nested.has(command)) visit(command, command.name ? [command.name] : [], []);
  return entries;
}
