// The Markdown map: what its rows say, and that the project's text stays text.

import { expect, test } from "bun:test";
import fc from "fast-check";
import { micromark } from "micromark";
import { describeModel } from "../../lib/model/fields.ts";
import { mapOf } from "../support/link.ts";
import { AWKWARD, arbitraryMap, largeMap, manifest, mapOfNames, mapWith, markdownOf, rowsUnder } from "./maps.ts";

test("no name turns into markup", async () => {
  const property = fc.asyncProperty(arbitraryMap, async (map) => {
    const html = micromark(
      await markdownOf({ ...map, files: map.files.slice(0, 10) }, { sections: ["overview,routes,tree"] }),
      { allowDangerousHtml: true },
    );
    const tags = [...html.matchAll(/<(\w+)/g)].map(([, tag]) => tag);
    expect(tags.filter((tag) => !["h1", "h2", "p", "pre", "code"].includes(tag))).toEqual([]);
    expect(tags.filter((tag) => tag === "pre").length).toBe(tags.filter((tag) => tag === "h2").length);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test.each(AWKWARD)("grep finds %s as it is spelt", async (name) => {
  const markdown = await markdownOf(mapOfNames([["x", name]]));
  expect(rowsUnder(markdown, "Routes")).toEqual([`GET /api/x/${name}  src/x/${name}.ts:1`]);
  expect(rowsUnder(markdown, "Directory tree").join()).toContain(`src/x/${name}.ts`);
});

test("a line break in a script cannot start a heading or end its block", async () => {
  const packages = [manifest("package.json", { scripts: { x: "a\n```\n## Injected" } })];
  const markdown = await markdownOf(mapWith({ config: { packages, tsconfig: [] } }));
  expect(markdown.match(/^## .*/gm)).toEqual(["## Overview", "## Config"]);
  expect(rowsUnder(markdown, "Config")).toContain("package.json: script x: a\\u000a```\\u000a## Injected");
});

test("each row of the tree has its whole path, and a name with a space is quoted", async () => {
  const files = ["README.md", "app/api/a/route.ts", "app/api/b/route.ts", "app/api/b/util.ts", "app/my notes.md"];
  expect(rowsUnder(await markdownOf(mapWith({ files })), "Directory tree")).toEqual([
    "./ README.md",
    'app/ "my notes.md"',
    "app/api/ a/route.ts",
    "app/api/b/ route.ts util.ts",
  ]);
});

test("the tree's rows give back exactly the files", async () => {
  const property = fc.asyncProperty(arbitraryMap, async (map) => {
    const paths = rowsUnder(await markdownOf(map), "Directory tree").flatMap((row) => {
      const [folder, ...names] = row
        .match(/"(?:[^"\\]|\\.)*"|\S+/g)
        .map((word) => (word[0] === '"' ? JSON.parse(word) : word));
      return names.map((name) => (folder === "./" ? name : folder + name));
    });
    expect(paths.sort()).toEqual(map.files);
  });
  await fc.assert(property, { seed: 2, numRuns: 40 });
});

test("a long list goes on in rows that each stand alone", async () => {
  const fields = Array.from({ length: 400 }, (_, at) => ({ name: `field${at}`, type: "Int" }));
  const models = [describeModel({ name: "Wide", file: "s.prisma", line: 1, framework: "prisma", table: null }, fields)];
  const markdown = await markdownOf({ ...largeMap(300), models });
  expect(Math.max(...markdown.split("\n").map(({ length }) => length))).toBeLessThan(2000);
  expect(rowsUnder(markdown, "Models").flatMap((row) => row.replace("Wide  s.prisma:1  ", "").split(", "))).toEqual(
    fields.map(({ name }) => `${name} Int`),
  );
});

test("gaps with one reason share a row that names every place", async () => {
  const gaps = ["a.ts", "b.ts", "c.ts"].map((file) => ({ file, line: 2, reason: "imports x" }));
  gaps.push({ file: "d.ts", line: null, reason: "broken link" });
  expect(rowsUnder(await markdownOf(mapWith({ gaps })), "Gaps")).toEqual([
    "d.ts  broken link",
    "imports x (3 places): a.ts:2, b.ts:2, c.ts:2",
  ]);
});

test("the overview gives the stack, the guides and the packages by size", async () => {
  const packages = [
    manifest("apps/api/package.json", { name: "api", dependencies: { express: "^5.1.0", zod: "^3", "left-pad": "1" } }),
    manifest("apps/api2/package.json", { name: "web", description: "The shop", dependencies: { zod: "^4" } }),
    manifest("package.json", { name: "shop" }),
    manifest("tests/fixture/package.json", { name: "fixture", dependencies: { vue: "3" } }),
  ];
  const files = [...packages.map(({ file }) => file), "README.md", "apps/api2/a.ts"].sort();
  expect(rowsUnder(await markdownOf(mapWith({ files, config: { packages, tsconfig: [] } })), "Overview")).toEqual([
    "6 files (.json 4, .md 1, .ts 1)",
    "0 gaps",
    "Built with: express 5, zod",
    "Read first: README.md",
    "apps/api2/  web  2 files  The shop",
    "apps/api/  api  1 file",
  ]);
});

test.each([
  ["# Shop\n\nSells pots. And pans.", "Sells pots."],
  [
    "# Shop\n[![CI](a.svg)](b) [Docs](c) | [Chat](d)\n\n> [!NOTE]\n> We have moved house.\n\n**Shop** is a [store](e)\nfor pots, e.g. Clay ones. More.",
    "Shop is a store for pots, e.g. Clay ones.",
  ],
  [
    '<h1>Shop</h1>\n<p align="center">\n  Pots for every garden<br/>\n  <a href="x">Learn more</a>\n</p>',
    "Pots for every garden",
  ],
  ["# Shop: pots for every garden\n\n## Install\n\nRun the installer first.", "Shop: pots for every garden"],
  ["# 가게\n\n화분을 파는 가게입니다. 끝.", "화분을 파는 가게입니다."],
  ["# Shop\n\nLog in with password=hunter2 to try it.", "Log in with password=… to try it."],
  ["# Shop\n\n## Install\n\nRun the installer first.", "From the manifest"],
])("the overview opens with the first sentence of %j", async (readme, sentence) => {
  const map = await mapOf({ "README.md": readme, "package.json": '{"description": "From the manifest"}' });
  expect(rowsUnder(await markdownOf(map), "Overview")[0]).toBe(sentence);
});
