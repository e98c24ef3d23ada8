// Active Record. A model's columns are those of its table in db/schema.rb, and its relations are its associations.

import type { ClassValue, Framework, Machine, Reader, Value } from "../../../analysis/index.ts";
import {
  externalBases,
  fromClasses,
  initialValue,
  is,
  lineageOf,
  modelOf,
  nameOf,
  noteGap,
  runModule,
  siteOf,
  valueIn,
} from "../../../analysis/index.ts";
import { ancestorsOf, baseOf, dirOf, isWithin } from "../../../base/files/paths.ts";
import { keyOfKind, type ModelField } from "../../../model/fields.ts";
import { camelize, pluralize, singularize, underscore } from "../inflections.ts";
import { SCHEMA_FILE } from "../roles.ts";
import { constantIn } from "../semantics.ts";
import { ancestryOf, type Declaration, ownDeclarations } from "./declarations.ts";

const ASSOCIATIONS = ["belongs_to", "has_one", "has_many", "has_and_belongs_to_many"];

/** What a class assigns to one of its settings, or gives as a method. */
function settingOf(machine: Machine, declared: ClassValue, key: string): Value {
  const method = declared.code.members.find(({ name }) => name === key);
  if (method) return initialValue(machine, declared, method);
  const found = ownDeclarations(machine, declared).findLast(({ name }) => name === key);
  return found && (found.args[0] ?? true);
}

function isModel(machine: Machine, declared: ClassValue): boolean {
  const isAbstract = ["abstract_class", "primary_abstract_class"].some(
    (key) => settingOf(machine, declared, key) === true,
  );
  return (
    !isAbstract && externalBases(declared).some(({ name }) => /^ActiveRecord::Base$|ApplicationRecord$/.test(name))
  );
}

/** Whether a class is only opened again here, in the folder that is named after its own file. */
function isReopened({ sources }: Machine, { code, scope }: ClassValue): boolean {
  const folder = dirOf(scope.file);
  return (
    baseOf(folder) === underscore(code.name.replace(/.*::/, "")) &&
    !scope.file.endsWith(`/${baseOf(folder)}.rb`) &&
    sources.byPath.has(`${folder}.rb`)
  );
}

/** The whole names of the modules that a class is in, innermost first. */
function modulesOf({ code }: ClassValue): string[] {
  return ancestorsOf(code.name.replaceAll("::", "/")).flatMap((each) => each.replaceAll("/", "::") || []);
}

/** The tables that a model may have, the likeliest first. Only the schema says whether an engine gives it a prefix,
 * or whether Rails counts a noun such as `staff`. */
function tableNames(machine: Machine, declared: ClassValue, depth = 0): string[] {
  const models = lineageOf(declared).filter((each) => isModel(machine, each));
  const given = models.map((each) => settingOf(machine, each, "table_name")).find((each) => each !== undefined);
  if (given !== undefined) return [nameOf(given) ?? []].flat();
  // Subclasses share the table of the first model that they descend from.
  const base = models.at(-1) ?? declared;
  // A file's name shows the project's acronyms: `OAuthToken` is in oauth_token.rb.
  const [name, stem] = [base.code.name.replace(/.*::/, ""), baseOf(base.scope.file).replace(/\.rb$/, "")];
  const word = stem.replaceAll("_", "") === name.toLowerCase() ? stem : underscore(name);
  const table = pluralize(word);
  const around = modulesOf(base).map((name) => constantIn(machine, base.scope.file, name, []));
  if (is("class", around[0]) && isModel(machine, around[0]) && depth < 8)
    return tableNames(machine, around[0], depth + 1).map((outer) => `${singularize(outer)}_${table}`);
  const holders = [...lineageOf(base), ...around.filter((each) => is("class", each))];
  const prefix = holders.map((each) => nameOf(settingOf(machine, each, "table_name_prefix"))).find(Boolean);
  const byPath = /app\/models\/(.+)\.rb$/.exec(base.scope.file)?.[1] ?? underscore(base.code.name);
  return prefix ? [prefix + table] : [table, pluralize(byPath).replaceAll("/", "_"), `${word}s`];
}

function relationOf(machine: Machine, declared: ClassValue, declaration: Declaration): ModelField[] {
  const name = ASSOCIATIONS.includes(declaration.name) && nameOf(declaration.args[0]);
  if (!name) return [];
  const { name: kind, keywords } = declaration;
  const many = kind.endsWith("many");
  if (keywords.get("polymorphic") === true) return [{ name, model: "?", many }];
  const source = nameOf(keywords.get("source"));
  const written =
    nameOf(keywords.get("class_name") ?? keywords.get("source_type")) ??
    camelize(many ? singularize(source ?? name) : (source ?? name));
  const found = constantIn(machine, declared.scope.file, written, [declared.code.name, ...modulesOf(declared)]);
  // Through another association, a name is that association's own, and need not be a class's.
  const unknown = keywords.has("through") && !keywords.has("class_name") ? "?" : written.replace(/^::/, "");
  return [
    {
      name,
      model: is("class", found) ? found.code.name : unknown,
      many,
      key: keywords.has("through") ? "through" : keyOfKind(kind),
    },
  ];
}

function reader({ machine }: { machine: Machine }): Reader {
  return {
    models() {
      const schemas = machine.sources.matching(SCHEMA_FILE).map(({ path }) => runModule(machine, path).scope);
      /** The schema of a model's own application comes first. */
      const lookUp = (file: string, table: string): ModelField[] | undefined => {
        const holding = schemas.filter(({ names }) => names.has(table));
        const schema = holding.find((each) => isWithin(dirOf(dirOf(each.file)), file)) ?? holding[0];
        const found = schema && valueIn(schema, table);
        return is("class", found) ? found.code.members : undefined;
      };
      let hasWarned = false;
      return fromClasses(machine, (declared) => {
        if (!isModel(machine, declared) || isReopened(machine, declared)) return [];
        const names = tableNames(machine, declared);
        const table = names.find((each) => lookUp(declared.scope.file, each)) ?? names[0];
        const columns = lookUp(declared.scope.file, table ?? "");
        if (!columns && !(hasWarned && schemas.length === 0)) {
          const reason =
            schemas.length > 0
              ? "this model's table is not in db/schema.rb, so its columns are"
              : "there is no db/schema.rb, so the columns of models are";
          noteGap(machine, siteOf(declared), `${reason} not listed`);
          hasWarned = true;
        }
        const relations = ancestryOf(machine, declared).declarations.flatMap((each) =>
          relationOf(machine, declared, each),
        );
        return [modelOf(declared, "active-record", table, [...(columns ?? []), ...relations])];
      });
    },
  };
}

/** Active Record. */
export const activeRecord: Framework = {
  id: "active-record",
  provides: "models",
  packages: /^ActiveRecord::Base$/,
  evaluate: reader,
};
