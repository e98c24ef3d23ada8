// The symbols of a project, read from the index one file at a time as a query needs them.
import { memoized } from "../../base/memoized.ts";
import type { Definition, DefinitionKind } from "../../model/symbols.ts";
import { FileBody } from "../index/body.ts";
import { type FileHead, type KeyKind, namespaceOf, qualifiedName, type SymbolIndex, within } from "../index/rows.ts";
import { isCurrent, type Known, recall, tracked } from "./tracked.ts";

/** A definition in its place. */
export interface Declared {
  id: string;
  /** Its name within its file, such as `Class.method`. */
  qualified: string;
  definition: Definition;
  /** Its position among its file's symbols. */
  index: number;
  file: FileTable;
  parent: Declared | undefined;
  children: Declared[];
}

/** One file's symbols. */
export interface FileTable {
  path: string;
  head: FileHead;
  /** In the order of `head.definitions`. */
  symbols: Declared[];
  /** The same, by their own names. */
  named: ReadonlyMap<string, Declared[]>;
}

/** A symbol as answers give it. */
export interface SymbolRow {
  id: string;
  name: string;
  kind: DefinitionKind;
  file: string;
  line: number;
  end_line: number;
  signature: string;
  exported: boolean;
}

const TYPE_KINDS: ReadonlySet<DefinitionKind> = new Set(["class", "interface", "enum", "module", "extension"]);
const CODE_KINDS: ReadonlySet<DefinitionKind> = new Set(["function", "method", "constructor"]);

/** Whether a symbol declares members, as a class or a module does. A `type` with a base is no mere alias. */
export function isType({ definition }: Declared): boolean {
  return TYPE_KINDS.has(definition.kind) || (definition.kind === "type" && definition.bases !== undefined);
}

/** Whether a symbol is a function of some kind. */
export function isCode({ definition }: Declared): boolean {
  return CODE_KINDS.has(definition.kind);
}

/** Whether a symbol is a field. A method may have the same id. */
export function isField({ definition }: Declared): boolean {
  return definition.kind === "field";
}

/** Whether two definitions are one symbol, as overloads are. A field and a method of one name are two, as a class's method and its instances' can be. */
export function isSameSymbol(a: Declared, b: Declared): boolean {
  const isSameSort = !a.file.head.separateStatics || a.definition.static === b.definition.static;
  return a.id === b.id && isField(a) === isField(b) && isSameSort;
}

/** Whether a symbol is a field that runs no code when it is read. */
export function isPlainField(symbol: Declared): boolean {
  return isField(symbol) && !symbol.definition.accessor;
}

/** Whether a symbol is named bare, and not as a member of something. */
export function isTopLevel({ parent, definition }: Declared): boolean {
  return !parent && definition.owner === undefined;
}

/** Whether a symbol is another, or lies within it. */
export function isWithinSymbol(inner: Declared | undefined, outer: Declared): boolean {
  return inner !== undefined && (inner.id === outer.id || isWithinSymbol(inner.parent, outer));
}

/** The first line of a symbol, with its decorators. */
export function firstLine({ definition }: Declared): number {
  return definition.startLine ?? definition.line;
}

/** A symbol's whole dotted name, if it is in a namespace. */
export function wholeName({ file, definition, qualified }: Declared): string | undefined {
  const namespace = namespaceOf(file.head.definitions, definition);
  return namespace === undefined ? undefined : within(namespace, qualified);
}

/** A symbol as answers give it. */
export function rowOf({ id, definition, file }: Declared): SymbolRow {
  const { name, kind, line, endLine, signature, exported = false } = definition;
  return { id, name, kind, file: file.path, line, end_line: endLine, signature, exported };
}

/** A file's table, from its stored head. */
export function tableOf(path: string, head: FileHead): FileTable {
  const named = new Map<string, Declared[]>();
  const file: FileTable = { path, head, symbols: [], named };
  for (const [index, definition] of head.definitions.entries()) {
    const qualified = qualifiedName(head.definitions, definition);
    const parent = definition.parent === undefined ? undefined : file.symbols[definition.parent];
    const symbol: Declared = { id: `${path}#${qualified}`, qualified, definition, index, file, parent, children: [] };
    file.symbols.push(symbol);
    parent?.children.push(symbol);
    const namesakes = named.get(definition.name);
    if (namesakes) namesakes.push(symbol);
    else named.set(definition.name, [symbol]);
  }
  return file;
}

/** The innermost symbol that holds a line. */
export function symbolAt({ symbols }: FileTable, line: number): Declared | undefined {
  const around = symbols.filter(
    (symbol) => !symbol.definition.generated && firstLine(symbol) <= line && line <= symbol.definition.endLine,
  );
  const height = (symbol: Declared): number => symbol.definition.endLine - firstLine(symbol);
  return around.sort((a, b) => height(a) - height(b))[0];
}

/** The index, with whatever has been read from it kept. */
export class SymbolTable {
  readonly index: SymbolIndex;

  constructor(index: SymbolIndex) {
    this.index = index;
  }

  /** A file's symbols; undefined if its language has none. */
  readonly file = (path: string): FileTable | undefined => recall(this.#files, path, this.#read);

  readonly #files = new Map<string, Known<FileTable | undefined>>();

  readonly #read = (path: string): FileTable | undefined => {
    const head = this.index.head(path);
    return head && tableOf(path, head);
  };

  /** Takes over the new lines of a file whose head is otherwise the same. Its symbols stay the same objects. */
  updateLines(path: string): void {
    const known = this.#files.get(path);
    const head = known?.value && isCurrent(known.reads) && this.index.head(path);
    if (!known?.value || !head) return;
    known.value.head = head;
    for (const symbol of known.value.symbols) symbol.definition = head.definitions[symbol.index] ?? symbol.definition;
  }

  readonly body = tracked((file: FileTable): FileBody => this.index.body(file.path) ?? new FileBody());

  readonly #keyed = memoized((kind: KeyKind) => tracked((name: string) => this.index.filesWith(kind, name)));

  /** The paths of the files that have a key. */
  pathsWith(kind: KeyKind, name = ""): readonly string[] {
    return this.#keyed(kind)(name);
  }

  readonly #keyedSet = memoized((kind: KeyKind) => tracked((name: string) => new Set(this.pathsWith(kind, name))));

  /** Those among some paths, in their order. A first answer then parses no others. */
  pathsAmong(kind: KeyKind, name: string, paths: ReadonlySet<string>): string[] {
    const { filesAmong } = this.index;
    const having = filesAmong ? new Set(filesAmong(kind, name, paths)) : this.#keyedSet(kind)(name);
    return [...paths].filter((path) => having.has(path));
  }

  /** The files that have a key. */
  filesWith(kind: KeyKind, name = ""): FileTable[] {
    return this.pathsWith(kind, name).flatMap((path) => this.file(path) ?? []);
  }

  /** Every symbol with this name of its own. */
  readonly named = tracked((name: string): Declared[] =>
    this.filesWith("defines", name.normalize()).flatMap(
      ({ named, symbols }) =>
        named.get(name) ?? symbols.filter(({ definition }) => definition.name.normalize() === name.normalize()),
    ),
  );

  /** The symbols with this whole name in a namespace. */
  readonly declared = tracked((name: string): Declared[] =>
    this.filesWith("declares", name).flatMap(({ symbols }) => symbols.filter((symbol) => wholeName(symbol) === name)),
  );
}
