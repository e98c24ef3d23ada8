// `diff --impact` and `impact -` on a real repository.
import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { diffMarkdown } from "../../../lib/check/diff/report.ts";
import { diff } from "../../../scripts/diff.ts";
import { git, repository, write } from "../../support/project.ts";
import { shell } from "../../support/run.ts";

const FILES = {
  "math.ts":
    "export function add(a, b) {\n  return a + b;\n}\nexport const half = (a) => a / 2;\nexport const old = 1;\n",
  "auth.ts": "export function admin(req, res, next) {\n  next();\n}\n",
  "extra.ts": "export const extra = 1;\n",
  "app.ts": `import express from "express";
import { admin } from "./auth";
import { add, half } from "./math";
const app = express();
app.get("/add", (req, res) => res.json(add(1, 2)));
app.get("/half", admin, (req, res) => res.json(half(1)));
app.get("/one", (req, res) => {
  res.json(1);
});
app.listen(1);
`,
  "add.test.ts": 'import { add } from "./math";\nadd(1, 2);\n',
  "old.test.ts": 'import { old } from "./math";\nimport { extra } from "./extra";\nold + extra;\n',
};
const root = repository(FILES);

async function review(edits) {
  git(root, "checkout", ".");
  for (const [path, [from, to]] of Object.entries(edits)) {
    if (from === undefined) rmSync(join(root, path));
    else write(root, { [path]: FILES[path].replace(from, to) });
  }
  return diff({ root, ref: "HEAD", impact: true });
}
const urls = ({ impact }) => impact.reaches.routes.map(({ url }) => url);

test("comments, layout and position change no symbol", async () => {
  const { impact } = await review({
    "math.ts": ["export function add(a, b) {", "// Sums.\n\nexport function add(\n  a,\n  b,\n) { /* here */"],
  });
  expect([impact.changed, impact.reaches.tests]).toEqual([[], []]);
});

test("slashes in an element's text start no comment", async () => {
  const view = (word) => ({ "view.tsx": `export const View = () => <p>one // ${word}</p>;\n` });
  const project = repository(view("two"));
  write(project, view("three"));
  const { impact } = await diff({ root: project, ref: "HEAD", impact: true });
  expect(impact.changed.map(({ id }) => id)).toEqual(["view.tsx#View"]);
});

test("a changed body reaches its own routes and tests, and so does a changed inline handler", async () => {
  const data = await review({ "math.ts": ["a + b", "a - b"] });
  expect(data.impact.changed).toEqual([
    { id: "math.ts#add", kind: "function", file: "math.ts", line: 1, change: "changed" },
  ]);
  expect([urls(data), data.impact.reaches.tests]).toEqual([["/add"], ["add.test.ts"]]);
  expect(urls(await review({ "app.ts": ["res.json(1)", "res.json(2)"] }))).toEqual(["/one"]);
});

test("a lost guard, and imports of a name and a file that are gone", async () => {
  const data = await review({
    "app.ts": ['"/half", admin,', '"/half",'],
    "math.ts": ["export const old", "const old"],
    "extra.ts": [],
  });
  expect(data.impact.guards).toMatchObject([{ url: "/half", gained: [], lost: ["admin"] }]);
  expect(data.impact.broken).toEqual([
    { file: "old.test.ts", line: 1, name: "old", from: "./math" },
    { file: "old.test.ts", line: 2, name: "extra", from: "./extra" },
  ]);
  expect(data.impact.reaches.tests).toEqual(["old.test.ts"]);
  expect(diffMarkdown(data, "HEAD")).toContain("- GET /half  admin");
});

test("git's list of changed files gives the tests to run, one a line, and nothing if it is empty", async () => {
  const selected = async () =>
    (await shell("git diff --name-only | freshmap query impact - --raw --only tests", { cwd: root })).stdout;
  git(root, "checkout", ".");
  expect(await selected()).toBe("");
  rmSync(join(root, "extra.ts"));
  expect(await selected()).toBe("old.test.ts\n");
});

test("a name that is no longer exported reaches the routes that use it", async () => {
  const data = await review({ "math.ts": ["export const half", "const half"] });
  expect(urls(data)).toEqual(["/half"]);
});

test("an import that now stands for something else is a change to its module", async () => {
  const data = await review({ "app.ts": ["{ add, half }", "{ add, old as half }"] });
  expect([data.impact.changed.map(({ id }) => id), urls(data)]).toEqual([["app.ts"], ["/half"]]);
});

/** The impact of replacing some text in a new repository's file. */
async function impactOfEdit(files, path, from, to) {
  const project = repository(files);
  write(project, { [path]: files[path].replace(from, to) });
  return diff({ root: project, ref: "HEAD", impact: true });
}

test("in Python, wrapping a line changes nothing, but indentation and a tuple's comma do", async () => {
  const files = { "a.py": "def f(a, b=1):\n    if a:\n        g((a,))\n    g(b)\n" };
  const changed = async (from, to) => (await impactOfEdit(files, "a.py", from, to)).impact.changed.length;
  expect(await changed("(a, b=1)", "(\n    a,\n    b = 1,\n)")).toBe(0);
  expect([await changed("    g(b)", "        g(b)"), await changed("(a,)", "(a)")]).toEqual([1, 1]);
});

test("a changed prefix reaches the routes under it, and the tests that request their old URLs", async () => {
  const files = {
    "users.ts": 'import { Router } from "express";\nexport const users = Router();\nusers.get("/me", () => {});\n',
    "app.ts": 'import express from "express";\nimport { users } from "./users";\nexpress().use("/users", users);\n',
    "http.test.ts": 'test("a", () => client.get("/users/me"));\n',
  };
  const data = await impactOfEdit(files, "app.ts", 'use("/users"', 'use("/people"');
  expect([urls(data), data.impact.reaches.tests]).toEqual([["/people/me"], ["http.test.ts"]]);
});

test("a changed value in a tool's settings selects the tests around it", async () => {
  const files = { ...FILES, "vitest.config.ts": "export default { test: { globals: true } };\n" };
  const { impact } = await impactOfEdit(files, "vitest.config.ts", "true", "false");
  expect(impact.reaches.tests).toEqual(["add.test.ts", "old.test.ts"]);
});
