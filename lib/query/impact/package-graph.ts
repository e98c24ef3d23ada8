// Which packages of a workspace can run in one process. A value cannot get from one to another that no package loads with it.
import { closure, reversed } from "../../analysis/link/graph.ts";
import { packagesOf } from "../../analysis/resolve/packages.ts";
import { memoized } from "../../base/memoized.ts";
import type { Linked } from "../../model/links.ts";
import type { PathTest } from "../symbols/uses.ts";

/** The imports between packages, each of which goes by its folder. */
export class PackageGraph {
  readonly imports: ReadonlyMap<string, string[]>;
  readonly #homeOf: (path: string) => string;

  constructor({ sources, links }: Linked) {
    const { all, around } = packagesOf(sources);
    const homeOf = (path: string): string => around(path)[0]?.dir ?? "";
    const imported = new Map<string, Set<string>>();
    const importedBy = memoized((_home: string) => new Set<string>(), imported);
    for (const [file, { targets, reexports }] of all.some(({ dir }) => dir !== "") ? links.graph : []) {
      const homes = importedBy(homeOf(file));
      for (const target of targets.concat(reexports)) homes.add(homeOf(target));
    }
    this.imports = new Map([...imported].map(([home, homes]) => [home, [...homes].sort()]));
    this.#homeOf = homeOf;
  }

  readonly #testOf = memoized((key: string): PathTest => {
    const homes = new Set(JSON.parse(key) as string[]);
    return (path) => homes.has(this.#homeOf(path));
  });

  readonly #testFor = memoized((home: string): PathTest => {
    const loaders = closure(
      [home],
      reversed(this.imports, (homes) => homes),
    );
    return this.#testOf(JSON.stringify([...closure(loaders, this.imports)].sort()));
  });

  /** The test for the files that can be loaded with one. Packages that have the same such files get the very same test. */
  loadedWith(path: string): PathTest {
    return this.#testFor(this.#homeOf(path));
  }
}
