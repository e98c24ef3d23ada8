// Recognises the syntax in which a client's router is given its pages. Such code need not import the router.
import type { JSXElement, ObjectExpression } from "@swc/core";
import { keyName } from "./syntax.ts";

type Property = ObjectExpression["properties"][number];

const PLACES = new Set(["path", "index"]);
const VIEWS = new Set(["component", "components", "Component", "element", "lazy", "loadComponent", "loadChildren"]);

function keyOf(property: Property): string {
  return keyName(property.type === "KeyValueProperty" || "key" in property ? property.key : property) ?? "";
}

function isPlace(property: Property): boolean {
  const key = keyOf(property);
  return (
    key === "path" ||
    (key === "index" && property.type === "KeyValueProperty" && property.value.type === "BooleanLiteral")
  );
}

/** Whether an object ties a path to a view, as in `{ path: "/pots", component: Pots }`. */
export function isPageObject({ properties }: ObjectExpression): boolean {
  return properties.some(isPlace) && properties.some((property) => VIEWS.has(keyOf(property)));
}

/** Whether an element is like `<Route path="/pots">`, or is one of these components of a router. */
export function isPageElement({ opening: { name, attributes } }: JSXElement, routers: ReadonlySet<string>): boolean {
  if (name.type !== "Identifier") return false;
  if (routers.has(name.value)) return true;
  return (
    name.value.endsWith("Route") && attributes.some((each) => "name" in each && PLACES.has(keyName(each.name) ?? ""))
  );
}
