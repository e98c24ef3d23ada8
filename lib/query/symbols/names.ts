// Looks up a bare name in a file, and a name that a module or a namespace gives to others.
import { FOREIGN, type Term, UNKNOWN } from "../../model/symbols.ts";
import { namespaceOf, within } from "../index/rows.ts";
import { memberOfType, membersOf } from "./members.ts";
import type { Resolver } from "./resolver.ts";
import { type Declared, type FileTable, isCode, isTopLevel, isType, wholeName } from "./table.ts";
import { firstFound, instanceOf, is, isOwn, OPEN_MEMBER, type Referent, type TermContext, valuesOf } from "./values.ts";

type Module = Extract<Referent, { kind: "module" }>;

const LOCAL_KINDS: ReadonlySet<string> = new Set([
  "function",
  "class",
  "interface",
  "enum",
  "type",
  "constant",
  "variable",
]);

const fileScope = (file: FileTable): TermContext => ({ file, at: undefined });

/** A name among the members of some terms. It is foreign only if no other has it. */
function memberAmong(resolver: Resolver, holders: readonly Term[], name: string, file: FileTable): Referent[] {
  const others = new Set<Referent>();
  const found = firstFound(holders, (holder) => {
    const values = resolver.evaluate(holder, fileScope(file)).flatMap((each) => membersOf(resolver, each, name));
    const isSure = (value: Referent): boolean =>
      isOwn(value) && !is("namespace", value) && !(is("symbol", value) && value.possible);
    for (const value of values) if (!isSure(value)) others.add(value);
    return values.filter(isSure);
  });
  return found.length > 0 ? found : [...others];
}

/** What a file defines or imports under a name. */
function boundIn(resolver: Resolver, file: FileTable, name: string): Referent[] {
  const defined = file.named.get(name)?.filter(isTopLevel) ?? [];
  const imported = file.head.imports?.filter((binding) => binding.name === name) ?? [];
  // Where a file lists its exports, its extractor has already resolved its own names.
  if (defined.length > 0 && !(file.head.exports && imported.length > 0)) return valuesOf(defined);
  const values = imported.flatMap(({ term }) => resolver.evaluate(term, fileScope(file)));
  return values.length === 0 && imported.length > 0 && file.head.exports ? [UNKNOWN] : values;
}

/** The top-level symbols that a name which is bound nowhere may mean. A link in the map settles it. */
function namesakes(resolver: Resolver, name: string, from: FileTable, isImported: boolean): Referent[] {
  const { imports } = resolver;
  const language = imports.languageOf(from.path);
  const all = resolver
    .named(name)
    .filter((symbol) => isTopLevel(symbol) && imports.languageOf(symbol.file.path) === language);
  const linked = all.filter(
    ({ file, definition }) => definition.exported && imports.importersOf(file.path).includes(from.path),
  );
  // The parts of a partial class are one.
  const isSingle = new Set(linked.map((symbol) => wholeName(symbol) ?? symbol)).size === 1;
  if (isSingle && from.head.exports && !isImported) return valuesOf(linked);
  const isVisible = ({ file, definition }: Declared): boolean =>
    !file.head.exports || (definition.exported === true && (isImported || definition.kind === "component"));
  return valuesOf(all.filter(isVisible)).map((value) => ({ ...value, possible: true }));
}

/** A member of a namespace: its definitions of that name, or else the namespace within it. */
export function namespaceMember(resolver: Resolver, namespace: string, name: string): Referent[] {
  const whole = within(namespace, name);
  const declared = resolver.declared(whole);
  if (declared.length > 0) return valuesOf(declared);
  return [resolver.index.hasNamespace(whole) ? { kind: "namespace", name: whole } : FOREIGN];
}

/** As in `Color Color { get; }`. The name then means the member or the type, by where it is written. */
function isNamedAfterItsType(member: Referent): boolean {
  const { name, value } = is("symbol", member) ? member.symbol.definition : {};
  return typeof value === "object" && value[0] === "instance" && value[1] === name;
}

