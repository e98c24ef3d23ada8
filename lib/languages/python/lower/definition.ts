// Lowers Python's functions and classes.
import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import type { Lowerer, Rule } from "../../../analysis/tree-sitter/lower.ts";
import { childOf, childrenOf, lineOf, type Part, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import { compact } from "../../../model/facts.ts";
import type { ClassCode, Expr, MemberCode, Stmt } from "../../../model/program.ts";
import { callsNamed } from "../calls.ts";
import { DECORATE, type Placed, type PythonFunction, YIELDED } from "../code.ts";
import { assignmentOf, definitionOf, givenTo, lastNameOf, literalOf, parameterName, statementsOf } from "../nodes.ts";

const NOT_ALLOWED = /\b405\b|(?:Method|Response)NotAllowed|method_not_allowed/i;

/** The expressions of a decorated definition's decorators. */
export function decoratorsOn(node: Node): Node[] {
  return childrenOf(node, "decorator").flatMap((each) => partOf(each, 0) ?? []);
}

/** What a body says of the HTTP methods that it does not serve. */
function refusalsIn(body: Part): Pick<PythonFunction, "refuses" | "allows"> {
  if (!body || !NOT_ALLOWED.test(body.text)) return {};
  const statements = childrenOf(body).map((each) => (each.type === "expression_statement" && partOf(each, 0)) || each);
  const first = statements.find(({ type }) => type !== "string");
  const answers = /^(?:call|return_statement|raise_statement)$/.test(first?.type ?? "");
  const says = first?.descendantsOfType(["identifier", "integer"]).some(({ text }) => NOT_ALLOWED.test(text));
  if (answers && says && !first?.descendantsOfType(["conditional_expression", "boolean_operator"]).length)
    return { refuses: true };
  const refusals = body.descendantsOfType("call").filter((each) => lastNameOf(each) === "HttpResponseNotAllowed");
  const allows = refusals.flatMap((each) => each.descendantsOfType("string").flatMap((word) => literalOf(word) ?? []));
  return { allows: [...new Set(allows)].filter((method) => /^[A-Z]{3,7}$/.test(method)) };
}

/** `user: Annotated[User, Depends(f)]` and `user=Depends(f)`, and `user: CurrentUser`, which may be an alias of one. */
function markersOf(parameters: readonly Node[]): Node[] {
  const asks = (node: Node): boolean =>
    callsNamed(node, (callee) => /Depends$|(?:^|\.)Security$/.test(callee)).length > 0;
  return parameters
    .flatMap((each) => [partOf(partOf(each, "type"), 0) ?? [], partOf(each, "value") ?? []].flat())
    .filter((node) => asks(node) || (node.type !== "call" && /^[A-Z]/.test(lastNameOf(node))));
}

function yields(node: Node): boolean {
  return (
    node.type === "yield" ||
    (!node.type.endsWith("_definition") && /\byield\b/.test(node.text) && childrenOf(node).some(yields))
  );
}

/** A function, a method or a lambda. */
export function lowerFunction(node: Node, decorators: readonly Node[], lower: Lowerer): PythonFunction {
  const parameters = childrenOf(partOf(node, "parameters")).filter(({ type }) => !type.endsWith("_separator"));
  const written = partOf(node, "body");
  const code = lower.fn(node, {
    params: parameters.map((each) => [
      parameterName(each),
      /[\w.]+/.exec(textAt(each, "type"))?.[0],
      partOf(each, "value"),
      each,
    ]),
    hasReceiver: lower.whole && /^(?:self|cls)\b/.test(parameters[0]?.text ?? ""),
    body: written,
  });
  if (lower.whole) return code;
  if (written && code.body && yields(written))
    code.body = [["let", YIELDED, ["list", []]], ...code.body, ["return", ["id", YIELDED]]];
  const placed = (nodes: readonly Node[]): Placed[] => nodes.map((each) => [lineOf(each), lower.expr(each)]);
  return {
    ...code,
    ...compact({ decorators: placed(decorators), markers: placed(markersOf(parameters)), ...refusalsIn(written) }),
  };
}

function membersIn(statement: Node, lower: Lowerer): MemberCode[] {
  const node = definitionOf(statement);
  const [name, line] = [textAt(node, "name"), lineOf(node)];
  if (node.type === "class_definition") return [{ name, line, value: lowerDefined(statement, lower) }];
  if (node.type === "assignment") {
    const { targets, value } = assignmentOf(node);
    const type = textAt(node, "type").replace(/#.*/g, "").replace(/\s+/g, " ");
    return targets.map(({ text }) => ({
      name: text,
      line,
      ...compact({ type }),
      ...(value && { value: lower.expr(value) }),
    }));
  }
  const names = decoratorsOn(statement).map(lastNameOf);
  // A view's own `as_view` only wraps the framework's, which is the one that shows the view's class.
  if (
    node.type !== "function_definition" ||
    name === "as_view" ||
    names.includes("setter") ||
    names.includes("deleter")
  )
    return [];
  const kind = names.some((each) => /property|declared_attr|^directive$/.test(each)) ? "getter" : "method";
  return [
    {
      name,
      line,
      value: lowerDefined(statement, lower),
      kind,
      ...(names.includes("staticmethod") && { static: true }),
    },
  ];
}

function lowerDefined(statement: Node, lower: Lowerer): Expr {
  const [node, decorators] = [definitionOf(statement), decoratorsOn(statement)];
  if (node.type !== "class_definition") return ["fn", lowerFunction(node, decorators, lower)];
  const code: ClassCode = {
    name: textAt(node, "name"),
    line: lineOf(node),
    // `Repository[User]` is `Repository`.
    bases: lower.args(givenTo(node).map((base) => (base.type === "subscript" && partOf(base, "value")) || base)),
    decorators: decorators.map((each) => lower.expr(each)),
    members: statementsOf(partOf(node, "body")).flatMap((each) => membersIn(each, lower)),
  };
  return ["class", code];
}

/** Binds a function or class to its name, after its decorators have seen it. What they return is not used. */
export const lowerDefinition: Rule<Stmt[]> = (statement, lower) => {
  const node = definitionOf(statement);
  const [name, value] = [textAt(node, "name"), lowerDefined(statement, lower)];
  const hasDecoratedMember = node.type === "class_definition" && childOf(partOf(node, "body"), "decorated_definition");
  if (statement.type !== "decorated_definition" && !hasDecoratedMember) return [["let", name, value]];
  // Decorators are evaluated before the name is bound, which matters to `@items.get("/") def items()`.
  return [["let", name, ["call", ["id", DECORATE], [value, name], lineOf(node)]]];
};
