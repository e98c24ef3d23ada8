// Code that runs though no call names it: by an event, a name, a convention, loading or inheritance.
import { describe, expect, test } from "bun:test";
import { asking } from "../../support/symbols.ts";

/** Declares a test for each row: a target, and the routes and the base names of the tests that it reaches. */
function reaching(title, files, rows) {
  describe(title, async () => {
    const ask = await asking(files);
    test.each(rows)("%s reaches %p", async (target, expected) => {
      const { reaches, caveats } = await ask("impact", target);
      const tests = reaches.tests.map((path) => path.replace(/.*\//, ""));
      const wide = caveats.some((caveat) => caveat.includes("cannot be told")) ? ["(wide)"] : [];
      const found = [...[...reaches.routes, ...reaches.pages].map(({ url }) => url), ...tests, ...wide];
      expect(found.sort().join(" ")).toBe(expected);
    });
  });
}

const php = (namespace, code) => `<?php\nnamespace ${namespace};\n${code}\n`;
const phpTest = (name, code) => ({
  [`tests/${name}.php`]: php("Tests", `class ${name} extends \\Lib\\TestCase {\n${code}\n}`),
});

reaching(
  "Laravel",
  {
    "composer.json": { require: { "laravel/framework": "^12" } },
    "routes/web.php": `<?php use App\\Beds; use Illuminate\\Support\\Facades\\Route;
      ${["sow", "reap", "dig", "show", "rest"].map((name) => `Route::get('/${name}', [Beds::class, '${name}']);`).join("\n")}`,
    "app/Beds.php": php(
      "App",
      `class Beds {
        function sow(SowRequest $request) { event(new Sown()); }
        function reap() { Jobs\\Thresh::dispatch(); }
        function dig() { $this->authorize('dig-up', 1); }
        function show($bed) { return view('beds.show'); }
        function rest() {}
      }`,
    ),
    "app/Sown.php": php("App", "class Sown {}"),
    "app/Bed.php": php("App", "class Bed { static function depth() {} }"),
    "app/SowRequest.php": php("App", "class SowRequest extends \\Lib\\FormRequest { function rules() {} }"),
    "app/Listeners/Water.php": php(
      "App\\Listeners",
      "use App\\Sown;\nclass Water {\n public function handle(Sown $event) {}\n}",
    ),
    "app/Jobs/Thresh.php": php("App\\Jobs", "class Thresh {\n function handle() {}\n}"),
    "app/Policies/BedPolicy.php": php("App\\Policies", "class BedPolicy {\n public function digUp() {}\n}"),
    "app/Console/Weed.php": php(
      "App\\Console",
      "class Weed {\n protected $signature = 'beds:weed {id}';\n function handle() {}\n}",
    ),
    "app/Fence.php": php("App", "class Fence { function handle() {} }"),
    "app/Providers/Boot.php": php(
      "App\\Providers",
      "class Boot { function boot($app) { $app->push(\\App\\Fence::class); } }",
    ),
    "database/BedFactory.php": php("Database", "class BedFactory {\n function definition() {}\n}"),
    "resources/views/beds/show.blade.php": "<x-soil />",
    "resources/views/components/soil.blade.php": "{{ \\App\\Bed::depth() }}",
    "resources/views/errors/404.blade.php": "@include('errors.frame')",
    "resources/views/errors/frame.blade.php": "Lost",
    ...phpTest("ShowTest", "private $url = '/show';\nfunction testA() { $this->get($this->url); }"),
    ...phpTest("WeedTest", "function testA() { \\App\\Bed::factory(); $this->artisan('beds:weed'); }"),
  },
  [
    ["Water.handle", "/sow"],
    ["SowRequest.rules", "/sow"],
    ["Thresh.handle", "/reap"],
    ["BedPolicy.digUp", "/dig"],
    ["Bed.depth", "/show ShowTest.php"],
    ["resources/views/components/soil.blade.php", "/show ShowTest.php"],
    ["resources/views/errors/frame.blade.php", "(wide) ShowTest.php WeedTest.php"],
    ["Weed.handle", "WeedTest.php"],
    ["BedFactory.definition", "WeedTest.php"],
    ["Fence.handle", "ShowTest.php"],
    ["Boot.boot", "ShowTest.php WeedTest.php"],
  ],
);

reaching(
  "Rails and RSpec",
  {
    Gemfile: 'gem "rails"',
    "config/routes.rb": "Rails.application.routes.draw do\n resources :beds, only: [:index, :new, :update]\nend",
    "app/controllers/beds_controller.rb": `class BedsController < ActionController::Base
      before_action :find_bed, only: :update
      def index; end
      def update
        authorize @bed
      end
      def find_bed; end
    end`,
    "app/policies/bed_policy.rb": "class BedPolicy\n def update?; end\n def destroy?; end\nend",
    "app/helpers/beds_helper.rb": "module BedsHelper\n def bed_badge; end\nend",
    "app/views/beds/index.html.erb": "<%= render @beds %>",
    "app/views/beds/_bed.html.erb": "<%= bed_badge %>",
    "lib/soil.rb": "class Soil\n def self.loam; end\n def self.clay; end\n def self.peat; end\nend",
    "spec/factories/beds.rb":
      "FactoryBot.define do\n factory :bed do\n  soil { Soil.loam }\n end\n factory :pot do\n  soil { Soil.peat }\n end\nend",
    "spec/support/digging.rb": 'RSpec.shared_examples "diggable" do\n it { Soil.clay }\nend',
    "spec/bed_spec.rb": "RSpec.describe 1 do\n it { create(:bed).list.index(1) }\nend",
    "spec/plot_spec.rb": 'RSpec.describe 1 do\n it_behaves_like "diggable"\n it { build :pot }\nend',
    "spec/beds_controller_spec.rb": "RSpec.describe BedsController do\n it { get :index }\nend",
  },
  [
    ["BedsController.index", "/beds beds_controller_spec.rb"],
    ["bed_badge", "/beds beds_controller_spec.rb"],
    ["app/views/beds/_bed.html.erb", "/beds beds_controller_spec.rb"],
    ["find_bed", "/beds/:id /beds/:id"],
    ["BedPolicy.update?", "/beds/:id /beds/:id"],
    ["Soil.loam", "bed_spec.rb"],
    ["Soil.peat", "plot_spec.rb"],
    ["Soil.clay", "plot_spec.rb"],
  ],
);

const pyTest = (name, head, body) => ({ [`tests/test_${name}.py`]: `${head}\ndef test_a():\n  ${body}\n` });

reaching(
  "Django",
  {
    "manage.py": 'import os\nos.environ.setdefault("DJANGO_SETTINGS_MODULE", "site.settings")',
    "site/settings.py": 'ROOT_URLCONF = "site.urls"\nINSTALLED_APPS = ["beds"]\nMIDDLEWARE = ["beds.fence.Fence"]\n',
    "site/urls.py": `from django.urls import path\nfrom beds import views
urlpatterns = [path("sow", views.sow), path("show", views.show), path("count", views.count)]`,
    "beds/__init__.py": "",
    "beds/fence.py": "class Fence:\n  def __call__(self, request): pass\n",
    "beds/models.py": "from django.db import models\nclass Bed(models.Model):\n  def label(self): pass\n",
    "beds/signals.py": `from django.dispatch import Signal, receiver
from .models import Bed
sown = Signal()
@receiver(sown)
def water(**kwargs): pass
def stamp(**kwargs): pass
post_save.connect(stamp, sender=Bed)
def rehearse(): pass
if __name__ == "__main__":
  rehearse()
`,
    "beds/views.py": `from .signals import sown
def sow(request): sown.send(1)
def show(request): return render(request, "beds/show.html", {})
def count(request): return apps.get_model("beds", "Bed").objects.create()
`,
    "beds/templates/beds/show.html": '{% extends "base.html" %}',
    "beds/templates/base.html": "{% load beds %}{{ 1|depth }}",
    "beds/templatetags/beds.py": "@register.filter\ndef depth(value): pass\n",
    "beds/management/commands/weed.py": "class Command(BaseCommand):\n  def handle(self): pass\n",
    "beds/plugins/frost.py": "def warn(): pass\n",
    "tests/conftest.py": "import beds.signals\n",
    ...pyTest("show", "", 'client.get("/show")'),
    ...pyTest("weed", "", 'call_command("weed")'),
  },
  [
    ["water", "/sow"],
    ["stamp", "/count"],
    ["depth", "/show test_show.py"],
    ["beds/templates/base.html", "/show test_show.py"],
    ["Command.handle", "test_weed.py"],
    ["rehearse", ""],
    ["beds/plugins/frost.py", "(wide) test_show.py test_weed.py"],
  ],
);

const java = (name, code, root = "main") => ({
  [`src/${root}/java/a/${name}.java`]: `package a;\nimport org.springframework.web.bind.annotation.*;\n${code}\n`,
});

reaching(
  "Spring and JUnit",
  {
    "pom.xml": "<project><artifactId>a</artifactId></project>",
    ...java(
      "Beds",
      `@RestController class Beds {
        @GetMapping("/sow") void sow() { events.publishEvent(new SownLate()); }
        @GetMapping("/show") String show() { return "beds/show"; }
      }`,
    ),
    ...java("Sown", "class Sown {}"),
    ...java("SownLate", "class SownLate extends Sown {}"),
    ...java(
      "Water",
      "@Component\nclass Water {\n@Async\n@TransactionalEventListener(phase = AFTER)\nvoid on(final Sown event) {}\n}",
    ),
    ...java("Setup", "@Configuration\nclass Setup {\n@Bean\nObject clock() { return null; }\n}"),
    ...java("Soil", "class Soil { static void loam() {} static void clay() {} }"),
    "src/main/resources/templates/beds/show.html": '<p th:replace="~{parts/head :: top}">',
    "src/main/resources/templates/parts/head.html": "",
    ...java("Contract", "abstract class Contract {\n@Test\nvoid digs() { Soil.loam(); }\n}", "test"),
    ...java("Middle", "abstract class Middle extends Contract {}", "test"),
    ...java("PlotTest", "class PlotTest extends Middle {}", "test"),
    ...java("AppTest", "@SpringBootTest\nclass AppTest {\n@Test\nvoid starts() {}\n}", "test"),
  },
  [
    ["Water.on", "/sow"],
    ["src/main/resources/templates/parts/head.html", "/show"],
    ["Soil.loam", "PlotTest.java"],
    ["Setup.clock", "AppTest.java"],
  ],
);

reaching(
  "ASP.NET Core",
  {
    "A.csproj": '<Project Sdk="Microsoft.NET.Sdk.Web"></Project>',
    "Program.cs": "var app = WebApplication.CreateBuilder(args).Build();\napp.MapControllers();",
    "Beds.cs": `using Microsoft.AspNetCore.Mvc;
      public class BedsController : Controller {
        [HttpPost("sow")]
        public object Sow(SowBed command) => mediator.Send(command);
        [HttpGet("show")]
        public object Show() => View();
        [HttpGet("one")]
        public object One() => Soil.Mix(1);
        [HttpGet("two")]
        public object Two() => Soil.Mix(1, 2);
      }`,
    "Sow.cs": `public record SowBed(int Id) : IRequest;
      public class Sowing : IRequestHandler<SowBed> {
        public Task Handle(SowBed request, CancellationToken token) => null;
      }
      public class Rules : AbstractValidator<SowBed> {
        public Rules() {}
      }`,
    "Soil.cs": `public static class Soil {
        public static object Mix(int a) => 1;
        public static object Mix(int a, int b) => Sieve();
        public static object Sieve() => 1;
      }`,
    "Views/Beds/Show.cshtml": '<partial name="_Row" />',
    "Views/Shared/_Row.cshtml": "",
  },
  [
    ["Sowing.Handle", "/sow"],
    ["Rules.Rules", "/sow"],
    ["Views/Shared/_Row.cshtml", "/show"],
    ["Sieve", "/two"],
  ],
);

reaching(
  "emitters, queues and setup files",
  {
    "package.json": { dependencies: { express: "5" }, devDependencies: { vitest: "3" } },
    "work.ts":
      "export function water() {}\nexport function thresh() {}\nexport function list() {}\nexport function reset() {}",
    "bus.ts": `import { water, thresh } from "./work";
      export const bus = new EventEmitter();
      bus.on("bed.sown", () => {
        water();
      });
      export const queue = new Queue("crops");
      new Worker("crops", thresh);`,
    "app.ts": `import express from "express"; import { bus, queue } from "./bus"; import { list } from "./work";
      export const app = express();
      app.get("/sow", () => bus.emit("bed.sown"));
      app.get("/reap", () => queue.add("a"));
      app.get("/list", () => list());
      app.get("/help", () => read("docs/help.md"));`,
    "docs/help.md": "# Help",
    "test/setup.ts": 'import "../app"; import { reset } from "../work";\nbeforeEach(reset);',
    "list.test.ts": 'import { app } from "./app";\nrequest(app).get("/list");',
    "help.test.ts": 'import { app } from "./app";\nrequest(app).get("/help");',
    "sum.test.ts": "",
  },
  [
    ["water", "/sow help.test.ts list.test.ts"],
    ["thresh", "/reap help.test.ts list.test.ts"],
    ["list", "/list list.test.ts"],
    ["reset", "help.test.ts list.test.ts sum.test.ts"],
    ["docs/help.md", "help.test.ts"],
  ],
);

reaching(
  "a client's router",
  {
    "package.json": { dependencies: { vue: "3", "vue-router": "4" } },
    "src/router.ts": `import { createRouter } from "vue-router";
      const routes = [
        { path: "/beds", component: () => import("./Beds.vue") },
        { path: "/pots", component: () => import("./Pots.vue") },
      ];
      export const router = createRouter({ routes });
      router.beforeEach(() => true);`,
    "src/Beds.vue": "<template><p /></template>",
    "src/Pots.vue": '<script setup>\nimport { router } from "./router";\nrouter.push("/beds");\n</script>',
    "e2e/beds.spec.ts": 'import { test } from "@playwright/test";\ntest("a", ({ page }) => page.goto("/beds"));',
  },
  [
    ["src/Beds.vue", "/beds beds.spec.ts"],
    ["src/Pots.vue", "/pots"],
  ],
);

const goTest = (name, head = "") => ({
  [`${name}/${name}_test.go`]: `package ${name}\n${head}\nfunc TestA(t *testing.T) {}\n`,
});

reaching(
  "Go",
  {
    "go.mod": "module example.test/a\n",
    "soil/kinds.go":
      "package soil\nfunc init() { load() }\nfunc load() {}\nvar first, _ = parse()\nfunc parse() (int, error) {}\n",
    "soil/files.go":
      'package soil\nimport "embed"\n//go:embed pages/*.md maps\n// The pages.\nvar files embed.FS\nfunc Open() { files.Open("") }\n',
    "soil/pages/a.md": "",
    "soil/maps/deep/a.bin": "",
    "soil/open_test.go": "package soil\nfunc TestOpen(t *testing.T) { Open() }\n",
    "pots/main_test.go": "package pots\nfunc TestMain(m *testing.M) { prepare() }\nfunc prepare() {}\n",
    ...goTest("soil"),
    ...goTest("beds", 'import _ "example.test/a/soil"'),
    ...goTest("pots"),
  },
  [
    ["load", "beds_test.go open_test.go soil_test.go"],
    ["parse", "beds_test.go open_test.go soil_test.go"],
    ["prepare", "pots_test.go"],
    ["soil/pages/a.md", "open_test.go"],
    ["soil/maps/deep/a.bin", "open_test.go"],
  ],
);

test("a method that only reflection calls selects the tests that spell its name, or else all that have its class", async () => {
  const spec = (text) => `describe 1 do\n Renderer.run(Filters, "${text}")\nend`;
  const ask = await asking({
    "lib/filters.rb": "class Filters\n def shout; end\n def visit_leaf; end\nend",
    "spec/a_spec.rb": spec("a | shout"),
    "spec/b_spec.rb": spec("b"),
  });
  expect((await ask("impact", "shout")).reaches.tests).toEqual(["spec/a_spec.rb"]);
  expect((await ask("impact", "visit_leaf")).reaches.tests).toHaveLength(2);
});

test("a namesake on an unknown receiver reaches only the routes where its class can arrive", async () => {
  const ask = await asking({
    "app.py": `from flask import Flask
app = Flask(__name__)
class Rose:
    def prune(self): pass
class Vine:
    def prune(self): pass
def tend(it): it.prune()
@app.get("/roses")
def roses(): tend(Rose())
@app.get("/vines")
def vines(): tend(Vine())
`,
  });
  expect((await ask("impact", "Rose.prune")).reaches.routes).toMatchObject([{ url: "/roses", possible: true }]);
});
