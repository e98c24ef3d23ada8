// Describes Ruby's classes, modules and methods, with those that macros define.

import { parameter } from "../../../analysis/extract/calls.ts";
import { callOf, eitherOf, heldOf, instanceOf, memberOf } from "../../../analysis/extract/terms.ts";
import { readType, tagged, type WrittenType } from "../../../analysis/extract/written-types.ts";
import type { Declaration } from "../../../analysis/tree-sitter/declarations.ts";
import { childrenOf, lineOf, type Node, type Part, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import type { Described, Generated } from "../../../analysis/tree-sitter/symbols/definitions.ts";
import * as term from "../../../analysis/tree-sitter/symbols/terms.ts";
import { type Definition, FOREIGN, type Parameter, type Term, UNKNOWN } from "../../../model/symbols.ts";
import { argumentsOf, bodyOf, NAMESPACES, optionOf, wholeName, wordOf } from "../syntax.ts";
import {
  accessorsOf,
  associated,
  constantNamed,
  FRAMEWORK_MODULE,
  generatedByMacro,
  relation,
  tablesOf,
  VIEWS,
} from "./rails.ts";
import { CORE_CLASS, instanceVariable, isClassMethod, storedIn } from "./terms.ts";

const MAKES_METHODS =
  /\b(?:define_(?:singleton_)?method\(?\s*(?![\s(]|:\w)|(?:class|module)_eval\b|delegate_missing_to\b)/;
const CALLED_IMPLICITLY =
  /^(?:\W+@?|to_(?:s|str|a|ary|h|hash|proc)|inspect|hash|eql\?|coerce|method_missing|respond_to_missing\?)$/;

/** A value of a type that a YARD tag names. */
function documented(type: WrittenType): Term {
  const all = type.args.map(documented);
  if (type.name === "|") return eitherOf(all);
  if (/^(?:Array|Set|Enumerable|ActiveRecord::Relation)$/.test(type.name)) return ["list", all[0] ?? UNKNOWN, true];
  if (type.name === "nil") return FOREIGN;
  return /^(?:::)?[A-Z]/.test(type.name) ? ["convention", instanceOf(constantNamed(type.name))] : UNKNOWN;
}

/** The type in a method's `@return [Type]`, or in `@param name [Type]`. */
export function documentedType(method: Node, terms: term.Terms, name?: string): Term {
  const tags = tagged(terms.commentAbove(method), name ? /^param$/ : /^return$/);
  const found = tags
    .map((each) => /^(\w*)\s*\[(.*?)\]\s*(\w*)/.exec(each))
    .find((each) => !name || (each?.[1] || each?.[3]) === name);
  const value = found ? documented(readType(found[2] ?? "")) : UNKNOWN;
  return value === FOREIGN ? UNKNOWN : value;
}

function parametersOf(method: Node): Parameter[] {
  return childrenOf(partOf(method, "parameters")).flatMap((each) => {
    const { type } = each;
    if (type === "block_parameter" || type === "hash_splat_nil") return [];
    if (type === "forward_parameter") return parameter("...", { variadic: true });
    return parameter(type === "identifier" ? each.text : textAt(each, "name") || "_", {
      optional: partOf(each, "value"),
      variadic: type.includes("splat"),
      only: /^(?:keyword|hash)/.test(type) ? "keyword" : "position",
    });
  });
}

function returnedBy(declaration: Declaration, terms: term.Terms): Term {
  const body = partOf(declaration.node, "body");
  if (partOf(body, -1)?.type === "self" && !isClassMethod(declaration)) return term.receiver(declaration.name, terms);
  const early = terms.outline.capturedIn(declaration, "returned").map((each) => childrenOf(partOf(each, 0)));
  const values = early.map(([first, second]) => (second ? UNKNOWN : first ? terms.of(first) : FOREIGN));
  return documentedType(declaration.node, terms) || heldOf([...values, terms.of(body)]);
}

/** What a class includes, the latest first, and then its superclass. */
function basesOf(node: Node, maker: Node | undefined, terms: term.Terms): Term[] {
  const body = bodyOf(maker ? partOf(maker, "block") : node);
  // A concern includes others into whatever includes it.
  const nested = body.flatMap((each) => (textAt(each, "method") === "included" ? bodyOf(partOf(each, "block")) : each));
  const mixins = nested.filter(
    (each) => !partOf(each, "receiver") && /^(?:include|prepend|extend)$/.test(textAt(each, "method")),
  );
  const above = maker
    ? argumentsOf(maker).slice(0, Number(textAt(maker, "receiver") === "Class"))
    : childrenOf(partOf(node, "superclass"));
  const named = [
    ...mixins
      .flatMap(argumentsOf)
      .filter(({ type }) => type !== "self")
      .toReversed(),
    ...above,
  ];
  const isStruct = /^(?:Struct|Data)$/.test(textAt(maker, "receiver"));
  // `Struct.new(…)` and `ActiveRecord::Migration[7.0]` give a library's class.
  const bases = named.map((each) => (/^(?:Struct|Data)\.|\]$/.test(each.text) ? FOREIGN : terms.value(each)));
  return [...bases, ...(isStruct ? [FOREIGN as Term] : tablesOf(node))];
}

/** The call that makes a class, as `Struct.new` does. */
function makerOf({ node, match }: Declaration): Node | undefined {
  return NAMESPACES.includes(node.type) ? undefined : (match.value ?? node);
}

function describeType(declaration: Declaration, terms: term.Terms): Described {
  const { node, name } = declaration;
  const maker = makerOf(declaration);
  const variables = [...storedIn(declaration, terms)].map(([key, all]): [string, Term] => [key, terms.held(all)]);
  const isOpen =
    terms.outline.memberNamed(declaration, "method_missing") !== undefined ||
    bodyOf(node).some((each) => each.type === "call" && MAKES_METHODS.test(each.text));
  const whole = wholeName(textAt(node, "name"), node);
  const isReopened = node.type === "class" && !partOf(node, "superclass") && FRAMEWORK_MODULE.test(whole);
  const isCore = isReopened || CORE_CLASS.test(whole);
  return {
    value: UNKNOWN,
    bases: [...basesOf(node, maker, terms), ...(isCore ? [FOREIGN as Term] : [])],
    variables,
    open: isOpen,
    ...(maker === node && { signature: `${textAt(node, "receiver")}.${name.text}` }),
    ...(isCore && { kind: "extension", owner: FOREIGN }),
  };
}

/** What `delegate` passes its calls on to. */
function delegated(call: Part, name: string, at: Node, terms: term.Terms): Described {
  const to = optionOf(call, "to") ?? argumentsOf(call)[0];
  const word = wordOf(to);
  const held = (): Term => {
    if (word === undefined) return terms.of(to);
    if (word === "class") return term.receiverClass(at, terms);
    return word.startsWith("@")
      ? instanceVariable(word, at, terms)
      : /^[A-Z]/.test(word)
        ? constantNamed(word)
        : ["call", word];
  };
  const original = (textAt(call, "method") === "def_delegator" && wordOf(argumentsOf(call)[1])) || name;
  const [prefix, alias] = [optionOf(call, "prefix"), memberOf(held(), original, word?.replace("@", ""))];
  return {
    ...(prefix && prefix.type !== "false" && { name: `${wordOf(prefix) ?? word}_${name}` }),
    alias,
    value: callOf(alias),
  };
}

function describeMacro(declaration: Declaration, name: string, terms: term.Terms): Described {
  const { node, kind, match, name: at } = declaration;
  const macro = match.macro?.text ?? "alias";
  if (macro === "scope") return { value: relation(at, terms) };
  if (/delegat(?:e|ors?)$/.test(macro)) return delegated(node.parent?.parent, name, at, terms);
  if (macro.startsWith("alias")) {
    const original = partOf(node, "alias") ?? argumentsOf(node)[1];
    const alias = wordOf(original) ?? (macro === "alias" ? original?.text : undefined);
    return alias ? { alias, value: ["call", alias] } : {};
  }
  if (kind !== "field") return {};
  const stored = instanceVariable(`@${name}`, at, terms);
  const value =
    macro === "attr_reader" ? stored : macro === "attr_accessor" ? eitherOf([stored, UNKNOWN]) : associated(node, name);
  return { reader: true, value };
}

/** What Ruby knows of a definition. */
export function describe(node: Node, definition: Definition, terms: term.Terms, declaration: Declaration): Described {
  const { kind, parent } = declaration;
  const name = definition.name.replace(/^:(?=[^:])/, "");
  if (kind === "class" || kind === "module") return describeType(declaration, terms);
  if (kind === "constant") return { static: true };
  if (kind === "function") {
    const alias = memberOf(term.self(node, terms), name);
    return {
      name,
      parent: undefined,
      namespace: VIEWS,
      generated: true,
      alias,
      value: callOf(alias),
    };
  }
  if (kind === "extension") {
    const bases = argumentsOf(node).map((each) => terms.value(each));
    return { name: name.replace(/.*::/, ""), owner: terms.of(declaration.name), bases };
  }
  const isStatic = isClassMethod(declaration) && { static: true as const };
  if (!node.type.endsWith("method")) return { name, ...isStatic, ...describeMacro(declaration, name, terms) };
  return {
    parameters: parametersOf(node),
    value: name === "initialize" ? UNKNOWN : returnedBy(declaration, terms),
    ...isStatic,
    implicit: CALLED_IMPLICITLY.test(name),
    ...(name === "initialize" && parent !== undefined && { kind: "constructor" }),
  };
}

/** The writers that come with attributes, and the fields of a `Struct` or a `Data`. */
export function generate(declaration: Declaration, definition: Definition, terms: term.Terms): Generated[] {
  const { kind, index, node, match } = declaration;
  const macro = match.macro?.text ?? "";
  if (kind === "field" && macro.includes("attr_"))
    return macro.endsWith("reader") ? [] : accessorsOf(declaration, [`${definition.name}=`]);
  if (kind === "field") return generatedByMacro(declaration, definition, terms);
  const maker = kind === "class" ? (makerOf(declaration) ?? partOf(partOf(node, "superclass"), 0)) : undefined;
  if (!/^(?:Struct|Data)$/.test(textAt(maker, "receiver"))) return [];
  return childrenOf(partOf(maker, "arguments"), "simple_symbol").flatMap((each): Generated[] => {
    const [name, place] = [each.text.slice(1), { parent: index, line: lineOf(each) }];
    return [
      { name, kind: "field", reader: true, ...place },
      { name: `${name}=`, kind: "method", alias: name, ...place },
    ];
  });
}
