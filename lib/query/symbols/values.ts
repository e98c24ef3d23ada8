// What a term can stand for, once the other files are known.
import { weaklyMemoized } from "../../base/memoized.ts";
import type { FOREIGN, Term, UNKNOWN } from "../../model/symbols.ts";
import type { Declared, FileTable } from "./table.ts";

/** Values that are worked out only if they are needed, since types refer to each other without end. */
export type Lazy = () => Referent[];

/** What type parameters stand for, by name. `this` is the receiver. */
export type Generics = ReadonlyMap<string, Lazy>;

/** Where a term is written, and what is known of the call that led there. */
export interface TermContext {
  file: FileTable;
  at: Declared | undefined;
  generics?: Generics | undefined;
  args?: readonly Lazy[] | undefined;
}

/** A symbol itself: a function, a class or a variable. */
export interface SymbolValue {
  kind: "symbol";
  symbol: Declared;
  generics?: Generics | undefined;
  /** The source does not settle that it is this one. */
  possible?: true;
  /** It is what a property was given, which code may replace. */
  indirect?: true;
  /** It is the class of a value, and so may be a subclass. */
  orSubclass?: true;
}

/** A value of a type. An `exact` one is of no subtype. */
export interface Instance {
  kind: "instance";
  type: Declared;
  typeArguments: readonly Lazy[];
  exact?: true;
}

/** A member of a `container`. It is the library's own, but what it holds or returns is unknown. */
export const OPEN_MEMBER = 2;

/** One thing that a term can stand for. */
export type Referent =
  | typeof UNKNOWN
  | typeof FOREIGN
  | typeof OPEN_MEMBER
  | SymbolValue
  | Instance
  | { kind: "super"; of: Instance; isStatic: boolean }
  /** It has no paths if the import should be of a project file, and none was found. */
  | { kind: "module"; paths: readonly string[]; from: FileTable | undefined }
  | { kind: "namespace"; name: string }
  /** A value of a foreign type with arguments, such as `Observable<User>`. Its members may hold the project's values. */
  | { kind: "container" }
  | { kind: "list"; items: Lazy; isQuery?: boolean }
  | { kind: "object"; members: readonly [string, Term][]; spreads: readonly Term[]; scope: TermContext }
  /** With `parameters` it is a type, which any function can have. */
  | { kind: "function"; returns: Lazy; parameters?: readonly Lazy[] | undefined };

/** Whether a value is of a kind. */
export function is<Kind extends Extract<Referent, object>["kind"]>(
  kind: Kind,
  value: Referent | undefined,
): value is Extract<Referent, { kind: Kind }> {
  return typeof value === "object" && value.kind === kind;
}

/** The symbols as values. */
export function valuesOf(symbols: readonly Declared[], generics?: Generics): SymbolValue[] {
  return symbols.map((symbol) => ({ kind: "symbol", symbol, generics }));
}

/** The scope in which a symbol's own terms are written. */
export function scopeOf(symbol: Declared, generics?: Generics): TermContext {
  return { file: symbol.file, at: symbol, generics };
}

/** A value of a type, with no type arguments. */
export const instanceOf = weaklyMemoized((type: Declared): Instance => ({ kind: "instance", type, typeArguments: [] }));

/** Whether a value is the project's. A foreign module or base may have any name, or none. */
export function isOwn(value: Referent): boolean {
  return typeof value === "object";
}

/** The first of some look-ups that finds anything. */
export function firstFound<Item>(items: Iterable<Item>, find: (item: Item) => Referent[]): Referent[] {
  for (const item of items) {
    const found = find(item);
    if (found.length > 0) return found;
  }
  return [];
}

/** Of a type and a value that share a name, the one that is wanted. */
export function preferring(values: Referent[], wantsType: boolean): Referent[] {
  if (values.length <= 1) return values;
  const isOnlyType = (value: Referent): boolean =>
    is("symbol", value) && /^(?:type|interface)$/.test(value.symbol.definition.kind);
  const hasRival = (value: Referent): boolean =>
    is("symbol", value) &&
    values.some(
      (other) => is("symbol", other) && other.symbol.id === value.symbol.id && isOnlyType(other) === wantsType,
    );
  return values.filter((value) => isOnlyType(value) === wantsType || !hasRival(value));
}

/** Of a field and a method that share a name, leaves out the one that passes a test. */
export function without(values: Referent[], isUnwanted: (symbol: Declared) => boolean): Referent[] {
  if (values.length <= 1) return values;
  const wanted = new Set(
    values.flatMap((each) => (is("symbol", each) && !isUnwanted(each.symbol) ? each.symbol.id : [])),
  );
  return values.filter((each) => !is("symbol", each) || !isUnwanted(each.symbol) || !wanted.has(each.symbol.id));
}

/** A symbol's type parameters with their arguments, after any that are bound already. */
export function bindGenerics(
  { definition }: Declared,
  typeArguments: readonly Lazy[],
  outer: Iterable<[string, Lazy]> = [],
): Map<string, Lazy> {
  const generics = new Map(outer);
  for (const [at, name] of (definition.typeParameters ?? []).entries())
    generics.set(name, typeArguments[at] ?? (() => []));
  return generics;
}
