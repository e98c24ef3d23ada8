// State that d08343e (extractor 1) and 9d89d35 (extractor 2) stored for one project, with the maps that they rendered from
// the cache and the backup. It is never rewritten.
import { expect, test } from "bun:test";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { FIXTURES } from "../support/link.ts";
import { succeed } from "../support/map.ts";
import { project, read } from "../support/project.ts";
import { RUNTIMES } from "../support/run.ts";

const STATE = join(FIXTURES, "state");
const cases = ["extractor-1", "extractor-2"].flatMap((stored) => RUNTIMES.map((runtime) => [stored, runtime]));

test.each(cases)("%s shows what it showed, rolls back, and is then rebuilt, on %s", async (stored, runtime) => {
  const rendered = (name) => {
    const { generated: _, ...map } = JSON.parse(readFileSync(join(STATE, stored, name), "utf8"));
    return map;
  };
  const root = project();
  cpSync(join(STATE, "extractor-1/project"), root, { recursive: true });
  cpSync(join(STATE, stored, "state"), join(root, ".freshmap"), { recursive: true });
  const freshmap = (...args) => succeed(root, args, { runtime });
  const shown = async () => (await freshmap("render", "--format", "json")).map;

  expect(rendered("map.json").gaps.length).toBeGreaterThan(0);
  expect(await shown()).toMatchObject(rendered("map.json"));
  expect(await freshmap("patch", "--rollback")).toMatchObject({ version: 3, removed: ["src/order.ts"] });
  expect(await shown()).toMatchObject(rendered("backup-map.json"));

  const output = join(root, ".freshmap/shop.md");
  const data = await freshmap("map", "--incremental", "--output", output);
  expect(data).toMatchObject({ version: 4, full_scan: true, added: ["src/order.ts"] });
  expect(read(root, ".freshmap/shop.md")).toContain("1 Kotlin file is not read");
  expect((await freshmap("patch", "--rollback")).version).toBe(5);
  expect(await shown()).toMatchObject(rendered("backup-map.json"));
});
