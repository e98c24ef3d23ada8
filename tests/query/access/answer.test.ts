import { expect, test } from "bun:test";
import { project } from "../../support/project.ts";
import { run } from "../../support/run.ts";
import { asking } from "../../support/symbols.ts";

const SHOP = {
  "package.json": { dependencies: { express: "5" } },
  "app.js": `import express from "express";
import basicAuth from "express-basic-auth";
import { tenant } from "house";
const app = express();
const role = (name) => (req, res, next) => (req.user?.role === name ? next() : res.sendStatus(403));
function gzip(req, res, next) { next(); }
function ok(req, res) { res.end(); }
app.use(gzip);
app.delete("/pots/:id", role("admin"), ok);
app.get("/pots", ok);
app.get("/beds", tenant, ok);
app.get("/shed", basicAuth({ users: { gardener: "compost heap" } }), ok);
app.all("/cans", (req, res) => (req.method === "GET" || req.user ? res.end() : res.sendStatus(401)));
app.listen(1);`,
};

test("the detail leads with the access and the guard that gives it", async () => {
  const { matches, lines } = await (await asking(SHOP))("route", "DELETE /pots/1", { detail: true });
  expect(matches[0].protected_by).toEqual([{ name: "role", arguments: ["admin"], file: "app.js", line: 9 }]);
  expect(lines.split("\n").slice(1, 5)).toEqual([
    "  access: protected",
    "  protected_by: role(admin)  app.js:9",
    "  handler: app.js#ok",
    "  other guards: gzip",
  ]);
});

test("--access keeps only the routes with that access", async () => {
  const ask = await asking(SHOP);
  const urls = async (access) => (await ask("route", "/*", { access })).matches.map(({ url }) => url).sort();
  expect(await urls("protected")).toEqual(["/pots/:id", "/shed"]);
  expect(await urls("public, unknown")).toEqual(["/beds", "/cans", "/pots"]);
  expect(urls("private")).rejects.toThrow("--access takes");
});

test("a route for all methods is judged for the one that is asked about", async () => {
  const ask = await asking(SHOP);
  const accessOf = async (text) => (await ask("route", text, { detail: true })).matches[0].access;
  expect([await accessOf("GET /cans"), await accessOf("POST /cans")]).toEqual(["public", "protected"]);
});

test("a password among a guard's arguments is not shown", async () => {
  const answer = await (await asking(SHOP))("route", "GET /shed", { detail: true });
  expect(answer.lines).toContain("protected_by: basicAuth(");
  expect(JSON.stringify(answer)).not.toContain("compost");
});

test("the setting `guards` names a guard whose code is not there to read", async () => {
  const root = project({ ...SHOP, "freshmap.json": { guards: ["tenant"] } });
  const { data } = await run(["query", "route", "GET /beds", "--detail"], { cwd: root });
  expect(data.matches[0].protected_by).toMatchObject([{ name: "tenant", line: 11 }]);
});

test.each([
  [2, ["protected", "unknown"]],
  [120, ["unknown", "unknown"]],
])("middleware that makes %d calls is run for each page only if that is few", async (calls, wanted) => {
  const page = "export default function Page() { return null; }";
  const ask = await asking({
    "package.json": { dependencies: { next: "15" } },
    "app/account/page.js": page,
    "app/news/page.js": page,
    "middleware.js": `const note = () => 1;
export function middleware(request) {
  ${"note();".repeat(calls)}
  if (request.nextUrl.pathname === "/account" && !request.cookies.get("session")) return Response.redirect("/login");
}`,
  });
  const { matches } = await ask("route", "/*", { access: "protected,public,unknown" });
  expect(matches.map(({ access }) => access)).toEqual(wanted);
});
