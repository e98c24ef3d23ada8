// What `--detail` says of tables apart from any ORM: SQL, guards, traces and a model's users.
import { expect, test } from "bun:test";
import { tablesInSql } from "../../../lib/query/tables/sql.ts";
import { asking } from "../../support/symbols.ts";

test.each([
  ["select * from pots p join public.seeds s on s.pot = p.id", "pots seeds"],
  ['SELECT a FROM "Pots", `seeds` s, [dbo].[Sheds]', "Pots seeds Sheds"],
  ["insert into pots (a) select a from seeds", "!pots seeds"],
  ["INSERT INTO pots VALUES (1) ON CONFLICT (id) DO UPDATE SET a = 1", "!pots"],
  ["update pots set a = ? where id = 1", "!pots"],
  ["delete from pots where id in (select pot from seeds)", "!pots seeds"],
  ["with big as (select * from pots where a > 1) select extract(day from made) from big", "pots"],
  ["select * from pots where note = 'from seeds' -- join sheds\n for update", "pots"],
  ["select * from generate_series(1, 2) where a is distinct from b", ""],
  ["select * from ? where a = 1", ""],
  ["Select a pot from the list", ""],
  ["Delete from favourites?", ""],
  ["Update your settings from here", ""],
])("the tables of %s", (sql, tables) => {
  expect(
    tablesInSql(sql)
      .map(({ name, isWrite }) => (isWrite ? `!${name}` : name))
      .join(" "),
  ).toBe(tables);
});

const ask = await asking({
  "schema.prisma": ["Pot", "User", "Member", "Visit"].map((name) => `model ${name} {\n id Int @id\n}\n`).join(""),
  "store.ts": `import { PrismaClient } from "@prisma/client";
const db = new PrismaClient();
const TOTALS = "select count(*) from pot_totals where secret = 'hunter2'";
export const store = {
  list() {
    return db.pot.findMany();
  },
  clear() {
    return db.pot.deleteMany();
  },
};
export function totals() {
  return db.$queryRawUnsafe(TOTALS);
}
export async function count(req, res, next) {
  await db.visit.create({});
  next();
}
export function belongs(id) {
  return db.member.findFirst({});
}
export function report() {
  const { list } = store;
  return [list(), totals()];
}
`,
  "app.ts": `import express from "express";
import { Worker } from "bullmq";
import { belongs, count, report, store } from "./store";
const app = express();
app.get("/pots", count, async (req, res) => {
  if (!(await belongs(req.query.id))) return res.sendStatus(403);
  res.json([await report(), process.env.SHED, process.env.BENCH ?? 1, process.env.SHED]);
});
new Worker("sweep", async () => {
  await store.clear();
});
app.listen(1);
`,
});

test("a handler's tables are apart from those of its guards and its checks, and are traced", async () => {
  const found = await ask("route", "GET /pots", { detail: true });
  expect(found.matches[0]).toMatchObject({
    models: ["Pot", "pot_totals"],
    reads: ["Pot", "pot_totals"],
    writes: [],
    guard_reads: ["Member"],
    guard_writes: ["Visit"],
  });
  expect(found.matches[0].trace[1]).toEqual({
    id: "store.ts#report",
    file: "store.ts",
    line: 22,
    depth: 1,
    tables: [],
  });
  expect(found.lines).toContain(`  trace:
    app.ts:5
      report  store.ts:22
        store.list  store.ts:5  reads Pot:6
        totals  store.ts:12
          TOTALS  store.ts:3  reads pot_totals:3`);
  expect(JSON.stringify(found)).not.toContain("hunter2");
});

test("a model has the routes and the entry points that read and write it", async () => {
  const { matches, lines } = await ask("model", "Pot", { detail: true });
  expect(matches[0].read_by).toEqual([
    { kind: "route", method: "GET", url: "/pots", file: "app.ts", line: 5, at: { file: "store.ts", line: 6 } },
  ]);
  expect(matches[0].written_by).toMatchObject([{ name: "sweep", at: { file: "store.ts", line: 9 } }]);
  expect(lines).toContain("read_by:\n    GET /pots  store.ts:6");
  expect((await ask("model", "Pot")).matches[0].read_by).toBeUndefined();
});

