// PHP: facts, imports, symbols, Laravel, Eloquent, Symfony and Doctrine.
import { describe, expect, test } from "bun:test";
import { fixture, gapLines, handledLines, linked, mapOf, routeLines, routesOf } from "../../support/link.ts";
import { asking, callersIn } from "../../support/symbols.ts";

const GARDEN = fixture("laravel");
const FERRY = fixture("symfony");
const simple = (path) => /\w+(?=\.php$)/.exec(path)[0];

/** An application whose provider runs this code. */
function provided(code, files = {}) {
  const provider = `<?php use Illuminate\\Support\\ServiceProvider;
    class AppProvider extends ServiceProvider { protected $at = 'v1'; function boot() { ${code} } }`;
  return { artisan: "", "app/AppProvider.php": provider, ...files };
}

describe("the garden", () => {
  test("routes come through bootstrap/app.php, settings, groups, resources and included files", async () => {
    const map = await mapOf(GARDEN);
    expect(handledLines(map)).toEqual([
      "GET / - web",
      "GET /api/v2/beds/{bed}/plants PlantController.index api auth:sanctum",
      "PUT /api/v2/plants/{plant} PlantController.update api auth:sanctum",
      "PATCH /api/v2/plants/{plant} PlantController.update api auth:sanctum",
      "POST /api/v2/plants/{plant}/water PlantController.water api can:tend",
      "GET /legal/terms (anonymous) web",
      "GET /staff/plants/all PlantController.index admin",
      "POST /staff/plants/all PlantController.index admin",
      "GET /team/about (anonymous) web",
    ]);
    expect(map.gaps).toEqual([]);
  });

  test("models have the columns that migrations leave, and no default is stored", async () => {
    const { map, sources } = await linked(GARDEN);
    expect(map.models).toMatchObject([
      { name: "Bed", table: "plots", fields: ["dug_at", "plants"], relations: [{ model: "Plant", many: true }] },
      { name: "Plant", table: "plants", fields: ["id", "bed_id", "name", "height", "bed"] },
    ]);
    expect(map.env).toMatchObject([{ name: "WEATHER_KEY", has_default: true }]);
    expect(sources.byPath.get("composer.json").outline.package).toMatchObject({
      scripts: { check: "pint --test && phpunit" },
      devDependencies: { "phpunit/phpunit": "^11.0" },
    });
    expect(JSON.stringify(sources.files)).not.toMatch(/sunflower|fern/);
  });

  test("imports, callers and impact", async () => {
    const { imports } = await mapOf(GARDEN);
    expect(Object.fromEntries(imports.map(({ file, targets }) => [simple(file), targets.map(simple).join()]))).toEqual({
      Bed: "Plant",
      Plant: "Bed",
      PlantController: "Bed,Plant",
      PlantTest: "Plant",
      api: "PlantController",
      web: "pages",
    });
    const callers = await callersIn(GARDEN, "Plant.water");
    expect(callers.map((line) => line.split("#")[1])).toEqual([
      "PlantController.water call",
      "PlantTest.testWaters call",
    ]);
    const { reaches } = await (await asking(GARDEN))("impact", "Plant.water");
    expect([reaches.routes.map(({ method }) => method), reaches.tests.map(simple)]).toEqual([["POST"], ["PlantTest"]]);
  });
});

