// Puts the aliases of every build tool into the form of a tsconfig's `paths`.

import { maskSecrets, namesSecret } from "../../../base/mask.ts";
import type { Alias } from "../../../model/facts.ts";

/** An alias for a name and all below it. webpack's `name$` is that name alone, and an import map's `name/` only what is below. */
export function namedAlias(key: string, targets: string[]): Alias[] {
  // Not every table of this name is a build tool's.
  if (namesSecret(key) && targets.some((target) => !target.includes("/"))) return [];
  if (key.startsWith("^")) return regexAlias(key, targets, "whole");
  if (key.includes("*")) return [[key, targets]];
  if (/.\$$/.test(key)) return [[key.slice(0, -1), targets]];
  const below: Alias = [`${key.replace(/\/$/, "")}/*`, targets.map((target) => `${target.replace(/\/$/, "")}/*`)];
  return key.endsWith("/") ? [below] : [[key, targets], below];
}

/**
 * An alias for a regular expression that is a literal with at most one group for the rest, or one choice of names.
 * Any other is left out, and none is ever run. Jest replaces the `whole` specifier, and Vite only the `match`.
 */
export function regexAlias(source: string, targets: string[], replaces: "whole" | "match"): Alias[] {
  const choice = /^\^?[^()]*\(([\w-]+(?:\|[\w-]+)+)\)/.exec(source)?.[1];
  if (choice) {
    return choice.split("|").flatMap((name) => {
      const filled = targets.map((target) => target.replace("$1", name).replace("$2", "$$1"));
      return regexAlias(source.replace(`(${choice})`, name), filled, replaces);
    });
  }
  const [, head, group, tail = ""] =
    /^\^?((?:[\w@~#/-]|\\[^\w])+)(\(\/?\.[*+]\??\))?(\$)?$/.exec(source.replaceAll("\\/", "/")) ?? [];
  if (head === undefined || head.startsWith("\\.")) return [];
  const literal = head.replaceAll("\\", "");
  const slash = group?.includes("/") ? "/" : "";
  if (group) return [[`${literal}${slash}*`, targets.map((target) => target.replace(/[$\\]1/, `${slash}*`))]];
  if (tail) return [[literal, targets]];
  return [[`${literal}*`, replaces === "match" ? targets.map((target) => `${target}*`) : targets]];
}

/** Whether a target could be a path or a package's name. An address may hold a secret, and is never a project file. */
export function isStorable(target: string): boolean {
  return (
    target.length <= 200 &&
    !/[:=]/.test(target) &&
    (target.includes("/") || (maskSecrets(target) === target && !/\s/.test(target)))
  );
}
