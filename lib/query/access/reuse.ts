// Runs a guard once for all the routes that it cannot tell apart.

import { memoized, weaklyMemoized } from "../../base/memoized.ts";
import type { Guard } from "../../model/access.ts";
import { allOf, NOTHING, spell } from "../../model/flow.ts";
import type { Declared } from "../symbols/table.ts";
import type { Code } from "./code.ts";
import { RouteFacts, type Run } from "./interpret/run.ts";
import { settle, type Verdict } from "./verdicts.ts";

/** A verdict, with the route that it was reached for and what was read of that route. */
interface Reached {
  verdict: Verdict;
  route: RouteFacts;
}

/** What is known of one guard. It is `lenient` until it has been seen to hold some route up. */
interface Known {
  reached: Reached[];
  isLenient: boolean;
  /** Its verdict on a page whose path is not known. */
  ofPages?: Reached;
}

const MAX_REMEMBERED = 24;
const MAX_CALLS_FOR_PAGES = 100;
const RUNS_BEFORE_GENERAL = 2;

const knownIn = weaklyMemoized((_: Code) => memoized((_: string): Known => ({ reached: [], isLenient: true })));

const memberNames = weaklyMemoized((type: Declared) => type.children.map(({ definition }) => definition.name));

/** Whether a run's route agrees with another on all that was read of that. */
function agrees({ code, subject }: Run, { route: { facts, reads, members, tests } }: Reached): boolean {
  const own = subject.route.facts;
  for (const key of reads) if (facts[key] !== own[key]) return false;
  if (tests.some(([test, answer]) => test(own) !== answer)) return false;
  if (members.size === 0 || facts.owner === own.owner) return true;
  const [mine = [], theirs = []] = [own, facts].map(({ owner }) => owner && code.supertypesOf(owner));
  const differing = [...mine, ...theirs].filter((type) => mine.includes(type) !== theirs.includes(type));
  return differing.every((type) => !memberNames(type).some((name) => members.has(name)));
}

/** What tells a guard from others, wherever it is applied. */
function keyOf(run: Run, guard: Guard): string {
  const { name, file, line, use, code } = guard;
  const written = use ? spell(use.flow) : "";
  // The same words may name different local variables.
  const locals = (use ? allOf("name", use.flow) : []).map((each) => {
    const value = use && run.code.capturedBy(use.file, each);
    return [value?.file, spell(value?.flow ?? NOTHING)];
  });
  const place = [file, guard.defined || code || written.includes("(function)") ? line : 0, code?.file];
  const { aborts, route } = run.subject;
  return JSON.stringify([name, place, written, locals, guard.arguments, aborts?.source, !route.facts.owner]);
}

/** The verdict that some work reaches on a guard, or that it has reached for a like route. */
export function reused(run: Run, guard: Guard, work: (run: Run) => Verdict): Verdict {
  if (guard.otherwise) return work(run);
  const known = knownIn(run.code)(keyOf(run, guard));
  const reach = (isGeneral: boolean): Reached => {
    const route = new RouteFacts(run.subject.route.facts);
    const verdict = settle(run.anew({ route, isGeneral }), work);
    known.isLenient &&= verdict.access === "public";
    return { verdict, route };
  };
  // A page is never public, so a long guard that does not protect every page is not run for each of them.
  if (run.subject.isPage) {
    if (!known.ofPages || !agrees(run, known.ofPages)) known.ofPages = reach(true);
    if (known.ofPages.route.callsRun > MAX_CALLS_FOR_PAGES) return known.ofPages.verdict;
  }
  const found = known.reached.findLast((each) => agrees(run, each));
  if (found) return found.verdict;
  // Many guards look at the route, as a logger does, and let anyone through whichever it is.
  const mayBeGeneral = known.isLenient && known.reached.length >= RUNS_BEFORE_GENERAL;
  const general = mayBeGeneral ? reach(true) : undefined;
  const reached = general?.verdict.access === "public" ? general : reach(false);
  if (known.reached.push(reached) > MAX_REMEMBERED) known.reached.shift();
  return reached.verdict;
}
