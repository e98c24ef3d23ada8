// Small readers of Rust's syntax nodes: paths, `use` trees, attributes and inline modules.

import { blank } from "../../analysis/extract/lines.ts";
import { childOf, childrenOf, type Node, type Part, partOf, textAt } from "../../analysis/tree-sitter/nodes.ts";
import type { TokenSyntax } from "../../analysis/tree-sitter/tokens.ts";
import { weaklyMemoized } from "../../base/memoized.ts";

/** A name that a `use` binds, `*` for a glob, and the path that it stands for. */
export type Used = [name: string, path: string];

/** A module that is written out inside a file. */
export interface InlineModule {
  node: Node;
  /** Its path within the file. */
  path: string;
  /** The names of its items and imports. */
  names: Set<string>;
}

/** Joins the parts of a path that are not empty. */
export function joined(...parts: string[]): string {
  return parts.filter(Boolean).join("::");
}

/** A path or a type's name, without its type arguments. */
export function pathOf(node: Part): string {
  if (!node) return "";
  if (node.type.startsWith("scoped_")) return `${pathOf(partOf(node, "path"))}::${textAt(node, "name")}`;
  if (node.type === "bracketed_type") return pathOf(partOf(node, 0));
  const inner = partOf(node, "type") ?? partOf(node, "function");
  return inner ? pathOf(inner) : node.childCount === 0 ? node.text : "?";
}

/** What a `use` tree or an `extern crate` binds. */
export function usedIn(node: Part, prefix = ""): Used[] {
  if (!node) return [];
  if (node.type === "use_declaration") return usedIn(partOf(node, "argument"));
  if (node.type === "use_list") return childrenOf(node).flatMap((each) => usedIn(each, prefix));
  if (node.type === "scoped_use_list")
    return usedIn(partOf(node, "list"), joined(prefix, pathOf(partOf(node, "path"))));
  if (node.type === "use_wildcard") return [["*", joined(prefix, pathOf(partOf(node, 0)))]];
  const written = node.type === "use_as_clause" ? partOf(node, "path") : node;
  const own = node.type === "extern_crate_declaration" ? textAt(node, "name") : pathOf(written);
  const path = joined(prefix, own).replace(/::self$/, "");
  return [[textAt(node, "alias") || path.replace(/.*::/, ""), path]];
}

/** The attributes before an item. */
export function attributesOf(item: Node): Node[] {
  const found: Node[] = [];
  for (
    let at = item.previousNamedSibling;
    at && /^attribute_item$|comment$/.test(at.type);
    at = at.previousNamedSibling
  )
    found.unshift(...childrenOf(at, "attribute"));
  return found;
}

/** Whether an attribute says that its item is compiled only for tests. */
export function marksTest({ text }: Node): boolean {
  return /^cfg\s*\(\s*(?:all\s*\(\s*)?test\b|^(?:\w+::)*(?:rs)?test\b/.test(text);
}

/** The items of a file, a module or an `impl`, each with the attributes before it. */
export function itemsOf(holder: Part): [item: Node, attributes: Node[]][] {
  let attributes: Node[] = [];
  return childrenOf(holder).flatMap((item): [Node, Node[]][] => {
    const before = attributes;
    attributes = item.type === "attribute_item" ? [...before, ...childrenOf(item)] : [];
    return item.type === "attribute_item" ? [] : [[item, before]];
  });
}

/** Whether an item is `pub` in any way. */
export function isPublic(item: Part): boolean {
  return childOf(item, "visibility_modifier") !== undefined;
}

const MAX_NESTING = 32;
const inlineModulesOf = weaklyMemoized((tree: Node["tree"]) => modulesIn(tree.rootNode, "", 0));

function modulesIn(holder: Node, prefix: string, depth: number): InlineModule[] {
  return childrenOf(holder, "mod_item").flatMap((item) => {
    const node = partOf(item, "body");
    if (!node || depth > MAX_NESTING) return [];
    const path = joined(prefix, textAt(item, "name"));
    const names = childrenOf(node).flatMap((each) =>
      each.type === "use_declaration" ? usedIn(each).map(([name]) => name) : textAt(each, "name"),
    );
    return [{ node, path, names: new Set(names) }, ...modulesIn(node, path, depth + 1)];
  });
}

/** The inline modules around a node, outermost first. */
export function modulesAround({ tree, startIndex }: Node): InlineModule[] {
  return inlineModulesOf(tree).filter(({ node }) => node.startIndex < startIndex && startIndex < node.endIndex);
}

/** The name of an item within its file: `inner::f` for a function in an inline module. */
export function nameInFile(name: string, at: Node): string {
  return joined(modulesAround(at).at(-1)?.path ?? "", name);
}

/** A path that is written in an inline module, as the file itself would write it. */
export function fromFile(path: string, at: Node): string {
  const around = modulesAround(at);
  if (around.length === 0) return path;
  const segments = path.split("::");
  const [first = ""] = segments;
  if (first !== "self" && first !== "super")
    return joined(around.findLast(({ names }) => names.has(first))?.path ?? "", path);
  if (path === "self") return path;
  if (first === "self") segments.shift();
  while (segments[0] === "super" && around.pop()) segments.shift();
  return joined(around.at(-1)?.path ?? "", ...segments) || "self";
}

/** The text without the safety that Rust 2024 states on an `extern` block's items, which the grammar fails on. */
export function prepared(text: string): string {
  return text.replace(/\bsafe(?= (?:fn|static) )|\bunsafe(?= static )/g, blank);
}

/** How a file is parsed. */
export const parsing: TokenSyntax = { grammar: "rust", prepared, commentedCode: /```.*```/s };
