// `query` on real projects: fresh answers of every kind, and suggestions on a miss.
import { beforeAll, describe, expect, test } from "bun:test";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { query } from "../../scripts/query.ts";
import { modulesLoadedBy } from "../query/loaded.ts";
import { fingerprint, mapped, rewriteCache, succeed } from "../support/map.ts";
import { project, write } from "../support/project.ts";
import { RUNTIMES, run } from "../support/run.ts";
import { runOnTerminal } from "../support/terminal.ts";

const KOREAN = "lib/주문 목록.ts".normalize("NFD");
const SHOP = {
  "package.json": { dependencies: { next: "15" } },
  "schema.prisma": 'model User {\n  id Int @id\n  posts Post[]\n  @@map("accounts")\n}\nmodel Post {\n  user User\n}\n',
  "lib/db.ts": 'export const db = process.env.DATABASE_URL ?? "x";\nexport interface User {}\n',
  "lib/links.ts":
    'import { db } from "./db";\nexport function createLink() { return db + process.env.DATABASE_URL; }\n',
  "lib/date.ts": "export const today = 1;\n",
  "lib/index.ts": 'export * from "./links";\nexport * from "./date";\n',
  "lib/links.test.ts": 'import { createLink } from "./links";\n',
  [KOREAN]: "export type 주문 = 1;\n",
  "ui/nav.tsx": `import type { 주문 } from "../${KOREAN}";\nexport const Nav = (_: 주문) => <nav />;\n`,
  "app/api/links/[id]/route.ts": 'import { createLink } from "../../../../lib";\nexport const POST = createLink;\n',
  "app/api/old/route.ts": 'export * from "../links/[id]/route";\n',
  "app/api/time/route.ts": 'import { today } from "../../../lib";\nexport const GET = () => today;\n',
  "app/shop/layout.tsx": 'import { Nav } from "../../ui/nav";\nexport default () => <Nav />;\n',
  "app/shop/cart/page.tsx": "export default function Cart() { return <p />; }\n",
  "app/page.tsx": "export default function Home() { return <p />; }\n",
};

let root;
beforeAll(async () => {
  root = await mapped(SHOP);
}, 120_000);
const ask = (kind, text, options) => query({ root, kind, text, ...options });
const filesOf = (rows) => rows.map(({ file }) => file);

describe.each(RUNTIMES)("on %s", (runtime) => {
  test("an answer follows each edit, starting with no cache", async () => {
    const cwd = project(SHOP);
    const handlers = async () => (await succeed(cwd, ["query", "route", "POST /api/links/42"], { runtime })).matches;
    expect(await handlers()).toMatchObject([{ file: "app/api/links/[id]/route.ts", line: 2, params: { id: "42" } }]);
    write(cwd, { "app/api/links/[id]/route.ts": "\n\n\nexport const POST = 1;\n" });
    expect(await handlers()).toMatchObject([{ line: 4 }]);
    rmSync(join(cwd, "app/api/links"), { recursive: true });
    expect(await handlers()).toEqual([]);
  });
});

test("with nothing changed, nothing is written and no parser is loaded", async () => {
  const before = fingerprint(root);
  const loaded = await modulesLoadedBy(
    `await (await import("./scripts/query.ts")).query(${JSON.stringify({ root, kind: "env", text: "db" })})`,
  );
  expect(loaded).toContain("lib/query/kinds/env.ts");
  expect(loaded).not.toMatch(/link\/extract|@swc|mustache|query\/(?:routes|reach)\.ts/);
  expect(fingerprint(root)).toEqual(before);
});

test.each([
  ["route", "/shop/cart"],
  ["symbol", "User"],
  ["symbol", "Nva"],
  ["model", "Post"],
  ["env", "DATABASE_URL"],
  ["importers", "lib/db.ts"],
])("%s %s is the same from the cache as from a scan", async (kind, text) => {
  const options = { root: project(SHOP), kind, text, transitive: kind === "importers" };
  const scanned = await query(options);
  expect(scanned.matches.length + scanned.near.length).toBeGreaterThan(0);
  expect(await query(options)).toEqual(scanned);
});

test("a cache whose content makes no sense still gives the right answer", async () => {
  const cwd = await mapped(SHOP);
  rewriteCache(cwd, (body) => body.replace(/"outlines":\[.*?\],"links"/, '"outlines":[],"links"'));
  expect(filesOf((await succeed(cwd, ["query", "symbol", "db"])).matches)).toEqual(["lib/db.ts"]);
});

test("symbol covers models, types, components and functions, however the name is typed", async () => {
  const kinds = async (text) =>
    (await ask("symbol", text)).matches.map(({ kind, file, line }) => `${kind} ${file}:${line}`);
  expect(await kinds("User")).toEqual(["model schema.prisma:1", "interface lib/db.ts:2"]);
  for (const text of ["Nav", "<Nav />", " nav\r\n"]) expect(await kinds(text)).toEqual(["component ui/nav.tsx:2"]);
  expect(await kinds("`createLink()`")).toEqual(["function lib/links.ts:2"]);
  expect(await kinds("주문".normalize("NFD"))).toEqual([`type ${KOREAN}:1`]);
});

