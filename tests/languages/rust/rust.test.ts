// Rust: facts, imports, symbols, axum, actix-web, Diesel and SeaORM.
import { describe, expect, test } from "bun:test";
import { query } from "../../../scripts/query.ts";
import { fixture, gapLines, linked, mapOf } from "../../support/link.ts";
import { project } from "../../support/project.ts";

const FERRY = fixture("rust");
const AXUM = "use axum::{Router, routing::{get, post, any, on, MethodFilter}}; async fn h() {}\n";
const ACTIX = "use actix_web::{get, route, guard, web, App, HttpServer}; async fn h() {}\n";
const row = ({ method, url, handled_by, guarded_by = [] }) =>
  [method, url, handled_by?.name, ...guarded_by.map(({ name }) => name)].join(" ").trim();

async function expectRoutes(code, wanted) {
  const { routes, gaps } = await mapOf({ "src/main.rs": code });
  expect(routes.map(row).sort()).toEqual(wanted);
  expect(gaps).toEqual([]);
}

describe("the ferry", () => {
  test("routes come through modules, a constant, utoipa and a layer, and none from tests", async () => {
    const { routes, gaps } = await mapOf(FERRY);
    expect(routes.map(row).sort()).toEqual([
      "DELETE /api/v2/tokens/{id} revoke_token require_pass",
      "GET /api/v2/tickets list require_pass",
      "GET /health (anonymous)",
      "POST /api/v2/tickets buy require_pass",
    ]);
    expect(gaps).toEqual([]);
  });

  test("tables, variables, imports and manifests", async () => {
    const { models, env, config, imports } = await mapOf(FERRY);
    expect(models).toMatchObject([
      {
        name: "crossings",
        columns: [{ name: "id" }, { name: "pier", type: "Nullable<Varchar>" }],
        relations: [{ model: "tickets", many: true }],
      },
      { name: "tickets", relations: [{ model: "crossings", many: false }] },
    ]);
    expect(env.map(({ name, has_default }) => [name, has_default])).toEqual([
      ["ADDRESS", false],
      ["LEDGER_URL", true],
    ]);
    expect(config.packages.find(({ name }) => name === "ferry-store")).toMatchObject({
      dependencies: { diesel: "2.2" },
      devDependencies: { insta: "1" },
    });
    for (const path of ["crates/api/src/web/tickets.rs", "crates/store/tests/selling.rs"])
      expect(imports.find(({ file }) => file === path).targets).toEqual(["crates/store/src/ledger.rs"]);
  });

  test("callers and impact cross crates, re-exports and macros", async () => {
    const root = project(FERRY);
    const { matches } = await query({ root, kind: "callers", text: "Ledger.sell" });
    expect(matches.map((each) => [each.in.split("#")[1], each.possible]).sort()).toEqual([
      ["buy", undefined],
      ["sells", undefined],
    ]);
    const { reaches } = await query({ root, kind: "impact", text: "Ledger.sell" });
    expect(reaches.routes.map(({ method }) => method)).toEqual(["POST"]);
    expect(reaches.tests).toEqual(["crates/store/tests/selling.rs"]);
  });
});

test("modules by `#[path]`, inline, by `super` and through a cycle of globs", async () => {
  const { imports, gaps } = await mapOf({
    "src/lib.rs": '#[path = "other/x.rs"] mod a; mod outer { pub mod b; } mod c; mod gone; pub use c::*;',
    "src/other/x.rs": "pub fn f() { super::outer::b::g(); crate::nowhere(); }",
    "src/outer/b.rs": "pub fn g() { crate::h() }",
    "src/c/mod.rs": "pub use crate::*; pub fn h() {}",
  });
  expect(Object.fromEntries(imports.map(({ file, targets }) => [file, targets]))).toMatchObject({
    "src/other/x.rs": ["src/outer/b.rs"],
    "src/outer/b.rs": ["src/c/mod.rs"],
  });
  expect(gapLines({ gaps })).toEqual([expect.stringContaining("mod gone")]);
});

