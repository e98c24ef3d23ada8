// The members of values and types: their own, those added from outside, and those that they inherit.
import { weaklyMemoized } from "../../base/memoized.ts";
import { FOREIGN, UNKNOWN } from "../../model/symbols.ts";
import { within } from "../index/rows.ts";
import { moduleMember, namespaceMember } from "./names.ts";
import type { Resolver } from "./resolver.ts";
import { type Declared, isCode, isTopLevel, isType, wholeName } from "./table.ts";
import { type Known, recall } from "./tracked.ts";
import {
  bindGenerics,
  firstFound,
  type Generics,
  type Instance,
  instanceOf,
  is,
  isOwn,
  OPEN_MEMBER,
  type Referent,
  type SymbolValue,
  scopeOf,
  valuesOf,
} from "./values.ts";

/** The symbols that a symbol's `owner` names. */
function namedOwners(resolver: Resolver, symbol: Declared): Declared[] {
  const { owner } = symbol.definition;
  if (owner === undefined) return [];
  return resolver.lookUps
    .remember(symbol, "owner", () => resolver.evaluate(owner, scopeOf(symbol)), true)
    .flatMap((value) =>
      is("symbol", value) && !value.possible ? value.symbol : is("instance", value) ? value.type : [],
    );
}

/** What a symbol is a member of. */
export function ownersOf(resolver: Resolver, symbol: Declared): Declared[] {
  const { parent, definition } = symbol;
  if (definition.owner !== undefined) return namedOwners(resolver, symbol);
  return parent?.definition.kind === "extension" ? namedOwners(resolver, parent) : parent ? [parent] : [];
}

/** All the declarations of one type: merged interfaces, partial and reopened classes, and extensions. */
export function partsOf(resolver: Resolver, type: Declared): readonly Declared[] {
  const find = (): Referent[] => {
    const { name } = type.definition;
    const whole = wholeName(type);
    const same =
      whole === undefined ? type.file.named.get(name)?.filter(({ id }) => id === type.id) : resolver.declared(whole);
    const extensions = resolver
      .filesWith("adds", name)
      .flatMap(({ named }) => named.get(name) ?? [])
      .filter((each) => each.definition.kind === "extension" && namedOwners(resolver, each).includes(type));
    return valuesOf([...new Set([type, ...(same?.filter(isType) ?? []), ...extensions])]);
  };
  const found = resolver.lookUps.remember(type, "parts", find, true);
  return found.length > 0 ? symbolsAmong(found) : [type];
}

const symbolsAmong = weaklyMemoized((values: Referent[]) =>
  values.flatMap((value) => (is("symbol", value) ? value.symbol : [])),
);

/** What the parts of a type hold, by name. */
const contentsOf = weaklyMemoized((parts: readonly Declared[]) => ({
  members: Map.groupBy(
    parts
      .flatMap((part) => (isType(part) ? part.children : []))
      .filter(({ definition }) => definition.kind !== "extension"),
    ({ definition }) => definition.name,
  ),
  variables: Map.groupBy(
    parts.flatMap((part) => part.definition.variables?.map(([name, term]) => ({ part, name, term })) ?? []),
    ({ name }) => name,
  ),
  /** The types that are declared elsewhere under its name, as far as they have been looked for. */
  nested: new Map<string, Known<Declared[]>>(),
}));

/** The members of that name that are declared outside their holder. */
function addedTo(resolver: Resolver, holders: readonly Declared[], name: string): Declared[] {
  if (resolver.pathsWith("adds", name).length === 0) return [];
  const added = resolver.hierarchy.added(name);
  const entries = new Set(holders.flatMap((holder) => added.get(holder) ?? []));
  return [...entries].sort(([a], [b]) => a - b).map(([, member]) => member);
}

/** The members of that name that a type has without its bases. */
function ownMembers(resolver: Resolver, type: Declared, name: string): Declared[] {
  const parts = partsOf(resolver, type);
  const contents = contentsOf(parts);
  const declared = contents.members.get(name);
  if (declared) return declared;
  const nested = recall(contents.nested, name, () => {
    const whole = wholeName(type);
    return whole === undefined ? [] : resolver.declared(within(whole, name));
  });
  return nested.length > 0 ? nested : addedTo(resolver, parts, name);
}

