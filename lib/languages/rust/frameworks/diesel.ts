// Diesel. A model is a table of the schema, as `table!` declares it, with the relations that `joinable!` gives it.
import { type Framework, fromClasses, modelOf, type Reader, type RouterGraph } from "../../../analysis/index.ts";
import type { ModelField } from "../../../model/fields.ts";

function reader({ machine }: RouterGraph): Reader {
  const joins: { file: string; child: string; parent: string }[] = [];
  const relationsOf = (table: string, from: string): ModelField[] =>
    joins
      .filter(({ file, child, parent }) => file === from && (child === table || parent === table))
      .map(({ child, parent }) =>
        child === table ? { name: parent, model: parent } : { name: child, model: child, many: true },
      );
  return {
    call({ name }, { args: [child, parent], site }) {
      if (name === "joinable") joins.push({ file: site.file, child: String(child), parent: String(parent) });
      return undefined;
    },
    models: () =>
      fromClasses(machine, (declared) => {
        const { name, members, modifiers } = declared.code;
        if (!modifiers?.includes("table!")) return [];
        // A column keeps its name where a table has the same.
        const relations = relationsOf(name, declared.scope.file).filter(
          (each) => !members.some((column) => column.name === each.name),
        );
        return [modelOf(declared, "diesel", name, [...members, ...relations])];
      }),
  };
}

/** Diesel. */
export const diesel: Framework = {
  id: "diesel",
  provides: "models",
  packages: /^(?:(?:diesel::)?table!|diesel::joinable)$/,
  evaluate: reader,
};
