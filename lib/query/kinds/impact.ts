// `query impact`: the code, routes, pages, entry points and tests that a change to some symbols or files reaches.
import { count } from "../../base/text.ts";
import { isTestCode } from "../../languages/list.ts";
import type { ImpactMatch } from "../impact/impact.ts";
import { bareRows, IMPACT_FLAGS, reachesLines } from "../impact/lines.ts";
import { capped, defineKind, projectOf, titled } from "../kind.ts";
import { symbolLine } from "./symbol.ts";

const ROWS_SHOWN = 30;

const nameOf = (id: string): string => id.slice(id.indexOf("#") + 1);

const matchLine = ({ id, file, line, depth, via, possible }: ImpactMatch): string =>
  `${depth} ${file}:${line}${id === file ? "" : `  ${id.slice(file.length + 1)}`}  <- ${nameOf(via)}${possible ? "  (possible)" : ""}`;

/** The descriptor. */
export const impact = defineKind({
  name: "impact",
  usage: "TARGET...",
  help: "the code, routes, pages and tests that a change to symbols or files reaches",
  example: "src/db.ts#connect --raw --only tests",
  topics: ["symbols", "imports", "routes", "entries"],
  takesTargets: true,
  flags: IMPACT_FLAGS,
  async answer(context, { text, targets, files = [], only, certain }) {
    const project = projectOf(context);
    const [{ findImpact }, map] = await Promise.all([import("../impact/impact.ts"), context.map()]);
    // One text may name several targets, unless it is a path with a space in it.
    const named = targets ?? (/\s/.test(text) && map.files.includes(text) ? [text] : text.split(/\s+/).filter(Boolean));
    const asked = { targets: named, files, only, certain };
    return { ...(await project.uses((uses) => findImpact(uses, map, asked, project))), only };
  },
  lines({ matches, total, reaches, near, only, caveats }) {
    const rows = matches.toSorted((a, b) => Number(isTestCode(a.file)) - Number(isTestCode(b.file))).map(matchLine);
    return [
      ...reachesLines(reaches, caveats, only),
      ...titled(`Affects ${count(total, "symbol")}, by depth:`, capped(rows, total, ROWS_SHOWN)),
      ...titled("Near matches:", near.map(symbolLine)),
    ];
  },
  bareLines: ({ reaches, only }) => only && bareRows(reaches, only),
});
