// Rust's tests, which Cargo runs by package and target. Most lie in the file that they test.
import { childOf, dirOf, relativeTo } from "../../base/files/paths.ts";
import type { Runner, Testing, TestProject } from "../../model/runners.ts";

const DECLARES_TEST = /^\s*#\[(?:\w+::)*(?:test|rstest|test_case|quickcheck|\w+_test)\b/m;

/** Whether doc comments have a block of Rust, which Cargo runs as a test. */
function hasDocTest(text: string): boolean {
  const fences = [...text.matchAll(/^[ \t]*\/\/[/!] *```(.*)/gm)];
  return fences.some(
    ([, kind = ""], at) => at % 2 === 0 && /^(?:rust|no_run|should_panic|edition\d+|[ ,\r])*$/.test(kind),
  );
}

const DOC = "--doc";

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

/** Only a library's examples are run. */
function isDocumented(path: string, project: TestProject): boolean {
  const cwd = dirOf(project.above(path, /^Cargo\.toml$/)[0] ?? "");
  return (
    relativeTo(cwd, path).startsWith("src/") &&
    project.has(childOf(cwd, "src/lib.rs")) &&
    hasDocTest(project.read(path))
  );
}

const cargo: Runner = {
  id: "cargo",
  invoke(test, project) {
    const [manifest] = project.above(test, /^Cargo\.toml$/);
    if (manifest === undefined) return undefined;
    const cwd = dirOf(manifest);
    const text = project.read(test);
    const targets = DECLARES_TEST.test(text) ? targetsOf(cwd, relativeTo(cwd, test), project) : [];
    return {
      cwd,
      argv: ["cargo", "test"],
      selectors: isDocumented(test, project) ? [...targets, DOC] : targets,
      // Cargo takes `--doc` only alone, and with no option runs every kind.
      select: (all) => (all.includes(DOC) && all.length > 1 ? [] : all),
    };
  },
};

/** The rows. */
export const testing: Testing = {
  isTest: (path, project) => DECLARES_TEST.test(project.read(path)) || isDocumented(path, project),
  isInlineTest: ({ kind, name }, head) =>
    kind === "module" ? /test/.test(name) : DECLARES_TEST.test(head) || hasDocTest(head),
  runners: [cargo],
};
