// A base path that the environment may set is shown at its default, and a gap names the variable.
import { expect, test } from "bun:test";
import { gapLines, mapOf, routeLines } from "../../support/link.ts";

const server = (settings, mount = "app.use(`${base}/api`, api);") => ({
  "settings.js": settings,
  "server.js": `import express from "express"; import { base } from "./settings.js";
const app = express(); const api = express.Router(); api.get("/kilns", h);
${mount}`,
});
const E = "process.env.SUB";
const ZOD = 'import { z } from "zod";';

test.each([
  ["||", `export const base = ${E} || "";`],
  ["?? after a method", `export const base = ${E}?.replace(/\\/+$/, "") ?? "";`],
  ["a method after ||", `export const base = (${E} || "/").replace(/\\/$/, "");`],
  ["a condition", `export const base = ${E} ? "/" + ${E} : "";`],
  ["a flag", `export const base = ${E} ? "/inner" : "";`],
  ["a switch", `export const base = ${E} === "true" ? "/inner" : "";`],
  ["a negated condition", `const given = ${E}; export const base = !given || given === "/" ? "" : given;`],
  ["a test for undefined", `export const base = ${E} === undefined ? "" : ${E};`],
  ["typeof", `export const base = typeof ${E} === "string" ? ${E} : "";`],
  ["&& and ||", `export const base = (${E} && \`/\${${E}}\`) || "";`],
  ["an assignment", `export let base = ""; if (${E}) base = "/" + ${E};`],
  ["two assignments", `export let base; if (!${E}) base = ""; else base = ${E};`],
  ["a field", `const s = { base: "" }; if (${E}) s.base = ${E}; export const { base } = s;`],
  ["a spread", `export const { base } = { base: "", ...(${E} && { base: ${E} }) };`],
  ["a choice of objects", `export const { base } = ${E} ? { base: ${E} } : { base: "" };`],
  ["destructuring", 'export const { SUB: base = "" } = process.env;'],
  [
    "an early return",
    `function tidy(p) { if (!p) return ""; return p[0] === "/" ? p : "/" + p; } export const base = tidy(${E});`,
  ],
  [
    "a late return",
    `function tidy(p) { if (p && p.length > 0) { return "/" + p; } return ""; } export const base = tidy(${E});`,
  ],
  [
    "steps that tidy it",
    `function tidy(p = "") { p = p.trim(); if (!p.startsWith("/")) p = "/" + p; if (p.endsWith("/")) p = p.slice(0, -1); return p; }
    export const base = tidy(${E});`,
  ],
  ["a filtered list", `export const base = ["", ${E}].filter(Boolean).join("/");`],
  [
    "a helper",
    'const read = (name, otherwise) => process.env[name] ?? otherwise; export const base = read("SUB", "");',
  ],
  [
    "the environment as a parameter",
    'const load = (env = process.env) => ({ base: env.SUB ?? "" }); export const { base } = load();',
  ],
  ["a copy of the environment", 'export const { SUB: base } = { SUB: "", ...process.env };'],
  ["path.join", `import path from "path"; export const base = path.posix.join("/", ${E} || "").replace(/\\/$/, "");`],
  [
    "an async loader",
    `async function load() { ${"log(a.b, c.d);".repeat(20)} return ${E} ?? ""; } export const base = await load();`,
  ],
  ["a getter", `class Settings { get base() { return ${E} ?? ""; } } export const { base } = new Settings();`],
  ["zod", `${ZOD} export const base = z.object({ SUB: z.string().default("") }).parse(process.env).SUB;`],
  [
    "zod's safeParse",
    `${ZOD} const schema = z.object({ SUB: z.string().optional() }).strict(); const result = schema.safeParse(process.env);
    if (!result.success) throw result.error; export const base = result.data.SUB ?? "";`,
  ],
  [
    "zod's transform",
    `${ZOD} export const base = z.object({ SUB: z.string().default("/").transform((p) => p.replace(/\\/$/, "")) }).parse(process.env).SUB;`,
  ],
  [
    "zod over an object",
    `${ZOD} const schema = z.object({ http: z.object({ basePath: z.string().default("") }) });
    export const base = schema.parse({ http: { basePath: ${E} } }).http.basePath;`,
  ],
  [
    "valibot",
    'import * as v from "valibot"; const schema = v.object({ SUB: v.optional(v.string(), "") }); export const base = v.parse(schema, process.env).SUB;',
  ],
  [
    "Joi",
    'import Joi from "joi"; const { value } = Joi.object().keys({ SUB: Joi.string().default("") }).unknown().validate(process.env); export const base = value.SUB;',
  ],
  [
    "t3-env",
    `${ZOD} import { createEnv } from "@t3-oss/env-core";
    export const base = createEnv({ server: { SUB: z.string().default("") }, runtimeEnv: process.env }).SUB;`,
  ],
  [
    "envalid",
    'import { cleanEnv, str } from "envalid"; export const base = cleanEnv(process.env, { SUB: str({ default: "" }) }).SUB;',
  ],
  [
    "convict",
    'import convict from "convict"; const c = convict({ http: { base: { default: "", env: "SUB" } } }); c.validate(); export const base = c.get("http.base");',
  ],
  ["env-var", 'import env from "env-var"; export const base = env.get("SUB").default("").asString();'],
  [
    "env-schema",
    'import load from "env-schema"; export const base = load({ schema: { properties: { SUB: { type: "string", default: "" } } } }).SUB;',
  ],
  [
    "deepmerge",
    `import merge from "deepmerge"; export const { base } = merge({ a: { base: "/x" } }, { a: { base: ${E} || "" } }).a;`,
  ],
  ["lodash", `import _ from "lodash"; export const { base } = _.merge({}, { base: "" }, { base: ${E} });`],
])("through %s", async (_, settings) => {
  const map = await mapOf(server(settings));
  expect(routeLines(map)).toEqual(["GET /api/kilns"]);
  expect(gapLines(map)).toContain(
    "server.js:3 the prefix is shown with the default of SUB, which the environment can change",
  );
});

