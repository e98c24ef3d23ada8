// Java: facts, imports, symbols, Spring, JAX-RS and JPA.
import { describe, expect, test } from "bun:test";
import { query } from "../../../scripts/query.ts";
import { fixture, gapLines, linked, mapOf, routeLines, routesOf } from "../../support/link.ts";
import { project } from "../../support/project.ts";

const CLINIC = fixture("java");
const SPRING = "package app; import org.springframework.web.bind.annotation.*;\n";
const JAX_RS = "package app; import jakarta.ws.rs.*;\n";
const PING = `${SPRING}@RestController class Ping { @GetMapping("ping") void ping() {} }`;
const source = (name, module = "") => `${module}src/main/java/app/${name}.java`;
const simple = (path) => /\w+(?=\.java$)/.exec(path)[0];

describe("the clinic", () => {
  test("routes come through settings, constants, an interface and a base class", async () => {
    const { routes, gaps } = await mapOf(CLINIC);
    expect(
      routes.map(({ method, url, handled_by, guarded_by = [] }) => [
        method,
        url,
        handled_by.name,
        ...guarded_by.map(({ name }) => name),
      ]),
    ).toEqual([
      ["POST", "/clinic/v2/visits", "VisitController.book", "PreAuthorize"],
      ["GET", "/clinic/v2/visits/{id:\\d+}", "CrudController.read"],
      ["PUT", "/clinic/v2/visits/{id:\\d+}/notes", "VisitController.annotate"],
      ["PATCH", "/clinic/v2/visits/{id:\\d+}/notes", "VisitController.annotate"],
    ]);
    expect(gaps).toEqual([]);
  });

  test("entities, variables and the manifest", async () => {
    const { models, env, config } = await mapOf(CLINIC);
    expect(models).toMatchObject([
      {
        name: "Visit",
        table: "visits",
        fields: ["id", "reason", "followUps"],
        relations: [{ name: "followUps", model: "Visit", many: true }],
      },
    ]);
    expect(env.map(({ name }) => name)).toEqual(["CLINIC_ROOM", "DATABASE_URL"]);
    expect(config.packages).toMatchObject([
      { name: "clinic", dependencies: { "org.jackson:core": "2.10" }, devDependencies: { "org.junit:junit": "" } },
    ]);
  });

  test("a package or a wildcard leads only to the files that are used", async () => {
    const { imports } = await mapOf(CLINIC);
    expect(Object.fromEntries(imports.map(({ file, targets }) => [simple(file), targets.map(simple).join()]))).toEqual({
      Diary: "Visit",
      DiaryTest: "Diary,Visit",
      Visit: "Stored",
      VisitApi: "Paths,Visit",
      VisitController: "Diary,Visit,CrudController,VisitApi",
    });
  });

  test("callers, impact, and a URL that must match a pattern", async () => {
    const root = project(CLINIC);
    const { matches } = await query({ root, kind: "callers", text: "Diary.add" });
    expect(matches.map((each) => [each.in.split("#")[1], each.possible]).sort()).toEqual([
      ["Diary.add", undefined],
      ["DiaryTest.adds", undefined],
      ["VisitController.book", undefined],
    ]);
    const { reaches } = await query({ root, kind: "impact", text: "Diary.add" });
    expect(reaches.routes.map(({ method }) => method)).toEqual(["POST"]);
    expect(reaches.tests.map(simple)).toEqual(["DiaryTest"]);
    const served = async (text) => (await query({ root, kind: "route", text })).matches.length;
    expect([await served("GET /clinic/v2/visits/7"), await served("GET /clinic/v2/visits/x")]).toEqual([1, 0]);
  });
});