test("callees are followed all the way, each with its depth and its caller", async () => {
  const { matches, lines } = await ask("callees", "report", { transitive: true });
  const rows = matches.map(({ target, depth, via }) => `${depth} ${target} ${via}`.replaceAll("store.ts#", ""));
  expect(rows).toEqual(expect.arrayContaining(["1 store.list report", "1 totals report", "2 TOTALS totals"]));
  expect(rows.join()).not.toContain("clear");
  expect(lines).toContain("  totals  store.ts:12\n");
  const cycle = await asking({ "a.py": "def a():\n    b()\ndef b():\n    a()\n    c()\ndef c():\n    b()\n" });
  expect((await cycle("callees", "a", { transitive: true })).matches.map(({ target }) => target)).toEqual([
    "a.py#b",
    "a.py#c",
  ]);
});

test("env with no name lists every variable", async () => {
  const { matches, lines } = await ask("env", "");
  expect([...new Set(matches.map(({ name }) => name))]).toEqual(["BENCH", "SHED"]);
  expect(lines).toStartWith("BENCH  app.ts:7  (has a default)\nSHED  app.ts:7");
});

const SQL = "select id\n from pots\n where id = 1";

test.each([
  [
    "app.py",
    `from flask import Flask\napp = Flask(__name__)\n@app.get("/a")\ndef a():\n    db.execute(f"""${SQL} and {x}""")\n`,
  ],
  [
    "main.go",
    `package main\nimport "net/http"\nconst all = \`${SQL}\`\nfunc a(w http.ResponseWriter, r *http.Request) { db.Query(all) }\nfunc main() { http.HandleFunc("/a", a); http.ListenAndServe("", nil) }\n`,
  ],
  [
    "A.java",
    `import org.springframework.web.bind.annotation.*;\n@RestController class A {\n private final String ALL = """\n${SQL}""";\n @GetMapping("/a") void a() { jdbc.query(ALL); }\n}`,
  ],
  ["Program.cs", `var app = WebApplication.Create();\napp.MapGet("/a", (Db db) => db.Query(@"${SQL}"));\napp.Run();\n`],
  [
    "Program.cs",
    `var app = WebApplication.Create();\napp.MapGet("/a", (Db db) => db.Query($"""\n${SQL} and {x}\n"""));\napp.Run();\n`,
  ],
  [
    "routes/web.php",
    `<?php\nuse Illuminate\\Support\\Facades\\Route;\nRoute::get('/a', function () {\n DB::select(<<<SQL\n${SQL}\nSQL);\n});\n`,
  ],
  ["config/routes.rb", `Rails.application.routes.draw do\n  get "a" => "pots#a"\nend\n`],
  [
    "src/main.rs",
    `use axum::{routing::get, Router};\nasync fn a() { sqlx::query_as!(Pot, r#"${SQL}"#).fetch_all(db); }\nfn main() { axum::serve(l, Router::new().route("/a", get(a))); }`,
  ],
])("SQL in a long string of %s", async (path, text) => {
  const ask = await asking({
    "Shop.csproj": `<Project Sdk="Microsoft.NET.Sdk.Web"></Project>`,
    "app/controllers/pots_controller.rb": `class PotsController < ActionController::Base\n  def a\n    db.execute(<<~SQL)\n${SQL}\n    SQL\n  end\nend\n`,
    [path]: text,
  });
  expect((await ask("route", "GET /a", { detail: true })).matches[0].reads).toEqual(["pots"]);
});

test("code that is only named is not run: a factory's other functions, a form's action, a docstring", async () => {
  const ask = await asking({
    "package.json": { dependencies: { next: "15" } },
    "store.ts": `function make() {
  const list = () => db.query("select * from pots");
  const drop = () => db.query("delete from pots");
  return { list, drop };
}
export const store = make();
`,
    "app/a/page.tsx": `import { store } from "../../store";
async function save() {
  "use server";
  await db.query("delete from seeds");
}
export default function Page() {
  return <form action={save}>{store.list()}</form>;
}
`,
    "app.py": `from flask import Flask\napp = Flask(__name__)\n@app.get("/b")\ndef b():\n    """Like DELETE FROM pots, in memory."""\n    pots.clear()\n`,
  });
  const { matches } = await ask("route", "/*", { detail: true });
  expect(matches.map(({ url, reads, writes }) => `${url} ${reads}|${writes}`).sort()).toEqual(["/a pots|", "/b |"]);
});
