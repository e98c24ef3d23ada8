// The languages, and which of them a file is in. This loads no parser.

import type { FileKind, Language } from "../analysis/language.ts";
import { baseOf, extensionOf } from "../base/files/paths.ts";
import { decode } from "../base/text.ts";
import type { Sources } from "../model/sources.ts";
import { csharp } from "./csharp/index.ts";
import { go } from "./go/index.ts";
import { java } from "./java/index.ts";
import { javascript } from "./javascript/index.ts";
import { markdown } from "./markdown/index.ts";
import { php } from "./php/index.ts";
import { prisma } from "./prisma/index.ts";
import { python } from "./python/index.ts";
import { ruby } from "./ruby/index.ts";
import { rust } from "./rust/index.ts";

/** Every language that is read. */
export const LANGUAGES: readonly Language[] = [javascript, python, prisma, markdown, go, java, csharp, php, ruby, rust];

/** The largest file that is parsed, unless freshmap.json says otherwise. The parser needs 300 times a file's size. */
export const MAX_PARSE_BYTES = 2 * 1024 * 1024;

const KINDS = Map.groupBy(
  LANGUAGES.flatMap((language) =>
    language.files.flatMap((kind) => kind.names.map((name) => ({ name, kind, language }))),
  ),
  ({ name }) => name,
);

const VENDORED = new RegExp(
  ["^(?:third[_-]party|3rd[_-]?party)/", ...LANGUAGES.flatMap(({ vendored }) => vendored?.source ?? [])].join("|"),
);

/** Whether a file is a part of a copy of a dependency. A folder named `vendor` is not enough: shops have vendors too. */
export function isVendored(path: string): boolean {
  return VENDORED.test(path);
}

/** A file's kind and language. Its whole name counts before its extension. A vendored file has none. */
export function classify(path: string): { kind: FileKind; language: Language } | undefined {
  const name = baseOf(path);
  const find = (key: string): ReturnType<typeof classify> =>
    KINDS.get(key)?.find(({ kind }) => kind.matches?.(path) ?? true);
  const found = (name.startsWith(".") ? undefined : find(name)) ?? find(extensionOf(name));
  return found && isVendored(path) ? undefined : found;
}

/** A file's language. */
export function languageOf(path: string): Language | undefined {
  return classify(path)?.language;
}

/** The language whose code a template uses, if the file is one that is read. */
export function hostOf(path: string): Language | undefined {
  const host = LANGUAGES.find(({ templates }) => templates?.files.test(path));
  return host && isVendored(path) ? undefined : host;
}

/** The languages that a project has a file in. */
export function languagesOf({ files }: Sources): Language[] {
  const present = new Set(files.map(({ path }) => languageOf(path)));
  return LANGUAGES.filter((language) => present.has(language));
}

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
  const kind = classify(path)?.kind;
  return kind !== undefined && (kind.hasFacts?.(path, bytes) ?? true);
}

const TEST_FOLDER = /(?:^|\/)(?:tests?|__tests__|__mocks__|__fixtures__|e2e|cypress|playwright|specs?)\//;
// Under Maven's root for an application's own code, `test` or `spec` is only a package's name.
const PACKAGE_FOLDERS = /\bsrc\/main\/java\/.*/;
const TEST_NAME = /(?:[.-](?:test|spec|e2e)|\.cy|\.stories)\.[^/.]+$/;

/** Whether the file's own name marks it as a test. */
export function hasTestName(path: string): boolean {
  return TEST_NAME.test(path) || languageOf(path)?.isTest?.(path) === true;
}

/** Whether the name can only be a test's. `ab-test.ts` may as well be a page or a router. */
export function isSurelyTest(path: string): boolean {
  return /\.(?:(?:\w+-)?(?:test|spec)|e2e|cy|stories)\.[^/.]+$/.test(path);
}

/** Whether a file is test code, by its name or its folder. */
export function isTestCode(path: string): boolean {
  return TEST_FOLDER.test(path.replace(PACKAGE_FOLDERS, "")) || hasTestName(path);
}
