// What the readers of many frameworks share.

import type { Site } from "../../model/project-map.ts";
import { callValue, callWith } from "../evaluate/call.ts";
import { functionOf, membersOf } from "../evaluate/classes.ts";
import { runModule } from "../evaluate/load.ts";
import { bounded, type Machine, noteGap, type Speculation } from "../evaluate/machine.ts";
import { isLive } from "../evaluate/routers/tops.ts";
import { nameOf } from "../evaluate/text.ts";
import { type ClassValue, type External, flatten, is, type Value } from "../evaluate/values.ts";

/** Where a class is declared. */
export function siteOf({ scope, code }: ClassValue): Site {
  return { file: scope.file, line: code.line };
}

/** Visits each class in the language of the framework that is being read, with fresh bounds for each. */
export function eachClass(machine: Machine, visit: (declared: ClassValue) => void): void {
  // Reading one class can load a module that declares more, and the loop meets those too.
  for (const declared of machine.classes) {
    const { file } = declared.scope;
    if (machine.modules.languageOf(file) === machine.reading) bounded(machine, file, () => visit(declared));
  }
}

/** What `read` finds in each of those classes. */
export function fromClasses<Found>(machine: Machine, read: (declared: ClassValue) => Found[]): Found[] {
  const found: Found[] = [];
  eachClass(machine, (declared) => found.push(...read(declared)));
  return found;
}

/** Calls a function that a framework was given, such as `() => User`. */
export function callBack(machine: Machine, callback: Value, site: Site, ...args: Value[]): Value {
  return callValue(machine, callback, callWith({ site }, ...args));
}

/** What a framework makes of an option that may be a value, or a function that gives one. */
export function calledIfFunction(machine: Machine, given: Value, site: Site, ...args: Value[]): Value {
  return is("function", given) ? callBack(machine, given, site, ...args) : given;
}

/** Collects what code states. What a speculative call states no longer counts once that call is withdrawn. */
export function collector<Item>(machine: Machine): { add(item: Item): undefined; live(): Item[] } {
  const all: { item: Item; speculation: Speculation | undefined }[] = [];
  return {
    add: (item) => void all.push({ item, speculation: machine.speculation }),
    live: () => all.filter(isLive).map(({ item }) => item),
  };
}

/** A gap for each of these methods that a subclass replaces. The framework calls them for every route, and we do not. */
export function reportOverrides(machine: Machine, { subclass }: External, methods: readonly string[]): void {
  for (const [{ scope }, { name, line, value }] of subclass ? membersOf(subclass) : []) {
    if (!methods.includes(name)) continue;
    noteGap(machine, { file: scope.file, line }, `this ${name} is not followed, and may change or add URLs`);
    // Called speculatively, it would add a route of its own.
    const code = functionOf({ value });
    if (code) machine.called.add(code);
  }
}

/** The name of a class, of something from a package, or that a string gives. */
export function declaredName(value: Value): string | undefined {
  return is("class", value) ? value.code.name : is("external", value) ? value.name : nameOf(value);
}

/** The items of a value, with each constant of a package, such as `HttpMethod.GET`, as its name. */
export function constantNames(value: Value): Value[] {
  return flatten(value).flatMap((each) => (is("external", each) ? each.name : (each ?? [])));
}

/** The classes that a file declares. */
export function classesIn(machine: Machine, file: string): ClassValue[] {
  return [...runModule(machine, file).scope.names.values()].filter(
    (each) => typeof each !== "function" && is("class", each),
  );
}

/** Whether a class can have no instances of its own. */
export function isAbstract({ code }: ClassValue): boolean {
  return code.modifiers?.some((word) => word === "abstract" || word === "interface") === true;
}
