// What C#'s expressions and types stand for.

import { eitherOf, memberOf, step } from "../../../analysis/extract/terms.ts";
import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import { childOf, enclosing, type Part, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import * as term from "../../../analysis/tree-sitter/symbols/terms.ts";
import { FOREIGN, type Term, UNKNOWN } from "../../../model/symbols.ts";
import { attributeName, EMPTY, plainName, typeArgumentsOf } from "../syntax.ts";

const BUILT_IN = new RegExp(
  `^(?:${EMPTY}|_|nameof|value|String|Math|Console|Guid|DateTime(?:Offset)?|TimeSpan|CancellationToken|Exception|StringBuilder)$`,
);
const WRAPPER = /^(?:Task|ValueTask|Nullable|ActionResult)$/;
const COLLECTION =
  /^I?(?:ReadOnly|Async|Immutable)?(?:List|Collection|Enumerable|Queryable|HashSet|Set|Array|DbSet|Dictionary)$/;
/** The methods of the standard library that give one item of a collection, and those that give a collection like it. */
const GIVES_ITEM = /^(?:First|Last|Single|Find|ElementAt)(?:OrDefault)?(?:Async)?$/;
const GIVES_SAME =
  /^(?:Where|(?:Order|Then)By(?:Descending)?|Skip|Take|Distinct|Include|AsNoTracking|To(?:List|Array)(?:Async)?|ConfigureAwait)$/;
const GIVES_SERVICE = /^Get(?:Required)?(?:Keyed)?Service$/;
const ON_ITEMS = /^(?:Select(?:Many)?|Any|All|Count|Sum|Min|Max|GroupBy|ForEach|ToDictionary)(?:Async)?$/;

/** The definition that a whole dotted name means. */
export function whole(path: string): Term {
  let found: Term = ["namespace", ""];
  for (const name of path.split(".")) found = ["get", found, name];
  return found;
}

function isTypeParameter(name: string): boolean {
  return /^T(?:[A-Z][a-z]\w*|\d?)$/.test(name);
}

const memberAccess: term.TermRule = (node, terms) => {
  const name = plainName(partOf(childOf(node, "member_binding_expression") ?? node, "name"));
  const receiver = terms.of(node.firstChild);
  // A task, a nullable and a dictionary's entry stand for what they hold, so their own members are not found.
  const unwraps = Array.isArray(receiver) && receiver[0] === "get" && /^(?:Value|Result)$/.test(receiver[2]);
  // The project's extension methods can be called on a string or a number too.
  return ["get", unwraps ? eitherOf([receiver, UNKNOWN]) : receiver, name];
};

const invocation: term.TermRule = (node, terms) => {
  const callee = partOf(node, "function");
  const types = typeArgumentsOf(callee).map((each) => terms.value(each));
  return step(terms.of(callee), (called) => (types.length > 0 ? ["call", called, [], types] : ["call", called]));
};

/** The value of an expression, seen through the standard library's methods of collections. */
function resultOf(node: Part, terms: term.Terms): Term {
  const callee = node?.type === "invocation_expression" ? partOf(node, "function") : undefined;
  const name = plainName(partOf(callee, "name"));
  const inner = (): Term => resultOf(partOf(callee, "expression"), terms);
  if (GIVES_SERVICE.test(name)) return terms.value(typeArgumentsOf(callee)[0]);
  if (GIVES_SAME.test(name)) return inner();
  const direct = terms.of(node);
  return GIVES_ITEM.test(name) ? ["either", [direct, step(inner(), (list) => ["item", list])]] : direct;
}

/** The type that `new(…)` makes, where a declaration beside it says. */
const targetTyped: term.TermRule = (node, terms) => {
  const declaration = node.parent?.type === "variable_declarator" ? node.parent.parent : node.parent;
  const type = partOf(declaration, "type");
  return step(terms.of(type?.type === "nullable_type" ? partOf(type, 0) : type), (made) => ["call", made]);
};

/** A bare name. In `new Order { Total = 1 }` it is a member of what is made. */
const identifier: term.TermRule = (node, terms) => {
  if (isTypeParameter(node.text)) return FOREIGN;
  const holder = node.nextSibling?.type === "=" ? node.parent?.parent : undefined;
  if (holder?.type !== "initializer_expression") return terms.named(node);
  return memberOf(terms.of(holder.parent), node.text);
};

const generic: term.TermRule = (node, terms) => {
  const [name, args] = [plainName(node), typeArgumentsOf(node).map((each) => terms.value(each))];
  if (WRAPPER.test(name)) return args[0] ?? UNKNOWN;
  return COLLECTION.test(name) ? ["list", args.at(-1) ?? UNKNOWN] : ["instance", name, args];
};

/** The item that a lambda's parameter is, in `orders.Where(order => …)`. */
export function lambdaItem(parameter: Node, terms: term.Terms): Term {
  const callee = partOf(enclosing(parameter, ["argument_list"])?.parent, "function");
  const name = plainName(partOf(callee, "name"));
  const isOnItems = [GIVES_ITEM, GIVES_SAME, ON_ITEMS].some((names) => names.test(name));
  return isOnItems ? step(resultOf(partOf(callee, "expression"), terms), (list) => ["item", list]) : UNKNOWN;
}

/** The tables. */
export const tables: term.TermTables = {
  terms: {
    identifier,
    generic_name: (node) => plainName(node),
    qualified_name: (node, terms) => memberOf(terms.of(partOf(node, "qualifier")), plainName(partOf(node, "name"))),
    alias_qualified_name: (node) => whole(textAt(node, "name")),
    "member_access_expression conditional_access_expression": memberAccess,
    invocation_expression: invocation,
    attribute: (node) => ["call", attributeName(partOf(node, "name")).split(".").at(-1) ?? ""],
    "object_creation_expression cast_expression": term.typed("type"),
    implicit_object_creation_expression: targetTyped,
    as_expression: term.typed("right"),
    "parenthesized_expression postfix_unary_expression await_expression": (node, terms) =>
      resultOf(partOf(node, 0), terms),
    binary_expression: (node, terms) => (textAt(node, "operator") === "??" ? terms.of(partOf(node, "left")) : FOREIGN),
    conditional_expression: term.either("consequence", "alternative"),
    element_access_expression: term.item("expression"),
    interpolated_string_expression: () => FOREIGN,
    this: term.self,
    base: term.parent,
  },
  values: {
    identifier: (node, terms) =>
      isTypeParameter(node.text)
        ? ["generic", node.text]
        : terms.named(node) === FOREIGN
          ? FOREIGN
          : ["instance", node.text],
    implicit_type: () => UNKNOWN,
    generic_name: generic,
    "nullable_type ref_type": term.typed("type"),
    array_type: term.collection("type"),
  },
  isBuiltIn: (name) => BUILT_IN.test(name),
};
