// Rust's control flow. `Some(x)` and `Ok(x)` are `x`, `None` is null, and `Err(e)` is an error.
import * as rule from "../../../analysis/tree-sitter/flow.ts";
import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import { childOf, childrenOf, lineOf, type Part, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import { block, cases, type Flow, NOTHING, nameOf, OPAQUE, operation } from "../../../model/flow.ts";

function attributesOf(node: Node, read: rule.Read): Flow[] {
  const before = node.previousNamedSibling;
  if (!before || !/^attribute_item$|comment$/.test(before.type)) return [];
  return [...attributesOf(before, read), ...rule.each(before, read, "attribute")];
}

const declarations: rule.Declarations = {
  parameter: (node, read) => (node.type === "self_parameter" ? [] : rule.parameterOf(node, read, "pattern")),
  decorators: attributesOf,
};

/** Whether a subject fits a pattern, whose variables are then set. */
function fits(subject: Flow, pattern: Part, read: rule.Read): Flow {
  if (!pattern) return OPAQUE;
  const [always, nothing] = [rule.literal(true, pattern), rule.literal(null, pattern)];
  const variant = pattern.type === "tuple_struct_pattern" ? textAt(pattern, "type") : pattern.text;
  const failed = operation("failed", subject);
  const within = (): Flow => fits(subject, childrenOf(pattern)[1], read);
  if (variant === "None") return operation("==", subject, nothing);
  if (variant === "Some") return operation("&&", operation("!=", subject, nothing), within());
  if (variant === "Ok") return operation("&&", operation("!", failed), within());
  if (variant === "Err") return operation("&&", failed, within());
  if (/^[a-z_]\w*$/.test(variant) && pattern.type !== "boolean_literal")
    return block({ kind: "set", target: rule.named(pattern), value: subject, declares: true }, always);
  if (pattern.type.endsWith("literal")) return operation("==", subject, read(pattern));
  return block(
    { kind: "set", target: read(pattern), value: subject, declares: true },
    operation("instanceof", subject),
  );
}

/** The value is worked out once, under a name that no code has. */
function matching(node: Node, read: rule.Read, test: (subject: Flow) => Flow): Flow {
  const subject = rule.named(node, `%${node.startIndex}`);
  return block({ kind: "set", target: subject, value: read(partOf(node, "value")), declares: true }, test(subject));
}

/** A macro's arguments are only tokens. */
const macro: rule.FlowRule = (node, read) => {
  const callee = read(partOf(node, 0));
  const made: Flow = { kind: "call", callee, args: rule.each(childOf(node, "token_tree"), read) };
  if (!/^(?:bail|err|panic|unreachable|todo|unimplemented)$/.test(nameOf(callee))) return made;
  return { kind: "throw", value: made, line: lineOf(node) };
};

/** The rules. */
export const flowRules: rule.FlowRules = {
  "function_item function_signature_item closure_expression": (node, read) => rule.functionOf(node, read, declarations),
  impl_item: (node, read) => rule.classOf(node, read, [read(partOf(node, "trait"))], [], "type"),
  identifier: (node) => (node.text === "None" ? rule.literal(null, node) : rule.named(node)),
  unit_expression: () => NOTHING,
  field_expression: rule.member("value", "field"),
  "scoped_identifier scoped_type_identifier": rule.member("path", "name"),
  generic_function: rule.generic("function", "type_arguments"),
  "generic_type generic_type_with_turbofish": rule.generic("type", "type_arguments"),
  "reference_expression type_cast_expression": rule.inner("value"),
  "reference_type mut_pattern tuple_struct_pattern": rule.inner(-1),
  index_expression: rule.index(0, 1),
  call_expression(node, read) {
    const made = rule.call(rule.inner("function"))(node, read);
    const isWrapper =
      made.kind === "call" && /^(?:Some|Ok|(?:Box|Arc|Rc)::(?:pin|new)|ready)$/.test(textAt(node, "function"));
    return isWrapper ? (made.args[0] ?? NOTHING) : made;
  },
  "macro_invocation attribute": macro,
  attribute_item: rule.ignored,
  "tuple_expression array_expression tuple_pattern": rule.list,
  struct_expression: rule.call(rule.inner("name"), "body"),
  field_initializer: rule.keyword("field", "value"),
  struct_pattern: (node) => ({
    kind: "list",
    items: childrenOf(node, "field_pattern").map((each) => ({
      kind: "pair",
      key: rule.literal(textAt(each, "name"), each),
      value: rule.named(each, textAt(each, -1)),
    })),
  }),
  "const_item static_item": rule.assignment("name", "value", true),
  let_declaration(node, read) {
    const otherwise = partOf(node, "alternative");
    if (!otherwise) return rule.assignment("pattern", "value", true)(node, read);
    return matching(node, read, (subject) =>
      cases([[operation("!", fits(subject, partOf(node, "pattern"), read)), read(otherwise)]]),
    );
  },
  let_condition: (node, read) => matching(node, read, (subject) => fits(subject, partOf(node, "pattern"), read)),
  let_chain: (node, read) => rule.each(node, read).reduce((left, right) => operation("&&", left, right)),
  match_expression: (node, read) =>
    matching(node, read, (subject) => {
      const arms = childrenOf(partOf(node, "body"), "match_arm");
      const armOf = (arm: Node, at: number): [Flow | undefined, Flow] => {
        const [pattern, value] = [partOf(arm, "pattern"), read(partOf(arm, "value"))];
        const [fitting, guard] = [fits(subject, partOf(pattern, 0), read), partOf(pattern, "condition")];
        // A match is exhaustive, so its last arm takes all that is left.
        if (at === arms.length - 1) return [undefined, block(fitting, value)];
        return [guard ? operation("&&", fitting, read(guard)) : fitting, value];
      };
      return cases(arms.map(armOf));
    }),
  try_expression: (node, read) => operation("?", read(partOf(node, 0))),
  for_expression: rule.loop("pattern", "value"),
};
