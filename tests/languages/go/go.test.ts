// Go: facts, imports, symbols, routers and GORM.
import { describe, expect, test } from "bun:test";
import { query } from "../../../scripts/query.ts";
import { fixture, gapLines, linked, mapOf, routeLines } from "../../support/link.ts";
import { project } from "../../support/project.ts";

const LIBRARY = fixture("go");
const IMPORTS = {
  chi: "github.com/go-chi/chi/v5",
  echo: "github.com/labstack/echo/v4",
  fiber: "github.com/gofiber/fiber/v2",
  gin: "github.com/gin-gonic/gin",
  http: "net/http",
  mux: "github.com/gorilla/mux",
  fx: "go.uber.org/fx",
  dig: "go.uber.org/dig",
  fmt: "fmt",
  os: "os",
};

/** A project of one file, which imports the packages that it names. */
function program(code) {
  const used = Object.entries(IMPORTS).filter(([name]) => code.includes(`${name}.`));
  return {
    "go.mod": "module app\n",
    "main.go": `package main\n${used.map(([, path]) => `import "${path}"; `).join("")}\n${code}\n`,
  };
}

describe("the library", () => {
  test("groups pass through constants, constructors, fields and methods", async () => {
    const { routes, gaps } = await mapOf(LIBRARY);
    expect(
      routes.map(({ method, url, handled_by, guarded_by = [] }) => [
        method,
        url,
        handled_by.name,
        ...guarded_by.map(({ name }) => name),
      ]),
    ).toEqual([
      ["GET", "/api/v1/books", "Handler.list", "signedIn"],
      ["DELETE", "/api/v1/books/:id", "Handler.remove", "signedIn"],
      ["GET", "/health", "(anonymous)"],
    ]);
    expect(routes[0].handled_by).toMatchObject({ file: "books/handler.go", line: 22, defined: true });
    expect(gaps).toEqual([]);
  });

  test("models, variables, exported names and the module", async () => {
    const { models, env, types, symbols, config } = await mapOf(LIBRARY);
    expect(models.map(({ name, table, fields }) => [name, table, fields.join()])).toEqual([
      ["Book", null, "ID,CreatedAt,UpdatedAt,DeletedAt,Title,Authors"],
      ["Author", "writers", "ID,Name"],
    ]);
    expect(models[0].relations).toEqual([{ name: "Authors", model: "Author", many: true }]);
    expect(env.map(({ name }) => name)).toEqual(["LIBRARY_DSN"]);
    expect(types.map(({ name }) => name)).toEqual(["Handler", "Book", "Author", "Shelf", "Server"]);
    expect(symbols.map(({ name, kind }) => `${kind} ${name}`)).toEqual([
      "function NewHandler",
      "function TestEmptyShelf",
      "constant API",
      "function New",
    ]);
    expect(config.packages[0].name).toBe("example.com/library");
    expect(Object.keys(config.packages[0].dependencies)).toEqual(["github.com/gin-gonic/gin", "gorm.io/gorm"]);
  });

  test("an import leads only to the files that declare what is used", async () => {
    const { imports } = await mapOf(LIBRARY);
    expect(Object.fromEntries(imports.map(({ file, targets }) => [file, targets]))).toEqual({
      "books/handler.go": ["books/model.go", "books/shelf.go"],
      "books/shelf.go": ["books/model.go"],
      "books/shelf_test.go": ["books/shelf.go"],
      "main.go": ["server/routes.go", "server/server.go"],
      "server/routes.go": ["books/handler.go", "server/server.go"],
      "server/server.go": ["paths/paths.go"],
    });
  });

  test("callers follow fields, results and loops, and impact reaches routes and tests", async () => {
    const root = project(LIBRARY);
    const callers = async (text) =>
      (await query({ root, kind: "callers", text })).matches.map((each) => [each.in, each.possible]);
    expect(await callers("Book.Label")).toEqual([["books/handler.go#Handler.list", undefined]]);
    const { reaches } = await query({ root, kind: "impact", text: "Shelf.All" });
    expect(reaches.routes.map(({ url }) => url)).toEqual(["/api/v1/books"]);
    expect(reaches.tests).toEqual(["books/shelf_test.go"]);
  });
});

