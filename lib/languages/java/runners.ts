// Java's tests, which Maven and Gradle run by module and class.

import { childOf, dirOf, operandFor, relativeTo } from "../../base/files/paths.ts";
import type { Runner, Testing, TestProject } from "../../model/runners.ts";
import { tests } from "./tests.ts";

/** JUnit's, TestNG's and their extensions' annotations, or JUnit 3's base class. */
const DECLARES_TEST =
  /@(?:[\w.]+\.)?(?:(?:Parameterized|Repeated|Arch|Retrying|Cartesian)?Test|TestFactory|TestTemplate|Theory|Property|Suite|SuiteClasses|CucumberOptions)\b|\bvoid\s+test\w*\s*\(\s*\)|@\w+Test\s+(?:public\s+)?void\b/;

const BUILD_FILE = /^(?:pom\.xml|(?:build|settings)\.gradle(?:\.kts)?)$/;

const classesOf = (path: string, project: TestProject): string[] => project.testClasses(path, DECLARES_TEST);

const maven: Runner = {
  id: "maven",
  invoke(test, project) {
    const [own, ...outer] = project.above(test, /^pom\.xml$/);
    if (own === undefined || dirOf(own) !== dirOf(project.above(test, BUILD_FILE)[0] ?? "")) return undefined;
    // A module is built from the top, with the modules that it depends on. Those have none of these tests.
    let top = own;
    for (const pom of outer) {
      const listed = [...project.read(pom).matchAll(/<module>\s*(?:\.\/)?([^<\s]+?)(?:\/(?:pom\.xml)?)?\s*</g)];
      if (listed.some((match) => match[1] === relativeTo(dirOf(pom), dirOf(top)))) top = pom;
    }
    const cwd = dirOf(top);
    const module = top === own ? [] : ["-pl", operandFor(cwd, dirOf(own)), "-am"];
    const lenient = project.read(top).includes("<module>") ? ["-Dsurefire.failIfNoSpecifiedTests=false"] : [];
    return {
      cwd,
      argv: [project.has(childOf(cwd, "mvnw")) ? "./mvnw" : "mvn", "test", ...module, ...lenient],
      selectors: classesOf(test, project),
      select: (classes) => [`-Dtest=${classes.join(",")}`],
    };
  },
};

const gradle: Runner = {
  id: "gradle",
  invoke(test, project) {
    const builds = project.above(test, /^(?:build|settings)\.gradle(?:\.kts)?$/);
    const top = builds.find((file) => /(?:^|\/)settings\./.test(file)) ?? builds[0];
    if (top === undefined) return undefined;
    const cwd = dirOf(top);
    // A source set such as `integrationTest` has a task of its name. A module need have no build file of its own.
    const [, module = "", task = "test"] = /^(?:(.*?)\/)?src\/(\w+)\//.exec(relativeTo(cwd, test)) ?? [];
    const target = module === "" ? [`:${task}`] : ["-p", operandFor("", module), task];
    return {
      cwd,
      argv: [project.has(childOf(cwd, "gradlew")) ? "./gradlew" : "gradle", ...target],
      selectors: classesOf(test, project),
      select: (classes) => classes.flatMap((name) => ["--tests", name]),
    };
  },
};

/** The rows. */
export const testing: Testing = {
  isTest: (path, project) => tests.isTestCode(path) && classesOf(path, project).length > 0,
  runners: [maven, gradle],
};
