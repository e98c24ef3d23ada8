// Where evaluation starts in Python: the code that is written as if it added a route, a model or an entry point.
import type { Node, Part } from "../../analysis/tree-sitter/nodes.ts";
import type { KnownFrameworks } from "../../model/modules.ts";
import { VERBS } from "../../model/routing-names.ts";
import { givenTo, lastNameOf, literalOf } from "./nodes.ts";

const CONSTRUCTOR = /^(?:\w*(?:FastAPI|Router|Flask|Blueprint|NinjaAPI)|Starlette|Api|Namespace)$/;
const URL_PATTERN = /^(?:path|re_path|url|Route|Mount|WebSocketRoute)$/;

/** Whether a call makes or configures what could be a router. */
export function callAddsRoutes(call: Node, callee: Part, { routerMethods }: KnownFrameworks): boolean {
  const name = callee?.text.slice(callee.text.lastIndexOf(".") + 1).trim() ?? "";
  if (routerMethods.has(name) || CONSTRUCTOR.test(name)) return true;
  // Reading the arguments is slow, and most calls need not have them read.
  if (!VERBS.has(name) && !URL_PATTERN.test(name)) return false;
  const args = givenTo(call);
  const isVerb =
    VERBS.has(name) &&
    (literalOf(args[0])?.startsWith("/") || (call.previousSibling?.type === "@" && callee?.type === "attribute"));
  return isVerb || (args.length > 1 && URL_PATTERN.test(name));
}

/** Whether a class is a router. */
export function extendsRouter(declared: Node): boolean {
  return givenTo(declared).some((base) => CONSTRUCTOR.test(lastNameOf(base)));
}

/** Whether anything under the node does either. */
export function addsRoutes(node: Part, known: KnownFrameworks): boolean {
  return (node?.descendantsOfType(["call", "class_definition"]) ?? []).some((each) =>
    each.type === "call" ? callAddsRoutes(each, each.firstChild, known) : extendsRouter(each),
  );
}
