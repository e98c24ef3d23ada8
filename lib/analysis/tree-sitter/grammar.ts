// Loads a tree-sitter grammar. Import this only from behind a language's `load`: it starts WebAssembly.
import { createRequire } from "node:module";
import { Language, type Node, Parser, Query } from "#tree-sitter";

export type { Node, Query };

/** A loaded grammar. */
export interface Grammar {
  /** Parses a text and gives its root to `read`. The tree is then freed, so no node may outlive `read`. */
  parse<Result>(text: string, read: (root: Node) => Result): Result;
  /** Compiles a query. That takes milliseconds, so each source is compiled once. */
  query(source: string): Query;
}

let started: Promise<void> | undefined;
const loaded = new Map<string, Promise<Grammar>>();

async function load(name: string): Promise<Grammar> {
  started ??= Parser.init();
  await started;
  const { resolve } = createRequire(import.meta.filename);
  const language = await Language.load(resolve(`#grammars/${name}`));
  let idle: Parser | undefined;
  const queries = new Map<string, Query>();
  return {
    parse(text, read) {
      // A parser that throws is left in mid-parse, and would fail on every later text. It is not used again.
      const parser = idle ?? new Parser().setLanguage(language);
      idle = undefined;
      const tree = parser.parse(text);
      idle = parser;
      if (!tree) throw new Error(`the ${name} grammar gave no tree`);
      try {
        return read(tree.rootNode);
      } finally {
        tree.delete();
      }
    },
    query(source) {
      const query = queries.get(source) ?? new Query(language, source);
      queries.set(source, query);
      return query;
    },
  };
}

/** A grammar, loaded at most once in a process. */
export function loadGrammar(name: string): Promise<Grammar> {
  const grammar = loaded.get(name) ?? load(name);
  loaded.set(name, grammar);
  return grammar;
}
