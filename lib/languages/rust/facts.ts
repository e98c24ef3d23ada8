// The facts of a Rust file.

import type { Extractor, ProgramExtractor } from "../../analysis/language.ts";
import { loadFacts, loadLowering, type SourceSyntax } from "../../analysis/tree-sitter/facts.ts";
import type { Node } from "../../analysis/tree-sitter/grammar.ts";
import { lineOf, textAt } from "../../analysis/tree-sitter/nodes.ts";
import type { ParsedFile } from "../../analysis/tree-sitter/parse.ts";
import { exportsOf, importsOf, usesOf } from "./imports.ts";
import { lowering } from "./lower/index.ts";
import { ADDS_ROUTES, addsRoutes } from "./routing.ts";
import { attributesOf, isPublic, marksTest, modulesAround } from "./syntax.ts";
import { tests } from "./tests.ts";
import { withItemsUnwrapped } from "./wrapped-items.ts";

const ITEM = `[
  (struct_item name: (_) @type.class) (union_item name: (_) @type.class) (enum_item name: (_) @type.enum)
  (trait_item name: (_) @type.interface) (type_item name: (_) @type.type) (function_item name: (_) @symbol.function)
  (const_item name: (_) @symbol.constant) (static_item name: (_) @symbol.variable) (macro_definition name: (_) @declared)]`;

const QUERY = `
(source_file ${ITEM})
(mod_item body: (declaration_list ${ITEM}))
(mod_item) @module
[(use_declaration) (extern_crate_declaration)] @use
[(scoped_identifier) (scoped_type_identifier)] @path
(macro_invocation (token_tree) @tokens)
(attribute) @attribute

(call_expression function: (scoped_identifier) @reader arguments: (arguments . (_) @env.name)
  (#match? @reader "(^|::)(env|dotenvy?)::var(_os)?$")) @env
(token_tree (identifier) @module . (identifier) @reader . (token_tree . (string_literal) @env.name) @env
  (#any-of? @module "env" "dotenv" "dotenvy") (#any-of? @reader "var" "var_os"))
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
function frameworkPaths(file: ParsedFile): string[] {
  const uses = usesOf(file).filter(([, , , at]) => !isInTests(at));
  const macros = file.captured("tokens").map(({ parent }) => `${textAt(parent, "macro")}!`);
  const attributes = file.captured("attribute").map((node) => textAt(node, 0));
  return [...uses.map(([, , path]) => path.replace(/^::/, "")), ...macros, ...attributes];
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
function isRouting({ root }: ParsedFile): boolean {
  const adds = (node: Node): boolean =>
    node.type === "function_item" ? addsRoutes(node) : ADDS_ROUTES.test(node.text);
  return root
    .descendantsOfType(["function_item", "macro_definition", "macro_invocation"])
    .some((node) => adds(node) && !isInTests(node) && !attributesOf(node).some(marksTest));
}

const syntax: SourceSyntax = {
  grammar: "rust",
  prepared: withItemsUnwrapped,
  query: QUERY,
  isExported: (name) => isPublic(name.parent) && !isInTests(name),
  qualifiedName: () => undefined,
  imports: importsOf,
  exports: (file) => ({ exports: exportsOf(file) }),
  frameworkImports: (_, file) => frameworkPaths(file),
  moreEnv: optionVariables,
  functions: ["function_item"],
  isRouting,
  tests,
  lowering,
};

/** Loads the extractor. */
export const load = (): Promise<Extractor> => loadFacts(syntax);

/** Loads the lowering. */
export const loadProgram = (): Promise<ProgramExtractor> => loadLowering(syntax);
