// Answers from an index that is still empty, by parsing only the files that the answer could depend on. The work runs
// until it asks for nothing that an unparsed file could give, so its result is that of the whole index.
import { readIfPresent } from "../../../base/io/read.ts";
import { decodeSource } from "../../../languages/list.ts";
import { mayHave, spellingIn, type Unparsed, unparsed } from "../mentions.ts";
import type { KeyKind, SymbolIndex } from "../rows.ts";
import type { HashedFile } from "./stale-files.ts";
import { TOO_LARGE } from "./symbol-writer.ts";

/** The index as far as it has been filled. */
export interface Filling {
  /** The files that it lacks. */
  pending: Map<string, HashedFile>;
  index(): SymbolIndex;
  add(files: HashedFile[]): Promise<void>;
}

const MOST_ROUNDS = 30;

/** Once this share of the files is needed, the rest are parsed too. */
const MOST_NEEDED = 0.5;

/** What one run of the work asked for and did not get. */
class Misses {
  readonly files = new Set<HashedFile>();
  isEverything = false;

  /** After a miss, the work may go where it would not with the right answer, such as looking for similar names. */
  addEverything(): void {
    this.isEverything ||= this.files.size === 0;
  }
}

/** The unparsed files that can have a key, or undefined if any can. It gives them once for each name. */
function keyFinder(root: string, pending: Filling["pending"]): (kind: KeyKind, name: string) => string[] | undefined {
  const read = ({ path, hash }: HashedFile): Unparsed =>
    unparsed(path, hash === TOO_LARGE ? "" : decodeSource(path, readIfPresent(`${root}/${path}`) ?? Buffer.of()));
  const searched = new Set<string>();
  let texts: Unparsed[] | undefined;
  return (kind, name) => {
    const test = mayHave(kind, name);
    if (!test || searched.has(name)) return test && [];
    searched.add(name);
    texts ??= [...pending.values()].map(read);
    return texts.filter((file) => pending.has(file.path) && test(file)).map(({ path }) => path);
  };
}

/** The result, or undefined if it needs the whole index, or nearly. */
export async function answerFromPart<Result>(
  root: string,
  { pending, index, add }: Filling,
  work: (index: SymbolIndex) => Result | Promise<Result>,
): Promise<{ result: Result } | undefined> {
  const least = pending.size * (1 - MOST_NEEDED);
  if ([...pending.keys()].filter(spellingIn).length < least) return undefined;
  const filesFor = keyFinder(root, pending);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const misses = new Misses();
    const known = index();
    /** The index, for a look-up that depends on some files, or on all. */
    const using = (paths: Iterable<string> | undefined): SymbolIndex => {
      if (!paths) misses.addEverything();
      for (const path of paths ?? []) {
        const file = pending.get(path);
        if (file) misses.files.add(file);
      }
      return known;
    };
    const partial: SymbolIndex = {
      head: (path) => using([path]).head(path),
      body: (path) => using([path]).body(path),
      urls: (path) => using([path]).urls(path),
      filesWith: (kind, name = "") => using(filesFor(kind, name)).filesWith(kind, name),
      filesAmong: (kind, name, paths) => using(paths).filesWith(kind, name),
      names: (kind) => using(undefined).names(kind),
      hasNamespace: (name) => known.hasNamespace(name) || using(filesFor("declares", name)).hasNamespace(name),
    };
    const isWhole = (): boolean => !misses.isEverything && misses.files.size === 0;
    try {
      const result = await work(partial);
      if (isWhole()) return { result };
    } catch (error) {
      if (isWhole()) throw error;
    }
    if (misses.isEverything || pending.size - misses.files.size < least) break;
    await add([...misses.files]);
  }
  return undefined;
}
