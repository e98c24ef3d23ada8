// What JSON files say about resolving imports: deno.json, import maps, package.json, and tools' settings.
import { posix } from "node:path";
import { stringsIn, tableOf } from "../../../analysis/manifests/data-shapes.ts";
import { jsonFacts } from "../../../analysis/manifests/json.ts";
import { baseOf, dirOf, joinPath } from "../../../base/files/paths.ts";
import { type Alias, type BuildConfig, compact, type Facts } from "../../../model/facts.ts";
import { isStorable, namedAlias, regexAlias } from "./aliases.ts";

type Table = Record<string, unknown>;

function aliasesIn(table: unknown, read: (key: string, targets: string[]) => Alias[]): Alias[] {
  return Object.entries(tableOf(table)).flatMap(([key, value]) => {
    const targets = stringsIn(value).filter(isStorable);
    return targets.length > 0 ? read(key, targets) : [];
  });
}

/** The options of babel-plugin-module-resolver. */
function babelOptions(babel: Table): Table[] {
  const plugins = [babel, ...Object.values(tableOf(babel.env))].flatMap((each) => tableOf(each).plugins);
  return plugins.flatMap((plugin) =>
    Array.isArray(plugin) && String(plugin[0]).endsWith("module-resolver") ? [tableOf(plugin[1])] : [],
  );
}

/** An import map has a key for the name and another for what is below it. A member of a Deno workspace has a name. */
function importMap(json: Table, path: string): BuildConfig {
  const exports = typeof json.exports === "string" ? { ".": json.exports } : json.exports;
  const published = (subpath: string, targets: string[]): Alias[] => [
    [`${json.name}${subpath.slice(1)}`, targets.map((target) => `/${joinPath(dirOf(path), target)}`)],
  ];
  return {
    aliases: aliasesIn(json.imports, (key, targets) =>
      key.endsWith("/") ? namedAlias(key, targets) : [[key, targets]],
    ),
    published: typeof json.name === "string" ? aliasesIn(exports, published) : [],
  };
}

/** SWC's `paths` are written as the compiler's are. */
function swcSettings({ baseUrl, paths }: Table): BuildConfig {
  const roots = stringsIn(baseUrl).filter(isStorable);
  const placed = (target: string): string => `./${posix.join(roots[0] ?? "", target)}`;
  return { aliases: aliasesIn(paths, (key, targets) => [[key, targets.map(placed)]]), roots };
}

function toolSettings(json: Table): BuildConfig {
  const babel = babelOptions(tableOf(json.babel ?? json));
  const jest = tableOf(json.jest ?? json);
  const root = typeof jest.rootDir === "string" ? `./${jest.rootDir}` : ".";
  const placed = (target: string): string => target.replace("<rootDir>", root);
  const roots = [
    babel.map((options) => options.root),
    jest.modulePaths,
    jest.moduleDirectories,
    json._moduleDirectories,
  ];
  return {
    aliases: [
      ...[json._moduleAliases, json.alias, ...babel.map(({ alias }) => alias)].flatMap((each) =>
        aliasesIn(each, namedAlias),
      ),
      ...aliasesIn(jest.moduleNameMapper, (key, targets) => regexAlias(key, targets.map(placed), "whole")),
    ],
    roots: stringsIn(roots).map(placed).filter(isStorable),
  };
}

/** What a JSON object says about resolving imports, if anything. */
export function jsonBuildConfig(json: Table, path: string): { build?: BuildConfig } {
  const settings = json.jsc ? swcSettings(tableOf(json.jsc)) : toolSettings(json);
  const build = compact(/^(?:deno|import)/.test(baseOf(path)) ? importMap(json, path) : settings);
  return Object.keys(build).length > 0 ? { build } : {};
}

/** The facts of a JSON file that only configures a build tool. */
export function buildJsonFacts(text: string, path: string): Facts {
  return jsonFacts(text, (json) => ({ outline: jsonBuildConfig(json, path), wiring: {} }));
}
