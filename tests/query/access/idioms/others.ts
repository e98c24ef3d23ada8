export const pythonLibraries = {
  "requirements.txt": "fastapi\nflask\nflask-restful\n",
  "api.py": `
from typing import Annotated
import jwt
from fastapi import Depends, FastAPI, HTTPException, Request
app = FastAPI()

def member(request: Request):
    try:
        return jwt.decode(request.cookies.get("token"), "s")
    except jwt.InvalidTokenError:
        raise HTTPException(401)

def maybe(request: Request):
    try:
        return member(request)
    except HTTPException:
        return None

Member = Annotated[dict, Depends(member)]

class Bus:
    def __init__(self, session):
        self.session = session
    def dispatch(self):
        if not self.session:
            raise ValueError()
    @classmethod
    def make(cls, session=Depends(open_database)):
        return cls(session)

@app.get("/shut")
def a(user: Member): pass
@app.get("/open")
def b(user: Annotated[dict, Depends(maybe)]): pass
@app.get("/open-bus")
def c(bus=Depends(Bus.make)): pass
`,
  "web.py": `
from flask import Flask
from flask_jwt_extended import jwt_required
from flask_restful import Api, Resource
app = Flask(__name__)
api = Api(app)

class Members(Resource):
    method_decorators = [jwt_required()]

class Pots(Members):
    def get(self): pass

api.add_resource(Pots, "/shut-resource")

@app.get("/open-optional")
@jwt_required(optional=True)
def a(): pass
`,
};

export const django = {
  "requirements.txt": "django\ndjango-ninja\n",
  "shop/settings.py": `ROOT_URLCONF = "shop.urls"
MIDDLEWARE = ["django.contrib.auth.middleware.LoginRequiredMiddleware"]`,
  "shop/urls.py": `
from django.contrib.auth.decorators import login_not_required
from django.urls import path
def home(request): pass
@login_not_required
def about(request): pass
urlpatterns = [path("shut", home), path("open", about)]
`,
};

export const djangoMixins = {
  "requirements.txt": "django\ndjangorestframework\n",
  "shop/settings.py": `ROOT_URLCONF = "shop.urls"
REST_FRAMEWORK = {"DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"]}`,
  "shop/urls.py": `
from django.contrib.auth.mixins import AccessMixin
from django.urls import include, path
from django.views import View
from rest_framework.routers import DefaultRouter
class CooksOnly(AccessMixin):
    def dispatch(self, request):
        if not request.user.is_staff:
            return self.handle_no_permission()
        return super().dispatch(request)
class Pots(CooksOnly, View):
    def get(self, request): pass
urlpatterns = [path("shut", Pots.as_view()), path("shut-root/", include(DefaultRouter().urls))]
`,
};

export const ninja = {
  "requirements.txt": "django\ndjango-ninja\n",
  "shop/settings.py": 'ROOT_URLCONF = "shop.urls"',
  "shop/urls.py": `
from django.urls import path
from ninja import NinjaAPI
from ninja.security import HttpBearer
class Key(HttpBearer):
    def authenticate(self, request, token): return token
api = NinjaAPI(auth=Key())
@api.get("/shut")
def a(request): pass
@api.get("/open", auth=None)
def b(request): pass
urlpatterns = [path("api/", api.urls)]
`,
};

export const rails = {
  Gemfile: 'gem "rails"',
  "config/routes.rb": `Rails.application.routes.draw do
  get "seeds/shut", to: "seeds#index"
  get "sessions/open", to: "sessions#new"
  get "seed_packs/open", to: "seed_packs#index"
  %w[pots beds cans tools].each { |name| get "#{name}/shut", to: "#{name}#shut"; get "#{name}/open", to: "#{name}#open" }
  authenticate :user do
    get "shut", to: "pots#open"
  end
end`,
  "app/controllers/application_controller.rb": "class ApplicationController < ActionController::Base\nend",
  "app/controllers/pots_controller.rb": `class PotsController < ApplicationController
  before_action :authenticate_user!, except: :open
  def open; @mine = current_user&.pots; end
end`,
  "app/controllers/beds_controller.rb": `class BedsController < ApplicationController
  before_action :require_authentication, unless: :open?
  private
  def open? = action_name.in?(%w[open])
  def require_authentication = resume_session || request_authentication
  def resume_session
    Current.session ||= Session.find_by(id: cookies.signed[:session_id]) if cookies.signed[:session_id]
  end
  def request_authentication = redirect_to(new_session_path)
end`,
  "app/controllers/seeds_controller.rb": `class SeedsController < ApplicationController
  before_action :authenticate_user!, unless: -> { devise_controller? || controller_name == "seed_packs" }
end`,
  "app/controllers/seed_packs_controller.rb": "class SeedPacksController < SeedsController\nend",
  "app/controllers/sessions_controller.rb": `class SessionsController < Devise::SessionsController
  before_action :authenticate_user!, unless: :devise_controller?
end`,
  "app/controllers/cans_controller.rb": `class CansController < ApplicationController
  before_action -> { doorkeeper_authorize! :read }, only: :shut
end`,
  "app/controllers/tools_controller.rb": `class ToolsController < ApplicationController
  before_action :admin, only: :shut
  def admin
    redirect_to root_path, alert: "No." unless current_user&.admin?
  end
end`,
};