test.each([
  [
    "net/http patterns, the default mux and a stripped prefix",
    `func logged(next http.Handler) http.Handler { return nil }
    func main() {
      api := http.NewServeMux()
      api.HandleFunc("GET /notes/{id}", h)
      api.HandleFunc(fmt.Sprintf("POST %s/{$}", "/notes"), h)
      http.Handle("/v1/", logged(http.StripPrefix("/v1", api)))
      http.HandleFunc("/ping", h)
    }`,
    ["ALL /ping", "GET /v1/notes/{id}", "POST /v1/notes/"],
  ],
  [
    "chi's Route, Group, With and Mount",
    `func admin() http.Handler { r := chi.NewRouter(); r.Delete("/{id}", h); return r }
    func main() {
      r := chi.NewRouter()
      r.Route("/a", func(r chi.Router) {
        r.Group(func(r chi.Router) { r.With(auth).Get("/", h) })
        r.Mount("/admin", admin())
      })
    }`,
    ["DELETE /a/admin/{id}", "GET /a"],
  ],
  [
    "echo's groups, as two results of a function",
    `func groups(e *echo.Echo) (open, closed *echo.Group) { open = e.Group("/open"); closed = e.Group("/closed"); return }
    func main() { a, b := groups(echo.New()); a.GET("/x", h); b.Match([]string{"PUT", "POST"}, "/y", h) }`,
    ["GET /open/x", "POST /closed/y", "PUT /closed/y"],
  ],
  [
    "fiber's groups and mounted applications",
    `func main() {
      app, inner := fiber.New(), fiber.New()
      inner.Post("/pay", h)
      app.Group("api").Mount("/shop", inner)
      app.Route("/r", func(r fiber.Router) { r.All("/:id", h) })
    }`,
    ["ALL /r/:id", "POST /api/shop/pay"],
  ],
  [
    "gorilla's chains, from a table of routes",
    `type route struct { method, path string }
    var routes = []route{{"GET", "/a"}, {method: http.MethodPut, path: "/b"}}
    func main() {
      api := mux.NewRouter().PathPrefix("/api").Subrouter()
      for _, each := range routes { api.Methods(each.method).Path(each.path).HandlerFunc(h) }
      api.HandleFunc("/c", h).Methods("POST")
    }`,
    ["GET /api/a", "POST /api/c", "PUT /api/b"],
  ],
  [
    "paths with no slash, through a wrapper",
    `type Web struct { app *fiber.App }
    func (w *Web) AttachGroup(path string) fiber.Router { return w.app.Group(path) }
    func addRoutes(w *Web) { w.AttachGroup("api").Get(":id", h) }`,
    ["GET /api/:id"],
  ],
  [
    "an embedded router that is injected",
    `type Server struct { *gin.Engine }
    func (s *Server) routes() { s.Group("tokens").GET("", h) }`,
    ["GET /tokens"],
  ],
  [
    "a method that is called through an interface",
    `type Module interface { Register(*gin.RouterGroup) }
    type Users struct{}
    func (Users) Register(g *gin.RouterGroup) { g.GET("/users", h) }
    func serve(modules []Module) { g := gin.New().Group("/v1"); for _, m := range modules { m.Register(g) } }`,
    ["GET /v1/users"],
  ],
  [
    "functions that init adds to a list",
    `var all []func(*gin.RouterGroup)
    func init() { all = append(all, func(g *gin.RouterGroup) { g.GET("/x", h) }) }
    func main() { g := gin.New().Group("/v1"); for _, add := range all { add(g) } }`,
    ["GET /v1/x"],
  ],
  [
    "a handler that passes requests on itself",
    `type Notes struct { *mux.Router }
    type Site struct { notes *Notes }
    func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) { http.StripPrefix("/api", s.notes).ServeHTTP(w, r) }
    func NewNotes() *Notes { n := &Notes{Router: mux.NewRouter()}; n.HandleFunc("/notes", h).Methods("GET"); return n }`,
    ["GET /api/notes"],
  ],
  [
    "switches that are off until settings are read",
    `var metrics = false
    type Config struct { Docs bool }
    func main() { r := gin.New(); c := &Config{Docs: false}; load(c); if metrics { r.GET("/m", h) }; if c.Docs { r.GET("/d", h) } }`,
    ["GET /d", "GET /m"],
  ],
  [
    "a prefix serves its own path",
    `func main() { mux.NewRouter().PathPrefix("/logs").Handler(h).Methods("GET") }`,
    ["GET /logs", "GET /logs/*"],
  ],
  ["a server that stands in for another", `func Fake(t *testing.T) { gin.New().GET("/token", h) }`, []],
  [
    "a router that is taken back out of its server",
    `type Site struct { *http.Server }
    func NewSite() *Site { return &Site{Server: &http.Server{Handler: mux.NewRouter()}} }
    func (s *Site) AddRoutes() { s.Handler.(*mux.Router).PathPrefix("/api").Subrouter().Methods("GET").Path("/x").Handler(h) }
    func main() { NewSite().AddRoutes() }`,
    ["GET /api/x"],
  ],
  [
    "a field that is set if it is nil",
    `type Env struct { R *mux.Router }
    func Setup(e *Env) { if e.R == nil { e.R = mux.NewRouter(); e.R.Handle("/x", h).Methods("GET") } }`,
    ["GET /x"],
  ],
  [
    "generated entries that nothing calls",
    `func Handler(s Server) http.Handler { return HandlerOn(s, chi.NewRouter()) }
    func HandlerFromMux(s Server, r chi.Router) http.Handler { return HandlerOn(s, r) }
    func HandlerOn(s Server, r chi.Router) http.Handler { r.Get("/x", h); return r }
    func main() { chi.NewRouter().Mount("/v1", Handler(s)) }`,
    ["GET /v1/x"],
  ],
  ["new of a value", `func main() { limit := new(a.b.c); size := new(2 * n); gin.New().GET("/x", h) }`, ["GET /x"]],
  [
    "a table whose methods a switch tells apart",
    `type Route struct { Method, Path string }
    func main() { r := gin.New(); for _, e := range []Route{{"GET", "/a"}, {http.MethodPut, "/b"}} {
      switch e.Method { case http.MethodGet: r.GET(e.Path, h); case "POST", "PUT": r.PUT(e.Path, h); default: r.Any(e.Path, h) } } }`,
    ["GET /a", "PUT /b"],
  ],
  [
    "a wrapper that joins a method to a path, with an option",
    `type Site struct { m *http.ServeMux; at string }
    func WithPrefix(p string) Option { return func(s *Site) { s.at = p } }
    func (s *Site) Get(p string, h http.HandlerFunc) { s.add("GET", p, h) }
    func (s *Site) add(method, p string, h http.Handler) { s.m.Handle(method+" "+s.at+p, h) }
    func main() { s := &Site{m: http.NewServeMux()}; WithPrefix("/v1")(s); s.Get("/a", h); s.m.Handle(fmt.Sprintf("%s /b", "PUT"), h) }`,
    ["GET /v1/a", "PUT /b"],
  ],
  [
    "Echo's AddRoute",
    `func main() { echo.New().AddRoute(echo.Route{Method: "GET", Path: "/x", Handler: h}) }`,
    ["GET /x"],
  ],
  ["a document in a constant", `const doc = ${'"some text" + '.repeat(500)}""`, []],
])("%s", async (_, code, expected) => {
  const map = await mapOf(program(code));
  expect(routeLines(map)).toEqual(expected);
  expect(map.gaps).toEqual([]);
});

