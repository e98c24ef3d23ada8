// FastAPI, Starlette and Flask: guards, mounts, and routers that are found by name.
import { describe, expect, test } from "bun:test";
import { fixture, gapLines, mapOf, routeLines, routesOf } from "../../../support/link.ts";
import { chains } from "./support.ts";

const FASTAPI = "import os\nfrom typing import Annotated\nfrom fastapi import APIRouter, Depends, FastAPI\n";
const router = (prefix) => `${FASTAPI}router = APIRouter(prefix="${prefix}")\n@router.get("")\ndef read(): pass\n`;

describe("FastAPI", () => {
  test("middleware and every level of dependency guard a route", async () => {
    const main = `${FASTAPI}def a(): pass
def b(): pass
def c(): pass
def d(): pass
def e(): pass
def audited(handler): return handler
User = Annotated[str, Depends(d)]
app, part = FastAPI(), APIRouter(dependencies=[Depends(b)])
@app.middleware("http")
async def timed(request, call_next): pass
class Cors: pass
app.add_middleware(Cors)
@part.get("/x", dependencies=[Depends(c)])
@audited
def x(user: User, other=Depends(e)): pass
@app.get("/open")
def open_(): pass
app.include_router(part, dependencies=[Depends(a)])`;
    expect(chains(await mapOf({ "main.py": main }))).toEqual({
      "GET /x": "Cors > timed > a > b > c > d > e > audited > x",
      "GET /open": "Cors > timed > open_",
    });
  });

  test("a router's prefix is not put before what it mounts", async () => {
    const main = `${FASTAPI}app, docs, part = FastAPI(), FastAPI(), APIRouter(prefix="/own")
docs.add_api_route("/page", print)
part.mount("/docs", docs)
app.include_router(part, prefix="/v1")`;
    expect(await routesOf({ "main.py": main })).toEqual(["GET /v1/docs/page"]);
  });

  test.each([
    ["pkgutil.iter_modules(__path__)", 'f".{name}", __package__', ["GET /a"]],
    ["pkgutil.iter_modules([os.path.dirname(__file__)])", 'f"{__name__}.{name}"', ["GET /a"]],
    ['pkgutil.walk_packages(__path__, __name__ + ".")', "name", ["GET /a", "GET /b"]],
  ])("routers are found through %s", async (listing, name, routes) => {
    const init = `${FASTAPI}import importlib, pkgutil
app = FastAPI()
for _, name, is_package in ${listing}:
    if not is_package:
        app.include_router(importlib.import_module(${name}).router, prefix="/v1")`;
    const files = {
      "api/__init__.py": init,
      "api/a.py": router("/a"),
      "api/more/__init__.py": "",
      "api/more/b.py": router("/b"),
    };
    const found = (await routesOf(files)).filter((line) => !line.includes("?"));
    expect(found).toEqual(routes.map((line) => line.replace("/", "/v1/")));
  });

  const factories = `${FASTAPI}import parts
from vendor import setting
def inner():
    app = FastAPI()
    app.include_router(parts.router)
    return app
def outer():
    app, api = FastAPI(), inner()
    app.mount("/api", api)
    if setting():
        app.mount(setting(), api)
    return app`;

  test("an application that a script only describes is listed once, at the prefix that is written", async () => {
    const map = await mapOf({
      "main.py": factories,
      "parts.py": router("/a"),
      "dump.py": "from main import inner\napp = inner()\napp.openapi()",
    });
    expect(routeLines(map)).toEqual(["GET /api/a"]);
    expect(gapLines(map)).toEqual([expect.stringContaining("a prefix that is known only at run time")]);
  });

  test("one that a server could load is listed there too", async () => {
    const files = {
      "main.py": factories,
      "parts.py": router("/a"),
      "asgi.py": "from main import inner\napp = inner()",
    };
    expect(await routesOf(files)).toEqual(["GET /a", "GET /api/a"]);
  });

  test.each([
    'os.getenv("BASE_PATH", "")',
    'os.environ.get("BASE_PATH") or ""',
    'f"/{os.getenv(\'BASE_PATH\')}" if os.getenv("BASE_PATH") else ""',
    'Settings().base_path or ""',
  ])("an optional base path, %s, is left out and named", async (prefix) => {
    const main = `${FASTAPI}import parts
from pydantic_settings import BaseSettings
class Settings(BaseSettings):
    base_path: str | None = None
FastAPI().include_router(parts.router, prefix=${prefix})`;
    const map = await mapOf({ "main.py": main, "parts.py": router("/a") });
    expect(routeLines(map)).toEqual(["GET /a"]);
    expect(gapLines(map)).toEqual([expect.stringContaining("the default of BASE_PATH")]);
  });

  test("a helper is followed however long its comments, and with hundreds of statements", async () => {
    const helper = `def prefix(name):\n    """${"words ".repeat(500)}"""\n${"    name = name.lower()  # again\n".repeat(300)}    return "/" + name\n`;
    const main = `${FASTAPI}import parts\n${helper}FastAPI().include_router(parts.router, prefix=prefix("V1"))`;
    expect(await routesOf({ "main.py": main, "parts.py": router("/a") })).toEqual(["GET /v1/a"]);
  });
});

