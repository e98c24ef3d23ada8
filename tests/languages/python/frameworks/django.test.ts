// Django, REST framework and django-ninja. real-frameworks.test.ts compares the fixture's URLs with Django's own.
import { describe, expect, test } from "bun:test";
import { readablePaths } from "../../../../lib/languages/python/frameworks/django/regex.ts";
import { matchPath } from "../../../../lib/query/url-match.ts";
import { parsePattern } from "../../../../lib/query/url-pattern.ts";
import { fixture, gapLines, mapOf, routeLines, routesOf } from "../../../support/link.ts";
import { chains } from "./support.ts";

const HEAD = "from django.urls import include, path, re_path\nfrom django.views import View\n";
const PAGE = "class Page(View):\n    def get(self, request): pass\n";
const site = (urls, more = {}) => ({ "settings.py": 'ROOT_URLCONF = "urls"\n', "urls.py": HEAD + urls, ...more });
const VIEWSETS = `from rest_framework import mixins, viewsets
class Shelves(viewsets.ReadOnlyModelViewSet):
    lookup_field = "code"
class Books(mixins.RetrieveModelMixin, viewsets.GenericViewSet): pass
`;

test("each route names its handler, behind middleware, mixins, decorators and permissions", async () => {
  const map = await mapOf(fixture("django"));
  expect(chains(map)).toMatchObject({
    "GET /api/authors": "audit > IsMember > AuthorViewSet",
    "GET /api/books": "audit > IsMember > IsLibrarian > BookViewSet",
    "DELETE /api/books/<isbn>/cover": "audit > IsLibrarian > BookViewSet.remove_cover",
    "POST /api/refresh/": "audit > IsLibrarian > refresh",
    "POST /books/<int:pk>/return/": "audit > login_required > give_back",
    "POST /books/<int:pk>/edit/": "audit > login_required > EditBook",
    "POST /books/new/": "audit > LoginRequiredMixin > NewBook",
    "PATCH /readers/<name>/": "audit > login_required > Reader.patch",
  });
  expect(gapLines(map)).toEqual([expect.stringContaining("the default of LIBRARY_BASE_PATH")]);
});

test("models have their relations, and abstract ones are not listed", async () => {
  const { models } = await mapOf(fixture("django"));
  expect(models.map(({ name }) => name)).toEqual(["Author", "Book", "OverdueBook"]);
  expect(models[0].relations).toEqual([{ name: "mentor", model: "Author", many: false }]);
  expect(models[1].columns).toContainEqual({ name: "isbn", type: "IsbnField" });
  expect(models[1].relations).toEqual([
    { name: "authors", model: "Author", many: true, key: "join" },
    { name: "borrower", model: "User", many: false },
  ]);
});

test("a form, a serializer and a migration are no models", async () => {
  const map = await mapOf({
    "app/forms.py": "from django import forms\nclass A(forms.ModelForm):\n    a = forms.CharField()\n",
    "app/models.py": `from django.db import models\nfrom pydantic import BaseModel, Field\nclass B(BaseModel):\n    a: int = Field(1)\n`,
    "app/migrations/0001_first.py": "from django.db import models\nclass C(models.Model): pass\n",
  });
  expect(map.models).toEqual([]);
});

test.each([
  [String.raw`^users/(?P<pk>\d+)/?$`, ["users/<int:pk>/"], "/users/7"],
  ["^media/(?P<path>.*)$", ["media/<path:path>"], "/media/a/b.png"],
  [String.raw`^robots\.txt\Z`, ["robots.txt"], "/robots.txt"],
  ["^blog/(?:page-(?P<n>[0-9]+)/)?$", ["blog/", "blog/page-<int:n>/"], "/blog/page-2/"],
  [String.raw`^(?:en|nl)/([-\w]+)/([^/)]+)$`, ["en/<arg>/<arg>", "nl/<arg>/<arg>"], "/nl/a/b"],
  ["^(?!api/).*", ["<path:rest>"], "/any/thing"],
  ["^v(?P<version>(1|2))/x{2,3}$", ["v1/<arg>", "v2/<arg>"], "/v2/xx"],
])("the regular expression %s is readable, and matches", (pattern, urls, path) => {
  expect(readablePaths(pattern)).toEqual(urls);
  expect(matchPath(parsePattern(`/${urls.at(-1)}`, { parameters: ["<id>"] }), path, false)).toBeDefined();
});

