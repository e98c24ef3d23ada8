import { describe, expect, test } from "bun:test";
import { findingsOf, placesBy } from "../../support/check.ts";

const broken = placesBy("missing-symbol");

/** In each language, a method `net` and a caller on line 3 of another file. */
const SHOPS = {
  typescript: {
    "cart.ts": "export class Cart {\n  net() { return 1; }\n}\n",
    "pay.ts": 'import { Cart } from "./cart";\nexport function pay(cart: Cart) {\n  return cart.net();\n}\n',
  },
  javascript: {
    "cart.js": "exports.net = function () { return 1; };\n",
    "pay.js": 'const cart = require("./cart");\nexports.pay = () =>\n  cart.net();\n',
  },
  python: {
    "cart.py": "class Cart:\n    def net(self):\n        return 1\n",
    "pay.py": "from cart import Cart\ndef pay(cart: Cart):\n    return cart.net()\n",
  },
  go: {
    "cart.go": "package shop\ntype Cart struct{}\nfunc (c *Cart) net() int { return 1 }\n",
    "pay.go": "package shop\nfunc Pay(c *Cart) int {\n\treturn c.net()\n}\n",
    "go.mod": "module example.test/shop\n",
  },
  java: {
    "Cart.java": "package shop;\nclass Cart {\n  int net() { return 1; }\n}\n",
    "Pay.java": "package shop;\nclass Pay {\n  int pay(Cart cart) { return cart.net(); }\n}\n",
  },
  csharp: {
    "Cart.cs": "namespace Shop;\nclass Cart {\n  public int net() => 1;\n}\n",
    "Pay.cs": "namespace Shop;\nclass Pay {\n  int Run(Cart cart) => cart.net();\n}\n",
  },
  ruby: {
    "cart.rb": "class Cart\n  def net\n    1\n  end\nend\n",
    "pay.rb": "class Pay\n  def run\n    Cart.new.net\n  end\nend\n",
  },
  php: {
    "Cart.php": "<?php namespace Shop;\nclass Cart {\n  function net() { return 1; }\n}\n",
    "Pay.php": "<?php namespace Shop;\nclass Pay {\n  function run(Cart $cart) { return $cart->net(); }\n}\n",
  },
  rust: {
    "src/cart.rs": "pub struct Cart;\nimpl Cart {\n  pub fn net(&self) -> u8 { 1 }\n}\n",
    "src/lib.rs": "mod cart;\nuse crate::cart::Cart;\npub fn pay(cart: &Cart) -> u8 { cart.net() }\n",
    "Cargo.toml": '[package]\nname = "shop"\n',
  },
};

describe.each(Object.entries(SHOPS))("in %s", (_, files) => {
  const [home, caller] = Object.keys(files);
  test("a rename that leaves a caller is an error that names the new name, and a whole one is none", async () => {
    const findings = await findingsOf(files, { [home]: ["net", "gross"] });
    expect(findings.filter(({ rule }) => rule !== "unused")).toMatchObject([
      { rule: "missing-symbol", severity: "error", file: caller, line: 3, cause: { file: home } },
    ]);
    expect(findings[0].message).toContain("Did it become `gross`?");
    expect(await findingsOf(files, { [home]: ["net", "gross"], [caller]: ["net", "gross"] })).toEqual([]);
  });

  test("a caller that the change has moved down its file is found", async () => {
    expect(await broken(files, { [home]: ["net", "gross"], [caller]: ["\n", "\n\n"] })).toEqual([`${caller}:4`]);
  });
});

