// Python's modules: their names, `import *`, and importing by a string.

import type { Call, Machine, Value } from "../../../analysis/index.ts";
import {
  argumentOf,
  assumed,
  diskPath,
  exportNamed,
  importedName,
  importModule,
  is,
  LOST,
  listOf,
  memberOf,
  nameOf,
  runModule,
  valueIn,
} from "../../../analysis/index.ts";
import { ancestorsOf, childOf, dirOf } from "../../../base/files/paths.ts";
import { absoluteName } from "../names.ts";

/** A name that a Python module has from `from x import *`, or undefined. */
export function starImported(machine: Machine, file: string, name: string): Value {
  const { stars } = machine.sources.wiringOf(file);
  const found = stars && machine.exportsOf(file).names.get(name);
  if (found && found.file !== file) return exportNamed(machine, found.file, name);
  // What a framework's `*` brings is not known, but the names that matter are those of its classes and a few helpers.
  const [framework] = stars?.findLast(([specifier]) => machine.frameworkOf(specifier, file)) ?? [];
  const plausible =
    /^(?:[A-Z]\w*[a-z]\w*|BASE_REST_FRAMEWORK|current_app|relationship|mapped_column|declarative_base)$/.test(name);
  return framework && plausible ? importedName(machine, file, framework, name) : undefined;
}

/** The value of a name in a module, or the submodule of that name. */
export function pythonName(machine: Machine, file: string, name: string): Value {
  const { scope } = runModule(machine, file);
  const nested = machine.modules.submodule(file, name);
  const binding = scope.names.get(name);
  if (nested === undefined)
    return scope.names.has(name)
      ? valueIn(scope, name)
      : (moduleAttribute(machine, file, name) ?? starImported(machine, file, name) ?? LOST);
  if (typeof binding !== "function") return binding ?? { kind: "module", file: nested };
  // `from . import users` in the package itself asks this very question again, and means the submodule.
  scope.names.delete(name);
  const value = binding();
  scope.names.set(name, binding);
  return value;
}

/** What `"package.module"`, `"module.name"` or `"module:name"` stands for in Python. */
export function importDotted(machine: Machine, file: string, given: Value): Value {
  const dotted = nameOf(given);
  if (dotted === undefined) return LOST;
  const [, module = "", name] = /^(.*)[.:](\w+)$/.exec(dotted) ?? [];
  const whole = importModule(machine, file, dotted);
  return name && !is("module", whole) ? memberOf(machine, importModule(machine, file, module), name) : whole;
}

/** A module's dotted name, from the outermost folder above it that is a package. */
export function dottedName({ sources }: Machine, file: string): string {
  const packages = ancestorsOf(file).filter((dir) => dir !== "" && sources.byPath.has(childOf(dir, "__init__.py")));
  const root = dirOf(packages.toSorted((a, b) => a.length - b.length)[0] ?? file);
  const path = root === "" ? file : file.slice(root.length + 1);
  return path.replace(/(?:\/__init__)?\.py$/, "").replaceAll("/", ".");
}

/** `__name__` and the like, or undefined. */
export function moduleAttribute(machine: Machine, file: string, name: string): Value {
  if (name === "__file__") return diskPath(file);
  if (name === "__path__") return listOf([diskPath(dirOf(file))]);
  if (name === "__package__") return dottedName(machine, childOf(dirOf(file), "__init__.py"));
  // It is only assumed, since the module may be run as `__main__`.
  return name === "__name__" ? assumed(dottedName(machine, file)) : undefined;
}

/** The module that a call such as `import_module(name, package)` gives. */
export function importByName(machine: Machine, call: Call): Value {
  const name = nameOf(argumentOf(call, "name", 0));
  if (name === undefined) return LOST;
  const base = name.startsWith(".") ? nameOf(argumentOf(call, "package", 1)) : undefined;
  return importModule(machine, call.site.file, base === undefined ? name : absoluteName(name, base));
}
