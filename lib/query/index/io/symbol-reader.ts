// Reads the symbols part of the index. What it decodes can be kept for as long as the files stay the same.
import type { DatabaseSync, StatementSync } from "node:sqlite";
import { collectGarbage } from "../../../base/io/heap.ts";
import { keepsState, later } from "../../../base/io/kept.ts";
import { memoized, once } from "../../../base/memoized.ts";
import { compareText } from "../../../base/text.ts";
import type { UrlLiteral } from "../../../model/symbols.ts";
import { FileBody } from "../body.ts";
import {
  changesOf,
  type FileHead,
  type IndexChange,
  KEYS,
  type KeyKind,
  namespacesOf,
  type StoredRow,
  type SymbolIndex,
} from "../rows.ts";

type Column = "head" | "urls" | "body";

function selectsOf(column: Column): Record<"byId" | "byPath", string> {
  const select = `SELECT ${column} AS value FROM symbols WHERE file =`;
  return { byId: `${select} ?`, byPath: `${select} (SELECT id FROM files WHERE path = ?)` };
}

const SELECTS = { head: selectsOf("head"), urls: selectsOf("urls"), body: selectsOf("body") };

/** Decoded rows, and what is resolved from them, take about this many times the memory of their text. */
const DECODED_SIZE = 6;

/** A resident process gives the rows what the rest of its state leaves of this, and never less than the least. */
const MOST_HEAP = 420 << 20;
const LEAST_TEXT_KEPT = 24 << 20;

/** A collection holds up the next question, so it waits for a pause. */
const GARBAGE_PAUSE_MS = 300;

/** How many files are decoded between two looks at the memory. */
const FILES_BETWEEN_LOOKS = 256;

/** A process that answers one question gives its memory back anyway, and is better off decoding nothing twice. */
const MOST_TEXT_OF_ONE_CALL = 128 << 20;

/** A wide question looks for many names that no file has. After so many, it is cheaper to list those that exist. */
const MISSES_BEFORE_LISTING = 2000;

/** A reader that outlives the connections that it reads from. */
export class SymbolReader {
  #prepare: ((sql: string) => StatementSync) | undefined;
  readonly #rows = new Map<string, Partial<Record<Column, unknown>>>();
  /** The files that keys have led to, both ways. A key's rows are read several times sooner as ids than as paths. */
  readonly #paths = new Map<number, string>();
  readonly #ids = new Map<string, number>();
  /** The length of the text that has been decoded since the rows were dropped, then and at the last `trim`. */
  #text = { all: 0, trimmed: 0, largestStep: 0 };
  /** What has changed since that was last asked, if it ever was. */
  #changes: Map<string, IndexChange> | undefined;
  #hasGarbage = false;
  /** The size of the heap without the rows, as of the last collection. */
  #rest = 0;

  readonly #cache = {
    era: {},
    trim: (): void => {
      // Straight after a drop, the stack may still point at the rows.
      if (this.#hasGarbage) this.#collect("now");
      const text = this.#text;
      text.largestStep = Math.max(text.largestStep, text.all - text.trimmed);
      text.trimmed = text.all;
      const most = keepsState() ? this.#mostKept : MOST_TEXT_OF_ONE_CALL;
      // What one step has needed, the next may need too. To drop it each time would be to decode it over and over.
      if (text.all > Math.max(most, text.largestStep + most / 2)) this.#drop();
    },
  };

  readonly #record = {
    take: (): IndexChange[] => {
      const changes = [...(this.#changes?.values() ?? [])];
      this.#changes = new Map();
      return changes;
    },
  };

  #index = this.#newIndex();

  /** The index in a database. It is the same object until a file changes, and so can stand for its content. */
  on(db: DatabaseSync): SymbolIndex {
    this.#prepare = memoized((sql: string) => db.prepare(sql));
    return this.#index;
  }

  #drop(): void {
    this.#rows.clear();
    this.#text = { all: 0, trimmed: 0, largestStep: 0 };
    this.#cache.era = {};
    this.#hasGarbage = keepsState();
  }

  get #mostKept(): number {
    return Math.max(LEAST_TEXT_KEPT, (MOST_HEAP - this.#rest) / DECODED_SIZE);
  }

  #collect(time: Parameters<typeof collectGarbage>[0]): void {
    const live = collectGarbage(time);
    if (live !== undefined) this.#rest = Math.max(0, live - this.#text.all * DECODED_SIZE);
    this.#hasGarbage = false;
  }

