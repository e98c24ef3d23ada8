// A call that fitted a function's old parameters, and does not fit its new ones.
import { count } from "../../base/text.ts";
import type { Parameter } from "../../model/symbols.ts";
import { type Misfit, misfitOfCall, overloadsOf } from "../../query/symbols/arguments.ts";
import { meaningOf, type Site } from "../../query/symbols/meaning.ts";
import { opennessOf, ownersOf } from "../../query/symbols/members.ts";
import type { Resolver } from "../../query/symbols/resolver.ts";
import { type Declared, type FileTable, isCode, isType } from "../../query/symbols/table.ts";
import type { Usage } from "../../query/symbols/uses.ts";
import type { Comparison } from "../comparison.ts";
import type { Problem, Rule } from "../finding.ts";
import { targetsOf } from "../symbols/absence.ts";
import { newCalls } from "../symbols/additions.ts";
import { isExpected } from "../symbols/expected.ts";
import { changedTables, counterparts } from "../symbols/losses.ts";
import { lackingOptions } from "../symbols/options.ts";
import { codeLanguageOf, isTyped, matchByName, namesakesFor } from "../symbols/ownership.ts";

function parameterText({ name, optional, variadic, only }: Parameter): string {
  return `${variadic ? "..." : ""}${name}${only === "keyword" ? ":" : ""}${optional && !variadic ? "?" : ""}`;
}

/** The parameters of each of a symbol's overloads. */
function parameterLists(resolver: Resolver, symbol: Declared): string {
  const lists = overloadsOf(resolver, symbol).map(({ definition }) => definition.parameters?.map(parameterText) ?? []);
  return [...new Set(lists.map((list) => `(${list.join(", ")})`))].join(" or ") || "()";
}

/** What a call of a symbol depends on within its own file. A class has its constructors' parameters. */
function shapeOf(symbols: readonly Declared[]): string {
  const constructors = symbols.flatMap(({ children }) =>
    children.filter((each) => each.definition.kind === "constructor"),
  );
  return JSON.stringify(
    [...symbols, ...constructors].map(({ definition }) => [
      definition.uncertainParameters,
      definition.parameters?.map(({ value: _, ...rest }) => rest),
    ]),
  );
}

/** A file's functions and classes whose parameters differ, each with its earlier self. That may be in another file. */
function reshaped({ before, after, changed }: Comparison, old: FileTable, now: FileTable): [Declared, Declared][] {
  const callable = now.symbols.filter(
    (each) => isType(each) || (isCode(each) && each.definition.kind !== "constructor"),
  );
  return [...Map.groupBy(callable, ({ id }) => id).values()].flatMap((overloads): [Declared, Declared][] => {
    const [symbol] = overloads;
    if (!symbol) return [];
    const hasMoved = (each: Declared): boolean =>
      each.qualified === symbol.qualified &&
      changed.has(each.file.path) &&
      counterparts(after.uses.resolver.file(each.file.path), each).length === 0;
    const stayed = counterparts(old, symbol);
    const formers = stayed.length > 0 ? stayed : before.uses.resolver.named(symbol.definition.name).filter(hasMoved);
    return formers[0] && shapeOf(formers) !== shapeOf(overloads) ? [[formers[0], symbol]] : [];
  });
}

function complaint({ kind, names }: Misfit, { reference }: Site): string {
  const { count: given = 0, keywords = [] } = reference.arguments ?? {};
  const listed = names.map((name) => `\`${name}\``).join(", ");
  if (kind === "extra") return `gives ${count(given + keywords.length, "argument")}`;
  return kind === "missing" ? `lacks ${listed}` : `still gives ${listed}`;
}

