// The marks that say what a function holds, and so where evaluation starts, and which calls give them.
import type { Argument, CallExpression, Expression, NewExpression } from "@swc/core";
import { memoized, weaklyMemoized } from "../../base/memoized.ts";
import type { Import } from "../../model/facts.ts";
import type { KnownFrameworks } from "../../model/modules.ts";
import { MAKES_APP, REGISTERS_ROUTES, VERBS } from "../../model/routing-names.ts";
import { dottedName, lastName, literalText, rootName, type Script } from "./syntax.ts";

/** A mark: there is JSX in it. */
export const JSX = 1;

/** A mark: it makes, configures or passes on something that could be a router or a model. */
export const ROUTING = 2;

/** A mark: it gives a path and a function to a method such as `get`, which no component has reason to do. */
export const HANDLING = 4;

/** A mark: it declares pages for a client's router. */
export const PAGES = 8;

/** A mark: some of its routing code is outside any component. */
export const SETUP = 16;

const VIEW_LIBRARY = /^(?:p?react|swr|next|@tanstack\/react-query)(?:[/-]|$)/;

/** What a name suggests. A project repeats its names, and each answer takes several patterns. */
const hintsOf = weaklyMemoized(({ routerName }: KnownFrameworks) =>
  memoized((name: string | undefined = "") => ({
    isRouter: routerName.test(name),
    registers: REGISTERS_ROUTES.test(name),
    makesApp: MAKES_APP.test(name),
    isHook: /^use[A-Z]/.test(name),
  })),
);

type Hints = ReturnType<typeof hintsOf>;

function passesRouter(hints: Hints, given: Expression): boolean {
  if (given.type !== "ObjectExpression") return hints(lastName(given)).isRouter;
  for (const property of given.properties)
    if (hints(lastName(property.type === "KeyValueProperty" ? property.value : (property as Expression))).isRouter)
      return true;
  return false;
}

function takesHandler({ callee, arguments: args }: CallExpression): boolean {
  if (callee.type !== "MemberExpression" || !literalText(args[0]?.expression)?.startsWith("/")) return false;
  return args.at(-1)?.expression.type.includes("Function") === true;
}

function couldRoute(source: Script, hints: Hints, callee: Expression, args: readonly Argument[]): boolean {
  for (const { expression } of args) if (passesRouter(hints, expression)) return true;
  const method = lastName(callee);
  if (args.length > 0 && hints(method).registers) return true;
  if (callee.type !== "MemberExpression") return args.length > 0 && hints(method).makesApp;
  if (method === undefined) return args.length >= 2;
  if (source.frameworks.routerMethods.has(method) || (method === "model" && args.length >= 2)) return true;
  if (!VERBS.has(method) || args.length < 2) return false;
  const path = literalText(args[method === "on" ? 1 : 0]?.expression);
  if (path !== undefined) return /^[/*]|^$/.test(path) || hints(lastName(callee.object)).isRouter;
  return method !== "on" || args.length > 2;
}

/** The marks of a call of a method, such as `x.get(…)`, that its name and arguments settle. */
export function markMethod(node: CallExpression, callee: Expression, method: string): number {
  if ((VERBS.has(method) || method === "query") && takesHandler(node)) return ROUTING | HANDLING;
  return method === "createElement" && !dottedName(callee)?.includes("ocument") ? JSX : 0;
}

/** Returns the function that marks a file's calls. `fromFramework` has the names that the file takes from one. */
export function callMarker(
  source: Script,
  imports: readonly Import[],
  fromFramework: ReadonlySet<string>,
): (node: CallExpression | NewExpression, callee: Expression, method: string) => number {
  const hasViews = imports.some(([specifier]) => VIEW_LIBRARY.test(specifier));
  const hints = hintsOf(source.frameworks);
  return (node, callee, method) => {
    // A hook of a view library may be given a router, but adds no route.
    if (hasViews && callee.type === "Identifier" && hints(method).isHook && !fromFramework.has(method)) return 0;
    const marks = node.type === "CallExpression" ? markMethod(node, callee, method) : 0;
    if (marks) return marks;
    if (fromFramework.size > 0 && fromFramework.has(rootName(callee) ?? "")) return ROUTING;
    return couldRoute(source, hints, callee, node.arguments ?? []) ? ROUTING : 0;
  };
}
