// FastAPI's dependencies, which guard a route.
import type { Call, Closure, Given, Machine, Value } from "../../../../analysis/index.ts";
import {
  behind,
  codeRefs,
  evaluate,
  flatten,
  initialValue,
  is,
  listOf,
  membersOf,
  spellingOf,
} from "../../../../analysis/index.ts";
import type { CodeRef, Handled } from "../../../../model/project-map.ts";
import type { PythonFunction } from "../../code.ts";
import { functionHandler, givenAs } from "../shared/handlers.ts";

/** The code that each `Depends(…)` or `Security(…)` in a value names. */
export function dependenciesIn(value: Value): CodeRef[] {
  return flatten(value).flatMap((each) => {
    const call = is("external", each) && /^(?:Depends|Security)$/.test(each.name) ? each.call : undefined;
    return call ? codeRefs([givenAs(call, "dependency", 0)]) : [];
  });
}

/** What a handler asks for in its parameters and, in a class-based router, its class's fields. */
function askedFor(machine: Machine, { code, scope, home }: Closure): Value {
  const fields = (home ? membersOf(home) : []).filter(([, { value }]) => spellingOf(value).startsWith("Depends("));
  return listOf([
    ...fields.map(([owner, member]) => initialValue(machine, owner, member)),
    ...((code as PythonFunction).markers ?? []).map(([, marker]) => evaluate(machine, scope, marker)),
  ]);
}

/** The handler of the route that a call adds, behind the route's dependencies, its own, and its decorators. */
export function operationHandler(machine: Machine, endpoint: Given, call: Call): Handled {
  const own = is("function", endpoint.value) ? dependenciesIn(askedFor(machine, endpoint.value)) : [];
  const guards = [...dependenciesIn(call.keywords.get("dependencies")), ...own];
  return behind(guards, functionHandler(machine, endpoint, call.site));
}