describe("axum", () => {
  test.each([
    [
      'Router::new().route("/a", any(h)).route("/b", on(MethodFilter::PUT.or(MethodFilter::GET), h))',
      ["ALL /a h", "GET /b h", "PUT /b h"],
    ],
    [
      'Router::new().route("/a", get(h)).layer(Auth::new()).route("/b", get(h).layer(Limit))',
      ["GET /a h Auth", "GET /b h Limit"],
    ],
    [
      'let mut r = Router::new(); for (p, m) in [("/a", get(h)), ("/b", post(h))] { r = r.route(p, m); } r',
      ["GET /a h", "POST /b h"],
    ],
    [
      'let r = if x { Router::new().route("/a", get(h)) } else { Router::new() }; Router::new().nest("/n", r)',
      ["GET /n/a h"],
    ],
    [
      'let r = Router::new().route("/a", get(h)); Router::new().nest("/1", r.clone()).merge(r)',
      ["GET /1/a h", "GET /a h"],
    ],
    ['Router::new().route(&["/a", "/b"].concat(), get(h))', ["GET /a/b h"]],
    ['Router::new().nest_service("/files", ServeDir::new("x"))', ["ALL /files/{*rest} ServeDir"]],
    [
      'aide::axum::ApiRouter::new().api_route("/a", aide::axum::routing::get_with(h, docs).put_with(h, docs))',
      ["GET /a h", "PUT /a h"],
    ],
  ])("%s", (body, wanted) => expectRoutes(`${AXUM}fn app() -> Router { ${body} }`, wanted));

  test("methods, associated functions and inline modules", () =>
    expectRoutes(
      `${AXUM}mod a { use super::*; pub fn routes() -> Router { Router::new().route(PATH, get(h)) } const PATH: &str = "/x"; }
      struct Site; impl Site { fn build(&self) -> Router { Self::add(Router::new()) } fn add(r: Router) -> Router { r.merge(a::routes()) } }
      fn app(site: Site) -> Router { Router::new().nest("/s", site.build()) }`,
      ["GET /s/x h"],
    ));

  test("a router that is kept in a field", () =>
    expectRoutes(
      `${AXUM}impl Daemon { fn with_a(mut self) -> Self { self.router = self.router.route("/a", get(h)); self } }`,
      ["GET /a h"],
    ));

  test("a trait's method gives the routers of all that implement it", () =>
    expectRoutes(
      `${AXUM}impl Gate for Open { fn router(&self) -> Router { Router::new() } }
      impl Gate for Shut { fn router(&self) -> Router { Router::new().route("/keys", get(h)) } }
      fn app(gate: G) -> Router { Router::new().nest("/v1", gate.router()) }`,
      ["GET /v1/keys h"],
    ));

  test("paths come from an enum's method and from a number", () =>
    expectRoutes(
      `${AXUM}const V: u8 = 2; enum Page { Home, Me }
      impl Page { fn path(&self) -> &str { match self { Self::Home => "/home", Page::Me => "/@me" } } }
      fn app() -> Router { Router::new().route(Page::Me.path(), get(h)).route(&format!("/v{V}/@me"), get(h)) }`,
      ["GET /@me h", "GET /v2/@me h"],
    ));

  test("a very long chain is followed", async () => {
    const links = Array.from({ length: 500 }, (_, at) => `.route("/r${at}", get(h))\n`).join("");
    expect((await mapOf({ "src/main.rs": `${AXUM}fn app() -> Router { Router::new()${links} }` })).routes).toHaveLength(
      500,
    );
  });

  test.each([
    [
      'fn app() -> Router { let mut r = Router::new().route("/a", get(h)); if x { r = Router::new().nest(&s.p(), r); } r }',
      "GET /a h",
      "shown as empty",
    ],
    [
      'fn app(p: Plugin) -> Router { Router::new().route("/a", get(h)).merge(p.routes()) }',
      "GET /a h",
      "what is mounted here",
    ],
    [
      'fn app(p: Plugin) -> Router { Router::new().route("/a", get(h)).merge(p.routes()) }',
      "GET /a h",
      "no code was found that serves",
    ],
    [
      'fn part() -> Router { Router::new().route("/a", get(h)) } fn run(p: P) { axum::serve(l, Router::new().route("/b", get(h)).merge(p.all())); }',
      "GET /?/a h,GET /b h",
      "no code was found that mounts",
    ],
    [
      'fn app(s: State) -> Router { Router::new().route(&format!("{}/a", s.root_path), get(h)) }',
      "GET /a h",
      "the default of root_path",
    ],
    ['pub fn add(r: Router) -> Router { r.route("/a", get(h)) }', "GET /?/a h", "no code was found that mounts"],
    ["macro_rules! crud { ($p:expr) => { Router::new().route($p, get(h)) } }", "", "macros are not expanded"],
  ])("%s has a gap", async (code, wanted, reason) => {
    const map = await mapOf({ "src/main.rs": AXUM + code });
    expect(map.routes.map(row).join()).toBe(wanted);
    expect(gapLines(map).join()).toContain(reason);
  });
});

