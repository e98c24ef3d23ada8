// The rules about syntax, variables, unused code and protected files.
import { describe, expect, test } from "bun:test";
import { auditOf, findingsOf, placesBy } from "../../support/check.ts";

test.each([
  ["a.ts", "const a = 1;\nconst b = f(2);\n"],
  ["a.py", "a = 1\nb = f(2)\n"],
  ["a.go", "package a\nfunc b() { f(2) }\n"],
  ["A.java", "class A {\n  void b() { f(2); }\n}\n"],
  ["A.cs", "class A {\n  void B() { f(2); }\n}\n"],
  ["a.rb", "a = 1\nb = f(2)\n"],
  ["a.php", "<?php\n$b = f(2);\n"],
  ["a.rs", "fn a() {}\nfn b() { f(2); }\n"],
  ["package.json", '{\n  "f(2)": 1 }\n'],
])("%s no longer parses, which is not the next change's fault", async (path, text) => {
  const broken = text.replace(/2\)"?/, "2");
  expect(await findingsOf({ [path]: text }, { [path]: broken })).toMatchObject([{ rule: "syntax", severity: "error" }]);
  expect(await findingsOf({ [path]: broken }, { [path]: `${broken}\n` })).toEqual([]);
  expect(await findingsOf({}, { [path]: broken })).toMatchObject([{ rule: "syntax", severity: "warning" }]);
});

test("a variable with no default that the example lacks", async () => {
  const undocumented = placesBy("undocumented-env");
  const files = { ".env.example": "KNOWN=\n# COMMENTED=\n", "a.ts": "process.env.OLD;\nprocess.env.KNOWN;\n" };
  const reads = {
    "b.ts":
      "process.env.FRESH;\nprocess.env.OLD;\nprocess.env.COMMENTED;\nprocess.env.SOFT ?? 1;\nprocess.env.NODE_ENV;\n",
  };
  expect(await undocumented(files, reads)).toEqual(["b.ts:1?"]);
  expect(await undocumented(files, { ".env.example": ["KNOWN=", ""] })).toEqual(["a.ts:2?"]);
  expect(await undocumented({}, reads)).toEqual([]);
  expect(await auditOf("undocumented-env", files)).toEqual([
    "a.ts:1 `OLD` has no default, and is not in .env.example.",
  ]);
});

test("a protected file, also if the same change lifts its protection", async () => {
  const guarded = placesBy("protected-path");
  const files = { "freshmap.json": '{"protected_paths":["db"]}', "db/a.sql": "1", "b.sql": "1" };
  const settings = { protected_paths: ["db"] };
  expect(await guarded(files, { "db/a.sql": "2", "b.sql": "2" }, { settings })).toEqual(["db/a.sql:1?"]);
  expect(await guarded(files, { "db/a.sql": null, "freshmap.json": "{}" })).toEqual([
    "db/a.sql:1?",
    "freshmap.json:1?",
  ]);
});

describe("unused", () => {
  const unused = placesBy("unused");
  const files = {
    "package.json": { name: "shop", exports: "./dist/api.js" },
    "src/api.ts":
      'export { open } from "./open";\nimport { vat, round } from "./tax";\nimport { fee } from "./fee";\nexport const total = () => round(vat() + fee());\n',
    "src/open.ts": "export function open() {}\n",
    "src/tax.ts": "export function vat() { return vat(); }\nexport function round() {}\nexport function oldRate() {}\n",
    "src/fee.ts": "export function fee() {}\n",
  };

  test("a symbol or a file that has lost its last use, but not one that never had any", async () => {
    expect(await unused(files, { "src/api.ts": ["vat() + ", ""] })).toEqual(["src/tax.ts:1?"]);
    const findings = await findingsOf(files, { "src/api.ts": [/import \{ fee.*\n| \+ fee\(\)/g, ""] });
    expect(findings).toMatchObject([
      { file: "src/fee.ts", message: "This file has lost its last use.", cause: { file: "src/api.ts" } },
    ]);
  });

  test("what a package exports is used", async () => {
    expect(await auditOf("unused", files)).toEqual(["src/tax.ts:3 `oldRate` is never used."]);
  });

  test("what a framework, a template or a setting reaches is used", async () => {
    const app = {
      "app.py":
        'from flask import Flask\nfrom lib import Task\napp = Flask(__name__)\n@app.get("/")\ndef home(): pass\nclass Nightly(Task):\n    def on_each_failure(self): pass\nclass Cart:\n    def net_total(self): pass\n    def gross_total(self): pass\ndef make_worker(): return Cart()\ndef forgotten(): pass\n',
      "templates/a.html": "{{ cart.net_total }}\n",
      "deploy.yml": "factory: app:make_worker\n",
    };
    expect(await auditOf("unused", app)).toEqual([
      "app.py:10 `Cart.gross_total` is never used.",
      "app.py:12 `forgotten` is never used.",
    ]);
  });
});

test("what a library calls back is used: an option, a hook of its base, a declaration", async () => {
  const files = {
    "lib/list.ts": 'import { virtual } from "lib";\nconst rows = virtual({ estimateRowSize() {} });\nrows.draw();\n',
    "lib/types.d.ts": "interface RouteList {}\nexport {};\n",
    "a.py": "from lib import Field\nclass Rule(Field):\n    def _serialize(self): pass\nRule()\n",
  };
  expect(await auditOf("unused", files)).toEqual([]);
});

test("a server's call of another service needs no route", async () => {
  const server = `from flask import Flask
app = Flask(__name__)
@app.get("/api/v1/orders")
def orders():
    client.post("/api/v1/letters")
    client.post("/api/v1/orders/pay")
`;
  expect(await auditOf("missing-route", { "app.py": server })).toEqual([expect.stringContaining("app.py:6")]);
});
