// Mongoose: the schemas that `model()` registers, and the `@Schema()` classes of @nestjs/mongoose.

import { membersOf } from "../../evaluate/classes.ts";
import { decoratorsOf } from "../../evaluate/decorators.ts";
import { type Machine, noteGap } from "../../evaluate/machine.ts";
import { entriesOf } from "../../evaluate/member.ts";
import type { RouterGraph } from "../../evaluate/routers/graph.ts";
import { nameOf, truthOf } from "../../evaluate/text.ts";
import {
  type Call,
  type ClassValue,
  is,
  type Native,
  nativeFunction,
  optionOf,
  tableOf,
  UNKNOWN,
  type Value,
} from "../../evaluate/values.ts";
import { describeModel, type ModelField } from "../../model/fields.ts";
import type { Model, Site } from "../../model/project-map.ts";
import type { Framework, Reader } from "../framework.ts";
import { fromClasses, siteOf } from "../readers.ts";

interface Schema {
  definitions: Value[];
  options: Value;
  site: Site;
}

const framework = "mongoose";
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

  const declare = ({ args: [definition, options], site }: Call): Value => {
    const schema: Schema = { definitions: [definition], options, site };
    const method = (key: string): Native =>
      nativeFunction(({ args }) => {
        if (key === "add") schema.definitions.push(args[0]);
        if (key === "set")
          schema.options = tableOf([...entriesOf(machine, schema.options).entries, [nameOf(args[0]) ?? "", args[1]]]);
        return handle;
      });
    const handle: Native = {
      kind: "native",
      get: (key) => (/^(?:add|index|pre|post|plugin|set)$/.test(key) ? method(key) : UNKNOWN),
    };
    schemas.set(handle, schema);
    return handle;
  };

  const resolve = ({ args: [name, given, collection], site }: Call): Model[] => {
    const schema = schemas.get(given) ?? { definitions: [given], options: undefined, site };
    const parts = schema.definitions.map((definition) => entriesOf(machine, definition));
    if (parts.some(({ open }) => open))
      noteGap(machine, schema.site, "some of this model's fields could not be worked out");
    const fields = parts.flatMap(({ entries }) =>
      entries.flatMap(([key, definition]) => [
        { name: key, ...describe(definition) },
        ...nestedReferences(key, definition),
      ]),
    );
    const model = modelOf(nameOf(name) ?? "?", schema.site, schema.options, fields);
    return [{ ...model, table: nameOf(collection) ?? model.table }];
  };

  return {
    call({ name, package: from }, call) {
      if (from === NEST) return undefined;
      const [, schema] = call.args;
      const isNests = is("external", schema) && schema.package === NEST;
      if ((name === "model" || name === "discriminator") && schema !== undefined && !isNests) registered.push(call);
      return name === "Schema" ? declare(call) : undefined;
    },
    finish: () => [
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
