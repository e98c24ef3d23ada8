// Linking that reuses the last update's work gives what linking from nothing gives.
import { describe, expect, test } from "bun:test";
import fc from "fast-check";
import { changedInputs } from "../../../lib/patch/inputs.ts";
import { partsReading } from "../../../lib/patch/resolve-map.ts";
import { linked, mapOf } from "../../support/link.ts";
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
