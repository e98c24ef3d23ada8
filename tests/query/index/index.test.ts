// The index on disk: equal to a fresh one after any edits, private, and rebuilt when it is in doubt.
import { describe, expect, test } from "bun:test";
import { existsSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openProject } from "../../../lib/base/io/project.ts";
import { warmIndex } from "../../../lib/query/index/io/warm.ts";
import { map } from "../../../scripts/map.ts";
import { query } from "../../../scripts/query.ts";
import { project, read, write } from "../../support/project.ts";
import { bin, checkout, RUNTIMES, run, start, until } from "../../support/run.ts";
import { asking } from "../../support/symbols.ts";

const FILES = {
  "a.ts": "export function water() {}\n",
  "b.ts": 'import { water } from "./a";\nexport const b = () => water();\n',
  ".env": "KEY=hunter2\n",
};
const stored = (root, extension) => join(root, ".freshmap/index", `symbols.${extension}`);

async function callers(cwd, runtime) {
  const { data, stderr } = await run(["query", "callers", "water"], { cwd, runtime });
  return [data.matches?.map((match) => match.in), stderr];
}

test("after any edits, the answers equal those of a fresh index", async () => {
  let seed = 12;
  const pick = (items) => {
    seed = (seed * 48271) % 2147483647;
    return items[seed % items.length];
  };
  const names = ["a", "b", "c", "d"];
  const lines = [
    () => `export function water() { ${pick(["", "pour();", "new Can().fill();"])} }`,
    () => `export class Can ${pick(["", "extends Base"])} { fill() { water(); } }`,
    () => `import { ${pick(["water as pour", "Can as Base", "default as pour"])} } from "./${pick(names)}";`,
    () => `export * from "./${pick(names)}";`,
    () => pick(["export default water;", "pour();", "const = ;", "new Base().fill();"]),
  ];
  const files = {};
  const root = project();
  let found = 0;
  for (let step = 0; step < 14; step++) {
    for (const path of [`${pick(names)}.ts`, `${pick(names)}.ts`]) {
      files[path] = lines.flatMap((line) => pick([[], line(), line()])).join("\n");
      write(root, { [path]: files[path] });
      if (pick([1, 0, 0, 0, 0]) && delete files[path]) rmSync(join(root, path));
    }
    const fresh = await asking(files);
    for (const [kind, text] of [
      ["callers", "water"],
      ["impact", "Can.fill"],
      ["outline", "./"],
    ]) {
      const { matches } = await query({ root, kind, text });
      expect(matches).toEqual((await fresh(kind, text)).matches);
      found += kind === "callers" ? matches.length : 0;
    }
  }
  expect(found).toBeGreaterThan(10);
}, 120_000);

test("`map` builds no index; a query's is private, and is kept warm in the background", async () => {
  const root = project(FILES);
  await map({ root });
  await warmIndex(await openProject({ root }));
  expect(existsSync(join(root, ".freshmap/index"))).toBe(false);
  await query({ root, kind: "outline", text: "a.ts" });
  expect([join(root, ".freshmap/index"), stored(root, "sqlite")].map((path) => statSync(path).mode & 0o777)).toEqual([
    0o700, 0o600,
  ]);
  expect(read(stored(root, "sqlite"))).not.toMatch(/hunter2|\.env/);

  const seal = read(stored(root, "seal"));
  write(root, { "c.ts": "export function sprinkle() {}\n" });
  await map({ root, incremental: true });
  await warmIndex(await openProject({ root }));
  await until(() => read(stored(root, "seal")) !== seal, "the index to be warmed");
  expect(read(stored(root, "sqlite"))).toContain("sprinkle");
}, 120_000);

describe("an index that is in doubt is rebuilt with one warning", () => {
  const root = project(FILES);
  const overwrite = (path, from, to) =>
    writeFileSync(path, readFileSync(path, "latin1").replaceAll(from, to), "latin1");
  const killInMidWrite = () => {
    const code = `const { withStore } = await import("${checkout}/lib/query/index/io/store.ts");
      const { SYMBOLS } = await import("${checkout}/lib/query/index/io/symbols.ts");
      await withStore({ stateDir: "${root}/.freshmap" }, SYMBOLS, {}, (db) => {
        db.exec("DELETE FROM keys");
        process.kill(process.pid, "SIGKILL");
      });`;
    return start([...bin().slice(0, -1), "-e", code]).done;
  };

  test.each([
    ["cut short", "bun", () => truncateSync(stored(root, "sqlite"), 5000), "damaged"],
    ["altered within a row", "deno", () => overwrite(stored(root, "sqlite"), "water", "wafer"), "damaged"],
    ["killed in mid-write", "bun", killInMidWrite, "incomplete"],
    ["of another version", "bun", () => overwrite(stored(root, "seal"), /^\w+/g, "9999"), "another version"],
  ])(
    "%s, on %s",
    async (_, runtime, harm, words) => {
      await query({ root, kind: "outline", text: "a.ts" });
      await harm();
      expect(await callers(root, runtime)).toEqual([
        ["b.ts#b"],
        expect.stringMatching(new RegExp(`^[^\n]*${words}[^\n]*\n$`)),
      ]);
      expect(await callers(root, "bun")).toEqual([["b.ts#b"], ""]);
    },
    120_000,
  );
});

test("concurrent first queries on both runtimes all succeed", async () => {
  const root = project(FILES);
  const answers = await Promise.all([...RUNTIMES, ...RUNTIMES].map((runtime) => callers(root, runtime)));
  expect(answers).toEqual(Array(4).fill([["b.ts#b"], ""]));
}, 120_000);
