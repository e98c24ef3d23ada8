// Parses Python with tree-sitter into a plain tree that is easy to read.

import { lineFinder } from "../../analysis/extract/lines.ts";
import type { Grammar, Node } from "../../analysis/tree-sitter/grammar.ts";

/**
 * A node, with the grammar's names for types and fields. Comments, punctuation and keywords are left out, and so are
 * the nodes that only wrap another: brackets, an annotation's `type`, and the statement around an expression.
 */
export interface PyNode {
  type: string;
  /** Its role in its parent. */
  field: string | null;
  from: number;
  to: number;
  children: PyNode[];
  /** How many nodes it has, itself included. Comments, layout and the length of names and strings do not count. */
  size: number;
}

/** A parsed file. */
export interface PySource {
  top: PyNode;
  /** The first line where the parser had to recover. */
  errorLine: number | undefined;
  lineOf(node: Pick<PyNode, "from">): number;
  textOf(node: Pick<PyNode, "from" | "to"> | undefined): string;
}

const MAX_DEPTH = 1000;
const WRAPPERS = new Set(["parenthesized_expression", "type", "expression_statement", "as_pattern_target"]);
const SKIPPED = new Set(["comment", "line_continuation", "string_start", "string_content", "string_end"]);

/** The grammar has nodes of its own for annotations. They are read as the expressions that they are. */
const AS_EXPRESSION = new Map([
  ["generic_type", "subscript"],
  ["member_type", "attribute"],
  ["union_type", "binary_operator"],
]);

const TYPE_PARAMETERS = /\b(?:class|def|type)\s+\w+\s*\[(?:[^[\]]|\[(?:[^[\]]|\[[^[\]]*\])*\])*\]/g;
const STRING_OR_MARK = /#.*|("""|'''|"|')(?:\\[\s\S]|(?!\1)[^\\])*\1|[()[\]{}\n]/g;

function blank(text: string): string {
  return " ".repeat(text.length);
}

/** The text with no line break inside brackets, where the grammar takes a line that is indented less for a block's end. */
function joinBracketedLines(text: string): string {
  let depth = 0;
  return text.replace(STRING_OR_MARK, (token) => {
    if ("([{".includes(token)) depth++;
    if (")]}".includes(token)) depth--;
    return depth > 0 && (token === "\n" || token.startsWith("#")) ? blank(token) : token;
  });
}

/**
 * Respells valid Python that the grammar rejects, keeping every offset: type parameters with defaults, `t"…"`, `*`
 * before an item or in an annotation, lazy imports, and dedented lines in brackets. Only the parser sees the result.
 */
export function respell(text: string): string {
  return joinBracketedLines(text)
    .replace(TYPE_PARAMETERS, (head) => head.replace(/\[.*/s, blank))
    .replace(/^lazy (import|from)(?= )/gm, "$1     ")
    .replace(/\b(?:r?t|tr)(?=["'])/gi, (prefix) => prefix.replace(/t/i, "f"))
    .replace(/(?<=(?:[[,:=]|\b(?:in|return|yield))[ \t]*)\*(?=[\w([])/g, " ");
}

/** The grammar takes `[*router.urls]` for `[(*router).urls]`. */
function withSplatOutside(node: PyNode, splat: PyNode): PyNode {
  const operand = splat.children.map((each) => ({ ...each, field: splat.field }));
  const inner = { ...node, field: null, from: splat.from + 1, children: [...operand, ...node.children.slice(1)] };
  return { ...node, type: splat.type, children: [inner] };
}

function copyTree(root: Node): PyNode {
  const cursor = root.walk();
  const read = (depth: number, grammarType: string): PyNode => {
    if (depth > MAX_DEPTH) throw new RangeError("The syntax tree is too deep.");
    const type = AS_EXPRESSION.get(grammarType) ?? grammarType;
    const { currentFieldName: field, startIndex: from, endIndex: to } = cursor;
    const node: PyNode = { type, field, from, to, children: [], size: 1 };
    if (type === "identifier" || !cursor.gotoFirstChild()) return node;
    do {
      const inner = cursor.nodeIsNamed ? cursor.nodeType : undefined;
      if (inner === undefined || SKIPPED.has(inner)) continue;
      const child = read(depth + 1, inner);
      node.children.push(...(grammarType === "generic_type" && inner === "type_parameter" ? child.children : [child]));
      node.size += child.size;
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
    const [only] = node.children;
    if (only?.type === "list_splat" && /^(?:attribute|call|subscript)$/.test(type)) return withSplatOutside(node, only);
    if (!only || node.children.length > 1 || !WRAPPERS.has(type)) return node;
    only.field = field;
    return only;
  };
  try {
    return read(0, "module");
  } finally {
    cursor.delete();
  }
}

function firstError(root: Node): number | undefined {
  if (!root.hasError) return undefined;
  let node = root;
  for (let inner: Node | undefined = root; inner; inner = node.children.find((child) => child.hasError)) node = inner;
  return node.startIndex;
}

/** Parses a file. Past the depth limit it throws a RangeError, as a stack overflow would. */
export function parsePython(grammar: Grammar, text: string): PySource {
  const lineAt = lineFinder(text);
  const read = (root: Node): [PyNode, number | undefined] => [copyTree(root), firstError(root)];
  const first = grammar.parse(text, read);
  const second = first[1] === undefined ? first : grammar.parse(respell(text), read);
  // Respelling a file that is really broken may only make it worse.
  const [top, error] = (second[1] ?? Infinity) > (first[1] ?? Infinity) ? second : first;
  return {
    top,
    errorLine: error === undefined ? undefined : lineAt(Math.min(error, text.trimEnd().length)),
    lineOf: ({ from }) => lineAt(from),
    textOf: (node) => (node ? text.slice(node.from, node.to) : ""),
  };
}