test.each([
  ["a mount in each arm", 'if (base) app.use(base, api); else app.use("/", api);'],
  ["a template in one arm", "if (base) { app.use(`/${base}`, api); } else { app.use(api); }"],
  ["an outer application", "app.use(api); if (base) express().use(base, app).listen(1); else app.listen(1);"],
])("with %s", async (_, mount) => {
  const map = await mapOf(server(`export const base = ${E};`, mount));
  expect(routeLines(map)).toEqual(["GET /kilns"]);
  expect(gapLines(map)).toEqual([expect.stringContaining("the default of SUB")]);
});

test.each([
  [
    "Hono",
    `import { Hono } from "hono"; const app = ${E} ? new Hono().basePath(${E}) : new Hono(); app.get("/kilns", h); export default app;`,
  ],
  [
    "Fastify",
    `import fastify from "fastify"; fastify().register(async (app) => app.get("/kilns", h), { prefix: ${E} });`,
  ],
  ["Elysia", `import { Elysia } from "elysia"; new Elysia({ prefix: ${E} }).get("/kilns", h).listen(1);`],
  [
    "NestJS",
    `import { Controller, Get, Module } from "@nestjs/common"; import { NestFactory } from "@nestjs/core";
    import { ConfigService } from "@nestjs/config";
    @Controller("kilns") class C { @Get() all() {} } @Module({ controllers: [C] }) class M {}
    const app = await NestFactory.create(M); const base = app.get(ConfigService).get("SUB"); if (base) app.setGlobalPrefix(base);`,
  ],
])("in %s", async (_, source) => {
  const map = await mapOf({ "main.ts": source });
  expect(routeLines(map)).toEqual(["GET /kilns"]);
  expect(gapLines(map)).toEqual([expect.stringContaining("the default of SUB")]);
});

test("through the `config` package", async () => {
  const map = await mapOf({
    ...server('import config from "config"; export const base = config.get("http.basePath");'),
    "config/default.json": { http: { basePath: "" } },
    "config/custom-environment-variables.json": { http: { basePath: "SUB" } },
  });
  expect(routeLines(map)).toEqual(["GET /api/kilns"]);
  expect(gapLines(map)).toEqual([expect.stringContaining("the default of SUB")]);
});

test("a variable that has no default stays unknown, and a route behind a flag is listed", async () => {
  const map = await mapOf(
    server(`export const base = ${E};`, 'app.use(base, api); if (process.env.DEBUG) app.get("/debug", h);'),
  );
  expect(routeLines(map)).toEqual(["GET /?/kilns", "GET /debug"]);
});

test("a schema's default under a secret's name is not used", async () => {
  const settings = `${ZOD} export const base = z.object({ API_TOKEN: z.string().default("opal") }).parse(process.env).API_TOKEN;`;
  expect(routeLines(await mapOf(server(settings)))).toEqual(["GET /?/api/kilns"]);
});
