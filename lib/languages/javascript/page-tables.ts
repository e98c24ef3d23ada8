// Recognises the syntax in which a client's router is given its pages. Such code need not import the router.
import type { JSXElement, ObjectExpression } from "@swc/core";
import { keyName } from "./syntax.ts";

const PLACES = new Set(["path", "index"]);
const VIEWS = new Set(["component", "components", "Component", "element", "lazy", "loadComponent", "loadChildren"]);

/** Whether an object ties a path to a view, as in `{ path: "/pots", component: Pots }`. */
export function isPageObject({ properties }: ObjectExpression): boolean {
  let [hasPlace, hasView] = [false, false];
  for (const property of properties) {
    const isPair = property.type === "KeyValueProperty";
    const key = keyName(isPair || "key" in property ? property.key : property) ?? "";
    hasPlace ||= key === "path" || (key === "index" && isPair && property.value.type === "BooleanLiteral");
    hasView ||= VIEWS.has(key);
  }
  return hasPlace && hasView;
}

/** Whether an element is like `<Route path="/pots">`, or is one of these components of a router. */
export function isPageElement({ opening: { name, attributes } }: JSXElement, routers: ReadonlySet<string>): boolean {
  if (name.type !== "Identifier") return false;
  if (routers.has(name.value)) return true;
  return (
    name.value.endsWith("Route") && attributes.some((each) => "name" in each && PLACES.has(keyName(each.name) ?? ""))
  );
}
