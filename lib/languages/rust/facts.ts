// The facts of a Rust file.

import type { SourceFile } from "../../analysis/tree-sitter/declarations.ts";
import type { SourceSyntax } from "../../analysis/tree-sitter/facts.ts";
import { lineOf, type Node, textAt } from "../../analysis/tree-sitter/nodes.ts";
import type { ParsedFile } from "../../analysis/tree-sitter/parse.ts";
import { isModule } from "./crates.ts";
import { declarations } from "./declarations.ts";
import { exportsOf, importsOf } from "./imports.ts";
import { lowering } from "./lower/index.ts";
import { ADDS_ROUTES, addsRoutes } from "./routing.ts";
import { attributesOf, marksTest, modulesAround } from "./syntax.ts";
import { tests } from "./tests.ts";

const QUERY = `
[(scoped_identifier) (scoped_type_identifier)] @path
(macro_invocation (token_tree) @tokens)
(attribute) @attribute
(type_identifier) @bare
(call_expression function: (identifier) @bare)
[(function_item) (macro_definition) (macro_invocation)] @code

(call_expression function: (scoped_identifier) @reader arguments: (arguments . (_) @env.name)
  (#match? @reader "(^|::)(env|dotenvy?)::var(_os)?$")) @env
(token_tree (identifier) @crate . (identifier) @reader . (token_tree . (string_literal) @env.name) @env
  (#any-of? @crate "env" "dotenv" "dotenvy") (#any-of? @reader "var" "var_os"))
(macro_invocation macro: (identifier) @reader (token_tree . (string_literal) @env.name)
  (#any-of? @reader "env" "option_env") (#not-match? @env.name "^.(CARGO|OUT_DIR)"))
(call_expression function: (field_expression field: (_) @reader) arguments: (arguments . (string_literal) @env.name .)
  (#eq? @reader "env"))
(const_item name: (_) @constant.name value: (string_literal) @constant.value)
(call_expression function: [(identifier) @naming.callee (scoped_identifier name: (_) @naming.callee)]
  arguments: (arguments . (string_literal) @naming.name))`;

/** Whether a node is in a module that is compiled only for tests. */
function isInTests(node: Node): boolean {
  return modulesAround(node).some(({ node: body }) => body.parent && attributesOf(body.parent).some(marksTest));
}

/** What a file imports outside its tests, and the macros and attributes that name a framework themselves. */
function frameworkPaths(file: SourceFile): string[] {
  const uses = file.imports.filter(({ at }) => !isInTests(at));
  const macros = file.captured("tokens").map(({ parent }) => `${textAt(parent, "macro")}!`);
  const attributes = file.captured("attribute").map((node) => textAt(node, 0));
  return [...uses.map(({ path }) => path.replace(/^::/, "")), ...macros, ...attributes];
}

/** What an attribute is on. */
function itemAfter({ parent }: Node): Node | undefined {
  let item = parent;
  while (item && /^attribute_item$|comment$/.test(item.type)) item = item.nextNamedSibling;
  return item ?? undefined;
}

/** The variables that fill a command's options, by attributes such as `#[arg(long, env = "PORT")]`. */
function optionVariables({ captured }: ParsedFile): [name: string, line: number, hasDefault: boolean][] {
  return captured("attribute").flatMap((node) => {
    const given = /^(?:arg|clap|structopt|envconfig|config)\b.*?\b(?:env|from)\s*[=(]\s*"(\w+)"/s.exec(node.text)?.[1];
    // A bare `env` takes the field's name.
    const isBare = /^(?:arg|clap|structopt)\b.*[(,]\s*env\s*[,)]/s.test(node.text);
    const name = given ?? (isBare ? textAt(itemAfter(node), "name").toUpperCase() : "");
    return name ? [[name, lineOf(node), /\bdefault/.test(node.text)]] : [];
  });
}

/** Whether a function or a macro outside the tests may add routes. */
function isRouting({ captured }: ParsedFile): boolean {
  const adds = (node: Node): boolean =>
    node.type === "function_item" ? addsRoutes(node) : ADDS_ROUTES.test(node.text);
  return captured("code").some((node) => adds(node) && !isInTests(node) && !attributesOf(node).some(marksTest));
}

/** The rules. */
export const syntax: SourceSyntax = {
  ...declarations,
  query: QUERY,
  nests: ["module"],
  listedAs: ({ exported, kind, name, node }) => (exported && kind !== "module" && !isInTests(node) ? name : undefined),
  dependencies: importsOf,
  exports: (file, declared) => ({ exports: exportsOf(file, declared) }),
  scopes: (_, { exports = [] }) => exports.map(([, , meaning]) => meaning).filter(isModule),
  frameworkImports: (_, file) => frameworkPaths(file),
  moreEnv: optionVariables,
  functions: ["function_item"],
  isRouting,
  tests,
  lowering,
};
