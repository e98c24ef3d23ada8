// Puts the resolvers and the frameworks of a project's languages together.

import { memoized } from "../../base/memoized.ts";
import { languageOf, languagesOf } from "../../languages/list.ts";
import { EXTERNAL, type Modules, type Resolver } from "../../model/modules.ts";
import type { SourceFile, Sources } from "../../model/sources.ts";
import type { Framework } from "../frameworks/framework.ts";
import { type Catalog, catalogOf, loadFrameworks } from "../frameworks/list.ts";
import type { Language } from "../language.ts";
import { packagesOf } from "../resolve/packages.ts";

/** A project's module system, and the frameworks of each language that it has a file in. */
export interface Context {
  modules: Modules;
  catalogs: ReadonlyMap<Language, Catalog>;
  /** Whether the project has a file. It is recorded as a read of the resolvers. */
  exists(path: string): boolean;
}

/** Loads what a project's languages need. For a snapshot, `contextOf(snapshot.sources)` resolves imports as its map did. */
export async function contextOf(
  sources: Sources,
  languages = languagesOf(sources),
  { withoutFrameworks = false } = {},
): Promise<Context> {
  const packages = packagesOf(sources);
  const catalogs = new Map<Language, Catalog>();
  const resolvers = new Map<Language | undefined, Resolver | undefined>();
  for (const language of languages) {
    const catalog = withoutFrameworks ? catalogOf(language, []) : await loadFrameworks(language);
    catalogs.set(language, catalog);
    resolvers.set(language, (await language.loadResolver?.())?.(sources, packages, catalog));
  }
  const configs = [...resolvers.values()].flatMap((resolver) => resolver?.configs ?? []);
  const resolverOf = memoized((file: string) => resolvers.get(languageOf(file)));
  const modules: Modules = {
    packages,
    configs: { rows: configs.flatMap(({ rows }) => rows), gaps: configs.flatMap(({ gaps }) => gaps) },
    languageOf: (file) => languageOf(file)?.id,
    resolve: (from, specifier, names) => resolverOf(from)?.resolve(from, specifier, names) ?? EXTERNAL,
    submodule: (module, name) => resolverOf(module)?.submodule?.(module, name),
  };
  return { modules, catalogs, exists: (path) => sources.byPath.has(path) };
}

/** The frameworks that a file imports. */
export function frameworksOf({ catalogs }: Context, { path, outline }: SourceFile): Framework[] {
  const language = outline.frameworks && languageOf(path);
  const all = (language && catalogs.get(language)?.all) ?? [];
  return outline.frameworks?.flatMap((name) => all.find(({ id }) => id === name) ?? []) ?? [];
}
