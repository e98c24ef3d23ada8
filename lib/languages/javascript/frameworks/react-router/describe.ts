// What one of React Router's routes says, whether it is an object or an element.

import type { Given, Machine, Value } from "../../../../analysis/index.ts";
import { calledIfFunction, flatten, handled, is, optionOf, truthOf } from "../../../../analysis/index.ts";
import type { Handled } from "../../../../model/project-map.ts";
import { codeIn, fieldGiven, placed } from "../shared/given.ts";
import { type PageNode, pathsIn, routesIn } from "../shared/page-tree.ts";
import { componentRef, elementOf, shownBy } from "../shared/views.ts";

const REDIRECT = /^(?:Navigate|Redirect|IndexRedirect)$/;

/** Whether a value is an element such as `<Route>`, or the project's own `<PrivateRoute path="…">`. */
export function isRouteElement(value: Value): boolean {
  const { name = "", props } = elementOf(value) ?? {};
  return /^(?:Index)?Route$/.test(name) || (name.endsWith("Route") && optionOf(props?.value, "path") !== undefined);
}

function holdsRoutes(value: Value): boolean {
  return flatten(value).some(isRouteElement);
}

/** What a route shows. Before version 6, that may be what it renders, or its children. */
function viewOf(machine: Machine, props: Given, children: Value): Handled | undefined {
  const component = fieldGiven(props, "Component", "component", "lazy");
  if (component.value !== undefined) return handled(componentRef(machine, component));
  const given = fieldGiven(props, "element", "render").value ?? children;
  const element = calledIfFunction(machine, given, props.site);
  const redirects = flatten(element).every((each) => REDIRECT.test(elementOf(each)?.name ?? ""));
  const isHtml = is("list", element) && element.items.length === 0;
  return given === undefined || (redirects && !isHtml) ? undefined : shownBy(machine, element);
}

/** Describes a route. An element that is none, such as a provider, only holds others. */
export function describeRoute(machine: Machine, route: Given): PageNode<Given> | undefined {
  const element = elementOf(route.value);
  const props = element?.props ?? placed(route);
  const { site } = props;
  const inside = fieldGiven(props, "children");
  const path = fieldGiven(props, "path").value;
  if (element && (REDIRECT.test(element.name) || /^(?:Routes|Switch)$/.test(element.name))) return undefined;
  if (element && path === undefined && !isRouteElement(route.value))
    return holdsRoutes(inside.value) ? { site, paths: [], children: routesIn(machine, inside) } : undefined;

  const isIndex = element?.name === "IndexRoute" || truthOf(fieldGiven(props, "index").value) !== false;
  const nests = !element || fieldGiven(props, "element").value !== undefined || holdsRoutes(inside.value);
  const isBare = fieldGiven(props, "element", "render", "children", "loader", "action").value === undefined;
  // The project's own kind of route checks something before it shows its page.
  const wrapper = element && !/^(?:Index)?Route$/.test(element.name) ? componentRef(machine, element.tag) : undefined;
  return {
    site,
    paths: path === undefined && isIndex ? [""] : pathsIn(optionOf(props.value, "path")),
    view: viewOf(machine, props, nests ? undefined : inside.value) ?? (isBare ? {} : undefined),
    guards: [...(wrapper ? [wrapper] : []), ...codeIn(props, "middleware", "loader")],
    children: nests ? routesIn(machine, inside) : [],
  };
}
