// The files that an import of one of the project's packages may mean.

import { joinPath } from "../../../base/files/paths.ts";
import type { Workspace } from "../../../model/modules.ts";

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
