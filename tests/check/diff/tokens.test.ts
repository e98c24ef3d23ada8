// Which edits `diff --impact` takes for code, and which for comments and layout.
import { expect, test } from "bun:test";
import { diff } from "../../../scripts/diff.ts";
import { git, repository, write } from "../../support/project.ts";

/** For each file: its text, then the same laid out otherwise, then an edit that is easily taken for layout. */
const EDITS = {
  "a.rb": ["def f(u)\n  <<~T\n    Hi #{u.a}\n  T\nend\n", ["f(u)", "f( u ) # greets"], ["u.a", "u.b"]],
  "A.java": [
    'class A {\n  String f() {\n    return """\n      a // 2\n      """;\n  }\n}\n',
    ["f() {", "f()\n  { /* text */"],
    ["// 2", "// 3"],
  ],
  "a.php": ["<?php\nfunction f() {\n  return <<<C\na, b\nC;\n}\n", ["f() {", "f()\n{ # rows"], ["a, b", "a,b"]],
  "a.py": [
    'def f():\n    return (\n        "a",\n    )\n',
    ['(\n        "a",\n    )', '("a",)  # one'],
    ['"a",', '"a"'],
  ],
  "a.ts": ['export function f(s) {\n  return s.split(/, /, "a");\n}\n', ['"a");', "\n'a',\n)"], ["/, /", "/,/"]],
  "a.tsx": [
    "export const f = () => <p>one two</p>;\n",
    ["<p>one two</p>", "(\n  <p>\n    one\n    two\n    {/* three */}\n  </p>\n)"],
    ["one two", "one  two"],
  ],
  "a.vue": ["<script setup>\nlet n = 1;\n</script>\n<template><b>1</b></template>\n", ["n = 1", "n=1"], [">1<", ">2<"]],
  "q/a.go": ["package q\n\n//go:embed a.sql\nvar f string\n", ["var f", "// Text.\nvar   f"], ["a.sql", "b.sql"]],
  "a.rs": ['fn f() -> &str {\n    r"a // b"\n}\n', ["f() ->", "f(/* none */)->"], ["// b", "// c"]],
  "A.cs": ['class A {\n  string f() => @"a\n  // b";\n}\n', ["f() =>", "f()\n    =>"], ["// b", "// c"]],
};
const edited = (which) =>
  Object.fromEntries(
    Object.entries(EDITS).map(([path, row]) => [path, row[0].replace(...(which ? row[which] : ["", ""]))]),
  );

test("layout and comments change nothing, and text that only looks like them is code", async () => {
  const root = repository(edited(0));
  const changed = async (which) => {
    write(root, edited(which));
    return (await diff({ root, ref: "HEAD", impact: true })).impact.changed.map(({ id }) => id.replace(/#A\./, "#"));
  };
  expect(await changed(1)).toEqual([]);
  const symbols = Object.keys(EDITS).map((path) => `${path}#${path.endsWith(".vue") ? "a" : "f"}`);
  expect(await changed(2)).toEqual(symbols.sort());
});

test("code in comments, a subscript's comma and the order of counted constants are changes", async () => {
  const edits = {
    "a.py": ["def f(a):\n    return a[1,]\n", "1,]", "1]"],
    "a.rs": ["/// ```\n/// assert!(f());\n/// ```\npub fn f() {}\n", "(f())", "(!f())"],
    "a.test.ts": ["// @vitest-environment node\nit();\n", "node", "jsdom"],
    "a/a.go": ["package a\n\nconst (\n\tA = iota\n\tB\n\tC\n)\n", "B\n\tC", "C\n\tB"],
    "a/a_test.go": ["package a\n\nfunc Example() {\n\t// Output:\n\t// one\n}\n", "one", "two"],
  };
  const texts = (make) => Object.fromEntries(Object.entries(edits).map(([path, row]) => [path, make(row)]));
  const root = repository(texts(([text]) => text));
  write(
    root,
    texts(([text, from, to]) => text.replace(from, to)),
  );
  const { changed } = (await diff({ root, ref: "HEAD", impact: true })).impact;
  expect(changed.map(({ id }) => id).join(" ")).toBe("a.py#f a.rs#f a.test.ts a/a.go#C a/a.go#B a/a_test.go#Example");
});

test("a barrel's edit reaches only the users of the names that it changes", async () => {
  const barrel = (b, more = "") => `export { a } from "./all";\nexport { ${b} } from "./all";\n${more}`;
  const user = (name) => `import { ${name} } from "./index";\nit("a", () => ${name}());\n`;
  const root = repository({
    "all.ts": "export function a() {}\nexport function b() {}\nexport function c() {}\n",
    "index.ts": barrel("b"),
    "a.test.ts": user("a"),
    "b.test.ts": user("b"),
  });
  const tests = async (text) => {
    write(root, { "index.ts": text });
    return (await diff({ root, ref: "HEAD", only: "tests" })).impact.reaches.tests;
  };
  expect(await tests(barrel("b", 'export { c } from "./all";'))).toEqual([]);
  expect(await tests(barrel("c as b"))).toEqual(["b.test.ts"]);
});

test("a function that is removed reaches the tests of the code that calls it with no import", async () => {
  const root = repository({
    "go.mod": "module example.test/oven\n",
    "heat/top.go": "package heat\n\nfunc Low() int { return 1 }\n\nfunc Top() int { return 9 }\n",
    "heat/bake.go": "package heat\n\nfunc Bake() int { return Top() }\n",
    "heat/bake_test.go": 'package heat\n\nimport "testing"\n\nfunc TestBake(t *testing.T) { Bake() }\n',
  });
  write(root, { "heat/top.go": "package heat\n\nfunc Low() int { return 1 }\n" });
  expect((await diff({ root, ref: "HEAD", only: "tests" })).impact.reaches.tests).toEqual(["heat/bake_test.go"]);
});

test("what a sparse checkout leaves out is not removed", async () => {
  const root = repository({ "in/a.ts": "export const a = 1;\n", "out/b.ts": "export const b = 1;\n" });
  git(root, "sparse-checkout", "set", "in");
  const { removed, caveats } = await diff({ root, ref: "HEAD" });
  expect([removed.files, caveats]).toEqual([[], expect.arrayContaining([expect.stringContaining("sparse")])]);
});
