// What a change reaches, and what stands behind a route.
import { describe, expect, test } from "bun:test";
import { asking } from "../../support/symbols.ts";

const urls = ({ reaches }) => reaches.routes.map(({ method, url }) => `${method} ${url}`).sort();

describe("an Express application", async () => {
  const ask = await asking({
    "package.json": { dependencies: { express: "5" } },
    "schema.prisma": "model Plant {\n  id Int @id\n}\nmodel Bed {\n  id Int @id\n}\n",
    "db.ts": 'import { PrismaClient } from "@prisma/client";\nexport const db = new PrismaClient();',
    "store.ts": `import { db } from "./db";
      export function list() { return db.plant.findMany({ take: process.env.PAGE_SIZE }); }
      export function save() { return process.env.BUCKET; }
      export function rules() {}`,
    "auth.ts": "export function check() {}\nexport function admin(req, res, next) { check(); next(); }",
    "plants.ts": `import { Router } from "express"; import { list, save, rules } from "./store"; import { admin } from "./auth";
      export const plants = Router();
      const create = (req, res) => res.json(save());
      plants.get("/", (req, res) => {
        res.json(list());
      });
      plants.use(admin);
      plants.post(
        "/:id",
        validate(rules),
        create,
      );`,
    "app.ts": `import express from "express"; import { plants } from "./plants";
      export const app = express();
      app.get("/health", (req, res) => res.end());
      app.use("/api/plants", plants);`,
    "web/api.ts":
      'export const all = () => fetch("/api/plants?page=1");\nexport const put = (id) => http.post(`${BASE}/api/plants/${id}`);',
    "tools/seed.py": 'import requests\nrequests.post(f"/api/plants/{1}")\n',
    "list.test.ts": 'import { list } from "./store";\ntest("a", () => list());',
    "save.test.ts": 'import { save } from "./store";\ntest("a", () => save());',
    "http.test.ts": 'test("a", () => client.get("/api/plants"));',
  });

  test("a function reaches the routes whose handlers use it, and shows the chain", async () => {
    expect(urls(await ask("impact", "list"))).toEqual(["GET /api/plants"]);
    const found = await ask("impact", "save");
    expect(urls(found)).toEqual(["POST /api/plants/:id"]);
    expect(found.matches[0]).toEqual({
      id: "plants.ts#create",
      file: "plants.ts",
      line: 3,
      depth: 1,
      via: "store.ts#save",
    });
    expect(urls(await ask("impact", "rules"))).toEqual(["POST /api/plants/:id"]);
  });

  test("the line that mounts a router is no client of it", async () => {
    const [{ clients }] = (await ask("route", "GET /api/plants", { detail: true })).matches;
    expect(clients.map(({ file }) => file)).toEqual(["web/api.ts", "http.test.ts"]);
  });

  test("middleware reaches the routes under it and no others", async () => {
    expect(urls(await ask("impact", "check"))).toEqual(["POST /api/plants/:id"]);
  });

  test("tests are those that use it, and then those that request its routes", async () => {
    expect((await ask("impact", "list")).reaches.tests).toEqual(["list.test.ts", "http.test.ts"]);
  });

  test("a route's detail has its handler, guards, models, variables and clients in any language", async () => {
    expect((await ask("route", "POST /api/plants/7", { detail: true })).matches).toMatchObject([
      {
        handler: "plants.ts#create",
        guards: ["auth.ts#admin", "validate"],
        models: [],
        env: ["BUCKET"],
        clients: [
          { file: "tools/seed.py", line: 2 },
          { file: "web/api.ts", line: 2 },
        ],
      },
    ]);
    const [{ models, env, guards }] = (await ask("route", "GET /api/plants", { detail: true })).matches;
    expect([models, env, guards]).toEqual([["Plant"], ["PAGE_SIZE"], []]);
  });
});

