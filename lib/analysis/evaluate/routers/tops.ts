// Finds the routers at which a walk starts.
import { ancestorsOf, baseOf, dirOf } from "../../../base/files/paths.ts";
import { isSettled } from "../text.ts";
import type { Router, RouterGraph, Statement } from "./graph.ts";

const ENTRY_NAME = /^(?:index|app|main|server|worker|route|\+server|mod)\./;

/** Whether a statement stands: it was not made in a speculative call that was withdrawn. */
export function isLive({ speculation }: Pick<Statement, "speculation">): boolean {
  return !speculation?.withdrawn;
}

/** Whether a mount is made only if a variable is set, at a path that rests on one: `if (base) app.use(base, api)`. */
export function isOptional({ unusual, path }: Statement): boolean {
  return unusual !== undefined && !isSettled(path);
}

/** The routers that nothing mounts and that have something on them. */
export function topsOf({ routers }: RouterGraph): Router[] {
  const counts = (mount: Router["mounts"][number]): boolean =>
    isLive(mount) && !(isOptional(mount) && mount.router.whole.role === "app");
  const mounted = new Set(
    routers.flatMap(({ mounts, whole }) =>
      mounts.filter(counts).flatMap(({ router }) => (router.whole === whole ? [] : router.whole)),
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
export function appsAmong({ machine }: RouterGraph, tops: readonly Router[]): Router[] {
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
