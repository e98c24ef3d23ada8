// Finds the files of the package that a Go import means, or those of them that declare some names.
import { ancestorsOf, childOf, dirOf, isWithin, joinPath, rowsIn } from "../../base/files/paths.ts";
import { memoized } from "../../base/memoized.ts";
import { EXTERNAL, MISSING, type ModuleResolver } from "../../model/modules.ts";
import type { Sources } from "../../model/sources.ts";

const isGo = (path: string): boolean => path.endsWith(".go");

/** Makes the resolver. An import's path starts with that of a module, which a go.mod gives. */
export function goResolver(sources: Sources): ModuleResolver {
  const filesIn = memoized((dir: string) =>
    rowsIn(sources.under(dir), dir)
      .map(({ path }) => path)
      .filter(isGo),
  );
  /** The files that declare a name, by their folders. A method goes by `Type.Name`, and by `.Name`. */
  const declaring = memoized((name: string) => {
    const namesakes = sources.namesakes(name);
    const files = name.startsWith(".")
      ? [...namesakes].flatMap(([whole, each]) => (whole.endsWith(name) ? each : [])).sort()
      : (namesakes.get(name) ?? []);
    return Map.groupBy(files.filter(isGo), dirOf);
  });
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
      .find((dir) => sources.holds(dir, ".go") === "directly");
    if (found !== undefined || home === undefined) return found ?? EXTERNAL;
    // A module may require another whose path lies under its own.
    const required = Object.keys(sources.byPath.get(childOf(home, "go.mod"))?.outline.package?.dependencies ?? {});
    return own.length > 0 && !required.some((name) => isWithin(name, specifier)) ? MISSING : EXTERNAL;
  };

  /** The packages whose methods a file may call: its own, and those that it imports. */
  const reachable = memoized((from: string): string[] =>
    sources.bindingsOf(from).flatMap(([specifier]) => {
      const dir = folderOf(from, specifier);
      return typeof dir === "string" ? dir : [];
    }),
  );

  return {
    resolve(from, specifier, names) {
      const dir = folderOf(from, specifier);
      if (typeof dir === "number") return dir;
      const isVisible = (file: string): boolean =>
        !file.endsWith("_test.go") || (from.endsWith("_test.go") && dirOf(file) === dirOf(from));
      const wanted = names?.filter((name) => typeof name === "string") ?? [];
      if (!names || (wanted.length === 0 && specifier !== ".")) return filesIn(dir).filter(isVisible);
      const found: string[] = [];
      for (const name of wanted)
        for (const each of name.startsWith(".") ? reachable(from) : [dir])
          found.push(...(declaring(name).get(each) ?? []));
      return found.filter(isVisible);
    },
  };
}
