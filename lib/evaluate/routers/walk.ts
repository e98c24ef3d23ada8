// Follows the mounts from each application down to its routes. It is safe on cycles, and bounded.
import { ancestorsOf, baseOf, dirOf } from "../../base/files/paths.ts";
import type { Gap, Route, Site } from "../../model/project-map.ts";
import { HOLE, plain } from "../text.ts";
import { displayUrl, gapsOfPiece } from "../url.ts";
import type { Router, RouterGraph, Statement } from "./graph.ts";

const MAX_STEPS = 200_000;
const MAX_NESTING = 100;
const ENTRY_NAME = /^(?:index|app|main|server|worker|route|\+server|mod)\./;

function isLive({ trial }: Pick<Statement, "trial">): boolean {
  return !trial?.withdrawn;
}

/** The routers that nothing mounts and that have something on them. */
function topsOf({ routers }: RouterGraph): Router[] {
  const mounted = new Set(
    routers.flatMap(({ mounts, whole }) =>
      mounts.filter(isLive).flatMap(({ router }) => (router.whole === whole ? [] : router.whole)),
    ),
  );
  return routers.filter(
    (router) => router.whole === router && !mounted.has(router) && [...router.routes, ...router.mounts].some(isLive),
  );
}

/**
 * Where an app and a part are the same class, an app is what is served, is the only one, or is in an entry file with
 * no other in a folder above it.
 */
function isApp(router: Router, tops: readonly Router[]): boolean {
  if (router.role !== "either") return router.role !== "part";
  const { packages } = router.graph.machine.modules;
  const packageOf = ({ site }: Router): string | undefined => packages.around(site.file)[0]?.dir;
  const entryOf = (each: Router): string | undefined =>
    [each, ...each.routes, ...each.mounts].map(({ site }) => site.file).find((file) => ENTRY_NAME.test(baseOf(file)));
  const rivals = tops.filter(
    (other) => other !== router && other.dialect === router.dialect && packageOf(other) === packageOf(router),
  );
  const entry = entryOf(router);
  if (entry === undefined) return rivals.length === 0;
  const above = ancestorsOf(dirOf(entry));
  return !rivals.some((other) => above.includes(dirOf(entryOf(other) ?? entry)));
}

/** Every route at its whole URL, and what is not known about those URLs. */
export function routesOf(graph: RouterGraph): { routes: Route[]; gaps: Gap[] } {
  const routes = new Map<string, Route>();
  const gaps = new Map<Statement | Router, Gap[]>();
  const reached = new Set<Router>();
  const above = new Set<Router>();
  let steps = 0;

  /** Returns whether it found a route. `copied` is the mount that took a copy of the router, if one did. */
  const visit = (router: Router, prefix: string, copied?: Statement): boolean => {
    if (above.has(router)) return false;
    steps += 1 + router.routes.length;
    if (steps > MAX_STEPS || above.size > MAX_NESTING) {
      gaps.set(router, [{ ...router.site, reason: "routers are nested too much to follow: routes are missing" }]);
      return false;
    }
    const { framework, join, copies } = router.dialect;
    // Modules are evaluated when first needed, so only statements in one file are in their real order.
    const counts = (each: Statement): boolean =>
      isLive(each) && !(copied && each.order > copied.order && each.site.file === copied.site.file);
    const note = (each: Statement, what: string): void =>
      void gaps.set(each, gapsOfPiece(each.path, what, each.site.file, each.site.line));
    reached.add(router).add(router.whole);
    above.add(router);
    let found = false;
    for (const route of router.routes.filter(counts)) {
      const url = displayUrl(join(prefix, plain(route.path)));
      const row = { method: route.method, url, ...route.site, framework, ...route.code };
      routes.set(JSON.stringify(row), row);
      note(route, "the path");
      found = true;
    }
    for (const mount of router.mounts.filter(counts)) {
      const own = mount.router.whole === router.whole;
      if (!visit(mount.router, join(prefix, plain(mount.path)), own ? copied : copies && mount)) continue;
      note(mount, "the prefix");
      found = true;
    }
    above.delete(router);
    return found;
  };

  const tops = topsOf(graph);
  for (const router of tops) if (isApp(router, tops)) visit(router, "");
  // What is left has no way in, or only one through a cycle.
  for (const router of [...tops, ...graph.routers]) {
    if (reached.has(router.whole)) continue;
    if (router.role === "app" || router.role === "served") visit(router, "");
    else if (visit(router, `/${HOLE}`))
      gaps.set(router, [
        { ...firstSite(router), reason: "no code was found that mounts this router, so its prefix is not known" },
      ]);
  }
  return { routes: [...routes.values()], gaps: [...gaps.values()].flat() };
}

/** Where a router is first used. It may have been made elsewhere, by a helper that makes them all. */
function firstSite(router: Router): Site {
  return (router.routes.find(isLive) ?? router).site;
}
