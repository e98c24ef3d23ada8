// Which handlers and pages answer a request.

import { compareText } from "../base/text.ts";
import { frameworkNamed } from "../languages/list.ts";
import type { ProjectMap, Route } from "../model/project-map.ts";
import type { UrlSyntax } from "../model/url-syntax.ts";
import type { Found } from "./kind.ts";
import { alignmentCost, looseName, NEAR_COUNT, nameDistance, nearest } from "./near.ts";
import { parseRequest } from "./request.ts";
import { ANY_VALUE, matchPath, shapeOf, specificity } from "./url-match.ts";
import { type Piece, parsePattern } from "./url-pattern.ts";

/** A route or page that answers a request. */
export interface RouteMatch extends Omit<Route, "line" | "parts"> {
  kind: "route" | "page";
  line?: number;
  /** The value of each parameter of `url` in the request. */
  params?: Record<string, string>;
  /** A part of `url` is known only at run time, so it may not answer after all. */
  possible?: true;
}

/** The URL syntax of each framework, by id. */
type Syntaxes = ReadonlyMap<string, UrlSyntax | undefined>;

type Urls = Pick<ProjectMap, "routes" | "pages">;

/** Loads the URL syntax of the frameworks in a map. */
export async function syntaxesOf({ routes, pages }: Urls): Promise<Syntaxes> {
  const syntaxes = new Map<string, UrlSyntax | undefined>();
  for (const { framework, file } of [...routes, ...pages]) {
    const found = syntaxes.has(framework) ? undefined : await frameworkNamed(framework, file);
    if (found) syntaxes.set(framework, found.urlSyntax);
  }
  return syntaxes;
}

function piecesOf({ kind, url, framework, subtree }: RouteMatch, syntaxes: Syntaxes): Piece[] {
  const syntax = syntaxes.get(framework);
  const parameters = kind === "page" && syntax?.pageParameters;
  return parsePattern(url.normalize() + (subtree ? "{...}" : ""), parameters ? { ...syntax, parameters } : syntax);
}

/** 0 if the row has the very method, more if it takes it some other way, and undefined if it does not. */
function methodFit(row: RouteMatch, method: string | undefined, syntaxes: Syntaxes): number | undefined {
  if (method === undefined || method === row.method) return 0;
  if (method === "ALL" || row.method === "ALL") return 1;
  return method === "HEAD" && row.method === "GET" && !syntaxes.get(row.framework)?.headNeedsOwnRoute ? 2 : undefined;
}

/** The rows whose URL takes the path, whatever their method, each with the text that puts the most specific first. */
function rowsAt(rows: readonly RouteMatch[], path: string, syntaxes: Syntaxes): { row: RouteMatch; order: string }[] {
  const asked = parsePattern(path);
  const isPattern = asked.some(({ kind }) => kind !== "text");
  const isWildcard = asked.some((piece) => piece.kind === "parameter" && piece.spans);
  const shape = shapeOf(asked);
  const lower = path.toLowerCase();
  return rows.flatMap((row) => {
    // Nearly every row differs in its fixed start, and need not be parsed.
    const start = /^[a-z\d/-]*(?=\/)/i.exec(row.url)?.[0] ?? "";
    if (!isWildcard && !lower.startsWith(start.toLowerCase())) return [];
    const pieces = piecesOf(row, syntaxes);
    const anyCase = syntaxes.get(row.framework)?.ignoresCase === true;
    const same = row.url.normalize() === path;
    const bare = syntaxes.get(row.framework)?.optionalExtension ? path.replace(/(?<=[^/])\.\w+$/, "") : path;
    const params = matchPath(pieces, bare, anyCase) ?? (bare === path ? undefined : matchPath(pieces, path, anyCase));
    const described = isPattern && (same || matchPath(pieces, shape, anyCase));
    if (!params && !described && !(isWildcard && matchPath(asked, shapeOf(pieces), false))) return [];
    const possible = pieces.some(({ kind }) => kind === "unknown");
    const found: RouteMatch = {
      ...row,
      ...(params?.length && !described ? { params: Object.fromEntries(params) } : {}),
      ...(possible ? { possible } : {}),
    };
    return [{ row: found, order: same ? "" : `${possible ? 1 : 0}${specificity(pieces)}` }];
  });
}

/** The rows whose URLs share the most with the path: a mistyped segment, a missing prefix, or just a word. */
function similarRows(
  rows: readonly RouteMatch[],
  path: string,
  method: string | undefined,
  syntaxes: Syntaxes,
): RouteMatch[] {
  const segmentsOf = (pieces: Piece[]): string[] => shapeOf(pieces).split("/").filter(Boolean).map(looseName);
  const asked = segmentsOf(parsePattern(path));
  const known = new Map<string, number>();
  const change = (wanted: string, segment: string): number => {
    if (segment.includes(ANY_VALUE)) return wanted === ANY_VALUE || /\d/.test(wanted) ? 0.05 : 0.6;
    const cost = known.get(`${wanted}/${segment}`) ?? nameDistance(wanted, segment);
    known.set(`${wanted}/${segment}`, cost);
    return cost < 1 ? cost : 1.5;
  };
  // Sharing only a word that most URLs have, such as `api`, does not make two similar.
  const distinctive = asked.filter(
    (wanted) => asked.length === 1 || rows.filter(({ url }) => url.includes(`/${wanted}/`)).length * 2 <= rows.length,
  );
  return nearest(rows, (row) => {
    const segments = segmentsOf(piecesOf(row, syntaxes));
    const fixed = segments.filter((segment) => !segment.includes(ANY_VALUE));
    const words = distinctive.some((wanted) => !/^\d*$/.test(wanted)) && rows.length > NEAR_COUNT ? distinctive : asked;
    if (!words.some((wanted) => fixed.some((segment) => change(wanted, segment) < 1))) return 1;
    const cost =
      alignmentCost(asked, segments, change, 0.7) + (methodFit(row, method, syntaxes) === undefined ? 0.1 : 0);
    return cost / (cost + 1);
  });
}

/** The routes and pages that answer a request, most specific first. Unless one is more than a catch-all, similar ones too. */
export function findRoutes({ routes, pages }: Urls, text: string, syntaxes: Syntaxes): Found<RouteMatch> {
  const { method, path } = parseRequest(text);
  const rows: RouteMatch[] = [
    ...routes.map((route) => ({ kind: "route" as const, ...route })),
    ...pages.map((page) => ({ kind: "page" as const, method: "GET", ...page })),
  ];
  if (path === undefined) return { matches: rows.filter((row) => row.method === method), near: [] };
  const atPath = rowsAt(rows, path, syntaxes)
    .map((each) => ({ ...each, fit: methodFit(each.row, method, syntaxes) }))
    .sort((a, b) => compareText(a.order, b.order) || (a.fit ?? 0) - (b.fit ?? 0));
  const answering = atPath.filter(({ fit }) => fit !== undefined);
  const matches = answering.map(({ row }) => row);
  // A catch-all, such as `/*`, takes a mistyped path too, and so says nothing about this one.
  const isSpecific = ({ order }: { order: string }): boolean => !/^(?:0[56]|17[56]|18)$/.test(order);
  if (answering.some(isSpecific)) return { matches, near: [] };
  const specific = atPath.filter((each) => each.order === atPath[0]?.order && isSpecific(each));
  const otherMethods = specific.map(({ row }) => row);
  const similar = similarRows(rows, path, method, syntaxes).filter(
    (row) => !otherMethods.some(({ url }) => url === row.url),
  );
  return { matches, near: [...otherMethods, ...similar].slice(0, NEAR_COUNT) };
}
