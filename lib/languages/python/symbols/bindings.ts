import { itemOf } from "../../../analysis/extract/terms.ts";
import type { Declaration } from "../../../analysis/tree-sitter/declarations.ts";
import { childrenOf, enclosing, type Node, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import type { Captures } from "../../../analysis/tree-sitter/parse.ts";
import { rangeOf } from "../../../analysis/tree-sitter/ranges.ts";
import type { Local } from "../../../analysis/tree-sitter/symbols/locals.ts";
import * as term from "../../../analysis/tree-sitter/symbols/terms.ts";
import { type Term, UNKNOWN } from "../../../model/symbols.ts";
import { decoratorNames, parameterName } from "../nodes.ts";
import { fixtureNamed, fixturesOf } from "./pytest.ts";
import { attributeOf } from "./terms.ts";
import { annotated, isTypeExpression } from "./types.ts";

const PATTERN = /^(?:pattern_list|(?:tuple|list)(?:_pattern)?)$/;

/** The first parameter of a method is its instance or its class. */
function receiverValue(parameter: Node, method: Declaration, terms: term.Terms): Term | undefined {
  const isFirst = partOf(partOf(method.node, "parameters"), 0)?.id === parameter.id;
  if (!isFirst || terms.outline.all[method.parent ?? -1]?.kind !== "class") return undefined;
  const decorators = decoratorNames(method);
  if (decorators.includes("staticmethod")) return undefined;
  const isClass = decorators.includes("classmethod") || /^__(?:new|init_subclass)__$/.test(method.name.text);
  return (isClass ? term.receiverClass : term.self)(parameter, terms);
}

function parameterValue(parameter: Node, terms: term.Terms): Term {
  const [name, type] = [parameterName(parameter), partOf(parameter, "type")];
  if (name.startsWith("*")) return ["list", terms.value(type)];
  const holder = parameter.parent?.type === "parameters" ? terms.outline.around(rangeOf(parameter)) : undefined;
  const receiver = holder && receiverValue(parameter, holder, terms);
  if (receiver || type || !holder) return receiver ?? terms.value(type);
  return fixturesOf(holder, terms).some(({ id }) => id === parameter.id)
    ? ["call", fixtureNamed(name, holder, terms)]
    : UNKNOWN;
}

/** Whether an assignment outside any function names a type. */
export function isAlias(assignment: Node): boolean {
  const annotation = textAt(assignment, "type");
  if (annotation) return annotation.endsWith("TypeAlias");
  return assignment.type === "type_alias_statement" || isTypeExpression(partOf(assignment, "right"));
}

/** What is given to the target of an assignment, a loop or an `as`, or to a part of one. */
function givenValue(target: Node, terms: term.Terms): Term {
  const around = target.parent;
  if (!around) return UNKNOWN;
  if (around.type.endsWith("parameters")) return parameterValue(target, terms);
  if (PATTERN.test(around.type)) {
    const [whole, parts] = [givenValue(around, terms), childrenOf(around)];
    const place = parts.findIndex(({ id }) => id === target.id);
    return typeof whole === "number" ? UNKNOWN : attributeOf(whole, `${place}`);
  }
  if (/^(?:list|dictionary)_splat_pattern$/.test(around.type))
    return around.parent?.type.includes("parameter") ? givenValue(around, terms) : ["list", UNKNOWN];
  if (around.type.startsWith("for_")) return itemOf(terms.of(partOf(around, "right")));
  if (around.type === "named_expression") return terms.of(around);
  if (around.type === "as_pattern") {
    const source = partOf(around, 0);
    if (around.parent?.type === "except_clause" && source) return annotated(source, terms);
    return around.parent?.type === "case_pattern" ? UNKNOWN : terms.of(source);
  }
  const right = /^(?:assignment|type_alias_statement)$/.test(around.type) ? partOf(around, "right") : undefined;
  if (right && isAlias(around)) return annotated(right, terms);
  if (around.type === "assignment") return terms.value(partOf(around, "type")) || terms.of(right);
  return /_parameter$|^(?:attribute|as_pattern_target|type|generic_type)$/.test(around.type)
    ? givenValue(around, terms)
    : UNKNOWN;
}

/** The value of a name that is bound. */
export function boundValue(name: Node, match: Captures, terms: term.Terms): Term | undefined {
  if (match.global) return name.text;
  return match.local || match.assignment ? givenValue(name, terms) : undefined;
}

/** A name that a function assigns anywhere is its own throughout, unless it is declared `global`. */
export function describeLocal({ local, type, parameter, global }: Captures): Partial<Local> {
  if (parameter) return { from: parameter.endIndex, declared: partOf(parameter, "type") !== undefined };
  const block = local && enclosing(local, ["block", "module"]);
  return {
    hoisted: true,
    sureUntil: block?.endIndex,
    declared: Boolean(type ?? global),
    isAlias: global !== undefined,
  };
}
