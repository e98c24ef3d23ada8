// Whether something that is not read may stand in for a symbol that a change has taken away.
import { extensionOf } from "../../base/files/paths.ts";
import { classify, languageOf } from "../../languages/list.ts";
import { looseName } from "../../query/near.ts";
import { basesOf, opennessOf, ownersOf, supertypesOf } from "../../query/symbols/members.ts";
import type { Resolver } from "../../query/symbols/resolver.ts";
import { type Declared, firstLine } from "../../query/symbols/table.ts";
import { is } from "../../query/symbols/values.ts";
import { type Comparison, has, type Version } from "../comparison.ts";
import { changedTables, counterparts, spelling } from "./losses.ts";

const timesIn = (text: string, pattern: RegExp): number => text.match(new RegExp(pattern, "gm"))?.length ?? 0;

/** Whether a changed file has begun to spell a name as data, as macros and tables that make members do. */
export function isSpeltAnew({ before, after, changed }: Comparison, name: string): boolean {
  const word = name.replace(/\W+$/, "").replace(/\W/g, "\\$&");
  const asData = new RegExp(`(?:(?<![:\\w]):|["'])${word}(?![\\w.])|\\b${word}\\s*(?::(?!:)|=(?![=~>]))`);
  return [...changed.keys()].some(
    (path) =>
      classify(path)?.kind.role === "source" && timesIn(after.read(path), asData) > timesIn(before.read(path), asData),
  );
}

/** Whether a file has gained code that makes names as it is built or run, or has such code and a new table for it. */
export function makesNames(comparison: Comparison, path: string, name: string): boolean {
  const pattern = languageOf(path)?.makesNames;
  if (!pattern) return false;
  const [old = 0, now = 0] = [comparison.before, comparison.after].map(({ read }) => timesIn(read(path), pattern));
  return now > old || (now > 0 && isSpeltAnew(comparison, name));
}

/** Whether a manifest of a file's language has changed, so that a new dependency may give a name. */
export function hasNewManifest({ changed }: Comparison, path: string): boolean {
  return [...changed.keys()].some(
    (each) => classify(each)?.kind.role === "manifest" && languageOf(each) === languageOf(path),
  );
}

/** Whether a file has given way to one of its name in a language that is not read, as Java does to Kotlin. */
export function isTranslated({ before, after, changed }: Comparison, path: string): boolean {
  const stemOf = (each: string): string => each.slice(each.lastIndexOf("/") + 1, -extensionOf(each).length);
  const isUnread = (each: string): boolean => !has(before, each) && classify(each) === undefined;
  return !has(after, path) && [...changed.keys()].some((each) => isUnread(each) && stemOf(each) === stemOf(path));
}

/** Whether a model makes a member for one of its fields: `active?`, `owner_id`, `get_state_display`, `whereName`. */
export function isMadeForField({ after }: Comparison, { parent, definition }: Declared): boolean {
  const affixes = /^where(?=[A-Z])|^get_(?=\w+_display$)|[?!]$|_(?:was|changed\?|ids?|display)$/g;
  const stem = looseName(definition.name.replace(affixes, ""));
  const isAffixed = stem !== looseName(definition.name) || /[?!]$/.test(definition.name);
  const models = isAffixed ? after.map().models.filter(({ name }) => name === parent?.definition.name) : [];
  return models.some(({ fields }) => fields.some((field) => looseName(field) === stem));
}

/** Whether a changed file has begun to pass on a name from another module, or all of that module's names. */
export function mayPassOn(comparison: Comparison, name: string): boolean {
  return changedTables(comparison).some(([old, now]) => {
    const known = new Set(old.head.reexports?.map((term) => spelling(term, old)));
    const isImported = old.named.has(name) && now.head.imports?.some((each) => each.name === name);
    const isExported = now.head.exports?.some((each) => each.name === name);
    return isImported || isExported || now.head.reexports?.some((term) => !known.has(spelling(term, now)));
  });
}

function unreadBases(resolver: Resolver, type: Declared): number {
  return [...supertypesOf(resolver, type)]
    .flatMap((each) => basesOf(resolver, each))
    .filter((base) => !is("instance", base)).length;
}

/** The words of a type's decorators, annotations and attributes, with any that invites a generator. */
function marksOf({ read }: Version, type: Declared): string[] {
  const lines = read(type.file.path).split("\n", type.definition.line);
  const [head = ""] = lines
    .slice(firstLine(type) - 1)
    .join("\n")
    .split(new RegExp(`\\b${type.definition.name.replace(/\W/g, "\\$&")}\\b(?!.*\n)`));
  return head.match(/\w+/g)?.filter((word) => !/^(?:pub|public|export|final|sealed|abstract)$/.test(word)) ?? [];
}

/** Whether a member's type has gained a decorator or a library's base, or has such a base and new dependencies. */
export function hasNewSource(comparison: Comparison, member: Declared): boolean {
  const { before, after } = comparison;
  return ownersOf(before.uses.resolver, member).some((old) => {
    const { resolver } = after.uses;
    const [now] = counterparts(resolver.file(old.file.path), old);
    if (!now) return false;
    const marks = new Set(marksOf(before, old));
    return (
      marksOf(after, now).some((word) => !marks.has(word)) ||
      unreadBases(resolver, now) > unreadBases(before.uses.resolver, old) ||
      (opennessOf(resolver, now) === "library" && !now.file.head.nominal && hasNewManifest(comparison, old.file.path))
    );
  });
}
