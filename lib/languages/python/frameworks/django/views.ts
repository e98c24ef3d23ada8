// The HTTP methods that a Django view serves, and the code behind each.
import type { Call, Given, Machine, Value } from "../../../../analysis/index.ts";
import {
  argumentOf,
  behind,
  callsOf,
  chainOf,
  classRef,
  entriesOf,
  flatten,
  givenTo,
  handled,
  is,
  memberOf,
  memberRef,
  nameOf,
  noteGap,
  optionsOf,
  siteOf,
} from "../../../../analysis/index.ts";
import type { CodeRef, Handled, Site } from "../../../../model/project-map.ts";
import { HTTP_METHODS, VERBS } from "../../../../model/routing-names.ts";
import type { PythonFunction } from "../../code.ts";
import { decoratorsOn, methodOf } from "../../semantics/decorators.ts";
import { djangoSetting } from "../../semantics/django-settings.ts";
import { functionHandler, givenAs, guardsAmong, isGuard, refsIn, servesRequests } from "../shared/handlers.ts";
import { type Ancestor, attributeOf, declaredIn, resolutionOrder } from "../shared/lineage.ts";
import { isApiView, libraryMethods } from "./library.ts";
import { refsInSetting } from "./settings.ts";

/** A method in capitals, or `ALL`, and its code. */
export interface Endpoint extends Handled {
  method: string;
}

/** How a view class is set up: `as_view`'s keywords, and for a viewset, the action of each method. */
export interface Setup {
  options: Call;
  actions?: readonly (readonly [method: string, action: string])[] | undefined;
}

const MAX_WRAPPERS = 8;
const GUARD_MIXIN = /(?:Required|Permissions?|PassesTest|Access)\w*Mixin$/;
/** The methods of a view, or of the project's own mixin, through which a request passes before its handler. */
const RUNS_FIRST = /^(?:dispatch|initial|check_permissions|test_func)$/;
const FIXED_METHODS = new Map([
  ["require_GET", "GET"],
  ["require_safe", "GET"],
  ["require_POST", "POST"],
]);

/** The names in a list, in capitals; undefined unless all are known. */
export function methodNames(value: Value): string[] | undefined {
  // `http.HTTPMethod.GET` is a name too.
  const names = flatten(value).map((each) =>
    (is("external", each) && !each.call ? each.name : nameOf(each))?.toUpperCase(),
  );
  return names.every((name): name is string => /^[A-Z]{3,9}$/.test(name ?? "")) ? names : undefined;
}

/** The methods to which a decorator of this name restricts a view. */
function restrictedBy(name: string, made: Call | undefined): string[] | undefined {
  const fixed = FIXED_METHODS.get(name);
  if (fixed || (name !== "api_view" && name !== "require_http_methods")) return fixed ? [fixed] : undefined;
  const keyword = name === "api_view" ? "http_method_names" : "request_method_list";
  return methodNames((made && argumentOf(made, keyword, 0)) ?? "GET") ?? ["?"];
}

function restrict(endpoints: readonly Endpoint[], methods: readonly string[] | undefined): Endpoint[] {
  if (!methods) return [...endpoints];
  return endpoints.flatMap((endpoint) =>
    methods.filter((method) => [method, "ALL"].includes(endpoint.method)).map((method) => ({ ...endpoint, method })),
  );
}

/** The permissions of a REST framework view that names none. */
export function defaultPermissions(machine: Machine): CodeRef[] {
  const { value, site } = djangoSetting(machine, "REST_FRAMEWORK") ?? {};
  return site ? refsInSetting(machine, memberOf(machine, value, "DEFAULT_PERMISSION_CLASSES"), site) : [];
}

function functionEndpoints(machine: Machine, given: Given): Endpoint[] {
  const decorators = decoratorsOn(machine, given.value);
  const has = (name: string): boolean => decorators.some((each) => each.name === name);
  const defaults = has("api_view") && !has("permission_classes") ? defaultPermissions(machine) : [];
  const isTokenView =
    is("external", given.value) && /^(?:obtain_auth_token|token_(?:obtain_pair|refresh))$/.test(given.value.name);
  const code: PythonFunction = is("function", given.value) ? given.value.code : isTokenView ? { allows: ["POST"] } : {};
  const all = [{ method: "ALL", ...behind(defaults, functionHandler(machine, given)) }];
  const limits = decorators.map((each) => restrictedBy(each.name, each));
  return limits.reduce(restrict, restrict(all, code.allows));
}

/** What guards every handler of a view class. */
function classGuards(machine: Machine, order: readonly Ancestor[], options: Call, handler: string): CodeRef[] {
  const classes = order.filter((each) => each.kind === "class");
  const covers = (name: Value): boolean => name === "dispatch" || name === handler;
  const decorators = classes.flatMap((each) => [
    ...decoratorsOn(machine, each).filter(
      (call) => call.name === "method_decorator" && covers(argumentOf(call, "name", 1)),
    ),
    ...each.code.members.flatMap((member) =>
      member.name === "dispatch" ? decoratorsOn(machine, methodOf(each, member)) : [],
    ),
  ]);
  const mixins = classes.flatMap((each) =>
    each.bases.flatMap((base) =>
      is("external", base) && GUARD_MIXIN.test(base.name) ? { name: base.name, ...siteOf(each) } : [],
    ),
  );
  const option = (name: string): Given | undefined =>
    options.keywords.has(name) ? givenAs(options, name) : attributeOf(machine, order, name);
  const permissions = option("permission_classes");
  const [owner, chooser] = declaredIn(order).get("get_permissions") ?? [];
  const usesDefaults = !permissions && order.some((each) => each.kind === "external" && isApiView(each));
  return [
    ...guardsAmong(decorators),
    ...classes.flatMap((each) =>
      each.code.members.flatMap((member) => (RUNS_FIRST.test(member.name) ? memberRef(each, member) : [])),
    ),
    ...mixins,
    ...refsIn(option("authentication_classes")),
    ...(owner && chooser ? [memberRef(owner, chooser)] : []),
    ...(usesDefaults ? defaultPermissions(machine) : refsIn(permissions)),
    ...refsIn(option("throttle_classes")),
  ];
}

