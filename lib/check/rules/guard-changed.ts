// A guard that a route has lost, or that is given other arguments.
import type { GuardRow } from "../../query/access/access.ts";
import { guardText } from "../../query/kinds/route.ts";
import type { Comparison } from "../comparison.ts";
import type { Problem, Rule } from "../finding.ts";
import { type AccessChange, accessChanges } from "../routes/access.ts";
import { routesLabel } from "../routes/changes.ts";
import { counterparts } from "../symbols/losses.ts";
import { successorOf } from "../symbols/successor.ts";

const lastName = ({ name }: GuardRow): string => name.split(/\.|::|\\/).at(-1) ?? name;

/** What a guard is called now, if the change has renamed its definition. */
function newName(comparison: Comparison, guard: GuardRow): string {
  const { before, after, changed } = comparison;
  const gone = before.uses.resolver
    .named(lastName(guard))
    .find(
      (each) =>
        changed.has(each.file.path) && counterparts(after.uses.resolver.file(each.file.path), each).length === 0,
    );
  const successor = gone && successorOf(comparison, gone);
  return successor?.how === "renamed" ? successor.symbol.definition.name : lastName(guard);
}

/** Each guard that one route has lost, with any that has taken its place. */
function lossesOf(comparison: Comparison, { now, lost, gained }: AccessChange) {
  return lost.flatMap((guard) => {
    const name = newName(comparison, guard);
    const same = gained.find((each) => [name, lastName(guard)].includes(lastName(each)));
    if (same && `${same.arguments}` === `${guard.arguments}`) return [];
    return {
      route: now.route,
      guard,
      other: same ?? (lost.length === 1 && gained.length === 1 ? gained[0] : undefined),
    };
  });
}

/** The rule. A guard that stood before many routes is one finding. */
export const guardChanged: Rule = {
  name: "guard-changed",
  severity: "warning",
  description: "A guard that a route has lost, or that is given other arguments.",
  async ofChange(comparison) {
    const losses = (await accessChanges(comparison)).altered.flatMap((each) => lossesOf(comparison, each));
    const groups = Map.groupBy(
      losses,
      ({ guard, other }) => `${guard.file}:${guard.line} ${guardText(guard)} ${other && guardText(other)}`,
    );
    return [...groups.values()].flatMap(([first, ...rest]): Problem[] => {
      if (!first) return [];
      const { route, guard, other } = first;
      const routes = routesLabel(route, rest.length);
      const message = other
        ? `\`${guardText(guard)}\` has become \`${guardText(other)}\` on ${routes}.`
        : `\`${guardText(guard)}\` no longer guards ${routes}.`;
      const { file, line } = other ?? route;
      const cause = [other ?? guard, route].find((site) => comparison.changed.has(site.file));
      return [{ file, line, message, cause }];
    });
  },
};
