// The facts of a Go file.

import type { SourceSyntax } from "../../analysis/tree-sitter/facts.ts";
import { childrenOf } from "../../analysis/tree-sitter/nodes.ts";
import { specifiersOf } from "../../model/facts.ts";
import { declarations } from "./declarations.ts";
import { importsOf } from "./imports.ts";
import { declaredName } from "./lower/function.ts";
import { FUNCTIONS, lowering } from "./lower/index.ts";
import { addsRoutes, isLeftOut } from "./routing.ts";
import { tests } from "./tests.ts";
import { declaredVariables, prefixReaders, VARIABLE_PATTERNS } from "./variables.ts";

const QUERY = `
[(package_clause (_) @label) (field_declaration name: (_) @label) (method_elem name: (_) @label)]
${VARIABLE_PATTERNS}

(call_expression function: (selector_expression) @reader arguments: (argument_list . (_) @env.name)
  (#any-of? @reader "os.Getenv" "os.LookupEnv" "syscall.Getenv"))
(const_spec name: (_) @constant.name value: (expression_list . (interpreted_string_literal) @constant.value))
(call_expression function: [(identifier) @naming.callee (selector_expression field: (_) @naming.callee)]
  arguments: (argument_list . (interpreted_string_literal) @naming.name))`;

/** The rules. */
export const syntax: SourceSyntax = {
  ...declarations,
  query: QUERY,
  declares: (declared) => declared.map(({ kind, node, name }) => (kind === "method" ? declaredName(node) : name)),
  dependencies: importsOf,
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
