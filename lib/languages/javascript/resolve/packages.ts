// The project's packages, and the files that an import of one may mean.

import { ancestorsOf, childOf, dirOf, isWithin, joinPath } from "../../../base/files/paths.ts";
import type { PackageEntries } from "../../../model/facts.ts";
import type { Package } from "../../../model/project-map.ts";
import type { Sources } from "../../../model/sources.ts";
import { isTestCode } from "../../list.ts";

/** A folder with a package.json. */
export interface Workspace {
  dir: string;
  manifest: Omit<Package, "file">;
  entries: PackageEntries;
}

/** The project's packages. */
export interface Packages {
  all: readonly Workspace[];
  /** The packages that hold a file, nearest first. */
  around(path: string): readonly Workspace[];
  /** The package of this name that a file would import. Every file of one package gets the same answer. */
  named(name: string, from: string): Workspace | undefined;
}

/** The version range with which a package depends on another, if it does. */
export function dependencyOf({ manifest }: Workspace, name: string): string | undefined {
  const tables = [manifest.dependencies, manifest.devDependencies, manifest.peerDependencies];
  return tables.find((table) => Object.hasOwn(table, name))?.[name];
}

/** Indexes every package.json. */
export function packagesOf(sources: Sources): Packages {
  const all: Workspace[] = [];
  for (const { path, outline } of sources.files) {
    if (outline.package && outline.entries)
      all.push({ dir: dirOf(path), manifest: outline.package, entries: outline.entries });
  }
  const byDir = new Map(all.map((workspace) => [workspace.dir, workspace]));
  const byName = Map.groupBy(all, ({ manifest }) => manifest.name);
  const chains = new Map<string, Workspace[]>();
  const around = (path: string): Workspace[] => {
    if (path === "") return [];
    const dir = dirOf(path);
    const own = byDir.get(dir);
    const chain = chains.get(dir) ?? (own ? [own, ...around(dir)] : around(dir));
    chains.set(dir, chain);
    return chain;
  };
  const named = (name: string, from: string): Workspace | undefined => {
    const home = childOf(around(from)[0]?.dir ?? "", "package.json");
    const candidates = byName.get(name)?.filter(({ dir }) => isTestCode(home) || !isTestCode(`${dir}/`));
    if (!candidates) return undefined;
    for (const dir of ancestorsOf(home)) {
      const nearest = candidates.find((candidate) => isWithin(dir, candidate.dir));
      if (nearest) return nearest;
    }
    return undefined;
  };
  return { all, around, named };
}

/** `@scope/name/a/b` as its package and the subpath `./a/b`. */
export function splitSpecifier(specifier: string): [name: string, subpath: string] {
  const name = /^(?:@[^/]*\/)?[^/]*/.exec(specifier)?.[0] ?? specifier;
  return [name, `.${specifier.slice(name.length)}`];
}

/** The targets of the most specific pattern that matches, with its `*` filled in; undefined if none matches. */
export function matchPatterns(
  patterns: readonly (readonly [string, readonly string[]])[],
  text: string,
): string[] | undefined {
  let best: { length: number; targets: string[] } | undefined;
  for (const [pattern, targets] of patterns) {
    const star = pattern.indexOf("*");
    if (star < 0) {
      if (pattern === text) return [...targets];
      continue;
    }
    const suffix = pattern.slice(star + 1);
    const fits = text.length >= pattern.length - 1 && text.startsWith(pattern.slice(0, star)) && text.endsWith(suffix);
    if (!fits || (best && best.length >= star)) continue;
    const filling = text.slice(star, text.length - suffix.length);
    best = { length: star, targets: targets.map((target) => target.split("*").join(filling)) };
  }
  return best?.targets;
}

const BUILD_FOLDER = /^(?:\.\/)?(?:dist|build|lib|out)\/(?:(?:esm|cjs|es|types|src)\/)?/;

/** The paths to try for a package's targets. Build output is rarely in the project, so its source is tried first. */
export function targetPaths({ dir }: Workspace, targets: readonly string[]): string[] {
  const sourcesOf = (target: string): string[] => {
    if (!BUILD_FOLDER.test(target)) return [target];
    const stem = target.replace(BUILD_FOLDER, "").replace(/(?:\.d)?\.[cm]?[jt]s$/, "");
    return [`src/${stem}`, target, stem];
  };
  return targets.flatMap(sourcesOf).map((target) => joinPath(dir, target));
}

/** The paths to try for a subpath of a package, such as `.` or `./icons`. */
export function entryPaths(workspace: Workspace, subpath: string): string[] {
  const declared = matchPatterns(workspace.entries.exports, subpath) ?? [];
  return targetPaths(workspace, [...declared, subpath, `src/${subpath}`]);
}
