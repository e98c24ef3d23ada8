// Go's tests, which `go test` runs by package.
import { dirOf, relativeTo } from "../../base/files/paths.ts";
import type { Runner, Testing } from "../../model/runners.ts";

/** A test, a suite's test, or Ginkgo's `var _ = Describe(…)`. */
const DECLARES_TEST = /^func (?:\([^)]*\) )?(?:Test(?!Main\b)|Example|Fuzz)|^var _ = \S*(?:Describe|Context)/m;

/** The constraints that the toolchain sets itself. */
const BUILT_IN_TAG =
  /^(?:go1\..*|goexperiment\..*|cgo|gc|gccgo|race|ignore|unix|linux|darwin|windows|\w+bsd|dragonfly|solaris|illumos|aix|android|ios|js|wasip1|plan9|wasm|386|amd64|arm(?:64)?|ppc64(?:le)?|s390x|riscv64|loong64|mips\w*)$/;

const goTest: Runner = {
  id: "go",
  invoke(test, project) {
    const cwd = dirOf(project.above(test, /^go\.mod$/)[0] ?? "");
    // Without its tags, a file is left out in silence.
    const constraint = /^\/\/go:build (.*)/m.exec(project.read(test))?.[1] ?? "";
    const tags = constraint.match(/(?<![!\w.])[\w.]+/g)?.filter((tag) => !BUILT_IN_TAG.test(tag)) ?? [];
    const folder = dirOf(relativeTo(cwd, test));
    const argv = ["go", "test", ...(tags.length > 0 ? ["-tags", tags.join(",")] : [])];
    return { cwd, argv, selectors: [folder === "" ? "." : `./${folder}`] };
  },
};

/** The rows. */
export const testing: Testing = {
  isTest: (path, project) =>
    path.endsWith("_test.go") && !/(?:^|\/)(?:testdata|vendor)\//.test(path) && DECLARES_TEST.test(project.read(path)),
  runners: [goTest],
};
