// Which routes answer a request, in every framework's spelling.
import { describe, expect, test } from "bun:test";
import express from "express";
import fc from "fast-check";
import Fastify from "fastify";
import { Hono } from "hono";
import { findRoutes, syntaxesOf } from "../../lib/query/routes.ts";

/** Routes from lines such as "GET /a". */
const routesOf = (framework, ...lines) =>
  lines.map((line, at) => ({
    method: line.split(" ")[0],
    url: line.replace(/^\S+ /, ""),
    file: "r.ts",
    line: at + 1,
    framework,
  }));
const syntaxes = await syntaxesOf({
  routes: ["fastapi", "flask"].map((framework) => ({ framework, file: "r.py" })),
  pages: ["next", "nuxt", "sveltekit", "express", "nestjs", "hono"].map((framework) => ({ framework, file: "r.ts" })),
});
const ask = (routes, text, pages = []) => findRoutes({ routes, pages }, text, syntaxes);
const names = (rows) => rows.map(({ method, url }) => `${method} ${url}`);
const takes = (framework, url, path) => ask(routesOf(framework, `GET ${url}`), path).matches.length === 1;

test("a page of Nuxt 2 has its parameters after an underscore, and a handler has none", () => {
  const pages = ["/g/_slug/edit", "/docs/_"].map((url) => ({ url, file: "p.vue", framework: "nuxt" }));
  expect(ask([], "/g/home/edit", pages).matches[0].params).toEqual({ slug: "home" });
  expect(names(ask([], "/docs/a/b", pages).matches)).toEqual(["GET /docs/_"]);
  expect(takes("nuxt", "/api/_auth", "/api/login")).toBe(false);
});

test.each([
  ["express", "/*"],
  ["express", "/?"],
  ["flask", "/<path:page>"],
  ["next", "/[...slug]"],
])("a mistyped path that only %s's %s takes still gets suggestions", (framework, url) => {
  const routes = routesOf(framework, `GET ${url}`, "GET /api/links");
  const { matches, near } = ask(routes, "GET /api/lnks");
  expect([names(matches), names(near)]).toEqual([[`GET ${url}`], ["GET /api/links"]]);
  expect(ask(routes, "GET /api/links").near).toEqual([]);
});

test.each([
  ["next", "/a/[id]", ["/a/1", "/a/1/"], ["/a", "/a/1/2", "/A/1", "/ab/1"]],
  ["next", "/a/[...all]", ["/a/1", "/a/1/2"], ["/a", "/a/"]],
  ["next", "/a/[[...all]]", ["/a", "/a/1/2"], ["/ab"]],
  ["next", "/[[...all]]", ["/", "/a/b"], []],
  ["next", "/a.b/c+d", ["/a.b/c+d"], ["/axb/c+d", "/a.b/ccd"]],
  ["sveltekit", "/[[lang]]/home", ["/home", "/ko/home"], ["/a/b/home", "/kohome"]],
  ["sveltekit", "/p/[id=integer]", ["/p/7"], ["/p"]],
  ["sveltekit", "/a/[...rest]/z", ["/a/z", "/a/b/c/z"], ["/a/b"]],
  ["nuxt", "/users-[group]/[id]", ["/users-admin/3"], ["/users/3"]],
  ["express", "/a/:id?", ["/a", "/A/1"], ["/a/1/2"]],
  ["express", "/a/:id(\\d+)", ["/a/12"], ["/a/x", "/a/1x"]],
  ["express", "/a/:kind(png|jpg)/x", ["/a/jpg/x"], ["/a/gif/x"]],
  ["express", "/a/:file.:ext?", ["/a/b", "/a/b.c"], ["/a"]],
  ["express", "/a/*", ["/a/", "/a/b/c"], ["/a", "/ab"]],
  ["express", "/a/:rest*", ["/a", "/a/b/c"], ["/ab"]],
  ["nestjs", "/a{/:opt}", ["/a", "/a/1"], ["/a/1/2"]],
  ["nestjs", "/a/*path", ["/a/b/c"], ["/a"]],
  ["hono", "/a/:id{[0-9]+}", ["/a/12"], ["/a/x"]],
  ["hono", "/a/{id}", ["/a/12"], ["/a"]],
  ["elysia", "/a/:id?", ["/a", "/a/1"], ["/b"]],
  ["fastapi", "/a/{id}/", ["/a/1", "/a/1/"], ["/a", "/a/1/2"]],
  ["fastapi", "/a/{p:path}", ["/a/b/c"], ["/b"]],
  ["fastapi", "/jobs/{id}:run", ["/jobs/7:run"], ["/jobs/7:stop", "/jobs/77"]],
  ["flask", "/a/<int:id>", ["/a/12"], ["/a/x"]],
  ["flask", "/a/<name>", ["/a/x"], ["/a/x/y"]],
  ["flask", "/a/<path:p>/edit", ["/a/b/c/edit"], ["/a/edit"]],
  ["flask", "/<any(en, ko):lang>/x", ["/ko/x"], ["/de/x"]],
])("%s: %s", (framework, url, taken, refused) => {
  expect([...taken, ...refused].filter((path) => takes(framework, url, path))).toEqual(taken);
  expect(takes(framework, url, url)).toBe(true);
});

