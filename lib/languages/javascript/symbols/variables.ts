// Definitions that give a value a name: functions, variables, and the methods of object literals.

import type { Later } from "../../../analysis/extract/terms.ts";
import { bounded } from "../../../analysis/extract/terms.ts";
import type { DefinitionKind, Term } from "../../../model/symbols.ts";
import { boundNames } from "../syntax.ts";
import { initialiserOf, inner, isFunction, nameOf, type Tree } from "../tree.ts";
import { visitClass } from "./classes.ts";
import { bind, bodyStart, expectArguments, expectType, visitFunction } from "./functions.ts";
import { importRequired } from "./modules.ts";
import type { Place, Reader } from "./reader.ts";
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

/** Reads `function name() {}`. */
export function declareFunction(reader: Reader, node: Tree, place: Place): number {
  const { identifier } = node;
  const name = nameOf(identifier) ?? "default";
  const head = reader.headOf(node, bodyStart(node));
  const index =
    overloaded(reader, name, node, place) ?? reader.define(name, "function", identifier ?? node, node, head, place);
  if (!node.body) reader.describe(index, { abstract: true });
  if (identifier) reader.local(identifier).named = ["symbol", index];
  visitFunction(reader, node, place, { index });
  return index;
}

/** A value with a name. `head` is the text before it, such as `const a =`. */
export interface Named {
  name: string;
  /** Its kind if it is no function or class. */
  kind: DefinitionKind;
  key: Tree;
  whole: Tree;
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
  const { name, key, whole, head, value, self } = named;
  const [node, code] = [value && inner(value), functionIn(value)];
  if (node?.type === "ClassExpression") return visitClass(reader, node, place, { name, key });
  const kind = code ? (self === undefined ? "function" : "method") : named.kind;
  const callee = node?.callee && /^(?:new )?[\w$.]+(?=[(<])/.exec(reader.headOf(node, undefined))?.[0];
  const rest = code ? reader.headOf(code, bodyStart(code)) : callee ? `${callee}(…)` : "";
  const index = reader.define(name, kind, key, whole, `${head} ${rest}`, place);
  const declared = key.typeAnnotation ?? whole.typeAnnotation ?? value?.typeAnnotation;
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
      index = reader.define(name, "method", key, property, reader.headOf(property, bodyStart(property)), place);
      visitFunction(reader, property, place, { index, self });
    } else if (given && (isFunction(given) || (!place.returns && given.properties?.some(holdsMethods)))) {
      index = defineValue(reader, { name, kind: "field", key, whole, head: `${name}:`, value: given, self }, place);
    }
    const defined = index;
    if (defined !== undefined) reader.known.set(property, () => ["symbol", defined]);
  }
}

/** Reads `const a = …, { b } = …`. Within a function, only a function or a class is a definition. */
export function declareVariables(reader: Reader, node: Tree, place: Place, isTop: boolean): void {
  const kind = node.kind === "const" ? "constant" : "variable";
  for (const declarator of node.declarations ?? node.decls ?? []) {
    const { id, init } = declarator;
    if (!id || (isTop && importRequired(reader, id, init))) continue;
    const given = init ? (): Term => termOf(reader, init) : undefined;
    const whole = node.declarations?.length === 1 ? node : declarator;
    const isCode = init && (functionIn(init) || inner(init).type === "ClassExpression");
    if (id.type === "Identifier" && (isTop || isCode)) {
      const head = `${node.kind ?? "using"} ${reader.textBetween(id.span.start, (id.typeAnnotation ?? id).span.end)} =`;
      const local = reader.local(id);
      const named = { name: String(id.value), kind, key: id, whole, head, value: init } as const;
      const index = defineValue(reader, named, place, () => heldBy(local));
      local.named = ["symbol", index];
      bind(reader, id, given, { ...place, in: index });
    } else if (isTop) {
      // Each name of a pattern is a definition, and each depends on the whole initialiser.
      for (const key of boundNames(id as never) as Tree[]) {
        const local = reader.local(key);
        const index = reader.define(String(key.value), kind, key, whole, `${node.kind} ${key.value}`, place);
        local.named = ["symbol", index];
        reader.valueLater(index, () => bounded(heldBy(local)));
        const within = { ...place, in: index };
        visit(reader, init, within, "consumed");
        bind(reader, id, given, within);
      }
    } else {
      if (id.typeAnnotation) expectType(reader, init, () => typeTerm(reader, id.typeAnnotation));
      visit(reader, init, place, "consumed");
      bind(reader, id, given, place);
    }
  }
}
