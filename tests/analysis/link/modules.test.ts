// Where imports lead, and the ranking that comes of them.
import { expect, test } from "bun:test";
import { gapLines, mapOf } from "../../support/link.ts";

const VALUE = "export const value = 1;";

async function targetsOf(file, files) {
  const map = await mapOf(files);
  expect(map.gaps).toEqual([]);
  return map.imports.find((each) => each.file === file)?.targets;
}

test.each([
  ["an index file", "./lib", { "lib/index.ts": VALUE }],
  ["TypeScript under its .js name", "./lib.js", { "lib.ts": VALUE }],
  ["a Korean name with a space", "./주문 모델", { "주문 모델.ts": VALUE }],
  ["baseUrl", "lib/a", { "src/lib/a.ts": VALUE, "tsconfig.json": { compilerOptions: { baseUrl: "src" } } }],
  [
    "an alias that a tsconfig inherits",
    "~/a",
    {
      "src/a.ts": VALUE,
      "tsconfig.json": { extends: "./config/base" },
      "config/base.json": { compilerOptions: { paths: { "~/*": ["../src/*"] } } },
    },
  ],
  ["a subpath import", "#db", { "src/db.ts": VALUE, "package.json": { imports: { "#db": "./src/db.ts" } } }],
  [
    "a workspace package that names its build",
    "@shop/ui",
    {
      "ui/src/index.ts": VALUE,
      "ui/package.json": { name: "@shop/ui", exports: { ".": { import: "./dist/index.js" } } },
      "package.json": { dependencies: { "@shop/ui": "workspace:*" } },
    },
  ],
])("an import finds %s", async (_, specifier, files) => {
  const [target] = Object.keys(files);
  expect(await targetsOf("main.ts", { "main.ts": `import { value } from "${specifier}";`, ...files })).toEqual([
    target,
  ]);
});

test("an import through a barrel reaches only the file that declares the name", async () => {
  const files = {
    "main.js": 'import { value } from "./all"; const later = require("./old.cjs");',
    "all.ts": 'export * from "./a"; export * from "./b"; export * from "./all";',
    "a.ts": VALUE,
    "b.ts": "export const other = 1;",
    "old.cjs": "module.exports = 1;",
  };
  expect(await targetsOf("main.js", files)).toEqual(["a.ts", "all.ts", "old.cjs"]);
});

test("Python's absolute and relative imports, below a source folder", async () => {
  const files = {
    "src/shop/__init__.py": "",
    "src/shop/api/__init__.py": "",
    "src/shop/api/views.py": "import os\nimport shop.db\nfrom . import forms\nfrom ..models import User\n",
    "src/shop/api/forms.py": "",
    "src/shop/db.py": "",
    "src/shop/models.py": "class User: pass\n",
  };
  expect(await targetsOf("src/shop/api/views.py", files)).toEqual(
    expect.arrayContaining(["src/shop/api/forms.py", "src/shop/db.py", "src/shop/models.py"]),
  );
});

test("a missing file is a gap, and a package or an asset is not", async () => {
  const map = await mapOf({ "a.ts": 'import "react"; import "./a.css";\nimport "./gone";' });
  expect(gapLines(map)).toEqual(['a.ts:2 imports "./gone", which is not among the project\'s files']);
});

test("files rank by their importers, tests aside", async () => {
  const both = 'import "./a"; import "./b";';
  const files = { "a.ts": VALUE, "b.ts": VALUE, "c.ts": both, "d.ts": 'import "./b";', "e.test.ts": 'import "./a";' };
  expect((await mapOf(files)).ranking).toEqual([
    { file: "b.ts", importers: 2 },
    { file: "a.ts", importers: 1 },
  ]);
});
