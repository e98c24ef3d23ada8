// A class that lacks a member which its interface or abstract base now requires.
import { holderOf } from "../../query/symbols/meaning.ts";
import { membersOf, opennessOf, ownersOf, partsOf, supertypesOf } from "../../query/symbols/members.ts";
import type { Resolver } from "../../query/symbols/resolver.ts";
import { type Declared, type FileTable, isCode, isType, isWithinSymbol } from "../../query/symbols/table.ts";
import type { Uses } from "../../query/symbols/uses.ts";
import { instanceOf, is, scopeOf } from "../../query/symbols/values.ts";
import type { Comparison } from "../comparison.ts";
import type { Problem, Rule } from "../finding.ts";
import { changedTables, counterparts, spelling } from "../symbols/losses.ts";
import { codeLanguageOf, isTyped, wordCount } from "../symbols/ownership.ts";

const isRequired = ({ definition }: Declared): boolean =>
  definition.abstract === true && !definition.optional && definition.kind !== "class";

/** A member by what its implementations must match. Where methods are not checked by their parameters, that is its name. */
function contractOf({ definition, file }: Declared): string {
  const isExact = isTyped(file.path) && !file.head.exports;
  return isExact && definition.parameters ? `${definition.name}/${definition.parameters.length}` : definition.name;
}

function implementsMember(member: Declared, required: Declared): boolean {
  const isComparable = member.definition.parameters && required.definition.parameters;
  return !isRequired(member) && (!isComparable || contractOf(member) === contractOf(required));
}

/** Whether a type has a member that meets a requirement, of its own or by inheritance. */
function provides(resolver: Resolver, type: Declared, required: Declared): boolean {
  const { name } = required.definition;
  const own = membersOf(resolver, instanceOf(type), name).flatMap((each) => (is("symbol", each) ? each.symbol : []));
  const inherited = [...supertypesOf(resolver, type)].flatMap(({ file, id }) =>
    (file.named.get(name) ?? []).filter(({ parent }) => parent?.id === id),
  );
  return [...own, ...inherited].some((member) => implementsMember(member, required));
}

/** An interface that is merged into a class says what the class has, and not what it must write. */
const requiresNothing = ({ definition }: Declared): boolean =>
  definition.abstract === true || definition.kind === "interface";

/** What a type's declared bases require of it and it lacks. An extension answers only for the bases that it adds. */
function lackingIn(resolver: Resolver, type: Declared): Declared[] {
  const { kind, bases = [] } = type.definition;
  if (!/^(?:class|enum|extension)$/.test(kind) || partsOf(resolver, type).some(requiresNothing)) return [];
  // A type that embeds an interface, in place of declaring it, has all of its methods.
  if (type.file.head.plainMethods) return [];
  const direct = bases
    .flatMap((base) => resolver.evaluate(base, scopeOf(type)))
    .flatMap((base) => (is("instance", base) ? base.type : []));
  const supertypes =
    kind === "extension" ? direct : [...supertypesOf(resolver, type)].filter(({ id }) => id !== type.id);
  return supertypes
    .flatMap(({ children }) => children.filter(isRequired))
    .filter(
      (required) =>
        !provides(resolver, type, required) &&
        !type.children.some(
          (each) => each.definition.name === required.definition.name && implementsMember(each, required),
        ),
    );
}

/** A file's types whose members or bases differ. */
function reshaped(old: FileTable, now: FileTable): Declared[] {
  const shapeOf = (type: Declared | undefined): string =>
    JSON.stringify(
      type && [
        type.definition.abstract,
        spelling(["either", type.definition.bases ?? []], type.file),
        type.children.map((each) => [contractOf(each), isRequired(each)]),
      ],
    );
  return now.symbols
    .filter(isType)
    .filter((type) => !counterparts(old, type).some((each) => shapeOf(each) === shapeOf(type)));
}

/** Some types and their subtypes, each with all its parts. */
function withSubtypes({ resolver }: Uses, types: readonly Declared[]): Set<Declared> {
  const subtypes = types.flatMap((type) => [...resolver.hierarchy.below(type)]);
  return new Set([
    ...types,
    ...subtypes.flatMap((type) => partsOf(resolver, type).filter((part) => part.definition.bases)),
  ]);
}

function problemOf(
  { before, after, changed }: Comparison,
  type: Declared,
  required: Declared,
  guess: boolean,
): Problem {
  const place = { file: type.file.path, line: type.definition.line };
  const { name, line, signature } = required.definition;
  const wasRequired = counterparts(before.uses.resolver.file(required.file.path), required).some(
    (each) => isRequired(each) && contractOf(each) === contractOf(required),
  );
  const [lost] = before.uses.resolver
    .named(name)
    .filter(
      (each) =>
        changed.has(each.file.path) &&
        !isRequired(each) &&
        !counterparts(after.uses.resolver.file(each.file.path), each).some(
          (same) => contractOf(same) === contractOf(each),
        ),
    );
  const cause = !wasRequired
    ? { file: required.file.path, line }
    : lost
      ? { file: lost.file.path, line: lost.definition.line }
      : place;
  const message = `\`${type.definition.name}\` lacks \`${signature}\`, which \`${required.parent?.definition.name}\` ${wasRequired ? "" : "now "}requires.`;
  return { ...place, message, cause, guess };
}

