// Each language's list of frameworks. A list is loaded when a file in its language needs it.

import { languageOf } from "../../languages/list.ts";
import { type Import, namePair } from "../../model/facts.ts";
import type { KnownFrameworks } from "../../model/modules.ts";
import { ROUTER_NAME, WIRING_CALLS } from "../../model/routing-names.ts";
import type { Language } from "../language.ts";
import type { Framework } from "./framework.ts";

const LISTS = new Map<string, () => Promise<{ frameworks: readonly Framework[] }>>([
  ["javascript", () => import("../../languages/javascript/frameworks/list.ts")],
  ["python", () => import("../../languages/python/frameworks/list.ts")],
  ["go", () => import("../../languages/go/frameworks/list.ts")],
  ["java", () => import("../../languages/java/frameworks/list.ts")],
  ["ruby", () => import("../../languages/ruby/frameworks/list.ts")],
  ["rust", () => import("../../languages/rust/frameworks/list.ts")],
  ["csharp", () => import("../../languages/csharp/frameworks/list.ts")],
  ["php", () => import("../../languages/php/frameworks/list.ts")],
]);

/** The frameworks of one language. */
export interface Catalog extends KnownFrameworks {
  all: readonly Framework[];
}

/** The catalog of some of a language's frameworks. */
export function catalogOf(language: Language, all: readonly Framework[]): Catalog {
  const matches = new Map<string, Framework | undefined>();
  const match = (specifier: string): Framework | undefined => {
    if (!matches.has(specifier)) {
      const name = language.packageName?.(specifier) ?? specifier;
      matches.set(
        specifier,
        all.find(({ packages }) => packages?.test(name)),
      );
    }
    return matches.get(specifier);
  };
  const frameworkOf = (specifier: string): string | undefined => match(specifier)?.evaluate && match(specifier)?.id;
  return {
    all,
    frameworkOf,
    frameworksIn: (specifiers) => [...new Set(specifiers.flatMap((each) => match(each)?.id ?? []))],
    declaring: (imports) =>
      imports.flatMap(([specifier, line, names]): Import[] => {
        const wanted = match(specifier)?.names;
        const kept = wanted ? names.filter((name) => wanted.test(namePair(name)[0])) : names;
        return wanted && kept.length === 0 ? [] : [[specifier, line, kept]];
      }),
    calls: Map.groupBy(
      all.flatMap(({ id, calls = {} }) => Object.entries(calls).map(([name, root]) => ({ id, name, root }))),
      ({ name }) => name,
    ),
    directives: all.flatMap(({ directives }) => directives ?? []),
    builds: (specifier) => frameworkOf(specifier) !== undefined && !match(specifier)?.passive?.test(specifier),
    routerName: new RegExp(
      [ROUTER_NAME.source, ...all.flatMap(({ routerName }) => (routerName ? `^_?${routerName}$` : []))].join("|"),
    ),
    wiringCalls: new Set([...WIRING_CALLS, ...all.flatMap(({ wiringCalls }) => wiringCalls ?? [])]),
  };
}

const catalogs = new Map<Language, Catalog>();

/** Loads the frameworks of a language. */
export async function loadFrameworks(language: Language): Promise<Catalog> {
  const catalog = catalogs.get(language) ?? catalogOf(language, (await LISTS.get(language.id)?.())?.frameworks ?? []);
  catalogs.set(language, catalog);
  return catalog;
}

/** The descriptor behind a row of the map, by the row's framework and file. */
export async function frameworkNamed(id: string, file: string): Promise<Framework | undefined> {
  // A page can be in no language that freshmap reads.
  const own = LISTS.get(languageOf(file)?.id ?? "");
  const lists = await Promise.all((own ? [own] : [...LISTS.values()]).map((load) => load()));
  return lists.flatMap(({ frameworks }) => frameworks).find((framework) => framework.id === id);
}
