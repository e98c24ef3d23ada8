// Tells source from tests, documentation, translations, data and generated files, in any language.
import { extensionOf, isMigration } from "../../../base/files/paths.ts";
import { isTestCode } from "../../../languages/list.ts";
import type { Category } from "./corpus.ts";

const GENERATED_FOLDER = /(?:^|\/)(?:dist|vendor|third_party|_*generated_*|__snapshots__|\.yarn)\//;
const GENERATED_NAME = /[.-](?:min|gen|generated|pb|lock)\.\w+$|\.(?:lock|sum|map|snap|svg)$/;
const GENERATED_NOTICE =
  /^[ \t]*[/*#<;-].*(?:@generated|auto-?generated|generated\b[\s\S]{0,200}\bdo not (?:edit|modify))/im;
const TEST = /(?:^|\/)(?:testdata|fixtures|mocks?|[\w.]+\.Tests?)\/|_(?:test|spec)\.\w+$|[a-z]Tests?\.\w+$/;
const TRANSLATION_FOLDER = /(?:^|\/)(?:locales?|i18n|l10n|lang|langs|languages|translations?|messages)\//;
const LOCALE_NAME = /\/[a-z]{2}(?:[-_][A-Za-z]{2,4})?(?:\/[^/]+|\.\w+)$/;
const DOCUMENTATION = new Set([".md", ".mdx", ".markdown", ".rst", ".adoc", ".txt"]);
const DATA = new Set([".json", ".jsonl", ".yml", ".yaml", ".toml", ".xml", ".csv", ".tsv", ".ini", ".sql", ""]);
const TRANSLATION = new Set([".po", ".pot", ".xlf", ".xliff", ".arb", ".resx", ".strings"]);

/** Code whose lines are longer than this on average is minified. */
const LONGEST_LINES = 500;

/** A file's category, from its path and its text. */
export function categoryOf(path: string, text: string): Category {
  const extension = extensionOf(path);
  if (GENERATED_FOLDER.test(path) || GENERATED_NAME.test(path)) return "generated";
  if (isTestCode(path) || TEST.test(path)) return "test";
  if (DOCUMENTATION.has(extension)) return "documentation";
  if (TRANSLATION.has(extension)) return "translation";
  if (TRANSLATION_FOLDER.test(path) && (DATA.has(extension) || LOCALE_NAME.test(path))) return "translation";
  if (GENERATED_NOTICE.test(text.slice(0, 400))) return "generated";
  if (text.length > 10 * LONGEST_LINES && text.length > text.split("\n").length * LONGEST_LINES) return "generated";
  return DATA.has(extension) || isMigration(path) ? "data" : "source";
}
