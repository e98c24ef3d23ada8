// Judges, from how code is written, whether it could bear on a route, a model or an entry point.
import type { KnownFrameworks } from "../../../model/modules.ts";
import { REGISTERS_ROUTES, ROUTER_NAME, VERBS } from "../../../model/routing-names.ts";
import { argumentsOf, decoratorName, lastNameOf, some, stringOf } from "../nodes.ts";
import type { PyNode, PySource } from "../syntax.ts";

/** A file that is being reduced. */
export interface Lowering extends PySource {
  path: string;
  frameworks: KnownFrameworks;
  /** Only then is it worth looking for classes of settings. */
  mentionsSettings: boolean;
}

const CONSTRUCTOR = /^(?:\w*(?:FastAPI|Router|Flask|Blueprint|NinjaAPI)|Starlette|Api|Namespace)$/;
const URL_PATTERN = /^(?:path|re_path|url|Route|Mount|WebSocketRoute)$/;
const MODEL_CLASS = /__tablename__|\btable\s*=\s*True|(?:\.|= ?)(?:Column|mapped_column)\(|\bMapped\[/;

/** The methods that are used as decorators on an object from elsewhere in the project, and the package of each. */
const DECORATOR_PACKAGES = new Map([
  ["task", "celery"],
  ["scheduled_job", "apscheduler"],
  ["command", "click"],
  ["group", "click"],
]);

/** The package that a node shows to be in use, though its file may import only the project's own `db` or `app`. */
export function impliedPackage(source: PySource, node: PyNode): string[] {
  if (node.type === "class_definition") return MODEL_CLASS.test(source.textOf(node)) ? ["sqlalchemy"] : [];
  if (node.type === "attribute") return node.size === 3 && source.textOf(node) === "db.Table" ? ["sqlalchemy"] : [];
  const [decorator] = node.type === "decorator" ? node.children : [];
  const implied = decorator && DECORATOR_PACKAGES.get(decoratorName(source, decorator));
  return implied ? [implied] : [];
}

/** Whether people give a name to a router. In Python, `instance` is a model's. */
export function isRouterName(name: string): boolean {
  return ROUTER_NAME.test(name) && name !== "instance";
}

function callCouldRoute(source: Lowering, call: PyNode): boolean {
  const name = lastNameOf(source, call.children[0]);
  const args = argumentsOf(call).map((each) => (each.type === "keyword_argument" ? each.children[1] : each));
  return (
    (VERBS.has(name) && stringOf(source, args[0])?.startsWith("/") === true) ||
    args.some((arg) => arg?.type === "identifier" && isRouterName(source.textOf(arg))) ||
    (args.length > 0 && REGISTERS_ROUTES.test(name)) ||
    (args.length > 1 && URL_PATTERN.test(name)) ||
    source.frameworks.wiringCalls.has(name) ||
    CONSTRUCTOR.test(name)
  );
}

/** Whether a decorator is a call such as `router.get(…)`. */
export function isVerbDecorator(source: PySource, decorator: PyNode): boolean {
  return decorator.children[0]?.type === "attribute" && VERBS.has(lastNameOf(source, decorator.children[0]));
}

/** Whether anything under the node makes, extends, configures or passes on what could be a router. */
export function couldRoute(source: Lowering, node: PyNode): boolean {
  return some(node, (inner) => {
    if (inner.type === "call") return callCouldRoute(source, inner);
    if (inner.type === "decorator") return inner.children.some((each) => isVerbDecorator(source, each));
    if (inner.type !== "class_definition") return false;
    return argumentsOf(inner).some((base) => CONSTRUCTOR.test(lastNameOf(source, base)));
  });
}
