// Finds the calls by which a handler checks its caller. Their queries are listed with those of the guards.
import { allOf, type Flow, type Get, type Name } from "../../model/flow.ts";
import { mentionsRefusal, plain } from "../access/interpret/words.ts";
import type { Source } from "./source.ts";

/** The usual names of functions that find out who the caller is, or what they may do. */
const CHECK =
  /^(?:(?:check|ensure|require|assert|verify|enforce)\w*(?:auth(?!or(?!i))|perm|access|admin|role|login|session|owner)\w*|authori[sz]e\w*|auth|authcheck\w*|authenticate(?:user|request)|(?:get)?(?:current|authenticated|loggedin)user\w*|get(?:server|auth)session|(?:user)?(?:has|have)\w*permissions?(?:to)?|usercan\w*)(?:async)?$/;

/** Whether a name is one of those. */
export function isNamedAsCheck(name: string): boolean {
  return CHECK.test(plain(name));
}

/** Whether the result of a call is only the condition on which a caller is refused. */
export function decidesRefusal(source: Source, head: Name | Get): boolean {
  let inner: Flow = head;
  for (const up of source.tree.around(head)) {
    if (up.kind === "if") return up.test === inner && mentionsRefusal(up.yes) && allOf("if", up.yes).length === 0;
    if (up.kind !== "operation" && up.kind !== "call" && up.kind !== "get") return false;
    inner = up;
  }
  return false;
}