const go = (imports, code) => ({
  "go.mod": "module shop",
  "main.go": `package main\nimport (\n${imports.map((each) => `"${each}"`).join("\n")}\n)\n${code}`,
});

export const echo = go(
  ["github.com/labstack/echo/v4", "github.com/labstack/echo/v4/middleware"],
  `func member(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if c.Get("user") == nil { return echo.ErrUnauthorized }
		return next(c)
	}
}
func ok(c echo.Context) error { return nil }
func main() {
	e := echo.New()
	e.GET("/open", ok)
	e.GET("/shut", ok, member)
	e.Group("/area", middleware.KeyAuth(check)).GET("/shut", ok)
	e.Start(":1")
}`,
);

export const fiber = go(
  ["github.com/gofiber/fiber/v2"],
  `func member() fiber.Handler {
	return func(c *fiber.Ctx) error {
		if user, ok := c.Locals("user").(User); !ok || user.IsNoop() { return c.Status(fiber.StatusUnauthorized).JSON(nil) }
		return c.Next()
	}
}
func ok(c *fiber.Ctx) error { return nil }
func main() {
	app := fiber.New()
	app.Get("/open", ok)
	app.Get("/shut", member(), ok)
	app.Listen(":1")
}`,
);

export const chi = {
  ...go(
    ["net/http", "shop/session", "github.com/go-chi/chi/v5"],
    `func ok(w http.ResponseWriter, r *http.Request) {}
func main() {
	r := chi.NewRouter()
	r.Get("/open", ok)
	r.With(session.Must).Get("/shut-with", ok)
	r.Group(func(r chi.Router) {
		r.Use(session.Must)
		r.Get("/shut", ok)
	})
	http.ListenAndServe(":1", r)
}`,
  ),
  "session/session.go": `package session
import "net/http"
func Must(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, err := r.Cookie("session"); err != nil { http.Redirect(w, r, "/login", http.StatusFound); return }
		next.ServeHTTP(w, r)
	})
}`,
};

const java = (name, code) => ({
  [`src/main/java/shop/${name}.java`]: `package shop;
import org.springframework.web.bind.annotation.*;
import org.springframework.security.access.prepost.PreAuthorize;
${code}`,
});
const mappings = (...paths) => paths.map((path, at) => `@GetMapping("${path}") void m${at}() {}`).join("\n");

export const springSecurity = {
  "pom.xml": "<project/>",
  ...java(
    "Doors",
    `@Configuration @EnableMethodSecurity class Doors {
  static final String[] OPEN = {"/open-listed", "/area/**"};
  @Bean SecurityFilterChain chain(HttpSecurity http) {
    return http.authorizeHttpRequests(rules -> rules
      .requestMatchers("/area/shut-first").hasRole("COOK")
      .requestMatchers(OPEN).permitAll()
      .requestMatchers(HttpMethod.POST, "/shut-get", "/open-post").permitAll()
      .anyRequest().authenticated()).build();
  }
}`,
  ),
  ...java("Kitchen", "@Service class Kitchen { @PreAuthorize(\"hasRole('COOK')\") void cook() {} }"),
  ...java(
    "Pots",
    `@RestController class Pots {
  Kitchen kitchen;
  ${mappings("/shut", "/open-listed", "/area/open", "/area/shut-first", "/shut-get")}
  @PostMapping("/open-post") void post() {}
  @PreAuthorize("isAuthenticated()") @GetMapping("/area/shut-method") void method() {}
  @GetMapping("/area/shut-service") void service() { kitchen.cook(); }
}`,
  ),
};

export const springInterceptors = {
  "pom.xml": "<project/>",
  ...java("Anyone", "@interface Anyone {}"),
  ...java("Cooks", "@interface Cooks {}"),
  ...java(
    "Gate",
    `class Gate implements HandlerInterceptor {
  public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
    if (!(handler instanceof HandlerMethod)) return true;
    if (((HandlerMethod) handler).getMethodAnnotation(Anyone.class) != null) return true;
    if (StringUtils.isBlank(request.getHeader("token"))) { response.sendError(HttpServletResponse.SC_UNAUTHORIZED); return false; }
    return true;
  }
}`,
  ),
  ...java(
    "Advice",
    `@Aspect class Advice { @Before("@annotation(Cooks)") void check() {
  if (SecurityContextHolder.getContext().getAuthentication() == null) throw new AccessDeniedException("no");
} }`,
  ),
  ...java(
    "Web",
    `@Configuration class Web implements WebMvcConfigurer { public void addInterceptors(InterceptorRegistry registry) {
  registry.addInterceptor(new Gate()).addPathPatterns("/area/**").excludePathPatterns("/area/open");
} }`,
  ),
  ...java(
    "Pots",
    `@RestController class Pots {
  ${mappings("/open", "/area/open", "/area/shut")}
  @Anyone @GetMapping("/area/open-marked") void marked() {}
  @Cooks @GetMapping("/shut-aspect") void advised() {}
}`,
  ),
};

export const jaxRs = {
  "pom.xml": "<project/>",
  "src/main/java/shop/Pots.java": `package shop;
import jakarta.ws.rs.*;
@Path("/pots") @RolesAllowed("cook") public class Pots {
  @GET @Path("/shut") public void a() {}
  @GET @Path("/open") @PermitAll public void b() {}
}`,
  "src/main/java/shop/Beds.java": `package shop;
import jakarta.ws.rs.*;
@Path("/beds") public class Beds {
  @GET @Path("/shut") public void a(@Auth User user) {}
  @GET @Path("/open") public void b(@Auth Optional<User> user) {}
}`,
};

