// Ruby's definitions and references.

import { SPREAD } from "../../../analysis/extract/calls.ts";
import { eitherOf, isTerm, memberOf } from "../../../analysis/extract/terms.ts";
import type { SymbolExtractor } from "../../../analysis/language.ts";
import { childrenOf, type Node, type Part, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import type { Captures } from "../../../analysis/tree-sitter/parse.ts";
import { rangeOf } from "../../../analysis/tree-sitter/ranges.ts";
import { loadSymbols } from "../../../analysis/tree-sitter/symbols/index.ts";
import { type Implied, type ImpliedRule, implicitUse } from "../../../analysis/tree-sitter/symbols/references.ts";
import * as term from "../../../analysis/tree-sitter/symbols/terms.ts";
import { type Term, UNKNOWN } from "../../../model/symbols.ts";
import { declarations } from "../declarations.ts";
import { SCHEMA_FILE } from "../roles.ts";
import { argumentsOf, wordOf } from "../syntax.ts";
import { describe, documentedType, generate } from "./definitions.ts";
import { QUERY } from "./query.ts";
import { associated, attributeKeys, ENQUEUES, loadSchemaSymbols, modelUses, testRecord } from "./rails.ts";
import { methodOf, tables, yieldedBy } from "./terms.ts";

/** What a parameter, a rescued error or a `let` holds. */
function boundValue(name: Node, { local, value, item }: Captures, terms: term.Terms): Term | undefined {
  const around = local && !value && !item ? name.parent : undefined;
  if (around?.type === "exception_variable")
    return eitherOf(
      childrenOf(partOf(around.parent, "exceptions")).map((each): Term => ["convention", terms.value(each)]),
    );
  if (around?.type === "block_parameters") {
    const all = childrenOf(around);
    return all[0]?.id === name.id ? yieldedBy(around.parent?.parent, all.length, terms) : undefined;
  }
  const method =
    /^(?:method_parameters|(?:optional|keyword)_parameter)$/.test(around?.type ?? "") &&
    terms.outline.around(rangeOf(name));
  if (!method) return undefined;
  // A default says what a parameter usually is.
  const usual = terms.of(partOf(around, "value"));
  return (
    documentedType(method.node, terms, name.text) || (typeof usual === "number" ? UNKNOWN : eitherOf([usual, UNKNOWN]))
  );
}

/** A job's `perform` may be given others than those that enqueue it. A writer is given the value that is assigned. */
function argumentsIn(call: Node, terms: term.Terms): Node[] | undefined {
  if (ENQUEUES.test(textAt(call, "method")) || terms.isCaptured("written", call)) return undefined;
  return argumentsOf(call).filter(({ type }) => type !== "block_argument");
}

/** A key that is no symbol may be a secret, and is no keyword. */
function keywordOf(argument: Node): string | undefined {
  if (/splat|forward/.test(argument.type)) return SPREAD;
  const key = argument.type === "pair" ? partOf(argument, "key") : undefined;
  return key && (key.type.endsWith("symbol") ? (wordOf(key) ?? SPREAD) : SPREAD);
}

function operatorUse(receiver: Part, name: string, terms: term.Terms): Implied[] {
  return /^(?:&&|\|\||[a-z].*|!@)$/.test(name) ? [] : implicitUse(terms.member(receiver, name === "!=" ? "==" : name));
}

/** `a.b += 1` calls a writer and an operator, besides the reader. */
const compoundAssignment: ImpliedRule = (node, terms) => {
  const left = partOf(node, "left");
  const operator = operatorUse(left, textAt(node, "operator").slice(0, -1), terms);
  if (left?.type === "element_reference") return [...operator, ...operatorUse(partOf(left, "object"), "[]=", terms)];
  if (left?.type !== "call") return operator;
  return [...operator, { term: methodOf(partOf(left, "receiver"), `${textAt(left, "method")}=`, terms), use: "call" }];
};

const implied: Record<string, ImpliedRule> = {
  element_reference: (node, terms) =>
    operatorUse(partOf(node, "object"), terms.isCaptured("written", node) ? "[]=" : "[]", terms),
  binary: (node, terms) => operatorUse(partOf(node, "left"), textAt(node, "operator"), terms),
  unary: (node, terms) => operatorUse(partOf(node, "operand"), `${textAt(node, "operator")}@`, terms),
  operator_assignment: compoundAssignment,
  simple_symbol: (node, terms) => implicitUse(memberOf(term.self(node, terms), node.text.slice(1)), "reference"),
  call(node, terms) {
    if (!partOf(node, "method")) return [{ term: terms.member(partOf(node, "receiver"), "call"), use: "call" }];
    const name = wordOf(argumentsOf(node)[0]) ?? "";
    const models = modelUses(testRecord(node, terms) ?? associated(node, name));
    return [...attributeKeys(node, terms), ...models.map((use) => ({ ...use, at: argumentsOf(node)[0] }))];
  },
};

/** Loads the extractor. */
export async function loadRubySymbols(): Promise<SymbolExtractor> {
  const ofSchema = await loadSchemaSymbols();
  const ofCode = await loadSymbols({
    ...declarations,
    query: QUERY,
    ...tables,
    describe,
    generate,
    boundValue,
    describeLocal: ({ local, lazy }) => (local && lazy ? { name: local.text.replace(":", ""), hoisted: true } : {}),
    keywordOf,
    argumentsIn,
    implied,
    isImplicit: (node, terms) => node.type === "call" && isTerm("convention", terms.of(node)),
    surface: () => ({
      implicitThis: true,
      untyped: true,
      separateStatics: true,
      keywordsAsHash: true,
      opens: [["namespace", ""]],
    }),
  });
  return (text, path) => (SCHEMA_FILE.test(path) ? ofSchema : ofCode)(text, path);
}
