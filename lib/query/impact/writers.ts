// The code that saves or destroys a model's records, and so runs its callbacks.
import { isTerm } from "../../analysis/extract/terms.ts";
import { memoized } from "../../base/memoized.ts";
import { FOREIGN, UNKNOWN } from "../../model/symbols.ts";
import { guessAt } from "../symbols/guesses.ts";
import { holderOf, type Site } from "../symbols/meaning.ts";
import type { Resolver } from "../symbols/resolver.ts";
import { type Declared, isType } from "../symbols/table.ts";
import type { Uses } from "../symbols/uses.ts";
import { is, type Referent } from "../symbols/values.ts";
import type { Places } from "./places.ts";
import type { Edge, Junction, Node } from "./walk.ts";

/** The class of a record, of a query's rows, or a class itself. */
function classesOf(resolver: Resolver, value: Referent): (Declared | undefined)[] {
  if (is("list", value)) return resolver.opened(value.items()).flatMap((item) => classesOf(resolver, item));
  if (is("instance", value)) return [value.type];
  if (is("symbol", value) && isType(value.symbol)) return [value.symbol];
  return value === FOREIGN ? [] : [undefined];
}

/** The classes that a call's receiver may be of. Undefined stands for one that is not known. */
function receiversOf(resolver: Resolver, site: Site): (Declared | undefined)[] {
  const { file, reference } = site;
  const holder = holderOf(site);
  if (!isTerm("get", reference.term)) {
    const own = [holder, holder?.parent].find((each) => each && isType(each));
    return own && file.head.implicitThis ? [own] : [];
  }
  const values = resolver.opened(resolver.holders(reference.term, { file, at: holder }));
  const guessed = values.includes(UNKNOWN) ? guessAt(resolver, reference.term, file)?.values : undefined;
  const all = guessed?.length ? [...values.filter((value) => value !== UNKNOWN), ...guessed] : values;
  return [...new Set(all.flatMap((value) => classesOf(resolver, value)))];
}

/** The methods that an enum gives a model to save it in another state. */
function stateWritersOf({ children }: Declared): Declared[] {
  return children.filter(({ definition: { generated, name } }) => generated && /^(?!create_).*!$/.test(name));
}

/** The methods that come with an association, to make or assign its records. */
function buildersOf({ parent, definition: { line } }: Declared): Declared[] {
  return parent?.children.filter(({ definition }) => definition.generated && definition.line === line) ?? [];
}

/** Finds the writers of models. */
export class Writers {
  readonly #uses: Uses;
  readonly #places: Places;
  readonly #originsOf: (symbol: Declared) => Node;

  constructor(uses: Uses, places: Places, originsOf: (symbol: Declared) => Node) {
    this.#uses = uses;
    this.#places = places;
    this.#originsOf = originsOf;
  }

  /** The calls of some methods, by the class of their receiver. */
  readonly #calls = memoized((names: ReadonlySet<string>) => {
    const { resolver } = this.#uses;
    const sites = [...names].flatMap((name) =>
      resolver.filesWith("uses", name).flatMap(
        (file) =>
          resolver
            .referencesByName(file)
            .get(name)
            ?.map((reference) => ({ file, reference })) ?? [],
      ),
    );
    const calls = sites.flatMap((site) => receiversOf(resolver, site).map((type) => ({ type, site })));
    return Map.groupBy(calls, ({ type }) => type);
  });

  readonly #onClass = memoized((names: ReadonlySet<string>) =>
    memoized(
      (type: Declared | undefined): Junction => ({
        edges: () =>
          this.#calls(names)
            .get(type)
            ?.flatMap(({ site }) => this.#places.ofSite(site, "code")) ?? [],
      }),
    ),
  );

  #edges(kind: string, model: Declared): Edge[] {
    const [uses, places] = [this.#uses, this.#places];
    const { above, below } = uses.resolver.hierarchy;
    const onClass = this.#onClass(places.rowsOf(model.file.path)?.writers?.[kind] ?? new Set());
    const models = [model, ...below(model)];
    const family = [...new Set(models.flatMap((each) => [...above(each)]))];
    const named = models.flatMap((each) => uses.of(each)).filter(({ reference }) => !reference.qualifier);
    const declaring = named.filter((site) => holderOf(site)?.definition.reader);
    const associations = declaring.flatMap((site) => holderOf(site) ?? []);
    // A factory or a library that is handed the class may write its records.
    const handing = named.filter((site) => site.reference.use !== "type" && !declaring.includes(site));
    const generated = [...family.flatMap(stateWritersOf), ...associations.flatMap(buildersOf)];
    const saving = kind === "save" ? generated.flatMap((each) => uses.of(each)) : [];
    const owning = [...declaring, ...associations.flatMap((each) => uses.of(each))];
    const needs = models.map(this.#originsOf);
    return [
      ...family.map((type) => ({ to: onClass(type) })),
      ...[...handing, ...saving].flatMap((site) => places.ofSite(site, "code")),
      ...owning.flatMap((site) => places.ofOwnWriters(site, kind)),
      { to: onClass(undefined), possible: true, isIncidental: true, byName: "common", needs },
    ];
  }

  /** What runs one kind of a model's callbacks: a call that writes a record, or the writing of a record that owns one. */
  readonly of = memoized((kind: string) =>
    memoized((model: Declared): Junction => ({ edges: () => this.#edges(kind, model) })),
  );
}
