// The facts of a Ruby file.

import type { Declaration, SourceFile } from "../../analysis/tree-sitter/declarations.ts";
import { type Declared, namespaceImports, type SourceSyntax } from "../../analysis/tree-sitter/facts.ts";
import { lineOf, type Node, partOf, stringOf } from "../../analysis/tree-sitter/nodes.ts";
import type { ParsedFile } from "../../analysis/tree-sitter/parse.ts";
import type { Import } from "../../model/facts.ts";
import { specifiersOf } from "../../model/facts.ts";
import { declarations } from "./declarations.ts";
import { lowering } from "./lower.ts";
import { DRAWS_ROUTES, isModelFile } from "./roles.ts";
import { NAMESPACES, onlyNests, wholeName } from "./syntax.ts";
import { tests } from "./tests.ts";

const QUERY = `
[(constant) (scope_resolution)] @used
(superclass (_) @base)
(call !receiver method: (identifier) @loader arguments: (argument_list . (string) @required)
  (#any-of? @loader "require" "require_relative" "require_dependency"))
(call !receiver method: (identifier) @loader arguments: (argument_list (simple_symbol) . (string) @required)
  (#eq? @loader "autoload"))

(element_reference object: (constant) @reader . (_) @env.name (#eq? @reader "ENV")) @env
(call receiver: (constant) @reader method: (identifier) @method
  arguments: (argument_list . (_) @env.name (_)? @env.default) block: (_)? @env.default
  (#eq? @reader "ENV") (#any-of? @method "fetch" "key?" "has_key?" "include?")) @env
(assignment left: (constant) @constant.name right: (string) @constant.value)
(call method: (identifier) @naming.callee arguments: (argument_list . (string) @naming.name))`;

/** A declaration's name as it is written, such as `Shop::Order`. */
function nameOf({ node, match }: Pick<Declaration, "node" | "match">): Node | undefined {
  return NAMESPACES.includes(node.type) ? partOf(node, "name") : match.name;
}

/** The whole name of a class, a module or a constant. */
function declaredBy(declaration: Pick<Declaration, "node" | "match">): string {
  return wholeName(nameOf(declaration)?.text ?? "", declaration.node);
}

function isListed({ node, exported }: Declared): boolean {
  return exported && !(NAMESPACES.includes(node.type) && onlyNests(node));
}

function requiresOf({ matches }: ParsedFile): Import[] {
  return matches.flatMap(({ loader, required }): Import[] => {
    const path = stringOf(required)?.replace(/(?:\.rb)?$/, ".rb");
    if (!loader || !path || path.startsWith("/")) return [];
    if (loader.text !== "require_relative") return path.startsWith(".") ? [] : [[path, lineOf(loader), []]];
    return [[path.startsWith(".") ? path : `./${path}`, lineOf(loader), []]];
  });
}

function dependencies(file: SourceFile): Import[] {
  const opened = file.outline.all.filter(({ node }) => NAMESPACES.includes(node.type));
  const nesting = new Set(opened.map(declaredBy).sort((a, b) => b.length - a.length));
  // Each constant counts once, in its widest form.
  let end = 0;
  const declared = new Set(file.outline.all.map((each) => nameOf(each)?.id));
  const widest = file
    .captured("used")
    .toSorted((a, b) => a.startIndex - b.startIndex || b.endIndex - a.endIndex)
    .filter(({ id, startIndex, endIndex }) => {
      if (startIndex < end) return false;
      end = endIndex;
      return !declared.has(id);
    });
  const names = widest.map(({ text }) => text).filter((name) => /^(?:::)?\p{Lu}[\p{L}\w:]*$/u.test(name));
  return [...requiresOf(file), ...namespaceImports(file, "::", [...nesting], names)];
}

/** Ruby's files seldom require their frameworks: what they inherit from shows them, or where they lie. */
function frameworkSigns({ root, path, captured }: ParsedFile): string[] {
  const bases = captured("base").map(({ text }) => text.replace(/^::/, ""));
  const included = root.text.match(/(?<=^\s*include\s+(?:::)?)[\w:]+/gm) ?? [];
  const draws = DRAWS_ROUTES.test(root.text);
  return [
    ...bases,
    ...included,
    ...(draws ? ["ActionDispatch::Routing"] : []),
    ...(isModelFile(path, bases) ? ["ActiveRecord::Base"] : []),
  ];
}

/** The rules. */
export const syntax: SourceSyntax = {
  ...declarations,
  query: QUERY,
  nests: ["class", "module", "constant"],
  listedAs: (each) => (isListed(each) ? nameOf(each)?.text : undefined),
  declares: (declared) => declared.filter((each) => each.kind !== "function" && isListed(each)).map(declaredBy),
  dependencies,
  frameworkImports: (imports, file) => [
    ...specifiersOf(imports).filter((specifier) => specifier.endsWith(".rb")),
    ...frameworkSigns(file),
  ],
  functions: ["method", "singleton_method"],
  tests,
  lowering,
};
