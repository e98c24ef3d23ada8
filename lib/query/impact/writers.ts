// The code that saves or destroys a model's records, and so runs its callbacks.
import { isTerm } from "../../analysis/extract/terms.ts";
import { languageOf } from "../../languages/list.ts";
import { FOREIGN, UNKNOWN } from "../../model/symbols.ts";
import { guessAt } from "../symbols/guesses.ts";
import { holderOf, type Site } from "../symbols/meaning.ts";
import type { Resolver } from "../symbols/resolver.ts";
import { type Declared, isType } from "../symbols/table.ts";
import { tracked } from "../symbols/tracked.ts";
import type { Uses } from "../symbols/uses.ts";
import { is, type Referent } from "../symbols/values.ts";
import { type Edge, originsOf, type Virtual } from "./nodes.ts";
import type { Places } from "./places.ts";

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

  constructor(uses: Uses, places: Places) {
    this.#uses = uses;
    this.#places = places;
  }

  /** A language's calls that make a kind of write, by the class of their receiver. */
  readonly #calls = tracked((key: string) => {
    const [language = "", kind = ""] = key.split(" ");
    const names = this.#places.signals.rows.get(language)?.writers?.[kind] ?? [];
    const sites = [...names].flatMap((name) => this.#uses.sitesOf(name));
    const calls = sites.flatMap((site) => receiversOf(this.#uses.resolver, site).map((type) => ({ type, site })));
    return Map.groupBy(calls, ({ type }) => type);
  });

  /** The edges of a node `writes`. */
  onClass(key: string, type: Declared | undefined): Edge[] {
    return (
      this.#calls(key)
        .get(type)
        ?.flatMap(({ site }) => this.#places.ofSite(site, "code")) ?? []
    );
  }

  /** The edges of a node `writers`. */
  of(kind: string, model: Declared): Edge[] {
    const [uses, places] = [this.#uses, this.#places];
    const { above, below } = uses.resolver.hierarchy;
    const key = `${languageOf(model.file.path)?.id} ${kind}`;
    const onClass = (symbol: Declared | undefined): Virtual => ({ kind: "writes", symbol, key });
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
    const needs = models.map(originsOf);
    return [
      ...family.map((type) => ({ to: onClass(type) })),
      ...[...handing, ...saving].flatMap((site) => places.ofSite(site, "code")),
      ...owning.flatMap((site) => places.ofOwnWriters(site, kind)),
      { to: onClass(undefined), possible: true, isIncidental: true, byName: "common", needs },
    ];
  }
}
