// Which symbols a reference uses, and which references use a symbol.
import { memoized } from "../../base/memoized.ts";
import { compareText } from "../../base/text.ts";
import type { Reference } from "../../model/symbols.ts";
import { lastName, usedName, WHOLE_MODULE } from "../index/rows.ts";
import { aliasesOf } from "./aliases.ts";
import { implementsByShape } from "./conformance.ts";
import { type Group, Groups } from "./groups.ts";
import { type Certainty, holderOf, type Meaning, meaningOf, type Site } from "./meaning.ts";
import { membersOf, ownersOf, supertypesOf } from "./members.ts";
import type { Resolver } from "./resolver.ts";
import { type Declared, type FileTable, isCode, isField, isTopLevel, isType } from "./table.ts";
import { type Instance, instanceOf, is, type Value } from "./values.ts";

/** A reference to a symbol. */
export interface Usage extends Site {
  target: Declared;
  certainty: Certainty;
}

/** References that mean the same, and how surely that is a given symbol. */
export interface UsageGroup {
  sites: Group;
  certainty: Certainty;
}

/** A reference with no receiver's type lists its namesakes only if they are few. */
const MAX_NAMESAKES = 4;

/** Resolves references, and remembers them. */
export class Uses {
  readonly resolver: Resolver;
  readonly #meanings = new Map<Reference, Meaning>();
  readonly #supertypes = memoized((holder: Declared) => supertypesOf(this.resolver, holder));
  readonly #baseNames = memoized((holder: Declared) => {
    const bases = [...this.#supertypes(holder)].flatMap(({ definition }) => definition.bases ?? []);
    return new Set(bases.map((base) => lastName(base, [])));
  });

  constructor(resolver: Resolver) {
    this.resolver = resolver;
  }

  #meaningOf(site: Site): Meaning {
    const known = this.#meanings.get(site.reference);
    if (known) return known;
    const meaning = meaningOf(this.resolver, site);
    this.#meanings.set(site.reference, meaning);
    return meaning;
  }

  /** Whether a holder of members is of a type: by declaring it, or for an interface, by having all its methods. */
  #conforms(holder: Declared, { type }: Instance): boolean {
    return this.#supertypes(holder).has(type) || implementsByShape(this.resolver, holder, type, this.#supertypes);
  }

  /** How surely a reference uses a symbol, if it may at all. */
  certaintyOf(site: Site, target: Declared): Certainty | undefined {
    const { found, types, isOpen, isForeign, libraryTypes, mayBeMixedIn, modules } = this.#meaningOf(site);
    const same = [...found].filter(([symbol]) => symbol.id === target.id);
    // Overloads are one symbol, but a field and a method of one name are two.
    if (same.length > 0) return same.find(([symbol]) => isField(symbol) === isField(target))?.[1];
    const { name, kind } = target.definition;
    const gives = (module: Value): boolean =>
      membersOf(this.resolver, module, name).some((value) => is("symbol", value) && value.symbol === target);
    if (isTopLevel(target)) return modules.some(gives) ? "unsettled" : undefined;
    if (site.reference.use === "type" || name !== usedName(site.reference, site.file.head.definitions))
      return undefined;
    // A function within a function is no member of it.
    if (target.parent && isCode(target.parent) && kind !== "method" && kind !== "field") return undefined;
    const { languageOf } = this.resolver.imports;
    if (languageOf(site.file.path) !== languageOf(target.file.path)) return undefined;
    const owners = ownersOf(this.resolver, target);
    if (types.some((type) => owners.some((owner) => this.#conforms(owner, type)))) return "dispatched";
    if (libraryTypes.some((type) => type && owners.some((owner) => this.#baseNames(owner).has(type))))
      return "dispatched";
    if (mayBeMixedIn && owners.some(({ definition }) => definition.kind === "module")) return "unsettled";
    if ((isForeign || isOpen) && owners.length === 0 && this.#isOnlyExtension(target, site)) return "certain";
    return isOpen || (isForeign && owners.length === 0) ? "unsettled" : undefined;
  }

  /** Whether a method extends a package's type, has no namesake, and is in a file that the call's file imports. */
  #isOnlyExtension({ id, definition, file }: Declared, site: Site): boolean {
    const { imports } = this.resolver;
    if (definition.owner === undefined || site.reference.use !== "call") return false;
    const isLinked = site.file === file || imports.importersOf(file.path).includes(site.file.path);
    return isLinked && this.resolver.named(definition.name).every((each) => each.id === id);
  }

  /** The references that end in a name, in all files or in some. */
  #sitesOf(name: string, files?: ReadonlySet<string>): Site[] {
    const { resolver } = this;
    const paths = files ? resolver.pathsAmong("uses", name, files) : resolver.pathsWith("uses", name);
    return paths.flatMap((path) => {
      const file = resolver.file(path);
      return file ? (resolver.referencesByName(file).get(name) ?? []).map((reference) => ({ file, reference })) : [];
    });
  }

  readonly #groups = memoized(
    (name: string) =>
      new Groups(
        this.#sitesOf(name),
        (site) => this.#meaningOf(site),
        this.resolver.imports.languageOf,
        ({ definition }) => definition.kind === "interface",
      ),
  );

  /** The same as `of`, in groups. A symbol's namesakes are given the very same `sites`. */
  readonly groupsOf = memoized((target: Declared): UsageGroup[] => {
    const { resolver } = this;
    const { name, kind, owner } = target.definition;
    const aliases =
      target.parent && kind !== "method" && isCode(target.parent)
        ? new Map([[name, undefined]])
        : aliasesOf(this, target);
    const importers = new Set(isTopLevel(target) ? resolver.imports.importersOf(target.file.path) : []);
    if (isTopLevel(target)) aliases.set(WHOLE_MODULE, importers);
    const owners = ownersOf(resolver, target);
    const supertypes = owners.flatMap((each) => [...this.#supertypes(each)]);
    // Whether an extension of a library's type is meant depends on the file that calls it.
    const isExtension = owner !== undefined && owners.length === 0;
    const groups = [...aliases].flatMap(([alias, files]): Group[] =>
      files || isExtension
        ? this.#sitesOf(alias, files).map((site) => [site])
        : [...this.#groups(alias).candidates(target, supertypes)],
    );
    const others = [
      ...this.#byModuleName(target, importers),
      ...(kind === "constructor" ? this.#constructions(target) : []),
    ];
    return [
      ...groups.flatMap((sites) => {
        const certainty = this.certaintyOf(sites[0], target);
        return certainty ? { sites, certainty } : [];
      }),
      ...others.map((usage): UsageGroup => ({ sites: [usage], certainty: usage.certainty })),
    ];
  });

  /** Every reference that may use a symbol, in the order of the source. */
  of(target: Declared): Usage[] {
    return this.groupsOf(target)
      .flatMap(({ sites, certainty }) => sites.map(({ file, reference }) => ({ file, reference, target, certainty })))
      .sort((a, b) => compareText(a.file.path, b.file.path) || a.reference.line - b.reference.line);
  }

  /** The uses of a symbol's whole module under a name that an import gives it, as in `getattr(handlers, name)`. */
  #byModuleName(target: Declared, importers: Iterable<string>): Usage[] {
    const { resolver } = this;
    return [...importers].flatMap((path) => {
      const file = resolver.file(path);
      // Where a file lists its exports, its extractor has already written such a use as one of the module.
      if (!file || file.head.exports) return [];
      return this.#wholeModuleUses(file).flatMap((reference) => {
        const certainty = this.certaintyOf({ file, reference }, target);
        return certainty ? { file, reference, target, certainty } : [];
      });
    });
  }

  readonly #wholeModuleUses = memoized((file: FileTable): Reference[] =>
    (file.head.imports ?? [])
      .flatMap(({ name }) => this.resolver.referencesByName(file).get(name) ?? [])
      .filter((reference) => !reference.qualifier && this.#meaningOf({ file, reference }).modules.length > 0),
  );

  /** The calls of a constructor's class, and of the subclasses that inherit the constructor. */
  #constructions(target: Declared): Usage[] {
    const inherits = (type: Declared): boolean =>
      membersOf(this.resolver, instanceOf(type), target.definition.name).some(
        (member) => is("symbol", member) && member.symbol === target,
      ) && !type.children.some(({ definition }) => definition.kind === "constructor");
    const types = new Set(ownersOf(this.resolver, target));
    const calls: Usage[] = [];
    for (const type of types) {
      for (const usage of this.of(type)) {
        const holder = holderOf(usage);
        if (usage.reference.use === "call") calls.push({ ...usage, target });
        if (holder && isType(holder) && inherits(holder)) types.add(holder);
      }
    }
    return calls;
  }

  /** The symbols that a reference may use. */
  by(site: Site): Usage[] {
    const { found, types, isOpen } = this.#meaningOf(site);
    const name = usedName(site.reference, site.file.head.definitions);
    const isWorthALook = name !== undefined && (site.reference.use === "call" ? isOpen || types.length > 0 : false);
    const namesakes = isWorthALook
      ? this.resolver.named(name).filter((each) => !isTopLevel(each) && !each.definition.abstract)
      : [];
    return [...new Set([...found.keys(), ...namesakes])].flatMap((target) => {
      const certainty = this.certaintyOf(site, target);
      const isNoise = certainty === "unsettled" && namesakes.length > MAX_NAMESAKES;
      return certainty && !isNoise ? { ...site, target, certainty } : [];
    });
  }
}
