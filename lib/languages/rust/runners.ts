// Rust's tests, which Cargo runs by package and target. Most lie in the file that they test.
import { childOf, dirOf, relativeTo } from "../../base/files/paths.ts";
import type { Runner, Testing, TestProject } from "../../model/runners.ts";

const DECLARES_TEST = /^\s*#\[(?:\w+::)*(?:test|rstest|test_case|quickcheck|\w+_test)\b/m;

/** The options that pick the targets which hold a file of a package. */
function targetsOf(cwd: string, path: string, project: TestProject): string[] {
  const has = (file: string): boolean => project.has(childOf(cwd, file));
  const isUsual = !/^\[\[test\]\]|^autotests\b/m.test(project.read(childOf(cwd, "Cargo.toml")));
  const [, file, folder] = /^tests\/(?:([^/]+)\.rs$|([^/]+)\/)/.exec(path) ?? [];
  const name = file ?? (has(`tests/${folder}/main.rs`) ? folder : undefined);
  if (name !== undefined && isUsual) return [`--test=${name}`];
  if (path.startsWith("tests/")) return ["--test=*"];
  if (/^src\/(?:main\.rs$|bin\/)/.test(path)) return ["--bins"];
  const roots = [has("src/lib.rs") ? "--lib" : [], has("src/main.rs") ? "--bins" : []].flat();
  return path.startsWith("src/") && roots.length > 0 ? roots : ["--all-targets"];
}

const cargo: Runner = {
  id: "cargo",
  invoke(test, project) {
    const [manifest] = project.above(test, /^Cargo\.toml$/);
    if (manifest === undefined) return undefined;
    const cwd = dirOf(manifest);
    return { cwd, argv: ["cargo", "test"], selectors: targetsOf(cwd, relativeTo(cwd, test), project) };
  },
};

/** The rows. */
export const testing: Testing = {
  isTest: (path, project) => DECLARES_TEST.test(project.read(path)),
  isInlineTest: ({ kind, name }, head) => (kind === "module" ? /test/.test(name) : DECLARES_TEST.test(head)),
  runners: [cargo],
};