test.each([
  [
    "a group that nothing gives",
    `func add(g *gin.RouterGroup) { g.GET("/x", h) }`,
    "GET /?/x",
    "no code was found that mounts",
  ],
  [
    "a prefix that is applied if a variable is set",
    `func main() { r := mux.NewRouter(); if at := os.Getenv("AT"); at != "" { r = r.PathPrefix(at).Subrouter() }; r.Handle("/x", h) }`,
    "ALL /x",
    "the default of AT",
  ],
  [
    "a package's router",
    `func main() { http.HandleFunc("/x", h)\ngroups().HandleFunc("GET /y", h) }`,
    "ALL /x",
    "this looks like a route",
  ],
  ["a computed prefix", `func main() { gin.New().Group(tenant()).GET("/x", h) }`, "GET /?/x", "the prefix"],
  [
    "a deployment's base path",
    `func run(c Config) { gin.New().Group(c.BasePath + "/api").GET("/x", h) }`,
    "GET /api/x",
    "the default of BasePath",
  ],
])("%s is a gap", async (_, code, route, reason) => {
  const map = await mapOf(program(code));
  expect(routeLines(map)).toEqual([route]);
  expect(gapLines(map)).toEqual([expect.stringContaining(reason)]);
});

test("a missing package and a framework that is not read are gaps", async () => {
  const files = {
    "go.mod": "module app\nrequire github.com/kataras/iris/v12 v12.2.0\n",
    "a.go": 'package a\nimport "app/gone"\nvar x = gone.X\n',
  };
  expect(gapLines(await mapOf(files))).toEqual([
    'a.go:2 imports "app/gone", which is not among the project\'s files',
    "go.mod:null uses iris, whose routes are not read",
  ]);
});

