// The languages, and which of them a file is in. This loads no parser.

import type { Framework } from "../analysis/frameworks/framework.ts";
import type { FileKind, Language } from "../analysis/language.ts";
import { testRules } from "../analysis/test-files.ts";
import { baseOf, extensionOf } from "../base/files/paths.ts";
import { memoized } from "../base/memoized.ts";
import { decode } from "../base/text.ts";
import type { Languages } from "../model/languages.ts";
import * as all from "./all.ts";

/** Every language that is read. */
export const LANGUAGES: readonly Language[] = Object.values(all);

const KINDS = Map.groupBy(
  LANGUAGES.flatMap((language) =>
    language.files.flatMap((kind) => kind.names.map((name) => ({ name, kind, language }))),
  ),
  ({ name }) => name,
);

const VENDORED = new RegExp(
  ["^(?:third[_-]party|3rd[_-]?party)/", ...LANGUAGES.flatMap(({ vendored }) => vendored?.source ?? [])].join("|"),
);

/** A process that reads project after project forgets its answers once it has so many. */
const MOST_PATHS = 200_000;

/** Linking and resolving ask about the same paths again and again, and each answer takes several patterns. */
function remembered<Answer>(answerFor: (path: string) => Answer): (path: string) => Answer {
  const answers = new Map<string, Answer>();
  return memoized((path: string) => {
    if (answers.size >= MOST_PATHS) answers.clear();
    return answerFor(path);
  }, answers);
}

/** Whether a file is a part of a copy of a dependency. A folder named `vendor` is not enough: shops have vendors too. */
export function isVendored(path: string): boolean {
  return VENDORED.test(path);
}

/** A file's kind and language. Its whole name counts before its extension. A vendored file has none. */
export const classify: (path: string) => { kind: FileKind; language: Language } | undefined = remembered((path) => {
  const name = baseOf(path);
  const find = (key: string): ReturnType<typeof classify> =>
    KINDS.get(key)?.find(({ kind }) => kind.matches?.(path) ?? true);
  const found = (name.startsWith(".") ? undefined : find(name)) ?? find(extensionOf(name));
  return found && isVendored(path) ? undefined : found;
});

/** Whether only a file's first line can tell its language, as of `bin/deploy`. */
export function mayBeScript(path: string): boolean {
  return /(?:^|\/)[a-z][\w-]*$/.test(path) && !classify(path) && !isVendored(path);
}

/** The path under which a file is parsed: a script's has the extension that its `#!` line implies. */
export function parsedPath(path: string, bytes: Uint8Array | undefined): string {
  if (bytes?.[0] !== 35 || bytes[1] !== 33 || !mayBeScript(path)) return path;
  const [line = ""] = decode(bytes.subarray(2, 200)).split("\n");
  const programs = line.split(/\s+/).map(baseOf);
  const known = LANGUAGES.flatMap(({ interpreters = {} }) => Object.entries(interpreters));
  return path + (known.find(([, names]) => programs.some((name) => names.test(name)))?.[0] ?? "");
}

/** A file's language. */
export function languageOf(path: string): Language | undefined {
  return classify(path)?.language;
}

/** The language whose code a template uses, if the file is one that is read. */
export const hostOf: (path: string) => Language | undefined = remembered((path) => {
  const host = LANGUAGES.find(({ templates }) => templates?.files.test(path));
  return host && isVendored(path) ? undefined : host;
});

/** A file's text: UTF-8, unless it declares another encoding that is known. */
export function decodeSource(path: string, bytes: Uint8Array): string {
  const encoding = classify(path)?.kind.encodingOf?.(decode(bytes.subarray(0, 500)));
  try {
    return encoding ? new TextDecoder(encoding as "utf-8").decode(bytes) : decode(bytes);
  } catch {
    return decode(bytes);
  }
}

/** Whether a file is parsed. */
export function hasFacts(path: string, bytes?: Buffer): boolean {
  const kind = classify(parsedPath(path, bytes))?.kind;
  return kind !== undefined && (kind.hasFacts?.(path, bytes) ?? true);
}

const USUAL_TESTS = testRules();

/** Whether the file's own name marks it as a test. */
function hasTestName(path: string): boolean {
  return (languageOf(path)?.tests ?? USUAL_TESTS).hasTestName(path);
}

/** Whether a file is test code, by its name or its folder. */
export const isTestCode: (path: string) => boolean = remembered((path) =>
  (languageOf(path)?.tests ?? USUAL_TESTS).isTestCode(path),
);

/** The descriptor behind a row of the map, by the row's framework and file. A page can be in no language that is read. */
export async function frameworkNamed(id: string, file: string): Promise<Framework | undefined> {
  const own = languageOf(file);
  const lists = await Promise.all(
    (own?.loadFrameworks ? [own] : LANGUAGES).map((each) => each.loadFrameworks?.() ?? []),
  );
  return lists.flat().find((framework) => framework.id === id);
}

/** All this, for the rooms that import no language. */
export const languages: Languages = {
  all: LANGUAGES,
  languageOf,
  roleOf: (path) => classify(path)?.kind.role,
  hasFacts,
  hasProgram(path) {
    const kind = classify(path)?.kind;
    return kind?.loadProgram !== undefined || kind?.role === "data";
  },
  mayBeScript,
  isVendored,
  hasTestName,
  isTestCode,
  libraries: () => LANGUAGES.flatMap(({ libraries = "" }) => libraries.match(/\S+/g) ?? []),
};
