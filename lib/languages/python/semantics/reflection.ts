// `getattr`, `hasattr`, `isinstance` and `type`, with which code sorts the modules and routes that it gathers.
import type { Call, Machine, Value } from "../../../analysis/index.ts";
import {
  assumed,
  entriesOf,
  externalBases,
  flatten,
  is,
  isSettled,
  LOST,
  lineageOf,
  memberOf,
  membersOf,
  nameOf,
  optionsOf,
  runModule,
  spellingOf,
  UNKNOWN,
} from "../../../analysis/index.ts";

/** Whether an object has an attribute; undefined if that is not known. */
export function hasAttribute(machine: Machine, object: Value, name: Value): boolean | undefined {
  if (!isSettled(name)) return undefined;
  if (is("module", object)) return memberOf(machine, object, name) !== LOST;
  if (!is("table", object) || !object.of) return undefined;
  if (object.fields.has(name) || membersOf(object.of).some(([, member]) => member.name === name)) return true;
  // Only an application's configuration is known to get no attributes from elsewhere.
  return externalBases(object.of).some((base) => base.name === "AppConfig") ? false : undefined;
}

/** An attribute, or the fallback. */
export function getAttribute(machine: Machine, args: readonly Value[]): Value {
  const [object, name, fallback] = args;
  if (args.length > 2 && hasAttribute(machine, object, name) === false) return fallback;
  const found = memberOf(machine, object, nameOf(name));
  // `getattr(configuration, "BASE_PATH", "")` reads a setting that has a default.
  const isSetting = isSettled(name) && name === name.toUpperCase() && isSettled(fallback);
  const isUnknown = optionsOf(found).every((each) => each === undefined || is("unknown", each) || is("external", each));
  return isSetting && isUnknown ? assumed(fallback, name) : found;
}

/** The class that `type(name, bases, attributes)` makes. */
export function makeClass(machine: Machine, { args: [name, bases, attributes], site }: Call): Value {
  if (!is("list", bases)) return UNKNOWN;
  const code = { name: nameOf(name) ?? "type", line: site.line, bases: [], decorators: [], members: [] };
  const { scope } = runModule(machine, site.file);
  return {
    kind: "class",
    code,
    scope,
    bases: bases.items,
    keywords: new Map(),
    statics: new Map(entriesOf(machine, attributes).entries),
  };
}

/** The built-in types that a value may have. A framework's own object, such as a URL pattern, has none of them. */
function builtInTypes(value: Value): string[] | undefined {
  if (typeof value === "string") return ["str"];
  if (is("list", value)) return ["list", "tuple"];
  if (is("table", value) && value.rich) return ["dict"];
  return value === undefined || is("native", value) || is("module", value) ? [] : undefined;
}

/** The result of `isinstance`; undefined if that is not known. */
export function isInstance({ args: [value, types], written = [] }: Call): boolean | undefined {
  const wanted = flatten(types);
  if (is("table", value) && value.of) return lineageOf(value.of).some((each) => wanted.includes(each)) || undefined;
  const given = written[1];
  const names = (Array.isArray(given) && given[0] === "list" ? given[1] : [given]).map(spellingOf);
  const own = builtInTypes(value);
  if (own?.length && own.every((name) => names.includes(name))) return true;
  const isPattern = names.some((name) => /^URL(?:Pattern|Resolver)$/.test(name));
  if (isPattern && is("native", value)) return undefined;
  const areKnown = isPattern || names.every((name) => /^(?:str|list|tuple|dict)$/.test(name));
  return own && areKnown && !own.some((name) => names.includes(name)) ? false : undefined;
}