  /** Ends a question, and leaves no more rows than may be kept. */
  settle(): void {
    if (this.#text.all > this.#mostKept) this.#drop();
    else if (!this.#hasGarbage) this.#collect("question");
    const time = this.#hasGarbage ? "now" : "pause";
    this.#hasGarbage = false;
    later("garbage", GARBAGE_PAUSE_MS, () => this.#collect(time));
  }

  /** Runs the work that replaces some files' rows in a database. */
  async replace<Result>(db: DatabaseSync, paths: readonly string[], work: () => Promise<Result>): Promise<Result> {
    const changes = this.#changes;
    const select = changes && db.prepare("SELECT keys, head FROM symbols JOIN files ON id = file WHERE path = ?");
    const rowOf = (path: string): StoredRow | undefined => select?.get(path) as StoredRow | undefined;
    const before = paths.map(rowOf);
    const result = await work();
    for (const [at, path] of paths.entries()) {
      this.#rows.delete(path);
      this.#paths.delete(this.#ids.get(path) ?? 0);
      this.#ids.delete(path);
      if (changes) for (const change of changesOf(path, before[at], rowOf(path))) changes.set(change.join(), change);
    }
    this.#index = this.#newIndex();
    return result;
  }

  /** The one value that a statement selects. */
  #select(sql: string, ...values: (string | number)[]): string | undefined {
    return (this.#prepare?.(sql).get(...values)?.value ?? undefined) as string | undefined;
  }

  /** The list that a statement gives as JSON, which is sooner than in rows. */
  #list<Item>(sql: string, ...values: string[]): Item[] {
    const json = this.#select(sql, ...values) ?? "[]";
    return json === "[]" ? [] : (JSON.parse(json) as Item[]);
  }

  #filesWith(key: string): string[] {
    const ids = this.#list<number>("SELECT json_group_array(file) AS value FROM keys WHERE key = ?", key);
    const unknown = ids.filter((id) => !this.#paths.has(id));
    const sql =
      "SELECT json_group_array(json_array(files.id, files.path)) AS value FROM json_each(?) JOIN files ON files.id = json_each.value";
    for (const [id, path] of unknown.length > 0 ? this.#list<[number, string]>(sql, JSON.stringify(unknown)) : []) {
      this.#paths.set(id, path);
      this.#ids.set(path, id);
    }
    return ids.map((id) => this.#paths.get(id) ?? "").sort(compareText);
  }

  readonly #onDecode = (length: number): void => {
    this.#text.all += length;
  };

  #column<Part>(name: Column, path: string): Part | undefined {
    const row = this.#rows.get(path) ?? {};
    if (!(name in row)) {
      const id = this.#ids.get(path);
      const text = this.#select(SELECTS[name][id === undefined ? "byPath" : "byId"], id ?? path);
      this.#text.all += (text?.length ?? 0) / (name === "body" ? DECODED_SIZE : 1);
      row[name] = text && (name === "body" ? new FileBody(text, this.#onDecode) : JSON.parse(text));
      this.#rows.set(path, row);
      if (keepsState() && this.#rows.size % FILES_BETWEEN_LOOKS === 0) this.#collect("question");
    }
    return row[name] as Part | undefined;
  }

  #newIndex(): SymbolIndex {
    const between = "FROM keys WHERE key > ? AND key < ?";
    const sql = `SELECT json_group_array(substr(key, 2)) AS value FROM (SELECT DISTINCT key ${between})`;
    const names = (kind: KeyKind): string[] => this.#list(sql, KEYS[kind], `${KEYS[kind]}\u{10FFFF}`);
    const namesOf = memoized((kind: KeyKind) => new Set(names(kind)));
    const misses = new Map<KeyKind, number>();
    const namespaces = once(() => new Set([...namesOf("declares")].flatMap(namespacesOf)));
    return {
      hasNamespace: memoized((name) => {
        if ((misses.get("declares") ?? 0) > MISSES_BEFORE_LISTING) return namespaces().has(name);
        // "/" is the character after ".".
        const range = [`${KEYS.declares}${name}.`, `${KEYS.declares}${name}/`];
        return this.#select(`SELECT key AS value ${between} LIMIT 1`, ...range) !== undefined;
      }),
      head: (path) => this.#column<FileHead>("head", path),
      urls: (path) => this.#column<UrlLiteral[]>("urls", path) ?? [],
      body: (path) => this.#column<FileBody>("body", path),
      filesWith: (kind, name = "") => {
        const missed = misses.get(kind) ?? 0;
        if (missed > MISSES_BEFORE_LISTING && name !== "" && !namesOf(kind).has(name)) return [];
        const paths = this.#filesWith(KEYS[kind] + name);
        misses.set(kind, missed + Number(paths.length === 0));
        return paths;
      },
      names,
      cache: this.#cache,
      changes: keepsState() ? this.#record : undefined,
    };
  }
}
