// A parsed file, and the few questions that every reader of swc's tree asks.

import type * as swc from "@swc/core";
import type { DefaultDecl, Expression, ModuleItem, Node, Pattern, Span } from "@swc/core";
import type { KnownFrameworks } from "../../model/modules.ts";

/** The nodes that a walk tells apart. */
export type AnyNode =
  | Expression
  | ModuleItem
  | Pattern
  | swc.Property
  | swc.TsType
  | swc.VariableDeclarator
  | swc.ComputedPropName
  | swc.Super
  | swc.Import
  | swc.JSXAttribute
  | swc.JSXExpressionContainer
  | swc.JSXText
  | swc.TsTypeAnnotation
  | swc.TsTypeParameterDeclaration
  | swc.TsTypeParameterInstantiation;

/** A parsed file. */
export interface Script {
  path: string;
  text: string;
  frameworks: KnownFrameworks;
  items: ModuleItem[];
  lineOf(node: { span: Span }): number;
  textOf(node: { span: Span }): string;
}

/** The expression inside parentheses, type assertions, `await` and `?.`. */
export function unwrap(node: Expression): Expression {
  switch (node.type) {
    case "ParenthesisExpression":
    case "TsAsExpression":
    case "TsConstAssertion":
    case "TsSatisfiesExpression":
    case "TsNonNullExpression":
    case "TsTypeAssertion":
    case "TsInstantiation":
      return unwrap(node.expression);
    case "AwaitExpression":
      return unwrap(node.argument);
    case "OptionalChainingExpression":
      return unwrap(node.base as Expression);
    default:
      return node;
  }
}

/** The text of a string literal, or of a template with nothing in it to fill. */
export function literalText(node: Expression | undefined): string | undefined {
  if (node?.type === "StringLiteral") return node.value;
  return node?.type === "TemplateLiteral" && node.expressions.length === 0 ? node.quasis[0]?.cooked : undefined;
}

/** The name that a property key or a member's `.name` or `["name"]` spells. */
export function keyName(key: Node): string | undefined {
  const { type, value } = key as { type: string; value?: unknown };
  if (type === "Identifier") return value as string;
  if (type === "Computed") return literalText((key as swc.ComputedPropName).expression);
  if (type === "PrivateName") return `#${String(value)}`;
  return value === undefined ? undefined : String(value);
}

/** `a.b.c` for a chain of plain members, with `import.meta` and `this` as heads too. */
export function dottedName(node: Node): string | undefined {
  const inner = unwrap(node as Expression);
  if (inner.type === "Identifier") return inner.value;
  if (inner.type === "MetaProperty") return inner.kind;
  if (inner.type === "ThisExpression") return "this";
  if (inner.type !== "MemberExpression") return undefined;
  const head = dottedName(inner.object);
  const key = keyName(inner.property);
  return head === undefined || key === undefined ? undefined : `${head}.${key}`;
}

/** The identifier that a chain of members and calls starts from. */
export function rootName(node: Node): string | undefined {
  const inner = unwrap(node as Expression);
  if (inner.type === "MemberExpression") return rootName(inner.object);
  if (inner.type === "CallExpression" || inner.type === "NewExpression") return rootName(inner.callee);
  return inner.type === "Identifier" ? inner.value : undefined;
}

/** The identifiers that a pattern binds. */
export function boundNames(pattern: Pattern | null | undefined): { value: string; span: Span }[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern];
    case "AssignmentPattern":
      return boundNames(pattern.left);
    case "RestElement":
      return boundNames(pattern.argument);
    case "ArrayPattern":
      return pattern.elements.flatMap(boundNames);
    case "ObjectPattern":
      return pattern.properties.flatMap((property) => {
        if (property.type === "AssignmentPatternProperty") return [property.key];
        return boundNames(property.type === "RestElement" ? property : property.value);
      });
    default:
      return [];
  }
}

/** What `export` or `export default` declares, or else the statement itself. */
export function declarationIn(item: ModuleItem): ModuleItem | DefaultDecl {
  if (item.type === "ExportDeclaration") return item.declaration;
  return item.type === "ExportDefaultDeclaration" ? item.decl : item;
}

/** Whether a JSX tag names an element of the platform, such as `div`, and no variable. */
export function isPlainElement(tag: string): boolean {
  const first = tag.charCodeAt(0);
  return first >= 97 && first <= 122;
}

/** Every node, types included, parents first. It is for the few files that need a closer look than the scan takes. */
export function nodesOf(items: readonly Node[]): AnyNode[] {
  const objects: object[] = [...items];
  for (const object of objects) {
    for (const key in object) {
      const child: unknown = object[key as keyof typeof object];
      if (typeof child === "object" && child !== null && key !== "span") objects.push(child);
    }
  }
  return objects.filter((object) => "type" in object) as AnyNode[];
}

/** The name of an identifier, or of a member. */
export function lastName(node: Expression): string | undefined {
  if (node.type === "MemberExpression") return keyName(node.property);
  return node.type === "Identifier" ? node.value : undefined;
}

/** The specifier, if the expression is `require("x")` or `import("x")`. */
export function inlineSpecifier(node: Expression): string | undefined {
  if (node.type !== "CallExpression") return undefined;
  const loads = node.callee.type === "Import" || (node.callee.type === "Identifier" && node.callee.value === "require");
  return loads ? literalText(node.arguments[0]?.expression) : undefined;
}

/** The pattern of a parameter, without what wraps it in a declaration or a constructor. */
export function patternOf(param: swc.Param | swc.TsParameterProperty | Pattern): Pattern {
  return param.type === "Parameter" ? param.pat : param.type === "TsParameterProperty" ? param.param : param;
}

/** The name of a function's first parameter. */
export function firstParameter(node: Node | undefined): string | undefined {
  const [first] = (node as Partial<swc.Fn> | undefined)?.params ?? [];
  return first && boundNames(patternOf(first))[0]?.value;
}

/** The key of an identifier's binding. swc numbers the scopes, so a name and its number are one binding. */
export function bindingOf({ value, ctxt }: { value?: unknown; ctxt?: number }): string {
  return `${value} ${ctxt}`;
}
