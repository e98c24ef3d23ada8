// The graph of routers: what is not known is said, and what is not a route is left out.
import { expect, test } from "bun:test";
import { gapLines, mapOf, routeLines, routesOf } from "../../../support/link.ts";

const EXPRESS = 'import express, { Router } from "express";';
const ITEMS = `${EXPRESS}\nexport const items = Router();\nitems.get("/items", (req, res) => {});`;
const mounted = (lines, more) => ({
  "items.ts": ITEMS,
  "app.ts": `${EXPRESS} import { items } from "./items"; const app = express();\n${lines}`,
  ...more,
});

test.each([
  ["a variable", "app.use(process.env.BASE, items);", "GET /?/items"],
  ["a part of a segment", "app.use(`/api/v${process.env.VERSION}`, items);", "GET /api/?/items"],
  ["a condition", 'app.use(process.env.BETA ? "/beta" : "/live", items);', "GET /?/items"],
  ["a package's answer", 'import config from "config"; app.use(config.get("prefix"), items);', "GET /?/items"],
])("a prefix from %s is a ? and a gap at the mount", async (_, lines, route) => {
  const map = await mapOf(mounted(lines));
  expect(routeLines(map)).toEqual([route]);
  expect(gapLines(map)).toEqual(["app.ts:2 the prefix is known only at run time"]);
});

test("a default is used, and a gap says that it is one", async () => {
  const map = await mapOf(mounted('const { BASE = "/api" } = process.env; app.use(BASE, items);'));
  expect(routeLines(map)).toEqual(["GET /api/items"]);
  expect(gapLines(map)).toEqual([expect.stringContaining("the default of BASE")]);
});

test.each([
  ["middleware from a package", 'import cors from "cors"; app.use(cors(), items);', "GET /items"],
  ["a field of a class", 'class C { static base = "/c"; } app.use(C.base + "/d", items);', "GET /c/d/items"],
  ["a global", 'globalThis.base = "/g"; app.use(globalThis.base, items);', "GET /g/items"],
  ["a function's default", 'const at = (v = 2) => ["", "v" + v].join("/"); app.use(at(), items);', "GET /v2/items"],
  ["a branch taken at run time", 'if (process.env.DEBUG) app.use("/debug", items);', "GET /debug/items"],
  ["a destructured option", 'const wire = async ({ on }) => on.use("/w", items); wire({ on: app });', "GET /w/items"],
])("%s is worked out", async (_, lines, route) => {
  const map = await mapOf(mounted(lines));
  expect([routeLines(map), map.gaps]).toEqual([[route], []]);
});

test.each([
  [
    "readdirSync",
    'const fs = require("fs"); for (const name of fs.readdirSync(__dirname + "/routes"))',
    "`./routes/${name}`",
  ],
  ["a glob", 'const glob = require("glob"); for (const name of glob.sync("./routes/*.js"))', "path.resolve(name)"],
])("route files found with %s are followed", async (_, loop, specifier) => {
  const routes = 'module.exports = require("express").Router().get("/", () => {});';
  const app = `const path = require("path"); const app = require("express")();
${loop} app.use("/" + path.basename(name, ".js"), require(${specifier}));`;
  expect(await routesOf({ "app.js": app, "routes/a.js": routes, "routes/b.js": routes })).toEqual(["GET /a", "GET /b"]);
});

test("a router that a container makes is followed", async () => {
  const files = {
    "users.ts": `${EXPRESS} export class Users { router = Router(); constructor() { this.router.get("/", h); } }`,
    "app.ts": `${EXPRESS} import { container } from "tsyringe"; import { Users } from "./users";
express().use("/users", container.resolve(Users).router);`,
  };
  expect(await routesOf(files)).toEqual(["GET /users"]);
});

test("a router that nothing mounts has an unknown prefix, and a mount that is not found is a gap", async () => {
  const map = await mapOf(mounted('import made from "./generated"; app.use("/made", made);'));
  expect(routeLines(map)).toEqual(["GET /?/items"]);
  expect(gapLines(map)).toEqual([
    expect.stringMatching(/^app.ts:2 imports ".\/generated"/),
    expect.stringMatching(/^app.ts:2 what is mounted here/),
    expect.stringMatching(/^items.ts:3 no code was found that mounts/),
  ]);
});

test("a function that takes a router is read even if nothing calls it, and only once if something does", async () => {
  const plugin = 'import type { Router } from "express"; export function add(r: Router) { r.get("/x", () => {}); }';
  expect(await routesOf({ "plugin.ts": plugin })).toEqual(["GET /?/x"]);
  const server = `${EXPRESS} import { add } from "./plugin"; export function build() { const app = express(); add(app); }`;
  const map = await mapOf({ "plugin.ts": plugin, "server.ts": server });
  expect([routeLines(map), map.gaps]).toEqual([["GET /x"], []]);
});

