// Commands of click and Typer, under the words that call them.
import {
  argumentOf,
  type Call,
  type Closure,
  type Command,
  codeRef,
  commandEntries,
  type Framework,
  is,
  type Machine,
  nameOf,
  namespaceOf,
  nativeFunction,
  type Reader,
  type RouterGraph,
  type Speculation,
  type Value,
} from "../../../analysis/index.ts";
import type { Site } from "../../../model/project-map.ts";

/** The commands of one library, and the value that stands for each. */
class Commands {
  private readonly machine: Machine;
  private readonly framework: string;
  private readonly byValue = new Map<Value, Command>();
  private readonly made = new Map<Command, Speculation | undefined>();

  constructor(machine: Machine, framework: string) {
    this.framework = framework;
    this.machine = machine;
  }

  /** Those that code really makes. */
  live(): Command[] {
    return [...this.made].flatMap(([command, speculation]) => (speculation?.withdrawn ? [] : command));
  }

  /** An object that commands are added to. */
  group(name: Value, site: Site): Value {
    const command = this.make(name, site);
    const value = namespaceOf(this.membersOf(command));
    this.byValue.set(value, command);
    return value;
  }

  /** `@command`, `@command("name")`, and the same for a group. */
  decorator(call: Call, isGroup: boolean, parent?: Command): Value {
    const apply = (subject: Value, name: Value): Value => {
      if (!is("function", subject)) return subject;
      const command = this.make(name ?? this.wordFor(subject), call.site);
      const handler = codeRef({ value: subject, site: call.site });
      // A group's own function runs before each command under it.
      if (isGroup) command.hooks.push(...(handler ? [handler] : []));
      else Object.assign(command, { runs: true, handler });
      if (isGroup) subject.fields = new Map(Object.entries(this.membersOf(command)));
      this.byValue.set(subject, command);
      parent?.children.push([command.name, command]);
      return subject;
    };
    const [first] = call.args;
    return is("function", first)
      ? apply(first, undefined)
      : nativeFunction(({ args }) => apply(args[0], argumentOf(call, "name", 0)));
  }

  /** A command's name by default. click leaves out a suffix that only says what the function is. */
  private wordFor({ name = "?" }: Closure): string {
    const word = name.replace(/.*\./, "").toLowerCase().replaceAll("_", "-");
    return this.framework === "typer" ? word : word.replace(/-(?:command|cmd|group|grp)$/, "");
  }

  private make(name: Value, site: Site): Command {
    const command: Command = {
      site,
      name: name === undefined ? undefined : (nameOf(name) ?? "?"),
      runs: false,
      hooks: [],
      children: [],
    };
    this.made.set(command, this.machine.speculation);
    return command;
  }

  private membersOf(parent: Command): Record<string, Value> {
    const add = (call: Call, keyword: string): undefined => {
      const child = this.byValue.get(argumentOf(call, keyword, 0));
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
      command: nativeFunction((call) => this.decorator(call, false, parent)),
      group: nativeFunction((call) => this.decorator(call, true, parent)),
      callback: nativeFunction(() => nativeFunction(callback)),
      add_command: nativeFunction((call) => add(call, "cmd")),
      add_typer: nativeFunction((call) => add(call, "typer_instance")),
    };
  }
}

/** A reader that can also make a group for another framework, such as Flask's `app.cli`. */
export interface CommandReader extends Required<Pick<Reader, "call" | "finish">> {
  group(name: Value, site: Site): Value;
}

/** Reads the commands of one library. */
export function commandReader({ machine, entryPoints }: RouterGraph, framework: string): CommandReader {
  const commands = new Commands(machine, framework);
  return {
    group: (name, site) => commands.group(name, site),
    call({ name, call: made }, call) {
      if (made) return undefined;
      if (name === "command" || name === "group") return commands.decorator(call, name === "group");
      if (name === "run" && framework === "typer") return commands.decorator(call, false);
      if (name === "Typer") return commands.group(call.keywords.get("name"), call.site);
      return /Group$/.test(name) ? commands.group(argumentOf(call, "name", 0), call.site) : undefined;
    },
    finish() {
      const entries = commandEntries(machine, framework, commands.live());
      entryPoints.push(...entries.map((entry) => ({ ...entry, name: entry.name.replace(/ +/g, " ").trim() })));
      return [];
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
