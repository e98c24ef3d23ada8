const uses = (...names) => ({ "package.json": { dependencies: Object.fromEntries(names.map((name) => [name, "*"])) } });

export const expressLibraries = {
  ...uses("express"),
  "app.js": `
const express = require("express"), passport = require("passport"), jwt = require("jsonwebtoken");
const { expressjwt } = require("express-jwt");
const createError = require("http-errors");
const app = express(), ok = (req, res) => res.end();
const verified = (req, resolve, reject) => async (err, user, info) => {
  if (err || info || !user) return reject(createError(401));
  req.user = user;
  resolve();
};
const promised = () => async (req, res, next) =>
  new Promise((resolve, reject) => {
    passport.authenticate("jwt", { session: false }, verified(req, resolve, reject))(req, res, next);
  }).then(() => next()).catch((err) => next(err));
function bearer(req, res, next) {
  try { req.claims = jwt.verify(req.headers.authorization.split(" ")[1], process.env.SECRET); next(); }
  catch { res.status(401).end(); }
}
function lenient(req, res, next) {
  try { req.claims = jwt.verify(req.cookies.token, process.env.SECRET); } catch {}
  next();
}
function called(req, res, next) {
  jwt.verify(req.get("x-access-token"), "s", (err, claims) => { if (err) return res.sendStatus(403); next(); });
}
const tenant = (req, res, next) => (req.tenant ? next() : res.sendStatus(401));
const switched = (req, res, next) => (process.env.MODE === "a" || req.user ? next() : res.sendStatus(401));
const session = (req, res, next) => (req.isAuthenticated() ? next() : res.redirect("/login"));
app.get("/shut-passport", passport.authenticate("jwt", { session: false }), ok);
app.get("/open-oauth", passport.authenticate("google"), ok);
app.get("/shut-jwt", expressjwt({ secret: "s" }), ok);
app.get("/open-jwt", expressjwt({ secret: "s", credentialsRequired: false }), ok);
app.get("/shut-promise", promised(), ok);
app.get("/shut-bearer", bearer, ok);
app.get("/open-lenient", lenient, ok);
app.get("/shut-callback", called, ok);
app.get("/shut-tenant", tenant, ok);
app.get("/shut-session", session, ok);
app.get("/unsure-setting", switched, ok);
app.get("/unsure-package", require("house-auth").protect, ok);
app.post("/open-session", async (req, res) => {
  const user = await db.user.findUnique({ where: { email: req.body.email } });
  if (!user || !(await bcrypt.compare(req.body.password, user.hash))) return res.sendStatus(401);
  req.session.userId = user.id;
  res.end();
});
app.get("/open-author/:id", async (req, res) => {
  const post = await repository.first();
  if (!post.user) return res.sendStatus(403);
  res.json(post);
});
`,
};

export const nest = {
  ...uses("@nestjs/core", "@nestjs/common"),
  "src/main.ts": `import { NestFactory } from "@nestjs/core"; import { AppModule } from "./app";
NestFactory.create(AppModule).then((app) => app.listen(1));`,
  "src/guards.ts": `
import { Injectable, SetMetadata, UnauthorizedException, UseGuards, applyDecorators } from "@nestjs/common";
import { AuthGuard } from "@nestjs/passport";
export const IS_PUBLIC = "isPublic";
export const Public = () => SetMetadata(IS_PUBLIC, true);
export const Roles = (...roles) => SetMetadata("roles", roles);
@Injectable()
export class Global extends AuthGuard("jwt") {
  constructor(private reflector: Reflector) { super(); }
  canActivate(context: ExecutionContext) {
    if (this.reflector.getAllAndOverride(IS_PUBLIC, [context.getHandler(), context.getClass()])) return true;
    return super.canActivate(context);
  }
}
export class Optional extends AuthGuard("jwt") { handleRequest(err, user) { return user; } }
export class RolesGuard {
  constructor(private reflector: Reflector) {}
  canActivate(context: ExecutionContext) {
    const roles = this.reflector.get("roles", context.getHandler());
    if (!roles || roles.length === 0) return true;
    const { user } = context.switchToHttp().getRequest();
    return roles.some((role) => user?.roles.includes(role));
  }
}
export class Token {
  async canActivate(context: ExecutionContext) {
    const request = context.switchToHttp().getRequest();
    const [type, token] = request.headers.authorization?.split(" ") ?? [];
    if (type !== "Bearer") throw new UnauthorizedException();
    return true;
  }
}
export const Keyed = () => applyDecorators(UseGuards(Token));
`,
  "src/app.ts": `
import { Controller, Get, Module, UseGuards } from "@nestjs/common";
import { APP_GUARD } from "@nestjs/core";
import { Global, Keyed, Optional, Public, Roles, RolesGuard, Token } from "./guards";
@Controller()
export class Pots {
  @Get("shut") a() {}
  @Public() @Get("open") b() {}
  @Public() @UseGuards(Optional) @Get("open-optional") c() {}
  @Public() @Roles("cook") @Get("shut-role") d() {}
  @Public() @UseGuards(Token) @Get("shut-token") e() {}
  @Public() @Keyed() @Get("shut-composed") f() {}
}
@Public() @Controller("beds")
export class Beds { @Get("open") a() {} }
@Module({ controllers: [Pots, Beds], providers: [{ provide: APP_GUARD, useClass: Global }, { provide: APP_GUARD, useClass: RolesGuard }] })
export class AppModule {}
`,
};

