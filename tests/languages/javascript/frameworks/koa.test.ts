import { expect, test } from "bun:test";
import { once } from "node:events";
import app from "../../../fixtures/koa/app.js";
import { fixture, gapLines, mapOf, routeLines } from "../../../support/link.ts";

test("the map has the routes of the real routers, and the guards that really run", async () => {
  const map = await mapOf(fixture("koa"));
  const layers = app.middleware.flatMap(({ router }) => router?.stack ?? []);
  const served = layers.flatMap(({ methods, path }) =>
    methods.filter((each) => each !== "HEAD").map((each) => `${each} ${path}`),
  );
  expect(served).toContain("DELETE /api/harbours/:harbour/boats/:id");
  expect([routeLines(map), map.gaps]).toEqual([served.sort(), []]);

  const server = app.listen(0, "127.0.0.1");
  await once(server, "listening");
  try {
    for (const { method, url, handled_by, guarded_by = [] } of map.routes) {
      const response = await fetch(`http://127.0.0.1:${server.address().port}${url.replace(/:\w+/g, "7")}`, { method });
      const signedIn = guarded_by.some(({ name }) => name === "signedIn");
      expect([url, handled_by.name, await response.json()]).toEqual([url, "respond", { signedIn }]);
    }
  } finally {
    server.closeAllConnections();
    server.close();
  }
});

test("an application is mounted with koa-mount, and routers are combined with koa-compose", async () => {
  const map = await mapOf({
    "app.js": `const Koa = require("koa"), mount = require("koa-mount"), compose = require("koa-compose");
      const router = require("koa-router")();
      router.get("/a", (context) => {});
      const inner = new Koa();
      inner.use(compose([router.routes(), router.allowedMethods()]));
      new Koa().use(mount("/v1", inner));`,
  });
  expect([routeLines(map), gapLines(map)]).toEqual([["GET /v1/a"], []]);
});
