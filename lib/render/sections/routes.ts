// Routes: a row for each request handler.

import { compareText, count } from "../../base/text.ts";
import type { ProjectMap } from "../../model/project-map.ts";
import { byReach } from "../budget/rank.ts";
import { byPrefix, noteRow, shortener } from "../budget/shorten.ts";
import { changeRows, identity, without } from "../compare.ts";
import { lengthOf, listedName, packed } from "../lists.ts";
import type { Section, View } from "../section.ts";
import { place, type Table } from "../table.ts";

/** Every route without its line: a row a file, and each URL once with its methods. It is about half as long. */
function routesByFile({ routes }: ProjectMap): string[] {
  const inOrder = routes.toSorted((a, b) => compareText(a.file, b.file) || a.line - b.line);
  return [...Map.groupBy(inOrder, ({ file }) => file)].flatMap(([file, same]) => {
    const byUrl = Map.groupBy(same, ({ url }) => url);
    const items = [...byUrl].map(([url, rows]) => `${[...new Set(rows.map(({ method }) => method))].join("|")} ${url}`);
    return packed(`${listedName(file)}: `, items);
  });
}

function tables({ routes, page }: View): Table[] {
  const columns = [{ title: "Method", width: 8 }, { title: "URL", width: 38, before: " " }, { title: "Handler" }];
  const rows = routes.map((route) => ({
    cells: [route.method, route.url, place(route), page?.accessOf?.(route) ?? ""],
    path: route.url,
  }));
  return [{ columns: page?.accessOf ? [...columns, { title: "Access", width: 9 }] : columns, rows }];
}

/** The section. */
export const routes: Section = {
  name: "routes",
  title: "Routes",
  legend: "Method, whole URL, handler. A `?` segment is known only at run time: see Gaps.",
  part: "routes",
  tables,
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
  html: { legend: "A `?` segment is known only at run time: see Gaps." },
  diff: {
    order: 10,
    subtract: (map, other) => ({ routes: without(map.routes, other.routes, identity) }),
    rows: ({ added, removed }) => changeRows(added.routes, removed.routes, ({ method, url }) => `${method} ${url}`),
  },
};
