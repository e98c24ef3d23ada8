// The main job: the cache and the Markdown together.
import { describe, expect, test } from "bun:test";
import { cpSync, existsSync, mkdirSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { codeVersion } from "../../lib/base/io/code-version.ts";
import { CACHE, declaring, fingerprint, mapped, rewriteCache, storedMap, succeed } from "../support/map.ts";
import { project, read, write } from "../support/project.ts";
import { bin, checkout, RUNTIMES, run, shell, start } from "../support/run.ts";

const APP = {
  "package.json": { name: "shop", dependencies: { next: "15" } },
  "tsconfig.json": '{ /* note */ "compilerOptions": { "paths": { "@/*": ["./src/*"] }, } }',
  "app/api/(staff)/shifts/route.ts": 'export * from "@/handlers";',
  "app/[id]/page.tsx": "export default function Item() { return <p />; }",
  "src/handlers.ts": "export const GET = () => process.env.PORT;",
  "src/주문/모델 v2.ts": declaring("Order"),
  "prisma/schema.prisma": "model Cart {\n  id Int @id\n}\n",
  "main.py": "class Job:\n    pass\n",
};
const SMALL = { "a.ts": declaring("Alpha") };
const fullScan = async (cwd) => (await run(["map", "--raw", "--state-dir", project()], { cwd })).stdout;

test("the pipe, with or without validate, and map give the same bytes, on Bun and on Deno", async () => {
  const cwd = project(APP);
  const expected = await fullScan(cwd);
  for (const text of ["/api/shifts", "Order", "모델 v2.ts", "Cart"]) expect(expected).toContain(text);
  expect(expected).not.toContain(cwd);
  for (const [runtime, line] of [
    ["bun", "freshmap hash | freshmap patch | freshmap render --output MAP.md"],
    ["bun", "freshmap hash | freshmap validate | freshmap patch | freshmap render --output MAP.md"],
    ["deno", "freshmap hash | freshmap validate | freshmap patch | freshmap render --output MAP.md"],
    ["deno", "freshmap map --output MAP.md"],
  ]) {
    for (const path of [".freshmap", "MAP.md"]) rmSync(join(cwd, path), { recursive: true, force: true });
    await shell(line, { cwd, runtime });
    expect(read(cwd, "MAP.md")).toBe(expected);
  }
});

test("the command may be left out; the output is relative to the current folder, and lists to the root", async () => {
  const root = project({ ...SMALL, "old.ts": declaring("Gone") });
  const cwd = join(root, "..");
  mkdirSync(join(root, "src/later"), { recursive: true });
  await succeed(cwd, ["repo", "--output", "out/map.md"]);
  write(root, { "src/later/k.ts": declaring("Key"), "unlisted.ts": declaring("Swept") });
  rmSync(join(root, "old.ts"));
  const lists = ["--changed-files", "src/later/k.ts", "--deleted-files", "old.ts"];
  const data = await succeed(cwd, [root, "--output", "out/map.md", "--incremental", ...lists]);
  expect(data).toMatchObject({ added: ["src/later/k.ts", "unlisted.ts"], removed: ["old.ts"], parsed: 2, skipped: [] });
  expect(data.output).toBe(join(cwd, "out/map.md"));
  expect(read(data.output)).toBe(await fullScan(root));
});

test("--incremental with no cache does a full scan and says so; the default output is in the state folder", async () => {
  const cwd = project(SMALL);
  const { data, stderr } = await run(["map", "--incremental"], { cwd });
  expect([data.full_scan, data.output]).toEqual([true, join(cwd, ".freshmap/repo.md")]);
  expect(stderr).toContain("full scan");
});

test("a full scan trusts no cache, and names what had drifted", async () => {
  const root = await mapped(SMALL);
  expect(await succeed(root, ["map"])).toMatchObject({ version: 1, parsed: 1, drift: [] });
  rewriteCache(root, (text) => text.replaceAll("Alpha", "Wrong"));
  expect(await succeed(root, ["map"])).toMatchObject({ version: 2, changed: [], drift: ["types"] });
  expect(read(root, CACHE)).not.toContain("Wrong");
});

test("an excluded folder is nowhere, and neither is a map that freshmap made", async () => {
  const root = await mapped({ "legacy/x.ts": declaring("Relic"), "main.ts": "" }, "--output", "FIRST.md");
  const { output } = await succeed(root, ["map", "--exclude", "legacy"]);
  expect(read(output)).not.toMatch(/legacy|Relic|FIRST/);
  expect((await storedMap(root)).files).toEqual(["main.ts"]);
});

test("any name without control characters is taken; --strict-names makes gaps of the unusual ones", async () => {
  const root = await mapped({ "[id].txt": "", "x\ny.txt": "", "주문.txt": "", constructor: "", ["__proto__"]: "" });
  const control = { file: "x\ny.txt", reason: "name holds a control character" };
  const plain = ["__proto__", "constructor", "주문.txt"];
  expect(await storedMap(root)).toMatchObject({ files: ["[id].txt", ...plain], gaps: [control] });
  await succeed(root, ["map", "--strict-names"]);
  expect(await storedMap(root)).toMatchObject({ files: plain, gaps: [{ file: "[id].txt" }, control] });
});

test("sources with a BOM, CRLF and trailing blank lines give the same map", async () => {
  const text = (content) => (typeof content === "string" ? content : JSON.stringify(content, null, 2));
  const saved = (style) =>
    mapped(Object.fromEntries(Object.entries(APP).map(([path, content]) => [path, style(`\n${text(content)}`)])));
  const clean = await storedMap(await saved((content) => content));
  const windows = await storedMap(await saved((content) => `\uFEFF${content}\n\n\n`.replaceAll("\n", "\r\n")));
  expect(clean.types).toContainEqual({ name: "Order", kind: "type", file: "src/주문/모델 v2.ts", line: 2 });
  expect({ ...windows, recent_files: [] }).toEqual({ ...clean, recent_files: [], gaps: [] });
});

test.each(RUNTIMES)("broken, huge and very deep files are gaps, and the rest is mapped (%s)", async (runtime) => {
  const root = project({
    ...SMALL,
    "broken.ts": 'const token = "hunter2";\nexport type = "hunter2"',
    "deep.ts": `export const x = ${"(".repeat(200_000)}1${")".repeat(200_000)};`,
    "huge.ts": declaring("Huge").padEnd(2 * 1024 * 1024 + 1),
    "z.ts": declaring("Zeta"),
  });
  await succeed(root, ["map"], { runtime });
  const { types, gaps } = await storedMap(root);
  expect(types.map(({ name }) => name)).toEqual(["Alpha", "Zeta"]);
  expect(gaps).toMatchObject([
    { file: "broken.ts", line: 2 },
    { file: "deep.ts", reason: expect.stringContaining("deep") },
    { file: "huge.ts", reason: expect.stringContaining("max_parse_bytes") },
  ]);
  expect(read(root, CACHE)).not.toContain("hunter2");
  write(root, { "broken.ts": declaring("Mended") });
  expect((await succeed(root, ["map", "--incremental"], { runtime })).parsed).toBe(1);
  expect((await storedMap(root)).gaps.map(({ file }) => file)).toEqual(["deep.ts", "huge.ts"]);
});

describe("the output", () => {
  test("a file that freshmap did not write is kept, unless it is empty or --force is given", async () => {
    const cwd = await mapped({ ...SMALL, "NOTES.md": "mine", "EMPTY.md": "" });
    write(cwd, { "a.ts": declaring("Beta") });
    const before = fingerprint(cwd);
    for (const command of ["map", "render"]) {
      expect((await run([command, "--output", "NOTES.md"], { cwd })).data.code).toBe("foreign_output");
    }
    expect(fingerprint(cwd)).toEqual(before);
    await succeed(cwd, ["map", "--output", "EMPTY.md"]);
    await succeed(cwd, ["map", "--output", "NOTES.md", "--force"]);
    expect(read(cwd, "NOTES.md")).toBe(await fullScan(cwd));
  });

  test("one that was edited or deleted is restored, though no source changed", async () => {
    const root = await mapped(SMALL, "--output", "MAP.md");
    const expected = read(root, "MAP.md");
    for (const spoil of [() => write(root, { "MAP.md": `${expected}more` }), () => rmSync(join(root, "MAP.md"))]) {
      spoil();
      await succeed(root, ["map", "--incremental", "--output", "MAP.md"]);
      expect(read(root, "MAP.md")).toBe(expected);
    }
  });

  test("render writes the cache's version, not an older one that came down the pipe", async () => {
    const root = project(SMALL);
    const input = await succeed(root, ["patch"]);
    write(root, { "a.ts": declaring("Beta") });
    await succeed(root, ["map", "--output", "MAP.md"]);
    expect((await succeed(root, ["render", "--output", "MAP.md"], { input })).version).toBe(2);
    expect(read(root, "MAP.md")).toContain("Beta");
  });

  test("--check passes in another clone, names what is stale, and writes nothing", async () => {
    const original = await mapped({ ...SMALL, "b.txt": "", "c.txt": "" }, "--output", "MAP.md");
    const cwd = project();
    for (const name of ["a.ts", "b.txt", "c.txt", "MAP.md"]) write(cwd, { [name]: read(original, name) });
    utimesSync(join(cwd, "c.txt"), 1e9, 1e9);
    const check = (output) => run(["map", "--check", "--output", output], { cwd });
    expect((await check("MAP.md")).code).toBe(0);
    write(cwd, { "a.ts": declaring("Beta") });
    const before = fingerprint(cwd);
    const { code, data } = await check("MAP.md");
    expect([code, data.code, data.stale_sections]).toEqual([1, "stale", [expect.stringMatching(/types/i)]]);
    expect((await check("NONE.md")).envelope.error_message).toContain("does not exist");
    expect([fingerprint(cwd), existsSync(join(cwd, ".freshmap"))]).toEqual([before, false]);
  });
});

describe("an installation that has no parser", () => {
  /** A copy of freshmap with only the packages that listing needs, and without the files named. */
  function stripped(...missing) {
    // An installed package takes its version from this file, and not from the code that is left.
    const copy = join(project({ "node_modules/freshmap/dist/code-version": codeVersion() }), "node_modules/freshmap");
    for (const part of ["lib", "scripts", "templates", "package.json"]) {
      cpSync(join(checkout, part), join(copy, part), { recursive: true });
    }
    mkdirSync(join(copy, "node_modules"));
    symlinkSync(join(checkout, "node_modules/ignore"), join(copy, "node_modules/ignore"));
    for (const path of missing) rmSync(join(copy, path), { recursive: true });
    return (cwd) =>
      start([...bin().slice(0, -1), join(copy, "scripts/freshmap.ts"), "map", "--incremental"], { cwd }).done;
  }

  test("is enough when nothing has changed, since then nothing is parsed, linked, rendered or written", async () => {
    const update = stripped("lib/query/index/io/parser-child.ts", "lib/analysis/link", "lib/render/document.ts");
    const cwd = await mapped(APP);
    const expectLean = async (version) => {
      const before = fingerprint(cwd);
      expect((await update(cwd)).data).toMatchObject({ version, parsed: 0 });
      expect(fingerprint(cwd)).toEqual(before);
    };
    await expectLean(1);
    write(cwd, { "new.txt": "" });
    await succeed(cwd, ["patch"]);
    await succeed(cwd, ["map", "--incremental"]);
    await expectLean(2);
  });

  test("fails on an edit, and records no false gap", async () => {
    const cwd = await mapped(SMALL);
    write(cwd, { "a.ts": declaring("Beta") });
    const before = fingerprint(cwd);
    expect((await stripped()(cwd)).data.code).toBe("parser_unavailable");
    expect(fingerprint(cwd)).toEqual(before);
  });
});
