// Reads the symbols part of the index. What it decodes can be kept for as long as the files stay the same.
import type { DatabaseSync, StatementSync } from "node:sqlite";
import { memoized, once } from "../../../base/memoized.ts";
import { compareText } from "../../../base/text.ts";
import type { UrlLiteral } from "../../../model/symbols.ts";
import { type FileBody, type FileHead, KEYS, type KeyKind, type SymbolIndex } from "../rows.ts";

type Column = "head" | "urls" | "body";

/** Decoded rows take about ten times the memory of their text. */
const MOST_TEXT_KEPT = 24 << 20;

/** A wide question looks for many names that no file has. After so many, it is cheaper to list those that exist. */
const MISSES_BEFORE_LISTING = 2000;

/** A reader that outlives the connections that it reads from. */
export class SymbolReader {
  #prepare: ((sql: string) => StatementSync) | undefined;
  readonly #rows = new Map<string, Partial<Record<Column, unknown>>>();
  #decodedText = 0;
  #index = this.#newIndex();

  /** The index in a database. It is the same object until `forget` is called, and so can stand for its content. */
  on(db: DatabaseSync): SymbolIndex {
    this.#prepare = memoized((sql: string) => db.prepare(sql));
    return this.#index;
  }

  /** Whether it holds too much to be kept. */
  get isFull(): boolean {
    return this.#decodedText > MOST_TEXT_KEPT;
  }

  /** Drops the rows of files that have changed. */
  forget(paths: Iterable<string>): void {
    for (const path of paths) this.#rows.delete(path);
    this.#index = this.#newIndex();
  }

  #select(sql: string, ...values: string[]): string[] {
    const rows = this.#prepare?.(sql).all(...values) ?? [];
    return rows.map(({ value }) => String(value));
  }

  #column<Part>(name: Column, path: string): Part | undefined {
    const row = this.#rows.get(path) ?? {};
    if (!(name in row)) {
      const sql = `SELECT ${name} AS value FROM symbols WHERE file = (SELECT id FROM files WHERE path = ?)`;
      const [text] = this.#select(sql, path);
      this.#decodedText += text?.length ?? 0;
      row[name] = text && JSON.parse(text);
      this.#rows.set(path, row);
    }
    return row[name] as Part | undefined;
  }

  #newIndex(): SymbolIndex {
    const between = "FROM keys WHERE key > ? AND key < ?";
    const names = (kind: KeyKind): string[] =>
      this.#select(`SELECT DISTINCT key AS value ${between}`, KEYS[kind], `${KEYS[kind]}\u{10FFFF}`).map((key) =>
        key.slice(1),
      );
    const namesOf = memoized((kind: KeyKind) => new Set(names(kind)));
    const misses = new Map<KeyKind, number>();
    const namespaces = once(() => {
      const found = new Set<string>();
      for (const name of namesOf("declares"))
        for (let at = name.indexOf("."); at >= 0; at = name.indexOf(".", at + 1)) found.add(name.slice(0, at));
      return found;
    });
    return {
      hasNamespace: memoized((name) => {
        if ((misses.get("declares") ?? 0) > MISSES_BEFORE_LISTING) return namespaces().has(name);
        // "/" is the character after ".".
        const range = [`${KEYS.declares}${name}.`, `${KEYS.declares}${name}/`];
        return this.#select(`SELECT 1 ${between} LIMIT 1`, ...range).length > 0;
      }),
      head: (path) => this.#column<FileHead>("head", path),
      urls: (path) => this.#column<UrlLiteral[]>("urls", path) ?? [],
      body: (path) => this.#column<FileBody>("body", path),
      filesWith: (kind, name = "") => {
        const missed = misses.get(kind) ?? 0;
        if (missed > MISSES_BEFORE_LISTING && name !== "" && !namesOf(kind).has(name)) return [];
        const paths = this.#select(
          "SELECT path AS value FROM keys JOIN files ON id = file WHERE key = ?",
          KEYS[kind] + name,
        );
        misses.set(kind, missed + Number(paths.length === 0));
        return paths.sort(compareText);
      },
      names,
    };
  }
}