const handler = (name, body, head = "") => ({
  [`app/api/${name}/route.ts`]: `${head}\nexport async function GET(request: Request) { ${body}; return Response.json({}); }`,
});
const REFUSE = 'return new Response("", { status: 401 })';

export const next = {
  ...uses("next"),
  "auth.ts": `import NextAuth from "next-auth"; export const { auth } = NextAuth({});
export const withUser = (handler, { allowGuests = false } = {}) => async (req, context) => {
  try {
    const session = await auth();
    if (!session?.user && !allowGuests) throw new ApiError({ code: "unauthorized" });
    return await handler({ req, session });
  } catch (error) { return respond(error); }
};
class ApiError extends Error { constructor({ code }) { super(code); } }`,
  "middleware.ts": `
import { clerkMiddleware, createRouteMatcher } from "@clerk/nextjs/server";
const isPrivate = createRouteMatcher(["/api/area(.*)"]);
export default clerkMiddleware(async (auth, request) => { if (isPrivate(request)) await auth.protect(); });`,
  ...handler("open", ""),
  ...handler("area/shut", ""),
  ...handler(
    "shut-auth",
    `const session = await auth(); if (!session) ${REFUSE}`,
    'import { auth } from "../../../auth";',
  ),
  ...handler(
    "shut-clerk",
    `const { userId } = await auth(); if (!userId) ${REFUSE}`,
    'import { auth } from "@clerk/nextjs/server";',
  ),
  ...handler(
    "shut-supabase",
    `const supabase = createClient(); const { data: { user }, error } = await supabase.auth.getUser(); if (error || !user) ${REFUSE}`,
  ),
  ...handler(
    "shut-cron",
    `if (request.headers.get("authorization") !== \`Bearer \${process.env.CRON_SECRET}\`) ${REFUSE}`,
  ),
  ...handler(
    "shut-headers",
    `const session = await auth.api.getSession({ headers: await headers() }); if (!session) ${REFUSE}`,
    'import { auth } from "../../../auth";',
  ),
  "app/api/shut-wrapped/route.ts":
    'import { withUser } from "../../../auth"; export const GET = withUser(async () => Response.json({}));',
  "app/api/open-wrapped/route.ts":
    'import { withUser } from "../../../auth"; export const GET = withUser(async () => Response.json({}), { allowGuests: true });',
  "pages/api/shut-pages.ts": `import { getToken } from "next-auth/jwt";
async function verify({ req }) { const token = await getToken({ req }); if (!token?.id) return "Sign in."; return token; }
export default async function handle(req, res) {
  const token = await verify({ req });
  if (typeof token === "string") return res.status(401).json({});
  res.json({});
}`,
};

