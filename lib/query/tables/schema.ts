// The project's models, by their symbols and by the names that code and SQL give them.
import pluralize from "pluralize";
import { memoized } from "../../base/memoized.ts";
import type { Model } from "../../model/project-map.ts";
import { looseName } from "../near.ts";
import type { Declared, SymbolTable } from "../symbols/table.ts";

/** A model, or a table that only a string names. */
export type Table = Pick<Model, "name" | "framework" | "relations">;

const keyOf = memoized((name: string): string => looseName(pluralize.singular(name.replace(/.*(?:::|\.)/, ""))));

/** The models of a map. */
export class Schema {
  readonly #bySymbol = new Map<Declared, Model>();
  readonly #symbols = new Map<Table, Declared>();
  readonly #byTable: ReadonlyMap<string | undefined, Model[]>;
  readonly #byKey: ReadonlyMap<string, Model[]>;
  /** The names of all relations. */
  readonly relationNames: ReadonlySet<string>;

  constructor(symbols: SymbolTable, models: readonly Model[]) {
    for (const model of models) {
      const declared = symbols.file(model.file)?.symbols.filter(({ definition }) => !definition.generated) ?? [];
      const name = model.name.replace(/.*::/, "");
      const onLine = declared.filter(({ definition }) => definition.line === model.line);
      const symbol = [...onLine, ...declared].find(({ definition }) => definition.name === name) ?? onLine[0];
      if (symbol) this.#bySymbol.set(symbol, model);
      if (symbol) this.#symbols.set(model, symbol);
    }
    this.#byTable = Map.groupBy(models, ({ table }) => table?.replace(/.*\./, "").toLowerCase());
    this.#byKey = Map.groupBy(models, ({ name }) => keyOf(name));
    this.relationNames = new Set(models.flatMap(({ relations }) => relations.map(({ name }) => name)));
  }

  /** The model that a symbol declares. */
  declaredBy(symbol: Declared): Model | undefined {
    return this.#bySymbol.get(symbol);
  }

  /** The symbol that declares a model. */
  symbolOf(table: Table): Declared | undefined {
    return this.#symbols.get(table);
  }

  /** The model with a name, whatever its case, its number and its separators. */
  named(name: string, framework?: string): Model | undefined {
    const alike = this.#byKey.get(keyOf(name))?.filter((each) => !framework || each.framework === framework) ?? [];
    return alike.find((each) => looseName(each.name) === looseName(name)) ?? alike[0];
  }

  /** The model whose table has a name. Where the source states no table, the name is taken to be made from the model's. */
  ofTable(name: string): Model | undefined {
    const stated = this.#byTable.get(name.toLowerCase())?.[0];
    if (stated) return stated;
    const [same, prefixed] = [this.named(name), this.named(name.replace(/^[a-z]+_(?=[a-z]+$)/, ""))];
    if (same && (same.table === null || same.name === name)) return same;
    return prefixed?.table === null ? prefixed : undefined;
  }

  /** Where a model's relation of that name leads. */
  related({ relations, framework }: Table, name: string): { table: Table; many: boolean } | undefined {
    const relation = relations.find((each) => each.name === name);
    const table = relation && this.named(relation.model, framework);
    return table && { table, many: relation.many };
  }
}
