// The listing, compared with git's own.
import { expect, test } from "bun:test";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { openProject } from "../../lib/base/io/project.ts";
import { listProject } from "../../lib/hash/io/walk.ts";
import { pathsOf, succeed } from "../support/map.ts";
import { git, project, repository, write } from "../support/project.ts";

const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));
const listing = async (root) => listProject(await openProject({ root }));
const byGit = (root) => git(root, "ls-files", "-co", "--exclude-standard", "-z").split("\0").filter(Boolean).sort();

async function expectAsGit(root, expected) {
  expect(byGit(root)).toEqual(expected);
  expect((await listing(root)).files).toEqual(expected);
}

const folder = fc.constantFrom("a", "b", "A", "[id]", "(g)", "x y", "주문", "!n", "#h", "a.log");
const name = fc.constantFrom("f.ts", "F.ts", "g.log", ".dot", "c", "s p", "한.ts", "!x", "#y", "q?", "e ");
const folders = fc.array(folder, { maxLength: 3 });
const wildcard = fc.constantFrom("*", "**", "*.log", "*.ts", "?", "[ab]", "[!a]", "[a-c]", "f.*", "\\[id\\]", "\\!x");
const oddity = fc.constantFrom("\\#y", "e\\ ", "q\\?", "**.ts", "[[:upper:]]*", "[", "x\\ y", "*[^s]", ".*");
const segment = fc.oneof(folder, name, wildcard, wildcard, oddity);
const pattern = fc
  .tuple(
    fc.constantFrom("", "", "!"),
    fc.constantFrom("", "", "/"),
    fc.oneof(
      segment,
      segment,
      fc.array(segment, { minLength: 2, maxLength: 3 }).map((parts) => parts.join("/")),
    ),
    fc.constantFrom("", "", "", "/", "  ", "\r"),
  )
  .map((parts) => parts.join(""));
const rules = fc.array(pattern, { maxLength: 5 }).map((lines) => lines.join("\n"));
const tree = fc.record({
  files: fc.array(fc.tuple(folders, name), { minLength: 12, maxLength: 30 }),
  ignores: fc.array(fc.tuple(fc.nat(), fc.nat(2), rules), { minLength: 1, maxLength: 4 }),
  exclude: rules,
  tracked: fc.array(fc.nat(), { maxLength: 2 }),
});

test("any tree with any ignore files is listed as git lists it, from the top and from a folder", async () => {
  const property = fc.asyncProperty(tree, async ({ files, ignores, exclude, tracked }) => {
    const paths = files.map(([dirs, file]) => [...dirs, file].join("/"));
    const root = project(empty(...paths));
    git(root, "init", "--template=");
    write(root, { ".git/info/exclude": exclude });
    for (const [at, depth, text] of ignores) {
      write(root, { [[...files[at % files.length][0].slice(0, depth), ".gitignore"].join("/")]: text });
    }
    if (tracked.length > 0)
      git(root, "--literal-pathspecs", "add", "-f", ...tracked.map((at) => paths[at % paths.length]));
    const expected = byGit(root);
    expect((await listing(root)).files).toEqual(expected);
    const inner = expected.find((path) => path.includes("/"))?.split("/")[0];
    if (inner) expect((await listing(join(root, inner))).files).toEqual(byGit(join(root, inner)));
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test("a nested ignore file overrides the ones above it, but cannot reopen an ignored folder", async () => {
  const root = repository({});
  write(root, {
    ...empty("a.log", "src/b.log", "src/keep.log", "out/keep.log", "local.ts"),
    ".gitignore": "\uFEFF*.log\r\nout/\r\n\r\n",
    "src/.gitignore": "!keep.log",
    "out/.gitignore": "!keep.log",
    ".git/info/exclude": "local.ts",
  });
  await expectAsGit(root, [".gitignore", "src/.gitignore", "src/keep.log"]);
  await expectAsGit(join(root, "src"), [".gitignore", "keep.log"]);
});

test.each([
  ["version 2", [], "2"],
  ["version 4", [], "4"],
  ["a SHA-256 repository", ["--object-format=sha256"], "2"],
])("tracked files are listed although ignored, with the index of %s", async (_, init, version) => {
  const root = project({ ...empty("dist/a.js", "dist/ab.js", "dist/new.js", "dist/주.js"), ".gitignore": "dist" });
  git(root, "init", ...init);
  git(root, "add", "-f", "dist/a.js", "dist/주.js");
  git(root, "add", "-f", "--intent-to-add", "dist/ab.js");
  git(root, "update-index", "--index-version", version);
  await expectAsGit(root, [".gitignore", "dist/a.js", "dist/ab.js", "dist/주.js"]);
});

test("a linked work tree follows the excludes of its repository", async () => {
  const root = repository(empty("a.ts"));
  git(root, "worktree", "add", "../second");
  write(root, { ".git/info/exclude": "local.ts", ...empty("../second/local.ts", "../second/b.ts") });
  await expectAsGit(join(root, "../second"), ["a.ts", "b.ts"]);
});

test("a nested repository is reported, but a .git in a tracked folder or without a HEAD hides nothing", async () => {
  const root = repository(empty("tracked/a.ts"));
  write(root, empty("vendor/v.ts", "hollow/h.ts", "tracked/new.ts"));
  git(join(root, "vendor"), "init");
  git(join(root, "tracked"), "init");
  mkdirSync(join(root, "hollow/.git"));
  const files = ["hollow/h.ts", "tracked/a.ts", "tracked/new.ts"];
  expect(byGit(root)).toEqual([...files, "vendor/"]);
  expect(await listing(root)).toEqual({
    files,
    skipped: [{ path: "vendor", reason: "submodule or nested git repository" }],
  });
});

test("an ignored file in the place of a tracked folder stays ignored", async () => {
  const root = repository(empty("out/a.js"));
  rmSync(join(root, "out"), { recursive: true });
  write(root, { out: "", ".gitignore": "out" });
  expect((await listing(root)).files).toEqual([".gitignore"]);
});

test("a root that its repository ignores is a project of its own", async () => {
  const root = repository({ ".gitignore": "tmp\n*.ts" });
  write(root, empty("tmp/app/a.ts"));
  expect((await listing(join(root, "tmp/app"))).files).toEqual(["a.ts"]);
});

test("dependencies, build caches and virtual environments are left out with no ignore file", async () => {
  const root = project(empty("a.ts", "x/node_modules/m/i.js", ".next/b.js", "env/pyvenv.cfg", "env/lib/c.py"));
  expect(await listing(root)).toEqual({ files: ["a.ts"], skipped: [] });
});

test("with no git installed, the index, the excludes and the user's global ignore file still count", async () => {
  const root = repository(empty("kept.log"));
  write(root, { ...empty("a.ts", "b.log", "c.swp", "d.tmp"), ".gitignore": "*.log", ".git/info/exclude": "*.tmp" });
  const home = project({ ".gitconfig": "[core]\n\texcludesFile = ~/ignored\n", ignored: "*.swp" });
  const { files } = await succeed(root, ["hash"], { env: { PATH: home, HOME: home } });
  expect(pathsOf(files)).toEqual([".gitignore", "a.ts", "kept.log"]);
});
