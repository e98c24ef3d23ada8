// Evaluates terms across files. It names no language: each one's rules are in the terms that its extractor writes.

import { memoized, weaklyMemoized } from "../../base/memoized.ts";
import type { Edges, ImportGraph, Linked } from "../../model/links.ts";
import { EXTERNAL, MISSING, type Modules } from "../../model/modules.ts";
import { FOREIGN, type Term, UNKNOWN } from "../../model/symbols.ts";
import type { SymbolIndex } from "../index/rows.ts";
import { callResult, parameterValue, queryResult } from "./calls.ts";
import { guessAt, type Member } from "./guesses.ts";
import { Hierarchy } from "./hierarchy.ts";
import { LookUps } from "./look-ups.ts";
import { membersOf, underlying } from "./members.ts";
import { lookUp } from "./names.ts";
import { type Declared, type FileTable, isCode, isType, SymbolTable, wholeName } from "./table.ts";
import { tracked } from "./tracked.ts";
import {
  bindGenerics,
  instanceOf,
  is,
  isOwn,
  type Lazy,
  OPEN_MEMBER,
  preferring,
  type Referent,
  scopeOf,
  type TermContext,
  valuesOf,
  without,
} from "./values.ts";
import { Visibility } from "./visibility.ts";

/** What the map knows of how files refer to each other. */
export interface Imports extends Pick<Modules, "resolve" | "submodule" | "languageOf"> {
  /** The files that import a file or re-export it, through barrels too. */
  importersOf(path: string): readonly string[];
  /** One row of `graph`. */
  edgesOf(path: string): Edges | undefined;
  graph: ImportGraph;
  /** The version of the project that all this is of. */
  linked: Linked;
}

