// Evaluates terms across files. It names no language: each one's rules are in the terms that its extractor writes.

import { memoized, weaklyMemoized } from "../../base/memoized.ts";
import type { ImportGraph } from "../../model/links.ts";
import { EXTERNAL, MISSING, type Modules } from "../../model/modules.ts";
import { FOREIGN, type Term, UNKNOWN } from "../../model/symbols.ts";
import type { SymbolIndex } from "../index/rows.ts";
import { callResult, parameterValue, queryResult } from "./calls.ts";
import { guessAt, type Member } from "./guesses.ts";
import { Hierarchy } from "./hierarchy.ts";
import { membersOf, underlying } from "./members.ts";
import { lookUp } from "./names.ts";
import { type Declared, isCode, isType, SymbolTable } from "./table.ts";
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

/** What the map knows of how files refer to each other. */
export interface Imports extends Pick<Modules, "resolve" | "submodule" | "languageOf"> {
  /** The files that import a file or re-export it, through barrels too. */
  importersOf(path: string): readonly string[];
  graph: ImportGraph;
}

// Both bounds end cycles, and keep any one reference cheap whatever the project holds.
const MAX_DEPTH = 150;
const MAX_STEPS = 20_000;
const MAX_VALUES = 24;
const MAX_REENTRIES = 4;

/** Whether what a symbol holds or returns depends on its receiver, its arguments or its type arguments. */
const dependsOnCall = weaklyMemoized(({ definition }: Declared) =>
  /\["(?:generic|argument|symbol)",/.test(
    JSON.stringify(definition.value ?? UNKNOWN).replaceAll('["instance",["symbol",', ""),
  ),
);

/** The result of a look-up. It is not final while it is being worked out, or if it met another that was. */
interface Memo {
  values: Referent[];
  isFinal: boolean;
}

/** A project's symbols, and what their terms stand for. */
export class Resolver extends SymbolTable {
  readonly imports: Imports;
  readonly hierarchy: Hierarchy = new Hierarchy(this);
  readonly #memos = memoized((_: object) => new Map<string, Memo>());
  /** The look-up that is being worked out. */
  #innermost: Memo | undefined;
  /** How often a result that is not final has been used. */
  #cuts = 0;
  readonly #provisional: [memos: Map<string, Memo>, key: string][] = [];
  readonly #running = new Map<Declared, number>();
  #depth = 0;
  #steps = 0;

  constructor(index: SymbolIndex, imports: Imports) {
    super(index);
    this.imports = imports;
  }

  /**
   * Works out a look-up in a file or a symbol once. One that leads back to itself finds nothing there. What a cycle gives
   * depends on where it is entered, so that is kept only until the outermost look-up ends: no answer may depend on the
   * questions before it. A type's parts, bases and owner are `isStructure`: to find them, names are looked up without them.
   */
  remember(holder: object, key: string, find: Lazy, isStructure = false): Referent[] {
    const memos = this.#memos(holder);
    const known = memos.get(key);
    if (known && !known.isFinal && known !== this.#innermost) this.#cuts++;
    if (known) return known.values;
    const [memo, outer, cuts] = [{ values: [] as Referent[], isFinal: isStructure }, this.#innermost, this.#cuts];
    memos.set(key, memo);
    this.#innermost = memo;
    memo.values = find();
    this.#innermost = outer;
    if (isStructure) this.#cuts = cuts;
    memo.isFinal = this.#cuts === cuts;
    if (!memo.isFinal) this.#provisional.push([memos, key]);
    if (!outer) for (const [each, name] of this.#provisional.splice(0)) each.delete(name);
    return memo.values;
  }

  /** Runs one step of an evaluation, unless that has gone too deep or too long. */
  step(work: Lazy): Referent[] {
    if (this.#depth === 0) this.#steps = 0;
    if (this.#depth >= MAX_DEPTH || ++this.#steps > MAX_STEPS) return [UNKNOWN];
    this.#depth++;
    const values = work();
    this.#depth--;
    if (values.length <= 1) return values;
    const distinct = [...new Set(values)];
    return distinct.length > MAX_VALUES ? [...distinct.slice(0, MAX_VALUES), UNKNOWN] : distinct;
  }

  /** All that a term can stand for. It is empty for a member that its holder does not have. */
  evaluate(term: Term | undefined, scope: TermContext): Referent[] {
    if (typeof term === "number" || term === undefined) return [term ?? UNKNOWN];
    return this.step(() => (typeof term === "string" ? lookUp(this, term, scope) : this.#compound(term, scope)));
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
      return this.step(() => this.opened(this.declaredValue(symbol, scopeOf(symbol, generics))));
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
    if (!dependsOnCall(symbol)) return this.remember(symbol, "value", find);
    if (this.#running.get(symbol) === MAX_REENTRIES) return [];
    this.#running.set(symbol, (this.#running.get(symbol) ?? 0) + 1);
    const values = find();
    this.#running.set(symbol, (this.#running.get(symbol) ?? 1) - 1);
    return values;
  }

  lazy(term: Term | undefined, scope: TermContext): Lazy {
    let values: Referent[] | undefined;
    return () => {
      const cuts = this.#cuts;
      const found = values ?? this.evaluate(term, scope);
      if (this.#cuts === cuts) values = found;
      return found;
    };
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
    return this.step(() => this.opened([type]).flatMap((each) => this.#instances(each, typeArguments)));
  }

  #compound(term: Exclude<Term, number | string>, scope: TermContext): Referent[] {
    const lazily = (terms: readonly Term[] = []): Lazy[] => terms.map((each) => this.lazy(each, scope));
    switch (term[0]) {
      case "symbol":
        return valuesOf(scope.file.symbols.slice(term[1], term[1] + 1), scope.generics);
      case "import": {
        const found = this.imports.resolve(scope.file.path, term[1]);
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
    const found = this.evaluate(term, scope);
    const values = preferring(scope.file.head.separateFields ? without(found, isCode) : found, false);
    return values.length > 0 ? values : [UNKNOWN];
  }
}