function declaredProblems(comparison: Comparison, types: readonly Declared[]): Problem[] {
  const [before, after] = [comparison.before.uses, comparison.after.uses];
  // Only a type that requires something, or inherits a requirement, can leave a subtype lacking.
  const bound = types.filter(
    (type) =>
      [...supertypesOf(after.resolver, type)].some(({ children }) => children.some(isRequired)) ||
      type.definition.kind === "extension",
  );
  return [...withSubtypes(after, bound)].flatMap((type) => {
    const lacking = lackingIn(after.resolver, type);
    if (lacking.length === 0) return [];
    const formers = counterparts(before.resolver.file(type.file.path), type);
    const known = new Set(formers.flatMap((each) => lackingIn(before.resolver, each)).map(contractOf));
    const openness = opennessOf(after.resolver, type);
    const { kind } = type.definition;
    // A library's class may give a member, where its interface would not. By custom, one of those starts with I in C#.
    const isSubclass = /\bextends\b|[:(]\s*(?!I[A-Z])[A-Z]/.test(type.definition.signature);
    const isChecked = isTyped(type.file.path);
    // Where no compiler checks, a class that leaves members to its own subclasses need not say so.
    if (!isChecked && (known.size > 0 || after.resolver.hierarchy.below(type).size > 0)) return [];
    return lacking
      .filter(
        (required) =>
          !known.has(contractOf(required)) &&
          !codeLanguageOf(type.file.path)?.builtInMembers?.test(required.definition.name),
      )
      .map((required) => {
        const { name } = required.definition;
        const isCommon =
          wordCount(name) < (isSubclass ? 3 : 2) || codeLanguageOf(type.file.path)?.libraryNames?.test(name) === true;
        const mayInherit = openness === "library" && kind !== "extension" && (isCommon || formers.length === 0);
        // Each constant of an enum may have a body of its own.
        const isInConstants = kind === "enum" && type.file.named.get(name)?.some((each) => isWithinSymbol(each, type));
        return problemOf(comparison, type, required, openness === "dynamic" || mayInherit || isInConstants === true);
      });
  });
}

/** Whether a type is made by a function that returns an interface, or is given to a variable of that interface. */
function isUsedAs(uses: Uses, type: Declared, contract: Declared): boolean {
  return uses.of(type).some((usage) => {
    const holder = holderOf(usage);
    return (
      holder &&
      (usage.reference.use === "call" || holder.definition.kind === "variable") &&
      uses.resolver
        .evaluate(holder.definition.value, scopeOf(holder))
        .some((each) => is("instance", each) && each.type === contract)
    );
  });
}

/** The types that met an interface by having its methods, without declaring it, and no longer do. */
function structuralProblems(comparison: Comparison, tables: readonly [FileTable, FileTable][]): Problem[] {
  const [before, after] = [comparison.before.uses, comparison.after.uses];
  const methodsOf = (resolver: Resolver, type: Declared): Declared[] =>
    [...supertypesOf(resolver, type)].flatMap(({ children }) => children.filter(isRequired));
  const differing = tables.flatMap(([old, now]) =>
    [
      [old, now],
      [now, old],
    ].flatMap(([one, other]) =>
      (one?.head.plainMethods ? one.symbols : []).filter(
        (each) => isCode(each) && !counterparts(other, each).some((same) => contractOf(same) === contractOf(each)),
      ),
    ),
  );
  const namesakes = differing.flatMap((each) => [each, ...before.resolver.named(each.definition.name)]);
  const contracts = new Set(
    namesakes.flatMap((each) =>
      each.parent && isRequired(each) ? counterparts(before.resolver.file(each.file.path), each.parent) : [],
    ),
  );
  return [...contracts].flatMap((old) => {
    const [now] = counterparts(after.resolver.file(old.file.path), old);
    const wanted = methodsOf(before.resolver, old);
    const candidates = before.resolver
      .named(wanted[0]?.definition.name ?? "")
      .filter(({ definition }) => definition.owner !== undefined);
    return [...new Set(candidates.flatMap((each) => ownersOf(before.resolver, each)))].flatMap((former) => {
      const [type] = counterparts(after.resolver.file(former.file.path), former);
      if (!now || !type || !wanted.every((each) => provides(before.resolver, former, each))) return [];
      const lacking = methodsOf(after.resolver, now).filter((each) =>
        membersOf(after.resolver, instanceOf(type), each.definition.name).every(
          (member) => is("symbol", member) && !isRequired(member.symbol) && !implementsMember(member.symbol, each),
        ),
      );
      const isSure = lacking.length > 0 && isUsedAs(after, type, now);
      return isSure || wanted.length > 1 ? lacking.map((each) => problemOf(comparison, type, each, !isSure)) : [];
    });
  });
}

/** The rule. */
export const missingMember: Rule = {
  name: "missing-member",
  severity: "error",
  description: "A class that lacks a member which its interface or abstract base now requires.",
  ofChange(comparison) {
    const tables = changedTables(comparison);
    const types = tables.flatMap(([old, now]) => reshaped(old, now));
    return [...declaredProblems(comparison, types), ...structuralProblems(comparison, tables)];
  },
};
