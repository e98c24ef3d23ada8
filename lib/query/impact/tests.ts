// The tests that may run changed code. Missing one is worse than running one too many.
import { memoized, once } from "../../base/memoized.ts";
import type { Passes, Steps, Vertex } from "./graph.ts";
import { ALL, Bits, type Roots } from "./runs.ts";
import type { Start } from "./start.ts";
import type { Edge } from "./walk.ts";

/** The tests that a change reaches, nearest first, and those of them that are certain. */
export function testsOf(start: Start, onlyCertain: boolean): { tests: string[]; certain: ReadonlySet<string> } {
  const { graph, suite, folders } = start;
  const seeds = start.seedsOfTests(onlyCertain);
  const run = graph.walk(seeds, ({ holds }) => !holds);
  // Loading a file does not count for what only keeps the changed code.
  const counts: Passes = ({ loads }, from) => !loads || run.has(from);
  // A setup file counts for the nodes that run the change, and those that test code keeps it in, as `beforeEach(reset)` does.
  const setUp = once(() => graph.walk(run, ({ to }) => to.path !== undefined && suite.isTestCode(to.path)));
  const isSetUp = (node: Vertex): boolean => run.has(node) || setUp().has(node);
  const listsIn = (node: Vertex): readonly (readonly string[])[] => suite.running(node, isSetUp);
  const testsIn = (reached: Steps): Set<string> => {
    const lists = new Set<readonly string[]>();
    for (const node of reached.keys()) for (const list of listsIn(node)) lists.add(list);
    return new Set([...lists].flat());
  };
  const sure = onlyCertain ? seeds : start.seedsOfTests(true);
  const certain = testsIn(graph.walk(sure, (edge, from) => !edge.possible && !edge.queued && counts(edge, from)));
  if (onlyCertain) return { tests: [...certain], certain };

  // What only a folder selects comes last.
  const around = new Set(folders.flatMap(suite.under));
  const candidates = testsIn(graph.walk(seeds, counts));
  const doubtful = [...candidates].filter((test) => !certain.has(test) && !around.has(test));
  const bits = new Bits(doubtful);
  const { requests } = graph;
  const bitsOf = memoized((tests: readonly string[]) => bits.of(tests));
  const among = (keeps: (test: string) => boolean): Roots => bits.of(doubtful.filter(keeps));
  const masks = memoized((kind: Edge["registers"] | "requesting"): Roots => {
    const requesting = requests.spelling();
    if (kind === "requesting") return among((test) => requesting.has(test));
    return among((test) => !requesting.has(test) && (kind === "code" || requests.sending().has(test)));
  });
  // Reflection takes a name from the tests that spell it. If none does, the name is put together.
  const spelling = memoized((name: string): Roots => {
    const spells = suite.spelling(name);
    return [...candidates].some(spells) ? among(spells) : ALL;
  });
  const running = bits.running(graph, seeds.keys(), {
    isRoot: (node) => listsIn(node).some(({ length }) => length > 0),
    own: (node) => listsIn(node).reduce((set, tests) => set | bitsOf(tests), 0n),
    allows(edge, from) {
      const { registers, reflects } = edge;
      return !counts(edge, from) ? 0n : registers ? masks(registers) : reflects ? spelling(reflects) : ALL;
    },
    heedsQueues: true,
    // An application is put together elsewhere, so a request may meet any class that the declared type allows.
    waives: ({ byName }) => (byName ? 0n : masks("requesting")),
  });
  const tests = [...candidates].filter((test) => certain.has(test) || around.has(test) || running.has(test));
  return { tests: [...new Set([...tests, ...around])], certain };
}
