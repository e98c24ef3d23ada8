// NestJS, FastAPI and Flask. Each list is what the real framework serves for the fixture.
import { describe, expect, test } from "bun:test";
import { fixture, gapLines, mapOf, routeLines, routesOf } from "../../../support/link.ts";

test("NestJS: global prefix and its exclusions, versions, module paths, inheritance and own decorators", async () => {
  const map = await mapOf(fixture("nestjs"));
  expect(routeLines(map)).toEqual([
    "DELETE /v1/cats/:id",
    "GET /api/v1/cats",
    "GET /api/v1/cats/:id",
    "GET /api/v3/admin/reports/numbers",
    "GET /api/v3/admin/reports/stats",
    "GET /health",
    "POST /api/v1/cats",
    "POST /api/v2/cats",
    "POST /v1/hooks/git",
    "POST /v1/hooks/mail",
  ]);
  expect(map.routes.find(({ url }) => url === "/api/v1/cats/:id")).toMatchObject({ file: "controllers.ts", line: 21 });
  expect(gapLines(map)).toEqual([expect.stringMatching(/^controllers.ts:40 ForgottenController .* not listed$/)]);
});

const CONTROLLER = `import { Controller, Get, Module } from "@nestjs/common";
@Controller("cats") export class Cats { @Get() list() {} }
@Module({ controllers: [Cats] }) export class App {}`;
const bootstrap = (body) => ({
  "app.ts": CONTROLLER,
  "main.ts": `import { NestFactory } from "@nestjs/core"; import { VersioningType } from "@nestjs/common";
import { App } from "./app"; async function main() { const app = await NestFactory.create(App); ${body} } main();`,
});

test.each([
  ["a prefix from the environment", "app.setGlobalPrefix(process.env.PREFIX)", "GET /?/cats"],
  ["a prefix with a default", 'app.setGlobalPrefix(process.env.PREFIX || "api")', "GET /api/cats"],
  ["versions in a header", 'app.enableVersioning({ type: VersioningType.HEADER, defaultVersion: "1" })', "GET /cats"],
  ["versions with no v", 'app.enableVersioning({ prefix: false, defaultVersion: "2" })', "GET /2/cats"],
  [
    "an application that is closed unused",
    'await app.close(); (await NestFactory.create(App)).setGlobalPrefix("a")',
    "GET /a/cats",
  ],
])("NestJS: %s", async (_, body, route) => {
  expect(await routesOf(bootstrap(body))).toEqual([route]);
});

test("NestJS: with no bootstrap code the prefix is not known", async () => {
  expect(await routesOf({ "app.ts": CONTROLLER })).toEqual(["GET /?/cats"]);
});

test("FastAPI: settings, nested and repeated routers, a subclass and a mounted application", async () => {
  const map = await mapOf(fixture("fastapi"));
  expect(routeLines(map)).toEqual([
    "GET /api/v3/goods/",
    "GET /api/v3/items/",
    "GET /api/v3/shop/cart/total",
    "GET /ping",
    "HEAD /ping",
    "PATCH /api/v3/goods/{item_id}",
    "PATCH /api/v3/items/{item_id}",
    "POST /tools/reindex",
    "PUT /api/v3/goods/{item_id}",
    "PUT /api/v3/items/{item_id}",
  ]);
  expect(map.gaps).toEqual([]);
});

test("FastAPI: settings chosen from a table, and a prefix from the environment", async () => {
  const main = (prefix) => `import os
from fastapi import APIRouter, FastAPI
class Base:
    prefix = "/api"
class Dev(Base): pass
class Live(Base): pass
settings = {"dev": Dev, "live": Live}[os.environ["STAGE"]]()
router = APIRouter()
class Views:
    @router.get("/me")
    def me(self): pass
FastAPI().include_router(router, prefix=${prefix})
`;
  expect(await routesOf({ "main.py": main("settings.prefix") })).toEqual(["GET /api/me"]);
  const unknown = await mapOf({ "main.py": main('os.environ["PREFIX"]') });
  expect(routeLines(unknown)).toEqual(["GET /?/me"]);
  expect(gapLines(unknown)).toEqual(["main.py:12 the prefix is known only at run time"]);
});

