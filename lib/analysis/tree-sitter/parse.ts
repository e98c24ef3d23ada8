// Parses a file with a grammar that may not know all of its language, and runs a query over it.
import { append } from "../../base/lists.ts";
import type { Grammar, Node, Query } from "./grammar.ts";

/** The nodes of one match of a query, by their captures' names. */
export type Captures = Partial<Record<string, Node>>;

type Capture = { name: string; node: Node };

/** For a match that stands for several, the further captures of each. */
export type Expansion = (captures: readonly Capture[]) => Capture[][] | undefined;

/** A parsed file, with what the language's query found in it. */
export interface ParsedFile {
  root: Node;
  path: string;
  matches: readonly Captures[];
  /** The nodes of one capture. */
  captured(name: string): readonly Node[];
}

/** A language's grammar, and how its text is made fit for that. Both ways keep everything on its line. */
export interface Parsing {
  /** Its name in @vscode/tree-sitter-wasm. */
  grammar: string;
  /** The text without what the grammar fails on. */
  prepared?(text: string, grammar: Grammar): string;
  /** The same, but tried only where the text as it is has an error. */
  respelled?(text: string): string;
}

/** The innermost node at the first place where the parser had to recover. */
export function firstErrorIn(root: Node): Node | undefined {
  let node = root.hasError ? root : undefined;
  for (let inner = node; inner; inner = inner.children.find((child) => child.hasError)) node = inner;
  return node;
}

/** Gives `read` the root of a file's tree, and the text that it was parsed from. */
export function parseWith<Result>(
  grammar: Grammar,
  { prepared, respelled }: Parsing,
  written: string,
  read: (root: Node, text: string) => Result,
): Result {
  const text = prepared?.(written, grammar) ?? written;
  const errorLine = (root: Node): number => firstErrorIn(root)?.startPosition.row ?? Number.POSITIVE_INFINITY;
  return grammar.parse(text, (root) => {
    if (!respelled || !root.hasError) return read(root, text);
    const other = respelled(text);
    // Respelling a file that is really broken may only make it worse.
    return grammar.parse(other, (second) =>
      errorLine(second) > errorLine(root) ? read(second, other) : read(root, text),
    );
  });
}

/** Runs a query over a file. */
export function parsedFile(query: Query, root: Node, path: string, expanded?: Expansion): ParsedFile {
  const byName = new Map<string, Node[]>();
  const matches: Captures[] = [];
  const add = (captures: readonly Capture[]): void => {
    const match: Captures = {};
    for (const { name, node } of captures) {
      match[name] = node;
      append(byName, name, node);
    }
    matches.push(match);
  };
  for (const { captures } of query.matches(root)) {
    const more = expanded?.(captures);
    if (more) for (const each of more) add([...captures, ...each]);
    else add(captures);
  }
  return { root, path, matches, captured: (name) => byName.get(name) ?? [] };
}
