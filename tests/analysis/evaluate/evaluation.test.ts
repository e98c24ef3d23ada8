// The ways in which code arrives at a prefix: each gives the URL that the program would serve, or says that it cannot.
import { expect, test } from "bun:test";
import { gapLines, mapOf, routeLines } from "../../support/link.ts";

const EXPRESS = 'import express, { Router } from "express";';
const script = (lines, more) => ({
  "items.ts": `${EXPRESS}\nexport const items = Router();\nitems.get("/x", (req, res) => {});`,
  "app.ts": `${EXPRESS} import { items } from "./items"; const app = express();\n${lines}`,
  ...more,
});
const python = (lines) => ({
  "main.py": `from fastapi import FastAPI, APIRouter\napp = FastAPI()\nr = APIRouter()\n@r.get("/x")\ndef x(): pass\n${lines}\n`,
});
const under = (prefixes) => prefixes.split(" ").map((prefix) => `GET ${prefix}/x`);
const SETTINGS = { "config.json": { api: { base: "/json" }, base: "/top" } };

test.each([
  ["imported JSON", 'import c from "./config.json"; app.use(c.api.base, items);', "/json", SETTINGS],
  ["required JSON", 'const { api } = require("./config"); app.use(api.base, items);', "/json", SETTINGS],
  ["spread JSON", 'const c = { base: "/a", ...require("./config.json") }; app.use(c.base, items);', "/top", SETTINGS],
  [
    "a switch",
    'let p; switch (2) { case 1: p = "/a"; break; case 2: p = "/b"; break; default: p = "/c"; } app.use(p, items);',
    "/b",
  ],
  ["a case that falls through", 'switch ("a") { case "a": case "b": app.use("/f", items); }', "/f"],
  ["a loop that is left", 'for (const p of ["/a", "/b"]) { app.use(p, items); break; }', "/a"],
  ["a counted loop", "for (let v = 1; v <= 2; v++) app.use(`/v${v}`, items);", "/v1 /v2"],
  ["a var in a block", 'try { var p = "/v"; } catch {} app.use(p, items);', "/v"],
  ["a Map", 'for (const [p, r] of new Map([["/a", items]]).set("/b", items)) app.use(p, r);', "/a /b"],
  ["the rest of a list", 'const [, ...others] = ["/a", "/b"]; others.forEach((p) => app.use(p, items));', "/b"],
  [
    "the rest of an object",
    'const { a, ...o } = { a: items, b: items }; for (const k in o) app.use("/" + k, o[k]);',
    "/b",
  ],
  ["a deleted field", 'const o = { a: items, b: items }; delete o.a; for (const k in o) app.use("/" + k, o[k]);', "/b"],
  ["a changed list", 'const p = ["b", "c"]; p.pop(); p.unshift("/a"); app.use(p.join("/"), items);', "/a/b"],
  ["a reversed list", 'app.use(["/b", "/a"].reverse().reduce((a, b) => a + b), items);', "/a/b"],
  ["an assigned item", 'const p = ["/a"]; p[0] = "/b"; app.use(p.at(-1), items);', "/b"],
  ["the first match", 'app.use(["/a", "/b"].find((p) => p.startsWith("/")), items);', "/a"],
  ["an enum made of itself", 'enum P { A = "/a", B = `${A}/b` } app.use(P.B, items);', "/a/b"],
  ["a static block", 'class C { static p = "/a"; static { this.p = "/b"; } } app.use(C.p, items);', "/b"],
  [
    "a parameter property",
    'class C { q = this.p + "/q"; constructor(public p: string) {} } app.use(new C("/p").q, items);',
    "/p/q",
  ],
  ["pairs", 'Object.keys(Object.fromEntries([["/a", 1]])).forEach((p) => app.use(p + String(2), items));', "/a2"],
  ["apply and bind", 'function add() { app.use.apply(app, arguments); } add.bind(null, "/a")(items);', "/a"],
  ["a promise", 'import("./items").catch(() => {}).then((m) => app.use("/a", m.items));', "/a"],
  ["a setting of the application", 'app.set("base", "/s"); app.use(app.get("base"), items);', "/s"],
  ["a test of a type", 'const put = (p) => app.use(typeof p === "string" ? p : "/", items); put("/a");', "/a"],
  ["a short async function", 'async function load() { return items; } app.use("/a", await load());', "/a"],
  [
    "an import for its effect",
    'import { all } from "./all"; import "./fill"; all.forEach((p) => app.use(p, items));',
    "/f",
    { "all.ts": "export const all = [];", "fill.ts": 'import { all } from "./all"; all.push("/f");' },
  ],
  [
    "a folder's entries",
    'import fs from "fs"; for (const e of fs.readdirSync(new URL("./v", import.meta.url), { withFileTypes: true })) if (e.isDirectory()) app.use("/" + e.name, items);',
    "/one",
    { "v/one/a.md": "", "v/b.md": "" },
  ],
])("%s gives its prefix", async (_, lines, prefixes, more = {}) => {
  const map = await mapOf(script(lines, more));
  expect([routeLines(map), map.gaps]).toEqual([under(prefixes), []]);
});

