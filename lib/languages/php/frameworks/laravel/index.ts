// Laravel's and Lumen's router: groups, and the providers and bootstrap/app.php that load files of routes.
import type { Call, External, Framework, Native, Reader, RouterGraph, Value } from "../../../../analysis/index.ts";
import {
  argumentOf,
  callBack,
  callValue,
  callWith,
  chainable,
  flatten,
  is,
  listOf,
  nameOf,
  noteGap,
  pathsOf,
  textOf,
  UNKNOWN,
} from "../../../../analysis/index.ts";
import type { Site } from "../../../../model/project-map.ts";
import { PROVIDER_FILE } from "../../lower/functions.ts";
import { include } from "../../semantics/files.ts";
import { pairsOf } from "../../semantics/index.ts";
import { type Attributes, NONE, withArray, withAttribute } from "./attributes.ts";
import { Kernel } from "./kernel.ts";
import type { Wording } from "./resources.ts";
import { addResource, addRoute, resolveMiddleware } from "./routes.ts";

const FACADE = /^(?:(?:Illuminate\\Support\\Facades\\)?Route|\$router|Livewire\\Volt\\Volt)$/;
const LOADER = /^Illuminate\\(?:Foundation\\Application|.*ServiceProvider)$|^(?:Illuminate\\Support\\Facades\\)?Auth$/;
const STARTS = new RegExp(`${PROVIDER_FILE.source}|(?:^|/)bootstrap/app\\.php$`);
/** The methods that add a route with no action of the usual kind, each with its HTTP method. */
const SHORTCUTS = new Map([
  ...["view", "inertia", "livewire", "route"].map((name) => [name, "GET"] as const),
  ...["any", "redirect", "permanentRedirect"].map((name) => [name, "ALL"] as const),
]);
/** The router's other methods, which add no route. Any that is not here is a package's macro. */
const HARMLESS =
  /^(?:prefix|namespace|middleware\w*|can|name|as|domain|controller|where\w*|with\w+|\w*[sS]cope\w*|missing|patterns?|model|bind|has\w*|is|get\w+|current\w*|\w+Middleware\w*|matched|mixin|mount|defaults|block)$/;

class Laravel {
  private readonly graph: RouterGraph;
  /** The attributes of the groups that are open. */
  private readonly open: Attributes[] = [];
  private readonly macros = new Map<string, Value>();
  private readonly wording: Wording = {};

  readonly kernel: Kernel;

  constructor(graph: RouterGraph) {
    this.graph = graph;
    this.kernel = new Kernel(graph.machine);
  }

  /** The router, or a chain of attributes such as `Route::prefix("a")->middleware("b")`. */
  registrar(attributes?: Attributes): Native {
    return chainable((method, call) => this.called(attributes ?? this.current(), method, call));
  }

  /** A call into the framework. */
  call({ package: from, name, instance }: External, call: Call): Value {
    if (FACADE.test(from)) return this.called(this.current(), name, call);
    // A provider inherits the methods by which it loads routes.
    if (instance) return { kind: "native", get: (key) => ({ kind: "external", package: from, name: key }) };
    if (name === "withRouting") this.withRouting(call);
    else if (name === "withMiddleware")
      callBack(
        this.graph.machine,
        call.args[0],
        call.site,
        chainable((method, given) => this.kernel.configure(method, given)),
      );
    else if (from.endsWith("Auth") && name === "routes")
      noteGap(this.graph.machine, call.site, "routes from laravel/ui are not listed");
    else if (/^(?:routes|loadRoutesFrom|booted)$/.test(name)) this.group(this.current(), call.args[0], call.site);

    return undefined;
  }

  /** What is in force. Code that no provider was seen to load may have a prefix. */
  private current(): Attributes {
    const { machine } = this.graph;
    const start = machine.stack[0]?.call.site;
    if (start && this.open.length === 0 && !STARTS.test(start.file))
      noteGap(machine, start, "no code was found that loads these routes, so they may have a prefix");
    return this.open.at(-1) ?? NONE;
  }

