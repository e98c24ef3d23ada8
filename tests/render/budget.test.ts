// A map within a budget of tokens or characters.
import { expect, test } from "bun:test";
import fc from "fast-check";
import { encode } from "gpt-tokenizer";
import { SECTION_NAMES } from "../../lib/render/section-names.ts";
import { staleSections } from "../../lib/render/stale-sections.ts";
import { arbitraryMap, largeMap, mapOfNames, mapWith, markdownOf, rowsUnder } from "./maps.ts";

const tokensOf = (text) => encode(text, { disallowedSpecial: new Set() }).length;
const large = largeMap(120);
const sections = fc.option(fc.subarray([...SECTION_NAMES], { minLength: 1 }), { nil: undefined });

test("no budget is exceeded, whatever the names and sections", async () => {
  const property = fc.asyncProperty(
    arbitraryMap,
    fc.integer({ min: 300, max: 5000 }),
    sections,
    async (map, budget, sections) => {
      expect(tokensOf(await markdownOf(map, { budget, sections }))).toBeLessThanOrEqual(budget);
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 60 });
});

test("no limit on characters is exceeded", async () => {
  const property = fc.asyncProperty(
    arbitraryMap,
    fc.integer({ min: 800, max: 20_000 }),
    sections,
    async (map, maxCharacters, sections) => {
      expect((await markdownOf(map, { maxCharacters, sections })).length).toBeLessThanOrEqual(maxCharacters);
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 100 });
});

test("the stricter of two limits holds", async () => {
  expect((await markdownOf(large, { budget: 5000, maxCharacters: 3000 })).length).toBeLessThanOrEqual(3000);
  expect(tokensOf(await markdownOf(large, { budget: 500, maxCharacters: 30_000 }))).toBeLessThanOrEqual(500);
});

test.each([500, 2000, 8000, 30_000])("most of a budget of %d is spent", async (budget) => {
  expect(tokensOf(await markdownOf(large, { budget }))).toBeGreaterThan(budget * 0.85);
});

test("a map that fits is left as it is, and one token less shortens it", async () => {
  const map = largeMap(2);
  const whole = await markdownOf(map);
  expect(await markdownOf(map, { budget: tokensOf(whole) })).toBe(whole);
  expect(tokensOf(await markdownOf(map, { budget: tokensOf(whole) - 1 }))).toBeLessThan(tokensOf(whole));
});

test("a budget too small for anything names the least that works", async () => {
  const error = await markdownOf(large, { budget: 0 }).catch((failure) => failure);
  expect(error.code).toBe("usage");
  const least = Number(/has (\d+) tokens, and the budget is 0/.exec(error.message)[1]);
  const shortest = await markdownOf(large, { budget: least });
  expect(rowsUnder(shortest, "Overview")[0]).toStartWith("601 files");
  expect(rowsUnder(shortest, "Left out")[0]).toContain("routes (600), pages (600)");
  await expect(markdownOf(large, { budget: least - 1 })).rejects.toThrow(`has ${least} tokens`);
  await expect(markdownOf(large, { maxCharacters: 10 })).rejects.toThrow("characters, and the limit is 10");
});

test("what is shown and what is said to be left out add up", async () => {
  const markdown = await markdownOf(large, { budget: 4000 });
  const kinds = { Routes: /^GET /, Pages: /\.ts$/, Types: /Props:\d+$/, Components: /View:\d+$/ };
  for (const [title, isRow] of Object.entries(kinds)) {
    const rows = rowsUnder(markdown, title);
    const name = title.toLowerCase();
    const shown = rows.filter((row) => isRow.test(row)).length;
    expect(shown).toBeGreaterThan(0);
    expect(rows.at(-1)).toBe(
      `… ${600 - shown} ${name} left out: freshmap map --incremental --raw --budget 4000 --sections ${name}`,
    );
  }
});

test("the tree is folded, so that every folder is still accounted for", async () => {
  const markdown = await markdownOf(large, { budget: 1200 });
  const tree = rowsUnder(markdown, "Directory tree");
  expect(
    tree
      .find((row) => row.startsWith("src/  "))
      .slice(6)
      .split(", ")
      .sort(),
  ).toEqual(["admin", "billing", "orders", "search", "users"].map((name) => `${name}/ 120`));
  expect(tree.at(-1)).toMatch(/^… \d+ files folded: freshmap map --incremental --raw --budget 4000 --sections tree$/);
});

test("a small API keeps every route at 1,000 tokens, and its tree names code before dot files", async () => {
  const things = ["users", "orders", "items", "carts", "invoices", "reviews", "coupons", "shipments"];
  const routes = things.flatMap((name) =>
    ["GET ", "POST ", "GET /:id", "PUT /:id", "DELETE /:id"].map((each, at) => {
      const [method, rest] = each.split(" ");
      return { method, url: `/v1/${name}${rest}`, file: `src/${name}/${name}.ts`, line: at + 1, framework: "express" };
    }),
  );
  const hidden = Array.from({ length: 30 }, (_, at) => `.tool${at}rc`);
  const files = [...hidden, ...new Set([...large.files, ...routes.map(({ file }) => file)])].sort();
  const markdown = await markdownOf(mapWith({ files, routes, types: large.types }), { budget: 1000 });
  const rows = rowsUnder(markdown, "Routes");
  expect(rows).toHaveLength(things.length + 1);
  expect(rows[0]).toBe("src/carts/carts.ts: GET|POST /v1/carts, GET|PUT|DELETE /v1/carts/:id");
  expect(rows.at(-1)).toBe("… lines of 40 routes: freshmap map --incremental --raw --budget 4000 --sections routes");
  expect(markdown).not.toContain(".tool");
});

test("the most imported declarations are the ones kept", async () => {
  const map = { ...large, types: large.types.toReversed() };
  const rows = rowsUnder(await markdownOf(map, { budget: 300, sections: ["types"] }), "Types");
  expect(rows.find((row) => row.includes("Props"))).toBe("src/orders/orders0.ts: interface orders0Props:1");
});

test("only Recent files depends on which files are recent", async () => {
  const lists = [large.recent_files.map((_, at) => `${at}`), large.recent_files.map((file) => file.repeat(6))];
  const whole = tokensOf(await markdownOf(large));
  for (const budget of [400, 2000, 5000, 12_000, whole - 200, whole]) {
    const [short, long] = await Promise.all(
      lists.map((recent_files) => markdownOf({ ...large, recent_files }, { budget })),
    );
    expect(staleSections(short, long)).toEqual([]);
    expect(tokensOf(long)).toBeLessThanOrEqual(budget);
  }
});

test("a special token in a name is counted as text", async () => {
  const markdown = await markdownOf(mapOfNames([["x", "<|endoftext|>"]]), { budget: 1000 });
  expect(rowsUnder(markdown, "Pages")).toEqual(["/x/<|endoftext|>  src/x/<|endoftext|>.ts"]);
});

test("a template's own words count, and one that cannot shrink is refused", async () => {
  const wordy = `${"Read this first. ".repeat(50)}\n{{{section.routes.block}}}`;
  const markdown = await markdownOf(large, { budget: 600, template: wordy });
  expect(tokensOf(markdown)).toBeLessThanOrEqual(600);
  expect(markdown).toContain("routes left out");
  const rigid = markdownOf(large, { budget: 600, template: "{{#map.files}}{{.}}\n{{/map.files}}" });
  await expect(rigid).rejects.toThrow("The shortest map");
});
