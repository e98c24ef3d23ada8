// citty: the commands that `defineCommand` describes, under the keys of their parents' `subCommands`.

import type { Command, Framework, Given, Reader, RouterGraph, Value } from "../../../analysis/index.ts";
import {
  bounded,
  calledIfFunction,
  codeRef,
  commandEntries,
  defaultOf,
  entriesOf,
  is,
  nameOf,
  newCommand,
  noteGap,
  optionOf,
} from "../../../analysis/index.ts";
import type { Site } from "../../../model/project-map.ts";
import { argumentGiven, codeIn, fieldGiven } from "./shared/given.ts";

const framework = "citty";

function reader({ machine, entryPoints }: RouterGraph): Reader {
  const defined = new Map<Value, Given>();
  const commands = new Map<Value, Command>();

  /** Any part of a definition may be a function that gives it. */
  const resolved = (value: Value, site: Site): Value => defaultOf(machine, calledIfFunction(machine, value, site));

  const commandOf = (given: Given): Command => {
    const { value, site } = given;
    const known = commands.get(value);
    if (known) return known;
    const run = fieldGiven(given, "run");
    const name = nameOf(optionOf(resolved(optionOf(value, "meta"), site), "name"));
    const command = { ...newCommand(site, name), handler: codeRef(run), hooks: codeIn(given, "setup") };
    commands.set(value, command);
    const { entries, open } = entriesOf(machine, resolved(optionOf(value, "subCommands"), site));
    if (open) noteGap(machine, site, "some of this command's subcommands could not be worked out");
    command.runs = run.value !== undefined || entries.length === 0;
    command.children = entries.map(([word, each]) => {
      const child = resolved(each, site);
      const unknown = { ...newCommand(site, word), runs: true };
      return [word, is("table", child) ? commandOf(defined.get(child) ?? { value: child, site }) : unknown];
    });
    return command;
  };

  return {
    call({ name }, call) {
      const [definition] = call.args;
      if (!/^(?:defineCommand|runMain|createMain)$/.test(name) || !is("table", definition)) return undefined;
      if (!defined.has(definition)) defined.set(definition, argumentGiven(call, 0));
      return name === "defineCommand" ? definition : undefined;
    },
    finish() {
      for (const given of defined.values()) bounded(machine, given.site.file, () => commandOf(given));
      entryPoints.push(...commandEntries(machine, framework, [...commands.values()]));
    },
  };
}

/** The descriptor. */
export const citty: Framework = {
  id: framework,
  provides: "entry points",
  packages: /^citty$/,
  names: /^(?:defineCommand|runMain|createMain)$/,
  evaluate: reader,
};
