// Programs hold every literal. What is public, a file's facts and the map, holds none but names, paths and URLs.
import { expect, test } from "bun:test";
import { linked, mapOf, routeLines } from "../support/link.ts";

const EXPRESS = 'import express from "express"; const app = express();';
const FLASK = "import os\nfrom flask import Flask\napp = Flask(__name__)\n";

/** The routes, once it is clear that the word is in nothing that the cache would hold. */
async function routesWithout(word, files) {
  const { sources, links, map } = await linked(files);
  expect(JSON.stringify([sources.files, { ...links, graph: [...links.graph] }, map])).not.toContain(word);
  return routeLines(map);
}

test.each([
  [
    "a.js",
    `${EXPRESS} new Sequelize("shop", "root", S); app.use(basicAuth({ users: { admin: S } })); app.get("/", h);`,
  ],
  ["a.js", `${EXPRESS} const user = process.env.DB_USER ?? S; jwt.sign(user, S); app.get("/", auth(S), h);`],
  ["a.py", `${FLASK}db = connect("db", "root", S)\nauth = ("admin", S)\n@app.get("/")\n@login(S)\ndef home(): pass\n`],
  [
    "a.go",
    'package main\nimport "net/http"\nfunc main() { connect("root", S); http.HandleFunc("GET /", h); http.ListenAndServe("", nil) }',
  ],
])("a literal that is in no URL is not stored: %s %#", async (path, text) => {
  expect(await routesWithout("quartz", { [path]: text.replace(/\bS\b/g, '"quartz"') })).toEqual(["GET /"]);
});

test.each([
  ["const botToken = S;", "botToken"],
  ["let secret; secret = S;", "secret"],
  ["const hooks = { apiKey: S };", "hooks.apiKey"],
  ["const hooks = {}; hooks.password = S;", "hooks.password"],
  ["class Bot { static token = S; }", "Bot.token"],
  ["const { a: password } = { a: S };", "password"],
  ["const at = process.env.BOT_TOKEN ?? S;", "at"],
  ["function at({ token = S } = {}) { return token; }", "at()"],
  ["function getToken() { return S; }", "getToken()"],
  ["const secrets = { bot: S };", "secrets.bot"],
  ["const passwords = [S];", "passwords[0]"],
  ['import settings from "./settings.json";', "settings.token"],
  ["", '"quartz4eC39HqLyjWDarjtT1zdp7dc"'],
])("a secret in a URL is unknown: %s %s", async (setup, secret) => {
  const text = `${EXPRESS} ${setup} app.post("/hook/" + ${secret}, h);`.replace(/\bS\b/g, '"quartz"');
  expect(await routesWithout("quartz", { "a.js": text, "settings.json": { token: "quartz" } })).toEqual([
    "POST /hook/?",
  ]);
});

test.each(['TOKEN = "quartz"', 'TOKEN = os.environ.get("BOT", "quartz")', 'name, TOKEN = "me", "quartz"'])(
  "so is one in Python: %s",
  async (setup) => {
    const text = `${FLASK}${setup}\n@app.post(f"/hook/{TOKEN}")\ndef hook(): pass\n`;
    expect(await routesWithout("quartz", { "a.py": text })).toEqual(["POST /hook/?"]);
  },
);

test("routers, routes and models may be named after secrets", async () => {
  const map = await mapOf({
    "main.ts": `import { createRoute, OpenAPIHono } from "@hono/zod-openapi"; import { pgTable, text } from "drizzle-orm/pg-core";
    export const apiKeys = pgTable("keys", { token: text("digest") });
    const resetPassword = createRoute({ method: "post", path: "/reset/{id}" });
    const tokenRoutes = new OpenAPIHono().get("refresh", h).post("revoke", h).on("PUT", "/swap", h).openapi(resetPassword, h);
    export default new OpenAPIHono().route("/auth", tokenRoutes);`,
  });
  expect(routeLines(map)).toEqual(["GET /auth/refresh", "POST /auth/reset/:id", "POST /auth/revoke", "PUT /auth/swap"]);
  expect(map.models.map(({ table }) => table)).toEqual(["keys"]);
});
