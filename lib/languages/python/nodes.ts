// Reads the parts of Python's nodes.
import type { Declaration, SourceFile } from "../../analysis/tree-sitter/declarations.ts";
import { childrenOf, type Node, type Part, partOf, textAt } from "../../analysis/tree-sitter/nodes.ts";
import { templateOf } from "../../analysis/tree-sitter/symbols/urls.ts";

/** The last name in `name` or `a.b.name`, called or not; "" for any other node. */
export function lastNameOf(node: Part): string {
  if (node?.type === "call") return lastNameOf(partOf(node, "function"));
  return node?.type === "identifier" ? node.text : textAt(node, "attribute");
}

/** The arguments of a call, or the bases of a class. */
export function givenTo(node: Part): Node[] {
  const list = partOf(node, "arguments") ?? partOf(node, "superclasses");
  return list?.type === "generator_expression" ? [list] : childrenOf(list);
}

/** A call's argument that is given by keyword or at a position. */
export function argumentAt(call: Part, keyword: string, position = -1): Node | undefined {
  const all = givenTo(call);
  const named = all.find((each) => each.type === "keyword_argument" && textAt(each, "name") === keyword);
  return partOf(named, "value") ?? (all[position]?.type === "keyword_argument" ? undefined : all[position]);
}

/** The text of a string, with a hole for each part that is computed; "" for any other node. */
export function textIn(node: Part): string {
  return node?.type.endsWith("string") ? templateOf(node) : "";
}

/** The expressions of a definition's decorators. */
export function decoratorsOf({ match }: Declaration): Node[] {
  return childrenOf(match.whole, "decorator").flatMap((each) => partOf(each, 0) ?? []);
}

/** The last names of a definition's decorators. */
export function decoratorNames(declaration: Declaration): string[] {
  return decoratorsOf(declaration).map(lastNameOf);
}

/** A parameter's name, with its stars. */
export function parameterName(node: Node): string {
  return node.type.endsWith("_parameter") ? textAt(node, 0) : node.text;
}

const ESCAPE = /\\(?:x[\da-f]{2}|u[\da-f]{4}|[\\'"\nnt])/gi;
const ESCAPED: Readonly<Record<string, string>> = { "\\\n": "", "\\n": "\n", "\\t": "\t" };

function unescaped(sequence: string): string {
  if (sequence.length > 2) return String.fromCharCode(Number.parseInt(sequence.slice(2), 16));
  return ESCAPED[sequence] ?? (/\w/.test(sequence) ? sequence : sequence.slice(1));
}

/** A string literal's pieces: its text, and between that the expressions of an f-string. A formatted one is undefined. */
export function piecesOf(node: Node): (string | Part)[] {
  if (node.type === "concatenated_string") return childrenOf(node).flatMap(piecesOf);
  const prefix = node.firstChild?.text ?? "";
  return childrenOf(node, "string_content", "interpolation").map((part) => {
    if (part.type === "interpolation") return part.namedChildCount === 1 ? part.firstNamedChild : undefined;
    const text = /[ft]/i.test(prefix) ? part.text.replace(/([{}])\1/g, "$1") : part.text;
    return /r/i.test(prefix) ? text : text.replace(ESCAPE, unescaped);
  });
}

/** The value of a string literal that has no expression in it. */
export function literalOf(node: Part): string | undefined {
  const pieces = node?.type.endsWith("string") ? piecesOf(node) : undefined;
  return pieces?.every((piece) => typeof piece === "string") ? pieces.join("") : undefined;
}

const COMPOUND = /^(?:(?:if|try|with|expression)_statement|(?:elif|else|except|finally)_clause|block|ERROR)$/;

/** A block's own statements and assignments, those under `if`, `try` and `with` included. */
export function statementsOf(block: Part): Node[] {
  return childrenOf(block).flatMap((node) => (COMPOUND.test(node.type) ? statementsOf(node) : node));
}

/** What a statement defines, without its decorators. Any other statement is itself. */
export function definitionOf(node: Node): Node {
  return partOf(node, "definition") ?? node;
}

/** The targets and the value of `a = b = value`. A bare annotation has no value. */
export function assignmentOf(node: Node): { targets: Node[]; value: Part } {
  const targets: Node[] = [];
  let value: Part = node;
  for (; value?.type === "assignment"; value = partOf(value, "right")) targets.push(partOf(value, "left") ?? value);
  return { targets, value };
}

/** What the top of a module first assigns to a name. */
export function assignedAtTop({ tree }: Node, name: string): Part {
  const assignments = statementsOf(tree.rootNode).filter(({ type }) => type === "assignment");
  return partOf(
    assignments.find((each) => textAt(each, "left") === name),
    "right",
  );
}

/** A string, or the one that a constant at the top of the module is given. */
export function nameIn(node: Part): string | undefined {
  const isConstant = node?.type === "identifier" && node.text === node.text.toUpperCase();
  return literalOf(isConstant ? assignedAtTop(node, node.text) : node);
}

/** All the classes of a file. */
export function classesIn({ outline }: SourceFile): Node[] {
  return outline.all.flatMap(({ kind, node }) => (kind === "class" ? node : []));
}
