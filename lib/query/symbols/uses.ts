// Which symbols a reference uses, and which references use a symbol.
import { isTerm } from "../../analysis/extract/terms.ts";
import { memoized } from "../../base/memoized.ts";
import { compareText } from "../../base/text.ts";
import type { Reference } from "../../model/symbols.ts";
import { lastName, TARGET_TYPED, usedName, WHOLE_MODULE } from "../index/rows.ts";
import { aliasesOf } from "./aliases.ts";
import { canTake } from "./arguments.ts";
import { implementsByShape, isStructural } from "./conformance.ts";
import { type Group, Groups } from "./groups.ts";
import { isMixin } from "./hierarchy.ts";
import { type Certainty, holderOf, isInAlias, type Meaning, meaningOf, type Site } from "./meaning.ts";
import { membersOf, ownersOf } from "./members.ts";
import type { Resolver } from "./resolver.ts";
import { type Declared, type FileTable, isCode, isField, isSameSymbol, isTopLevel, isType } from "./table.ts";
import { type Known, recall, tracked } from "./tracked.ts";
import { type Instance, instanceOf, is, type Referent, scopeOf } from "./values.ts";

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

/** Selects files. */
export type PathTest = (path: string) => boolean;

const ANY_FILE: PathTest = () => true;

/** A reference with no receiver's type lists its namesakes only if they are few. */
const MAX_NAMESAKES = 4;

/** Only its name matches, and its receiver is named after another class. */
const UNLIKELY = "unlikely";

function atMost(limit: Certainty, group: UsageGroup): UsageGroup {
  return group.certainty === "certain" ? { ...group, certainty: limit } : group;
}

/** Resolves references, and remembers them. */
export class Uses {
  readonly resolver: Resolver;
  readonly #meanings = new Map<Reference, Known<Meaning>>();
  /** The aliases whose uses are being looked up. One may lead to another, and that back to it. */
  readonly #expanding = new Set<Declared>();

  readonly #loadedWith: ((path: string) => PathTest) | undefined;

  /** With `loadedWith`, a module's symbol is looked for only in the files that can be loaded with it. */
  constructor(resolver: Resolver, loadedWith?: (path: string) => PathTest) {
    this.resolver = resolver;
    this.#loadedWith = loadedWith;
  }

  #meaningOf(site: Site): Meaning {
    return recall(this.#meanings, site.reference, () => meaningOf(this.resolver, site));
  }

