// Less usual ways to write what the other tests write plainly.
import { expect, test } from "bun:test";
import { gapLines, mapOf, routeLines, routesOf } from "../../../support/link.ts";

const site = (urls, settings = "", more = {}) => ({
  "settings.py": `import os\nROOT_URLCONF = "urls"\n${settings}`,
  "urls.py": `from django.conf import settings
from django.urls import include, path, re_path
from rest_framework.views import APIView
class Kiln(APIView):
    def get(self, request): pass
kiln = Kiln.as_view()
${urls}`,
  ...more,
});

test.each([
  [
    "a subclass of the scheme, with its own parameter",
    'REST_FRAMEWORK = {"DEFAULT_VERSIONING_CLASS": "own.Scheme", "ALLOWED_VERSIONS": ["1"], "VERSION_PARAM": "v"}',
    "v<int:v>/",
  ],
  [
    "a copy of commonground's settings",
    'from vng_api_common.conf.api import *\nREST_FRAMEWORK = BASE_REST_FRAMEWORK.copy()\nREST_FRAMEWORK["PAGE_SIZE"] = 5',
    "v<version>/",
  ],
])("the allowed versions come from %s", async (_, settings, path) => {
  const own = "from rest_framework.versioning import URLPathVersioning\nclass Scheme(URLPathVersioning): pass";
  expect(await routesOf(site(`urlpatterns = [path("${path}", kiln)]`, settings, { "own.py": own }))).toEqual([
    "GET /v1/",
  ]);
});

test.each(['os.environ.get("SUB")', 'os.environ.get("SUB", "")', '""'])(
  "patterns that move under a setting of %s are listed once, where they are by default",
  async (setting) => {
    const urls = `urlpatterns = [path("kiln", kiln)]
if settings.SUB:
    urlpatterns = [path(f"{settings.SUB}/", include(urlpatterns))]`;
    const map = await mapOf(site(urls, `SUB = ${setting}`));
    expect(routeLines(map)).toEqual(["GET /kiln"]);
    expect(gapLines(map)).toEqual([expect.stringContaining("the default of SUB")]);
  },
);

test.each([
  "list(chain([a], [b]))",
  "sum([[a], [b]], [])",
  "list(reversed([b, a]))",
  "list(filter(None, [a, None, b]))",
  'list(map(lambda name: path(name, kiln), ["a", "b"]))',
])("patterns are gathered by %s", async (gathered) => {
  const map = await mapOf(
    site(`from itertools import chain
${gathered.includes("map") ? "" : 'a, b = path("a", kiln), path("b", kiln)'}
urlpatterns = ${gathered}`),
  );
  expect([routeLines(map), map.gaps]).toEqual([["GET /a", "GET /b"], []]);
});

test("a decorator counts under another name, and where the project's function makes it", async () => {
  const urls = `from rest_framework import routers, viewsets
from rest_framework.decorators import action as extra, api_view as view
@view(["POST"])
def fire(request): pass
def on_one(**options):
    return extra(detail=True, **options)
class Pots(viewsets.ViewSet):
    @extra(detail=False)
    def wet(self, request): pass
    @on_one(methods=["delete"])
    def lid(self, request): pass
router = routers.SimpleRouter()
router.register("pots", Pots, "pot")
urlpatterns = [path("fire", fire), *router.urls]`;
  expect(await routesOf(site(urls))).toEqual(["DELETE /pots/<pk>/lid/", "GET /pots/wet/", "POST /fire"]);
});

test("the login views of API packages take only POST, unlike Django's of the same name", async () => {
  const urls = `from dj_rest_auth.views import LoginView
from rest_framework.authtoken.views import obtain_auth_token
urlpatterns = [path("in", LoginView.as_view()), path("key", obtain_auth_token)]`;
  expect(await routesOf(site(urls))).toEqual(["POST /in", "POST /key"]);
});

