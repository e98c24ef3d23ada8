// A route that was protected and is not now, or a new public one.
import { isTestCode } from "../../languages/list.ts";
import type { Problem, Rule } from "../finding.ts";
import { accessChanges, type Guarded } from "../routes/access.ts";
import { labelOf, movedTo, routeChanges } from "../routes/changes.ts";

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
    return [...altered.flatMap(({ was, now }) => opened(was, now, isChanged)), ...fresh];
  },
};
