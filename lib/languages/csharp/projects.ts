// Which project a file is in, and which projects are built together.
import { ancestorsOf, dirOf } from "../../base/files/paths.ts";
import { memoized, weaklyMemoized } from "../../base/memoized.ts";
import type { Sources } from "../../model/sources.ts";

/** The projects of a solution. */
export interface Projects {
  /** The folder of the project that holds a file; "" if none does. */
  homeOf(file: string): string;
  /** Whether the project of one file is that of another, or refers to it at any remove. */
  reaches(from: string, to: string): boolean;
}

/** The name of a project, by the path of its file. */
export function projectName(path: string): string {
  return path.replace(/^.*[\\/]|\.\w+proj$/g, "");
}

/** The projects among these sources. */
export const projectsOf = weaklyMemoized((sources: Sources): Projects => {
  const manifests = sources.matching(/\.csproj$/);
  const byDir = Map.groupBy(manifests, ({ path }) => dirOf(path));
  const byName = Map.groupBy(manifests, ({ path }) => projectName(path));
  const homeOf = memoized((file: string) => ancestorsOf(file).find((dir) => byDir.has(dir)) ?? "");
  const reachedFrom = memoized((home: string) => {
    const reached = new Set([home]);
    for (const dir of reached) {
      const names = byDir.get(dir)?.flatMap(({ outline }) => Object.keys(outline.package?.dependencies ?? {})) ?? [];
      for (const { path } of names.flatMap((name) => byName.get(name) ?? [])) reached.add(dirOf(path));
    }
    return reached;
  });
  return { homeOf, reaches: (from, to) => reachedFrom(homeOf(from)).has(homeOf(to)) };
});
