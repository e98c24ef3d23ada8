// What depends directly on a symbol.
import { memoized, weaklyMemoized } from "../../base/memoized.ts";
import { classify, hostOf, isTestCode } from "../../languages/list.ts";
import type { Reference, Term } from "../../model/symbols.ts";
import { hasSymbols } from "../index/extract.ts";
import { lastName, usedName } from "../index/rows.ts";
import { misfitWith } from "../symbols/arguments.ts";
import type { Group } from "../symbols/groups.ts";
import { holderOf, type Site } from "../symbols/meaning.ts";
import { ownersOf } from "../symbols/members.ts";
import type { Signals } from "../symbols/signals.ts";
import { type Declared, type FileTable, isCode, isField, isPlainField, isTopLevel, isType } from "../symbols/table.ts";
import { tracked } from "../symbols/tracked.ts";
import type { UsageGroup, Uses } from "../symbols/uses.ts";
import { is, scopeOf } from "../symbols/values.ts";
import { type Edge, type Node, originsOf, type Virtual } from "./nodes.ts";
import { Places, type Used } from "./places.ts";
import type { Requests } from "./requests.ts";
import type { View } from "./view.ts";
import { Writers } from "./writers.ts";

/** A method of a literal that a function returns is looked for by name only if few have that name. */
const FEW_NAMESAKES = 3;

