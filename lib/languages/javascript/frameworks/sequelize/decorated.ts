// Sequelize's decorated classes: those of sequelize-typescript, and those of version 7.

import type { ClassValue, Machine, Value } from "../../../../analysis/index.ts";
import { classNameOf, is, membersOf, modelOf, nameOf, optionOf, relationField } from "../../../../analysis/index.ts";
import type { ModelField } from "../../../../model/fields.ts";
import type { Model } from "../../../../model/project-map.ts";
import { decoratorsNamed } from "../shared/classes.ts";

/** The name that its rows show. */
export const framework = "sequelize";

const DECORATORS = ["sequelize-typescript", "@sequelize/core/decorators-legacy"];
const RELATION = /^(?:HasOne|HasMany|BelongsTo|BelongsToMany)$/;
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
    const [relation] = decoratorsNamed(machine, DECORATORS, RELATION, owner, member);
    const target = relation && classNameOf(machine, relation.args[0], relation.site);
    if (relation) return [relationField(name, target ?? type ?? "?", relation.name)];
    const [column] = decoratorsNamed(machine, DECORATORS, COLUMN, owner, member);
    return column ? [{ name, type: type ?? fieldOf(name, column.args[0]).type }] : [];
  });
  return [modelOf(declared, framework, optionOf(table?.args[0], "tableName"), fields)];
}
