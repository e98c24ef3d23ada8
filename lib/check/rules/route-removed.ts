// A route that is gone. Clients outside the project may still request it.
import type { Rule } from "../finding.ts";
import { labelOf, movedTo, routeChanges } from "../routes/changes.ts";

/** The rule. */
export const routeRemoved: Rule = {
  name: "route-removed",
  severity: "warning",
  description: "A route that is gone.",
  ofChange(comparison) {
    const changes = routeChanges(comparison);
    return changes.removed.map((route) => {
      const moved = movedTo(changes, route);
      const fate = changes.isUnsure ? "is no longer found" : "is gone";
      const { file, line } = moved ?? route;
      const message = `\`${labelOf(route)}\` ${fate}.${moved ? ` Its handler now serves \`${labelOf(moved)}\`.` : ""}`;
      return { file, line, message, cause: { file, line } };
    });
  },
};