/** The values of a type's direct bases. */
export function basesOf(resolver: Resolver, type: Declared, generics?: Generics): Referent[] {
  const find = (): Referent[] =>
    partsOf(resolver, type).flatMap((part) =>
      (part.definition.bases ?? []).flatMap((base) => resolver.evaluate(base, scopeOf(part, generics))),
    );
  const found = resolver.lookUps.remember(type, "bases", find, true);
  return found.length > 0 && generics && type.definition.typeParameters ? find() : found;
}

/** The collection or the function that a value's type is defined as or extends, or else the value itself. */
export function underlying(resolver: Resolver, value: Referent): Referent {
  const bases = is("instance", value) ? basesOf(resolver, value.type) : [];
  return bases.find((base) => is("list", base) || is("function", base)) ?? value;
}

interface Search {
  name: string;
  isStatic: boolean;
  /** A member of the other sort, static or not, is passed over. */
  isStrict: boolean;
  receiver: Instance;
  seen: Set<Declared>;
}

function inherited(resolver: Resolver, { type, typeArguments }: Instance, search: Search): Referent[] {
  const others = new Set<Referent>();
  const generics = type.definition.typeParameters && bindGenerics(type, typeArguments);
  const found = firstFound(basesOf(resolver, type, generics), (base) => {
    const members = is("instance", base) ? typeMember(resolver, base, search) : membersOf(resolver, base, search.name);
    for (const member of members) if (typeof member === "number") others.add(member);
    return members.filter((member) => typeof member === "object");
  });
  return found.length > 0 ? found : [...others];
}

/** What a type's own code assigns to a variable of its instances. */
function variablesOf(resolver: Resolver, type: Declared, name: string): Referent[] {
  const assigned = contentsOf(partsOf(resolver, type)).variables.get(name);
  return (
    assigned?.flatMap(({ part, term }) =>
      resolver.lookUps.remember(part, name, () => resolver.receivers(term, scopeOf(part))),
    ) ?? []
  );
}

/** A namespace that is named after a type, and that no file declares: `Order::Items` in `class Order::Items::Total`. */
function namespaceWithin(resolver: Resolver, type: Declared, name: string): Referent[] {
  const whole = type.file.head.separateStatics && /^[A-Z]/.test(name) ? wholeName(type) : undefined;
  const inner = whole === undefined ? undefined : within(whole, name);
  return inner && resolver.index.hasNamespace(inner) ? [{ kind: "namespace", name: inner }] : [];
}

function typeMember(resolver: Resolver, instance: Instance, search: Search): Referent[] {
  const { type, typeArguments } = instance;
  if (search.seen.has(type)) return [];
  search.seen.add(type);
  const own = ownMembers(resolver, type, search.name);
  const fitting = own.filter(({ definition }) => (definition.static === true) === search.isStatic);
  if (fitting.length === 0 && (search.isStrict || own.length === 0)) {
    const held = [
      ...variablesOf(resolver, type, search.name),
      ...(own.length === 0 ? namespaceWithin(resolver, type, search.name) : []),
    ];
    return held.length > 0 ? held : inherited(resolver, instance, search);
  }
  const generics = bindGenerics(type, typeArguments, [["this", () => [search.receiver]]]);
  return valuesOf(fitting.length > 0 ? fitting : own, generics);
}

/** Searches strictly first, where the language keeps static members apart. A module's functions can be either. */
function searched(
  receiver: Instance,
  name: string,
  isStatic: boolean,
  find: (search: Search) => Referent[],
): Referent[] {
  const search = (isStrict: boolean): Referent[] => find({ name, isStatic, isStrict, receiver, seen: new Set() });
  const strict = receiver.type.file.head.separateStatics ? search(true) : [];
  return strict.some(isOwn) ? strict : search(false);
}

/** The members of that name of a type's instances, or of the type itself. */
export function memberOfType(resolver: Resolver, receiver: Instance, name: string, isStatic: boolean): Referent[] {
  const find = (): Referent[] => searched(receiver, name, isStatic, (search) => typeMember(resolver, receiver, search));
  if (receiver.typeArguments.length > 0) return find();
  return resolver.lookUps.remember(receiver.type, (isStatic ? "::" : receiver.exact ? "!" : ".") + name, find);
}

