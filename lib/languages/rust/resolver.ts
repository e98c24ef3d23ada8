// Follows a Rust path through modules, imports, globs and crates, to the file that declares what it names.
import { memoized } from "../../base/memoized.ts";
import { EXTERNAL, MISSING, type ModuleResolver } from "../../model/modules.ts";
import type { Sources } from "../../model/sources.ts";
import { type Crates, cratesOf, isModule } from "./crates.ts";

/** An item by its name within a file, "" for the file's own module. With no file, `name` is its path in another crate. */
export interface Place {
  file?: string;
  name: string;
}

/** Finds all that a path may mean in a file. */
export type Locator = (file: string, path: string) => Place[];

/** Starts a specifier that means only whole files: the module or the crate at that path, but no item in one. */
export const MODULE_NAMED = "./";

const MAX_DEPTH = 60;
const MAX_STEPS = 2000;
const MAX_PLACES = 8;

function inside({ file, name }: Place, segment: string): Place {
  const whole = name === "" ? segment : `${name}::${segment}`;
  return file === undefined ? { name: whole } : { file, name: whole };
}

/** Gives the modules that a module's globs open. */
type Globs = (file: string) => (module: string) => Place[];

function locatorWith(crates: Crates, globsOf: Globs): Locator {
  /** The imports that are being followed. They may form a cycle, in which one that meets itself finds nothing. */
  const open = new Set<string>();
  let steps = 0;

  const follow = (file: string, path: string): Place[] => {
    const key = `${file} ${path}`;
    if (open.has(key) || open.size > MAX_DEPTH || steps++ > MAX_STEPS) return [];
    open.add(key);
    const found = locate(file, path);
    open.delete(key);
    return found;
  };

  /** What a module binds by name. */
  const named = (module: Place, segment: string): Place[] => {
    const { file = "", name } = inside(module, segment);
    return crates.meaningsOf(file, name).flatMap((meaning): Place[] => {
      if (meaning === "") return [{ file, name }];
      if (!isModule(meaning)) return follow(file, meaning);
      const child = crates.moduleFile(file, meaning);
      return child === undefined ? [] : [{ file: child, name: "" }];
    });
  };

  /** The modules that a module's globs open, and theirs, nearest first. */
  const opened = memoized((file: string) =>
    memoized((name: string): Place[] => {
      const modules = new Map([[`${file} ${name}`, { file, name } as Place]]);
      for (const module of modules.values())
        for (const each of module.file === undefined ? [] : globsOf(module.file)(module.name))
          modules.set(`${each.file} ${each.name}`, each);
      return [...modules.values()];
    }),
  );

  /** A module's member: by name, or else through its globs. */
  const member = (file: string, name: string, segment: string): Place[] => {
    const foreign: Place[] = [];
    for (const module of opened(file)(name)) {
      if (module.file === undefined) foreign.push(inside(module, segment));
      const found = module.file === undefined ? [] : named(module, segment);
      if (found.length > 0) return found;
    }
    return foreign;
  };

  const step = (place: Place, segment: string): Place[] => {
    if (place.file === undefined) return [inside(place, segment)];
    if (segment === "super") return [{ file: crates.parentOf(place.file) ?? crates.rootOf(place.file), name: "" }];
    const found = member(place.file, place.name, segment);
    // What is left is a variant or an associated item of a type.
    return found.length > 0 || place.name === "" ? found : [inside(place, segment)];
  };

  const crateNamed = (from: string, name: string): Place | undefined => {
    const file = crates.libraryNamed(name, from);
    return file === undefined ? undefined : { file, name: "" };
  };

  const first = (file: string, segment: string): Place[] => {
    const own = { file, name: "" };
    if (segment === "crate") return [{ file: crates.rootOf(file), name: "" }];
    if (segment === "self") return [own];
    const found = step(own, segment);
    const library = crateNamed(file, segment);
    // A function does not hide a crate of its name.
    if (found.some((place) => place.file !== undefined))
      return library && found.every(({ name }) => name !== "") ? [...found, library] : found;
    if (library) return [library];
    return named(own, segment).length > 0 ? found : [{ name: segment }, ...found];
  };

  const locate: Locator = (file, path) => {
    const [head = "", ...rest] = path.replace(/^::/, "").split("::");
    // After a leading `::` comes a crate, even where a module has its name.
    let places = path.startsWith("::") ? [crateNamed(file, head) ?? { name: head }] : first(file, head);
    for (const segment of rest) places = places.flatMap((place) => step(place, segment)).slice(0, MAX_PLACES);
    return places;
  };

  const known = memoized((file: string) =>
    memoized((path: string) => {
      steps = 0;
      return follow(file, path);
    }),
  );
  return (file, path) => known(file)(path);
}

/**
 * Makes the locator. A name that a glob of another crate may give has each such path. A glob's own path may pass
 * through one other glob, so that no answer depends on which was asked for first.
 */
export function locatorOf(crates: Crates): Locator {
  const globsBy = (locate: Locator): Globs =>
    memoized((file: string) =>
      memoized((module: string) => {
        const paths = crates.meaningsOf(file, inside({ name: module }, "*").name);
        return paths.flatMap((path) => locate(file, path).filter((place, at) => at === 0 || place.file));
      }),
    );
  const direct = locatorWith(crates, () => () => []);
  return locatorWith(crates, globsBy(locatorWith(crates, globsBy(direct))));
}

/** Makes the resolver. A specifier is a path, or a `mod`'s meaning; with none, the names are the paths that a file uses. */
export function rustResolver(sources: Sources): ModuleResolver {
  const crates = cratesOf(sources);
  const locate = locatorOf(crates);
  return {
    resolve(from, specifier, names = []) {
      if (isModule(specifier)) {
        const file = crates.moduleFile(from, specifier);
        return file === undefined ? MISSING : [file];
      }
      const paths = specifier === "" ? names.map(String) : [specifier.replace(MODULE_NAMED, "")];
      const places = paths.flatMap((path) => locate(from, path));
      const files = places.flatMap(({ file, name }) =>
        name && specifier.startsWith(MODULE_NAMED) ? [] : (file ?? []),
      );
      return files.length > 0 ? [...new Set(files)] : EXTERNAL;
    },
    submodule(file, name) {
      const meaning = crates.meaningsOf(file, name).find(isModule);
      return meaning === undefined ? undefined : crates.moduleFile(file, meaning);
    },
  };
}