test("a syntax error is a gap only where it could hide something", async () => {
  const routes = 'func main() { gin.New().GET("/x", h) }';
  const harmless = await mapOf(program(`func sum() { a := 1 + * ) 2 }\n${routes}`));
  expect([routeLines(harmless), harmless.gaps]).toEqual([["GET /x"], []]);
  const broken = await mapOf(program(`${routes}\ntype ) T`));
  expect([routeLines(broken), gapLines(broken)]).toEqual([
    ["GET /x"],
    [expect.stringContaining("main.go:4 syntax error")],
  ]);
});

test("very deep code is a gap, and the rest is read", async () => {
  const map = await mapOf(
    program(`func main() { x := ${"(".repeat(3000)}1${")".repeat(3000)}; gin.New().GET("/x", h) }`),
  );
  expect([routeLines(map), gapLines(map)]).toEqual([["GET /x"], [expect.stringContaining("too deeply nested")]]);
});

test("variables are read through constants, helpers and tags", async () => {
  const { env, gaps } = await mapOf(
    program(`const key = "BY_CONSTANT"
    type Config struct { Port int \`env:"BY_TAG" envDefault:"80"\` }
    func get(name, fallback string) string { return os.Getenv(name) }
    var a, b = os.Getenv(key), get("BY_HELPER", "x")`),
  );
  expect(env.map(({ name, has_default }) => [name, has_default])).toEqual([
    ["BY_CONSTANT", false],
    ["BY_HELPER", true],
    ["BY_TAG", true],
  ]);
  expect(gaps).toEqual([]);
});

test("no password is stored", async () => {
  const { sources, links } = await linked(
    program(`const dbPassword = "hunter1"
    type Config struct { Secret string \`default:"hunter2"\` }
    func main() {
      r := gin.New()
      r.Use(gin.BasicAuth(gin.Accounts{"admin": "hunter3"}))
      connect("root", "hunter4", Login{"root", "hunter5"}, Login{Pass: "hunter6"}, get("SMTP", "hunter7"))
      r.GET("/kept", h)
    }`),
  );
  expect(JSON.stringify(links)).toContain("/kept");
  expect(JSON.stringify([sources.files, links])).not.toContain("hunter");
});

test("vendored dependencies are not read", async () => {
  const { "main.go": code } = program('func init() { http.HandleFunc("/debug", h) }');
  expect(routeLines(await mapOf({ "vendor/example.com/debug/debug.go": code }))).toEqual([]);
});

describe("dependency injection", () => {
  const PARTS = `func engine() *gin.Engine { return gin.New() }
    func api(e *gin.Engine) (*gin.RouterGroup, error) { return e.Group("/api"), nil }
    func admin(e *gin.Engine) *gin.RouterGroup { return e.Group("/admin") }
    func users(name string, g *gin.RouterGroup) { g.GET("/users", nil) }
    func module() fx.Option { return fx.Options(fx.Provide(api), fx.Invoke(users)) }`;

  test.each([
    ["fx.New(module(), fx.Provide(engine)).Run()", "/api/users"],
    ["c := dig.New(); c.Provide(engine); c.Provide(admin); c.Invoke(users)", "/admin/users"],
    ["fx.New(module(), fx.Provide(engine, admin)).Run()", "/?/users"],
  ])("%s serves %s", async (main, url) => {
    const { routes } = await mapOf(program(`${PARTS}\nfunc main() { ${main} }`));
    expect(routes.map((route) => route.url)).toEqual([url]);
  });
});

