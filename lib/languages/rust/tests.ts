// Which files are tests.
import { type TestRules, testRules } from "../../analysis/test-files.ts";

/** The rules. */
export const tests: TestRules = testRules((path) => /(?:(?:^|[/_])tests|_test|(?:^|\/)benches\/.+)\.rs$/.test(path));
