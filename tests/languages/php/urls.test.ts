import { expect, test } from "bun:test";
import { routesOf } from "../../support/link.ts";

test("Symfony's defaults and requirements count wherever they are written", async () => {
  const routes = await routesOf({
    "config/routes.yaml": `all:\n  resource: routing.controllers
feed:\n  path: /feed/{kind}/{page}\n  methods: GET\n  defaults: {page: 1}\n  requirements: {kind: atom|rss}`,
    "src/Controller/Kiln.php": `<?php
use Symfony\\Component\\Routing\\Attribute\\Route;
#[Route('/{lang}', requirements: ['lang' => 'en|de'], defaults: ['lang' => 'en'], methods: 'GET')]
class Kiln {
  #[Route('/a/{year}/{month}')] public function a(int $year = 1, ?int $month = null) {}
  #[Route('/b/{year}/{month}')] public function b(int $month, int $year = 1) {}
  #[Route('/c/{!page}')] public function c(int $page = 1) {}
  #[Route('/d/{path}', requirements: ['path' => '.+'], defaults: ['path' => ''])] public function d() {}
}`,
  });
  expect(routes).toEqual([
    "GET /feed/{kind:atom|rss}/{page?}",
    "GET /{lang:en|de}/a/{year?}/{month?}",
    "GET /{lang:en|de}/b/{year}/{month}",
    "GET /{lang:en|de}/c/{page}",
    "GET /{lang:en|de}/d/{path...}",
  ]);
});

test("Laravel's resources take the application's own words", async () => {
  const web = `<?php
Route::resourceVerbs(['edit' => 'editar']);
Route::resourceParameters(['hornos' => 'id']);
Route::resource('hornos', Kiln::class)->only('create', 'edit');`;
  expect(await routesOf({ "routes/web.php": web })).toEqual(["GET /hornos/create", "GET /hornos/{id}/editar"]);
});
