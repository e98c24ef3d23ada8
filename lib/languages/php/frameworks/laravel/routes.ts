// States one route or one resource. Each call that follows it, such as `->only(…)`, states it anew.
import type { Call, Dialect, Machine, Native, RouterGraph, Value } from "../../../../analysis/index.ts";
import {
  chainable,
  codeRef,
  handled,
  is,
  joinPaths,
  listOf,
  nameOf,
  optionOf,
  Router,
  tableOf,
  textOf,
} from "../../../../analysis/index.ts";
import type { CodeRef, Handled, Site } from "../../../../model/project-map.ts";
import { actionRef, classNamed } from "../actions.ts";
import { type Attributes, withArray, withAttribute } from "./attributes.ts";
import { controllerMiddleware } from "./controller-middleware.ts";
import type { Kernel } from "./kernel.ts";
import { resourceRoutes, type Wording } from "./resources.ts";

const DIALECT: Dialect = { framework: "laravel", join: joinPaths };
const USUAL_NAMESPACE = "App\\Http\\Controllers";

/** The middleware that a route leaves out, until its groups and aliases are resolved. */
const exclusions = new WeakMap<Handled, CodeRef[]>();

/** A route before its group's attributes apply. */
interface Draft {
  methods: Value;
  path: string;
  action: Value;
  /** The end of its name, in a resource. */
  name?: string;
}

/** The code behind `[Class::class, "method"]`, an invokable class, a closure, or a method of the group's controller. */
function codeOf(machine: Machine, action: Value, attributes: Attributes, site: Site): Handled {
  const { namespace, options, middleware, excluded, byAction } = attributes;
  const isMethod = typeof action === "string" && options.has("controller") && !action.includes("\\");
  const [given, method] = is("list", action) ? action.items : isMethod ? [options.get("controller"), action] : [action];
  const type = classNamed(machine, given, site.file, [namespace, `${USUAL_NAMESPACE}\\${namespace}`]);
  const own = is("class", type) ? controllerMiddleware(machine, type, nameOf(method) ?? "__invoke") : [];
  const forAction = (excludes: boolean): CodeRef[] =>
    byAction.flatMap((each) =>
      each.excludes === excludes && each.actions.includes(nameOf(method)) ? each.middleware : [],
    );
  const code = handled(
    is("function", action) ? codeRef({ value: action, site }) : actionRef(type, nameOf(method), site),
    [...middleware, ...forAction(false), ...own],
  );
  exclusions.set(code, [...excluded, ...forAction(true)]);
  return code;
}

/** Puts the kernel's middleware in the place of each route's groups and aliases, once all of those are known. */
export function resolveMiddleware({ routers }: RouterGraph, kernel: Kernel): void {
  for (const { code } of routers.flatMap(({ dialect, routes }) => (dialect === DIALECT ? routes : []))) {
    const excluded = exclusions.get(code);
    exclusions.delete(code);
    const guards = excluded && kernel.resolve(code.guarded_by ?? [], excluded);
    if (guards?.length === 0) delete code.guarded_by;
    else if (guards) code.guarded_by = guards;
  }
}

/** A path as Laravel serves it: without the fields of bindings, and with the patterns that let a parameter hold slashes. */
function urlOf(path: string, { prefix, options }: Attributes): string {
  const whole = joinPaths(prefix, path).replace(/\/+$/, "");
  return whole.replace(/\{(\w+)(?::\w+)?(\?)?\}/g, (_, name, optional = "") => {
    const spans = /(?<!\\)\.([*+])/.exec(nameOf(optionOf(options.get("where"), name)) ?? "")?.[1];
    return spans ? `{${name}:.${optional ? "*" : spans}}` : `{${name}${optional}}`;
  });
}

/** What a call such as `->only("a", "b")` or `->where("id", ".*")` gives as its option. */
function optionIn(method: string, { args }: Call): [key: string, value: Value] {
  const isPair = (method === "where" || method === "parameter") && args.length === 2;
  if (isPair) return [method === "where" ? method : "parameters", tableOf([[nameOf(args[0]) ?? "", args[1]]])];
  return [method, args.length === 1 ? args[0] : listOf(args)];
}

function stated(
  graph: RouterGraph,
  given: Attributes,
  site: Site,
  drafts: (attributes: Attributes) => Draft[],
): Native {
  const router = new Router(graph, DIALECT, site, "app");
  let attributes = given;
  const state = (): void => {
    router.routes.length = 0;

    for (const { methods, path, action, name: end = "" } of drafts(attributes)) {
      const name = /^[\w.:-]*\w$/.exec((attributes.name ?? "") + end)?.[0];
      const code = Object.assign(codeOf(graph.machine, action, attributes, site), { name });
      router.add(methods, urlOf(path, attributes), site, code);
    }
  };
  state();
  return chainable((method, call) => {
    const [key, value] = optionIn(method, call);
    // A route's own prefix goes before those of its groups.
    if (key === "prefix") attributes = { ...attributes, prefix: joinPaths(textOf(value), attributes.prefix) };
    else attributes = withAttribute(attributes, key, value, call.site);
    state();
  });
}

/** Adds a route. Its action may be an array of attributes, with the code under `uses`. */
export function addRoute(graph: RouterGraph, attributes: Attributes, draft: Draft, site: Site): Native {
  const own = is("table", draft.action) ? withArray(attributes, draft.action, site) : attributes;
  return stated(graph, own, site, ({ options }) => [
    { ...draft, action: options.get("uses") ?? options.get("0") ?? draft.action },
  ]);
}

/** Adds the routes of a resource, given its name, its controller and its options. */
export function addResource(
  graph: RouterGraph,
  attributes: Attributes,
  kind: string,
  { args, site }: Call,
  wording: Wording,
): Native {
  const [name, controller, array] = args;
  return stated(graph, withArray(attributes, array, site), site, ({ options }) =>
    resourceRoutes(kind, textOf(name), options, wording).map(({ action, methods, path, name }) => ({
      name,
      methods: listOf([...methods]),
      path,
      action: listOf([controller, action]),
    })),
  );
}
