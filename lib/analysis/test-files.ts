// Tells tests from other code by their paths.
import type { Languages } from "../model/languages.ts";

const TEST_FOLDER = /(?:^|\/)(?:tests?|__tests__|__mocks__|__fixtures__|e2e|cypress|playwright|specs?)\//;
const TEST_NAME = /(?:[.-](?:test|spec|e2e)|\.cy|\.stories)\.[^/.]+$/;

/** The rules for some files. */
export type TestRules = Pick<Languages, "hasTestName" | "isTestCode">;

/** The usual rules, with a language's own. In the part of a path that `packages` matches, a folder is only a name. */
export function testRules(isTest?: (path: string) => boolean, packages?: RegExp): TestRules {
  const hasTestName = (path: string): boolean => TEST_NAME.test(path) || isTest?.(path) === true;
  const isTestCode = (path: string): boolean =>
    TEST_FOLDER.test(packages ? path.replace(packages, "") : path) || hasTestName(path);
  return { hasTestName, isTestCode };
}

/** Whether the name can only be a test's. `ab-test.ts` may as well be a page or a router. */
export function isSurelyTest(path: string): boolean {
  return /\.(?:(?:\w+-)?(?:test|spec)|e2e|cy|stories)\.[^/.]+$/.test(path);
}
