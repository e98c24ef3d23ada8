// Reads a file's control flow by a table of rules. The grammars name much alike, so a language lists only the rest.
import {
  block,
  type Catch,
  type Flow,
  type FlowFunction,
  type FlowParameter,
  indexed,
  NOTHING,
  OPAQUE,
  operation,
} from "../../model/flow.ts";
import { type GrammarName, loadGrammar, type Node } from "./grammar.ts";
import { childrenOf, lineOf, type Part, type Pick, partOf, partsOf, textAt } from "./nodes.ts";

/** Reads any node. A missing one is `NOTHING`. */
export type Read = (node: Part) => Flow;

/** Reads one type of node. */
export type FlowRule = (node: Node, read: Read) => Flow;

/** Rules by node type. Spaces separate the types that share one. */
export type FlowRules = Record<string, FlowRule>;

const MAX_DEPTH = 200;

const OPERATORS = new Map(
  Object.entries({ "===": "==", "!==": "!=", is: "==", "is not": "!=", and: "&&", or: "||", not: "!", "<>": "!=" }),
);

/** A literal on a node's line. */
export function literal(value: string | number | boolean | null, at: Node): Flow {
  return { kind: "literal", value, line: lineOf(at) };
}

/** A name, as it is written unless another is given. */
export function named(node: Node, name = node.text): Flow {
  return { kind: "name", name, line: lineOf(node) };
}

/** The node's children, read. */
export function each(node: Part, read: Read, ...types: string[]): Flow[] {
  return childrenOf(node, ...types).map((child) => read(child));
}

/** A node that has the value of one of its parts. */
export function inner(pick: Pick): FlowRule {
  return (node, read) => read(partOf(node, pick));
}

/** `object.name`, or the name alone if there is no object. */
export function member(object: Pick, name: Pick): FlowRule {
  return (node, read) => {
    const [of, key = node] = [partOf(node, object), partOf(node, name)];
    const isOptional = /^[?&](?:\.|->)$/.test(key.previousSibling?.type ?? "");
    if (!of) return named(key);
    return { kind: "get", of: read(of), name: key.text, line: lineOf(key), ...(isOptional && { optional: true }) };
  };
}

/** `object[key]`. */
export function index(object: Pick, key: Pick): FlowRule {
  return (node, read) => indexed(read(partOf(node, object)), read(partOf(node, key)), lineOf(node));
}

/** A call. A callee with type arguments is read as a call with no other, and gives them up to this one. */
export function call(callee: FlowRule, args: Pick = "arguments"): FlowRule {
  return (node, read) => {
    const [called, given] = [callee(node, read), each(partOf(node, args), read)];
    const isGeneric = called.kind === "call" && called.typeArguments && called.args.length === 0;
    return isGeneric ? { ...called, args: given } : { kind: "call", callee: called, args: given };
  };
}

/** A type or a function with type arguments. */
export function generic(base: Pick, args: Pick): FlowRule {
  return (node, read) => ({
    kind: "call",
    callee: read(partOf(node, base)),
    args: [],
    typeArguments: each(partOf(node, args), read),
  });
}

/** A value under a name, or the value alone if it has none. */
export function keyword(name: Pick, value: Pick): FlowRule {
  return (node, read) => {
    const [key, given] = [partOf(node, name), read(partOf(node, value))];
    return key ? { kind: "pair", key: literal(key.text, key), value: given } : given;
  };
}

/** An entry of a dictionary, or an item of a list. */
export const entry: FlowRule = (node, read) => {
  const [key, value] = each(node, read);
  return value ? { kind: "pair", key, value } : (key ?? OPAQUE);
};

/** An item that stands for all of its own. */
export const spread: FlowRule = (node, read) => ({ kind: "pair", key: undefined, value: read(partOf(node, -1)) });

/** A list, a tuple or a dictionary. */
export const list: FlowRule = (node, read) => ({ kind: "list", items: each(node, read) });

/** Statements in order. */
export const statements: FlowRule = (node, read) => block(...each(node, read));

