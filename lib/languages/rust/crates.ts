// The crates of a project, and the tree of modules that each one's `mod` declarations make.
import { ancestorsOf, baseOf, childOf, dirOf, joinPath } from "../../base/files/paths.ts";
import { memoized, once } from "../../base/memoized.ts";
import type { SourceFile, Sources } from "../../model/sources.ts";

/** Among a manifest's exports, the names that are not dependencies: its library's file and name, and any other root. */
export const [LIBRARY, LIBRARY_NAME, ROOT] = ["%lib", "%name", "%root"];

/**
 * A file's exports are all the names that it binds. Each stands for "" if it is an item, for a path if it is a `use`,
 * and for one of these and then the module's place if it is a `mod`: its name, or the file that `#[path]` gives.
 */
export const [MODULE, TEST_MODULE] = ["mod ", "test "];

/** The modules of a project. */
export interface Crates {
  /** What a name in a file stands for. It has several meanings under `cfg`, or in several namespaces. */
  meaningsOf(file: string, name: string): string[];
  /** The file of a module that a file declares, by what its name stands for. */
  moduleFile(file: string, meaning: string): string | undefined;
  parentOf(file: string): string | undefined;
  rootOf(file: string): string;
  /** Whether a file is compiled only for tests, by a `#[cfg(test)] mod` above it. */
  isOnlyForTests(file: string): boolean;
  /** The root of the project's library that a file knows by this name. */
  libraryNamed(name: string, from: string): string | undefined;
}

const USUAL_ROOT = /(?:^|\/)(?:lib|main|mod|build|(?:src\/bin|tests|examples|benches)\/[^/]+)\.rs$/;

/** Whether a name's meaning is a module in another file. */
export function isModule(meaning: string): boolean {
  return meaning.startsWith(MODULE) || meaning.startsWith(TEST_MODULE);
}

/** Indexes them, as far as is needed. */
export function cratesOf(sources: Sources): Crates {
  const meaningsOf: Crates["meaningsOf"] = (file, name) =>
    sources.exportsNamed(file, name).map(([, , meaning]) => meaning);
  const manifestsAbove = memoized((dir: string) =>
    ancestorsOf(childOf(dir, "-"))
      .map((each) => childOf(each, "Cargo.toml"))
      .filter((path) => sources.byPath.has(path)),
  );
  const libraryOf = (manifest: string): string =>
    joinPath(dirOf(manifest), meaningsOf(manifest, LIBRARY)[0] ?? "src/lib.rs");

  const isRoot = (file: string): boolean =>
    manifestsAbove(dirOf(file)).some((manifest) =>
      [LIBRARY, ROOT].some((key) => meaningsOf(manifest, key).some((path) => joinPath(dirOf(manifest), path) === file)),
    );

  const moduleFile = (file: string, meaning: string): string | undefined => {
    const place = meaning.slice(meaning.indexOf(" ") + 1);
    // A root, or a file that `#[path]` names, has its modules beside it. Any other has them in a folder of its name.
    const folders = [file.slice(0, -3), dirOf(file)];
    if (USUAL_ROOT.test(file) || isRoot(file)) folders.reverse();
    const candidates = place.endsWith(".rs")
      ? [joinPath(dirOf(file), place)]
      : folders.flatMap((dir) => [joinPath(dir, `${place}.rs`), joinPath(dir, `${place}/mod.rs`)]);
    return candidates.find((path) => path !== file && sources.byPath.has(path));
  };

  const declarers = once(() => {
    const parents = new Map<string, { file: string; isTest: boolean }>();
    // Of several crates that share a module, the library has it.
    const isLibrary = ({ path }: SourceFile): number => Number(baseOf(path) === "lib.rs");
    const files = sources.having("scopes").filter(({ path }) => path.endsWith(".rs"));
    for (const { path: file, outline } of files.sort((a, b) => isLibrary(b) - isLibrary(a))) {
      for (const meaning of outline.scopes ?? []) {
        const child = moduleFile(file, meaning);
        if (child && !parents.has(child)) parents.set(child, { file, isTest: meaning.startsWith(TEST_MODULE) });
      }
    }
    return parents;
  });
  const lineOf = memoized((file: string): string[] => {
    const line = new Set([file]);
    for (const each of line) line.add(declarers().get(each)?.file ?? each);
    return [...line];
  });

  const libraryIn = memoized((dir: string) => {
    const manifests = manifestsAbove(dir);
    const [own] = manifests;
    const nameOf = (manifest: string): string | undefined =>
      meaningsOf(manifest, LIBRARY_NAME)[0] ??
      sources.byPath.get(manifest)?.outline.package?.name?.replaceAll("-", "_");
    // A dependency is the project's if a manifest gives its folder. It goes by that key, or by its library's name.
    const local = manifests.flatMap((manifest) =>
      (sources.surfaceOf(manifest).exports ?? [])
        .filter(([key, , place]) => place.startsWith("./") && !key.startsWith("%"))
        .flatMap(([key, , place]) => {
          const at = joinPath(dirOf(manifest), `${place}/Cargo.toml`);
          return [[key, at] as const, [nameOf(at), at] as const];
        }),
    );
    const named = new Map([...local, ...(own ? [[nameOf(own), own] as const] : [])].reverse());
    return (name: string): string | undefined => {
      const found = named.get(name);
      return found && sources.byPath.has(libraryOf(found)) ? libraryOf(found) : undefined;
    };
  });
  const librariesOf = memoized((from: string) => libraryIn(dirOf(manifestsAbove(dirOf(from))[0] ?? "")));

  /** A file that a macro declares has no parent. It is then taken to be in the crate of the folder around it. */
  const rootOf = memoized((file: string): string => {
    const top = lineOf(file).at(-1) ?? file;
    if (isRoot(top) || (USUAL_ROOT.test(top) && baseOf(top) !== "mod.rs")) return top;
    const roots = ancestorsOf(top).flatMap((dir) => [childOf(dir, "lib.rs"), childOf(dir, "main.rs")]);
    return roots.find((path) => sources.byPath.has(path)) ?? top;
  });

  return {
    meaningsOf,
    moduleFile,
    parentOf: (file) => declarers().get(file)?.file,
    rootOf,
    isOnlyForTests: (file) => lineOf(file).some((each) => declarers().get(each)?.isTest),
    libraryNamed: (name, from) => librariesOf(from)(name),
  };
}
