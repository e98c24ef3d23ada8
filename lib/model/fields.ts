// Builds a model's row from its fields.
import type { Model } from "./project-map.ts";

/** A field as an ORM declares it. A foreign key has both a `type` and a `model`; a pure relation only a `model`. */
export interface ModelField {
  name: string;
  type?: string | undefined;
  model?: string | undefined;
  many?: boolean | undefined;
  key?: Model["relations"][number]["key"] | undefined;
}

/** A model with its fields sorted into columns and relations. Of two fields with one name, the later wins. */
export function describeModel<Head extends object>(
  head: Head,
  declared: readonly ModelField[],
): Head & Pick<Model, "fields" | "columns" | "relations"> {
  const fields = [...new Map(declared.map((field) => [field.name, field])).values()];
  return {
    ...head,
    fields: fields.map(({ name }) => name),
    columns: fields.flatMap(({ name, type, model }) => (type || !model ? [{ name, type: type || "?" }] : [])),
    relations: fields.flatMap(({ name, model, many, key }) =>
      model ? [{ name, model, many: many === true, ...(key && { key }) }] : [],
    ),
  };
}

/** Where a relation's key is, by the names that most ORMs give its kind: `has_one`, `ManyToMany`, `hasManyThrough`. */
export function keyOfKind(kind: string): ModelField["key"] {
  const name = kind.replaceAll("_", "").toLowerCase();
  if (name.endsWith("through")) return "through";
  if (/^(?:has|morph)(?:one|many)$/.test(name)) return "target";
  return /(?<!^one)(?:to|by)many/.test(name) ? "join" : undefined;
}
