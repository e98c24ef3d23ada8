// Python's definitions and references.

import { SPREAD } from "../../../analysis/extract/calls.ts";
import type { ImportClause, SourceFile } from "../../../analysis/tree-sitter/declarations.ts";
import { childrenOf, enclosing, lineOf, type Node, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import { firstErrorIn } from "../../../analysis/tree-sitter/parse.ts";
import { rangeOf } from "../../../analysis/tree-sitter/ranges.ts";
import { importedBy, type Surface, type SymbolSyntax } from "../../../analysis/tree-sitter/symbols/index.ts";
import type { Local } from "../../../analysis/tree-sitter/symbols/locals.ts";
import type * as term from "../../../analysis/tree-sitter/symbols/terms.ts";
import type { Term } from "../../../model/symbols.ts";
import { ASSIGNS, declarations } from "../declarations.ts";
import { boundValue, describeLocal } from "./bindings.ts";
import { describe } from "./definitions.ts";
import { implied } from "./implied.ts";
import { QUERY_CLASSES } from "./orm.ts";
import { conftestsAbove, fixtureAliases } from "./pytest.ts";
import { tables } from "./terms.ts";
import { urlsOf } from "./urls.ts";

const QUERY = String.raw`
(decorated_definition definition: (_ name: (_) @name)) @whole
(assignment left: (attribute object: (identifier) @member attribute: (_) @name) type: (_)? @type right: (_)? @value
  (#eq? @member "self")) ${ASSIGNS}
(assignment left: (pattern_list (attribute object: (identifier) @member attribute: (_) @name)) (#eq? @member "self")) ${ASSIGNS}
(return_statement (_) @returned)
(yield (_) @yielded)
(call function: (_) @maker (#match? @maker "^(\\w+\\.)?TypeVar$")) @typevar
(_ type_parameters: (type_parameter (type) @typeparameter))

[(module) (function_definition) (lambda) (list_comprehension) (set_comprehension) (dictionary_comprehension)
  (generator_expression)] @scope
[(parameters (identifier) @local @parameter) (lambda_parameters (identifier) @local @parameter)
  (typed_parameter . (identifier) @local) @parameter (default_parameter name: (_) @local) @parameter
  (typed_default_parameter name: (_) @local) @parameter]
[(pattern_list (identifier) @local) (tuple_pattern (identifier) @local) (list_pattern (identifier) @local)
  (list_splat_pattern (identifier) @local) (dictionary_splat_pattern (identifier) @local) (splat_pattern (identifier) @local)
  (as_pattern_target [(identifier) @local (tuple (identifier) @local)]) (as_pattern (case_pattern) (identifier) @local)
  (case_pattern (dotted_name . (identifier) @local .)) (keyword_pattern (dotted_name . (identifier) @local .))]
[(for_statement left: (identifier) @local right: (_) @item) (for_in_clause left: (identifier) @local right: (_) @item)]
(named_expression name: (_) @local value: (_) @value)
(global_statement (identifier) @local) @global
[(import_statement) (import_from_statement) (future_import_statement)] @ignore

[(identifier) (attribute) (member_type)] @use.reference
(case_pattern (dotted_name) @use.reference)
(keyword_pattern . (identifier) @ignore (dotted_name)? @use.reference)
(class_pattern . (dotted_name) @use.reference)
(call function: [(identifier) @use.call (attribute) @use.call (subscript value: (_) @use.call)] arguments: (_) @arguments)
(decorator [(identifier) (attribute)] @use.call)
(type) @types
((subscript value: (identifier) @generic) @types (#any-of? @generic "Annotated" "Optional" "Union"))
(call) @values @call @implies
[(keyword_argument name: (_) @ignore) (nonlocal_statement) @ignore]
[(subscript) (binary_operator) (comparison_operator) (augmented_assignment) (unary_operator) (with_item) (for_statement)
  (for_in_clause) (parameters)] @implies
([(_ type: (type) @implies) (_ return_type: (type) @implies)] (#match? @implies "[\"']"))
(assignment left: (subscript) @written)
(delete_statement (subscript) @deleted)

(decorator) @decorator
(string) @string`;

/** What an import gives to a name. */
function importTerm({ path, member }: ImportClause): Term {
  return member ? ["get", ["import", path], member] : ["import", path];
}

/** The imports of the module itself. One within a function is a local there. */
function surface({ imports: clauses, outline, path, root }: SourceFile, terms: term.Terms): Surface {
  const own = clauses.filter(({ at }) => !outline.around(rangeOf(at)));
  const { imports, opens } = importedBy(own, importTerm);
  // The last `import *` wins.
  opens.reverse();
  const error = firstErrorIn(root);
  const line = error && Math.min(lineOf(error), terms.file.text.trimEnd().split("\n").length);
  return {
    imports: [...imports, ...fixtureAliases(terms)],
    opens: [...opens, ...conftestsAbove(path)],
    reexports: opens,
    openFields: true,
    untyped: true,
    queryClasses: QUERY_CLASSES,
    ...(line && { gap: `syntax error on line ${line}` }),
  };
}

/** The names that imports within functions and classes bind. */
function moreLocals({ file, outline }: term.Terms): [Local, Node][] {
  return file.imports.flatMap((clause): [Local, Node][] => {
    const { local: name, at } = clause;
    if (!outline.around(rangeOf(at))) return [];
    const sureUntil = enclosing(at, ["block", "module"])?.endIndex;
    return [
      [{ name, from: at.endIndex, sureUntil, hoisted: true, isAlias: true, value: () => importTerm(clause) }, at],
    ];
  });
}

/** The rules. */
export const syntax: SymbolSyntax = {
  ...declarations,
  query: QUERY,
  ...tables,
  describe,
  boundValue,
  describeLocal,
  moreLocals,
  implied,
  argumentsIn: (list) => (list.type === "generator_expression" ? [list] : childrenOf(list)),
  keywordOf: (argument) =>
    argument.type === "keyword_argument"
      ? textAt(argument, "name")
      : argument.text.startsWith("*")
        ? SPREAD
        : undefined,
  surface,
  urls: urlsOf,
};