/** The names that a runtime calls without the source naming them. */
const CALLED_IMPLICITLY = /^(?:__\w+|\W+|\[.*|to(?:String|JSON|_s)|valueOf|then|equals|hashCode|dispose|close|call)$/i;

const PASSIVE_BASE =
  /^(?:I?(?:Equatable|Comparable|Serializable|Cloneable|(?:Async)?Disposable)|(?:Auto)?Closeable|ABC|Generic|object|Concern|\w*(?:Exception|Error|Enum))$/;

/** The members that strings, collections and promises have in most languages. */
const BUILT_IN_MEMBER =
  /^(?:get|set|has|add|delete|remove|clear|push|pop|append|map|filter|find|forEach|includes|keys|values|items|entries|join|split|replace|match|test|slice|sort|length|size|then|catch|json|on|emit|toString|equals|close|log|error)$/i;

/** The annotations that put a stand-in in a field. */
const MOCK = /^Mock(?:ito)?(?:Bean)?$/;

function isDecorated({ definition }: Declared): boolean {
  return definition.startLine !== undefined;
}

/** Whether a class only describes data, perhaps with validators. A framework makes one for whoever declares its type. */
const isRecord = weaklyMemoized(
  ({ children }: Declared): boolean =>
    children.some(isPlainField) && children.every((member) => !isCode(member) || isDecorated(member)),
);

const usedAs = (symbol: Declared): Used => (isType(symbol) ? "type" : isCode(symbol) ? "code" : "value");

const isTypeUse = ({ sites }: UsageGroup): boolean => sites[0].reference.use === "type";

/** Some references by their files, and their positions among those of their name there. */
type Positions = [path: string, positions: number[]][];

/** Works out the edges of a project's graph. They depend on no one change. */
export class Dependants {
  readonly uses: Uses;
  readonly places: Places;
  readonly #view: View;
  readonly #writers: Writers;

  constructor(uses: Uses, view: View, signals: Signals, requests: Requests) {
    this.uses = uses;
    this.places = new Places(uses, view, signals, requests);
    this.#view = view;
    this.#writers = new Writers(uses, this.places);
  }

  /** What depends directly on a node. */
  of(node: Node): readonly Edge[] {
    const { places } = this;
    if (typeof node === "string") return places.ofModule(node);
    if ("id" in node) return this.#ofSymbol(node);
    switch (node.kind) {
      case "entrance":
        return places.entering(node.row);
      case "origins":
        return this.#origins(node.symbol);
      case "declaring":
        return this.#declaring(node.symbol);
      case "holding":
        return this.#holding(node.symbol);
      case "misfitting":
        return this.#misfitting(node.symbol);
      case "writers":
        return this.#writers.of(node.key, node.symbol);
      case "writes":
        return this.#writers.onClass(node.key, node.symbol);
      case "sites":
        return this.#ofSites(...(JSON.parse(node.key) as [Used, string | null, Positions]));
      case "senders":
        return places.toSenders(places.sendersOf(node.key), false);
      case "jobs":
        return places.toSenders(places.runningJobs(), false);
      case "pages":
        return places.toPages(node.key);
    }
  }

  /** The node of a group's references. */
  readonly #sitesNode = memoized((used: Used) =>
    weaklyMemoized((sites: Group): Virtual => {
      const name = usedName(sites[0].reference, sites[0].file.head.definitions);
      const positions: Positions = [...Map.groupBy(sites, ({ file }) => file)].map(([file, own]) => {
        const references = this.uses.resolver.body(file).named(name);
        let at = 0;
        return [file.path, own.map(({ reference }) => (at = references.indexOf(reference, at)))];
      });
      return { kind: "sites", key: JSON.stringify([used, name ?? null, positions]) };
    }),
  );

  #ofSites(used: Used, name: string | null, positions: Positions): Edge[] {
    const { resolver } = this.uses;
    return positions.flatMap(([path, own]) => {
      const file = resolver.file(path);
      if (!file) return [];
      const references = own.flatMap((at) => resolver.body(file).named(name ?? undefined)[at] ?? []);
      return references.flatMap((reference) => this.places.ofSite({ file, reference }, used));
    });
  }

  readonly #byFile = weaklyMemoized((sites: Group) => Map.groupBy(sites, ({ file }) => file.path));

  /** The class that a use of another declares to extend it, or to mix it in. */
  #subclassAt(site: Site, base: Declared): Declared | undefined {
    const holder = holderOf(site);
    if (!holder || holder === base || !isType(holder) || !this.uses.resolver.hierarchy.above(holder).has(base))
      return undefined;
    return holder.definition.kind === "extension" ? ownersOf(this.uses.resolver, holder)[0] : holder;
  }

  #origins(symbol: Declared): Edge[] {
    return [
      ...this.uses.of(symbol).flatMap((site) => {
        const subclass = this.#subclassAt(site, symbol);
        return subclass ? { to: originsOf(subclass) } : this.places.ofSite(site, usedAs(symbol));
      }),
      ...this.#entrancesOf(symbol, symbol.file),
      ...this.places.ofHandler(symbol),
    ];
  }

  #declaring(type: Declared): Edge[] {
    const groups = this.uses.groupsOf(type).filter(isTypeUse);
    return groups.flatMap((group) => this.#throughGroup(group, type, []));
  }

  #holding(type: Declared): Edge[] {
    return this.uses.of(type).flatMap((site): Edge | Edge[] => {
      const holder = holderOf(site);
      if (holder?.parent && isPlainField(holder)) return { to: { kind: "holding", symbol: holder.parent } };
      return holder && ownersOf(this.uses.resolver, holder).includes(type) ? [] : this.places.ofSite(site, "type");
    });
  }

  /** Whether a class or one of its subclasses has a base from a library, whose code can call its methods, and of what kind. */
  readonly #driven = tracked((type: Declared): Record<"isDriven" | "isView" | "isModel", boolean> => {
    // With declared types, a library calls a method only through a base of the class that has it.
    const family = [type, ...(type.file.head.overloads ? [] : this.uses.resolver.hierarchy.below(type))];
    const driven = family.filter((each) => this.#hasLibraryBase(each));
    const isHandler = (symbol: Declared): boolean => this.places.entrances.isHandler(symbol);
    return {
      isDriven: driven.length > 0,
      isView: driven.some((each) => [each, ...each.children].some(isHandler)),
      isModel: driven.some(({ file }) => this.#view.declaresModel(file.path)),
    };
  });

  /** Whether a framework may find a symbol's class by itself: by its base, its decorator or its name. */
  isDiscovered(symbol: Declared): boolean {
    return [symbol, symbol.parent].some(
      (each) => each && isType(each) && (isDecorated(each) || this.#hasLibraryBase(each)),
    );
  }

  /** Whether a class extends a library's, other than one that only marks it or asks for what a runtime calls anyway. */
  readonly #hasLibraryBase = tracked((type: Declared): boolean => {
    const { resolver } = this.uses;
    const isActive = (each: Declared, base: Term): boolean =>
      !PASSIVE_BASE.test(lastName(base, []) ?? "") &&
      resolver.evaluate(base, scopeOf(each)).some((value) => !is("instance", value));
    return [...resolver.hierarchy.above(type)].some(
      (each) => each.definition.kind !== "type" && each.definition.bases?.some((base) => isActive(each, base)),
    );
  });

  readonly #referencesByHolder = tracked((file: FileTable) =>
    Map.groupBy(this.uses.resolver.body(file).references, (reference) => holderOf({ file, reference })),
  );

  /** The references in a symbol's decorators and on the line of its name. */
  #decoratorsOf(symbol: Declared): Reference[] {
    const own = this.#referencesByHolder(symbol.file).get(symbol) ?? [];
    return own.filter(({ line }) => line <= symbol.definition.line);
  }

  /** Whether a framework makes an instance for a place that names its type, as it does for a handler's data. */
  #isMadeFor(site: Site, type: Declared): boolean {
    const holder = holderOf(site);
    if (!holder) return false;
    // An annotation names a class for its framework to run, and a test's class or field one to be injected.
    if (site.reference.line < holder.definition.line) return true;
    if (isTestCode(site.file.path) && (isType(holder) || isField(holder)))
      return !this.#decoratorsOf(holder).some(({ term }) => MOCK.test(lastName(term, []) ?? ""));
    if (this.places.entrances.isHandler(holder)) return isRecord(type) || this.#hasLibraryBase(type);
    return isRecord(type) && holder.parent !== undefined && isPlainField(holder) && isRecord(holder.parent);
  }

  #entrancesOf(symbol: Declared, file: FileTable): Edge[] {
    return (
      this.places.entrances
        .anchorsIn(file.path)
        .symbols.get(symbol)
        ?.map((to) => ({ to })) ?? []
    );
  }

  /** Whether a reference only registers a handler or a guard, so that it runs for their entrances alone. */
  #registers(site: Site, target: Declared): boolean {
    const { entrances } = this.places;
    const { file, reference } = site;
    const { registered, byLine } = entrances.anchorsIn(file.path);
    if (!registered.has(target) && !entrances.anchorsIn(target.file.path).registered.has(target)) return false;
    const holder = holderOf(site);
    // A class's body names its filters, in a language where naming a method calls it.
    if (holder && isType(holder) && isCode(target) && !isTopLevel(target)) return true;
    if (reference.use !== "reference" || reference.qualifier) return false;
    const isHandler = entrances.isHandler(target) && isCode(target) && !isTestCode(file.path);
    return (
      (isHandler && !entrances.isPageTable(file)) ||
      byLine.get(reference.line)?.some(({ isRegistration }) => isRegistration) === true
    );
  }

  /** The edges through references that surely mean a symbol. */
  #throughCertain(sites: Group, target: Declared): Edge[] {
    const files = new Set(sites.map(({ file }) => file));
    const named = [...files].flatMap((file) => (file === target.file ? [] : this.#entrancesOf(target, file)));
    const isShown = this.places.entrances.anchorsIn(target.file.path).registered.has(target);
    const edges = sites.flatMap((site) => {
      if (this.#registers(site, target)) return [];
      const isListed = isShown && site.file !== target.file && this.places.entrances.isPageTable(site.file);
      const listing: Edge = { to: site.file.path, isIncidental: true, possible: true, holds: true };
      return isListed ? listing : this.places.ofSite(site, usedAs(target));
    });
    return [...named, ...edges];
  }

  /** Whether the values of the language or of its usual libraries have a member of a symbol's name. */
  #isCommon({ file, definition: { name } }: Declared): boolean {
    return BUILT_IN_MEMBER.test(name) || this.places.rowsOf(file.path)?.commonMembers?.has(name) === true;
  }

  /** The edges through references that only a name joins with a member. */
  #throughName(sites: Group, target: Declared, needs: readonly Node[]): Edge[] {
    const { file, definition } = target;
    const edge: Edge = { to: this.#sitesNode(usedAs(target))(sites), possible: true, byName: "distinct", needs };
    const isHandler = this.places.entrances.isHandler(target) || definition.kind === "constructor";
    const isData = sites[0].reference.use !== "call" && !definition.accessor;
    if (isTopLevel(target) || !(isHandler || isData || this.#isCommon(target))) return [edge];
    // Far from the class, such a name is far more likely a built-in's member or plain data, and only a router calls a handler.
    // A template calls a method by naming it.
    const templates = isHandler || this.#isCommon(target) ? [] : [...this.#byFile(sites).keys()].filter(hostOf);
    const near = [file.path, ...this.uses.resolver.imports.importersOf(file.path), ...templates]
      .flatMap((path) => this.#byFile(sites).get(path) ?? [])
      .flatMap((site) => this.places.ofSite(site, usedAs(target)))
      .map((each) => ({ ...edge, ...each, possible: true }));
    return isHandler ? near : [...near, { ...edge, byName: "common", isIncidental: true }];
  }

  #throughGroup({ sites, certainty }: UsageGroup, target: Declared, owners: readonly Declared[]): Edge[] {
    if (certainty === "certain") return this.#throughCertain(sites, target);
    if (certainty === "unsettled") return this.#throughName(sites, target, owners.map(originsOf));
    // A container may make a class that is decorated.
    const needs = owners.some(isDecorated) ? [] : owners.map(originsOf);
    return [{ to: this.#sitesNode(usedAs(target))(sites), possible: true, needs }];
  }

  /** Whether some calls cannot be of a method, by their arguments, and so are of another with its name. */
  #meansOverload({ sites }: UsageGroup, symbol: Declared): boolean {
    const { file, definition } = symbol;
    const isOverloaded = file.head.overloads && isCode(symbol) && (file.named.get(definition.name)?.length ?? 0) > 1;
    return isOverloaded === true && misfitWith(this.uses.resolver, sites[0], symbol) !== undefined;
  }

  #misfitting(method: Declared): Edge[] {
    const namesakes = method.file.named.get(method.definition.name)?.filter(({ id }) => id === method.id) ?? [];
    const groups = this.uses
      .groupsOf(method)
      .filter((group) => namesakes.every((each) => this.#meansOverload(group, each)));
    return this.#throughUses(method, groups, ownersOf(this.uses.resolver, method));
  }

  #throughUses(symbol: Declared, groups: readonly UsageGroup[], owners: readonly Declared[]): Edge[] {
    const { parent, definition } = symbol;
    // Whoever holds the literal has called the function that makes it, which is followed anyway.
    const isCommon =
      parent && isCode(parent) && this.uses.resolver.pathsWith("defines", definition.name).length > FEW_NAMESAKES;
    // A framework hands out the instances of a decorated class by their type.
    const followsTypes =
      definition.kind === "type" || definition.kind === "interface" || (isType(symbol) && isDecorated(symbol));
    return groups.flatMap((group) => {
      if (isCommon && group.certainty !== "certain") return [];
      if (!isTypeUse(group) || followsTypes) return this.#throughGroup(group, symbol, owners);
      const followed = group.sites.filter((site) => this.#subclassAt(site, symbol) || this.#isMadeFor(site, symbol));
      return followed
        .flatMap((site) => this.places.ofSite(site, usedAs(symbol)))
        .map((edge) => ({ possible: group.certainty !== "certain", ...edge }));
    });
  }

  /** Whether a method says that it overrides one, and no base of the project's has that. */
  #overridesLibrary(member: Declared, owner: Declared): boolean {
    const { file, definition } = member;
    const callsSuper = ({ term, line }: Reference): boolean =>
      line >= definition.line &&
      line <= definition.endLine &&
      typeof term === "object" &&
      term[0] === "get" &&
      typeof term[1] === "object" &&
      term[1][0] === "super";
    const body = this.uses.resolver.body(file);
    const isAnnotated =
      isDecorated(member) && body.named("Override").some((each) => holderOf({ file, reference: each }) === member);
    if (!/\boverride\b/.test(definition.signature) && !isAnnotated && !body.named(definition.name).some(callsSuper))
      return false;
    return ![...this.uses.resolver.hierarchy.above(owner)].some(
      (type) => type.id !== owner.id && type.children.some((each) => each.definition.name === definition.name),
    );
  }

  /** The edge to a class from a member that something outside the source may call: a framework, a library or the runtime. */
  #unseenCall(member: Declared, owner: Declared, groups: readonly UsageGroup[]): Edge[] {
    const { file, definition } = member;
    const { name, exported } = definition;
    if (definition.generated || this.#isRunKnown(member)) return [];
    const edge: Edge = { to: owner, possible: true, holds: true };
    const { isDriven, isView, isModel } = this.#driven(owner);
    const settled = groups.filter(({ certainty }) => certainty !== "unsettled");
    // A test may call a hook itself.
    const isCalled = (among: readonly UsageGroup[]): boolean =>
      among.some(({ sites }) => isTestCode(file.path) || this.#isInProduct(sites));
    if (isDecorated(member) && !isCalled(settled))
      return [{ ...edge, isIncidental: !isDriven || isView || !isRecord(owner) }];
    const hasNamesakes = this.#isCommon(member) || this.uses.resolver.pathsWith("defines", name).length > FEW_NAMESAKES;
    // The hooks of a model are known. In any other class, a call by a name that many have may not be of this method.
    const isOpen = exported || !file.head.overloads;
    const isUncalled =
      isOpen && !isModel && !isCalled(settled) && (!isCalled(groups) || (hasNamesakes && !isTestCode(file.path)));
    // A model's method that calls `super` mostly wraps a column.
    const isHook =
      isUncalled || (!isModel && this.#overridesLibrary(member, owner)) || (isView && exported && !isDecorated(member));
    // Where a declaration alone makes a value, whoever declares the type has one.
    const holding: Node = this.places.rowsOf(file.path)?.zeroValues ? { kind: "holding", symbol: owner } : owner;
    if (isDriven && isHook) return definition.implicit ? [edge, { ...edge, to: holding, isIncidental: true }] : [edge];
    if (this.places.rowsOf(file.path)?.hooks?.test(name))
      return [{ ...edge, isIncidental: !isDriven && isCalled(settled) }];
    if (definition.implicit || CALLED_IMPLICITLY.test(name) || this.places.rowsOf(file.path)?.implicit?.test(name))
      return [{ ...edge, to: holding, isIncidental: true }];
    const isReflected = this.#isCommon(member) ? settled.length === 0 : !isCalled(groups) && settled.length === 0;
    return isReflected
      ? [{ ...edge, to: holding, isIncidental: true, ...(/^\w+$/.test(name) && isCode(member) && { reflects: name }) }]
      : [];
  }

  readonly #isInProduct = weaklyMemoized((sites: Group) => sites.some(({ file }) => !isTestCode(file.path)));

  /** An object's methods go wherever the whole object goes. */
  #throughObject(object: Declared): Edge[] {
    const { value } = object.definition;
    if (typeof value !== "object" || value[0] !== "object") return [{ to: object }];
    const escapes = this.uses.of(object).filter(({ reference }) => !reference.qualifier && reference.use !== "type");
    const edges = escapes
      .flatMap((site) => this.places.ofSite(site, usedAs(object)))
      .map((edge) => ({ ...edge, possible: true }));
    return [...edges, ...ownersOf(this.uses.resolver, object).flatMap((outer) => this.#toOwner(object, outer, []))];
  }

  /** The fields of a file whose initialiser runs or keeps something. An annotation or a type is no initialiser. */
  readonly #initialisedIn = tracked((file: FileTable): ReadonlySet<Declared | undefined> => {
    const sites = this.uses.resolver.body(file).references.map((reference) => ({ file, reference }));
    return new Set(
      sites
        .filter(
          (site) => site.reference.use !== "type" && site.reference.line >= (holderOf(site)?.definition.line ?? 0),
        )
        .map(holderOf),
    );
  });

  /** The edges from a member to what holds it. */
  #toOwner(member: Declared, owner: Declared, groups: readonly UsageGroup[]): Edge[] {
    // A closure runs only for those who called its function, and a constructor or a field's initialiser for every instance.
    if (isCode(owner) || member.definition.kind === "constructor") return [{ to: owner }];
    if (!isType(owner)) return this.#throughObject(owner);
    // An attribute or an association runs only for those who call it.
    if (member.definition.reader && member.file.head.untyped) return [];
    if (isPlainField(member) && this.#initialisedIn(member.file).has(member)) return [{ to: owner }];
    if (!isType(member)) return this.#unseenCall(member, owner, groups);
    // A nested class that nothing names, such as `Meta`, is read by a library's base class.
    return groups.length === 0 && this.#hasLibraryBase(owner) ? [{ to: owner, possible: true, holds: true }] : [];
  }

  /** A decorated function that nothing calls has been registered. It runs for the users of its file or of its decorator's object. */
  #toRegistry(symbol: Declared, groups: readonly UsageGroup[]): Edge[] {
    const { file, definition } = symbol;
    if (!isTopLevel(symbol) || !isCode(symbol) || !isDecorated(symbol) || isTestCode(file.path)) return [];
    if (file.head.nominal || this.#isRunKnown(symbol) || groups.some(({ sites }) => this.#isInProduct(sites)))
      return [];
    const objects = this.#decoratorsOf(symbol)
      .filter(({ qualifier, line }) => qualifier && line < definition.line)
      .flatMap((reference) => this.uses.by({ file, reference }))
      .flatMap(({ target, certainty }) => (certainty === "certain" && !isType(target) ? target : []));
    return (objects.length > 0 ? objects : [file.path]).map((to) => ({
      to,
      possible: true,
      isIncidental: true,
      holds: true,
    }));
  }

  /** Whether a route, an entry point or a signal says what runs a symbol. */
  #isRunKnown(symbol: Declared): boolean {
    const { places } = this;
    return places.entrances.anchorsIn(symbol.file.path).registered.has(symbol) || places.ofHandler(symbol).length > 0;
  }

  readonly #componentOf = memoized(({ symbols }: FileTable) =>
    symbols.findLast(({ definition }) => definition.kind === "component"),
  );

  /** The importers of a file whose references are not known, or that load it by a pattern, so that they may use anything. */
  readonly #unreadImporters = tracked((file: FileTable): Edge[] => {
    const { resolver } = this.uses;
    const isRead = (path: string): boolean =>
      hasSymbols(path) && classify(path)?.kind.role === "source" && !resolver.pathsWith("gap").includes(path);
    const importers = resolver.imports.importersOf(file.path);
    return [
      ...importers.flatMap((to) => (isRead(to) ? [] : { to, possible: true })),
      ...(importers.length > 0 && file.head.exports ? this.places.ofPattern(file.path) : []),
    ];
  });

  #ofSymbol(symbol: Declared): Edge[] {
    const { file, definition } = symbol;
    const groups = this.uses.groupsOf(symbol);
    const owners = ownersOf(this.uses.resolver, symbol);
    const handling = this.places.ofHandler(symbol);
    const component = isTopLevel(symbol) ? this.#componentOf(file) : undefined;
    return [
      ...this.#entrancesOf(symbol, file),
      ...this.#throughUses(
        symbol,
        groups.filter((group) => !this.#meansOverload(group, symbol)),
        owners,
      ),
      ...handling,
      ...owners.flatMap((owner) => this.#toOwner(symbol, owner, groups)),
      ...this.#toRegistry(symbol, groups),
      ...this.places.ofWholeFile(file.path),
      ...this.places.ofInitializer(symbol),
      ...(component && component !== symbol ? [{ to: component }] : []),
      ...(isTopLevel(symbol) && definition.exported ? this.#unreadImporters(file) : []),
    ];
  }
}
