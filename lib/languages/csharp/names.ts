// How C#'s names are found. Besides types, a namespace has extension methods, which are named as in `MapShop()`.

import { type Naming, namespaceResolver } from "../../analysis/resolve/namespaces.ts";
import { weaklyMemoized } from "../../base/memoized.ts";
import type { ModuleResolver } from "../../model/modules.ts";
import type { Binding, Sources } from "../../model/sources.ts";
import { projectsOf } from "./projects.ts";

/** The scope by which a file gives a using to every file of its project. */
export function globalUsing(target: string, alias: string): string {
  return `${target} ${alias}`;
}

/** The import that a using stands for. */
function usingImport(target: string, alias: string): Binding {
  return [target, alias ? [target.slice(target.lastIndexOf(".") + 1), alias] : "*"];
}

/** The global usings of each project, by its folder. */
const globalUsingsIn = weaklyMemoized((sources: Sources) => {
  const byProject = new Map<string, Binding[]>();
  for (const { path, outline } of sources.having("scopes")) {
    for (const using of sources.languages.languageOf(path)?.id === naming.language ? (outline.scopes ?? []) : []) {
      const [target = "", alias = ""] = using.split(" ");
      const home = projectsOf(sources).homeOf(path);
      byProject.set(home, [...(byProject.get(home) ?? []), usingImport(target, alias)]);
    }
  }
  return byProject;
});

/** By declared namespace. */
export const naming: Naming = {
  language: "csharp",
  separator: ".",
  inherited: (sources, file) => globalUsingsIn(sources).get(projectsOf(sources).homeOf(file)) ?? [],
};

/** Makes the resolver. */
export function csharpResolver(sources: Sources): ModuleResolver {
  return namespaceResolver(sources, naming);
}