test("a struct is a model if a handle that is not followed migrates it", async () => {
  const code =
    'import "gorm.io/gorm"\ntype Goal struct { Name string }\nfunc up(db *gorm.DB) { db.AutoMigrate(Goal{}) }';
  expect((await mapOf(program(code))).models).toMatchObject([{ name: "Goal", fields: ["Name"] }]);
});

test("a handler is found in the function that makes it, and behind an interface's middleware", async () => {
  const { routes } = await mapOf(
    program(`type Gate interface { Admin(http.Handler) http.Handler }
    func list(db DB) http.HandlerFunc { return func(w http.ResponseWriter, r *http.Request) {} }
    func Routes(gate Gate) { all := list(db); http.Handle("GET /x", gate.Admin(all)) }`),
  );
  expect(routes).toMatchObject([{ handled_by: { line: 4, defined: true }, guarded_by: [{ name: "gate.Admin" }] }]);
});

test("beside an unknown mount, only a router that is given to a server is surely at the root", async () => {
  const code = (start) => `func part() { chi.NewRouter().Get("/a", h) }
    func main() { r := chi.NewRouter(); r.Get("/b", h); r.Get("/c", h); r.Mount("/p", plugin()); ${start} }`;
  const [served, guessed] = [await mapOf(program(code('http.ListenAndServe("", r)'))), await mapOf(program(code("")))];
  for (const map of [served, guessed]) expect(routeLines(map)).toEqual(["GET /?/a", "GET /b", "GET /c"]);
  expect([served, guessed].map((map) => gapLines(map).join().includes("that serves"))).toEqual([false, true]);
});

test("of Wire's stub and its generated twin, the twin is followed", async () => {
  const head = 'package main\nimport "github.com/labstack/echo/v4"\n';
  const map = await mapOf({
    ...program('type Router struct { e *echo.Echo }\nfunc main() { build().e.Group("/api").GET("/a", h) }'),
    "a_wire.go": `//go:build wireinject\n\n${head}func build() *Router { wire.Build(echo.New); return nil }`,
    "wire_gen.go": `//go:build !wireinject\n\n${head}func build() *Router { return &Router{e: echo.New()} }`,
  });
  expect([routeLines(map), map.gaps]).toEqual([["GET /api/a"], []]);
});

test("a counted loop goes through its list, and a variable that is looked up has its default", async () => {
  const map = await mapOf(
    program(`func rootPrefix() string { p, ok := os.LookupEnv("PREFIX"); if !ok { p = "/api" }; return p }
    func main() {
      e := echo.New()
      all := []string{"/v1", "/v2"}
      for i := 0; i < len(all); i++ { e.Group(rootPrefix() + all[i]).GET("/a", h) }
    }`),
  );
  expect(routeLines(map)).toEqual(["GET /api/v1/a", "GET /api/v2/a"]);
  expect(gapLines(map).join()).toContain("the default of PREFIX");
});

test("two handlers of one type keep their own prefixes behind a dispatcher", async () => {
  const map = await mapOf(
    program(`type Part struct { *mux.Router }
    func NewA() *Part { h := &Part{Router: mux.NewRouter()}; h.Handle("/a", a).Methods("GET"); return h }
    func NewB() *Part { h := &Part{Router: mux.NewRouter()}; h.Handle("/b", b).Methods("GET"); return h }
    type All struct { OneHandler *Part; TwoHandler *Part }
    func (h *All) ServeHTTP(w http.ResponseWriter, r *http.Request) {
      if isOne(r) { http.StripPrefix("/one", h.OneHandler).ServeHTTP(w, r) } else { http.StripPrefix("/two", h.TwoHandler).ServeHTTP(w, r) }
    }
    func (s *Server) Start() {
      aHandler, bHandler := NewA(), NewB()
      s.Handler = &All{ OneHandler: aHandler, TwoHandler: bHandler }
    }`),
  );
  expect(routeLines(map)).toEqual(["GET /one/a", "GET /two/b"]);
});