describe("a pattern takes the paths that its framework does", () => {
  const PATHS = [
    "/",
    "/a",
    "/b",
    "/a/1",
    "/a/x",
    "/a/123",
    "/a/x/y",
    "/a/x.png",
    "/a/x/y.png",
    "/a/x-y",
    "/a/x/z",
    "/a/z",
    "/a:b",
  ];
  const agree = async (framework, url, serves) => {
    const served = await Promise.all(PATHS.map(serves));
    expect(PATHS.filter((path) => takes(framework, url, path))).toEqual(PATHS.filter((_, at) => served[at]));
  };

  test.each([
    "/a/:id",
    "/a{/:opt}",
    "/a/*rest",
    "/{*all}",
    "/a/:from-:to",
    "/a/:file{.:ext}",
    "/a{/:x}/z",
    "/a{/:x{/:y}}",
    "/a\\:b",
  ])("Express: %s", (url) =>
    agree(
      "express",
      url,
      (path) =>
        new Promise((resolve) => {
          const router = express.Router().get(url, () => resolve(true));
          router({ method: "GET", url: path }, {}, () => resolve(false));
        }),
    ),
  );

  test.each(["/a/:id", "/a/:id?", "/a/*", "/*", "/a/*/z", "/a/:id{[0-9]{3}}", "/a/:file{.+\\.png}"])(
    "Hono: %s",
    (url) => {
      const app = new Hono().get(url, (context) => context.text("yes"));
      return agree("hono", url, async (path) => (await app.request(path)).ok);
    },
  );

  test.each(["/a/:id", "/a/:id?", "/a/*", "/a/:id(^\\d+)", "/a/:from-:to", "/a::b"])("Fastify: %s", (url) => {
    const app = Fastify().get(url, async () => "yes");
    return agree("fastify", url, async (path) => (await app.inject(path)).statusCode === 200);
  });
});

const LINKS = routesOf(
  "next",
  "ALL /api/[...rest]",
  "GET /api/links/[id]",
  "POST /api/links/[id]",
  "POST /api/links/bulk",
);

test.each([
  "POST /api/links/42",
  "post  api/links/42/",
  "POST https://example.com:8080/api/links/42?next=/a/b#top",
  "POST localhost:3000/api/links/42?",
  "POST /api//links/%34%32 HTTP/1.1",
])("%s is the same request", (text) => {
  expect(ask(LINKS, text).matches[0]).toEqual({ kind: "route", ...LINKS[2], params: { id: "42" } });
});

test.each([
  "/api/links/[linkId]",
  "/api/links/:id",
  "/api/links/{id}",
  "/api/links/<int:id>",
  "/api/links/${link?.id}",
])("the pattern %s finds the route of that shape", (pattern) =>
  expect(names(ask(LINKS.slice(1), `POST ${pattern}`).matches)).toEqual(["POST /api/links/[id]"]),
);

