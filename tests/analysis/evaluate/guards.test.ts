// Each route's handler, and the middleware that runs before it.
import { expect, test } from "bun:test";
import { subtract } from "../../../lib/check/diff/subtract.ts";
import { mapOf } from "../../support/link.ts";

/** Each route as `METHOD url: guard guard > handler`. */
async function chains(files) {
  const { routes } = await mapOf(typeof files === "string" ? { "main.ts": files } : files);
  const names = (refs = []) => refs.map(({ name }) => `${name} `).join("");
  return routes.map((each) => `${each.method} ${each.url}: ${names(each.guarded_by)}> ${each.handled_by?.name}`).sort();
}

const EXPRESS = 'import express from "express"; const app = express();';

test("Express: middleware covers the later routes under its path", async () => {
  const source = `${EXPRESS} import cors from "cors";
    const [staff, open] = [express.Router(), express.Router()];
    app.get("/early", early); app.use(cors());
    staff.get("/before", before); staff.use(isStaff); staff.get("/:id", [load, check], show);
    open.get("/", list);
    app.use("/staff", requireUser, staff); app.use("/staffing", open);
    app.use(function (error, req, res, next) {}); app.get("/late", late);`;
  expect(await chains(source)).toEqual([
    "GET /early: > early",
    "GET /late: cors > late",
    "GET /staff/:id: cors requireUser isStaff load check > show",
    "GET /staff/before: cors requireUser > before",
    "GET /staffing: cors > list",
  ]);
});

test("Express: a request passes the middleware of an earlier router at the same path", async () => {
  const source = `${EXPRESS} app.use("/v1", express.Router().use(requireUser).get("/a", a), express.Router().get("/b", b));`;
  expect(await chains(source)).toEqual(["GET /v1/a: requireUser > a", "GET /v1/b: requireUser > b"]);
});

test("Express: `all` in a chain guards the methods after it, and is a route if it is last", async () => {
  const source = `${EXPRESS} app.route("/a").all(load).get(show).put(valid, save); app.route("/b").get(show).all(refuse);`;
  expect(await chains(source)).toEqual([
    "ALL /b: > refuse",
    "GET /a: load > show",
    "GET /b: > show",
    "PUT /a: load valid > save",
  ]);
});

test("wrappers and `bind` are seen through, to where the function starts", async () => {
  const { routes } = await mapOf({
    "wrap.js":
      "export const catchAsync = (fn) => (req, res, next) => fn(req, res).catch(next);\nexport const withRole = (role, fn) => (req) => fn(req);",
    "kilns.js": `import { catchAsync } from "./wrap.js";
export const list = catchAsync(
  async () => {});
export class Kilns {
  fire() {}
}`,
    "main.js": `${EXPRESS} import * as kilns from "./kilns.js"; import { withRole } from "./wrap.js"; import wrap from "express-async-handler";
const own = new kilns.Kilns();
app.get("/a", kilns.list); app.get("/b", wrap(own.fire.bind(own))); app.get("/c", withRole("potter", kilns.list));`,
  });
  const list = { name: "list", file: "kilns.js", line: 3, defined: true };
  expect(routes.map(({ handled_by }) => handled_by)).toEqual([list, { ...list, name: "Kilns.fire", line: 5 }, list]);
  expect(routes.map(({ guarded_by }) => guarded_by)).toEqual([
    undefined,
    undefined,
    [{ name: "withRole", file: "main.js", line: 3 }],
  ]);
});

test("Hono: a path without a wildcard is exact", async () => {
  const source = `import { Hono } from "hono"; const app = new Hono();
    const kilns = new Hono().use(load).get("/:id", valid, show);
    app.get("/ping", ping).use("/kilns/*", requireUser).use("/me", session);
    app.route("/kilns", kilns).get("/me", me).on("GET", "/me/keys", keys); export default app;`;
  expect(await chains(source)).toEqual([
    "GET /kilns/:id: requireUser load valid > show",
    "GET /me/keys: > keys",
    "GET /me: session > me",
    "GET /ping: > ping",
  ]);
});

test("Fastify: hooks stay in their plugin, unless it is shared", async () => {
  const source = `import fastify from "fastify"; import fp from "fastify-plugin"; const app = fastify();
    app.register(fp(async (shared) => shared.addHook("onRequest", trace)));
    app.register(async (inner) => {
      inner.get("/a", { preHandler: [valid] }, a); inner.addHook("onRequest", requireUser); inner.addHook("onSend", after);
    }, { prefix: "/in" });
    app.route({ method: "GET", url: "/b", onRequest: limit, handler: b });`;
  expect(await chains(source)).toEqual(["GET /b: trace limit > b", "GET /in/a: trace requireUser valid > a"]);
});

test("Elysia: a hook is local unless it says otherwise", async () => {
  const source = `import { Elysia } from "elysia";
    const plugin = new Elysia().onBeforeHandle(local).derive({ as: "scoped" }, session).get("/p", p);
    new Elysia().get("/first", first).use(plugin)
      .guard({ beforeHandle: requireUser }, (app) => app.get("/in", inside, { beforeHandle: [valid] }))
      .get("/out", outside).listen(1);`;
  expect(await chains(source)).toEqual([
    "GET /first: > first",
    "GET /in: session requireUser valid > inside",
    "GET /out: session > outside",
    "GET /p: local session > p",
  ]);
});

test("NestJS: middleware, then guards, then interceptors", async () => {
  const source = `import { applyDecorators, Controller, Get, Module, UseGuards, UseInterceptors } from "@nestjs/common";
    import { APP_GUARD, NestFactory } from "@nestjs/core";
    class Jwt {} class Roles {} class Owner {} class Timing {} class Cache {} class Audit {}
    const Owned = () => applyDecorators(UseGuards(Owner));
    @Controller("kilns") @UseGuards(Roles)
    class Kilns { @Get() @UseInterceptors(Cache) list() {} @Get(":id") @Owned() one() {} }
    @Controller("ping") class Ping { @Get() ping() {} }
    @Module({ controllers: [Kilns, Ping], providers: [{ provide: APP_GUARD, useClass: Jwt }] })
    class App { configure(consumer) { consumer.apply(Audit).exclude("kilns/:id").forRoutes("kilns"); } }
    const app = await NestFactory.create(App);
    app.setGlobalPrefix("v1"); app.use("/v1/ping", limit); app.useGlobalInterceptors(new Timing());`;
  expect(await chains(source)).toEqual([
    "GET /v1/kilns/:id: Jwt Roles Owner Timing > Kilns.one",
    "GET /v1/kilns: Audit Jwt Roles Timing Cache > Kilns.list",
    "GET /v1/ping: limit Jwt Timing > Ping.ping",
  ]);
});

test("SvelteKit: the server's `handle` hook guards endpoints", async () => {
  const files = {
    "src/hooks.server.ts": "export function handle() {}",
    "src/routes/kilns/+server.ts": "export function GET() {}",
  };
  expect(await chains(files)).toEqual(["GET /kilns: handle > GET"]);
});

test("a route whose lines moved is unchanged, and one that lost a guard is not", async () => {
  const map = (lines) => mapOf({ "main.ts": `${EXPRESS}${lines}app.get("/a", () => {});` });
  const [before, moved, bare] = await Promise.all(["app.use(() => {});", "\n\napp.use(() => {});\n", ""].map(map));
  expect(subtract(moved, before).routes).toEqual([]);
  expect(subtract(bare, before).routes).toHaveLength(1);
});
