// No project makes linking run for ever or take more than its share, and what is not read is said.
import { expect, test } from "bun:test";
import { bounded, createMachine } from "../../../lib/analysis/evaluate/machine.ts";
import { contextOf } from "../../../lib/analysis/link/modules.ts";
import { exportTables } from "../../../lib/analysis/resolve/exports.ts";
import { gapLines, linked, mapOf, routeLines } from "../../support/link.ts";

const APP = 'const app = require("express")(); app.get("/x", h);';
const numbered = (count, row) => Object.fromEntries(Array.from({ length: count }, (_, at) => row(at)));

test.each([
  ['module.exports = require("./c");', 'module.exports = require("./b");'],
  ['export { router } from "./c";', 'export * from "./b";'],
])("a cycle of re-exports ends in a gap: %s", async (b, c) => {
  const map = await mapOf({ "a.js": `${APP} app.use("/b", require("./b").router);`, "b.js": b, "c.js": c });
  expect(routeLines(map)).toEqual(["GET /x"]);
  expect(map.gaps.map(({ reason }) => reason)).toContain("router is a circular re-export, so its value is not known");
});

test("a file that wraps the package of its own name imports that package", async () => {
  const map = await mapOf({
    "jsconfig.json": { compilerOptions: { baseUrl: "." } },
    "a.js": `${APP} app.listen(require("./store").port);`,
    "store.js": 'module.exports = require("store");',
  });
  expect([routeLines(map), gapLines(map)]).toEqual([["GET /x"], []]);
});

test("a thousand entry points that never end get less fuel than fifty would alone", () => {
  const machine = createMachine({});
  const grants = Array.from({ length: 1000 }, () =>
    bounded(machine, "a.js", () => {
      const { fuel } = machine;
      machine.fuel = -1;
      return fuel;
    }),
  );
  expect(grants.reduce((sum, fuel) => sum + fuel)).toBeLessThan(50 * grants[0]);
  expect(grants.at(-1)).toBeGreaterThan(10_000);
});

test("a name is looked for no further down a chain of barrels than it is", async () => {
  const barrel = (at) => [`m${at}.ts`, `export * from "./m${at + 1}"; export const v${at} = 1;`];
  const { sources } = await linked(numbered(20, barrel));
  const opened = [];
  const counting = { wiringOf: (path) => opened.push(path) && sources.wiringOf(path) };
  const table = exportTables(counting, (await contextOf(sources)).modules)("m0.ts");
  expect([table.named("v2").file, opened]).toEqual(["m2.ts", ["m0.ts", "m1.ts", "m2.ts"]]);
});

test("each unread language is one gap, which is marked", async () => {
  const { gaps } = await mapOf({
    ...numbered(20, (at) => [`web/${at}.ts`, ""]),
    ...numbered(4, (at) => [`app/${at}.kt`, ""]),
    ...Object.fromEntries(["tool.pl", "run.sh", "schema.sql", "site.css"].map((path) => [path, ""])),
  });
  expect(gaps.map(({ file, reason, unread }) => [file, reason.split(":")[0], unread])).toEqual([
    ["app/0.kt", "4 Kotlin files are not read", { kind: "language", name: "Kotlin", files: 4 }],
    ["tool.pl", "1 Perl file is not read", { kind: "language", name: "Perl", files: 1 }],
  ]);
});

test("calls far from routes are not followed, but a prefix is, however many helpers make it", async () => {
  const chain = (name, call) => Array.from({ length: 8 }, (_, at) => `function ${name}${at}(x) { ${call(at + 1)} }`);
  const helpers = [
    ...chain("work", (next) => `if (x.a) work${next}(x.b, {}); `.repeat(9)),
    ...chain("base", (next) => `return base${next}(x);`),
    'function base8(x) { return "/" + x; } module.exports = { work0, base0 };',
  ];
  const map = await mapOf({
    "a.js": `${APP} const { work0, base0 } = require("./b"); work0(load()); app.get(base0("api"), h);`,
    "b.js": helpers.join("\n"),
  });
  expect([routeLines(map), gapLines(map)]).toEqual([["GET /api", "GET /x"], []]);
});

test.each([
  'function add() { to(app) } function to(k) { k.get("/y", h) }',
  'const all = []; function add() { keep({ p: "/y" }) } function keep(d) { all.push(d) }',
  'function add(o) { build(base()) } function base() { return "y" } function build(s) { app.get("/" + s, h) }',
])("a route under nested conditions is found: %s", async (code) => {
  const main = "function main(o) { if (o.a) { if (o.b) add(o) } } main(load());";
  const after = code.includes("all") ? "for (const d of all) app.get(d.p, h)" : "";
  expect(routeLines(await mapOf({ "a.js": `${APP} ${code} ${main} ${after}` }))).toContain("GET /y");
});

test("a schema's default is known under any key", async () => {
  const schema = 'import { z } from "zod"; const c = z.object({ stem: z.string().default("/api") }).parse({});';
  expect(routeLines(await mapOf({ "a.ts": `${schema} ${APP} app.get(c.stem, h)` }))).toContain("GET /api");
});

test("looking for models lowers no file that only a field's type names", async () => {
  const { links, map } = await linked({
    "go.mod": "module shop",
    "main.go": `package main
import "github.com/gin-gonic/gin"
type server struct { store *Store }
func main() { gin.New().GET("/go", nil) }`,
    "store.go": "package main\ntype Store struct {}",
  });
  expect(routeLines(map)).toEqual(["GET /go"]);
  expect(links.programs.parts.map(([path]) => path)).not.toContain("store.go");
});
