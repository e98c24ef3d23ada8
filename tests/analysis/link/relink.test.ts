// Linking that reuses the last update's work gives what linking from nothing gives.
import { describe, expect, test } from "bun:test";
import fc from "fast-check";
import { changedInputs } from "../../../lib/patch/inputs.ts";
import { partsReading } from "../../../lib/patch/resolve-map.ts";
import { linked, mapOf } from "../../support/link.ts";
import { edited, PROJECTS, randomEdit } from "../../support/random-edits.ts";
import { applied, edit, START, VERSIONS } from "./edits.ts";

test("after any edits, relinking equals linking afresh", async () => {
  const batches = fc.array(fc.array(edit, { minLength: 1, maxLength: 2 }), { minLength: 10, maxLength: 25 });
  const property = fc.asyncProperty(batches, async (steps) => {
    let files = START;
    let last = await linked(files);
    for (const batch of steps) {
      files = batch.reduce(applied, files);
      const next = await linked(files, last);
      expect(next.map).toEqual(await mapOf(files));
      const changed = partsReading(changedInputs(last, next)).map((part) => [part, next.map[part]]);
      expect(next.map).toEqual({ ...last.map, ...Object.fromEntries(changed) });
      last = next;
    }
  });
  await fc.assert(property, { seed: 5, numRuns: Number(process.env.RUNS ?? 35) });
});

test("so it does in every language", async () => {
  const edits = fc.array(randomEdit, { minLength: 8, maxLength: 8 });
  const property = fc.asyncProperty(fc.nat(PROJECTS.length - 1), edits, async (which, steps) => {
    let files = PROJECTS[which];
    let last = await linked(files);
    for (const step of steps) {
      files = edited(PROJECTS[which], files, step);
      const [next, fresh] = [await linked(files, last), await linked(files)];
      expect(next.links.graph).toEqual(fresh.links.graph);
      expect(next.map).toEqual(fresh.map);
      last = next;
    }
  });
  await fc.assert(property, { seed: 5, numRuns: Number(process.env.RUNS ?? 30), endOnFailure: true });
}, 600_000);

describe("a new declaration relinks other files only if one could mean it", () => {
  const CASES = {
    "C#": [".cs", (name, used) => `namespace App; public class ${name} { ${used} field; }`],
    Java: [".java", (name, used) => `package app; class ${name} { ${used} field; }`],
    PHP: [".php", (name, used) => `<?php namespace App; class ${name} extends ${used} {}`],
    Ruby: [".rb", (name, used) => `class ${name} < ${used}; end`],
    Go: [".go", (name, used) => `package app\ntype ${name} struct{ field ${used} }`],
  };
  test.each(Object.entries(CASES))("%s", async (_, [extension, declare]) => {
    const [cart, shop, item] = ["Cart", "Shop", "Item"].map((name) => `app/${name}${extension}`);
    const files = { [cart]: declare("Cart", "Item"), [shop]: declare("Shop", "Cart"), [item]: "" };
    const before = await linked(files);
    const apart = await linked({ ...files, [item]: declare("Unused", "Cart") }, before);
    expect(apart.links.graph.get(shop)).toBe(before.links.graph.get(shop));
    const meant = await linked({ ...files, [item]: declare("Item", "Cart") }, apart);
    expect([apart, meant].map(({ links }) => links.graph.get(cart)?.targets ?? [])).toEqual([[], [item]]);
  });
});

describe("what an edit leaves alone is reused", () => {
  const STAGES = ["graph", "usage", "conventions", "programs"];
  async function redone(edits) {
    const before = await linked(START);
    const after = await linked({ ...START, ...edits }, before);
    return STAGES.filter((stage) => after.links[stage] !== before.links[stage]);
  }

  test.each([
    ["a new text file", { "src/todo.txt": "" }, []],
    ["a new module that nothing imports", { "src/fresh.ts": "export const fresh = 1;" }, []],
    ["a body behind a barrel", { "packages/ui/src/button.ts": "\n\nexport const button = 2;" }, []],
    ["another export", { "src/grows.ts": VERSIONS["src/grows.ts"][1] }, []],
    ["another import", { "src/view.ts": 'import "./env";' }, ["graph", "usage"]],
    ["a handler's line", { "src/handlers.ts": "\nexport function GET() {}" }, ["conventions"]],
    ["a router's path", { "src/a.ts": VERSIONS["src/a.ts"][1] }, ["programs"]],
    ["a file that shadows another", { "src.ts": "" }, STAGES],
  ])("%s", async (_, edits, stages) => {
    expect(await redone(edits)).toEqual(stages);
  });

  test("an edit of a body counts only if the evaluator ran it", async () => {
    const app = (prefix, reply) => ({
      "app.js": `const app = require("express")(); const base = () => "${prefix}";
        app.get(base(), (request, response) => response.send(${reply}));`,
    });
    const before = await linked(app("/a", "1"));
    expect((await linked(app("/a", "[1].map((n) => n)"), before)).links.programs).toBe(before.links.programs);
    expect((await linked(app("/b", "1"), before)).map.routes).toMatchObject([{ url: "/b" }]);
  });

  test("only the importers of a changed barrel get new edges", async () => {
    const before = await linked(START);
    const { links } = await linked({ ...START, "src/index.ts": 'export * from "./b";' }, before);
    const fresh = [...links.graph].filter(([file, edges]) => edges !== before.links.graph.get(file));
    expect(fresh.map(([file]) => file)).toEqual(["server.ts", "src/index.ts", "src/uses.ts"]);
  });
});