export const nextMiddleware = {
  ...uses("next"),
  "middleware.ts": `
import { getToken } from "next-auth/jwt";
import { NextResponse } from "next/server";
const PUBLIC = ["/api/open-listed", "/login"];
export async function middleware(request) {
  const { pathname } = request.nextUrl;
  if (PUBLIC.some((path) => pathname.startsWith(path))) return NextResponse.next();
  if (!(await getToken({ req: request }))) return NextResponse.redirect(new URL("/login", request.url));
  return NextResponse.next();
}
export const config = { matcher: ["/((?!_next|api/open-unmatched).*)"] };`,
  ...handler("shut", ""),
  ...handler("open-listed", ""),
  ...handler("open-unmatched", ""),
};

export const hono = {
  ...uses("hono"),
  "app.ts": `
import { Hono } from "hono";
import { createMiddleware } from "hono/factory";
import { HTTPException } from "hono/http-exception";
import { jwt } from "hono/jwt";
const app = new Hono(), ok = (c) => c.text("ok");
const member = createMiddleware(async (c, next) => { if (!c.get("user")) throw new HTTPException(401); await next(); });
app.use("*", async (c, next) => { c.set("user", (await auth.api.getSession({ headers: c.req.raw.headers }))?.user); await next(); });
app.get("/open", ok);
app.get("/shut", member, ok);
app.use("/area/*", jwt({ secret: "s" }));
app.get("/area/shut", ok);
app.get("/shut-inline", (c) => (c.var.user ? c.json({}) : c.json({}, 401)));
export default app;`,
};

export const koa = {
  ...uses("koa", "@koa/router"),
  "app.js": `
import Koa from "koa";
import Router from "@koa/router";
const app = new Koa(), router = new Router(), ok = (ctx) => { ctx.body = "ok"; };
router.get("/open", ok);
router.get("/shut-throw", async (ctx, next) => { if (!ctx.state.user) ctx.throw(401); await next(); }, ok);
router.get("/shut-assert", async (ctx, next) => { ctx.assert(ctx.state.user, 401); await next(); }, ok);
router.get("/shut-status", async (ctx, next) => { if (ctx.session.userId) await next(); else ctx.status = 403; }, ok);
app.use(router.routes()).listen(1);`,
};

export const fastify = {
  ...uses("fastify"),
  "app.js": `
import Fastify from "fastify";
const app = Fastify(), ok = async () => "ok";
app.decorate("check", async (request, reply) => { try { await request.jwtVerify(); } catch (error) { reply.send(error); } });
app.get("/open", ok);
app.get("/shut-decorated", { onRequest: [app.check] }, ok);
app.register(async (area) => {
  area.addHook("preHandler", async (request, reply) => {
    if (request.routeOptions.config.public) return;
    if (!request.user) return reply.code(401).send();
  });
  area.get("/shut", ok);
  area.get("/open", { config: { public: true } }, ok);
}, { prefix: "/area" });
app.listen({ port: 1 });`,
};

export const fastifyAutoHooks = {
  ...uses("fastify", "@fastify/autoload"),
  "app.js": `
import path from "node:path";
import autoload from "@fastify/autoload";
import Fastify from "fastify";
const app = Fastify();
app.register(autoload, { dir: path.join(import.meta.dirname, "routes"), autoHooks: true, cascadeHooks: true });
app.listen({ port: 1 });`,
  "routes/area/autohooks.js": `export default async function (app) {
  app.addHook("onRequest", async (request, reply) => { if (!request.session.user) reply.unauthorized(); });
}`,
  "routes/area/pots/index.js": 'export default async function (app) { app.get("/shut", async () => 1); }',
  "routes/yard/index.js": 'export default async function (app) { app.get("/open", async () => 1); }',
};

export const elysia = {
  ...uses("elysia"),
  "app.ts": `
import { Elysia } from "elysia";
new Elysia()
  .macro({ signedIn: { async resolve({ status, request }) { if (!request.headers.get("authorization")) return status(401); } } })
  .get("/open", () => "ok")
  .get("/shut-macro", () => "ok", { signedIn: true })
  .get("/shut-own", () => "ok", { beforeHandle({ cookie: { session }, set }) { if (!session.value) { set.status = 401; return "no"; } } })
  .onBeforeHandle(({ bearer, status }) => { if (!bearer) return status(401); })
  .get("/shut-later", () => "ok")
  .listen(1);`,
};

