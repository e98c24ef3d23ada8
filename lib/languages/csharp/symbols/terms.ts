// What C#'s expressions and types stand for.

import { declaredAt, eitherOf, isTerm, itemOf, memberOf, queryOf, step } from "../../../analysis/extract/terms.ts";
import type { Node, Part } from "../../../analysis/tree-sitter/nodes.ts";
import { childOf, childrenOf, enclosing, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import { rangeOf } from "../../../analysis/tree-sitter/ranges.ts";
import * as term from "../../../analysis/tree-sitter/symbols/terms.ts";
import { FOREIGN, type Term, UNKNOWN } from "../../../model/symbols.ts";
import { attributeName, EMPTY, plainName, typeArgumentsOf } from "../syntax.ts";

const BUILT_IN = new RegExp(
  `^(?:${EMPTY}|_|nameof|String|Math|Console|Guid|DateTime(?:Offset)?|TimeSpan|CancellationToken|Exception|StringBuilder)$`,
);
const WRAPPER = /^(?:Task|ValueTask|Nullable|ActionResult)$/;
const COLLECTION =
  /^I?(?:ReadOnly|Async|Immutable)?(?:Concurrent|Ordered)?(?:List|Collection|Queue|Stack|Span|Enumerable|Queryable|HashSet|Set|Array|DbSet|Dictionary)$/;
/** The methods of the standard library that give one item of a collection, and those that give a collection like it. */
const GIVES_ITEM = /^(?:First|Last|Single|Find|ElementAt|GetValue|M(?:in|ax)By)(?:OrDefault)?(?:Async)?$/;
const GIVES_SAME =
  /^(?:Where|(?:Order|Then)By(?:Descending)?|Skip|Take|Distinct|Include|AsNoTracking|(?:To|As)(?:List|Array|HashSet|Enumerable|Queryable)(?:Async)?|DistinctBy|Concat|Except|Union|Reverse|Append|Prepend|ThenInclude|AsSplitQuery)$/;
const ON_ITEMS =
  /^(?:Select(?:Many)?|Any|All|Count|Sum|Min|Max|GroupBy|ForEach|ToDictionary|RemoveAll|Exists|FindIndex)(?:Async)?$/;

/** The definition that a whole dotted name means. */
export function whole(path: string): Term {
  return declaredAt("", path.split("."));
}

/** The name of an indexer. */
export const INDEXER = "this[]";

function isTypeParameter(name: string): boolean {
  return /^T(?:[A-Z][a-z]\w*|\d?)$/.test(name);
}

const memberAccess: term.TermRule = (node, terms) => {
  const name = plainName(partOf(childOf(node, "member_binding_expression") ?? node, "name"));
  const receiver = terms.of(node.firstChild);
  // A task, a nullable and a dictionary's entry stand for what they hold, so their own members are not found.
  const unwraps = Array.isArray(receiver) && receiver[0] === "get" && /^(?:Value|Result)$/.test(receiver[2]);
  // The project's extension methods can be called on a string or a number too.
  const [holder, variable] = [unwraps ? eitherOf([receiver, UNKNOWN]) : receiver, terms.variableName(node.firstChild)];
  return holder === FOREIGN ? ["get", FOREIGN, name] : memberOf(holder, name, variable);
};

/** The library's generic methods that give a value of their type argument, and those that give a collection of them. */
const GIVES_TYPE =
  /^(?:Get(?:Required)?(?:Keyed)?Service|Deserialize(?:Object|Async)?|(?:Read|Get)FromJsonAsync|Of|For|Fake|Create|Freeze|Map)$/;
const GIVES_TYPES = /^(?:OfType|Cast|Set|GetServices|CreateMany|Empty)$/;

const invocation: term.TermRule = (node, terms) => {
  const callee = partOf(node, "function");
  const [called, name] = [terms.of(callee), plainName(partOf(callee, "name"))];
  const types = typeArgumentsOf(callee).map((each) => terms.value(each));
  const plain = step(called, () => (types.length > 0 ? ["call", called, [], types] : ["call", called]));
  const [type] = types;
  if (type && (GIVES_TYPE.test(name) || GIVES_TYPES.test(name)))
    return ["convention", GIVES_TYPE.test(name) ? type : ["list", type], plain];
  const lambda = name === "Select" ? childOf(partOf(partOf(node, "arguments"), 0), "lambda_expression") : undefined;
  if (lambda) return ["convention", ["list", terms.of(partOf(lambda, "body"))], plain];
  if (name === "ConfigureAwait") return queryOf(called, "receiver");
  return GIVES_SAME.test(name)
    ? queryOf(called, "items")
    : GIVES_ITEM.test(name) && !type
      ? queryOf(called, "item")
      : plain;
};

/** What an argument is given to, and its place there. */
function receivingOf(argument: Node, terms: term.Terms): [callee: Term, position: number] {
  const call = argument.parent?.parent;
  const callee =
    call?.type === "invocation_expression" ? terms.of(partOf(call, "function")) : terms.of(partOf(call, "type"));
  const position = childrenOf(argument.parent).findIndex(({ id }) => id === argument.id);
  return [partOf(argument, "name") ? UNKNOWN : callee, position];
}

/** A value of the type that the code around an expression expects of it. */
function expectedAt(node: Node, terms: term.Terms): Term {
  const around = node.parent;
  if (!around) return UNKNOWN;
  switch (around.type) {
    case "variable_declarator":
      return terms.value(partOf(around.parent, "type"));
    case "assignment_expression":
      return terms.of(partOf(around, "left"));
    case "return_statement":
    case "arrow_expression_clause":
    case "yield_statement": {
      const holder = enclosing(around, [
        "lambda_expression",
        "method_declaration",
        "local_function_statement",
        "property_declaration",
      ]);
      const value = terms.value(partOf(holder, "returns") ?? partOf(holder, "type"));
      return around.type === "yield_statement" ? itemOf(value) : value;
    }
    case "argument": {
      const [callee, position] = receivingOf(around, terms);
      return step(callee, () => ["parameter", callee, position]);
    }
    case "initializer_expression":
      return itemOf(
        /creation/.test(around.parent?.type ?? "") ? madeBy(around.parent, terms) : expectedAt(around, terms),
      );
    case "element_binding_expression":
    case "collection_expression":
      return itemOf(expectedAt(around, terms));
    default:
      return /^(?:conditional|parenthesized|binary|switch)_expression|_element$/.test(around.type)
        ? expectedAt(around, terms)
        : terms.value(partOf(around, "type"));
  }
}

/** What `new` makes. Without a type, that is what the code around it expects. */
function madeBy(node: Part, terms: term.Terms): Term {
  return node?.type === "implicit_object_creation_expression" ? expectedAt(node, terms) : terms.of(node);
}

/** `new(…)` calls the class of what is expected. */
const targetTyped: term.TermRule = (node, terms) => {
  const made = expectedAt(node, terms);
  return isTerm("list", made) ? made : step(made, () => ["call", ["class", made]]);
};

/** A bare name. In `new Order { Total = 1 }` it is a member of what is made, and so it is among an attribute's arguments. */
const identifier: term.TermRule = (node, terms) => {
  if (isTypeParameter(node.text)) return FOREIGN;
  if (node.text === "value" && !terms.localAt(node))
    return terms.value(terms.outline.around(rangeOf(node))?.match.type);
  const holder = /^\s*=(?![=>])/.test(terms.file.text.slice(node.endIndex, node.endIndex + 4))
    ? node.parent?.parent
    : undefined;
  if (holder?.type === "attribute_argument") return memberOf(terms.of(holder.parent?.parent), node.text);
  if (holder?.type !== "initializer_expression") return terms.named(node);
  const nested = holder.parent?.type === "assignment_expression" ? partOf(holder.parent, "left") : holder.parent;
  return memberOf(madeBy(nested, terms), node.text);
};

/** A library's object of which some members are known. */
function holding(members: [name: string, value: Term][]): Term {
  return ["object", members, [FOREIGN]];
}

const generic: term.TermRule = (node, terms) => {
  const [name, args] = [plainName(node), typeArgumentsOf(node).map((each) => terms.value(each))];
  const [first = UNKNOWN] = args;
  if (WRAPPER.test(name)) return first;
  if (name === "Mock") return holding([["Object", first]]);
  if (/^(?:Lazy|IOptions(?:Snapshot|Monitor)?)$/.test(name))
    return holding([
      ["Value", first],
      ["CurrentValue", first],
    ]);
  if (name === "IDbContextFactory")
    return holding(["", "Async"].map((end) => [`CreateDbContext${end}`, ["function", first]]));
  if (name === "Func") return ["function", args.at(-1) ?? UNKNOWN, args.slice(0, -1)];
  if (name === "Action" || name === "Predicate") return ["function", FOREIGN, args];
  if (name === "Expression") return first;
  return COLLECTION.test(name) ? ["list", args.at(-1) ?? UNKNOWN] : ["instance", name, args];
};

/** What a lambda's parameter is: an item in `orders.Where(order => …)`, what a mock stands for, or what the callee declares. */
export function lambdaParameter(name: Node, terms: term.Terms): Term | undefined {
  const listed = name.type === "implicit_parameter" ? name : name.parent;
  const lambda = name.type === "implicit_parameter" ? name.parent : listed?.parent?.parent;
  if (lambda?.type !== "lambda_expression" || lambda.parent?.type !== "argument" || partOf(listed, "type"))
    return undefined;
  const [callee, argument] = receivingOf(lambda.parent, terms);
  const position = Math.max(
    0,
    childrenOf(listed?.parent, "parameter").findIndex(({ id }) => id === listed?.id),
  );
  if (isTerm("get", callee) && position === 0) {
    const [, receiver, method] = callee;
    if (/^(?:Setup|Verify)(?:Get|Set|Sequence)?$/.test(method))
      return memberOf(terms.of(partOf(partOf(lambda.parent.parent?.parent, "function"), "expression")), "Object");
    if ([GIVES_ITEM, GIVES_SAME, ON_ITEMS].some((names) => names.test(method))) return itemOf(receiver);
  }
  return step(callee, () => ["parameter", callee, argument, position]);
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
    "parenthesized_expression postfix_unary_expression await_expression": term.inner(),
    binary_expression: (node, terms) => (textAt(node, "operator") === "??" ? terms.of(partOf(node, "left")) : FOREIGN),
    conditional_expression: term.either("consequence", "alternative"),
    element_access_expression: (node, terms) => queryOf(terms.member(partOf(node, "expression"), INDEXER), "item"),
    with_expression: term.inner(),
    constructor_initializer: (node, terms) =>
      /^:\s*base/.test(node.text) ? term.parent(node, terms) : ["symbol", terms.typeAround(node) ?? -1],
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
