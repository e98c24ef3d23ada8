// Puts the resolvers and the frameworks of a project's languages together.

import { memoized } from "../../base/memoized.ts";
import { EXTERNAL, type ModuleResolver, type Modules } from "../../model/modules.ts";
import type { SourceFile, Sources } from "../../model/sources.ts";
import { languagesOf } from "../../model/sources.ts";
import { type Catalog, catalogOf, loadFrameworks } from "../frameworks/catalog.ts";
import type { Framework } from "../frameworks/framework.ts";
import type { LinkedLanguage } from "../language.ts";
import { packagesOf } from "../resolve/packages.ts";

/** A project's module system, and the frameworks of each language that it has a file in. */
export interface Context {
  modules: Modules;
  catalogs: ReadonlyMap<LinkedLanguage, Catalog>;
  /** Whether the project has a file. It is recorded as a read of the resolvers. */
  exists(path: string): boolean;
}

/** Loads what a project's languages need. For a snapshot, `contextOf(snapshot.sources)` resolves imports as its map did. */
export async function contextOf(
  sources: Sources,
  languages: readonly LinkedLanguage[] = languagesOf(sources),
  { withoutFrameworks = false } = {},
): Promise<Context> {
  const packages = packagesOf(sources);
  const catalogs = new Map<LinkedLanguage, Catalog>();
  const resolvers = new Map<LinkedLanguage | undefined, ModuleResolver | undefined>();
  for (const language of languages) {
    const catalog = withoutFrameworks ? catalogOf(language, []) : await loadFrameworks(language);
    catalogs.set(language, catalog);
    resolvers.set(language, (await language.loadResolver?.())?.(sources, packages, catalog));
  }
  const configs = [...resolvers.values()].flatMap((resolver) => resolver?.configs ?? []);
  const resolverOf = memoized((file: string) => resolvers.get(sources.languages.languageOf(file)));
  const modules: Modules = {
    packages,
    configs: { rows: configs.flatMap(({ rows }) => rows), gaps: configs.flatMap(({ gaps }) => gaps) },
    languageOf: (file) => sources.languages.languageOf(file)?.id,
    resolve: (from, specifier, names) => resolverOf(from)?.resolve(from, specifier, names) ?? EXTERNAL,
    submodule: (module, name) => resolverOf(module)?.submodule?.(module, name),
  };
  return { modules, catalogs, exists: (path) => sources.byPath.has(path) };
}

/** The frameworks that a file imports. */
export function frameworksOf({ catalogs, modules }: Context, { path, outline }: SourceFile): Framework[] {
  const language = outline.frameworks && modules.languageOf(path);
  const all = [...catalogs].find(([{ id }]) => id === language)?.[1].all ?? [];
  return outline.frameworks?.flatMap((name) => all.find(({ id }) => id === name) ?? []) ?? [];
}
