// Finds the files of the package that a Go import means, or those of them that declare some names.
import { ancestorsOf, childOf, dirOf, isWithin, joinPath } from "../../base/files/paths.ts";
import { append } from "../../base/lists.ts";
import { memoized } from "../../base/memoized.ts";
import { EXTERNAL, MISSING, type ModuleResolver } from "../../model/modules.ts";
import type { Sources } from "../../model/sources.ts";

/** One folder's files, and which of them declare each name. A method is under `Type.Name` and under `.Name`. */
interface GoPackage {
  files: string[];
  declaring: Map<string, string[]>;
}

function packageOf(files: string[], sources: Sources): GoPackage {
  const declaring = new Map<string, string[]>();
  for (const file of files) {
    for (const name of sources.byPath.get(file)?.outline.declares ?? []) {
      append(declaring, name, file);
      if (name.includes(".")) append(declaring, name.slice(name.lastIndexOf(".")), file);
    }
  }
  return { files, declaring };
}

/** Makes the resolver. An import's path starts with that of a module, which a go.mod gives. */
export function goResolver(sources: Sources): ModuleResolver {
  const folders = Map.groupBy(
    sources.matching(/\.go$/).map(({ path }) => path),
    dirOf,
  );
  const packageAt = memoized((dir: string) => packageOf(folders.get(dir) ?? [], sources));
  const modules = sources
    .matching(/(?:^|\/)go\.mod$/)
    .flatMap(({ path, outline }) => (outline.package?.name ? { dir: dirOf(path), name: outline.package.name } : []))
    .sort((a, b) => b.name.length - a.name.length);

  const homeOf = memoized((from: string) =>
    ancestorsOf(from).find((dir) => sources.byPath.has(childOf(dir, "go.mod"))),
  );
  const folderOf = (from: string, specifier: string): string | typeof EXTERNAL | typeof MISSING => {
    if (specifier.startsWith(".")) return joinPath(dirOf(from), specifier);
    const holders = modules.filter(({ name }) => isWithin(name, specifier));
    if (holders.length === 0) return EXTERNAL;
    const home = homeOf(from);
    const own = holders.filter(({ dir }) => dir === home);
    const found = [...own, ...holders]
      .map(({ dir, name }) => joinPath(dir, specifier.slice(name.length)))
      .find((dir) => folders.has(dir));
    if (found !== undefined || home === undefined) return found ?? EXTERNAL;
    // A module may require another whose path lies under its own.
    const required = Object.keys(sources.byPath.get(childOf(home, "go.mod"))?.outline.package?.dependencies ?? {});
    return own.length > 0 && !required.some((name) => isWithin(name, specifier)) ? MISSING : EXTERNAL;
  };

  /** The packages whose methods a file may call: its own, and those that it imports. */
  const reachable = memoized((from: string): GoPackage[] =>
    (sources.surfaceOf(from).imports ?? []).flatMap(([specifier]) => {
      const dir = folderOf(from, specifier);
      return typeof dir === "string" ? packageAt(dir) : [];
    }),
  );

  return {
    resolve(from, specifier, names) {
      const dir = folderOf(from, specifier);
      if (typeof dir === "number") return dir;
      const isVisible = (file: string): boolean =>
        !file.endsWith("_test.go") || (from.endsWith("_test.go") && dirOf(file) === dirOf(from));
      const wanted = names?.filter((name) => typeof name === "string") ?? [];
      if (!names || (wanted.length === 0 && specifier !== ".")) return packageAt(dir).files.filter(isVisible);
      const found: string[] = [];
      for (const name of wanted)
        for (const { declaring } of name.startsWith(".") ? reachable(from) : [packageAt(dir)])
          found.push(...(declaring.get(name) ?? []));
      return found.filter(isVisible);
    },
  };
}
