import { expect, test } from "bun:test";
import { findingsOf, placesBy } from "../../support/check.ts";

const misfits = placesBy("wrong-arguments");

/** A function `ship(to)` on line 1, a call of it on line 2, and how a required and an optional parameter are spelt. */
test.each([
  ["a.ts", "function ship(to: string) {}\nship('a');\n", "to: string", "by: number", "by = 1"],
  ["a.py", "def ship(to): pass\nship('a')\n", "to", "by", "by=1"],
  ["a.go", 'package a; func ship(to string) {}\nfunc f() { ship("a") }\n', "to string", "by int", "by ...int"],
  ["A.java", 'class A { void ship(String to) {}\nvoid f() { ship("a"); } }\n', "String to", "int by", "int... by"],
  ["A.cs", 'class A { void ship(string to) {}\nvoid F() { ship("a"); } }\n', "string to", "int by", "int by = 1"],
  ["a.rb", "class A; def ship(to); end\ndef f; ship('a'); end; end\n", "to", "by:", "by: 1"],
  ["a.php", "<?php function ship($to) {}\nship('a');\n", "$to", "$by", "$by = 1"],
  ["a.rs", "fn ship(to: u8) {}\nfn f() { ship(1); }\n", "to: u8", "by: u8", undefined],
])("in %s a new parameter breaks a call, unless it is optional", async (path, text, first, required, optional) => {
  const adding = (parameter) => ({ [path]: [`(${first})`, () => `(${first}, ${parameter})`] });
  const findings = await findingsOf({ [path]: text }, adding(required));
  expect(findings).toMatchObject([{ rule: "wrong-arguments", severity: "error", line: 2, cause: { line: 1 } }]);
  expect(findings[0].message).toMatch(/took \(\$?to\) and now takes \(\$?to, \$?by:?\), but this call lacks `\$?by`/);
  if (optional) expect(await misfits({ [path]: text }, adding(optional))).toEqual([]);
});

test("a renamed keyword and a removed parameter, but not a call that never fitted", async () => {
  const files = { "a.py": "def ship(to, fast=False): pass\nship(1, fast=True)\nship(1, True)\nship()\nship(*[1])\n" };
  expect(await misfits(files, { "a.py": ["fast=False", "quick=False"] })).toEqual(["a.py:2"]);
  expect(await misfits(files, { "a.py": [", fast=False", ""] })).toEqual(["a.py:2", "a.py:3"]);
});

test("an overload that still fits, and a decorator that may give the argument", async () => {
  const java = { "A.java": "class A {\n  void ship(int a) {}\n  void f() { ship(1); }\n}\n" };
  expect(await misfits(java, { "A.java": ["void ship", "void ship(int a, int b) {}\n  void ship"] })).toEqual([]);
  const python = { "a.py": "from lib import inject\n@inject\ndef ship(to): pass\nship(1)\n" };
  expect(await misfits(python, { "a.py": ["(to)", "(to, db)"] })).toEqual([]);
});

test("a constructor, also an inherited one or a first one", async () => {
  const files = { "a.py": "class A:\n    def __init__(self): pass\nclass B(A): pass\nA()\nB()\n" };
  expect(await misfits(files, { "a.py": ["(self)", "(self, x)"] })).toEqual(["a.py:4", "a.py:5"]);
  const java = { "A.java": "class A {\n  static A f() { return new A(); }\n}\n" };
  expect(await misfits(java, { "A.java": ["{\n", "{ A(int x) {}\n"] })).toEqual(["A.java:2"]);
});

test("a function that moved as it changed, and a language that lets the call pass", async () => {
  const go = { "a.go": "package a\nfunc ship() {}\n", "b.go": "package a\nfunc f() { ship() }\n" };
  expect(await misfits(go, { "a.go": null, "c.go": "package a\nfunc ship(by int) {}\n" })).toEqual(["b.go:2"]);
  expect(await misfits({ "a.js": "function ship(a) {}\nship(1);\n" }, { "a.js": ["(a)", "(a, b)"] })).toEqual([
    "a.js:2?",
  ]);
});

test("on an unknown receiver, only a name that can hardly be another's", async () => {
  const files = (name) => ({
    "a.rb": `class A\n  def ${name}(a); end\nend\n`,
    "b.rb": `def b(any)\n  any.${name}(1)\nend\n`,
  });
  const edit = { "a.rb": ["(a)", "(a, b)"] };
  expect([await misfits(files("ship_all_parcels"), edit), await misfits(files("push"), edit)]).toEqual([
    ["b.rb:2"],
    [],
  ]);
});
