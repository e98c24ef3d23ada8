// A file's symbols as the index stores them, and the keys by which a query finds the files that it has to read.
import { isTerm } from "../../analysis/extract/terms.ts";
import { inOnlyOne } from "../../base/lists.ts";
import { asciiJson } from "../../base/text.ts";
import type { Definition, FileSymbols, Reference, Term, UrlLiteral } from "../../model/symbols.ts";
import { type BodyFields, encodeBody, FileBody } from "./body.ts";

/** The part of a file's symbols that other files' references are resolved against. */
export type FileHead = Omit<FileSymbols, keyof BodyFields | "urls">;

/** What a file can be looked up by. Most go with a name. */
export const KEYS = {
  /** It defines the name. */
  defines: "d",
  /** It defines this whole dotted name within a namespace. */
  declares: "n",
  /** It adds a member of this name to a type from outside, or extends a type of this name. */
  adds: "o",
  /** It has a type with a base of this name. */
  extends: "e",
  /** A reference in it ends in the name. */
  uses: "u",
  /** It imports or exports the name under another. */
  renames: "a",
  /** It is a module, and whatever it uses or renames by that name is its own or is plainly imported. */
  binds: "b",
  /** It is a module that exports a name which it does not define, or with `ANY_VALUE` something that it computes. */
  relays: "r",
  /** It sends a name on a channel: see `signalKey`. */
  sends: "s",
  urls: "/",
  gap: "!",
} as const;

/** One kind of key. */
export type KeyKind = keyof typeof KEYS;

/**
 * Something that an index now answers differently: the files with a key, whether a namespace exists, a file's `body`, its
 * URLs or its symbols' lines, or anything else in its `head`.
 */
export type IndexChange = [kind: KeyKind | "namespace" | "head" | "body", name: string];

/** The stored symbols of a project. Nothing in it crosses files, so an edit replaces only its own file's rows. */
export interface SymbolIndex {
  head(path: string): FileHead | undefined;
  body(path: string): FileBody | undefined;
  urls(path: string): UrlLiteral[];
  /** The files with a key, sorted. */
  filesWith(kind: KeyKind, name?: string): string[];
  /** The same, but complete only for some files. An index that is still being filled has it. */
  filesAmong?(kind: KeyKind, name: string, paths: ReadonlySet<string>): string[];
  /** Every name that goes with a kind of key. */
  names(kind: KeyKind): string[];
  /** Whether anything is declared within a namespace. */
  hasNamespace(name: string): boolean;
  /** The decoded rows, where they are kept. */
  cache?:
    | {
        /** It is replaced when they are dropped. Keep under it whatever holds on to them. */
        era: object;
        /** Drops them if they have grown too many. */
        trim(): void;
      }
    | undefined;
  /** In a process that keeps state, the same object for all versions of the index. It has one user. */
  changes?: { take(): IndexChange[] } | undefined;
}

/** The name of the key `relays` for a module whose exports may be any symbol of the project. */
export const ANY_VALUE = "*";

/** The name under which a module is used as a whole, and so with all that it exports. */
export const WHOLE_MODULE = "*";

/** The name under which a class is used where only the context says which, as in `new(…)`. */
export const TARGET_TYPED = "(new)";

/** The name that a term ends in. A module stands for its default export. */
export function lastName(term: Term | undefined, definitions: readonly Definition[]): string | undefined {
  if (typeof term !== "object") return typeof term === "string" ? term : undefined;
  if (term[0] === "get") return term[2];
  if (term[0] === "symbol") return definitions[term[1]]?.name;
  if (term[0] === "import") return "default";
  if (term[0] === "instance" || term[0] === "convention") return lastName(term[1], definitions);
  if (term[0] === "class")
    return isTerm("instance", term[1]) || isTerm("generic", term[1]) ? lastName(term[1], definitions) : TARGET_TYPED;
  if (term[0] === "generic") return lastName(term[2], definitions);
  return term[0] === "super" ? lastName(definitions[term[1]]?.bases?.[0], definitions) : undefined;
}

/** The name by which a reference is found. */
export function usedName({ term, use }: Reference, definitions: readonly Definition[]): string | undefined {
  const isWhole = typeof term === "object" && term[0] === "import" && use !== "call";
  return isWhole ? WHOLE_MODULE : lastName(term, definitions);
}

/** A definition's name within its file, such as `Class.method`. */
export function qualifiedName(definitions: readonly Definition[], { name, kind, parent, owner }: Definition): string {
  const holder = parent === undefined || kind === "heading" ? undefined : definitions[parent];
  const ownerName = kind === "extension" ? undefined : lastName(owner, definitions);
  const prefix = holder ? qualifiedName(definitions, holder) : ownerName;
  return prefix === undefined ? name : `${prefix}.${name}`;
}

/** The namespace of a definition, which is that of the top-level one around it. */
export function namespaceOf(definitions: readonly Definition[], { parent, namespace }: Definition): string | undefined {
  const holder = parent === undefined ? undefined : definitions[parent];
  return holder ? namespaceOf(definitions, holder) : namespace;
}

/** A name within a namespace, which may be the global one. */
export function within(namespace: string, name: string): string {
  return namespace === "" ? name : `${namespace}.${name}`;
}

/** The name by which the senders of a signal are found. */
export function signalKey(channel: string, name: string): string {
  return `${channel}:${name}`;
}

