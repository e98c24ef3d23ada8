import { describe, expect, test } from "bun:test";
import { auditOf, findingsOf, placesBy } from "../../support/check.ts";

const missing = placesBy("missing-file");

describe("modules", () => {
  const files = {
    "tsconfig.json": { compilerOptions: { paths: { "@/*": ["./*"] } } },
    "tax.ts": "export const vat = 1;\n",
    "a.css": "",
    "a.ts": 'import { vat } from "./tax";\nimport "./a.css";\nimport "./never";\nexport const a = vat;\n',
    "b.ts": 'export * from "@/tax";\n',
  };

  test("a file that has moved is named, and an import that never led anywhere is left alone", async () => {
    const findings = await findingsOf(files, { "tax.ts": null, "lib/tax.ts": files["tax.ts"] });
    expect(findings.map(({ file, line, severity }) => [file, line, severity])).toEqual([
      ["a.ts", 1, "error"],
      ["b.ts", 1, "error"],
    ]);
    expect(findings[0].message).toBe("`./tax` led to tax.ts, which is gone. Did it move to lib/tax.ts?");
    expect(await missing(files, { "a.css": null })).toEqual(["a.ts:2"]);
  });

  test("a file that has moved without its imports, and one that changes its extension", async () => {
    expect(await missing(files, { "a.ts": null, "sub/a.ts": files["a.ts"] })).toEqual(["sub/a.ts:1", "sub/a.ts:2"]);
    expect(await missing(files, { "tax.ts": null, "tax/index.tsx": files["tax.ts"] })).toEqual([]);
  });

  test("a new import of nothing is an error, unless git ignores what it names", async () => {
    const edits = { "c.ts": 'import "./made";\nimport "./typo";\n' };
    expect(await missing(files, edits, { ignored: ["made.ts"] })).toEqual(["c.ts:2"]);
    expect(await auditOf("missing-file", files)).toEqual(["a.ts:3 `./never` is not among the project's files."]);
    expect(await auditOf("missing-file", files, ["never.js"])).toEqual([]);
  });

  test.each([
    [{ "tax.py": "", "a.py": "import tax\n" }],
    [{ "tax.rb": "", "a.rb": 'require_relative "tax"\n' }],
    [
      {
        "tax/t.go": "package tax; var X int\n",
        "a.go": 'package a; import "x.test/m/tax"; var _ = tax.X\n',
        "go.mod": "module x.test/m\n",
      },
    ],
    [{ "src/tax.rs": "", "src/lib.rs": "mod tax;\n", "Cargo.toml": '[package]\nname = "a"\n' }],
  ])("%j", async (project) => {
    const [module, importer] = Object.keys(project);
    const findings = await findingsOf(project, { [module]: null });
    expect(findings).toMatchObject([{ file: importer, line: 1, severity: "error", cause: { file: module } }]);
  });
});

test("a template and an embedded file", async () => {
  const files = {
    "app.py": 'from flask import render_template\ndef a():\n    return render_template("shop/cart.html")\n',
    "templates/shop/cart.html":
      '{% include "shop/row.html" %}\n{% include "shop/never.html" %}\n{% extends "library/base.html" %}\n',
    "templates/shop/row.html": "",
    "q.go": 'package q\n\nimport _ "embed"\n\n//go:embed a.sql\nvar Query string\n',
    "a.sql": "",
  };
  expect(await missing(files, { "templates/shop/row.html": null })).toEqual(["templates/shop/cart.html:1"]);
  expect(await missing(files, { "templates/shop/cart.html": null, "a.sql": null })).toEqual(["app.py:3", "q.go:6"]);
  expect(await auditOf("missing-file", files)).toEqual([
    "templates/shop/cart.html:2 No file was found for `shop/never.html`.",
  ]);
});

describe("documents", () => {
  const files = {
    "README.md":
      "[a](docs/a.md)\n[b](docs/a.md#whats-new-in-v2)\n[c](#use)\n[d](docs/a.md#never)\n`[e](docs/a.md#whats-new-in-v2)`\n\n# Use\n",
    "docs/a.md": "# A\n\n## What's new in `v2`?\n",
  };

  test("a file or a heading that is gone", async () => {
    expect(await missing(files, { "docs/a.md": null })).toEqual(["README.md:1"]);
    expect(await missing(files, { "docs/a.md": ["What's new", "News"] })).toEqual(["README.md:2"]);
    expect(await missing(files, { "README.md": ["# Use", "# Usage"] })).toEqual(["README.md:3"]);
  });

  test("a heading that keeps its anchor, and one that never was", async () => {
    expect(await missing(files, { "docs/a.md": [/What.*/, "News {#whats-new-in-v2}"] })).toEqual([]);
    expect(await auditOf("missing-file", files)).toEqual(["README.md:4 docs/a.md has no heading for `#never`."]);
  });
});

test("a view that a returned string may name is a warning", async () => {
  const files = {
    "src/main/java/Orders.java": 'class Orders {\n  String all() { return "orders/list"; }\n}\n',
    "src/main/resources/templates/orders/list.html": "<p>\n",
  };
  const findings = await findingsOf(files, { "src/main/resources/templates/orders/list.html": null });
  expect(findings).toMatchObject([{ rule: "missing-file", severity: "warning", line: 2 }]);
});
