// Resolves names by the package or namespace that files declare, wherever those files lie.
//
// A file's imports take three forms:
//   ["a.b.C", line, ["C"]]    one declaration, under its own name or, as ["C", "D"], under another
//   ["a.b", line, ["*"]]      a namespace or a type whose names the file sees. Its own namespace is one.
//   ["", line, ["C", "D.E"]]  the other names that it uses. Each leads to the file that declares it, if one does.

import { ancestorsOf, isWithin } from "../../base/files/paths.ts";
import { memoized, weaklyMemoized } from "../../base/memoized.ts";
import { type Import, namePair } from "../../model/facts.ts";
import type { Languages } from "../../model/languages.ts";
import { EXTERNAL, MISSING, type ModuleResolver } from "../../model/modules.ts";
import type { Binding, Sources } from "../../model/sources.ts";

/** How a language spells and finds its names. */
export interface Naming {
  language: string;
  separator: string;
  /** The end of a name that a build may generate with routes in it. Within the project's packages, it is a missing import. */
  generated?: RegExp;
  /** The imports that are in force in a file besides its own, such as a project's global ones. */
  inherited?(sources: Sources, file: string): readonly Binding[];
}

/** The import of the names that a file uses and does not import one by one. */
export function usedNames(names: Iterable<string>, imports: readonly Import[]): Import[] {
  const imported = new Set(imports.flatMap(([, , each]) => each.map((name) => namePair(name)[1])));
  const used = [...new Set(names)].filter((name) => !imported.has(name));
  return used.length > 0 ? [["", 1, used.sort()]] : [];
}

/** What a file's imports bring in: the namespaces and types that it opens, and the whole name behind each bound one. */
interface Visible {
  opened: string[];
  bound: Map<string, string>;
}

const visibleIn = weaklyMemoized((_: Sources) => new Map<string, Visible>());

function visibleTo(sources: Sources, naming: Naming, file: string): Visible {
  const known = visibleIn(sources).get(file);
  if (known) return known;
  const visible: Visible = { opened: [], bound: new Map() };
  for (const [specifier, name] of [...sources.bindingsOf(file), ...(naming.inherited?.(sources, file) ?? [])]) {
    const local = name && namePair(name)[1];
    if (name === "*") visible.opened.push(specifier);
    else if (local && specifier !== "" && !visible.bound.has(local)) visible.bound.set(local, specifier);
  }
  visibleIn(sources).set(file, visible);
  return visible;
}

/** The namespaces and types whose names a file sees. */
export function openedIn(sources: Sources, naming: Naming, file: string): readonly string[] {
  return visibleTo(sources, naming, file).opened;
}

/** The whole name behind one that starts with an imported name or with the separator; undefined for any other. */
export function importedAs(sources: Sources, naming: Naming, file: string, name: string): string | undefined {
  const [first = "", ...rest] = name.split(naming.separator);
  if (first === "") return rest.join(naming.separator);
  const specifier = visibleTo(sources, naming, file).bound.get(first);
  return specifier === undefined ? undefined : [specifier, ...rest].join(naming.separator);
}

/** Of several files that declare one name, those nearest to the file that uses it. Other code never means a test's. */
function nearest({ isTestCode }: Languages, files: readonly string[], from: string): readonly string[] {
  const visible = isTestCode(from) ? files : files.filter((file) => !isTestCode(file));
  if (visible.length < 2) return visible;
  const home = ancestorsOf(from).find((dir) => visible.some((file) => isWithin(dir, file))) ?? "";
  return visible.filter((file) => isWithin(home, file));
}

/** Makes the resolver. A name leads only to the files that declare it, so a large package adds no edges. */
export function namespaceResolver(sources: Sources, naming: Naming): ModuleResolver {
  const { separator } = naming;
  const isOwn = (path: string): boolean => sources.languages.languageOf(path)?.id === naming.language;

  /** A name and those of the types that it may be a member of, each with its namesakes. Most names have none. */
  const readings = memoized((name: string) => {
    const found: [name: string, namesakes: ReadonlyMap<string, readonly string[]>][] = [];
    for (let end = name.length; end > 0; end = name.lastIndexOf(separator, end - separator.length)) {
      const namesakes = sources.namesakes(name.slice(0, end));
      if (namesakes.size > 0) found.push([name.slice(0, end), namesakes]);
    }
    return found;
  });

  /** The files that declare a name in a namespace, or the type that it is a member of. */
  const within = (namespace: string, name: string, from: string): readonly string[] => {
    for (const [own, namesakes] of readings(name)) {
      const all = namesakes.get(namespace === "" ? own : namespace + separator + own);
      const files = all ? nearest(sources.languages, all.filter(isOwn), from) : [];
      if (files.length > 0) return files;
    }
    return [];
  };

  const usedIn = memoized((from: string) =>
    memoized((name: string): readonly string[] => {
      const whole = importedAs(sources, naming, from, name);
      if (whole !== undefined) return within("", whole, from);
      const opened = readings(name).length > 0 ? openedIn(sources, naming, from) : [];
      return within(opened.find((namespace) => within(namespace, name, from).length > 0) ?? "", name, from);
    }),
  );

  const isMissing = (name: string): boolean => {
    const home = name.slice(0, naming.generated?.exec(name)?.index ?? 0);
    return home.includes(separator) && sources.declaringWithin(home + separator).some(isOwn);
  };

  return {
    resolve(from, specifier, names = []) {
      const files =
        specifier === "" ? names.flatMap((name) => usedIn(from)(namePair(name)[0])) : within("", specifier, from);
      return files.length > 0 ? files : isMissing(specifier) ? MISSING : EXTERNAL;
    },
  };
}
