// A route that was protected and is not now, or a new public one.
import { isTestCode } from "../../languages/list.ts";
import type { Comparison } from "../comparison.ts";
import type { Problem, Rule } from "../finding.ts";
import { type AccessChange, accessChanges, type Guarded } from "../routes/access.ts";
import { labelOf, movedTo, routeChanges, routesLabel } from "../routes/changes.ts";

function opened(was: Guarded, now: Guarded, isChanged: (path: string) => boolean): Problem[] {
  if (was.access !== "protected" || now.access === "protected") return [];
  const { file, line } = now.route;
  const guards = [...new Set(was.protected_by.map(({ name }) => `\`${name}\``))].join(" and ");
  const [doubt] = now.undecided;
  const state = doubt ? `may now be public: \`${doubt.name}\` ${doubt.reason}` : "is now public";
  // Where the guard was put on the route, or else where it turned the caller away.
  const sites = [...was.protected_by, ...was.checks.flatMap(({ at }) => at ?? []), now.route];
  const message = `\`${labelOf(now.route)}\` was protected by ${guards}, and ${state}.`;
  return [{ file, line, message, cause: sites.find((site) => isChanged(site.file)) }];
}

/** One problem for all the routes whose protection rests on a file that no longer parses. */
function unparsed({ changed }: Comparison, altered: readonly AccessChange[]): Problem[] {
  const [first, ...rest] = altered.filter(({ broken }) => broken);
  if (!first?.broken) return [];
  const place = { file: first.broken, line: changed.get(first.broken)?.after?.error?.line ?? 1 };
  const message = `Since this file does not parse, nothing is known to protect ${routesLabel(first.now.route, rest.length)}.`;
  return [{ ...place, message, cause: place }];
}

/** The rule. */
export const routeOpened: Rule = {
  name: "route-opened",
  severity: "warning",
  description: "A route that was protected and is not now, or a new public one.",
  async ofChange(comparison) {
    const { added, removed, altered } = await accessChanges(comparison);
    const isChanged = (path: string): boolean => comparison.changed.has(path);
    const formers = new Map(removed.map((was) => [movedTo(routeChanges(comparison), was.route), was]));
    const fresh = added.flatMap((now): Problem[] => {
      const [{ route, access }, was] = [now, formers.get(now.route)];
      if (was) return opened(was, now, isChanged);
      const { file, line } = route;
      const message = `\`${labelOf(route)}\` is new, and public.`;
      return access === "public" && !isTestCode(file) ? [{ file, line, message, cause: route }] : [];
    });
    const changed = altered.flatMap(({ was, now, broken }) => (broken ? [] : opened(was, now, isChanged)));
    return [...changed, ...unparsed(comparison, altered), ...fresh];
  },
};
