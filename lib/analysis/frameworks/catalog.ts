// A language's frameworks, indexed by what shows their use. They are loaded when a file in the language needs them.

import { memoized, once } from "../../base/memoized.ts";
import { type Import, namePair } from "../../model/facts.ts";
import type { KnownFrameworks } from "../../model/modules.ts";
import { ROUTER_METHODS } from "../../model/routing-names.ts";
import type { LinkedLanguage } from "../language.ts";
import type { Framework } from "./framework.ts";

/** The frameworks of one language. */
export interface Catalog extends KnownFrameworks {
  all: readonly Framework[];
}

/** The catalog of some of a language's frameworks. */
export function catalogOf(language: LinkedLanguage, all: readonly Framework[]): Catalog {
  // Nearly every specifier is no framework's, which one pattern tells sooner than each framework's own.
  const any = once(() => new RegExp(all.flatMap(({ packages }) => packages?.source ?? []).join("|"), "i"));
  const match = memoized((specifier: string): Framework | undefined => {
    const name = language.packageName?.(specifier) ?? specifier;
    return any().test(name) ? all.find(({ packages }) => packages?.test(name)) : undefined;
  });
  const frameworkOf = (specifier: string): string | undefined => match(specifier)?.evaluate && match(specifier)?.id;
  return {
    all,
    frameworkOf,
    frameworksIn: (specifiers) => [
      ...new Set(specifiers.map((each) => match(each)?.id).filter((id) => id !== undefined)),
    ],
    declaring(imports) {
      const declaring: Import[] = [];
      for (const [specifier, line, names] of imports) {
        const wanted = match(specifier)?.names;
        const kept = wanted ? names.filter((name) => wanted.test(namePair(name)[0])) : names;
        if (!wanted || kept.length > 0) declaring.push([specifier, line, kept]);
      }
      return declaring;
    },
    calls: Map.groupBy(
      all.flatMap(({ id, calls = {} }) => Object.entries(calls).map(([name, root]) => ({ id, name, root }))),
      ({ name }) => name,
    ),
    directives: all.flatMap(({ directives }) => directives ?? []),
    builds: (specifier) => frameworkOf(specifier) !== undefined && !match(specifier)?.passive?.test(specifier),
    routerMethods: new Set([...ROUTER_METHODS, ...all.flatMap(({ routerMethods }) => routerMethods ?? [])]),
  };
}

/** Loads the frameworks of a language. */
export const loadFrameworks: (language: LinkedLanguage) => Promise<Catalog> = memoized(
  async (language: LinkedLanguage) => catalogOf(language, (await language.loadFrameworks?.()) ?? []),
);
