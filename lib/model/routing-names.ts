// The names that mark code as bearing on routes, whatever the framework.

/** The HTTP methods, in the order in which routes are listed. */
export const HTTP_METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"] as const;

/** Methods that add a route when given a path and a handler. They are also the names of much else, such as `Map.get`. */
export const VERBS: ReadonlySet<string> = new Set([...HTTP_METHODS.map((method) => method.toLowerCase()), "all", "on"]);

/** The usual names of methods that mount, configure or start a router. Each framework adds its own. */
export const ROUTER_METHODS: readonly string[] = ["use", "route", "register", "group", "mount", "listen"];

/** Names that people give to a router. Passing one to a function, or taking one, marks code as a place to start evaluating. */
export const ROUTER_NAME =
  /^(?:.*(?:App|Router|Server|Routes|_app|_router|_bp)|_?(?:app|application|router|routes|server|instance|api|bp|blueprint))$/;

/** The names of functions that add routes to something that they are given, perhaps inside an object of any name. */
export const REGISTERS_ROUTES =
  /^(?:register|add|setup|init|mount|apply|attach|configure)\w*(?:Routes?|Endpoints?|_routes?|_endpoints?)$/;

/** The names of functions that make an application. Their caller may hold its settings. */
export const MAKES_APP = /^(?:create|build|make|setup|init|start)(?:[A-Z][a-z]+)?(?:App|Application|Server)$/;
