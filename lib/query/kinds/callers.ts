// `query callers` and `query callees`: the uses of a symbol, and the symbols that it uses.
import { count } from "../../base/text.ts";
import { isTestCode } from "../../languages/list.ts";
import { type Counted, capped, defineKind, matchLines, projectOf, TRANSITIVE, titled } from "../kind.ts";
import type { CalleeRow, UseRow, UsesFound } from "../symbols/callers.ts";
import { templateCaveats } from "../symbols/templates.ts";
import { subjectOf, symbolLine } from "./symbol.ts";

const LINES_NAMED = 6;
const TREE_ROWS = 120;
const LINKS_ARE_IMPORTS =
  "Links to a heading are not listed. `query importers` gives the documents that link to its file.";

/** Rows that differ only in their line share one. */
function grouped<Row extends UseRow>(rows: readonly Row[], label: (row: Row, lines: string) => string): string[] {
  return [...Map.groupBy(rows, (row) => `${label(row, "")} ${row.use}`).values()].flatMap((same) => {
    const lines =
      same
        .slice(0, LINES_NAMED)
        .map(({ line }) => line)
        .join(",") + (same.length > LINES_NAMED ? ",…" : "");
    return same.slice(0, 1).map((row) => `${label(row, lines)}${row.use === "call" ? "" : `  (${row.use})`}`);
  });
}

function useLines<Row extends UseRow>(
  found: Counted<UsesFound<Row>>,
  by: "target" | "of",
  label: (row: Row, lines: string) => string,
): string[] {
  const { targets, matches, total, caveats } = found;
  if (targets.length === 0) return matchLines({ ...found, matches: [] }, symbolLine, "No symbol is named");
  const noun = by === "target" ? "use" : "reference";
  const lines = targets.flatMap(({ id }) => {
    const own = matches.filter((row) => (row as UseRow & { of?: string })[by] === id);
    if (own.length === 0 && total > matches.length) return [];
    const [sure, possible] = [own.filter((row) => !row.possible), own.filter((row) => row.possible)];
    const none = caveats.length > 0 || possible.length > 0 ? `no certain ${noun} was found` : `no ${noun}s`;
    const isCut = total > matches.length && own.at(-1) === matches.at(-1) && possible.length === 0;
    return [
      `${id}: ${sure.length > 0 ? `${isCut ? "at least " : ""}${count(sure.length, noun)}` : none}`,
      ...capped(grouped(sure, label)).map((row) => `  ${row}`),
      ...titled(
        `  and ${possible.length} possible:`,
        capped(grouped(possible, label), undefined, 15).map((row) => `  ${row}`),
      ),
    ];
  });
  return capped(lines, lines.length + total - matches.length, 120);
}

/** A test file often uses a symbol dozens of times, so its uses share a row. */
function callerLabel(row: UseRow, lines: string): string {
  const holder = isTestCode(row.file) ? "" : row.in.slice(row.file.length + 1);
  return `${row.file}:${lines}  ${holder}`.trim();
}

/** The descriptor of `callers`. */
export const callers = defineKind({
  name: "callers",
  isNarrow: true,
  usage: "SYMBOL",
  help: "the calls and other uses of a function, method or class",
  example: "src/users.ts#UsersService.create",
  topics: ["symbols", "imports"],
  async answer(context, { text }) {
    const [project, { findCallers }] = [projectOf(context), await import("../symbols/callers.ts")];
    const found = await project.uses((uses) => findCallers(uses, text, project.pathOf));
    const unsure = found.matches.flatMap(({ file, possible }) => (possible ? file : []));
    const caveats = found.targets.some(({ kind }) => kind === "heading")
      ? [LINKS_ARE_IMPORTS]
      : [...found.caveats, ...templateCaveats(project, found.targets)];
    return { ...found, caveats, subject: subjectOf(text, found.targets, unsure) };
  },
  lines: (found) => useLines(found, "target", callerLabel),
});

/** The nearest of all that a symbol can run, each under the code that calls it. */
function treeLines({ targets, matches, total }: Counted<UsesFound<CalleeRow>>): string[] {
  const shown = matches.slice(0, TREE_ROWS);
  const lines = targets.flatMap(({ id }) => {
    const own = shown.filter(({ of }) => of === id);
    const called = Map.groupBy(own, ({ via, depth }) => (depth === 1 ? "" : `${via} ${depth}`));
    const under = (key: string): string[] =>
      (called.get(key) ?? []).flatMap(({ target, target_file, target_line, depth = 1, possible }) => {
        const row = `${target.slice(target_file.length + 1)}  ${target_file}:${target_line}${possible ? "  (possible)" : ""}`;
        return [row, ...under(`${target} ${depth + 1}`).map((inner) => `  ${inner}`)];
      });
    return titled(`${id} can run:`, under(""));
  });
  return capped(lines, lines.length + total - shown.length, lines.length);
}

/** The descriptor of `callees`. */
export const callees = defineKind({
  name: "callees",
  isNarrow: true,
  usage: "SYMBOL",
  help: "the project's symbols that a definition uses",
  topics: ["symbols", "imports"],
  flags: { transitive: TRANSITIVE },
  async answer(context, { text, transitive }) {
    const [project, { findCallees }] = [projectOf(context), await import("../symbols/callers.ts")];
    return project.uses((uses) => {
      const found = findCallees(uses, text, project.pathOf, transitive);
      const read = [
        ...found.targets.map(({ file }) => file),
        ...(transitive ? found.matches.map((row) => row.target_file) : []),
      ];
      const followed = [...new Set(read)].flatMap((file) => [
        file,
        ...(uses.resolver.imports.graph.get(file)?.targets ?? []),
      ]);
      return { ...found, subject: followed.length > 0 ? { files: [], followed } : subjectOf(text, []) };
    });
  },
  lines: (found) =>
    found.matches[0]?.via
      ? treeLines(found)
      : useLines<CalleeRow>(
          found,
          "of",
          ({ target, target_file, target_line }, lines) =>
            `${lines}  ${target.slice(target_file.length + 1)}  ${target_file}:${target_line}`,
        ),
});
