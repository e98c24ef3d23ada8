// Mongoose: the schemas that `model()` registers, and the `@Schema()` classes of @nestjs/mongoose.

import {
  type Call,
  type ClassValue,
  callBack,
  decoratorsOf,
  defaultOf,
  entriesOf,
  type Framework,
  flatten,
  fromClasses,
  is,
  type Machine,
  membersOf,
  type Native,
  nameOf,
  nativeFunction,
  noteGap,
  optionOf,
  type Reader,
  type RouterGraph,
  siteOf,
  tableOf,
  truthOf,
  UNKNOWN,
  type Value,
} from "../../../analysis/index.ts";
import { describeModel, type ModelField } from "../../../model/fields.ts";
import type { Model, Site } from "../../../model/project-map.ts";

interface Schema {
  definitions: Value[];
  /** The names of the fields that were taken out again. */
  removed: Value[];
  options: Value;
  site: Site;
}

const framework = "mongoose";
const ADDS_NO_FIELD = /paginat|lean|populate|valid|hidden|json|cache/i;
const NEST = "@nestjs/mongoose";

/** What a definition says: `String`, `[String]`, `{ type, ref }`, or a nested object. */
function describe(definition: Value, depth = 0): Omit<ModelField, "name"> {
  if (depth > 8) return {};
  if (is("list", definition)) {
    const item = describe(definition.items[0], depth + 1);
    return { ...item, type: `${item.type ?? "Mixed"}[]`, many: true };
  }
  if (is("external", definition)) return { type: definition.name };
  if (is("class", definition)) return { type: definition.code.name };
  if (!is("table", definition))
    return { type: is("native", definition) ? (definition.name ?? "Object") : nameOf(definition) };
  const ref = definition.fields.get("ref");
  const model = is("class", ref) ? ref.code.name : nameOf(ref);
  const typed = definition.fields.has("type") ? describe(definition.fields.get("type"), depth + 1) : { type: "Object" };
  return model ? { ...typed, model } : typed;
}

/** The references inside a nested object or a list of them, under their dotted paths. */
function nestedReferences(name: string, definition: Value, depth = 0): ModelField[] {
  const many = is("list", definition);
  const inner = many ? definition.items[0] : definition;
  if (depth > 3 || !is("table", inner) || inner.fields.has("type")) return [];
  return [...inner.fields].flatMap(([key, value]) => {
    const path = `${name}.${key}`;
    const own = describe(value);
    const found = own.model
      ? [{ name: path, model: own.model, many: own.many }]
      : nestedReferences(path, value, depth + 1);
    return found.map((field) => ({ ...field, many: many || field.many }));
  });
}

function modelOf(name: string, site: Site, options: Value, fields: ModelField[]): Model {
  const timestamps = optionOf(options, "timestamps");
  const stamps = (truthOf(timestamps) ? ["createdAt", "updatedAt"] : []).flatMap((field) => {
    const renamed = optionOf(timestamps, field);
    return renamed === false ? [] : { name: nameOf(renamed) ?? field, type: "Date" };
  });
  const table = nameOf(optionOf(options, "collection")) ?? null;
  return describeModel({ name, ...site, framework, table }, [...fields, ...stamps]);
}

function classModel(machine: Machine, declared: ClassValue): Model[] {
  const decorator = decoratorsOf(machine, NEST, declared).find(({ name }) => name === "Schema");
  // A schema without an id is only ever a part of another.
  if (!decorator || optionOf(decorator.args[0], "_id") === false) return [];
  const fields = membersOf(declared).flatMap(([owner, member]) =>
    decoratorsOf(machine, NEST, owner, member).map(({ args }) => {
      const described = describe(args[0]);
      return { ...described, name: member.name, type: member.type ?? described.type };
    }),
  );
  return [modelOf(declared.code.name, siteOf(declared), decorator.args[0], fields)];
}

