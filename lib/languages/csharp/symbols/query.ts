// Where C#'s definitions, locals and uses are.

const NAMED = "[(identifier) (qualified_name) (generic_name)]";

/** The query. */
export const QUERY = `
(enum_member_declaration name: (_) @name) @definition.constant @case
(method_declaration returns: (_) @type name: (_) @name) @definition.method
(local_function_statement type: (_) @type name: (_) @name) @definition.function
(constructor_declaration name: (_) @name) @definition.constructor @implies
[(indexer_declaration type: (_) @type "this" @name value: (_)? @value) (operator_declaration type: (_) @type "operator" @name)
  (conversion_operator_declaration "operator" @name type: (_) @type) (destructor_declaration name: (_) @name)] @definition.method
(event_declaration type: (_) @type name: (_) @name) @definition.field
(property_declaration type: (_) @type name: (_) @name value: (_)? @value) @definition.field
(field_declaration (variable_declaration type: (_) @type (variable_declarator name: (_) @name))) @definition.field
(event_field_declaration (variable_declaration type: (_) @type (variable_declarator name: (_) @name))) @definition.field
(record_declaration (parameter_list (parameter type: (_) @type name: (_) @name) @definition.field))

[(compilation_unit) (class_declaration) (struct_declaration) (block) (method_declaration) (constructor_declaration)
  (local_function_statement) (lambda_expression) (anonymous_method_expression) (for_statement) (foreach_statement)
  (catch_clause) (using_statement) (switch_expression_arm) (property_declaration) (operator_declaration) (conversion_operator_declaration)
  (indexer_declaration) (delegate_declaration) (query_expression)] @scope
(_ parameters: (_ (parameter type: (_)? @type name: (_) @local)))
(class_declaration (parameter_list (parameter type: (_) @type name: (_) @local)))
(struct_declaration (parameter_list (parameter type: (_) @type name: (_) @local)))
(parameter_list type: (_) @type name: (_) @local)
(implicit_parameter) @local
(local_declaration_statement (variable_declaration type: (_) @type (variable_declarator name: (_) @local (_)? @value)))
(using_statement (variable_declaration type: (_) @type (variable_declarator name: (_) @local (_)? @value)))
(for_statement (variable_declaration type: (_) @type (variable_declarator name: (_) @local)))
(foreach_statement type: (_) @type left: (identifier) @local right: (_) @item)
(catch_declaration type: (_) @type name: (_) @local)
(declaration_pattern type: (_) @type name: (_) @local)
(declaration_expression type: (_) @type name: (_) @local)
(recursive_pattern type: (_)? @type name: (_) @local)
(tuple_pattern name: (_) @local)
(from_clause name: (_) @local . (_) @item)

[(identifier) (member_access_expression) (conditional_access_expression)] @use.reference
(_ type: ${NAMED} @use.type)
(method_declaration returns: ${NAMED} @use.type)
(base_list ${NAMED} @use.type)
(type_argument_list ${NAMED} @use.type)
(as_expression right: ${NAMED} @use.type)
(_ type: (generic_name . (identifier) @use.type))
(base_list (generic_name . (identifier) @use.type))
(invocation_expression function: [(identifier) (member_access_expression) (conditional_access_expression)] @use.name
  arguments: (_) @arguments) @use.call
(invocation_expression function: [(generic_name . (_) @use.name) (member_access_expression name: (generic_name . (_) @use.name))]
  arguments: (_) @arguments) @use.call
(object_creation_expression type: [(identifier) @use.call (qualified_name) @use.call (generic_name . (_) @use.call)]
  arguments: (_)? @arguments)
(implicit_object_creation_expression "new" @use.name (argument_list) @arguments) @use.call
(constructor_initializer ["base" "this"] @use.name (argument_list) @arguments) @use.call
(base_list [(identifier) @use.call (qualified_name) @use.call (generic_name . (_) @use.call)] . (argument_list) @arguments)
(primary_constructor_base_type type: [(identifier) @use.call (qualified_name) @use.call (generic_name . (_) @use.call)] (argument_list) @arguments)
[(element_access_expression) (binary_expression) (prefix_unary_expression) (foreach_statement) (subpattern) (with_initializer)] @implies
[(subpattern . (identifier) @ignore) (with_initializer . (identifier) @ignore)]
(attribute name: (_) @use.name) @use.call
[(using_directive) (type_parameter_list) (file_scoped_namespace_declaration)] @ignore
(namespace_declaration name: (_) @ignore)
(argument name: (_) @ignore)
(tuple_element name: (_) @ignore)

[(lambda_expression) (anonymous_method_expression)] @callback
(argument [(string_literal) (interpolated_string_expression) (binary_expression)] @url)`;
