// Each section at any length: a digest of the whole, then its most important rows, then what was left out.
import { dirOf } from "../../base/files/paths.ts";
import { compareText, count } from "../../base/text.ts";
import type { ProjectMap, Site } from "../../model/project-map.ts";
import { leading, listedName, packed } from "../lists.ts";
import type { SectionName } from "../section-names.ts";
import { type Section, sectionOf } from "../sections.ts";
import { folding } from "./fold.ts";
import { noteRow, remainder } from "./notes.ts";
import { fileWeigher, rankedConfig } from "./rank.ts";

/** A section in about so many characters of rows. It has no rows if nothing fits. */
export type Shortener = (characters: number) => Section;

/** A view of a whole section that is far shorter than its rows, with the legend that explains it. */
type Digest = [legend: string, share: number, rows: (characters: number) => string[]];

/** How many characters the rows take. */
export function lengthOf(rows: readonly string[]): number {
  return rows.reduce((sum, row) => sum + row.length + 1, 0);
}

function byPrefix(items: readonly { url: string }[]): Digest {
  const fold = folding(items.map(({ url }) => [...url.split("/").filter(Boolean), "-"].join("/")).sort(), { top: "/" });
  return ["Counts by URL prefix, then the main ones.", 0.6, (characters) => fold(characters).rows];
}

function byFolder(items: readonly Site[]): Digest {
  const fold = folding(items.map(({ file }) => file).sort(), { top: "./" });
  return ["Counts by folder, then the most imported, as `Name:line`.", 0.2, (characters) => fold(characters).rows];
}

function modelNames({ models }: ProjectMap): Digest {
  const rows = (characters: number): string[] => {
    const named = models.slice(
      0,
      leading(
        models.map(({ name }) => `${name},`),
        characters - 30,
      ).length,
    );
    return [...Map.groupBy(named, ({ file }) => dirOf(file))].flatMap(([dir, same]) => {
      const [only, other] = new Set(same.map(({ file }) => file));
      return packed(
        `${listedName(only && !other ? only : `${dir || "."}/`)}: `,
        same.map(({ name }) => name),
      );
    });
  };
  return ["The most related first. `->` is a relation.", 0.8, rows];
}

function envNames({ env }: ProjectMap): Digest {
  const names = env.map(({ name }) => name);
  return ["The most read first.", 0.9, (characters) => packed("", leading(names, characters))];
}

const DIGESTS: Partial<Record<SectionName, (map: ProjectMap) => Digest>> = {
  routes: ({ routes }) => byPrefix(routes),
  pages: ({ pages }) => byPrefix(pages),
  models: modelNames,
  env: envNames,
  types: ({ types }) => byFolder(types),
  components: ({ components }) => byFolder(components),
  symbols: ({ symbols }) => byFolder(symbols),
};

/** Every route without its line: a row a file, and each URL once with its methods. It is about half as long. */
function routesByFile({ routes }: ProjectMap): string[] {
  const inOrder = routes.toSorted((a, b) => compareText(a.file, b.file) || a.line - b.line);
  return [...Map.groupBy(inOrder, ({ file }) => file)].flatMap(([file, same]) => {
    const byUrl = Map.groupBy(same, ({ url }) => url);
    const items = [...byUrl].map(([url, rows]) => `${[...new Set(rows.map(({ method }) => method))].join("|")} ${url}`);
    return packed(`${listedName(file)}: `, items);
  });
}

/** A digest shorter than this says nothing that the overview and the tree do not. */
const SHORTEST_DIGEST = 100;

function treeShortener(map: ProjectMap, whole: Section): Shortener {
  const fold = folding(map.files, { top: "./", weigh: fileWeigher(map) });
  return (characters) => {
    const { rows, named } = fold(characters);
    const folded = map.files.length - named;
    const note = folded > 0 && rows.length > 0 ? [noteRow(`${count(folded, "file")} folded`, "tree")] : [];
    return { ...whole, legend: "A folder, then what it holds, with counts of files.", rows: [...rows, ...note] };
  };
}

/** Returns the function that shortens a section. `ranked` is the map in order of importance. */
export function shortener(ranked: ProjectMap, name: SectionName): Shortener {
  const whole = sectionOf(ranked, name);
  if (name === "tree") return treeShortener(ranked, whole);
  const all = name === "config" ? rankedConfig(ranked) : whole.rows;
  const [legend, share, digestIn] = DIGESTS[name]?.(ranked) ?? ["", 0, () => []];
  const amountAfter = remainder(ranked, name, all);
  const brief = name === "routes" ? routesByFile(ranked) : undefined;
  return (characters) => {
    if (brief && lengthOf(brief) <= characters) {
      const note = noteRow(`lines of ${amountAfter(0)}`, name);
      return { ...whole, legend: "A file, then its routes.", rows: [...brief, note] };
    }
    const digest = characters * share >= SHORTEST_DIGEST ? digestIn(characters * share) : [];
    const kept = leading(all, characters - lengthOf(digest));
    if (digest.length + kept.length === 0) return { ...whole, rows: [] };
    const named = digest.length > 0 && (name === "models" || name === "env");
    const amount = amountAfter(kept.length);
    const rows = [...digest, ...kept, noteRow(named ? `details of ${amount}` : `${amount} left out`, name)];
    return { ...whole, legend: digest.length > 0 ? legend : whole.legend, rows };
  };
}
