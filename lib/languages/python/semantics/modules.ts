// Python's modules: their names, `import *`, and importing by a string.

import { exportNamed, importedName, importModule, runModule } from "../../../evaluate/load.ts";
import type { Machine } from "../../../evaluate/machine.ts";
import { memberOf } from "../../../evaluate/member.ts";
import { valueIn } from "../../../evaluate/scope.ts";
import { isSettled } from "../../../evaluate/text.ts";
import { type External, is, LOST, nativeFunction, type Value } from "../../../evaluate/values.ts";

/** A name that a Python module has from `from x import *`, or undefined. */
export function starImported(machine: Machine, file: string, name: string): Value {
  const { stars } = machine.sources.wiringOf(file);
  const found = stars && machine.exportsOf(file).names.get(name);
  if (found && found.file !== file) return exportNamed(machine, found.file, name);
  // What a framework's `*` brings is not known, but the names that matter are those of its classes and a few helpers.
  const [framework] = stars?.findLast(([specifier]) => machine.frameworkOf(specifier, file)) ?? [];
  const plausible = /^(?:[A-Z]\w*[a-z]\w*|current_app|relationship|mapped_column|declarative_base)$/.test(name);
  return framework && plausible ? importedName(machine, file, framework, name) : undefined;
}

/** The value of a name in a module, or the submodule of that name. */
export function pythonName(machine: Machine, file: string, name: string): Value {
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

/** What `"package.module"`, `"module.name"` or `"module:name"` stands for in Python. */
export function importDotted(machine: Machine, file: string, dotted: Value): Value {
  if (!isSettled(dotted)) return LOST;
  const [, module = "", name] = /^(.*)[.:](\w+)$/.exec(dotted) ?? [];
  const whole = importModule(machine, file, dotted);
  return name && !is("module", whole) ? memberOf(machine, importModule(machine, file, module), name) : whole;
}

/** The functions that import by a string. */
export function importFunction(machine: Machine, object: External, key: string): Value {
  const name = object.call ? "" : `${object.package}.${key}`;
  if (name === "werkzeug.utils.import_string")
    return nativeFunction(({ args, site }) => importDotted(machine, site.file, args[0]));
  if (name !== "importlib.import_module") return undefined;
  return nativeFunction(({ args: [dotted], site }) =>
    isSettled(dotted) ? importModule(machine, site.file, dotted) : LOST,
  );
}
