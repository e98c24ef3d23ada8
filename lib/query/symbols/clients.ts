// The code, in any language of the project, whose URL literals and templates lead to a route.
import { append } from "../../base/lists.ts";
import { isTestCode } from "../../languages/list.ts";
import type { Route, Site } from "../../model/project-map.ts";
import { COMPUTED_PART, type UrlLiteral } from "../../model/symbols.ts";
import { routesByWords } from "./route-words.ts";
import type { SymbolTable } from "./table.ts";

/** A place that requests a route. It is `possible` if its URL fits other routes too, or may be no request at all. */
export type Client = Site & { possible?: true };

const ANY = "*";
const PARAMETER = /[:{[<*(?]/;

/** A first segment that clients usually leave to a helper. */
const LOCALE = /^\/[:{[]_?(?:locale|lang)[\]}]?(?=\/)/;

const MOUNTING_CALLS = ["use", "mount", "route", "register", "basePath", "Group", "include_router"];

function segmentsOf(url: string, isVariable: (segment: string) => boolean): string[] {
  return url
    .split("/")
    .filter(Boolean)
    .map((segment) => (isVariable(segment) ? ANY : segment.toLowerCase()));
}

/** The segments of a URL in code. A hole at its start is the server's address, and one after a word a query string. */
function requested({ url }: UrlLiteral): string[] {
  const path = url.replace(new RegExp(`^${COMPUTED_PART}+(?=/|\\p{L})|(?<=\\p{L})${COMPUTED_PART}+$`, "gu"), "");
  return segmentsOf(path, (segment) => segment.includes(COMPUTED_PART) || /^[:{]/.test(segment));
}

/** How badly a request fits a route's segments, or undefined if it does not. The request may lack a prefix, or add one. */
function misfit(asked: readonly string[], served: readonly string[], hasVerb: boolean): number | undefined {
  const shared = Math.min(asked.length, served.length);
  const [skipped, extra] = [served.slice(0, -shared), asked.slice(0, -shared)];
  let [cost, words] = [0, 0];
  for (let back = 1; back <= shared; back++) {
    const [ours, theirs] = [asked.at(-back), served.at(-back)];
    if (ours === theirs) words += ours === ANY ? 0 : 1;
    else if (theirs === ANY) cost += 1;
    else return undefined;
  }
  const isPrefix = (segments: readonly string[]): boolean => segments.every((each) => /^(?:api|rest|v\d+)$/.test(each));
  if (words === 0 || !isPrefix(extra) || !(isPrefix(skipped) || (words > 1 && !skipped.includes(ANY))))
    return undefined;
  // A bare "/users" is as likely a link to a page.
  if (skipped.length > 0 && !hasVerb && asked.length === shared && words < 2) return undefined;
  return cost + PREFIX_COST * (skipped.length + extra.length);
}

/** Whether a line puts a router or middleware under a prefix, so that its URL is no request. */
function mountsAt(table: SymbolTable, path: string, line: number): boolean {
  const file = table.file(path);
  const references = MOUNTING_CALLS.flatMap((name) => (file && table.body(file).named(name)) ?? []);
  return references.some(
    (each) => each.line === line && each.use === "call" && typeof each.term === "object" && each.term[0] === "get",
  );
}

/** The routes that a request fits best. A `cost` of 10 or more means that it lacks their prefix, or adds one. */
export interface Fit {
  routes: Route[];
  cost: number;
  possible: boolean;
}

/** The cost of each segment of a prefix that only one side has. */
export const PREFIX_COST = 10;

/** Returns the function that gives the routes which a file's literal fits, or undefined if it is no request. */
export function routeFinder(
  table: SymbolTable,
  routes: readonly Route[],
): (file: string, literal: UrlLiteral) => Fit | undefined {
  const served = routes.flatMap((route) =>
    [...new Set([route.url, route.url.replace(LOCALE, "")])].map((url) => ({
      route,
      segments: segmentsOf(url.replace(/^\/\?/, ""), (each) => PARAMETER.test(each)),
    })),
  );
  const byWord = Map.groupBy(served, ({ segments }) => segments.findLast((segment) => segment !== ANY) ?? "");
  const byName = Map.groupBy(routes, ({ name, handled_by }) => name ?? handled_by?.name);
  const withWordsOf = routesByWords(routes);
  const declared = new Set(routes.map(({ file, line }) => `${file}:${line}`));
  const routers = new Set(routes.map(({ file }) => file));
  return (file, literal) => {
    const { line, method, url, name, byWords } = literal;
    if (name !== undefined) {
      const named = byName.get(name);
      if (named) return { routes: named, cost: 0, possible: named.some((route) => route.url !== named[0]?.url) };
      return { routes: byWords && isTestCode(file) ? withWordsOf(name) : [], cost: PREFIX_COST, possible: true };
    }
    // A pattern in a file of routes declares one.
    if (declared.has(`${file}:${line}`) || (routers.has(file) && /[:{]/.test(url))) return undefined;
    const asked = requested(literal);
    const fits = [...new Set(asked)]
      .flatMap((word) => byWord.get(word) ?? [])
      .filter(({ route }) => !method || route.method === method || route.method === "ALL")
      .flatMap(({ route, segments }) => {
        const cost = misfit(asked, segments, method !== undefined || url.startsWith(COMPUTED_PART));
        return cost === undefined ? [] : { route, cost };
      });
    if (fits.length > 0 && !method && !isTestCode(file) && mountsAt(table, file, line)) return undefined;
    const cost = Math.min(...fits.map((fit) => fit.cost));
    const best = fits.flatMap((fit) => (fit.cost === cost ? fit.route : []));
    return { routes: best, cost, possible: best.length > 1 || (cost >= PREFIX_COST && !method) };
  };
}

/** For each route, the places whose URL fits it better than any other route's. */
export function clientsOf(
  table: SymbolTable,
  routes: readonly Route[],
  paths: readonly string[],
): Map<Route, Client[]> {
  const fitOf = routeFinder(table, routes);
  const clients = new Map<Route, Client[]>();
  for (const file of paths.toSorted((a, b) => Number(isTestCode(a)) - Number(isTestCode(b)))) {
    for (const literal of table.index.urls(file)) {
      const fit = fitOf(file, literal);
      const client: Client = { file, line: literal.line, ...(fit?.possible && { possible: true }) };
      for (const route of fit?.routes ?? []) append(clients, route, client);
    }
  }
  return clients;
}
