// Routes: a row for each request handler.

import { compareText, count } from "../../base/text.ts";
import type { ProjectMap, Route } from "../../model/project-map.ts";
import { byReach } from "../budget/rank.ts";
import { byPrefix, noteRow, shortener } from "../budget/shorten.ts";
import { changeRows, identity, without } from "../compare.ts";
import { lengthOf, listedName, packed } from "../lists.ts";
import type { Section } from "../section.ts";

const SMALLEST_GROUP = 3;

/** Every route without its line: a row a file, and each URL once with its methods. It is about half as long. */
function routesByFile({ routes }: ProjectMap): string[] {
  const inOrder = routes.toSorted((a, b) => compareText(a.file, b.file) || a.line - b.line);
  return [...Map.groupBy(inOrder, ({ file }) => file)].flatMap(([file, same]) => {
    const byUrl = Map.groupBy(same, ({ url }) => url);
    const items = [...byUrl].map(([url, rows]) => `${[...new Set(rows.map(({ method }) => method))].join("|")} ${url}`);
    return packed(`${listedName(file)}: `, items);
  });
}

/** Routes under their first segment, or under a longer prefix where that would gather too many. */
function groupedByPrefix({ routes }: ProjectMap): Map<string, string[][]> {
  const largest = Math.max(12, routes.length / 15);
  const divide = (some: Route[], prefix: string, depth: number): [string, Route[]][] => {
    if (some.length <= largest || depth > 6) return [[prefix || "/", some]];
    const parts = [...Map.groupBy(some, ({ url }) => url.split("/", depth + 1).join("/"))];
    const loose = parts.flatMap(([, inside]) => (inside.length < SMALLEST_GROUP ? inside : []));
    const large = parts.filter(([, inside]) => inside.length >= SMALLEST_GROUP);
    return [
      ...(loose.length > 0 ? divide(loose, prefix, Infinity) : []),
      ...large.flatMap(([longer, inside]) => divide(inside, longer, depth + 1)),
    ];
  };
  const groups = Map.groupBy(divide(routes, "", 1), ([prefix]) => prefix);
  const cellsOf = ({ method, url, file, line }: Route): string[] => [method, url, `${file}:${line}`];
  return new Map([...groups].map(([prefix, parts]) => [prefix, parts.flatMap(([, some]) => some.map(cellsOf))]));
}

/** The section. */
export const routes: Section = {
  name: "routes",
  title: "Routes",
  legend: "Method, whole URL, handler. A `?` segment is known only at run time: see Gaps.",
  part: "routes",
  rows: (map) => map.routes.map(({ method, url, file, line }) => `${method} ${url}  ${file}:${line}`),
  noun: "route",
  share: 17,
  apiShare: 40,
  shorten(map) {
    const ranked = { ...map, routes: byReach(map.routes) };
    const brief = routesByFile(ranked);
    const rows = [...brief, noteRow(`lines of ${count(map.routes.length, "route")}`, "routes")];
    const shorter = shortener(routes, ranked, byPrefix(map.routes));
    return (length) => (lengthOf(brief) <= length ? { legend: "A file, then its routes.", rows } : shorter(length));
  },
  html: { widths: [7, 43], groups: groupedByPrefix },
  diff: {
    order: 10,
    subtract: (map, other) => ({ routes: without(map.routes, other.routes, identity) }),
    rows: ({ added, removed }) => changeRows(added.routes, removed.routes, ({ method, url }) => `${method} ${url}`),
  },
};
