// Walks a syntax tree, and notes each use of a name.

import { bounded, itemOf } from "../../../analysis/extract/terms.ts";
import { byName } from "../../../base/by-name.ts";
import { type Term, UNKNOWN } from "../../../model/symbols.ts";
import { bindingOf } from "../syntax.ts";
import { initialiserOf, inner, isFunction, loadedBy, nameOf, type Tree } from "../tree.ts";
import { assignField, visitClass } from "./classes.ts";
import { bind, expectArguments, type FunctionRole, visitFunction } from "./functions.ts";
import { argumentsIn } from "./parameters.ts";
import { notePrismaUses } from "./prisma.ts";
import type { Place, Reader } from "./reader.ts";
import { noteRequest, noteUrl } from "./requests.ts";
import { termOf } from "./terms.ts";
import { declareNested, defineMethodsIn } from "./variables.ts";
import { visitType } from "./walk-types.ts";

/**
 * What the code around an expression does with it. It is a `qualifier` before a dot, and `consumed` where a variable
 * takes it, whose own uses then count.
 */
type Role = "call" | "qualifier" | "consumed" | undefined;

type Visitor = (reader: Reader, node: Tree, place: Place, role: Role) => unknown;

type Walkable = Tree | undefined | readonly (Tree | undefined)[];

function visitChildren(reader: Reader, node: Tree, place: Place): void {
  for (const key in node) {
    const child = (node as unknown as Record<string, unknown>)[key];
    if (typeof child === "object" && key !== "span") visit(reader, child as Tree, place);
  }
}

/** Walks what a function returns. The methods of an object that a named function returns are definitions. */
export function visitReturned(reader: Reader, value: Tree, place: Place): void {
  if (place.isNamed) defineMethodsIn(reader, value, place, UNKNOWN);
  visit(reader, value, place);
  place.returns?.push(() => termOf(reader, value));
}

function visitClosure(reader: Reader, node: Tree, place: Place, role?: FunctionRole): void {
  const result = visitFunction(reader, node.function ?? node, place, role);
  if (node.identifier) reader.local(node.identifier);
  reader.known.set(node, node.type === "GetterProperty" ? result : () => ["function", bounded(result())]);
}

function visitCall(reader: Reader, node: Tree, place: Place, role: Role): void {
  const callee = node.callee ?? node;
  const method = nameOf(inner(callee).property);
  const receiver = inner(callee).object;
  if (loadedBy(node) !== undefined) {
    if (role === undefined || role === "call") reader.use(node, role ?? "reference", place);
    return;
  }
  // `f.call(…)` is a call of `f` if that is a function, and of a method of that name if it is not.
  if (receiver && (method === "call" || method === "apply")) reader.use(receiver, "reference", place);
  visit(reader, callee, place, "call");
  const last = reader.pending.at(-1);
  if (last?.node === inner(callee) && last.use === "call") last.arguments = argumentsIn(node);
  visit(reader, node.typeArguments, place);
  noteRequest(reader, node);
  notePrismaUses(reader, node, place);
  expectArguments(reader, node);
  for (const [at, { expression }] of (node.arguments ?? []).entries()) {
    const given = (position: number): Term => {
      if (method === "then" && at + position === 0) return termOf(reader, receiver);
      const called = termOf(reader, callee);
      return typeof called === "number" ? UNKNOWN : ["parameter", called, at, position];
    };
    if (expression && isFunction(expression)) visitClosure(reader, expression, place, { parameter: given });
    else visit(reader, expression, place);
  }
}

/** Whether a node is `this`, or the name of the class around it. */
function isSelf(reader: Reader, node: Tree | undefined, { home }: Place): boolean {
  if (node?.type !== "Identifier") return node?.type === "ThisExpression";
  return node.value === reader.definitions[home ?? -1]?.name;
}

function visitAssignment(reader: Reader, { left, right, operator }: Tree, place: Place): void {
  const value = (): Term => termOf(reader, right);
  visit(reader, right, place);
  if (!left) return;
  if (left.type.endsWith("Pattern")) bind(reader, left, value, place);
  else visit(reader, left, place);
  if (!/^(?:\?\?|\|\|)?=$/.test(operator ?? "")) return;
  if (left.type === "Identifier" && left.value !== "exports") reader.local(left).assigned.push(value);
  else if (left.property && isSelf(reader, left.object, place)) assignField(reader, left.property, value, place);
}

/** Notes the classes that a condition shows its variables to have, within the code that it guards. */
function narrow(reader: Reader, test: Tree | undefined, within: Tree | undefined): void {
  const { operator, left, right } = test ? inner(test) : ({} as Tree);
  if (operator === "&&") for (const part of [left, right]) narrow(reader, part, within);
  if (operator !== "instanceof" || left?.type !== "Identifier" || !right || !within) return;
  const key = bindingOf(left);
  reader.narrowed.set(key, [...(reader.narrowed.get(key) ?? []), { within, type: right }]);
}

