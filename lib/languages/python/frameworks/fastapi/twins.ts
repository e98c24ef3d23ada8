// An application that is made or mounted more than once, and still served in one place.
import type { Router, RouterGraph } from "../../../../analysis/index.ts";
import { HOLE, isSettled, noteGap, plain, routerOf } from "../../../../analysis/index.ts";

/** In `if setting: mount(setting, api) else: mount("/api", api)`, the prefix that is written is the default. */
function dropUnknownPrefixes({ machine }: RouterGraph, { mounts }: Router): void {
  const settled = new Set(mounts.filter(({ path }) => isSettled(path)).map(({ router }) => router));
  for (const mount of mounts.filter(({ path, router }) => plain(path) === HOLE && settled.has(router))) {
    mounts.splice(mounts.indexOf(mount), 1);
    noteGap(machine, mount.site, "the routes may be served under a prefix that is known only at run time instead");
  }
}

/** The routers that a module holds under a name, by which a server could load them. */
function namedRouters({ machine }: RouterGraph): Set<Router | undefined> {
  const values = [...machine.instances.values()].flatMap(({ scope }) => [...scope.names.values()]);
  return new Set(values.map((value) => (typeof value === "function" ? undefined : routerOf(value)?.whole)));
}

/**
 * A script may call the factory of a mounted application, only to print its schema. An application that nothing could
 * serve on its own is therefore put where the other one from the same line is mounted.
 */
export function settleTwins(graph: RouterGraph, apps: readonly Router[], described: ReadonlySet<Router>): void {
  for (const app of apps) dropUnknownPrefixes(graph, app);
  const mounts = apps.flatMap((parent) => parent.mounts.map((mount) => ({ parent, mount })));
  const byRouter = Map.groupBy(
    mounts.filter(({ mount }) => !mount.speculation?.withdrawn),
    ({ mount }) => mount.router,
  );
  let named: Set<Router | undefined> | undefined;
  for (const twins of Map.groupBy(apps, ({ site }) => `${site.line} ${site.file}`).values()) {
    const place = twins.flatMap((twin) => byRouter.get(twin) ?? [])[0];
    if (!place || twins.includes(place.parent)) continue;
    named ??= namedRouters(graph);
    for (const router of twins)
      if (!byRouter.has(router) && (described.has(router) || !named.has(router)))
        place.parent.mounts.push({ ...place.mount, router });
  }
}
