// What PHP's expressions and types stand for.

import { eitherOf, memberOf } from "../../../analysis/extract/terms.ts";
import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import { childrenOf, partOf, stringOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import * as term from "../../../analysis/tree-sitter/symbols/terms.ts";
import { FOREIGN, type Term, UNKNOWN } from "../../../model/symbols.ts";

/** A namespace as the index spells it. */
export function dotted(namespace: string): string {
  return namespace.replaceAll("\\", ".");
}

function membersOf(start: Term, names: readonly string[]): Term {
  let found = start;
  for (const name of names) found = ["get", found, name];
  return found;
}

/** The definition that a whole name means. */
export function whole(path: string): Term {
  const names = path.split("\\");
  return ["get", ["namespace", names.slice(0, -1).join(".")], names.at(-1) ?? ""];
}

const qualified: term.TermRule = ({ text }) => {
  const [first = "", ...rest] = text.split("\\");
  return first === "" ? whole(rest.join("\\")) : membersOf(first, rest);
};

/** A name, or one of the words for the class around it. */
const name: term.TermRule = (node, terms) => {
  if (node.text === "parent") return term.parent(node, terms);
  if (node.text !== "self" && node.text !== "static") return node.text;
  const index = terms.typeAround(node);
  return index === undefined ? UNKNOWN : ["symbol", index];
};

/** Null and strings have no members. A variable that is used as if it had some holds something else by then. */
function asHolder(held: Term | undefined): Term {
  return held === undefined || held === FOREIGN ? UNKNOWN : held;
}

const variable: term.TermRule = (node, terms) =>
  node.text === "$this" ? term.self(node, terms) : asHolder(terms.localAt(node)?.value());

/** `Name::method()`. After `static`, a subclass's method may be meant. */
const staticMethod: term.TermRule = (node, terms) =>
  textAt(node, "scope") === "static"
    ? memberOf(term.self(node, terms), textAt(node, "name"))
    : term.member("scope", "name")(node, terms);

/** `Name::MEMBER`, `Name::$member`, or `Name::class`, which is only a string. */
const scoped: term.TermRule = (node, terms) => {
  const key = textAt(node, 1).replace("$", "");
  return key === "class" ? FOREIGN : memberOf(terms.of(partOf(node, 0)), key);
};

/** The class in `Name::class`. */
function classIn(node: Node | undefined, terms: term.Terms): Term | undefined {
  const isClass = node?.type === "class_constant_access_expression" && textAt(node, 1) === "class";
  return isClass ? terms.of(partOf(node, 0)) : undefined;
}

/** `[Name::class, "method"]` and `[$object, "method"]` name a method. */
const array: term.TermRule = (node, terms) => {
  const [first, second, third] = childrenOf(node).map((element) => partOf(element, 0));
  const method = third ? undefined : stringOf(second);
  const holder = classIn(first, terms) ?? (first?.text.startsWith("$") ? terms.of(first) : undefined);
  return method && holder ? memberOf(holder, method) : ["list", UNKNOWN];
};

/** A call. A container that is asked for a class gives an instance of it: `app(Cart::class)`. */
function call(callee: term.TermRule): term.TermRule {
  return (node, terms) => {
    const called = textAt(node, "name") || textAt(node, "function");
    const given = /^(?:app|resolve|make|get)$/.test(called) && partOf(partOf(partOf(node, "arguments"), 0), 0);
    const made = given ? classIn(given, terms) : undefined;
    return made === undefined ? term.call(callee)(node, terms) : ["instance", made];
  };
}

const union: term.TermRule = (node, terms) => eitherOf(childrenOf(node).map((each) => terms.value(each)));

/** What a constructor assigns to a property that has no type. */
export function assignedInConstructor(property: Node, key: string, terms: term.Terms): Term | undefined {
  const method = childrenOf(property.parent, "method_declaration").find(
    (each) => textAt(each, "name") === "__construct",
  );
  const assignments = method?.descendantsOfType("assignment_expression") ?? [];
  const found = assignments.find((each) => textAt(each, "left") === `$this->${key}`);
  return found && asHolder(terms.of(partOf(found, "right")));
}

/** The tables. */
export const tables: term.TermTables = {
  terms: {
    "name relative_scope": name,
    qualified_name: qualified,
    variable_name: variable,
    "member_access_expression nullsafe_member_access_expression": term.member("object", "name"),
    "class_constant_access_expression scoped_property_access_expression": scoped,
    "member_call_expression nullsafe_member_call_expression": call(term.member("object", "name")),
    scoped_call_expression: call(staticMethod),
    function_call_expression: call(term.inner("function")),
    object_creation_expression: term.typed(0),
    array_creation_expression: array,
    "parenthesized_expression clone_expression": term.inner(),
    conditional_expression: term.either((node) => partOf(node, "body") ?? partOf(node, "condition"), "alternative"),
    binary_expression: (node, terms) => (textAt(node, "operator") === "??" ? terms.of(partOf(node, "left")) : FOREIGN),
    subscript_expression: () => UNKNOWN,
    "encapsed_string boolean": () => FOREIGN,
  },
  values: {
    "named_type optional_type": term.typed(0),
    "union_type intersection_type type_list": union,
    // An array or an object may hold anything.
    primitive_type: ({ text }) =>
      /^(?:mixed|object|array|iterable|callable)$/.test(text)
        ? UNKNOWN
        : text === "static"
          ? ["generic", "this"]
          : FOREIGN,
  },
  isBuiltIn: () => false,
};
