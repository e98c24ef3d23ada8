// Python's tests: pytest, and Django's own runner.
import picomatch from "picomatch";
import { baseOf, dirOf, operandFor, relativeTo } from "../../base/files/paths.ts";
import type { Runner, Testing, TestProject } from "../../model/runners.ts";

const SETTINGS = /^(?:\.?pytest\.(?:ini|toml)|pyproject\.toml|setup\.cfg|tox\.ini)$/;
const TEST_NAME = /^(?:test_.*|.*_tests?|tests(?:_.*)?)\.py$/;

/** A test, a class that may inherit some, or the tests of another module. */
const HAS_TESTS = /^\s*(?:async\s+)?def test|^class (?:Test|\w+\([^)]*(?:Test|Case))|^from \S+ import \*|^test\w* =/m;

function pytestSettings(test: string, project: TestProject): string | undefined {
  return project
    .above(test, SETTINGS)
    .find((file) => baseOf(file).includes("pytest") || /^\[(?:tool[.:])?pytest\b/m.test(project.read(file)));
}

function isTest(path: string, project: TestProject): boolean {
  const patterns = /^python_files\s*=\s*(\[[^\]]*|.*(?:\n[ \t]+\S.*)*)/m
    .exec(project.read(pytestSettings(path, project) ?? ""))?.[1]
    ?.match(/[\w*/.-]+\.py/g);
  const isNamed = TEST_NAME.test(baseOf(path)) || picomatch(patterns ?? [], { basename: true })(path);
  return isNamed && HAS_TESTS.test(project.read(path));
}

const django: Runner = {
  id: "django",
  invoke(test, project) {
    const [manage] = project.above(test, /^manage\.py$/);
    const usesPytest =
      pytestSettings(test, project) !== undefined ||
      project.above(test, /^conftest\.py$/).length > 0 ||
      /^(?:import|from) pytest\b|^(?:async )?def test/m.test(project.read(test));
    if (manage === undefined || usesPytest || !/django/i.test(project.read(manage))) return undefined;
    const label = relativeTo(dirOf(manage), test).slice(0, -".py".length).replaceAll("/", ".");
    return { cwd: dirOf(manage), argv: ["python", "manage.py", "test"], selectors: [label] };
  },
};

const pytest: Runner = {
  id: "pytest",
  invoke(test, project) {
    const cwd = dirOf(pytestSettings(test, project) ?? project.above(test, /^(?:pyproject\.toml|setup\.py)$/)[0] ?? "");
    return { cwd, argv: ["python", "-m", "pytest"], selectors: [operandFor(cwd, test)] };
  },
};

/** The rows. */
export const testing: Testing = {
  isTest,
  setsUp: (path) => (baseOf(path) === "conftest.py" ? dirOf(path) : undefined),
  starts(path, project) {
    const [manage] = /(?:^|\/)(?:apps|settings(?:\/\w+)?)\.py$/.test(path) ? project.above(path, /^manage\.py$/) : [];
    return manage && dirOf(manage);
  },
  settings: /(?:^|\/)settings(?:\/\w+)?\.py$/,
  runners: [django, pytest],
};
