// Resolves a specifier that is not relative: through aliases, root folders and the project's own packages.

import { dependencyOf } from "../../../analysis/resolve/packages.ts";
import { joinPath } from "../../../base/files/paths.ts";
import type { KnownFrameworks, Packages, Resolution, Workspace } from "../../../model/modules.ts";
import { EXTERNAL, MISSING } from "../../../model/modules.ts";
import { tests } from "../tests.ts";
import { placeIn, type Tool } from "./build-configs.ts";
import { entryPaths, matchPatterns, splitSpecifier, targetPaths } from "./entries.ts";
import type { FileFinder } from "./files.ts";
import type { Aliases } from "./tsconfigs.ts";

/** All that a bare specifier's meaning depends on. Many files share one. */
export interface ImportContext {
  /** One of those files. */
  from: string;
  tsconfigs: readonly Aliases[];
  tools: readonly Tool[];
}

/** Aliases that no package could be named, so that an import of one is lost if nothing defines it. */
const SURELY_ALIAS = /^(?:\$lib|~~?|@@?)(?:\/|$)/;

/** `*` and `@*` also match the names of packages. */
function isSpecific([pattern]: readonly [string, unknown]): boolean {
  return !/^[@~]?\*$/.test(pattern);
}

/** The paths that a build tool's aliases give. A target may itself start with another alias. */
function toolPaths(tools: readonly Tool[], specifier: string, depth = 0): string[] {
  return tools.flatMap((tool) =>
    (matchPatterns(tool.aliases ?? [], specifier) ?? []).flatMap((target) =>
      depth === 0 && SURELY_ALIAS.test(target) ? toolPaths(tools, target, 1) : [placeIn(tool, target)],
    ),
  );
}

/** The paths that configs give for a specifier, the compiler's first. */
export function aliasedPaths(scope: ImportContext, packages: Packages, specifier: string): string[] {
  const { from, tsconfigs, tools } = scope;
  const home = packages.around(from)[0]?.dir ?? "";
  // Vite takes `/src/main` from the app's folder.
  if (specifier.startsWith("/")) return [joinPath(home, specifier)];
  const compiled = tsconfigs.flatMap(({ paths, baseUrl }) => [
    ...(matchPatterns(paths, specifier) ?? []).map((target) => joinPath("", target)),
    ...(baseUrl === undefined ? [] : [joinPath(baseUrl, specifier)]),
  ]);
  // A test runner puts mocks in the place of modules, but only for tests.
  const built = toolPaths(tools, specifier).filter((path) => tests.isTestCode(from) || !tests.isTestCode(path));
  const rooted = tools.flatMap((tool) => tool.roots?.map((root) => joinPath(placeIn(tool, root), specifier)) ?? []);
  const kit = /^\$lib(?:\/|$)/.test(specifier) ? [joinPath(home, `src/${specifier.slice(1)}`)] : [];
  return [...compiled, ...built, ...rooted, ...kit];
}

/** Whether a config says that a specifier is a file of the project. A tool's bare target may be another package. */
function isExpected({ tsconfigs, tools }: ImportContext, specifier: string): boolean {
  const isOwn = (target: string): boolean => !target.includes("node_modules");
  const compiled = tsconfigs.some(({ paths }) => matchPatterns(paths.filter(isSpecific), specifier)?.some(isOwn));
  const built = tools.some(({ aliases = [] }) => {
    const targets = matchPatterns(aliases.filter(isSpecific), specifier);
    return (
      targets?.length === 0 ||
      targets?.some((target) => /^[./]/.test(target) && isOwn(target) && !tests.isTestCode(target))
    );
  });
  return compiled || built || SURELY_ALIAS.test(specifier);
}

/** The project's package behind a name. A dependency may give it another name, or point to its folder. */
function workspaceFor(packages: Packages, name: string, from: string): Workspace | undefined {
  const owner = packages.around(from).find((each) => dependencyOf(each, name) !== undefined);
  const range = (owner && dependencyOf(owner, name)) ?? "";
  const path = /^(?:file:|link:|portal:|workspace:)(.+)/.exec(range)?.[1];
  // Yarn's `workspace:folder` starts at the top of the project.
  const start = /^workspace:[^.]/.test(range) ? packages.around(from).at(-1) : owner;
  const folder = start && path && joinPath(start.dir, path);
  const linked = packages.all.find(({ dir }) => dir === folder);
  const [, protocol, renamed, version = "*"] = /^(workspace|npm):(@?[a-z][^@]*)(?:@(.*))?$/i.exec(range) ?? [];
  // A version from the registry is a published copy, such as the last release in a benchmark.
  if (protocol === "npm" && version !== "*") return undefined;
  return linked ?? packages.named(renamed ?? name, from) ?? packages.named(name, from);
}

/** Returns the function that resolves a bare specifier. */
export function bareResolver(
  files: FileFinder,
  packages: Packages,
  { frameworkOf }: KnownFrameworks,
): (scope: ImportContext, specifier: string) => Resolution {
  return (scope, specifier) => {
    const aliased = files.first(aliasedPaths(scope, packages, specifier));
    const [name, subpath] = splitSpecifier(specifier);
    const around = packages.around(scope.from);
    const ranges = around.flatMap((each) => dependencyOf(each, name) ?? []);
    // With a `baseUrl`, tsoa.json is not what an import of `tsoa` means, nor vitest.d.ts the dependency `vitest`.
    const endings = ranges.length > 0 ? [".json", `${name}.d.ts`] : [".json"];
    const isNamesake = /^[\w-]+$/.test(specifier) && endings.some((ending) => aliased?.[0]?.endsWith(ending));
    if (aliased && !isNamesake) return aliased;
    const own = specifier.startsWith("#") ? around[0] : undefined;
    const internal = own && matchPatterns(own.entries.imports, specifier);
    const workspace = frameworkOf(name) ? undefined : workspaceFor(packages, name, scope.from);
    const candidates = (own && internal && targetPaths(own, internal)) ?? (workspace && entryPaths(workspace, subpath));
    const found = files.first(candidates ?? []);
    if (found) return found;
    if (ranges.length > 0) return workspace && ranges[0]?.startsWith("workspace:") ? MISSING : EXTERNAL;
    return candidates || isExpected(scope, specifier) ? MISSING : EXTERNAL;
  };
}
