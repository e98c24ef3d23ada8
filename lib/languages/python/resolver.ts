// Finds the module or package that a Python import means.

import { ancestorsOf, baseOf, childOf, dirOf, joinPath } from "../../base/files/paths.ts";
import { memoized } from "../../base/memoized.ts";
import { namePair } from "../../model/facts.ts";
import {
  EXTERNAL,
  type KnownFrameworks,
  MISSING,
  type ModuleResolver,
  type Packages,
  type Resolution,
} from "../../model/modules.ts";
import type { Sources } from "../../model/sources.ts";

const INIT = "__init__.py";

/** The standard modules whose names projects often reuse for modules of their own. */
const STANDARD =
  /^(?:os|sys|re|io|abc|enum|json|time|types|typing|email|http|logging|datetime|secrets|random|string|queue|token|uuid|collections)(?:\.|$)/;

/** A module is named by its file, or by `<folder>/__init__.py` even if the package has no such file. */
export function pythonResolver(sources: Sources, _: Packages, { frameworkOf }: KnownFrameworks): ModuleResolver {
  const has = memoized((path: string): boolean => sources.byPath.has(path));
  const projects = sources.matching(/(?:^|\/)(?:pyproject\.toml|setup\.py)$/);
  const installed = new Set(projects.flatMap(({ path }) => [dirOf(path), childOf(dirOf(path), "src")]));
  const required = new Set(projects.flatMap(({ outline }) => Object.keys(outline.package?.dependencies ?? {})));
  // By top-level name, so that an import does not try every project of a monorepo.
  const installedByName = Map.groupBy(
    [...installed].flatMap((dir) => sources.namesIn(dir, ".py").map((name) => childOf(dir, name))).sort(),
    (path) => baseOf(path).replace(/\.py$/, ""),
  );

  const moduleAt = memoized((path: string): string | undefined => {
    if (!has(childOf(path, INIT)) && has(`${path}.py`)) return `${path}.py`;
    return sources.holds(path, ".py") ? childOf(path, INIT) : undefined;
  });

  /** What `sys.path` would plausibly hold: folders above the file that are not packages, and those that are. */
  const searchPaths = new Map<string, { outer: string[]; inner: string[] }>();
  const searchPath = (from: string): { outer: string[]; inner: string[] } => {
    const above = ancestorsOf(from);
    const inner = above.filter((dir) => has(childOf(dir, INIT)));
    const outer = above.filter((dir) => !inner.includes(dir)).flatMap((dir) => [dir, childOf(dir, "src")]);
    const paths = { outer: [...new Set(outer)], inner };
    searchPaths.set(dirOf(from), paths);
    return paths;
  };

  const submodule = (module: string, name: string): string | undefined =>
    baseOf(module) === INIT ? moduleAt(childOf(dirOf(module), name)) : undefined;

  /** Whether a subpackage wraps the library that it is named after: it imports from that name what it does not hold. */
  const wrapsLibrary = memoized((dir: string): boolean => {
    const init = childOf(dir, INIT);
    const imports = has(init) ? (sources.surfaceOf(init).imports ?? []) : [];
    const names = imports.flatMap(([specifier, , taken]) => (specifier === baseOf(dir) ? taken : []));
    return names.length > 0 && names.every((name) => submodule(init, namePair(name)[0]) === undefined);
  });

  const resolve = (from: string, specifier: string): Resolution => {
    const dots = specifier.search(/[^.]|$/);
    const path = specifier.slice(dots).replaceAll(".", "/");
    if (dots > 0) {
      const module = moduleAt(joinPath(dirOf(from), "../".repeat(dots - 1) + path));
      return module === undefined ? MISSING : [module];
    }
    const top = path.split("/")[0] ?? "";
    // Only in a framework's own repository is its name the project's package.
    const isOwn = installedByName.get(top)?.some((dir) => has(childOf(dir, INIT)));
    if (frameworkOf(specifier) && !isOwn) return EXTERNAL;
    const { outer: above, inner } = searchPaths.get(dirOf(from)) ?? searchPath(from);
    const outer = [...above, ...(installedByName.get(top) ?? []).map(dirOf)];
    // A script run from inside a package sees its neighbours too, but `import email` there still means the library.
    const isLibrary = frameworkOf(top) || required.has(top);
    const neighbours = isLibrary ? [] : inner.filter((dir) => !wrapsLibrary(childOf(dir, top)));
    const roots = STANDARD.test(specifier) ? [] : [...outer, ...neighbours];
    const found = roots
      .flatMap((dir) => moduleAt(childOf(dir, path)) ?? [])
      .filter((module) => module !== from || baseOf(from) === INIT);
    const module = found.find(has) ?? found[0];
    if (module !== undefined) return [module];
    // A folder of the project may be named after the framework that it sets up.
    if (frameworkOf(top)) return EXTERNAL;
    return outer.some((dir) => has(`${childOf(dir, top)}/${INIT}`)) && roots.length > 0 ? MISSING : EXTERNAL;
  };

  return { resolve, submodule };
}
