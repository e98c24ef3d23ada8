// The facts of a C# file.

import type { SourceFile } from "../../analysis/tree-sitter/declarations.ts";
import { type Declared, namespaceImports, qualifiedName, type SourceSyntax } from "../../analysis/tree-sitter/facts.ts";
import { childrenOf } from "../../analysis/tree-sitter/nodes.ts";
import type { ParsedFile } from "../../analysis/tree-sitter/parse.ts";
import { weaklyMemoized } from "../../base/memoized.ts";
import { specifiersOf } from "../../model/facts.ts";
import { declarations, namespacesIn } from "./declarations.ts";
import { ROUTING } from "./lower/functions.ts";
import { FUNCTIONS, lowering } from "./lower/index.ts";
import { globalUsing } from "./names.ts";
import { attributeName, namespaceOf, plainName } from "./syntax.ts";
import { tests } from "./tests.ts";

const QUERY = `
(method_declaration name: (_) @extension parameters: (parameter_list . (parameter (modifier) @this)) (#eq? @this "this"))
(constructor_declaration name: (_) @block body: (block (local_function_statement name: (_) @extension)) (#eq? @block "extension"))

(_ type: [(identifier) (qualified_name)] @used)
(method_declaration returns: [(identifier) (qualified_name)] @used)
(base_list [(identifier) (qualified_name)] @used)
(type_argument_list [(identifier) (qualified_name)] @used)
(as_expression right: (_) @used)
(constant_pattern (identifier) @used)
(generic_name (identifier) @generic)
(member_access_expression expression: (identifier) @used)
(attribute name: (_) @attribute)
(invocation_expression function: (member_access_expression name: (_) @called))
(member_binding_expression name: (_) @called)
(assignment_expression left: (member_access_expression name: (_) @option) (#any-of? @option "LowercaseUrls" "DefaultApiVersion"))

(invocation_expression function: [(identifier) @reader (member_access_expression name: (_) @reader)]
  arguments: (argument_list . (argument (_) @env.name .)) (#eq? @reader "GetEnvironmentVariable")) @env
(element_access_expression expression: (_) @settings subscript: (_ (argument (string_literal) @env.name))
  (#match? @settings "[cC]onfig(uration)?$") (#match? @env.name "^.[A-Z][A-Z0-9]*_[A-Z0-9_]*.$")) @env
(variable_declarator name: (_) @constant.name (string_literal) @constant.value)
(invocation_expression function: [(identifier) @naming.callee (member_access_expression name: (_) @naming.callee)]
  arguments: (argument_list . (argument . (string_literal) @naming.name)))`;

/** The types and extension methods that a file may be naming. */
const namesIn = weaklyMemoized(({ captured }: ParsedFile): string[] => {
  const generic = captured("generic").filter(({ parent }) => parent?.parent?.type !== "member_access_expression");
  const names = [
    ...[...captured("used"), ...generic].map(plainName),
    ...captured("attribute").map(attributeName),
    ...captured("called").map((name) => `${plainName(name)}()`),
  ];
  return names.filter((name) => /^\p{Lu}|\./u.test(name));
});

/** Its types and its extension methods. */
function declares(declared: readonly Declared[], { captured }: SourceFile): string[] {
  return [
    ...declared.map((each) => qualifiedName(each)),
    ...captured("extension").map((name) => [namespaceOf(name), `${name.text}()`].filter(Boolean).join(".")),
  ];
}

/** The usings that it gives to its whole project. */
function globalUsings({ imports }: SourceFile): string[] {
  const global = imports.filter(({ at }) => at.firstChild?.type === "global");
  return [...new Set(global.map(({ path, local }) => globalUsing(path, local.replace("*", ""))))].sort();
}

/** The rules. */
export const syntax: SourceSyntax = {
  ...declarations,
  query: QUERY,
  declares,
  scopes: globalUsings,
  dependencies: (file) => namespaceImports(file, ".", namespacesIn(file), namesIn(file)),
  // Usings are often global or implicit, so a framework shows by the names that a file uses or declares.
  frameworkImports: (imports, file) => [
    ...specifiersOf(imports),
    ...namesIn(file),
    ...file.outline.all.flatMap(({ kind, name, parent }) =>
      kind === "class" && parent === undefined ? name.text : [],
    ),
    ...file.captured("option").map(({ text }) => text),
  ],
  functions: FUNCTIONS.split(" "),
  isRouting: ({ root }) =>
    ROUTING.test(root.text) || childrenOf(root, "global_statement").some(({ text }) => /\.Map[A-Z]/.test(text)),
  tests,
  lowering,
};
