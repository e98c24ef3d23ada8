// Parses Python with Lezer into a plain tree that is easy to read.

import { parser } from "@lezer/python";
import type { KnownFrameworks } from "../../model/modules.ts";
import { lineFinder } from "../shared/lines.ts";

/** A node. Keywords and operators are children too, named as they are spelt; comments are not. */
export interface PyNode {
  type: string;
  from: number;
  to: number;
  children: PyNode[];
}

/** A parsed file. */
export interface PySource {
  path: string;
  frameworks: KnownFrameworks;
  top: PyNode;
  /** The lines where the parser had to recover. */
  errors: number[];
  /** Only then is it worth looking for classes of settings. */
  mentionsSettings: boolean;
  lineOf(node: PyNode): number;
  textOf(node: Pick<PyNode, "from" | "to"> | undefined): string;
}

const MAX_DEPTH = 400;

/**
 * Respells valid Python that the grammar rejects, keeping every offset: brackets in a `with`, `1.`, a form feed,
 * `case Empty():`, `for a, *b`, `except A, B:`, `t"…"` and a backslash before a blank line.
 * Only the parser sees the result.
 */
function respell(text: string): string {
  const withHeader = (header: string): string =>
    header.replace(/\bas\b/g, "or").replace(/(?:async )?with(?= ?\()/, (keyword) => "if".padEnd(keyword.length));
  return text
    .replace(/^[ \t]*(?:async )?with\b(?:(?!"""|''').){0,4000}?:(?=[ \t]*(?:#[^\n]*)?$)/gms, withHeader)
    .replace(/(?<![\w.])(\d+)\.(?![\w.])/g, "$1 ")
    .replaceAll("\f", " ")
    .replace(/\\(?=\r?\n[ \t]*\r?\n)/g, " ")
    .replace(/^[ \t]+case .*/gm, (line) => line.replaceAll("()", "  "))
    .replace(/^[ \t]*except\b[\w .,*]*:/gm, (line) => line.replaceAll(",", "|"))
    .replace(/\b(?:r?t|tr)(?=["'])/gi, (prefix) => prefix.replace(/t/i, "f"))
    .replace(/(\bfor [\w, ]{0,80})\*/g, "$1 ");
}

function parseTree(text: string): { top: PyNode; errors: number[] } {
  const errors: number[] = [];
  const cursor = parser.parse(`${text}\n`).cursor();
  const read = (depth: number, parent: string): PyNode => {
    if (depth > MAX_DEPTH) throw new RangeError("The syntax tree is too deep.");
    const node: PyNode = { type: cursor.name, from: cursor.from, to: cursor.to, children: [] };
    // The grammar wants a value after `yield`, which Python does not.
    if (cursor.type.isError && !parent.startsWith("Yield")) errors.push(node.from);
    if (!cursor.firstChild()) return node;
    do {
      if (cursor.name !== "Comment") node.children.push(read(depth + 1, node.type));
    } while (cursor.nextSibling());
    cursor.parent();
    return node;
  };
  return { top: read(0, ""), errors };
}

/** Parses a file. Past the depth limit it throws a RangeError, as a stack overflow would. */
export function parsePython(text: string, path: string, frameworks: KnownFrameworks): PySource {
  const lineAt = lineFinder(text);
  const first = parseTree(text);
  const { top, errors } = first.errors.length === 0 ? first : parseTree(respell(text));
  return {
    path,
    frameworks,
    top,
    errors: errors.map((offset) => lineAt(Math.min(offset, text.trimEnd().length))),
    mentionsSettings: text.includes("BaseSettings"),
    lineOf: ({ from }) => lineAt(from),
    textOf: (node) => (node ? text.slice(node.from, node.to) : ""),
  };
}

/** The first child of a type. */
export function childOf(node: PyNode | undefined, type: string): PyNode | undefined {
  return node?.children.find((child) => child.type === type);
}

/** Splits nodes at those of a type, such as commas, leaving out empty groups. */
export function splitAt(nodes: readonly PyNode[], separator: string): PyNode[][] {
  const groups: PyNode[][] = [[]];
  for (const node of nodes) {
    if (node.type === separator) groups.push([]);
    else groups.at(-1)?.push(node);
  }
  return groups.filter((group) => group.length > 0);
}

/** The comma-separated groups inside a node's brackets. */
export function itemsOf(node: PyNode | undefined): PyNode[][] {
  return splitAt(node?.children.slice(1, -1) ?? [], ",");
}

/** The text of a string literal between its quotes. */
export function stringOf(source: PySource, node: PyNode | undefined): string | undefined {
  return node?.type === "String" ? /^[a-z]*("""|'''|"|')(.*)\1$/is.exec(source.textOf(node))?.[2] : undefined;
}

/** A statement's definition and its decorators, if it is a function or a class. */
export function definitionOf(node: PyNode): { definition: PyNode; decorators: PyNode[] } | undefined {
  const definition = node.type === "DecoratedStatement" ? node.children.at(-1) : node;
  if (definition?.type !== "FunctionDefinition" && definition?.type !== "ClassDefinition") return undefined;
  return { definition, decorators: definition === node ? [] : node.children.slice(0, -1) };
}

/** An assignment's parts: `a = b: T = value`. `value` is empty for a bare annotation. */
export function assignmentOf(node: PyNode): { targets: PyNode[][]; annotation: PyNode | undefined; value: PyNode[] } {
  const sides = splitAt(
    node.children.filter(({ type }) => type !== "TypeDef"),
    "AssignOp",
  );
  const value = sides.length > 1 ? (sides.pop() ?? []) : [];
  return { targets: sides, annotation: childOf(node, "TypeDef")?.children.at(-1), value };
}

/** Calls `visit` on every node under this one, parents first. */
export function walk(node: PyNode, visit: (node: PyNode, parent: PyNode) => void): void {
  for (const child of node.children) {
    visit(child, node);
    walk(child, visit);
  }
}
