// The routes of a Flask view: a function serves GET, and a class the methods that it defines or lists.
import type { Given, Router, Value } from "../../../../analysis/index.ts";
import { classRef, flatten, handled, handledBy, is, listOf, nameOf, UNKNOWN } from "../../../../analysis/index.ts";
import type { Site } from "../../../../model/project-map.ts";
import { verbHandlers } from "../shared/class-views.ts";
import { functionHandler, refsIn, viewClassOf } from "../shared/handlers.ts";
import { attributeOf, declaredIn, resolutionOrder } from "../shared/lineage.ts";

/** Adds a view at each of the rules. `methods` are those that the call gives, if any. */
export function addView(router: Router, rules: Value, view: Given, methods: Value, site: Site): void {
  const { machine } = router.graph;
  const declared = viewClassOf(view.value);
  if (!declared) {
    const isWrapped = !is("function", view.value) || view.value.madeBy !== undefined;
    router.add(methods ?? "GET", rules, site, isWrapped ? handledBy([view]) : functionHandler(machine, view, site));
    return;
  }
  const order = resolutionOrder(declared);
  const handlers = verbHandlers(machine, declared);
  const fallback = declaredIn(order).has("dispatch_request") ? "GET" : UNKNOWN;
  const listed = methods ?? attributeOf(machine, order, "methods")?.value;
  const guards = refsIn(attributeOf(machine, order, "decorators")).toReversed();
  for (const method of flatten(listed ?? (handlers.size > 0 ? listOf([...handlers.keys()]) : fallback))) {
    const name = nameOf(method)?.toUpperCase() ?? "";
    const code = handlers.has(name) ? handlers.get(name) : handled(classRef(declared, ["dispatch_request"]), guards);
    if (code) router.add(method, rules, site, code);
  }
}
