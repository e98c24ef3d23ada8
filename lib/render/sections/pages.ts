// Pages: a row for each page of a file-based router.

import { byReach } from "../budget/rank.ts";
import { byPrefix, shortener } from "../budget/shorten.ts";
import { changeRows, identity, without } from "../compare.ts";
import type { Section } from "../section.ts";
import { place } from "../table.ts";

/** The section. */
export const pages: Section = {
  name: "pages",
  title: "Pages",
  part: "pages",
  tables: (map) => [
    {
      columns: [{ title: "URL", width: 42 }, { title: "File" }],
      rows: map.pages.map(({ url, file }) => ({ cells: [url, place({ file })], path: url })),
    },
  ],
  noun: "page",
  share: 8,
  shorten: (map) => shortener(pages, { ...map, pages: byReach(map.pages) }, byPrefix(map.pages)),
  diff: {
    order: 20,
    subtract: (map, other) => ({ pages: without(map.pages, other.pages, identity) }),
    rows: ({ added, removed }) => changeRows(added.pages, removed.pages, ({ url }) => url),
  },
};
