// Narrows the files that can use a module's symbol. In a large project, most files that have its name mean a namesake:
// their own, or one that they import from elsewhere. Those files need not be read, nor need most of a barrel's modules.

import { isTerm } from "../../analysis/extract/terms.ts";
import { closure, reversed } from "../../analysis/link/graph.ts";
import { append } from "../../base/lists.ts";
import { memoized } from "../../base/memoized.ts";
import { hostOf } from "../../languages/list.ts";
import type { Term } from "../../model/symbols.ts";
import { hasSymbols } from "../index/extract.ts";
import { ANY_VALUE } from "../index/rows.ts";
import type { Resolver } from "./resolver.ts";
import { type Declared, type FileTable, isTopLevel } from "./table.ts";
import { tracked, trackedOnce } from "./tracked.ts";

/** The kinds of key by which a symbol's uses are found. */
type Kind = "uses" | "renames";

/** The files with a key, by what they can mean by its name. */
interface Split {
  /** Any symbol of the project. */
  anything: Set<string>;
  /** Only what some modules give. They are listed under each of those, and under themselves. */
  byModule: Map<string, string[]>;
}

/** A barrel with no more modules than this is searched sooner than narrowed. */
const FEW_MODULES = 8;

/** Which files can mean which symbols. */
export class Visibility {
  readonly #resolver: Resolver;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  #importedBy(path: string): string[] {
    const { targets = [], reexports = [] } = this.#resolver.imports.edgesOf(path) ?? {};
    return targets.concat(reexports);
  }

  /** What a missing module gives is guessed by name, and a template's imports are not the map's. */
  #isUnsettled(path: string): boolean {
    return hostOf(path) !== undefined || Boolean(this.#resolver.imports.edgesOf(path)?.missing.length);
  }

  /** For each module, those that may pass on what it gives. */
  readonly #relays = trackedOnce(() =>
    reversed(
      this.#resolver.pathsWith("relays").map((path) => [path, this.#importedBy(path)] as const),
      (imported) => imported,
    ),
  );

  /** The modules that may give any symbol at all. */
  readonly #openModules = trackedOnce(() => {
    const unsettled = this.#resolver.pathsWith("relays").filter((path) => this.#isUnsettled(path));
    return closure([...this.#resolver.pathsWith("relays", ANY_VALUE), ...unsettled], this.#relays());
  });

  readonly #split = memoized((kind: Kind) =>
    tracked((name: string): Split => {
      const split: Split = { anything: new Set(), byModule: new Map() };
      const paths = this.#resolver.pathsWith(kind, name);
      const bound = new Set(paths.length > 0 ? this.#resolver.pathsWith("binds", name) : []);
      for (const path of paths) {
        const modules = bound.has(path) && !this.#isUnsettled(path) ? this.#importedBy(path) : undefined;
        if (!modules || modules.some((module) => this.#openModules().has(module))) split.anything.add(path);
        else for (const module of [path, ...modules]) append(split.byModule, module, path);
      }
      return split;
    }),
  );

  /** The modules that may give a name which they do not define. */
  readonly #irregular = trackedOnce(() => {
    const resolver = this.#resolver;
    return new Set(
      [resolver.pathsWith("relays"), resolver.pathsWith("relays", ANY_VALUE), resolver.pathsWith("gap")].flat(),
    );
  });

  /** The positions of a barrel's `reexports`, by their module if that gives only names which it defines. */
  readonly #positions = tracked(({ path, head: { reexports = [] } }: FileTable) => {
    const { imports } = this.#resolver;
    const linked = new Set(imports.edgesOf(path)?.reexports);
    const isPlain = (module: string): boolean =>
      linked.has(module) && hasSymbols(module) && !this.#irregular().has(module);
    return Map.groupBy(reexports.keys(), (at) => {
      const term = reexports[at];
      const found = isTerm("import", term) ? imports.resolve(path, term[1]) : [];
      const [module, other] = typeof found === "number" ? [] : found;
      return module !== undefined && other === undefined && isPlain(module) ? module : undefined;
    });
  });

  /** Those of a file's `reexports` that may give a name other than `default`. */
  reexportsFor(file: FileTable, name: string): readonly Term[] {
    const { exports, reexports = [] } = file.head;
    if (!exports || reexports.length <= FEW_MODULES || this.#resolver.index.filesAmong) return reexports;
    const modules = [undefined, ...this.#resolver.pathsWith("defines", name.normalize())];
    const positions = modules.flatMap((module) => this.#positions(file).get(module) ?? []);
    return positions.sort((a, b) => a - b).flatMap((at) => reexports.slice(at, at + 1));
  }

  /** Whether there is anything to narrow for a symbol. An index that is still being filled cannot tell. */
  narrows(target: Declared, name: string): boolean {
    const resolver = this.#resolver;
    const isOfModule = isTopLevel(target) && target.file.head.exports && target.definition.namespace === undefined;
    if (!isOfModule || resolver.index.filesAmong) return false;
    return resolver.pathsWith("defines", name.normalize()).length > 1;
  }

  /** The files with a key that may mean any symbol by its name. */
  everywhere(kind: Kind, name: string): ReadonlySet<string> {
    return this.#split(kind)(name).anything;
  }

  /** Of the other files with that key, those that can mean a symbol. */
  near(kind: Kind, name: string, { file }: Declared): string[] {
    const { byModule } = this.#split(kind)(name);
    if (byModule.size === 0) return [];
    return [...new Set([...closure([file.path], this.#relays())].flatMap((module) => byModule.get(module) ?? []))];
  }
}