describe("Laravel", () => {
  const PING = "<?php Route::get('ping', fn () => 1);";

  test.each([
    ["Route::prefix($this->at)->group(base_path('routes/a/ping.php'));", ["GET /v1/ping"]],
    ["$this->loadRoutesFrom(__DIR__.'/../routes/a/ping.php');", ["GET /ping"]],
    [
      "foreach (glob(base_path('routes/*/*.php')) as $f) Route::prefix(basename($f, '.php'))->group($f);",
      ["GET /ping/ping"],
    ],
    [
      "foreach (File::allFiles(base_path('routes')) as $f) Route::prefix('x')->group($f->getPathname());",
      ["GET /x/ping"],
    ],
    [
      "$this->app->router->group(['prefix' => 'x'], function ($router) { require 'routes/a/ping.php'; });",
      ["GET /x/ping"],
    ],
  ])("%s loads a file", async (code, routes) => {
    const map = await mapOf(provided(code, { "routes/a/ping.php": PING }));
    expect([routeLines(map), map.gaps]).toEqual([routes, []]);
  });

  test.each([
    [
      "Route::resource('old-people', C::class)->except(['store', 'update', 'destroy']);",
      [
        "GET /old-people",
        "GET /old-people/create",
        "GET /old-people/{old_person}",
        "GET /old-people/{old_person}/edit",
      ],
    ],
    [
      "Route::apiResources(['a/boxes' => C::class], ['only' => ['show'], 'parameters' => ['boxes' => 'id']]);",
      ["GET /a/boxes/{id}"],
    ],
    [
      "$router = app()->get('router'); $router->prefix('x')->group(fn ($router) => $router->get('a', 'b'));",
      ["GET /x/a"],
    ],
    ["Route::get(implode('/', ['v1', str_replace('_', '-', 'a_b')]), 'c');", ["GET /v1/a-b"]],
    ["collect(['a', 'b'])->each(fn ($at) => Route::get($at, 'c'));", ["GET /a", "GET /b"]],
    ["Route::apiSingleton('me', C::class)->destroyable();", ["DELETE /me", "GET /me", "PATCH /me", "PUT /me"]],
    ["Route::any('{all?}', C::class)->where('all', '.*');", ["ALL /{all:.*}"]],
    [
      "Route::macro('twin', function ($p) { Route::get($p, 'a'); $this->put($p, 'b'); }); Route::prefix('x')->twin('y');",
      ["GET /x/y", "PUT /x/y"],
    ],
  ])("%s", async (code, routes) => {
    expect(await routesOf(provided(code))).toEqual(routes);
  });

  test.each([
    "function __construct() { $this->middleware('auth')->except('index'); }",
    "static function middleware() { return [new \\Illuminate\\Routing\\Controllers\\Middleware('auth', only: ['store'])]; }",
  ])("a controller guards itself with %s", async (code) => {
    const files = {
      "app/AController.php": `<?php class AController { ${code} function index() {} function store() {} }`,
    };
    const map = await mapOf(provided("Route::resource('a', AController::class)->only('index', 'store');", files));
    expect(handledLines(map)).toEqual(["GET /a AController.index", "POST /a AController.store auth"]);
  });

  test.each([
    [{ "routes/lost.php": PING }, ["GET /ping"], "may have a prefix"],
    [provided("Route::prefix(tenant())->get('a', 'b');"), ["GET /?/a"], "known only at run time"],
    [provided("Route::prefix(env('AT', '/x'))->get('a', 'b');"), ["GET /x/a"], "the default of AT"],
    [provided("Route::prefix('a')->webhooks('b');"), [], "macro webhooks"],
    [{ "index.php": "<?php use Slim\\Factory\\AppFactory;" }, [], "uses slim"],
  ])("gap %#", async (files, routes, reason) => {
    const map = await mapOf(files);
    expect([routeLines(map), gapLines(map)]).toEqual([routes, [expect.stringContaining(reason)]]);
  });
});

describe("Symfony", () => {
  test("routes come from attributes, YAML, XML and PHP, under the prefixes of their imports", async () => {
    const { map, sources } = await linked(FERRY);
    expect(handledLines(map)).toEqual([
      "POST /office/refunds/{id:\\d+} TripController.refund IsGranted",
      "PUT /office/refunds/{id:\\d+} TripController.refund IsGranted",
      "GET /old/timetable TripController.show",
      "GET /status TripController.show",
      "ALL /{_locale}/trips.json Listing.list",
      "GET /{_locale}/trips/next/{port?} TripController.show",
      "GET /{_locale}/trips/volgende/{port?} TripController.show",
    ]);
    expect(map.gaps).toEqual([]);
    expect(map.env).toMatchObject([{ name: "FERRY_SEATS" }, { name: "MAILER_DSN", has_default: true }]);
    expect(JSON.stringify(sources.files)).not.toContain("lighthouse");
  });

  test("entities have the mapped fields of their traits", async () => {
    expect((await mapOf(FERRY)).models).toMatchObject([
      {
        name: "Trip",
        table: "crossings",
        fields: ["id", "notes", "returns", "outward"],
        relations: [{ model: "Trip", many: true }, { many: false }],
      },
    ]);
  });

  test("a kernel's own imports count, and YAML is read as loosely as Symfony reads it", async () => {
    const map = await mapOf({
      "src/Kernel.php": `<?php use Symfony\\Component\\Routing\\Loader\\Configurator\\RoutingConfigurator;
        class Kernel { function configureRoutes(RoutingConfigurator $routes) {
          $routes->import($this->getProjectDir().'/config/{more_routes}/*.yaml')->prefix('/k'); } }`,
      "config/more_routes/a.yaml": "a:\n  path: /a\n  defaults: { slug: -, b: 1 }\n",
    });
    expect([routeLines(map), map.gaps]).toEqual([["ALL /k/a"], []]);
  });

  test("a docblock is not read, and a route under one has no known prefix", async () => {
    const map = await mapOf({
      "config/routes.yaml": "a: { resource: ../src }\nb: { resource: '@OtherBundle/routes.xml' }",
      "src/A.php": `<?php use Symfony\\Component\\Routing\\Annotation\\Route;
        /** @Route("/a") */
        class A { #[Route('/b')] function b() {} /** @Route("/c") */ function c() {} }`,
    });
    expect(routeLines(map)).toEqual(["ALL /?/b"]);
    expect(gapLines(map).join()).toMatch(/OtherBundle are not listed.*symfony-docblock-annotations/);
  });
});

