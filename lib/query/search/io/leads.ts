// Leads for a prompt hook: a search that never waits for an index.

import { Failure } from "../../../base/failure.ts";
import type { Project } from "../../../base/io/project.ts";
import { statusOf } from "../../../base/io/safe-path.ts";
import { maskSecrets } from "../../../base/mask.ts";
import { hasStore } from "../../index/io/store.ts";
import type { Corpus } from "../../index/search/corpus.ts";
import { SEARCH, withStoredCorpus } from "../../index/search/io/corpus.ts";
import { confidenceOf } from "../confidence.ts";
import { linesOf, type ShownLine } from "../hits.ts";
import { placesIn } from "../places.ts";
import { rank } from "../rank.ts";
import { readWords } from "../words.ts";

/** The best files for a text, each with its best lines, masked. `confidence` goes from 0 to 1. */
export interface Leads {
  confidence: number;
  matches: { file: string; hits: ShownLine[] }[];
}

/** Below this confidence, the text is chat or the match is weak. */
export const CONFIDENT = 0.48;

const NO_LEADS: Leads = { confidence: 0, matches: [] };
const MOST_LEADS = 5;
const LONGEST_TEXT = 16_000;

function leadsIn(corpus: Corpus, root: string, text: string, includes: (path: string) => boolean): Leads {
  const words = readWords(text.slice(0, LONGEST_TEXT));
  if (words.terms.length === 0) return NO_LEADS;
  const places = placesIn(words.text, corpus.files);
  const ranking = rank(corpus, { words, places, includes, most: 2 * MOST_LEADS });
  const best = ranking.best.filter(({ file }) => statusOf(`${root}/${file.path}`)).slice(0, MOST_LEADS);
  return {
    confidence: best.length === 0 ? 0 : confidenceOf(words, { ...ranking, best }, places, corpus.files.length),
    matches: best.map((each) => {
      const file = each.file.path;
      const masked = maskSecrets(corpus.read(file), file);
      const texts = masked.split("\n");
      const lines = each.lines.map((line) => ({ ...line, text: texts[line.line - 1] ?? "" }));
      return { file, hits: linesOf({ ...each, lines }, ranking.rarities, places, masked, 2) };
    }),
  };
}

/**
 * Ranks by the index as it was last stored, and reads the lines from disk. There are no leads if the index has not been
 * built, or another process holds it.
 */
export async function findLeads(project: Project, text: string, includes = (_: string) => true): Promise<Leads> {
  if (!hasStore(project, SEARCH.name)) return NO_LEADS;
  try {
    return await withStoredCorpus(project, (corpus) => leadsIn(corpus, project.root, text, includes));
  } catch (error) {
    if (error instanceof Failure && error.code === "lock_timeout") return NO_LEADS;
    throw error;
  }
}