  private called(attributes: Attributes, method: string, call: Call): Value {
    const { graph } = this;
    const { args, site } = call;
    const add = (methods: Value, at: number, action = argumentOf(call, "action", at + 1)): Value =>
      addRoute(graph, attributes, { methods, path: pathsOf(argumentOf(call, "uri", at))[0] ?? "", action }, site);
    if (/^(?:get|post|put|patch|delete|options|head)$/i.test(method)) return add(method, 0);
    if (method === "match" || method === "addRoute") return add(argumentOf(call, "methods", 0), 1);
    if (SHORTCUTS.has(method))
      return add(SHORTCUTS.get(method), 0, typeof args[1] === "string" && method !== "any" ? UNKNOWN : args[1]);
    if (method === "fallback")
      return addRoute(graph, attributes, { methods: "GET", path: "{fallback:.*}", action: args[0] }, site);
    if (/^(?:api)?(?:resource|singleton)$/i.test(method))
      return addResource(graph, attributes, method, call, this.wording);
    if (/^(?:api)?(?:resource|singleton)s$/i.test(method)) {
      for (const pair of pairsOf(graph.machine, args[0]))
        addResource(graph, attributes, method, callWith(call, ...pair, args[1]), this.wording);
    } else if (method === "group")
      this.group(args.length > 1 ? withArray(attributes, args[0], site) : attributes, args.at(-1), site);
    else if (method === "macro") this.macros.set(nameOf(args[0]) ?? "", args[1]);
    else if (/^\w+Middleware(?:ToGroup|FromGroup)$|^aliasMiddleware$|^middlewareGroup$/.test(method))
      this.kernel.configure(method, call);
    // On the facade, a second `middleware()` replaces the first. That of the groups around it stays.
    else if (method === "middleware")
      return this.registrar(
        withAttribute({ ...attributes, middleware: (this.open.at(-1) ?? NONE).middleware }, method, listOf(args), site),
      );
    else if (method === "resourceVerbs") this.wording.verbs = args[0];
    else if (method === "resourceParameters") this.wording.parameters = args[0];
    else if (method === "singularResourceParameters") this.wording.singular = args[0];
    else if (HARMLESS.test(method))
      return this.registrar(withAttribute(attributes, method, args.length === 1 ? args[0] : listOf(args), site));
    else return this.macro(attributes, method, call);
    return this.registrar(attributes);
  }

  private macro(attributes: Attributes, name: string, call: Call): Value {
    const { machine } = this.graph;
    const macro = this.macros.get(name);
    if (!is("function", macro)) {
      noteGap(machine, call.site, `the router's macro ${name} is not followed: routes may be missing`);
      return this.registrar(attributes);
    }
    this.open.push(attributes);
    const result = callValue(machine, { ...macro, self: this.registrar() }, call);
    this.open.pop();
    return result;
  }

  /** Runs a closure or loads files, with these attributes in force. */
  private group(attributes: Attributes, routes: Value, site: Site): void {
    const { machine } = this.graph;
    this.open.push(attributes);
    for (const each of flatten(routes)) {
      if (is("function", each)) callValue(machine, each, callWith({ site }, this.registrar()));
      else if (each !== undefined) include(machine, each, site);
    }
    this.open.pop();
  }

  private withRouting(call: Call): void {
    const { site } = call;
    const under = (middleware: string, prefix: Value): Attributes => ({
      ...withAttribute(NONE, "middleware", middleware, site),
      prefix: textOf(prefix),
    });
    const using = argumentOf(call, "using", 0);
    this.group(NONE, using, site);
    if (using !== undefined) return;
    this.group(under("api", call.keywords.get("apiPrefix") ?? "api"), argumentOf(call, "api", 2), site);
    const health = call.keywords.get("health");
    if (health !== undefined)
      addRoute(this.graph, NONE, { methods: "GET", path: textOf(health), action: undefined }, site);
    this.group(under("web", ""), argumentOf(call, "web", 1), site);
    this.group(NONE, call.keywords.get("then"), site);
  }
}

function reader(graph: RouterGraph): Reader {
  const router = new Laravel(graph);
  return {
    call: (callee, call) => router.call(callee, call),
    parameter: { types: /(?:^|\\)(?:Router|Registrar)$/, names: /^\$router$/, make: () => router.registrar() },
    finish() {
      router.kernel.readClass();
      resolveMiddleware(graph, router.kernel);
    },
  };
}

/** Laravel. */
export const laravel: Framework = {
  id: "laravel",
  provides: "routes",
  packages: new RegExp(`${FACADE.source}|${LOADER.source}`),
  urlSyntax: { parameters: ["{id:regex}"] },
  evaluate: reader,
};
