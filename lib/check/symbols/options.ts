// The calls whose options object, or a component's props, lack a key that a change has made required.
import { memoized } from "../../base/memoized.ts";
import { languageOf } from "../../languages/list.ts";
import type { OptionsReader, Requirement } from "../../model/options.ts";
import { usedName } from "../../query/index/rows.ts";
import { type Declared, type FileTable, isType } from "../../query/symbols/table.ts";
import type { Usage } from "../../query/symbols/uses.ts";
import type { Comparison, Version } from "../comparison.ts";
import type { Problem } from "../finding.ts";
import { isExpected } from "./expected.ts";
import { changedTables } from "./losses.ts";
import { isTyped } from "./ownership.ts";

/** A requirement, with the type or the function that has it. */
type Held = Requirement & { holder: Declared };

/** One version's options, read a file at a time. */
function optionsIn({ read }: Version, reader: OptionsReader) {
  return memoized((file: FileTable) => {
    const { required, given } = file.head.gap ? { required: [], given: [] } : reader(read(file.path), file.path);
    const held = required.flatMap((each): Held | [] => {
      const holder = file.symbols.find((symbol) => {
        const { line, kind, parameters, uncertainParameters } = symbol.definition;
        const fits = each.position === undefined ? isType(symbol) || kind === "type" : parameters?.[each.position];
        return line === each.line && fits && !uncertainParameters;
      });
      return holder ? { ...each, holder } : [];
    });
    return { held, given };
  });
}

/** Whether a file's declarations can require more than they did. This spares most changes a second parse. */
function mayRequireMore({ before, after }: Comparison, [old, now]: [FileTable, FileTable]): boolean {
  const shapeOf = ({ read }: Version, { path, head }: FileTable): string =>
    JSON.stringify([
      read(path).split("?").length,
      head.definitions.map((each) => [each.parameters, each.kind === "type" ? each.value : each.name]),
    ]);
  return isTyped(now.path) && old.symbols.length > 0 && shapeOf(before, old) !== shapeOf(after, now);
}

function problemsIn(comparison: Comparison, reader: OptionsReader, tables: [FileTable, FileTable][]): Problem[] {
  const { after } = comparison;
  const [past, present] = [optionsIn(comparison.before, reader), optionsIn(after, reader)];
  const usesOf = ({ holder }: Held): Usage[] =>
    after.uses.of(holder).filter(({ certainty }) => certainty === "certain");
  const isAt =
    ({ file, reference }: Usage) =>
    (each: { name: string; line: number }) =>
      each.line === reference.line && each.name === usedName(reference, file.head.definitions);
  /** The parameters that have a requirement, by themselves or through types. */
  const parametersWith = (first: Held): Held[] => {
    const all = new Set([first]);
    for (const held of all)
      for (const usage of held.position === undefined ? usesOf(held) : [])
        for (const each of present(usage.file).held) if (each.types.some(isAt(usage))) all.add(each);
    return [...all].filter(({ position }) => position !== undefined);
  };
  return tables.flatMap(([old, now]) =>
    present(now).held.flatMap((held) => {
      const formers = past(old).held.filter(
        (each) => each.holder.id === held.holder.id && each.position === held.position,
      );
      const added = held.keys.filter((key) => formers.length > 0 && !formers.some(({ keys }) => keys.includes(key)));
      return (added.length > 0 ? parametersWith(held) : []).flatMap((parameter) =>
        usesOf(parameter).flatMap((usage) =>
          present(usage.file)
            .given.filter(isAt(usage))
            .flatMap(({ position, keys, line }): Problem | [] => {
              const lacking = added.filter((key) => position === parameter.position && !keys.includes(key));
              if (lacking.length === 0) return [];
              const [place, listed] = [{ file: usage.file.path, line }, lacking.map((key) => `\`${key}\``).join(", ")];
              return {
                ...place,
                message: `\`${parameter.holder.qualified}\` now requires ${listed} in its options, and this call lacks that.`,
                cause: { file: now.path, line: held.line },
                guess: !isTyped(place.file) || isExpected(after, place),
              };
            }),
        ),
      );
    }),
  );
}

/** Those calls. */
export async function lackingOptions(comparison: Comparison): Promise<Problem[]> {
  const tables = changedTables(comparison).filter(
    (pair) => languageOf(pair[1].path)?.loadOptions && mayRequireMore(comparison, pair),
  );
  const problems: Problem[] = [];
  for (const [language, own] of Map.groupBy(tables, ([, { path }]) => languageOf(path)))
    if (language?.loadOptions) problems.push(...problemsIn(comparison, await language.loadOptions(), own));
  return problems;
}
