// The usual ways to check a caller in each framework and its libraries.
import { expect, test } from "bun:test";
import * as idioms from "./idioms/list.ts";
import { misjudged } from "./support.ts";

test.each(Object.entries(idioms))("%s", async (_, project) => {
  expect(await misjudged(project)).toEqual([]);
});

test("files from Windows, with a byte order mark, are read the same", async () => {
  const saved = (text) => (typeof text === "string" ? `\uFEFF${text.replaceAll("\n", "\r\n")}` : text);
  const files = Object.fromEntries(Object.entries(idioms.nest).map(([path, text]) => [path, saved(text)]));
  expect(await misjudged(files)).toEqual([]);
});

test("code that is nested too deeply to follow is left out", async () => {
  const sum = Array(3000).fill("req.a").join(" + ");
  const chain = Array.from({ length: 1200 }, (_, at) => `if (req.query.a === "${at}") res.end();`).join(" else ");
  const files = {
    "package.json": { dependencies: { express: "5" } },
    "long.js": `export function long(req, res) { const all = ${sum}; ${chain} }`,
    "app.js": `import express from "express";
import { long } from "./long.js";
const app = express();
app.get("/open", (req, res) => long(req, res));
app.listen(1);`,
  };
  expect(await misjudged(files)).toEqual([]);
});
