// Drizzle: tables, their references, and `relations`. A model has the name of the variable that holds its table.

import type { Call, Framework, Native, Reader, RouterGraph, Value } from "../../../analysis/index.ts";
import {
  bounded,
  callBack,
  calledIfFunction,
  callsOf,
  chainable,
  entriesOf,
  flatten,
  is,
  nameOf,
  nativeFunction,
  noteGap,
  optionOf,
  tableOf,
} from "../../../analysis/index.ts";
import { describeModel, type ModelField } from "../../../model/fields.ts";
import type { Site } from "../../../model/project-map.ts";

interface DrizzleTable {
  name: string | undefined;
  table: string | undefined;
  site: Site;
  columns: Value;
  /** The function that gives its indexes and keys. */
  extras: Value;
  /** Each gives fields that lead to other tables, once every module has run. */
  relations: (() => Value)[];
}

const BUILDERS: Value = { kind: "external", package: "drizzle-orm", name: "" };

function reader({ machine }: RouterGraph): Reader {
  const tables = new Map<Value, DrizzleTable>();
  const links = new Map<Value, { to: Value; many: boolean }>();
  const linkTo = (to: Value, many: boolean): Native => {
    const link: Native = { kind: "native" };
    links.set(link, { to, many });
    return link;
  };

  const declare = ({ args: [name, columns, extras], site }: Call, table = name): Value => {
    // A column stands for a link to its table, which is all that `references(() => users.id)` has to say.
    const handle: Native = { kind: "native", get: () => linkTo(handle, false) };
    tables.set(handle, { name: undefined, table: nameOf(table), site, columns, extras, relations: [] });
    return handle;
  };

  const relate = ({ args: [table, describe], site }: Call): void => {
    const helper = (many: boolean): Value => nativeFunction(({ args }) => linkTo(args[0], many));
    const helpers = tableOf(Object.entries({ one: helper(false), many: helper(true) }));
    tables.get(table)?.relations.push(() => callBack(machine, describe, site, helpers));
  };

  const relateAll = ({ args: [schema, describe], site }: Call): void => {
    const byName = new Map(entriesOf(machine, schema).entries);
    const helper = (many: boolean): Value => chainable((name) => linkTo(byName.get(name), many));
    const helpers = { ...tableOf(Object.entries({ one: helper(false), many: helper(true) })), open: true };
    const described = callBack(machine, describe, site, helpers);
    for (const [name, table] of byName) tables.get(table)?.relations.push(() => optionOf(described, name));
  };

  const targetOf = (value: Value): Omit<ModelField, "name"> => {
    const link = links.get(value);
    const target = tables.get(link?.to);
    return { model: target?.name ?? target?.table, many: link?.many };
  };

  /** What `foreignKey({ columns, foreignColumns })` says each column refers to. */
  const foreignKeys = (extras: Value, site: Site): Map<Value, Value> => {
    const stated = callBack(machine, extras, site, { kind: "native", get: (name) => name });
    const items = is("table", stated) ? [...stated.fields.values()] : flatten(stated);
    const keys = items.flatMap(callsOf).filter(({ name }) => name === "foreignKey");
    return new Map(
      keys.flatMap(({ args: [key] }) =>
        flatten(optionOf(key, "columns")).map((name) => [name, flatten(optionOf(key, "foreignColumns"))[0]] as const),
      ),
    );
  };

  const fieldsOf = ({ columns, extras, relations, site }: DrizzleTable): ModelField[] => {
    const { entries, open } = entriesOf(machine, calledIfFunction(machine, columns, site, BUILDERS));
    if (open) noteGap(machine, site, "some of this table's columns could not be worked out");
    const keys = foreignKeys(extras, site);
    const own = entries.map(([name, column]) => {
      const calls = callsOf(column);
      const reference = calls.find((each) => each.name === "references")?.args[0];
      const type = calls[0]?.name.replace(/^\w+Enum$/, "enum") ?? "?";
      const brackets = "[]".repeat(calls.filter((each) => each.name === "array").length);
      return {
        name,
        type: type + brackets,
        ...targetOf(reference ? callBack(machine, reference, site) : keys.get(name)),
      };
    });
    const related = relations.flatMap((describe) => entriesOf(machine, describe()).entries);
    const taken = new Set(own.map(({ name }) => name));
    return [
      ...own,
      ...related.filter(([name]) => !taken.has(name)).map(([name, link]) => ({ name, ...targetOf(link) })),
    ];
  };

  return {
    call({ name, parent }, call) {
      const [rename] = call.args;
      if (/^\w+TableCreator$/.test(name))
        return nativeFunction((inner) => declare(inner, callBack(machine, rename, inner.site, inner.args[0])));
      if (/^(?:\w+Table|table)$/.test(name === "withRLS" ? (parent?.name ?? "") : name) && call.args.length > 1)
        return /^(?:aliased|get|is)/.test(name) ? undefined : declare(call);
      if (name === "relations") relate(call);
      if (name.startsWith("defineRelations")) relateAll(call);
      return undefined;
    },
    models() {
      for (const { scope } of machine.instances.values()) {
        for (const [name, value] of scope.names) {
          const table = typeof value === "object" && !name.startsWith("%") ? tables.get(value) : undefined;
          if (table) table.name ??= name;
        }
      }
      return [...tables.values()].map((each) => {
        const head = {
          name: each.name ?? each.table ?? "?",
          ...each.site,
          framework: "drizzle",
          table: each.table ?? null,
        };
        return describeModel(
          head,
          bounded(machine, each.site.file, () => fieldsOf(each)),
        );
      });
    },
  };
}

/** Drizzle ORM, for every database. */
export const drizzle: Framework = {
  id: "drizzle",
  provides: "models",
  packages: /^drizzle-orm(?:\/\w+-core)?$/,
  passive: /^drizzle-orm$/,
  evaluate: reader,
};
