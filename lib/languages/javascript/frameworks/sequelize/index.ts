// Sequelize: models from `define` and `init` with their associations, and decorated classes.

import {
  bounded,
  type Call,
  type ClassValue,
  callBack,
  chainOf,
  entriesOf,
  externalBases,
  externalMember,
  type Framework,
  is,
  type Machine,
  memberOf,
  type Native,
  nameOf,
  nativeFunction,
  noteGap,
  optionOf,
  type Reader,
  type RouterGraph,
  siteOf,
  UNKNOWN,
  type Value,
} from "../../../../analysis/index.ts";
import { describeModel, keyOfKind, type ModelField } from "../../../../model/fields.ts";
import type { Model, Site } from "../../../../model/project-map.ts";
import { filesUsing, fromClassesUsing } from "../shared/classes.ts";
import { decoratedModel, fieldOf, framework } from "./decorated.ts";

/** How a reduced program spells `.define("Name", {…})`. */
const DECLARES = /"define"\],\["\w+",\["object"/;
const ASSOCIATION = /^(?:hasOne|hasMany|belongsTo|belongsToMany)$/i;
const MODEL = /^(?:[A-Z][a-z]|db$|models$)/;

/** A model as code declares it. `holder` is what its `associate` function is on. */
interface Declared {
  name: string;
  site: Site;
  attributes: Value;
  options: Value;
  holder: Value;
}

/** The plural of a regular noun, which names an association to many that has no alias. */
function plural(noun: string): string {
  if (/[^aeiou]y$/.test(noun)) return `${noun.slice(0, -1)}ies`;
  return /(?:ss|us|x|ch|sh)$/.test(noun) ? `${noun}es` : noun.replace(/s?$/, "s");
}

function packageValue(name: string): Value {
  return externalMember({ kind: "external", package: framework, name: "" }, name);
}

/** Calls the static method with which a model's class sets itself up, such as `initModel(sequelize)`. */
function setUp(machine: Machine, model: ClassValue): void {
  const method = model.code.members.find((member) => member.static && /^init/.test(member.name));
  if (!method || !externalBases(model).some(({ name }) => name === "Model")) return;
  callBack(
    machine,
    memberOf(machine, model, method.name),
    siteOf(model),
    packageValue("sequelize"),
    packageValue("DataTypes"),
  );
}

/** A gap for each file that declares a model in a way that was not followed. */
function reportUnreadFiles(machine: Machine, models: readonly Model[]): void {
  const read = new Set(models.map(({ file }) => file));
  for (const path of filesUsing(machine, framework).filter((file) => !read.has(file))) {
    if (DECLARES.test(JSON.stringify(machine.programOf(path))))
      machine.gaps.push({ file: path, line: null, reason: "a model that is declared here could not be worked out" });
  }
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
        const many = method.endsWith("Many");
        const name = nameOf(is("table", alias) ? optionOf(alias, many ? "plural" : "singular") : alias);
        return { name: name ?? (many ? plural(target) : target), model: target, many, key: keyOfKind(method) };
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
    call({ name, subclass, parent }, call) {
      const { args, site } = call;
      const source = subclass ?? parent;
      if (ASSOCIATION.test(name) && /^[a-z]/.test(name)) associations.push({ source, method: name, call });
      if (name === "init" && subclass) {
        const model = nameOf(optionOf(args[1], "modelName")) ?? subclass.code.name;
        declared.set(subclass, {
          name: model,
          site: siteOf(subclass),
          attributes: args[0],
          options: args[1],
          holder: subclass,
        });
        return subclass;
      }
      if (name !== "define" || args.length < 2) return undefined;
      const holder = handleNamed(nameOf(args[0]) ?? "?");
      declared.set(holder, { name: holder.name ?? "?", site, attributes: args[1], options: args[2], holder });
      return holder;
    },
    parameter: {
      types: /(?:^|\.)(?:Sequelize|DataTypes)$/,
      names: /^(?:[sS]equelize|DataTypes?)$/,
      make: (_, name) => packageValue(name),
    },
    models() {
      const classes = fromClassesUsing(machine, framework, (each) => {
        const decorated = decoratedModel(machine, each);
        if (decorated.length === 0 && !declared.has(each)) setUp(machine, each);
        return decorated;
      });
      // By convention, a loader calls each model's `associate` with all the models.
      const models: Native = { kind: "native", get: handleNamed };
      for (const { holder, site } of [...declared.values()])
        bounded(machine, site.file, () => callBack(machine, memberOf(machine, holder, "associate"), site, models));
      const byPlace = new Map(
        [...declared.values()].map((each) => [`${each.site.line} ${each.site.file} ${each.name}`, each]),
      );
      const all = [...[...byPlace.values()].map(modelOf), ...classes];
      reportUnreadFiles(machine, all);
      return all;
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
