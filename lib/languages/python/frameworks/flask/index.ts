// Flask: applications, blueprints and class-based views, with Flask-RESTful, Flask-RESTX and flask-smorest.

import {
  argumentOf,
  type Call,
  callValue,
  codeRefs,
  concatenate,
  type Dialect,
  entriesOf,
  type Framework,
  flatten,
  type Given,
  givenTo,
  handleOf,
  is,
  listOf,
  type Methods,
  type Native,
  nativeFunction,
  optionalText,
  type Reader,
  type Role,
  Router,
  type RouterGraph,
  reportOverrides,
  routerOf,
  UNKNOWN,
  type Value,
} from "../../../../analysis/index.ts";
import type { CodeRef, Site } from "../../../../model/project-map.ts";
import { commandReader } from "../commands.ts";
import { givenAs, refsIn } from "../shared/handlers.ts";
import { flaskConfig } from "./config.ts";
import { addView } from "./views.ts";

const dialect: Dialect = {
  framework: "flask",
  join: (prefix, path) => (path === "" ? prefix : `${prefix.replace(/\/+$/, "")}/${path.replace(/^\/+/, "")}`),
};

/** A prefix that is given on mounting replaces the one that a blueprint or a namespace was made with. */
function mountPart(parent: Router, part: Value, prefix: Value, site: Site): void {
  for (const each of flatten(part)) {
    const router = routerOf(each);
    if (!router || prefix === undefined) parent.mount("", each, site, true);
    else parent.attach(optionalText(prefix), router, site);
  }
}

/** The functions that a blueprint runs before every request of the application that it is in. */
const appGuards = new WeakMap<Router, CodeRef[]>();

function guardWholeApps({ routers }: RouterGraph): void {
  for (const app of routers.filter((each) => each.dialect === dialect && each.role === "app")) {
    const parts = new Set([app]);
    for (const part of parts) for (const { router } of part.mounts) if (router.role === "part") parts.add(router);
    for (const part of parts) app.guard("", appGuards.get(part) ?? [], part.site);
  }
}

function flaskObject(router: Router, extension: boolean, more: Methods = {}): Native {
  const add = (call: Call, rules: Value, view: Given, methods = argumentOf(call, "methods")): void =>
    addView(router, rules, view, methods, call.site);
  const decorator = (call: Call, methods?: Value): Value =>
    nativeFunction(({ args: [value], site }) => {
      add(call, extension ? listOf(call.args) : argumentOf(call, "rule", 0), { value, site }, methods);
      return value;
    });
  const register = (call: Call): void =>
    mountPart(router, argumentOf(call, "blueprint", 0), argumentOf(call, "url_prefix"), call.site);
  return handleOf(router, {
    verb: (method, call) => decorator(call, method),
    methods: {
      route: (call) => decorator(call),
      resource: (call) => decorator(call),
      add_url_rule: (call) => add(call, argumentOf(call, "rule", 0), givenAs(call, "view_func", 2)),
      add_resource: (call) => add(call, listOf(call.args.slice(1)), givenAs(call, "resource", 0)),
      register_blueprint: register,
      register_api: register,
      before_request: (call) => router.guard("", codeRefs(givenTo(call)), call.site),
      before_app_request: (call) =>
        void appGuards.set(router, [...(appGuards.get(router) ?? []), ...codeRefs(givenTo(call))]),
      ...more,
    },
  });
}

function reader(graph: RouterGraph): Reader {
  const make = (site: Site, role: Role): Router => new Router(graph, dialect, site, role);
  const part = (prefix: Value, site: Site): Router => make(site, "part").under(optionalText(prefix), site);
  const commands = commandReader(graph, "flask");
  /** An API or a namespace, whose `decorators` guard all its resources. */
  const decorated = (prefix: Value, call: Call): Router => {
    const router = part(prefix, call.site);
    router.guard("", refsIn(givenAs(call, "decorators")).toReversed(), call.site);
    return router;
  };
  const namespace = (call: Call): Value =>
    flaskObject(decorated(argumentOf(call, "path", 2) ?? concatenate(["/", argumentOf(call, "name", 0)]), call), true);

  // That of the application made last, which a function that is given "the application" is taken to get.
  let config = flaskConfig(graph.machine);
  const application = (site: Site): Native => {
    const app = flaskObject(make(site, "app"), false);
    app.set?.("config", config);
    app.set?.("cli", commands.group("flask", site));
    return app;
  };

  const blueprint = (call: Call): Native => {
    const made = flaskObject(part(argumentOf(call, "url_prefix", 5), call.site), false);
    const group = call.keywords.has("cli_group") ? call.keywords.get("cli_group") : argumentOf(call, "name", 0);
    made.set?.("cli", commands.group(concatenate(["flask ", group ?? ""]), call.site));
    return made;
  };

  const dispatch = (call: Call): undefined => {
    const top = make(call.site, "app");
    top.mount("", argumentOf(call, "app", 0), call.site, false);
    const { entries, open } = entriesOf(graph.machine, argumentOf(call, "mounts", 1));
    for (const [prefix, app] of entries) top.mount(prefix, app, call.site, is("unknown", app));
    if (open) top.mount("", UNKNOWN, call.site, true);
  };

  const api = (made: Call): Value => {
    const router = decorated(argumentOf(made, "prefix"), made);
    const bind = (call: Call): void => routerOf(argumentOf(call, "app", 0))?.attach("", router.whole, call.site);
    bind(made);
    return flaskObject(router, true, {
      init_app: bind,
      add_namespace: (call) => mountPart(router, argumentOf(call, "ns", 0), argumentOf(call, "path", 1), call.site),
      namespace(call) {
        const created = namespace(call);
        router.mount("", created, call.site, true);
        return created;
      },
    });
  };

  return {
    call(callee, call) {
      const { name, call: made, parent } = callee;
      if (made) return undefined;
      if (/(?:Flask|Blueprint)$/.test(name)) reportOverrides(graph.machine, callee, ["add_url_rule"]);
      if (
        parent?.name === "current_app" &&
        /^(?:route|get|post|put|patch|delete|add_url_rule|register_blueprint)$/.test(name)
      )
        return callValue(graph.machine, application(call.site).get?.(name), call);
      if (name === "DispatcherMiddleware") return dispatch(call);
      if (name === "Flask" || name === "APIFlask" || name === "OpenAPI") {
        config = flaskConfig(graph.machine);
        return application(call.site);
      }
      if (name === "Blueprint" || name === "APIBlueprint") return blueprint(call);
      return name === "Api" ? api(call) : name === "Namespace" ? namespace(call) : undefined;
    },
    finish() {
      guardWholeApps(graph);
      commands.finish();
    },
    parameter: {
      types: /(?:Flask|Blueprint)$/,
      names: /^(?:app|bp|blueprint)$/,
      // Flask cannot mount one application in another, so a parameter that is the application has no prefix.
      make: (site, spelling) =>
        /^app$|Flask$/.test(spelling) ? application(site) : flaskObject(make(site, "part"), false),
    },
  };
}

/** Flask 2 and 3. */
export const flask: Framework = {
  id: "flask",
  provides: "routes",
  urlSyntax: { parameters: ["<id>"] },
  packages:
    /^(?:(?:apiflask|flask|flask_openapi3|flask_restful|flask_restx|flask_smorest)(?:\.(?:views|blueprints|app))?|werkzeug\.middleware\.dispatcher)$/,
  routerMethods: [
    "register_blueprint",
    "register_api",
    "add_url_rule",
    "add_resource",
    "add_namespace",
    "init_app",
    "before_request",
    "before_app_request",
  ],
  evaluate: reader,
};
