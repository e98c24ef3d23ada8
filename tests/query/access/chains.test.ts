// Which guards stand before a route, by each framework's rules.
import { expect, test } from "bun:test";
import { accessIn } from "./support.ts";

/** Each route as its method, its URL, its handler and the names of its guards. */
async function chainsIn(files) {
  const names = (rows) => rows.map(({ name, arguments: given }) => (given.length > 0 ? `${name}(${given})` : name));
  return (await accessIn(files))
    .map(({ method, url, handled_by, protected_by, undecided, middleware }) =>
      [method, url, handled_by?.name, ...names([...middleware, ...undecided, ...protected_by])].join(" "),
    )
    .sort();
}

const go = (library, code) => ({ "go.mod": "module shop", "main.go": `package main\nimport "${library}"\n${code}` });

test("Echo's Use covers earlier routes, and a group's only later ones", async () => {
  const code = `func list(c echo.Context) error { return nil }
func main() {
  e := echo.New()
  g := e.Group("/g")
  g.GET("/early", list)
  g.Use(timing)
  g.GET("/late", list)
  e.Use(tracing)
  e.Start(":1")
}`;
  expect(await chainsIn(go("github.com/labstack/echo/v4", code))).toEqual([
    "GET /g/early list tracing",
    "GET /g/late list tracing timing",
  ]);
});

test("a spread of Gin handlers ends in the handler", async () => {
  const code = `func timing(c *gin.Context) {}
func list(c *gin.Context) {}
func main() {
  r, common := gin.New(), []gin.HandlerFunc{timing}
  r.GET("/a", append(common, list)...)
  r.Group("/g", common...).GET("/b", list)
  r.Run()
}`;
  expect(await chainsIn(go("github.com/gin-gonic/gin", code))).toEqual(["GET /a list timing", "GET /g/b list timing"]);
});

test("Laravel's controllers list middleware for some actions, and groups nest", async () => {
  const files = {
    "composer.json": { require: { "laravel/framework": "^12" }, autoload: { "psr-4": { "App\\": "app/" } } },
    "bootstrap/app.php": `<?php use Illuminate\\Foundation\\Application;
return Application::configure()->withRouting(api: __DIR__."/../routes/api.php")->withMiddleware(function ($all) {
  $all->group("kitchen", ["timing"]);
  $all->api(append: ["kitchen"]);
})->create();`,
    "app/Pots.php": `<?php namespace App;
use Illuminate\\Routing\\Controllers\\{HasMiddleware, Middleware};
class Pots implements HasMiddleware {
  public static function middleware(): array { return [new Middleware("role:cook,chef", except: ["index"])]; }
  public function index() {}
  public function store() {}
}`,
    "routes/api.php": `<?php use Illuminate\\Support\\Facades\\Route;
Route::resource("pots", App\\Pots::class)->only("index", "store");
Route::get("quick", [App\\Pots::class, "index"])->withoutMiddleware("timing");`,
  };
  expect(await chainsIn(files)).toEqual([
    "GET /api/pots Pots.index api timing",
    "GET /api/quick Pots.index api",
    "POST /api/pots Pots.store api timing role(cook,chef)",
  ]);
});

test("a Rails macro of a base class skips and adds callbacks", async () => {
  const files = {
    Gemfile: 'gem "rails"',
    "config/routes.rb": "Rails.application.routes.draw do\n resources :pots, only: %i[index create]\nend",
    "app/controllers/application_controller.rb": `class ApplicationController < ActionController::Base
  before_action :authenticate_user!
  def self.cached(*actions)
    skip_before_action :authenticate_user!, only: actions
    before_action :warm, only: actions
  end
end`,
    "app/controllers/pots_controller.rb": "class PotsController < ApplicationController\n cached :index\nend",
  };
  expect(await chainsIn(files)).toEqual([
    "GET /pots PotsController.index warm",
    "POST /pots PotsController.create authenticate_user!",
  ]);
});

test("ASP.NET's global filters, service filters and policies", async () => {
  const files = {
    "Shop.csproj": '<Project Sdk="Microsoft.NET.Sdk.Web"/>',
    "Program.cs": `var builder = WebApplication.CreateBuilder(args);
builder.Services.AddControllers(options => options.Filters.Add(new AuthorizeFilter()));
var app = builder.Build();
app.MapControllers();
app.Run();`,
    "Pots.cs": `using Microsoft.AspNetCore.Mvc;
[Route("pots")] public class PotsController : ControllerBase {
  [HttpGet, Authorize(Roles = "cook")] public void List() {}
  [HttpPost, AllowAnonymous, ServiceFilter(typeof(Timing))] public void Add() {}
}`,
  };
  expect(await chainsIn(files)).toEqual([
    'GET /pots PotsController.List AuthorizeFilter Authorize(Roles: "cook")',
    "POST /pots PotsController.Add ServiceFilter(Timing)",
  ]);
});

test("axum's layers cover only earlier routes, or one method or handler", async () => {
  const files = {
    "Cargo.toml": '[package]\nname = "shop"\n[dependencies]\naxum = "0.8"',
    "src/main.rs": `use axum::{middleware::from_fn, routing::get, Router};
async fn list() {}
async fn timing(request: Request, next: Next) -> Response { next.run(request).await }
async fn main() {
  let app = Router::new()
    .route("/a", get(list.layer(from_fn(timing))).post(list))
    .route("/b", get(list).layer(from_fn(timing)).post(list));
  axum::serve(listener, app).await;
}`,
  };
  expect(await chainsIn(files)).toEqual(["GET /a list timing", "GET /b list timing", "POST /a list", "POST /b list"]);
});
