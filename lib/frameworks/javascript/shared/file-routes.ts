// What a framework that routes by file name is given, and the questions that all of them ask.

import { childOf, dirOf } from "../../../base/files/paths.ts";
import { callValue, callWith } from "../../../evaluate/call.ts";
import { exportNamed } from "../../../evaluate/load.ts";
import { bounded, type Machine } from "../../../evaluate/machine.ts";
import { textOf } from "../../../evaluate/text.ts";
import { gapsOfPiece } from "../../../evaluate/url.ts";
import { callsOf, either, is, optionOf, optionsOf, UNKNOWN, type Value } from "../../../evaluate/values.ts";
import { isTestCode } from "../../../languages/list.ts";
import { dependencyOf } from "../../../languages/shared/packages.ts";
import type { Findings } from "../../../model/project-map.ts";
import { HTTP_METHODS } from "../../../model/routing-names.ts";

/** The folders that hold an app: those with the framework's config file, or whose package depends on it. */
export function appFolders({ sources, modules }: Machine, config: string, dependency: string): Set<string> {
  const configured = sources.matching(new RegExp(`(?:^|/)${config.replaceAll(".", "\\.")}\\.[^/]*$`));
  const depending = modules.packages.all.filter((workspace) => dependencyOf(workspace, dependency) !== undefined);
  const folders = [...configured.map(({ path }) => dirOf(path)), ...depending.map(({ dir }) => dir)];
  return new Set(folders.filter((dir) => !isTestCode(`${dir}/`)));
}

/** The files under a folder, each with its path from there split into folders and a name. */
export function filesUnder({ sources }: Machine, dir: string): { file: string; folders: string[]; name: string }[] {
  const prefix = `${dir}/`;
  return sources.under(dir).map(({ path: file }) => {
    const folders = file.slice(prefix.length).split("/");
    return { file, folders, name: folders.pop() ?? "" };
  });
}

/** The object inside whatever wraps a config: `withPlugin(config)`, `defineConfig({…})` or a function that returns it. */
function unwrapConfig(machine: Machine, file: string, value: Value, depth = 0): Value {
  if (is("table", value) || depth > 8) return value;
  const inner = (each: Value): Value => unwrapConfig(machine, file, each, depth + 1);
  if (is("either", value)) return either(optionsOf(value).map(inner));
  if (is("function", value))
    return inner(callValue(machine, value, callWith({ site: { file, line: 1 } }, UNKNOWN, UNKNOWN)));
  const wrapped = callsOf(value).at(-1)?.args.map(inner);
  return wrapped?.find((each) => is("table", each) || is("either", each)) ?? UNKNOWN;
}

/** An app's config file. */
export interface AppConfig {
  /** A setting by its path of keys. */
  get(...keys: string[]): Value;
  /** A setting that is a URL prefix. What is not known about it is added to the gaps. */
  prefix(found: Findings, ...keys: string[]): string;
}

/** Evaluates an app's config file, such as `next.config`. With none, every setting is missing. */
export function readConfig(machine: Machine, dir: string, stem: string): AppConfig {
  const file = ["js", "mjs", "ts", "mts", "cjs"]
    .map((extension) => childOf(dir, `${stem}.${extension}`))
    .find((path) => machine.sources.byPath.has(path));
  const config =
    file && bounded(machine, file, () => unwrapConfig(machine, file, exportNamed(machine, file, "default")));
  const get = (...keys: string[]): Value => {
    // A config that cannot be followed, or that spreads something unknown, still has no setting that it never names.
    const named =
      file !== undefined &&
      [...machine.instances.keys()].some((path) =>
        machine.sources.byPath.get(path)?.wiring.includes(JSON.stringify(keys.at(-1))),
      );
    return named ? keys.reduce(optionOf, config) : undefined;
  };
  const prefix = (found: Findings, ...keys: string[]): string => {
    const text = textOf(either(optionsOf(get(...keys)).map((option) => option ?? "")));
    found.gaps.push(...gapsOfPiece(text, keys.join("."), file ?? dir, null));
    return text;
  };
  return { get, prefix };
}

/** The HTTP methods that a handler file exports, with their lines. An `export *` that cannot be followed is a gap. */
export function exportedMethods(machine: Machine, file: string, found: Findings): [method: string, line: number][] {
  const { names, unfollowed } = machine.exportsOf(file);
  for (const { specifier, line } of unfollowed) {
    found.gaps.push({
      file,
      line,
      reason: `export * from ${JSON.stringify(specifier)} cannot be followed: its handlers are not listed`,
    });
  }
  return HTTP_METHODS.flatMap((method): [string, number][] => {
    const line = names.get(method)?.line;
    return line === undefined ? [] : [[method, line]];
  });
}

/** The line of a file's default export. */
export function defaultLine(machine: Machine, file: string): number {
  return machine.exportsOf(file).names.get("default")?.line ?? 1;
}
