// Shadow comparison on real files: the incremental map is a full scan's, byte for byte.
import { expect, test } from "bun:test";
import { rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { map } from "../../scripts/map.ts";
import { applied, edit, START, VERSIONS } from "../analysis/link/edits.ts";
import { project, read, write } from "../support/project.ts";
import { RUNTIMES, run } from "../support/run.ts";

const sectionsIn = (cache) =>
  JSON.parse(read(cache), (key, value) => (key === "updated_at" ? undefined : value)).sections;

test("after any adds, edits, renames and deletes", async () => {
  const batches = fc.array(fc.array(edit, { minLength: 1, maxLength: 3 }), { minLength: 6, maxLength: 6 });
  const property = fc.asyncProperty(batches, async (steps) => {
    let files = START;
    const root = project(files);
    await map({ root });
    for (const [index, batch] of steps.entries()) {
      const next = batch.reduce(applied, files);
      for (const path of Object.keys(files)) if (!(path in next)) rmSync(join(root, path));
      write(root, Object.fromEntries(Object.entries(next).filter(([path, text]) => files[path] !== text)));
      files = next;
      const incremental = await map({ root, incremental: true });
      const full = await map({ root, stateDir: join(root, `../state${index}`) });
      expect(incremental.full_scan).toBe(false);
      expect(read(incremental.output)).toBe(read(full.output));
      expect(sectionsIn(incremental.cache)).toEqual(sectionsIn(full.cache));
    }
  });
  await fc.assert(property, { seed: 2, numRuns: 6 });
});

test.each([
  ["the whole map", {}],
  ["some sections", { sections: ["routes"] }],
  ["a budget", { budget: 600 }],
  ["a template", { template: "{{#map.recent_files}}{{.}} {{/map.recent_files}}\n{{{section.recent_files.block}}}" }],
])("after edits that change no fact, with %s", async (_, { template, ...options }) => {
  const root = project({ ...START, "own.mustache": template ?? "" });
  const how = { root, ...options, ...(template && { template: join(root, "own.mustache") }) };
  await map(how);
  for (const [index, path] of ["src/a.ts", "app/notes.txt", "app/api/route.ts"].entries()) {
    write(root, { [path]: `${START[path]}\n` });
    utimesSync(join(root, path), 2e9 + index, 2e9 + index);
    const incremental = await map({ ...how, incremental: true });
    const full = await map({ ...how, stateDir: join(root, `../state${index}`) });
    expect(incremental.changed).toEqual([path]);
    expect(read(incremental.output)).toBe(read(full.output));
    expect(sectionsIn(incremental.cache)).toEqual(sectionsIn(full.cache));
  }
});

test.each(RUNTIMES)(
  "on %s, a prefix constant or an alias moves the URLs, and only its file is parsed",
  async (runtime) => {
    const root = project(START);
    const update = async (path, version) => {
      write(root, { [path]: VERSIONS[path][version] });
      const { data } = await run(["map", "--incremental"], { cwd: root, runtime });
      return { parsed: data.parsed, markdown: read(data.output) };
    };
    expect((await update("src/prefix.ts", 0)).markdown).toContain("/api/one/x");
    expect(await update("src/prefix.ts", 1)).toEqual({ parsed: 1, markdown: expect.stringContaining("/api/two/x") });
    await update("src/prefix.ts", 0);
    expect(await update("tsconfig.json", 1)).toEqual({ parsed: 1, markdown: expect.stringContaining("/api/two/x") });
    expect(await update("py/shop/__init__.py", 1)).toEqual({ parsed: 1, markdown: expect.stringContaining("/v4/t") });
  },
);
