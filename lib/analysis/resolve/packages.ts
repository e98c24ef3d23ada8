// The project's packages, from their manifests.

import { ancestorsOf, dirOf, isWithin } from "../../base/files/paths.ts";
import type { Packages, Workspace } from "../../model/modules.ts";
import type { Sources } from "../../model/sources.ts";

/** The version range with which a package depends on another, if it does. */
export function dependencyOf({ manifest }: Workspace, name: string): string | undefined {
  const tables = [manifest.dependencies, manifest.devDependencies, manifest.peerDependencies];
  return tables.find((table) => Object.hasOwn(table, name))?.[name];
}

/** Indexes every manifest that gives a package's entry points. */
export function packagesOf(sources: Sources): Packages {
  const all: Workspace[] = [];
  for (const { path, outline } of sources.having("entries")) {
    if (outline.package && outline.entries)
      all.push({ file: path, dir: dirOf(path), manifest: outline.package, entries: outline.entries });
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
    const home = around(from)[0]?.file ?? "-";
    const candidates = byName
      .get(name)
      ?.filter(({ dir }) => sources.languages.isTestCode(home) || !sources.languages.isTestCode(`${dir}/`));
    if (!candidates) return undefined;
    for (const dir of ancestorsOf(home)) {
      const nearest = candidates.find((candidate) => isWithin(dir, candidate.dir));
      if (nearest) return nearest;
    }
    return undefined;
  };
  return { all, around, named };
}
