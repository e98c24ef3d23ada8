// Finds the calls by which a handler checks its caller. Their queries are listed with those of the guards.
import { allOf, type Flow, type Get, type Name, textOf, walk } from "../../model/flow.ts";
import { plain, statusNamed } from "../access/interpret/words.ts";
import type { Source } from "./source.ts";

/** The usual names of functions that find out who the caller is, or what they may do. */
const CHECK =
  /^(?:(?:check|ensure|require|assert|verify|enforce)\w*(?:auth(?!or(?!i))|perm|access|admin|role|login|session|owner)\w*|authori[sz]e\w*|auth|authcheck\w*|authenticate(?:user|request)|(?:get)?(?:current|authenticated|loggedin)user\w*|get(?:server|auth)session|(?:user)?(?:has|have)\w*permissions?(?:to)?|usercan\w*)(?:async)?$/;

/** Whether a name is one of those. */
export function isNamedAsCheck(name: string): boolean {
  return CHECK.test(plain(name));
}

/** Whether a branch does little but answer with 401 or 403. */
function refuses(branch: Flow): boolean {
  let isRefusal = false;
  walk(branch, (flow) => {
    const status = flow.kind === "name" || flow.kind === "get" ? statusNamed(plain(flow.name)) : Number(textOf(flow));
    isRefusal ||= status === 401 || status === 403;
  });
  return isRefusal && allOf("if", branch).length === 0;
}

/** Whether the result of a call is only the condition on which a caller is refused. */
export function decidesRefusal(source: Source, head: Name | Get): boolean {
  let inner: Flow = head;
  for (const up of source.around(head)) {
    if (up.kind === "if") return up.test === inner && refuses(up.yes);
    if (up.kind !== "operation" && up.kind !== "call" && up.kind !== "get") return false;
    inner = up;
  }
  return false;
}
