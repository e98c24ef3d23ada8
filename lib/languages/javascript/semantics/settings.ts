// The packages through which code reads, validates and merges its settings.

import { VARIABLE_NAME } from "../../../analysis/extract/env.ts";
import type { Call, External, Machine, Native, Table, Value } from "../../../analysis/index.ts";
import {
  entriesOf,
  exportNamed,
  is,
  isSettled,
  markOverridable,
  memberOf,
  nameOf,
  nativeFunction,
  operate,
  optionOf,
  replaceable,
  tableOf,
  UNKNOWN,
  withDefault,
  workingFolder,
} from "../../../analysis/index.ts";
import { childOf } from "../../../base/files/paths.ts";
import { lodashName } from "./utilities.ts";

const MAX_DEPTH = 5;

/** `process.env`, where it is passed around whole. */
export const environment: Native = {
  kind: "native",
  get: (env) => ({ kind: "unknown", env }),
  spreads: true,
};

function openTable(fields: Iterable<readonly [string, Value]>): Table {
  return { ...tableOf(fields), open: true };
}

/** What a schema makes of its input. The result stands for `{ data }` and `{ value }` too. */
function parsed(machine: Machine, schema: Table, input: Value): Table {
  const fields = [...schema.fields].map(([key, fallback]): [string, Value] => {
    const given = memberOf(machine, input, key);
    if (is("table", fallback) && fallback.host) return [key, parsed(machine, fallback, given)];
    if (VARIABLE_NAME.test(key)) return [key, fallback];
    const unknown = is("unknown", given) && given.env === undefined;
    return [key, unknown ? replaceable(fallback) : operate(machine, "default", given, () => fallback)];
  });
  const result = openTable(fields);
  result.host = {
    kind: "native",
    get: (key) => (key === "data" || key === "value" || key === "output" ? result : UNKNOWN),
  };
  return result;
}

/** A validator's schema, given the defaults of its fields and the schema that it extends. */
export function makeSchema(machine: Machine, { args: [fields, base] }: Pick<Call, "args">): Table {
  const schema = openTable([base, fields].flatMap((each) => entriesOf(machine, each).entries));
  const method = (key: string): Value =>
    nativeFunction(({ args: [first] }) => {
      if (/parse|validate/i.test(key)) return parsed(machine, schema, first);
      return /^(?:extend|merge|and|keys|concat)$/.test(key) ? makeSchema(machine, { args: [first, schema] }) : schema;
    });
  schema.host = { kind: "native", get: (key) => (key === "shape" ? schema : method(key)) };
  return schema;
}

/** The settings that descriptions such as `{ default: "", env: "BASE" }` give, nested as they are. */
function described(definition: Value, variable: string | undefined, depth = 0): Value {
  if (!is("table", definition) || depth > MAX_DEPTH) return definition;
  const name = nameOf(definition.fields.get("env")) ?? variable;
  const fallback = definition.fields.get("default");
  if (definition.fields.has("default") || definition.fields.has("env"))
    return name ? withDefault(name, fallback) : replaceable(fallback);
  if (variable) return withDefault(variable, undefined);
  return openTable(
    [...definition.fields].map(([key, each]) => [
      key,
      described(each, VARIABLE_NAME.test(key) ? key : undefined, depth + 1),
    ]),
  );
}

function convict(definition: Value): Native {
  const settings = described(definition, undefined);
  const get = nativeFunction(({ args: [path] }) =>
    path === undefined ? settings : (nameOf(path)?.split(".").reduce(optionOf, settings) ?? UNKNOWN),
  );
  const self: Native = {
    kind: "native",
    get: (key) => (key === "get" || key === "getProperties" ? get : nativeFunction(() => self)),
  };
  return self;
}

/** The `config` package's `get(path)`: the value in `config/default`, which a variable or another file may replace. */
function configured(machine: Machine, { args: [path], site }: Call): Value {
  const read = (stem: string): Value => {
    const file = ["json", "js", "cjs", "ts"]
      .map((extension) => childOf(workingFolder(machine, site.file), `config/${stem}.${extension}`))
      .find((each) => machine.sources.byPath.has(each));
    return (
      file &&
      nameOf(path)
        ?.split(".")
        .reduce(optionOf, exportNamed(machine, file, "default"))
    );
  };
  const [value, variable] = [read("default"), read("custom-environment-variables")];
  if (isSettled(variable) && value !== undefined) return withDefault(variable, value);
  markOverridable(value, MAX_DEPTH);
  return replaceable(value);
}

/** env-var's `get("BASE").default("").asString()`. */
function variableReader(variable: string, fallback?: Value): Native {
  const step = (key: string, { args }: Call): Value =>
    key.startsWith("as")
      ? withDefault(variable, fallback)
      : variableReader(variable, key === "default" ? args[0] : fallback);
  return { kind: "native", get: (key) => nativeFunction((call) => step(key, call)) };
}

/** The objects merged deeply, the later over the earlier. One that is not known may replace any string before it. */
function merged(machine: Machine, objects: readonly Value[], depth = 0): Table {
  const result = tableOf([], machine.unknownConditions);
  for (const object of objects) {
    const { entries, open } = entriesOf(machine, object);
    if (open) markOverridable(result, MAX_DEPTH);
    result.open ||= open;
    for (const [key, value] of entries) {
      const old = result.fields.get(key);
      const nests = is("table", value) && !value.of && !value.host && depth < MAX_DEPTH;
      if (nests) result.fields.set(key, merged(machine, [old, value], depth + 1));
      else if (!is("unknown", value) || old === undefined) result.fields.set(key, value ?? old);
      else
        result.fields.set(
          key,
          value.env ? withDefault(value.env, old) : typeof old === "string" ? replaceable(old) : value,
        );
    }
  }
  return result;
}

function merge(machine: Machine, callee: External, { args }: Call): Value {
  const { package: from, name } = callee;
  const [first] = args;
  if (/^(?:ts-)?deepmerge(?:-ts)?$/.test(from))
    return merged(
      machine,
      name === "all" && is("list", first) ? first.items : args.slice(0, from === "deepmerge" ? 2 : undefined),
    );
  if (from === "defu") return merged(machine, args.toReversed());
  const method = lodashName(callee);
  if (!is("table", first) || !/^(?:merge|defaults(?:Deep)?)$/.test(method)) return undefined;
  return Object.assign(first, merged(machine, method === "merge" ? args : args.toReversed()), {
    unknownConditions: first.unknownConditions,
  });
}

/** The result of a call into one of these packages, or undefined. */
export function callSettings(machine: Machine, callee: External, call: Call): Value {
  const { package: from, name } = callee;
  const [first, second] = call.args;
  if (callee.call) return undefined;
  if (name === "createEnv")
    return openTable(
      ["shared", "client", "server"].flatMap((part) => entriesOf(machine, optionOf(first, part)).entries),
    );
  if (name === "cleanEnv" || name === "parseEnv") return is("table", second) ? openTable(second.fields) : undefined;
  if (from === "envsafe" && name === "envsafe") return first;
  if (from === "env-schema") return described(optionOf(optionOf(first, "schema"), "properties"), undefined);
  if (from === "convict" && name === "") return convict(first);
  if (from === "config" && name === "get") return configured(machine, call);
  if (from === "env-var" && name === "get" && isSettled(first)) return variableReader(first);
  return merge(machine, callee, call);
}
