// C#: facts, imports, symbols, ASP.NET and Entity Framework.
import { describe, expect, test } from "bun:test";
import { fixture, gapLines, handledLines, linked, mapOf, routeLines, routesOf } from "../../support/link.ts";
import { asking, callersIn } from "../../support/symbols.ts";

const LIBRARY = fixture("csharp");
const START = "var app = WebApplication.CreateBuilder(args).Build();\n";
const simple = (path) => /\w+(?=\.cs$)/.exec(path)[0];
const within = (lines) => lines.map((line) => line.replace(/^.*#/, ""));

describe("the library", () => {
  test("routes come through groups, conventions, a base class, an attribute of its own and versions", async () => {
    const map = await mapOf(LIBRARY);
    expect(handledLines(map)).toEqual([
      "ALL / HomeController.Index",
      "ALL /Home HomeController.Index",
      "POST /Home/Contact/{id?} HomeController.Contact",
      "ALL /Home/Index/{id?} HomeController.Index",
      "GET /api/loans/rules (anonymous)",
      "POST /api/loans/{bookId:int} LoanEndpoints.Lend RequireAuthorization",
      "GET /api/v1/Books/{id:int} ShelfController.Read Authorize",
      "PUT /api/v2/Books/Renew BooksController.RenewAsync Authorize",
      "GET /api/v2/Books/{id:int} ShelfController.Read Authorize",
      "GET /covers/{**file} BooksController.Covers",
      "GET /ping (anonymous)",
    ]);
    expect(map.gaps).toEqual([]);
  });

  test("models, variables and projects", async () => {
    const { map, sources } = await linked(LIBRARY);
    expect(map.models).toMatchObject([
      {
        name: "Book",
        table: "volumes",
        fields: ["Id", "Author", "IsOut"],
        relations: [{ model: "Author", many: false }],
      },
      { name: "Author", table: "writers", fields: ["Id", "Books"], relations: [{ model: "Book", many: true }] },
    ]);
    expect(map.env).toMatchObject([{ name: "LIBRARY_REGION", has_default: true }]);
    expect(sources.having("package").map(({ outline }) => outline.package)).toMatchObject([
      { name: "Library.Data", dependencies: { "Microsoft.EntityFrameworkCore": "9.0.0" } },
      {
        description: "Lends books",
        dependencies: { "Library.Data": "" },
        devDependencies: { "StyleCop.Analyzers": "1.1.0" },
      },
    ]);
  });

  test("global usings and extension methods lead to the files that are used", async () => {
    const { imports } = await mapOf(LIBRARY);
    expect(Object.fromEntries(imports.map(({ file, targets }) => [simple(file), targets.map(simple).join()]))).toEqual({
      BookTests: "Book",
      BooksController: "Book,Catalogue,ShelfController",
      Catalogue: "Book",
      LoanEndpoints: "Catalogue",
      Program: "LoanEndpoints",
    });
  });

  test("callers, impact, and URLs that must meet a constraint", async () => {
    expect(within(await callersIn(LIBRARY, "Book.Lend"))).toEqual([
      "BookTests.Lends call",
      "BooksController.RenewAsync call",
      "LoanEndpoints.Lend call",
    ]);
    expect(await callersIn(LIBRARY, "Author.Lend")).toEqual([]);
    expect(within(await callersIn(LIBRARY, "Library.Data/Book.cs#Author"))).toEqual(["Book.Author type"]);
    expect(await callersIn(LIBRARY, "MapLoans")).toEqual([expect.stringMatching(/ call$/)]);
    const ask = await asking(LIBRARY);
    const { reaches } = await ask("impact", "Book.Lend");
    expect(reaches.routes.map(({ method }) => method).sort()).toEqual(["POST", "PUT"]);
    expect(reaches.tests.map(simple)).toEqual(["BookTests"]);
    const served = async (url) => (await ask("route", `GET ${url}`)).matches.length;
    expect(await Promise.all(["/api/v1/books/7", "/api/v1/books/x", "/covers/a/b.png"].map(served))).toEqual([1, 0, 1]);
  });
});

describe("controllers", () => {
  test.each([
    ['[Route("a"), Route("b")] public class X : Controller { [HttpGet] public void M() {} }', ["GET /a", "GET /b"]],
    ['public class X : Controller { [Route("a"), HttpGet, HttpPost] public void M() {} }', ["GET /a", "POST /a"]],
    ['[Route("a")] public class X : Controller { [HttpGet("b"), HttpPut] public void M() {} }', ["GET /a/b", "PUT /a"]],
    [
      'public class X : Controller { [AcceptVerbs("GET", "HEAD", Route = "a")] public void M() {} }',
      ["GET /a", "HEAD /a"],
    ],
    [
      '[Area("Z"), Route("[area]/[action]")] public class X : Controller { [ActionName("N")] public void M() {} }',
      ["ALL /Z/N"],
    ],
    [
      '[RoutePrefix("a")] public class X : ApiController { [HttpGet, Route(nameof(M))] public void M() {} }',
      ["GET /a/M"],
    ],
    ['[Route("a")] public class X : Controller { /* [HttpGet("b")] */ void M() {} public static void N() {} }', []],
  ])("%s", async (code, routes) => {
    expect(await routesOf({ "X.cs": code })).toEqual(routes);
  });

  test("an attribute may compute its template and its methods", async () => {
    const code = `class PeekAttribute : Attribute, IRouteTemplateProvider, IActionHttpMethodProvider {
        public PeekAttribute(int version) { Template = $"v{version}/{Paths.Peek}"; }
        public string Template { get; }
        public IEnumerable<string> HttpMethods => new[] { "HEAD" };
      }
      public class XController : Controller { [Peek(3)] public void M() {} }`;
    expect(await routesOf({ "X.cs": code, "Paths.cs": 'class Paths { public const string Peek = "peek"; }' })).toEqual([
      "HEAD /v3/peek",
    ]);
  });

  test("the parts of a partial class are one controller", async () => {
    const files = {
      "A.cs": 'partial class XController { [HttpGet("a")] public void M(int id) {} }',
      "B.cs":
        '[Route("x")] public partial class XController : Controller { [HttpPost("b")] public void M(Form form) {} }',
    };
    expect(await routesOf(files)).toEqual(["GET /x/a", "POST /x/b"]);
  });

  test("an application's options apply to the projects that it refers to, and to no other", async () => {
    const controller =
      '[Route("[controller]/{Id}")] public class BigBoxController : Controller { [HttpGet] public void M() {} }';
    const files = {
      "Host/Host.csproj": '<Project><ItemGroup><ProjectReference Include="../A/A.csproj" /></ItemGroup></Project>',
      "Host/Program.cs": `${START}app.MapGroup("v").MapControllers();
        services.AddMvc(o => o.Conventions.Add(new RouteTokenTransformerConvention(new Slugify())));`,
      "A/A.csproj": "<Project />",
      "A/C.cs": `namespace A; ${controller}`,
      "B/B.csproj": "<Project />",
      "B/C.cs": `namespace B; ${controller}`,
    };
    expect(await routesOf(files)).toEqual(["GET /BigBox/{Id}", "GET /v/big-box/{Id}"]);
  });
});

describe("minimal APIs", () => {
  test.each([
    [
      "an assembly's types",
      `foreach (var type in typeof(Program).Assembly.GetTypes().Where(t => t.IsAssignableTo(typeof(IPart))))
         if (Activator.CreateInstance(type) is IPart part) part.Add(app.MapGroup($"/{type.Name.ToLower()}"));`,
    ],
    [
      "a method's name",
      `foreach (var type in assembly.ExportedTypes) {
         var at = type.GetProperty("Prefix")?.GetValue(null) as string ?? "pens/";
         type.GetMethod(nameof(IPart.Add))!.Invoke(null, [app.MapGroup(at)]); }`,
    ],
    ["services", 'foreach (var part in app.Services.GetServices<IPart>()) part.Add(app.MapGroup("pens"));'],
    ["a type argument", 'void Use<T>(RouteGroupBuilder g) { T.Add(g); } Use<Pens>(app.MapGroup("pens"));'],
  ])("endpoints are found through %s", async (_, code) => {
    const map = await mapOf({
      "Program.cs": START + code,
      "Pens.cs":
        'interface IPart {} class Pens : IPart { public void Add(RouteGroupBuilder g) => g.MapGet("{id}", () => 1); }',
    });
    expect([routeLines(map), map.gaps]).toEqual([["GET /pens/{id}"], []]);
  });

  test("Carter's modules, a Startup class and version sets", async () => {
    const files = {
      "Startup.cs":
        "class Startup { public void Configure(IApplicationBuilder app) { app.UseEndpoints(e => e.MapCarter()); } }",
      "Ink.cs": `class Ink() : CarterModule("/ink") { public override void AddRoutes(IEndpointRouteBuilder app) {
        var set = app.NewApiVersionSet().HasApiVersion(new ApiVersion(2, 1)).Build();
        app.MapMethods("v{v:apiVersion}", ["PUT", HttpMethods.Head], Fill).WithApiVersionSet(set); } }`,
    };
    expect(await routesOf(files)).toEqual(["HEAD /ink/v2.1", "PUT /ink/v2.1"]);
  });

  test.each([
    ['class A { void M(IEndpointRouteBuilder b) { b.MapGet("a", F); } }', ["GET /a"], "may have a prefix"],
    ['class A { void M(RouteGroupBuilder b) { b.MapGet("a", F); } }', ["GET /?/a"], "known only at run time"],
    ["public class XController : Controller { [HttpGet] public void M() {} }", [], "no conventional route"],
    [`${START}app.UseFastEndpoints();`, [], "uses fast-endpoints"],
    [`${START}app.MapGet("a", F); app.MapGet("b" F;`, ["GET /a"], "syntax error"],
  ])("%s is a gap", async (code, routes, reason) => {
    const map = await mapOf({ "A.cs": code });
    expect(routeLines(map)).toEqual(expect.arrayContaining(routes));
    expect(gapLines(map)).toContainEqual(expect.stringContaining(reason));
  });
});

test("another library's Entity<T>() makes no model", async () => {
  const { models } = await mapOf({ "A.cs": 'class A { void M() { Mapper.Entity<A>("a"); } }' });
  expect(models).toEqual([]);
});

test("no password is stored", async () => {
  const code = `${START}var password = "marmalade"; app.UseLogin("admin", "marmalade"); app.MapGet("/", () => "marmalade");
    class Keys { public const string ApiKey = "marmalade"; }`;
  expect(JSON.stringify((await linked({ "Program.cs": code })).sources.files)).not.toContain("marmalade");
});

test.each([
  [
    "a call through an interface reaches each class that has the method",
    `foreach (var part in Parts.All()) part.MapRoutes(app.MapGroup("api"));
    class Pens : IPart { public void MapRoutes(RouteGroupBuilder g) { g.MapGet("pens", F); } }`,
    "GET /api/pens",
  ],
  [
    "an extension block may have type parameters",
    `app.MapGroup("api").MapPens();
    static class E { extension<T>(T g) where T : IEndpointRouteBuilder { public void MapPens() { g.MapGet("pens", F); } } }`,
    "GET /api/pens",
  ],
  [
    "a convention that is named for a prefix gives it",
    `o.Conventions.Add(new RoutePrefixConvention(new RouteAttribute("api")));
    [Route("pens")] public class X : Controller { [HttpGet] public void M() {} }`,
    "GET /api/pens",
  ],
  [
    "a path may come from a helper",
    'app.MapGet(Routes.One(), F); static class Routes { public static string One() => string.Join("/", "api", "pens"); }',
    "GET /api/pens",
  ],
  [
    "the project's own attribute gives a version, over the default",
    `o.DefaultApiVersion = new ApiVersion(1, 0);
    class V3Attribute : ApiVersionAttribute { public V3Attribute() : base(new ApiVersion(3, 0)) {} }
    [V3, Route("v{v:apiVersion}/pens")] public class X : Controller { [HttpGet] public void M() {} }`,
    "GET /v3/pens",
  ],
  [
    "a controller with no version has the default",
    `o.DefaultApiVersion = new ApiVersion(2, 0);
    [Route("v{v:apiVersion}/pens")] public class X : Controller { [HttpGet] public void M() {} }`,
    "GET /v2/pens",
  ],
])("%s", async (_, code, route) => {
  expect(await routesOf({ "Program.cs": START + code })).toEqual([route]);
});

test("a library that two applications call maps the endpoints of each under its own prefix", async () => {
  const application = (name, given) => ({
    [`${name}/${name}.csproj`]:
      '<Project><ItemGroup><ProjectReference Include="../Kit/Kit.csproj" /></ItemGroup></Project>',
    [`${name}/Program.cs`]: `${START}app.MapParts(${given});`,
    [`${name}/Part.cs`]: `class ${name} : IPart { public void Add(RouteGroupBuilder g) => g.MapGet("${name}", () => 1); }`,
  });
  const map = await mapOf({
    ...application("Pens", ""),
    ...application("Inks", '"shop"'),
    "Kit/Kit.csproj": "<Project></Project>",
    "Kit/Kit.cs": `interface IPart {}
      static class Kit { public static void MapParts(this WebApplication app, string? area = null) {
        var group = app.MapGroup(area is null or { Length: 0 } ? "/api" : $"/api/{area}");
        foreach (var part in app.Services.GetServices<IPart>()) part.Add(group); } }`,
  });
  expect([routeLines(map), map.gaps]).toEqual([["GET /api/Pens", "GET /api/shop/Inks"], []]);
});

test.each([
  ['string p = null; app.MapGet(string.IsNullOrEmpty(p) ? "/a" : p, h);', "/a"],
  ['var p = "/b"; app.MapGet(p is not null ? p : "/a", h);', "/b"],
  ['app.MapGet("/v{v:apiVersion}", h).HasApiVersion(Versions.Two);', "/v2"],
  ['span?.Name = "start"; app.MapGet("/a", h);', "/a"],
])("%s serves %s", async (code, url) => {
  const map = await mapOf({
    "Program.cs": START + code,
    "Versions.cs": "static class Versions { public static readonly ApiVersion Two = new(2, 0); }",
  });
  expect([routeLines(map), map.gaps]).toEqual([[`GET ${url}`], []]);
});

test("a local function that builds the application is followed", async () => {
  const map = await mapOf({
    "Program.cs": `Make(WebApplication.CreateBuilder(args)).Run();
      static WebApplication Make(WebApplicationBuilder builder) { var app = builder.Build(); app.MapPens(); return app; }`,
    "Pens.cs":
      'static class Pens { public static void MapPens(this IEndpointRouteBuilder e) => e.MapGet("/pens", h); }',
  });
  expect([routeLines(map), map.gaps]).toEqual([["GET /pens"], []]);
});

test("a migration's copy of the model is not parsed, and what follows it keeps its line", async () => {
  const { map } = await linked({
    "Migrations/First.Designer.cs": `public partial class First {
      protected override void BuildTargetModel(ModelBuilder modelBuilder)
      {
#pragma warning disable 612, 618
        modelBuilder.HasAnnotation("Colour", Environment.GetEnvironmentVariable("IN_THE_COPY") ?? "#fff");
#pragma warning restore 612, 618
      }
    }
    public class After {}`,
  });
  expect([map.env, map.gaps]).toEqual([[], []]);
  expect(map.types.find(({ name }) => name === "After").line).toBe(9);
});
