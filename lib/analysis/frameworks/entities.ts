// Reads models that are classes with typed fields.

import { describeModel, keyOfKind, type ModelField } from "../../model/fields.ts";
import type { MemberCode } from "../../model/program.ts";
import type { Model, Site } from "../../model/project-map.ts";
import { membersOf } from "../evaluate/classes.ts";
import type { Machine } from "../evaluate/machine.ts";
import { nameOf } from "../evaluate/text.ts";
import { type ClassValue, is, type Value } from "../evaluate/values.ts";
import { type Annotation, annotationsOf } from "./annotations.ts";
import type { Framework } from "./framework.ts";
import { calledIfFunction, declaredName, fromClasses, siteOf } from "./readers.ts";

/** A field of a class, its own or inherited. */
export interface Field {
  owner: ClassValue;
  member: MemberCode;
  annotations: Annotation[];
}

/** The fields that instances of a class have, the inherited first. */
export function fieldsOf(machine: Machine, declared: ClassValue): Field[] {
  return membersOf(declared)
    .filter(([, member]) => member.kind !== "method" && !member.static)
    .map(([owner, member]) => ({ owner, member, annotations: annotationsOf(machine, owner, member) }));
}

/** The simple name of what a type holds: `Tag` for `Tag`, `Tag?`, `[]*model.Tag`, `List<Tag>` and `Map<String, Tag>`. */
export function heldType(type = ""): string {
  return type.match(/[\p{L}_][\p{L}\d_]*/gu)?.at(-1) ?? "?";
}

/** The model of a class. `table` counts only if it is a known string. */
export function modelOf(declared: ClassValue, framework: string, table: Value, fields: readonly ModelField[]): Model {
  return describeModel(
    { name: declared.code.name, ...siteOf(declared), framework, table: nameOf(table) ?? null },
    fields,
  );
}

/** The simple name of the class that a value refers to, as `() => User`, `User.class` and `"User"` do. */
export function classNameOf(machine: Machine, given: Value, site: Site): string | undefined {
  const target = calledIfFunction(machine, given, site);
  return is("native", target) ? target.name : declaredName(target);
}

/** A relation, by a kind such as `OneToMany`. */
export function relationField(name: string, model: string, kind: string): ModelField {
  return { name, model, many: /Many$|Children$/.test(kind), key: keyOfKind(kind) };
}

/** A framework whose models are found by looking at each class, once all code has run. */
export function modelsByClass(
  id: string,
  packages: RegExp,
  modelsOf: (machine: Machine, declared: ClassValue) => Model[],
): Framework {
  return {
    id,
    provides: "models",
    packages,
    evaluate: ({ machine }) => ({ models: () => fromClasses(machine, (declared) => modelsOf(machine, declared)) }),
  };
}
