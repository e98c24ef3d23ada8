// What a call returns, and what a callback is given.
import { isTerm } from "../../analysis/extract/terms.ts";
import { FOREIGN, type Gives, type Term, UNKNOWN } from "../../model/symbols.ts";
import { lastName } from "../index/rows.ts";
import { constructorsOf, membersOf, underlying } from "./members.ts";
import type { Resolver } from "./resolver.ts";
import { isCode, isField, isType } from "./table.ts";
import {
  bindGenerics,
  instanceOf,
  is,
  isOwn,
  type Lazy,
  preferring,
  type Referent,
  scopeOf,
  type TermContext,
  valuesOf,
  without,
} from "./values.ts";

type List = Extract<Referent, { kind: "list" }>;

// Standard libraries name these methods of a collection much alike.
const GIVES_ITEM =
  /^(?:get|at|find|findLast|pop|shift|peek|poll|next|unwrap|orElse\w*|(?:first|last|single)(?:OrDefault)?(?:Async)?)$/i;
const GIVES_SAME =
  /^(?:filter|where|find(?:First|Any)|limit|slice|splice|concat|copy|values|stream|iter|take|skip|distinct|(?:to)?(?:sort|reverse)(?:e?d)?|orderBy\w*|to_?(?:list|array|a)(?:Async)?)$/i;

/** The functions with which a container of dependencies hands out an instance of the class that it is given. */
const INJECTS = /^(?:inject|get|resolve|get(?:Required)?Service|getBean|getInstance)$/i;

function typesAmong(resolver: Resolver, values: readonly Referent[]): Referent[] {
  return resolver
    .opened(values)
    .flatMap((value) => (is("symbol", value) && isType(value.symbol) ? instanceOf(value.symbol) : []));
}

/** What a function of a library returns. Only its name and its arguments can say. */
function foreignResult(
  resolver: Resolver,
  name: string,
  args: readonly Lazy[],
  typeArguments: readonly Lazy[],
): Referent[] {
  if (INJECTS.test(name)) {
    const stated = typeArguments[0]?.().filter((value) => is("instance", value)) ?? [];
    const injected = stated.length > 0 ? stated : typesAmong(resolver, args[0]?.() ?? []);
    if (injected.length > 0) return injected;
  }
  return [UNKNOWN];
}

function resultOf(
  resolver: Resolver,
  callee: Referent,
  args: readonly Lazy[],
  typeArguments: readonly Lazy[],
): Referent[] {
  if (is("function", callee)) return callee.returns();
  if (is("module", callee)) {
    const exported = resolver.opened(membersOf(resolver, callee, "default"));
    return exported.flatMap((each) => (is("module", each) ? UNKNOWN : resultOf(resolver, each, args, typeArguments)));
  }
  if (!is("symbol", callee)) return [UNKNOWN];
  const { symbol } = callee;
  if (callee.orSubclass) return [instanceOf(symbol)];
  if (isType(symbol)) return [{ kind: "instance", type: symbol, typeArguments, exact: true }];
  if (symbol.definition.kind === "constructor" && symbol.parent && symbol.definition.value === undefined)
    return [instanceOf(symbol.parent)];
  if (!isCode(symbol)) return [UNKNOWN];
  const generics = bindGenerics(symbol, typeArguments, callee.generics);
  // `get<T>(type: Class<T>): T` gives an instance of its argument, and `wrap<T>(value: T): T` the argument itself.
  for (const [at, parameter] of (symbol.definition.parameters ?? []).entries()) {
    const [given, inferred] = [args[at], inferredBy(parameter.value)];
    if (!given || !inferred || typeArguments.length > 0 || !symbol.definition.typeParameters?.includes(inferred.name))
      continue;
    generics.set(inferred.name, inferred.isClass ? () => typesAmong(resolver, given()) : given);
  }
  return resolver.declaredValue(symbol, { ...scopeOf(symbol, generics), args });
}

/** The type parameter that a parameter settles, and whether it does so as a class whose instances have that type. */
function inferredBy(parameter: Term | undefined, isClass = false): { name: string; isClass: boolean } | undefined {
  if (typeof parameter !== "object") return undefined;
  if (parameter[0] === "generic") return { name: parameter[1], isClass };
  if (isClass) return undefined;
  if (parameter[0] === "instance") return inferredBy(parameter[2]?.[0], true);
  return parameter[0] === "function" ? inferredBy(parameter[1], true) : undefined;
}

/** The collections that a method is called on, if it is called on nothing else of the project's. */
function collectionsUnder(resolver: Resolver, callee: Term, scope: TermContext): List[] {
  if (typeof callee !== "object" || callee[0] !== "get") return [];
  return resolver.contents(callee[1], scope).filter((value) => is("list", value));
}

