// No route is left out in silence: it is listed, or a gap says where it could be.
import { expect, test } from "bun:test";
import { gapLines, mapOf, routeLines } from "../../support/link.ts";

const EXPRESS = 'import express, { Router } from "express"; const h = (req, res) => {};';
const HONO = 'import { Hono } from "hono"; const h = (c) => c;';
const FASTIFY = 'import Fastify from "fastify"; const h = async () => 1; const app = Fastify();';
const FLASK = 'from flask import Flask\napp = Flask(__name__)\n@app.route("/a")\ndef a(): pass\n';
const express = (lines, more) => ({ "app.ts": `${EXPRESS} const app = express();\n${lines}`, ...more });
const nest = (bootstrap, controller = '@Controller("c") class C { @Get("x") x() {} }') => ({
  "main.ts": `import { Controller, Get, Module } from "@nestjs/common"; import { NestFactory } from "@nestjs/core";
${controller} @Module({ controllers: [C] }) class M {} const app = await NestFactory.create(M); ${bootstrap}`,
});

test.each([
  ["Deno's name for Express", { "a.ts": 'import e from "npm:express@4"; e().get("/a", h);' }, "GET /a"],
  ["Deno's name for Hono", { "a.ts": 'import { Hono } from "jsr:@hono/hono@4"; new Hono().get("/a", h);' }, "GET /a"],
  [
    "a framework through a barrel",
    { "h.ts": 'export { Hono } from "hono";', "a.ts": 'import { Hono } from "./h"; new Hono().get("/a", h);' },
    "GET /a",
  ],
  ["rare methods", express('app.del("/a", h); app.purge("/b", h);'), "DELETE /a,PURGE /b"],
  [
    "a router named like a test",
    express('import { r } from "./ab-test"; app.use("/ab", r);', {
      "ab-test.ts": `${EXPRESS} export const r = Router().get("/x", h);`,
    }),
    "GET /ab/x",
  ],
  [
    "a Next.js route named like a test",
    { "pages/api/speed-test.ts": "export default h;", "pages/api/a.test.ts": "" },
    "ALL /api/speed-test",
  ],
  [
    "a handler that draws",
    express('import { add } from "./r"; add(app);', {
      "r.tsx": 'export const add = (to) => to.get("/x", (q, s) => s.send(<p />));',
    }),
    "GET /x",
  ],
  [
    "a plugin that only passes on",
    { "a.ts": `${FASTIFY} const add = (f) => f.get("/x", h); app.register(async (f) => add(f), { prefix: "/a" });` },
    "GET /a/x",
  ],
  [
    "a plugin that shares its instance",
    {
      "a.ts": `${FASTIFY} const p = (f) => f.get("/x", h); p[Symbol.for("skip-override")] = true; app.register(p, { prefix: "/a" });`,
    },
    "GET /x",
  ],
  [
    "middleware that goes on with a path",
    { "a.ts": `${HONO} import { zValidator } from "v"; new Hono().get("/a", h).post(zValidator(), h);` },
    "GET /a,POST /a",
  ],
  [
    "the project's own decorators",
    nest(
      "",
      'const A = (p) => (t) => { Controller(`a/${p}`)(t); }; const G = (p) => (t, k, d) => Get(p)(t, k, d); @A("c") class C { @G("x") x() {} }',
    ),
    "GET /a/c/x",
  ],
  [
    "a controller's mixin",
    nest(
      "",
      `function B() { class Z { @Get("x") x() { ${"work();\n".repeat(800)} } } return Z; } @Controller("c") class C extends B() {}`,
    ),
    "GET /c/x",
  ],
  [
    "the server under Nest",
    nest(
      `${EXPRESS} app.setGlobalPrefix("api"); app.use("/e", Router().get("/y", h)); app.getHttpAdapter().get("/h", h);`,
    ),
    "GET /api/c/x,GET /e/y,GET /h",
  ],
  ["a star import of Flask", { "m.py": FLASK.replace("import Flask", "import *") }, "GET /a"],
  ["APIFlask", { "m.py": FLASK.replace("flask import Flask", "apiflask import APIFlask as Flask") }, "GET /a"],
  [
    "Flask's current application",
    { "m.py": 'from flask import current_app as app\n@app.route("/a")\ndef a(): pass\n' },
    "GET /a",
  ],
  [
    "a dispatcher",
    {
      "m.py": `${FLASK}from werkzeug.middleware.dispatcher import DispatcherMiddleware\nwsgi = DispatcherMiddleware(None, {"/sub": app})\n`,
    },
    "GET /sub/a",
  ],
  ["a byte order mark and CRLF", { "m.py": `\uFEFF${FLASK.replaceAll("\n", "\r\n")}` }, "GET /a"],
  [
    "a prefix that is set later",
    {
      "m.py":
        'from fastapi import *\nr = APIRouter()\nr.prefix = "/z"\n@r.get("/y")\ndef y(): pass\nFastAPI().include_router(r)\n',
    },
    "GET /z/y",
  ],
  [
    "clients beside a server",
    express(
      'import axios from "axios"; app.get("/a", h); axios.create().post("/u", h); export const load = (server) => server.get("/v", { headers: {} });',
    ),
    "GET /a",
  ],
])("%s: every route and no gap", async (_, files, routes) => {
  const map = await mapOf(files);
  expect([routeLines(map), map.gaps]).toEqual([routes.split(","), []]);
});

