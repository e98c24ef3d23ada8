// An import, a call or another use of something that was there and is gone.
import { memoized } from "../../base/memoized.ts";
import { classify, languageOf } from "../../languages/list.ts";
import type { Site as Place } from "../../model/project-map.ts";
import type { Binding } from "../../model/symbols.ts";
import { lastName } from "../../query/index/rows.ts";
import { looseName } from "../../query/near.ts";
import type { Site } from "../../query/symbols/meaning.ts";
import { opennessOf, ownersOf } from "../../query/symbols/members.ts";
import { type Declared, type FileTable, isPlainField, isTopLevel, isType } from "../../query/symbols/table.ts";
import { type Comparison, has, isWhole } from "../comparison.ts";
import type { Problem, Rule } from "../finding.ts";
import { type Absence, absenceOf, isMember, targetsOf } from "../symbols/absence.ts";
import { type Former, formerFinder } from "../symbols/former.ts";
import { counterparts, lostNames, spelling } from "../symbols/losses.ts";
import {
  codeLanguageOf,
  isTyped,
  matchByName,
  namesakesFor,
  standsForAnother,
  wordCount,
} from "../symbols/ownership.ts";
import { successorOf } from "../symbols/successor.ts";

/** A use that finds nothing now. `target` is what it meant, and `byName` says that only its name tells so. */
interface Dangling {
  site: Site;
  absence: Absence;
  target: Declared | undefined;
  byName: boolean;
}

/** The look-ups of one lost name. */
class Search {
  readonly #comparison: Comparison;
  readonly #formers: (site: Site) => Former[];
  readonly #name: string;
  readonly #causes: readonly Place[];

  constructor(comparison: Comparison, formers: (site: Site) => Former[], name: string, causes: readonly Place[]) {
    this.#comparison = comparison;
    this.#formers = formers;
    this.#name = name;
    this.#causes = causes;
  }

  readonly #successor = memoized((target: Declared) => successorOf(this.#comparison, target));

