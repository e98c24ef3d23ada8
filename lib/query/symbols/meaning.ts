// What one reference resolves to, and what else it may mean.
import { FOREIGN, type Reference, type Term, UNKNOWN, type Use } from "../../model/symbols.ts";
import { lastName } from "../index/rows.ts";
import { misfitWith, overloadsOf } from "./arguments.ts";
import { basesOf, membersOf } from "./members.ts";
import type { Resolver } from "./resolver.ts";
import { type Declared, type FileTable, isCode, isField, isType } from "./table.ts";
import {
  type Instance,
  instanceOf,
  is,
  OPEN_MEMBER,
  preferring,
  type Scope,
  type SymbolValue,
  type Value,
} from "./values.ts";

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

/** What a reference was resolved to. */
export interface Meaning {
  found: Map<Declared, Certainty>;
  /** The types of its receiver, whose subtypes may have the member too. */
  types: Instance[];
  /** Any member of that name may be meant. */
  isOpen: boolean;
  /** Its receiver is not the project's, so only an extension of the project's can be meant. */
  isForeign: boolean;
  /** The names of the libraries' types that its receiver is declared with. The project's heirs may override theirs. */
  libraryTypes: (string | undefined)[];
  /** The member was not found, but a module may give it that a framework or some code mixes in. */
  mayBeMixedIn?: boolean;
  /** The modules that it uses as a whole. */
  modules: Value[];
}

/** The symbol around a reference. */
export function holderOf({ file, reference }: Site): Declared | undefined {
  return reference.in === undefined ? undefined : file.symbols[reference.in];
}

/** Of a field and a type or a method with its name, the one that is meant by how the name is used. */
function byPosition(found: SymbolValue[], { term, use, field }: Reference): SymbolValue[] {
  const fields = found.filter(({ symbol }) => isField(symbol));
  const types = found.filter(({ symbol }) => isType(symbol));
  if (fields.length === 0) return found;
  if (typeof term === "string" && types.length > 0) return use === "reference" ? fields : types;
  if (field) return fields;
  const methods = new Set(found.flatMap(({ symbol }) => (isCode(symbol) ? symbol.id : [])));
  return found.filter(({ symbol }) => !isField(symbol) || !methods.has(symbol.id));
}

/** A bare member is one of `this`, so a subtype may answer for it. In a mixin, so may whatever it is mixed into. */
function dispatchOnSelf(found: readonly Value[], use: Use, { at }: Scope, meaning: Meaning): void {
  let type = at;
  while (type && !isType(type)) type = type.parent;
  const symbols = found.filter((value) => is("symbol", value));
  const isMissing = symbols.length === 0 && use === "call";
  const isMember = symbols.some(({ symbol }) => !symbol.definition.static && !isType(symbol));
  if (type && (isMissing || isMember)) meaning.types.push(instanceOf(type));
  meaning.isOpen = isMissing && type?.definition.kind === "module";
  meaning.mayBeMixedIn = isMissing;
}

/** The name of the type that a local, a field or a variable is declared with. */
function declaredType(receiver: Value, written: Term): string | undefined {
  const type = is("symbol", receiver) ? receiver.symbol.definition.value : written;
  return typeof type === "object" && type[0] === "instance" ? lastName(type, []) : undefined;
}

function givesMembersOfDefault(file: FileTable | undefined): boolean {
  return file?.head.reexports?.some((term) => typeof term !== "object" || term[0] !== "import") === true;
}

function isFunctionType(value: Value): boolean {
  return is("function", value) && value.parameters !== undefined;
}

function valuesUsed(resolver: Resolver, { term, use, qualifier }: Reference, scope: Scope, meaning: Meaning): Value[] {
  if (typeof term !== "object" || term[0] !== "get") {
    const values = resolver.evaluate(term, scope);
    if (typeof term === "string" && scope.file.head.implicitThis) dispatchOnSelf(values, use, scope, meaning);
    return values.flatMap((value) => {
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
      const isLacking = members.length === 0 && (is("instance", held) || is("object", held) || is("super", held));
      meaning.isOpen ||=
        !is("module", held) &&
        !is("container", held) &&
        (isLacking || members.some((each) => each === UNKNOWN || isFunctionType(each)));
      meaning.isForeign ||= members.includes(FOREIGN) || members.includes(OPEN_MEMBER);
    }
    if (members.every((member) => typeof member === "number")) {
      meaning.libraryTypes.push(declaredType(receiver, term[1]));
      meaning.mayBeMixedIn ||= scope.file.head.implicitThis === true && typeof receiver === "object";
    }
    return members;
  });
}

/** Of some methods with one name, those that a call's arguments fit, or else an inherited one that they fit. */
function fitting(resolver: Resolver, site: Site, found: SymbolValue[]): SymbolValue[] {
  const fits = ({ symbol }: SymbolValue): boolean => isType(symbol) || !misfitWith(resolver, site, symbol);
  const own = found.filter(fits);
  if (own.length > 0) return own;
  const inherited = found.flatMap((each) => overloadsOf(resolver, each.symbol).map((symbol) => ({ ...each, symbol })));
  const nearest = inherited.find(fits);
  return nearest ? [nearest] : found;
}

/** Resolves a reference. */
export function meaningOf(resolver: Resolver, site: Site): Meaning {
  const { file, reference } = site;
  const meaning: Meaning = {
    found: new Map(),
    types: [],
    isOpen: false,
    isForeign: false,
    libraryTypes: [],
    modules: [],
  };
  const values = preferring(
    valuesUsed(resolver, reference, { file, at: holderOf(site) }, meaning),
    reference.use === "type",
  );
  const all = byPosition(
    values.filter((value) => is("symbol", value)),
    reference,
  );
  const symbols = file.head.overloads ? fitting(resolver, site, all) : all;
  const isAlone = new Set(symbols.map(({ symbol }) => symbol.id)).size === 1;
  for (const { symbol, possible, indirect } of symbols)
    meaning.found.set(symbol, possible ? "unsettled" : isAlone && !indirect ? "certain" : "dispatched");
  return meaning;
}
