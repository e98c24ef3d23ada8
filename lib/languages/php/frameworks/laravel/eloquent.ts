// Eloquent's models. Their columns come from migrations and from their own lists, and their relations from methods.

import pluralize from "pluralize";
import type { ClassValue, Framework, Machine, Reader, Value } from "../../../../analysis/index.ts";
import {
  annotationsOf,
  callBack,
  externalBases,
  flatten,
  fromClasses,
  functionOf,
  inherited,
  is,
  isAbstract,
  lineageOf,
  mainArgument,
  memberOf,
  membersOf,
  modelOf,
  nameOf,
  siteOf,
} from "../../../../analysis/index.ts";
import { keyOfKind, type ModelField } from "../../../../model/fields.ts";
import type { Model } from "../../../../model/project-map.ts";
import { snakeCase } from "../../names.ts";
import { applicationOf } from "../../semantics/files.ts";
import { simpleName } from "../actions.ts";
import { type Change, type Columns, tablesAfter } from "./schema.ts";

const BASE =
  /^Illuminate\\(?:Database\\Eloquent\\(?:Model|Relations\\(?:Morph)?Pivot)|Foundation\\Auth\\User)$|^Eloquent$/;
const SCHEMA = /^(?:Illuminate\\(?:Support\\Facades\\Schema|Database\\Migrations\\Migration)|Schema)$/;

const CHANGES = /^(?:create|table|rename|drop(?:IfExists|Columns)?)$/;

/** The value of a property, or what a method of that name returns. */
function declaredAs(machine: Machine, model: ClassValue, name: string): Value {
  const value = inherited(machine, lineageOf(model), model, name)?.value;
  const attribute = annotationsOf(machine, model).find((each) => each.name.toLowerCase() === name);
  return is("function", value) ? callBack(machine, value, siteOf(model)) : (value ?? mainArgument(attribute, "name"));
}

function relationsOf(machine: Machine, model: ClassValue): ModelField[] {
  return membersOf(model).flatMap(([, member]): ModelField[] => {
    const code = functionOf(member);
    const [kind, related] =
      code?.body && !code.params
        ? flatten(callBack(machine, memberOf(machine, model, member.name), siteOf(model)))
        : [];
    if (typeof kind !== "string") return [];
    const target = (kind !== "morphTo" && simpleName(related)) || "?";
    return [{ name: member.name, model: target, many: kind.includes("Many"), key: keyOfKind(kind) }];
  });
}

function modelIn(machine: Machine, declared: ClassValue, tables: ReadonlyMap<string, Columns>): Model[] {
  const bases = externalBases(declared).filter((base) => BASE.test(base.package));
  if (bases.length === 0 || isAbstract(declared)) return [];
  const usual = snakeCase(declared.code.name);
  const isPivot = bases.some(({ name }) => name.endsWith("Pivot"));
  const table =
    declaredAs(machine, declared, "table") ?? (isPivot ? usual : usual.replace(/[^_]+$/, (word) => pluralize(word)));
  const columns = new Map<string, string | undefined>(tables.get(nameOf(table) ?? ""));
  const casts = declaredAs(machine, declared, "casts");
  for (const [name, cast] of is("table", casts) ? casts.fields : [])
    if (!columns.has(name)) columns.set(name, is("class", cast) ? cast.code.name : nameOf(cast));
  for (const name of flatten(declaredAs(machine, declared, "fillable")).flatMap((each) => nameOf(each) ?? []))
    if (!columns.has(name)) columns.set(name, undefined);
  const fields = [...[...columns].map(([name, type]) => ({ name, type })), ...relationsOf(machine, declared)];
  // A base of other models that has nothing of its own is no table.
  const isBase = columns.size === 0 && machine.classes.some((each) => each.bases.includes(declared));
  return isBase ? [] : [modelOf(declared, "eloquent", table, fields)];
}

function reader({ machine }: { machine: Machine }): Reader {
  const changes: Change[] = [];
  return {
    call: ({ package: from, name }, call) =>
      SCHEMA.test(from) && CHANGES.test(name) ? changes.push({ ...call, name }) : undefined,
    models() {
      const byApplication = Map.groupBy(changes, ({ site }) => applicationOf(machine, site.file));
      const schemas = new Map([...byApplication].map(([home, own]) => [home, tablesAfter(machine, own)]));
      return fromClasses(machine, (declared) =>
        modelIn(machine, declared, schemas.get(applicationOf(machine, declared.scope.file)) ?? new Map()),
      );
    },
  };
}

/** Eloquent. */
export const eloquent: Framework = {
  id: "eloquent",
  provides: "models",
  packages: new RegExp(`${BASE.source}|${SCHEMA.source}`),
  evaluate: reader,
};