export const symfony = {
  "composer.json": { require: { "symfony/framework-bundle": "^7" }, autoload: { "psr-4": { "App\\": "src/" } } },
  "config/routes.yaml": "controllers:\n  resource: ../src/Controller/\n  type: attribute\n",
  "config/packages/security.yaml": `security:
  access_control:
    - { path: ^/area/open, roles: PUBLIC_ACCESS }
    - { path: ^/area, roles: ROLE_USER }
`,
  "src/Controller/PotController.php": `<?php
namespace App\\Controller;
use Symfony\\Component\\Routing\\Attribute\\Route;
use Symfony\\Component\\Security\\Http\\Attribute\\IsGranted;
class PotController extends AbstractController {
  #[Route("/open")] public function a() {}
  #[Route("/area/open")] public function b() {}
  #[Route("/area/shut")] public function c() {}
  #[Route("/shut-attribute"), IsGranted("ROLE_COOK")] public function d() {}
  #[Route("/shut-call")] public function e() { $this->denyAccessUnlessGranted("ROLE_COOK"); }
  #[Route("/shut-inline")] public function f() { if (!$this->getUser()) throw $this->createAccessDeniedException(); }
}`,
};

export const axum = {
  "Cargo.toml": '[package]\nname = "shop"\n[dependencies]\naxum = "0.8"',
  "src/main.rs": `use axum::{extract::FromRequestParts, http::StatusCode, middleware, routing::get, Router};
struct Member;
enum Problem { Unauthorized }
impl<S> FromRequestParts<S> for Member {
    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let _token = parts.headers.get("authorization").and_then(|v| v.to_str().ok()).ok_or(Problem::Unauthorized)?;
        Ok(Member)
    }
}
async fn gate(request: Request, next: Next) -> Result<Response, StatusCode> {
    match request.headers().get(AUTHORIZATION) {
        Some(_) => Ok(next.run(request).await),
        None => Err(StatusCode::UNAUTHORIZED),
    }
}
impl<S> OptionalFromRequestParts<S> for Member {
    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Option<Self>, Problem> { Ok(None) }
}
struct Claims;
impl<S> FromRequestParts<S> for Claims {
    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        parts.extract::<TypedHeader<Authorization<Bearer>>>().await.map_err(|_| Problem::Unauthorized)?;
        Ok(Claims)
    }
}
struct Visitor(Option<Claims>);
impl<S> FromRequestParts<S> for Visitor {
    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        Ok(Visitor(Claims::from_request_parts(parts, state).await.ok()))
    }
}
async fn claimed(_: Claims) {}
async fn visited(_: Visitor) {}
async fn ok() {}
async fn mine(_: Member) {}
async fn maybe(_: Option<Member>) {}
async fn members(_: Member, request: Request, next: Next) -> Response { next.run(request).await }
async fn main() {
    let app = Router::new()
        .route("/shut-layer", get(ok))
        .route_layer(middleware::from_fn(gate))
        .route("/open", get(ok))
        .route("/shut-both", get(ok).layer(middleware::from_fn(members)))
        .route("/shut-header", get(claimed))
        .route("/open-visitor", get(visited))
        .route("/shut-extractor", get(mine))
        .route("/open-optional", get(maybe));
    axum::serve(listener, app).await;
}`,
};

export const actix = {
  "Cargo.toml": '[package]\nname = "shop"\n[dependencies]\nactix-web = "4"',
  "src/main.rs": `use actix_web::{web, App, HttpServer};
async fn ok() {}
async fn mine(session: Session) -> HttpResponse {
    let Some(id) = session.get::<u32>("user_id").unwrap() else { return HttpResponse::Unauthorized().finish() };
    HttpResponse::Ok().finish()
}
async fn main() {
    HttpServer::new(|| App::new()
        .route("/open", web::get().to(ok))
        .route("/shut", web::get().to(mine))
        .service(web::scope("/area").wrap(HttpAuthentication::bearer(check)).route("/shut", web::get().to(ok))));
}`,
};

export const springSettings = {
  "pom.xml": "<project/>",
  "src/main/resources/application.yml": "shop:\n  home: /shut\n  ignored:\n    urls:\n      - /open/**\n",
  ...java(
    "Doors",
    `class Doors { SecurityFilterChain chain(HttpSecurity http, Settings settings) {
  for (String url : settings.getUrls()) http.authorizeRequests().antMatchers(url).permitAll();
  return http.authorizeRequests().anyRequest().authenticated().and().build();
} }`,
  ),
  ...java("Pots", `@RestController class Pots { ${mappings("/shut", "/open/pots")} }`),
};

export const springMarks = {
  "pom.xml": "<project/>",
  ...java(
    "Doors",
    `class Doors { SecurityFilterChain chain(HttpSecurity http, RequestMappingHandlerMapping mapping) {
  Map<String, String[]> marked = Marks.byMethod(mapping.getHandlerMethods());
  return http.authorizeRequests().antMatchers(marked.get("ALL")).permitAll().anyRequest().authenticated().and().build();
} }`,
  ),
  ...java(
    "Pots",
    `@RestController class Pots { ${mappings("/shut")}\n@AnonymousAccess @GetMapping("/open") void look() {} }`,
  ),
};

