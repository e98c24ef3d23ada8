// Which tests can run some code. A possible use of a method counts only for a test that can also make its class.
import type { Dependants } from "./dependants.ts";
import type { Code, Edge } from "./walk.ts";

/** A set of tests, one bit for each. */
type Tests = bigint;

/** Grows each set by those of its dependants, as far as `allowed` lets them through, until none changes. */
function propagate(
  dependants: Pick<Dependants, "of">,
  own: ReadonlyMap<Code, Tests>,
  allowed: (edge: Edge, sets: ReadonlyMap<Code, Tests>) => Tests,
): Map<Code, Tests> {
  const sets = new Map(own);
  const farthestFirst = [...own.keys()].reverse();
  for (let hasGrown = true; hasGrown; ) {
    hasGrown = false;
    for (const code of farthestFirst) {
      const before = sets.get(code) ?? 0n;
      const after = dependants
        .of(code)
        .reduce((set, edge) => set | ((sets.get(edge.to) ?? 0n) & allowed(edge, sets)), before);
      sets.set(code, after);
      hasGrown ||= after !== before;
    }
  }
  return sets;
}

const ALL: Tests = -1n;

/** The tests that can run any of the start. `testsIn` gives those that some code is itself a part of. */
export function runnersOf(
  dependants: Pick<Dependants, "of">,
  start: readonly Code[],
  testsIn: (code: Code) => Tests,
): Tests {
  const involved = new Set(start);
  for (const code of involved)
    for (const { to, needs = [] } of dependants.of(code)) for (const next of [to, ...needs]) involved.add(next);
  const own = new Map([...involved].map((code) => [code, testsIn(code)]));
  const loose = propagate(dependants, own, () => ALL);
  const strict = propagate(dependants, own, ({ needs = [] }, sets) => {
    // A class that no test is seen to make may be made by reflection.
    const isKnown = needs.length > 0 && needs.every((owner) => loose.get(owner) !== 0n);
    return isKnown ? needs.reduce((set, owner) => set | (sets.get(owner) ?? 0n), 0n) : ALL;
  });
  return start.reduce((set, code) => set | (strict.get(code) ?? 0n), 0n);
}
