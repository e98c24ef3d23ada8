// A URL or a route's name that had a route and now has none, and a route whose handler is gone.

import { memoized } from "../../base/memoized.ts";
import { isTestCode, languageOf } from "../../languages/list.ts";
import type { Route } from "../../model/project-map.ts";
import { COMPUTED_PART } from "../../model/symbols.ts";
import { routesOf } from "../../patch/resolve-map.ts";
import { type Fit, PREFIX_COST, routeFinder } from "../../query/symbols/clients.ts";
import { without } from "../../render/compare.ts";
import { type Comparison, has, type Version } from "../comparison.ts";
import type { Problem, Rule } from "../finding.ts";
import { isHandedOver, keyOf, labelOf, movedTo, routeChanges } from "../routes/changes.ts";
import { absentHandlers, lostHandlers } from "../routes/handlers.ts";
import { lostProcedures } from "../routes/procedures.ts";
import { type Request, requestLabel, requestsIn, requestsOf } from "../routes/requests.ts";

/** What a line has if a URL on it, with no method, is requested or linked to, and not only listed or compared. */
const REQUESTING =
  /fetch|swr|request|axios|http|client|api\w*[(.<]|redirect\(|href|action=|\bto=|push\(|navigate|goto/i;

const IN_BROWSER = /\.(?:[cm]?[jt]sx?|vue|svelte|astro)$/;

/** The routes and the pages, which are requested alike. A page is declared on no line. */
function servedBy(version: Version): Route[] {
  const { conventions, programs } = version.links;
  const pages = [...conventions.pages, ...programs.pages].map((page) => ({ ...page, method: "GET", line: 0 }));
  return [...routesOf(version), ...pages];
}

/** Whether a page that is only parameters, such as `/[slug]`, would take a URL. */
function takesAny({ url, line }: Route, asked: string): boolean {
  const isOpen = line === 0 && /^(?:\/[:[*][^/]*)+$/.test(url);
  return isOpen && (url.includes("...") || url.split("/").length === asked.split("/").length);
}

function lostRequests(comparison: Comparison): Problem[] {
  const { before, after, changed } = comparison;
  if (before.links.conventions === after.links.conventions && before.links.programs === after.links.programs) return [];
  const [past, present] = [servedBy(before), servedBy(after)];
  const named = (route: Route): string => `${keyOf(route)} ${route.name ?? route.handled_by?.name}`;
  if (without(past, present, named).length === 0) return [];
  const changes = routeChanges(comparison);
  const [oldFit, newFit] = [routeFinder(before.uses.resolver, past), routeFinder(after.uses.resolver, present)];
  const textOf = ({ method, url, name }: Request): string => `${method} ${url} ${name}`;
  const oldRequests = memoized((file: string) => new Set(requestsIn(before, file).map(textOf)));
  const isNew = (request: Request): boolean =>
    changed.has(request.file) && !oldRequests(request.file).has(textOf(request));
  const lost = requestsOf(after).flatMap((request): { request: Request; old: Fit; route: Route; now: Fit }[] => {
    const now = newFit(request.file, request);
    // Its line is that of the new version, and so says nothing of the old one's declarations.
    const old = oldFit(request.file, changed.has(request.file) ? { ...request, line: -1 } : request);
    const route = old?.routes[0];
    const isLost = old && now && (now.routes.length === 0 || now.cost >= old.cost + PREFIX_COST);
    return isLost && route && (request.name === undefined || old.cost === 0) ? [{ request, old, route, now }] : [];
  });
  // A URL that the change has begun to spell without requesting it is probably redirected.
  const redirected = new Set(
    lost.flatMap(({ request, route }) => (isNew(request) && !request.method && !isTestCode(request.file) ? route : [])),
  );
  return lost.flatMap(({ request, old, route, now }): Problem[] => {
    const { file, line, method, name, url, inMarkup } = request;
    const table = after.uses.resolver.file(file);
    const isOwnHelper =
      name !== undefined &&
      table &&
      after.uses.resolver
        .body(table)
        .references.some(
          (reference) =>
            reference.line === line &&
            after.uses
              .by({ file: table, reference })
              .some(({ target }) => target.definition.name.startsWith(`${name}_`)),
        );
    const lines = after.read(file).split("\n");
    if (isTestCode(file) && /\b404\b|not_?found|RoutingError/i.test(lines.slice(line - 1, line + 4).join())) return [];
    // A new test may well expect a failure in other words.
    if (isOwnHelper || (isNew(request) && name === undefined && (isTestCode(file) || !method))) return [];
    const isRequest = method || name || inMarkup || REQUESTING.test(lines[line - 1] ?? "");
    const isVague = old.cost >= PREFIX_COST && (!method || old.possible);
    const mayBeServed =
      changes.isUnsure ||
      isHandedOver(comparison, route) ||
      redirected.has(route) ||
      (name === undefined &&
        (now.routes.length > 0 || (route.line === 0 && present.some((each) => takesAny(each, url)))));
    const moved = present.find((each) => name !== undefined && keyOf(each) === keyOf(route)) ?? movedTo(changes, route);
    const fate = !moved
      ? `is gone ${has(after, route.file) ? "from" : "with"} ${route.file}`
      : name !== undefined && moved.name
        ? `is now named \`${moved.name}\``
        : `is now \`${labelOf(moved)}\``;
    const message = `No route answers ${requestLabel(request)}. \`${labelOf(route)}\` ${fate}.`;
    return [
      {
        file,
        line,
        message,
        cause: { file: (moved ?? route).file, line: (moved ?? route).line || 1 },
        guess: !isRequest || isVague || mayBeServed,
      },
    ];
  });
}

/** The requests that state their method, are addressed to this project by their first segment, and fit no route. */
function unansweredRequests(version: Version): Problem[] {
  const served = servedBy(version);
  const fitOf = routeFinder(version.uses.resolver, served);
  const headOf = (url: string): string | undefined => /^\/(?!v\d)([\w-]+)(?:\/|$)/.exec(url)?.[1];
  const heads = new Set(served.flatMap(({ url }) => headOf(url) ?? []));
  // What is computed could be any segment, so a request is answered by whatever it could be.
  const couldBe = ({ url }: Request): boolean => {
    const parts = url.split(COMPUTED_PART).map((part) => part.replace(/\W/g, "\\$&"));
    const pattern = new RegExp(`^${parts.slice(0, 2).join(".*")}${parts.length > 2 ? "" : "/?$"}`, "i");
    return parts.length > 1 && served.some((route) => pattern.test(route.url));
  };
  const isUnder = ({ url }: Request): boolean =>
    served.some((route) => {
      const prefix = /^(\/[\w/-]+\/)(?:\*|\[+\.\.\.|\{[^}]*(?:\*|:path|\.\+)|<path|:\w+[*+]|\?)/.exec(route.url)?.[1];
      return prefix !== undefined && url.startsWith(prefix);
    });
  // A server's own code rather calls another service, unless the URL names one of this project's resources.
  const servers = new Set(served.flatMap(({ file }) => languageOf(file) ?? []));
  const resourceOf = (url: string): string => url.replace(/^(?:\/api|\/v\d+)*\/([^/]*).*/, "$1");
  const resources = new Set(served.map(({ url }) => resourceOf(url)));
  const isOutbound = ({ file, url, inMarkup }: Request): boolean => {
    const language = languageOf(file);
    return (
      !inMarkup &&
      language !== undefined &&
      servers.has(language) &&
      !IN_BROWSER.test(file) &&
      !resources.has(resourceOf(url))
    );
  };
  return requestsOf(version).flatMap((request): Problem[] => {
    if (isOutbound(request)) return [];
    const { file, line, method, url } = request;
    if (!method || isTestCode(file) || !heads.has(headOf(url) ?? "") || /\.\w+$/.test(url)) return [];
    if (fitOf(file, request)?.routes.length !== 0 || couldBe(request) || isUnder(request)) return [];
    const others = fitOf(file, { url, line })?.routes.map((route) => route.method) ?? [];
    const hint = others.length > 0 ? ` Its path takes ${[...new Set(others)].join(", ")}.` : "";
    return [{ file, line, message: `No route answers ${requestLabel(request)}.${hint}` }];
  });
}

/** The rule. */
export const missingRoute: Rule = {
  name: "missing-route",
  severity: "error",
  description: "A URL or route name that had a route and now has none, or a route whose handler is gone.",
  ofChange: (comparison) => [...lostRequests(comparison), ...lostHandlers(comparison), ...lostProcedures(comparison)],
  ofTree: (version) => [...unansweredRequests(version), ...absentHandlers(version)],
};