export const jerseyRegisteredFilter = {
  "pom.xml": "<project/>",
  "src/main/java/shop/Gate.java": `package shop;
import jakarta.ws.rs.container.*;
public class Gate implements ContainerRequestFilter {
  public void filter(ContainerRequestContext context) {
    if (context.getHeaderString("Authorization") == null) context.abortWith(Response.status(401).build());
  }
}`,
  "src/main/java/shop/Shop.java":
    "package shop; class Shop { void start(ResourceConfig all) { all.register(Gate.class); } }",
  "src/main/java/shop/Pots.java":
    'package shop; import jakarta.ws.rs.*; @Path("/shut") public class Pots { @GET public int list() { return 1; } }',
};

export const fiberSkips = go(
  ["github.com/gofiber/fiber/v2", "github.com/gofiber/contrib/jwtware"],
  `func ok(c *fiber.Ctx) error { return nil }
var free = map[string]bool{"/open-listed": true}
func keyed(c *fiber.Ctx) error {
	if free[c.Path()] { return c.Next() }
	if c.Get("Authorization") == "" && c.Query("Authorization") == "" { return fiber.ErrUnauthorized }
	return c.Next()
}
func main() {
	app := fiber.New()
	members := jwtware.New(jwtware.Config{SigningKey: key})
	writers := jwtware.New(jwtware.Config{Filter: func(c *fiber.Ctx) bool { return c.Method() == "GET" }})
	some := jwtware.New(jwtware.Config{Filter: func(c *fiber.Ctx) bool { return flags.On("guests") }})
	app.Get("/shut", members, ok)
	app.Get("/open", writers, ok)
	app.Post("/shut-write", writers, ok)
	app.Get("/unsure", some, ok)
	app.Get("/open-listed", keyed, ok)
	app.Get("/shut-keyed", keyed, ok)
	app.Listen(":1")
}`,
);

export const goUnread = go(
  ["net/http", "shop/rpc"],
  `type Action func(w http.ResponseWriter, r *http.Request)
func (a Action) plain() http.HandlerFunc { return adapters.From(a) }
func stack(names ...string) Action { return registry.Build(names) }
func main() {
	http.Handle("GET /unsure", stack("member", "list").plain())
	http.Handle("/unsure-rpc/", rpc.NewServer())
	http.Handle("/open/", http.FileServer(http.Dir("web")))
}`,
);

export const goChains = go(
  ["net/http", "github.com/justinas/alice", "github.com/hay-kot/httpkit/errchain"],
  `type app struct{}
type Doors interface { handle(next http.Handler) http.Handler }
func newApp() *app { return &app{} }
func (a *app) handle(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if isAssetRoute(r) { next.ServeHTTP(w, r); return }
		if !sessions.Exists(r.Context(), "userID") { http.Redirect(w, r, "/user/login", http.StatusSeeOther); return }
		next.ServeHTTP(w, r)
	})
}
func isAssetRoute(r *http.Request) bool { return r.URL.Path == "/logo" }
func logged(next http.Handler) http.Handler { return next }
func member(next errchain.Handler) errchain.Handler {
	return errchain.HandlerFunc(func(w http.ResponseWriter, r *http.Request) error {
		if r.Header.Get("Authorization") == "" { return validate.NewRequestError(nil, http.StatusUnauthorized) }
		return next.ServeHTTP(w, r)
	})
}
func ok(w http.ResponseWriter, r *http.Request) {}
func inner() http.Handler {
	a, mux := newApp(), http.NewServeMux()
	mux.HandleFunc("GET /shut-inner", ok)
	return a.handle(logged(mux))
}
func main() {
	a, mux, chain := newApp(), http.NewServeMux(), errchain.New()
	plain := alice.New(logged)
	members := plain.Append(a.handle)
	listed := []errchain.Middleware{member}
	mux.Handle("GET /open", plain.ThenFunc(ok))
	mux.Handle("GET /shut", members.ThenFunc(ok))
	mux.HandleFunc("GET /shut-spread", chain.ToHandlerFunc(ok, listed...))
	mux.HandleFunc("GET /shut-given", chain.ToHandlerFunc(ok, member))
	mux.Handle("/", inner())
	var doors Doors = lookUp()
	other := http.NewServeMux()
	other.HandleFunc("GET /other/shut", ok)
	mux.Handle("/other/", doors.handle(other))
	http.ListenAndServe(":1", mux)
}`,
);

const php = (path, code) => ({
  [`app/${path}.php`]: `<?php\nnamespace App\\${path.split("/").slice(0, -1).join("\\")};\n${code}`,
});

