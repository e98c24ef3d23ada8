// What a file declares and imports. The map and the index both take these from here, and each adds a query of its own.
//
// `@definition.KIND` captures a declaration, with its `@name`. `@whole` is the node that holds its decorators too.
// A name in an `@assignment` is declared by the first one outside any function. With `@member`, it is a field of the
// type around it.
import { memoized, once } from "../../base/memoized.ts";
import type { Definition, DefinitionKind } from "../../model/symbols.ts";
import { loadGrammar, type Node } from "./grammar.ts";
import { type Captures, type Expansion, type ParsedFile, type Parsing, parsedFile, parseWith } from "./parse.ts";
import { bySource, innermostOf, type Range, rangeOf } from "./ranges.ts";

/** A captured definition. */
export interface Declaration extends Range {
  index: number;
  parent: number | undefined;
  node: Node;
  name: Node;
  kind: DefinitionKind;
  match: Captures;
  /** Every assignment to it, its own included. */
  assignments: Captures[];
}

/** How other files see a declaration. What is left out is as the query has captured it. */
export interface Head extends Partial<Pick<Definition, "name" | "kind" | "namespace" | "parent">> {
  exported: boolean;
}

/** One name that an import binds. With `*`, it opens all the names of what it imports. */
export interface ImportClause {
  local: string;
  /** What is imported, as the language spells it. */
  path: string;
  /** The name that is taken from that, where the path does not end in it. */
  member?: string;
  at: Node;
}

/** How the declarations and imports of one language are read. */
export interface DeclarationSyntax extends Parsing {
  /** Captures what other files can name, and what `imports` reads. Members are left to the index, to keep a scan quick. */
  declarations: string;
  expanded?: Expansion;
  declare(declaration: Declaration, file: SourceFile): Head;
  imports?(file: ParsedFile): ImportClause[];
}

/** A parsed file, with its declarations and imports. */
export interface SourceFile extends ParsedFile {
  /** The whole text, at the nodes' offsets. */
  text: string;
  outline: Declarations;
  imports: readonly ImportClause[];
}

/** The name of a type that has none. */
export const ANONYMOUS_TYPE = "(anonymous)";

type Holder = (range: Range, test?: (each: Declaration) => boolean) => Declaration | undefined;

const TYPE_KINDS: readonly DefinitionKind[] = ["class", "interface", "enum", "module", "extension"];

/** The matches that have a capture, merged where that is the same node. */
export function mergedBy(matches: readonly Captures[], capture: string): Captures[] {
  const merged = new Map<number, Captures>();
  for (const match of matches) {
    const id = match[capture]?.id;
    if (id !== undefined) merged.set(id, merged.has(id) ? { ...merged.get(id), ...match } : match);
  }
  return [...merged.values()];
}

function declarationOf(match: Captures): Declaration[] {
  const [capture, node] = Object.entries(match).findLast(([key]) => key.startsWith("definition.")) ?? [];
  const kind = capture?.slice("definition.".length) as DefinitionKind;
  if (!node || !match.name) return [];
  const range = rangeOf(match.whole ?? node);
  return [{ ...range, index: -1, parent: undefined, node, name: match.name, kind, match, assignments: [] }];
}

/** Takes declarations in source order. The result gives the innermost one around a range that passes a test. */
function holdersAmong(declarations: readonly Declaration[]): Holder {
  const innermost = innermostOf(declarations);
  return (range, test) => {
    let each = declarations[innermost(range) ?? -1];
    while (each && test && !test(each)) each = declarations[innermost(each) ?? -1];
    return each;
  };
}

function isType({ kind }: Declaration): boolean {
  return TYPE_KINDS.includes(kind);
}

/** A file's declarations. */
export class Declarations {
  /** In source order. */
  readonly all: Declaration[];
  /** The ids of the names that are assigned outside any function. They are definitions, and no locals. */
  readonly assigned = new Set<number>();
  readonly #file: ParsedFile;
  readonly #holders: Holder;
  readonly #members = memoized((_: Declaration | undefined) => new Map<string, Declaration>());
  #children: Map<number | undefined, Declaration[]> | undefined;

  constructor(file: ParsedFile) {
    this.#file = file;
    const found = mergedBy(file.matches, "name").flatMap(declarationOf).sort(bySource);
    const spelt = found.filter(({ match }) => !match.assignment);
    const holders = holdersAmong(spelt);
    const parents = new Map(spelt.map((each) => [each, holders(each)]));
    for (const [each, parent] of parents) this.#members(parent).set(each.name.text, each);
    for (const each of found.filter(({ match }) => match.assignment)) {
      const parent = each.match.member ? holders(each, isType) : holders(each);
      if (parent ? !isType(parent) : each.match.member) continue;
      if (!each.match.member) this.assigned.add(each.name.id);
      const first = this.#members(parent).get(each.name.text) ?? each;
      first.assignments.push(each.match);
      this.#members(parent).set(each.name.text, first);
      if (first === each) parents.set(each, parent);
    }
    this.all = found.filter((each) => parents.has(each));
    for (const [index, each] of this.all.entries()) Object.assign(each, { index, parent: parents.get(each)?.index });
    // What a method assigns to a field is still the method's code.
    this.#holders = holdersAmong(this.all.filter(({ match }) => !match.member));
    for (const each of this.all) if (!each.match.assignment) each.parent = this.around(each)?.index;
  }

  /** The innermost definition around a range. */
  around(range: Range): Declaration | undefined {
    return this.#holders(range);
  }

  /** The innermost type that is defined around a node. */
  typeAround(node: Node): Declaration | undefined {
    return this.#holders(rangeOf(node), isType);
  }

  /** The definition of a name directly within another, or at the top level. */
  memberNamed(parent: Declaration | undefined, name: string): Declaration | undefined {
    return this.#members(parent).get(name);
  }

  /** The definitions directly within another. */
  childrenOf({ index }: Declaration): Declaration[] {
    this.#children ??= Map.groupBy(this.all, ({ parent }) => parent);
    return this.#children.get(index) ?? [];
  }

  readonly #capturedBy = memoized((capture: string) =>
    Map.groupBy(this.#file.captured(capture), (node) => this.around(rangeOf(node))),
  );

  /** The nodes of a capture that are in a definition's own code. */
  capturedIn(declaration: Declaration, capture: string): Node[] {
    return this.#capturedBy(capture).get(declaration) ?? [];
  }
}

/** Loads a grammar, and gives the function that reads a file with the patterns for declarations and these others. */
export async function loadReader<Result>(
  syntax: DeclarationSyntax,
  patterns: string,
): Promise<(written: string, path: string, read: (file: SourceFile) => Result) => Result> {
  const grammar = await loadGrammar(syntax.grammar);
  const query = once(() => grammar.query(syntax.declarations + patterns));
  return (written, path, read) =>
    parseWith(grammar, syntax, written, (root, text) => {
      const file = parsedFile(query(), root, path, syntax.expanded);
      const imports = once(() => syntax.imports?.(file) ?? []);
      return read({
        ...file,
        text,
        outline: new Declarations(file),
        get imports() {
          return imports();
        },
      });
    });
}
