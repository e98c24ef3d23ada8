// Each fixture app is loaded with the real framework, and the map must list exactly what it serves.
import { expect, test } from "bun:test";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { join } from "node:path";
import { FIXTURES, fixture, mapOf, routeLines } from "../../../support/link.ts";

const load = (path) => import(join(FIXTURES, path));
const lines = (routes) => [...new Set(routes.map(({ method, path }) => `${method} ${path}`))].sort();

async function mapped(name, gapsIn = []) {
  const map = await mapOf(fixture(name));
  expect(map.gaps.map(({ file }) => file)).toEqual(gapsIn);
  expect(new Set(map.routes.map(({ framework }) => framework))).toEqual(new Set([name]));
  return map;
}

test("Express answers every listed route, and has no others", async () => {
  // Express keeps no prefixes to read back, so routes are counted as they are added and mounted.
  const { default: express } = await import("express");
  const mountedApps = [];
  const { use } = express.application;
  express.application.use = function (...args) {
    mountedApps.push(...args.filter((arg) => arg.set));
    return use.apply(this, args);
  };
  const { default: app } = await load("express/app.js");
  express.application.use = use;
  const methodsOf = ({ methods }) => (Object.keys(methods).length > 20 ? 1 : Object.keys(methods).length);
  const count = ({ stack = [] }) =>
    stack.reduce(
      (sum, { route, handle }) => sum + (route ? methodsOf(route) * [route.path].flat().length : count(handle)),
      0,
    );

  const map = await mapped("express");
  expect(new Set(routeLines(map)).size).toBe([app, ...mountedApps].reduce((sum, each) => sum + count(each.router), 0));
  const server = await new Promise((resolve) => {
    const listening = app.listen(0, "127.0.0.1", () => resolve(listening));
  });
  try {
    for (const { method, url } of map.routes) {
      const address = `http://127.0.0.1:${server.address().port}${url.replace(/:\w+/g, "7")}`;
      const { status } = await fetch(address, { method: method === "ALL" ? "PUT" : method });
      expect(`${method} ${url} ${status}`).toBe(`${method} ${url} 200`);
    }
  } finally {
    server.closeAllConnections();
    server.close();
  }
  expect(map.routes).toContainEqual({
    method: "PUT",
    url: "/api/v1/people/:id/posts/:postId",
    file: "routes/users.js",
    line: 9,
    framework: "express",
    handled_by: { name: "ok", file: "handlers.js", line: 1, defined: true },
    guarded_by: [
      { name: "pass", file: "handlers.js", line: 2, defined: true, applied_at: { file: "app.js", line: 14 } },
    ],
  });
});

test("Hono's own table is the map's", async () => {
  const { default: app } = await load("hono/src/index.ts");
  // Middleware is in that table too, and is what takes `next`.
  const served = lines(app.routes.filter(({ handler }) => handler.length < 2));
  expect(served).toContain("PATCH /api/tasks/:id");
  expect(routeLines(await mapped("hono"))).toEqual(served);
});

test("the routes that Fastify announces are the map's", async () => {
  const routes = [];
  const listen = ({ fastify }) =>
    fastify.addHook("onRoute", ({ method, url }) => {
      routes.push(...[method].flat().map((each) => ({ method: each, path: url })));
    });
  subscribe("fastify.initialization", listen);
  const app = (await load("fastify/app.ts")).build();
  unsubscribe("fastify.initialization", listen);
  await app.ready();
  await app.close();
  expect(lines(routes)).toContain("GET /auto/shops/:shop/stock");
  const map = await mapped("fastify", ["routes/shops/hidden.ts"]);
  expect(routeLines(map)).toEqual(["GET /?/hidden-by-the-index", ...lines(routes)].sort());
});

test("Elysia's own table is the map's", async () => {
  const { default: app } = await load("elysia/index.ts");
  expect(lines(app.routes)).toContain("PUT /api/v2/hits/:id?");
  expect(routeLines(await mapped("elysia"))).toEqual(lines(app.routes));
});
