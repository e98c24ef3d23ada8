// The facts of a Ruby file.

import type { Extractor, ProgramExtractor } from "../../analysis/language.ts";
import { usedNames } from "../../analysis/resolve/namespaces.ts";
import { loadFacts, loadLowering, type SourceSyntax } from "../../analysis/tree-sitter/facts.ts";
import type { Node } from "../../analysis/tree-sitter/grammar.ts";
import { lineOf, stringOf } from "../../analysis/tree-sitter/nodes.ts";
import type { ParsedFile } from "../../analysis/tree-sitter/parse.ts";
import type { Import } from "../../model/facts.ts";
import { specifiersOf } from "../../model/facts.ts";
import { lowering } from "./lower.ts";
import { DRAWS_ROUTES, isModelFile } from "./roles.ts";
import { isPrivate, NAMESPACES, onlyNests, prepared, wholeName } from "./syntax.ts";
import { tests } from "./tests.ts";

const QUERY = `
(class name: (_) @type.class)
(module name: (_) @type.interface)
(assignment left: [(constant) @symbol.constant (left_assignment_list (constant) @symbol.constant)])
(program (method name: (_) @symbol.function))

[(constant) (scope_resolution)] @name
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

/** The whole name that a captured name declares. */
function declaredBy(name: Node): string {
  return wholeName(name.text, name.parent ?? name);
}

function isListed({ parent }: Node): boolean {
  if (!parent) return false;
  if (parent.type === "method") return !isPrivate(parent);
  return !NAMESPACES.includes(parent.type) || !onlyNests(parent);
}

function requiresOf({ matches }: ParsedFile): Import[] {
  return matches.flatMap(({ loader, required }): Import[] => {
    const path = stringOf(required)?.replace(/(?:\.rb)?$/, ".rb");
    if (!loader || !path || path.startsWith("/")) return [];
    if (loader.text !== "require_relative") return path.startsWith(".") ? [] : [[path, lineOf(loader), []]];
    return [[path.startsWith(".") ? path : `./${path}`, lineOf(loader), []]];
  });
}

function importsOf(file: ParsedFile): Import[] {
  const declarations = [...file.captured("type.class"), ...file.captured("type.interface")];
  const nesting = new Set(declarations.map(declaredBy).sort((a, b) => b.length - a.length));
  // Each constant counts once, in its widest form.
  let end = 0;
  const declared = new Set([...declarations, ...file.captured("symbol.constant")].map(({ id }) => id));
  const widest = file
    .captured("name")
    .sort((a, b) => a.startIndex - b.startIndex || b.endIndex - a.endIndex)
    .filter(({ id, startIndex, endIndex }) => {
      if (startIndex < end) return false;
      end = endIndex;
      return !declared.has(id);
    });
  const names = widest.map(({ text }) => text).filter((name) => /^(?:::)?\p{Lu}[\p{L}\w:]*$/u.test(name));
  return [...requiresOf(file), ...[...nesting].map((name): Import => [name, 1, ["*"]]), ...usedNames(names, [])];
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

const syntax: SourceSyntax = {
  grammar: "ruby",
  prepared,
  query: QUERY,
  isExported: isListed,
  qualifiedName: (name) => (isListed(name) && name.parent?.type !== "method" ? declaredBy(name) : undefined),
  imports: importsOf,
  frameworkImports: (imports, file) => [
    ...specifiersOf(imports).filter((specifier) => specifier.endsWith(".rb")),
    ...frameworkSigns(file),
  ],
  functions: ["method", "singleton_method"],
  tests,
  lowering,
};

/** Loads the extractor. */
export const load = (): Promise<Extractor> => loadFacts(syntax);

/** Loads the lowering. */
export const loadProgram = (): Promise<ProgramExtractor> => loadLowering(syntax);