test("a pattern finds a route whose parameter has a test, and a wildcard all beneath it", () => {
  expect(takes("flask", "/a/<int:id>", "/a/:id")).toBe(true);
  expect(names(ask(LINKS.slice(1), "POST /api/links/*").matches)).toEqual([
    "POST /api/links/bulk",
    "POST /api/links/[id]",
  ]);
});

test("the most specific comes first, whatever the order in the map", () => {
  const best = [
    "GET /a/12",
    "ALL /a/12",
    "GET /a/1:x",
    "GET /a/:id(\\d+)",
    "GET /a/:id",
    "GET /a/:id?",
    "GET /a/*",
    "GET /:x/12",
    "GET /*",
    "GET /?/12",
  ];
  const property = fc.property(fc.shuffledSubarray(best, { minLength: best.length }), (lines) => {
    expect(names(ask(routesOf("express", ...lines), "GET /a/12").matches)).toEqual(best);
  });
  fc.assert(property, { seed: 5, numRuns: 20 });
});

test("an unknown prefix is a possible match, of any length", () => {
  const routes = routesOf("express", "GET /?/users/:id");
  for (const path of ["/users/1", "/api/v1/users/1"])
    expect(ask(routes, path).matches).toMatchObject([{ possible: true, params: { id: "1" } }]);
  expect(ask(routes, "/api/xusers/1").matches).toEqual([]);
});

test("of possible matches, one with fixed text after its unknown part comes first", () => {
  const routes = ["/?/", "/?/*rest", "/?/users/:id"].flatMap((url) => routesOf("express", `GET ${url}`));
  expect(ask(routes, "/acme/users/1").matches.map(({ url }) => url)).toEqual(["/?/users/:id", "/?/*rest", "/?/"]);
  expect(ask(routes, "/acme/usres/1").near[0].url).toBe("/?/users/:id");
});

test("pages answer GET and HEAD, and a bare method lists its routes", () => {
  const pages = [{ url: "/shop/[sku]", file: "page.tsx", framework: "next" }];
  const kinds = (text) => ask(LINKS, text, pages).matches.map(({ kind }) => kind);
  expect(["/shop/1", "GET /shop/1", "HEAD /shop/1", "POST /shop/1"].map(kinds)).toEqual([
    ["page"],
    ["page"],
    ["page"],
    [],
  ]);
  expect(names(ask(LINKS, "POST").matches)).toEqual(["POST /api/links/[id]", "POST /api/links/bulk"]);
});

test("Korean matches in any encoding, and an encoded slash divides nothing", () => {
  for (const path of ["/주문/1", "/주문/1".normalize("NFD"), encodeURI("/주문/1")])
    expect(takes("next", "/주문/[번호]".normalize("NFD"), path)).toBe(true);
  expect(ask(LINKS, "GET /api/links/a%2Fb").matches[0].params).toEqual({ id: "a/b" });
});

test("a miss suggests other methods, then similar URLs", () => {
  const routes = [...LINKS.slice(1), ...routesOf("express", "GET /api/tags", "OPTIONS /*")];
  expect(names(ask(routes, "PUT /api/links/42").near).slice(0, 2)).toEqual([
    "GET /api/links/[id]",
    "POST /api/links/[id]",
  ]);
  for (const text of ["GET /api/tgs", "GET /tags"]) expect(names(ask(routes, text).near)[0]).toBe("GET /api/tags");
  expect(ask(routes, "GET /zebra")).toEqual({ matches: [], near: [] });
});

test("any text against any pattern gives an answer", () => {
  const unit = fc.constantFrom(..."/:*?{}[]()<>\\.%=+a1 ", "...", "주");
  const text = fc.string({ unit, maxLength: 30, size: "max" });
  const property = fc.property(
    fc.constantFrom("next", "express", "hono", "fastapi", "flask"),
    text,
    text,
    (framework, url, asked) => {
      const { matches, near } = ask(routesOf(framework, `GET /${url}`), asked);
      expect(matches.length + near.length).toBeLessThanOrEqual(1);
    },
  );
  fc.assert(property, { seed: 6, numRuns: 2000 });
  expect(takes("express", `${"/*".repeat(20)}/z`, "/a".repeat(150))).toBe(false);
});