function visitLoop(reader: Reader, node: Tree, place: Place): void {
  const { left, right } = node;
  const item = (): Term => (node.type === "ForOfStatement" ? itemOf(termOf(reader, right)) : UNKNOWN);
  bind(reader, left?.declarations?.[0]?.id ?? left, item, place);
  visit(reader, [right, node.body as Tree], place);
}

function visitMember(reader: Reader, node: Tree, place: Place, role: Role): void {
  const isNamed = nameOf(node.property) !== undefined;
  visit(reader, node.object ?? node.obj, place, isNamed ? "qualifier" : undefined);
  if (isNamed) visitName(reader, node, place, role);
  else visit(reader, node.property, place);
}

function visitName(reader: Reader, node: Tree, place: Place, role: Role): void {
  reader.use(node, role === "call" ? "call" : "reference", place, role === "qualifier");
}

/** Walks a function or a property, unless it has been read as a definition. */
function visitUnnamed(reader: Reader, node: Tree, place: Place): void {
  if (node.key?.type === "Computed") visit(reader, node.key, place);
  if (reader.known.has(node)) return;
  if (node.type === "KeyValueProperty") visit(reader, initialiserOf(node), place);
  else visitClosure(reader, node, place);
}

/** By the types of node, those that need more than a walk of their children. */
const VISITORS = byName<Visitor>({
  Identifier: visitName,
  "MemberExpression JSXMemberExpression SuperPropExpression": visitMember,
  "CallExpression NewExpression": visitCall,
  "KeyValueProperty MethodProperty GetterProperty SetterProperty ArrowFunctionExpression FunctionExpression":
    visitUnnamed,
  ClassExpression: (reader, node, place) => visitClass(reader, node, place),
  "FunctionDeclaration ClassDeclaration VariableDeclaration UsingDeclaration": declareNested,
  "TsInterfaceDeclaration TsTypeAliasDeclaration TsEnumDeclaration TsModuleDeclaration": declareNested,
  ReturnStatement: (reader, { argument }, place) => argument && visitReturned(reader, argument, place),
  AssignmentExpression: visitAssignment,
  "ForOfStatement ForInStatement": visitLoop,
  ThisExpression: (reader, node, place) => reader.known.set(node, () => place.self),
  Super(reader, node, place, role) {
    reader.known.set(node, () => (place.home === undefined ? UNKNOWN : ["super", place.home]));
    if (role === "call") reader.use(node, role, place);
  },
  Decorator: (reader, { expression }, place) =>
    visit(reader, expression, place, expression?.callee ? undefined : "call"),
  TaggedTemplateExpression(reader, { tag, template }, place) {
    visit(reader, tag, place, "call");
    visit(reader, template?.expressions, place);
  },
  JSXOpeningElement(reader, { name, typeArguments, attributes = [] }, place) {
    if (!/^[a-z]/.test(nameOf(name) ?? "")) visit(reader, name, place, "call");
    visit(reader, [typeArguments, ...attributes], place);
  },
  JSXAttribute: (reader, node, place) => visit(reader, initialiserOf(node), place),
  CatchClause(reader, { param, body }, place) {
    bind(reader, param, undefined, place);
    visit(reader, body, place);
  },
  "IfStatement ConditionalExpression"(reader, node, place) {
    narrow(reader, node.test, node.consequent);
    visitChildren(reader, node, place);
  },
  BinaryExpression(reader, node, place) {
    if (node.operator === "&&") narrow(reader, node.left, node.right);
    if (node.operator === "+") noteUrl(reader, node);
    visitChildren(reader, node, place);
  },
  "StringLiteral TemplateLiteral"(reader, node, place) {
    noteUrl(reader, node);
    visit(reader, node.expressions, place);
  },
  "OptionalChainingExpression AwaitExpression ParenthesisExpression TsNonNullExpression TsInstantiation"(
    reader,
    node,
    place,
    role,
  ) {
    visit(reader, node.base ?? node.argument ?? node.expression, place, role);
    visit(reader, node.typeArguments, place);
  },
  ExpressionStatement: (reader, { expression }, place) => visit(reader, expression, place, "consumed"),
  LabeledStatement: (reader, { body }, place) => visit(reader, body, place),
  "JSXClosingElement JSXNamespacedName JSXText BreakStatement ContinueStatement": () => {},
});

/** Walks a node, or a list of them. */
export function visit(reader: Reader, walked: Walkable, place: Place, role?: Role): void {
  if (!walked) return;
  if (Array.isArray(walked)) for (const each of walked) visit(reader, each, place);
  else {
    const node = walked as Tree;
    const visitor = VISITORS.get(node.type);
    if (visitor) visitor(reader, node, place, role);
    else if (!node.type?.startsWith("Ts") || !visitType(reader, node, place)) visitChildren(reader, node, place);
  }
}
