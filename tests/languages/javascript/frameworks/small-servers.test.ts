// h3, Nitro, Oak, tsoa, Vercel and the runtimes' own servers. The samples' URLs are those that they really serve.
import { expect, test } from "bun:test";
import { codeLine } from "../../../support/code-line.ts";
import { gapLines, linked, mapOf, routeLines } from "../../../support/link.ts";
import { BUN, H3, NITRO, OAK, TSOA, VERCEL } from "./samples/servers.ts";

test.each([
  [
    "h3",
    H3,
    [
      "GET /v1/api/pots/all logged > (anonymous)",
      "GET /v1/health logged > (anonymous)",
      "POST /v1/api/pots/:id logged > (anonymous)",
    ],
  ],
  ["Nitro", NITRO, ["ALL / log > index", "DELETE /api/pots/[id] log > [id].delete"]],
  ["Bun.serve", BUN, ["ALL /health -", "GET /pots/:id GET", "POST /pots/:id water"]],
  ["Oak", OAK, ["GET /api/pots/:id (anonymous)"]],
  ["tsoa", TSOA, ["GET /v1/pots Pots.all", "POST /v1/pots/{id}/water Security > Pots.water"]],
  ["Vercel", VERCEL, ["ALL /api index", "DELETE /api/pots/[id] DELETE", "GET /api/pots/[id] GET"]],
])("%s", async (_, files, expected) => {
  const map = await mapOf(files);
  const lines = map.routes.map((route) => `${route.method} ${route.url} ${codeLine(route)}`);
  expect([lines.sort(), gapLines(map)]).toEqual([expected, []]);
});

test("h3 in Nitro's globals, and version 2", async () => {
  const map = await mapOf({
    "plugin.ts":
      'export default defineNitroPlugin(({ router }) => { router.post("/hook", defineEventHandler(() => 1)); });',
    "based.ts":
      'const router = createRouter();\nrouter.get("/rake", () => 1);\nexport default useBase("/api/shed", router.handler);',
    "two/main.ts": `import { H3, serve } from "h3";
      const pots = new H3().on("PUT", "/:id", () => 1);
      serve(new H3().mount("/pots", pots));`,
  });
  expect([routeLines(map), gapLines(map)]).toEqual([["GET /api/shed/rake", "POST /hook", "PUT /pots/:id"], []]);
});

test("Deno.serve: declared routes and patterns are listed, and a bare handler is a gap", async () => {
  const declared = await mapOf({
    "a.ts": `import { route } from "jsr:@std/http/unstable-route";
      const routes = [{ method: ["GET", "PUT"], pattern: new URLPattern({ pathname: "/pots/:id" }), handler() {} }];
      Deno.serve(route(routes, () => new Response()));`,
    "c.ts": 'const table = [{ method: "POST", pattern: new URLPattern({ pathname: "/sow" }) }];\nDeno.serve(walk);',
    "b.ts": 'const SEEDS = new URLPattern({ pathname: "/seeds" });\nDeno.serve((request) => SEEDS.test(request.url));',
  });
  expect([routeLines(declared), gapLines(declared)]).toEqual([
    ["ALL /seeds", "GET /pots/:id", "POST /sow", "PUT /pots/:id"],
    [],
  ]);
  expect(gapLines(await mapOf({ "main.ts": "Deno.serve({ port: 1 }, () => new Response());" }))).toEqual([
    "main.ts:1 this server declares no routes: the URLs that its handler answers are not listed",
  ]);
});

test("an api folder is Vercel's only where the project says so", async () => {
  expect((await mapOf({ "api/pots.ts": "export default function pots() {}" })).routes).toEqual([]);
});

test("tsoa: a generated file that is committed gives the prefix, and no second row", async () => {
  const map = await mapOf({
    ...TSOA,
    "routes.ts": `import { fetchMiddlewares } from "@tsoa/runtime";
      export function RegisterRoutes(app) { app.get("/v1/pots", ...fetchMiddlewares(), function all() {}); }`,
    "app.ts": `import express from "express";
      import { RegisterRoutes } from "./routes";
      const router = express.Router();
      RegisterRoutes(router);
      express().use("/garden", router);`,
  });
  expect(routeLines(map)).toEqual(["GET /garden/v1/pots", "POST /garden/v1/pots/{id}/water"]);
});

test("tsoa: with a baseUrl, its config file is not taken for the package", async () => {
  const map = await mapOf({ ...TSOA, "tsconfig.json": { compilerOptions: { baseUrl: "." } } });
  expect(routeLines(map)).toEqual(["GET /v1/pots", "POST /v1/pots/{id}/water"]);
});

test.each([
  'import http from "node:http"; http.createServer((req, res) => res.end(req.url));',
  'import { createServer } from "https"; export function start() { createServer(options, answer); } function answer() {}',
  'const http = require("http"); http.createServer().on("request", (req, res) => res.end());',
  'require("http").createServer((req, res) => choose(req, res));',
])("a server on node:http is a gap: %s", async (code) => {
  expect(gapLines(await mapOf({ "main.js": code }))).toEqual([
    "main.js:1 this server declares no routes: the URLs that its handler answers are not listed",
  ]);
});

test("a server with no router does not have other files' calls of `get` evaluated", async () => {
  const { links } = await linked({
    "main.js": 'require("http").createServer((req, res) => res.end());',
    "client.js": 'export const load = (api) => api.get("/pots", () => {});',
  });
  expect(links.usage.entries).toEqual(["main.js"]);
});

test("node:http is no gap where it serves a router", async () => {
  const map = await mapOf({
    "main.js": `import http from "http"; import express from "express";
      const app = express().get("/pots", all);
      http.createServer(app);
      http.createServer((req, res) => app(req, res));`,
  });
  expect([routeLines(map), gapLines(map)]).toEqual([["GET /pots"], []]);
});

test("a route that a catch adds is listed", async () => {
  const main = `import express from "express"; const app = express();
    try { app.get("/pots", load()); } catch { app.get("/broken", sorry); }`;
  expect(routeLines(await mapOf({ "main.js": main }))).toEqual(["GET /broken", "GET /pots"]);
});

test.each([
  ['new URL(process.env.SITE ?? "http://localhost:3000/shed").pathname', "/shed/pots", "the default of SITE"],
  ['new URL(process.env.SITE || "https://pots.org").pathname.replace(/\\/$/, "")', "/pots", "the default of SITE"],
  ['new URL("/shed?a", origin).pathname', "/shed/pots", ""],
  ['new URL("https://hooks.org/private").pathname', "/?/pots", "known only at run time"],
  ["new URL(process.env.SITE).pathname", "/?/pots", "known only at run time"],
])("the prefix %s", async (prefix, url, gap) => {
  const main = `import express from "express"; const base = ${prefix}; express().get(base + "/pots", all);`;
  const map = await mapOf({ "main.js": main });
  expect([routeLines(map), gapLines(map)]).toEqual([[`GET ${url}`], gap ? [expect.stringContaining(gap)] : []]);
});
