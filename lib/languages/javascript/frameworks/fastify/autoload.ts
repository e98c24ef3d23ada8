// @fastify/autoload: the plugins in a folder, with the prefixes that their folders and exports give them.

import type { Machine, Value } from "../../../../analysis/index.ts";
import {
  callBack,
  diskPath,
  entriesOf,
  exportNamed,
  is,
  namesIn,
  noteGap,
  optionOf,
  optionsOf,
  patternOf,
  projectPathOf,
  tableOf,
  textOf,
  truthOf,
} from "../../../../analysis/index.ts";
import { childOf } from "../../../../base/files/paths.ts";
import type { Site } from "../../../../model/project-map.ts";

/** A plugin, or the object of one route, and the options that it is registered with. */
export interface Autoloaded {
  file: string;
  plugin: Value;
  options: Value;
  /** The plugins that add hooks to its folder, outermost first. */
  hooks?: Value[];
}

const SCRIPT = /(?<!\.d)\.[cm]?[jt]s$/i;
const INDEX = /^index\.[cm]?[jt]s$/i;
const HOOKS = /^[_.]?auto_?hooks\./i;

function load(machine: Machine, file: string, folderPrefix: string, settings: Value): Autoloaded[] {
  const plugin = exportNamed(machine, file, "default");
  // A setting is a named export, or a property of the plugin.
  const setting = (name: string): Value => {
    if (is("function", plugin) && plugin.fields?.has(name)) return plugin.fields.get(name);
    return machine.exportsOf(file).names.has(name) ? exportNamed(machine, file, name) : undefined;
  };
  const loadable = is("function", plugin) || (is("table", plugin) && plugin.fields.has("method"));
  if (!loadable || setting("autoload") === false) return [];
  const sources = [setting("autoConfig"), optionOf(settings, "options")];
  const options = tableOf(sources.flatMap((source) => entriesOf(machine, source).entries));
  const [auto, override] = [setting("autoPrefix"), setting("prefixOverride")];
  const appended = optionOf(settings, "appendAutoPrefix") === true ? `${folderPrefix}/` : "";
  const own = auto === undefined ? folderPrefix : appended + textOf(auto);
  const given = textOf(options.fields.get("prefix") ?? "").replace(/\/$/, "");
  const prefix = override === undefined ? given + own.replace(/\/+/g, "/") : textOf(override);
  const withParameters = prefix.includes("__") ? prefix.replaceAll("__", ":") : prefix.replaceAll("/_", "/:");
  options.fields.set("prefix", optionOf(settings, "routeParams") === true ? withParameters : prefix);
  return [{ file, plugin, options }];
}

/** What autoload registers with these settings. */
export function autoloaded(machine: Machine, settings: Value, site: Site): Autoloaded[] {
  const root = projectPathOf(optionOf(settings, "dir"));
  if (root === undefined) {
    noteGap(machine, site, "the folder that is autoloaded could not be worked out: routes may be missing");
    return [];
  }
  const matches = (name: string, text: string, otherwise: boolean): boolean => {
    const [filter] = optionsOf(optionOf(settings, name));
    if (filter === undefined) return otherwise;
    const pattern = patternOf(filter);
    const verdict = is("function", filter)
      ? truthOf(callBack(machine, filter, site, text))
      : typeof pattern === "string"
        ? text.includes(pattern)
        : pattern && text.search(pattern) >= 0;
    if (verdict === undefined)
      noteGap(machine, site, `autoload's ${name} is not applied, as it could not be worked out`);
    return verdict ?? otherwise;
  };
  const segmentOf = (dir: string, name: string): string => {
    const naming = optionOf(settings, "dirNameRoutePrefix");
    const segment = is("function", naming)
      ? callBack(machine, naming, site, diskPath(dir), name)
      : naming !== false && name;
    return truthOf(segment) === false ? "" : textOf(segment);
  };
  const maxDepth = optionOf(settings, "maxDepth");

  const walk = (dir: string, prefix: string, depth: number, above: Value[]): Autoloaded[] => {
    const names = namesIn(machine, dir);
    const isOn = (name: string): boolean => optionOf(settings, name) === true;
    const isHooks = (name: string): boolean => matches("autoHooksPattern", name, HOOKS.test(name));
    const own = names
      .filter((name) => isOn("autoHooks") && SCRIPT.test(name) && isHooks(name))
      .map((name) => exportNamed(machine, childOf(dir, name), "default"));
    const hooks = own.length > 0 && isOn("overwriteHooks") ? own : [...above, ...own];
    const below = isOn("cascadeHooks") ? hooks : [];
    // An index file hides the files beside it, but not the folders.
    const index = names.find((name) => matches("indexPattern", name, INDEX.test(name)));
    return names.flatMap((name) => {
      const path = childOf(dir, name);
      const inner = path.slice(root === "" ? 0 : root.length + 1);
      if (name !== index && matches("ignorePattern", inner, false)) return [];
      if (!machine.sources.byPath.has(path))
        return depth === maxDepth ? [] : walk(path, `${prefix}/${segmentOf(dir, name)}`, depth + 1, below);
      const chosen = index ? name === index : matches("scriptPattern", name, SCRIPT.test(name)) && !isHooks(name);
      const wanted =
        chosen && matches("matchFilter", `/${inner}`, true) && !matches("ignoreFilter", `/${inner}`, false);
      return wanted ? load(machine, path, prefix, settings).map((each) => ({ ...each, hooks })) : [];
    });
  };
  return walk(root, "", 0, []);
}