/** A query has the static members of its model, such as its scopes. */
function queryMember(resolver: Resolver, rows: readonly Referent[], name: string): Referent[] {
  const found = rows.flatMap((receiver) =>
    is("instance", receiver)
      ? typeMember(resolver, receiver, { name, isStatic: true, isStrict: true, receiver, seen: new Set() }).filter(
          isOwn,
        )
      : UNKNOWN,
  );
  return found.length > 0 ? found : [OPEN_MEMBER];
}

function symbolMember(resolver: Resolver, value: SymbolValue, name: string): Referent[] {
  const { symbol } = value;
  if (value.possible) return [UNKNOWN];
  if (isType(symbol) || isCode(symbol)) {
    const found = memberOfType(resolver, instanceOf(symbol), name, true);
    // Every class and function has built-in members.
    return found.length > 0 ? found : [FOREIGN];
  }
  const methods = symbol.children.filter(
    ({ definition }) => definition.name === name && definition.kind !== "function",
  );
  const own = methods.length > 0 ? methods : addedTo(resolver, [symbol], name);
  if (own.length > 0) return valuesOf(own);
  return resolver.opened([value]).flatMap((held) => (held === value ? UNKNOWN : membersOf(resolver, held, name)));
}

function objectMember(resolver: Resolver, object: Extract<Referent, { kind: "object" }>, name: string): Referent[] {
  const { members, spreads, scope } = object;
  const member = members.findLast(([key]) => key === name);
  // A property that holds a top-level symbol is no use of it by name, and may be given another.
  const loosened = (value: Referent): Referent =>
    is("symbol", value) && isTopLevel(value.symbol) && (isCode(value.symbol) || isType(value.symbol))
      ? { ...value, indirect: true }
      : value;
  if (member) return resolver.evaluate(member[1], scope).map(loosened);
  const found = spreads
    .flatMap((spread) => resolver.receivers(spread, scope))
    .flatMap((each) => membersOf(resolver, each, name));
  const own = found.filter((value) => typeof value === "object");
  return own.length > 0 ? own : found;
}

/** A value's members of that name. It is empty if the value is known, and has none. */
export function membersOf(resolver: Resolver, value: Referent, name: string): Referent[] {
  if (typeof value === "number") return [value === FOREIGN ? FOREIGN : UNKNOWN];
  if (value.kind === "module") return moduleMember(resolver, value, name);
  return resolver.lookUps.step(() => {
    switch (value.kind) {
      case "namespace":
        return namespaceMember(resolver, value.name, name);
      case "symbol":
        return symbolMember(resolver, value, name);
      case "instance":
        return memberOfType(resolver, value, name, false);
      case "super":
        return searched(value.of, name, value.isStatic, (search) => inherited(resolver, value.of, search));
      case "list":
        return value.isQuery ? queryMember(resolver, value.items(), name) : [FOREIGN];
      case "object":
        return objectMember(resolver, value, name);
      default:
        return [value.kind === "container" ? OPEN_MEMBER : FOREIGN];
    }
  });
}

/** A type and all that it extends or implements. */
export function supertypesOf(resolver: Resolver, holder: Declared): ReadonlySet<Declared> {
  return resolver.hierarchy.above(holder);
}

/** The constructors that a call of a class may run: its own, or else those of its nearest base that has any. */
export function constructorsOf(resolver: Resolver, type: Declared): Declared[] {
  for (const each of supertypesOf(resolver, type)) {
    const parts = partsOf(resolver, each);
    const own = parts.flatMap(({ children }) => children.filter(({ definition }) => definition.kind === "constructor"));
    if (own.length > 0 || parts.some(({ definition }) => definition.parameters)) return own;
  }
  return [];
}

/** Why a type may have members that the project does not declare: it answers for any name, or has a base that is not read. */
export function opennessOf(resolver: Resolver, type: Declared): "dynamic" | "library" | undefined {
  const types = [...supertypesOf(resolver, type)];
  if (types.some(({ definition }) => definition.open)) return "dynamic";
  return types.some((each) => basesOf(resolver, each).some((base) => !is("instance", base))) ? "library" : undefined;
}
