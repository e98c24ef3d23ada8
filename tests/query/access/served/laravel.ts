const middleware = (name, body, parameters = "") => ({
  [`app/Http/Middleware/${name}.php`]: `<?php
namespace App\\Http\\Middleware;
use Illuminate\\Support\\Facades\\Auth;
class ${name} { public function handle($request, $next${parameters}) { ${body} return $next($request); } }
`,
});

export const laravel = {
  serve: "mkdir -p bootstrap/cache && php -S 127.0.0.1:$PORT index.php",
  files: {
    "composer.json": { require: { "laravel/framework": "^8.0" }, autoload: { "psr-4": { "App\\": "app/" } } },
    "index.php": `<?php
require "Illuminate/autoload.php";
spl_autoload_register(function ($name) {
    if (str_starts_with($name, "App\\\\")) require __DIR__ . "/app/" . strtr(substr($name, 4), "\\\\", "/") . ".php";
});
$app = new Illuminate\\Foundation\\Application(__DIR__);
$app->singleton(Illuminate\\Contracts\\Debug\\ExceptionHandler::class, Illuminate\\Foundation\\Exceptions\\Handler::class);
$app->make(App\\Http\\Kernel::class)->handle(Illuminate\\Http\\Request::capture())->send();
`,
    "config/app.php": `<?php return ["locale" => "en", "providers" => [
  Illuminate\\Auth\\AuthServiceProvider::class, Illuminate\\Cookie\\CookieServiceProvider::class,
  Illuminate\\Database\\DatabaseServiceProvider::class, Illuminate\\Filesystem\\FilesystemServiceProvider::class,
  Illuminate\\Foundation\\Providers\\FoundationServiceProvider::class, Illuminate\\Hashing\\HashServiceProvider::class,
  Illuminate\\Session\\SessionServiceProvider::class, Illuminate\\View\\ViewServiceProvider::class,
  Illuminate\\Translation\\TranslationServiceProvider::class, Illuminate\\Validation\\ValidationServiceProvider::class,
  App\\Providers\\RouteServiceProvider::class]];`,
    "config/view.php": '<?php return ["paths" => [], "compiled" => dirname(__DIR__)];',
    "config/session.php":
      '<?php return ["driver" => "array", "lifetime" => 1, "cookie" => "session", "path" => "/", "domain" => null, "secure" => false];',
    "config/auth.php": `<?php return ["defaults" => ["guard" => "web"],
  "guards" => ["web" => ["driver" => "session", "provider" => "users"]],
  "providers" => ["users" => ["driver" => "eloquent", "model" => "User"]]];`,
    "app/Providers/RouteServiceProvider.php": `<?php
namespace App\\Providers;
use Illuminate\\Support\\Facades\\Gate;
use Illuminate\\Support\\Facades\\Route;
class RouteServiceProvider extends \\Illuminate\\Foundation\\Support\\Providers\\RouteServiceProvider {
    public function boot() {
        Gate::define("cook", fn ($user) => true);
        Route::middleware("web")->group(base_path("routes/web.php"));
    }
}`,
    "app/Http/Kernel.php": `<?php
namespace App\\Http;
class Kernel extends \\Illuminate\\Foundation\\Http\\Kernel {
    protected $middlewareGroups = ["web" => [Middleware\\CheckUser::class], "staff" => ["role:cook"]];
    protected $routeMiddleware = [
        "auth" => \\Illuminate\\Auth\\Middleware\\Authenticate::class,
        "can" => \\Illuminate\\Auth\\Middleware\\Authorize::class,
        "role" => Middleware\\Role::class,
    ];
}`,
    ...middleware("CheckUser", "if (Auth::check() && Auth::user()->banned) abort(403);"),
    ...middleware("Role", "abort_unless($request->user()?->hasRole($role), 403);", ", $role"),
    "app/Http/Requests/PotRequest.php": `<?php
namespace App\\Http\\Requests;
class PotRequest extends \\Illuminate\\Foundation\\Http\\FormRequest {
    public function authorize() { return $this->user() !== null; }
    public function rules() { return []; }
}`,
    "app/Http/Controllers/PotController.php": `<?php
namespace App\\Http\\Controllers;
use App\\Http\\Requests\\PotRequest;
use Illuminate\\Support\\Facades\\Gate;
class PotController extends \\Illuminate\\Routing\\Controller {
    public function __construct() { $this->middleware("auth")->only("edit"); }
    public function index() { return "ok"; }
    public function edit() { return "ok"; }
    public function store(PotRequest $request) { return "ok"; }
    public function cook() { Gate::authorize("cook"); return "ok"; }
    public function mine() { if (auth()->guest()) return redirect("/login"); return "ok"; }
}`,
    "routes/web.php": `<?php
use App\\Http\\Controllers\\PotController;
use Illuminate\\Support\\Facades\\Route;
Route::get("/open", [PotController::class, "index"]);
Route::get("/shut-constructor", [PotController::class, "edit"]);
Route::post("/shut-request", [PotController::class, "store"]);
Route::get("/shut-gate", [PotController::class, "cook"]);
Route::get("/shut-inline", [PotController::class, "mine"]);
Route::get("/shut-can", [PotController::class, "index"])->middleware("can:cook");
Route::get("/shut-group", [PotController::class, "index"])->middleware("staff");
Route::middleware("auth")->group(function () {
    Route::get("/shut", [PotController::class, "index"]);
    Route::get("/open-without", [PotController::class, "index"])->withoutMiddleware("auth");
});`,
  },
};
