// What one reference resolves to, and what else it may mean.
import { isTerm } from "../../analysis/extract/terms.ts";
import { type Arguments, FOREIGN, type Reference, type Term, UNKNOWN, type Use } from "../../model/symbols.ts";
import { lastName } from "../index/rows.ts";
import { misfitWith, overloadsOf } from "./arguments.ts";
import { guessAt, type Member } from "./guesses.ts";
import { isMixin } from "./hierarchy.ts";
import { basesOf, membersOf, opennessOf } from "./members.ts";
import type { Resolver } from "./resolver.ts";
import { type Declared, type FileTable, isCode, isField, isType } from "./table.ts";
import {
  type Instance,
  instanceOf,
  is,
  isOwn,
  OPEN_MEMBER,
  preferring,
  type Referent,
  type SymbolValue,
  type TermContext,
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
  /** Where it is open: only the members of classes whose names end in one of these words are likely to be meant. */
  likely?: string[];
  /** Where it is open and the language has overloads: the arguments that a namesake must take. */
  given?: Arguments | undefined;
  /** Where it is open and the language shows it: whether it reads a field or calls a method. */
  sort?: "field" | "method" | undefined;
  /** Its receiver is not the project's, so only an extension of the project's can be meant. */
  isForeign: boolean;
  /** The names of the libraries' types that its receiver is declared with. The project's subclasses may override theirs. */
  libraryTypes: (string | undefined)[];
  /** The member was not found, but a module may give it that a framework or some code mixes in. */
  mayBeMixedIn?: boolean;
  /** The modules that it uses as a whole. */
  modules: Referent[];
}

/** The symbol around a reference. */
export function holderOf({ file, reference }: Site): Declared | undefined {
  return reference.in === undefined ? undefined : file.symbols[reference.in];
}

