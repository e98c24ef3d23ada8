// Python's rules for the evaluator.

import type { Call, External, Semantics, Value } from "../../../analysis/index.ts";
import {
  argumentOf,
  assumed,
  callsOf,
  externalBases,
  externalMember,
  is,
  namespaceOf,
  UNKNOWN,
} from "../../../analysis/index.ts";
import { builtInNamed } from "./globals.ts";
import { libraryMember } from "./libraries.ts";
import { moduleAttribute, pythonName, starImported } from "./modules.ts";

/** A settings class reads each field from the environment, so a default is an assumption and decides no condition. */
function settingOf(declared: Value, name: string): Value {
  const field = callsOf(declared).at(-1);
  const value = field?.name === "Field" ? argumentOf(field, "default", 0) : declared;
  return typeof value === "string"
    ? assumed(value)
    : is("table", value)
      ? value
      : { kind: "unknown", env: name.toUpperCase() };
}

function libraryCall(callee: External, { args }: Call): Value {
  const { subclass, instance, name } = callee;
  // A class method can be called on an instance too.
  if (subclass && instance && name.endsWith("View"))
    return namespaceOf({ as_view: { ...externalMember(callee, "as_view"), subclass } });
  // A decorator that is applied by hand gives its class back: `View = method_decorator(guard, "get")(View)`.
  return callee.call && args.length === 1 && is("class", args[0]) ? args[0] : undefined;
}

/** The rules. */
export const semantics: Semantics = {
  blockScopes: false,
  receiver: "parameter",
  constructorName: "__init__",
  runsClassBodies: true,
  richCollections: true,
  replacesAll: true,
  skipsFrameworkSource: true,
  global: (machine, file, name) =>
    moduleAttribute(machine, file, name) ?? starImported(machine, file, name) ?? builtInNamed(machine, name) ?? UNKNOWN,
  exportNamed: pythonName,
  libraryMember,
  libraryCall: (_, callee, call) => libraryCall(callee, call),
  fieldValue(declared) {
    const field = is("external", declared) && declared.package === "dataclasses" && declared.call;
    return field ? (argumentOf(field, "default") ?? UNKNOWN) : declared;
  },
  prepareInstance(self, of) {
    if (!externalBases(of).some(({ name }) => name === "BaseSettings")) return;
    for (const [name, value] of self.fields) self.fields.set(name, settingOf(value, name));
  },
  takesFields: (of) => externalBases(of).every(({ name }) => name === "NamedTuple"),
};
