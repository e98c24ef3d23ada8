// Finds the file that a JavaScript or TypeScript import means.

import { childOf, dirOf, joinPath } from "../../../base/files/paths.ts";
import { isSecret } from "../../../base/files/secrets.ts";
import {
  EXTERNAL,
  type KnownFrameworks,
  MISSING,
  type Packages,
  type Resolution,
  type Resolver,
} from "../../../model/modules.ts";
import type { Sources } from "../../../model/sources.ts";
import { dependencyOf } from "../../shared/packages.ts";
import { entryPaths, matchPatterns, splitSpecifier, targetPaths } from "./entries.ts";
import type { Aliases } from "./tsconfigs.ts";
import { tsconfigsOf } from "./tsconfigs.ts";

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts", ".vue", ".json"];
const SOURCE_OF: Readonly<Record<string, readonly string[]>> = {
  ".js": [".ts", ".tsx", ".js", ".jsx", ".d.ts"],
  ".jsx": [".tsx", ".jsx"],
  ".mjs": [".mts", ".mjs", ".d.mts"],
  ".cjs": [".cts", ".cjs", ".d.cts"],
};

/** Types that a framework generates beside each route. */
const GENERATED = /(?:^|\/)(?:\$types|\+types)(?:[./]|$)/;

/** Returns the resolver for a project. */
export function scriptResolver(sources: Sources, packages: Packages, { frameworkOf }: KnownFrameworks): Resolver {
  const tsconfigs = tsconfigsOf(sources, packages);
  const has = (path: string): boolean => sources.byPath.has(path);
  const withEnding = (stem: string, endings: readonly string[]): string | undefined => {
    for (const ending of endings) if (has(stem + ending)) return stem + ending;
    return undefined;
  };

  const found = new Map<string, string | undefined>();
  const fileAt = (path: string): string | undefined => {
    if (found.has(path)) return found.get(path);
    const dot = path.lastIndexOf(".");
    const compiled = dot < 0 ? undefined : SOURCE_OF[path.slice(dot)];
    const file =
      (compiled && withEnding(path.slice(0, dot), compiled)) ??
      (has(path) ? path : undefined) ??
      withEnding(path, EXTENSIONS) ??
      withEnding(childOf(path, "index"), EXTENSIONS);
    found.set(path, file);
    return file;
  };
  const firstFile = (paths: readonly string[]): string | undefined =>
    paths.map(fileAt).find((file) => file !== undefined);

  /** Frameworks whose aliases are in a generated tsconfig, which a fresh clone lacks. */
  const conventionalPaths = (from: string, specifier: string): string[] | undefined => {
    const [, alias, rest = ""] = /^(\$lib|~~|@@|~|@)(?:\/(.*))?$/.exec(specifier) ?? [];
    const workspace = alias === undefined ? undefined : packages.around(from)[0];
    if (!workspace) return undefined;
    const folders = alias === "$lib" ? ["src/lib"] : dependencyOf(workspace, "nuxt") ? ["app", "", "src"] : [];
    return folders.map((folder) => joinPath(workspace.dir, `${folder}/${rest}`));
  };

  const resolveBare = (from: string, specifier: string, configs: readonly Aliases[]): Resolution => {
    let expected = false;
    for (const { paths, baseUrl } of configs) {
      const targets = matchPatterns(paths, specifier)?.map((target) => joinPath("", target));
      const file =
        firstFile(targets ?? []) ?? (baseUrl === undefined ? undefined : fileAt(joinPath(baseUrl, specifier)));
      if (file !== undefined) return [file];
      // `*` and `@*` also match the names of packages.
      const specific = matchPatterns(
        paths.filter(([pattern]) => !/^@?\*$/.test(pattern)),
        specifier,
      );
      expected ||= specific?.some((target) => !target.includes("node_modules")) === true;
    }
    const [name, subpath] = splitSpecifier(specifier);
    const around = packages.around(from);
    const own = specifier.startsWith("#") ? around[0] : undefined;
    const internal = own && matchPatterns(own.entries.imports, specifier);
    const workspace = frameworkOf(name) ? undefined : packages.named(name, from);
    const candidates =
      (own && internal && targetPaths(own, internal)) ??
      conventionalPaths(from, specifier) ??
      (workspace && entryPaths(workspace, subpath));
    const file = firstFile(candidates ?? []);
    if (file !== undefined) return [file];
    const ranges = around.flatMap((each) => dependencyOf(each, name) ?? []);
    if (ranges.length > 0) return workspace && ranges[0]?.startsWith("workspace:") ? MISSING : EXTERNAL;
    return expected || candidates ? MISSING : EXTERNAL;
  };

  // Folders with the same tsconfig and package resolve bare names alike.
  const contexts = new Map<string, { configs: Aliases[]; results: Map<string, Resolution> }>();
  const shared = new Map<Aliases | undefined, Map<string | undefined, Map<string, Resolution>>>();
  const contextOf = (from: string, dir: string): { configs: Aliases[]; results: Map<string, Resolution> } => {
    const configs = tsconfigs.aliasesIn(dir);
    const byPackage = shared.get(configs[0]) ?? new Map<string | undefined, Map<string, Resolution>>();
    const home = packages.around(from)[0]?.dir;
    const results = byPackage.get(home) ?? new Map<string, Resolution>();
    shared.set(configs[0], byPackage.set(home, results));
    contexts.set(dir, { configs, results });
    return { configs, results };
  };

  const resolve = (from: string, written: string): Resolution => {
    const specifier = written.includes("?") ? written.slice(0, written.indexOf("?")) : written;
    const dir = dirOf(from);
    if (/^\.\.?(?:\/|$)/.test(specifier)) {
      const path = joinPath(dir, specifier);
      const asFolder = /(?:^|\/)\.{0,2}$/.test(specifier);
      const file = fileAt(asFolder ? childOf(path, "index") : path);
      if (file !== undefined) return [file];
      return GENERATED.test(path) || isSecret(path) ? EXTERNAL : MISSING;
    }
    const { configs, results } = contexts.get(dir) ?? contextOf(from, dir);
    let result = results.get(specifier);
    if (result === undefined) {
      result = isSecret(specifier) && /\.\w+$/.test(specifier) ? EXTERNAL : resolveBare(from, specifier, configs);
      results.set(specifier, result);
    }
    return result;
  };
  return { resolve, configs: tsconfigs };
}