describe("Spring", () => {
  test("each module has its own context path", async () => {
    const files = {
      [source("Ping", "a/")]: PING,
      "a/src/main/resources/application.properties": "server.servlet.context-path = /a \n",
      [source("Ping", "b/")]: PING,
      "b/src/main/resources/application.properties": "#server.servlet.context-path=/b\n",
    };
    expect(await routesOf(files)).toEqual(["GET /a/ping", "GET /ping"]);
  });

  test.each([
    ["server.servlet.context-path: ${BASE:/x}", "GET /x/ping", "the default of BASE"],
    ["server.servlet.context-path: ${BASE}", "GET /?/ping", "the prefix"],
    [
      "a: 1\n---\nspring.config.activate.on-profile: prod\nserver.servlet.context-path: /x",
      "GET /ping",
      "may be another",
    ],
    ["a: [", "GET /ping", "not valid YAML"],
  ])("the settings %j are a gap", async (settings, route, reason) => {
    const map = await mapOf({ [source("Ping")]: PING, "src/main/resources/application.yaml": settings });
    expect([routeLines(map), gapLines(map)]).toEqual([[route], [expect.stringContaining(reason)]]);
  });

  test.each([
    ["properties", 'server.servlet.context-path="/api"'],
    ["properties", "server.servlet.context-path=@context.path@"],
    ["properties", "server.servlet.context-path=/@project.artifactId@"],
    ["yml", "server.servlet.context-path: @context.path@"],
  ])("a context path that is set but cannot be shown is a gap: %s, %s", async (ending, settings) => {
    const map = await mapOf({ [source("Ping")]: PING, [`src/main/resources/application.${ending}`]: settings });
    expect([routeLines(map), gapLines(map)]).toEqual([["GET /?/ping"], [expect.stringContaining("the prefix")]]);
  });

  test("the project's own annotations count, and a client's do not", async () => {
    const files = {
      [source("V1")]: `${SPRING}@RestController @RequestMapping("/v1") @interface V1 {}`,
      [source("Find")]:
        `${SPRING}@RequestMapping(method = RequestMethod.GET) @interface FindMapping { String value(); }`,
      [source("test/Users")]: 'package app; @V1 class Users { @FindMapping("users") void all() {} }',
      [source("Remote")]: `${SPRING}@FeignClient("x") interface Remote { @GetMapping("/remote") void call(); }`,
    };
    expect(await routesOf(files)).toEqual(["GET /v1/users"]);
  });

  test("addPathPrefix covers the controllers that it names, or is a gap", async () => {
    const configured = (predicate) => ({
      [source("Ping")]: PING,
      [source("Page")]: `${SPRING}@Controller class Page { @GetMapping("/") void home() {} }`,
      [source("Web")]:
        `package app; class Web { void set(Paths paths) { paths.addPathPrefix("/api", ${predicate}); } }`,
    });
    expect(await routesOf(configured("HandlerTypePredicate.forAnnotation(RestController.class)"))).toEqual([
      "GET /",
      "GET /api/ping",
    ]);
    expect(gapLines(await mapOf(configured("type -> isApi(type)")))).toEqual([
      expect.stringContaining("which controllers"),
    ]);
  });

  test.each([
    'mapping.setPathPrefixes(Map.of("/api", forAnnotation(RestController.class)));',
    'all.put("/api", forAnnotation(RestController.class)); mapping.setPathPrefixes(all);',
  ])("setPathPrefixes is applied in %s", async (code) => {
    const files = { [source("Ping")]: PING, [source("Web")]: `package app; class Web { void set() { ${code} } }` };
    expect(await routesOf(files)).toEqual(["GET /api/ping"]);
  });

  test("an interface that the build generates is a gap", async () => {
    const map = await mapOf({ [source("Pets")]: `${SPRING}@RestController class Pets implements PetsApi {}` });
    expect(gapLines(map)).toEqual([expect.stringContaining("PetsApi is not among the project's files")]);
  });

  test("so is a generated delegate in a package of its own, and not a library's client", async () => {
    const map = await mapOf({
      "src/main/java/Pets.java": `package com.shop.web;
        import com.shop.generated.api.PetsApiDelegate;
        import com.bank.api.PaymentsApi;
        import com.api.StockApi;
        public class Pets implements PetsApiDelegate {}`,
    });
    expect(gapLines(map)).toEqual([expect.stringContaining('imports "com.shop.generated.api.PetsApiDelegate"')]);
  });
});

describe("JAX-RS", () => {
  const RESOURCES = {
    [source("Orders")]: `${JAX_RS}@Path("orders") public interface Orders {
      @GET String all();
      @Path("{id: [0-9]+}/lines") Lines lines();
    }`,
    [source("OrderService")]:
      "package app; class OrderService implements Orders { public String all() {} public Lines lines() {} }",
    [source("Lines")]:
      `${JAX_RS}class Lines { @DELETE @Path("/{ line }") void drop() {} @Path("again") Lines again() {} }`,
  };

  test("of two servlets, a resource goes by its folder, and that is a gap", async () => {
    const map = await mapOf({
      [source("Main")]: `class Main { void run() {
        var one = new ServletHolder(new ServletContainer(a));
        context.addServlet(one, "/api/*");
        context.addServlet(new ServletHolder(new ServletContainer(b)), "/api/v2/*");
      } }`,
      [source("Old")]: `${JAX_RS}@Path("old") class Old { @GET void get() {} }`,
      [source("v2/New")]: `${JAX_RS}@Path("new") class New { @GET void get() {} }`,
    });
    expect(routeLines(map)).toEqual(["GET /api/old", "GET /api/v2/new"]);
    expect(map.gaps).toHaveLength(2);
  });

  const SERVLET = "<servlet-name>rest</servlet-name>";

  test.each([
    [source("App"), `${JAX_RS}@ApplicationPath("api") class App {}`],
    [source("App"), 'package app; class App { void run() { environment.jersey().setUrlPattern("/api/*"); } }'],
    ["src/main/resources/application.properties", "quarkus.rest.path=/api"],
    [
      "src/main/webapp/WEB-INF/web.xml",
      `<web-app><servlet>${SERVLET}<servlet-class>org.glassfish.jersey.servlet.ServletContainer</servlet-class></servlet>
      <servlet-mapping>${SERVLET}<url-pattern>/api/*</url-pattern></servlet-mapping></web-app>`,
    ],
  ])("resources and sub-resources lie under the path from %s (%#)", async (path, text) => {
    expect(await routesOf({ ...RESOURCES, [path]: text })).toEqual([
      "DELETE /api/orders/{id:[0-9]+}/lines/{line}",
      "GET /api/orders",
    ]);
  });
});

