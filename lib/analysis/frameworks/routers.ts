// What the readers of routers share: joining paths, and deciding which routers are served.
import { noteGap, type Speculation } from "../evaluate/machine.ts";
import type { Dialect, Router, RouterGraph } from "../evaluate/routers/graph.ts";
import { isLive, topsOf } from "../evaluate/routers/tops.ts";
import { notesOf, plain } from "../evaluate/text.ts";

/** The mounts of something unknown in each evaluation. */
const unknownMounts = new WeakMap<RouterGraph, { speculation: Speculation | undefined }[]>();

/** Joins two paths with one slash. An empty path adds nothing but its notes. */
export function joinPaths(prefix: string, path: string): string {
  if (plain(path) === "") return prefix + path;
  return `${notesOf(prefix + path)}${plain(prefix).replace(/\/$/, "")}/${plain(path).replace(/^\//, "")}`;
}

/** Notes that something unknown is mounted. It could be any router that nothing else mounts. */
export function noteUnknownMount(graph: RouterGraph): void {
  unknownMounts.set(graph, [...(unknownMounts.get(graph) ?? []), { speculation: graph.machine.speculation }]);
}

/** Notes that a router is given to a server. */
export function serve(router: Router): void {
  if (router.role === "either") router.role = "served";
}

/** A router and all that are mounted under it. */
function routersUnder(top: Router): Router[] {
  const under = new Set([top]);
  for (const { mounts } of under) for (const { router } of mounts.filter(isLive)) under.add(router);
  return [...under];
}

function routesUnder(top: Router): Router["routes"] {
  return routersUnder(top).flatMap(({ routes }) => routes.filter(isLive));
}

/** Of the routers that are not seen to be served, only the largest of all is shown at the root, with a gap. */
function guessServed({ machine }: RouterGraph, tops: readonly Router[]): void {
  const rank = (router: Router): number => 2 * routesUnder(router).length + Number(router.role !== "either");
  const [largest] = tops.filter(({ role }) => role !== "part").toSorted((a, b) => rank(b) - rank(a));
  for (const router of tops) if (router.role === "either" && router !== largest) router.role = "part";
  if (largest?.role !== "either") return;
  serve(largest);
  noteGap(machine, largest.site, "no code was found that serves this router: its URLs may lack a prefix");
}

/** An entry that nothing calls, as generated code has, may add again the routes that another serves. */
function dropRepeats(tops: readonly Router[]): void {
  const place = ({ method, path, site }: Router["routes"][number]): string =>
    `${method} ${plain(path)} ${site.line} ${site.file}`;
  const served = new Set(tops.flatMap((top) => (top.role === "part" ? [] : routesUnder(top).map(place))));
  for (const { routes } of tops.filter(({ role }) => role === "part").flatMap(routersUnder))
    routes.push(...routes.splice(0).filter((route) => !served.has(place(route))));
}

/** Settles a framework's routers once all code has run. If every mount was understood, those that none mounts are served. */
export function settleRouters(graph: RouterGraph, dialect: Dialect): void {
  const tops = topsOf(graph).filter((router) => router.dialect === dialect);
  if (unknownMounts.get(graph)?.some(isLive)) guessServed(graph, tops);
  else tops.forEach(serve);
  dropRepeats(tops);
}
