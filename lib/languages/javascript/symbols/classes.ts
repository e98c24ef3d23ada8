// Classes, interfaces, type aliases, enums and namespaces, with their members.

import type { Later } from "../../../analysis/extract/terms.ts";
import { bounded, eitherOf } from "../../../analysis/extract/terms.ts";
import { FOREIGN, type Term } from "../../../model/symbols.ts";
import { clausesIn, type Declaration } from "../module.ts";
import { bindingOf } from "../syntax.ts";
import { bodyOf, initialiserOf, nameOf, type Tree } from "../tree.ts";
import { bindTypeParameters, bodyStart, visitFunction } from "./functions.ts";
import { readClauses } from "./modules.ts";
import type { Head, Place, Reader } from "./reader.ts";
import { GLOBALS, termOf } from "./terms.ts";
import { instanceOf, parameterType, typeName, typeTerm } from "./types.ts";
import { defineValue, overloaded } from "./variables.ts";
import { visit } from "./walk.ts";

function memberName(reader: Reader, key: Tree): string {
  return nameOf(key) ?? reader.textBetween(key.span.start, key.span.end);
}

function declareMethod(reader: Reader, member: Tree, key: Tree, place: Place): number {
  const name = memberName(reader, key);
  const isAccessor = member.kind === "getter" || member.kind === "setter" || member.type === "TsGetterSignature";
  const kind = member.type === "Constructor" ? "constructor" : isAccessor ? "field" : "method";
  const head = reader.headOf(member, bodyStart(member));
  const index =
    overloaded(reader, name, member, place) ?? reader.define({ name, kind, at: key, whole: member }, head, place);
  if (bodyStart(member) === undefined) reader.describe(index, { abstract: true });
  if (/^(?:\[.*|toString|toJSON|valueOf|then)$/.test(name)) reader.describe(index, { implicit: true });
  if (isAccessor) reader.describe(index, { accessor: true });
  visitFunction(reader, member.function ?? member, place, { index, self: place.self });
  return index;
}

function declareField(reader: Reader, member: Tree, key: Tree, place: Place): number {
  const { typeAnnotation } = member;
  const value = initialiserOf(member);
  const head = `${reader.headOf(member, (typeAnnotation ?? key).span.end)} =`;
  const named = { name: memberName(reader, key), kind: "field", at: key, whole: member, head, value } as const;
  const declared = typeAnnotation && ((): Term => typeTerm(reader, typeAnnotation));
  const index = defineValue(reader, { ...named, self: place.self }, place, declared ?? undefined);
  visit(reader, [typeAnnotation, ...(member.decorators ?? [])], { ...place, in: index });
  return index;
}

/** Defines the fields that a constructor declares as parameters, or assigns without declaring them. */
function declareAssignedFields(reader: Reader, member: Tree, place: Place): void {
  for (const parameter of member.params?.filter(({ type }) => type === "TsParameterProperty") ?? []) {
    const key = parameter.param?.left ?? parameter.param ?? parameter;
    const head = reader.headOf(parameter, (key.typeAnnotation ?? key).span.end);
    const index = reader.define({ name: String(key.value), kind: "field", at: key }, head, place);
    const initial = (): Term => termOf(reader, parameter.param?.right);
    reader.valueLater(index, key.typeAnnotation ? () => parameterType(reader, parameter) : initial);
  }
}

/** Notes `this.name = value`, which gives a field its value if nothing else does. */
export function assignField(reader: Reader, key: Tree, value: Later, { home }: Place): void {
  const name = nameOf(key);
  if (home === undefined || name === undefined) return;
  reader.lastly.push(() => {
    const { definitions } = reader;
    const field = definitions.find((each) => each.parent === home && each.name === name);
    if (field && (field.kind !== "field" || field.accessor || field.signature.includes(":"))) return;
    // In TypeScript, a field that the class does not declare is its base's.
    if (!field && /\.[cm]?tsx?$/.test(reader.source.path)) return;
    const index = field
      ? definitions.indexOf(field)
      : reader.define({ name, kind: "field", at: key }, name, { in: home } as Place);
    const before = field?.value === undefined ? [] : [field.value];
    reader.describe(index, { value: bounded(eitherOf([...before, value()])) });
  });
}

function declareMembers(reader: Reader, node: Tree, index: number, outer: Place): void {
  const instance: Term = ["instance", ["symbol", index]];
  for (const member of bodyOf(node)) {
    const { key, type } = member;
    const isStatic = member.isStatic || type === "StaticBlock";
    const place: Place = { ...outer, in: index, self: isStatic ? ["symbol", index] : instance, home: index };
    if (!key) {
      if (type === "TsIndexSignature") reader.describe(index, { open: true });
      visit(reader, member, place);
      continue;
    }
    if (key.type === "Computed") visit(reader, key, place);
    const isField = /Property|Accessor/.test(type);
    const declared = isField ? declareField(reader, member, key, place) : declareMethod(reader, member, key, place);
    if (isStatic) reader.describe(declared, { static: true });
    if (type === "TsPropertySignature" || member.isAbstract) reader.describe(declared, { abstract: true });
    if (member.optional || member.isOptional) reader.describe(declared, { optional: true });
    if (member.accessibility === "private" || key.type === "PrivateName") reader.hidden.add(declared);
    if (type === "Constructor") declareAssignedFields(reader, member, place);
  }
}

/** The bases of a class or an interface. A mixin, `Mixin(Base)`, has its argument's members too. */
function basesOf(reader: Reader, node: Tree): Term[] {
  const { superClass } = node;
  const mixed = superClass?.arguments?.map(({ expression }) => termOf(reader, expression)) ?? [];
  const extended = superClass ? [termOf(reader, superClass), ...mixed.filter((term) => typeof term === "string")] : [];
  const listed = node.implements ?? node.extends ?? [];
  return [
    ...extended.map((type) => instanceOf(reader, type, node.superTypeParams)),
    ...listed.map(({ expression, typeArguments }) =>
      expression?.type === "Identifier"
        ? typeTerm(reader, {
            type: "TsTypeReference",
            span: node.span,
            typeName: expression,
            typeParams: typeArguments,
          })
        : instanceOf(reader, typeName(reader, expression), typeArguments),
    ),
  ].map((term) => bounded(term));
}

/** A type's text up to the brace that opens its members. */
function typeHead(reader: Reader, node: Tree, key: Tree): string {
  const parts = [key, node.typeParams, node.superClass, node.superTypeParams, node.implements, node.extends].flat();
  return reader.headOf(node, Math.max(...parts.map((part) => part?.span.end ?? 0)));
}

function bindType(reader: Reader, id: Tree | undefined, index: number, isValue: boolean): void {
  if (!id) return;
  // The first of several declarations stands for them all.
  if (!reader.types.has(bindingOf(id))) reader.types.set(bindingOf(id), () => ["symbol", index]);
  if (isValue) reader.local(id).named ??= ["symbol", index];
}

/** Reads a class or an interface. A class expression may go by the name of its variable. */
export function visitClass(reader: Reader, node: Tree, place: Place, as?: Head): number {
  const id = node.identifier ?? node.id ?? undefined;
  const kind = node.type === "TsInterfaceDeclaration" ? "interface" : "class";
  const { name, at } = as ?? { name: nameOf(id) ?? "(anonymous)", at: id ?? node };
  const head = id || node.superClass ? typeHead(reader, node, id ?? node.superClass ?? node) : "class";
  const index = reader.define({ name, kind, at, whole: node }, head, place);
  const within = { ...place, in: index, isNamed: false };
  if (node.isAbstract) reader.describe(index, { abstract: true });
  bindType(reader, id, index, kind === "class");
  reader.known.set(node, () => ["symbol", index]);
  bindTypeParameters(reader, node, index, within);
  visit(reader, [node.decorators, node.superClass, node.superTypeParams, node.implements, node.extends].flat(), within);
  declareMembers(reader, node, index, within);
  reader.afterwards.push(() => {
    const bases = basesOf(reader, node);
    if (bases.length > 0) reader.describe(index, { bases });
  });
  return index;
}

/** `declare module "name"` and `declare global` describe code that is elsewhere. */
function declareElsewhere(reader: Reader, { name, whole }: Declaration, place: Place): number {
  const first = reader.definitions.length;
  readClauses(reader, clausesIn(whole), place);
  for (const definition of name === "global" ? reader.definitions.slice(first) : []) {
    if (definition.parent !== undefined) continue;
    definition.namespace = GLOBALS[1];
    // It adds to what the runtime declares.
    if (definition.kind === "interface") definition.bases = [FOREIGN];
  }
  return first;
}

/** Reads a type alias, an enum or a namespace. */
export function declareType(reader: Reader, declared: Declaration, place: Place): number {
  const { name, kind, at, whole: node } = declared;
  if (at.type !== "Identifier" || name === "global") return declareElsewhere(reader, declared, place);
  const { typeAnnotation } = node;
  const isShort = typeAnnotation && typeAnnotation.type !== "TsTypeLiteral";
  const index = reader.define(
    declared,
    reader.headOf(node, (isShort ? node : (node.typeParams ?? at)).span.end),
    place,
  );
  const within = { ...place, in: index, isNamed: false };
  bindType(reader, at, index, kind !== "type");
  bindTypeParameters(reader, node, index, within);
  visit(reader, typeAnnotation, within);
  for (const whole of node.members ?? []) {
    const name = memberName(reader, whole.id ?? whole);
    const constant = reader.define({ name, kind: "constant", at: whole.id ?? whole, whole }, name, within);
    reader.describe(constant, { static: true, value: FOREIGN });
    visit(reader, whole.init, { ...within, in: constant });
  }
  if (kind === "type") reader.valueLater(index, () => bounded(typeTerm(reader, typeAnnotation), 1500));
  readClauses(reader, clausesIn(node), within);
  return index;
}