export const sveltekit = {
  ...uses("@sveltejs/kit"),
  "svelte.config.js": "export default {};",
  "src/hooks.server.ts": `
import { redirect } from "@sveltejs/kit";
import { sequence } from "@sveltejs/kit/hooks";
const identify = async ({ event, resolve }) => { event.locals.user = await lookUp(event.cookies.get("s")); return resolve(event); };
const gate = async ({ event, resolve }) => {
  event.locals.user ??= await lookUp(event.cookies.get("t"));
  if (event.url.pathname.startsWith("/area") && !event.locals.user) redirect(303, "/login");
  return resolve(event);
};
export const handle = sequence(identify, gate);`,
  "src/routes/open/+server.ts": "export const GET = () => new Response();",
  "src/lib/member.ts": `import { error } from "@sveltejs/kit";
import { getRequestEvent } from "$app/server";
export function member() { if (!getRequestEvent().locals.user) error(401); }`,
  "src/routes/shut-form/+page.server.ts": `import { member } from "../../lib/member";
const drop = async () => { member(); };
export const actions = {
  save: async () => { member(); },
  drop,
} satisfies Actions;`,
  "src/routes/unsure-form/+page.server.ts": `import { member } from "../../lib/member";
export const actions = {
  save: async () => { member(); },
  async search() {},
};`,
  "src/routes/shut-together/+server.ts": `export async function POST({ request, locals }) {
  const [user, form] = await Promise.all([locals.auth(), request.formData()]);
  if (!form.has("name")) return actionResult("failure", { form });
  if (!user) return actionResult("error", "Sign in", 401);
  return new Response();
}`,
  "src/routes/unsure-proxy/+server.ts": `export const GET = ({ request }) =>
  fetch(backend, { headers: { cookie: request.headers.get("cookie") || "" } });`,
  "src/routes/unsure/trpc/[...path]/+server.ts": "export const GET = (event) => serveProcedures(event);",
  "src/routes/open-form/+page.server.ts": "export const actions = { default: async () => {} };",
  "src/routes/area/shut/+server.ts": "export const GET = () => new Response();",
  "src/routes/shut/+server.ts": `import { error } from "@sveltejs/kit";
export const GET = ({ locals }) => { if (!locals.user) error(401); return new Response(); };`,
};

export const nuxt = {
  ...uses("nuxt"),
  "nuxt.config.ts": "export default defineNuxtConfig({});",
  "server/middleware/gate.ts": `export default defineEventHandler((event) => {
  if (event.path.startsWith("/api/area") && !event.context.user) throw createError({ statusCode: 401 });
});`,
  "server/utils/member.ts": `export function memberOf(event) { if (!getCookie(event, "token")) throw createError({ statusCode: 401 }); }`,
  "server/middleware/staff.ts": `export default defineEventHandler((event) => {
  const url = getRequestURL(event);
  if (url.pathname.startsWith("/api/staff") && !event.context.user) throw createError({ statusCode: 401 });
});`,
  "server/api/staff/shut.get.ts": "export default defineEventHandler(() => 1);",
  "server/utils/define.ts": `export const defineMemberEventHandler = (handler) =>
  defineEventHandler(async (event) => { memberOf(event); return handler(event); });`,
  "server/api/shut-wrapped.get.ts": "export default defineMemberEventHandler(() => 1);",
  "server/api/open.get.ts": "export default defineEventHandler(() => 1);",
  "server/api/area/shut.get.ts": "export default defineEventHandler(() => 1);",
  "server/api/shut.get.ts": "export default defineEventHandler(async (event) => { await requireUserSession(event); });",
  "server/api/shut-own.get.ts": "export default defineEventHandler((event) => { memberOf(event); });",
};

