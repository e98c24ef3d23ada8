// Which files are parsed, and as what. This loads no parser.
import { baseOf, extensionOf } from "../base/files/paths.ts";

/** The kinds of file that have facts. */
export type Language = "script" | "markup" | "python" | "prisma" | "package" | "pyproject" | "json";

const BY_EXTENSION: ReadonlyMap<string, Language> = new Map([
  ...[".ts", ".tsx", ".js", ".jsx", ".mts", ".cts", ".mjs", ".cjs"].map((ext) => [ext, "script"] as const),
  ...[".vue", ".svelte", ".astro"].map((ext) => [ext, "markup"] as const),
  [".py", "python"],
  [".prisma", "prisma"],
  [".json", "json"],
]);

const SETTINGS_JSON =
  /(?:(?:^|[/._-])(?:config|settings|constants|routes|paths|endpoints|urls)(?:\.\w+)?|(?:^|\/)config\/[^/]+)\.json$/;

/** The largest file that is parsed, unless freshmap.json says otherwise. The parser needs 300 times a file's size. */
export const MAX_PARSE_BYTES = 2 * 1024 * 1024;

/** A file's language, by its name. */
export function languageOf(path: string): Language | undefined {
  const name = baseOf(path);
  if (name === "package.json") return "package";
  return name === "pyproject.toml" ? "pyproject" : BY_EXTENSION.get(extensionOf(name));
}

/** Whether the name is that of a TypeScript or JavaScript project file. */
export function isTsconfigName(path: string): boolean {
  return /(?:^|\/)[tj]sconfig(?:[.-][^/]*)?\.json$/.test(path);
}

/** Whether the name is that of a JSON file from which code may take a prefix. */
export function isSettingsJson(path: string): boolean {
  return SETTINGS_JSON.test(path) && !isTsconfigName(path) && !/(?:^|\/)\./.test(path);
}

/** Whether a file has facts. JSON does as settings, or as a tsconfig, which `extends` can reach under any name. */
export function hasFacts(path: string, bytes?: Buffer): boolean {
  const language = languageOf(path);
  if (language !== "json") return language !== undefined;
  return (
    isTsconfigName(path) ||
    isSettingsJson(path) ||
    (bytes !== undefined && /"compilerOptions"|"extends"/.test(bytes.toString("latin1", 0, 4096)))
  );
}

const TEST_FOLDER = /(?:^|\/)(?:tests?|__tests__|__mocks__|__fixtures__|e2e|cypress|playwright|specs?)\//;
const TEST_NAME =
  /(?:[.-](?:test|spec|e2e)|\.cy|\.stories)\.[^/.]+$|(?:^|\/)(?:test_[^/]*|[^/]*_test|conftest|tests)\.py$|_test\.[jt]sx?$/;
// Most paths fail this, which spares them the two patterns above.
const TEST_WORD = /test|spec|e2e|cy|__|stories|playwright/;

/** Whether the file's own name marks it as a test. */
export function hasTestName(path: string): boolean {
  return TEST_NAME.test(path);
}

/** Whether the name can only be a test's. `ab-test.ts` may as well be a page or a router. */
export function isSurelyTest(path: string): boolean {
  return /\.(?:(?:\w+-)?(?:test|spec)|e2e|cy|stories)\.[^/.]+$/.test(path);
}

/** Whether a file is test code, by its name or its folder. */
export function isTestCode(path: string): boolean {
  return TEST_WORD.test(path) && (TEST_NAME.test(path) || TEST_FOLDER.test(path));
}
