// C#'s rules for the evaluator.

import type { Call, External, Machine, Semantics, Value } from "../../../analysis/index.ts";
import {
  builtIns,
  concatenate,
  externalBases,
  flatten,
  is,
  isSettled,
  listOf,
  methodOfUnknown,
  namespaceSemantics,
  negate,
  textOf,
  topLevel,
  UNKNOWN,
} from "../../../analysis/index.ts";
import { settingAtDefault } from "../../../analysis/tree-sitter/sub-paths.ts";
import { byName } from "../../../base/by-name.ts";
import { naming } from "../names.ts";
import { projectsOf } from "../projects.ts";
import { callExtension } from "./extensions.ts";
import { reflect, typeOf, typesFrom } from "./reflection.ts";

/** The field in which an instance keeps the arguments that it gave to the constructor of a package's class. */
export const BASE_ARGUMENTS = "%base";

/** The files that declare the parts of a class which a file declares. The first has the whole class. */
export function filesOfParts({ sources }: Machine, file: string, name: string): readonly string[] {
  const whole = sources.byPath.get(file)?.outline.declares?.find((each) => `.${each}`.endsWith(`.${name}`));
  if (whole === undefined) return [file];
  const { homeOf } = projectsOf(sources);
  return (
    sources
      .namesakes(whole)
      .get(whole)
      ?.filter((path) => homeOf(path) === homeOf(file)) ?? [file]
  );
}

function otherParts(machine: Machine, { args: [name], site }: Call): Value {
  const [first, ...others] = filesOfParts(machine, site.file, String(name));
  return listOf(first === site.file ? others.map((file) => topLevel(machine, file, String(name))) : []);
}

const intrinsicNamed = builtIns({
  "%otherParts": otherParts,
  "%setting": (_, call) => settingAtDefault(call),
  "%method": methodOfUnknown,
  "%typeof": (machine, { args }) => typeOf(machine, args[0]),
  "%types": (machine, { site }) => typesFrom(machine, site.file),
  "%matches": () => UNKNOWN,
});

/** `string.Format("{0}/{1}", …)`. */
function format([template, ...values]: readonly Value[]): Value {
  if (!isSettled(template)) return UNKNOWN;
  const parts = template.split(/\{(\d+)\}/);
  return concatenate(parts.map((part, at) => (at % 2 === 1 ? values[Number(part)] : part.replace(/([{}])\1/g, "$1"))));
}

const STRING_FUNCTIONS = byName<(args: Value[]) => Value>({
  Format: format,
  "IsNullOrEmpty IsNullOrWhiteSpace": ([text]) => negate(text),
  Concat: (args) => concatenate(args),
  Join: ([separator, ...parts]) => concatenate(parts.flatMap(flatten), textOf(separator)),
});

function libraryCall(machine: Machine, { name, parent, instance }: External, call: Call): Value {
  if (instance) return void (call.args.length > 0 && instance.fields.set(BASE_ARGUMENTS, listOf(call.args)));
  const ofStrings = /^string$/i.test(parent?.name ?? "") ? STRING_FUNCTIONS.get(name) : undefined;
  if (ofStrings) return ofStrings(call.args);
  return reflect(machine, name, call) ?? (parent && callExtension(machine, parent, name, call)?.value);
}

const rules = namespaceSemantics(naming, {
  replacesAll: true,
  global: (machine, _, name) => intrinsicNamed(machine, name),
  libraryCall,
  libraryMember: (_, { name }, key) => (/^string$/i.test(name) && key === "Empty" ? "" : undefined),
});

/** A name's value. A package's attribute goes by its short name, and the project's own may have no suffix at all. */
function named(machine: Machine, file: string, name: string): Value {
  const value = rules.global(machine, file, name);
  if (!is("external", value) || !/.Attribute$/.test(value.name)) return value;
  const own = rules.global(machine, file, name.replace(/Attribute$/, ""));
  const isAttribute = is("class", own) && externalBases(own).some((base) => base.package.endsWith("Attribute"));
  return isAttribute ? own : { ...value, name: value.name.replace(/Attribute$/, "") };
}

/** The rules. */
export const semantics: Semantics = { ...rules, global: named };
