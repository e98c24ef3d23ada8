// Sequelize: models from `define` and `init` with their associations, and the classes of sequelize-typescript.

import { membersOf } from "../../evaluate/classes.ts";
import { bounded, type Machine, noteGap } from "../../evaluate/machine.ts";
import { entriesOf, memberOf } from "../../evaluate/member.ts";
import type { RouterGraph } from "../../evaluate/routers/graph.ts";
import { chainOf } from "../../evaluate/spelling.ts";
import { nameOf } from "../../evaluate/text.ts";
import {
  type Call,
  type ClassValue,
  externalMember,
  is,
  type Native,
  nativeFunction,
  optionOf,
  UNKNOWN,
  type Value,
} from "../../evaluate/values.ts";
import { describeModel, type ModelField } from "../../model/fields.ts";
import type { Model, Site } from "../../model/project-map.ts";
import type { Framework, Reader } from "../framework.ts";
import { callBack, siteOf } from "../readers.ts";
import { decoratorsNamed, fromClassesUsing } from "./shared/classes.ts";

const framework = "sequelize";
const DECORATORS = ["sequelize-typescript", "@sequelize/core/decorators-legacy"];
const ASSOCIATION = /^(?:hasOne|hasMany|belongsTo|belongsToMany)$/i;
const MODEL = /^(?:[A-Z][a-z]|db$|models$)/;
const COLUMN = /^(?:Column|Attribute|CreatedAt|UpdatedAt|DeletedAt)$/;

/** A model as code declares it. `holder` is what its `associate` function is on. */
interface Declared {
  name: string;
  site: Site;
  attributes: Value;
  options: Value;
  holder: Value;
}

function fieldOf(name: string, definition: Value): ModelField {
  const type = is("table", definition) ? optionOf(definition, "type") : definition;
  const outer = is("external", type) && /^(?:UNSIGNED|ZEROFILL|BINARY)$/.test(type.name) ? type.parent : type;
  return { name, type: is("external", outer) ? outer.name : nameOf(outer) };
}

function decoratedModel(machine: Machine, declared: ClassValue): Model[] {
  const [table] = decoratorsNamed(machine, DECORATORS, /^Table$/, declared);
  const own = declared.code.members.some(
    (member) => decoratorsNamed(machine, DECORATORS, /^Attribute$/, declared, member).length > 0,
  );
  if (!table && !own) return [];
  const fields = membersOf(declared).flatMap(([owner, member]): ModelField[] => {
    const { name, type } = member;
    const [relation] = decoratorsNamed(
      machine,
      DECORATORS,
      /^(?:HasOne|HasMany|BelongsTo|BelongsToMany)$/,
      owner,
      member,
    );
    const target = relation && callBack(machine, relation.args[0], relation.site);
    if (relation)
      return [
        { name, model: is("class", target) ? target.code.name : (type ?? "?"), many: relation.name.endsWith("Many") },
      ];
    const [column] = decoratorsNamed(machine, DECORATORS, COLUMN, owner, member);
    return column ? [{ name, type: type ?? fieldOf(name, column.args[0]).type }] : [];
  });
  const head = { name: declared.code.name, ...siteOf(declared), framework };
  return [describeModel({ ...head, table: nameOf(optionOf(table?.args[0], "tableName")) ?? null }, fields)];
}

function reader({ machine }: RouterGraph): Reader {
  const declared = new Map<Value, Declared>();
  const associations: { source: Value; method: string; call: Call }[] = [];

  /** What `define` returns, and what stands for a model in the `models` of an `associate` function. */
  const handleNamed = (name: string): Native => {
    const assigned = new Map<string, Value>();
    const associate = (method: string): Value =>
      nativeFunction((call) => void associations.push({ source: self, method, call }));
    const self: Native = {
      kind: "native",
      name,
      get: (key) => (ASSOCIATION.test(key) ? associate(key) : (assigned.get(key) ?? UNKNOWN)),
      set: (key, value) => void assigned.set(key, value),
    };
    return self;
  };

  const nameFor = (value: Value): string | undefined =>
    declared.get(value)?.name ??
    (is("class", value) ? value.code.name : is("native", value) || is("external", value) ? value.name : undefined);

  const relationsOf = (model: string): ModelField[] =>
    associations
      .filter(({ source }) => nameFor(source)?.toLowerCase() === model.toLowerCase())
      .map(({ method, call: { args, written } }) => {
        const target = nameFor(args[0]) ?? chainOf(written?.[0]).at(-1) ?? "?";
        const alias = optionOf(args[1], "as");
        return {
          name: nameOf(is("table", alias) ? optionOf(alias, "plural") : alias) ?? target,
          model: target,
          many: method.endsWith("Many"),
        };
      });

  const modelOf = ({ name, site, attributes, options }: Declared): Model => {
    const { entries, open } = entriesOf(machine, attributes);
    if (open) noteGap(machine, site, "some of this model's fields could not be worked out");
    const table = nameOf(optionOf(options, "tableName")) ?? null;
    return describeModel({ name, ...site, framework, table }, [
      ...entries.map((entry) => fieldOf(...entry)),
      ...relationsOf(name),
    ]);
  };

  return {
    call({ name, heir, parent }, call) {
      const { args, site } = call;
      const source = heir ?? parent;
      if (ASSOCIATION.test(name) && /^[a-z]/.test(name)) associations.push({ source, method: name, call });
      if (name === "init" && heir) {
        const model = nameOf(optionOf(args[1], "modelName")) ?? heir.code.name;
        declared.set(heir, { name: model, site: siteOf(heir), attributes: args[0], options: args[1], holder: heir });
        return heir;
      }
      if (name !== "define" || args.length < 2) return undefined;
      const holder = handleNamed(nameOf(args[0]) ?? "?");
      declared.set(holder, { name: holder.name ?? "?", site, attributes: args[1], options: args[2], holder });
      return holder;
    },
    parameter: {
      types: /(?:^|\.)(?:Sequelize|DataTypes)$/,
      names: /^(?:[sS]equelize|DataTypes?)$/,
      make: (_, name) => externalMember({ kind: "external", package: framework, name: "" }, name),
    },
    finish() {
      // By convention, a loader calls each model's `associate` with all the models.
      const models: Native = { kind: "native", get: handleNamed };
      for (const { holder, site } of [...declared.values()])
        bounded(machine, site.file, () => callBack(machine, memberOf(machine, holder, "associate"), site, models));
      const byPlace = new Map(
        [...declared.values()].map((each) => [`${each.site.line} ${each.site.file} ${each.name}`, each]),
      );
      return [
        ...[...byPlace.values()].map(modelOf),
        ...fromClassesUsing(machine, framework, (each) => decoratedModel(machine, each)),
      ];
    },
  };
}

/** Sequelize 6 and 7. */
export const sequelize: Framework = {
  id: framework,
  provides: "models",
  packages: /^(?:sequelize|sequelize-typescript|@sequelize\/core(?:\/decorators-legacy)?)$/,
  passive: /typescript|decorators/,
  names: /^(?:Sequelize|Model|DataTypes|Table|Attribute|default|\*)$/,
  calls: {
    define: /^(?:sequelize|db|connection)$/i,
    hasMany: MODEL,
    belongsTo: MODEL,
    hasOne: MODEL,
    belongsToMany: MODEL,
  },
  evaluate: reader,
};
