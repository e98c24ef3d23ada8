// `query importers`: the files that import a file or folder, and what a change to it reaches.
import { count } from "../../base/text.ts";
import type { ImporterMatch } from "../importers.ts";
import { capped, defineKind, matchLines, titled } from "../kind.ts";
import type { Reach } from "../reach.ts";
import { routeLine } from "./route.ts";

const importerLine = ({ file, via, reexport }: ImporterMatch): string =>
  `${file}${reexport ? "  (re-exports)" : ""}${via ? `  via ${via}` : ""}`;

function reachLines({ routes, mounts, pages, tests }: Reach): string[] {
  const lists = {
    route: routes.map((route) => routeLine({ kind: "route", ...route })),
    page: pages.map(({ url, file }) => `${url}  ${file}`),
    test: tests,
  };
  const lines = Object.entries(lists).flatMap(([noun, rows]) =>
    titled(`Reaches ${count(rows.length, noun)}:`, capped(rows)),
  );
  const above = mounts.map(({ file, routes }) => `${file}  ${count(routes.length, "route")}`);
  lines.push(...titled("As middleware, a provider or a prefix, it may reach what these mount:", capped(above)));
  return lines.length > 0 ? lines : ["Reaches no route, page or test through imports."];
}

/** The descriptor. */
export const importers = defineKind({
  name: "importers",
  usage: "FILE",
  help: "the files that import a file",
  topics: ["imports"],
  example: "src/db.ts --transitive",
  takesPath: true,
  flags: { transitive: { type: "boolean", help: "Follow importers to the routes, pages and tests that they reach" } },
  answer: async (context, { text, transitive = false }) =>
    (await import("../importers.ts")).findImporters(await context.map(), text, transitive),
  lines(found) {
    const rows = matchLines(found, importerLine, found.known ? "Nothing imports" : "The map has no file");
    const files = found.total > 0 ? titled(`Imported by ${count(found.total, "file")}:`, rows) : rows;
    return found.reaches ? [...reachLines(found.reaches), ...files] : files;
  },
});
