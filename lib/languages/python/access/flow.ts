// Python's control flow.
import * as rule from "../../../analysis/tree-sitter/flow.ts";
import { childOf, childrenOf, lineOf, partOf, partsOf } from "../../../analysis/tree-sitter/nodes.ts";
import { block, cases, equalsAny, type Flow, nameOf, OPAQUE, operation } from "../../../model/flow.ts";

const declarations: rule.Declarations = {
  parameter(node, read) {
    if (node.type.endsWith("_separator")) return [];
    const target = partOf(node, "name") ?? partOf(node, 0) ?? node;
    const parameter = rule.parameterOf(node, read, () => (target.type.includes("splat") ? partOf(target, 0) : target));
    return { ...parameter, isRest: parameter.isRest || target.type.includes("splat") };
  },
};

const method: rule.FlowRule = (node, read) => {
  const code = rule.functionOf(node, read, declarations);
  const receiver = nameOf(code.parameters[0]?.target);
  return /^(?:self|cls)$/.test(receiver) ? { ...code, receiver, parameters: code.parameters.slice(1) } : code;
};

/** The rules. */
export const flowRules: rule.FlowRules = {
  "function_definition lambda": method,
  class_definition: (node, read) => rule.classOf(node, read, rule.each(partOf(node, "superclasses"), read)),
  decorated_definition(node, read) {
    const [definition, decorators] = [read(partOf(node, "definition")), rule.each(node, read, "decorator")];
    return definition.kind === "function" || definition.kind === "class" ? { ...definition, decorators } : definition;
  },
  attribute: rule.member("object", "attribute"),
  subscript(node, read) {
    const callee: Flow = { kind: "get", of: read(partOf(node, "value")), name: "[]", line: lineOf(node) };
    return { kind: "call", callee, args: partsOf(node, "subscript").map((each) => read(each)) };
  },
  generic_type: rule.generic(0, 1),
  call(node, read) {
    const [callee, args] = [read(partOf(node, "function")), partOf(node, "arguments")];
    if (callee.kind === "name" && callee.name === "super") return callee;
    return { kind: "call", callee, args: args?.type === "argument_list" ? rule.each(args, read) : [read(args)] };
  },
  keyword_argument: rule.keyword("name", "value"),
  "list_splat dictionary_splat": rule.spread,
  "list tuple set dictionary expression_list pattern_list tuple_pattern list_pattern": rule.list,
  pair: rule.entry,
  interpolation: rule.inner("expression"),
  concatenated_string: (node, read) => operation("+", ...rule.each(node, read)),
  binary_operator: rule.binary,
  comparison_operator: (node, read) =>
    rule.operated(node.childForFieldName("operators")?.text.replace(/\s+/, " ") ?? "", ...rule.each(node, read)),
  conditional_expression(node, read) {
    const [yes = OPAQUE, test = OPAQUE, no = OPAQUE] = rule.each(node, read);
    return { kind: "if", test, yes, no };
  },
  named_expression: rule.assignment("name", "value"),
  as_pattern: rule.assignment("alias", 0),
  with_statement: rule.statements,
  for_statement: rule.loop("left", "right"),
  // `any(… for item in items)` is read as `any(items.map(item => …))`.
  "generator_expression list_comprehension"(node, read) {
    const clause = childOf(node, "for_in_clause");
    const [line, parameters] = [lineOf(node), [{ target: read(partOf(clause, "left")) }]];
    const body: Flow = { kind: "return", value: read(partOf(node, "body")), line };
    const callee: Flow = { kind: "get", of: read(partOf(clause, "right")), name: "map", line };
    return { kind: "call", callee, args: [{ kind: "function", line, parameters, decorators: [], body }] };
  },
  // A dependency yields its value, and what follows runs after the answer.
  yield: rule.leaving("return"),
  assert_statement: (node, read) =>
    cases([[operation("!", read(partOf(node, 0))), { kind: "throw", value: OPAQUE, line: lineOf(node) }]]),
  try_statement: rule.attempt("except_clause", (clause, read) => {
    const first = childrenOf(clause).length > 1 ? partOf(clause, 0) : undefined;
    const types = first?.type === "as_pattern" ? partOf(first, 0) : first;
    return rule.caught(types, partOf(first, "alias") ?? partOf(clause, "alias"), read(partOf(clause, -1)), read);
  }),
  match_statement: (node, read) =>
    cases(
      childrenOf(partOf(node, "body")).map((arm) => [
        partOf(arm, 0)?.text === "_" ? undefined : equalsAny(read(partOf(node, "subject")), [read(partOf(arm, 0))]),
        block(read(partOf(arm, "consequence"))),
      ]),
    ),
};