describe("tests of a library", async () => {
  const ask = await asking({
    "package.json": {},
    "README.md": "# A",
    "native/pump.zig": "",
    "vitest.config.ts": "export default {};",
    "src/util.ts":
      "export const a = () => 1;\nexport const b = () => 1;\nexport const c = () => 1;\nexport const d = () => 1;",
    "src/shapes.ts": `import { a, b } from "./util";
      export class Circle { area() { return a(); } }
      export class Square { area() { return 1; } toString() { return b(); } }
      export const measure = (shape) => shape.area();`,
    "src/registry.ts": 'import { c } from "./util";\nexport const table = c();\nexport const other = 1;',
    "src/data.ts": 'import rates from "./rates.json";\nimport { x } from "./gone";\nexport const rate = () => rates.a;',
    "src/rates.json": "{}",
    "src/renamed.test.ts": 'import { old } from "./util";\nold();',
    "src/circle.test.ts": 'import { Circle, measure } from "./shapes";\nmeasure(new Circle());',
    "src/square.test.ts": 'import { Square, measure } from "./shapes";\nmeasure(new Square());',
    "src/registry.test.ts": 'import { other } from "./registry";\nother;',
    "src/data.test.ts": 'import { rate } from "./data";\nrate();',
    "test/setup.ts": 'import { d } from "../src/util";\nbeforeEach(() => d());',
  });
  const ALL = ["circle", "data", "registry", "renamed", "square"];
  const names = ({ reaches }) => reaches.tests.map((path) => path.slice(4, -8)).sort();

  test.each([
    ["a", ["circle"], "a call by name counts where the class is made"],
    ["b", ["square"], "the runtime calls some methods"],
    ["c", ["registry"], "loading a module runs its initialisers"],
    ["d", ALL, "every test loads a setup file"],
  ])("%s selects %p: %s", async (name, tests) => expect(names(await ask("impact", name))).toEqual(tests));

  test.each([
    ["src/rates.json", ["data"]],
    ["src/gone.ts", ["data"]],
    ["src/circle.test.ts", ["circle"]],
    ["src/deleted.test.ts", []],
    ["README.md", []],
    ["package.json", ALL],
    ["vitest.config.ts", ALL],
    ["native/pump.zig", ALL],
    [".env", ALL],
  ])("a change to %s selects %p", async (path, tests) => {
    const found = await ask("impact", "", { files: [path] });
    expect(names(found)).toEqual(tests);
    expect(found.caveats.some((caveat) => caveat.includes("cannot be told"))).toBe(tests === ALL);
  });

  test("a mistyped name is said to be unknown, and gets suggestions", async () => {
    expect(await ask("impact", "mesure")).toMatchObject({ unknown: ["mesure"], near: [{ name: "measure" }] });
  });
});

test("an injected implementation reaches the routes that call it through its base, and no other of the controller", async () => {
  const ask = await asking({
    "store.ts": "export abstract class Store { abstract load(): void }\nexport class Sql extends Store { load() {} }",
    "beds.ts": `import { Controller, Get, Module } from "@nestjs/common"; import { Store } from "./store";
      @Controller("beds") export class Beds {
        constructor(private store: Store) {}
        @Get() all() { return this.store.load(); }
        @Get("count") count() {}
      }
      @Module({ controllers: [Beds] })
      export class App {}`,
    "main.ts": 'import { NestFactory } from "@nestjs/core"; import { App } from "./beds"; NestFactory.create(App);',
  });
  expect((await ask("impact", "Sql.load")).reaches.routes).toMatchObject([
    { url: "/beds", possible: true, via: "beds.ts#Beds.all" },
  ]);
});

test("pages are reached through components and layouts, and entry points through their code", async () => {
  const ask = await asking({
    "package.json": { dependencies: { next: "15" } },
    "ui.tsx": "export const Nav = () => <nav />;\nexport const Cart = () => <p />;\nexport const save = () => 1;",
    "app/shop/layout.tsx": 'import { Nav } from "../../ui";\nexport default () => <Nav />;',
    "app/shop/page.tsx": "export default function Shop() { return <p />; }",
    "app/page.tsx": 'import { Cart } from "../ui";\nexport default function Home() { return <Cart />; }',
    "app/actions.ts":
      '"use server";\nimport { save } from "../ui";\nexport async function order() { save(); }\nexport async function idle() {}',
  });
  const reached = async (name) => (await ask("impact", name)).reaches;
  expect((await reached("Nav")).pages).toMatchObject([{ url: "/shop" }]);
  expect((await reached("Cart")).pages).toMatchObject([{ url: "/" }]);
  expect((await reached("save")).entry_points).toMatchObject([{ kind: "action", name: "order" }]);
});

test("a handler that a constructor registers reaches its own route alone", async () => {
  const ask = await asking({
    "app.ts": `import express from "express";
      const dig = () => 1;
      const rake = () => 1;
      class Beds {
        constructor(app) {
          app.get("/a", this.a);
          app.get("/b", this.b);
          app.get("/c", (req, res) => rake());
        }
        a(req, res) { dig(); }
        b(req, res) {}
      }
      const app = express();
      new Beds(app);
      app.listen(1);`,
  });
  expect([urls(await ask("impact", "dig")), urls(await ask("impact", "rake"))]).toEqual([["GET /a"], ["GET /c"]]);
});

test("a method that only a library's base class calls reaches the users of its class", async () => {
  const ask = await asking({
    "feed.ts": `import { Readable } from "node:stream";
      class Base extends Readable {}
      export class Feed extends Base { _read() {} }
      export const open = () => new Feed();`,
  });
  expect((await ask("impact", "Feed._read")).matches).toMatchObject([
    { id: "feed.ts#Feed" },
    { id: "feed.ts#open", possible: true },
  ]);
});

