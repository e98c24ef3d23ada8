// What depends directly on a symbol or on a file's module-level code.
import { dirOf, isWithin } from "../../base/files/paths.ts";
import { memoized } from "../../base/memoized.ts";
import { classify } from "../../languages/list.ts";
import type { Handled, Site as Place } from "../../model/project-map.ts";
import { hasSymbols } from "../index/extract.ts";
import { rangeAt } from "../symbols/handlers.ts";
import { holderOf, type Site } from "../symbols/meaning.ts";
import { ownersOf } from "../symbols/members.ts";
import { type Declared, isCode, isPlainField, isTopLevel, isType } from "../symbols/table.ts";
import type { Usage, Uses } from "../symbols/uses.ts";
import { libraryHeirsOf } from "./heirs.ts";
import type { Code, Edge } from "./walk.ts";

/** A method of a literal that a function returns is looked for by name only if few have that name. */
const FEW_NAMESAKES = 3;

/** The names that a runtime calls without the source naming them. */
const CALLED_IMPLICITLY = /^(?:__\w+__|\[.*|to(?:String|JSON|_s)|valueOf|then|equals|hashCode|dispose|close|call)$/i;

/** The members that strings, collections and promises have in most languages. */
const BUILT_IN_MEMBER =
  /^(?:get|set|has|add|delete|remove|clear|push|pop|append|map|filter|find|forEach|includes|keys|values|items|entries|join|split|replace|match|test|slice|sort|length|size|then|catch|json|on|emit|toString|equals|close|log|error)$/i;

/** The module that runs before any other of its folder. */
const PACKAGE_MODULE = /\/__init__\.py$/;

function hasReferences(path: string): boolean {
  return hasSymbols(path) && classify(path)?.kind.role === "source";
}

function isDecorated({ definition }: Declared): boolean {
  return definition.startLine !== undefined;
}

/** Whether a class only describes data, perhaps with validators. A framework makes one for whoever declares its type. */
function isRecord({ children }: Declared): boolean {
  return children.some(isPlainField) && children.every((member) => !isCode(member) || isDecorated(member));
}

/** Finds the edges from one piece of code. */
export class Dependants {
  readonly uses: Uses;
  readonly #changed: ReadonlySet<Code>;
  /** The places of the handlers of routes and entry points, as `file:line`. */
  readonly #handlers: ReadonlySet<string>;
  readonly #rows: ReadonlyMap<string, Place[]>;
  readonly #edges = new Map<Code, Edge[]>();
  readonly #libraryHeirs = memoized((type: Declared) => libraryHeirsOf(this.uses, type));

  constructor(uses: Uses, changed: ReadonlySet<Code>, handled: readonly (Handled & Place)[]) {
    this.#rows = Map.groupBy(handled, ({ file }) => file);
    this.#handlers = new Set(handled.map(({ handled_by }) => `${handled_by?.file}:${handled_by?.line}`));
    this.uses = uses;
    this.#changed = changed;
  }

  /** Whether a call runs as soon as its file is loaded. */
  #runsOnLoad(site: Site): boolean {
    const { file, reference } = site;
    for (let holder = holderOf(site); holder; holder = holder.parent) {
      const { kind, static: isStatic } = holder.definition;
      if (isCode(holder) || kind === "component" || (kind === "field" && !isStatic)) return false;
    }
    const { callbacks = [] } = this.uses.resolver.body(file);
    return reference.use === "call" && !callbacks.some(([from, to]) => from < reference.line && reference.line <= to);
  }

  /** A type's users matter if it or its fields have changed, or if a framework hands out its instances by type. */
  #followsTypes(symbol: Declared): boolean {
    const { kind } = symbol.definition;
    if (kind === "type" || kind === "interface") return true;
    const hasChanged = [symbol, ...symbol.children.filter(isPlainField)].some((each) => this.#changed.has(each));
    return isType(symbol) && (hasChanged || isDecorated(symbol));
  }

  /** Whether a type is that of a handler's data, or of a field within such data. */
  #typesData(usage: Usage): boolean {
    const holder = holderOf(usage);
    if (!holder || !isRecord(usage.target)) return false;
    return this.#isHandler(holder) || (holder.parent !== undefined && isPlainField(holder) && isRecord(holder.parent));
  }

  #usagesOf(symbol: Declared): Usage[] {
    const { parent, definition } = symbol;
    const followsTypes = this.#followsTypes(symbol);
    const usages = this.uses
      .of(symbol)
      .filter((usage) => usage.reference.use !== "type" || followsTypes || this.#typesData(usage));
    // Whoever holds the literal has called the function that makes it, which is followed anyway.
    const isCommon =
      parent && isCode(parent) && this.uses.resolver.pathsWith("defines", definition.name).length > FEW_NAMESAKES;
    return isCommon ? usages.filter(({ certainty }) => certainty === "certain") : usages;
  }

  /** Whether a use that only the name suggests is far more likely a built-in's member, plain data, or no handler. */
  #isFarFetched({ file, reference, target }: Usage): boolean {
    if (isTopLevel(target) || file === target.file) return false;
    if (this.uses.resolver.imports.importersOf(target.file.path).includes(file.path)) return false;
    if (this.#isHandler(target)) return true;
    return BUILT_IN_MEMBER.test(target.definition.name) || (reference.use !== "call" && !target.definition.accessor);
  }

  /** Whether a use is a handler's name, or lies in the call that adds a route. */
  #registers({ file, reference: { line, use }, target }: Usage): boolean {
    if (use === "reference" && this.#isHandler(target)) return true;
    const calls = this.#rows.get(file.path)?.map((row) => rangeAt(this.uses, file, row.line)) ?? [];
    return calls.some(({ from, to }) => from <= line && line <= to);
  }

  #throughUsage(usage: Usage, owners: Declared[]): Edge[] {
    const { file, certainty } = usage;
    const holder = holderOf(usage);
    const possible = certainty !== "certain";
    const isIncidental = certainty === "unsettled" && this.#isFarFetched(usage);
    const onlyRegisters = holder?.definition.kind === "constructor" && this.#registers(usage);
    const edges: Edge[] = [
      {
        to: holder ?? file.path,
        site: usage,
        onlyRegisters,
        isIncidental,
        possible,
        ...(possible && { needs: owners.filter((owner) => !isDecorated(owner)) }),
      },
    ];
    if (holder && this.#runsOnLoad(usage)) edges.push({ ...edges[0], to: file.path, isIncidental: true });
    return edges;
  }

  #isHandler({ file, definition }: Declared): boolean {
    return this.#handlers.has(`${file.path}:${definition.line}`);
  }

  /** The edge to a class from a member that something outside the source may call: a framework, a library or the runtime. */
  #unseenCall(member: Declared, owner: Declared, usages: readonly Usage[]): Edge[] {
    const { name, exported } = member.definition;
    const driven = this.#libraryHeirs(owner);
    const isUnused = usages.every(({ certainty }) => certainty === "unsettled");
    const isOffered = driven.length > 0 && exported === true;
    if (!isUnused && !isOffered && !isDecorated(member) && !CALLED_IMPLICITLY.test(name)) return [];
    // A library's base class calls its hooks for whoever uses the class. A view may call one of them itself too.
    const isView = driven.some((type) => [type, ...type.children].some((each) => this.#isHandler(each)));
    const mayBeHook = isUnused ? driven.length > 0 : isOffered && isView;
    const runsAlone = this.#isHandler(member) || (isDecorated(member) && (isView || !isRecord(owner)));
    return [{ to: owner, possible: true, isIncidental: !mayBeHook || runsAlone }];
  }

  /** An object's methods go wherever the whole object goes. */
  #throughObject(object: Declared): Edge[] {
    const { value } = object.definition;
    if (typeof value !== "object" || value[0] !== "object") return [{ to: object }];
    const escapes = this.uses.of(object).filter(({ reference }) => !reference.qualifier && reference.use !== "type");
    const edges = escapes
      .flatMap((usage) => this.#throughUsage(usage, []))
      .map((edge) => ({ ...edge, possible: true }));
    return [...edges, ...ownersOf(this.uses.resolver, object).flatMap((outer) => this.#toOwner(object, outer, []))];
  }

  /** The edges from a member to what holds it. */
  #toOwner(member: Declared, owner: Declared, usages: readonly Usage[]): Edge[] {
    const { kind } = member.definition;
    // A closure runs only for those who called its function, and a constructor or a field's initialiser for every instance.
    if (isCode(owner) || kind === "constructor") return [{ to: owner }];
    if (!isType(owner)) return this.#throughObject(owner);
    if (isPlainField(member) && this.#hasInitialiser(member)) return [{ to: owner }];
    return isType(member) ? [] : this.#unseenCall(member, owner, usages);
  }

  #hasInitialiser(field: Declared): boolean {
    const { file } = field;
    const { references } = this.uses.resolver.body(file);
    return this.#changed.has(field) || references.some((reference) => holderOf({ file, reference }) === field);
  }

  #ofSymbol(symbol: Declared): Edge[] {
    const { resolver } = this.uses;
    const usages = this.#usagesOf(symbol);
    const owners = ownersOf(resolver, symbol);
    const edges = [
      ...usages.flatMap((usage) => this.#throughUsage(usage, owners)),
      ...owners.flatMap((owner) => this.#toOwner(symbol, owner, usages)),
    ];
    if (!isTopLevel(symbol)) return edges;
    const component = symbol.file.symbols.findLast(({ definition }) => definition.kind === "component");
    if (component && component !== symbol) edges.push({ to: component });
    // An importer whose references are not known may use anything.
    const unparsed = resolver.pathsWith("gap");
    const unread = resolver.imports
      .importersOf(symbol.file.path)
      .filter((path) => unparsed.includes(path) || !hasReferences(path));
    return [...edges, ...(symbol.definition.exported ? unread : []).map((to) => ({ to, possible: true }))];
  }

  /** Module-level code runs for a file's importers, and that of a package for whoever loads a module within it. */
  #ofModule(path: string): Edge[] {
    const { graph, importersOf } = this.uses.resolver.imports;
    const loads = (file: string): boolean => isWithin(dirOf(path), file);
    const ofPackage = PACKAGE_MODULE.test(path) ? [...graph].filter(([, { targets }]) => targets.some(loads)) : [];
    const importers = new Set([...importersOf(path), ...ofPackage.map(([file]) => file)]);
    return [...importers].map((to) => ({ to, isIncidental: true }));
  }

  /** What depends directly on some code. */
  of(code: Code): Edge[] {
    const edges = this.#edges.get(code) ?? (typeof code === "string" ? this.#ofModule(code) : this.#ofSymbol(code));
    this.#edges.set(code, edges);
    return edges;
  }
}