test("a model is found by name or table, and a variable with each read", async () => {
  for (const text of ["User", "accounts"])
    expect((await ask("model", text)).matches).toMatchObject([
      { name: "User", file: "schema.prisma", fields: ["id", "posts"] },
    ]);
  for (const text of ["DATABASE_URL", "process.env.DATABASE_URL", "$DATABASE_URL", 'os.environ["DATABASE_URL"]']) {
    expect((await ask("env", text)).matches).toEqual([
      { name: "DATABASE_URL", file: "lib/db.ts", line: 1, has_default: true },
      { name: "DATABASE_URL", file: "lib/links.ts", line: 2, has_default: false },
    ]);
  }
  expect(await ask("env", "DATABASE_URL", { limit: 1 })).toMatchObject({ total: 2, matches: [{ line: 1 }] });
});

test.each([
  ["symbol", "craeteLink", "lib/links.ts"],
  ["symbol", "create_link", "lib/links.ts"],
  ["model", "Posts", "schema.prisma"],
  ["env", "DATABASE", "lib/db.ts"],
  ["importers", "lib/db", "lib/db.ts"],
  ["importers", "nav.tsx", "ui/nav.tsx"],
])("a miss on %s %s suggests what was meant", async (kind, text, file) => {
  const { matches, near } = await ask(kind, text);
  expect([matches, near[0].file]).toEqual([[], file]);
});

describe("importers", () => {
  test("are those that take a name, directly or through a barrel, and the barrel", async () => {
    expect((await ask("importers", "lib/links.ts")).matches).toEqual([
      { file: "app/api/links/[id]/route.ts" },
      { file: "lib/index.ts", reexport: true },
      { file: "lib/links.test.ts" },
    ]);
  });

  test("reach routes and tests, but not what uses another name of the same barrel", async () => {
    const { matches, reaches } = await ask("importers", "lib/db.ts", { transitive: true });
    expect(reaches.routes.map(({ url }) => url)).toEqual(["/api/links/[id]", "/api/old"]);
    expect(reaches).toMatchObject({ pages: [], tests: ["lib/links.test.ts"] });
    expect(matches.slice(0, 2)).toEqual([
      { file: "lib/links.ts", depth: 1 },
      { file: "app/api/links/[id]/route.ts", depth: 2, via: "lib/links.ts" },
    ]);
    expect(filesOf(matches)).not.toContain("app/api/time/route.ts");
  });

  test("reach the pages under a layout", async () => {
    const { reaches } = await ask("importers", KOREAN.normalize(), { transitive: true });
    expect(reaches.pages.map(({ url }) => url)).toEqual(["/shop/cart"]);
  });

  test("reach tests by their folder or their conftest.py, but not their helpers", async () => {
    const mixed = project({
      "a.js": "",
      "test/helper.js": 'require("../a");',
      "test/sum.js": 'require("./helper");',
      "db.py": "",
      "tests/conftest.py": "import db\n",
      "tests/test_users.py": "def test_a(): pass\n",
    });
    const tests = async (file) => (await ask("importers", file, { root: mixed, transitive: true })).reaches.tests;
    expect([await tests("a.js"), await tests("db.py")]).toEqual([["test/sum.js"], ["tests/test_users.py"]]);
  });

  test("end at a cycle", async () => {
    const cyclic = project({ "a.ts": 'import "./b";', "b.ts": 'import "./a";' });
    expect(filesOf((await ask("importers", "a.ts", { root: cyclic, transitive: true })).matches)).toEqual(["b.ts"]);
  });

  test("are found for a path in any spelling, and for a folder", async () => {
    for (const text of ["./lib/db.ts", join(root, "lib/db.ts"), "lib/db.ts:2", "lib\\db.ts"])
      expect(filesOf((await ask("importers", text)).matches)).toEqual(["lib/links.ts"]);
    expect((await ask("importers", "ui/")).matches).toEqual([{ file: "app/shop/layout.tsx" }]);
    expect(await ask("importers", "app/page.tsx")).toMatchObject({ known: true, matches: [], near: [] });
  });
});

test("a terminal gets lines of text, as does --raw", async () => {
  const { screen } = await runOnTerminal(["query", "route", "POST", "/api/links/7"], { cwd: root }).done;
  expect(screen).toBe("POST /api/links/[id]  app/api/links/[id]/route.ts:2  id=7\n");
  const { stdout, code } = await run(["query", "model", "Usr", "--raw"], { cwd: root });
  expect([code, stdout]).toEqual([
    0,
    'No model is named "Usr".\nNear matches:\n  User (table accounts)  schema.prisma:1\nCaveat: Tables that only SQL or a package declares are not read.\n',
  ]);
});

test.each([
  [[], "usage", "Name a kind"],
  [["table", "x"], "usage", "The kinds are route, "],
  [["symbol", " "], "usage", "Say what to look for"],
  [["symbol", "x", "--transitive"], "usage", "--transitive is for"],
  [["route", "/a".repeat(3000)], "limit_exceeded", "at most"],
  [["importers", "../other.ts"], "unsafe_path", "outside the project"],
])("bad question %# fails before anything is written", async (args, cause, words) => {
  const cwd = project(SHOP);
  const { data, envelope } = await run(["query", ...args], { cwd });
  expect([data.code, envelope.error_message]).toEqual([cause, expect.stringContaining(words)]);
  expect(existsSync(join(cwd, ".freshmap"))).toBe(false);
});

test("--limit lifts the text's cap on matches", async () => {
  const routes = Array.from({ length: 50 }, (_, at) => `app.get("/r${at}", () => {});\n`);
  const cwd = project({ "a.js": `const app = require("express")();\n${routes.join("")}` });
  const rows = async (...flags) =>
    (await run(["query", "route", "/*", "--raw", ...flags], { cwd })).stdout.match(/^GET/gm).length;
  expect([await rows(), await rows("--limit", "45")]).toEqual([40, 45]);
});
