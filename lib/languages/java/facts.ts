// The facts of a Java file.

import type { SourceFile } from "../../analysis/tree-sitter/declarations.ts";
import { namespaceImports, qualifiedName, type SourceSyntax } from "../../analysis/tree-sitter/facts.ts";
import { lineOf } from "../../analysis/tree-sitter/nodes.ts";
import type { ParsedFile } from "../../analysis/tree-sitter/parse.ts";
import type { Import } from "../../model/facts.ts";
import { specifiersOf } from "../../model/facts.ts";
import { declarations, packageOf } from "./declarations.ts";
import { lowering, modifiersOf, TYPES } from "./lower.ts";
import { placeholderVariables } from "./placeholders.ts";
import { prefixImports } from "./prefixes.ts";
import { tests } from "./tests.ts";

const QUERY = `
[(type_identifier) (scoped_type_identifier)] @used
(annotation name: (_) @used)
(marker_annotation name: (_) @used)
(field_access object: (identifier) @used)
(method_invocation object: (identifier) @used)
(method_reference . (identifier) @used)

(method_invocation name: (_) @reader arguments: (argument_list . (_) @env.name) (#eq? @reader "getenv"))
(method_invocation object: (method_invocation name: (_) @reader) name: (_) @getter
  arguments: (argument_list . (_) @env.name . (_)? @env.default)
  (#eq? @reader "getenv") (#any-of? @getter "get" "getOrDefault"))
(variable_declarator name: (_) @constant.name value: (string_literal) @constant.value)
(method_invocation name: (_) @naming.callee arguments: (argument_list . (string_literal) @naming.name))
(annotation name: (_) @annotation arguments: (annotation_argument_list (string_literal) @setting) (#eq? @annotation "Value"))
(element_value_pair key: (_) @key value: (string_literal) @setting (#eq? @key "defaultValue"))`;

function dependencies(file: SourceFile): Import[] {
  const names = file.captured("used").map(({ text }) => text);
  const used = names.filter((name) => /(?:^|\.)\p{Lu}/u.test(name));
  return namespaceImports(file, ".", [packageOf(file)].filter(Boolean), used);
}

/** The subclasses of an interface, a base class or an annotation with routes are found among the files that import it. */
function passesOnRoutes({ root }: ParsedFile): boolean {
  if (!/@[\w.]*(?:Mapping|Exchange|Controller|\bPath)\b/.test(root.text)) return false;
  return root
    .descendantsOfType(TYPES)
    .some((type) => modifiersOf(type).some((word) => /^(?:interface|abstract)$/.test(word)));
}

/** The rules. */
export const syntax: SourceSyntax = {
  ...declarations,
  query: QUERY,
  declares: (declared) => declared.map((each) => qualifiedName(each)),
  dependencies,
  frameworkImports: (imports, { root }) => [...specifiersOf(imports), ...prefixImports(root.text)],
  moreEnv: ({ captured }) => captured("setting").flatMap((node) => placeholderVariables(node.text, lineOf(node))),
  functions: ["method_declaration", "constructor_declaration"],
  isRouting: passesOnRoutes,
  tests,
  lowering,
};
