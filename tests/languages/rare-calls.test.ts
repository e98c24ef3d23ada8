// The less common calls of each framework and library, which no fixture project makes.
import { expect, test } from "bun:test";
import { modelFields } from "../../lib/render/sections/models.ts";
import { mapOf, routeLines } from "../support/link.ts";

const express = (lines, more) => ({
  "app.ts": `import express from "express"; const app = express();\n${lines}`,
  ...more,
});
const laravel = (web, more) => ({
  "composer.json": { require: { "laravel/framework": "^12" } },
  "routes/web.php": `<?php\nuse Illuminate\\Support\\Facades\\Route;\n${web}`,
  ...more,
});
const aspnet = (lines, types = "") => ({
  "Shop.csproj": '<Project Sdk="Microsoft.NET.Sdk.Web"></Project>',
  "Program.cs": `var app = WebApplication.CreateBuilder(args).Build();\n${lines}\napp.Run();\n${types}`,
});

test.each([
  ["a Map's forEach", express('new Map([["/a", h]]).forEach((handler, path) => app.get(path, handler));'), "GET /a"],
  ["path.parse", express('import path from "path"; app.get("/" + path.parse(__filename).name, h);'), "GET /app"],
  [
    "TypeScript's export assignment",
    express('import base = require("./base"); app.get(base, h);', { "base.ts": 'export = "/b";' }),
    "GET /b",
  ],
  [
    "Inversify's modules",
    express(`import { Container, ContainerModule } from "inversify";
class Pots { base = "/pots"; }
const box = new Container();
box.load(new ContainerModule(({ bind }) => { bind("pots").to(Pots); }));
app.get(box.get("pots").base, h);`),
    "GET /pots",
  ],
  [
    "Hono's openapiRoutes",
    {
      "index.ts": `import { OpenAPIHono, createRoute } from "@hono/zod-openapi";
const route = (path) => createRoute({ method: "get", path });
new OpenAPIHono().openapiRoutes([{ route: route("/a/{id}"), handler }, { route: route("/b"), handler, addRoute: false }]);`,
    },
    "GET /a/:id",
  ],
  [
    "Flask-RESTX's namespace",
    {
      "app.py": `from flask import Flask
from flask_restx import Api, Resource
ns = Api(Flask(__name__)).namespace("pots")
@ns.route("/<int:id>")
class Pot(Resource):
    def get(self, id): pass`,
    },
    "GET /pots/<int:id>",
  ],
  [
    "Django Ninja's add_api_operation and format_suffix_patterns",
    {
      "settings.py": 'ROOT_URLCONF = "urls"',
      "urls.py": `from django.urls import path
from ninja import NinjaAPI, Router
from rest_framework.urlpatterns import format_suffix_patterns
def fire(request): pass
api, router = NinjaAPI(), Router()
router.add_api_operation("/fire", ["POST"], fire)
api.add_router("/kiln", router)
urlpatterns = format_suffix_patterns([path("api/", api.urls)])`,
    },
    "POST /api/kiln/fire",
  ],
  ["SignalR's hub", aspnet('app.MapHub<Chat>("/chat");', "class Chat {}"), "ALL /chat"],
  ["string.Format", aspnet('app.MapGet(string.Format("/{0}/{{id}}", "pots"), () => 1);'), "GET /pots/{id}"],
  [
    "actix-web's guard on a route",
    {
      "Cargo.toml": '[package]\nname = "a"',
      "src/main.rs": `use actix_web::{guard, web, App};
fn main() { App::new().route("/a", web::route().guard(guard::Put()).to(put)); }`,
    },
    "PUT /a",
  ],
  [
    "array_merge",
    laravel("Route::group(array_merge(['prefix' => 'a'], ['prefix' => 'b']), fn () => Route::post('c', fn () => 1));"),
    "POST /b/c",
  ],
])("%s", async (_, files, route) => {
  expect(routeLines(await mapOf(files))).toEqual([route]);
});

const guardLines = ({ routes }) =>
  routes.map(({ method, url, guarded_by = [] }) => `${method} ${url}: ${guarded_by.map(({ name }) => name)}`).sort();

test("Elysia's as() lifts a plugin's hooks to its user", async () => {
  const map = await mapOf({
    "index.ts": `import { Elysia } from "elysia";
const [lifted, local] = [new Elysia().onBeforeHandle(signedIn).as("scoped"), new Elysia().onBeforeHandle(other)];
new Elysia().use(lifted).use(local).get("/a", () => 1).listen(80);`,
  });
  expect(guardLines(map)).toEqual(["GET /a: signedIn"]);
});

test("Laravel's withMiddleware, middlewareFor and a controller's attributes give guards", async () => {
  const web = `Route::resource('pots', App\\Pots::class)->only(['store', 'destroy'])->middlewareFor('destroy', 'staff');`;
  const map = await mapOf(
    laravel(web, {
      "bootstrap/app.php": `<?php
use Illuminate\\Foundation\\Application;
return Application::configure(basePath: dirname(__DIR__))->withRouting(web: __DIR__.'/../routes/web.php')
  ->withMiddleware(function ($m) { $m->group('staff', ['verified']); $m->appendToGroup('staff', 'signed'); })->create();`,
      "app/Pots.php": `<?php
namespace App;
use Illuminate\\Routing\\Attributes\\Controllers\\Middleware;
#[Middleware('auth', only: ['store'])]
class Pots { public function store() {} public function destroy() {} }`,
    }),
  );
  expect(guardLines(map)).toEqual(["DELETE /pots/{pot}: web,verified,signed", "POST /pots: web,auth"]);
});

test("Drizzle's defineRelations, and a prefix for Mongoose's added fields", async () => {
  const { models } = await mapOf({
    "schema.ts": `import { defineRelations } from "drizzle-orm";
import { pgTable, integer } from "drizzle-orm/pg-core";
const [kilns, pots] = [pgTable("kilns", { id: integer() }), pgTable("pots", { id: integer() })];
defineRelations({ kilns, pots }, (r) => ({ kilns: { pots: r.many.pots() }, pots: { kiln: r.one.kilns() } }));`,
    "glaze.ts": `import { Schema, model } from "mongoose";
model("Glaze", new Schema({}).add({ hue: String }, "look."));`,
  });
  expect(models.map((model) => `${model.name}: ${modelFields(model).join(", ")}`).sort()).toEqual([
    "Glaze: look.hue String",
    "kilns: id integer, pots -> pots[]",
    "pots: id integer, kiln -> kilns",
  ]);
});

test("Poetry's dependencies are listed without Python itself", async () => {
  const { config } = await mapOf({
    "pyproject.toml": `[tool.poetry]\nname = "kiln"
[tool.poetry.dependencies]\npython = "^3.12"\nflask = "^3"\ncelery = { version = "^5", extras = ["redis"] }`,
  });
  expect(config.packages[0].dependencies).toEqual({ flask: "^3", celery: "^5" });
});
