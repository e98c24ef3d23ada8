import {
  callOf,
  eitherOf,
  heldOf,
  instanceOf,
  isTerm,
  itemOf,
  memberOf,
  step,
} from "../../../analysis/extract/terms.ts";
import { childrenOf, type Node, type Part, partOf, stringOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import * as term from "../../../analysis/tree-sitter/symbols/terms.ts";
import { FOREIGN, type Term, UNKNOWN } from "../../../model/symbols.ts";
import { eloquentResult } from "./eloquent.ts";
import { argumentAt, classIn, named, typeNamed } from "./names.ts";

/** The functions and methods that give an instance of the class that they are given: a container's, or a mocking library's. */
const GIVES_INSTANCE = /^(?:app|resolve|make|get|(?:partialM|m)ock|spy|create(?:Partial|Configured)?Mock|createStub)$/;

/** Null and strings have no members. A variable that is used as if it had some holds something else by then. */
const variable: term.TermRule = (node, terms) =>
  node.text === "$this" ? term.self(node, terms) : heldOf([terms.localAt(node)?.value() ?? UNKNOWN]);

/** `Name::MEMBER`, `Name::$member`, or `Name::class`, which is only a string. */
const scoped: term.TermRule = (node, terms) => {
  const key = textAt(node, 1).replace("$", "");
  return key === "class" ? FOREIGN : memberOf(terms.of(partOf(node, 0)), key);
};

/** `[Name::class, "method"]` and `[$object, "method"]` name a method. */
const array: term.TermRule = (node, terms) => {
  const [first, second, third] = childrenOf(node)
    .slice(0, 3)
    .map((element) => partOf(element, -1));
  const method = third ? undefined : stringOf(second);
  const holder = classIn(first, terms) ?? (first?.text.startsWith("$") ? terms.of(first) : undefined);
  if (method && holder) return memberOf(holder, method);
  return ["list", third ? UNKNOWN : terms.held([first, second].filter(Boolean))];
};

/** The method or the function that a call calls. */
export function calleeOf(call: Node, terms: term.Terms): Term {
  const receiver = partOf(call, "object") ?? partOf(call, "scope");
  if (!receiver) return terms.of(partOf(call, "function"));
  return partOf(call, "name")?.type === "name" ? terms.member(receiver, textAt(call, "name")) : UNKNOWN;
}

const call: term.TermRule = (node, terms) => {
  const [callee, name] = [calleeOf(node, terms), textAt(node, "name") || textAt(node, "function")];
  const plain = callOf(callee);
  const made = GIVES_INSTANCE.test(name) ? classIn(argumentAt(node, 0), terms) : undefined;
  if (made !== undefined) return ["convention", instanceOf(made), plain];
  if (/^(?:collect|array_(?:values|filter|reverse|slice))$/.test(name))
    return ["convention", ["list", itemOf(terms.of(argumentAt(node, 0)))], plain];
  return (isTerm("get", callee) && eloquentResult(node, callee, terms)) || plain;
};

/** `(object) ["user" => $user]`. Only keys that hold something of the project's are kept, as others may be secrets. */
function objectOf(literal: Part, terms: term.Terms): Term {
  if (literal?.type !== "array_creation_expression") return UNKNOWN;
  const members = childrenOf(literal).map((each): [string, Term] => [
    stringOf(partOf(each, 0)) ?? "",
    terms.of(partOf(each, 1)),
  ]);
  return ["object", members.filter(([key, value]) => /^\w+$/.test(key) && typeof value === "object")];
}

/** An item of a list, or a member of a shape. */
const subscript: term.TermRule = (node, terms) => {
  const [holder, key = ""] = [terms.of(partOf(node, 0)), stringOf(partOf(node, 1))];
  return /^[a-z_]{1,24}$/i.test(key) && !isTerm("list", holder)
    ? step(holder, () => ["item", holder, key])
    : itemOf(holder);
};

const creation: term.TermRule = (node, terms) => {
  const made = partOf(node, 0);
  if (made?.type === "anonymous_class") return term.self(partOf(made, "body") ?? made, terms);
  return made?.type === "variable_name"
    ? UNKNOWN
    : made?.text === "static"
      ? term.receiver(node, terms)
      : instanceOf(terms.of(made));
};

/** The tables. */
export const tables: term.TermTables = {
  terms: {
    "name relative_scope qualified_name": (node, terms) => named(node.text, node, terms),
    variable_name: variable,
    "member_access_expression nullsafe_member_access_expression": term.member("object", "name"),
    "class_constant_access_expression scoped_property_access_expression": scoped,
    "member_call_expression nullsafe_member_call_expression scoped_call_expression function_call_expression": call,
    object_creation_expression: creation,
    array_creation_expression: array,
    "parenthesized_expression clone_expression": term.inner(),
    "assignment_expression augmented_assignment_expression": term.inner("right"),
    conditional_expression: term.either((node) => partOf(node, "body") ?? partOf(node, "condition"), "alternative"),
    binary_expression: (node, terms) =>
      textAt(node, "operator") === "??" ? term.either("left", "right")(node, terms) : FOREIGN,
    subscript_expression: subscript,
    cast_expression: (node, terms) =>
      textAt(node, "type") === "object" ? objectOf(partOf(node, "value"), terms) : UNKNOWN,
    "encapsed_string boolean throw_expression": () => FOREIGN,
  },
  values: {
    "named_type primitive_type": (node, terms) => typeNamed(node.text, [], node, terms),
    optional_type: term.typed(0),
    "union_type intersection_type type_list": (node, terms) =>
      eitherOf(childrenOf(node).map((each) => terms.value(each))),
  },
  isBuiltIn: () => false,
  variableName: ({ type, text }) => (type === "variable_name" ? text.slice(1) : undefined),
};