test("Flask: blueprints nested and registered twice, config, class-based views and resources", async () => {
  const map = await mapOf(fixture("flask"));
  expect(routeLines(map)).toEqual([
    "DELETE /archive/<int:post>/comments",
    "DELETE /posts/<int:post>/comments",
    "GET /",
    "GET /archive/",
    "GET /manage/users",
    "GET /posts/",
    "PATCH /api/v1/labels/<name>",
    "PATCH /api/v1/tags/<name>",
    "POST /archive/",
    "POST /posts/",
    "PUT /manage/users",
  ]);
  expect(map.routes.find(({ url }) => url === "/manage/users")).toMatchObject({ file: "blog/admin.py", line: 19 });
  expect(gapLines(map)).toEqual([expect.stringContaining("the default of ADMIN_PREFIX")]);
});

test("Flask: a subclass that calls its base by name, and a namespace of Flask-RESTX", async () => {
  const app = `from flask import Flask
from flask_restx import Api, Namespace, Resource
class Own(Flask):
    def __init__(self, *args, **kwargs):
        Flask.__init__(self, *args, **kwargs)
tags = Namespace("tags")
@tags.route("/<id>")
class Tag(Resource):
    def get(self, id): pass
api = Api(prefix="/v1")
api.add_namespace(tags)
api.init_app(Own(__name__))
`;
  expect(await routesOf({ "app.py": app })).toEqual(["GET /v1/tags/<id>"]);
});

test("a router's class that a long function makes, in Python and in JavaScript", async () => {
  const padding = "x".repeat(400);
  const map = await mapOf({
    "kit.py": `from fastapi import APIRouter as _APIRouter
def router_class(route_class):
    """${padding}"""
    class Own(_APIRouter):
        def __init__(self, *args, **kwargs):
            kwargs["route_class"] = route_class
            super().__init__(*args, **kwargs)
    return Own
APIRouter = router_class(None)
`,
    "main.py": `from fastapi import FastAPI
from kit import APIRouter
router = APIRouter(prefix="/v1")
@router.get("/a")
def a(): pass
FastAPI().include_router(router)
`,
    "app.ts": `import { Hono } from "hono";
function appClass() { /* ${padding} */ return class extends Hono {}; }
const App = appClass();
export default new App().basePath("/v2").get("/b", (c) => c.text(""));`,
  });
  expect(routeLines(map)).toEqual(["GET /v1/a", "GET /v2/b"]);
  expect(map.gaps).toEqual([]);
});

describe("a FastAPI router whose method is handed on", () => {
  const app = (helper, use) => ({
    "kit.py": helper,
    "main.py": `from fastapi import FastAPI\nfrom kit import guarded\napp = FastAPI()\n${use}\ndef a(): pass\n`,
  });
  const comment = `# ${"x".repeat(400)}`;

  test("is followed through a long decorator that gives it the path", async () => {
    const helper = `def guarded(method, path, scopes=None, **kwargs):
    def decorator(func):
        checked = require(scopes)(func) ${comment}
        return method(path, dependencies=[], **kwargs)(checked)
    return decorator
`;
    const map = await mapOf(app(helper, '@guarded(app.post, "/a", ["write"])'));
    expect(map.routes).toMatchObject([{ method: "POST", url: "/a", file: "main.py", line: 4 }]);
    expect(map.gaps).toEqual([]);
  });

  test("is a gap where a package takes it", async () => {
    const helper = "from functools import partial as guarded\n";
    const { gaps } = await mapOf(app(helper, '@guarded(app.post, "/a")'));
    expect(gaps).toMatchObject([{ file: "main.py", line: 4, reason: expect.stringContaining("method is handed") }]);
  });
});

test.each([
  ["from fastapi import FastAPI as Base", "add_api_route"],
  ["from flask import Flask as Base", "add_url_rule"],
])("%s: a subclass's own %s is a gap, and its routes are listed as written", async (imported, method) => {
  const map = await mapOf({
    "a.py": `${imported}
class Own(Base):
    def ${method}(self, path, *args, **kwargs):
        super().${method}("/v2" + path, *args, **kwargs)
app = Own()
@app.get("/a")
def a(): pass
`,
  });
  expect(routeLines(map)).toEqual(["GET /a"]);
  expect(map.gaps).toEqual([
    { file: "a.py", line: 3, reason: `this ${method} is not followed, and may change or add URLs` },
  ]);
});
