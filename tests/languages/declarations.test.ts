// The map and the index must agree on what a file declares.
import { expect, test } from "bun:test";
import { extractFacts } from "../../lib/languages/extract.ts";
import { languages } from "../../lib/languages/list.ts";
import { extractSymbols } from "../../lib/query/index/extract.ts";
import { fixture } from "../support/link.ts";

const PROJECTS = "express hono nestjs django fastapi flask go java csharp laravel symfony ruby rust".split(" ");

/** The names that the map lists for a file, and those of them that the index does not define on that line. */
async function compared(path, text) {
  const bytes = Buffer.from(text);
  const { types = [], symbols = [] } = (await extractFacts(path, bytes)).outline;
  const { definitions, exports = [] } = await extractSymbols(path, bytes);
  const isDefined = ([name, , line]) =>
    exports.some((each) => each.name === name) ||
    definitions.some((each) => each.line === line && each.name === name.split(/\.|::/).at(-1));
  const listed = [...types, ...symbols];
  return { listed: listed.map(([name]) => name).sort(), lacking: listed.filter((each) => !isDefined(each)) };
}

test.each([
  [
    "a.py",
    "a, b = 1, 2\n[c, *d] = e = f()\n(j, k), l = m\ng: int\nif x:\n    h = 1\ntype I = int",
    "I a b c d e g h j k l",
  ],
  ["a.ts", "export const a = 1, { b, c: [d] } = e;\nexport namespace F { export const g = 1 }", "F.g a b d"],
  ["a.js", "exports.a = exports.b = 1;\nfunction c() {}\nmodule.exports.d = c;", "a b d"],
  ["a.go", "package a\nvar A, B = 1, 2\nconst (\n C = iota\n D\n)\ntype (E int; F = string)", "A B C D E F"],
  ["a.rb", "A, B = 1, 2\nC = 1\nmodule D\n  class E; end\nend\ndef f; end", "A B C E f"],
  ["a.php", "<?php\nconst A = 1, B = 2;\nfunction c() {}\nif (1) { function d() {} }\nenum E {}", "A B E c d"],
  ["a.rs", "pub const A: u8 = 1;\npub static B: u8 = 1;\npub type C = u8;\npub union D { a: u8 }", "A B C D"],
  ["A.java", "public record A(int x) {}\npublic @interface B {}", "A B"],
  ["A.cs", "namespace N;\npublic record A(int X);\npublic delegate void B();\npublic struct C {}", "A B C"],
])("both have every name that %s declares", async (path, text, names) => {
  expect(await compared(path, text)).toEqual({ listed: names.split(" "), lacking: [] });
});

test.each(PROJECTS)("the index has every name that the map lists for %s", async (name) => {
  for (const [path, text] of Object.entries(fixture(name)).filter(([path]) => languages.roleOf(path) === "source"))
    expect([path, (await compared(path, text)).lacking]).toEqual([path, []]);
});

test.each([
  ["a.rb", "Point = Struct.new(:x)\nLIMIT = 1", { Point: "class", LIMIT: "constant" }],
  ["a.py", "Id: TypeAlias = int\nfor a in b:\n    last = a", { Id: "type", last: "variable" }],
  [
    "a.php",
    "<?php\nnamespace A { const B = 1; class C { const D = 1; function e() { class F {} } } }",
    { C: "class", F: "class", B: "constant" },
  ],
  [
    "a.rs",
    "#[macro_export]\nmacro_rules! a { () => {} }\npub fn b() { pub struct C; }",
    { a: "function", b: "function" },
  ],
])("both give the same kinds to what %s declares", async (path, text, kinds) => {
  const { types = [], symbols = [] } = (await extractFacts(path, Buffer.from(text))).outline;
  const { definitions } = await extractSymbols(path, Buffer.from(text));
  const shown = definitions.filter(({ parent, exported }) => parent === undefined && exported);
  expect(Object.fromEntries([...types, ...symbols])).toEqual(kinds);
  expect(Object.fromEntries(shown.map(({ name, kind }) => [name, kind]))).toEqual(kinds);
});

test("both know a Go package by its name, though a variable has that name too", async () => {
  const bytes = Buffer.from('package a\nimport "path"\nfunc f() { path := path.Clean(config.Dir) }');
  expect((await extractFacts("a.go", bytes)).wiring.imports[0]).toEqual(["path", 2, [["*", "path"], "Clean"]]);
  expect((await extractSymbols("a.go", bytes)).imports).toEqual([{ name: "path", line: 2, term: ["import", "path"] }]);
});

test.each([
  ["exports = module.exports = make;\nfunction make() {}", "default"],
  ["app = module.exports = { get size() { return 1; }, set size(value) {}, run() {} };", "run size"],
  ['export const a = require("./a"), b = 1;', "a b"],
  ['export * as a from "./a";\nexport { b as c, default } from "./b";', "a c default"],
])("both have the exports of %j", async (text, names) => {
  const bytes = Buffer.from(text);
  const { wiring } = await extractFacts("a.js", bytes);
  const { exports } = await extractSymbols("a.js", bytes);
  expect(wiring.exports.map(([name]) => name).sort()).toEqual(names.split(" "));
  expect(exports.map(({ name }) => name).sort()).toEqual(names.split(" "));
});
