// What has taken the place of a symbol that is gone.
import { looseName, nameDistance } from "../../query/near.ts";
import { type Declared, firstLine, isTopLevel } from "../../query/symbols/table.ts";
import type { Comparison } from "../comparison.ts";
import { counterparts } from "./losses.ts";

/** A symbol's likely successor. It is `renamed` if its head is the same but for its name. */
export interface Successor {
  symbol: Declared;
  how: "moved" | "renamed" | "replaced";
}

const holderName = ({ qualified, definition }: Declared): string => qualified.slice(0, -definition.name.length);
const headOf = ({ definition }: Declared): string => definition.signature.replace(definition.name, "");
const heightOf = (symbol: Declared): number => symbol.definition.endLine - firstLine(symbol);

/** The symbol that a change has put in the place of one that it took away, if there seems to be one. */
export function successorOf({ before, after, changed }: Comparison, old: Declared): Successor | undefined {
  const { name, kind, line } = old.definition;
  const isNew = (symbol: Declared): boolean =>
    counterparts(before.uses.resolver.file(symbol.file.path), symbol).length === 0;
  const moved = after.uses.resolver
    .named(name)
    .find((each) => changed.has(each.file.path) && isTopLevel(each) === isTopLevel(old) && isNew(each));
  if (moved) return { symbol: moved, how: "moved" };
  const home = after.uses.resolver.file(old.file.path);
  // A type that has a file of its own is renamed with that file.
  const files = home ? [home] : [...changed.keys()].flatMap((path) => after.uses.resolver.file(path) ?? []);
  const added = files
    .flatMap(({ symbols }) => symbols)
    .filter((each) => each.definition.kind === kind && holderName(each) === holderName(old) && isNew(each))
    .filter(({ definition }) => definition.generated === old.definition.generated && !definition.name.startsWith("__"))
    .sort((a, b) => Math.abs(a.definition.line - line) - Math.abs(b.definition.line - line));
  const isSimilar = (each: Declared): boolean => nameDistance(looseName(name), looseName(each.definition.name)) < 1;
  const alike = added.filter((each) => headOf(each) === headOf(old) && heightOf(each) === heightOf(old));
  const renamed = alike.find(isSimilar) ?? (home || heightOf(old) > 2 ? alike[0] : undefined);
  if (renamed) return { symbol: renamed, how: "renamed" };
  const replaced = added.find(isSimilar) ?? added.find((each) => home && each.definition.line === line);
  return replaced && { symbol: replaced, how: "replaced" };
}