describe("actix-web", () => {
  const served = (chain, more = "") =>
    `${ACTIX}${more}\nfn main() { HttpServer::new(move || App::new()${chain}).run(); }`;

  test.each([
    [
      '.service(web::scope("api").route("/a", web::put().to(h)).wrap(Inner).wrap(Outer::default()))',
      "",
      ["PUT /api/a h Outer Inner"],
    ],
    ['.service(#[cfg(feature = "a")] services![a])', '#[get("/a")] async fn a() {}', ["GET /a a"]],
    [
      '.service(web::scope("/v1").with_a())',
      '#[get("/a")] async fn a() {} impl More for Scope { fn with_a(self) -> Self { self.service(a) } }',
      ["GET /v1/a a"],
    ],
    ['.service(web::resource(["/a", "/b"]).route(web::get().to(h)))', "", ["GET /a h", "GET /b h"]],
    [
      '.service(web::resource("/a").guard(guard::Post()).to(h)).service(web::resource("/b").to(h))',
      "",
      ["ALL /b h", "POST /a h"],
    ],
    [
      ".service((a, b))",
      '#[get("/a", wrap = "Auth::new()")] async fn a() {} #[route("/b", method = "GET", method = "PUT")] async fn b() {} #[get("/unused")] async fn c() {}',
      ["GET /a a Auth::new", "GET /b b", "PUT /b b"],
    ],
    [
      '.service(web::scope("/v1").configure(|c| fill(c, 1)))',
      'fn fill(c: &mut web::ServiceConfig, n: u8) { c.route("", web::get().to(h)); }',
      ["GET /v1 h"],
    ],
  ])("%s", (chain, more, wanted) => expectRoutes(served(chain, more), wanted));

  test("a trait's own function reaches every implementation", () =>
    expectRoutes(
      `${ACTIX}trait Mode { fn start() { HttpServer::new(|| App::new().configure(|c| Self::fill(c))); } }
      impl Mode for Reading { fn fill(c: &mut web::ServiceConfig) { c.route("/r", web::get().to(h)); } }
      impl Mode for Writing { fn fill(c: &mut web::ServiceConfig) { c.route("/w", web::put().to(h)); } }`,
      ["GET /r h", "PUT /w h"],
    ));

  test("what cannot be found is a gap", async () => {
    const map = await mapOf({ "src/main.rs": served(".configure(plugin::routes).service(docs::Page::new())") });
    expect(gapLines(map)).toEqual([
      expect.stringContaining("docs::Page"),
      expect.stringContaining("what configures this"),
    ]);
  });
});

test("SeaORM's entities, with relations in either style", async () => {
  const { models } = await mapOf({
    "src/entities/boat.rs": `#[derive(DeriveEntityModel)] #[sea_orm(table_name = "boats")]
      pub struct Model { #[sea_orm(primary_key)] pub id: i32, pub name: Option<String>, #[sea_orm(ignore)] pub x: u8,
        #[sea_orm(has_many)] pub trips: HasMany<super::trip::Entity> }
      pub enum Relation { #[sea_orm(belongs_to = "super::pier::Entity", from = "Column::PierId")] Pier }`,
  });
  expect(models).toMatchObject([
    {
      name: "boat",
      table: "boats",
      fields: ["id", "name", "trips", "Pier"],
      relations: [
        { model: "trip", many: true },
        { model: "pier", many: false },
      ],
    },
  ]);
});

test("a framework that is not read is a gap, and no secret is stored", async () => {
  const { map, sources } = await linked({
    "src/main.rs": `${AXUM}use warp::Filter; const API_TOKEN: &str = "open-sesame";
      fn app() -> Router { let password = "open-sesame"; Router::new().layer(Basic::new("open-sesame")) }`,
  });
  expect(gapLines(map)).toEqual([expect.stringContaining("uses warp")]);
  expect(JSON.stringify(sources.files)).not.toContain("sesame");
});

test("a variable that is read within a macro is listed", async () => {
  const { env } = await mapOf({ "src/main.rs": 'fn main() { println!("{:?}", std::env::var("GREETING")); }' });
  expect(env.map(({ name }) => name)).toEqual(["GREETING"]);
});
