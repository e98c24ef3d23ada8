// Functions: their parameters, what they return, and the patterns that bind names.

import type { Later } from "../../../analysis/extract/terms.ts";
import { bounded, eitherOf, itemOf, memberOf, once } from "../../../analysis/extract/terms.ts";
import { FOREIGN, type Term, UNKNOWN } from "../../../model/symbols.ts";
import { bindingOf } from "../syntax.ts";
import { initialiserOf, isFunction, nameOf, type Tree } from "../tree.ts";
import { mergedOverloads, parametersOf } from "./parameters.ts";
import type { Place, Reader } from "./reader.ts";
import { termOf } from "./terms.ts";
import { typeTerm } from "./types.ts";
import { visit, visitReturned } from "./walk.ts";

/** Binds the names of a pattern to the parts of a value. */
export function bind(reader: Reader, pattern: Tree | undefined, given: Later | undefined, place: Place): void {
  if (!pattern) return;
  const { typeAnnotation } = pattern;
  const declared = typeAnnotation ? once(() => typeTerm(reader, typeAnnotation)) : undefined;
  const value = declared ?? (given && once(given)) ?? ((): Term => UNKNOWN);
  visit(reader, typeAnnotation, place);
  if (pattern.type === "Identifier") {
    const local = reader.local(pattern);
    if (declared) local.declared = declared;
    else if (given) local.assigned.push(value);
  } else if (pattern.type === "AssignmentPattern") {
    visit(reader, pattern.right, place);
    bind(reader, pattern.left, () => orDefault(value(), termOf(reader, pattern.right)), place);
  } else if (pattern.type === "RestElement") bind(reader, pattern.argument, value, place);
  else if (pattern.type === "ArrayPattern") {
    for (const element of pattern.elements ?? [])
      bind(reader, element, element?.type === "RestElement" ? value : () => itemOf(value()), place);
  } else if (pattern.type === "ObjectPattern") {
    for (const property of pattern.properties ?? []) bindProperty(reader, property, value, place);
  } else visit(reader, pattern, place);
}

/** A default says what an otherwise unknown value usually is. */
function orDefault(value: Term, fallback: Term): Term {
  return value === UNKNOWN ? eitherOf([fallback, UNKNOWN]) : value;
}

function bindProperty(reader: Reader, property: Tree, whole: Later, place: Place): void {
  const { key } = property;
  const name = nameOf(key);
  if (!key || name === undefined) {
    visit(reader, key, place);
    bind(reader, initialiserOf(property) ?? property, key ? () => itemOf(whole()) : whole, place);
    return;
  }
  const member = (): Term => bounded(memberOf(whole(), name));
  reader.use(key, "reference", place, false, member);
  const isShorthand = property.type === "AssignmentPatternProperty";
  const target = isShorthand ? key : initialiserOf(property);
  if (isShorthand) visit(reader, initialiserOf(property), place);
  bind(reader, target, member, place);
  if (target?.type === "Identifier") reader.local(target).isMember = true;
}

/** Binds `<T extends Bound>`, and records the names on the definition if there is one. */
export function bindTypeParameters(reader: Reader, node: Tree, index: number | undefined, place: Place): void {
  const parameters = (node.typeParameters ?? node.typeParams)?.parameters ?? [];
  for (const parameter of parameters) {
    const { name, constraint } = parameter;
    const generic = once(() => ["generic", String(name?.value), bounded(typeTerm(reader, constraint))]);
    if (name) reader.types.set(bindingOf(name), generic);
    visit(reader, [constraint, (parameter as { default?: Tree }).default], place);
  }
  if (index !== undefined && parameters.length > 0)
    reader.describe(index, { typeParameters: parameters.map(({ name }) => String(name?.value)) });
}

/** The value of a parameter of a function of this type. */
function parameterOf(type: Term, position: number): Term {
  return typeof type === "number" ? UNKNOWN : bounded(["parameter", ["function", UNKNOWN, [type]], 0, position]);
}

/** Notes the type that a function or an object literal is expected to have, and so those of the literal's members. */
export function expectType(reader: Reader, value: Tree | undefined, type: Later): void {
  if (!value) return;
  if (value.type === "MethodProperty" || isFunction(value)) reader.expected.set(value, type);
  for (const property of value.type === "ObjectExpression" ? (value.properties ?? []) : []) {
    const name = nameOf(property.key);
    if (name !== undefined) expectType(reader, initialiserOf(property) ?? property, () => memberOf(type(), name));
  }
}

/** Notes the types that a call expects of the object literals that it is given. */
export function expectArguments(reader: Reader, { callee, arguments: args }: Tree): void {
  for (const [at, { expression }] of (args ?? []).entries())
    if (expression?.properties) expectType(reader, expression, () => parameterOf(termOf(reader, callee), at));
}

/** How a function is read. */
export interface FunctionRole {
  /** Its definition, if it has a name. */
  index?: number | undefined;
  /** The value of `this`, for a method. */
  self?: Term | undefined;
  /** What the context says of a parameter that has no annotation. */
  parameter?: ((position: number) => Term) | undefined;
}

/** Walks a function, and returns what a call of it gives. */
export function visitFunction(reader: Reader, node: Tree, outer: Place, role: FunctionRole = {}): Later {
  const expected = reader.expected.get(node);
  const { index, parameter: fromContext = expected && ((at: number): Term => parameterOf(expected(), at)) } = role;
  const returns: Later[] = [];
  const self = role.self ?? (node.type === "ArrowFunctionExpression" ? outer.self : UNKNOWN);
  const place: Place = { in: index ?? outer.in, self, home: outer.home, returns, isNamed: index !== undefined };
  const { params = [], thisParam } = node;
  const returnType = node.returnType ?? node.typeAnn;
  if (index === undefined) reader.callbacks.push([reader.lineAt(node.span.start), reader.lineAt(node.span.end - 1)]);
  bindTypeParameters(reader, node, index, place);
  if (thisParam && self === UNKNOWN) place.self = typeTerm(reader, thisParam.typeAnnotation);
  visit(reader, [node.decorators, thisParam, returnType].flat(), place);
  for (const [position, parameter] of params.entries()) {
    visit(reader, parameter.decorators, place);
    bind(reader, parameter.pat ?? parameter.param ?? parameter, () => fromContext?.(position) ?? UNKNOWN, place);
  }
  const firstUse = reader.pending.length;
  const body = node.body as Tree | undefined;
  if (body && body.type !== "FunctionBody" && body.type !== "BlockStatement") visitReturned(reader, body, place);
  else visit(reader, body, place);

  const readsArguments =
    index !== undefined && reader.pending.slice(firstUse).some((each) => each.node.value === "arguments");
  const inferred = (): Term =>
    returns.length > 0 ? eitherOf(returns.map((each) => each())) : body ? FOREIGN : UNKNOWN;
  const result = once(() => bounded(returnType ? typeTerm(reader, returnType) : inferred(), 1500));
  if (index !== undefined) {
    reader.valueLater(index, result);
    reader.afterwards.push(() => {
      const own = parametersOf(reader, params, readsArguments);
      const earlier = reader.definitions[index]?.parameters;
      reader.describe(index, { parameters: earlier ? mergedOverloads(earlier, own, Boolean(body)) : own });
    });
  }
  return result;
}

/** Where a function's head ends. */
export function bodyStart(node: Tree): number | undefined {
  return ((node.function ?? node).body as Tree | undefined)?.span.start;
}