describe("modules", () => {
  const files = {
    "tax.ts": "export function vat() {}\nexport default function all() {}\nexport const due = () => vat();\n",
    "index.ts": 'export * from "./tax";\n',
    "a.ts": 'import { vat as v } from "./index";\nv();\nv();\n',
    "b.ts": 'import all, { never } from "./tax";\nall(never);\n',
  };

  test("an import is reported once, through a barrel and under another name, with a use in the file itself", async () => {
    expect(await broken(files, { "tax.ts": ["export function vat() {}", ""] })).toEqual(["a.ts:1", "tax.ts:3"]);
  });

  test("a name that is no longer exported, a lost default and a lost re-export", async () => {
    expect((await findingsOf(files, { "tax.ts": ["export function vat", "function vat"] }))[0]).toMatchObject({
      file: "a.ts",
      message: "`vat` is no longer exported by tax.ts.",
    });
    expect(await broken(files, { "tax.ts": ["export default", "export"] })).toEqual(["b.ts:1"]);
    expect(await broken(files, { "index.ts": "export {};\n" })).toEqual(["a.ts:1"]);
  });

  test("a move that is re-exported, or replaced by a library's, breaks nothing", async () => {
    const from = (module) => ["export function vat() {}", `import { vat } from "${module}";\nexport { vat };`];
    expect(await broken(files, { "tax.ts": from("./vat"), "vat.ts": "export function vat() {}\n" })).toEqual([]);
    expect(await broken(files, { "tax.ts": from("taxes") })).toEqual([]);
  });

  test("a move that is not says where the symbol went", async () => {
    const edits = { "tax.ts": "export default 1;\n", "vat.ts": "export function vat() {}\n" };
    expect((await findingsOf(files, edits))[0].message).toBe("`vat` is gone from tax.ts. It is now `vat` in vat.ts.");
  });

  test("a new file that uses what the same change removes", async () => {
    const edits = { "tax.ts": ["const due", "const owed"], "c.ts": 'import { due } from "./tax";\ndue();\n' };
    expect(await broken(files, edits)).toEqual(["c.ts:1"]);
  });

  test("an import that is removed while its name is still used", async () => {
    expect(await broken(files, { "a.ts": [/import.*/, "export {};"] })).toEqual(["a.ts:2", "a.ts:3"]);
  });

  test("what a file with a syntax error lacks is not known to be gone", async () => {
    const findings = await findingsOf(files, { "tax.ts": ["vat() {}", "vat( {"] });
    expect(findings.map(({ rule, severity }) => [rule, severity])).toEqual([["syntax", "error"]]);
  });

  test("a Python module that its package no longer has", async () => {
    const project = { "shop/__init__.py": "", "shop/tax.py": "X = 1\n", "run.py": "from shop import tax\ntax.X\n" };
    const findings = await findingsOf(project, { "shop/tax.py": null });
    expect(findings.map(({ file, line, severity }) => [file, line, severity])).toEqual([["run.py", 1, "error"]]);
  });

  test("the only name that a Go file takes from a package", async () => {
    const project = {
      "go.mod": "module x.test/m\n",
      "tax/tax.go": "package tax\nfunc Vat() {}\n",
      "pay.go": 'package m\nimport "x.test/m/tax"\nfunc pay() { tax.Vat() }\n',
    };
    expect(await broken(project, { "tax/tax.go": ["Vat", "Due"] })).toEqual(["pay.go:3"]);
  });

  test("a Java class that has moved to another package", async () => {
    const project = {
      "a/Cart.java": "package a;\npublic class Cart {}\n",
      "c/Pay.java": "package c;\nimport a.Cart;\nclass Pay { Cart cart; }\n",
    };
    const findings = await findingsOf(project, {
      "a/Cart.java": null,
      "b/Cart.java": "package b;\npublic class Cart {}\n",
    });
    expect(findings.map(({ file, line, severity }) => [file, line, severity])).toEqual([["c/Pay.java", 2, "error"]]);
  });
});

