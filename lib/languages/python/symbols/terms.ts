import { callOf, classOf, eitherOf, isTerm, itemOf, memberAt, memberOf } from "../../../analysis/extract/terms.ts";
import { childOf, childrenOf, type Node, type Part, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import * as term from "../../../analysis/tree-sitter/symbols/terms.ts";
import { FOREIGN, type Term, UNKNOWN } from "../../../model/symbols.ts";
import { givenTo, lastNameOf } from "../nodes.ts";
import { ormResult } from "./orm.ts";
import { annotated, globalNamed, tupleOf, typeNamed } from "./types.ts";

const SAME_ITEMS = /^(?:list|set|tuple|frozenset|sorted|reversed|iter)$/;
const MAX_ITEMS = 8;

/** A member. That of a tuple which is spelt out is its item. */
export function attributeOf(object: Term, name: string, variable?: string): Term {
  const own = isTerm("object", object) ? object[1].find(([key]) => key === name) : undefined;
  return own ? own[1] : memberOf(object, name, variable);
}

/** What the methods of a built-in collection give. */
function collectionResult(item: Term, method: string): Term {
  if (method === "values" || method === "copy") return ["list", item];
  if (method === "items") return ["list", tupleOf([UNKNOWN, item])];
  return /^(?:get|pop|popleft|setdefault)$/.test(method) ? item : FOREIGN;
}

function builtInResult(call: Node, name: string, terms: term.Terms): Term {
  const first = (): Term => terms.of(givenTo(call)[0]);
  if (name === "super") return term.parent(call, terms);
  if (name === "type") return givenTo(call).length === 1 ? classOf(first()) : UNKNOWN;
  if (SAME_ITEMS.test(name)) return ["list", itemOf(first())];
  if (name === "enumerate") return ["list", tupleOf([FOREIGN, itemOf(first())])];
  if (/^(?:next|min|max)$/.test(name)) return itemOf(first());
  return /^(?:getattr|eval|dict|zip|map|filter)$/.test(name) ? UNKNOWN : FOREIGN;
}

const call: term.TermRule = (node, terms) => {
  const [head, name] = [partOf(node, "function"), lastNameOf(node)];
  const [type, value] = name === "cast" ? givenTo(node) : [];
  if (type && value) return annotated(type, terms);
  // `Repository[User]()` is `Repository()`.
  const generic = head?.type === "subscript" ? partOf(head, "value") : undefined;
  const callee = terms.of(/^[A-Z]/.test(lastNameOf(generic)) ? generic : head);
  if (callee === FOREIGN) return head?.type === "identifier" ? builtInResult(node, name, terms) : FOREIGN;
  if (isTerm("get", callee) && isTerm("list", callee[1]) && !callee[1][2]) return collectionResult(callee[1][1], name);
  return ormResult(node, callee, terms) ?? callOf(callee);
};

const attribute: term.TermRule = (node, terms) => {
  const [object, name] = [partOf(node, "object"), textAt(node, "attribute")];
  if (name === "__class__") return classOf(terms.of(object));
  return attributeOf(terms.of(object), name, terms.variableName(object));
};

function valueIn(entry: Part, terms: term.Terms): Term {
  if (entry?.type.endsWith("_splat")) return itemOf(terms.of(entry));
  return terms.of(entry?.type === "pair" ? partOf(entry, "value") : entry);
}

const collection: term.TermRule = (node, terms) => {
  const entries = node.namedChildCount > MAX_ITEMS ? [] : childrenOf(node);
  return ["list", eitherOf(entries.map((each) => valueIn(each, terms)))];
};

/** The tables. */
export const tables: term.TermTables = {
  terms: {
    identifier: (node, terms) => terms.localAt(node)?.value() ?? globalNamed(node.text, node, terms),
    attribute,
    dotted_name: (node, terms) => memberAt(terms.of(partOf(node, 0)), node.text.split(".").slice(1)),
    member_type: (node, terms) => typeNamed(node.text, node, terms),
    call,
    subscript: (node, terms) => (childOf(node, "slice") ? term.inner("value") : term.item("value"))(node, terms),
    "await parenthesized_expression list_splat dictionary_splat type": term.inner(),
    named_expression: term.inner("value"),
    assignment: term.inner("right"),
    conditional_expression: term.either(0, 2),
    boolean_operator: term.either("left", "right"),
    binary_operator: (node) => (childOf(node, "string", "integer", "float") ? FOREIGN : UNKNOWN),
    "tuple expression_list": (node, terms) =>
      node.namedChildCount > MAX_ITEMS ? UNKNOWN : tupleOf(childrenOf(node).map((each) => terms.of(each))),
    "list set dictionary": collection,
    "list_comprehension set_comprehension dictionary_comprehension generator_expression": (node, terms) => [
      "list",
      valueIn(partOf(node, "body"), terms),
    ],
    lambda: (node, terms) => ["function", terms.of(partOf(node, "body"))],
    "concatenated_string ellipsis not_operator comparison_operator": () => FOREIGN,
  },
  values: { type: annotated },
  isBuiltIn: () => false,
};
