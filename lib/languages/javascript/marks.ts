// The marks that say what a function holds, and so where evaluation starts, and which calls give them.
import type { Argument, CallExpression, Expression, NewExpression } from "@swc/core";
import { VERBS } from "../../model/routing-names.ts";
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

/** Whether an argument is, or is a literal that holds, a variable that the file made with a framework. */
function passesOn(made: ReadonlySet<string>, given: Expression): boolean {
  if (given.type === "Identifier") return made.has(given.value);
  if (given.type === "MemberExpression") return passesOn(made, given.object);
  return (
    given.type === "ObjectExpression" &&
    given.properties.some((each) =>
      passesOn(made, each.type === "KeyValueProperty" ? each.value : (each as Expression)),
    )
  );
}

function takesHandler({ callee, arguments: args }: CallExpression): boolean {
  if (callee.type !== "MemberExpression" || !literalText(args[0]?.expression)?.startsWith("/")) return false;
  return args.at(-1)?.expression.type.includes("Function") === true;
}

/** Whether a call has the shape of one that adds a route or mounts a router. */
function couldRoute(
  source: Script,
  callee: Expression,
  args: readonly Argument[],
  method: string | undefined,
): boolean {
  if (callee.type !== "MemberExpression") return false;
  if (method === undefined) return args.length >= 2;
  if (source.frameworks.routerMethods.has(method) || (method === "model" && args.length >= 2)) return true;
  if (!VERBS.has(method) || args.length < 2) return false;
  const path = literalText(args[method === "on" ? 1 : 0]?.expression);
  if (path !== undefined)
    return /^[/*]|^$/.test(path) || (method !== "on" && args.at(-1)?.expression.type.includes("Function") === true);
  return method !== "on" || args.length > 2;
}

/** The marks of a call of a method, such as `x.get(…)`, that its name and arguments settle. */
export function markMethod(node: CallExpression, callee: Expression, method: string): number {
  if ((VERBS.has(method) || method === "query") && takesHandler(node)) return ROUTING | HANDLING;
  return method === "createElement" && !dottedName(callee)?.includes("ocument") ? JSX : 0;
}

/**
 * Returns the function that marks a file's calls. `fromFramework` has the names that the file takes from one, and `made`
 * the variables that hold what calls of those give.
 */
export function callMarker(
  source: Script,
  fromFramework: ReadonlySet<string>,
  made: ReadonlySet<string>,
): (node: CallExpression | NewExpression, callee: Expression, method: string) => number {
  return (node, callee, method) => {
    const marks = node.type === "CallExpression" ? markMethod(node, callee, method) : 0;
    if (marks) return marks;
    const args = node.arguments ?? [];
    if (fromFramework.size > 0 && fromFramework.has(rootName(callee) ?? "")) return ROUTING;
    if (made.size > 0 && args.some(({ expression }) => passesOn(made, expression))) return ROUTING;
    return couldRoute(source, callee, args, lastName(callee)) ? ROUTING : 0;
  };
}
