// Where evaluation starts in Python: the code that is written as if it added a route, a model or an entry point.
import type { Node, Part } from "../../analysis/tree-sitter/nodes.ts";
import type { KnownFrameworks } from "../../model/modules.ts";
import { VERBS } from "../../model/routing-names.ts";
import { callsNamed } from "./calls.ts";
import { givenTo, lastNameOf, literalOf } from "./nodes.ts";

const CONSTRUCTOR = /^(?:\w*(?:FastAPI|Router|Flask|Blueprint|NinjaAPI)|Starlette|Api|Namespace)$/;
const URL_PATTERN = /^(?:path|re_path|url|Route|Mount|WebSocketRoute)$/;

const lastName = (callee: string): string => callee.slice(callee.lastIndexOf(".") + 1);

/** Whether a call that is named like an HTTP method or a URL pattern has the arguments of one. */
function looksLikeRoute(call: Node): boolean {
  const args = givenTo(call);
  if (URL_PATTERN.test(lastNameOf(call))) return args.length > 1;
  const decorates = call.previousSibling?.type === "@" && call.firstChild?.type === "attribute";
  return decorates || literalOf(args[0])?.startsWith("/") === true;
}

/** Whether any code under a node makes or configures what could be a router, or declares a class that is one. */
export function addsRoutes(node: Part, { routerMethods }: KnownFrameworks, classes?: readonly Node[]): boolean {
  if (!node) return false;
  const calls = (test: (name: string) => boolean): Node[] => callsNamed(node, (callee) => test(lastName(callee)));
  const declared = classes ?? (node.text.includes("class ") ? node.descendantsOfType("class_definition") : []);
  return (
    calls((name) => routerMethods.has(name) || CONSTRUCTOR.test(name)).length > 0 ||
    calls((name) => VERBS.has(name) || URL_PATTERN.test(name)).some(looksLikeRoute) ||
    declared.some((each) => givenTo(each).some((base) => CONSTRUCTOR.test(lastNameOf(base))))
  );
}
