// A symbol or a file that has lost its last use.

import { baseOf } from "../../base/files/paths.ts";
import { memoized } from "../../base/memoized.ts";
import { classify, languageOf } from "../../languages/list.ts";
import type { Site } from "../../model/project-map.ts";
import { pathsOf } from "../../patch/resolve-map.ts";
import { holderOf } from "../../query/symbols/meaning.ts";
import { type Declared, type FileTable, isTopLevel, isWithinSymbol } from "../../query/symbols/table.ts";
import type { Comparison, Version } from "../comparison.ts";
import type { Problem, Rule } from "../finding.ts";
import { changedTables, counterparts } from "../symbols/losses.ts";
import { Reach } from "../symbols/reached.ts";

/** The files that may name code in text: settings, templates, scripts. Documents only describe it. */
const NAMES_CODE =
  /\.(?:json|ya?ml|toml|xml|ini|cfg|properties|html?|sh|erb|haml|slim|twig|j2|jinja2?|tmpl|hbs|ejs|razor|cshtml|xaml|mdx|graphql|gradle|csproj)$|(?:^|\/)[A-Z]\w*file$/;
const NOT_WRITTEN = /(?:^|\/)(?:locales?|i18n|translations?|fixtures|\w*cassettes)\/|lock\.\w+$/;
const WORD = /[\p{L}_$][\p{L}\d_$]*/gu;

/** Whether any code uses a symbol, other than its own. */
function isNamed({ uses }: Version, symbol: Declared): boolean {
  const { name } = symbol.definition;
  // A use of its name in another file is taken at its word, as it may reach the symbol in a way that is not followed.
  const isElsewhere = uses.resolver.pathsWith("uses", name).some((path) => path !== symbol.file.path);
  if (isElsewhere && uses.resolver.named(name).every((each) => each.id === symbol.id || !isTopLevel(symbol)))
    return true;
  return uses.of(symbol).some((usage) => !isWithinSymbol(holderOf(usage), symbol));
}

/** Returns the function that says whether a file other than a symbol's own spells a word, or that one does in a string. */
function mentionFinder({ sources, read }: Version, inSource: boolean): (word: string, home: string) => boolean {
  const homes = memoized(() => {
    const found = new Map<string, string | null>();
    const isRead = (path: string): boolean =>
      classify(path)?.kind.role === "source" ? inSource : NAMES_CODE.test(path) && !NOT_WRITTEN.test(path);
    for (const path of pathsOf(sources).filter(isRead))
      for (const word of new Set(read(path).match(WORD))) found.set(word, found.has(word) ? null : path);
    return found;
  });
  return (name, home) => {
    const word = name.replace(/\W+$/, "");
    const where = homes(0).get(word);
    return (
      (where !== undefined && where !== home) ||
      new RegExp(`(?:["'@]|(?<![:\\w]):)${word.replace(/\W/g, "\\$&")}\\b`).test(read(home))
    );
  };
}

/** The symbols as problems. A file all of whose symbols are unused is one, and a member of an unused type is none. */
function problemsOf({ uses }: Version, unused: ReadonlyMap<Declared, Site | undefined>, phrase: string): Problem[] {
  return [...Map.groupBy(unused, ([{ file }]) => file)].flatMap(
    ([file, rows]: [FileTable, [Declared, Site | undefined][]]) => {
      const isGiven = ({ definition }: Declared): boolean => definition.exported === true || !file.head.exports;
      const runs = uses.resolver
        .body(file)
        .references.some((reference) => reference.in === undefined && reference.use === "call");
      const isWhole =
        file.symbols.filter((each) => isTopLevel(each) && isGiven(each)).every((each) => unused.has(each)) &&
        rows.some(([each]) => isTopLevel(each) && isGiven(each));
      if (isWhole && !runs && uses.resolver.imports.importersOf(file.path).length === 0)
        return [{ file: file.path, line: 1, message: `This file ${phrase}.`, cause: rows[0]?.[1] }];
      return rows
        .filter(([{ parent }]) => !parent || !unused.has(parent))
        .map(([{ qualified, definition }, cause]) => ({
          file: file.path,
          line: definition.line,
          message: `\`${qualified}\` ${phrase}.`,
          cause,
        }));
    },
  );
}

function lostUses(comparison: Comparison): Problem[] {
  const { before, after } = comparison;
  const candidates = new Map<Declared, Site>();
  for (const [old, now] of changedTables(comparison)) {
    const remaining = after.uses.resolver.body(now).byName;
    for (const [name, references] of before.uses.resolver.body(old).byName) {
      for (const reference of (remaining.get(name)?.length ?? 0) < references.length ? references : []) {
        for (const { target, certainty } of before.uses.by({ file: old, reference })) {
          const [same] =
            certainty === "unsettled" ? [] : counterparts(after.uses.resolver.file(target.file.path), target);
          if (same) candidates.set(same, { file: old.path, line: reference.line });
        }
      }
    }
  }
  const unnamed = [...candidates].filter(([symbol]) => !isNamed(after, symbol));
  if (unnamed.length === 0) return [];
  const [reach, isMentioned] = [new Reach(after), mentionFinder(after, false)];
  const unused = unnamed.filter(
    ([symbol]) => !reach.has(symbol) && !isMentioned(symbol.definition.name, symbol.file.path),
  );
  return problemsOf(after, new Map(unused), "has lost its last use");
}

function neverUsed(version: Version): Problem[] {
  const { resolver } = version.uses;
  const [reach, isMentioned] = [new Reach(version), mentionFinder(version, true)];
  const isUnused = (symbol: Declared): boolean => {
    const { file, definition } = symbol;
    // A default export goes by its file's name, and a component may be written with hyphens.
    const isByFile = file.head.exports?.some(
      ({ name, term }) => name === "default" && typeof term === "object" && term[1] === file.symbols.indexOf(symbol),
    );
    if (
      isByFile &&
      (resolver.imports.importersOf(file.path).length > 0 ||
        wordsOfFile(file.path).every((word) => isMentioned(word, file.path)))
    )
      return false;
    return !isMentioned(definition.name, file.path) && !reach.has(symbol) && !isNamed(version, symbol);
  };
  const files = pathsOf(version.sources).filter(
    (path) => classify(path)?.kind.role === "source" && languageOf(path)?.loadSymbols,
  );
  const unused = files.flatMap((path) => resolver.file(path)?.symbols.filter(isUnused) ?? []);
  return problemsOf(version, new Map(unused.map((symbol) => [symbol, undefined])), "is never used");
}

function wordsOfFile(path: string): string[] {
  return baseOf(path).replace(/\..*/, "").match(WORD) ?? [];
}

/** The rule. */
export const unused: Rule = {
  name: "unused",
  severity: "warning",
  description: "A symbol or file that has lost its last use.",
  ofChange: lostUses,
  ofTree: neverUsed,
};
