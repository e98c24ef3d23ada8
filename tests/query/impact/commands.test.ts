// Which files are tests, and the commands that run them. runners.check.ts gives such commands to the real runners.
import { expect, test } from "bun:test";
import { shellLineOf } from "../../../lib/query/impact/commands.ts";
import { limited } from "../../../lib/query/limit.ts";
import { asking } from "../../support/symbols.ts";

/** What a change to every file reaches. */
async function reachesOf(files, options) {
  return await (await asking(files))("impact", "", { files: Object.keys(files), ...options });
}

async function commandsOf(files) {
  const { reaches } = await reachesOf(files);
  return reaches.commands.map(({ cwd, argv }) => `${cwd}: ${argv.join(" ")}`).sort();
}

const IT = 'it("a", () => {});';

test("JavaScript's runner is the one that a test imports, or else its package's", async () => {
  expect(
    await commandsOf({
      "package.json": { devDependencies: { vitest: "3" } },
      "a.test.ts": IT,
      "b.test.ts": 'import { test } from "bun:test";',
      "[id].test.js": 'const test = require("node:test");',
      "e2e/playwright.config.ts": "",
      "e2e/fixtures.ts": 'export { test } from "@playwright/test";',
      "e2e/(shop)/cart.spec.ts": 'import { test } from "../fixtures";',
      "api/package.json": { scripts: { test: "jest", e2e: "jest --config ./test/jest-e2e.json --watch" } },
      "api/src/-a.spec.ts": IT,
      "api/test/app.e2e-spec.ts": IT,
      "old/package.json": { scripts: { test: "tsc -c x && mocha -r ts-node/register 'test/**'" } },
      "old/test/cart.js": IT,
      "old/test/helpers.js": "exports.a = 1;",
      "other/package.json": { scripts: { test: "ava" }, devDependencies: { jest: "1" } },
    }),
  ).toEqual([
    ".: bun test ./b.test.ts",
    ".: node [id].test.js",
    ".: npx --no-install vitest run a.test.ts",
    "api: npx --no-install jest --runTestsByPath --config ./test/jest-e2e.json test/app.e2e-spec.ts",
    "api: npx --no-install jest --runTestsByPath src/-a.spec.ts",
    "e2e: npx --no-install playwright test \\(shop\\)/cart.spec.ts",
    "old: npx --no-install mocha -r ts-node/register test/cart.js",
  ]);
});

test("another runner is started by its package's script, and with no script a caveat names the tests", async () => {
  const files = { "package.json": { scripts: { test: "ava" } }, "a.test.js": IT };
  expect(await commandsOf(files)).toEqual([".: npm test"]);
  const { reaches, caveats } = await reachesOf({ ...files, "package.json": {} });
  expect([reaches.tests, reaches.commands]).toEqual([["a.test.js"], []]);
  expect(caveats).toContain('No command runs "a.test.js", since the test runner is not known.');
});

test("Django's runner takes the tests of a project that has no pytest", async () => {
  expect(
    await commandsOf({
      "site/manage.py": "import django",
      "site/shop/tests.py": "class A(TestCase):\n  def test_a(self): pass\n",
      "lib/pyproject.toml": '[tool.pytest.ini_options]\npython_files = ["check_*.py"]\n',
      "lib/tests/check_a.py": "def test_a(): pass\n",
      "lib/tests/test_data.py": "ROWS = []\n",
      "lib/tests/conftest.py": "",
      "lib/tests/factories.py": "def test_user(): pass\n",
    }),
  ).toEqual(["lib: python -m pytest tests/check_a.py", "site: python manage.py test shop.tests"]);
});

test("Go runs packages, with the tags that a file needs", async () => {
  const file = "package a\nfunc TestA(t *testing.T) {}\n";
  expect(
    await commandsOf({
      "svc/go.mod": "module example.test/svc\n",
      "svc/a_test.go": file,
      "svc/b/a_test.go": file,
      "svc/b/b_test.go": file,
      "svc/c/helpers_test.go": "package c\nfunc open() {}\n",
      "svc/d/a_test.go": `//go:build linux && !short && db\n\n${file}`,
      "svc/testdata/a_test.go": file,
    }),
  ).toEqual(["svc: go test -tags db ./d", "svc: go test . ./b"]);
});

test("Maven and Gradle run a module's concrete classes", async () => {
  const classes = (dir) => ({
    [`${dir}/a/Base.java`]: "package a; abstract class Base { @Test void a() {} }",
    [`${dir}/a/Cart.java`]: "package a; class Cart extends Base {}",
    [`${dir}/a/TestData.java`]: "package a; class TestData {}",
  });
  const pom = (inner) => `<project><artifactId>a</artifactId>${inner}</project>`;
  expect(
    await commandsOf({
      "pom.xml": pom("<modules><module>core</module></modules>"),
      mvnw: "",
      "core/pom.xml": pom(""),
      ...classes("core/src/test/java"),
    }),
  ).toEqual([".: ./mvnw test -pl core -am -Dsurefire.failIfNoSpecifiedTests=false -Dtest=a.Cart"]);
  expect(await commandsOf({ "settings.gradle": "", ...classes("app/src/integrationTest/java") })).toEqual([
    ".: gradle -p app integrationTest --tests a.Cart",
  ]);
});

