// Follows the mounts from each application down to its routes. It is safe on cycles, and bounded.
import { type Gap, handled, type Route, type UrlPart } from "../../../model/project-map.ts";
import { HOLE, plain } from "../text.ts";
import { displayUrl, gapsOfPiece } from "../url.ts";
import type { Router, RouterGraph, Statement } from "./graph.ts";
import { guardsOver, type PlacedGuard, placeGuard } from "./guards.ts";
import { appsAmong, isLive, isOptional, topsOf } from "./tops.ts";

const MAX_STEPS = 200_000;
const MAX_NESTING = 100;

type Mount = Router["mounts"][number];

/** The whole path after a mount or a route, with its statement and the router that it is on, or mounts. */
type Stage = [path: string, statement: Statement, router: Router];

/** What each stage adds to the URL. */
function partsOf(stages: readonly Stage[]): UrlPart[] {
  let before = "";
  return stages.flatMap(([path, { site, callers = [] }, router], at) => {
    const whole = displayUrl(path);
    const url = at < stages.length - 1 ? whole.replace(/\/$/, "") : whole;
    const text = url.startsWith(before) ? url.slice(before.length) : url;
    before = url;
    return text === "" && at < stages.length - 1
      ? []
      : { text, file: site.file, line: site.line, via: [...callers, router.whole.site, router.site] };
  });
}

/** One walk over a graph. Its methods return whether they found a route. */
class Walk {
  readonly routes = new Map<string, Route>();
  readonly gaps = new Map<Statement | Router, Gap[]>();
  readonly reached = new Set<Router>();
  private readonly above = new Set<Router>();
  /** The guards in force, outermost first. */
  private guards: PlacedGuard[] = [];
  /** The optional mounts, which wait until the routes that are served by default are known. */
  private readonly optional: { mount: Mount; path: string; guards: PlacedGuard[]; stages: Stage[] }[] = [];
  /** The declarations of those routes. */
  private readonly usual = new Set<string>();
  private inOptional = false;
  private steps = 0;
  /** The mounts that have been entered, outermost first. */
  private stages: Stage[] = [];
  private readonly withParts: boolean;

  constructor(withParts: boolean) {
    this.withParts = withParts;
  }

  private note(statement: Statement, what: string, piece = statement.path): void {
    this.gaps.set(statement, gapsOfPiece(piece, what, statement.site.file, statement.site.line));
  }

  private addRoute(route: Router["routes"][number], path: string, router: Router): boolean {
    const { framework } = router.dialect;
    const { method, site, code } = route;
    const declaration = `${method} ${route.path} ${site.line} ${site.file}`;
    if (!this.inOptional) this.usual.add(declaration);
    else if (this.usual.has(declaration)) return false;
    const row = {
      method,
      url: displayUrl(path),
      ...site,
      framework,
      ...(code.name && { name: code.name }),
      ...(code.subtree && { subtree: code.subtree }),
    };
    const key = JSON.stringify(row);
    const guards = [...guardsOver(this.guards, method, path), ...(code.guarded_by ?? [])];
    const parts = this.withParts && { parts: partsOf([...this.stages, [path, route, router]]) };
    if (!this.routes.has(key)) this.routes.set(key, { ...row, ...handled(code.handled_by, guards), ...parts });
    this.note(route, "the path");
    return true;
  }

  private enter(mount: Mount, path: string, copied?: Statement): boolean {
    const at = this.guards.length;
    const own = mount.code.length > 0 ? [placeGuard("", mount.code)] : [];
    this.guards.push(...own);
    this.stages.push([path, mount, mount.router]);
    const found = this.visit(mount.router, path, copied);
    this.stages.pop();
    this.guards.splice(at, own.length);
    if (found) this.note(mount, "the prefix");
    return found;
  }

  /** `copied` is the mount that took a copy of the router, if one did. */
  visit(router: Router, prefix: string, copied?: Statement): boolean {
    if (this.above.has(router)) return false;
    this.steps += 1 + router.routes.length + router.guards.length;
    if (this.steps > MAX_STEPS || this.above.size > MAX_NESTING) {
      this.gaps.set(router, [{ ...router.site, reason: "routers are nested too much to follow: routes are missing" }]);
      return false;
    }
    const { join, copies, guards: reach } = router.dialect;
    // Modules are evaluated when first needed, so only statements in one file are in their real order.
    const counts = (each: Statement): boolean =>
      isLive(each) && !(copied && each.order > copied.order && each.site.file === copied.site.file);
    const statements = [...router.guards, ...router.routes, ...router.mounts].filter(counts);
    if (reach) statements.sort((a, b) => a.order - b.order);
    this.reached.add(router).add(router.whole);
    this.above.add(router);
    const outer = this.guards.length;
    let found = false;
    for (const each of statements) {
      const path = join(prefix, plain(each.path));
      if ("coverage" in each) this.guards.push(placeGuard(path, each.code, each.coverage));
      else if ("method" in each) found = this.addRoute(each, path, router) || found;
      else if (isOptional(each) && !this.inOptional) {
        this.optional.push({ mount: each, path, guards: [...this.guards], stages: [...this.stages] });
        found = true;
      } else found = this.enter(each, path, each.router.whole === router.whole ? copied : copies && each) || found;
    }
    this.above.delete(router);
    if (reach !== "chain" || this.above.size === 0) this.guards.length = outer;
    return found;
  }

  /** Follows the optional mounts. One that only moves routes which are listed already is a gap that names its variable. */
  visitOptional(): void {
    this.inOptional = true;
    for (const { mount, path, guards, stages } of this.optional.splice(0)) {
      this.guards = guards;
      this.stages = stages;
      const { routes, mounts } = mount.router;
      if (!this.enter(mount, path) && routes.length + mounts.length > 0) this.note(mount, "the prefix", mount.unusual);
    }
    this.guards = [];
    this.stages = [];
    this.inOptional = false;
  }
}

/** Every route at its whole URL, and what is not known about those URLs. */
export function routesOf(graph: RouterGraph): { routes: Route[]; gaps: Gap[] } {
  const walk = new Walk(graph.explained === true);
  const tops = topsOf(graph);
  for (const router of appsAmong(graph, tops)) walk.visit(router, "");
  walk.visitOptional();
  // What is left has no way in, or only one through a cycle.
  for (const router of [...tops, ...graph.routers]) {
    if (walk.reached.has(router.whole)) continue;
    // A router may have been made elsewhere, by a helper that makes them all, so its gap is at its first route.
    const { site } = router.routes.find(isLive) ?? router;
    if (router.role === "app" || router.role === "served") walk.visit(router, "");
    else if (walk.visit(router, `/${HOLE}`))
      walk.gaps.set(router, [
        { ...site, reason: "no code was found that mounts this router, so its prefix is not known" },
      ]);
    walk.visitOptional();
  }
  return { routes: [...walk.routes.values()], gaps: [...walk.gaps.values()].flat() };
}
