// A difference between two maps, as a reviewer reads it.
import { expect, test } from "bun:test";
import { micromark } from "micromark";
import { changeSections, diffMarkdown } from "../../../lib/check/diff/report.ts";
import { subtract } from "../../../lib/check/diff/subtract.ts";
import { describeModel } from "../../../lib/model/fields.ts";
import { AWKWARD, largeMap, manifest, mapOfNames, mapWith } from "../../render/maps.ts";

const between = (before, after) => ({ added: subtract(after, before), removed: subtract(before, after) });
const rows = (before, after) => changeSections(between(mapWith(before), mapWith(after))).flatMap(([, each]) => each);

test("a changed model or package shows only what differs", () => {
  const head = { name: "User", file: "s.prisma", line: 1, framework: "prisma", table: null };
  const state = (type, zod) => ({
    models: [
      describeModel(head, [
        { name: "id", type },
        { name: "name", type: "String" },
      ]),
    ],
    config: { packages: [manifest("package.json", { name: "shop", dependencies: { next: "15", zod } })], tsconfig: [] },
  });
  expect(rows(state("Int", "3"), state("String", "4"))).toEqual([
    "! User  s.prisma:1",
    "-     id Int",
    "+     id String",
    "! package shop  package.json",
    "-     dependencies: zod 3",
    "+     dependencies: zod 4",
  ]);
});

test("a route in another file is moved, and a second handler for a URL is gained", () => {
  const route = (file, line) => ({ method: "GET", url: "/a", file, line, framework: "express" });
  expect(rows({ routes: [route("a.ts", 1)] }, { routes: [route("b.ts", 2)] })).toEqual([
    "! GET /a  b.ts:2  (was in a.ts)",
  ]);
  expect(rows({ routes: [route("a.ts", 1)] }, { routes: [route("a.ts", 1), route("a.ts", 9)] })).toEqual([
    "+ GET /a  a.ts:9",
  ]);
});

test("a variable changes with its default, not with its readers", () => {
  const env = (has_default, ...files) => ({
    env: [{ name: "PORT", has_default, files, reads: files.map((file) => ({ file, line: 1, has_default })) }],
  });
  expect(rows(env(true, "a.ts"), env(true, "a.ts", "b.ts"))).toEqual([]);
  expect(rows(env(true, "a.ts"), env(false, "a.ts"))).toEqual(["! PORT  a.ts:1", "-     has a default"]);
});

test("names and the ref stay text", () => {
  const markdown = diffMarkdown(between(mapWith(), mapOfNames(AWKWARD.map((name) => ["x", name]))), "<b>*a*");
  const tags = micromark(markdown, { allowDangerousHtml: true }).match(/(?<=<)\w+/g);
  expect(new Set(tags)).toEqual(new Set(["h2", "h3", "pre", "code"]));
});

test("a huge difference fits in a pull request comment, and keeps its counts", () => {
  const markdown = diffMarkdown(between(mapWith(), largeMap(400)), "main");
  expect(markdown.length).toBeLessThan(65_536);
  expect(markdown).toContain("### Routes: 2000 added\n\n<details>");
  const [routes, more] = [markdown.match(/^\+ GET /gm).length, /… (\d+) more rows/.exec(markdown)[1]];
  expect(routes + Number(more)).toBe(2000);
});
