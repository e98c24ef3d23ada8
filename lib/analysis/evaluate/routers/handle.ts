// The object through which code talks to a router.
import { HTTP_METHODS } from "../../../model/routing-names.ts";
import { type Call, is, type Native, nativeFunction, UNKNOWN, type Value } from "../values.ts";
import type { Router } from "./graph.ts";

/** A router's methods by name. One that returns nothing returns the object itself, so that calls can be chained. */
export type Methods = Record<string, ((call: Call) => Value) | ((call: Call) => void)>;

/** How a framework's object behaves. */
export interface Behaviour {
  /** Called for `get`, `post` and the like, with the HTTP method. */
  verb: ((method: Value, call: Call) => Value) | ((method: Value, call: Call) => void);
  methods?: Methods;
  /** The names of other methods that return the object itself. */
  chains?: RegExp;
  /** Any other member. */
  member?(key: string, self: Native): Value;
}

const RARE_METHODS = "QUERY TRACE CONNECT SEARCH PURGE COPY MOVE LOCK UNLOCK MKCOL PROPFIND PROPPATCH REPORT".split(
  " ",
);
const VERB_NAMES = new Set([...HTTP_METHODS, "ALL", ...RARE_METHODS].map((method) => method.toLowerCase()));

/** Makes the object for a router. What code assigns to it can be read back. */
export function handleOf(router: Router, { verb, methods = {}, chains, member }: Behaviour): Native {
  const assigned = new Map<string, Value>();
  const chained = (run: Methods[string]): Native => nativeFunction((call) => run(call) ?? self);
  const self: Native = {
    kind: "native",
    subject: router,
    get(key) {
      const method = Object.hasOwn(methods, key) && methods[key];
      if (method) return chained(method);
      if (VERB_NAMES.has(key)) return { ...chained((call) => verb(key, call)), verb: true };
      if (assigned.has(key)) return assigned.get(key);
      return member?.(key, self) ?? (chains?.test(key) ? chained(() => {}) : UNKNOWN);
    },
    getUnknown: (key) => chained((call) => verb(is("unknown", key) ? key : UNKNOWN, call)),
    set: (key, value) => void assigned.set(key, value),
  };
  return self;
}
