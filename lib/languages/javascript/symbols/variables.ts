// Definitions that give a value a name: functions, variables, and the methods of object literals.

import type { Later } from "../../../analysis/extract/terms.ts";
import { bounded } from "../../../analysis/extract/terms.ts";
import type { Term } from "../../../model/symbols.ts";
import { type Declaration, type Declaring, declarationsOf } from "../module.ts";
import { initialiserOf, inner, isFunction, nameOf, type Tree } from "../tree.ts";
import { declareType, visitClass } from "./classes.ts";
import { bind, bodyStart, expectArguments, expectType, visitFunction } from "./functions.ts";
import type { Head, Place, Reader } from "./reader.ts";
import { heldBy, termOf } from "./terms.ts";
import { typeTerm } from "./types.ts";
import { visit } from "./walk.ts";

const MAX_VALUE_SIZE = 1500;

/** Whether an overload of this name was the last thing declared here. Its signatures and its body are one definition. */
export function overloaded(reader: Reader, name: string, node: Tree, place: Place): number | undefined {
  const index = reader.definitions.length - 1;
  const last = reader.definitions[index];
  if (!last?.abstract || last.name !== name || last.parent !== place.in || last.kind === "field") return undefined;
  last.endLine = reader.lineAt(node.span.end - 1);
  if (bodyStart(node) !== undefined) delete last.abstract;
  return index;
}

function declareFunction(reader: Reader, declared: Declaration, place: Place): number {
  const { name, at, whole: node } = declared;
  const head = reader.headOf(node, bodyStart(node));
  const index = overloaded(reader, name, node, place) ?? reader.define(declared, head, place);
  if (!node.body) reader.describe(index, { abstract: true });
  if (at !== node) reader.local(at).named = ["symbol", index];
  visitFunction(reader, node, place, { index });
  return index;
}

/** A value with a name. `head` is the text before it, such as `const a =`. */
export interface Named extends Head {
  head: string;
  value: Tree | undefined;
  /** The value of `this`, if it is a member. */
  self?: Term | undefined;
}

/** The function that a value is. React's `useCallback` only keeps one. */
function functionIn(value: Tree | undefined): Tree | undefined {
  const node = value && inner(value);
  const kept = (node?.callee?.property ?? node?.callee)?.value === "useCallback" && node?.arguments?.[0]?.expression;
  return [kept || node].find(isFunction);
}

