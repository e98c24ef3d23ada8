// Django's models, with the fields of their abstract bases.

import type { Call, ClassValue, External, Machine, Value } from "../../../../analysis/index.ts";
import {
  argumentOf,
  callWith,
  declaredName,
  evaluate,
  evaluateArguments,
  is,
  nameOf,
  noteGap,
  runModule,
  siteOf,
  spellingOf,
  valueIn,
} from "../../../../analysis/index.ts";
import { baseOf, childOf, dirOf } from "../../../../base/files/paths.ts";
import { describeModel, type ModelField } from "../../../../model/fields.ts";
import type { MemberCode } from "../../../../model/program.ts";
import type { Model } from "../../../../model/project-map.ts";
import { type Ancestor, attributeOf, resolutionOrder } from "../shared/lineage.ts";

const DJANGO = /^django(?:\.|$)/;
const FIELD = /Field$|ForeignKey$|^GenericRelation$|^ParentalKey$/;
const TO_ONE = /ForeignKey$|OneToOneField$|^ParentalKey$/;
const TO_MANY = /ManyToManyField$|^GenericRelation$/;
const OTHER_MODELS =
  /^(?:pydantic|sqlmodel|sqlalchemy|flask_sqlalchemy|peewee|django\.core|tortoise|torch|keras|tensorflow)/;

function isPlainModel({ name, package: from }: External): boolean {
  return name === "Model" && DJANGO.test(from);
}

/** Whether a package's class is a model, as `AbstractUser` and `MPTTModel` are. */
function isModelBase(base: External): boolean {
  if (OTHER_MODELS.test(base.package)) return false;
  return (
    isPlainModel(base) || /^Abstract\w+|.Model$|_Node$|^(?:TreeNode|PermissionsMixin|Page|User|Group)$/.test(base.name)
  );
}

/** An option of a class's own `Meta`. */
function metaOption(machine: Machine, declared: ClassValue, name: string): Value {
  const meta = attributeOf(machine, [declared], "Meta")?.value;
  // `abstract` is the one option that is not inherited.
  return is("class", meta)
    ? attributeOf(machine, name === "abstract" ? [meta] : resolutionOrder(meta), name)?.value
    : undefined;
}

type Field = ModelField & { isKey: boolean };

/** The field that a call of the class `made` makes, if it makes one. */
function fieldOf(model: ClassValue, name: string, made: Value, callOf: () => Call): Field[] {
  const order = is("class", made) || is("external", made) ? resolutionOrder(made) : [];
  const field = order.find(
    (each): each is External => each.kind === "external" && FIELD.test(each.name) && each.name !== "Field",
  );
  if (!field || OTHER_MODELS.test(field.package)) return [];
  const kind = field.name;
  const call = callOf();
  const type = is("class", made) ? made.code.name : kind;
  const isKey = call.keywords.get("primary_key") === true;
  if (kind === "GenericForeignKey") return [{ name, model: "?", isKey }];
  if (!TO_ONE.test(kind) && !TO_MANY.test(kind)) return [{ name, type, isKey }];
  const target = argumentOf(call, "to", 0);
  const isUser =
    /AUTH_USER_MODEL|get_user_model/.test(spellingOf(call.written?.[0])) ||
    (is("external", target) && target.name === "get_user_model");
  const spelt = is("external", target) && target.call ? undefined : declaredName(target);
  const related = spelt === "self" ? model.code.name : (spelt?.split(".").at(-1) ?? (isUser ? "User" : "?"));
  const key = kind === "GenericRelation" ? "target" : call.keywords.has("through") ? "through" : "join";
  return [
    TO_MANY.test(kind) ? { name, model: related, many: true, key, isKey } : { name, type, model: related, isKey },
  ];
}

function declaredField(machine: Machine, model: ClassValue, owner: ClassValue, member: MemberCode): Field[] {
  const { name, value } = member;
  if (member.kind || !Array.isArray(value) || value[0] !== "call") return [];
  return fieldOf(model, name, evaluate(machine, owner.scope, value[1]), () => ({
    ...evaluateArguments(machine, owner.scope, value[2]),
    written: value[2],
    site: siteOf(owner),
  }));
}

