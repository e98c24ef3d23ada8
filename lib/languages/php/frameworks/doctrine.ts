// Doctrine's entities, by their attributes.

import type { ClassValue, Machine } from "../../../analysis/index.ts";
import {
  annotationNamed,
  annotationsOf,
  fieldsOf,
  heldType,
  mainArgument,
  modelOf,
  modelsByClass,
  relationField,
} from "../../../analysis/index.ts";
import type { ModelField } from "../../../model/fields.ts";
import type { Model } from "../../../model/project-map.ts";
import { simpleName } from "./actions.ts";

const PACKAGES = /^Doctrine\\ORM\\Mapping(?:\\[A-Z]\w*)?$/;

function entityOf(machine: Machine, declared: ClassValue): Model[] {
  const own = annotationsOf(machine, declared);
  if (!annotationNamed(own, /^Entity$/, PACKAGES)) return [];
  const fields = fieldsOf(machine, declared).flatMap(({ member: { name, type }, annotations }): ModelField[] => {
    const relation = annotationNamed(annotations, /^(?:One|Many)To(?:One|Many)$/, PACKAGES);
    if (relation) {
      const target = simpleName(mainArgument(relation, "targetEntity")) ?? heldType(type?.replace(/\|null$/, ""));
      return [relationField(name, target === "self" ? declared.code.name : target, relation.name)];
    }
    const column = annotationNamed(annotations, /^(?:Column|Embedded)$/, PACKAGES);
    return column ? [{ name, type: simpleName(column.keywords.get("type"))?.toLowerCase() ?? type }] : [];
  });
  return [modelOf(declared, "doctrine", mainArgument(annotationNamed(own, /^Table$/, PACKAGES), "name"), fields)];
}

/** Doctrine's ORM. */
export const doctrine = modelsByClass("doctrine", PACKAGES, entityOf);
