// The placeholders in Symfony's paths, with their requirements and defaults, spelt as the map does.

import { entriesOf, flatten, is, type Machine, nameOf, type Value } from "../../../../analysis/index.ts";

/** What a route says of its placeholders outside its path. */
export interface Placeholders {
  requirements: ReadonlyMap<string, Value>;
  defaulted: ReadonlySet<string>;
}

const PLACEHOLDER = /\{(!)?(\w+)(?::[\w.]+)?(?:<(.*?)>)?(\?[^}]*)?\}/g;
const CONSTANTS = new Map([
  ["CATCH_ALL", ".+"],
  ["DIGITS", "[0-9]+"],
]);

/** The `requirements` and `defaults` among some options, the later over the earlier. */
export function placeholdersIn(
  machine: Machine,
  options: readonly (ReadonlyMap<string, Value> | undefined)[],
  defaulted: readonly string[] = [],
): Placeholders {
  const pairs = (key: string): [string, Value][] =>
    options.flatMap((each) => flatten(each?.get(key)).flatMap((table) => entriesOf(machine, table).entries));
  return {
    requirements: new Map(pairs("requirements")),
    defaulted: new Set([...defaulted, ...pairs("defaults").map(([name]) => name)]),
  };
}

/** A default makes a placeholder optional only if nothing but optional ones follows it. */
export function withPlaceholders(path: string, { requirements, defaulted }: Placeholders): string {
  const found = [...path.matchAll(PLACEHOLDER)];
  let optionalFrom = path.length;
  for (const { 0: whole, 1: forced, 2: name = "", 4: inline, index } of found.toReversed()) {
    const isLast = optionalFrom - (index + whole.length) <= Number(optionalFrom < path.length);
    if (!isLast || forced || !(inline || defaulted.has(name))) break;
    optionalFrom = index;
  }
  return path.replace(
    PLACEHOLDER,
    (_whole, _forced, name: string, inline: string | undefined, _default, at: number) => {
      const given = requirements.get(name);
      const test =
        inline ?? (is("external", given) ? CONSTANTS.get(given.name) : nameOf(given))?.replace(/^\^|\$$/g, "");
      if (at < optionalFrom) return test ? `{${name}:${test}}` : `{${name}}`;
      return /^\.[*+]$/.test(test ?? "") ? `{${name}...}` : `{${name}?}`;
    },
  );
}
