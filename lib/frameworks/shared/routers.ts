// What the readers of routers that code builds ask of the whole graph.
import type { Router } from "../../evaluate/routers/graph.ts";
import { isLive } from "../../evaluate/routers/tops.ts";

/** A router and all that are mounted under it. */
export function routersUnder(top: Router): Router[] {
  const under = new Set([top]);
  for (const { mounts } of under) for (const { router } of mounts.filter(isLive)) under.add(router);
  return [...under];
}

/** The routes on those routers. */
export function routesUnder(top: Router): Router["routes"] {
  return routersUnder(top).flatMap(({ routes }) => routes.filter(isLive));
}
