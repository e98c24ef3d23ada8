// Which helpers, containers and files are followed on the way to a route.
import { expect, test } from "bun:test";
import { extract } from "../../../lib/languages/link-facts.ts";
import { gapLines, mapOf, routeLines, routesOf } from "../../support/link.ts";

const EXPRESS = 'import express, { Router } from "express"; const app = express();';
const NEST =
  'import * as common from "@nestjs/common"; import { Controller, Get, Module } from "@nestjs/common"; import { NestFactory } from "@nestjs/core";';
const checks = (count) => "if (spec.size > limit) warn(spec.size, limit);\n".repeat(count);
const described = (body) => ({
  "describe.ts": `export function describe(spec) { ${body} return { verb: spec.verb, path: "/v1" + spec.path }; }`,
  "main.ts": `${EXPRESS} import { describe } from "./describe";
const route = describe({ verb: "put", path: "/kilns" }); app[route.verb](route.path, h);`,
});

test("comments and types change nothing in a reduced program", async () => {
  const source = (noise, type) =>
    `export const pick = (a${type}) => { ${noise} return a.b; }; export const later = async () => ${noise} 1;
    export const table = { ${noise} a: 1 }; export function make() { ${noise} return list(); }`;
  const program = async (text) => (await extract("a.ts", Buffer.from(text))).program;
  const noisy = source(`/* Get( path ${"words ".repeat(5000)}*/`, `: { ${"field: string; ".repeat(200)} }`);
  expect(await program(noisy)).toEqual(await program(source("", "")));
});

test("a helper is followed whatever its length", async () => {
  const map = await mapOf(described(checks(1000)));
  expect([routeLines(map), gapLines(map)]).toEqual([["PUT /v1/kilns"], []]);
});

test("a helper is followed whatever its names", async () => {
  const files = {
    "at.ts": `export async function at(n) { const bits = ["api"]; ${checks(30)} bits.push("v" + n); return ["", ...bits].join(SEP); }
      const SEP = String("_").replace("_", "/");`,
    "main.ts": `${EXPRESS} import { at } from "./at"; app.get((await at(2)) + "/kilns", h);`,
  };
  expect(await routesOf(files)).toEqual(["GET /api/v2/kilns"]);
});

test("a chain of modules is followed to its end, however many rounds of lowering that takes", async () => {
  const links = Array.from({ length: 40 }, (_, at) => [`m${at}.js`, `exports.base = require("./m${at + 1}").base;`]);
  const files = {
    ...Object.fromEntries(links),
    "m40.js": 'exports.base = "/far";',
    "main.js": `${EXPRESS} app.get(require("./m0").base, h);`,
  };
  expect(await routesOf(files)).toEqual(["GET /far"]);
});

test.each([
  ["returns a changed copy", "return { ...spec, ready: true };", 'make({ at: "/kilns" }).at'],
  ["returns a path", "return `/${spec}`;", 'make("kilns")'],
  ["trims slashes", 'return spec.replace(/\\/+$/, "");', 'make("/kilns/")'],
])("a long helper that %s is followed", async (_, end, path) => {
  const files = {
    "make.ts": `export function make(spec) { ${checks(30)} ${end} }`,
    "main.ts": `${EXPRESS} import { make } from "./make"; app.get(${path}, h);`,
  };
  expect(await routesOf(files)).toEqual(["GET /kilns"]);
});

test("a long literal does not make a file a bundle", async () => {
  const source = `${EXPRESS} const logo = "${"x".repeat(90_000)}"; const sizes = [${"1,".repeat(9000)}]; app.get("/logo", h);`;
  expect(await routesOf({ "main.js": source })).toEqual(["GET /logo"]);
});

test("a `.spec` file that only exports values is read", async () => {
  const files = {
    "kiln.spec.ts": 'export const spec = { path: "/kilns" };',
    "main.ts": `${EXPRESS} import { spec } from "./kiln.spec"; app.get(spec.path, h);`,
  };
  expect(await routesOf(files)).toEqual(["GET /kilns"]);
});

test.each([
  ["statSync", "if (!fs.statSync(path.join(__dirname, name)).isDirectory()) continue;"],
  ["lstatSync", "if (fs.lstatSync(`${__dirname}/${name}`).isFile()) continue;"],
  ["existsSync", 'if (!fs.existsSync(path.join(__dirname, name, "urls.js"))) continue;'],
])("a loop over folders that asks %s", async (_, guard) => {
  const map = await mapOf({
    "kilns/urls.js": 'module.exports = require("express").Router().get("/", h);',
    "main.js": `const fs = require("fs"), path = require("path"), app = require("express")();
    for (const name of fs.readdirSync(__dirname)) { ${guard} app.use("/" + name, require("./" + name + "/urls.js")); }`,
  });
  expect([routeLines(map), map.gaps]).toEqual([["GET /kilns"], []]);
});

