import { instanceOf, isTerm, itemOf, memberOf, queryOf } from "../../../analysis/extract/terms.ts";
import { type Node, type Part, partOf } from "../../../analysis/tree-sitter/nodes.ts";
import * as term from "../../../analysis/tree-sitter/symbols/terms.ts";
import { type Term, UNKNOWN } from "../../../model/symbols.ts";
import { argumentAt, givenTo, lastNameOf, textIn } from "../nodes.ts";

const GIVES_ROW =
  /^(?:a?(?:get|create|first|last|latest|earliest)|(?:scalar_)?one(?:_or_none)?|scalar|(?:first|get)_or_404)$/;
const GIVES_ROWS =
  /^(?:all|filter(?:_by)?|exclude|where|order_by|(?:select|prefetch)_related|select_for_update|annotate|distinct|only|defer|(?:outer)?join|options|limit|offset|scalars|unique)$/;

/** The last words in the names of the project's managers and query sets. */
export const QUERY_CLASSES = ["manager", "set", "query"];

function isClassName(node: Part): boolean {
  return node?.type !== "call" && /^[A-Z].*[a-z]/.test(lastNameOf(node));
}

/** The model that a chain of calls starts from: `Order.objects`, `Order.query`, `session.query(Order)` or `select(Order)`. */
function modelOf(node: Part): Node | undefined {
  const name = lastNameOf(node);
  if (node?.type === "attribute") return /^(?:objects|query)$/.test(name) ? partOf(node, "object") : undefined;
  if (node?.type !== "call" || name.startsWith("values") || GIVES_ROW.test(name)) return undefined;
  const [first, second] = givenTo(node);
  if (/^(?:query|select)$/.test(name)) return !second && isClassName(first) ? first : undefined;
  return modelOf(/^(?:exec(?:ute)?|scalars)$/.test(name) && first ? first : partOf(partOf(node, "function"), "object"));
}

/** A row of the model that a relation leads to: `Author`, `"Author"`, `"shop.Author"` or `"self"`. */
function relatedRow(model: Node | undefined, terms: term.Terms): Term | undefined {
  const name = textIn(model).replace(/.*\./, "");
  if (model && name === "self") return term.self(model, terms);
  if (/^\w+$/.test(name)) return ["convention", ["instance", name]];
  return isClassName(model) ? instanceOf(terms.of(model)) : undefined;
}

/** What a method is called on, where that is a query. */
export function queryAt(receiver: Part, terms: term.Terms): Term | undefined {
  const model = modelOf(receiver);
  const row = model && instanceOf(terms.of(model));
  return typeof row === "object" ? ["list", ["convention", row], true] : undefined;
}

/** What a call gives, if it may be an ORM's. */
export function ormResult(call: Node, callee: Term, terms: term.Terms): Term | undefined {
  const name = lastNameOf(call);
  const first = (): Node | undefined => givenTo(call)[0];
  if (/^a?get_object_or_404$/.test(name))
    return isClassName(first()) ? instanceOf(terms.of(first())) : itemOf(queryAt(first(), terms) ?? terms.of(first()));
  if (name === "ForeignKey" || name === "OneToOneField") return relatedRow(argumentAt(call, "to", 0), terms);
  if (name === "ManyToManyField") return ["list", relatedRow(argumentAt(call, "to", 0), terms) ?? UNKNOWN, true];
  if (name === "get" && isClassName(first())) return ["call", callee, [terms.of(first())]];
  if (/^(?:query|select|exec)$/.test(name)) return queryAt(call, terms);
  const gives = GIVES_ROW.test(name) ? "item" : GIVES_ROWS.test(name) ? "items" : undefined;
  if (!gives || !isTerm("get", callee)) return undefined;
  const query = queryAt(partOf(partOf(call, "function"), "object"), terms);
  return queryOf(query ? memberOf(query, name) : callee, gives);
}
