// PHP's tests: Pest and PHPUnit.

import { ancestorsOf, dirOf, isWithin, joinPath, operandFor } from "../../base/files/paths.ts";
import type { Runner, Testing, TestProject } from "../../model/runners.ts";
import { tests } from "./tests.ts";

const DECLARES_TEST = /\bfunction\s+test|@test\b|#\[(?:[\w\\]*\\)?Test\b/;
const PEST_TEST = /^(?:test|it|describe|arch)\s*\(/m;

/** PHPUnit takes several files from 10.4 on. */
const TAKES_SEVERAL_FILES = 11;

const classesOf = (path: string, project: TestProject): string[] => project.testClasses(path, DECLARES_TEST);

/** The nearest package that requires another, with the version that it asks for. */
function requiring(test: string, project: TestProject, name: string): { cwd: string; version: string } | undefined {
  for (const { file, dependencies, devDependencies } of project.packagesAbove(test, /^composer\.json$/)) {
    const version = devDependencies[name] ?? dependencies[name];
    if (version !== undefined) return { cwd: dirOf(file), version };
  }
  return undefined;
}

const pest: Runner = {
  id: "pest",
  invoke(test, project) {
    const { cwd } = requiring(test, project, "pestphp/pest") ?? {};
    return cwd === undefined ? undefined : { cwd, argv: ["vendor/bin/pest"], selectors: [operandFor(cwd, test)] };
  },
};

/** The folder that holds all the files, and a filter for their classes. */
function byFilter(cwd: string, paths: string[], project: TestProject): string[] {
  const folder = ancestorsOf(paths[0] ?? "").find((dir) => paths.every((path) => isWithin(dir, path)));
  const names = paths
    .flatMap((path) => classesOf(joinPath(cwd, path), project))
    .map((name) => name.replaceAll(".", "\\\\"));
  return ["--filter", `/^(?:${names.join("|")})::/`, folder || "."];
}

const phpunit: Runner = {
  id: "phpunit",
  invoke(test, project) {
    if (test.endsWith("Cest.php")) return undefined;
    const required = requiring(test, project, "phpunit/phpunit");
    const [settings] = project.above(test, /^(?:composer\.json|phpunit\.(?:dist\.)?xml(?:\.dist)?)$/);
    const cwd = required?.cwd ?? dirOf(settings ?? "");
    const oldest = Math.min(...(required?.version.match(/(?<![.\d])\d+/g) ?? [0]).map(Number));
    return {
      cwd,
      argv: [required ? "vendor/bin/phpunit" : "phpunit"],
      selectors: [operandFor(cwd, test)],
      select: (paths) => (paths.length === 1 || oldest >= TAKES_SEVERAL_FILES ? paths : byFilter(cwd, paths, project)),
    };
  },
};

/** The rows. */
export const testing: Testing = {
  isTest(path, project) {
    if (!tests.isTestCode(path)) return false;
    const text = project.read(path);
    if (!/(?:Test|Cest)\.php$/.test(path)) return PEST_TEST.test(text);
    return classesOf(path, project).length > 0 || !/\b(?:class|trait) \w+(?:Test|Cest)\b/.test(text);
  },
  setsUp: (path) => /^((?:.*\/)?[tT]ests?)\/(?:Pest|bootstrap)\.php$/.exec(path)?.[1],
  starts: (path) =>
    /^(.*?)\/?(?<![^/])(?:app\/Providers\/.*|config\/\w+|bootstrap\/(?:app|providers))\.php$/.exec(path)?.[1],
  runners: [pest, phpunit],
};
