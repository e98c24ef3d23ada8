import { describe, expect, test } from "bun:test";
import { diffMarkdown } from "../../../lib/check/diff/report.ts";
import { checkMarkdown } from "../../../lib/check/formats/markdown.ts";
import { check, diff } from "../../../scripts/index.ts";
import { nextAuthCallback, restFramework, springInterceptors } from "../../query/access/idioms/list.ts";
import { accessIn } from "../../query/access/support.ts";
import { edited, findingsOf } from "../../support/check.ts";
import { repository, write } from "../../support/project.ts";

const said = async (...change) =>
  (await findingsOf(...change)).flatMap(({ rule, file, line, message }) =>
    /^(?:route-opened|guard-changed)$/.test(rule) ? `${file}:${line} ${message}` : [],
  );

const EXPRESS = {
  "package.json": { dependencies: { express: "5" } },
  "session.js":
    "export function demand(req, res, next) {\n  if (!req.user) return res.sendStatus(401);\n  next();\n}\n",
  "auth.js": `import { demand } from "./session.js";
export function signedIn(req, res, next) { return demand(req, res, next); }
export const role = (name) => (req, res, next) => (req.user?.role === name ? next() : res.sendStatus(403));
`,
  "app.js": `import express from "express";
import { role, signedIn } from "./auth.js";
const app = express();
function list(req, res) { res.json([]); }
app.get("/orders", signedIn, list);
app.delete("/orders/:id", signedIn, role("admin"), (req, res) => res.end());
app.get("/health", (req, res) => res.end());
app.listen(1);
`,
};
const UNGUARDED = { "app.js": ["signedIn, list", "list"] };

describe("in Express", () => {
  test.each([
    [
      "the only guard is removed",
      UNGUARDED,
      [
        "app.js:5 `GET /orders` was protected by `signedIn`, and is now public.",
        "app.js:5 `signedIn` no longer guards `GET /orders`.",
      ],
    ],
    [
      "a guard is given another argument",
      { "app.js": ['"admin"', '"member"'] },
      ["app.js:6 `role(admin)` has become `role(member)` on `DELETE /orders/:id`."],
    ],
    [
      "what a guard calls in another file stops refusing",
      { "session.js": [/ {2}if.*\n/, ""] },
      ["app.js:5 `GET /orders` was protected by `signedIn`, and is now public."],
    ],
    [
      "a route is added, and only a public one is told",
      { "app.js": ["app.listen", 'app.get("/a", signedIn, list);\napp.get("/b", list);\napp.listen'] },
      ["app.js:9 `GET /b` is new, and public."],
    ],
    [
      "a route moves, and leaves its guard",
      { "app.js": ['"/orders", signedIn', '"/all"'] },
      ["app.js:5 `GET /all` was protected by `signedIn`, and is now public."],
    ],
    ["a guard is renamed", { "app.js": [/signedIn/g, "loggedIn"], "auth.js": ["signedIn", "loggedIn"] }, []],
    ["a guard is added", { "app.js": ['"/health",', '"/health", signedIn,'] }, []],
  ])("%s", async (_, edits, wanted) => {
    expect(await said(EXPRESS, edits)).toEqual(wanted);
  });

  test("a URL that is declared twice is compared in order", async () => {
    const twice = edited(EXPRESS, { "app.js": ["app.listen", 'app.get("/orders", role("clerk"), list);\napp.listen'] });
    expect(await said(twice, { "app.js": ["listen(1)", "listen(2)"] })).toEqual([]);
  });

  test("the comment and the diff show the access that changed", async () => {
    const root = repository(EXPRESS);
    write(root, edited(EXPRESS, UNGUARDED));
    const row = "! GET /orders  protected -> public";
    expect(checkMarkdown(await check({ root }))).toContain(row);
    expect(diffMarkdown(await diff({ root, ref: "HEAD", impact: true }), "HEAD")).toContain(row);
  });
});

