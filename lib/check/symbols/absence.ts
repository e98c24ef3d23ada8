// Whether a use finds nothing, and how far that can be trusted.
import { isTerm } from "../../analysis/extract/terms.ts";
import { FOREIGN, type Term } from "../../model/symbols.ts";
import { holderOf, meaningOf, type Site } from "../../query/symbols/meaning.ts";
import { membersOf, opennessOf } from "../../query/symbols/members.ts";
import type { Resolver } from "../../query/symbols/resolver.ts";
import { type Declared, type FileTable, isType } from "../../query/symbols/table.ts";
import { is, isOwn, type Referent } from "../../query/symbols/values.ts";

const MAX_BARRELS = 3;

/** Why a name is not found, from the surest to the least sure. */
const ABSENCES = [
  /** A module or a namespace lacks it. */
  "module",
  /** A type, all of whose bases are the project's, lacks it. */
  "type",
  /** No scope has a bare name. */
  "scope",
  /** A type lacks it but has a base from a library, or a module lacks it but passes on all of a library's names. */
  "library",
  /** A type lacks it but answers for any name, or only a namesake that is not in scope was found. */
  "dynamic",
  /** Nothing is known of its receiver. */
  "unknown",
  /** Its receiver is not the project's. */
  "foreign",
] as const;

/** One of them. */
export type Absence = (typeof ABSENCES)[number];

function absenceFromType(resolver: Resolver, type: Declared): Absence {
  return opennessOf(resolver, type) ?? "type";
}

/** Whether a file exports a name that stands for nothing, there or at the end of the barrels that pass it on. */
function exportsNothingAs(resolver: Resolver, file: FileTable, name: string, barrels = MAX_BARRELS): boolean {
  const { exports = [], imports = [], reexports = [] } = file.head;
  const isLackingIn = (module: Term, wanted: string, isNamed: boolean): boolean =>
    resolver.evaluate(module, { file, at: undefined }).some((each) => {
      if (!is("module", each) || barrels === 0) return false;
      const files = each.paths.flatMap((path) => resolver.file(path) ?? []);
      const isAbsent = isNamed && files.length > 0 && membersOf(resolver, each, wanted).length === 0;
      return isAbsent || files.some((next) => exportsNothingAs(resolver, next, wanted, barrels - 1));
    });
  const listed = exports.find((each) => each.name === name)?.term;
  if (listed === undefined) return reexports.some((module) => isLackingIn(module, name, false));
  const term = typeof listed === "string" ? imports.find((each) => each.name === listed)?.term : listed;
  return term === undefined || (isTerm("get", term) && isLackingIn(term[1], term[2], true));
}

function absenceFrom(resolver: Resolver, receiver: Referent, name: string): Absence | undefined {
  const members = membersOf(resolver, receiver, name);
  if (is("module", receiver)) {
    // A module with no default export stands for its own.
    if (members.every((member) => member === receiver)) return "module";
    if (members.some(isOwn)) return undefined;
    const files = receiver.paths.flatMap((path) => resolver.file(path) ?? []);
    if (files.some((file) => exportsNothingAs(resolver, file, name))) return "module";
    // In CommonJS, a class can be the module itself.
    const isWhole = files.some(({ head }) => head.reexports?.some((term) => isTerm("symbol", term)));
    const [whole] = isWhole ? membersOf(resolver, receiver, "default") : [];
    if (is("symbol", whole) && isType(whole.symbol)) return absenceFromType(resolver, whole.symbol);
    const binds = ({ head }: FileTable): boolean =>
      (head.exports ?? head.imports ?? []).some((each) => each.name === name);
    const isOpen = files.length > 0 && files.every((file) => file.head.reexports?.length && !binds(file));
    return isOpen && members.every((member) => member === FOREIGN) ? "library" : undefined;
  }
  if (members.some((member) => typeof member === "object")) return undefined;
  if (is("namespace", receiver)) return "module";
  if (is("instance", receiver)) return absenceFromType(resolver, receiver.type);
  if (is("super", receiver)) return absenceFromType(resolver, receiver.of.type);
  if (is("symbol", receiver)) return isType(receiver.symbol) ? absenceFromType(resolver, receiver.symbol) : "unknown";
  if (is("object", receiver)) return members.length === 0 ? "type" : "unknown";
  return receiver === FOREIGN || typeof receiver === "object" ? "foreign" : "unknown";
}

/** The type whose members a bare name may mean. */
export function typeAround(site: Site): Declared | undefined {
  let type = site.file.head.implicitThis ? holderOf(site) : undefined;
  while (type && !isType(type)) type = type.parent;
  return type;
}

/** The symbols that a use surely means, or may mean by its receiver's type. */
export function targetsOf(resolver: Resolver, site: Site): Declared[] {
  return [...meaningOf(resolver, site).found].flatMap(([symbol, how]) => (how === "unsettled" ? [] : symbol));
}

/** Why a use finds nothing, or undefined if it finds something. A bare name `wasMember` of the type around it. */
export function absenceOf(resolver: Resolver, site: Site, wasMember: boolean): Absence | undefined {
  const { term } = site.reference;
  const scope = { file: site.file, at: holderOf(site) };
  if (isTerm("get", term)) {
    if (resolver.evaluate(term, scope).some((value) => is("symbol", value))) return undefined;
    const receivers = resolver.opened(resolver.receivers(term[1], scope));
    // A path that leads to one of the project's modules is not also a library's, whatever a glob import may give.
    const isModule = receivers.some((each) => is("module", each));
    const absences = receivers.flatMap((each) =>
      isModule && each === FOREIGN ? [] : [absenceFrom(resolver, each, term[2])],
    );
    return absences.includes(undefined) ? undefined : ABSENCES.findLast((absence) => absences.includes(absence));
  }
  if (typeof term !== "string") return undefined;
  const found = resolver.evaluate(term, scope).filter((value) => typeof value === "object");
  if (found.some((value) => !is("symbol", value) || !value.possible)) return undefined;
  const type = wasMember ? typeAround(site) : undefined;
  return type ? absenceFromType(resolver, type) : found.length > 0 ? "dynamic" : "scope";
}

/** Whether a use is of a member, and all that is before its dot is the project's. */
export function hasOwnReceiver(resolver: Resolver, site: Site): boolean {
  const { term } = site.reference;
  const receivers = isTerm("get", term) ? resolver.receivers(term[1], { file: site.file, at: holderOf(site) }) : [];
  return receivers.length > 0 && resolver.opened(receivers).every((each) => !isBlind(absenceFrom(resolver, each, "")));
}

/** Whether an absence says only that the receiver is not known to be the project's. */
export function isBlind(absence: Absence | undefined): boolean {
  return absence === "unknown" || absence === "foreign";
}
