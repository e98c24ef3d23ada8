// Which files are tests.
import { type TestRules, testRules } from "../../analysis/test-files.ts";

/** A test project, as in `Shop.UnitTests/` and `Shop.Test.Common/`, or a file such as `CartTests.cs`. */
const TEST_CODE = /(?:^|[/.])(?:Test|\w*Tests|(?:Unit|Integration)Test)(?:\.[\w.]+)?\/|Tests\.cs$/;

/** The rules. */
export const tests: TestRules = testRules((path) => TEST_CODE.test(path));
