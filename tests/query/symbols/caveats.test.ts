import { expect, test } from "bun:test";
import { asking } from "../../support/symbols.ts";

const ask = await asking({
  "src/cart.ts": 'import { rate } from "./rates";\nexport const total = () => rate();\nexport const tax = () => 1;',
  "src/server.ts": `import express from "express";
    import { total } from "./cart";
    express().get("/total", () => total());`,
  "src/half.ts": "export function refund() { tax( }",
  "src/tsconfig.json": '{ "extends": "@acme/tsconfig" }',
  "site/tsconfig.json": '{ "extends": "./generated.json" }',
  "site/page.ts": 'import "./old/cart";\nexport const title = () => 1;',
  "site/menu.ts": "export const menu = () => 1;",
  "tools/plain.ts": "export const plain = () => 1;",
});

test.each([
  ["callers", "plain", []],
  ["impact", "plain", []],
  ["importers", "tools/plain.ts", []],
  ["symbol", "total", []],
  ["symbol", "nowhere", []],
  ["route", "GET /total", []],
  ["route", "GET /refunds", ["src/half.ts"]],
  ["symbol", "refund", ["src/half.ts"]],
  ["source", "src/half.ts:1", ["src/half.ts"]],
  ["callers", "tax", ["site/page.ts", "src/half.ts"]],
  ["callers", "menu", ["site/tsconfig.json"]],
  ["callees", "total", ["src/cart.ts"]],
])("the caveats of %s %s name the gaps in %p", async (kind, text, files) => {
  const answer = await ask(kind, text);
  expect(answer.caveats.join().match(/(?:src|site)\/\w+\.\w+/g) ?? []).toEqual(files);
  expect(answer).not.toHaveProperty("subject");
});

test("a template that is not read and mentions a symbol is named, and one with a longer word is not", async () => {
  const inRails = await asking({
    "app/helpers/tags_helper.rb": "module TagsHelper\n def tagged?; end\n def cloud; end\nend",
    "app/views/tags/show.html.haml": "%p.cloud-large= tagged?",
  });
  expect((await inRails("callers", "tagged?")).caveats).toEqual([
    'Templates of some kinds are not read, and the name is in "app/views/tags/show.html.haml".',
  ]);
  expect((await inRails("callers", "cloud")).caveats).toEqual([]);
});