function reader({ machine }: RouterGraph): Reader {
  const schemas = new Map<Value, Schema>();
  const registered: Call[] = [];

  const globalPlugins: Value[][] = [];

  /** What a definition, a schema or a list of them adds, with a prefix before each name. */
  const definitionsOf = (given: Value, prefix?: Value): Value[] => {
    const all = flatten(given).flatMap((each) => schemas.get(each)?.definitions ?? [each]);
    if (typeof prefix !== "string") return all;
    return all.map((each) =>
      is("table", each)
        ? { ...each, fields: new Map([...each.fields].map(([key, value]) => [prefix + key, value])) }
        : each,
    );
  };

  /** A plugin of the project is run. What any other adds is not known. */
  const applyPlugin = (given: Value, schema: Value, options: Value, site: Site): void => {
    const plugin = defaultOf(machine, given);
    if (is("function", plugin)) callBack(machine, plugin, site, schema, options);
    else if (!is("external", plugin))
      noteGap(machine, site, "this plugin could not be worked out: fields may be missing");
    else if (!ADDS_NO_FIELD.test(plugin.package))
      noteGap(machine, site, `any fields that ${plugin.package} adds are not listed`);
  };

  const declare = ({ args: [definition, options], site }: Pick<Call, "args" | "site">): Value => {
    const schema: Schema = { definitions: definitionsOf(definition), removed: [], options, site };
    const method = (key: string): Native =>
      nativeFunction(({ args, site }) => {
        if (key === "add") schema.definitions.push(...definitionsOf(args[0], args[1]));
        if (key === "path" && args.length > 1) schema.definitions.push(tableOf([[nameOf(args[0]) ?? "?", args[1]]]));
        if (key === "remove") schema.removed.push(...flatten(args[0]));
        if (key === "plugin") applyPlugin(args[0], handle, args[1], site);
        if (key === "clone") return declare({ args: [handle, schema.options], site });
        if (key === "set")
          schema.options = tableOf([...entriesOf(machine, schema.options).entries, [nameOf(args[0]) ?? "", args[1]]]);
        return handle;
      });
    const handle: Native = {
      kind: "native",
      get: (key) => (/^(?:add|clone|index|path|pre|post|plugin|remove|set)$/.test(key) ? method(key) : UNKNOWN),
    };
    schemas.set(handle, schema);
    return handle;
  };

  const resolve = ({ args: [name, given, collection], site }: Call): Model[] => {
    if (schemas.has(given)) for (const [plugin, options] of globalPlugins) applyPlugin(plugin, given, options, site);
    const schema = schemas.get(given) ?? { definitions: [given], removed: [], options: undefined, site };
    const parts = schema.definitions.map((definition) => entriesOf(machine, definition));
    if (parts.some(({ open }) => open))
      noteGap(machine, schema.site, "some of this model's fields could not be worked out");
    const fields = parts.flatMap(({ entries }) =>
      entries.flatMap(([key, definition]) => [
        { name: key, ...describe(definition) },
        ...nestedReferences(key, definition),
      ]),
    );
    const kept = new Map(
      fields.filter((field) => !schema.removed.includes(field.name)).map((field) => [field.name, field]),
    );
    const model = modelOf(nameOf(name) ?? "?", schema.site, schema.options, [...kept.values()]);
    return [{ ...model, table: nameOf(collection) ?? model.table }];
  };

  return {
    call({ name, package: from }, call) {
      if (from === NEST) return undefined;
      const [, schema] = call.args;
      if (name === "plugin") globalPlugins.push(call.args);
      const isNests = is("external", schema) && schema.package === NEST;
      if ((name === "model" || name === "discriminator") && schema !== undefined && !isNests) registered.push(call);
      return name === "Schema" ? declare(call) : undefined;
    },
    models: () => [
      ...registered.flatMap(resolve),
      ...fromClasses(machine, (declared) => classModel(machine, declared)),
    ],
  };
}

/** Mongoose. */
export const mongoose: Framework = {
  id: "mongoose",
  provides: "models",
  packages: /^(?:mongoose|@nestjs\/mongoose)$/,
  evaluate: reader,
};
