// The facts of a C# file.

import type { Extractor, ProgramExtractor } from "../../analysis/language.ts";
import { usedNames } from "../../analysis/resolve/namespaces.ts";
import { loadFacts, loadLowering, type SourceSyntax } from "../../analysis/tree-sitter/facts.ts";
import type { Node } from "../../analysis/tree-sitter/grammar.ts";
import { childrenOf, lineOf, partOf } from "../../analysis/tree-sitter/nodes.ts";
import type { ParsedFile } from "../../analysis/tree-sitter/parse.ts";
import type { Import } from "../../model/facts.ts";
import { specifiersOf } from "../../model/facts.ts";
import { ROUTING } from "./lower/functions.ts";
import { FUNCTIONS, lowering } from "./lower/index.ts";
import { globalUsing, usingImport } from "./names.ts";
import {
  attributeName,
  modifiersOf,
  namespaceOf,
  plainName,
  prepared,
  usingOf,
  withOuterNamespaces,
} from "./syntax.ts";
import { tests } from "./tests.ts";

const DECLARATIONS = `[
  (class_declaration name: (_) @type.class)
  (record_declaration name: (_) @type.class)
  (struct_declaration name: (_) @type.class)
  (interface_declaration name: (_) @type.interface)
  (enum_declaration name: (_) @type.enum)
  (delegate_declaration name: (_) @type.type)]`;

const QUERY = `
(compilation_unit ${DECLARATIONS})
(namespace_declaration body: (declaration_list ${DECLARATIONS}))
(method_declaration name: (_) @declared parameters: (parameter_list . (parameter (modifier) @this)) (#eq? @this "this"))
(constructor_declaration name: (_) @block body: (block (local_function_statement name: (_) @declared)) (#eq? @block "extension"))
(using_directive "global") @declared
(using_directive) @using
(namespace_declaration body: (_) @namespace)
(file_scoped_namespace_declaration) @namespace

(_ type: [(identifier) (qualified_name)] @name)
(method_declaration returns: [(identifier) (qualified_name)] @name)
(base_list [(identifier) (qualified_name)] @name)
(type_argument_list [(identifier) (qualified_name)] @name)
(as_expression right: (_) @name)
(constant_pattern (identifier) @name)
(generic_name (identifier) @generic)
(member_access_expression expression: (identifier) @name)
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
function namesIn({ captured }: ParsedFile): string[] {
  const generic = captured("generic").filter(({ parent }) => parent?.parent?.type !== "member_access_expression");
  const names = [
    ...[...captured("name"), ...generic].map(plainName),
    ...captured("attribute").map(attributeName),
    ...captured("called").map((name) => `${plainName(name)}()`),
  ];
  return names.filter((name) => /^\p{Lu}|\./u.test(name));
}

function importsOf(file: ParsedFile): Import[] {
  const declared = file.captured("namespace").flatMap((node) => withOuterNamespaces(namespaceOf(node)));
  const imports = [
    ...[...new Set(declared)].map((namespace) => usingImport(namespace, "", 1)),
    ...file.captured("using").map((node) => usingImport(...usingOf(node), lineOf(node))),
  ];
  return [...imports, ...usedNames(namesIn(file), imports)];
}

function qualifiedName(name: Node): string {
  if (name.type === "using_directive") return globalUsing(...usingOf(name));
  const isMethod = partOf(name.parent, "body") !== undefined && /method|function/.test(name.parent?.type ?? "");
  return [namespaceOf(name), isMethod ? `${name.text}()` : name.text].filter(Boolean).join(".");
}

const syntax: SourceSyntax = {
  grammar: "c-sharp",
  prepared,
  query: QUERY,
  isExported: ({ parent }) => !modifiersOf(parent).includes("file"),
  qualifiedName,
  imports: importsOf,
  // Usings are often global or implicit, so a framework shows by the names that a file uses or declares.
  frameworkImports: (imports, file) => [
    ...specifiersOf(imports),
    ...namesIn(file),
    ...[...file.captured("type.class"), ...file.captured("option")].map(({ text }) => text),
  ],
  functions: FUNCTIONS.split(" "),
  isRouting: ({ root }) =>
    ROUTING.test(root.text) || childrenOf(root, "global_statement").some(({ text }) => /\.Map[A-Z]/.test(text)),
  tests,
  lowering,
};

/** Loads the extractor. */
export const load = (): Promise<Extractor> => loadFacts(syntax);

/** Loads the lowering. */
export const loadProgram = (): Promise<ProgramExtractor> => loadLowering(syntax);
