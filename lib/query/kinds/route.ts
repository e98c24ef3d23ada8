// `query route`: the handlers and pages that answer a request.
import { capped, defineKind, type Found, matchLines, projectOf, titled } from "../kind.ts";
import { totalOf } from "../limit.ts";
import type { RouteMatch } from "../routes.ts";
import type { RouteDetail } from "../symbols/route-detail.ts";

/** A route or page as one line. */
export function routeLine({ kind, method, url, file, line, params = {}, possible }: RouteMatch): string {
  const notes = [
    ...Object.entries(params).map(([name, value]) => `${name}=${value}`),
    ...(possible ? ["(possible: a part of the URL is known only at run time)"] : []),
  ];
  return [`${kind === "page" ? kind : method} ${url}`, line ? `${file}:${line}` : file, ...notes].join("  ");
}

const DETAILED = 5;

function detailLines(match: RouteMatch & Partial<RouteDetail>): string[] {
  const { handler, guards = [], models = [], env = [], clients = [] } = match;
  const lists = Object.entries({ guards, models, env }).map(([name, items]) => {
    const total = totalOf({ guards, models, env, ...match }, name as "guards");
    return total > 0 ? `${name}: ${capped(items, total).join(", ")}` : "";
  });
  const places = clients.map(({ file, line, possible }) => `${file}:${line}${possible ? "  (possible)" : ""}`);
  const rows = [`handler: ${handler ?? "not in the project"}`, ...lists.filter(Boolean)];
  return titled(routeLine(match), [
    ...rows,
    ...titled("clients:", capped(places, totalOf({ clients, ...match }, "clients"), 15)),
  ]);
}

/** The descriptor. */
export const route = defineKind({
  name: "route",
  usage: '"[METHOD] URL"',
  help: "the handler of a URL",
  unseen: "Routes that packages add, static files, redirects, rewrites and proxies are not read.",
  topics: ["routes"],
  example: '"POST /api/links/42"',
  flags: { detail: { type: "boolean", help: "Add a route's handler, guards, models, variables and clients" } },
  async answer(context, { text, detail }): Promise<Found<RouteMatch & Partial<RouteDetail>>> {
    const [map, { findRoutes, syntaxesOf }] = await Promise.all([context.map(), import("../routes.ts")]);
    const found = findRoutes(map, text, await syntaxesOf(map));
    // A gap elsewhere may hide a route of a pattern, or a better one than a catch-all.
    const isSettled = found.near.length === 0 && !text.includes("*") && text.includes("/");
    const sure = found.matches.filter(({ possible, url }) => isSettled && !possible && !/\*|\.\.\./.test(url));
    const files = found.matches.flatMap(({ file, handled_by }) => [file, handled_by?.file ?? file]);
    if (sure.length > 0) found.subject = { files };
    if (!detail || found.matches.length === 0) return found;
    const { detailFinder } = await import("../symbols/route-detail.ts");
    return projectOf(context).uses((uses) => {
      const detailOf = detailFinder(uses, map);
      return { ...found, matches: found.matches.map((match) => ({ ...match, ...detailOf(match) })) };
    });
  },
  lines(found) {
    const detailed = found.matches.slice(0, DETAILED).filter(({ guards }) => guards);
    const rest = { ...found, matches: found.matches.slice(detailed.length), total: found.total - detailed.length };
    const others =
      rest.total > 0 || detailed.length === 0 ? matchLines(rest, routeLine, "No route or page answers") : [];
    return [...detailed.flatMap(detailLines), ...others];
  },
});
