// What a framework that routes by file name is given, and the questions that all of them ask.

import type { Machine, Value } from "../../../../analysis/index.ts";
import {
  bounded,
  callsOf,
  callValue,
  callWith,
  either,
  exportNamed,
  flatten,
  gapsOfPiece,
  is,
  optionalText,
  optionOf,
  optionsOf,
  textOf,
  UNKNOWN,
} from "../../../../analysis/index.ts";
import { dependencyOf } from "../../../../analysis/resolve/packages.ts";
import { childOf, dirOf } from "../../../../base/files/paths.ts";
import { memoized } from "../../../../base/memoized.ts";
import type { Workspace } from "../../../../model/modules.ts";
import type { CodeRef, Findings } from "../../../../model/project-map.ts";
import { tests } from "../../tests.ts";
import { exportRef } from "./exported-code.ts";

const SCRIPT_EXTENSIONS = ["js", "mjs", "ts", "mts", "cjs", "tsx", "jsx"];

/** The packages, other than tests', that depend on any of these. */
export function dependents({ modules }: Machine, ...dependencies: string[]): Workspace[] {
  return modules.packages.all.filter(
    (workspace) =>
      dependencies.some((name) => dependencyOf(workspace, name) !== undefined) && !tests.isTestCode(workspace.file),
  );
}

/** The folders that hold an app: those with the framework's config file, or whose package depends on it. */
export function appFolders(machine: Machine, config: string, ...dependencies: string[]): Set<string> {
  const configured = machine.sources.matching(new RegExp(`(?:^|/)${config.replaceAll(".", "\\.")}\\.[^/]*$`));
  const folders = configured.map(({ path }) => dirOf(path)).filter((dir) => !tests.isTestCode(`${dir}/`));
  return new Set([...folders, ...dependents(machine, ...dependencies).map(({ dir }) => dir)]);
}

/** The first script at any of these paths, which have no extension. */
export function scriptAt({ sources }: Machine, ...stems: string[]): string | undefined {
  const paths = stems.flatMap((stem) => SCRIPT_EXTENSIONS.map((extension) => `${stem}.${extension}`));
  return paths.find((path) => sources.byPath.has(path));
}

/** A file, with its path from some folder split into folders and a name. */
export interface Listed {
  file: string;
  folders: string[];
  name: string;
}

/** The files under the first of these folders that has any. */
export function filesUnder({ sources }: Machine, ...dirs: (string | undefined)[]): Listed[] {
  const dir = dirs.find((each) => each !== undefined && sources.holds(each));
  if (dir === undefined) return [];
  return sources.under(dir).map(({ path: file }) => {
    const folders = file.slice(dir === "" ? 0 : dir.length + 1).split("/");
    return { file, folders, name: folders.pop() ?? "" };
  });
}

/** Returns the function that gives the components of the layout files in a folder and above it, outermost first. */
export function layoutsAbove(machine: Machine, layouts: readonly Listed[]): (folders: readonly string[]) => CodeRef[] {
  const byFolder = Map.groupBy(layouts, ({ folders }) => folders.join("/"));
  const refsIn = memoized((dir: string) =>
    (byFolder.get(dir) ?? []).flatMap(({ file }) => exportRef(machine, file) ?? []),
  );
  return (folders) => ["", ...folders].flatMap((_, depth) => refsIn(folders.slice(0, depth).join("/")));
}

/** The segments of a URL without the `(groups)`, and without a last `index`. */
export function ungrouped(folders: readonly string[], stem: string): string[] {
  return [...folders, stem === "index" ? "" : stem].filter((segment) => !/^\(.*\)$/.test(segment));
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
  file: string | undefined;
  /** A setting by its path of keys. */
  get(...keys: string[]): Value;
  /** A setting that is a URL prefix. What is not known about it is added to the gaps. */
  prefix(found: Findings, ...keys: string[]): string;
  /** The options that it gives to the plugin from a package. */
  plugin(from: string): AppConfig;
}

function configOf(machine: Machine, dir: string, file: string | undefined, config: Value): AppConfig {
  const get = (...keys: string[]): Value => {
    // A config that cannot be followed, or that spreads something unknown, still has no setting that it never names.
    const named =
      file !== undefined &&
      [...machine.instances.keys()].some((path) =>
        JSON.stringify(machine.programOf(path)).includes(JSON.stringify(keys.at(-1))),
      );
    return named ? keys.reduce(optionOf, config) : undefined;
  };
  const prefix = (found: Findings, ...keys: string[]): string => {
    const text = textOf(either(optionsOf(optionalText(get(...keys))).map((option) => optionalText(option) ?? "")));
    found.gaps.push(...gapsOfPiece(text, keys.join("."), file ?? dir, null));
    return text;
  };
  const plugin = (from: string): AppConfig => {
    const made = flatten(get("plugins")).find((each) => is("external", each) && each.package === from);
    return configOf(machine, dir, file, callsOf(made)[0]?.args[0]);
  };
  return { file, get, prefix, plugin };
}

/** Evaluates an app's config file, such as `next.config`. With none, every setting is missing. */
export function readConfig(machine: Machine, dir: string, stem: string): AppConfig {
  const file = scriptAt(machine, childOf(dir, stem));
  const config =
    file && bounded(machine, file, () => unwrapConfig(machine, file, exportNamed(machine, file, "default")));
  return configOf(machine, dir, file, config);
}
