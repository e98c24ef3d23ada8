// The difference from a commit equals that between full scans of the two states.
import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { subtract } from "../../../lib/check/diff/subtract.ts";
import { diff } from "../../../scripts/diff.ts";
import { map } from "../../../scripts/map.ts";
import { storedMap } from "../../support/map.ts";
import { project, repository, write } from "../../support/project.ts";

const VERSIONS = {
  "package.json": ['{"dependencies":{"next":"15"}}', '{"name":"x"}'],
  "tsconfig.json": ["lib", "other"].map((dir) => `{"compilerOptions":{"paths":{"@/*":["./${dir}/*"]}}}`),
  "lib/index.ts": ['export * from "./handlers";', 'export * from "../other/handlers";'],
  "lib/handlers.ts": ["export const GET = 1;", "export const PUT = process.env.KEY;", "export const ="],
  "other/handlers.ts": ["export const DELETE = 1;", "export interface Cart {}"],
  "app/api/a/route.ts": ['export * from "@/handlers";', 'export * from "../../../lib";'],
  "app/page.tsx": ['import { GET } from "@/index"; export default function Home() { return <p />; }'],
  "a.prisma": ["model A {\n  b B\n}"],
  "b.prisma": ["model B {\n  id Int\n}"],
};

const state = fc.record(
  Object.fromEntries(Object.entries(VERSIONS).map(([path, texts]) => [path, fc.constantFrom(...texts)])),
  { requiredKeys: [] },
);

async function scanned(files) {
  const root = project(files);
  await map({ root });
  return storedMap(root);
}

test("whatever was added, edited and deleted", async () => {
  const property = fc.asyncProperty(state, state, async (before, after) => {
    const root = repository(before);
    for (const path of Object.keys(before)) rmSync(join(root, path));
    write(root, after);
    const { added, removed } = await diff({ root, ref: "HEAD" });
    const [past, today] = [await scanned(before), await scanned(after)];
    expect({ added, removed }).toEqual({ added: subtract(today, past), removed: subtract(past, today) });
  });
  await fc.assert(property, { seed: 7, numRuns: Number(process.env.RUNS ?? 6) });
});