/** How surely a call means a symbol. A call through an interface is held to the interface's parameters. */
function verdict({ after }: Comparison, usage: Usage, callee: Declared): "sure" | "likely" | undefined {
  const { resolver } = after.uses;
  const { path } = usage.file;
  const targets = targetsOf(resolver, usage);
  const namesakes = namesakesFor(resolver, callee.definition.name, path);
  if (usage.file.head.overloads) {
    // A call that fits no method of the project's goes on to an extension, or to an overload in a library's base.
    const isExtended = namesakes.some((each) => each.definition.owner && !misfitOfCall(resolver, usage, each));
    const isOpen = ownersOf(resolver, callee).some((owner) => opennessOf(resolver, owner));
    if (isExtended || (isOpen && codeLanguageOf(path)?.libraryNames?.test(callee.definition.name))) return "likely";
  }
  if (usage.certainty === "certain") return "sure";
  if (targets.length > 0) {
    if (targets.every((each) => misfitOfCall(resolver, usage, each))) return "sure";
    return isTyped(path) ? undefined : "likely";
  }
  return namesakes.every((each) => misfitOfCall(resolver, usage, each)) ? matchByName(after, usage, callee) : undefined;
}

function problemsWith(comparison: Comparison, old: Declared, now: Declared): Problem[] {
  const [before, after] = [comparison.before.uses, comparison.after.uses];
  const callees = isType(now) ? overloadsOf(after.resolver, now).filter(({ file }) => file === now.file) : [];
  const [first = now] = callees;
  const change = `\`${now.qualified}\` took ${parameterLists(before.resolver, old)} and now takes ${parameterLists(after.resolver, now)}`;
  return [...new Set([first, now])]
    .flatMap((callee) => after.of(callee))
    .flatMap((usage): Problem[] => {
      const misfit = usage.reference.use === "call" && misfitOfCall(after.resolver, usage, now);
      const sureness = misfit && !misfitOfCall(before.resolver, usage, old) && verdict(comparison, usage, now);
      if (!misfit || !sureness) return [];
      const place = { file: usage.file.path, line: usage.reference.line };
      return [
        {
          ...place,
          message: `${change}, but this call ${complaint(misfit, usage)}.`,
          cause: { file: now.file.path, line: first.definition.line },
          guess: sureness === "likely" || misfit.tolerated || isExpected(comparison.after, place),
        },
      ];
    });
}

/** The new calls that surely mean one of the project's functions, and do not fit it. */
function newMisfits(comparison: Comparison): Problem[] {
  const { uses } = comparison.after;
  return newCalls(comparison).flatMap((site) => {
    const [[target, certainty] = [], other] = meaningOf(uses.resolver, site).found;
    const misfit = target && certainty === "certain" && !other && misfitOfCall(uses.resolver, site, target);
    const place = { file: site.file.path, line: site.reference.line };
    if (!misfit || misfit.tolerated || isExpected(comparison.after, place)) return [];
    // A library's base may have another overload.
    const isInherited =
      site.file.head.overloads && ownersOf(uses.resolver, target).some((each) => opennessOf(uses.resolver, each));
    if (isInherited || verdict(comparison, { ...site, target, certainty }, target) !== "sure") return [];
    const message = `\`${target.qualified}\` takes ${parameterLists(uses.resolver, target)}, but this call ${complaint(misfit, site).replace("still ", "")}.`;
    return { ...place, message, cause: place };
  });
}

/** The rule. */
export const wrongArguments: Rule = {
  name: "wrong-arguments",
  severity: "error",
  description:
    "A call that by its count, keywords or options no longer fits its function's parameters, or a new one that does not.",
  async ofChange(comparison) {
    const broken = changedTables(comparison)
      .flatMap(([old, now]) => reshaped(comparison, old, now))
      .flatMap(([old, now]) => problemsWith(comparison, old, now));
    const isTold = ({ file, line }: Problem): boolean =>
      broken.some((each) => each.file === file && each.line === line);
    const others = [...newMisfits(comparison), ...(await lackingOptions(comparison))];
    return [...broken, ...others.filter((each) => !isTold(each))];
  },
};
