// The routes that a REST framework router makes of one viewset.
import type { Call, Machine, Router, Value, WrittenAnnotation } from "../../../../analysis/index.ts";
import {
  argumentOf,
  callValue,
  chainOf,
  flatten,
  HOLE,
  is,
  listOf,
  memberOf,
  nameOf,
  noteGap,
  tableOf,
  textOf,
} from "../../../../analysis/index.ts";
import type { Site } from "../../../../model/project-map.ts";
import { decoratorsOn, methodOf } from "../../semantics/decorators.ts";
import { type Ancestor, attributeOf, declaredIn, resolutionOrder } from "../shared/lineage.ts";
import { addEndpoints } from "./patterns.ts";
import { readablePaths } from "./regex.ts";
import { actionsIn, classEndpoints, methodNames, type Setup } from "./views.ts";

/** A viewset under a prefix, with the router's templates for its URLs. */
export interface Registration {
  prefix: string;
  viewset: Value;
  basename: Value;
  templates: Value;
  trailingSlash: string;
  site: Site;
}

interface ExtraAction extends Setup {
  detail: boolean;
  path: string;
  name: string;
}

const ACTION = /^(?:action|detail_route|list_route)$/;

/** A template of a router: a `Route`, or without a mapping, a `DynamicRoute`. */
export function template(url: Value, name: Value, detail: Value, mapping?: Value): Value {
  return tableOf(Object.entries({ url, name, detail, mapping }));
}

/** The templates that a router starts with. */
export function defaultTemplates(): Value {
  const mapping = (actions: Record<string, string>): Value => ({ ...tableOf(Object.entries(actions)), rich: true });
  const one = { get: "retrieve", put: "update", patch: "partial_update", delete: "destroy" };
  return listOf([
    template("{prefix}{trailing_slash}", "{basename}-list", false, mapping({ get: "list", post: "create" })),
    template("{prefix}/{url_path}{trailing_slash}", "{basename}-{url_name}", false),
    template("{prefix}/{lookup}{trailing_slash}", "{basename}-detail", true, mapping(one)),
    template("{prefix}/{lookup}/{url_path}{trailing_slash}", "{basename}-{url_name}", true),
  ]);
}

/** A router's templates. Those of its base class stand for the default ones, and so does a list that is not known. */
function templatesIn(routes: Value): Value[] {
  const given = flatten(routes).flatMap((each) =>
    is("external", each) && each.name === "routes" ? flatten(defaultTemplates()) : [each],
  );
  return given.some((each) => is("table", each)) ? given : [...given, ...flatten(defaultTemplates())];
}

/** The regular expression for the parameter that picks one of a viewset's objects. */
export function lookupOf(machine: Machine, viewset: Value, namePrefix = ""): string {
  const order = is("class", viewset) ? resolutionOrder(viewset) : [];
  const setting = (name: string): string | undefined => nameOf(attributeOf(machine, order, name)?.value);
  const name = setting("lookup_url_kwarg") ?? setting("lookup_field") ?? "pk";
  return `(?P<${namePrefix}${name}>${setting("lookup_value_regex") ?? "[^/.]+"})`;
}

/** The arguments of `@action`, also where a function of the project makes that decorator and returns it. */
function actionCall(machine: Machine, decorator: WrittenAnnotation): Call | undefined {
  const { name, type, written, site } = decorator;
  if (ACTION.test(name)) return decorator;
  const made = written && is("function", type) ? callValue(machine, type, decorator) : undefined;
  return is("external", made) && made.call && ACTION.test(made.name) ? { ...made.call, site } : undefined;
}

/** The methods under `@action`, with those that `@name.mapping.delete` and the like add to them. */
function extraActions(machine: Machine, viewset: Ancestor): ExtraAction[] {
  const decorated = [...declaredIn(resolutionOrder(viewset))].flatMap(([name, [owner, member]]) =>
    decoratorsOn(machine, methodOf(owner, member)).map((decorator) => ({ name, decorator })),
  );
  return decorated.flatMap(({ name, decorator }): ExtraAction[] => {
    const options = actionCall(machine, decorator);
    if (!options) return [];
    const methods = methodNames(argumentOf(options, "methods", 0) ?? "GET") ?? ["?"];
    const mapped = decorated.flatMap((other): [string, string][] => {
      const [first, second, method] = chainOf(other.decorator.callee);
      return first === name && second === "mapping" && method ? [[method, other.name]] : [];
    });
    const detail = decorator.name === "detail_route" || argumentOf(options, "detail", 1) === true;
    const path = textOf(argumentOf(options, "url_path", 2) || name);
    const urlName = textOf(argumentOf(options, "url_name", 3) || name.replaceAll("_", "-"));
    return [
      {
        options,
        detail,
        path,
        name: urlName,
        actions: [...methods.map((method) => [method, name] as const), ...mapped],
      },
    ];
  });
}

/** What a viewset's routes are named after by default: the model that its `queryset` starts from. */
function defaultBasename(viewset: Ancestor): string {
  const [, queryset] = declaredIn(resolutionOrder(viewset)).get("queryset") ?? [];
  return (
    chainOf(queryset?.value)
      .find((name) => /^[A-Z]/.test(name))
      ?.toLowerCase() ?? HOLE
  );
}

/** Adds a viewset's routes. */
export function addViewset(router: Router, registration: Registration): void {
  const { prefix, viewset, templates, trailingSlash, site } = registration;
  const { machine } = router.graph;
  if (!is("class", viewset) && !is("external", viewset)) {
    noteGap(machine, site, "the viewset could not be worked out: routes are missing");
    return;
  }
  const extras = extraActions(machine, viewset);
  const basename = textOf(registration.basename ?? defaultBasename(viewset));
  const common = { prefix, basename, lookup: lookupOf(machine, viewset), trailing_slash: trailingSlash };
  const add = (route: Value, setup: Setup, own: Record<string, string> = {}): void => {
    const parts: Record<string, string> = { ...common, ...own };
    const filled = (key: string): string =>
      textOf(memberOf(machine, route, key)).replace(/\{([a-z_]+)\}/g, (_, name: string) => parts[name] ?? HOLE);
    const paths = readablePaths(prefix === "" ? filled("url").replace(/^\^?\//, "") : filled("url"));
    addEndpoints(router, listOf(paths), classEndpoints(machine, viewset, setup), setup.options.site, filled("name"));
  };
  const options: Call = { args: [], keywords: new Map(), site };
  const [routes, gaps] = [router.routes.length, machine.gaps.length];
  for (const route of templatesIn(templates)) {
    const mapping = memberOf(machine, route, "mapping");
    const fitting = extras.filter(({ detail }) => detail === memberOf(machine, route, "detail"));
    if (!is("table", route)) noteGap(machine, site, "one of the router's routes could not be worked out");
    else if (mapping !== undefined) add(route, { options, actions: actionsIn(machine, mapping) });
    else for (const extra of fitting) add(route, extra, { url_path: extra.path, url_name: extra.name });
  }
  if (router.routes.length === routes && machine.gaps.length === gaps)
    noteGap(machine, site, "no action of this viewset was found: routes may be missing");
}
