// The names that mark code as bearing on routes, whatever the framework.

/** The HTTP methods, in the order in which routes are listed. */
export const HTTP_METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"] as const;

/** Methods that add a route when given a path and a handler. They are also the names of much else, such as `Map.get`. */
export const VERBS: ReadonlySet<string> = new Set([...HTTP_METHODS.map((method) => method.toLowerCase()), "all", "on"]);

/** The usual names of methods that mount, configure or start a router. Each framework adds its own. */
export const ROUTER_METHODS: readonly string[] = ["use", "route", "register", "group", "mount", "listen"];
