// Commands of click and Typer, under the words that call them.
import type { Call, Closure, Command, Framework, Reader, RouterGraph, Value } from "../../../analysis/index.ts";
import {
  argumentOf,
  codeRef,
  collector,
  commandEntries,
  is,
  nameOf,
  namespaceOf,
  nativeFunction,
  newCommand,
} from "../../../analysis/index.ts";
import type { Site } from "../../../model/project-map.ts";

/** A reader that can also make a group for another framework, such as Flask's `app.cli`. */
export interface CommandReader extends Required<Pick<Reader, "call" | "finish">> {
  /** An object that commands are added to. */
  group(name: Value, site: Site): Value;
}

/** A command's name by default. click leaves out a suffix that only says what the function is. */
function wordFor({ name = "?" }: Closure, framework: string): string {
  const word = name.replace(/.*\./, "").toLowerCase().replaceAll("_", "-");
  return framework === "typer" ? word : word.replace(/-(?:command|cmd|group|grp)$/, "");
}

/** Reads the commands of one library. */
export function commandReader({ machine, entryPoints }: RouterGraph, framework: string): CommandReader {
  const byValue = new Map<Value, Command>();
  const made = collector<Command>(machine);

  const make = (name: Value, site: Site): Command => {
    const command = newCommand(site, name === undefined ? undefined : (nameOf(name) ?? "?"));
    made.add(command);
    return command;
  };

  const group = (name: Value, site: Site): Value => {
    const command = make(name, site);
    const value = namespaceOf(membersOf(command));
    byValue.set(value, command);
    return value;
  };

  /** `@command`, `@command("name")`, and the same for a group. */
  const decorator = (call: Call, isGroup: boolean, parent?: Command): Value => {
    const apply = (subject: Value, name: Value): Value => {
      if (!is("function", subject)) return subject;
      const command = make(name ?? wordFor(subject, framework), call.site);
      const handler = codeRef({ value: subject, site: call.site });
      // A group's own function runs before each command under it.
      if (isGroup) command.hooks.push(...(handler ? [handler] : []));
      else Object.assign(command, { runs: true, handler });
      if (isGroup) subject.fields = new Map(Object.entries(membersOf(command)));
      byValue.set(subject, command);
      parent?.children.push([command.name, command]);
      return subject;
    };
    const [first] = call.args;
    return is("function", first)
      ? apply(first, undefined)
      : nativeFunction(({ args }) => apply(args[0], argumentOf(call, "name", 0)));
  };

  const membersOf = (parent: Command): Record<string, Value> => {
    const add = (call: Call, keyword: string): undefined => {
      const child = byValue.get(argumentOf(call, keyword, 0));
      const name = argumentOf(call, "name", 1);
      // Typer puts the commands of a group with no name straight under the parent.
      if (child && name === undefined && child.name === undefined) parent.children.push(["", child]);
      else if (child) parent.children.push([name === undefined ? child.name : nameOf(name), child]);
    };
    const callback = ({ args: [value], site }: Call): Value => {
      const hook = codeRef({ value, site });
      if (hook) parent.hooks.push(hook);
      return value;
    };
    return {
      command: nativeFunction((call) => decorator(call, false, parent)),
      group: nativeFunction((call) => decorator(call, true, parent)),
      callback: nativeFunction(() => nativeFunction(callback)),
      add_command: nativeFunction((call) => add(call, "cmd")),
      add_typer: nativeFunction((call) => add(call, "typer_instance")),
    };
  };

  return {
    group,
    call({ name, call: earlier }, call) {
      if (earlier) return undefined;
      if (name === "command" || name === "group") return decorator(call, name === "group");
      if (name === "run" && framework === "typer") return decorator(call, false);
      if (name === "Typer") return group(call.keywords.get("name"), call.site);
      return /Group$/.test(name) ? group(argumentOf(call, "name", 0), call.site) : undefined;
    },
    finish() {
      const entries = commandEntries(machine, framework, made.live());
      entryPoints.push(...entries.map((entry) => ({ ...entry, name: entry.name.replace(/ +/g, " ").trim() })));
    },
  };
}

/** click, and Flask's groups of it. */
export const click: Framework = {
  id: "click",
  provides: "entry points",
  packages: /^(?:(?:rich_|async)?click|cloup|flask\.cli)$/,
  routerMethods: ["add_command"],
  evaluate: (graph) => commandReader(graph, "click"),
};

/** Typer. */
export const typer: Framework = {
  id: "typer",
  provides: "entry points",
  packages: /^typer$/,
  routerMethods: ["add_typer"],
  evaluate: (graph) => commandReader(graph, "typer"),
};
