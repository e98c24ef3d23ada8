// Finds the files that a path means, once extensions, index files, platforms and build folders are allowed for.

import { stringsIn } from "../../../analysis/manifests/data-shapes.ts";
import { dependencyOf } from "../../../analysis/resolve/packages.ts";
import { ancestorsOf, childOf, joinPath } from "../../../base/files/paths.ts";
import { memoized } from "../../../base/memoized.ts";
import type { Packages } from "../../../model/modules.ts";
import type { Sources } from "../../../model/sources.ts";
import { entryPaths, targetPaths } from "./entries.ts";
import type { Tsconfigs } from "./tsconfigs.ts";

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts", ".vue", ".json"];
const SOURCE_OF: Readonly<Record<string, readonly string[]>> = {
  ".js": [".ts", ".tsx", ".js", ".jsx", ".d.ts"],
  ".jsx": [".tsx", ".jsx"],
  ".mjs": [".mts", ".mjs", ".d.mts"],
  ".cjs": [".cts", ".cjs", ".d.cts"],
};
const PLATFORMS = [".native", ".ios", ".android", ".web", ".macos", ".windows"];

/** The ways to find a file. Each gives undefined if there is none. */
export interface FileFinder {
  /** The file of exactly this name, or its TypeScript source. */
  exactly(path: string): string | undefined;
  /** The module at the first of some paths that has one: its plain file first, then those for single platforms. */
  first(paths: readonly string[]): string[] | undefined;
}

/** Returns the finder for a project. */
export function fileFinder(sources: Sources, packages: Packages, { rows, builds }: Tsconfigs): FileFinder {
  const has = (path: string): boolean => sources.byPath.has(path);
  const withEnding = (stem: string, endings: readonly string[]): string | undefined => {
    for (const ending of endings) {
      const path = stem + ending;
      if (has(path)) return path;
    }
    return undefined;
  };
  const exactly = (path: string): string | undefined => {
    const dot = path.lastIndexOf(".");
    const compiled = dot < 0 ? undefined : SOURCE_OF[path.slice(dot)];
    return (compiled && withEnding(path.slice(0, dot), compiled)) ?? (has(path) ? path : undefined);
  };

  const isNative = packages.all.some((each) => dependencyOf(each, "react-native") ?? dependencyOf(each, "expo"));
  const configured = rows.flatMap(({ compilerOptions }) => stringsIn(compilerOptions.moduleSuffixes));
  const suffixes = [...new Set(["", ...configured, ...(isNative ? PLATFORMS : [])])];
  const variantsOf = (stem: string): string[] | undefined => {
    const files = suffixes.map((suffix) => withEnding(stem + suffix, EXTENSIONS)).filter((file) => file !== undefined);
    return files.length > 0 ? files : undefined;
  };
  const moduleAt = (path: string): string[] | undefined => {
    const file = exactly(path);
    return file === undefined ? (variantsOf(path) ?? variantsOf(childOf(path, "index"))) : [file];
  };

  /** Where else a path may lead: to the entry of the package that it names, or to the source of what is not built yet. */
  const standIns = (path: string): string[] => {
    const [workspace] = packages.around(childOf(path, "-"));
    if (workspace?.dir === path) return entryPaths(workspace, ".");
    const compiled = [path, ...ancestorsOf(path)].flatMap((out) =>
      (builds.get(out) ?? []).map((root) => joinPath(root, path.slice(out.length).replace(/\.d\.ts$/, ""))),
    );
    const inPackage = path.slice(workspace?.dir ? workspace.dir.length + 1 : 0);
    // Sources are often kept in `lib`, so a file that is missing from there is just that.
    const isOutput = workspace && /^(?:dist|build|out)(?:\/|$)/.test(inPackage);
    return [...compiled, ...(isOutput ? targetPaths(workspace, [inPackage.replace(/^\w+$/, "$&/index")]) : [])];
  };
  const filesAt = memoized((path: string) => moduleAt(path) ?? standIns(path).map(moduleAt).find(Boolean));
  return {
    exactly,
    first(paths) {
      for (const path of paths) if (filesAt(path)) return filesAt(path);
      return undefined;
    },
  };
}