/** Whether what a symbol holds or returns depends on its receiver, its arguments or its type arguments. */
const dependsOnCall = weaklyMemoized(({ definition }: Declared) =>
  /\["(?:generic|argument|symbol)",/.test(
    JSON.stringify(definition.value ?? UNKNOWN).replaceAll('["instance",["symbol",', ""),
  ),
);

/** Some values with only the first part of each type. All the parts of a reopened class have the same members. */
function withOnePartOfEach(values: Referent[]): Referent[] {
  if (values.length <= 1) return values;
  const seen = new Set<string>();
  return values.filter((value) => {
    const whole = is("symbol", value) && !value.possible && isType(value.symbol) ? wholeName(value.symbol) : undefined;
    return whole === undefined || (!seen.has(whole) && seen.add(whole));
  });
}

/** A project's symbols, and what their terms stand for. */
export class Resolver extends SymbolTable {
  readonly imports: Imports;
  readonly lookUps = new LookUps();
  readonly visibility: Visibility = new Visibility(this);
  readonly hierarchy: Hierarchy = new Hierarchy(this);

  constructor(index: SymbolIndex, imports: Imports) {
    super(index);
    this.imports = imports;
  }

  readonly #modules = memoized((file: FileTable) =>
    tracked((specifier: string) => this.imports.resolve(file.path, specifier)),
  );

  /** All that a term can stand for. It is empty for a member that its holder does not have. */
  evaluate(term: Term | undefined, scope: TermContext): Referent[] {
    if (typeof term === "number" || term === undefined) return [term ?? UNKNOWN];
    return this.lookUps.step(() => this.#valuesOf(term, scope));
  }

  #valuesOf(term: Term, scope: TermContext): Referent[] {
    if (typeof term === "number") return [term];
    return typeof term === "string" ? lookUp(this, term, scope) : this.#compound(term, scope);
  }

  /** The same, with variables replaced by what they hold. It is never empty. */
  contents(term: Term | undefined, scope: TermContext): Referent[] {
    return this.opened(this.evaluate(term, scope));
  }

  /** The values, with variables replaced by what they hold. */
  opened(values: readonly Referent[]): Referent[] {
    if (values.length === 0) return [UNKNOWN];
    return values.flatMap((value) => {
      if (!is("symbol", value)) return value === OPEN_MEMBER ? UNKNOWN : value;
      const { symbol, generics, possible } = value;
      if (possible) return UNKNOWN;
      if (isType(symbol) || isCode(symbol) || symbol.definition.kind === "component") return value;
      return this.lookUps.step(() => this.opened(this.declaredValue(symbol, scopeOf(symbol, generics))));
    });
  }

  /** What a symbol holds or returns. One that leads back to itself finds nothing there. */
  declaredValue(symbol: Declared, scope: TermContext): Referent[] {
    const { value } = symbol.definition;
    const find = (): Referent[] => {
      const values = this.evaluate(value, scope);
      const isUnsure = symbol.file.head.untyped && !symbol.definition.generated && this.hierarchy.isOverridden(symbol);
      return isUnsure ? [...values, UNKNOWN] : values;
    };
    return dependsOnCall(symbol) ? this.lookUps.call(symbol, find) : this.lookUps.remember(symbol, "value", find);
  }

  lazy(term: Term | undefined, scope: TermContext): Lazy {
    return this.lookUps.lazy(() => this.evaluate(term, scope));
  }

  /** The values of a type that a value names. */
  #instances(type: Referent, typeArguments: readonly Lazy[]): Referent[] {
    if (is("module", type))
      return membersOf(this, type, "default").flatMap((each) =>
        is("symbol", each) ? this.#instances(each, typeArguments) : UNKNOWN,
      );
    if (is("function", type)) return type.returns();
    if (type === FOREIGN) return [typeArguments.length > 0 ? { kind: "container" } : FOREIGN];
    if (!is("symbol", type)) return [UNKNOWN];
    const { symbol } = type;
    if (type.possible) return [UNKNOWN];
    if (isType(symbol) || isCode(symbol))
      return [typeArguments.length > 0 ? { kind: "instance", type: symbol, typeArguments } : instanceOf(symbol)];
    if (symbol.definition.kind === "type")
      return this.evaluate(symbol.definition.value, scopeOf(symbol, bindGenerics(symbol, typeArguments)));
    return this.lookUps.step(() => this.opened([type]).flatMap((each) => this.#instances(each, typeArguments)));
  }

  #compound(term: Exclude<Term, number | string>, scope: TermContext): Referent[] {
    const lazily = (terms: readonly Term[] = []): Lazy[] => terms.map((each) => this.lazy(each, scope));
    switch (term[0]) {
      case "symbol":
        return valuesOf(scope.file.symbols.slice(term[1], term[1] + 1), scope.generics);
      case "import": {
        const found = this.#modules(scope.file)(term[1]);
        return [
          found === EXTERNAL ? FOREIGN : { kind: "module", paths: found === MISSING ? [] : found, from: scope.file },
        ];
      }
      case "namespace":
        return [{ kind: "namespace", name: term[1] }];
      case "get":
        return this.holders(term, scope).flatMap((receiver) => membersOf(this, receiver, term[2]));
      case "query":
        return queryResult(this, term[1], term[2], scope);
      case "convention": {
        const values = this.evaluate(term[1], scope).filter((each) => each !== FOREIGN && !is("container", each));
        return values.some(isOwn) ? values : this.evaluate(term[2], scope);
      }
      case "class":
        return this.contents(term[1], scope).map((each) =>
          is("instance", each) ? { kind: "symbol", symbol: each.type, orSubclass: true } : UNKNOWN,
        );
      case "call":
        return callResult(this, term[1], lazily(term[2]), lazily(term[3]), scope);
      case "instance":
        return preferring(this.evaluate(term[1], scope), true).flatMap((type) =>
          type === FOREIGN && scope.file.head.openFields
            ? { kind: "container" }
            : this.#instances(type, lazily(term[2])),
        );
      case "super":
        return scope.file.symbols
          .slice(term[1], term[1] + 1)
          .map((type) => ({ kind: "super", of: instanceOf(type), isStatic: scope.at?.definition.static === true }));
      case "list":
        return [{ kind: "list", items: this.lazy(term[1], scope), isQuery: term[2] === true }];
      case "item":
        return this.contents(term[1], scope)
          .flatMap((value) => underlying(this, value))
          .flatMap((list) =>
            is("list", list) ? list.items() : is("object", list) && term[2] ? membersOf(this, list, term[2]) : UNKNOWN,
          );
      case "either":
        return term[1].flatMap((option) => this.evaluate(option, scope));
      case "object":
        return [{ kind: "object", members: term[1], spreads: term[2] ?? [], scope }];
      case "function":
        return [{ kind: "function", returns: this.lazy(term[1], scope), parameters: term[2] && lazily(term[2]) }];
      case "generic": {
        const given = scope.generics
          ?.get(term[1])?.()
          .filter((value) => value !== UNKNOWN && value !== OPEN_MEMBER);
        if (given?.length) return given;
        const holder = term[1] === "this" ? scope.at?.parent : undefined;
        return holder && isType(holder) ? [instanceOf(holder)] : this.evaluate(term[2], scope);
      }
      case "argument":
        return scope.args?.[term[1]]?.() ?? [UNKNOWN];
      case "parameter":
        return parameterValue(this, term, scope);
    }
  }

  /** What holds a member. Where the source does not say, the receiver's name may leave no doubt. */
  holders(member: Member, scope: TermContext): Referent[] {
    const values = this.receivers(member[1], scope);
    if (!scope.file.head.untyped || this.opened(values).some((value) => value !== UNKNOWN)) return values;
    const guess = guessAt(this, member, scope.file);
    return guess?.isSure ? guess.values : values;
  }

  /** What the term before a dot can stand for. It is never empty. */
  receivers(term: Term, scope: TermContext): Referent[] {
    const found = this.lookUps.step(() => withOnePartOfEach(this.#valuesOf(term, scope)));
    const values = preferring(scope.file.head.separateFields ? without(found, isCode) : found, false);
    return values.length > 0 ? values : [UNKNOWN];
  }
}
