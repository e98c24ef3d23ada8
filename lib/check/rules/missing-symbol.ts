// An import, a call or another use of something that is gone, or a new import of what never was.
import { isTerm } from "../../analysis/extract/terms.ts";
import { memoized } from "../../base/memoized.ts";
import type { Site as Place } from "../../model/project-map.ts";
import type { Binding } from "../../model/symbols.ts";
import { lastName } from "../../query/index/rows.ts";
import type { Site } from "../../query/symbols/meaning.ts";
import { opennessOf, ownersOf } from "../../query/symbols/members.ts";
import { type Declared, type FileTable, isPlainField, isTopLevel, isType } from "../../query/symbols/table.ts";
import { type Comparison, has, isWhole } from "../comparison.ts";
import type { Problem, Rule } from "../finding.ts";
import { type Absence, absenceOf, hasOwnReceiver, isBlind, targetsOf } from "../symbols/absence.ts";
import { unheardOfNames } from "../symbols/additions.ts";
import { isExpected } from "../symbols/expected.ts";
import { type Former, formerFinder } from "../symbols/former.ts";
import { hiddenUses } from "../symbols/hidden.ts";
import { counterparts, lostNames, spelling } from "../symbols/losses.ts";
import { strandedOverrides } from "../symbols/overrides.ts";
import {
  codeLanguageOf,
  isTyped,
  matchByName,
  namesakesFor,
  standsForAnother,
  wordCount,
} from "../symbols/ownership.ts";
import {
  hasNewManifest,
  hasNewSource,
  isMadeForField,
  isSpeltAnew,
  isTranslated,
  makesNames,
  mayPassOn,
} from "../symbols/substitutes.ts";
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

  readonly #isSpeltAnew = memoized((_: 0) => isSpeltAnew(this.#comparison, this.#name));

  readonly #makesIt = memoized((path: string) => makesNames(this.#comparison, path, this.#name));

  /** Whether a generator or a library may give what a symbol did. */
  readonly #mayBeSupplied = memoized((target: Declared): boolean => {
    const { symbol, how } = this.#successor(target) ?? {};
    const { path } = target.file;
    // A trait's method may be given to every type at once.
    const isInTrait = how === "moved" && symbol?.parent?.definition.kind === "interface" && !symbol.definition.abstract;
    const isPackaged = !has(this.#comparison.after, path) && !how && hasNewManifest(this.#comparison, path);
    return (
      hasNewSource(this.#comparison, target) || isInTrait || (isPackaged && target.definition.namespace !== undefined)
    );
  });

  /** Whether the name was a model's or a field's, which a query may give as a key. */
  readonly #isOfModel = memoized((_: 0): boolean =>
    this.#comparison.before.uses.resolver.named(this.#name).some((symbol) => {
      const { file, definition } = symbol.parent ?? symbol;
      const { before, changed } = this.#comparison;
      return changed.has(file.path) && before.map().models.some(({ name }) => name === definition.name);
    }),
  );

  #sitesIn(file: FileTable): Site[] {
    const { imports = [], exports = [], definitions } = file.head;
    // What is imported is reported once, at its import.
    const isImported = imports.some(({ name }) => name === this.#name);
    const isOfName = ({ term }: Binding): boolean =>
      isTerm("get", term) ? lastName(term, definitions) === this.#name : term === this.#name && !isImported;
    const bindings = [...imports, ...exports].filter(isOfName);
    const references = this.#comparison.after.uses.resolver.body(file).named(this.#name);
    return [
      ...bindings.map(({ term, line }): Site => ({ file, reference: { term, use: "reference", line } })),
      ...references
        .filter(
          ({ term, implicit, field }) =>
            (field || !implicit || this.#isOfModel(0)) && (!isImported || isTerm("get", term)),
        )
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
    if (!absence || (site.reference.implicit && !resolved)) return undefined;
    if (!target) {
      const wasGiven = absence === "module" && formers.some(({ uses, site }) => !absenceOf(uses.resolver, site, false));
      return wasGiven || absence === "foreign" ? { site, absence, target, byName: false } : undefined;
    }
    if (!isWhole(this.#comparison, target.file.path) || isTranslated(this.#comparison, target.file.path))
      return undefined;
    // A receiver that was the project's and is not now has been given another type, which may well have the member.
    const isRetyped = (): boolean => formers.some(({ uses, site }) => hasOwnReceiver(uses.resolver, site));
    if (isBlind(absence) && (!isOnlyOne || isTopLevel(target) || isRetyped())) return undefined;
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
    const { before } = this.#comparison;
    const old = before.uses.resolver.file(file.path);
    const opened = new Set(old?.head.opens?.map((term) => spelling(term, old)));
    return (
      (old !== undefined && (file.head.opens ?? []).some((term) => !opened.has(spelling(term, file)))) ||
      (file.head.opens !== undefined && hasNewManifest(this.#comparison, file.path))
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
      if (absence === "library" && !isRenamed && mayPassOn(this.#comparison, this.#name)) return undefined;
      // Where each file names what it takes from others, a namesake elsewhere is of no use.
      const wasImported = before.uses.resolver
        .file(site.file.path)
        ?.head.imports?.some(({ name }) => name === this.#name);
      const isOutOfScope = !site.file.head.exports && (wasImported || isCompiled);
      const isDoubted = (absence === "dynamic" && !isOutOfScope) || (byName && wordCount(this.#name) < 2);
      return isDoubted || (!isRenamed && this.#mayBeImported(site)) ? "likely" : "sure";
    }
    if (language?.builtInMembers?.test(this.#name) || (!isCompiled && this.#isAnsweredAtRunTime(dangling)))
      return undefined;
    if (absence === "type" && isCompiled) return byName ? undefined : "sure";
    if (!isCompiled && isMadeForField(this.#comparison, target)) return undefined;
    if (!isRenamed && absence !== "type" && standsForAnother(before, target)) return undefined;
    // Any code can give an object an attribute.
    const isData = isPlainField(target) && site.reference.use !== "call";
    const [holder] = target.parent ? counterparts(after.uses.resolver.file(target.file.path), target.parent) : [];
    const isDynamic = absence === "dynamic" || (holder && opennessOf(after.uses.resolver, holder) === "dynamic");
    // A library that has the name too says nothing against a plain rename on a receiver of known type.
    const isOwn = absence === "type" || (isRenamed && !byName && !standsForAnother(before, target));
    const isDoubted = this.#isSpeltAnew(0) || isDynamic || (isShared && !isOwn);
    if (byName && isRenamed && isCompiled && target.definition.owner !== undefined && !isShared) return "sure";
    if (byName) {
      const match = matchByName(before, site, target);
      return match && (isDoubted || isData) ? "likely" : match;
    }
    const isModelField = before.map().models.some(({ name }) => name === target.parent?.definition.name);
    if (isDoubted || (isData && !isCompiled && !isRenamed && !isModelField)) return "likely";
    return absence === "type" || isRenamed || isData || wordCount(this.#name) > 1 ? "sure" : "likely";
  }

  /** The verdict, lowered where the name may come from somewhere that is not read, or the code expects it to be missing. */
  #sureness(dangling: Dangling, isShared: boolean): "sure" | "likely" | undefined {
    const { site, absence, target } = dangling;
    const verdict = this.#verdict(dangling, isShared);
    if (!verdict) return undefined;
    const isRenamed = target !== undefined && this.#successor(target)?.how === "renamed";
    const isGiven = codeLanguageOf(site.file.path)?.libraryNames?.test(this.#name);
    if (isGiven && !isRenamed && absence !== "module" && absence !== "type") return undefined;
    const isSupplied =
      (target && !isRenamed && this.#mayBeSupplied(target)) ||
      (target ? [target.file.path] : this.#causes.map(({ file }) => file)).some(this.#makesIt);
    const place = { file: site.file.path, line: site.reference.line };
    return isSupplied || isExpected(this.#comparison.after, place, this.#name) ? "likely" : verdict;
  }

  #problem(place: Omit<Problem, "message">, target: Declared | undefined): Problem {
    const { after } = this.#comparison;
    const own = this.#causes.find(({ file }) => file === target?.file.path);
    const lost = own ?? this.#causes.find(({ file }) => file === place.file) ?? this.#causes[0];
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
    const uses = all.flatMap((dangling) => {
      const [{ site, target }, sureness] = [dangling, this.#sureness(dangling, isShared)];
      const place = { file: site.file.path, line: site.reference.line, guess: sureness === "likely" };
      return sureness ? this.#problem(place, target) : [];
    });
    const overrides = strandedOverrides(this.#comparison, this.#name).flatMap(({ member, target, mayInherit }) => {
      if (!isWhole(this.#comparison, target.file.path) || standsForAnother(this.#comparison.before, target)) return [];
      const guess = !isTyped(member.file.path) || (mayInherit && this.#successor(target)?.how !== "renamed");
      const isGiven = codeLanguageOf(member.file.path)?.builtInMembers?.test(this.#name);
      return isGiven ? [] : this.#problem({ file: member.file.path, line: member.definition.line, guess }, target);
    });
    return [...uses, ...overrides, ...hiddenUses(this.#comparison, this.#name)];
  }
}

/** The rule. */
export const missingSymbol: Rule = {
  name: "missing-symbol",
  severity: "error",
  description: "An import, call or other use of a function, type, member or model field that is not there.",
  async ofChange(comparison) {
    const [formers, lost] = [formerFinder(comparison), lostNames(comparison)];
    return [
      ...[...lost].flatMap(([name, causes]) => new Search(comparison, formers, name, causes).problems()),
      ...(await unheardOfNames(comparison, lost)),
    ];
  },
};