test("a route added to something unknown is a gap and no route", async () => {
  const map = await mapOf(mounted('app.use(items);\nregistry.current().get("/lost", (req, res) => {});'));
  expect(routeLines(map)).toEqual(["GET /items"]);
  expect(gapLines(map)).toEqual([expect.stringMatching(/^app.ts:3 this looks like a route/)]);
});

test("comments, clients, caches and tests yield nothing", async () => {
  const lines = `import axios from "axios"; app.use(items);
// app.get("/old", handler);
axios.get("/x", {}); axios.create().post("/y", {}); new Map().get("/z");
export const load = (api, cache) => [api.get("/a", { params: 1 }), cache.get("/b")];`;
  const inTest = `${EXPRESS} import { items } from "./items"; express().use("/t", items).get("/test", () => {});`;
  const map = await mapOf(mounted(lines, { "items.test.ts": inTest, "test/helper.ts": inTest.replace("./", "../") }));
  expect([routeLines(map), map.gaps]).toEqual([["GET /items"], []]);
});

test("cycles of mounts and of imports end", async () => {
  const files = mounted(
    'app.use("/a", items); const b = Router(); items.use("/b", b); b.use("/c", items).get("/d", h);',
    {
      "one.ts": `${EXPRESS} import { two } from "./two"; export const one = two + "/1"; express().get(one, () => {});`,
      "two.ts": 'import { one } from "./one"; export const two = one + "/2";',
    },
  );
  expect(await routesOf(files)).toEqual(["GET /?/2/1", "GET /a/b/d", "GET /a/items"]);
});

test("code that explodes is cut short with a gap", async () => {
  const doubling = Array.from({ length: 40 }, () => 'r = Router().use("/a", r).use("/b", r);').join("");
  const nested = await mapOf(mounted(`let r = items; ${doubling} app.use(r);`));
  expect(gapLines(nested)).toContainEqual(expect.stringContaining("nested too much"));
  const endless = await mapOf(mounted(`const f = (r) => [${"f(r),".repeat(30)}]; f(app); app.use(items);`));
  expect(gapLines(endless)).toContainEqual(expect.stringContaining("too much code to follow"));
});

test("of two Hono instances that nothing mounts, the one that is served is the app", async () => {
  const hono = (rest) => `import { Hono } from "hono"; export const app = new Hono().get("/x", h); ${rest}`;
  expect(await routesOf({ "a.ts": hono("Bun.serve({ fetch: app.fetch });"), "b.ts": hono("") })).toEqual([
    "GET /?/x",
    "GET /x",
  ]);
});

test("a server or an ORM that is not understood is a gap", async () => {
  const map = await mapOf({ "a.ts": 'import hapi from "@hapi/hapi"; import { Model } from "objection";' });
  expect(gapLines(map)).toEqual([
    "a.ts:null uses @hapi/hapi, whose routes are not read",
    "a.ts:null uses objection, whose models are not read",
  ]);
});

test("an application that travels in an object, through a long function that only passes it on", async () => {
  const map = await mapOf({
    "server.ts": `import { Hono } from "hono"; import { registerRoutes } from "./all";
export function createServer(dependencies) { const app = new Hono(); registerRoutes({ app, ...dependencies }); }`,
    "all.ts": `import { registerUserRoutes } from "./users";
export function registerRoutes(context) { /* ${"x".repeat(400)} */ registerUserRoutes(context); }`,
    "users.ts": 'export function registerUserRoutes({ app }: Context) { app.get("/api/users", (c) => c.json([])); }',
  });
  expect([routeLines(map), map.gaps]).toEqual([["GET /api/users"], []]);
});

test("a path that a run-time condition chooses keeps what all choices share, and the line that gives it", async () => {
  const map = await mapOf({
    "app.py": `import os
from flask import Flask
app = Flask(__name__)
def scoped(rule):
    """${"x".repeat(400)}"""
    if os.environ.get("MULTI"):
        return "/<org>" + rule
    return rule
def add(rule):
    app.add_url_rule(scoped(rule), view_func=view)
add("/api/alerts")
app.add_url_rule("/api/v1/ping" if os.environ.get("OLD") else "/api/v2/ping", view_func=view)
`,
  });
  expect(map.routes.map(({ url, line }) => `${url} ${line}`)).toEqual(["/?/api/alerts 11", "/api/?/ping 12"]);
  expect(map.gaps.map(({ line }) => line)).toEqual([11, 12]);
});
