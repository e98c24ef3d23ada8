// Entity Framework: the classes that a context has a set of or configures, and those that they lead to.
import type { Call, ClassValue, Framework, Machine, Reader, Value } from "../../../analysis/index.ts";
import {
  annotationsOf,
  evaluate,
  externalBases,
  fieldsOf,
  fromClasses,
  hasModifier,
  heldType,
  is,
  mainArgument,
  modelOf,
} from "../../../analysis/index.ts";
import type { ModelField } from "../../../model/fields.ts";
import type { Model } from "../../../model/project-map.ts";
import { ofKind } from "./attributes.ts";

const COLLECTION = /^(?:[\w.]*\.)?I?(?:ReadOnly|Observable)?(?:List|Collection|Enumerable|HashSet|Set)</;

/** A call of `Entity`, `ToTable` or `Ignore`, whose first argument is the entity. */
type Setting = Call & { name: string };

/** The project's class that a declared type names or holds. */
function classIn(machine: Machine, owner: ClassValue, type = ""): ClassValue | undefined {
  const found = evaluate(machine, owner.scope, ["id", /([\p{L}\d_.]+)\W*$/u.exec(type)?.[1] ?? ""]);
  return is("class", found) && !hasModifier(found.code, "interface") ? found : undefined;
}

/** The entities that a class has a set of, each with the name of the set. */
function setsOf(machine: Machine, context: ClassValue): [ClassValue, string][] {
  return context.code.members.flatMap(({ name, type }): [ClassValue, string][] => {
    const entity = type?.includes("DbSet<") ? classIn(machine, context, type) : undefined;
    return entity ? [[entity, name]] : [];
  });
}

/** The users and roles of ASP.NET Identity, whose sets are in a package's context. */
function isIdentity(declared: ClassValue): boolean {
  return externalBases(declared).some(({ name }) => name === "IdentityUser" || name === "IdentityRole");
}

function modelsOf(machine: Machine, settings: readonly Setting[]): Model[] {
  const sets = new Map(fromClasses(machine, (declared) => setsOf(machine, declared)));
  const configured = settings.map(({ args }) => args[0]).filter((each) => is("class", each));
  const entities = new Set([...sets.keys(), ...configured, ...machine.classes.filter(isIdentity)]);
  const given = (entity: ClassValue, call: string): Value[] =>
    settings.filter(({ name, args }) => name === call && args[0] === entity).map(({ args }) => args[1]);

  const fieldsIn = (entity: ClassValue): ModelField[] =>
    fieldsOf(machine, entity).flatMap(({ owner, member, annotations }): ModelField[] => {
      const { name, type = "" } = member;
      const isIgnored = ofKind(annotations, "NotMapped").length > 0 || given(entity, "%Ignore").includes(name);
      if (isIgnored || member.kind || hasModifier(member, "field", "computed") || !hasModifier(member, "public"))
        return [];
      const target = classIn(machine, owner, type);
      const many = COLLECTION.test(type);
      // A class with a key is an entity by convention. One without is stored inside its owner.
      if (target && fieldsOf(machine, target).some((each) => each.member.name === "Id")) entities.add(target);
      if (target && entities.has(target)) return [{ name, model: heldType(type), many }];
      return [{ name, type }];
    });

  const models: Model[] = [];
  // An entity's fields may add entities, which the loop meets too.
  for (const entity of entities) {
    const [attribute] = ofKind(annotationsOf(machine, entity), "Table");
    const table = given(entity, "%ToTable").at(-1) ?? mainArgument(attribute, "name");
    models.push(modelOf(entity, "entity-framework", table, fieldsIn(entity)));
  }
  return models;
}

function reader({ machine }: { machine: Machine }): Reader {
  const settings: Setting[] = [];
  return {
    call: ({ name }, call) => (name.startsWith("%") ? settings.push({ ...call, name }) : undefined),
    models: () => modelsOf(machine, settings),
  };
}

/** Entity Framework Core, and its predecessor. */
export const entityFramework: Framework = {
  id: "entity-framework",
  provides: "models",
  packages:
    /^(?:DbSet|EntityTypeBuilder|ModelBuilder|IdentityUser|IdentityRole|DbModelBuilder|%(?:Entity|ToTable|Ignore))$/,
  evaluate: reader,
};
