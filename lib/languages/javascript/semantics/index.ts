// JavaScript's rules for the evaluator, and its two module systems.

import type { Instance, Machine, Semantics, Value } from "../../../analysis/index.ts";
import {
  commonJsExports,
  importedName,
  importModule,
  is,
  LOST,
  memberOf,
  runModule,
  UNKNOWN,
  valueIn,
  withinBounds,
} from "../../../analysis/index.ts";
import { namePair } from "../../../model/facts.ts";
import { packageNameOf } from "../names.ts";
import { callContainer } from "./containers.ts";
import { scriptGlobal } from "./globals.ts";
import { callLoader } from "./loaders.ts";
import { callSettings } from "./settings.ts";
import { standardMember } from "./standard-library.ts";
import { callUtility } from "./utilities.ts";

function startModule(machine: Machine, { scope, commonJs }: Instance): void {
  const { file } = scope;
  const { imports = [] } = machine.sources.wiringOf(file);
  scope.names.set("module", commonJs).set("exports", commonJs.fields.get("exports"));
  for (const [specifier, , names, kind] of imports) {
    for (const name of kind === "inline" ? [] : names) {
      const [imported, local] = namePair(name);
      scope.names.set(local, () => importedName(machine, file, specifier, imported));
    }
  }
  // An import that takes no name is there for what the module does, such as filling a table.
  for (const [specifier, , names, kind] of imports) {
    const loaded = names.length === 0 && !kind ? importModule(machine, file, specifier) : undefined;
    if (is("module", loaded)) withinBounds(machine, () => void runModule(machine, loaded.file));
  }
}

function exportedValue(machine: Machine, file: string, name: string): Value {
  if (file.endsWith(".json")) {
    const data = commonJsExports(runModule(machine, file)) ?? UNKNOWN;
    return name === "default" ? data : memberOf(machine, data, name);
  }
  // A single-file component has no program, and stands for itself.
  if (name === "default" && file.endsWith(".vue")) return { kind: "module", file };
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

/** The rules. */
export const semantics: Semantics = {
  blockScopes: true,
  callsDecorators: true,
  receiver: "this",
  constructorName: "constructor",
  global: scriptGlobal,
  startModule,
  exportNamed: exportedValue,
  packageName: packageNameOf,
  libraryMember: standardMember,
  libraryCall: (machine, callee, call) =>
    callUtility(machine, callee, call) ??
    callSettings(machine, callee, call) ??
    callContainer(machine, callee, call) ??
    callLoader(machine, callee, call),
};
