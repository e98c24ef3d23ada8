import { expect, test } from "bun:test";
import { routesOf } from "../../support/link.ts";

test("a module's scope goes before its own handlers' paths, whose escapes are read", async () => {
  const main = String.raw`use actix_web::{get, scope, App};
#[scope("/kilns")]
mod kilns {
    #[get("/{id:\\d+}")] pub async fn one() {}
    pub mod parts { #[get(r"/parts/{id:\w+}")] pub async fn part() {} }
}
fn main() { App::new().service(kilns::one).service(kilns::parts::part); }`;
  const routes = await routesOf({ "Cargo.toml": '[package]\nname = "a"', "src/main.rs": main });
  expect(routes).toEqual([String.raw`GET /kilns/{id:\d+}`, String.raw`GET /parts/{id:\w+}`]);
});
