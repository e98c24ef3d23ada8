// Whether a name can only be the project's, or a library may own it too.
import type { Language } from "../../analysis/language.ts";
import { hostOf, languageOf } from "../../languages/list.ts";
import { usedName } from "../../query/index/rows.ts";
import { holderOf, type Site } from "../../query/symbols/meaning.ts";
import { ownersOf } from "../../query/symbols/members.ts";
import type { Resolver } from "../../query/symbols/resolver.ts";
import { type Declared, firstLine, isWithinSymbol } from "../../query/symbols/table.ts";
import type { Version } from "../comparison.ts";

/** The language whose names a file uses. A template uses those of the code that renders it. */
export function codeLanguageOf(path: string): Language | undefined {
  return hostOf(path) ?? languageOf(path);
}

/** Whether a compiler holds a file's uses of members to the types that are declared. */
export function isTyped(path: string): boolean {
  return !hostOf(path) && languageOf(path)?.isTyped?.(path) === true;
}

/** How many words a name has. The more, the less likely a library is to share it. */
export function wordCount(name: string): number {
  return name.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{Lo}{1,2}/gu)?.length ?? 0;
}

/** The symbols with a name, in the language of a file. */
export function namesakesFor(resolver: Resolver, name: string, path: string): Declared[] {
  return resolver.named(name).filter(({ file }) => codeLanguageOf(file.path) === codeLanguageOf(path));
}

/** Whether a member says that it overrides another, or implements a trait's. */
export function saysOverride({ read }: Version, member: Declared): boolean {
  const { file, definition, parent } = member;
  const head = read(file.path)
    .split("\n", definition.line)
    .slice(firstLine(member) - 1)
    .join("\n");
  const isMarked = /\boverride\b/i.test(head.slice(0, head.lastIndexOf(definition.name)));
  return isMarked || (parent?.definition.kind === "extension" && parent.definition.bases !== undefined);
}

/** Whether a member says that it overrides another, or wraps a namesake: its own body calls that name on something. */
export function standsForAnother(version: Version, member: Declared): boolean {
  const { file, definition } = member;
  const { resolver } = version.uses;
  if (saysOverride(version, member)) return true;
  const namesakes = resolver.body(file).named(definition.name);
  return namesakes.some((reference) => {
    const { term } = reference;
    const isOnSelf =
      typeof term !== "object" ||
      term[0] !== "get" ||
      JSON.stringify(term[1]).match(/^\["(?:instance|generic)",(?:\["symbol"|"this")/);
    return !isOnSelf && isWithinSymbol(holderOf({ file, reference }), member);
  });
}

/** Whether a file imports a member's file or names its type, so that a value of that type can well be there. */
function isAcquainted(resolver: Resolver, { file }: Site, member: Declared): boolean {
  const body = resolver.body(file);
  return (
    file.path === member.file.path ||
    resolver.imports.importersOf(member.file.path).includes(file.path) ||
    ownersOf(resolver, member).some(({ definition }) => body.named(definition.name).length > 0)
  );
}

/** How surely a use on an unknown receiver means a member that is the project's only one of that name. */
export function matchByName(version: Version, site: Site, member: Declared): "sure" | "likely" | undefined {
  const name = usedName(site.reference, site.file.head.definitions) ?? "";
  if (codeLanguageOf(site.file.path)?.builtInMembers?.test(name)) return undefined;
  const weight = wordCount(name) + Number(isAcquainted(version.uses.resolver, site, member));
  return weight < 2 ? undefined : weight > 2 && !standsForAnother(version, member) ? "sure" : "likely";
}
