// What ties other files to a good match: imports, the names around its best lines, its own name, and shared commits.

import { reversed } from "../../analysis/link/graph.ts";
import { baseOf, dirOf } from "../../base/files/paths.ts";
import { memoized, weaklyMemoized } from "../../base/memoized.ts";
import type { ImportGraph } from "../../model/links.ts";
import type { Corpus, IndexedFile } from "../index/search/corpus.ts";
import { declaredNames } from "../index/search/declarations.ts";
import { identifierTerm, keyOf, termSplitter, termsOfToken } from "../index/search/terms.ts";
import { bestLines } from "./hits.ts";
import type { Ranked, Ranking } from "./rank.ts";

/** How a file is tied to a match. */
export type TieKind = "imported" | "imports" | "declares" | "uses" | "shares" | "namesake" | "history";

/** One tie. Its `strength` goes from 0 to 1, and is less the more files are tied in the same way. */
export interface Tie {
  kind: TieKind;
  file: string;
  strength: number;
  /** The identifier that both files have. */
  name?: string;
}

/** The files that a file imports, and those that import it. */
export interface Imports {
  targetsOf(path: string): readonly string[];
  importersOf(path: string): readonly string[];
}

/** Both directions of a graph. */
export const importsOf: (graph: ImportGraph) => Imports = weaklyMemoized((graph: ImportGraph) => {
  const importers = reversed(graph, ({ targets }) => targets);
  return { targetsOf: (path) => graph.get(path)?.targets ?? [], importersOf: (path) => importers.get(path) ?? [] };
});

const BEST_LINES = 3;
const LINES_AROUND = 8;
const MOST_NAMES = 40;
/** A name in more files than this ties none of them. */
const MOST_HOLDERS = 30;
const IDENTIFIER = /[A-Za-z_]\w{4,}/g;

const shared = (count: number): number => 1 / Math.sqrt(count);
const linked = (importers: number): number => importers ** -0.25;

/** Returns the function that gives the ties of a match. */
export function tieFinder(corpus: Corpus, imports: Imports, rarities: Ranking["rarities"]): (match: Ranked) => Tie[] {
  const postingsOf = memoized((term: string) => corpus.postings(keyOf(term), keyOf(term)));
  const termsOf = termSplitter();
  const isAsked = (name: string): boolean => termsOfToken(name).some((term) => rarities.has(term));

  const byImports = (path: string): Tie[] => {
    const [targets, importers] = [imports.targetsOf(path), imports.importersOf(path)];
    return [
      ...targets.map((file): Tie => ({ kind: "imported", file, strength: linked(imports.importersOf(file).length) })),
      ...importers.map((file): Tie => ({ kind: "imports", file, strength: linked(importers.length) })),
    ];
  };

  const byNames = (match: Ranked): Tie[] => {
    const lines = corpus.read(match.file.path).split("\n");
    const passages = bestLines(match, rarities, BEST_LINES)
      .flatMap(({ line }) => lines.slice(Math.max(0, line - 1 - LINES_AROUND), line + LINES_AROUND))
      .map((text) => text.slice(0, 300))
      .join("\n");
    const own = new Set(declaredNames(passages, false));
    const names = [...new Set(passages.match(IDENTIFIER))].filter((name) => identifierTerm(name));
    return names.slice(0, MOST_NAMES).flatMap((name): Tie[] => {
      const holders = postingsOf(identifierTerm(name) ?? "").filter(({ file }) => file !== match.file);
      if (holders.length > MOST_HOLDERS) return [];
      const strength = (isAsked(name) ? 1 : 0.25) * shared(holders.length);
      return holders.map(({ file, names }) => ({
        kind: own.has(name) ? "uses" : names > 0 ? "declares" : "shares",
        file: file.path,
        strength,
        name,
      }));
    });
  };

  /** `orders_controller.rb` and `orders/show.html.erb`, or `cart.component.ts` and `cart.component.html`. */
  const byPath = ({ path }: IndexedFile): Tie[] => {
    const terms = new Set(termsOf(`${baseOf(dirOf(path))} ${baseOf(path).replace(/(?<=.)\..*/, "")}`));
    const holders = [...terms].map((term) => postingsOf(term).filter((each) => each.path > 0));
    const weights = holders.map(({ length }) => Math.log(corpus.files.length / (length + 1)));
    const total = weights.reduce((sum, each) => sum + each, 0);
    const shares = new Map<string, number>();
    for (const [at, postings] of holders.entries())
      for (const { file } of postings) shares.set(file.path, (shares.get(file.path) ?? 0) + (weights[at] ?? 0) / total);
    const alike = [...shares].filter(([, share]) => share > 0.5);
    return alike.map(([file, share]) => ({ kind: "namesake", file, strength: share * shared(alike.length) }));
  };

  const { paths, commits } = corpus.history;
  const byHistory = (path: string): Tie[] => {
    const own = paths.indexOf(path);
    const masses = new Map<number, number>();
    let total = 0;
    for (const [age, [, files]] of own < 0 ? [] : commits.entries()) {
      if (files.length < 2 || !files.includes(own)) continue;
      const weight = 1 / (files.length - 1) ** 0.75 / (1 + age / 1000);
      total += weight;
      for (const file of files) masses.set(file, (masses.get(file) ?? 0) + weight);
    }
    return [...masses].map(([at, mass]) => ({
      kind: "history",
      file: paths[at] ?? "",
      strength: mass / (total + 0.3),
    }));
  };

  return (match) => {
    const { path } = match.file;
    return [...byImports(path), ...byNames(match), ...byPath(match.file), ...byHistory(path)].filter(
      ({ file }) => file !== path,
    );
  };
}
