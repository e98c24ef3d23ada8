// Joins the places that send a name with the code and the files that receive it.
import type { Language } from "../../analysis/language.ts";
import { baseOf } from "../../base/files/paths.ts";
import { memoized } from "../../base/memoized.ts";
import { languageOf } from "../../languages/list.ts";
import { ANY_REST, type Dispatch, EMBEDDED, MENTIONED, type Signal, TEMPLATE } from "../../model/dispatch.ts";
import { signalKey } from "../index/rows.ts";
import type { FileTable, SymbolTable } from "./table.ts";
import { tracked } from "./tracked.ts";

/** A signal in its place. */
export interface Sender {
  file: FileTable;
  signal: Signal;
}

/** A place that names a template or an embedded file, and the project's files of that name. */
export interface NamedFile {
  file: string;
  line: number;
  name: string;
  /** It is empty if the file is missing, or is a library's. */
  paths: string[];
}

/** A name, and each start of it that a sender may have spelt before a computed rest. */
function spellings(name: string): string[] {
  const starts = [...name.matchAll(/[/.]/g)].map(({ index }) => name.slice(0, index + 1) + ANY_REST);
  return [name, ...starts, ...(name.includes("/") ? [] : [`./${ANY_REST}`])];
}

/** The signals of a project. */
export class Signals {
  readonly #table: SymbolTable;
  readonly #files: readonly string[];
  /** The rows of the project's languages, by their ids. */
  readonly rows: ReadonlyMap<string, Dispatch>;

  /** `files` are those that `filesFor` chooses from. */
  constructor(table: SymbolTable, rows: ReadonlyMap<string, Dispatch>, files: readonly string[] = []) {
    this.#table = table;
    this.#files = files;
    this.rows = rows;
  }

  /** A file's signals. */
  in(file: FileTable): readonly Signal[] {
    return this.#table.body(file).signals ?? [];
  }

  /** The places that send any of some names. */
  senders(channel: string, names: readonly string[]): Sender[] {
    const wanted = new Set(names.flatMap(spellings));
    const files = new Set([...wanted].flatMap((name) => this.#table.filesWith("sends", signalKey(channel, name))));
    return [...files].flatMap((file) =>
      this.in(file)
        .filter(
          (each) => each.role === "sends" && each.channel === channel && each.names.some((name) => wanted.has(name)),
        )
        .map((signal) => ({ file, signal })),
    );
  }

  /** The names that a file goes by, on each channel. */
  #namesOf(path: string): [channel: string, names: string[], fallbacks: string[]][] {
    const byRows = [...this.rows.values()]
      .flatMap(({ files = [] }) => files)
      .flatMap(({ channel, files, names, fallbacks }): [string, string[], string[]][] => {
        const match = files.exec(path);
        return match ? [[channel, names(match), fallbacks?.(match) ?? []]] : [];
      });
    return [...byRows, [EMBEDDED, [path], []]];
  }

  /** The places that render or embed a file, which may be gone. */
  readonly naming = tracked((path: string): Sender[] =>
    this.#namesOf(path).flatMap(([channel, names, fallbacks]) => {
      const exact = this.senders(channel, names);
      return exact.length > 0 ? exact : this.senders(channel, fallbacks);
    }),
  );

  /** The places that spell a file's base name, and so may read it. */
  mentioning(path: string): Sender[] {
    return this.senders(MENTIONED, [baseOf(path)]);
  }

  readonly #byName = memoized(() => {
    const keyed = this.#files.flatMap((path) =>
      this.#namesOf(path).flatMap(([channel, names, fallbacks]) =>
        [...names.flatMap(spellings), ...fallbacks].map((name) => ({ key: signalKey(channel, name), path })),
      ),
    );
    return Map.groupBy(keyed, ({ key }) => key);
  });

  /** The files that receive a signal. */
  filesFor({ channel, names }: Signal): string[] {
    const found = names.flatMap((name) => this.#byName(0).get(signalKey(channel, name)) ?? []);
    return [...new Set(found.map(({ path }) => path))];
  }

  /** The templates and embedded files that a file names outright, and not by a convention or a computed name. */
  namedBy(path: string): NamedFile[] {
    const file = this.#table.file(path);
    return (file ? this.in(file) : []).flatMap((signal) => {
      const { role, channel, names, line, guessed } = signal;
      const [name = ANY_REST] = names;
      if (role !== "sends" || guessed || ![TEMPLATE, EMBEDDED].includes(channel) || name.endsWith(ANY_REST)) return [];
      return { file: path, line, name, paths: this.filesFor(signal) };
    });
  }
}

/** The rows of some languages, by their ids. */
export async function dispatchOf(languages: Iterable<Language | undefined>): Promise<Map<string, Dispatch>> {
  const rows = new Map<string, Dispatch>();
  for (const language of languages) if (language?.loadDispatch) rows.set(language.id, await language.loadDispatch());
  return rows;
}

/** The signals of a project with these files. */
export async function signalsOf(table: SymbolTable, files: readonly string[]): Promise<Signals> {
  return new Signals(table, await dispatchOf(new Set(files.map(languageOf))), files);
}
