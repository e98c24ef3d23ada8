// SQLAlchemy's declarative classes and tables, with Flask-SQLAlchemy and SQLModel.

import type { Call, ClassValue, Framework, Machine, Reader, RouterGraph, Value } from "../../../analysis/index.ts";
import {
  argumentOf,
  calledIfFunction,
  callsOf,
  externalBases,
  fromClasses,
  inherited,
  initialValue,
  is,
  lineageOf,
  membersOf,
  nameOf,
  noteGap,
  siteOf,
  spellingOf,
} from "../../../analysis/index.ts";
import { describeModel, type ModelField } from "../../../model/fields.ts";
import type { Argument, MemberCode } from "../../../model/program.ts";
import type { Site } from "../../../model/project-map.ts";

/** A field before the other models are known. `references` is the table of a foreign key. */
type Field = ModelField & { references?: string | undefined };

interface Mapped {
  name: string;
  site: Site;
  framework: string;
  table: string | null;
  fields: Field[];
}

const COLLECTION = /\b(?:list|set|sequence|dict|WriteOnlyMapped|DynamicMapped)\[/i;

/** `Mapped[Optional["User"]]` names `User`. */
function namedIn(annotation: string | undefined): string | undefined {
  return annotation?.match(/\w+(?![\w.[])/g)?.find((name) => name !== "None");
}

/** What a foreign key refers to: the table in `"user.id"`, or the class in `User.id`. */
function targetOfKey(key: Value, written: Argument | undefined): string | undefined {
  const isAttribute = is("external", key) && Array.isArray(written) && written[0] === "get";
  return isAttribute ? spellingOf(written[1]) : nameOf(key)?.split(".").at(-2);
}

function columnOf(name: string, annotation: string | undefined, call: Call | undefined): Field {
  const given = [...(call?.args ?? []), call?.keywords.get("type_")];
  const parts = given.filter((arg) => is("external", arg) || is("class", arg));
  const names = parts.map((part) => (is("class", part) ? part.code.name : part.name));
  const key = callsOf(parts[names.indexOf("ForeignKey")]).at(-1);
  const type =
    annotation?.replace(/^(?:\w+\.)?Mapped\[ ?(.*?) ?\]$/, "$1") ?? names.find((each) => each !== "ForeignKey");
  return {
    name,
    type: type ?? "?",
    references: targetOfKey(key?.args[0] ?? call?.keywords.get("foreign_key"), key?.written?.[0]),
  };
}

/** The columns of a call of `Table`. */
function columnsOf(table: Call | undefined): Field[] {
  const columns = (table?.args ?? []).flatMap((arg) => callsOf(arg).filter(({ name }) => name === "Column"));
  return columns.map((call) => columnOf(nameOf(argumentOf(call, "name", 0)) ?? "?", undefined, call));
}

/** A `Table` that declares its columns. One that is reflected from the database has none. */
function tableOf(call: Call): Mapped[] {
  const table = nameOf(argumentOf(call, "name", 0));
  const fields = columnsOf(call);
  if (table === undefined || fields.length === 0) return [];
  return [{ name: table, site: call.site, framework: "sqlalchemy", table, fields }];
}

function fieldOf(
  machine: Machine,
  declared: ClassValue,
  owner: ClassValue,
  member: MemberCode,
  framework: string,
): Field[] {
  const { name, type, kind } = member;
  if (kind === "method" || name.startsWith("__") || type?.includes("ClassVar")) return [];
  // A mixin gives a column through a `declared_attr`.
  const value = kind ? inherited(machine, [owner], declared, name)?.value : initialValue(machine, owner, member);
  const outer = callsOf(value).at(-1);
  const call = /^(?:deferred|column_property)$/.test(outer?.name ?? "") ? callsOf(outer?.args[0]).at(-1) : outer;
  if (call && /^(?:relationship|dynamic_loader)$/i.test(call.name)) {
    const given = argumentOf(call, "argument", 0);
    const target = calledIfFunction(machine, given, call.site);
    const model = (is("class", target) ? target.code.name : nameOf(target)?.split(".").at(-1)) ?? namedIn(type) ?? "?";
    const uselist = call.keywords.get("uselist");
    const many = type
      ? COLLECTION.test(type)
      : typeof uselist === "boolean"
        ? uselist
        : call.keywords.has("secondary") || undefined;
    return [{ name, model, many }];
  }
  const isColumn = /^(?:Column|mapped_column)$/.test(call?.name ?? "") || (/\bMapped\[/.test(type ?? "") && !call);
  const isModelField = framework === "sqlmodel" && type !== undefined && !name.startsWith("_");
  return isColumn || isModelField ? [columnOf(name, type, call)] : [];
}

/** The table that a class gets if it names none; undefined if it then has no table. */
function impliedTable(declared: ClassValue, framework: string): string | undefined {
  const { name } = declared.code;
  if (framework === "sqlmodel") return declared.keywords.get("table") === true ? name.toLowerCase() : undefined;
  const automatic = externalBases(declared).some((base) => base.package === "flask_sqlalchemy");
  return automatic ? name.replace(/(?<=[a-z0-9])(?=[A-Z])|(?<=.)(?=[A-Z][a-z])/g, "_").toLowerCase() : undefined;
}

function mappedOf(machine: Machine, declared: ClassValue, registered: ReadonlySet<Value>): Mapped[] {
  // A class with no base is a mixin, unless a registry's decorator maps it.
  if (declared.bases.length === 0 && !registered.has(declared)) return [];
  const framework = externalBases(declared).some(({ name }) => name === "SQLModel") ? "sqlmodel" : "sqlalchemy";
  const setting = (name: string, lineage = [declared]): Value => inherited(machine, lineage, declared, name)?.value;
  const isBase = declared.bases.some((base) => is("external", base) && base.name.startsWith("DeclarativeBase"));
  const implied = impliedTable(declared, framework);
  const named = setting("__tablename__", lineageOf(declared));
  const described = callsOf(setting("__table__")).at(-1);
  const hasTable = framework === "sqlmodel" ? implied : (named ?? implied ?? described);
  if (hasTable === undefined || isBase || setting("__abstract__") === true) return [];
  const fields = [
    ...columnsOf(described),
    ...membersOf(declared).flatMap(([owner, member]) => fieldOf(machine, declared, owner, member, framework)),
  ];
  const table = nameOf(named ?? described?.args[0] ?? implied) ?? null;
  return [{ name: declared.code.name, site: siteOf(declared), framework, table, fields }];
}

function reader({ machine }: RouterGraph): Reader {
  const registered = new Set<Value>();
  const tables: Mapped[] = [];
  return {
    call({ name, parent }, call) {
      const { args, site } = call;
      if (name === "Table") tables.push(...tableOf(call));
      if (name === "append_column")
        tables.find((table) => table.site === parent?.call?.site)?.fields.push(...columnsOf(call));
      if (name === "mapped" || name === "mapped_as_dataclass") registered.add(args[0]);
      if (name === "map_imperatively") noteGap(machine, site, "a class that is mapped imperatively is not listed");
      return undefined;
    },
    models() {
      const classes = fromClasses(machine, (declared) => mappedOf(machine, declared, registered));
      const mapped = new Set(classes.map(({ table }) => table));
      const all = [...classes, ...tables.filter(({ table }) => !mapped.has(table))];
      // Subclasses may share a table. Their base is declared first, and stands for it.
      const byTable = new Map(all.toReversed().map(({ table, name }) => [table, name]));
      return all.map(({ name, site, framework, table, fields }) => {
        const keyed = fields.map((field) =>
          field.references
            ? { ...field, model: byTable.get(field.references) ?? field.references, many: false }
            : field,
        );
        // With nothing else to go by, a relationship leads to one row if this table holds the foreign key.
        const holdsKeyOf = (model: string | undefined): boolean =>
          keyed.some((field) => field.references && field.model === model);
        const resolved = keyed.map((field) => ({ ...field, many: field.many ?? !holdsKeyOf(field.model) }));
        return describeModel({ name, ...site, framework, table }, resolved);
      });
    },
  };
}

/** SQLAlchemy 1.4 and 2. */
export const sqlalchemy: Framework = {
  id: "sqlalchemy",
  provides: "models",
  packages: /^(?:sqlalchemy|flask_sqlalchemy|sqlmodel)(?:\.|$)/,
  evaluate: reader,
};
