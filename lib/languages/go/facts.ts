// The facts of a Go file.

import type { Extractor, ProgramExtractor } from "../../analysis/language.ts";
import { loadFacts, loadLowering, type SourceSyntax } from "../../analysis/tree-sitter/facts.ts";
import { childrenOf } from "../../analysis/tree-sitter/nodes.ts";
import { specifiersOf } from "../../model/facts.ts";
import { importsOf } from "./imports.ts";
import { declaredName } from "./lower/function.ts";
import { FUNCTIONS, lowering } from "./lower/index.ts";
import { addsRoutes, isLeftOut } from "./routing.ts";
import { prepared } from "./syntax.ts";
import { tests } from "./tests.ts";
import { declaredVariables, prefixReaders, VARIABLE_PATTERNS } from "./variables.ts";

const QUERY = `
(source_file (type_declaration [
  (type_spec name: (_) @type.class type: (struct_type))
  (type_spec name: (_) @type.interface type: (interface_type))
  (type_alias name: (_) @type.type)
  (type_spec name: (_) @type.type type: [(type_identifier) (qualified_type) (generic_type) (pointer_type) (slice_type)
    (array_type) (map_type) (channel_type) (function_type) (parenthesized_type)])]))
(function_declaration name: (_) @symbol.function)
(method_declaration name: (_) @declared)
(source_file (const_declaration (const_spec (identifier) @symbol.constant)))
(source_file (var_declaration [
  (var_spec (identifier) @symbol.variable)
  (var_spec_list (var_spec (identifier) @symbol.variable))]))

[(identifier) (type_identifier)] @name
(parameter_declaration (identifier) @local)
(short_var_declaration left: (expression_list (identifier) @local))
(range_clause left: (expression_list (identifier) @local))
(selector_expression operand: (identifier) @qualifier field: (_) @member)
(qualified_type package: (_) @qualifier name: (_) @member) @typed
(call_expression function: (selector_expression operand: (_) @receiver field: (_) @method))
${VARIABLE_PATTERNS}

(call_expression function: (selector_expression) @reader arguments: (argument_list . (_) @env.name)
  (#any-of? @reader "os.Getenv" "os.LookupEnv" "syscall.Getenv"))
(const_spec name: (_) @constant.name value: (expression_list . (interpreted_string_literal) @constant.value))
(call_expression function: [(identifier) @naming.callee (selector_expression field: (_) @naming.callee)]
  arguments: (argument_list . (interpreted_string_literal) @naming.name))`;

const syntax: SourceSyntax = {
  grammar: "go",
  prepared,
  query: QUERY,
  isExported: ({ text }) => /^\p{Lu}/u.test(text),
  qualifiedName: (name) => (name.type === "field_identifier" && name.parent ? declaredName(name.parent) : name.text),
  imports: importsOf,
  // Every client imports net/http too, and the file of a GORM model may import nothing.
  frameworkImports: (imports, { captured }, routing) => [
    ...specifiersOf(imports).filter((specifier) => routing || specifier !== "net/http"),
    ...(captured("tag").some(({ text }) => text.includes('gorm:"')) ? ["gorm.io/gorm"] : []),
  ],
  moreEnv: declaredVariables,
  computedEnv: prefixReaders,
  functions: FUNCTIONS,
  isRouting: ({ root, path }) =>
    !isLeftOut(root, path) &&
    childrenOf(root, ...FUNCTIONS, "var_declaration").some((node) =>
      (node.type === "var_declaration" ? node.descendantsOfType("func_literal") : [node]).some((each) =>
        addsRoutes(each, path),
      ),
    ),
  tests,
  lowering,
};

/** Loads the extractor. */
export const load = (): Promise<Extractor> => loadFacts(syntax);

/** Loads the lowering. */
export const loadProgram = (): Promise<ProgramExtractor> => loadLowering(syntax);
