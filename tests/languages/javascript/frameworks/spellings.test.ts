// Less usual ways to write what the other tests write plainly.
import { expect, test } from "bun:test";
import { gapLines, mapOf, routeLines } from "../../../support/link.ts";

const APP = 'const express = require("express"); const app = express();';
const POTS = { "routes/pots.js": 'module.exports = require("express").Router().get("/", list);' };

test.each([
  [
    "a constructor and its prototype",
    `function Server() { this.app = app; this.base = "/pots"; this.add(); }
    Server.prototype.add = function () { this.app.get(this.base, list); }; new Server();`,
  ],
  ["express-ws", 'require("express-ws")(app).app.get("/pots", list);'],
  ["@awaitjs/express", 'require("@awaitjs/express").addAsync(app).getAsync("/pots", list);'],
  ["lodash", 'require("lodash").forEach({ "/pots": "get" }, (method, path) => app[method](path, list));'],
  ["url-join", 'app.get(require("url-join")("/", "pots"), list);'],
  [
    "a split",
    'for (const key in { "GET /pots": 1 }) { const [m, path] = key.split(" "); app[m.toLowerCase()](path, list); }',
  ],
  ["a replacing function", 'app.get("/Pots".replace(/[A-Z]/, (letter) => letter.toLowerCase()), list);'],
  [
    "substr and match",
    'const f = "pots.js"; if (f.match(/js$/)) app.get("/" + f.substr(0, f.lastIndexOf(".")), list);',
  ],
  [
    "a relative path",
    'const path = require("path"); app.get(path.sep + path.relative(__dirname, path.join(__dirname, "pots")), list);',
  ],
])("a route is added through %s", async (_, code) => {
  const map = await mapOf({ "app.js": APP + code });
  expect([routeLines(map), map.gaps]).toEqual([["GET /pots"], []]);
});

test.each([
  'for (const [file, m] of Object.entries(import.meta.glob("./routes/*.js", { eager: true }))) app.use(file.slice(8, -3), m.default);',
  'for (const load of Object.values(import.meta.glob(["/routes/**", "!**/skip.js"], { import: "default" }))) app.use("/pots", await load());',
  'const all = require.context("./routes", false, /pots/); for (const key of all.keys()) app.use(key.slice(1, -3), all(key));',
  'global.ROOT = __dirname; app.use("/pots", require("require-all")(ROOT + "/routes").pots);',
  'const all = require("require-dir")("./routes"); app.use("/pots", all.pots);',
])("a glob or a folder gives modules: %s", async (code) => {
  const map = await mapOf({ ...POTS, "app.js": APP + code, "routes/skip.js": "module.exports = load();" });
  expect(routeLines(map)).toEqual(["GET /pots"]);
});

test.each([
  ["app.get(/(.*)/, page);", "GET /*", undefined],
  ["app.get(/^\\/pots\\/(\\d+)$/, page);", "GET /?", "is a regular expression"],
  ['app.get(`${readSettings().basePath ?? ""}/pots`, list);', "GET /pots", "may be another at run time"],
  ['app.get(`${readSettings().shelf ?? ""}/pots`, list);', "GET /?/pots", "known only at run time"],
])("%s is %s", async (code, route, reason) => {
  const map = await mapOf({ "app.js": APP + code });
  expect([routeLines(map), gapLines(map)]).toEqual([[route], reason ? [expect.stringContaining(reason)] : []]);
});

test.each([
  [
    "Koa",
    'const r = new (require("@koa/router"))({ prefix: process.env.SUB }).get("/pots", list); new (require("koa"))().use(r.routes());',
  ],
  [
    "React Router",
    'import { createBrowserRouter } from "react-router"; createBrowserRouter([{ path: "/pots", Component: Pots }], { basename: import.meta.env.SUB });',
  ],
])("%s's prefix may be left out", async (_, code) => {
  const map = await mapOf({ "app.js": code });
  expect([...map.routes, ...map.pages].map(({ url }) => url)).toEqual(["/pots"]);
  expect(gapLines(map)).toEqual([expect.stringContaining("the default of SUB")]);
});