  /** Whether a changed file has begun to spell the name as data, as macros and tables that make members do. */
  readonly #isSpeltAnew = memoized((_: 0): boolean => {
    const { before, after, changed } = this.#comparison;
    const word = this.#name.replace(/\W+$/, "").replace(/\W/g, "\\$&");
    const asData = new RegExp(`(?:(?<![:\\w]):|["'])${word}(?![\\w.])|\\b${word}\\s*(?::(?!:)|=(?![=~>]))`, "g");
    const times = (text: string): number => text.match(asData)?.length ?? 0;
    const isSource = (path: string): boolean => classify(path)?.kind.role === "source";
    return [...changed.keys()].some((path) => isSource(path) && times(after.read(path)) > times(before.read(path)));
  });

  /** Whether a member may still be made for a field or a column: `name?` for `name`, or `getName`. */
  #mayBeGenerated(target: Declared): boolean {
    const { after } = this.#comparison;
    const stem = looseName(this.#name.replace(/^(?:get|set|is|with)(?=[A-Z_])|[?!]$|_(?:was|changed\?|ids?)$/g, ""));
    const holder = target.parent?.definition.name;
    const fields = after.map().models.flatMap(({ name, fields }) => (name === holder ? fields : []));
    return fields.some((field) => looseName(field) === stem);
  }

  #sitesIn(file: FileTable): Site[] {
    const { imports = [], exports = [], definitions } = file.head;
    // What is imported is reported once, at its import.
    const isImported = imports.some(({ name }) => name === this.#name);
    const isOfName = ({ term }: Binding): boolean =>
      isMember(term) ? lastName(term, definitions) === this.#name : term === this.#name && !isImported;
    const bindings = [...imports, ...exports].filter(isOfName);
    const references = this.#comparison.after.uses.resolver.referencesByName(file).get(this.#name) ?? [];
    return [
      ...bindings.map(({ term, line }): Site => ({ file, reference: { term, use: "reference", line } })),
      ...references
        .filter(({ term, implicit }) => !implicit && (!isImported || isMember(term)))
        .map((reference) => ({ file, reference })),
    ];
  }

  #sites(): Site[] {
    const { before, after, changed } = this.#comparison;
    const { resolver } = after.uses;
    const homes = new Set(this.#causes.map(({ file }) => file));
    const importers = [...homes].flatMap((home) => before.uses.resolver.imports.importersOf(home));
    // Every module has a `default` of its own.
    const keyed = this.#name === "default" ? [] : (["uses", "renames"] as const);
    const paths = [...keyed.flatMap((kind) => resolver.pathsWith(kind, this.#name)), ...importers, ...changed.keys()];
    return [...new Set(paths)]
      .flatMap((path) => (isWhole(this.#comparison, path) || !changed.has(path) ? (resolver.file(path) ?? []) : []))
      .flatMap((file) => this.#sitesIn(file));
  }

  #dangling(site: Site): Dangling | undefined {
    const { before, after } = this.#comparison;
    const { resolver } = after.uses;
    if (!absenceOf(resolver, site, false)) return undefined;
    const formers = this.#formers(site);
    const [resolved] = formers.flatMap(({ uses, site }) => targetsOf(uses.resolver, site));
    const isOnlyOne = namesakesFor(resolver, this.#name, site.file.path).length === 0;
    const candidates = isOnlyOne && !resolved ? namesakesFor(before.uses.resolver, this.#name, site.file.path) : [];
    const target =
      resolved ?? candidates.find((each) => formers.some(({ uses, site }) => uses.certaintyOf(site, each)));
    const absence = absenceOf(resolver, site, target !== undefined && !isTopLevel(target));
    if (!absence) return undefined;
    if (!target) {
      const wasGiven = absence === "module" && formers.some(({ uses, site }) => !absenceOf(uses.resolver, site, false));
      return wasGiven || absence === "foreign" ? { site, absence, target, byName: false } : undefined;
    }
    const isBlind = absence === "unknown" || absence === "foreign";
    if (!isWhole(this.#comparison, target.file.path) || (isBlind && (!isOnlyOne || isTopLevel(target))))
      return undefined;
    return { site, absence, target, byName: !resolved };
  }

  /** Whether a subclass, or a class that mixes the receiver in, may answer a use that no compiler checks. */
  #isAnsweredAtRunTime({ site }: Dangling): boolean {
    const { uses } = this.#comparison.after;
    return namesakesFor(uses.resolver, this.#name, site.file.path).some((each) => {
      const certainty = uses.certaintyOf(site, each);
      const isMixin = ownersOf(uses.resolver, each).some(({ definition }) => definition.kind === "module");
      return certainty === "dispatched" || (certainty && isMixin && this.#comparison.changed.has(each.file.path));
    });
  }

  /** Whether a top-level name may now come from a library: the file opens more, or a manifest has changed. */
  #mayBeImported({ file }: Site): boolean {
    const { before, changed } = this.#comparison;
    const old = before.uses.resolver.file(file.path);
    const opened = new Set(old?.head.opens?.map((term) => spelling(term, old)));
    const isManifest = (path: string): boolean =>
      classify(path)?.kind.role === "manifest" && languageOf(path) === languageOf(file.path);
    return (
      (old !== undefined && (file.head.opens ?? []).some((term) => !opened.has(spelling(term, file)))) ||
      (file.head.opens !== undefined && [...changed.keys()].some(isManifest))
    );
  }

  /** How surely a use is broken. With `isShared`, the name is used on a library's values too. */
  #verdict(dangling: Dangling, isShared: boolean): "sure" | "likely" | undefined {
    const { site, absence, target, byName } = dangling;
    if (absence === "module") return "sure";
    if (!target) return undefined;
    const { before, after } = this.#comparison;
    const language = codeLanguageOf(site.file.path);
    const isCompiled = isTyped(site.file.path);
    const isRenamed = this.#successor(target)?.how === "renamed";
    if (isTopLevel(target) || isType(target)) {
      const isDoubted = absence === "dynamic" || (byName && wordCount(this.#name) < 2);
      return isDoubted || (!isRenamed && this.#mayBeImported(site)) ? "likely" : "sure";
    }
    if (language?.builtInMembers?.test(this.#name) || (!isCompiled && this.#isAnsweredAtRunTime(dangling)))
      return undefined;
    if (absence === "type" && isCompiled) return byName ? undefined : "sure";
    if (!isRenamed && (this.#mayBeGenerated(target) || (absence !== "type" && standsForAnother(before, target))))
      return undefined;
    // Any code can give an object an attribute.
    const isData = isPlainField(target) && site.reference.use !== "call";
    const [holder] = target.parent ? counterparts(after.uses.resolver.file(target.file.path), target.parent) : [];
    const isDynamic = absence === "dynamic" || (holder && opennessOf(after.uses.resolver, holder) === "dynamic");
    const isDoubted = this.#isSpeltAnew(0) || isDynamic || (isShared && absence !== "type");
    if (byName) {
      const match = matchByName(before, site, target);
      return match && (isDoubted || isData) ? "likely" : match;
    }
    const isModelField = before.map().models.some(({ name }) => name === target.parent?.definition.name);
    if (isDoubted || (isData && !isCompiled && !isRenamed && !isModelField)) return "likely";
    return absence === "type" || isRenamed || isData || wordCount(this.#name) > 1 ? "sure" : "likely";
  }

  #problem({ site, target }: Dangling, guess: boolean): Problem {
    const { after } = this.#comparison;
    const own = this.#causes.find(({ file }) => file === target?.file.path);
    const lost = own ?? this.#causes.find(({ file }) => file === site.file.path) ?? this.#causes[0];
    const place = { file: site.file.path, line: site.reference.line, guess };
    const what = this.#name === "default" ? "The default export" : `\`${target?.qualified ?? this.#name}\``;
    if (!target) return { ...place, message: `${what} is no longer in ${lost?.file}.`, cause: lost };
    const { path } = target.file;
    const [still] = counterparts(after.uses.resolver.file(path), target);
    if (still) {
      const state =
        own && !still.definition.exported ? "is no longer exported by" : "can no longer be reached here. It is in";
      return {
        ...place,
        message: `${what} ${state} ${path}.`,
        cause: own ? { file: path, line: still.definition.line } : lost,
      };
    }
    const { symbol, how } = this.#successor(target) ?? {};
    const gone = `${what} is gone ${has(after, path) ? "from" : "with"} ${path}.`;
    if (!symbol) return { ...place, message: gone, cause: { file: path, line: target.definition.line } };
    const hint =
      how === "moved"
        ? `It is now \`${symbol.qualified}\` in ${symbol.file.path}.`
        : `Did it become \`${symbol.definition.name}\`?`;
    const line = (symbol.file.path === path ? symbol : target).definition.line;
    return { ...place, message: `${gone} ${hint}`, cause: { file: path, line } };
  }

  problems(): Problem[] {
    const all = this.#sites().flatMap((site) => this.#dangling(site) ?? []);
    const isShared = all.some(({ absence, target }) => absence === "foreign" && !target);
    return all.flatMap((dangling) => {
      const verdict = this.#verdict(dangling, isShared);
      return verdict ? this.#problem(dangling, verdict === "likely") : [];
    });
  }
}

/** The rule. */
export const missingSymbol: Rule = {
  name: "missing-symbol",
  severity: "error",
  description: "An import, call or other use of a function, type, member or model field that was there and is gone.",
  ofChange(comparison) {
    const formers = formerFinder(comparison);
    return [...lostNames(comparison)].flatMap(([name, causes]) =>
      new Search(comparison, formers, name, causes).problems(),
    );
  },
};