test.each([
  [
    "Inversify, by token",
    `import { Container, inject } from "inversify"; const KILNS = Symbol.for("Kilns");
    class Server { constructor(@inject(KILNS) private kilns: Routed) {} start() { app.use("/kilns", this.kilns.router); } }
    const box = new Container(); box.bind(KILNS).to(Kilns).inSingletonScope(); box.get(Server).start();`,
  ],
  [
    "tsyringe, by type",
    `import { container } from "tsyringe";
    class Server { constructor(kilns: Kilns) { app.use("/kilns", kilns.router); } } container.resolve(Server);`,
  ],
  [
    "TypeDI, into a field",
    `import { Container, Inject } from "typedi";
    class Server { @Inject() kilns: Kilns; start() { app.use("/kilns", this.kilns.router); } } Container.get(Server).start();`,
  ],
  [
    "Inversify, all that are bound",
    `import { Container, multiInject } from "inversify";
    class Server { constructor(@multiInject("web") all) { for (const each of all) app.use("/kilns", each.router); } }
    const box = new Container(); box.bind("web").to(Kilns); box.get(Server);`,
  ],
  [
    "Awilix",
    `import { asClass, asFunction, createContainer } from "awilix"; const box = createContainer();
    box.register({ kilns: asClass(Kilns).singleton(), root: asFunction(({ kilns }) => Router().use("/kilns", kilns.router)) });
    app.use(box.resolve("root"));`,
  ],
  [
    "a container that is not read",
    'export class Server { constructor(kilns: Kilns) { app.use("/kilns", kilns.router); } }',
  ],
])("a controller is injected: %s", async (_, source) => {
  const map = await mapOf({
    "main.ts": `${EXPRESS} class Kilns { router = Router(); constructor() { this.router.get("/hot", h); } } ${source}`,
  });
  expect([routeLines(map), map.gaps]).toEqual([["GET /kilns/hot"], []]);
});

test.each([
  [
    "Hono",
    'import { Hono } from "hono"; export default new Hono().all("/auth/*", async (c) => { const started = now(); log(started, c.req.url, c.req.method); return auth.handler(c.req.raw); });',
  ],
  ["Express", `${EXPRESS} import { toNodeHandler } from "better-auth/node"; app.all("/auth/*", toNodeHandler(auth));`],
])("%s: a wildcard that a package serves has a gap", async (_, source) => {
  const map = await mapOf({
    "main.ts": `import { betterAuth } from "better-auth"; const auth = betterAuth({}); ${source}`,
  });
  expect(routeLines(map)).toEqual(["ALL /auth/*"]);
  expect(gapLines(map)).toEqual([expect.stringMatching(/better-auth\S* serves the routes under this path/)]);
});

test("Express 5: `query` and `app.router`", async () => {
  const source = `${EXPRESS} app.router.put("/a", h); export function more(router) { router.query("/b", h); } more(app);`;
  expect(await routesOf({ "main.js": source })).toEqual(["PUT /a", "QUERY /b"]);
});

test("NestJS: patterns in `exclude`, rare methods, and controllers from a function", async () => {
  const map = await mapOf({
    "main.ts": `${NEST}
    function make(name) { @Controller(name) class Made { @Get() all() {} @common.Lock(":id") lock() {} } return Made; }
    @Module({ controllers: ["a", "b", "c"].map(make) }) class App {}
    (await NestFactory.create(App)).setGlobalPrefix("v1", { exclude: ["a/*rest", "b{/:id}"] });`,
  });
  expect(routeLines(map)).toEqual(["GET /b", "GET /v1/a", "GET /v1/c", "LOCK /a/:id", "LOCK /b/:id", "LOCK /v1/c/:id"]);
  expect(map.gaps).toEqual([]);
});

test("NestJS: a gateway is a WebSocket outside the global prefix, and its messages are entry points", async () => {
  const map = await mapOf({
    "main.ts": `${NEST} import { SubscribeMessage, WebSocketGateway } from "@nestjs/websockets";
    @WebSocketGateway(81, { path: "/heat" }) class Heat { @SubscribeMessage("raise") raise() {} }
    @WebSocketGateway() class Chat {} @WebSocketGateway({ path: "/unused" }) class Unused {}
    @Module({ providers: [Heat, Chat] }) class App {}
    (await NestFactory.create(App)).setGlobalPrefix("v1");`,
  });
  expect(routeLines(map)).toEqual(["WS /heat", "WS /socket.io"]);
  expect(map.entry_points).toMatchObject([{ kind: "consumer", name: "raise", handled_by: { name: "Heat.raise" } }]);
});

test("SvelteKit: options in vite.config", async () => {
  const files = {
    "vite.config.ts": `import { sveltekit } from "@sveltejs/kit/vite"; import { defineConfig } from "vite";
    export default defineConfig(() => ({ plugins: [sveltekit({ paths: { base: "/studio" }, files: { routes: "web" } })] }));`,
    "package.json": { devDependencies: { "@sveltejs/kit": "3" } },
    "web/kilns/+server.ts": "export function QUERY() {}",
  };
  expect(await routesOf(files)).toEqual(["QUERY /studio/kilns"]);
});

test("Mongoose: plugins, `add` and `remove` change a model's fields", async () => {
  const map = await mapOf({
    "audit.js": `module.exports = function (target, options) { ${checks(20)} target.add({ [options.field]: Date }); };`,
    "kiln.js": `const mongoose = require("mongoose");
    mongoose.plugin((each) => each.add({ studio: String }));
    const kiln = new mongoose.Schema({ name: String, old: String });
    kiln.add(new mongoose.Schema({ cone: Number })).plugin(require("./audit"), { field: "firedAt" }).remove("old");
    kiln.plugin(require("mongoose-delete")).plugin(require("mongoose-paginate-v2"));
    mongoose.model("Kiln", kiln);`,
  });
  expect(map.models[0].fields).toEqual(["name", "cone", "firedAt", "studio"]);
  expect(gapLines(map)).toEqual(["kiln.js:5 any fields that mongoose-delete adds are not listed"]);
});

test("Workers: variables come from the context, and its other members are none", async () => {
  const map = await mapOf({
    "main.ts": `import { env } from "hono/adapter";
    export const read = (c) => { const { CONE = 6 } = env(c); return [c.env.GLAZE, c.env.incoming]; };`,
    "worker.ts": "export default { async fetch(request, env) { return env.CLAY; } };",
  });
  expect(map.env.map(({ name }) => name)).toEqual(["CLAY", "CONE", "GLAZE"]);
});