test("dotnet runs a project's classes", async () => {
  expect(
    await commandsOf({
      "Shop.Tests/Shop.Tests.csproj": "<Project></Project>",
      "Shop.Tests/Cart.cs": "namespace Shop; public class Cart { [Fact] public void A() {} }",
      "Shop.Tests/Till.cs": "namespace Shop; public class Till : Base {}",
      "Shop.Tests/Base.cs": "namespace Shop; public abstract class Base { [TestCase(1)] public void A() {} }",
      "Shop.Tests/Factory.cs": "namespace Shop; public class Factory {}",
    }),
  ).toEqual([
    "Shop.Tests: dotnet test Shop.Tests.csproj --filter FullyQualifiedName~Shop.Cart|FullyQualifiedName~Shop.Till",
  ]);
});

test("Ruby's specs go to RSpec, and a Rails application's tests to Rails", async () => {
  expect(
    await commandsOf({
      Gemfile: "",
      "bin/rails": "",
      "spec/a_spec.rb": "RSpec.describe 1 do\nend",
      "spec/support/b_spec.rb": "RSpec.describe 1 do\nend",
      "test/a_test.rb": "class ATest < ActiveSupport::TestCase\nend",
      "test/interfaces/shared_test.rb": "module SharedTest\nend",
      "test/test_helper.rb": "class Base < Minitest::Test\nend",
    }),
  ).toEqual([".: bundle exec rails test test/a_test.rb", ".: bundle exec rspec spec/a_spec.rb"]);
});

test("an old PHPUnit takes one path, so several classes become a filter", async () => {
  const requiring = (name, version) => ({
    "composer.json": { "require-dev": { [name]: version } },
    "tests/BaseTest.php": "<?php namespace T; abstract class BaseTest { function testA() {} }",
    "tests/u/ATest.php": "<?php namespace T; class ATest extends BaseTest {}",
    "tests/u/BTest.php": "<?php namespace T; class BTest extends BaseTest {}",
  });
  expect(await commandsOf(requiring("phpunit/phpunit", "^9.6 || ^11"))).toEqual([
    ".: vendor/bin/phpunit --filter /^(?:T\\\\ATest|T\\\\BTest)::/ tests/u",
  ]);
  const both = "tests/u/ATest.php tests/u/BTest.php";
  expect(await commandsOf(requiring("phpunit/phpunit", "^11.5"))).toEqual([`.: vendor/bin/phpunit ${both}`]);
  expect(await commandsOf(requiring("pestphp/pest", "^3"))).toEqual([`.: vendor/bin/pest ${both}`]);
});

test("a Rust file is a test only where one of its tests is reached", async () => {
  const ask = await asking({
    "Cargo.toml": '[package]\nname = "tide"\n',
    "src/lib.rs":
      "pub fn high() {}\npub fn low() {}\n#[cfg(test)]\nmod tests {\n#[test]\nfn a() { super::high(); }\n}\n",
    "tests/low.rs": "#[test]\nfn a() { tide::low(); }\n",
  });
  expect((await ask("impact", "high")).reaches.commands).toEqual([
    { runner: "cargo", cwd: ".", argv: ["cargo", "test", "--lib"] },
  ]);
  expect((await ask("impact", "low")).reaches).toMatchObject({
    tests: ["tests/low.rs"],
    commands: [{ argv: ["cargo", "test", "--test=low"] }],
  });
});

test("a test that only a possible use leads to is marked, and --certain leaves it out", async () => {
  const ask = await asking({
    "package.json": { devDependencies: { vitest: "3" } },
    "a.ts": "export class Circle { area() {} }\nexport const measure = (shape) => shape.area();",
    "sure.test.ts": 'import { Circle } from "./a";\nnew Circle().area();',
    "maybe.test.ts": 'import { Circle, measure } from "./a";\nmeasure(new Circle());',
  });
  const all = await ask("impact", "area");
  expect(all.reaches).toMatchObject({ tests: ["sure.test.ts", "maybe.test.ts"], possible_tests: ["maybe.test.ts"] });
  expect(all.lines).toContain("maybe.test.ts  (possible)");
  const { reaches, matches } = await ask("impact", "area", { certain: true });
  expect([reaches.tests, reaches.possible_tests, reaches.commands[0].argv.at(-1)]).toEqual([
    ["sure.test.ts"],
    [],
    "sure.test.ts",
  ]);
  expect(matches.map(({ id }) => id)).toEqual(["sure.test.ts"]);
});

test("a line for the shell keeps odd names as text, and a limit does not cut a command", () => {
  const command = { runner: "a", cwd: "-it's", argv: ["run", "$(b) c"] };
  expect(shellLineOf(command)).toBe("(cd './-it'\\''s' && run '$(b) c') </dev/null");
  expect(limited({ commands: [command] }, 1).commands).toEqual([command]);
});
