// Which symbols a reference uses, and which references use a symbol.
import { memoized } from "../../base/memoized.ts";
import { FOREIGN, type Reference, UNKNOWN } from "../../model/symbols.ts";
import { usedName, WHOLE_MODULE } from "../../update/index/rows.ts";
import { aliasesOf } from "./aliases.ts";
import { implementsByShape } from "./conformance.ts";
import { basesOf, membersOf, ownersOf, supertypesOf } from "./members.ts";
import type { Resolver } from "./resolver.ts";
import { type Declared, type FileTable, isCode, isTopLevel, isType } from "./table.ts";
import { type Instance, instanceOf, is, preferring, type Scope, type SymbolValue, type Value } from "./values.ts";

/**
 * How sure a use is. It is `dispatched` if the receiver's type allows the symbol, as an interface or a base class does,
 * and `unsettled` if nothing is known but the name.
 */
export type Certainty = "certain" | "dispatched" | "unsettled";

/** A reference in its place. */
export interface Site {
  file: FileTable;
  reference: Reference;
}

/** A reference to a symbol. */
export interface Usage extends Site {
  target: Declared;
  certainty: Certainty;
}

/** What a reference was resolved to. */
interface Meaning {
  found: Map<Declared, Certainty>;
  /** The types of its receiver, whose subtypes may have the member too. */
  types: Instance[];
  /** Any member of that name may be meant. */
  isOpen: boolean;
  /** Its receiver is not the project's, so only an extension of the project's can be meant. */
  isForeign: boolean;
  /** The modules that it uses as a whole. */
  modules: Value[];
}

/** A reference with no receiver's type lists its namesakes only if they are few. */
const MAX_NAMESAKES = 4;

/** The symbol around a reference. */
export function holderOf({ file, reference }: Site): Declared | undefined {
  return reference.in === undefined ? undefined : file.symbols[reference.in];
}

/** Of a field and the type that it is named after, the one that a bare name means by how it is used. */
function byPosition(found: SymbolValue[], { term, use }: Reference): SymbolValue[] {
  const types = found.filter(({ symbol }) => isType(symbol));
  const fields = found.filter(({ symbol }) => symbol.definition.kind === "field");
  if (typeof term !== "string" || types.length === 0 || fields.length === 0) return found;
  return use === "reference" ? fields : types;
}

function givesMembersOfDefault(file: FileTable | undefined): boolean {
  return file?.head.reexports?.some((term) => typeof term !== "object" || term[0] !== "import") === true;
}

/** Resolves references, and remembers them. */
export class Uses {
  readonly resolver: Resolver;
  readonly #meanings = new Map<Reference, Meaning>();
  readonly #supertypes = memoized((holder: Declared) => supertypesOf(this.resolver, holder));

  constructor(resolver: Resolver) {
    this.resolver = resolver;
  }

  #valuesOf({ term, use, qualifier }: Reference, scope: Scope, meaning: Meaning): Value[] {
    const { resolver } = this;
    if (typeof term !== "object" || term[0] !== "get") {
      return resolver.evaluate(term, scope).flatMap((value) => {
        if (is("super", value)) {
          const [base] = basesOf(resolver, value.of.type);
          return is("instance", base) ? { kind: "symbol", symbol: base.type } : [];
        }
        if (!is("module", value)) return value;
        if (use === "reference" && !qualifier) meaning.modules.push(value);
        // In `module.name`, the default export is used only if the name can be a member of it, as in CommonJS.
        if (qualifier && !value.paths.some((path) => givesMembersOfDefault(resolver.file(path)))) return [];
        return membersOf(resolver, value, "default");
      });
    }
    return resolver.receivers(term[1], scope).flatMap((receiver) => {
      const members = membersOf(resolver, receiver, term[2]);
      const isOwn = members.some(
        (member) => is("symbol", member) && member.symbol.parent === (is("symbol", receiver) && receiver.symbol),
      );
      for (const held of isOwn ? [] : resolver.opened([receiver])) {
        if (is("instance", held) && !held.exact) meaning.types.push(held);
        const isType = (member: Value): boolean => is("function", member) && member.parameters !== undefined;
        const isLacking = members.length === 0 && (is("instance", held) || is("object", held) || is("super", held));
        meaning.isOpen ||=
          !is("module", held) &&
          !is("container", held) &&
          (isLacking || members.some((each) => each === UNKNOWN || isType(each)));
        meaning.isForeign ||= members.includes(FOREIGN) || is("container", held);
      }
      return members;
    });
  }

  #meaningOf(site: Site): Meaning {
    const { file, reference } = site;
    const known = this.#meanings.get(reference);
    if (known) return known;
    const meaning: Meaning = { found: new Map(), types: [], isOpen: false, isForeign: false, modules: [] };
    const values = preferring(
      this.#valuesOf(reference, { file, at: holderOf(site) }, meaning),
      reference.use === "type",
    );
    const all = byPosition(
      values.filter((value) => is("symbol", value)),
      reference,
    );
    const count = reference.arguments;
    const fitting = all.filter(({ symbol: { definition } }) => {
      const [min = 0, max = Number.POSITIVE_INFINITY] = definition.arity ?? [];
      return count === undefined || (min <= count && count <= (max ?? count));
    });
    const symbols = fitting.length > 0 ? fitting : all;
    const isAlone = new Set(symbols.map(({ symbol }) => symbol.id)).size === 1;
    for (const { symbol, possible, indirect } of symbols)
      meaning.found.set(symbol, possible ? "unsettled" : isAlone && !indirect ? "certain" : "dispatched");
    this.#meanings.set(reference, meaning);
    return meaning;
  }

  /** Whether a holder of members is of a type: by declaring it, or for an interface, by having all its methods. */
  #conforms(holder: Declared, { type }: Instance): boolean {
    return this.#supertypes(holder).has(type) || implementsByShape(this.resolver, holder, type, this.#supertypes);
  }

  /** How surely a reference uses a symbol, if it may at all. */
  certaintyOf(site: Site, target: Declared): Certainty | undefined {
    const { found, types, isOpen, isForeign, modules } = this.#meaningOf(site);
    for (const [symbol, certainty] of found) if (symbol.id === target.id) return certainty;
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

  /** Every reference that may use a symbol. */
  of(target: Declared): Usage[] {
    const { resolver } = this;
    const { name, kind } = target.definition;
    const aliases =
      target.parent && kind !== "method" && isCode(target.parent)
        ? new Map([[name, undefined]])
        : aliasesOf(this, target);
    if (isTopLevel(target)) aliases.set(WHOLE_MODULE, undefined);
    const usages: Usage[] = [];
    const importers = new Set(resolver.imports.importersOf(target.file.path));
    for (const [alias, files] of aliases) {
      const allowed = alias === WHOLE_MODULE ? importers : files;
      for (const path of resolver.pathsWith("uses", alias)) {
        const file = (allowed?.has(path) ?? true) ? resolver.file(path) : undefined;
        for (const reference of (file && resolver.referencesByName(file).get(alias)) ?? []) {
          const certainty = file && this.certaintyOf({ file, reference }, target);
          if (certainty) usages.push({ file, reference, target, certainty });
        }
      }
    }
    if (isTopLevel(target)) usages.push(...this.#byModuleName(target, importers));
    return kind === "constructor" ? [...usages, ...this.#constructions(target)] : usages;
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
