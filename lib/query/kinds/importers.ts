// `query importers`: the files that import a file or folder, and what a change to it reaches.
import { count } from "../../base/text.ts";
import type { ImporterMatch } from "../importers.ts";
import { capped, defineKind, matchLines, titled } from "../kind.ts";
import { totalOf } from "../limit.ts";
import type { Reach } from "../reach.ts";
import { routeLine } from "./route.ts";

const importerLine = ({ file, via, reexport }: ImporterMatch): string =>
  `${file}${reexport ? "  (re-exports)" : ""}${via ? `  via ${via}` : ""}`;

function reachLines(reach: Reach, isSure: boolean): string[] {
  const { routes, mounts, pages, entry_points, tests } = reach;
  const lists = {
    routes: routes.map((route) => routeLine({ kind: "route", ...route })),
    pages: pages.map(({ url, file }) => `${url}  ${file}`),
    entry_points: entry_points.map(({ kind, name, file, line }) => `${kind} ${name}  ${file}:${line}`),
    tests,
  };
  const lines = Object.entries(lists).flatMap(([name, rows]) => {
    const total = totalOf(reach, name as keyof typeof lists);
    return titled(`Reaches ${count(total, name.slice(0, -1).replace("_", " "))}:`, capped(rows, total));
  });
  const above = mounts.map((mount) => `${mount.file}  ${count(totalOf(mount, "routes"), "route")}`);
  lines.push(
    ...titled(
      "As middleware, a provider or a prefix, it may reach what these mount:",
      capped(above, totalOf(reach, "mounts")),
    ),
  );
  return lines.length > 0
    ? lines
    : [`${isSure ? "Reaches no" : "Not found to reach any"} route, page or test through imports.`];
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
  async answer(context, { text, transitive = false }) {
    const [map, { findImporters }] = await Promise.all([context.map(), import("../importers.ts")]);
    const found = findImporters(map, text, transitive);
    const above = transitive ? found.matches.map(({ file }) => file) : [];
    return { ...found, subject: found.known ? { files: [text, ...above] } : undefined };
  },
  lines(found) {
    const rows = matchLines(found, importerLine, found.known ? "Nothing imports" : "The map has no file");
    const files = found.total > 0 ? titled(`Imported by ${count(found.total, "file")}:`, rows) : rows;
    return found.reaches ? [...reachLines(found.reaches, found.caveats.length === 0), ...files] : files;
  },
});