test.each([
  [
    "a loop over something unknown",
    express("load().forEach((r) => app.get(r.path, h));"),
    ["GET /?"],
    "the path is known only",
  ],
  [
    "a table that decorators fill",
    express(
      'const all = []; const Get = (p) => () => all.push(p); class C { @Get("/a") a() {} } all.forEach((p) => app.get(p, h));',
    ),
    ["GET /?"],
    "the path is known only",
  ],
  [
    "a router from a container",
    express('import di from "di"; di.resolve("app").get("/a", h);'),
    [],
    "looks like a route",
  ],
  [
    "a wrapped plugin",
    { "a.ts": `${FASTIFY} import wrap from "wrap"; app.register(wrap(async (f) => f.get("/x", h)));` },
    ["GET /?/x"],
    "no code was found that mounts",
  ],
  [
    "an unmounted router in an index file",
    { "index.ts": `${HONO} new Hono().get("/", h);`, "users/index.ts": `${HONO} new Hono().get("/x", h);` },
    ["GET /", "GET /?/x"],
    "no code was found that mounts",
  ],
  [
    "a wrapped router",
    {
      "index.ts": `${HONO} import wrap from "wrap"; import u from "./u"; new Hono().get("/", h).route("/u", wrap(u));`,
      "u.ts": `${HONO} export default new Hono().get("/x", h);`,
    },
    ["GET /", "GET /?/x"],
    "routes from wrap",
  ],
  [
    "a global prefix under a condition",
    nest('if (process.env.P) app.setGlobalPrefix("api");'),
    ["GET /api/c/x"],
    "may be another",
  ],
  [
    "two global prefixes",
    nest('if (process.env.P) app.setGlobalPrefix("a"); else app.setGlobalPrefix("b");'),
    ["GET /?/c/x"],
    "the prefix is known only",
  ],
  [
    "a function that may change a path",
    express('let p = "/a"; function load() { p = read(); } later(load); app.get(p, h);'),
    ["GET /a"],
    "may be another",
  ],
  ["unknown exclusions", nest('app.setGlobalPrefix("api", { exclude: load() });'), ["GET /api/c/x"], "are excluded"],
  [
    "generated controllers",
    nest("", 'import { Crud } from "@nestjsx/crud"; @Crud({}) @Controller("c") class C {}'),
    [],
    "uses @nestjsx/crud",
  ],
  [
    "FastAPI's list of routes",
    { "m.py": "from fastapi import FastAPI\napp = FastAPI(routes=[first])\n" },
    [],
    "a route in this list",
  ],
  [
    "unknown options of a rule",
    { "m.py": `${FLASK}app.add_url_rule("/p", "p", a, **options)\n` },
    ["? /p", "GET /a"],
    "method is known only",
  ],
])("%s: a gap says what is not known", async (_, files, routes, reason) => {
  const map = await mapOf(files);
  expect(routeLines(map)).toEqual(routes);
  expect(gapLines(map).join("\n")).toContain(reason);
});
