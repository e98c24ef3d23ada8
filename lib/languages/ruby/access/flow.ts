// Ruby's control flow. `a.b` is a member, which is called if it turns out to be a method. A block is the last argument.
import * as rule from "../../../analysis/tree-sitter/flow.ts";
import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import { childrenOf, lineOf, partOf, partsOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import { block, cases, equalsAny, type Flow, NOTHING, operation } from "../../../model/flow.ts";

const declarations: rule.Declarations = { parameter: rule.parameterOf };

/** Statements, which may be followed by `rescue`. */
const body: rule.FlowRule = (node, read) => {
  const code = childrenOf(node).filter(({ type }) => type !== "rescue" && type !== "ensure");
  const catches = childrenOf(node, "rescue").map((clause) =>
    rule.caught(partOf(clause, "exceptions"), partOf(clause, "variable"), read(partOf(clause, "body")), read),
  );
  const statements = block(...code.map((each) => read(each)));
  return catches.length > 0 ? { kind: "try", body: statements, catches } : statements;
};

function closure(node: Node, read: rule.Read): Flow {
  const holder = node.type === "lambda" ? partOf(node, "body") : node;
  const code = rule.functionOf(node, read, declarations, partOf(holder, "body"));
  return { ...code, body: code.body ?? NOTHING };
}

const call: rule.FlowRule = (node, read) => {
  const callee = rule.member("receiver", "method")(node, read);
  const [list, given] = [partOf(node, "arguments"), partOf(node, "block")];
  const args = [...rule.each(list, read), ...(given ? [read(given)] : [])];
  if (callee.kind === "name" && /^(?:raise|fail)$/.test(callee.name))
    return { kind: "throw", value: args[0] ?? NOTHING, line: lineOf(node) };
  if (given && callee.kind === "name" && /^(?:lambda|proc)$/.test(callee.name)) return read(given);
  return list || given ? { kind: "call", callee, args } : callee;
};

function conditional(isNegated: boolean): rule.FlowRule {
  return (node, read) => {
    const [test, yes] = [read(partOf(node, "condition")), read(partOf(node, "consequence") ?? partOf(node, "body"))];
    return { kind: "if", test: isNegated ? operation("!", test) : test, yes, no: read(partOf(node, "alternative")) };
  };
}

/** The rules. */
export const flowRules: rule.FlowRules = {
  "method singleton_method block do_block lambda": closure,
  "class module singleton_class": (node, read) => rule.classOf(node, read, rule.each(partOf(node, "superclass"), read)),
  "body_statement block_body begin then else do parenthesized_statements": body,
  call,
  scope_resolution: rule.member("scope", "name"),
  element_reference: rule.index("object", 1),
  instance_variable: (node) => ({ kind: "get", of: rule.named(node, "this"), name: node.text, line: lineOf(node) }),
  "simple_symbol hash_key_symbol bare_string bare_symbol": (node) => rule.literal(node.text.replace(/^:/, ""), node),
  "delimited_symbol heredoc_body": rule.string,
  regex: (node) => ({ kind: "literal", value: textAt(node, 0), line: lineOf(node), isPattern: true }),
  "array hash string_array symbol_array left_assignment_list right_assignment_list": rule.list,
  pair: (node, read) => ({
    kind: "pair",
    key: read(partOf(node, "key")),
    value: partOf(node, "value") ? read(partOf(node, "value")) : rule.named(node, textAt(node, "key")),
  }),
  "splat_argument hash_splat_argument": rule.spread,
  operator_assignment: rule.assignment(),
  "if elsif if_modifier conditional": conditional(false),
  "unless unless_modifier": conditional(true),
  case(node, read) {
    const subject = partOf(node, "value");
    const armOf = (arm: Node): [Flow | undefined, Flow] => {
      const values = partsOf(arm, "pattern").map((each) => read(each));
      return [equalsAny(subject && read(subject), values), read(arm.type === "else" ? arm : partOf(arm, "body"))];
    };
    return cases(childrenOf(node, "when", "else").map(armOf));
  },
  "return next": rule.leaving("return"),
  rescue_modifier: (node, read) => ({
    kind: "try",
    body: read(partOf(node, "body")),
    catches: [{ types: [], body: read(partOf(node, "handler")) }],
  }),
};