/** The endpoints of a view class or a viewset. */
export function classEndpoints(machine: Machine, view: Ancestor, { options, actions }: Setup): Endpoint[] {
  const order = resolutionOrder(view);
  const declared = declaredIn(order);
  const packaged = order.filter((each) => each.kind === "external");
  const inherited = new Set(packaged.flatMap((each) => libraryMethods(each) ?? []));
  const listed = options.keywords.get("http_method_names") ?? attributeOf(machine, order, "http_method_names")?.value;
  const allowed = listed === undefined ? undefined : methodNames(listed);
  if (listed !== undefined && !allowed)
    noteGap(machine, options.site, "the view's http_method_names are not known: some of its methods may not be served");
  const own = view.kind === "class" ? classRef(view) : { name: view.name, ...options.site };
  const candidates = actions ?? HTTP_METHODS.map((method) => [method, method.toLowerCase()] as const);
  const endpoints = candidates.flatMap(([method, name]): Endpoint[] => {
    const [owner, member] = declared.get(name) ?? [];
    if (owner && member ? !servesRequests(owner, member) : !inherited.has(name)) return [];
    const decorators = owner && member ? decoratorsOn(machine, methodOf(owner, member)) : [];
    const guards = [...classGuards(machine, order, options, name), ...guardsAmong(decorators)];
    return [{ method: method.toUpperCase(), ...handled(owner && member ? memberRef(owner, member) : own, guards) }];
  });
  // A view that seems to have no handler at all gets them from a base that is not known.
  const isBare = !actions && endpoints.length === 0 && !["dispatch", ...VERBS].some((name) => declared.has(name));
  const unread = packaged.find((each) => !libraryMethods(each)) ?? (isBare ? packaged.at(-1) : undefined);
  if (isBare && !unread) unknownView(machine, options.site);
  if (unread)
    noteGap(machine, options.site, `the methods that ${unread.name} of ${unread.package} serves are not known`);
  const servesAll = !actions && endpoints.length === 0 && (isBare || unread !== undefined || declared.has("dispatch"));
  return restrict(
    servesAll ? [{ method: "ALL", ...handled(own, classGuards(machine, order, options, "")) }] : endpoints,
    allowed,
  );
}

/** A viewset's actions, from a dictionary such as `{"get": "list"}`. */
export function actionsIn(machine: Machine, mapping: Value): [method: string, action: string][] {
  return entriesOf(machine, mapping).entries.map(([method, action]) => [method, nameOf(action) ?? ""]);
}

function asViewEndpoints(machine: Machine, { value }: Given): Endpoint[] | undefined {
  if (!is("external", value) || !value.call || !/^as_(?:view|asgi)$/.test(value.name)) return undefined;
  const view = value.parent?.subclass ?? value.parent?.parent;
  if (view && value.name === "as_asgi") {
    const isHttp = resolutionOrder(view).some((each) => each.kind === "external" && each.name.includes("Http"));
    return [{ method: isHttp ? "ALL" : "WS", ...handled(view.kind === "class" ? classRef(view) : undefined) }];
  }
  const mapping = argumentOf(value.call, "actions", 0);
  const actions = is("table", mapping) ? actionsIn(machine, mapping) : undefined;
  return view && classEndpoints(machine, view, { options: value.call, actions });
}

/** The view inside `login_required(view)` or `require_http_methods(["GET"])(view)`. */
function wrappedEndpoints(machine: Machine, { value }: Given, depth: number): Endpoint[] | undefined {
  const maker = is("external", value)
    ? value.call
    : is("function", value) || is("unknown", value)
      ? value.madeBy
      : undefined;
  const inner = maker && givenTo(maker).find((each) => is("function", each.value) || is("external", each.value));
  if (!maker || !inner || depth > MAX_WRAPPERS) return undefined;
  const names = chainOf(maker.callee);
  const name = names.at(-1) ?? "";
  const wrapper: CodeRef[] = isGuard(name) && name !== "partial" ? [{ name: names.join("."), ...maker.site }] : [];
  const methods = restrictedBy(name, callsOf(value).at(-2));
  return restrict(endpointsOf(machine, inner, depth + 1), methods).map((each) => ({
    ...each,
    ...behind(wrapper, each),
  }));
}

function unknownView(machine: Machine, site: Site): void {
  noteGap(machine, site, "the view could not be worked out, so its methods are not known");
}

/** The endpoints of whatever a URL pattern is given as its view. A function with no restriction takes every method. */
export function endpointsOf(machine: Machine, given: Given, depth = 0): Endpoint[] {
  return optionsOf(given.value).flatMap((value) => {
    const one = { ...given, value };
    const found = asViewEndpoints(machine, one) ?? wrappedEndpoints(machine, one, depth);
    if (!found && is("unknown", value)) unknownView(machine, given.site);
    return found ?? functionEndpoints(machine, one);
  });
}