export const remix = {
  ...uses("@remix-run/node", "@remix-run/react", "@remix-run/dev"),
  "app/root.tsx": "export default function Root() {}",
  "app/session.ts": `import { redirect } from "@remix-run/node";
export async function idOf(request) { const session = await sessionStorage.getSession(request.headers.get("Cookie")); return session.get("userId"); }
export async function demand(request) { const id = await idOf(request); if (!id) throw redirect("/login"); return id; }`,
  "app/routes/open.ts":
    'import { idOf } from "../session"; export async function loader({ request }) { return idOf(request); }',
  "app/routes/shut.ts":
    'import { demand } from "../session"; export async function loader({ request }) { return demand(request); }',
};

export const expressSettings = {
  ...uses("express"),
  "app.js": `
const express = require("express"), passport = require("passport");
const app = express(), ok = (req, res) => res.end();
const gate = (req, res, next) => (req.user ? next() : res.sendStatus(401));
class Doors {
  constructor() { this.exempt = [/^\\/class\\/open$/]; }
  unlessExempt(middleware) {
    return (req, res, next) => (this.exempt.some((each) => each.test(req.originalUrl)) ? next() : middleware(req, res, next));
  }
  check(req, res, next) { passport.authenticate("jwt", { session: false })(req, res, next); }
}
class Server {
  constructor() { this.doors = new Doors(); }
  check(req, res, next) { this.doors.check(req, res, next); }
  start() {
    const inner = express.Router();
    inner.get("/shut", ok);
    inner.get("/open", ok);
    app.use("/class", this.doors.unlessExempt(this.check.bind(this)), inner);
  }
}
new Server().start();
if (config.site) app.use("/unsure", gate);
if (!process.env.AUTH_DISABLED) app.use("/shut", gate);
if (config.site) app.get("/pots/shut", gate, ok);
app.get("/unsure", ok);
app.get("/shut", ok);
app.listen(1);`,
};

export const nextAuth = {
  ...uses("next"),
  "auth.ts": 'import NextAuth from "next-auth"; export const { auth } = NextAuth({});',
  "middleware.ts": `import { auth } from "./auth";
export default auth((req) => {
  const isOpen = ["/api/open"].includes(req.nextUrl.pathname);
  if (!req.auth && !isOpen) return Response.redirect(new URL("/api/auth/signin", req.nextUrl));
});`,
  ...handler("shut", ""),
  ...handler("open", ""),
};

export const nextAuthDefault = {
  ...uses("next"),
  "middleware.ts": 'export { default } from "next-auth/middleware"; export const config = { matcher: ["/api/shut"] };',
  ...handler("shut", ""),
  ...handler("open", ""),
};

export const nestMetadata = {
  ...uses("@nestjs/core", "@nestjs/common"),
  "src/main.ts": nest["src/main.ts"],
  "src/app.ts": `
import { Controller, Get, Module, SetMetadata, UnauthorizedException, applyDecorators } from "@nestjs/common";
import { APP_GUARD } from "@nestjs/core";
enum Key { Route = "route" }
const Authenticated = (options = {}) => { const all = [SetMetadata(Key.Route, options)]; return applyDecorators(...all); };
class Sessions {
  async check({ headers, query }) {
    const token = headers["x-session-token"] || query.sessionKey || parse(headers.cookie || "")["access_token"];
    if (token) return this.find(token);
    throw new UnauthorizedException();
  }
}
class Gate {
  constructor(private reflector: Reflector, private auth: Sessions) {}
  async canActivate(context: ExecutionContext) {
    const options = this.reflector.getAllAndOverride(Key.Route, [context.getHandler()]);
    if (!options) return true;
    const request = context.switchToHttp().getRequest();
    request.user = await this.auth.check({ headers: request.headers, query: request.query });
    return true;
  }
}
@Controller()
export class Pots { @Get("open") a() {} @Authenticated() @Get("shut") b() {} }
@Module({ controllers: [Pots], providers: [{ provide: APP_GUARD, useClass: Gate }] })
export class AppModule {}`,
};

export const nextAuthCallback = {
  ...nextAuth,
  "auth.config.ts": `export const config = { callbacks: {
  authorized({ auth, request: { nextUrl } }) { return nextUrl.pathname.startsWith("/api/shut") ? !!auth?.user : true; },
} };`,
  "middleware.ts": 'export { auth as middleware } from "./auth";',
};

