// SeaORM. Every entity's struct is called `Model`, so a model goes by the name of its module.
import type { Annotation, ClassValue, Machine } from "../../../analysis/index.ts";
import { annotationsOf, is, modelOf, modelsByClass, nameOf, valueIn } from "../../../analysis/index.ts";
import { keyOfKind, type ModelField } from "../../../model/fields.ts";
import type { MemberCode } from "../../../model/program.ts";
import type { Model } from "../../../model/project-map.ts";

const RELATIONS = ["has_many", "has_one", "belongs_to"];

function optionsOn(machine: Machine, owner: ClassValue, member?: MemberCode): Annotation[] {
  return annotationsOf(machine, owner, member).filter(({ name }) => name === "sea_orm");
}

/** The module in a path such as `super::user::Entity`. An entity that is imported under a name has that. */
function entityIn(path: string, own: string): string {
  const last = path.match(/\w+/g)?.findLast((segment) => !/^(?:Entity|Option|super|self|crate)$/.test(segment));
  return last === undefined || /^(?:Has(?:Many|One)|BelongsTo)$/.test(last) ? own : last;
}

/** A field of the struct, or a variant of `Relation`. */
function fieldOf(options: readonly Annotation[], { name, type = "" }: MemberCode, own: string): ModelField[] {
  const has = (key: string): boolean => options.some(({ args, keywords }) => args.includes(key) || keywords.has(key));
  const kind = RELATIONS.find(has);
  if (!kind) return type && !has("ignore") ? [{ name, type }] : [];
  const target = nameOf(options.map(({ keywords }) => keywords.get(kind)).find(Boolean)) ?? type;
  return [{ name, model: target ? entityIn(target, own) : "?", many: kind === "has_many", key: keyOfKind(kind) }];
}

function modelsOf(machine: Machine, declared: ClassValue): Model[] {
  const { code, scope } = declared;
  if (!/(?:^|::)Model$/.test(code.name)) return [];
  const table = optionsOn(machine, declared).find(({ keywords }) => keywords.has("table_name"));
  const name =
    code.name.split("::").at(-2) ?? /([^/]+)(?:\/mod)?\.rs$/.exec(scope.file.replace("/mod.rs", ".rs"))?.[1] ?? "";
  const fields = [declared, valueIn(scope, code.name.replace(/Model$/, "Relation"))]
    .filter((each) => is("class", each))
    .flatMap((holder) =>
      holder.code.members.flatMap((member) => fieldOf(optionsOn(machine, holder, member), member, name)),
    );
  return [{ ...modelOf(declared, "sea-orm", table?.keywords.get("table_name"), fields), name }];
}

/** SeaORM. */
export const seaOrm = modelsByClass("sea-orm", /^sea_orm$/, modelsOf);
