// MikroORM: entity classes with what they inherit, `EntitySchema` and `defineEntity`.

import type { Call, ClassValue, Framework, Machine, Reader, RouterGraph, Value } from "../../../analysis/index.ts";
import {
  calledIfFunction,
  callsOf,
  classNameOf,
  entriesOf,
  externalMember,
  is,
  membersOf,
  modelOf,
  nameOf,
  noteGap,
  optionOf,
  relationField,
} from "../../../analysis/index.ts";
import { describeModel, type ModelField } from "../../../model/fields.ts";
import type { Model, Site } from "../../../model/project-map.ts";
import { decoratorsNamed, fromClassesUsing } from "./shared/classes.ts";

const framework = "mikro-orm";
const DRIVERS =
  "core postgresql mysql mariadb sqlite better-sqlite libsql mongodb mssql decorators/legacy decorators/es";
const PACKAGES = DRIVERS.split(" ").map((name) => `@mikro-orm/${name}`);
const RELATION = /^(?:one|many)To(?:One|Many)$/i;
const FIELD = /^(?:(?:One|Many)To(?:One|Many)|Property|(?:Serialized)?PrimaryKey|Enum|Embedded|Formula)$/;

/** The name in `() => User`, `User` or `"User"`. */
function targetOf(machine: Machine, given: Value, site: Site): string | undefined {
  const target = calledIfFunction(machine, given, site);
  if (is("external", target) && /^(?:defineEntity|EntitySchema)$/.test(target.name))
    return schemaName(target.call?.args[0]);
  return classNameOf(machine, target, site);
}

function schemaName(options: Value): string | undefined {
  const of = optionOf(options, "class");
  return nameOf(optionOf(options, "name")) ?? (is("class", of) ? of.code.name : undefined);
}

function tableIn(options: Value): string | null {
  return nameOf(optionOf(options, "tableName") ?? optionOf(options, "collection")) ?? null;
}

function entityOf(machine: Machine, declared: ClassValue): Model[] {
  const [entity] = decoratorsNamed(machine, PACKAGES, /^Entity$/, declared);
  if (!entity || optionOf(entity.args[0], "abstract") === true) return [];
  const fields = membersOf(declared).flatMap(([owner, member]) =>
    decoratorsNamed(machine, PACKAGES, FIELD, owner, member).map(({ name: kind, args: [first], site }): ModelField => {
      const { name, type } = member;
      const given = is("table", first) ? (optionOf(first, "entity") ?? optionOf(first, "type")) : first;
      if (!RELATION.test(kind))
        return { name, type: type ?? (kind === "Formula" ? undefined : targetOf(machine, given, site)) };
      // The type may be `Ref<User>` or `Collection<Tag>`.
      const model = targetOf(machine, given, site) ?? /^(?:\w+<)*(\w+)/.exec(type ?? "")?.[1] ?? "?";
      return relationField(name, model, kind);
    }),
  );
  return [modelOf(declared, framework, tableIn(entity.args[0]) ?? undefined, fields)];
}

/** A property of a schema: an object of options, or a builder such as `p.manyToOne(User)`. */
function propertyOf(machine: Machine, name: string, given: Value, site: Site): ModelField {
  const value = calledIfFunction(machine, given, site);
  const [builder] = callsOf(value);
  if (builder && !RELATION.test(builder.name)) return { name, type: builder.name };
  const kind = builder?.name ?? nameOf(optionOf(value, "kind") ?? optionOf(value, "reference"));
  const target = targetOf(
    machine,
    builder ? builder.args[0] : (optionOf(value, "entity") ?? optionOf(value, "type")),
    site,
  );
  if (kind === undefined || kind === "scalar" || kind === "embedded") return { name, type: target };
  return { name, model: target ?? "?", many: /Many$|:[mn]$/.test(kind) };
}

function propertiesOf(machine: Machine, options: Value, site: Site, depth = 0): ModelField[] {
  const base = callsOf(optionOf(options, "extends"))[0]?.args[0];
  const given = optionOf(options, "properties");
  const builders = externalMember({ kind: "external", package: "@mikro-orm/core", name: "" }, "p");
  const { entries, open } = entriesOf(machine, calledIfFunction(machine, given, site, builders));
  if (open) noteGap(machine, site, "some of this model's fields could not be worked out");
  return [
    ...(base && depth < 8 ? propertiesOf(machine, base, site, depth + 1) : []),
    ...entries.map(([name, value]) => propertyOf(machine, name, value, site)),
  ];
}

function schemaOf(machine: Machine, { args: [options], site }: Call): Model[] {
  if (optionOf(options, "abstract") === true || optionOf(options, "embeddable") === true) return [];
  const head = { name: schemaName(options) ?? "?", ...site, framework, table: tableIn(options) };
  return [describeModel(head, propertiesOf(machine, options, site))];
}

function reader({ machine }: RouterGraph): Reader {
  const schemas: Call[] = [];
  return {
    call: ({ name }, call) => void (/^(?:defineEntity|EntitySchema)$/.test(name) && schemas.push(call)),
    models: () => [
      ...fromClassesUsing(machine, framework, (declared) => entityOf(machine, declared)),
      ...schemas.flatMap((call) => schemaOf(machine, call)),
    ],
  };
}

/** The descriptor. */
export const mikroOrm: Framework = {
  id: framework,
  provides: "models",
  packages: new RegExp(`^(?:${PACKAGES.join("|")})$`),
  passive: /^@mikro-orm\//,
  names: /^(?:Entity|EntitySchema|defineEntity|Property|\*)$/,
  evaluate: reader,
};