/** What is not read. */
export const ignored: FlowRule = () => OPAQUE;

/** A string, which is joined from its parts if it has interpolations. */
export const string: FlowRule = (node, read) => {
  const parts = childrenOf(node)
    .filter(({ type }) => !/_(?:start|end|quote|brace)$/.test(type))
    .map((part) => (/content|fragment|escape/.test(part.type) ? literal(part.text, part) : read(part)));
  if (parts.length === 0) return literal(/^[\w@]*["'`]+(.*?)["'`]+$/s.exec(node.text)?.[1] ?? "", node);
  const texts = parts.flatMap((part) => (part.kind === "literal" ? part.value : []));
  return texts.length === parts.length ? literal(texts.join(""), node) : operation("+", ...parts);
};

/** An operation, with its operator in the usual spelling. */
export function operated(operator: string, ...operands: Flow[]): Flow {
  if (operator === "not in") return operation("!", operation("in", ...operands));
  return operation(OPERATORS.get(operator) ?? operator, ...operands);
}

/** `left operator right`. */
export const binary: FlowRule = (node, read) =>
  operated(textAt(node, "operator"), read(partOf(node, "left")), read(partOf(node, "right")));

/** `!x`. Any other operator before a value leaves it as it is, for this purpose. */
export const unary: FlowRule = (node, read) => {
  const operand = read(partOf(node, -1));
  return /^(?:!|not)$/.test(node.firstChild?.type ?? "") ? operation("!", operand) : operand;
};

/** `left = right`, or `left ??= right`. */
export function assignment(left: Pick = "left", right: Pick = "right", declares = false): FlowRule {
  return (node, read) => {
    const [target, given, type] = [read(partOf(node, left)), partOf(node, right), partOf(node, "type")];
    const operator = textAt(node, "operator").replace(/:?=$/, "");
    const value = operator ? operated(operator, target, read(given)) : given ? read(given) : OPAQUE;
    return { kind: "set", target, value, type: type && read(type), ...(declares && { declares }) };
  };
}

/** `if` or `?:`, with any `else if` that are listed beside it. */
export function branch(then: Pick = "consequence"): FlowRule {
  return (node, read) => {
    const chained = (no: Flow, clause: Node): Flow => {
      const next = read(clause);
      return next.kind === "if" && no !== NOTHING ? { ...next, no } : next;
    };
    const no = partsOf(node, "alternative").reduceRight(chained, NOTHING);
    const [test, yes] = [read(partOf(node, "condition")), partOf(node, then)];
    const isElvis = !yes && node.type === "conditional_expression";
    return isElvis ? operation("||", test, no) : { kind: "if", test, yes: read(yes), no };
  };
}

/** `return` or `throw`. */
export function leaving(kind: "return" | "throw"): FlowRule {
  return (node, read) => ({ kind, value: read(partOf(node, 0)), line: lineOf(node) });
}

/** A loop over the items of a collection. */
export function loop(target: Pick, items: Pick, body: Pick = "body"): FlowRule {
  return (node, read) => ({
    kind: "loop",
    target: read(partOf(node, target)),
    items: read(partOf(node, items)),
    body: read(partOf(node, body)),
  });
}

/** A `catch`, given the nodes of its types and its variable. */
export function caught(types: Part, target: Part, body: Flow, read: Read): Catch {
  return { types: types?.text.match(/\w+(?![\w.:\\])/g) ?? [], target: target ? read(target) : undefined, body };
}

/** `try`, by what each of its `catch` clauses is. */
export function attempt(clause: string, catchOf: (node: Node, read: Read) => Catch): FlowRule {
  return (node, read) => ({
    kind: "try",
    body: block(read(partOf(node, "body")), ...each(node, read, "else_clause")),
    catches: childrenOf(node, clause).map((one) => catchOf(one, read)),
  });
}

/** How a language writes functions and classes. */
export interface Declarations {
  parameter(node: Node, read: Read): FlowParameter | FlowParameter[];
  decorators?(node: Node, read: Read): Flow[];
}

/** A function. A body that is an expression is returned. */
export function functionOf(node: Node, read: Read, how: Declarations, body = partOf(node, "body")): FlowFunction {
  const [name, parameters] = [partOf(node, "name"), partOf(node, "parameters")];
  const listed = parameters?.childCount === 0 ? [parameters] : childrenOf(parameters);
  const code = body && read(body);
  return {
    kind: "function",
    name: name?.text,
    line: lineOf(name ?? node),
    parameters: listed.flatMap((one) => how.parameter(one, read)),
    decorators: how.decorators?.(node, read) ?? [],
    body:
      code && code.kind !== "block" && code.kind !== "try" ? { kind: "return", value: code, line: lineOf(node) } : code,
  };
}

/** A parameter, by its usual fields. */
export function parameterOf(node: Node, read: Read, name: Pick = "name", fallback: Pick = "value"): FlowParameter {
  const [target = node, type, given] = [partOf(node, name), partOf(node, "type"), partOf(node, fallback)];
  const isRest = /splat|variadic|spread/.test(node.type);
  return { target: read(target), type: type && read(type), fallback: given && read(given), isRest };
}

/** A class. */
export function classOf(node: Node, read: Read, bases: Flow[], decorators: Flow[] = [], name: Pick = "name"): Flow {
  const [title = node, members] = [partOf(node, name), each(partOf(node, "body"), read)];
  return { kind: "class", name: title.text, line: lineOf(title), bases, decorators, members };
}

const COMMON: FlowRules = {
  "identifier type_identifier field_identifier package_identifier name constant": (node) => named(node),
  "this self": (node) => named(node, "this"),
  "super base": (node) => named(node, "super"),
  "true false boolean boolean_literal": (node) => literal(node.text.toLowerCase() === "true", node),
  "null nil none null_literal": (node) => literal(null, node),
  "integer int_literal integer_literal decimal_integer_literal": (node) => literal(Number(node.text), node),
  "string string_literal raw_string_literal": string,
  "program module source_file compilation_unit block statement_list compound_statement declaration_list": statements,
  "binary_expression boolean_operator binary": binary,
  "unary_expression prefix_unary_expression unary_op_expression not_operator unary": unary,
  "assignment assignment_expression augmented_assignment augmented_assignment_expression": assignment(),
  "if_statement if_expression elif_clause ternary_expression conditional_expression": branch(),
  "return_statement return_expression": leaving("return"),
  "throw_statement throw_expression raise_statement": leaving("throw"),
  "break_statement break_expression break": () => ({ kind: "leave", to: "break" }),
  "continue_statement continue_expression": () => ({ kind: "leave", to: "continue" }),
  "while_statement for_statement do_statement while_expression loop_expression": (node, read) => ({
    kind: "loop",
    items: OPAQUE,
    body: read(partOf(node, "body")),
  }),
  "import_statement import_from_statement import_declaration use_declaration using_directive": ignored,
};

/** Loads a grammar, and returns the function that reads a file's flow. A node with no rule is its only child, or `other`. */
export async function flowReader(grammar: GrammarName, rules: FlowRules): Promise<(text: string) => Flow> {
  const parser = await loadGrammar(grammar);
  const table = new Map(
    [COMMON, rules]
      .flatMap((some) => Object.entries(some))
      .flatMap(([types, rule]) => types.split(/\s+/).map((type) => [type, rule] as const)),
  );
  const otherwise: FlowRule = (node) => {
    const items = each(node, read);
    return items.length === 1 && items[0] ? items[0] : { kind: "other", items };
  };
  let depth = 0;
  const read: Read = (node) => {
    if (!node || depth > MAX_DEPTH) return node ? OPAQUE : NOTHING;
    depth++;
    const flow = (table.get(node.type) ?? otherwise)(node, read);
    depth--;
    return flow;
  };
  return (text) => {
    depth = 0;
    return parser.parse(text, read);
  };
}
