// Overview: what the project is made of, the most informative rows first.
import { dirOf, extensionOf } from "../../base/files/paths.ts";
import { compareText, count } from "../../base/text.ts";
import type { Package, ProjectMap } from "../../model/project-map.ts";
import { clipped, listedName, packed } from "../lists.ts";
import type { Section } from "../section.ts";
import { stackOf } from "../stack.ts";
import { packagesBySize } from "./config.ts";

const PACKAGES_SHOWN = 30;
const GUIDE = /^(?:readme|agents|claude|contributing|architecture)(?:\.\w+)?$/i;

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

function packageRow({ file, name, description, size }: Package & { size: number }): string[] {
  const about = description ? clipped(description, 160) : "";
  if (!file.includes("/")) return about ? [about] : [];
  return [[listedName(`${dirOf(file)}/`), name, count(size, "file"), about].filter(Boolean).join("  ")];
}

/** The languages and frameworks that are not read. These rows come first, and no budget cuts them. */
export function unreadRows({ gaps }: ProjectMap): string[] {
  const unread = gaps.flatMap((gap) => gap.unread ?? []).sort((a, b) => (b.files ?? 0) - (a.files ?? 0));
  return packed("Not read: ", [
    ...new Set(unread.map(({ name, files }) => (files ? `${name} (${count(files, "file")})` : name))),
  ]);
}

/** The project's size, what it is built with, and what to read first. */
export function summaryRows(map: ProjectMap): string[] {
  const extensions = tally(map.files.map(extensionOf), 6);
  const counts = [
    [`${count(map.files.length, "file")}${extensions && ` (${extensions})`}`],
    [
      ...byFramework(map.routes, "route"),
      ...byFramework(map.pages, "page"),
      ...byFramework(map.entry_points, "entry point"),
      ...byFramework(map.models, "model"),
    ],
    [
      ...counted(map.types, "type"),
      ...counted(map.components, "component"),
      ...counted(map.env, "environment variable"),
      count(map.gaps.length, "gap"),
    ],
  ];
  return [
    ...counts.flatMap((row) => packed("", row)),
    ...packed("Built with: ", stackOf(packagesBySize(map))),
    ...packed(
      "Read first: ",
      map.files.filter((file) => !file.includes("/") && GUIDE.test(file)),
    ),
  ];
}

function overviewRows(map: ProjectMap): string[] {
  const packages = packagesBySize(map);
  const unlisted = packages.length - PACKAGES_SHOWN;
  return [
    ...unreadRows(map),
    ...summaryRows(map),
    ...packages.slice(0, PACKAGES_SHOWN).flatMap(packageRow),
    ...(unlisted > 0 ? [`and ${count(unlisted, "smaller package")}: see Config`] : []),
  ];
}

/** The section. */
export const overview: Section = {
  name: "overview",
  title: "Overview",
  legend: "To find code: `freshmap query search --raw WORDS`. `freshmap query --help` lists the other questions.",
  rows: overviewRows,
  share: 11,
  html: { widths: [] },
};
