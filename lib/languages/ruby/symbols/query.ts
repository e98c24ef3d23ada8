// Where Ruby's definitions, locals and uses are.
import { MAKER } from "../declarations.ts";

const MADE_CLASS = `(call receiver: (constant) method: (identifier) @name block: (_)) @definition.class`;

/** A call with no receiver. */
function macro(args: string, names: string): string {
  return `(call !receiver method: (identifier) @macro arguments: (argument_list ${args}) (#match? @macro "^(${names})$"))`;
}

/** The query. */
export const QUERY = `
[(method name: (_) @name) (singleton_method name: (_) @name) (alias name: (_) @name)] @definition.method
([(assignment left: (identifier) right: ${MADE_CLASS}) (argument_list ${MADE_CLASS}) (block_body ${MADE_CLASS})
  (body_statement ${MADE_CLASS})] (#match? @definition.class "${MAKER}"))
${macro("(simple_symbol) @name @definition.field", "(thread_)?[cm]?attr_(reader|accessor|writer)|class_attribute")}
${macro("(simple_symbol) @name @definition.method", "delegate")}
${macro("(simple_symbol) @name @definition.function", "helper_method")}
${macro(". (_) (simple_symbol) @name @definition.method", "def_delegators")}
${macro("(_) (simple_symbol) @name @definition.method .", "def_delegator")}
${macro(". (simple_symbol) @name", "belongs_to|has_one|has_many|has_and_belongs_to_many|delegated_type|attribute|enum")} @definition.field
${macro(". (simple_symbol) @name", "scope|alias_method|alias_attribute|define_method|define_singleton_method")} @definition.method
(call receiver: [(constant) (scope_resolution)] @name method: (identifier) @mixes (#any-of? @mixes "include" "prepend" "extend")
  arguments: (_ [(constant) (scope_resolution)])) @definition.extension
[(optional_parameter value: (_) @default) (keyword_parameter value: (_) @default)]
(return) @returned
[(assignment left: (instance_variable)) (operator_assignment left: (instance_variable) operator: "||=")] @stored

[(program) (method) (singleton_method) (block) (do_block) (lambda)] @scope
[(method_parameters (identifier) @local) (block_parameters (identifier) @local) (lambda_parameters (identifier) @local)
  (destructured_parameter (identifier) @local) (left_assignment_list (identifier) @local) (rest_assignment (identifier) @local)
  (exception_variable (identifier) @local) (array_pattern (identifier) @local) (as_pattern name: (_) @local)
  (keyword_pattern key: (hash_key_symbol) @local !value) (keyword_pattern value: (identifier) @local)
  (optional_parameter name: (_) @local) (keyword_parameter name: (_) @local) (splat_parameter name: (_) @local)
  (hash_splat_parameter name: (_) @local) (block_parameter name: (_) @local)]
(for pattern: (identifier) @local value: (in (_) @item))
[(assignment left: (identifier) @local right: (_) @value)
  (operator_assignment left: (identifier) @local operator: "||=" right: (_) @value)] @assignment
(call !receiver method: (identifier) @macro arguments: (argument_list . (simple_symbol) @local .) block: (_) @value
  (#match? @macro "^(let|subject|let_it_be)!?$")) @lazy
(call !receiver method: (identifier) @local block: (_) @value (#eq? @local "subject")) @lazy

[(constant) (scope_resolution)] @use.reference
(super) @use.call
(identifier) @use.call @arguments
(pair key: (hash_key_symbol) @use.call !value)
(call method: [(identifier) (constant)] @use.name) @use.call @arguments
(block_argument (simple_symbol)) @use.call
(superclass (_) @use.type)
${macro("[(constant) (scope_resolution)] @use.type", "include|prepend|extend")}
${macro("(simple_symbol) @use.call", String.raw`(prepend_|append_)?(before|after|around)_\\w+|validate`)}
(call method: (identifier) @macro arguments: (argument_list . (simple_symbol) @use.call)
  (#any-of? @macro "send" "__send__" "public_send" "method" "try" "try!"))
(pair key: (hash_key_symbol) @option value: [(simple_symbol) @use.call (array (simple_symbol) @use.call)]
  (#any-of? @option "if" "unless" "with"))
(call receiver: [(constant) (scope_resolution)] @ignore method: (identifier) @maker (#eq? @maker "new"))
((identifier) @ignore (#eq? @ignore "described_class"))
[(class name: (_) @ignore) (module name: (_) @ignore) (setter) @ignore (alias) @ignore]
[(assignment left: [(call) (element_reference)] @written) (left_assignment_list [(call) (element_reference)] @written)]
[(element_reference) (binary) (unary) (operator_assignment) (call receiver: (_) !method)] @implies
[(call arguments: (argument_list (pair))) (call arguments: (argument_list . (simple_symbol)))] @implies
${macro("(simple_symbol) @implies", String.raw`validates(_\\w+_of)?|encrypts|normalizes|serialize|accepts_nested_attributes_for`)}

[(do_block) (lambda)] @callback
(argument_list . [(string) (binary)] @url)
((identifier) @route (#match? @route "._(path|url)$"))`;