test.each([
  ['{ fetch: missing, routes: { "/pots": { GET: list }, "/up": new Response("") } }', ["ALL /up", "GET /pots"], 0],
  ["{ fetch(request) { return answer(request); } }", [], 1],
  ['{ routes: { "/pots": { prerender: true } } }', [], 0],
  ["{ async fetch() {}, data() {} }", [], 0],
])("export default %s", async (object, routes, gaps) => {
  const map = await mapOf({ "index.ts": `export default ${object};` });
  expect([routeLines(map), map.gaps.length]).toEqual([routes, gaps]);
});

test("chanfana's Hono, Fastify's WebSockets and the functions of Cloudflare Pages", async () => {
  const map = await mapOf({
    "a/index.ts":
      'import { Hono } from "hono"; import { fromHono } from "chanfana"; fromHono(new Hono()).get("/pots", List);',
    "b/index.ts": 'import Fastify from "fastify"; Fastify().get("/live", { websocket: true }, talk);',
    "c/functions/api/[id].ts": "export const onRequestPut = save; export const helper = 1;",
    "c/functions/[[rest]].ts": "export function onRequest() {}",
    "c/functions/_middleware.ts": "export function onRequest() {}",
  });
  expect(routeLines(map)).toEqual(["ALL /[[...rest]]", "GET /pots", "PUT /api/[id]", "WS /live"]);
});

test("tRPC routers in injected fields, and a worker that takes its queue's name", async () => {
  const provider = (name, uses, body) => `import { Injectable } from "@nestjs/common"; import { Trpc } from "./trpc";
    ${uses} @Injectable() export class ${name} { ${body} }`;
  const map = await mapOf({
    "trpc.ts": `import { initTRPC } from "@trpc/server";
      export class Trpc { t = initTRPC.create(); procedure = this.t.procedure; router = this.t.router; }`,
    "pots.ts": provider(
      "Pots",
      "",
      `constructor(private trpc: Trpc) {}
      router = this.trpc.router({ add: this.trpc.procedure.input(pot).mutation(() => 1) });`,
    ),
    "root.ts": provider(
      "Root",
      'import { Pots } from "./pots";',
      `constructor(private trpc: Trpc, private pots: Pots) {}
      router = this.trpc.router({ pots: this.pots.router });`,
    ),
    "work.ts":
      'import { Queue, Worker } from "bullmq"; const q = new Queue("kiln"); new Worker(q.name, fire); q.upsertJobScheduler("id", {}, { name: "warm" });',
  });
  expect([map.entry_points.map(({ name }) => name).sort(), map.gaps]).toEqual([["kiln", "kiln.warm", "pots.add"], []]);
});

test("a client that sends data and is called back is no route, and no gap", async () => {
  const map = await mapOf({
    "app.js": APP,
    "page.js": 'function save(api) { api.put("/pots", { wet: 1 }, () => {}); }',
  });
  expect(map.gaps).toEqual([]);
});

test("Nitro's config moves the api folder and lists handlers", async () => {
  const map = await mapOf({
    "nitro.config.ts":
      'export default { apiBaseURL: "/rest", handlers: [{ route: "/up", method: "get", handler: "./up" }] };',
    "api/pots.post.ts": "export default save;",
  });
  expect(routeLines(map)).toEqual(["GET /up", "POST /rest/pots"]);
});

test("pages that a hook keeps with useMemo", async () => {
  const map = await mapOf({
    "app.tsx": `import { useMemo } from "react"; import { createBrowserRouter } from "react-router";
      const usePages = () => useMemo(() => [{ path: "/pots", element: <Pots /> }], []);
      export const App = () => <Provider router={createBrowserRouter(usePages())} />;`,
  });
  expect([map.pages.map(({ url }) => url), map.gaps]).toEqual([["/pots"], []]);
});