/** What a call of a term returns. */
export function callResult(
  resolver: Resolver,
  callee: Term,
  args: readonly Lazy[],
  typeArguments: readonly Lazy[],
  scope: TermContext,
): Referent[] {
  const name = lastName(callee, scope.file.head.definitions) ?? "";
  const isMethod = typeof callee === "object" && callee[0] === "get";
  const receivers = isMethod ? resolver.holders(callee, scope) : [];
  const lists = resolver.opened(receivers).filter((value) => is("list", value) && !value.isQuery) as List[];
  if (lists.length > 0 && GIVES_ITEM.test(name)) return lists.flatMap(({ items }) => items());
  if (lists.length > 0 && GIVES_SAME.test(name)) return lists;
  const called = isMethod
    ? receivers.flatMap((each) => membersOf(resolver, each, name))
    : resolver.evaluate(callee, scope);
  // A bare name with a capital is taken for a library's class. A bare name before a dot may be a package.
  const staysForeign = isMethod ? scope.file.head.plainMethods && typeof callee[1] !== "string" : /^[A-Z]/.test(name);
  return resultsOf(resolver, called, args, typeArguments, (value) =>
    value === FOREIGN && staysForeign ? [FOREIGN] : foreignResult(resolver, name, args, typeArguments),
  );
}

/** What calls of some values return. `otherwise` gives that of one which is not the project's. */
function resultsOf(
  resolver: Resolver,
  called: Referent[],
  args: readonly Lazy[],
  typeArguments: readonly Lazy[],
  otherwise: (callee: Referent) => Referent[],
): Referent[] {
  return (called.length > 0 ? preferring(without(called, isField), false) : [UNKNOWN as Referent]).flatMap((callee) => {
    const held = resolver.opened([callee]);
    if (is("symbol", callee) && callee.symbol.definition.reader) return held;
    return held.flatMap((value) =>
      isOwn(value) ? resultOf(resolver, underlying(resolver, value), args, typeArguments) : otherwise(value),
    );
  });
}

/** What a library's method gives for a collection, a model or a record. */
function libraryResult(resolver: Resolver, receiver: Referent, gives: Gives): Referent[] {
  if (gives === "foreign") return [FOREIGN];
  if (gives === "receiver") return [receiver];
  const held = underlying(resolver, receiver);
  if (is("list", held)) return gives === "items" ? [held] : held.items();
  if (!is("symbol", held) || !isType(held.symbol)) return [UNKNOWN];
  const rows = [instanceOf(held.symbol)];
  return gives === "item" ? rows : [{ kind: "list", items: () => rows, isQuery: true }];
}

/** What a call of a method gives, which is a library's unless the receiver has one of the project's. */
export function queryResult(resolver: Resolver, method: Term, gives: Gives, scope: TermContext): Referent[] {
  const results = (called: Referent[], receiver: Referent): Referent[] => {
    const isShared = isTerm("get", method) && resolver.named(method[2]).length > 0;
    if (receiver === UNKNOWN && isShared) return [UNKNOWN];
    const isClass = is("symbol", receiver) && isType(receiver.symbol);
    // A model's class has the library's method, even if its instances have one of that name.
    const own = called.filter(
      (each) =>
        is("symbol", each) &&
        (!isClass || each.symbol.definition.static || each.symbol.parent?.definition.kind === "module"),
    );
    return own.length > 0
      ? resultsOf(resolver, own, [], [], () => [UNKNOWN])
      : libraryResult(resolver, receiver, gives);
  };
  if (!isTerm("get", method)) return results(resolver.evaluate(method, scope), FOREIGN);
  return resolver.opened(resolver.holders(method, scope)).flatMap((receiver) => {
    if (is("module", receiver))
      return resultsOf(resolver, membersOf(resolver, receiver, method[2]), [], [], () => [UNKNOWN]);
    return results(membersOf(resolver, receiver, method[2]), receiver);
  });
}

/** The declared type of a function's parameter. */
function parameterAt(resolver: Resolver, callee: Referent, position: number): Referent[] {
  if (is("function", callee)) return callee.parameters?.[position]?.() ?? [];
  if (!is("symbol", callee)) return [];
  const { symbol, generics } = callee;
  if (isType(symbol) && !symbol.definition.parameters)
    return valuesOf(constructorsOf(resolver, symbol)).flatMap((each) => parameterAt(resolver, each, position));
  return resolver.evaluate(
    symbol.definition.parameters?.[position]?.value,
    scopeOf(symbol, bindGenerics(symbol, [], generics)),
  );
}

/** What a callback's parameter is, by the type of the callee's own parameter, or the items of its collection. */
export function parameterValue(
  resolver: Resolver,
  [, callee, argument, position]: Extract<Term, ["parameter", ...unknown[]]>,
  scope: TermContext,
): Referent[] {
  const lists = collectionsUnder(resolver, callee, scope);
  if (lists.length > 0) {
    if (position === undefined) return lists.flatMap(({ items }) => items());
    const name = lastName(callee, []) ?? "";
    const isItem = /sort/i.test(name) || position === (name.startsWith("reduce") ? 1 : 0);
    return isItem ? lists.flatMap(({ items }) => items()) : [UNKNOWN];
  }
  const callbacks = resolver.contents(callee, scope).flatMap((value) => parameterAt(resolver, value, argument));
  if (position === undefined) return callbacks;
  const given = resolver.opened(callbacks).flatMap((callback) => parameterAt(resolver, callback, position));
  return given.length > 0 ? given : [UNKNOWN];
}
