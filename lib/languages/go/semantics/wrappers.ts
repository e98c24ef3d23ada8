// Middleware that takes an `http.Handler` and gives another.
import { chainOf, holdsFunction, is, type Machine, type Native, UNKNOWN, type Value } from "../../../analysis/index.ts";
import type { CodeRef } from "../../../model/project-map.ts";

const wrappers = new WeakMap<Native, CodeRef[]>();

/** The middleware that has been put around a router, outermost first. */
export function wrappersAround(handler: Value): CodeRef[] {
  return (is("native", handler) && wrappers.get(handler)) || [];
}

/** What middleware gives. Around a router it serves that router. Around other code, the call that is written names it. */
export function wrapped({ stack }: Machine, handler: Value): Value {
  const call = stack.at(-1)?.call;
  const name = chainOf(call?.callee).join(".");
  if (is("native", handler) && call && name) {
    const copy = { ...handler };
    wrappers.set(copy, [{ name, ...call.site }, ...wrappersAround(handler)]);
    return copy;
  }
  return call && holdsFunction(handler) ? { ...UNKNOWN, madeBy: call } : handler;
}
