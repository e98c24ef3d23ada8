import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import { childrenOf, type Part, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import type { Declaration } from "../../../analysis/tree-sitter/symbols/outline.ts";
import { templateOf } from "../../../analysis/tree-sitter/symbols/urls.ts";

/** The last name in `name` or `a.b.name`, called or not; "" for any other node. */
export function lastNameOf(node: Part): string {
  if (node?.type === "call") return lastNameOf(partOf(node, "function"));
  return node?.type === "identifier" ? node.text : textAt(node, "attribute");
}

/** The arguments of a call, or the bases of a class. */
export function givenTo(node: Part): Node[] {
  const list = partOf(node, "arguments") ?? partOf(node, "superclasses");
  return list?.type === "generator_expression" ? [list] : childrenOf(list);
}

/** A call's argument that is given by keyword or at a position. */
export function argumentAt(call: Part, keyword: string, position = -1): Node | undefined {
  const all = givenTo(call);
  const named = all.find((each) => each.type === "keyword_argument" && textAt(each, "name") === keyword);
  return partOf(named, "value") ?? (all[position]?.type === "keyword_argument" ? undefined : all[position]);
}

/** The text of a string, with a hole for each part that is computed; "" for any other node. */
export function textIn(node: Part): string {
  return node?.type.endsWith("string") ? templateOf(node) : "";
}

/** The expressions of a definition's decorators. */
export function decoratorsOf({ match }: Declaration): Node[] {
  return childrenOf(match.whole, "decorator").flatMap((each) => partOf(each, 0) ?? []);
}

/** The last names of a definition's decorators. */
export function decoratorNames(declaration: Declaration): string[] {
  return decoratorsOf(declaration).map(lastNameOf);
}

/** A parameter's name, with its stars. */
export function parameterName(node: Node): string {
  return node.type.endsWith("_parameter") ? textAt(node, 0) : node.text;
}
