// Reduces Python expressions to terms.

import { itemOf } from "../../../analysis/extract/terms.ts";
import { FOREIGN, type Term, UNKNOWN } from "../../../model/symbols.ts";
import { argumentsOf, fieldOf, lastNameOf, parametersOf } from "../nodes.ts";
import type { PyNode } from "../syntax.ts";
import { ormResult } from "./django.ts";
import { assign, eitherOf, innerScope, lookUp, type Scope } from "./scope.ts";
import { valueOfType } from "./types.ts";

const LITERAL =
  /^(?:string|concatenated_string|integer|float|true|false|none|ellipsis|not_operator|comparison_operator)$/;
const SAME_ITEMS = /^(?:list|set|tuple|frozenset|sorted|reversed|iter)$/;

/** Whether a node is a comprehension or a generator expression. */
export function isComprehension({ type }: PyNode): boolean {
  return type.endsWith("_comprehension") || type === "generator_expression";
}

function tupleOf(items: readonly Term[]): Term {
  return ["object", items.map((term, index) => [`${index}`, term])];
}

function memberOf(object: Term, name: string): Term {
  if (object === FOREIGN) return FOREIGN;
  const own = Array.isArray(object) && object[0] === "object" ? object[1].find(([key]) => key === name) : undefined;
  return own ? own[1] : ["get", object, name];
}

/** Calls `bind` for each name or attribute on the left of an assignment or in a loop, with its part of the value. */
export function unpack(target: PyNode, value: () => Term, bind: (target: PyNode, value: () => Term) => void): void {
  if (target.type === "list_splat_pattern" && target.children[0]) bind(target.children[0], () => ["list", UNKNOWN]);
  else if (!/^(?:pattern_list|(?:tuple|list)(?:_pattern)?)$/.test(target.type)) bind(target, value);
  else
    for (const [index, each] of target.children.entries())
      unpack(each, () => (typeof value() === "number" ? UNKNOWN : memberOf(value(), `${index}`)), bind);
}

/** The scope inside a lambda or a comprehension. */
export function scopeInside(outer: Scope, node: PyNode): Scope {
  const scope = innerScope(outer, "function");
  const bind = (name: string, term: () => Term): void => assign(scope, name, { from: 0, block: node, term });
  for (const { name } of parametersOf(scope.source, node)) bind(name.replace(/^\*+/, ""), () => UNKNOWN);
  for (const [
    index,
    {
      type,
      children: [target, items],
    },
  ] of node.children.entries()) {
    if (type !== "for_in_clause" || !target) continue;
    // The first loop's collection is looked up outside.
    const item = (): Term => itemOf(termOf(index === 1 ? outer : scope, items));
    unpack(target, item, (name, term) => bind(scope.source.textOf(name), term));
  }
  return scope;
}

/** What the methods of a built-in collection give. */
function collectionResult(item: Term, method: string): Term {
  if (method === "values" || method === "copy") return ["list", item];
  if (method === "items") return ["list", tupleOf([UNKNOWN, item])];
  return /^(?:get|pop|popleft|setdefault)$/.test(method) ? item : FOREIGN;
}

function builtInResult(scope: Scope, name: string, [first]: PyNode[]): Term {
  if (name === "super") return scope.owner === undefined ? UNKNOWN : ["super", scope.owner];
  if (SAME_ITEMS.test(name)) return ["list", itemOf(termOf(scope, first))];
  if (name === "enumerate") return ["list", tupleOf([FOREIGN, itemOf(termOf(scope, first))])];
  if (/^(?:next|min|max)$/.test(name)) return itemOf(termOf(scope, first));
  return /^(?:getattr|type|eval|dict|zip|map|filter)$/.test(name) ? UNKNOWN : FOREIGN;
}

function resultOf(scope: Scope, call: PyNode): Term {
  const [head] = call.children;
  const name = lastNameOf(scope.source, head);
  const given = argumentsOf(call);
  if (name === "cast" && given.length === 2) return valueOfType(scope, given[0]);
  const fromOrm = ormResult(scope, call, name);
  if (fromOrm) return fromOrm;
  // `Repository[User]()` is `Repository()`.
  const callee = termOf(
    scope,
    head?.type === "subscript" && /^[A-Z]/.test(lastNameOf(scope.source, head.children[0])) ? head.children[0] : head,
  );
  if (callee === FOREIGN) return head?.type === "identifier" ? builtInResult(scope, name, given) : FOREIGN;
  if (callee === UNKNOWN) return UNKNOWN;
  if (Array.isArray(callee) && callee[0] === "get" && Array.isArray(callee[1]) && callee[1][0] === "list")
    return collectionResult(callee[1][1], name);
  return ["call", callee];
}

/** What an expression is. */
export function termOf(scope: Scope, node: PyNode | undefined): Term {
  if (!node) return UNKNOWN;
  if (LITERAL.test(node.type)) return FOREIGN;
  const [first, second, third] = node.children;
  if (isComprehension(node))
    return ["list", termOf(scopeInside(scope, node), first?.type === "pair" ? first.children[1] : first)];
  switch (node.type) {
    case "identifier":
      return lookUp(scope, scope.source.textOf(node), node.from).term;
    case "attribute":
      return memberOf(termOf(scope, first), scope.source.textOf(second));
    case "call":
      return resultOf(scope, node);
    case "subscript":
      return second?.type === "slice" ? termOf(scope, first) : itemOf(termOf(scope, first));
    case "await":
      return termOf(scope, first);
    case "named_expression":
      return termOf(scope, second);
    case "conditional_expression":
      return eitherOf([termOf(scope, first), termOf(scope, third)]);
    case "boolean_operator":
      return eitherOf([termOf(scope, first), termOf(scope, second)]);
    case "binary_operator":
      return node.children.some(({ type }) => LITERAL.test(type)) ? FOREIGN : UNKNOWN;
    case "tuple":
    case "expression_list":
      return node.children.length > 6 ? UNKNOWN : tupleOf(node.children.map((each) => termOf(scope, each)));
    case "list":
    case "set":
    case "dictionary": {
      const values = node.children.map((each) => (each.type === "pair" ? each.children[1] : each));
      const isKnown = values.length > 0 && values.length <= 8;
      return ["list", isKnown ? eitherOf(values.map((each) => termOf(scope, each))) : UNKNOWN];
    }
    case "lambda":
      return ["function", termOf(scopeInside(scope, node), fieldOf(node, "body"))];
    default:
      return UNKNOWN;
  }
}