/** The classes and functions that a function declares within itself. */
function declaredWithin(code: Declared, name: string): Referent[] {
  const named = code.file.named.get(name) ?? [];
  return valuesOf(named.filter(({ parent, definition }) => parent === code && LOCAL_KINDS.has(definition.kind)));
}

/** What a bare name means where it is written. */
export function lookUp(resolver: Resolver, name: string, { file, at, generics }: TermContext): Referent[] {
  const { implicitThis, separateStatics } = file.head;
  let mayBeInherited = false;
  let seesMembers = implicitThis;
  for (let outer = at; outer; outer = outer.parent) {
    const type = outer;
    const local = isCode(type) ? declaredWithin(type, name) : [];
    if (local.length > 0) return local;
    if (!seesMembers || !isType(type)) continue;
    const isStatic = separateStatics === true && at?.definition.static === true;
    const found = memberOfType(resolver, instanceOf(type), name, isStatic);
    const members = found.filter((value) =>
      is("symbol", value) ? value.symbol.definition.kind !== "constructor" : isOwn(value),
    );
    if (members.some(isNamedAfterItsType)) return [...members, ...lookUp(resolver, name, { file, at: undefined })];
    if (members.length > 0) return members;
    // A field of a library's generic base may hold the project's values. A name with a capital is rather a library's type.
    const isLowerCase = /^[a-z_]/.test(name);
    mayBeInherited ||= found.includes(OPEN_MEMBER) && isLowerCase;
    // A method is one of `self`, whatever its class lies within.
    if (separateStatics && isLowerCase) seesMembers = undefined;
  }
  if (generics?.has(name)) return [UNKNOWN];
  const namespace = at ? namespaceOf(file.head.definitions, at.definition) : file.head.definitions[0]?.namespace;
  const global = resolver.lookUps.remember(file, `${namespace ?? "-"} ${name}`, () => {
    const bound = boundIn(resolver, file, name);
    if (bound.length > 0) return bound;
    const shared: Term[] = namespace === undefined ? [] : [["namespace", namespace]];
    const opened = memberAmong(resolver, [...shared, ...(file.head.opens ?? [])], name, file).filter(isOwn);
    const found = opened.length > 0 ? opened : namesakes(resolver, name, file, false);
    return found.length > 0 ? found : [FOREIGN];
  });
  return mayBeInherited && global.includes(FOREIGN) ? [OPEN_MEMBER] : global;
}

function exportedBy(resolver: Resolver, path: string, name: string): Referent[] {
  const file = resolver.file(path);
  const nested = (): Referent[] => {
    const inner = resolver.imports.submodule(path, name);
    return inner === undefined ? [] : [{ kind: "module", paths: [inner], from: file }];
  };
  if (!file) return resolver.imports.submodule(path, name) === undefined ? [FOREIGN] : nested();
  if (file.head.gap && file.symbols.length === 0) return [UNKNOWN];
  const { exports } = file.head;
  const found = resolver.lookUps.remember(file, `export ${name}`, () => {
    const listed = exports?.filter((binding) => binding.name === name);
    const own =
      listed?.flatMap(({ term }) => resolver.evaluate(term, fileScope(file))) ?? boundIn(resolver, file, name);
    if (own.length > 0 || name === "default") return own;
    const inner = nested();
    return inner.length > 0 ? inner : memberAmong(resolver, resolver.visibility.reexportsFor(file, name), name, file);
  });
  // A package may import its own module by way of itself.
  return found.length > 0 ? found : nested();
}

/** What a module gives under a name. Its `default`, where it has none, is the module itself. */
export function moduleMember(resolver: Resolver, module: Module, name: string): Referent[] {
  if (module.paths.length === 0) {
    const guessed = module.from ? namesakes(resolver, name, module.from, true) : [];
    return guessed.length > 0 ? guessed : [UNKNOWN];
  }
  const found = module.paths.flatMap((path) => exportedBy(resolver, path, name));
  if (found.some(isOwn)) return found.filter(isOwn);
  return found.length === 0 && name === "default" ? [module] : found;
}