export const laravel = {
  "composer.json": { require: { "laravel/framework": "^12" }, autoload: { "psr-4": { "App\\": "app/" } } },
  "bootstrap/app.php": `<?php
use Illuminate\\Foundation\\Application;
return Application::configure()->withRouting(web: __DIR__."/../routes/web.php")->withMiddleware(function ($middleware) {
  $middleware->alias(["auth" => App\\Http\\Authenticate::class, "guest" => App\\Http\\Guests::class, "admin" => App\\Http\\Admin::class, "key" => App\\Http\\Key::class]);
})->create();`,
  ...php(
    "Http/Authenticate",
    'use Illuminate\\Auth\\Middleware\\Authenticate as Middleware;\nclass Authenticate extends Middleware {\n protected function redirectTo($request) { return "/login"; } }',
  ),
  ...php(
    "Http/Guests",
    'class Guests { public function handle($request, $next, ...$guards) { foreach ($guards ?: [null] as $guard) { if (Auth::guard($guard)->check()) return redirect("/"); } return $next($request); } }',
  ),
  ...php(
    "Http/Admin",
    'class Admin { public function handle($request, $next) { if (Auth::check() && Auth::user()->is_admin) return $next($request); return redirect("/"); } }',
  ),
  ...php(
    "Http/Key",
    'class Key { public function handle($request, $next) { if ($request->header("X-Shop-Key") !== config("shop.key")) return response()->json([], 401); return $next($request); } }',
  ),
  "routes/web.php": `<?php
use Illuminate\\Support\\Facades\\Route;
Route::get("/shut", fn () => 1)->middleware("auth:sanctum");
Route::get("/open", fn () => 1)->middleware("guest");
Route::get("/shut-admin", fn () => 1)->middleware("admin");
Route::get("/shut-key", fn () => 1)->middleware("key");`,
};

export const restFramework = {
  "requirements.txt": "django\ndjangorestframework\n",
  "shop/settings.py": 'ROOT_URLCONF = "shop.urls"\nMIDDLEWARE = ["shop.views.Gate"]\nEXEMPT = [r"^/area/open"]',
  "shop/views.py": `
import re
from django.conf import settings
from django.shortcuts import redirect
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny, BasePermission, IsAuthenticated

class Gate:
    def __init__(self, get_response):
        self.get_response = get_response
    def __call__(self, request):
        if request.path.startswith("/area") and not request.user.is_authenticated:
            if not any(re.match(each, request.path) for each in settings.EXEMPT):
                return redirect(settings.LOGIN_URL)
        return self.get_response(request)

def in_groups(user, groups):
    if not user.is_authenticated:
        return False
    return user.groups.filter(name__in=groups).exists()

class Cooks(BasePermission):
    def has_permission(self, request, view):
        return in_groups(request.user, ["cook"])

class Strict(IsAuthenticated):
    def has_permission(self, request, view):
        return super().has_permission(request, view) and request.user.is_active

class Pots(viewsets.ModelViewSet):
    permission_classes = [Cooks & Strict]
    @action(detail=False, permission_classes=[AllowAny])
    def open(self, request): pass

class Beds(viewsets.ViewSet):
    permission_classes = [Strict]
    def get_permissions(self):
        if self.action in ("open", "list"):
            self.permission_classes = [AllowAny]
        return super().get_permissions()
    @action(detail=False)
    def open(self, request): pass
    @action(detail=False)
    def shut(self, request): pass

class Cans(viewsets.ModelViewSet):
    def get_permissions(self):
        classes = [AllowAny] if self.request.method == "OPTIONS" else [IsAuthenticated]
        return [each() for each in classes]

class Seeds(viewsets.ModelViewSet):
    def get_permissions(self):
        return [AllowAny()] if self.action == "list" else [IsAuthenticated()]

def plain(request): pass
`,
  "shop/urls.py": `
from django.urls import path
from django.contrib.auth.views import PasswordChangeView
from rest_framework.routers import SimpleRouter
from . import views
router = SimpleRouter()
router.register("pots", views.Pots)
router.register("beds", views.Beds)
router.register("shut-cans", views.Cans)
urlpatterns = router.urls + [
    path("shut", views.Pots.as_view({"get": "list"})),
    path("open-seeds", views.Seeds.as_view({"get": "list"})),
    path("shut-seeds/<pk>", views.Seeds.as_view({"get": "retrieve"})),
    path("shut-password", PasswordChangeView.as_view()),
    path("area/open", views.plain),
    path("area/shut", views.plain),
]
`,
};

export const fastapiUsers = {
  "requirements.txt": "fastapi",
  "main.py": `
from fastapi import Depends, FastAPI, Header, HTTPException, Request
from fastapi.security import HTTPBearer
from fastapi_users import FastAPIUsers
app = FastAPI()
users = FastAPIUsers()
active = users.current_user(active=True)
maybe = users.current_user(optional=True)

class Bearer(HTTPBearer):
    async def __call__(self, request: Request):
        credentials = await super().__call__(request)
        return credentials.credentials

def needs(scope):
    def check(authorization: str = Header(...)):
        return authorization
    return check

@app.get("/shut")
def a(user=Depends(active)): pass
@app.get("/open")
def b(user=Depends(maybe)): pass
@app.get("/open-agent")
def e(user_agent: str = Header(...)): pass
@app.get("/shut-subclass", dependencies=[Depends(Bearer())])
def c(): pass
@app.get("/shut-required", dependencies=[Depends(needs("cook"))])
def d(): pass
`,
};

export const springFilters = {
  "pom.xml": "<project/>",
  ...java(
    "Tokens",
    `@Component class Tokens extends OncePerRequestFilter {
  private static final List<String> OPEN = List.of("/open");
  protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain) {
    String header = request.getHeader(HttpHeaders.AUTHORIZATION);
    if (!OPEN.contains(request.getRequestURI()) && (header == null || !header.startsWith("Bearer "))) {
      response.setStatus(HttpStatus.UNAUTHORIZED.value());
      return;
    }
    chain.doFilter(request, response);
  }
}`,
  ),
  ...java("Pots", `@RestController class Pots { ${mappings("/shut", "/open")} }`),
};