/** Defines a named value and walks it. `holds` is what it holds, if that is more than its initialiser says. */
export function defineValue(reader: Reader, named: Named, place: Place, holds?: Later): number {
  const { at, whole, head, value, self } = named;
  const [node, code] = [value && inner(value), functionIn(value)];
  if (node?.type === "ClassExpression") return visitClass(reader, node, place, named);
  const kind = code ? (self === undefined ? "function" : "method") : named.kind;
  const callee = node?.callee && /^(?:new )?[\w$.]+(?=[(<])/.exec(reader.headOf(node, undefined))?.[0];
  const rest = code ? reader.headOf(code, bodyStart(code)) : callee ? `${callee}(…)` : "";
  const index = reader.define({ ...named, kind }, `${head} ${rest}`, place);
  const declared = at.typeAnnotation ?? whole?.typeAnnotation ?? value?.typeAnnotation;
  if (declared) expectType(reader, node, () => typeTerm(reader, declared));
  const within: Place = { ...place, in: index, isNamed: false };
  if (code) {
    if (declared) reader.describe(index, { uncertainParameters: true });
    if (code.identifier) reader.local(code.identifier).named = ["symbol", index];
    const keepsThis = code.type === "ArrowFunctionExpression";
    visitFunction(reader, code, place, { index, self: keepsThis ? undefined : self });
    if (code !== node) visit(reader, [node?.callee, ...(node?.arguments?.slice(1) ?? [])], within);
    reader.known.set(code, () => ["symbol", index]);
  } else {
    if (value) defineMethodsIn(reader, value, within, ["symbol", index]);
    visit(reader, value, within);
    reader.valueLater(index, () => bounded(holds?.() ?? termOf(reader, value), MAX_VALUE_SIZE));
  }
  return index;
}

/**
 * Defines the methods of an object literal, or of one that a call is given, also by a callback, as a store's
 * actions are. The walk then passes over them.
 */
export function defineMethodsIn(reader: Reader, value: Tree, place: Place, self: Term): void {
  const node = inner(value);
  if (node.type === "CallExpression" && !place.returns) {
    expectArguments(reader, node);
    for (const { expression } of node.arguments ?? []) {
      const given = expression?.type === "ArrowFunctionExpression" ? inner(expression.body as Tree) : expression;
      const isWrapper =
        given === expression &&
        given?.callee?.type === "Identifier" &&
        given.arguments?.some((each) => isFunction(each.expression));
      if (given && (given.type === "ObjectExpression" || isWrapper)) defineMethodsIn(reader, given, place, self);
    }
  }
  for (const property of node.type === "ObjectExpression" ? (node.properties ?? []) : []) {
    const { key } = property;
    const [name, given] = [nameOf(key), initialiserOf(property)];
    if (!key || name === undefined) continue;
    const whole = { ...key, span: { ...key.span, end: (given ?? property).span.end } };
    const holdsMethods = (each: Tree): boolean => each.type === "MethodProperty" || isFunction(initialiserOf(each));
    let index: number | undefined;
    if (property.type === "MethodProperty") {
      index = reader.define(
        { name, kind: "method", at: key, whole: property },
        reader.headOf(property, bodyStart(property)),
        place,
      );
      visitFunction(reader, property, place, { index, self });
    } else if (given && (isFunction(given) || (!place.returns && given.properties?.some(holdsMethods)))) {
      index = defineValue(reader, { name, kind: "field", at: key, whole, head: `${name}:`, value: given, self }, place);
    }
    const defined = index;
    if (defined !== undefined) reader.known.set(property, () => ["symbol", defined]);
  }
}

/** Each name of a pattern is a definition, and each depends on the whole initialiser. */
function declareVariable(reader: Reader, { node, keyword }: Declaring, declared: Declaration, place: Place): number {
  const [{ id, init }, { at }] = [node, declared];
  const local = reader.local(at);
  const head = `${keyword} ${reader.textBetween(at.span.start, (at.typeAnnotation ?? at).span.end)}`;
  const index = defineValue(reader, { ...declared, head: at === id ? `${head} =` : head }, place, () => heldBy(local));
  local.named = ["symbol", index];
  const within = { ...place, in: index };
  if (at !== id) visit(reader, init, within, "consumed");
  bind(reader, id, init ? () => termOf(reader, init) : undefined, within);
  return index;
}

/** Makes the definition of a declared name, walks its code, and returns its index. */
export function declare(reader: Reader, clause: Declaring, declared: Declaration, place: Place): number {
  if (clause.keyword) return declareVariable(reader, clause, declared, place);
  if (declared.kind === "function") return declareFunction(reader, declared, place);
  const isClass = declared.kind === "class" || declared.kind === "interface";
  return isClass ? visitClass(reader, declared.whole, place, declared) : declareType(reader, declared, place);
}

/** Reads a declaration within a function or a block. There a variable is a definition only if it is a function or a class. */
export function declareNested(reader: Reader, node: Tree, place: Place): void {
  for (const clause of declarationsOf(node)) {
    const [{ id, init }, [first]] = [clause.node, clause.names];
    if (first && (!clause.keyword || first.kind === "class" || functionIn(first.value))) {
      declare(reader, clause, first, place);
      continue;
    }
    if (id?.typeAnnotation) expectType(reader, init, () => typeTerm(reader, id.typeAnnotation));
    visit(reader, init, place, "consumed");
    bind(reader, id, init ? () => termOf(reader, init) : undefined, place);
  }
}
