// Overview: what the project is and what it is made of, the most informative rows first.
import { childOf, dirOf, extensionOf } from "../../base/files/paths.ts";
import { compareText, count } from "../../base/text.ts";
import type { ProjectMap } from "../../model/project-map.ts";
import { shortener } from "../budget/shorten.ts";
import { mainImports, packageDiagram } from "../diagrams/folders.ts";
import { foldersAsMermaid } from "../diagrams/mermaid.ts";
import { clipped, lengthOf, listedName, ROW_WIDTH } from "../lists.ts";
import { packagesBySize, stackOf } from "../packages.ts";
import { type Section, sectionLines, type View } from "../section.ts";
import { type Cell, linesOf, place, type Table } from "../table.ts";

const PACKAGES_SHOWN = 30;
const GUIDE = /^(?:readme|agents|claude|contributing|architecture)(?:\.\w+)?$/i;
const SUMMARY_WIDTH = 240;

/** The first sentences of the READMEs, by folder. */
function readmeSummaries({ documents }: ProjectMap): Map<string, string> {
  return new Map(documents.flatMap(({ file, summary }) => (summary ? [[dirOf(file), summary] as const] : [])));
}

/** What the project is: its README's first sentence, or else its top manifest's description. */
export function projectSummary(map: ProjectMap): string | undefined {
  const summaries = readmeSummaries(map);
  const described = map.config.packages.find(({ file, description }) => description && !file.includes("/"));
  const text = summaries.get("") ?? summaries.get(".github") ?? described?.description ?? summaries.get("docs");
  return text && clipped(text, SUMMARY_WIDTH);
}

function tally(names: readonly string[], limit: number): string {
  const counts = new Map<string, number>();
  for (const name of names) if (name !== "") counts.set(name, (counts.get(name) ?? 0) + 1);
  const sorted = [...counts].sort((a, b) => b[1] - a[1] || compareText(a[0], b[0])).slice(0, limit);
  return sorted.map(([name, amount]) => (amount === names.length ? name : `${name} ${amount}`)).join(", ");
}

function counted(items: readonly unknown[], noun: string, detail = ""): string[] {
  return items.length === 0 ? [] : [`${count(items.length, noun)}${detail && ` (${detail})`}`];
}

function byFramework(items: readonly { framework: string }[], noun: string): string[] {
  const frameworks = items.map(({ framework }) => framework);
  return counted(items, noun, tally(frameworks, 10));
}

type Fact = [topic: string, items: Extract<Cell, readonly unknown[]>];

function factTable(facts: readonly Fact[]): Table {
  return {
    columns: [
      { title: "Topic", width: 16 },
      { title: "Summary", before: ": ", wrap: ROW_WIDTH },
    ],
    rows: facts.filter(([, items]) => items.length > 0).map((cells) => ({ cells })),
  };
}

function unreadFact({ gaps }: ProjectMap): Fact {
  const unread = gaps.flatMap((gap) => gap.unread ?? []).sort((a, b) => (b.files ?? 0) - (a.files ?? 0));
  return [
    "Not read",
    [...new Set(unread.map(({ name, files }) => (files ? `${name} (${count(files, "file")})` : name)))],
  ];
}

/** In a line, counts speak for themselves. */
const topic = (map: View, name: string): string => (map.page ? name : "");

const SUMMARY_FACTS: ((map: View) => Fact)[] = [
  (map) => [topic(map, "Size"), [counted(map.files, "file", tally(map.files.map(extensionOf), 6))[0] ?? "0 files"]],
  (map) => [
    topic(map, "Serves and stores"),
    [
      ...byFramework(map.routes, "route"),
      ...byFramework(map.pages, "page"),
      ...byFramework(map.entry_points, "entry point"),
      ...byFramework(map.models, "model"),
    ],
  ],
  (map) => [
    topic(map, "Has"),
    [
      ...counted(map.types, "type"),
      ...counted(map.components, "component"),
      ...counted(map.env, "environment variable"),
      count(map.gaps.length, "gap"),
    ],
  ],
  (map) => ["Built with", stackOf(map)],
  ({ files }) => [
    "Read first",
    files.filter((file) => !file.includes("/") && GUIDE.test(file)).map((file) => place({ file })),
  ],
];

/** The project's size, what it is built with, and what to read first. */
export function summaryRows(map: View): string[] {
  return linesOf(factTable(SUMMARY_FACTS.map((fact) => fact(map))));
}

function packageTable(map: View): Table {
  const summaries = readmeSummaries(map);
  const inner = packagesBySize(map).filter(({ file }) => file.includes("/"));
  const shown = map.page ? inner : inner.slice(0, PACKAGES_SHOWN);
  const rows: Table["rows"] = shown.map(({ file, name, description, size }) => {
    const folder = childOf(dirOf(file), "");
    const about = clipped(description ?? (map.page && summaries.get(dirOf(file))) ?? "", 160);
    return { cells: [{ text: map.page ? folder : listedName(folder), file }, name ?? "", count(size, "file"), about] };
  });
  if (shown.length < inner.length)
    rows.push({ cells: [`and ${count(inner.length - shown.length, "smaller package")}: see Config`] });
  const columns = [
    { title: "Package", width: 28 },
    { title: "Name", width: 22 },
    { title: "Size", width: 10 },
  ];
  return { columns: [...columns, { title: "Description" }], rows };
}

/** The page has the summary above all its sections. */
function summaryFact(map: View): Fact {
  const summary = map.page ? undefined : projectSummary(map);
  return ["", summary ? [summary] : []];
}

const FACTS = [unreadFact, summaryFact, ...SUMMARY_FACTS];

function tables(map: View, facts = FACTS): Table[] {
  return [factTable(facts.map((fact) => fact(map))), packageTable(map)];
}

/** The section. */
export const overview: Section = {
  name: "overview",
  title: "Overview",
  legend: "To find code: `freshmap query search --raw WORDS`. `freshmap query --help` lists the other questions.",
  tables,
  lineGroups: [
    ...FACTS.map((fact) => (map: View) => linesOf(factTable([fact(map)]))),
    (map) => linesOf(packageTable(map)),
  ],
  share: 11,
  // No budget cuts what is not read, or the count of files. The summary is shown once there is room for all three.
  shorten(map) {
    const plain = { ...overview, tables: (each: View) => tables(each, [unreadFact, ...SUMMARY_FACTS]) };
    const kept = linesOf(factTable([unreadFact(map)])).length + 1;
    const least = lengthOf(sectionLines(plain, map).slice(0, kept));
    const [brief, full] = [shortener(plain, map), shortener(overview, map)];
    const needed = least + (projectSummary(map)?.length ?? 0) + 1;
    return (characters) => (characters >= needed ? full(characters) : brief(Math.max(characters, least)));
  },
  html: { legend: "" },
  diagram: {
    graph: (map) => packageDiagram(map) ?? mainImports(map),
    mermaid: (map) => foldersAsMermaid(map, packageDiagram(map)),
  },
};