test.each(["register_controllers(Pots)", "auto_discover_controllers()"])("ninja-extra's %s", async (call) => {
  const urls = `from ninja_extra import NinjaExtraAPI, api_controller, http_get, route
@api_controller("/pots")
class Pots:
    @route.post("/{int:id}")
    def glaze(self): pass
    @http_get()
    def all(self): pass
api = NinjaExtraAPI()
api.${call}
urlpatterns = [path("api/", api.urls)]`;
  const map = await mapOf(site(urls));
  expect([routeLines(map), map.gaps]).toEqual([["GET /api/pots", "POST /api/pots/<int:id>"], []]);
});

test("a package's own folder named rest_framework does not hide the framework", async () => {
  const files = site('from shop.rest_framework.views.pot import Pot\nurlpatterns = [path("pot", Pot.as_view())]', "", {
    ...Object.fromEntries(
      ["", "/rest_framework", "/rest_framework/views"].map((dir) => [`shop${dir}/__init__.py`, ""]),
    ),
    "shop/rest_framework/views/pot.py":
      "from rest_framework.views import APIView\nclass Pot(APIView):\n    def put(self): pass",
  });
  expect(await routesOf(files)).toEqual(["PUT /pot"]);
});

test("include of a module's name is an import of it", async () => {
  const { imports } = await mapOf(
    site('urlpatterns = [path("", include("shop.urls"))]', "", { "shop/urls.py": "urlpatterns = []" }),
  );
  expect(imports.find(({ file }) => file === "urls.py").targets).toEqual(["shop/urls.py"]);
});

test.each([
  ['[f.stem for f in (Path(__file__).parent / "parts").glob("*.py")]', "import_module(module)"],
  [
    '[f.stem for f in Path(__file__).resolve().parent.joinpath("parts").iterdir() if f.is_file()]',
    "import_module(module)",
  ],
  [
    '[f[:-3] for f in os.listdir(os.path.join(os.path.dirname(__file__), "parts"))]',
    '__import__(module, fromlist=["router"])',
  ],
])("routers are found on disk by %s", async (names, load) => {
  const map = await mapOf({
    "app/main.py": `import os\nfrom importlib import import_module\nfrom pathlib import Path\nfrom fastapi import FastAPI
app = FastAPI()
for name in ${names}:
    module = f"app.parts.{name}"
    app.include_router(${load}.router, prefix=f"/{name}")`,
    "app/parts/pots.py": 'from fastapi import APIRouter\nrouter = APIRouter()\n@router.get("/wet")\ndef wet(): pass',
  });
  expect([routeLines(map), map.gaps]).toEqual([["GET /pots/wet"], []]);
});

test("a router that FastAPI's lifespan includes is served", async () => {
  const main = `from fastapi import APIRouter, FastAPI
async def lifespan(app):
    app.include_router(router, prefix="/late")
    yield
app = FastAPI(lifespan=lifespan)
router = APIRouter()
@router.get("/pots")
def pots(): pass`;
  const map = await mapOf({ "main.py": main });
  expect([routeLines(map), map.gaps]).toEqual([["GET /late/pots"], []]);
});

test("a task that is a class, a column that is appended, and a lazy import", async () => {
  const map = await mapOf({
    "a.py": `lazy import json
import sqlalchemy as sa
from celery import Celery, Task
class Fire(Task):
    name = "kiln.fire"
Celery().register_task(Fire())
pots = sa.Table("pots", sa.MetaData(), sa.Column("id", sa.Integer))
pots.append_column(sa.Column("glaze", sa.Text))`,
  });
  expect([map.entry_points[0].name, map.models[0].fields, map.gaps]).toEqual(["kiln.fire", ["id", "glaze"], []]);
});

test("a view that is decorated by hand keeps its methods, and one with none that can be seen is a gap", async () => {
  const map = await mapOf(
    site(`from drf_spectacular.utils import extend_schema_view
from lookups import Suggest
Kiln = extend_schema_view(get=None)(Kiln)
class Glazes(Suggest): pass
urlpatterns = [path("kiln", Kiln.as_view()), path("glazes", Glazes.as_view())]`),
  );
  expect(routeLines(map)).toEqual(["ALL /glazes", "GET /kiln"]);
  expect(gapLines(map)).toEqual([expect.stringContaining("Suggest of lookups")]);
});

