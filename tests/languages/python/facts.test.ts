// Python's syntax, encodings, imports and secrets.
import { expect, test } from "bun:test";
import { extractFacts } from "../../../lib/languages/extract.ts";
import { mapOf } from "../../support/link.ts";

const factsOf = (content, path = "a.py") => extractFacts(path, Buffer.from(content));

test.each([
  "match x:\n    case []:\n        pass\n    case Point():\n        pass\n    case {'a': 1, **rest} if rest:\n        pass",
  "@handlers[0].wrap(1)\n@(lambda f: f)\ndef f(): pass",
  "class Box[T: int = bool, *Ts = *tuple[int], **P = [str]]: pass\ntype Pair[T = int] = tuple[T, T]",
  "def f(*args: *tuple[int, str]) -> a[*b.c]: return *a, *b",
  "with (open(a) as b, open(c) as d,): pass",
  "try: pass\nexcept* A: pass\ntry: pass\nexcept A, B: pass",
  'x = t"{a}" + f"{a["b"]!r:>{c}}"',
  "def f():\n    x = (a.\nb)\n    y = (1 +\n  2)\n    return x",
  "\fx = 1.\nfor a, *b in *c, *d: yield",
  "print = exec = match = type = 1\nprint(*a, end='')",
])("valid code is not refused: %j", async (code) => {
  const { outline } = await factsOf(`${code}\ndef last(): pass\n`);
  expect(outline.gaps).toBeUndefined();
  expect(outline.symbols.at(-1)).toEqual(["last", "function", code.split("\n").length + 1]);
});

test("broken code gives a gap at its line, and what could be read", async () => {
  const { outline } = await factsOf("def first(): pass\n\ndef broken(:\n");
  expect(outline.gaps).toEqual([[3, expect.stringContaining("syntax error")]]);
  expect(outline.symbols[0][0]).toBe("first");
});

test.each([
  ["# -*- coding: latin-1 -*-\n", [0xe9], "é"],
  ["#!/usr/bin/python\r\n# vim: set fileencoding=cp1251 :\r\n", [0xe4], "д"],
  ["# coding=euc_kr\n", [0xb0, 0xa1], "가"],
  ["# coding: cp932\n", [0x82, 0xa0], "あ"],
  ["import os\n# coding: latin-1\n", [0xc3, 0xa9], "é"],
  ["# coding: unheard-of\n", [0xc3, 0xa9], "é"],
])("the encoding after %j", async (head, bytes, name) => {
  const { outline } = await factsOf(
    Buffer.concat([Buffer.from(`${head}def `), Buffer.from(bytes), Buffer.from("(): pass\n")]),
  );
  expect(outline.symbols[0][0]).toBe(name);
});

test("a literal name in import_module is an import", async () => {
  const code = `import importlib
def load():
    importlib.import_module("kit.a")
    importlib.import_module(".b", __package__)
    importlib.import_module("..c", package="kit.inner")
    __import__("kit.d")`;
  const files = Object.fromEntries(["a", "b", "c", "d"].map((name) => [`kit/${name}.py`, ""]));
  const { imports } = await mapOf({ ...files, "kit/__init__.py": code });
  expect(imports.find(({ file }) => file === "kit/__init__.py").targets).toEqual(Object.keys(files));
});

test("in a framework's own repository, its imports are the project's, and its examples are still read", async () => {
  const map = await mapOf({
    "pyproject.toml": "",
    "src/click/__init__.py": "def command(): pass",
    "examples/hello.py": "import click\n@click.command()\ndef hello(): pass",
  });
  expect(map.imports).toMatchObject([{ file: "examples/hello.py", targets: ["src/click/__init__.py"] }]);
  expect(map.entry_points).toMatchObject([{ name: "hello" }]);
});

test("a project of a monorepo imports another by its package's name", async () => {
  const { imports } = await mapOf({
    "one/pyproject.toml": "",
    "one/src/one/main.py": "from two.tools import x\nimport single",
    "two/pyproject.toml": "",
    "two/src/two/tools.py": "x = 1",
    "two/single.py": "",
  });
  expect(imports[0].targets).toEqual(["two/single.py", "two/src/two/tools.py"]);
});

test("every name that an assignment binds is listed", async () => {
  const { outline } = await factsOf("a, b = 1, 2\nC = D = 3\n(e, [f, *g]), h.i = x\na = 4\n");
  expect(outline.symbols.map(([name]) => name).join("")).toBe("abCDefg");
});
