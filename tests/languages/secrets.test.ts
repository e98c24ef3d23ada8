// No literal under a secret's name is kept in a file's facts, and routers and models with such names stay readable.
import { expect, test } from "bun:test";
import { extract } from "../../lib/analysis/link/extract.ts";
import { mapOf, routeLines } from "../support/link.ts";

const stored = async (path, text) => JSON.stringify(await extract(path, Buffer.from(text)));

test.each([
  "const secret = Buffer.from(S, 'utf8');",
  "const signingKey = await crypto.subtle.importKey('raw', new TextEncoder().encode(S));",
  "const secret = S.split('').reverse().join('');",
  "const secret = `${S}-${stage}`;",
  "const secret = config.get('jwt', S);",
  "const secret = (() => S)();",
  "const secrets = { mail: { primary: [S] } };",
  "const tokens = new Map([[S, 'admin']]);",
  "const apiKeys = { [S]: 'admin' };",
  "const apiKeys = { S: true };",
  "const [user, password] = ['me', S];",
  "const [[password]] = [[S]];",
  "const { a: password } = { a: S };",
  "function connect({ password = S }, token = S) {}",
  "function getSecret() { if (live) return read(); return S; }",
  "class Keys { static secret = wrap(S); get password() { return S; } }",
  "class Secrets { static mail = S; }",
  "enum Passwords { Admin = S }",
  "settings['client-secret'] = S;",
  "settings.secrets.mail = S;",
  "headers = { 'x-api-key': S };",
  "secret ||= S;",
  "use(options.password ?? S);",
  "use(live ? options.password : S);",
  "if (req.body.password === S) go();",
  "if (S !== req.get('x-api-key')) go();",
  "switch (token) { case S: go(); }",
  "for (const password of [S]) go(password);",
  "app.set('jwtSecret', S);",
  "client.setApiKey(S);",
  "secrets.push(S);",
  "use([['password', S]]);",
  "use({ name: 'DB_PASSWORD', value: S });",
  "use({ provide: 'JWT_SECRET', useValue: S });",
  "use({ password: text('password').default(S) });",
  "use({ password: { type: String, default: S } });",
])("JavaScript: %s", async (source) => {
  const text = `import "express"; ${source.replace(/\bS\b/g, '"quartz"')}`;
  expect(await stored("a.ts", text)).toContain('"program"');
  expect(await stored("a.ts", text)).not.toContain("quartz");
});

test.each([
  "name, password = 'me', S",
  "TOKENS = {'ci': [S]}",
  "SECRET_KEY = S.encode()",
  "SECRET_KEY = os.environ.get('KEY') or bytes(S, 'utf8')",
  "connect(password=decode(S))",
  "app.config['SECRET_KEY'] = make(S)",
  "class User(Base):\n  password = Column('pw', String, default=S)",
])("Python: %s", async (source) => {
  expect(await stored("a.py", `import flask\n${source.replace(/\bS\b/g, '"quartz"')}\n`)).not.toContain("quartz");
});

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
