// JPA's entities, with the fields that they inherit from mapped superclasses.
import type { ClassValue, Machine } from "../../../analysis/index.ts";
import {
  annotationNamed,
  annotationsOf,
  classNameOf,
  fieldsOf,
  hasModifier,
  heldType,
  lineageOf,
  modelOf,
  modelsByClass,
  relationField,
} from "../../../analysis/index.ts";
import type { ModelField } from "../../../model/fields.ts";
import type { Model } from "../../../model/project-map.ts";

const PACKAGES = /^(?:javax|jakarta)\.persistence(?:\.Entity)?$/;

const ANNOTATIONS = /\.persistence\./;

function entityOf(machine: Machine, declared: ClassValue): Model[] {
  const own = annotationsOf(machine, declared);
  if (!annotationNamed(own, /^Entity$/, ANNOTATIONS)) return [];
  const mapped = lineageOf(declared).filter((each) =>
    annotationNamed(annotationsOf(machine, each), /^(?:Entity|MappedSuperclass)$/, ANNOTATIONS),
  );
  const fields = fieldsOf(machine, declared).flatMap(({ owner, member, annotations }): ModelField[] => {
    const { name, type } = member;
    // The annotations may be on the getter instead.
    const getter = owner.code.members.find(
      (each) => each.kind && each.name.toLowerCase().replace(/^(?:get|is)/, "") === name.toLowerCase(),
    );
    const all = [...annotations, ...(getter ? annotationsOf(machine, owner, getter) : [])];
    if (!mapped.includes(owner) || hasModifier(member, "transient") || annotationNamed(all, /^Transient$/, ANNOTATIONS))
      return [];
    const relation = annotationNamed(all, /^(?:One|Many)To(?:One|Many)$/, ANNOTATIONS);
    if (!relation) return [{ name, type }];
    const model = classNameOf(machine, relation.keywords.get("targetEntity"), relation.site) ?? heldType(type);
    return [relationField(name, model, relation.name)];
  });
  return [modelOf(declared, "jpa", annotationNamed(own, /^Table$/, ANNOTATIONS)?.keywords.get("name"), fields)];
}

/** JPA. */
export const jpa = modelsByClass("jpa", PACKAGES, entityOf);