describe("URL patterns", () => {
  test("survive many conditions, and lists from packages", async () => {
    const added = Array.from(
      { length: 20 },
      (_, n) => `if settings.FLAG:\n    urlpatterns += [path("${n}/", Page.as_view())]\n`,
    );
    const urls = `from django.conf import settings\nfrom toolbar import more\n${PAGE}urlpatterns = []\n${added.join("")}urlpatterns = urlpatterns + more()\n`;
    const map = await mapOf(site(urls));
    expect(map.routes).toHaveLength(20);
    expect(gapLines(map)).toEqual([expect.stringContaining("routes from toolbar are not listed")]);
  });

  test("of a plain function take every method, and those of a package's view have a gap", async () => {
    const map = await mapOf(
      site(
        `from shop import CartView\ndef a(request): pass\nurlpatterns = [path("a", a), path("b", CartView.as_view())]`,
      ),
    );
    expect(routeLines(map)).toEqual(["ALL /a", "ALL /b"]);
    expect(gapLines(map)).toEqual(["urls.py:5 the methods that CartView of shop serves are not known"]);
  });

  test("that nothing includes have an unknown prefix", async () => {
    const list = `${PAGE}urlpatterns = [path("a/", Page.as_view())]\n`;
    const map = await mapOf(site(list, { "extra/urls.py": HEAD + list }));
    expect(routeLines(map)).toEqual(["GET /?/a/", "GET /a/"]);
    expect(gapLines(map)).toEqual([expect.stringContaining("extra/urls.py:5 no code was found that mounts")]);
  });

  test("start beside wsgi.py where no setting names the root", async () => {
    const urls = `${HEAD}${PAGE}urlpatterns = [path("a/", Page.as_view())]\n`;
    expect(await routesOf({ "web/wsgi.py": "", "web/urls.py": urls })).toEqual(["GET /a/"]);
  });

  test.each([
    ["a package's", "from decorator_include import decorator_include\n"],
    [
      "the project's",
      `class Guarded:
    def __init__(self, module, decorators):
        self.module, self.decorators = module, decorators
def decorator_include(decorators, arg):
    module, name, namespace = include(arg)
    return Guarded(module, decorators), name, namespace\n`,
    ],
  ])("may be included through %s wrapper, whose decorators guard them", async (_, wrapper) => {
    const urls = `from auth import staff\n${wrapper}urlpatterns = [path("in/", decorator_include([staff], "inner"))]`;
    const inner = `${HEAD}${PAGE}urlpatterns = [path("a", Page.as_view())]`;
    expect(chains(await mapOf(site(urls, { "inner.py": inner })))).toEqual({ "GET /in/a": "staff > Page.get" });
  });

  test("may include themselves", async () => {
    expect(
      await routesOf(site(`${PAGE}urlpatterns = [path("a", Page.as_view()), path("b/", include("urls"))]`)),
    ).toContain("GET /a");
  });

  test.each([
    ['os.getenv("BASE", "")', "settings.BASE"],
    ['os.environ.get("BASE", "").strip("/")', 'f"{settings.BASE}/" if settings.BASE else ""'],
    ['os.getenv("BASE")', 'settings.BASE or ""'],
    ['env.str("BASE", default="")', 'f"{settings.BASE}"'],
    ['getattr(load(), "BASE", "")', "settings.BASE"],
  ])("under an optional base path, %s, are shown without it", async (setting, prefix) => {
    const urls = `from django.conf import settings\n${PAGE}urlpatterns = [path(${prefix}, include([path("a/", Page.as_view())]))]`;
    const map = await mapOf(site(urls, { "settings.py": `import os\nROOT_URLCONF = "urls"\nBASE = ${setting}\n` }));
    expect(routeLines(map)).toEqual(["GET /a/"]);
    expect(gapLines(map)).toEqual([expect.stringContaining("the default of BASE")]);
  });

  test("may be translated, or lead to a WebSocket", async () => {
    const urls = `from django.conf.urls.i18n import i18n_patterns\nfrom django.utils.translation import gettext_lazy as _\n${PAGE}urlpatterns = i18n_patterns(path(_("about/"), Page.as_view()))`;
    const asgi = `${HEAD}from channels.routing import URLRouter\nfrom channels.consumer import AsyncConsumer\nclass Chat(AsyncConsumer): pass\napp = URLRouter([path("ws/", Chat.as_asgi())])`;
    expect(await routesOf(site(urls, { "asgi.py": asgi }))).toEqual(["GET /<language>/about/", "WS /ws/"]);
  });
});

