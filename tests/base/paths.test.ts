import { expect, test } from "bun:test";
import { ancestorsOf, extensionOf, isCovered, isProjectPath, isWithin, joinPath } from "../../lib/base/files/paths.ts";

test("a folder holds what is under it, not what only starts like it", () => {
  expect(["repo", "repo/a", "repo-other", "rep"].map((path) => isWithin("repo", path))).toEqual([
    true,
    true,
    false,
    false,
  ]);
  expect(isCovered(new Set(["src"]), "src/a/b.ts")).toBe(true);
  expect(isCovered(new Set(["src"]), "src2/b.ts")).toBe(false);
  expect(ancestorsOf("a/b/c")).toEqual(["a/b", "a", ""]);
});

test("only a path in normal form is a project path", () => {
  expect(["", "/a", "../a", "a/..", "a/./b", "a//b", "a/"].filter(isProjectPath)).toEqual([]);
  expect(["a", "..a/b..", "[...slug]/(g)/.x"].every(isProjectPath)).toBe(true);
});

test("a joined path that leaves the root shows it", () => {
  expect([joinPath("a/b", "../c"), joinPath("a", "../../../c"), joinPath("", "./c")]).toEqual(["a/c", "../../c", "c"]);
});

test("a dot file has no extension", () => {
  expect(["A.TSX", "a.d/b", "a/.env", "a.d.ts"].map(extensionOf)).toEqual([".tsx", "", "", ".ts"]);
});
