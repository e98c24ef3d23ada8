// Modules: each runs once, when something first needs a name from it.

import { dirOf } from "../base/files/paths.ts";
import { EXTERNAL } from "../languages/javascript/resolve/resolver.ts";
import { projectPathOf } from "../languages/javascript/semantics/standard-library.ts";
import { isPython } from "../link/modules.ts";
import { namePair } from "../model/facts.ts";
import { frameworkOf, packageNameOf } from "../model/routing-names.ts";
import { withinBounds } from "./expression.ts";
import type { Instance, Machine } from "./machine.ts";
import { entriesOf, memberOf } from "./member.ts";
import { type Scope, valueIn } from "./scope.ts";
import { runBlock } from "./statement.ts";
import { is, LOST, tableOf, UNKNOWN, type Value } from "./values.ts";

/** Runs a module, unless it has started already. */
export function runModule(machine: Machine, file: string): Instance {
  const running = machine.instances.get(file);
  if (running) return running;
  const { imports = [], program = [] } = machine.sources.wiringOf(file);
  const scope: Scope = { file, names: new Map(), outer: undefined, doubt: 0 };
  const exports = tableOf();
  const instance = { scope, commonJs: tableOf([["exports", exports]]) };
  machine.instances.set(file, instance);
  if (!isPython(file)) {
    scope.names.set("module", instance.commonJs).set("exports", exports);
    for (const [specifier, , names, kind] of imports) {
      for (const name of kind === "inline" ? [] : names) {
        const [imported, local] = namePair(name);
        scope.names.set(local, () => importedName(machine, file, specifier, imported));
      }
    }
  }
  // A module is the same whoever loads it first, and under whatever condition.
  const { doubt, trial, stack } = machine;
  Object.assign(machine, { doubt: 0, trial: undefined, stack: [] });
  // An import that takes no name is there for what the module does, such as filling a table.
  for (const [specifier, , names, kind] of isPython(file) ? [] : imports) {
    const loaded = names.length === 0 && !kind ? importModule(machine, file, specifier) : undefined;
    if (is("module", loaded)) withinBounds(machine, () => void runModule(machine, loaded.file));
  }
  runBlock(machine, scope, program, []);
  Object.assign(machine, { doubt, trial, stack });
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
  if (target === EXTERNAL) return { kind: "external", package: packageNameOf(specifier), name: "" };
  return typeof target === "string" ? { kind: "module", file: target } : LOST;
}

function importedName(machine: Machine, from: string, specifier: string, name: string): Value {
  const module = importModule(machine, from, specifier);
  return name === "*" ? module : withinBounds(machine, () => memberOf(machine, module, name));
}

/** What CommonJS code has exported; undefined if it has exported nothing that way. */
function commonJsExports({ commonJs }: Instance): Value {
  const exports = commonJs.fields.get("exports");
  return is("table", exports) && exports.fields.size === 0 && !exports.of ? undefined : exports;
}

/** What `require` returns. */
export function requireModule(machine: Machine, from: string, specifier: string): Value {
  const module = importModule(machine, from, specifier);
  return is("module", module) ? (commonJsExports(runModule(machine, module.file)) ?? module) : module;
}

/** A name that a Python module has from `from x import *`, or undefined. */
export function starImported(machine: Machine, file: string, name: string): Value {
  const { stars } = machine.sources.wiringOf(file);
  const found = stars && machine.exportsOf(file).names.get(name);
  if (found && found.file !== file) return exportNamed(machine, found.file, name);
  // What a framework's `*` brings is not known, but the names that matter are those of its classes and a few helpers.
  const [framework] = stars?.findLast(([specifier]) => frameworkOf(specifier)) ?? [];
  const plausible = /^(?:[A-Z]\w*[a-z]\w*|current_app|relationship|mapped_column|declarative_base)$/.test(name);
  return framework && plausible ? importedName(machine, file, framework, name) : undefined;
}

function pythonName(machine: Machine, file: string, name: string): Value {
  const { scope } = runModule(machine, file);
  const nested = machine.modules.submodule(file, name);
  const binding = scope.names.get(name);
  if (nested === undefined)
    return scope.names.has(name) ? valueIn(scope, name) : (starImported(machine, file, name) ?? LOST);
  if (typeof binding !== "function") return binding ?? { kind: "module", file: nested };
  // `from . import users` in the package itself asks this very question again, and means the submodule.
  scope.names.delete(name);
  const value = binding();
  scope.names.set(name, binding);
  return value;
}

/** The value that a module exports under a name. */
export function exportNamed(machine: Machine, file: string, name: string): Value {
  if (isPython(file)) return pythonName(machine, file, name);
  if (file.endsWith(".json")) {
    const data = commonJsExports(runModule(machine, file)) ?? UNKNOWN;
    return name === "default" ? data : memberOf(machine, data, name);
  }
  const exported = machine.exportsOf(file).names.get(name);
  const [, , local = "", specifier] = exported?.entry ?? [];
  if (exported && specifier !== undefined) return importedName(machine, exported.file, specifier, local);
  const instance = runModule(machine, exported?.file ?? file);
  const commonJs = commonJsExports(instance);
  if (commonJs !== undefined) {
    const whole = name === "default" && !(is("table", commonJs) && commonJs.fields.has("default"));
    return whole ? commonJs : memberOf(machine, commonJs, name);
  }
  if (exported) return instance.scope.names.has(local) ? valueIn(instance.scope, local) : UNKNOWN;
  const { names, unfollowed } = machine.exportsOf(file);
  // `export * from "package"` passes on whatever that package has.
  const [star] = unfollowed;
  if (star) return importedName(machine, file, star.specifier, name);
  return names.size === 0 ? LOST : undefined;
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
