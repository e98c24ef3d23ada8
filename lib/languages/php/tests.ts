// Which files are tests.
import { type TestRules, testRules } from "../../analysis/test-files.ts";

/** The rules. */
export const tests: TestRules = testRules((path) =>
  /(?:^|\/)Tests\/|(?<!\/(?:Models?|Entity)\/.*)[a-z\d](?:Test|Cest)\.php$/.test(path),
);
