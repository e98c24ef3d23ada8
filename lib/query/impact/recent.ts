// A resident process keeps its latest impacts until a file changes. Even with every edge known, a wide one is walked six times.
import { memoized } from "../../base/memoized.ts";
import type { SymbolIndex } from "../index/rows.ts";
import type { Resolver } from "../symbols/resolver.ts";
import type { Impact } from "./impact.ts";

type PathOf = (given: string) => string;

interface Answer {
  impact: Impact;
  /** What each text was taken to name. A link, or a file that the map leaves out, can change that. */
  paths: ReadonlyMap<string, string>;
}

/** The oldest are dropped once all together reach more code than this. Each place takes about 200 bytes. */
const MOST_PLACES = 100_000;
const MOST_ANSWERS = 64;

/** By the version of the map that they are of, oldest first. */
const recent = new WeakMap<object, { index: SymbolIndex; answers: Map<string, Answer> }>();

function dropOldest(answers: Map<string, Answer>): void {
  let places = 0;
  for (const [age, [key, { impact }]] of [...answers].reverse().entries()) {
    places += impact.subject.files.length;
    if (age >= MOST_ANSWERS || (age > 0 && places > MOST_PLACES)) answers.delete(key);
  }
}

/** The impact that `find` gives for a question. It may be given again, so do not change it. */
export async function recentImpact<Found extends Impact>(
  { index, imports: { linked } }: Resolver,
  question: object,
  pathOf: PathOf,
  find: (pathOf: PathOf) => Promise<Found>,
): Promise<Found> {
  if (!index.changes) return find(pathOf);
  const [key, kept] = [JSON.stringify(question), recent.get(linked)];
  const answers = kept?.index === index ? kept.answers : new Map<string, Answer>();
  let answer = answers.get(key);
  if (!answer || [...answer.paths].some(([given, path]) => pathOf(given) !== path)) {
    const paths = new Map<string, string>();
    answer = { impact: await find(memoized(pathOf, paths)), paths };
  }
  answers.delete(key);
  dropOldest(answers.set(key, answer));
  recent.set(linked, { index, answers });
  return answer.impact as Found;
}
