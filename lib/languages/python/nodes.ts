// Reads the parts of Python's nodes.

import type { PyNode, PySource } from "./syntax.ts";

/** The first child with a role. */
export function fieldOf(node: PyNode | undefined, field: string): PyNode | undefined {
  return node?.children.find((child) => child.field === field);
}

/** Calls `visit` on every node under this one, parents first. */
export function walk(node: PyNode, visit: (node: PyNode, parent: PyNode) => void): void {
  for (const child of node.children) {
    visit(child, node);
    walk(child, visit);
  }
}

/** Whether this node, or any under it, passes a test. */
export function some(node: PyNode, test: (node: PyNode) => boolean): boolean {
  return test(node) || node.children.some((child) => some(child, test));
}

const COMPOUND = /^(?:(?:if|try|with)_statement|(?:elif|else|except|finally)_clause|block|ERROR)$/;

/** A block's own statements, those under `if`, `try` and `with` included. */
export function statementsOf(block: PyNode | undefined): PyNode[] {
  return (block?.children ?? []).flatMap((node) => (COMPOUND.test(node.type) ? statementsOf(node) : [node]));
}

/** The operator between a node's first two children, such as `+` or `is not`. */
export function operatorOf(source: PySource, { children: [left, right] }: PyNode): string {
  const between = left && right ? source.textOf({ from: left.to, to: right.from }) : "";
  return between
    .replace(/#.*|[\s()\\]+/g, " ")
    .replace(/ +/g, " ")
    .trim();
}

/** The last name in `name` or `a.b.name`; "" for any other node. */
export function lastNameOf(source: PySource, node: PyNode | undefined): string {
  const name = node?.type === "attribute" ? node.children[1] : node;
  return name?.type === "identifier" ? source.textOf(name) : "";
}

/** The arguments of a call, or the bases of a class. */
export function argumentsOf(node: PyNode | undefined): PyNode[] {
  const list = fieldOf(node, "arguments") ?? fieldOf(node, "superclasses");
  return list?.type === "generator_expression" ? [list] : (list?.children ?? []);
}

/** A call's argument that is given by keyword or at a position. */
export function argumentAt(source: PySource, call: PyNode, keyword: string, position = -1): PyNode | undefined {
  const all = argumentsOf(call);
  const named = all.find(({ type, children }) => type === "keyword_argument" && source.textOf(children[0]) === keyword);
  return named?.children[1] ?? (all[position]?.type === "keyword_argument" ? undefined : all[position]);
}

const ESCAPE = /\\(?:x[\da-f]{2}|u[\da-f]{4}|[\\'"\nnt])/gi;
const ESCAPED: Readonly<Record<string, string>> = { "\\\n": "", "\\n": "\n", "\\t": "\t" };

function unescaped(sequence: string): string {
  if (sequence.length > 2) return String.fromCharCode(Number.parseInt(sequence.slice(2), 16));
  return ESCAPED[sequence] ?? (/\w/.test(sequence) ? sequence : sequence.slice(1));
}

/** A string literal's pieces: its text, and between that the expressions of an f-string. A formatted one is undefined. */
export function piecesOf(source: PySource, node: PyNode): (string | PyNode | undefined)[] {
  if (node.type === "concatenated_string") return node.children.flatMap((child) => piecesOf(source, child));
  const head = source.textOf({ from: node.from, to: Math.min(node.to, node.from + 5) });
  const [opening = "", prefix = "", quote = ""] = /^([a-z]*)("""|'''|"|')/i.exec(head) ?? [];
  const literal = (from: number, to: number): string => {
    const written = source.textOf({ from, to });
    const text = /[ft]/i.test(prefix) ? written.replace(/([{}])\1/g, "$1") : written;
    return /r/i.test(prefix) ? text : text.replace(ESCAPE, unescaped);
  };
  const pieces: (string | PyNode | undefined)[] = [];
  let at = node.from + opening.length;
  for (const { from, to, children } of node.children) {
    pieces.push(literal(at, from), children.length === 1 ? children[0] : undefined);
    at = to;
  }
  return [...pieces, literal(at, node.to - quote.length)];
}

/** Whether a node is a string literal, an f-string too. */
export function isString(node: PyNode | undefined): boolean {
  return node?.type === "string" || node?.type === "concatenated_string";
}

/** The value of a string literal that has no expression in it. */
export function stringOf(source: PySource, node: PyNode | undefined): string | undefined {
  const pieces = node && isString(node) ? piecesOf(source, node) : undefined;
  return pieces?.every((piece) => typeof piece === "string") ? pieces.join("") : undefined;
}

/** A function or a class, and the expressions of its decorators. */
export interface Defined {
  definition: PyNode;
  name: string;
  decorators: PyNode[];
}

/** What a statement defines, if it is a function or a class. */
export function definitionOf(source: PySource, node: PyNode): Defined | undefined {
  const definition = node.type === "decorated_definition" ? fieldOf(node, "definition") : node;
  if (definition?.type !== "function_definition" && definition?.type !== "class_definition") return undefined;
  const decorators = node.children.flatMap(({ type, children }) => (type === "decorator" ? children : []));
  return { definition, name: source.textOf(fieldOf(definition, "name")), decorators };
}

/** The last name of a decorator, whether it is called or not. */
export function decoratorName(source: PySource, decorator: PyNode): string {
  return lastNameOf(source, decorator.type === "call" ? decorator.children[0] : decorator);
}

/** An assignment's parts: `a = b = value`, or `a: T = value`. A bare annotation has no value. */
export function assignmentOf(node: PyNode): {
  targets: PyNode[];
  annotation: PyNode | undefined;
  value: PyNode | undefined;
} {
  const targets: PyNode[] = [];
  let value: PyNode | undefined = node;
  for (; value?.type === "assignment"; value = fieldOf(value, "right")) targets.push(...value.children.slice(0, 1));
  return { targets, annotation: fieldOf(node, "type"), value };
}

/** A parameter. Its name starts with `*` or `**` if it takes the remaining arguments. */
export interface Parameter {
  name: string;
  node: PyNode;
  annotation: PyNode | undefined;
  fallback: PyNode | undefined;
}

/** The parameters of a function or a lambda. */
export function parametersOf(source: PySource, definition: PyNode): Parameter[] {
  const declared = fieldOf(definition, "parameters")?.children ?? [];
  return declared
    .filter(({ type }) => !type.endsWith("_separator"))
    .map((node) => ({
      name: source.textOf(node.type.endsWith("_parameter") ? node.children[0] : node),
      node,
      annotation: fieldOf(node, "type"),
      fallback: fieldOf(node, "value"),
    }));
}
