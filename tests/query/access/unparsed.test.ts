import { expect, test } from "bun:test";
import * as served from "./served/list.ts";
import { accessIn } from "./support.ts";

const keyOf = ({ method, url }) => `${method} ${url}`;
const SOURCE = /\.(?:py|js|go|rb|php|cs)$/;

test.each(Object.entries(served))("%s: a syntax error in any file makes no route public", async (_, { files }) => {
  const shut = new Set((await accessIn(files)).filter(({ access }) => access === "protected").map(keyOf));
  expect(shut.size).toBeGreaterThan(0);
  const opened = [];
  for (const [path, text] of Object.entries(files).filter(([path]) => SOURCE.test(path))) {
    const routes = await accessIn({ ...files, [path]: text.replace(/[([{]|$/, '$& ( [ "') });
    for (const route of routes)
      if (route.access === "public" && shut.has(keyOf(route))) opened.push(`${path}: ${keyOf(route)}`);
  }
  expect(opened).toEqual([]);
});

const SITE = {
  "requirements.txt": "django\n",
  "site/settings.py": 'ROOT_URLCONF = "site.urls"\nMIDDLEWARE = []\n',
  "site/urls.py": `from django.urls import path
def news(request):
    return "news"
urlpatterns = [path("news/", news)]
`,
};

test("the answer names the file that does not parse", async () => {
  const settings = `${SITE["site/settings.py"]}MIDDLEWARE += "site.gate.Gate"]\n`;
  expect(await accessIn({ ...SITE, "site/settings.py": settings })).toMatchObject([
    {
      access: "unknown",
      undecided: [{ file: "site/settings.py", line: 3, reason: "does not parse, and may hold a guard" }],
    },
  ]);
});

test("an error in a test, in another language or in code that guards nothing leaves a route public", async () => {
  const broken = { "tests/test_login.py": "def login(:\n", "web/login.js": "login(;", "site/sums.py": "def add(:\n" };
  expect(await accessIn({ ...SITE, ...broken })).toMatchObject([{ access: "public" }]);
});

test("Symfony's rules are not trusted while their YAML does not parse", async () => {
  const routes = await accessIn({
    "composer.json": { require: { "symfony/framework-bundle": "7" } },
    "config/packages/security.yaml":
      'security:\n  firewalls: "{\n  access_control:\n    - { path: ^/, roles: ROLE_USER }\n',
    "src/Controller/News.php": `<?php
namespace App\\Controller;
use Symfony\\Component\\Routing\\Attribute\\Route;
class News { #[Route('/news')] public function list() { return 1; } }`,
  });
  expect(routes).toMatchObject([{ access: "unknown" }]);
});
