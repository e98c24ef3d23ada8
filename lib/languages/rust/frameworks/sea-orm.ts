// SeaORM. Every entity's struct is called `Model`, so a model goes by the name of its module.
import {
  type ClassValue,
  evaluate,
  type Framework,
  fromClasses,
  is,
  type Machine,
  modelOf,
  nameOf,
  valueIn,
} from "../../../analysis/index.ts";
import { keyOfKind, type ModelField } from "../../../model/fields.ts";
import type { Expr, MemberCode } from "../../../model/program.ts";
import type { Model } from "../../../model/project-map.ts";
import { type Attribute, attributesAmong } from "../semantics.ts";

const RELATIONS = ["has_many", "has_one", "belongs_to"];

function optionsOn(machine: Machine, { scope }: ClassValue, decorators: readonly Expr[] = []): Attribute[] {
  const attributes = attributesAmong(decorators.map((each) => evaluate(machine, scope, each)));
  return attributes.filter(({ name }) => name === "sea_orm");
}

/** The module in a path such as `super::user::Entity`. An entity that is imported under a name has that. */
function entityIn(path: string, own: string): string {
  const last = path.match(/\w+/g)?.findLast((segment) => !/^(?:Entity|Option|super|self|crate)$/.test(segment));
  return last === undefined || /^(?:Has(?:Many|One)|BelongsTo)$/.test(last) ? own : last;
}

/** A field of the struct, or a variant of `Relation`. */
function fieldOf(options: readonly Attribute[], { name, type = "" }: MemberCode, own: string): ModelField[] {
  const has = (key: string): boolean => options.some(({ args, keywords }) => args.includes(key) || keywords.has(key));
  const kind = RELATIONS.find(has);
  if (!kind) return type && !has("ignore") ? [{ name, type }] : [];
  const target = nameOf(options.map(({ keywords }) => keywords.get(kind)).find(Boolean)) ?? type;
  return [{ name, model: target ? entityIn(target, own) : "?", many: kind === "has_many", key: keyOfKind(kind) }];
}

function modelsOf(machine: Machine, declared: ClassValue): Model[] {
  const { code, scope } = declared;
  if (!scope.file.endsWith(".rs") || !/(?:^|::)Model$/.test(code.name)) return [];
  const table = optionsOn(machine, declared, code.decorators).find(({ keywords }) => keywords.has("table_name"));
  const name =
    code.name.split("::").at(-2) ?? /([^/]+)(?:\/mod)?\.rs$/.exec(scope.file.replace("/mod.rs", ".rs"))?.[1] ?? "";
  const fields = [declared, valueIn(scope, code.name.replace(/Model$/, "Relation"))]
    .filter((each) => is("class", each))
    .flatMap((holder) =>
      holder.code.members.flatMap((member) => fieldOf(optionsOn(machine, holder, member.decorators), member, name)),
    );
  return [{ ...modelOf(declared, "sea-orm", table?.keywords.get("table_name"), fields), name }];
}

/** SeaORM. */
export const seaOrm: Framework = {
  id: "sea-orm",
  provides: "models",
  packages: /^sea_orm$/,
  evaluate: ({ machine }) => ({ finish: () => fromClasses(machine, (declared) => modelsOf(machine, declared)) }),
};