describe("members", () => {
  const model = (body, base = "") => ({
    "user.rb": `class User${base}\n${body}\nend\n`,
    "greet.rb": "class Greet\n  def run(any)\n    User.new.full_legal_name\n    any.full_legal_name\n  end\nend\n",
  });
  const METHOD = "  def full_legal_name\n    1\n  end";
  const replaced = (by) => ({ "user.rb": [METHOD, by] });

  test("the project's only definition of a name is missed on an unknown receiver too", async () => {
    expect(await broken(model(METHOD, " < Lib::Base"), replaced(""))).toEqual(["greet.rb:3", "greet.rb:4"]);
  });

  test("a name of one word on an unknown receiver may be anyone's", async () => {
    const files = { "a.rb": "class A\n  def size; end\nend\n", "b.rb": "def b(any)\n  any.size\nend\n" };
    expect(await broken(files, { "a.rb": ["def size; end", ""] })).toEqual([]);
  });

  test("a member that moves to a base or a mixin is still there", async () => {
    const edits = { ...replaced("  include Named"), "named.rb": `module Named\n${METHOD}\nend\n` };
    expect(await broken(model(METHOD), edits)).toEqual([]);
  });

  test("a base that is dropped takes its members with it", async () => {
    const files = { ...model("  include Named"), "named.rb": `module Named\n${METHOD}\nend\n` };
    expect(await broken(files, { "user.rb": ["  include Named", ""] })).toEqual(["greet.rb:3"]);
  });

  test.each([
    ["method_missing", "  def method_missing(name)\n  end"],
    ["a macro", "  has_setting :full_legal_name"],
  ])("%s may answer for it, so that is no error", async (_, by) => {
    expect((await broken(model(METHOD), replaced(by))).filter((place) => !place.endsWith("?"))).toEqual([]);
  });

  test("an override that is removed leaves the library's member, or the language's", async () => {
    const view =
      "from lib import View\nclass V(View):\n    def get_context_data(self):\n        return super().get_context_data()\n    def f(self):\n        self.get_context_data()\n";
    expect(await broken({ "v.py": view }, { "v.py": [/ {4}def get_c.*\n.*\n/, ""] })).toEqual([]);
    const java = {
      "A.java": "class A {\n  public String toString() { return null; }\n  void f(A a) { a.toString(); }\n}\n",
    };
    expect(await broken(java, { "A.java": [/ {2}public.*/, ""] })).toEqual([]);
  });

  test("a wrapper that is removed leaves the calls of what it wrapped", async () => {
    const files = {
      "a.py": "class A:\n    def list_open_orders(self, api):\n        return api.list_open_orders()\n",
      "b.py": "def b(api):\n    return api.list_open_orders()\n",
    };
    expect(await broken(files, { "a.py": "class A:\n    pass\n" })).toEqual([]);
  });

  test("a subclass may answer where no compiler checks, and not where one does", async () => {
    const python = {
      "a.py":
        "class A:\n    def step(self): pass\n    def run(self): self.step()\nclass B(A):\n    def step(self): pass\n",
    };
    expect(await broken(python, { "a.py": ["def step(self): pass", "pass"] })).toEqual([]);
    const java = {
      "A.java":
        "interface A { void step(); }\nclass B implements A { public void step() {} }\nclass C { void f(A a) { a.step(); } }\n",
    };
    expect(await broken(java, { "A.java": ["void step(); ", ""] })).toEqual(["A.java:3"]);
  });

  test("a model's field", async () => {
    const files = {
      "shop/models.py":
        "from django.db import models\nclass Item(models.Model):\n    price = models.IntegerField()\n    name = models.TextField()\n",
      "shop/views.py": "from shop.models import Item\ndef show(item: Item):\n    return item.price\n",
    };
    expect(await broken(files, { "shop/models.py": [/ {4}price.*\n/, ""] })).toEqual(["shop/views.py:3"]);
  });
});

test("a comment silences one finding, on its line or above it, and only the rules that it names", async () => {
  const calls = [
    "cart.net()  # freshmap-ignore",
    "# freshmap-ignore missing-symbol: made at run time",
    "cart.net()",
    "cart.net()  # freshmap-ignore syntax",
    "cart.net()",
  ];
  const files = { ...SHOPS.python, "pay.py": `from cart import Cart\ncart = Cart()\n${calls.join("\n")}\n` };
  expect(await broken(files, { "cart.py": ["net", "gross"] })).toEqual(["pay.py:6", "pay.py:7"]);
});
