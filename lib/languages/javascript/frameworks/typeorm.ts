// TypeORM: entity classes with what they inherit, and `EntitySchema`.

import type { ClassValue, Framework, Machine, Reader, RouterGraph, Value } from "../../../analysis/index.ts";
import {
  classNameOf,
  decoratorsOf,
  entriesOf,
  fromClasses,
  membersOf,
  modelOf,
  nameOf,
  optionOf,
  relationField,
} from "../../../analysis/index.ts";
import { describeModel, type ModelField } from "../../../model/fields.ts";
import type { Model, Site } from "../../../model/project-map.ts";

const framework = "typeorm";

function entityOf(machine: Machine, declared: ClassValue): Model[] {
  const entity = decoratorsOf(machine, framework, declared).find(({ name }) => /^(?:View|Child)?Entity$/.test(name));
  if (!entity) return [];
  const fields = membersOf(declared).flatMap(([owner, member]): ModelField[] => {
    const { name, type } = member;
    const decorators = decoratorsOf(machine, framework, owner, member);
    const relation = decorators.find((each) =>
      /^(?:One|Many)To(?:One|Many)$|^Tree(?:Parent|Children)$/.test(each.name),
    );
    if (relation) {
      const model = relation.name.startsWith("Tree")
        ? declared.code.name
        : classNameOf(machine, relation.args[0], relation.site);
      return [relationField(name, model ?? type ?? "?", relation.name)];
    }
    const column = decorators.find((each) => /(?<!Join)Column$/.test(each.name));
    return column ? [{ name, type: type ?? nameOf(optionOf(column.args[0], "type") ?? column.args[0]) }] : [];
  });
  const [first] = entity.name === "ChildEntity" ? [] : entity.args;
  return [modelOf(declared, framework, optionOf(first, "name") ?? first, fields)];
}

function schemaOf(machine: Machine, options: Value, site: Site): Model {
  const listed = (key: string): [string, Value][] => entriesOf(machine, optionOf(options, key)).entries;
  const columns = listed("columns").map(([name, each]) => ({
    name,
    type: classNameOf(machine, optionOf(each, "type"), site),
  }));
  const relations = listed("relations").map(([name, each]) => ({
    name,
    model: classNameOf(machine, optionOf(each, "target"), site) ?? "?",
    many: nameOf(optionOf(each, "type"))?.endsWith("many"),
  }));
  const name = nameOf(optionOf(options, "name")) ?? "?";
  const table = nameOf(optionOf(options, "tableName")) ?? null;
  return describeModel({ name, ...site, framework, table }, [...columns, ...relations]);
}

function reader({ machine }: RouterGraph): Reader {
  const schemas: Model[] = [];
  return {
    call({ name }, { args, site }) {
      if (name === "EntitySchema") schemas.push(schemaOf(machine, args[0], site));
      return undefined;
    },
    models: () => [...fromClasses(machine, (declared) => entityOf(machine, declared)), ...schemas],
  };
}

/** TypeORM. */
export const typeorm: Framework = {
  id: "typeorm",
  provides: "models",
  packages: /^typeorm$/,
  passive: /^typeorm$/,
  evaluate: reader,
};
