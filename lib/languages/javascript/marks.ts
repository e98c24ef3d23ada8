// The marks that say what a function holds, and so where evaluation starts, and which calls give them.
import type { CallExpression, Expression, NewExpression } from "@swc/core";
import type { Import } from "../../model/facts.ts";
import { MAKES_APP, REGISTERS_ROUTES, VERBS } from "../../model/routing-names.ts";
import { dottedName, keyName, literalText, rootName, type Script } from "./syntax.ts";

/** A mark: there is JSX in it. */
export const JSX = 1;

/** A mark: it makes, configures or passes on something that could be a router or a model. */
export const ROUTING = 2;

/** A mark: it gives a path and a function to a method such as `get`, which no component has reason to do. */
export const HANDLING = 4;

/** A mark: it declares pages for a client's router. */
export const PAGES = 8;

const VIEW_LIBRARY = /^(?:p?react|swr|next|@tanstack\/react-query)(?:[/-]|$)/;

/** The name of an identifier, or of a member. */
export function lastName(node: Expression): string | undefined {
  if (node.type === "MemberExpression") return keyName(node.property);
  return node.type === "Identifier" ? node.value : undefined;
}

function passesRouter(source: Script, { expression }: { expression: Expression }): boolean {
  if (expression.type !== "ObjectExpression") return source.frameworks.routerName.test(lastName(expression) ?? "");
  return expression.properties.some((property) =>
    source.frameworks.routerName.test(
      lastName(property.type === "KeyValueProperty" ? property.value : (property as Expression)) ?? "",
    ),
  );
}

function takesHandler({ callee, arguments: args }: CallExpression): boolean {
  if (callee.type !== "MemberExpression" || !literalText(args[0]?.expression)?.startsWith("/")) return false;
  return args.at(-1)?.expression.type.includes("Function") === true;
}

function couldRoute(source: Script, callee: Expression, args: readonly { expression: Expression }[]): boolean {
  if (
    args.some((arg) => passesRouter(source, arg)) ||
    (args.length > 0 && REGISTERS_ROUTES.test(lastName(callee) ?? ""))
  )
    return true;
  if (callee.type !== "MemberExpression") return args.length > 0 && MAKES_APP.test(lastName(callee) ?? "");
  const method = keyName(callee.property);
  if (method === undefined) return args.length >= 2;
  if (source.frameworks.routerMethods.has(method) || (method === "model" && args.length >= 2)) return true;
  if (!VERBS.has(method) || args.length < 2) return false;
  const path = literalText(args[method === "on" ? 1 : 0]?.expression);
  if (path !== undefined)
    return /^[/*]|^$/.test(path) || source.frameworks.routerName.test(lastName(callee.object) ?? "");
  return method !== "on" || args.length > 2;
}

/** The marks of a call of a method, such as `x.get(…)`, that its name and arguments settle. */
export function markMethod(node: CallExpression, callee: Expression): number {
  const method = lastName(callee) ?? "";
  if ((VERBS.has(method) || method === "query") && takesHandler(node)) return ROUTING | HANDLING;
  return method === "createElement" && !dottedName(callee)?.includes("ocument") ? JSX : 0;
}

/** Returns the function that marks a file's calls. `fromFramework` has the names that the file takes from one. */
export function callMarker(
  source: Script,
  imports: readonly Import[],
  fromFramework: ReadonlySet<string>,
): (node: CallExpression | NewExpression, callee: Expression) => number {
  const hasViews = imports.some(([specifier]) => VIEW_LIBRARY.test(specifier));
  return (node, callee) => {
    const name = callee.type === "Identifier" ? callee.value : "";
    // A hook of a view library may be given a router, but adds no route.
    if (hasViews && /^use[A-Z]/.test(name) && !fromFramework.has(name)) return 0;
    const marks = node.type === "CallExpression" ? markMethod(node, callee) : 0;
    if (marks) return marks;
    if (fromFramework.size > 0 && fromFramework.has(rootName(callee) ?? "")) return ROUTING;
    return couldRoute(source, callee, node.arguments ?? []) ? ROUTING : 0;
  };
}