test("types come from properties, constructors, containers and traits", async () => {
  const files = {
    "Pump.php":
      "<?php namespace A; trait Runs { function run() {} } class Pump { use Runs; } class Other { function run() {} }",
    "Use.php": `<?php namespace B; use A\\Pump as P;
      class Old { private $pump; function __construct(P $pump) { $this->pump = $pump; } function go() { $this->pump->run(); } }
      class Late { function __construct(private P|null $pump) {} function go() { $this->pump->run(); } }
      function asked() { app(P::class)->run(); }
      function untyped($pump) { $pump->run(); }`,
  };
  expect(await callersIn(files, "Runs.run")).toEqual([
    "Use.php#Late.go call",
    "Use.php#Old.go call",
    "Use.php#asked call",
    "Use.php#untyped call?",
  ]);
});

test("no password is stored from a provider that adds routes", async () => {
  const code =
    "Http::withBasicAuth('admin', 'marmalade'); $password = 'marmalade'; Route::get('a', fn () => 'marmalade');";
  const { map, sources } = await linked(provided(code));
  expect(routeLines(map)).toEqual(["GET /a"]);
  expect(JSON.stringify(sources.files)).not.toContain("marmalade");
});

test("a provider may have any name, and the facade another", async () => {
  const map = await mapOf({
    "app/Providers/Route.php": `<?php namespace App; use Illuminate\\Support\\Facades\\Route as Facade;
      class Route extends Provider { function map() { Facade::prefix('api')->group(base_path('routes/api.php')); } }`,
    "routes/api.php": "<?php Route::get('users/@me', 'a');",
  });
  expect([routeLines(map), map.gaps]).toEqual([["GET /api/users/@me"], []]);
});

test("a prefix comes from a parameter of the container, or from a method that gives a setting", async () => {
  const symfony = {
    "config/services.yaml": "parameters:\n    app.api: '/api'\nservices:\n    app.api: /other",
    "config/routes.yaml": "ping:\n    path: '%app.api%/ping'\n    methods: GET",
  };
  const laravel = provided("Route::prefix(Shop::path())->get('ping', 'a');", {
    "app/Shop.php": "<?php class Shop { static function path() { return config('shop.path'); } }",
    "config/shop.php": "<?php return ['path' => 'api'];",
  });
  expect([await routesOf(symfony), await routesOf(laravel)]).toEqual([["GET /api/ping"], ["GET /api/ping"]]);
});

test("Symfony's PHP route files import folders by namespace, nest collections, and name what is not read", async () => {
  const map = await mapOf({
    "config/routes.php": `<?php use Symfony\\Component\\Routing\\Loader\\Configurator\\RoutingConfigurator;
      return function (RoutingConfigurator $routes) {
        $routes->import(['path' => '../src/', 'namespace' => 'App'], 'attribute')->prefix('/admin');
        $routes->import('api/v1.yaml');
        $routes->collection()->prefix('/x')->collection()->prefix('/y')->add('d', '/d');
      };`,
    "config/api/v1.yaml": "one: { path: /one }",
    "config/routes/old.php": "<?php return new RouteCollection();",
    "src/A.php": "<?php use Symfony\\Component\\Routing\\Attribute\\Route; class A { #[Route('/a')] function a() {} }",
  });
  expect(routeLines(map)).toEqual(["ALL /admin/a", "ALL /x/y/d"]);
  expect(map.gaps.map(({ file }) => file)).toEqual(["config/api/v1.yaml", "config/routes/old.php"]);
});
