// The settings in force for a class: those of its module, or else those of the project's applications.

import { VARIABLE_NAME } from "../../../analysis/extract/env.ts";
import { assumed, HOLE, type Machine, replaceable, textOf } from "../../../analysis/index.ts";
import { ancestorsOf, isWithin } from "../../../base/files/paths.ts";
import { memoized } from "../../../base/memoized.ts";
import { SETTINGS_FILE } from "../index.ts";
import { PLACEHOLDER, settingKey } from "../placeholders.ts";

/** Looks up settings on behalf of a file. */
export interface Settings {
  /** The value of the first of these keys that is set, with its placeholders filled in; "" if none is. */
  get(file: string, ...keys: string[]): string;
  /** Whether the file's module has settings files. */
  areOwn(file: string): boolean;
  /** A text with its placeholders filled in. */
  fill(file: string, text: string): string;
}

const MAX_NESTING = 5;

/** The folder of the Maven or Gradle module that holds a file. */
export function moduleOf(path: string): string {
  return path.replace(/(?:^|\/)src\/main\/.*/, "");
}

/** A key's value under the active profile. If another profile changes it, it says so. */
function valueIn(values: ReadonlyMap<string, string>, key: string): string | undefined {
  const active = values.get("spring.profiles.active")?.split(",") ?? [];
  const value = [...active.toReversed().map((profile) => `%${profile}.${key}`), key]
    .map((each) => values.get(settingKey(each)))
    .find((each) => each !== undefined);
  const differs = [...values].some(
    ([name, other]) => name.endsWith(`.${settingKey(key)}`) && /^%(?!test)/.test(name) && other !== value,
  );
  return differs ? textOf(replaceable(value ?? "")) : value;
}

/** Makes the look-up for one evaluation. */
export function settingsOf({ sources, programOf }: Machine): Settings {
  const modules = memoized(() => Map.groupBy(sources.matching(SETTINGS_FILE), ({ path }) => moduleOf(path)));
  const valuesOf = memoized((module: string) => {
    const pairs = (modules(0).get(module) ?? []).flatMap(({ path }) => {
      const profile = SETTINGS_FILE.exec(path)?.[1];
      return programOf(path).map(
        ([, key, value]) => [settingKey(profile ? `%${profile}.${key}` : String(key)), String(value ?? HOLE)] as const,
      );
    });
    return new Map(pairs);
  });

  /** A module with no settings is a library of those around it. */
  const lookUp = (file: string, key: string): string | undefined => {
    const all = [...modules(0).keys()];
    const holders = all.includes(moduleOf(file)) ? [moduleOf(file)] : nearest(all, file);
    const values = new Set(holders.map((module) => valueIn(valuesOf(module), key)));
    if (values.size < 2) return [...values][0];
    const given = [...values].filter((each) => each !== undefined);
    return given.length === 1 ? textOf(replaceable(given[0])) : HOLE;
  };

  const fill = (file: string, text: string, depth = 0): string => {
    if (!text.includes("${")) return text;
    if (depth >= MAX_NESTING) return HOLE;
    const filled = text.replace(PLACEHOLDER, (_, key: string, fallback?: string) => {
      const value = lookUp(file, key);
      return value ?? (fallback === undefined ? HOLE : assumed(fallback, VARIABLE_NAME.test(key) ? key : ""));
    });
    return fill(file, filled, depth + 1);
  };
  return {
    fill,
    areOwn: (file) => modules(0).has(moduleOf(file)),
    get: (file, ...keys) => fill(file, keys.map((key) => lookUp(file, key)).find(Boolean) ?? ""),
  };
}

/** The modules that share the most of their path with a file. */
function nearest(modules: readonly string[], file: string): string[] {
  const home = ancestorsOf(file).find((dir) => modules.some((module) => isWithin(dir, module)));
  return modules.filter((module) => isWithin(home ?? "", module));
}
