// Modules: each runs once, when something first needs a name from it.

import { dirOf } from "../../base/files/paths.ts";
import { EXTERNAL, MISSING } from "../../model/modules.ts";
import { projectPathOf } from "./disk.ts";
import { withinBounds } from "./expression.ts";
import type { Instance, Machine } from "./machine.ts";
import { entriesOf, memberOf } from "./member.ts";
import type { Scope } from "./scope.ts";
import { noReturns, runBlock } from "./statement.ts";
import { is, LOST, tableOf, type Value } from "./values.ts";

/** A module that is still running may be asked for a name again, by one that it imports. More often is a cycle. */
const MAX_ROUNDS = 5;

/** Runs a module, unless it has started already. */
export function runModule(machine: Machine, file: string): Instance {
  const running = machine.instances.get(file);
  if (running) return running;
  const scope: Scope = { file, names: new Map(), outer: undefined, unknownConditions: 0 };
  const instance = { scope, commonJs: tableOf([["exports", tableOf()]]) };
  machine.instances.set(file, instance);
  // A module is the same whoever loads it first, and under whatever condition.
  const { unknownConditions, defaultBranches, speculation, stack } = machine;
  Object.assign(machine, { unknownConditions: 0, defaultBranches: [], speculation: undefined, stack: [] });
  machine.semanticsOf(file).startModule?.(machine, instance);
  runBlock(machine, scope, machine.programOf(file), noReturns());
  Object.assign(machine, { unknownConditions, defaultBranches, speculation, stack });
  return instance;
}

/** The module that a specifier names, not yet run. */
export function importModule(machine: Machine, from: string, specifier: string): Value {
  const onDisk = projectPathOf(specifier);
  const relative =
    onDisk === undefined
      ? specifier
      : `./${"../".repeat(dirOf(from) === "" ? 0 : from.split("/").length - 1)}${onDisk}`;
  const target = machine.modules.resolve(from, relative);
  const semantics = machine.semanticsOf(from);
  if (target === EXTERNAL || (semantics.skipsFrameworkSource && machine.frameworkOf(specifier, from)))
    return { kind: "external", package: semantics.packageName?.(specifier) ?? specifier, semantics, name: "" };
  const [file] = target === MISSING ? [] : target;
  return file === undefined ? LOST : { kind: "module", file };
}

/** A name that a file imports; `*` is the whole module. */
export function importedName(machine: Machine, from: string, specifier: string, name: string): Value {
  const module = importModule(machine, from, specifier);
  return name === "*" ? module : withinBounds(machine, () => memberOf(machine, module, name));
}

/** What CommonJS code has exported; undefined if it has exported nothing that way. */
export function commonJsExports({ commonJs }: Instance): Value {
  const exports = commonJs.fields.get("exports");
  return is("table", exports) && exports.fields.size === 0 && !exports.of ? undefined : exports;
}

/** What `require` returns. */
export function requireModule(machine: Machine, from: string, specifier: string): Value {
  const module = importModule(machine, from, specifier);
  return is("module", module) ? (commonJsExports(runModule(machine, module.file)) ?? module) : module;
}

/** The value that a module exports under a name. */
export function exportNamed(machine: Machine, file: string, name: string): Value {
  const { asked } = machine;
  if (asked.filter(([from, each]) => each === name && from === file).length >= MAX_ROUNDS) {
    machine.gaps.push({ file, line: null, reason: `${name} is a circular re-export, so its value is not known` });
    return LOST;
  }
  asked.push([file, name]);
  const value = withinBounds(machine, () => machine.semanticsOf(file).exportNamed(machine, file, name));
  asked.pop();
  return value;
}

/** A module's default export, where a whole module is given for a router or a plugin. Any other value is itself. */
export function defaultOf(machine: Machine, value: Value): Value {
  return is("module", value) ? exportNamed(machine, value.file, "default") : value;
}

/** The names that a module exports. */
export function exportNames(machine: Machine, file: string): string[] {
  const commonJs = commonJsExports(runModule(machine, file));
  return commonJs === undefined
    ? [...machine.exportsOf(file).names.keys()]
    : entriesOf(machine, commonJs).entries.map(([name]) => name);
}
