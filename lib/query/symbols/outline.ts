// The outline of a file or a folder.

import { LANGUAGE_NAMES } from "../../analysis/language-names.ts";
import { extensionOf, isWithin } from "../../base/files/paths.ts";
import { mayBeScript } from "../../languages/list.ts";
import { caveatsOf } from "../caveats.ts";
import { similarFiles } from "../importers.ts";
import { hasSymbols } from "../index/extract.ts";
import { type Declared, rowOf, type SymbolRow, type SymbolTable } from "./table.ts";

/** A symbol, and how many others it is within. */
export type OutlineRow = SymbolRow & { depth: number };

/** An outline. `known` is false if the map has no such file or folder, and `near` then has similar ones. */
export interface Outline {
  known: boolean;
  matches: OutlineRow[];
  near: { file: string }[];
  caveats: string[];
}

function depthOf({ parent }: Declared): number {
  return parent ? depthOf(parent) + 1 : 0;
}

/** The symbols of the file at a path, or the top-level ones of each file under it. */
export function outlineOf(table: SymbolTable, paths: readonly string[], path: string): Outline {
  const wanted = path.normalize();
  const files = paths.filter((each) => isWithin(wanted, each.normalize()));
  if (files.length === 0) return { known: false, matches: [], near: similarFiles(paths, path), caveats: [] };
  const isFile = files[0]?.normalize() === wanted;
  const matches = files.flatMap((each) =>
    (table.file(each)?.symbols ?? [])
      .filter(({ definition }) => !definition.generated)
      .map((symbol) => ({ ...rowOf(symbol), depth: depthOf(symbol) }))
      .filter(({ depth }) => isFile || depth === 0)
      .sort((a, b) => a.line - b.line || a.depth - b.depth),
  );
  const gaps = files.flatMap((file) => {
    const isRead = mayBeScript(file) ? Boolean(table.file(file)?.symbols.length) : hasSymbols(file);
    const isUnread = !isRead && (isFile || LANGUAGE_NAMES.has(extensionOf(file)));
    const reason = isUnread ? "not parsed: symbols are not read from such files" : table.file(file)?.head.gap;
    return reason ? { file, line: null, reason } : [];
  });
  const caveats = caveatsOf({ gaps }, ["symbols"]);
  return { known: true, matches, near: [], caveats };
}
