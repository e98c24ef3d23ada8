// The tests that may run changed code. Missing one is worse than running one too many.
import { memoized } from "../../base/memoized.ts";
import { isTestCode } from "../../languages/list.ts";
import { ALL, Bits, type Roots } from "./runs.ts";
import type { Start } from "./start.ts";
import { type Edge, type Graph, isCodeNode, type Node, pathOf, type Step, walk } from "./walk.ts";

/**
 * The graph without the loading of what only keeps the changed code, and the nodes for which a setup file counts: those
 * that run the change, and those that test code keeps it in, as `beforeEach(reset)` does.
 */
function afterLoading(
  { graph }: Start,
  seeds: ReadonlyMap<Node, Step>,
): { graph: Graph; setUp: Pick<Set<Node>, "has"> } {
  const isTests = (node: Node): boolean => isCodeNode(node) && isTestCode(pathOf(node));
  const run = walk(graph, seeds, ({ holds }) => !holds);
  const setUp = walk(graph, run, ({ to }) => isTests(to));
  const of = memoized((node: Node) => (run.has(node) ? graph.of(node) : graph.of(node).filter(({ loads }) => !loads)));
  return { graph: { of }, setUp };
}

/** The tests that a change reaches, nearest first, and those of them that are certain. */
export function testsOf(start: Start, onlyCertain: boolean): { tests: string[]; certain: ReadonlySet<string> } {
  const { suite, folders } = start;
  const seeds = start.seedsOfTests(onlyCertain);
  const { graph, setUp } = afterLoading(start, seeds);
  const listsIn = (node: Node): (readonly string[])[] => (isCodeNode(node) ? suite.running(node, setUp.has(node)) : []);
  const testsIn = (reached: ReadonlyMap<Node, Step>): Set<string> =>
    new Set([...new Set([...reached.keys()].flatMap(listsIn))].flat());
  const certain = testsIn(
    walk(graph, onlyCertain ? seeds : start.seedsOfTests(true), ({ possible, queued }) => !possible && !queued),
  );
  if (onlyCertain) return { tests: [...certain], certain };

  // What only a folder selects comes last.
  const around = new Set(folders.flatMap(suite.under));
  const candidates = testsIn(walk(graph, seeds, () => true));
  const doubtful = [...candidates].filter((test) => !certain.has(test) && !around.has(test));
  const bits = new Bits(doubtful);
  const { requests } = start.graph.places;
  const bitsOf = memoized((tests: readonly string[]) => bits.of(tests));
  const among = (keeps: (test: string) => boolean): Roots => bits.of(doubtful.filter(keeps));
  const masks = memoized((kind: Edge["registers"] | "requesting"): Roots => {
    const requesting = requests.spelling(0);
    if (kind === "requesting") return among((test) => requesting.has(test));
    return among((test) => !requesting.has(test) && (kind === "code" || requests.sending(0).has(test)));
  });
  // Reflection takes a name from the tests that spell it. If none does, the name is put together.
  const spelling = memoized((name: string): Roots => {
    const word = new RegExp(`\\b${name}\\b`);
    const spells = (test: string): boolean => word.test(suite.project.read(test));
    return [...candidates].some(spells) ? among(spells) : ALL;
  });
  const running = bits.running(graph, seeds.keys(), {
    isRoot: (node) => listsIn(node).some(({ length }) => length > 0),
    own: (node) => listsIn(node).reduce((set, tests) => set | bitsOf(tests), 0n),
    allows: ({ registers, reflects }) => (registers ? masks(registers) : reflects ? spelling(reflects) : ALL),
    heedsQueues: true,
    // An application is put together elsewhere, so a request may meet any class that the declared type allows.
    waives: ({ byName }) => (byName ? 0n : masks("requesting")),
  });
  const tests = [...candidates].filter((test) => certain.has(test) || around.has(test) || running.has(test));
  return { tests: [...new Set([...tests, ...around])], certain };
}
