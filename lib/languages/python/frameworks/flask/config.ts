// Flask's `app.config`, through which an application may read a prefix.

import type { Call, Machine, Native, Value } from "../../../../analysis/index.ts";
import {
  assumed,
  entriesOf,
  initialValue,
  is,
  isSettled,
  membersOf,
  nameOf,
  nativeFunction,
  UNKNOWN,
} from "../../../../analysis/index.ts";
import { importDotted } from "../../semantics/modules.ts";

/** The settings in a class, a module, an object or a dictionary, or in what a dotted name stands for. */
function settingsIn(machine: Machine, source: Value, file: string): [string, Value][] {
  const holder = isSettled(source) ? importDotted(machine, file, source) : source;
  if (!is("class", holder)) return entriesOf(machine, holder).entries;
  return membersOf(holder).map(([owner, member]) => [member.name, initialValue(machine, owner, member)]);
}

/** An empty config. A deployment can override any setting, so each string in it is an assumption. */
export function flaskConfig(machine: Machine): Native {
  const settings = new Map<string | undefined, Value>();
  const set = (key: string, value: Value): void =>
    void settings.set(key, isSettled(value) ? assumed(value, key) : typeof value === "string" ? value : UNKNOWN);
  const load = nativeFunction(({ args, keywords, site }: Call) => {
    for (const [key, value] of [...settingsIn(machine, args[0], site.file), ...keywords]) set(key, value);
    return undefined;
  });
  const read = nativeFunction(({ args: [key, fallback] }) => {
    return settings.get(nameOf(key)) ?? (isSettled(fallback) ? assumed(fallback, nameOf(key)) : UNKNOWN);
  });
  const get = (key: string): Value =>
    /^(?:from_object|from_mapping|update)$/.test(key) ? load : key === "get" ? read : (settings.get(key) ?? UNKNOWN);
  return { kind: "native", get, set };
}
