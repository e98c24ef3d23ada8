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
async fn ok() {}
async fn mine(_: Member) {}
async fn maybe(_: Option<Member>) {}
async fn main() {
    let app = Router::new()
        .route("/shut-layer", get(ok))
        .route_layer(middleware::from_fn(gate))
        .route("/open", get(ok))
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

export const goChains = go(
  ["net/http", "github.com/justinas/alice", "github.com/hay-kot/httpkit/errchain"],
  `type app struct{}
func newApp() *app { return &app{} }
func (a *app) handle(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !sessions.Exists(r.Context(), "userID") { http.Redirect(w, r, "/user/login", http.StatusSeeOther); return }
		next.ServeHTTP(w, r)
	})
}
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
	http.ListenAndServe(":1", mux)
}`,
);