test("a guard that a base controller loses is one finding", async () => {
  const files = {
    Gemfile: 'gem "rails"\ngem "devise"\n',
    "config/routes.rb": "Rails.application.routes.draw do\n  resources :orders, only: %i[index show]\nend\n",
    "app/controllers/application_controller.rb":
      "class ApplicationController < ActionController::Base\n  before_action :authenticate_user!\nend\n",
    "app/controllers/orders_controller.rb":
      "class OrdersController < ApplicationController\n  def index; end\n  def show; end\nend\n",
  };
  const findings = await findingsOf(files, { "app/controllers/application_controller.rb": [/ {2}before.*\n/, ""] });
  expect(findings.map(({ rule }) => rule)).toEqual(["route-opened", "route-opened", "guard-changed"]);
  expect(findings[2]).toMatchObject({
    message: "`authenticate_user!` no longer guards `GET /orders` and 1 more route.",
    cause: { file: "app/controllers/application_controller.rb", line: 2 },
  });
  // Routes whose controller is gone are broken, and not open.
  expect(await said(files, { "app/controllers/orders_controller.rb": null })).toEqual([]);
});

test("Spring's filter chain opens a route in a file that nothing imports", async () => {
  const files = {
    "pom.xml":
      "<project><dependencies><dependency><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-security</artifactId></dependency></dependencies></project>",
    "src/main/java/a/Orders.java": `package a;
import org.springframework.web.bind.annotation.*;
@RestController class Orders {
  @GetMapping("/users") String users() { return ""; }
  @GetMapping("/orders") String orders() { return ""; }
}`,
    "src/main/java/b/Security.java": `package b;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
@Configuration class Security {
  @Bean SecurityFilterChain chain(HttpSecurity http) {
    return http.authorizeHttpRequests(all -> all.requestMatchers("/health").permitAll().anyRequest().authenticated()).build();
  }
}`,
  };
  const [opened] = await findingsOf(files, { "src/main/java/b/Security.java": ['"/health"', '"/health", "/orders"'] });
  expect(opened).toMatchObject({ rule: "route-opened", line: 5, cause: { file: "src/main/java/b/Security.java" } });
});

describe("a helper opens a route, whatever its words", () => {
  const opened = ["app.js:4 `GET /orders` was protected by `gate`, and is now public."];
  const files = {
    "package.json": { dependencies: { express: "5" } },
    "app.js": `import express from "express";
import { gate } from "./a.js";
const app = express();
app.get("/orders", gate, (req, res) => res.end());
app.listen(1);
`,
    "a.js": `import { b } from "./b.js";
export function gate(req, res, next) { if (!b(req.user)) return res.sendStatus(401); next(); }
`,
    "b.js": 'import { c } from "./c.js";\nexport const b = (x) => c(x);\n',
    "c.js": 'import { d } from "./d.js";\nexport const c = (x) => d(x);\n',
    "d.js": 'import { e, LAX } from "./e.js";\nexport const d = (x) => LAX.includes("all") || e(x);\n',
    "e.js": 'export const LAX = ["some"];\nexport function e(x) {\n  return x != null;\n}\n',
  };

  test.each([
    ["a function five imports away", ["x != null", "true"], opened],
    ["a constant", ['"some"', '"all"'], opened],
    ["an edit that changes no verdict", ["x != null", "Boolean(x)"], []],
  ])("%s", async (_, edit, wanted) => {
    expect(await said(files, { "e.js": edit })).toEqual(wanted);
  });

  test.each([
    ["by name", 'export { strict as b } from "./checks.js";\n'],
    ["as a whole", 'export * from "./strict.js";\n'],
  ])("a barrel that passes another on %s", async (_, barrel) => {
    const helpers = {
      "b.js": barrel,
      "checks.js": 'export { b as strict } from "./strict.js";\nexport { b as lax } from "./lax.js";\n',
      "strict.js": "export const b = (x) => x != null;\n",
      "lax.js": "export const b = (x) => true;\n",
    };
    expect(await said({ ...files, ...helpers }, { "b.js": ["strict", "lax"] })).toEqual(opened);
  });

  test("one that only a handler calls", async () => {
    const handler = {
      "app.js": files["app.js"].replace(
        "gate, (req, res) => res.end()",
        "(req, res) => gate(req, res, () => res.end())",
      ),
    };
    expect(await said({ ...files, ...handler }, { "b.js": ["c(x)", "true"] })).toEqual([
      expect.stringContaining("`GET /orders` was protected by `gate`, and is now public."),
    ]);
  });

  test("behind an interceptor, which no route names", async () => {
    const spring = {
      "pom.xml": "<project></project>",
      "src/main/java/a/Orders.java": `package a;
import org.springframework.web.bind.annotation.*;
@RestController class Orders {
  @GetMapping("/news") String news() { return ""; }
  @GetMapping("/orders") String orders() { return ""; }
}`,
      "src/main/java/b/Web.java": `package b;
@Configuration class Web implements WebMvcConfigurer {
  public void addInterceptors(InterceptorRegistry registry) {
    registry.addInterceptor(new Gate()).addPathPatterns("/orders/**");
  }
}`,
      "src/main/java/b/Gate.java": `package b;
class Gate implements HandlerInterceptor {
  public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
    return Checks.present(request.getHeader("Authorization"));
  }
}`,
      "src/main/java/b/Checks.java":
        "package b;\nclass Checks {\n  static boolean present(String x) { return x != null; }\n}",
    };
    expect(await said(spring, { "src/main/java/b/Checks.java": ["x != null", "true"] })).toEqual([
      "src/main/java/a/Orders.java:5 `GET /orders` was protected by `Gate`, and is now public.",
    ]);
  });
});