test.each([
  ["a constant from a package", 'import { API } from "shared"; app.use(API, items);'],
  ["a package's table", 'import { urls } from "shared"; app.use(urls.items, items);'],
  ["a package's reader", 'import nconf from "nconf"; app.use(nconf.get("api"), items);'],
  ["a setting named like middleware", "const config = JSON.parse(text); app.use(config.auth, items);"],
  ["a list that may have grown", 'const p = ["/a"]; if (process.env.B) p.push("b"); app.use(p.join("/"), items);'],
])("%s is a ? and a gap", async (_, lines) => {
  const map = await mapOf(script(lines));
  expect([routeLines(map), gapLines(map)]).toEqual([under("/?"), ["app.ts:2 the prefix is known only at run time"]]);
});

test.each([
  ["a spread", 'const c = { base: "/a", ...other };'],
  ["Object.assign", 'const c = Object.assign({ base: "/a" }, other);'],
  ["a package's merge", 'const c = { base: "/a" }; other.merge(c, {});'],
])("a prefix that %s may replace has a gap", async (_, lines) => {
  const map = await mapOf(script(`import other from "other"; ${lines} app.use(c.base, items);`));
  expect([routeLines(map), gapLines(map)]).toEqual([under("/a"), [expect.stringContaining("may be another")]]);
});

test.each([
  [
    "an enum",
    'from enum import Enum\nclass V(str, Enum):\n  A = "/a"\n  B = "/b"\nfor v in V:\n  app.include_router(r, prefix=v.value)',
    "/a /b",
  ],
  ["a filter", 'for v in [v for v in ["/a", "/b"] if v not in ("/a",)]:\n  app.include_router(r, prefix=v)', "/b"],
  ["zip and range", 'for v, q in zip(range(1, 3), [r, r]):\n  app.include_router(q, prefix=f"/v{v}")', "/v1 /v2"],
  ["slices", 'app.include_router(r, prefix="/api/"[:-1] + "/" + "a.b".split(".")[-1])', "/api/b"],
  ["match", 'match mode:\n  case "a":\n    app.include_router(r, prefix="/a")', "/a"],
  ["global", 'P = "/a"\ndef move():\n  global P\n  P = "/b"\nmove()\napp.include_router(r, prefix=P)', "/b"],
  [
    "a dataclass",
    'from dataclasses import dataclass, field\n@dataclass\nclass C:\n  p: str = "/a"\n  q: str = field(default="/q")\nc = C("/b")\napp.include_router(r, prefix=c.p + c.q)',
    "/b/q",
  ],
  ["a lambda", 'at = lambda v: f"/v{v}"\napp.include_router(r, **({"prefix": "/a"} | {"prefix": at(1)}))', "/v1"],
  ["an empty list", 'def at(parts):\n  return "/a" if parts else "/b"\napp.include_router(r, prefix=at([]))', "/b"],
])("in Python, %s gives its prefix", async (_, lines, prefixes) => {
  const map = await mapOf(python(lines));
  expect([routeLines(map), map.gaps]).toEqual([under(prefixes), []]);
});

const REPEAT = 'for (const i of "1,2,3,4,5,6,7,8,9,10,11,12".split(","))';

test.each([
  ["a list that holds itself", `const a = []; ${REPEAT} ${REPEAT} a.push(a); app.use(a, a); app.get(a, h);`],
  ["a list that doubles", `const a = []; a.push(a); ${REPEAT} a.push(...a); app.use(a, a); app.get(a, h);`],
  [
    "a list of many paths and methods",
    `const a = ["/a"]; ${REPEAT} a.push(...a.map((p, i) => p + i)); a.forEach(() => app.use(a, a.map(() => items)));`,
  ],
  ["a string that grows", `let a = "/aaaaaaaaaa"; ${REPEAT} a = a.replaceAll("a", a); app.get(a, h);`],
  ["a class that extends itself", "class A extends A {} new A(); app.use(A.x);"],
  [
    "a function that applies itself",
    "const f = app.use.apply; f.apply(f, [f]); const g = (...a) => g.apply(g, a); g();",
  ],
  ["modules that export each other", 'import { r } from "./a"; app.use("/a", r);'],
])("%s does not stop the rest", async (_, lines) => {
  const cycle = { "a.ts": 'export { r } from "./b";', "b.ts": 'export { r } from "./a";' };
  const start = performance.now();
  expect(routeLines(await mapOf(script(`app.get("/first", h); ${lines}`, cycle)))).toContain("GET /first");
  expect(performance.now() - start).toBeLessThan(10_000);
});

test("a prefix is read from a JSON file of any name", async () => {
  const lines = 'const c = require("./data.json"); app.use(c.base, items);';
  expect(routeLines(await mapOf(script(lines, { "data.json": { base: "/d" } })))).toEqual(under("/d"));
});