export const expressFactories = {
  ...uses("express"),
  "app.js": `
const express = require("express"), passport = require("passport");
const app = express(), ok = (req, res) => res.end();
const door = () => passport.authenticate("bearer");
const authFor = (name) => require("./plugins/" + name).make();
const agents = (req, res, next) => (isBot(req) ? res.sendStatus(403) : next());
const requireUserAgent = (req, res, next) => (isBot(req) ? res.sendStatus(403) : next());
const authenticate = (req, db) => { if (!req.get("authorization")) throw new ForbiddenError(); };
const by = (strategy, isStrict) => (req, res, next) =>
  passport.authenticate(strategy, (err, user) => (!user && isStrict ? res.sendStatus(401) : next()))(req, res, next);
app.get("/shut-strict", by("jwt", true), ok);
app.get("/open-loose", by("jwt", false), ok);
function strict() { const check = by("jwt", true); app.get("/shut-local", check, ok); }
function loose() { const check = by("jwt", false); app.get("/open-local", check, ok); }
strict(); loose();
const requireUser = () => { if (!store.peek()) throw new UnauthorizedError(); };
app.get("/unsure-store", (req, res) => { requireUser(); res.end(); });
const https = (req, res, next) => (req.socket.encrypted ? next() : res.redirect(format("https://shop%s", req.originalUrl)));
app.get("/auth/open", https, ok);
app.all("/shut-post", (req, res) => res.sendStatus(req.method !== "POST" ? 405 : req.user ? 200 : 401));
app.get("/shut", door(), ok);
app.get("/unsure-plugin", authFor("pots"), ok);
app.get("/unsure-condition", agents, ok);
app.get("/open-screened", requireUserAgent, ok);
app.get("/shut-helper/:id", (req, res) => { authenticate(req, req.params.id); res.end(); });
app.listen(1);`,
};

export const shortNames = {
  ...uses("express"),
  "app.js": `const app = require("express")(), { expressjwt } = require("express-jwt"), ok = (a, b) => b.end();
app.get("/shut", (a, b) => { if (!a.user) return b.sendStatus(401); b.end(); }); app.get("/open", (a, b) => load().then((c) => b.json(c)));
app.get("/shut-jwt", expressjwt({}), ok); app.get("/open-jwt", expressjwt({ credentialsRequired: false }), ok);
app.use("/area", expressjwt({}).unless({ path: ["/area/open"] })); app.get("/area/open", ok); app.get("/area/shut", ok);
app.use((a, b, c) => (a.user ? c() : b.sendStatus(403))); app.get("/shut-later", ok); app.listen(1);`,
};

export const honoExcept = {
  ...uses("hono"),
  "app.ts": `import { Hono } from "hono"; import { except } from "hono/combine"; import { jwt } from "hono/jwt";
const app = new Hono();
app.use("*", except("/open/*", jwt({})));
app.get("/open/pots", (c) => c.text(""));
app.get("/shut", (c) => c.text(""));
export default app;`,
};

export const cloudflarePages = {
  ...uses("wrangler"),
  "functions/area/_middleware.ts": `async function check(context) {
  return context.request.headers.has("Authorization") ? context.next() : new Response("", { status: 401 });
}
export const onRequest = [check];`,
  "functions/area/shut.ts": "export function onRequestGet() {}",
  "functions/open.ts": "export function onRequestGet() {}",
};

export const astro = {
  ...uses("astro"),
  "astro.config.mjs": "export default {};",
  "src/middleware.ts": `import { defineMiddleware } from "astro:middleware";
export const onRequest = defineMiddleware(async ({ url, cookies, redirect }, next) => {
  if (new Set(["/shut"]).has(url.pathname) && !cookies.get("sb-access-token")) return redirect("/signin");
  return next();
});`,
  "src/pages/shut.ts": "export const GET = () => new Response();",
  "src/pages/open.ts": "export const GET = () => new Response();",
};

