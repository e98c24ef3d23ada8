// Go's structs. A field that no followed code has set is worked out from its declared type.

import type { ClassValue, Machine, Native, Table, Value } from "../../../analysis/index.ts";
import {
  assumed,
  callValue,
  callWith,
  evaluate,
  flatten,
  is,
  listOf,
  memberOf,
  rebind,
  replaceable,
  routerOf,
  UNKNOWN,
  unlessSecret,
  valueIn,
  withinBounds,
} from "../../../analysis/index.ts";
import type { MemberCode } from "../../../model/program.ts";
import type { Site } from "../../../model/project-map.ts";
import { homeOf } from "./packages.ts";

/** An instance of a struct. */
export interface Struct extends Native {
  type: ClassValue;
  fields: Map<string, Value>;
}

/** How an instance came to be: as a literal that nothing can change, as any other literal, or in code not followed. */
type Origin = "final" | "literal" | "unknown";

/** For each struct, the latest instance that was given a router. It stands in where an instance is injected. */
const holders = new WeakMap<ClassValue, Struct>();

const standIns = new WeakSet<Native>();

/** Whether a value was made up for a field, from its type alone. */
export function isStandIn(value: Value): boolean {
  return is("native", value) && standIns.has(value);
}

/** Whether a value is a router, or holds one as `http.Server` and a struct that embeds one do. */
function holdsRouter(value: Value): boolean {
  if (isStruct(value)) return [...value.fields.values()].some((field) => routerOf(field) && !isStandIn(field));
  const inner = is("external", value) ? [...(value.call?.keywords.values() ?? [])] : [];
  return [...flatten(value), ...inner].some(routerOf);
}

/** Whether a value is an instance of a struct. */
export function isStruct(value: Value): value is Struct {
  return is("native", value) && "type" in value;
}

/** The declared type of a field. */
export function fieldType(machine: Machine, { scope }: ClassValue, { value = null }: MemberCode): Value {
  return evaluate(machine, scope, value);
}

/** A method of a type, not yet bound. */
export function methodOf(machine: Machine, { code, scope }: ClassValue, name: string): Value {
  const home = homeOf(machine, scope.file, ".", `${code.name}.${name}`);
  return home && valueIn(home, `${code.name}.${name}`);
}

function unsetText({ name, modifiers }: MemberCode, origin: Origin): Value {
  if (origin === "final") return "";
  const fallback = modifiers?.find((each) => each.startsWith("default:"))?.slice("default:".length);
  if (fallback !== undefined) return unlessSecret(name, assumed(fallback, name));
  return origin === "literal" && /prefix|group/i.test(name) ? replaceable("") : UNKNOWN;
}

/** Makes an instance whose fields are not yet set. */
export function structOf(machine: Machine, type: ClassValue, origin: Origin): Struct {
  const fields = new Map<string, Value>();
  const holder = { unknownConditions: machine.unknownConditions };
  const { members } = type.code;
  const read = (field: MemberCode): Value => {
    if (fields.has(field.name)) return fields.get(field.name);
    if (field.type === "string") return unsetText(field, origin);
    if (field.type?.startsWith("[]") && origin !== "unknown") return { ...listOf([]), loose: true };
    const value = typedValue(machine, fieldType(machine, type, field), { file: type.scope.file, line: field.line });
    if (!is("native", value)) return value;
    standIns.add(value);
    fields.set(field.name, value);
    return value;
  };
  const embedded = (): Value[] => members.filter(({ modifiers }) => modifiers?.includes("embedded")).map(read);
  const lookUp = (key: string): Value => {
    const field = members.find(({ name }) => name === key);
    if (field) return read(field);
    const method = methodOf(machine, type, key);
    if (is("function", method)) return { ...method, self };
    const promoted = embedded().map((each) => withinBounds(machine, () => memberOf(machine, each, key)));
    return promoted.find((each) => !is("unknown", each) && !is("external", each)) ?? UNKNOWN;
  };
  let depth = 0;
  const self: Struct = {
    kind: "native",
    type,
    fields,
    get(key) {
      // A struct can embed a pointer to its own type.
      if (depth > 0) return UNKNOWN;
      depth++;
      const value = lookUp(key);
      depth--;
      return value;
    },
    set(key, value) {
      const owner = members.some(({ name }) => name === key) ? undefined : embedded().find(isStruct);
      if (owner && owner.type !== type) return owner.set?.(key, value);
      rebind(machine, holder, fields, key, value);
      if (holdsRouter(value)) holders.set(type, self);
    },
  };
  return self;
}

/** A value of which only the type is known: an instance of a struct, a stand-in for a router, or else unknown. */
export function typedValue(machine: Machine, type: Value, site: Site): Value {
  if (is("class", type))
    return type.code.modifiers ? UNKNOWN : (holders.get(type) ?? structOf(machine, type, "unknown"));
  const made = is("external", type) ? callValue(machine, type, callWith({ site })) : undefined;
  return is("native", made) ? made : UNKNOWN;
}

/** The value of a composite literal. Its `elements` are by key or by position. */
export function literalOf(machine: Machine, type: Value, elements: Table, site: Site, isFinal: boolean): Value {
  const item = (of: Value, value: Value): Value =>
    is("table", value) && !value.rich
      ? withinBounds(machine, () => literalOf(machine, of, value, site, isFinal))
      : value;
  const entries = [...elements.fields];
  // A function goes by its maker's name rather than by its place in a table.
  for (const [key, value] of entries)
    if (is("function", value) && value.madeBy && value.name === key) delete value.name;
  if (is("list", type))
    return {
      ...listOf(entries.map(([, value]) => item(type.items[0], value))),
      unknownConditions: machine.unknownConditions,
    };
  if (is("table", type)) {
    const fields = new Map(entries.map(([key, value]) => [key, item(type.fields.get("item"), value)]));
    return { ...elements, fields, rich: true };
  }
  if (is("external", type)) return callValue(machine, type, { args: [], keywords: elements.fields, site });
  if (!is("class", type)) return UNKNOWN;
  const struct = structOf(machine, type, isFinal ? "final" : "literal");
  // The switches among settings are only defaults, over which a file or the environment is read.
  const isSettings = !isFinal && /(?:Conf(?:ig\w*)?|Settings)$/i.test(type.code.name);
  for (const [key, value] of entries)
    struct.set?.(
      type.code.members[Number(key)]?.name ?? key,
      isSettings && typeof value === "boolean" ? UNKNOWN : value,
    );
  return struct;
}