test("Starlette: functions, classes and middleware", async () => {
  expect(chains(await mapOf(fixture("starlette")))).toMatchObject({
    "DELETE /notes/{id:int}": "GZipMiddleware > Note.delete",
    "WS /live": "GZipMiddleware > live",
  });
});

describe("Flask", () => {
  const FLASK =
    "from flask import Blueprint, Flask, abort\nfrom flask.views import MethodView\nfrom auth import login\napp = Flask(__name__)\n";

  test("only the decorators below the route's guard it", async () => {
    const app = `${FLASK}admin = Blueprint("admin", __name__)
@admin.before_request
def staff(): pass
@admin.get("/a")
@login
def a(): pass
@login
@app.get("/b")
def b(): pass
app.register_blueprint(admin)`;
    expect(chains(await mapOf({ "app.py": app }))).toEqual({ "GET /a": "staff > login > a", "GET /b": "b" });
  });

  test("a blueprint's before_app_request guards the whole application, once it is registered", async () => {
    const app = `${FLASK}auth = Blueprint("auth", __name__)
spare = Blueprint("spare", __name__)
@auth.before_app_request
def load_user(): pass
@spare.before_app_request
def unused(): pass
@auth.get("/in")
def sign_in(): pass
@app.get("/b")
def b(): pass
app.register_blueprint(auth)`;
    expect(chains(await mapOf({ "app.py": app }))).toEqual({
      "GET /b": "load_user > b",
      "GET /in": "load_user > sign_in",
    });
  });

  test.each([
    "abort(405)",
    '"""Closed."""\n        raise MethodNotAllowed()',
    "return abort(code=405)",
    'return "", 405',
  ])("a method that only does %j is no route", async (refusal) => {
    const app = `${FLASK}class Base(MethodView):
    decorators = [login]
    def put(self):
        ${refusal}
class Note(Base):
    def get(self):
        if not self.ready:
            abort(405)
app.add_url_rule("/note", view_func=Note.as_view("note"))`;
    expect(chains(await mapOf({ "app.py": app }))).toEqual({ "GET /note": "login > Note.get" });
  });
});

test("a Table is a model, unless a class maps it", async () => {
  const tables = `import sqlalchemy as sa
from sqlalchemy.orm import declarative_base
Base = declarative_base()
users = sa.Table("users", Base.metadata, sa.Column("id", sa.Integer))
class User(Base):
    __table__ = users
follows = sa.Table("follows", Base.metadata, sa.Column("user_id", sa.ForeignKey("users.id")))`;
  const { models } = await mapOf({ "tables.py": tables });
  expect(models.map(({ name, table, relations }) => [name, table, relations]).sort()).toEqual([
    ["User", "users", []],
    ["follows", "follows", [{ name: "user_id", model: "User", many: false }]],
  ]);
});

test("a model in a file that is named like a test counts only if the application imports it", async () => {
  const model = (name) => `from sqlmodel import SQLModel\nclass ${name}(SQLModel, table=True):\n    id: int\n`;
  const { models } = await mapOf({
    "main.py": "from test_plan import Plan",
    "test_plan.py": model("Plan"),
    "test_data.py": model("Data"),
  });
  expect(models.map(({ name }) => name)).toEqual(["Plan"]);
});

test("a blueprint and a namespace keep their guards under a prefix that replaces their own", async () => {
  const app = `from flask import Blueprint, Flask
from flask_restx import Api, Namespace, Resource
app = Flask(__name__)
bp = Blueprint("notes", __name__, url_prefix="/old")
@bp.before_request
def login(): pass
@bp.get("/notes")
def notes(): pass
app.register_blueprint(bp, url_prefix="/v")
ns = Namespace("tags", decorators=[login])
@ns.route("/all")
class Tags(Resource):
    def get(self): pass
Api(app).add_namespace(ns, path="/t")`;
  expect(chains(await mapOf({ "app.py": app }))).toEqual({
    "GET /v/notes": "login > notes",
    "GET /t/all": "login > Tags.get",
  });
});

test("an except block adds routes, but replaces neither a prefix nor an import", async () => {
  const app = `from fastapi import APIRouter, FastAPI
app = FastAPI()
try:
    from notes import router
except ImportError:
    router = APIRouter()
try:
    prefix = "/v1"
except KeyError:
    prefix = "/v0"
try:
    app.include_router(router, prefix=prefix)
except Exception as error:
    @app.get("/broken")
    def broken(): pass`;
  const notes = 'from fastapi import APIRouter\nrouter = APIRouter()\n@router.get("/notes")\ndef notes(): pass';
  const map = await mapOf({ "app.py": app, "notes.py": notes });
  expect([chains(map), map.gaps]).toEqual([{ "GET /v1/notes": "notes", "GET /broken": "broken" }, []]);
});

test("a handler of http.server is a Vercel function in an api folder, and a gap elsewhere", async () => {
  const code = `import http.server
class handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self): pass
    def do_POST(self): pass`;
  const map = await mapOf({ "api/index.py": code, "api/notes/[id].py": code, "serve.py": code });
  expect(chains(map)).toEqual({
    "GET /api": "handler.do_GET",
    "POST /api": "handler.do_POST",
    "GET /api/notes/[id]": "handler.do_GET",
    "POST /api/notes/[id]": "handler.do_POST",
  });
  expect(map.gaps).toEqual([
    { file: "serve.py", line: 2, reason: "handler declares no routes: the URLs that it answers are not listed" },
  ]);
});
