// What is read from each fixture project, against the text in snapshots/. `npm run snapshots` rewrites that text.
import { describe, expect, test } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fixture, mapOf } from "./support/link.ts";
import { printRows } from "./tools/print.ts";
import { VIEWS } from "./tools/views.ts";

const PROJECTS = "express hono nestjs django fastapi flask go java csharp laravel symfony ruby rust".split(" ");

function expectSnapshot(name, lines) {
  const [path, text] = [join(import.meta.dirname, "snapshots", `${name}.txt`), `${lines.join("\n")}\n`];
  if (process.env.UPDATE_SNAPSHOTS) writeFileSync(path, text);
  expect(text).toBe(readFileSync(path, "utf8"));
}

describe.each(PROJECTS)("%s", (name) => {
  const files = fixture(name);

  test.each(["facts", "symbols"])("%s", async (view) => {
    const lines = [];
    for (const path of Object.keys(files).sort())
      lines.push(`# ${path}`, ...(await VIEWS[view](path, Buffer.from(files[path]))));
    expectSnapshot(`${name}.${view}`, lines);
  });

  test("map", async () => {
    const { routes, pages, entry_points, models, env, imports, gaps } = await mapOf(files);
    expectSnapshot(`${name}.map`, printRows({ routes, pages, entry_points, models, env, imports, gaps }));
  });
});