test("viewsets and routers build on what their bases have", async () => {
  const urls = `from rest_framework import routers, viewsets
class Router(routers.SimpleRouter):
    routes = routers.SimpleRouter.routes + [routers.Route("^{prefix}/all$", {"post": "create"}, "all", False, {})]
class Base(viewsets.ModelViewSet):
    http_method_names = [m for m in viewsets.ModelViewSet.http_method_names if m not in ("put", "patch", "get")]
router = Router()
router.register("pots", type("Pots", (Base,), {"lookup_field": "code"}), "pot")
urlpatterns = router.urls`;
  expect(await routesOf(site(urls))).toEqual(["DELETE /pots/<code>/", "POST /pots/", "POST /pots/all"]);
});

test("a viewset with no action that can be seen is a gap", async () => {
  const urls = `from rest_framework import routers
from elsewhere import Crud
class Pots(Crud): pass
router = routers.SimpleRouter()
router.register("pots", Pots, "pot")
urlpatterns = router.urls`;
  expect(gapLines(await mapOf(site(urls)))).toEqual([expect.stringContaining("no action of this viewset")]);
});

test.each(['"a.b.pots".rsplit(".", 1)[-1]', '"a.pots".split(".", 1)[1]', '"%(name)s" % {"name": "pots"}'])(
  "a path is spelt by %s",
  async (spelt) => expect(await routesOf(site(`urlpatterns = [path(${spelt}, kiln)]`))).toEqual(["GET /pots"]),
);

test("flask-openapi3, and Strawberry's names where they are not made camel case", async () => {
  const map = await mapOf({
    "app.py": `from flask_openapi3 import APIBlueprint, OpenAPI
api = APIBlueprint("api", __name__, url_prefix="/api")
@api.get("/pots")
def pots(): pass
OpenAPI(__name__).register_api(api)`,
    "schema.py": `import strawberry
from strawberry.schema.config import StrawberryConfig
@strawberry.type
class Query:
    @strawberry.field
    def all_pots(self): pass
strawberry.Schema(query=Query, config=StrawberryConfig(auto_camel_case=False))`,
  });
  expect([routeLines(map), map.entry_points[0].name]).toEqual([["GET /api/pots"], "Query.all_pots"]);
});

test("a list may hold nothing but a splat, and a view be taken from an instance", async () => {
  const urls = `class Site:
    def urls(self): return [path("kiln", Kiln().as_view())]
urlpatterns = [*Site().urls()]`;
  expect(await routesOf(site(urls))).toEqual(["GET /kiln"]);
});

test.each([
  'ENVIRONMENT = environ.Env()\nBASE = ENVIRONMENT.get_value("BASE", default="api/")',
  'env = environ.Env(BASE=(str, "api/"))\nBASE = env("BASE")',
])("django-environ gives a default: %s", async (settings) => {
  const map = await mapOf(site('urlpatterns = [path(settings.BASE + "kiln", kiln)]', `import environ\n${settings}`));
  expect(routeLines(map)).toEqual(["GET /api/kiln"]);
  expect(gapLines(map)).toEqual([expect.stringContaining("the default of BASE")]);
});

test("nested routers take their parent's trailing slash, and number their parameters", async () => {
  const urls = `from rest_framework import mixins, viewsets
from rest_framework_nested import routers
class Top(routers.SimpleRouter): pass
class All(mixins.ListModelMixin, viewsets.GenericViewSet): pass
top = Top(trailing_slash=False)
top.register("a", All, "a")
middle = routers.NestedSimpleRouter(top, "a")
middle.register("b", All, "b")
last = routers.NestedSimpleRouter(middle, "b")
last.register("c", All, "c")
urlpatterns = top.urls + middle.urls + last.urls`;
  expect(await routesOf(site(urls))).toEqual([
    "GET /a",
    "GET /a/<nested_1_pk>/b",
    "GET /a/<nested_1_pk>/b/<nested_2_pk>/c",
  ]);
});

test("a consumer of Channels is a WebSocket unless it serves HTTP", async () => {
  const urls = `from channels.generic.http import AsyncHttpConsumer
class Stream(AsyncHttpConsumer): pass
urlpatterns = [path("stream", Stream.as_asgi())]`;
  expect(await routesOf(site(urls))).toEqual(["ALL /stream"]);
});