describe("REST framework's routers", () => {
  test("nest with drf-nested-routers", async () => {
    const urls = `${VIEWSETS}from rest_framework_nested import routers
top = routers.SimpleRouter() if debug() else routers.SimpleRouter()
top.register("shelves", Shelves)
inner = routers.NestedSimpleRouter(top, "shelves", lookup="shelf")
inner.register("books", Books)
urlpatterns = top.urls + inner.urls`;
    expect(await routesOf(site(urls))).toEqual([
      "GET /shelves/",
      "GET /shelves/<code>/",
      "GET /shelves/<shelf_code>/books/<pk>/",
    ]);
  });

  test("nest with drf-extensions", async () => {
    const urls = `${VIEWSETS}from rest_framework_extensions.routers import ExtendedSimpleRouter
top = ExtendedSimpleRouter()
top.register("shelves", Shelves).register("books", Books, "book", parents_query_lookups=["shelf"])
urlpatterns = top.urls`;
    expect(await routesOf(site(urls))).toContain("GET /shelves/<parent_lookup_shelf>/books/<pk>/");
  });

  test("gather viewsets and patterns from every installed application", async () => {
    const urls = `from importlib import import_module
from django.apps import apps
from django.urls import URLPattern
from rest_framework.routers import SimpleRouter
def own_apps():
    for app in apps.get_app_configs():
        if app.name.startswith("own."):
            yield app
router, urlpatterns = SimpleRouter(), []
for app in own_apps():
    module = import_module(f"{app.name}.urls")
    mountpoint = getattr(app, "mountpoint", None)
    if mountpoint:
        urlpatterns.append(path(mountpoint, include(module)))
    if hasattr(module, "api"):
        for entry in module.api:
            if not isinstance(entry, URLPattern):
                router.register(*entry)
urlpatterns += router.urls`;
    const config = (name, more = "") =>
      `from django.apps import AppConfig\nclass Config(AppConfig):\n    name = "${name}"\n    ${more}`;
    const map = await mapOf(
      site(urls, {
        "settings.py": 'ROOT_URLCONF = "urls"\nINSTALLED_APPS = ["django.contrib.auth", "own.a", "own.b.apps.Config"]',
        "own/a/apps.py": config("own.a", 'mountpoint = "a/"'),
        "own/a/urls.py": `${HEAD}${PAGE}urlpatterns = [path("page", Page.as_view())]`,
        "own/b/apps.py": config("own.b"),
        "own/b/urls.py": `${VIEWSETS}api = [("books", Books)]`,
      }),
    );
    expect(routeLines(map)).toEqual(["GET /a/page", "GET /books/<pk>/"]);
  });

  test("are under each version that the settings allow", async () => {
    const urls = `${PAGE}urlpatterns = [re_path(r"^v(?P<version>[0-9]+)/a$", Page.as_view())]`;
    const options =
      '{"DEFAULT_VERSIONING_CLASS": "rest_framework.versioning.URLPathVersioning", "ALLOWED_VERSIONS": ("1", "2")}';
    const settings = `ROOT_URLCONF = "urls"\nREST_FRAMEWORK = ${options}`;
    expect(await routesOf(site(urls, { "settings.py": settings }))).toEqual(["GET /v1/a", "GET /v2/a"]);
    expect(await routesOf(site(urls))).toEqual(["GET /v<int:version>/a"]);
  });

  test("serve a registry that they take from another, which is then not listed again", async () => {
    const urls = `${VIEWSETS}from rest_framework.routers import SimpleRouter
class Loose(SimpleRouter):
    def __init__(self):
        super().__init__()
        self.trailing_slash = ""
part, top = SimpleRouter(), Loose()
part.register("books", Books)
top.registry.extend(part.registry)
urlpatterns = [path("api/", include(top.urls))]`;
    const map = await mapOf(site(urls));
    expect([routeLines(map), map.gaps]).toEqual([["GET /api/books/<pk>"], []]);
  });
});