export const aspnet = {
  "Shop.csproj": '<Project Sdk="Microsoft.NET.Sdk.Web"/>',
  "Program.cs": `
var builder = WebApplication.CreateBuilder(args);
builder.Services.AddAuthorization(options => options.AddPolicy("Local", policy => policy.RequireAssertion(IsLocal)));
var app = builder.Build();
app.UseMiddleware<Keys>();
app.MapGet("/unsure", () => 1).RequireAuthorization("Local");
app.MapGet("/area/shut", () => 1);
app.MapGet("/open", () => 1);
app.Run();`,
  "Keys.cs": `public class Keys(RequestDelegate next) {
  public async Task InvokeAsync(HttpContext context) {
    if (context.Request.Path.StartsWithSegments("/area") && !context.Request.Headers.ContainsKey("ApiKey")) {
      context.Response.StatusCode = StatusCodes.Status401Unauthorized;
      return;
    }
    await next(context);
  }
}`,
};

const controllerPart = (marks, name, url) => `using Microsoft.AspNetCore.Mvc;
namespace Shop;
${marks} public partial class ${name}${marks && " : Controller"} {
  [HttpGet("${url}")] public int ${url.replace(/\W/g, "")}() => 1;
}`;

export const aspnetPartialClasses = {
  "Shop.csproj": aspnet["Shop.csproj"],
  "Program.cs": "var app = WebApplication.CreateBuilder(args).Build(); app.MapControllers().RequireAuthorization();",
  "Controllers/Api/Lids.cs": controllerPart("", "PotsController", "/open-lids"),
  "Controllers/Pots.cs": controllerPart("[AllowAnonymous]", "PotsController", "/open-pots"),
};

export const aspnetPartialGuards = {
  "Shop.csproj": aspnet["Shop.csproj"],
  "Program.cs": "var app = WebApplication.CreateBuilder(args).Build(); app.MapControllers();",
  "Controllers/Api/Lids.cs": controllerPart("", "PotsController", "/shut-lids"),
  "Controllers/Pots.cs": controllerPart("[Authorize]", "PotsController", "/shut-pots"),
};

export const actixMiddleware = {
  "Cargo.toml": actix["Cargo.toml"],
  "src/main.rs": `use actix_web::{web, App, HttpServer};
struct Keys;
struct KeysService<S> { service: S }
impl<S> Transform<S, ServiceRequest> for Keys {
    fn new_transform(&self, service: S) -> Self::Future { ready(Ok(KeysService { service })) }
}
impl<S> Service<ServiceRequest> for KeysService<S> {
    fn call(&self, req: ServiceRequest) -> Self::Future {
        if req.path() == "/open" { return Box::pin(self.service.call(req)); }
        let service = self.service.clone();
        Box::pin(async move {
            if req.headers().get("api-key").is_none() { return Err(ErrorUnauthorized("no key")); }
            service.call(req).await
        })
    }
}
async fn ok() {}
async fn main() {
    HttpServer::new(|| App::new().wrap(Keys).route("/open", web::get().to(ok)).route("/shut", web::get().to(ok)));
}`,
};

export const goHelpers = go(
  ["net/http"],
  `func send(w http.ResponseWriter, code int) { replies.Write(w, func() int { return code }) }
func demand(w http.ResponseWriter, r *http.Request) error {
	if r.Context().Value(accountKey) == nil { send(w, http.StatusUnauthorized); return errors.New("no") }
	return nil
}
func mine(w http.ResponseWriter, r *http.Request) {
	if err := demand(w, r); err != nil { return }
}
func parsed(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, err := tokens.Parse(r, extractor); err != nil && r.FormValue("pass") == "" { w.WriteHeader(401); return }
		next.ServeHTTP(w, r)
	})
}
func lowered(w http.ResponseWriter, r *http.Request) {
	if !strings.HasPrefix(strings.ToLower(r.Header.Get("Authorization")), "bearer") { w.WriteHeader(401); return }
}
func prefixed(w http.ResponseWriter, r *http.Request) {
	if _, err := r.Cookie("__Host-session"); err != nil { w.WriteHeader(401); return }
}
func main() {
	http.HandleFunc("/shut-lowered", lowered)
	http.HandleFunc("/shut-prefixed", prefixed)
	http.HandleFunc("/shut", mine)
	http.Handle("/shut-parsed", parsed(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {})))
}`,
);

export const goOptions = go(
  ["net/http"],
  `type Gate struct { open []string; lax bool }
func NewGate() *Gate { return &Gate{open: []string{}, lax: false} }
func (g *Gate) Except(paths ...string) *Gate { g.open = paths; return g }
func (g *Gate) Wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for _, path := range g.open { if r.URL.Path == path { next.ServeHTTP(w, r); return } }
		if !g.lax && r.Header.Get("Authorization") == "" { w.WriteHeader(401); return }
		next.ServeHTTP(w, r)
	})
}
func show(w http.ResponseWriter, r *http.Request) {}
func mount(gate *Gate) { http.Handle("/shut-passed", gate.Wrap(http.HandlerFunc(show))) }
func main() {
	http.Handle("/shut", NewGate().Wrap(http.HandlerFunc(show)))
	http.Handle("/open", NewGate().Except("/open").Wrap(http.HandlerFunc(show)))
	later := NewGate()
	later.Except("/unsure-changed")
	http.Handle("/unsure-changed", later.Wrap(http.HandlerFunc(show)))
	mount(NewGate())
}`,
);