export const tablesOfFunctions = {
  "package.json": { dependencies: { express: "5" } },
  "app.js": `import express from "express";
const app = express();
const mine = (req, res) => (req.user ? res.end() : res.sendStatus(401));
const closed = { list: mine, drop: (req, res) => mine(req, res) };
const mixed = { list: (req, res) => res.end(), drop: mine };
const unauthenticatedPaths = ["/open-listed"];
const gate = (req, res, next) => (unauthenticatedPaths.includes(req.path) || req.user ? next() : res.sendStatus(401));
class PageContext {
  user;
  show(owner) { this.user = owner; }
  owner() { return this.user; }
}
const page = new PageContext();
const wrapAuth = (fn) => (req, res) => (req.user ? fn(req, res) : res.sendStatus(401));
const wrap = (fn) => (req, res, next) => Promise.resolve(fn(req, res)).catch(next);
app.get("/shut-wrapped", wrapAuth((req, res) => res.end()));
app.all("/shut-posts", (req, res) =>
  req.method === "POST" ? mine(req, res) : res.status(405).json({ error: "Method not allowed" }));
app.get("/open-wrapped", wrap((req, res) => res.end()));
app.post("/shut-action", (req, res) => closed[req.body.action](req, res));
app.post("/unsure-action", (req, res) => mixed[req.body.action](req, res));
app.get("/open-listed", gate, (req, res) => res.end());
app.get("/shut-unlisted", gate, (req, res) => res.end());
app.get("/unsure-owner", (req, res) => (page.owner().isShared ? res.end() : res.sendStatus(403)));
app.listen(1);`,
};

export const koaRegisters = {
  "package.json": { dependencies: { koa: "2", "@koa/router": "13" } },
  "app.js": `import Koa from "koa";
import Router from "@koa/router";
import { frameguard, referrerPolicy } from "koa-helmet";
import { xssProtection } from "koa-lusca";
import when from "koa-when";
const router = new Router();
const show = (ctx) => { ctx.body = ""; };
function requireUser(ctx, next) { return ctx.state.user ? next() : ctx.throw(401); }
router.register("/shut", ["get"], [requireUser, show], { strict: true });
router.get("/open", referrerPolicy(), frameguard(), xssProtection(), show);
router.get("/unsure", when(process.env.KEY, requireUser), show);
new Koa().use(router.routes()).listen(1);`,
};

export const otherCredentials = {
  "package.json": { dependencies: { express: "5" } },
  "app.js": `import express from "express";
import client from "some-client";
const app = express();
function intact(req, res, next) {
  const signature = req.header("X-Integrity");
  if (!signature) return res.status(400).end();
  next();
}
app.post("/shut", intact, (req, res) => res.end());
const politely = (req, res, next) => (req.user ? next() : res.json({ ok: false }));
app.get("/shut-politely", politely, (req, res) => res.end());
app.post("/open", async (req, res) => {
  const account = await client.request({ url: "/account" });
  if (!account.user) return res.sendStatus(401);
  res.end();
});
app.listen(1);`,
};

export const checkerOnRequest = {
  ...uses("express"),
  "app.js": `
const app = require("express")();
app.use((req, res, next) => { res.locals.access = rightsOf(req); next(); });
const pots = async (access) => { await access.can("pots:list"); return []; };
app.get("/unsure", async (req, res) => res.json(await pots(res.locals.access)));
app.put("/unsure/:id/token", async (req, res) => res.json(await pots(res.locals.access)));
app.post("/unsure-header", (req, res) => {
  const found = visits.get(req.body.token || req.headers["x-token"]);
  if (!found) return res.sendStatus(401);
  res.end();
});
app.get("/open", (req, res) => res.json(res.locals.basket.checkStock()));
app.listen(1);`,
};

export const globsOfOpenPaths = {
  ...uses("next"),
  "middleware.js": `import micromatch from "micromatch";
const OPEN = ["/api/open", "/api/help/**", "/guests/*", "/api/beds/*"];
export function middleware(request) {
  if (micromatch.isMatch(request.nextUrl.pathname, OPEN)) return;
  if (!request.cookies.get("session")) return Response.redirect("/login");
}`,
  ...Object.fromEntries(
    ["open", "help/faq/open", "guests/shut", "beds/open", "beds/old/unsure"].map((path) => [
      `app/api/${path}/route.js`,
      "export const GET = () => new Response();",
    ]),
  ),
};
