// Sequelize's decorated classes: those of sequelize-typescript, and those of version 7.

import type { ClassValue, Machine, Value } from "../../../../analysis/index.ts";
import { callBack, is, membersOf, nameOf, optionOf, siteOf } from "../../../../analysis/index.ts";
import { describeModel, keyOfKind, type ModelField } from "../../../../model/fields.ts";
import type { Model } from "../../../../model/project-map.ts";
import { decoratorsNamed } from "../shared/classes.ts";

/** The name that its rows show. */
export const framework = "sequelize";

const DECORATORS = ["sequelize-typescript", "@sequelize/core/decorators-legacy"];
const COLUMN = /^(?:Column|Attribute|CreatedAt|UpdatedAt|DeletedAt)$/;

/** A column from its type, or from the options that hold it. */
export function fieldOf(name: string, definition: Value): ModelField {
  const type = is("table", definition) ? optionOf(definition, "type") : definition;
  const outer = is("external", type) && /^(?:UNSIGNED|ZEROFILL|BINARY)$/.test(type.name) ? type.parent : type;
  return { name, type: is("external", outer) ? outer.name : nameOf(outer) };
}

/** The model that a decorated class is, if it is one. */
export function decoratedModel(machine: Machine, declared: ClassValue): Model[] {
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
        {
          name,
          model: is("class", target) ? target.code.name : (type ?? "?"),
          many: relation.name.endsWith("Many"),
          key: keyOfKind(relation.name),
        },
      ];
    const [column] = decoratorsNamed(machine, DECORATORS, COLUMN, owner, member);
    return column ? [{ name, type: type ?? fieldOf(name, column.args[0]).type }] : [];
  });
  const head = { name: declared.code.name, ...siteOf(declared), framework };
  return [describeModel({ ...head, table: nameOf(optionOf(table?.args[0], "tableName")) ?? null }, fields)];
}
