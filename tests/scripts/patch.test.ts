// Which files `patch` looks at, and what it makes of them.

import { describe, expect, test } from "bun:test";
import { chmodSync, mkdirSync, renameSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { openProject } from "../../lib/base/io/project.ts";
import { writeAtomically } from "../../lib/base/io/write.ts";
import { analyser } from "../../lib/languages/io/analyser.ts";
import { computeUpdate } from "../../lib/patch/io/update.ts";
import { CACHE, declaring, digest, mapped, storedMap, storedTypes, succeed } from "../support/map.ts";
import { project, read, repository, write } from "../support/project.ts";
import { RUNTIMES, run, runUnprivileged, shell } from "../support/run.ts";

const FILES = { "a.ts": declaring("A"), "b.ts": declaring("B"), "src/c.ts": declaring("C") };
const QUIET = { added: [], changed: [], removed: [], parsed: 0 };

describe.each(RUNTIMES)("on %s", (runtime) => {
  test("with no list, it finds what was added, changed and removed, and parses only that", async () => {
    const root = project(FILES);
    expect(await succeed(root, ["patch"], { runtime })).toMatchObject({
      root,
      cache: join(root, CACHE),
      version: 1,
      parsed: 3,
    });
    write(root, { "a.ts": declaring("A2"), "d.ts": declaring("D") });
    rmSync(join(root, "b.ts"));
    const changes = { added: ["d.ts"], changed: ["a.ts"], removed: ["b.ts"], parsed: 2 };
    expect(await succeed(root, ["patch"], { runtime })).toMatchObject({ version: 2, ...changes });
    expect(await succeed(root, ["patch"], { runtime })).toMatchObject({ version: 2, ...QUIET });
    expect(await storedTypes(root)).toEqual(["A2", "C", "D"]);
    expect(read(root, CACHE)).not.toContain("b.ts");
  });

  test("an edit that keeps the size and the time is found, and a touch is no change", async () => {
    const root = project({ "a.cfg": "port=3000", "b.ts": declaring("B") });
    const backdate = () => utimesSync(join(root, "a.cfg"), 1e9, 1e9);
    backdate();
    await succeed(root, ["patch"], { runtime });
    write(root, { "a.cfg": "port=4000" });
    backdate();
    expect(await succeed(root, ["patch"], { runtime })).toMatchObject({ version: 2, changed: ["a.cfg"] });
    utimesSync(join(root, "b.ts"), 1e9, 1e9);
    expect(await succeed(root, ["patch"], { runtime })).toMatchObject({ version: 2, ...QUIET });
  });

  test("an unreadable folder is a gap and no deletion, whatever its name, and its files come back", async () => {
    const cwd = project({ ...FILES, "secrets/vault.ts": declaring("Vault") });
    const patch = async (...args) => (await runUnprivileged(["patch", ...args], { cwd, runtime })).data;
    await patch();
    chmodSync(join(cwd, "secrets"), 0);
    const reason = "folder cannot be read: permission denied";
    expect(await patch()).toMatchObject({ version: 2, ...QUIET, skipped: [{ path: "secrets", reason }] });
    // Only the user who wrote a cache believes it.
    const stored = async () => (await runUnprivileged(["render", "--format", "json"], { cwd })).data.map;
    const types = async () => (await stored()).types.map(({ name }) => name).sort();
    expect(await types()).toEqual(["A", "B", "C"]);
    expect((await stored()).gaps).toEqual([{ file: "secrets", line: null, reason }]);
    chmodSync(join(cwd, "secrets"), 0o755);
    expect(await patch("secrets/vault.ts")).toMatchObject({ version: 3, ...QUIET, skipped: [] });
    expect(await types()).toEqual(["A", "B", "C", "Vault"]);
  });
});

test("a file rewritten between its parse and the save is stored as parsed, and found by the next run", async () => {
  const root = project({ "t.ts": declaring("Old") });
  const update = await computeUpdate(await openProject({ root }), { scan: "sweep", analyser });
  write(root, { "t.ts": declaring("New") });
  mkdirSync(join(root, ".freshmap"));
  writeAtomically(...(await update.writes(null)));
  const stored = JSON.parse(read(root, CACHE)).sections.types.files["t.ts"];
  expect(stored).toMatchObject({ hash: `sha256:${digest(declaring("Old"))}`, items: ["Old"] });
  expect((await succeed(root, ["patch"])).changed).toEqual(["t.ts"]);
  expect(await storedTypes(root)).toEqual(["New"]);
});

test("only the listed files are looked at, unless the list is of the whole project", async () => {
  const cwd = await mapped(FILES);
  write(cwd, { "a.ts": declaring("A2"), "b.ts": declaring("B2") });
  rmSync(join(cwd, "src/c.ts"));
  expect((await shell("freshmap hash a.ts | freshmap patch", { cwd })).data).toMatchObject({
    changed: ["a.ts"],
    removed: [],
  });
  expect((await shell("freshmap hash | freshmap patch", { cwd })).data).toMatchObject({
    changed: ["b.ts"],
    removed: ["src/c.ts"],
  });
});

test("with no cache, a list still gives the whole project", async () => {
  expect(await succeed(project(FILES), ["patch", "a.ts"])).toMatchObject({
    full_scan: true,
    added: Object.keys(FILES),
  });
});

test("a name with brackets is that file alone, on disk or just deleted", async () => {
  const [path, lookalike] = ["app/(shop)/items/[sku]/route.ts", "app/(shop)/items/s/route.ts"];
  const root = await mapped({ [path]: "", [lookalike]: "" });
  write(root, { [path]: declaring("Sku"), [lookalike]: declaring("S") });
  expect((await succeed(root, ["patch", path])).changed).toEqual([path]);
  rmSync(join(root, path));
  expect(await succeed(root, ["patch", path])).toMatchObject({ changed: [], removed: [path] });
});

test("a listed path that has no effect is reported, and the disk has the last word on deletions", async () => {
  const cwd = await mapped({ ...FILES, ".gitignore": "*.log", "x.log": "" });
  const args = ["patch", "--changed-files", "gone.ts,x.log", "--deleted-files", "a.ts"];
  const { data, stderr } = await run(args, { cwd });
  expect(data).toMatchObject({ version: 1, ...QUIET });
  expect(data.skipped).toEqual([
    { path: "gone.ts", reason: "no such file, on disk or in the map" },
    { path: "x.log", reason: "ignored, excluded or generated" },
    { path: "a.ts", reason: "listed as deleted, but it exists" },
  ]);
  expect(stderr).toContain("gone.ts");
});

test("lists may be spaced, repeated or empty, and a name may hold a comma", async () => {
  const root = await mapped({});
  write(root, { "a.txt": "", "b c.txt": "", "d,e.txt": "", "unlisted.txt": "" });
  const args = ["--changed-files", "a.txt, b c.txt,", "--changed-files", "d,e.txt", "--deleted-files", ""];
  expect(await succeed(root, ["patch", ...args])).toMatchObject({
    added: ["a.txt", "b c.txt", "d,e.txt"],
    skipped: [],
  });
});

test("a folder or a glob covers deleted files too, in either Unicode form", async () => {
  const folder = "주문".normalize("NFD");
  const root = await mapped({ "old/a.txt": "", "x.md": "", "y.txt": "", [`${folder}/a.txt`]: "" });
  for (const path of ["old", "x.md", "y.txt"]) rmSync(join(root, path), { recursive: true });
  write(root, { [`${folder}/a.txt`]: "new" });
  const data = await succeed(root, ["patch", "old", "*.md", "주문/*.txt"]);
  expect(data).toMatchObject({ changed: [`${folder}/a.txt`], removed: ["old/a.txt", "x.md"] });
});

test("a listed ignore file applies to its folder, and a file that became a folder is dropped", async () => {
  const root = await mapped({ "src/a.log": "", docs: "" });
  rmSync(join(root, "docs"));
  write(root, { "src/.gitignore": "*.log", "docs/a.md": "" });
  expect((await succeed(root, ["patch", "src/.gitignore", "docs/a.md"])).removed).toEqual(["docs", "src/a.log"]);
});

test("git's list of changes is taken with its quoting of Korean, or with -z", async () => {
  const cwd = repository({ "src/주문/모델.ts": declaring("A") });
  await succeed(cwd, ["patch"]);
  for (const flag of ["", "-z"]) {
    write(cwd, { "src/주문/모델.ts": `${declaring("B")}// ${flag}` });
    const { stdout } = await shell(`git diff --name-only ${flag} | freshmap patch ${flag} -`, { cwd });
    expect(stdout).toContain('"changed":["src/주문/모델.ts"]');
  }
});

test("a broken link is a gap, and fails when it is named", async () => {
  const cwd = project({ "ok.ts": declaring("Ok") });
  symlinkSync("gone.cfg", join(cwd, "local.cfg"));
  await succeed(cwd, ["patch"]);
  expect(await storedMap(cwd)).toMatchObject({
    files: ["ok.ts"],
    gaps: [{ file: "local.cfg", reason: "broken link" }],
  });
  expect((await run(["patch", "local.cfg"], { cwd })).data).toEqual({ code: "file_inaccessible", path: "local.cfg" });
});

test("a project that has moved keeps its facts, and is swept whatever is listed", async () => {
  const old = await mapped(FILES);
  const root = join(old, "../moved");
  renameSync(old, root);
  rmSync(join(root, "b.ts"));
  expect(await succeed(root, ["patch", "a.ts"])).toMatchObject({ version: 2, removed: ["b.ts"], parsed: 0 });
  expect(JSON.parse(read(root, CACHE))).toMatchObject({ project_name: "moved", project_path: root });
});
