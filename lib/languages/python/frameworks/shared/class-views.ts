// The class-based views of Flask and Starlette, which have a method for each HTTP method.
import { type ClassValue, handled, is, type Machine, memberOf, memberRef } from "../../../../analysis/index.ts";
import type { Handled } from "../../../../model/project-map.ts";
import { HTTP_METHODS } from "../../../../model/routing-names.ts";
import { decoratorsOn, methodOf } from "../../semantics/decorators.ts";
import { guardsAmong, refsIn, servesRequests } from "./handlers.ts";
import { attributeOf, declaredIn, resolutionOrder } from "./lineage.ts";

/** The code behind each HTTP method that a class has a member for; undefined where that only answers 405. */
export function verbHandlers(machine: Machine, view: ClassValue): Map<string, Handled | undefined> {
  const order = resolutionOrder(view);
  const members = declaredIn(order);
  // Each list is applied in order, so its last decorator is the outermost.
  const listed = (name: string, verb: string) => {
    const given = attributeOf(machine, order, name);
    const byVerb =
      given && is("table", given.value) ? { value: memberOf(machine, given.value, verb), site: given.site } : given;
    return refsIn(byVerb).toReversed();
  };
  return new Map(
    HTTP_METHODS.flatMap((method): [string, Handled | undefined][] => {
      const verb = method.toLowerCase();
      const [owner, member] = members.get(verb) ?? [];
      if (!owner || !member) return [];
      const own = guardsAmong(decoratorsOn(machine, methodOf(owner, member)));
      const guards = [...listed("decorators", verb), ...listed("method_decorators", verb), ...own];
      return [[method, servesRequests(owner, member) ? handled(memberRef(owner, member), guards) : undefined]];
    }),
  );
}
