// Which files are tests.
import { type TestRules, testRules } from "../../analysis/test-files.ts";

// Under Maven's root for an application's own code, `test` or `spec` is only a package's name.
const PACKAGES = /\bsrc\/main\/java\/.*/;

/** The rules. */
export const tests: TestRules = testRules((path) => /(?:^|\/)src\/(?:it|\w*[tT]est\w*)\//.test(path), PACKAGES);
