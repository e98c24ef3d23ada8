// Puts the resolvers and the frameworks of a project's languages together.

import type { Framework } from "../frameworks/framework.ts";
import { type Catalog, loadFrameworks } from "../frameworks/list.ts";
import type { Language } from "../languages/language.ts";
import { languageOf } from "../languages/list.ts";
import { packagesOf } from "../languages/shared/packages.ts";
import { EXTERNAL, type Modules, type Resolver } from "../model/modules.ts";
import type { SourceFile, Sources } from "../model/sources.ts";

/** A project's module system, and the frameworks of each language that it has a file in. */
export interface Context {
  modules: Modules;
  catalogs: ReadonlyMap<Language, Catalog>;
}

/** Loads what the project's languages need. It depends on the list of files and on the configuration, never on code. */
export async function contextOf(sources: Sources): Promise<Context> {
  const packages = packagesOf(sources);
  const catalogs = new Map<Language, Catalog>();
  const resolvers = new Map<Language | undefined, Resolver | undefined>();
  for (const language of new Set(sources.files.flatMap(({ path }) => languageOf(path) ?? []))) {
    const catalog = await loadFrameworks(language);
    catalogs.set(language, catalog);
    resolvers.set(language, (await language.loadResolver?.())?.(sources, packages, catalog));
  }
  const configs = [...resolvers.values()].flatMap((resolver) => resolver?.configs ?? []);
  const modules: Modules = {
    packages,
    configs: { rows: configs.flatMap(({ rows }) => rows), gaps: configs.flatMap(({ gaps }) => gaps) },
    languageOf: (file) => languageOf(file)?.id,
    resolve: (from, specifier) => resolvers.get(languageOf(from))?.resolve(from, specifier) ?? EXTERNAL,
    submodule: (module, name) => resolvers.get(languageOf(module))?.submodule?.(module, name),
  };
  return { modules, catalogs };
}

/** The frameworks that a file imports. */
export function frameworksOf({ catalogs }: Context, { path, outline }: SourceFile): Framework[] {
  const language = outline.frameworks && languageOf(path);
  const all = (language && catalogs.get(language)?.all) ?? [];
  return outline.frameworks?.flatMap((name) => all.find(({ id }) => id === name) ?? []) ?? [];
}
