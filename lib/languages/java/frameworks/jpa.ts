// JPA's entities, with the fields that they inherit from mapped superclasses.
import {
  type Annotation,
  annotationsOf,
  type ClassValue,
  classNameOf,
  type Framework,
  fieldsOf,
  fromClasses,
  hasModifier,
  heldType,
  isFrom,
  lineageOf,
  type Machine,
  modelOf,
  relationField,
} from "../../../analysis/index.ts";
import type { ModelField } from "../../../model/fields.ts";
import type { Model } from "../../../model/project-map.ts";

const PACKAGES = /^(?:javax|jakarta)\.persistence(?:\.Entity)?$/;

function named(annotations: readonly Annotation[], names: RegExp): Annotation | undefined {
  return annotations.find((each) => names.test(each.name) && isFrom(/\.persistence\./, each));
}

function entityOf(machine: Machine, declared: ClassValue): Model[] {
  const own = annotationsOf(machine, declared);
  if (!named(own, /^Entity$/)) return [];
  const mapped = lineageOf(declared).filter((each) =>
    named(annotationsOf(machine, each), /^(?:Entity|MappedSuperclass)$/),
  );
  const fields = fieldsOf(machine, declared).flatMap(({ owner, member, annotations }): ModelField[] => {
    const { name, type } = member;
    // The annotations may be on the getter instead.
    const getter = owner.code.members.find(
      (each) => each.kind && each.name.toLowerCase().replace(/^(?:get|is)/, "") === name.toLowerCase(),
    );
    const all = [...annotations, ...(getter ? annotationsOf(machine, owner, getter) : [])];
    if (!mapped.includes(owner) || hasModifier(member, "transient") || named(all, /^Transient$/)) return [];
    const relation = named(all, /^(?:One|Many)To(?:One|Many)$/);
    if (!relation) return [{ name, type }];
    const model = classNameOf(machine, relation.keywords.get("targetEntity"), relation.site) ?? heldType(type);
    return [relationField(name, model, relation.name)];
  });
  return [modelOf(declared, "jpa", named(own, /^Table$/)?.keywords.get("name"), fields)];
}

/** JPA. */
export const jpa: Framework = {
  id: "jpa",
  provides: "models",
  packages: PACKAGES,
  evaluate: ({ machine }) => ({ finish: () => fromClasses(machine, (declared) => entityOf(machine, declared)) }),
};
