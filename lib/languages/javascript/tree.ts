// swc's syntax tree as one loose type. The walk meets every kind of node, and swc's own types differ from what it returns.
import type { Expression, Span } from "@swc/core";
import { inlineSpecifier, keyName, literalText, unwrap } from "./syntax.ts";

type Child =
  | "alternate"
  | "argument"
  | "base"
  | "callee"
  | "consequent"
  | "constraint"
  | "decl"
  | "declaration"
  | "elemType"
  | "exported"
  | "exprName"
  | "expression"
  | "function"
  | "id"
  | "identifier"
  | "imported"
  | "indexType"
  | "init"
  | "key"
  | "left"
  | "local"
  | "moduleRef"
  | "name"
  | "obj"
  | "object"
  | "objectType"
  | "opening"
  | "orig"
  | "param"
  | "pat"
  | "property"
  | "qualifier"
  | "returnType"
  | "right"
  | "source"
  | "superClass"
  | "superTypeParams"
  | "tag"
  | "template"
  | "test"
  | "thisParam"
  | "trueType"
  | "falseType"
  | "ty"
  | "typeAnn"
  | "typeAnnotation"
  | "typeArguments"
  | "typeName"
  | "typeParameters"
  | "typeParams";

type Children =
  | "arguments"
  | "attributes"
  | "children"
  | "declarations"
  | "decls"
  | "decorators"
  | "elemTypes"
  | "elements"
  | "expressions"
  | "extends"
  | "implements"
  | "members"
  | "parameters"
  | "params"
  | "properties"
  | "quasis"
  | "specifiers"
  | "types";

/** Any node. Which fields it has depends on its `type`. */
export interface Tree extends Partial<Record<Child, Tree>>, Partial<Record<Children, Tree[]>> {
  type: string;
  span: Span;
  /** An identifier's scope, which swc resolves: a name and its scope are one binding. */
  ctxt?: number;
  value?: string | Tree;
  body?: Tree | Tree[];
  cooked?: string;
  kind?: string;
  operator?: string;
  accessibility?: string;
  spread?: Span;
  computed?: boolean;
  optional?: boolean;
  isOptional?: boolean;
  isStatic?: boolean;
  isAbstract?: boolean;
  typeOnly?: boolean;
  declare?: boolean;
}

/** The expression inside parentheses, type assertions, `await` and `?.`. */
export function inner(node: Tree): Tree {
  return unwrap(node as unknown as Expression) as unknown as Tree;
}

/** The name that an identifier, a key or a member's property spells. */
export function nameOf(node: Tree | undefined): string | undefined {
  return node ? keyName(node) : undefined;
}

/** The text of a string literal. */
export function stringOf(node: Tree | undefined): string | undefined {
  return literalText(node as unknown as Expression);
}

/** A property's or a field's initialiser. */
export function initialiserOf({ value }: Tree): Tree | undefined {
  return (typeof value === "object" && value) || undefined;
}

/** The members of a class or an interface, or the statements of a namespace. */
export function bodyOf({ body }: Tree): Tree[] {
  return Array.isArray(body) ? body : body ? bodyOf(body) : [];
}

/** What a spread or a rest element holds. */
export function spreadOf(node: Tree): Tree {
  return node.arguments as unknown as Tree;
}

/** Whether a node is a function expression. */
export function isFunction(node: Tree | undefined): boolean {
  return node?.type === "ArrowFunctionExpression" || node?.type === "FunctionExpression";
}

/** How a test gets a module that it has mocked. */
const LOADS_ACTUAL = /^(?:import|require)Actual$/;

/** The specifier of `require("x")`, `import("x")` or `vi.importActual("x")`. */
export function loadedBy(node: Tree): string | undefined {
  const isActual = node.type === "CallExpression" && LOADS_ACTUAL.test(nameOf(node.callee?.property) ?? "");
  return isActual ? stringOf(node.arguments?.[0]?.expression) : inlineSpecifier(node as unknown as Expression);
}