describe("tests that no plain import leads to", async () => {
  const ask = await asking({
    "package.json": {},
    "vitest.config.ts": 'export default { test: { setupFiles: ["./tests/env"], globalSetup: "tools/db.ts" } };',
    "src/a.ts": "export function a() {}\nexport function boot() {}\nexport function seed() {}",
    "src/index.ts": 'export { a as pick } from "./a";\nexport const VERSION = 1;',
    "src/__mocks__/a.ts": "export function a() {}",
    "src/data.json": "{}",
    "src/size.ts": 'import data from "./data.json";\nexport const size = () => data.size;',
    "specs/plan.md": "# Plan",
    "tools/db.ts": 'import { seed } from "../src/a";\nexport default function up() { seed(); }',
    "tests/env.ts": 'import { boot } from "../src/a";\nboot();',
    "tests/cases/input.md": "# Input",
    "tests/pick.test.ts": 'import { pick } from "../src";\ntest("a", () => pick());',
    "tests/size.test.ts": 'import { size } from "../src/size";\ntest("a", () => size());',
  });
  const tests = async (target) => (await ask("impact", target)).reaches.tests.sort();
  const all = ["tests/pick.test.ts", "tests/size.test.ts"];

  test("a file with code of its own reaches the users of what it re-exports", async () => {
    expect(await tests("src/index.ts")).toEqual(["tests/pick.test.ts"]);
  });

  test("a setup file that the runner's settings name runs for every test, and is none itself", async () => {
    expect([await tests("boot"), await tests("seed")]).toEqual([all, all]);
  });

  test("a mock, or a document among the tests, selects the tests around it", async () => {
    expect([await tests("src/__mocks__/a.ts"), await tests("tests/cases/input.md")]).toEqual([all, all]);
    expect([await tests("specs/plan.md"), await tests(".claude/settings.json")]).toEqual([[], []]);
  });

  test("the code that imports a data file is the first link of the chain", async () => {
    const { matches } = await ask("impact", "src/data.json");
    expect(matches.map(({ id, depth, via }) => [id, depth, via])).toEqual([
      ["src/size.ts#size", 1, "src/data.json"],
      ["tests/size.test.ts", 2, "src/size.ts#size"],
    ]);
  });
});

test("a route's models are those that it queries, not all that its client or its service knows", async () => {
  const names = ["a", "b", "c", "d"];
  const ask = await asking({
    "package.json": { dependencies: { express: "5", "drizzle-orm": "1" } },
    "schema.ts": `import { pgTable } from "drizzle-orm/pg-core";
      ${names.map((name) => `export const ${name} = pgTable("${name}", {});`).join("\n")}`,
    "app.ts": `import express from "express"; import { drizzle } from "drizzle-orm"; import { a, b, c, d } from "./schema";
      const db = drizzle(process.env.DB_URL, { schema: { a, b, c, d } });
      const service = {
        list() { return db.select().from(a); },
        wipe() { return db.delete(b); },
      };
      const app = express();
      app.get("/list", () => service.list());`,
  });
  const [{ models, env }] = (await ask("route", "/list", { detail: true })).matches;
  expect([models, env]).toEqual([["a"], ["DB_URL"]]);
});

test("a Python package's own module runs for every test that imports a module within it", async () => {
  const ask = await asking({
    "shop/__init__.py": "from shop.log import configure\nconfigure()\n",
    "shop/log.py": "def configure(): pass\n",
    "shop/cart.py": "def total(): pass\n",
    "tests/test_cart.py": "from shop.cart import total\ndef test_total(): total()\n",
    "tests/test_other.py": "def test_other(): pass\n",
  });
  expect((await ask("impact", "configure")).reaches.tests).toEqual(["tests/test_cart.py"]);
});

test("a field or a validator of a request's body reaches the routes that declare its type", async () => {
  const ask = await asking({
    "app.py": `from fastapi import FastAPI
from pydantic import BaseModel, field_validator
class Address(BaseModel):
    city: str
    @field_validator("city")
    def known(cls, value): return value
class Order(BaseModel):
    address: Address
app = FastAPI()
@app.post("/orders")
def create(order: Order): pass
@app.get("/health")
def health(): pass
`,
  });
  for (const target of ["Order.address", "Address.city", "Address.known"])
    expect(urls(await ask("impact", target))).toEqual(["POST /orders"]);
});

test("a test that loads a route and computes its URLs may request it", async () => {
  const ask = await asking({
    "app.py": `from flask import Flask
app = Flask(__name__)
@app.get("/a")
def first(): pass
@app.get("/b")
def second(): pass
`,
    "test_computed.py": "from app import app\ndef test_a(url): app.test_client().get(url)\n",
    "test_other.py": 'from app import app\ndef test_b(): app.test_client().get("/b")\n',
    "test_unit.py": "def test_c(table): table.get(1)\n",
  });
  expect((await ask("impact", "first")).reaches.tests).toEqual(["test_computed.py"]);
});
