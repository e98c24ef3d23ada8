// Why an answer from a map may be incomplete.

import { LANGUAGE_NAMES } from "../analysis/language-names.ts";
import { baseOf, dirOf, extensionOf, isWithin } from "../base/files/paths.ts";
import { once } from "../base/memoized.ts";
import { count } from "../base/text.ts";
import { languageOf } from "../languages/list.ts";
import type { Gap, ProjectMap } from "../model/project-map.ts";

/** What an answer draws on. `symbols` is what each file declares, and `imports` is how files refer to each other. */
export type Topic = "routes" | "entries" | "models" | "env" | "imports" | "symbols";

/** What an answer has found. Only the gaps that touch it can hide more of it. */
export interface Subject {
  /** The files that the answer is about. */
  files: readonly string[];
  /** The names that other code would have to spell to belong in the answer. */
  names?: readonly string[];
  /** Other files that it was read from. Any gap of theirs bears on it, an unresolved import too. */
  followed?: readonly string[];
}

/** Gives a file's text, or throws. */
type Read = (path: string) => string;

const NOT_READ = /^(?:not parsed|syntax error|(?:file|folder) cannot be read|name |submodule)/;
const PACKAGE_INDEX = /^(?:index|__init__|mod)$/;
const CAUSES_NAMED = 3;
const PLACES_NAMED = 3;

/** The first pattern that matches a gap's reason says which answers it bears on. The others are about routes. */
const BEARING: readonly (readonly [reason: RegExp, topics: readonly Topic[] | "all"])[] = [
  [/^(?:secret file|broken link|link |not a regular file|links to )/, []],
  [NOT_READ, "all"],
  [/^(?:imports|extends) /, ["imports"]],
  [/^reads an environment variable/, ["env"]],
  [/whose entry points are not read/, ["entries"]],
  [/routes or models/, ["routes", "models"]],
  [/\b(?:models?|table|columns|mapped)\b/, ["models"]],
];

function bearsOn({ reason }: Gap, topics: readonly Topic[]): boolean {
  const affected = BEARING.find(([pattern]) => pattern.test(reason))?.[1] ?? ["routes"];
  return affected === "all" || affected.some((topic) => topics.includes(topic));
}

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
}

/** The test of whether a text has all the words of any of the names. A wide answer has thousands, and as many gaps. */
function mentioning(names: () => readonly string[]): (text: string) => boolean {
  const byFirstWord = once(() =>
    Map.groupBy(
      [...new Set(names())].map((name) => wordsIn(name.normalize())),
      ([first = ""]) => first,
    ),
  );
  return (text) => {
    const words = new Set(wordsIn(text.normalize()));
    return ["", ...words].some((first) =>
      byFirstWord()
        .get(first)
        ?.some((name) => name.every((word) => words.has(word))),
    );
  };
}

/** The name by which a file is imported. */
function moduleName(path: string): string {
  const name = baseOf(path).replace(/\.[^.]+$/, "");
  return PACKAGE_INDEX.test(name) ? baseOf(dirOf(path)) : name;
}

/** Whether a language or a framework that is not read could hold more of an answer about these files. */
function unreadBearsOn({ file, unread }: Gap, files: readonly string[]): boolean {
  if (files.length === 0) return true;
  if (unread?.kind === "framework") return files.some((each) => languageOf(each) === languageOf(file));
  return files.some((each) =>
    (languageOf(each) ? languageOf(each)?.calledFrom : [LANGUAGE_NAMES.get(extensionOf(each))])?.includes(
      unread?.name ?? "",
    ),
  );
}

/** The gaps that touch a subject. */
export function gapsTouching(gaps: readonly Gap[], subject: Subject, read: Read): Gap[] {
  const { names = [], followed = [] } = subject;
  const own = new Set(subject.files);
  const files = [...own];
  const modules = once(() => files.map(moduleName));
  const [namesModule, namesAny] = [mentioning(modules), mentioning(() => [...names, ...modules()])];
  const mayUse = (path: string): boolean => {
    try {
      const text = read(path);
      // Text in UTF-16 has no words to find.
      return text.includes("\0") || namesAny(text);
    } catch {
      return true;
    }
  };
  const samples = [...new Map(files.map((file) => [extensionOf(file) || file, file])).values()];
  return gaps.filter((gap) => {
    const { file, reason, unread } = gap;
    if (unread) return unreadBearsOn(gap, samples);
    const [, verb, specifier = ""] = /^(imports|extends) "(.*?)",/.exec(reason) ?? [];
    if (followed.includes(file)) return true;
    if (verb === "imports") return namesModule(specifier);
    // A base that a package holds has no aliases for the project's files.
    if (verb === "extends")
      return specifier.startsWith(".") && [...files, ...followed].some((each) => isWithin(dirOf(file), each));
    if (own.has(file) || reason.startsWith("imports ")) return true;
    return NOT_READ.test(reason) && mayUse(file);
  });
}

/** Names the first few causes, each at its first place. */
function summarize(gaps: readonly Gap[]): string[] {
  const causes = [...Map.groupBy(gaps, ({ reason }) => reason)];
  const named = causes.slice(0, CAUSES_NAMED).map(([reason, same]) => {
    const places = same.slice(0, PLACES_NAMED).map(({ file, line }) => (line === null ? file : `${file}:${line}`));
    const others = same.length > PLACES_NAMED ? ` and ${count(same.length - PLACES_NAMED, "other place")}` : "";
    return `${places.join(", ")}${others} (${reason})`;
  });
  const rest = causes.slice(CAUSES_NAMED).flatMap(([, same]) => same).length;
  const more = rest > 0 ? `, and ${count(rest, "more gap")} under Gaps` : "";
  return gaps.length === 0 ? [] : [`This answer may be incomplete because of ${named.join("; ")}${more}.`];
}

/**
 * A sentence for the languages that are not read, one for each such framework that bears on the topics, and one for the
 * other gaps that do. Gaps in `files`, those that the answer is about, are named first.
 */
export function caveatsOf(
  map: Pick<ProjectMap, "gaps">,
  topics: readonly Topic[],
  files: readonly string[] = [],
): string[] {
  const languages = map.gaps.flatMap(({ unread }) =>
    unread?.kind === "language" ? `${unread.name} (${count(unread.files ?? 1, "file")})` : [],
  );
  const unreadLanguages =
    languages.length > 0
      ? [`Source in ${languages.join(", ")} is not read, so whatever it declares or uses is missing.`]
      : [];
  const bearing = map.gaps.filter((gap) => gap.unread?.kind !== "language" && bearsOn(gap, topics));
  const frameworks = new Set(bearing.flatMap(({ unread, reason }) => (unread ? `The project ${reason}.` : [])));
  const near = new Set(files);
  const others = bearing
    .filter(({ unread }) => !unread)
    .sort((a, b) => Number(near.has(b.file)) - Number(near.has(a.file)));
  return [...unreadLanguages, ...frameworks, ...summarize(others)];
}
