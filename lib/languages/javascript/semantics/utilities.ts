// The small packages with which code joins a URL's parts, and keeps or loops over a table of routes.

import type { Call, External, Machine, Value } from "../../../analysis/index.ts";
import { callValue, callWith, entriesOf, is, joinedPath, listOf, UNKNOWN } from "../../../analysis/index.ts";

/** The name of the function that is called, if it is lodash's or underscore's, and else "". */
export function lodashName({ package: from, name }: External): string {
  return /^lodash[./](\w+)$/.exec(from)?.[1] ?? (/^(?:lodash(?:-es)?|underscore)$/.test(from) ? name : "");
}

/** The result of a call into one of these packages, or undefined. */
export function callUtility(machine: Machine, callee: External, call: Call): Value {
  if (callee.package === "url-join" || (callee.package === "ufo" && callee.name === "joinURL"))
    return joinedPath(call.args);
  const [all, each] = call.args;
  if (callee.package === "react" && callee.name === "useMemo") return callValue(machine, all, callWith(call));
  if (!/^(?:each|forEach|forOwn|forIn|map)$/.test(lodashName(callee)) || !is("function", each)) return undefined;
  const { entries, open } = is("list", all)
    ? { entries: [...all.items.entries()], open: false }
    : entriesOf(machine, all);
  const pairs = [...entries, ...(open ? [[UNKNOWN, UNKNOWN]] : [])];
  return listOf(pairs.map(([key, value]) => callValue(machine, each, callWith(call, value, key))));
}