describe("what lies before many routes opens one", () => {
  const urlsOpened = async (...change) => (await said(...change)).map((message) => /`(.*?)`/.exec(message)[1]);

  test("an interceptor that leaves out the first of the routes under its path", async () => {
    const edit = ['StringUtils.isBlank(request.getHeader("token"))', "false"];
    expect(await urlsOpened(springInterceptors, { "src/main/java/shop/Gate.java": edit })).toEqual(["GET /area/shut"]);
  });

  test("the callback of a middleware that is only passed on", async () => {
    const edit = ["!!auth?.user", "true"];
    expect(await urlsOpened(nextAuthCallback, { "auth.config.ts": edit })).toEqual(["GET /api/shut"]);
  });

  test("a list in Django's settings, which nothing imports", async () => {
    const edit = ['r"^/area/open"', 'r"^/area/"'];
    expect(await urlsOpened(restFramework, { "shop/settings.py": edit })).toEqual(["ALL /area/shut"]);
  });

  test("an interceptor that runs the changed helper for one route only", async () => {
    const urls = ["/area/a", "/area/b", "/area/c"];
    const files = {
      "pom.xml": "<project></project>",
      "src/main/java/a/Area.java": `package a;
import org.springframework.web.bind.annotation.*;
@RestController class Area {
${urls.map((url) => `  @GetMapping("${url}") String ${url.at(-1)}() { return ""; }`).join("\n")}
}`,
      "src/main/java/b/Web.java": `package b;
@Configuration class Web implements WebMvcConfigurer {
  public void addInterceptors(InterceptorRegistry registry) { registry.addInterceptor(new Gate()); }
}`,
      "src/main/java/b/Gate.java": `package b;
class Gate implements HandlerInterceptor {
  public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
    if (!request.getRequestURI().equals("/area/b")) return true;
    return Checks.present(request.getHeader("Authorization"));
  }
}`,
      "src/main/java/b/Checks.java":
        "package b;\nclass Checks {\n  static boolean present(String x) { return x != null; }\n}",
    };
    expect(await urlsOpened(files, { "src/main/java/b/Checks.java": ["x != null", "true"] })).toEqual(["GET /area/b"]);
  });

  test("a fallback policy in a file that declares a route too", async () => {
    const files = {
      "src/App.csproj": '<Project Sdk="Microsoft.NET.Sdk.Web"></Project>',
      "src/Program.cs": `var builder = WebApplication.CreateBuilder(args);
builder.Services.AddAuthorization(all => { all.FallbackPolicy = all.DefaultPolicy; });
var app = builder.Build();
app.MapGet("/zone", () => "").AllowAnonymous();
app.MapGet("/about", () => "").AllowAnonymous();
app.MapControllers();`,
      "src/Orders.cs":
        '[ApiController] public class OrdersController : ControllerBase {\n  [HttpGet("/orders")] public string All() => "";\n}',
    };
    expect(await urlsOpened(files, { "src/Program.cs": [/builder.Services.*/, ""] })).toContain("GET /orders");
  });
});