/** Returns the function that says whether a term of a module is one of its own symbols, a plain import, or anything else. */
function originFinder({ definitions, imports = [] }: FileHead): (term: Term) => "own" | "imported" | undefined {
  // What a convention suggests in an import's place is in a namespace, and such symbols are looked for everywhere.
  const isImport = (term: Term | undefined): boolean =>
    isTerm("convention", term)
      ? isTerm("get", term[1]) && isTerm("namespace", term[1][1]) && isImport(term[2])
      : isTerm("import", term) || (isTerm("get", term) && isTerm("import", term[1]));
  const imported = Map.groupBy(imports, ({ name }) => name);
  const own = new Set(definitions.flatMap(({ name, parent, owner }) => ((parent ?? owner) === undefined ? name : [])));
  return (term) => {
    if (typeof term !== "string") return isTerm("symbol", term) ? "own" : isImport(term) ? "imported" : undefined;
    const bindings = imported.get(term);
    if (!bindings) return own.has(term) ? "own" : undefined;
    return bindings.every((binding) => isImport(binding.term)) ? "imported" : undefined;
  };
}

/** The keys that say where a module's names come from. */
function moduleKeys(symbols: FileSymbols): [kind: KeyKind, name: string][] {
  const { definitions, references, imports = [], exports, reexports = [], implicitThis } = symbols;
  if (!exports || implicitThis) return [];
  const originOf = originFinder(symbols);
  const isBound = new Map<string | undefined, boolean>();
  const note = (name: string | undefined, term: Term): unknown =>
    isBound.set(name, isBound.get(name) !== false && originOf(term) !== undefined);
  for (const reference of references) note(usedName(reference, definitions), reference.term);
  for (const { name, term } of [...imports, ...exports])
    if (lastName(term, definitions) !== name) note(lastName(term, definitions), term);
  const given = [
    ...exports.map(({ term }) => originOf(term)),
    ...reexports.map((term) => (isTerm("import", term) ? "imported" : undefined)),
  ];
  const renames = exports.some(({ name, term }) => name !== "default" && name !== lastName(term, definitions));
  const relays = [
    ...(renames || given.includes("imported") ? [""] : []),
    ...(given.includes(undefined) ? [ANY_VALUE] : []),
  ];
  return [
    ...[...isBound].flatMap(([name, is]): [KeyKind, string][] => (is && name !== undefined ? [["binds", name]] : [])),
    ...relays.map((name): [KeyKind, string] => ["relays", name]),
  ];
}

function keysOf(symbols: FileSymbols): Set<string> {
  const { signals = [], definitions, references, imports = [], exports = [], urls, gap } = symbols;
  const keys = new Set<string>();
  const add = (kind: KeyKind, name: string | undefined): unknown => name === undefined || keys.add(KEYS[kind] + name);
  for (const definition of definitions) {
    const { name, owner, parent } = definition;
    const namespace = namespaceOf(definitions, definition);
    add("defines", name.normalize());
    for (const base of definition.bases ?? []) add("extends", lastName(base, definitions));
    if (namespace !== undefined) add("declares", within(namespace, qualifiedName(definitions, definition)));
    if (owner !== undefined || (parent !== undefined && definitions[parent]?.owner !== undefined)) add("adds", name);
  }
  for (const reference of references) add("uses", usedName(reference, definitions));
  for (const { name, term } of [...imports, ...exports]) {
    const original = lastName(term, definitions);
    if (original !== name) add("renames", original);
  }
  for (const { role, channel, names } of signals)
    for (const name of role === "sends" ? names : []) add("sends", signalKey(channel, name));
  for (const [kind, name] of moduleKeys(symbols)) add(kind, name);
  if (urls?.length) add("urls", "");
  if (gap) add("gap", "");
  return keys;
}

/** A file's keys, head, URLs and body, on one line with tabs between them. The first three are JSON. */
export function encodeSymbols(symbols: FileSymbols): string {
  const { references, callbacks, signals, urls, ...head } = symbols;
  const body = encodeBody({ references, callbacks, signals } as BodyFields, (each) => usedName(each, head.definitions));
  return [...[[...keysOf(symbols)], head, urls ?? []].map(asciiJson), body].join("\t");
}

/** The parts of such a line. */
export function decodeSymbols(line: string): { head: FileHead; urls: UrlLiteral[]; body: FileBody } {
  const [, head = "", urls = "", body] = line.split("\t");
  return { head: JSON.parse(head) as FileHead, urls: JSON.parse(urls) as UrlLiteral[], body: new FileBody(body) };
}

/** The stored parts of a file that `changesOf` compares. */
export interface StoredRow {
  keys: string;
  head: string;
}

const KINDS = new Map<string | undefined, KeyKind>(Object.entries(KEYS).map(([kind, key]) => [key, kind as KeyKind]));

/** What changes when a file's row is replaced. */
export function changesOf(path: string, before: StoredRow | undefined, after: StoredRow | undefined): IndexChange[] {
  const keysIn = (row: StoredRow | undefined): string[] => JSON.parse(row?.keys ?? "[]") as string[];
  const withoutLines = (row: StoredRow | undefined): unknown => row?.head.replace(/"(?:start|end)?[lL]ine":\d+/g, "0");
  const changes: IndexChange[] = [["body", path]];
  if (withoutLines(before) !== withoutLines(after)) changes.push(["head", path]);
  for (const key of inOnlyOne(keysIn(before), keysIn(after))) {
    const [kind = "gap", name] = [KINDS.get(key[0]), key.slice(1)];
    changes.push([kind, name]);
    if (kind === "declares") for (const each of namespacesOf(name)) changes.push(["namespace", each]);
  }
  return changes;
}

/** The namespaces that a whole name lies in. */
export function namespacesOf(whole: string): string[] {
  return [...whole.matchAll(/\./g)].map(({ index }) => whole.slice(0, index));
}

/** The symbols of a file that could not be read. */
export function gapSymbols(gap: string): FileSymbols {
  return { definitions: [], references: [], gap };
}