test("django-ninja: routers by value and by name, and the nearest auth", async () => {
  const api = `from ninja import NinjaAPI, Router
def member(request): pass
api, admin = NinjaAPI(auth=member), Router()
@api.get("/ping", auth=None)
def ping(request): pass
@admin.api_operation(["PUT", "PATCH"], "/{int:id}")
def edit(request, id): pass
api.add_router("/admin/", admin)
api.add_router("events", "events.router")
`;
  const events = 'from ninja import Router\nrouter = Router()\n@router.post("")\ndef create(request): pass\n';
  const map = await mapOf(
    site('from api import api\nurlpatterns = [path("api/", api.urls)]', { "api.py": api, "events.py": events }),
  );
  expect(chains(map)).toEqual({
    "GET /api/ping": "ping",
    "PUT /api/admin/<int:id>": "member > edit",
    "PATCH /api/admin/<int:id>": "member > edit",
    "POST /api/events": "member > create",
  });
});

test("add_to_class adds a field to a model, or is a gap", async () => {
  const map = await mapOf({
    "shop/models.py": "from django.db import models\nclass Pot(models.Model): pass\nclass Shelf(models.Model): pass",
    "shop/patch.py": `from django.db import models
from .models import Pot, Shelf
Pot.add_to_class("size", models.IntegerField())
Pot.add_to_class("shelf", models.ForeignKey(Shelf))
Pot.add_to_class("objects", models.Manager())
Pot.add_to_class(chosen(), models.TextField())`,
  });
  const pot = map.models.find(({ name }) => name === "Pot");
  expect(pot.fields).toEqual(["id", "size", "shelf"]);
  expect(pot.relations).toEqual([{ name: "shelf", model: "Shelf", many: false }]);
  expect(map.gaps.map(({ file, line }) => [file, line])).toEqual([["shop/patch.py", 6]]);
});

test.each([
  ['[path("a/", include("djoser.urls.jwt"))]', "djoser"],
  ['[path("a/", include(allauth.urls))]', "allauth"],
  ['[path("a/", include(("dj_rest_auth.urls", "auth")))]', "dj_rest_auth"],
  ['[path("a/", lambda request: 1)] + packaged', "djoser"],
  ['[path("a/", lambda request: 1)]\nurlpatterns += packaged', "djoser"],
])("a gap names the package behind %s", async (patterns, name) => {
  const urls = `from django.urls import include, path
from djoser.urls import urlpatterns as packaged
import allauth.urls
urlpatterns = ${patterns}`;
  for (const settings of ['ROOT_URLCONF = "urls"', ""]) {
    const { gaps } = await mapOf({ "urls.py": urls, "settings.py": settings });
    expect(gaps.map(({ reason }) => reason)).toEqual([expect.stringContaining(`routes from ${name}`)]);
  }
});
