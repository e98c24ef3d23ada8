// Follows the mounts from each application down to its routes. It is safe on cycles, and bounded.
import { ancestorsOf, baseOf, dirOf } from "../../base/files/paths.ts";
import type { Gap, Route, Site } from "../../model/project-map.ts";
import { handled } from "../code-refs.ts";
import { HOLE, plain } from "../text.ts";
import { displayUrl, gapsOfPiece } from "../url.ts";
import type { Router, RouterGraph, Statement } from "./graph.ts";
import { covers, type PlacedGuard, placeGuard } from "./guards.ts";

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

/** The folder of the entry file in which a router is made or used, if there is one. */
function entryFolder(router: Router): string | undefined {
  const files = [router, ...router.routes, ...router.mounts].map(({ site }) => site.file);
  const entry = files.find((file) => ENTRY_NAME.test(baseOf(file)));
  return entry === undefined ? undefined : dirOf(entry);
}

/**
 * Where an app and a part are the same class, an app is what is served, is the only one, or is in an entry file with
 * no other in a folder above it.
 */
function appsAmong({ machine }: RouterGraph, tops: readonly Router[]): Router[] {
  const packageOf = ({ site }: Router): string | undefined => machine.modules.packages.around(site.file)[0]?.dir;
  const groups = Map.groupBy(tops, (router) => `${router.dialect.framework} ${packageOf(router)}`);
  return [...groups.values()].flatMap((rivals) => {
    const folders = new Set(rivals.map(entryFolder));
    return rivals.filter((router) => {
      if (router.role !== "either") return router.role !== "part";
      const folder = entryFolder(router);
      return folder === undefined ? rivals.length === 1 : !ancestorsOf(folder).some((above) => folders.has(above));
    });
  });
}

/** Every route at its whole URL, and what is not known about those URLs. */
export function routesOf(graph: RouterGraph): { routes: Route[]; gaps: Gap[] } {
  const routes = new Map<string, Route>();
  const gaps = new Map<Statement | Router, Gap[]>();
  const reached = new Set<Router>();
  const above = new Set<Router>();
  /** The guards in force, outermost first. */
  const guards: PlacedGuard[] = [];
  const mounts = graph.routers.flatMap((router) => router.mounts);
  const usuallyMounted = new Set(mounts.filter((each) => isLive(each) && !each.unusual).map(({ router }) => router));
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
    const outer = guards.length;
    const statements = [...router.guards, ...router.routes, ...router.mounts].filter(counts);
    if (router.dialect.guards) statements.sort((a, b) => a.order - b.order);
    let found = false;
    for (const each of statements) {
      const path = join(prefix, plain(each.path));
      if ("coverage" in each) guards.push(placeGuard(path, each.code, each.coverage));
      else if ("method" in each) {
        const { method, site, code } = each;
        const before = guards.filter((guard) => covers(guard, method, path)).flatMap((guard) => guard.code);
        const row = { method, url: displayUrl(path), ...site, framework };
        const key = JSON.stringify(row);
        if (!routes.has(key))
          routes.set(key, { ...row, ...handled(code.handled_by, [...before, ...(code.guarded_by ?? [])]) });
        note(each, "the path");
        found = true;
      } else if (each.unusual && each.path.includes(HOLE) && usuallyMounted.has(each.router)) {
        // `if (base) app.use(base, api); else app.use(api);`
        note({ ...each, path: each.unusual }, "the prefix");
      } else {
        const at = guards.length;
        if (each.code.length > 0) guards.push(placeGuard("", each.code));
        const own = each.router.whole === router.whole;
        const serves = visit(each.router, path, own ? copied : copies && each);
        if (each.code.length > 0) guards.splice(at, 1);
        if (serves) note(each, "the prefix");
        found ||= serves;
      }
    }
    if (router.dialect.guards !== "chain" || above.size === 1) guards.length = outer;
    above.delete(router);
    return found;
  };

  const tops = topsOf(graph);
  for (const router of appsAmong(graph, tops)) visit(router, "");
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
