// The facts of a Java file.

import type { Extractor, ProgramExtractor } from "../../analysis/language.ts";
import { usedNames } from "../../analysis/resolve/namespaces.ts";
import { loadFacts, loadLowering, type SourceSyntax } from "../../analysis/tree-sitter/facts.ts";
import type { Node } from "../../analysis/tree-sitter/grammar.ts";
import { childOf, childrenOf, lineOf } from "../../analysis/tree-sitter/nodes.ts";
import type { ParsedFile } from "../../analysis/tree-sitter/parse.ts";
import type { Import } from "../../model/facts.ts";
import { specifiersOf } from "../../model/facts.ts";
import { lowering, modifiersOf, TYPES } from "./lower.ts";
import { placeholderVariables } from "./placeholders.ts";
import { prefixImports } from "./prefixes.ts";
import { prepared } from "./syntax.ts";
import { tests } from "./tests.ts";

const QUERY = `
(program [
  (class_declaration name: (_) @type.class)
  (record_declaration name: (_) @type.class)
  (interface_declaration name: (_) @type.interface)
  (annotation_type_declaration name: (_) @type.interface)
  (enum_declaration name: (_) @type.enum)])

[(type_identifier) (scoped_type_identifier)] @name
(annotation name: (_) @name)
(marker_annotation name: (_) @name)
(field_access object: (identifier) @name)
(method_invocation object: (identifier) @name)
(method_reference . (identifier) @name)

(method_invocation name: (_) @reader arguments: (argument_list . (_) @env.name) (#eq? @reader "getenv"))
(method_invocation object: (method_invocation name: (_) @reader) name: (_) @getter
  arguments: (argument_list . (_) @env.name . (_)? @env.default)
  (#eq? @reader "getenv") (#any-of? @getter "get" "getOrDefault"))
(variable_declarator name: (_) @constant.name value: (string_literal) @constant.value)
(method_invocation name: (_) @naming.callee arguments: (argument_list . (string_literal) @naming.name))
(annotation name: (_) @annotation arguments: (annotation_argument_list (string_literal) @setting) (#eq? @annotation "Value"))
(element_value_pair key: (_) @key value: (string_literal) @setting (#eq? @key "defaultValue"))`;

/** The name in a package or import declaration. */
export function declaredPath(declaration: Node | undefined): string {
  return childOf(declaration, "scoped_identifier", "identifier")?.text.replace(/\s/g, "") ?? "";
}

function importsOf({ root, captured }: ParsedFile): Import[] {
  const written = childrenOf(root, "import_declaration").map((node): Import => {
    const path = declaredPath(node);
    return [path, lineOf(node), [childOf(node, "asterisk") ? "*" : path.slice(path.lastIndexOf(".") + 1)]];
  });
  const own = declaredPath(childOf(root, "package_declaration"));
  const imports: Import[] = own === "" ? written : [[own, 1, ["*"]], ...written];
  const names = captured("name").map(({ text }) => text);
  return [
    ...imports,
    ...usedNames(
      names.filter((name) => /(?:^|\.)\p{Lu}/u.test(name)),
      imports,
    ),
  ];
}

/** The subclasses of an interface, a base class or an annotation with routes are found among the files that import it. */
function passesOnRoutes({ root }: ParsedFile): boolean {
  if (!/@[\w.]*(?:Mapping|Exchange|Controller|\bPath)\b/.test(root.text)) return false;
  return root
    .descendantsOfType(TYPES)
    .some((type) => modifiersOf(type).some((word) => /^(?:interface|abstract)$/.test(word)));
}

const syntax: SourceSyntax = {
  grammar: "java",
  prepared,
  query: QUERY,
  isExported: ({ parent }) => parent !== null && modifiersOf(parent).includes("public"),
  qualifiedName: ({ text }, { root }) =>
    [declaredPath(childOf(root, "package_declaration")), text].filter(Boolean).join("."),
  imports: importsOf,
  frameworkImports: (imports, { root }) => [...specifiersOf(imports), ...prefixImports(root.text)],
  moreEnv: ({ captured }) => captured("setting").flatMap((node) => placeholderVariables(node.text, lineOf(node))),
  functions: ["method_declaration", "constructor_declaration"],
  isRouting: passesOnRoutes,
  tests,
  lowering,
};

/** Loads the extractor. */
export const load = (): Promise<Extractor> => loadFacts(syntax);

/** Loads the lowering. */
export const loadProgram = (): Promise<ProgramExtractor> => loadLowering(syntax);