test("Gradle's dependencies, in both of its languages", async () => {
  const { config } = await mapOf({
    "a/build.gradle":
      "dependencies {\n  implementation 'org.x:y:1.2'\n  testImplementation group: 'org.t', name: 'u'\n}",
    "b/build.gradle.kts":
      'dependencies {\n  api(platform("org.x:bom:3"))\n  implementation(libs.guava)\n  // api("no:no")\n}',
  });
  expect(
    config.packages.map(({ name, dependencies, devDependencies }) => [name, dependencies, devDependencies]),
  ).toEqual([
    ["a", { "org.x:y": "1.2" }, { "org.t:u": "" }],
    ["b", { "org.x:bom": "3", "libs.guava": "" }, {}],
  ]);
});

test("classes that extend each other end, and a framework that is not read is a gap", async () => {
  const map = await mapOf({
    [source("A")]:
      `${SPRING}@RestController class A extends B { static final String P = Q; @GetMapping(P) void a() {} }`,
    [source("B")]: "package app; import io.javalin.Javalin; class B extends A { static final String Q = A.P; }",
  });
  expect(routeLines(map)).toEqual(["GET /?"]);
  expect(gapLines(map)).toContainEqual(expect.stringContaining("uses javalin"));
});

test("no password is stored", async () => {
  const { sources } = await linked({
    [source("Mail")]: `${SPRING}@Service class Mail {
      static final String PASSWORD = "hunter1";
      @Value("\${mail.key:hunter2}") String key = "hunter3";
      @Login(user = "a", value = "hunter4") void send() { login("hunter5"); }
    }`,
    "src/main/resources/application.properties":
      "db.password=hunter6\napi.key=hunter7\napi.url=https://a:hunter8@b/c\n",
  });
  expect(JSON.stringify(sources.files)).not.toContain("hunter");
});

test("a controller serves the exchanges of its interface, at a path with a number", async () => {
  const files = {
    [source("Pens")]: `package app; import org.springframework.web.service.annotation.*;
      @HttpExchange("/v" + Pens.V) interface Pens { int V = 2; @GetExchange("/pens") void all(); }`,
    [source("Shop")]: `${SPRING}@RestController class Shop implements Pens { public void all() {} }`,
  };
  expect(await routesOf(files)).toEqual(["GET /v2/pens"]);
});

test("the fields of Lombok's utility class are constants", async () => {
  const files = {
    [source("Urls")]: 'package app; @UtilityClass class Urls { final String PENS = "/pens"; }',
    [source("Shop")]: `${SPRING}@RestController class Shop { @GetMapping(Urls.PENS) void all() {} }`,
  };
  expect(await routesOf(files)).toEqual(["GET /pens"]);
});

test("a parameter is listed though its pattern is not known", async () => {
  const code = `${SPRING}@RestController class Shop { @GetMapping("/{ref:" + Other.REF + "}/log") void log() {} }`;
  expect(await routesOf({ [source("Shop")]: code })).toEqual(["GET /{ref}/log"]);
});

test("a Dropwizard application says that its YAML may add a prefix", async () => {
  const map = await mapOf({
    [source("App")]: "package app; import io.dropwizard.core.Application; class App extends Application<Settings> {}",
    [source("Ping")]: `${JAX_RS}@Path("ping") class Ping { @GET void ping() {} }`,
  });
  expect(routeLines(map)).toEqual(["GET /ping"]);
  expect(gapLines(map)).toEqual([expect.stringContaining("rootPath")]);
});