/** The field that `Model.add_to_class(name, field)` adds. It may add a method or a manager instead. */
function addedField(machine: Machine, model: ClassValue, { args: [given, value], site }: Call): Field[] {
  const name = nameOf(given);
  const call = is("external", value) ? value.call : undefined;
  // The arguments of the project's own class of field are not kept.
  const made = is("table", value) ? value.of : value;
  const fields = fieldOf(model, name ?? "", made, () => call ?? callWith({ site }));
  if (!is("unknown", value) && (name !== undefined || fields.length === 0)) return fields;
  noteGap(machine, site, `what is added to ${model.code.name} here could not be worked out: a field may be missing`);
  return [];
}

/** The label of the application that a model's file is in: that of its `AppConfig`, or else its folder's name. */
function appLabel(machine: Machine, file: string): string {
  const dir = /^(.*?)\/models(?:\/|\.py$)/.exec(file)?.[1] ?? dirOf(file);
  const config = childOf(dir, "apps.py");
  const scope = machine.sources.byPath.has(config) ? runModule(machine, config).scope : undefined;
  const classes = scope ? [...scope.names.keys()].map((name) => valueIn(scope, name)) : [];
  const labels = classes.map(
    (each) => is("class", each) && each.scope === scope && attributeOf(machine, [each], "label")?.value,
  );
  return labels.find((label) => typeof label === "string") ?? baseOf(dir);
}

function tableOf(machine: Machine, declared: ClassValue): string | null {
  const named = metaOption(machine, declared, "db_table");
  const label = nameOf(metaOption(machine, declared, "app_label")) ?? appLabel(machine, declared.scope.file);
  if (named !== undefined) return nameOf(named) ?? null;
  return label === "" ? null : `${label}_${declared.code.name.toLowerCase()}`;
}

function usesDjango({ sources }: Machine, file: string): boolean {
  return sources.byPath.get(file)?.outline.frameworks?.includes("django") === true;
}

function isConcrete(machine: Machine, each: Ancestor): each is ClassValue {
  const isModel = resolutionOrder(each).some((base) => base.kind === "external" && isModelBase(base));
  return each.kind === "class" && isModel && metaOption(machine, each, "abstract") !== true;
}

/** The model that a class is, if it is one. A proxy has the table of the model that it stands for. */
export function modelOf(machine: Machine, declared: ClassValue, additions: ReadonlyMap<Ancestor, Call[]>): Model[] {
  if (!isConcrete(machine, declared)) return [];
  const order = resolutionOrder(declared);
  const members = order
    .filter((each) => each.kind === "class")
    .toReversed()
    .flatMap((owner) => owner.code.members.map((member) => ({ owner, member })));
  // A nearer class removes an inherited field by giving its name to something else.
  const nearest = new Map(members.map((each) => [each.member.name, each]));
  const fields = [...nearest.values()].flatMap(({ owner, member }) => declaredField(machine, declared, owner, member));
  const added = order.flatMap((owner) => additions.get(owner) ?? []);
  fields.push(...added.flatMap((call) => addedField(machine, declared, call)));
  const packaged = order.filter((each) => each.kind === "external").filter(isModelBase);
  const isDjango =
    packaged.some(({ package: from }) => DJANGO.test(from)) ||
    (fields.length > 0 && usesDjango(machine, declared.scope.file));
  if (!isDjango) return [];
  const unread = packaged.find((base) => !isPlainModel(base));
  if (unread)
    noteGap(
      machine,
      siteOf(declared),
      `the fields that ${declared.code.name} inherits from ${unread.name} are not listed`,
    );
  const stored = order.find(
    (each): each is ClassValue => isConcrete(machine, each) && metaOption(machine, each, "proxy") !== true,
  );
  const key = fields.some(({ isKey }) => isKey) || unread ? [] : [{ name: "id", type: "AutoField" }];
  const table = stored ? tableOf(machine, stored) : null;
  return [
    describeModel({ name: declared.code.name, ...siteOf(declared), framework: "django", table }, [...key, ...fields]),
  ];
}
