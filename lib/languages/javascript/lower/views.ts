// Reduces what a client's router is given: JSX elements, and objects that tie a path to a view.
import type {
  JSXAttributeOrSpread,
  JSXElement,
  JSXElementChild,
  JSXElementName,
  JSXFragment,
  TemplateLiteral,
} from "@swc/core";
import type { Entry, Expr } from "../../../model/program.ts";
import { JSX_PACKAGE } from "../names.ts";
import { literalText } from "../syntax.ts";
import { type Lowering, lower } from "./expression.ts";

function lowerTag(name: JSXElementName): Expr {
  if (name.type === "JSXMemberExpression") return ["get", lowerTag(name.object), name.property.value];
  return name.type === "Identifier" ? ["id", name.value] : null;
}

function lowerChild(file: Lowering, child: JSXElementChild): Expr[] {
  if (child.type === "JSXText") return [];
  if (child.type === "JSXElement" || child.type === "JSXFragment") return [lowerElement(file, child)];
  return child.expression.type === "JSXEmptyExpression" ? [] : [lower(file, child.expression)];
}

function lowerAttribute(file: Lowering, attribute: JSXAttributeOrSpread): Entry[] {
  if (attribute.type === "SpreadElement") return [[lower(file, attribute.arguments)]];
  const { name, value } = attribute;
  if (name.type !== "Identifier" || /^(?:on[A-Z]|className$|style$|sx$)/.test(name.value)) return [];
  const given = value?.type === "JSXExpressionContainer" ? value.expression : value;
  return [[name.value, given ? lower(file, given) : true]];
}

/** A component's element is a call with its tag and its props. A fragment or an HTML element is just its children. */
export function lowerElement(file: Lowering, node: JSXElement | JSXFragment): Expr {
  const children = node.children.flatMap((child) => lowerChild(file, child));
  if (node.type === "JSXFragment") return ["list", children];
  const { name, attributes } = node.opening;
  if (name.type === "Identifier" && /^[a-z]/.test(name.value)) return ["list", children];
  const props = attributes.flatMap((attribute) => lowerAttribute(file, attribute));
  if (children.length > 0) props.push(["children", ["list", children]]);
  return ["call", ["import", JSX_PACKAGE], [lowerTag(name), ["object", props]], file.source.lineOf(node)];
}

/** A message of Angular's `$localize`, less its `:description:`. A translation may replace it. */
export function lowerMessage(template: TemplateLiteral): Expr {
  const message = literalText(template)?.replace(/^:[^:]*:/, "");
  return message === undefined ? null : ["call", ["id", "%replaceable"], [message], 0];
}