describe("in Django", () => {
  const files = {
    "requirements.txt": "django\ndjangorestframework\n",
    "shop/settings.py": `ROOT_URLCONF = "shop.urls"
MIDDLEWARE = ["shop.gate.Gate"]
MEMBERS_ONLY = ["/area/"]
REST_FRAMEWORK = {"DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"]}
`,
    "shop/gate.py": `from django.conf import settings
from django.shortcuts import redirect
class Gate:
    def __init__(self, get_response):
        self.get_response = get_response
    def __call__(self, request):
        if any(request.path.startswith(each) for each in getattr(settings, "MEMBERS_ONLY", [])):
            if not request.user.is_authenticated:
                return redirect(settings.LOGIN_URL)
        return self.get_response(request)
`,
    "shop/views.py":
      "from rest_framework.views import APIView\nclass Api(APIView):\n    def get(self, request): pass\ndef area(request): pass\n",
    "shop/urls.py":
      'from django.urls import path\nfrom . import views\nurlpatterns = [path("api", views.Api.as_view()), path("area/x", views.area)]\n',
  };
  const area = "shop/urls.py:3 `ALL /area/x` was protected by `Gate`, and is now public.";

  test.each([
    ["MEMBERS_ONLY", area],
    ["MIDDLEWARE", area],
    ["REST_FRAMEWORK", "shop/urls.py:3 `GET /api` was protected by `IsAuthenticated`, and is now public."],
  ])("the setting %s is deleted", async (name, wanted) => {
    expect((await said(files, { "shop/settings.py": [new RegExp(`${name}.*`), ""] }))[0]).toBe(wanted);
  });

  test.each([
    ["shop/gate.py", ["is_authenticated:", "is_authenticated"], "`ALL /area/x`"],
    ["shop/settings.py", ['Gate"]', 'Gate"'], "`GET /api` and 1 more route"],
  ])("%s no longer parses", async (path, edit, routes) => {
    expect(await said(files, { [path]: edit })).toEqual([
      expect.stringMatching(`^${path}:\\d Since this file does not parse, nothing is known to protect ${routes}.$`),
    ]);
  });
});

test("a guard's helper that no longer parses is one finding, and its routes are not taken to be public", async () => {
  const edit = { "session.js": ["{", "{{"] };
  expect(await said(EXPRESS, edit)).toEqual([
    "session.js:4 Since this file does not parse, nothing is known to protect `GET /orders`.",
  ]);
  const accessOf = async (edits) =>
    (await accessIn(edited(EXPRESS, edits))).find(({ url }) => url === "/orders").access;
  expect([await accessOf(edit), await accessOf({ "auth.js": ["=>", "=> }"] })]).toEqual(["unknown", "unknown"]);
});

test.each(["auth.signedIn, orders.list", "[auth.signedIn, orders.list]"])(
  "in `%s`, the guard is not taken for a handler that is gone",
  async (chain) => {
    const files = {
      "package.json": { dependencies: { express: "5" } },
      "orders.js": "exports.list = (req, res) => res.json([]);\n",
      "auth.js": "exports.signedIn = (req, res, next) => (req.user ? next() : res.sendStatus(401));\n",
      "app.js": `const app = require("express")();
const auth = require("./auth");
const orders = require("./orders");
app.get("/orders", ${chain});
app.listen(1);
`,
    };
    const edits = { "orders.js": ["exports.list", "exports.listAll"] };
    expect((await findingsOf(files, edits)).map(({ rule }) => rule)).toEqual(["missing-symbol"]);
    expect(await accessIn(edited(files, edits))).toMatchObject([
      { handled_by: { name: "orders.list" }, guarded_by: [{ name: "signedIn" }] },
    ]);
  },
);