export const goPanicsAndTables = go(
  ["net/http"],
  `func valid(r *http.Request) error {
	if r.Header.Get("Authorization") == "" { return errors.New("no session") }
	return nil
}
func must(err error) {
	if err == nil { return }
	if _, ok := err.(*net.OpError); ok { return }
	panic(err)
}
func mine(w http.ResponseWriter, r *http.Request) { must(valid(r)) }
func theirs(w http.ResponseWriter, r *http.Request) { must(store.Load(r.FormValue("id"))) }
func read(w http.ResponseWriter, r *http.Request) { if valid(r) != nil { w.WriteHeader(401); return } }
var byMethod = map[string]http.HandlerFunc{http.MethodGet: read}
func routed(w http.ResponseWriter, r *http.Request) {
	if serve, ok := byMethod[r.Method]; ok { serve(w, r) }
}
func main() {
	http.HandleFunc("/unsure-panics", mine)
	http.HandleFunc("/open-panics", theirs)
	http.HandleFunc("GET /shut-table", routed)
}`,
);

export const goAdapters = {
  "go.mod": "module shop\nrequire github.com/gorilla/mux v1.8.1\n",
  "main.go": `package main
import ("log"; "net/http"; "github.com/gorilla/mux")
type action func(w http.ResponseWriter, r *http.Request) (int, error)

func adapt(fn action, prefix string) http.Handler {
  return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
    if err := ready(); err != nil {
      log.Fatalf("not ready")
      return
    }
    status, _ := fn(w, r)
    if status != 0 {
      http.Error(w, "", status)
    }
  })
}

func member(fn action) action {
  return func(w http.ResponseWriter, r *http.Request) (int, error) {
    if r.Header.Get("Authorization") == "" {
      return http.StatusUnauthorized, nil
    }
    return fn(w, r)
  }
}

func list(w http.ResponseWriter, r *http.Request) (int, error) { return 0, nil }
var guarded = member(list)

func checkLogin(next http.Handler) http.Handler {
  return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
    if directory.Lookup() != nil {
      xml.Reply(w)
      return
    }
    next.ServeHTTP(w, r)
  })
}

func main() {
  r := mux.NewRouter()
  serve := func(fn action, prefix string) http.Handler { return adapt(fn, prefix) }
  r.Handle("/open", serve(list, ""))
  r.Handle("/shut", serve(guarded, ""))
  r.PathPrefix("/shut-files").Handler(serve(guarded, "/shut-files")).Methods("GET")
  r.Handle("/unsure", checkLogin(serve(list, "")))
  http.ListenAndServe(":1", r)
}`,
};

export const unmountedGroup = {
  "go.mod": "module shop\nrequire github.com/gin-gonic/gin v1.10.0\n",
  "api/api.go": `package api
import "github.com/gin-gonic/gin"
func Add(r *gin.RouterGroup) { r.GET("/unsure", func(c *gin.Context) { c.Status(200) }) }`,
};

export const libraryInterceptor = {
  "pom.xml": "<project></project>",
  "src/main/java/a/Web.java": `package a;
import org.springframework.web.bind.annotation.*;
@RestController class Web implements WebMvcConfigurer {
  public void addInterceptors(InterceptorRegistry registry) {
    registry.addInterceptor(new LocaleChangeInterceptor());
    registry.addInterceptor(new SaInterceptor()).addPathPatterns("/unsure");
  }
  @GetMapping("/open") String a() { return ""; }
  @GetMapping("/unsure") String b() { return ""; }
}`,
};

export const channels = {
  "requirements.txt": "django\nchannels\n",
  "shop/settings.py": 'ROOT_URLCONF = "shop.urls"',
  "shop/urls.py": `
from channels.generic.websocket import AsyncWebsocketConsumer
from django.urls import path

class Members(AsyncWebsocketConsumer):
    async def connect(self):
        if not self.scope["user"].is_authenticated:
            await self.close()
            return
        await self.accept()

class Anyone(AsyncWebsocketConsumer):
    async def connect(self):
        await self.accept()

urlpatterns = [path("shut", Members.as_asgi()), path("open", Anyone.as_asgi())]
`,
};

export const laravelGroup = {
  "composer.json": { require: { "laravel/framework": "^11" } },
  "bootstrap/app.php": `<?php
use Illuminate\\Foundation\\Application;
return Application::configure(basePath: dirname(__DIR__))
  ->withRouting(web: __DIR__.'/../routes/web.php')
  ->withMiddleware(function ($middleware) { $middleware->appendToGroup('not-logged-in', ['guest']); })
  ->create();`,
  "routes/web.php": `<?php
use Illuminate\\Support\\Facades\\Route;
Route::get('/open', fn () => '')->middleware('not-logged-in');`,
};

const servletFilter = (name, mark = "") => `package a;
${mark} class ${name} implements Filter {
  public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain) {
    if (request.getHeader("Authorization") == null) response.sendError(401);
    else chain.doFilter(request, response);
  }
}`;

