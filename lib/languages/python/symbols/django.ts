// What the calls of Django's ORM give. Its types are not read, and most of an application's objects come from it.
import { type Term, UNKNOWN } from "../../../model/symbols.ts";
import { argumentAt, argumentsOf, lastNameOf, stringOf } from "../nodes.ts";
import type { PyNode } from "../syntax.ts";
import type { Scope } from "./scope.ts";
import { termOf } from "./terms.ts";
import { valueOfType } from "./types.ts";

const GIVES_ROW = /^a?(?:get|create|first|last|latest|earliest)$/;
const GIVES_ROWS =
  /^(?:all|filter|exclude|order_by|(?:select|prefetch)_related|select_for_update|annotate|distinct|only|defer)$/;

/** A query set is a list of rows, which may also have methods of the project's. */
function querySet(row: Term): Term {
  return ["either", [["list", row], UNKNOWN]];
}

/** A row of what a node is, if that is a manager, a chain of calls on one, or a variable that holds a query set. */
function rowOf(scope: Scope, node: PyNode | undefined): Term | undefined {
  const [head] = node?.children ?? [];
  if (node?.type === "attribute")
    return lastNameOf(scope.source, node) === "objects" ? valueOfType(scope, head) : undefined;
  if (node?.type === "call") {
    const name = lastNameOf(scope.source, head);
    return name.startsWith("values") || GIVES_ROW.test(name) ? undefined : rowOf(scope, head?.children[0]);
  }
  const held = node?.type === "identifier" ? termOf(scope, node) : UNKNOWN;
  const [list, other] = typeof held === "object" && held[0] === "either" ? held[1] : [];
  return other === UNKNOWN && typeof list === "object" && list[0] === "list" ? list[1] : undefined;
}

/** A row of the model that a relation leads to: `Author`, `"Author"`, `"shop.Author"` or `"self"`. */
function relatedRow(scope: Scope, model: PyNode | undefined): Term | undefined {
  const name = stringOf(scope.source, model)?.replace(/.*\./, "");
  if (name === "self") return scope.owner === undefined ? undefined : ["instance", ["symbol", scope.owner]];
  if (name !== undefined) return ["instance", name];
  return /^[A-Z].*[a-z]/.test(lastNameOf(scope.source, model)) ? valueOfType(scope, model) : undefined;
}

/** What a call of a function or a method with this name gives, if it is the ORM's. */
export function ormResult(scope: Scope, call: PyNode, name: string): Term | undefined {
  if (/^a?get_object_or_404$/.test(name)) {
    const [source] = argumentsOf(call);
    return /^[A-Z]/.test(lastNameOf(scope.source, source)) ? valueOfType(scope, source) : rowOf(scope, source);
  }
  if (name === "ForeignKey" || name === "OneToOneField")
    return relatedRow(scope, argumentAt(scope.source, call, "to", 0));
  const row = GIVES_ROW.test(name) || GIVES_ROWS.test(name) ? rowOf(scope, call.children[0]?.children[0]) : undefined;
  return row && GIVES_ROWS.test(name) ? querySet(row) : row;
}
