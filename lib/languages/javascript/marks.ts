// The marks that say what a function holds, and so whether its body is worth keeping, and which calls give them.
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

/** A mark: it uses a name such as `prefix` or `method`, so what it returns may describe a route. */
export const ADDRESSING = 16;

/** A mark: it applies a framework's decorators, or makes a class that has them. */
export const DECORATING = 32;

/** A mark: it calls a hook of a view library, so it runs in a component. */
export const HOOKS = 64;

/** A mark: it hands a request on, as in `auth.handler(request)`. */
export const DELEGATING = 128;

/** A mark: it reads the environment. */
export const SETTINGS = 256;

const REQUEST = /^(?:req|request|c|ctx|context)$/;
const VIEW_LIBRARY = /^(?:p?react|swr|next|@tanstack\/react-query)(?:[/-]|$)/;
const DECORATOR = /^(?:Controller|Get|Post|Put|Patch|Delete|All|Version|UseGuards|UseInterceptors|Module)$/;

/** Whether a function's result is a path or a changed copy of an object, as a helper's of routes is. */
export function isHelperResult(result: Expression | undefined): boolean {
  if (result?.type === "ObjectExpression") return result.properties.some(({ type }) => type === "SpreadElement");
  if (result?.type === "BinaryExpression") return isHelperResult(result.left);
  const text = result?.type === "TemplateLiteral" ? result.quasis[0]?.raw : literalText(result);
  return text?.startsWith("/") === true;
}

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
  if (callee.type !== "MemberExpression")
    return lastName(callee) === "applyDecorators" || (args.length > 0 && MAKES_APP.test(lastName(callee) ?? ""));
  const method = keyName(callee.property);
  if (method === undefined) return args.length >= 2;
  if (source.frameworks.wiringCalls.has(method) || (method === "model" && args.length >= 2)) return true;
  if (!VERBS.has(method) || args.length < 2) return false;
  const path = literalText(args[method === "on" ? 1 : 0]?.expression);
  if (path !== undefined)
    return /^[/*]|^$/.test(path) || source.frameworks.routerName.test(lastName(callee.object) ?? "");
  return method !== "on" || args.length > 2;
}

/** The marks of a call of a method, such as `x.get(…)`, that its name and arguments settle. */
function markMethod(node: CallExpression, callee: Expression): number {
  const method = lastName(callee) ?? "";
  const first = node.arguments[0]?.expression;
  if ((VERBS.has(method) || method === "query") && takesHandler(node)) return ROUTING | HANDLING;
  if (method === "createElement" && !dottedName(callee)?.includes("ocument")) return JSX;
  if (callee.type !== "MemberExpression" || !first) return 0;
  if (method === "handler" && REQUEST.test(rootName(first) ?? "")) return DELEGATING;
  // A plugin adds fields to a schema.
  return method === "add" && first.type === "ObjectExpression" ? ADDRESSING : 0;
}

/** Returns the function that marks a file's calls. `fromFramework` has the names that the file takes from one. */
export function callMarker(
  source: Script,
  imports: readonly Import[],
  fromFramework: ReadonlySet<string>,
): (node: CallExpression | NewExpression, callee: Expression) => number {
  const hasViews = imports.some(([specifier]) => VIEW_LIBRARY.test(specifier));
  const decorates = imports.some(([specifier]) => specifier === "@nestjs/common");
  return (node, callee) => {
    const name = callee.type === "Identifier" ? callee.value : "";
    if (decorates && DECORATOR.test(name)) return DECORATING;
    if (hasViews && /^use[A-Z]/.test(name) && !fromFramework.has(name)) return HOOKS;
    const marks = node.type === "CallExpression" ? markMethod(node, callee) : 0;
    if (marks & (HANDLING | JSX)) return marks;
    if (fromFramework.size > 0 && fromFramework.has(rootName(callee) ?? "")) return marks | ROUTING;
    return couldRoute(source, callee, node.arguments ?? []) ? marks | ROUTING : marks;
  };
}
