// commander: the commands of a program, with their actions and hooks.

import {
  type Call,
  type Command,
  codeRef,
  collector,
  commandEntries,
  defaultOf,
  type External,
  type Framework,
  HOLE,
  handledBy,
  is,
  type Native,
  nativeFunction,
  newCommand,
  noteGap,
  plain,
  type Reader,
  type RouterGraph,
  textOf,
  UNKNOWN,
  type Value,
} from "../../../analysis/index.ts";
import type { Site } from "../../../model/project-map.ts";
import { argumentGiven } from "./shared/given.ts";
import { homeOf } from "./shared/home.ts";

const framework = "commander";

/** `add` for `add <name> [files...]`. */
function wordOf(usage: Value): string | undefined {
  const [word = ""] = plain(textOf(usage)).trim().split(" ");
  return word.includes(HOLE) ? undefined : word;
}

function reader({ machine, entryPoints }: RouterGraph): Reader {
  const commands = new Map<Value, Command>();
  const all = collector<Command>(machine);
  const programs = new Map<string | undefined, Native>();
  const commandOf = (value: Value): Command | undefined => commands.get(is("table", value) ? value.host : value);

  const invoke = (self: Native, command: Command, method: string, call: Call): Value => {
    const { args, site } = call;
    if (method === "command") {
      const child = make(site, wordOf(args[0]));
      const made = commandOf(child);
      if (made) command.children.push([made.name, made]);
      // With a description, the command is a program of its own, and the chain goes on with its parent.
      const isProgram = args.length > 1 && !is("table", args[1]);
      if (made && isProgram) made.runs = true;
      return isProgram ? self : child;
    }
    if (method === "addCommand") {
      const child = commandOf(defaultOf(machine, args[0]));
      if (child) command.children.push([child.name, child]);
      else noteGap(machine, site, "this command could not be worked out");
    } else if (method === "action") {
      command.runs = true;
      command.handler = handledBy([argumentGiven(call, 0)]).handled_by;
    } else if (method === "hook" && args[0] !== "postAction")
      command.hooks.push(...[codeRef(argumentGiven(call, 1)) ?? []].flat());
    else if (method === "name" && args.length > 0) command.name = wordOf(args[0]);
    else if (method === "createCommand") return make(site, wordOf(args[0]));
    return /^(?:opts|getOptionValue|helpInformation)/.test(method) || (method === "name" && args.length === 0)
      ? UNKNOWN
      : self;
  };

  const make = (site: Site, name?: string): Native => {
    const command = newCommand(site, name);
    const self: Native = {
      kind: "native",
      get: (key) =>
        /^(?:args|commands|parent)$/.test(key) ? UNKNOWN : nativeFunction((call) => invoke(self, command, key, call)),
    };
    commands.set(self, command);
    all.add(command);
    return self;
  };

  /** The program that the package itself holds. Each of the project's packages is taken to have its own. */
  const shared = (site: Site): Native => {
    const home = homeOf(machine, site);
    return programs.get(home) ?? (programs.set(home, make(site)).get(home) as Native);
  };

  const call = ({ name, parent }: External, made: Call): Value => {
    if (name === "Command" || name === "createCommand") return make(made.site, wordOf(made.args[0]));
    if (/^[A-Z]|^create/.test(name) || parent?.call) return undefined;
    const program = shared(made.site);
    const command = commandOf(program);
    return command && invoke(program, command, name, made);
  };

  return {
    call,
    parameter: { types: /(?:^|\.)Command$/, names: /^program$/, make: (site) => make(site) },
    finish: () => entryPoints.push(...commandEntries(machine, framework, all.live())),
  };
}

/** The descriptor. */
export const commander: Framework = {
  id: framework,
  provides: "entry points",
  packages: /^(?:commander|@commander-js\/extra-typings)$/,
  calls: { command: /^(?:program|cmd|command|parent)$|(?:Cmd|Command|Program)$/, addCommand: /^program$/ },
  evaluate: reader,
};