/** Whether a reference is the one by which an alias names its original. */
export function isInAlias(site: Site): boolean {
  return holderOf(site)?.definition.alias !== undefined;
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

/** Whether a type that lacks a member gets it from what it is mixed into, and that is known. */
function leavesToSubtypes(resolver: Resolver, type: Declared): boolean {
  return type.file.head.untyped === true && isMixin(type) && resolver.hierarchy.below(type).size > 0;
}

/** A bare member is one of `this`, so a subtype may answer for it. In a mixin, so may whatever it is mixed into. */
function dispatchOnSelf(
  resolver: Resolver,
  found: readonly Referent[],
  use: Use,
  { at, file }: TermContext,
  meaning: Meaning,
): void {
  let type = at;
  while (type && !isType(type)) type = type.parent;
  const symbols = found.filter((value) => is("symbol", value));
  const isMissing = symbols.every(({ possible }) => possible) && use === "call";
  const isMember = symbols.some(
    ({ symbol }) => (isCode(symbol) && file.head.separateStatics) || (!symbol.definition.static && !isType(symbol)),
  );
  if (type && (isMissing || isMember)) meaning.types.push(instanceOf(type));
  meaning.mayBeMixedIn = isMissing && file.head.untyped === true;
  if (!type || !isMissing) return;
  meaning.isOpen =
    type.definition.kind === "module" ? !leavesToSubtypes(resolver, type) : opennessOf(resolver, type) === "dynamic";
}

/** The name of the type that a local, a field or a variable is declared with. */
function declaredType(receiver: Referent, written: Term): string | undefined {
  const type = is("symbol", receiver) ? receiver.symbol.definition.value : written;
  return typeof type === "object" && type[0] === "instance" ? lastName(type, []) : undefined;
}

function givesMembersOfDefault(file: FileTable | undefined): boolean {
  return file?.head.reexports?.some((term) => typeof term !== "object" || term[0] !== "import") === true;
}

function isFunctionType(value: Referent): boolean {
  return is("function", value) && value.parameters !== undefined;
}

function namedValues(
  resolver: Resolver,
  { term, use, qualifier }: Reference,
  scope: TermContext,
  meaning: Meaning,
): Referent[] {
  const values = resolver.evaluate(term, scope);
  if (typeof term === "string" && scope.file.head.implicitThis) dispatchOnSelf(resolver, values, use, scope, meaning);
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

/** Whether a value may get a member that it does not declare from anywhere in the project. */
function mayHaveAny(resolver: Resolver, held: Referent, members: readonly Referent[]): boolean {
  if (is("module", held) || is("container", held)) return false;
  if (members.some((each) => each === UNKNOWN || isFunctionType(each))) return true;
  if (members.some(isOwn)) return false;
  const type = is("instance", held) ? held.type : is("symbol", held) && isType(held.symbol) ? held.symbol : undefined;
  if (type && opennessOf(resolver, type) === "dynamic") return true;
  if (type && leavesToSubtypes(resolver, type)) return false;
  return members.length === 0 && (is("instance", held) || is("object", held) || is("super", held));
}

/** The members of one receiver. What else the reference may mean there is noted. */
function membersUsed(
  resolver: Resolver,
  receiver: Referent,
  member: Member,
  scope: TermContext,
  meaning: Meaning,
): Referent[] {
  const { head } = scope.file;
  const members = membersOf(resolver, receiver, member[2]);
  const holder = is("symbol", receiver) && !receiver.orSubclass && receiver.symbol;
  const isDirect = members.some((each) => is("symbol", each) && each.symbol.parent === holder);
  for (const held of isDirect ? [] : resolver.opened([receiver])) {
    if (is("instance", held) && !held.exact) meaning.types.push(held);
    if (is("symbol", held) && held.orSubclass) meaning.types.push(instanceOf(held.symbol));
    if (is("super", held) && isMixin(held.of.type)) meaning.mayBeMixedIn = meaning.isOpen = true;
    meaning.isOpen ||= mayHaveAny(resolver, held, members);
    meaning.isForeign ||= members.includes(FOREIGN) || members.includes(OPEN_MEMBER);
    const isQuery = is("list", held) ? held.isQuery : is("symbol", held) && isType(held.symbol);
    if (isQuery && head.queryClasses && !members.some(isOwn)) meaning.likely = head.queryClasses;
  }
  if (!members.some(isOwn)) {
    meaning.libraryTypes.push(declaredType(receiver, member[1]));
    meaning.mayBeMixedIn ||= head.separateStatics === true && isOwn(receiver);
  }
  return members;
}

function memberValues(resolver: Resolver, member: Member, scope: TermContext, meaning: Meaning): Referent[] {
  const holders = resolver.holders(member, scope);
  const found = holders.flatMap((receiver) => membersUsed(resolver, receiver, member, scope, meaning));
  const guess = resolver.opened(holders).includes(UNKNOWN) ? guessAt(resolver, member, scope.file) : undefined;
  if (guess) meaning.likely = [guess.word, ...(meaning.likely ?? [])];
  else if (meaning.isOpen) delete meaning.likely;
  meaning.isOpen ||= meaning.likely !== undefined;
  const [only, other] = guess?.values ?? [];
  if (only === undefined || other !== undefined || found.some(isOwn)) return found;
  return membersOf(resolver, only, member[2]).map((each) => (is("symbol", each) ? { ...each, indirect: true } : each));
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
  const [{ term }, scope] = [reference, { file, at: holderOf(site) }];
  const values = preferring(
    isTerm("get", term)
      ? memberValues(resolver, term, scope, meaning)
      : namedValues(resolver, reference, scope, meaning),
    reference.use === "type",
  );
  if (reference.implicit) Object.assign(meaning, { isOpen: false, isForeign: false, mayBeMixedIn: false, likely: [] });
  if (file.head.separateFields && meaning.isOpen)
    meaning.sort = reference.field ? "field" : reference.arguments && "method";
  if (file.head.overloads && (meaning.isOpen || meaning.isForeign)) meaning.given = reference.arguments;
  const all = byPosition(
    values.filter((value) => is("symbol", value)),
    reference,
  );
  const symbols = file.head.overloads ? fitting(resolver, site, all) : all;
  const isAlone = new Set(symbols.flatMap(({ symbol, indirect }) => (indirect ? [] : symbol.id))).size === 1;
  for (const { symbol, possible, indirect } of symbols)
    meaning.found.set(symbol, possible ? "unsettled" : isAlone && !indirect ? "certain" : "dispatched");
  return meaning;
}