export const registeredFilters = {
  "pom.xml": "<project></project>",
  "src/main/java/a/Keys.java": servletFilter("Keys"),
  "src/main/java/a/Off.java": servletFilter("Off"),
  "src/main/java/a/Marked.java": servletFilter("Marked", '@WebFilter(filterName = "open", urlPatterns = "/marked/*")'),
  "src/main/java/a/Web.java": `package a;
import org.springframework.web.bind.annotation.*;
@ServletComponentScan @RestController class Web {
  @Bean FilterRegistrationBean<Keys> keys() {
    FilterRegistrationBean<Keys> bean = new FilterRegistrationBean<>();
    bean.setFilter(new Keys());
    bean.addUrlPatterns("/keyed/*");
    return bean;
  }
  @Bean FilterRegistrationBean<Off> off(Off filter) {
    var bean = new FilterRegistrationBean<>(filter);
    bean.setEnabled(false);
    return bean;
  }
  @GetMapping("/open") String a() { return ""; }
  @GetMapping("/keyed/a/shut") String b() { return ""; }
  @GetMapping("/marked/shut") String c() { return ""; }
}`,
};

export const railsRendering = {
  Gemfile: 'gem "rails"\n',
  "config/routes.rb": 'Rails.application.routes.draw do\n  get "shut" => "mail#show"\nend\n',
  "app/controllers/mail_controller.rb": `class MailController < ActionController::Base
  before_action :find_server
  def show; end
  def find_server
    render json: { status: "error" } if request.headers["X-API-Key"].blank?
  end
end`,
};

export const guestAccount = {
  "go.mod": "module shop\nrequire github.com/gin-gonic/gin v1.10.0\n",
  "main.go": `package main
import "github.com/gin-gonic/gin"
func identify(c *gin.Context) {
  if c.GetHeader("Authorization") == "" {
    c.Set("user", store.GetGuest())
  }
}
func list(c *gin.Context) {
  if c.MustGet("user") == nil {
    c.Status(403)
  }
}
func main() {
  r := gin.New()
  r.GET("/shut", list)
  r.GET("/unsure", identify, list)
  r.GET("/unsure/auth/callback", list)
  r.Run()
}`,
};

export const wrappingRouteHelper = {
  "requirements.txt": "fastapi\n",
  "main.py": `import inspect
from fastapi import FastAPI, HTTPException
app = FastAPI()
def members(func):
    first = next(iter(inspect.signature(func).parameters))
    if inspect.iscoroutinefunction(func):
        async def waiting(request):
            if not request.user.is_authenticated:
                raise HTTPException(401)
            return await func(request)
        return waiting
    def plain(request):
        if not request.user.is_authenticated:
            raise HTTPException(401)
        return func(request)
    return plain
def page(method, path):
    def decorator(func):
        return method(path)(members(func))
    return decorator
@page(app.get, "/shut")
def pots(request):
    return []
@app.get("/open")
def news():
    return []
`,
};

export const facadeStubs = {
  "composer.json": { require: { "laravel/framework": "11" } },
  "_ide_helper.php": `<?php
namespace Illuminate\\Support\\Facades {
  class Auth { public static function check() { return $instance->check(); } }
}`,
  "routes/web.php": `<?php
use Illuminate\\Support\\Facades\\{Auth, Route};
Route::get('/shut', function () { if (Auth::check()) return 1; abort(401); });`,
};

export const aspnetPathStrings = {
  "Shop.csproj": '<Project Sdk="Microsoft.NET.Sdk.Web"></Project>',
  "Program.cs": `var app = WebApplication.CreateBuilder(args).Build();
app.UseMiddleware<Gate>();
app.MapGet("/staff/shut", () => 1);
app.MapGet("/open", () => 1);
app.Run();`,
  "Gate.cs": `public class Gate(RequestDelegate next) {
  static readonly PathString Staff = new("/staff");
  public async Task Invoke(HttpContext context) {
    if (context.Request.Path.StartsWithSegments(Staff, StringComparison.Ordinal) && !context.User.Identity.IsAuthenticated) {
      context.Response.StatusCode = 401;
      return;
    }
    await next(context);
  }
}`,
};

const GATE = `def marked(view):
    view.allow_anonymous = True
    return view
`;

export const flaskMarks = {
  "requirements.txt": "flask\n",
  "app.py": `from flask import Flask, abort, request
app = Flask(__name__)
${GATE}
@app.before_request
def gate():
    if getattr(app.view_functions[request.endpoint], "allow_anonymous", False):
        return
    if not request.headers.get("Authorization"):
        abort(401)
@app.route("/open")
@marked
def news():
    return ""
@app.route("/shut")
def pots():
    return ""
`,
};

const markedViews = (patterns) => ({
  "requirements.txt": "django\n",
  "site/settings.py": 'ROOT_URLCONF = "site.urls"\nMIDDLEWARE = ["site.gate.Gate"]\n',
  "site/gate.py": `from django.shortcuts import redirect
${GATE}
class Gate:
    def process_view(self, request, view_func, view_args, view_kwargs):
        if getattr(view_func, "allow_anonymous", False) or request.user.is_authenticated:
            return None
        return redirect("/login")
`,
  "site/urls.py": `from django.urls import path
from site.gate import marked
@marked
def news(request):
    return ""
def pots(request):
    return ""
urlpatterns = [path("open/", news), ${patterns}]
`,
});
export const djangoMarks = markedViews('path("shut/", pots)');
export const djangoMarksByCall = markedViews('path("unsure/", marked(pots))');