  /** Whether a member of a holder can be called on a value of a type. */
  #conforms({ definition }: Declared, holder: Declared, { type }: Instance): boolean {
    const { above, beside } = this.resolver.hierarchy;
    if (above(holder).has(type) || implementsByShape(this.resolver, holder, type)) return true;
    return isMixin(type) && !definition.abstract && beside(holder).has(type);
  }

  /** Whether a module may be mixed into classes that do not name it: none does, or other code hands it on. */
  readonly #isLoose = tracked((module: Declared): boolean => {
    const includers = this.resolver.hierarchy.below(module);
    const isDeclared = (usage: Usage): boolean => {
      const holder = holderOf(usage);
      const types = holder?.definition.kind === "extension" ? ownersOf(this.resolver, holder) : [holder];
      return (
        usage.reference.qualifier === true ||
        types.some((type) => type && includers.has(type) && type.definition.kind !== "extension")
      );
    };
    return includers.size === 0 || !this.of(module).every(isDeclared);
  });

  /** Whether a mixin or an interface is added to a type that is not the project's. */
  readonly #extendsLibrary = tracked(
    (type: Declared): boolean =>
      isMixin(type) &&
      [...this.resolver.hierarchy.below(type)].some(({ definition }) => definition.kind === "extension"),
  );

  /** How surely a reference uses a member that it was not resolved to. */
  #judgeNamesake(site: Site, target: Declared): Certainty | typeof UNLIKELY | undefined {
    const { types, isOpen, likely, given, sort, isForeign, libraryTypes, mayBeMixedIn } = this.#meaningOf(site);
    const { baseNames } = this.resolver.hierarchy;
    const owners = ownersOf(this.resolver, target);
    if (types.some((type) => owners.some((owner) => this.#conforms(target, owner, type)))) return "dispatched";
    if (libraryTypes.some((type) => type && owners.some((owner) => baseNames(owner).has(type)))) return "dispatched";
    if (!canTake(this.resolver, target, given)) return undefined;
    if (sort === "field" ? isCode(target) : sort === "method" && isField(target) && !target.definition.reader)
      return undefined;
    if (isForeign && owners.some((owner) => this.#extendsLibrary(owner))) return "unsettled";
    if (owners.length === 0) {
      // A library's class may be named like the one that holds the extension.
      const { term } = site.reference;
      if (
        target.parent &&
        target.definition.owner !== undefined &&
        isTerm("get", term) &&
        lastName(term[1], []) === target.parent.definition.name
      )
        return undefined;
      if ((isForeign || isOpen) && this.#isOnlyExtension(target, site)) return "certain";
      return isOpen || (isForeign && (site.reference.use === "call" || !isCode(target))) || mayBeMixedIn
        ? "unsettled"
        : undefined;
    }
    const isLoose = (owner: Declared): boolean => owner.definition.kind === "module" && this.#isLoose(owner);
    if (mayBeMixedIn && !target.definition.static && !isType(target) && owners.some(isLoose)) return "unsettled";
    if (!isOpen) return undefined;
    const fits = (name: string): boolean => likely?.some((word) => name.endsWith(word)) ?? true;
    return !likely || owners.some((owner) => this.resolver.hierarchy.familyNames(owner).some(fits))
      ? "unsettled"
      : UNLIKELY;
  }

  #judge(site: Site, target: Declared): Certainty | typeof UNLIKELY | undefined {
    const { found, modules } = this.#meaningOf(site);
    const same = [...found].filter(([symbol]) => symbol.id === target.id);
    if (same.length > 0) return same.find(([symbol]) => isSameSymbol(symbol, target))?.[1];
    const { name, kind } = target.definition;
    const gives = (module: Referent): boolean =>
      membersOf(this.resolver, module, name).some((value) => is("symbol", value) && value.symbol === target);
    if (isTopLevel(target)) return modules.some(gives) ? "unsettled" : undefined;
    if (site.reference.use === "type" || name !== usedName(site.reference, site.file.head.definitions))
      return undefined;
    // A function within a function is no member of it.
    if (target.parent && isCode(target.parent) && kind !== "method" && kind !== "field") return undefined;
    const { languageOf } = this.resolver.imports;
    return languageOf(site.file.path) === languageOf(target.file.path) ? this.#judgeNamesake(site, target) : undefined;
  }

  /** How surely a reference uses a symbol, if it may at all. */
  certaintyOf(site: Site, target: Declared): Certainty | undefined {
    const judged = this.#judge(site, target);
    return judged === UNLIKELY ? undefined : judged;
  }

  /** The references to a member's name that are left out only because their receivers are named after other classes. */
  unlikelyUsesOf(target: Declared): Site[] {
    const groups = isTopLevel(target) ? [] : this.#groups(ANY_FILE)(target.definition.name).candidates(target, []);
    return [...groups].flatMap((sites) =>
      this.#judge(sites[0], target) === UNLIKELY && !sites[0].reference.implicit ? sites : [],
    );
  }

  /** Whether a method extends a package's type, has no namesake, and is in a file that the call's file imports. */
  #isOnlyExtension({ id, definition, file }: Declared, site: Site): boolean {
    const { imports } = this.resolver;
    if (definition.owner === undefined || site.reference.use !== "call") return false;
    const isLinked = site.file === file || imports.importersOf(file.path).includes(site.file.path);
    return isLinked && this.resolver.named(definition.name).every((each) => each.id === id);
  }

  /** The references that end in a name, in some files that have them. */
  sitesOf(name: string, paths: readonly string[] = this.resolver.pathsWith("uses", name)): Site[] {
    const { resolver } = this;
    return paths.flatMap((path) => {
      const file = resolver.file(path);
      return file
        ? resolver
            .body(file)
            .named(name)
            .map((reference) => ({ file, reference }))
        : [];
    });
  }

  #grouped(sites: readonly Site[]): Groups {
    const groups = new Groups(sites, (site) => this.#meaningOf(site), this.resolver.imports.languageOf, isStructural);
    // A meaning takes several times the memory of its reference, so a group keeps one.
    for (const group of groups.all) {
      const meaning = this.#meaningOf(group[0]);
      for (const { reference } of group) Object.assign(this.#meanings.get(reference) ?? {}, { value: meaning });
    }
    return groups;
  }

  readonly #groups = memoized((isSearched: PathTest) =>
    tracked((name: string) =>
      this.#grouped(this.sitesOf(name, this.resolver.pathsWith("uses", name).filter(isSearched))),
    ),
  );

  readonly #groupsEverywhere = memoized((isSearched: PathTest) =>
    tracked((name: string) =>
      this.#grouped(this.sitesOf(name, [...this.resolver.visibility.everywhere("uses", name)].filter(isSearched))),
    ),
  );

  /** The groups of a name that can mean a symbol, given all the types that its owners extend. */
  #candidates(name: string, target: Declared, supertypes: readonly Declared[]): Iterable<Group> {
    const { file, definition } = target;
    const isOfModule = Boolean(file.head.exports?.length) && definition.namespace === undefined;
    const isSearched = (isOfModule && this.#loadedWith?.(file.path)) || ANY_FILE;
    if (!this.resolver.visibility.narrows(target, name))
      return this.#groups(isSearched)(name).candidates(target, supertypes);
    const far = this.#groupsEverywhere(isSearched)(name).candidates(target, []);
    const near = this.resolver.visibility.near("uses", name, target);
    if (near.length === 0) return far;
    const others = [...far].flatMap((sites) => (this.certaintyOf(sites[0], target) ? sites : []));
    const paths = [...new Set([...near, ...others.map(({ file }) => file.path)])].sort(compareText);
    return this.#grouped(this.sitesOf(name, paths)).candidates(target, []);
  }

  /** The same as `of`, in groups. A symbol's namesakes are given the very same `sites`. */
  readonly groupsOf = tracked((target: Declared): UsageGroup[] => {
    const { resolver } = this;
    const { name, kind, owner } = target.definition;
    const aliases =
      target.parent && kind !== "method" && isCode(target.parent)
        ? new Map([[name, undefined]])
        : aliasesOf(this, target);
    const importers = new Set(isTopLevel(target) ? resolver.imports.importersOf(target.file.path) : []);
    if (isTopLevel(target)) aliases.set(WHOLE_MODULE, importers);
    if (isType(target) && target.file.head.overloads) aliases.set(TARGET_TYPED, undefined);
    const owners = ownersOf(resolver, target);
    const supertypes = owners.flatMap((each) => [
      ...resolver.hierarchy.above(each),
      ...resolver.hierarchy.beside(each),
    ]);
    // Whether an extension of a library's type is meant depends on the file that calls it.
    const isExtension = owner !== undefined && owners.length === 0;
    const groups = [...aliases].flatMap(([alias, files]): Group[] =>
      files || isExtension
        ? this.sitesOf(alias, files && resolver.pathsAmong("uses", alias, files)).map((site) => [site])
        : [...this.#candidates(alias, target, supertypes)],
    );
    const others = [
      ...this.#byModuleName(target, importers),
      ...(kind === "constructor" ? this.#constructions(target) : []),
    ];
    return [
      ...groups.flatMap((sites) => {
        const certainty = this.certaintyOf(sites[0], target);
        return certainty ? this.#throughAliases({ sites, certainty }) : [];
      }),
      ...this.#ofOverridden(target),
      ...others.map((usage): UsageGroup => ({ sites: [usage], certainty: usage.certainty })),
    ];
  });

  /** Some references and, where they are those of aliases, the uses of the aliases. A generated one is no place to look. */
  #throughAliases(group: UsageGroup): UsageGroup[] {
    if (group.certainty === "unsettled" || !isInAlias(group.sites[0])) return [group];
    return group.sites.flatMap((site): UsageGroup[] => {
      const alias = holderOf(site);
      if (!alias || this.#expanding.has(alias)) return [];
      this.#expanding.add(alias);
      const groups = this.groupsOf(alias).map((each) => atMost(group.certainty, each));
      this.#expanding.delete(alias);
      return alias.definition.generated ? groups : [{ sites: [site], certainty: group.certainty }, ...groups];
    });
  }

  /** The uses of a function whose calls may be dispatched to another. */
  #ofOverridden(target: Declared): UsageGroup[] {
    const { overrides } = target.definition;
    const values = overrides ? this.resolver.evaluate(overrides, scopeOf(target)) : [];
    const functions = values.flatMap((each) => (is("symbol", each) && isCode(each.symbol) ? each.symbol : []));
    const groups = functions.filter(({ definition }) => !definition.overrides).flatMap((each) => this.groupsOf(each));
    return groups.filter(({ sites }) => sites[0].reference.use === "call").map((each) => atMost("dispatched", each));
  }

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

  readonly #wholeModuleUses = tracked((file: FileTable): Reference[] =>
    (file.head.imports ?? [])
      .flatMap(({ name }) => this.resolver.body(file).named(name))
      .filter(({ term, use, qualifier }) => use === "reference" && !qualifier && !isTerm("get", term))
      .filter((reference) => this.#meaningOf({ file, reference }).modules.length > 0),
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
