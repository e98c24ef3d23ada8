// `query importers`: the files that import a file or folder, and what a change to it reaches.
import { count } from "../../base/text.ts";
import type { Reaches } from "../impact/impact.ts";
import { reachesLines } from "../impact/lines.ts";
import type { ImporterMatch, Mount } from "../importers.ts";
import { defineKind, matchLines, TRANSITIVE, titled } from "../kind.ts";

const importerLine = ({ file, via, reexport }: ImporterMatch): string =>
  `${file}${reexport ? "  (re-exports)" : ""}${via ? `  via ${via}` : ""}`;

/** The descriptor. */
export const importers = defineKind({
  name: "importers",
  usage: "FILE",
  help: "the files that import a file",
  topics: ["imports"],
  example: "src/db.ts --transitive",
  takesPath: true,
  unseen: "A file that is loaded by a computed name, or with its whole folder, has no importers.",
  flags: { transitive: TRANSITIVE },
  async answer(context, { text, transitive = false }) {
    const [map, { findImporters, mountsOf }] = await Promise.all([context.map(), import("../importers.ts")]);
    const { files, ...found } = findImporters(map, text, transitive);
    const above = transitive ? found.matches.map(({ file }) => file) : [];
    const subject = found.known ? { files: [text, ...above] } : undefined;
    const { project } = context;
    if (!transitive || !found.known || !project)
      return { ...found, subject } as typeof found & { reaches?: Reaches & { mounts: Mount[] } };
    const { findImpact } = await import("../impact/impact.ts");
    const { reaches, caveats } = await project.uses((uses) =>
      findImpact(uses, map, { targets: [], files, importers: above, handlers: true }, project),
    );
    const mounts = mountsOf(map.routes, new Set([...files, ...above]));
    return { ...found, reaches: { ...reaches, mounts }, caveats, subject };
  },
  lines(found) {
    const rows = matchLines(found, importerLine, found.known ? "Nothing imports" : "The map has no file");
    const files = found.total > 0 ? titled(`Imported by ${count(found.total, "file")}:`, rows) : rows;
    return found.reaches ? [...reachesLines(found.reaches, found.caveats), ...files] : files;
  },
});
