// `query route`: the handlers and pages that answer a request.
import { Failure, quote } from "../../base/failure.ts";
import type { Access } from "../../model/access.ts";
import type { GuardRow, RouteAccess } from "../access/access.ts";
import { capped, DETAIL, defineKind, type Found, matchLines, projectOf, titled } from "../kind.ts";
import { totalOf } from "../limit.ts";
import type { RouteMatch } from "../routes.ts";
import type { RouteDetail } from "../symbols/route-detail.ts";
import type { TraceRow } from "../tables/tables.ts";

/** A match, with what `--access` and `--detail` add. */
type Described = RouteMatch & Partial<Omit<RouteAccess, "checks"> & RouteDetail>;

/** A route or page as one line. */
export function routeLine({ kind, method, url, file, line, params = {}, possible }: RouteMatch): string {
  const notes = [
    ...Object.entries(params).map(([name, value]) => `${name}=${value}`),
    ...(possible ? ["(possible: a part of the URL is known only at run time)"] : []),
  ];
  return [`${kind === "page" ? kind : method} ${url}`, line ? `${file}:${line}` : file, ...notes].join("  ");
}

const DETAILED = 5;
const LISTS = ["models", "reads", "writes", "guard_reads", "guard_writes", "env"] as const;
const ACCESS: readonly Access[] = ["protected", "public", "unknown"];
const MIDDLEWARE_NAMED = 8;

/** A guard with its arguments. */
export function guardText({ name, arguments: given }: GuardRow): string {
  return given.length > 0 ? `${name}(${given.join(", ")})` : name;
}

function accessLines({ access, protected_by = [], undecided = [] }: Described): string[] {
  const placed = (guard: GuardRow): string => `${guardText(guard)}  ${guard.file}:${guard.line}`;
  return [
    `access: ${access}`,
    ...protected_by.map((guard) => `protected_by: ${placed(guard)}`),
    ...undecided.map((guard) => `undecided: ${placed(guard)}  ${guard.reason}`),
  ];
}

/** The guards that let an anonymous caller through. Those nearest the handler say the most about it. */
function middlewareLines({ middleware = [], protected_by = [] }: Described): string[] {
  const names = [...new Set(middleware.map((guard) => (guardText(guard).length > 40 ? guard.name : guardText(guard))))];
  const more = names.length - MIDDLEWARE_NAMED;
  const shown = [...(more > 0 ? [`${more} outer ones`] : []), ...names.slice(-MIDDLEWARE_NAMED)];
  return shown.length > 0 ? [`${protected_by.length > 0 ? "other " : ""}guards: ${shown.join(", ")}`] : [];
}

/** A function of a trace, with its own queries and their lines. */
function traceLine({ id, file, line, depth, tables }: TraceRow): string {
  const queries = tables.map((each) => `${each.use}s ${each.name}:${each.line}`).join(", ");
  return "  ".repeat(depth) + [id.slice(file.length + 1), `${file}:${line}`, queries].filter(Boolean).join("  ");
}

function detailLines(match: Described): string[] {
  const { handler, clients = [], trace = [] } = match;
  const lists = LISTS.map((name) => {
    const items = match[name] ?? [];
    const total = match[name] ? totalOf(match as RouteDetail, name) : 0;
    return total > 0 ? `${name}: ${capped(items, total).join(", ")}` : "";
  });
  const traced = match.models?.length ? capped(trace.map(traceLine), totalOf({ trace, ...match }, "trace")) : [];
  const places = clients.map(({ file, line, possible }) => `${file}:${line}${possible ? "  (possible)" : ""}`);
  const rows = [
    ...accessLines(match),
    `handler: ${handler ?? "not in the project"}`,
    ...middlewareLines(match),
    ...lists.filter(Boolean),
    ...titled("trace:", traced),
  ];
  return titled(routeLine(match), [
    ...rows,
    ...titled("clients:", capped(places, totalOf({ clients, ...match }, "clients"), 15)),
  ]);
}

/** A route as one line, with its access and what gives it that, if those were asked for. */
function listedLine(match: Described): string {
  const { access, protected_by = [], undecided = [] } = match;
  const names = [...new Set((access === "protected" ? protected_by : undecided).map(({ name }) => name))];
  return routeLine(match) + (access ? `  ${access}` : "") + (names.length > 0 ? ` (${names.join(", ")})` : "");
}

function accessesIn(list: string): string[] {
  const given = list.split(",").map((each) => each.trim());
  const wrong = given.find((each) => !ACCESS.includes(each as Access));
  if (wrong === undefined) return given;
  throw new Failure("usage", `--access takes a list of ${ACCESS.join(", ")}, not ${quote(wrong)}.`);
}

/** The descriptor. */
export const route = defineKind({
  name: "route",
  usage: '"[METHOD] URL"',
  help: "the handler of a URL",
  unseen: "Routes that packages add, static files, redirects, rewrites and proxies are not read.",
  topics: ["routes"],
  example: '"POST /api/links/42"',
  flags: {
    detail: DETAIL,
    access: { type: "string", value: "LIST", help: "Only the routes that are protected, public or unknown" },
  },
  async answer(context, { text, detail, access, limit }): Promise<Found<Described>> {
    const wanted = access === undefined ? undefined : accessesIn(access);
    const [map, { findRoutes, syntaxesOf }] = await Promise.all([context.map(), import("../routes.ts")]);
    const found = findRoutes(map, text, await syntaxesOf(map));
    // A gap elsewhere may hide a route of a pattern, or a better one than a catch-all.
    const isSettled = found.near.length === 0 && !text.includes("*") && text.includes("/");
    const sure = found.matches.filter(({ possible, url }) => isSettled && !possible && !/\*|\.\.\./.test(url));
    const files = found.matches.flatMap(({ file, handled_by }) => [file, handled_by?.file ?? file]);
    if (sure.length > 0) found.subject = { files };
    if (!(detail || wanted) || found.matches.length === 0) return found;
    return projectOf(context).inspect(async (inspected) => {
      const extent = wanted && !wanted.includes("protected") ? "brief" : "whole";
      const accessOf = await (await import("../access/access.ts")).accessFinder(inspected, extent);
      const detailOf = detail
        ? await (await import("../symbols/route-detail.ts")).detailFinder(inspected, accessOf.code)
        : undefined;
      // A handler of every method may treat each in its own way.
      const asked = /^\s*([a-z]+)\s+\S/i.exec(text)?.[1]?.toUpperCase();
      const matches = found.matches.slice(0, wanted ? undefined : limit).flatMap((match) => {
        const method = match.method === "ALL" ? (asked ?? "ALL") : match.method;
        const { checks, ...verdict } = accessOf({ ...match, method });
        if (wanted && !wanted.includes(verdict.access)) return [];
        const guards = checks.flatMap(({ guard }) => guard ?? []);
        return { ...match, ...verdict, ...detailOf?.(match, guards) };
      });
      return { ...found, matches, ...(!wanted && { total: found.matches.length }) };
    });
  },
  lines(found) {
    const detailed = found.matches.slice(0, DETAILED).filter(({ guards }) => guards);
    const rest = { ...found, matches: found.matches.slice(detailed.length), total: found.total - detailed.length };
    const others =
      rest.total > 0 || detailed.length === 0 ? matchLines(rest, listedLine, "No route or page answers") : [];
    return [...detailed.flatMap(detailLines), ...others];
  },
});
