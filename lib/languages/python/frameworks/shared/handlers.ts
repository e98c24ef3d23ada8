// A handler, and the decorators that guard it.
import type { Annotation, Call, ClassValue, Given, Machine, Value } from "../../../../analysis/index.ts";
import {
  argumentOf,
  chainOf,
  codeRef,
  codeRefs,
  handled,
  handledBy,
  is,
  itemsGiven,
} from "../../../../analysis/index.ts";
import type { MemberCode } from "../../../../model/program.ts";
import type { CodeRef, Handled, Site } from "../../../../model/project-map.ts";
import { VERBS } from "../../../../model/routing-names.ts";
import type { PythonFunction } from "../../code.ts";
import { decoratorsOn, methodOf } from "../../semantics/decorators.ts";

/** Decorators that declare, document or format a handler, and turn no request away. */
const DECLARES = new Set(
  `route api_route websocket resource api_operation api_view action detail_route list_route require_http_methods require_GET
  require_POST require_safe staticmethod classmethod override wraps overload inject doc response responses expect param
  marshal_with marshal_list_with arguments use_args use_kwargs input output csrf_exempt atomic deprecated`.split(/\s+/),
);
const DESCRIBES = /schema|swagger|openapi|^(?:renderer|parser)_classes$|^register|^http_|cache/i;

/** Those whose arguments are the guards. */
const LISTS_GUARDS = /^(?:method_decorator|decorate_view|(?:permission|authentication|throttle)_classes)$/;

/** An argument of a call, with how it is written. */
export function givenAs(call: Call, keyword: string, position = -1): Given {
  const named = call.written?.find((each) => Array.isArray(each) && each[0] === "keyword" && each[1] === keyword);
  const written = Array.isArray(named) && named[0] === "keyword" ? named[2] : call.written?.[position];
  return { value: argumentOf(call, keyword, position), written, site: call.site };
}

/** The code that each item of a list is. */
export function refsIn(given: Given | undefined): CodeRef[] {
  return given ? codeRefs(itemsGiven(given)) : [];
}

/** Whether a decorator or a wrapper of this name could turn a request away. */
export function isGuard(name: string): boolean {
  return !DECLARES.has(name) && !VERBS.has(name) && !DESCRIBES.test(name);
}

/** The guards among decorators. */
export function guardsAmong(decorators: readonly Annotation[]): CodeRef[] {
  return decorators.flatMap((decorator) => {
    const { name, callee, site } = decorator;
    if (LISTS_GUARDS.test(name)) return refsIn(givenAs(decorator, "decorator", 0));
    return name && isGuard(name) ? [{ name: chainOf(callee).join("."), ...site }] : [];
  });
}

/** A function as a handler. If a decorator at `registered` hands it over, those above that one come too late to guard it. */
export function functionHandler(machine: Machine, given: Given, registered?: Site): Handled {
  // A helper may register one of several wrappers that it has made, such as one for `def` and one for `async def`.
  const [wrapper, other] = itemsGiven(given);
  if (!other && is("function", wrapper?.value) && wrapper.value.madeBy) {
    const wrapped = handledBy([wrapper]);
    if (wrapped.guarded_by) return wrapped;
  }
  const all = decoratorsOn(machine, given.value);
  const at = all.findIndex(({ site }) => site.file === registered?.file && site.line === registered.line);
  return handled(codeRef(given), guardsAmong(all.slice(at + 1)));
}

/** Whether a member handles requests: it is not set to `None`, and does more than answer 405. */
export function servesRequests(owner: ClassValue, member: MemberCode): boolean {
  const code: PythonFunction | undefined = methodOf(owner, member)?.code;
  return code ? !code.refuses : !(Array.isArray(member.value) && member.value[0] === "none");
}

/** The class that `View.as_view(…)` was called on. */
export function viewClassOf(value: Value): ClassValue | undefined {
  return is("class", value) ? value : is("external", value) ? value.parent?.subclass : undefined;
}
