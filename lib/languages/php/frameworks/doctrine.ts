// Doctrine's entities, by their attributes.
import {
  type Annotation,
  annotationsOf,
  type ClassValue,
  type Framework,
  fieldsOf,
  fromClasses,
  heldType,
  is,
  isFrom,
  type Machine,
  mainArgument,
  modelOf,
  nameOf,
  relationField,
  type Value,
} from "../../../analysis/index.ts";
import type { ModelField } from "../../../model/fields.ts";
import type { Model } from "../../../model/project-map.ts";

const PACKAGES = /^Doctrine\\ORM\\Mapping(?:\\[A-Z]\w*)?$/;

function named(annotations: readonly Annotation[], names: RegExp): Annotation | undefined {
  return annotations.find((each) => names.test(each.name) && isFrom(PACKAGES, each));
}

/** The last name of a class, or of a constant such as `Types::TEXT`. */
function simpleName(value: Value): string | undefined {
  return is("class", value) ? value.code.name : is("external", value) ? value.name : nameOf(value)?.split("\\").at(-1);
}

function entityOf(machine: Machine, declared: ClassValue): Model[] {
  const own = annotationsOf(machine, declared);
  if (!named(own, /^Entity$/)) return [];
  const fields = fieldsOf(machine, declared).flatMap(({ member: { name, type }, annotations }): ModelField[] => {
    const relation = named(annotations, /^(?:One|Many)To(?:One|Many)$/);
    if (relation) {
      const target = simpleName(mainArgument(relation, "targetEntity")) ?? heldType(type?.replace(/\|null$/, ""));
      return [relationField(name, target === "self" ? declared.code.name : target, relation.name)];
    }
    const column = named(annotations, /^(?:Column|Embedded)$/);
    return column ? [{ name, type: simpleName(column.keywords.get("type"))?.toLowerCase() ?? type }] : [];
  });
  return [modelOf(declared, "doctrine", mainArgument(named(own, /^Table$/), "name"), fields)];
}

/** Doctrine's ORM. */
export const doctrine: Framework = {
  id: "doctrine",
  provides: "models",
  packages: PACKAGES,
  evaluate: ({ machine }) => ({ finish: () => fromClasses(machine, (declared) => entityOf(machine, declared)) }),
};
