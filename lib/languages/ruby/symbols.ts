// Ruby's definitions and references. Ruby declares no types, so a value is known only where it is made or found.

import { parameter, SPREAD } from "../../analysis/extract/calls.ts";
import { memberOf } from "../../analysis/extract/terms.ts";
import type { SymbolExtractor } from "../../analysis/language.ts";
import type { Node } from "../../analysis/tree-sitter/grammar.ts";
import { childrenOf, enclosing, partOf, textAt } from "../../analysis/tree-sitter/nodes.ts";
import { loadSymbols } from "../../analysis/tree-sitter/symbols/index.ts";
import * as term from "../../analysis/tree-sitter/symbols/terms.ts";
import { type Definition, FOREIGN, type Parameter, type Term, UNKNOWN } from "../../model/symbols.ts";
import { argumentsOf, bodyOf, isPrivate, isStatic, NAMESPACES, prepared, wholeName, wordOf } from "./syntax.ts";

const QUERY = String.raw`
(class name: [(constant) @name (scope_resolution name: (_) @name)]) @definition.class
(module name: [(constant) @name (scope_resolution name: (_) @name)]) @definition.module
[(method name: (_) @name) (singleton_method name: (_) @name)] @definition.method
(assignment left: (constant) @name right: (_) @value) @definition.constant
(call !receiver method: (identifier) @macro arguments: (argument_list (simple_symbol) @name @definition.field)
  (#match? @macro "^attr_(reader|accessor|writer)$"))
(call !receiver method: (identifier) @macro arguments: (argument_list . (simple_symbol) @name)
  (#any-of? @macro "belongs_to" "has_one" "has_many" "has_and_belongs_to_many")) @definition.field
(call !receiver method: (identifier) @macro arguments: (argument_list . (simple_symbol) @name . (lambda) @value)
  (#eq? @macro "scope")) @definition.method

[(program) (method) (singleton_method) (block) (do_block) (lambda)] @scope
[(method_parameters (identifier) @local) (block_parameters (identifier) @local) (lambda_parameters (identifier) @local)
  (destructured_parameter (identifier) @local) (left_assignment_list (identifier) @local)
  (exception_variable (identifier) @local) (for pattern: (identifier) @local)
  (optional_parameter name: (_) @local) (keyword_parameter name: (_) @local) (splat_parameter name: (_) @local)
  (hash_splat_parameter name: (_) @local) (block_parameter name: (_) @local)]
[(assignment left: (identifier) @local right: (_) @value)
  (operator_assignment left: (identifier) @local operator: "||=" right: (_) @value)] @assignment

[(constant) (scope_resolution)] @use.reference
(super) @use.call
(identifier) @use.call @arguments
(pair key: (hash_key_symbol) @use.call !value)
(call method: [(identifier) (constant)] @use.name) @use.call @arguments
(block_argument (simple_symbol)) @use.call
(superclass (_) @use.type)
(call !receiver method: (identifier) @macro arguments: (argument_list (simple_symbol) @use.call)
  (#match? @macro "^((prepend_|append_)?(before|after|around)_\\w+|validate|helper_method|delegate)$"))
(call method: (identifier) @macro arguments: (argument_list . (simple_symbol) @use.call)
  (#any-of? @macro "send" "public_send" "method" "try"))
(pair key: (hash_key_symbol) @option value: (simple_symbol) @use.call (#any-of? @option "if" "unless" "with"))
(call receiver: [(constant) (scope_resolution)] @ignore method: (identifier) @maker (#eq? @maker "new"))
[(class name: (_) @ignore) (module name: (_) @ignore) (setter) @ignore]

[(do_block) (lambda)] @callback
(argument_list . [(string) (binary)] @url)
((identifier) @route (#match? @route "._(path|url)$"))`;

const BUILT_IN =
  /^(?:raise|puts|require(?:_relative)?|private|protected|public|include|extend|attr_\w+|lambda|proc|loop|block_given\?|String|Array|Hash|Integer|Float|Time|Date|File|ENV|JSON|StandardError)$/;

/** The methods of a model's class that give one of its records, and `set`, which gives a job with options. */
const FINDER = /^(?:find(?:_by\w*|_or_\w+)?|create|first|last|take|instance|set)!?$/;

/** The methods of a job's class that run its `perform`. */
const ENQUEUES = /^perform_(?:later|now|async|in|at)$/;

const MAKES_METHODS = /\b(?:define_(?:singleton_)?method|(?:class|module)_eval|delegate_missing_to)\b/;

function namesConstant(named: Term): boolean {
  const name = Array.isArray(named) && named[0] === "get" ? named[2] : named;
  return typeof name === "string" && /^\p{Lu}/u.test(name);
}

/** What a method is called on. Nothing says what another method returns, other than a finder. */
function receiverOf(node: Node, terms: term.Terms): Term {
  const found = terms.of(node);
  if (!Array.isArray(found) || found[0] !== "call" || namesConstant(found[1])) return found;
  const [, callee] = found;
  if (!Array.isArray(callee) || callee[0] !== "get" || !namesConstant(callee[1])) return UNKNOWN;
  return FINDER.test(callee[2]) ? ["instance", callee[1]] : UNKNOWN;
}

/** A method of `self`. Outside a class, it is a function. */
function ownMethod(node: Node, name: string, terms: term.Terms): Term {
  if (BUILT_IN.test(name)) return FOREIGN;
  return term.step(name === "new" ? term.self(node, terms) : name, (callee) =>
    Array.isArray(callee) && callee[0] === "instance" ? ["call", callee[1]] : ["call", callee],
  );
}

const call: term.TermRule = (node, terms) => {
  const [receiver, name] = [partOf(node, "receiver"), textAt(node, "method")];
  if (!receiver) return ownMethod(node, name, terms);
  const target = receiverOf(receiver, terms);
  if (name === "new" && namesConstant(target)) return ["call", target];
  return term.step(memberOf(target, ENQUEUES.test(name) ? "perform" : name), (callee) => ["call", callee]);
};

/** The method that a symbol names, in `validate :name`, `user.send(:name)` or `delegate :name, to: :user`. */
const methodNamed: term.TermRule = (node, terms) => {
  const [name, around] = [wordOf(node) ?? "", node.parent?.parent];
  const receiver = partOf(around, "receiver");
  if (receiver) return memberOf(receiverOf(receiver, terms), name);
  return textAt(around, "method") === "delegate" ? ["get", UNKNOWN, name] : ownMethod(node, name, terms);
};

/** `super` calls the method that the one around it overrides. */
const overridden: term.TermRule = (node, terms) => {
  const method = enclosing(node, ["method", "singleton_method"]);
  return method ? ["call", memberOf(term.parent(node, terms), textAt(method, "name").replace(/=$/, ""))] : UNKNOWN;
};

const scoped: term.TermRule = (node, terms) => {
  const scope = partOf(node, "scope");
  return memberOf(scope ? terms.of(scope) : ["namespace", ""], textAt(node, "name"));
};

const assignments = new WeakMap<term.Terms, Map<string, Node[]>>();

/** An instance variable holds what the file assigns to it, if every assignment is written alike. */
const instanceVariable: term.TermRule = (node, terms) => {
  const all =
    assignments.get(terms) ??
    Map.groupBy(node.tree.rootNode.descendantsOfType(["assignment", "operator_assignment"]), (each) =>
      textAt(each, "left"),
    );
  assignments.set(terms, all);
  const values = all.get(node.text)?.flatMap((each) => partOf(each, "right") ?? []) ?? [];
  const heads = new Set(values.map(({ text }) => /^(?:::)?[A-Z][\w:]*\./.exec(text)?.[0]));
  return heads.size === 1 && !heads.has(undefined) && values[0] ? receiverOf(values[0], terms) : UNKNOWN;
};

/** What a class includes, the latest first, and then its superclass. */
function basesOf(node: Node, terms: term.Terms): Term[] {
  const mixins = bodyOf(node).filter((each) => /^(?:include|prepend|extend)$/.test(textAt(each, "method")));
  const named = [...mixins.flatMap(argumentsOf).toReversed(), ...childrenOf(partOf(node, "superclass"))];
  return named.map((each) => terms.value(each));
}

/** Where `A::B` puts `B`. */
function placeOf(node: Node, { parent }: Definition): Partial<Definition> {
  const name = textAt(node, "name");
  if (parent !== undefined && !name.includes("::")) return {};
  return { parent: undefined, namespace: wholeName(name, node).split("::").slice(0, -1).join(".") };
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

/** A job's `perform` may be given others than those that enqueue it. A writer is given the value that is assigned. */
function argumentsIn(call: Node): Node[] | undefined {
  if (ENQUEUES.test(textAt(call, "method")) || isAssigned(call)) return undefined;
  return argumentsOf(call).filter(({ type }) => type !== "block_argument");
}

function isAssigned(call: Node): boolean {
  return (
    call.type === "call" &&
    call.nextSibling?.type.endsWith("=") === true &&
    call.parent?.type.endsWith("assignment") === true
  );
}

/** A key that is no symbol may be a secret, and is no keyword. */
function keywordOf(argument: Node): string | undefined {
  if (/splat|forward/.test(argument.type)) return SPREAD;
  const key = argument.type === "pair" ? partOf(argument, "key") : undefined;
  return key && (key.type.endsWith("symbol") ? (wordOf(key) ?? SPREAD) : SPREAD);
}

/** Whether a class makes methods that it does not spell out. */
function isOpen(node: Node): boolean {
  return bodyOf(node).some(
    (each) => textAt(each, "name") === "method_missing" || (each.type === "call" && MAKES_METHODS.test(each.text)),
  );
}

function describe(node: Node, definition: Definition, terms: term.Terms): Partial<Definition> {
  const { name, kind, parent } = definition;
  const global = parent === undefined && { namespace: "" };
  if (NAMESPACES.includes(node.type))
    return {
      exported: true,
      bases: basesOf(node, terms),
      ...(isOpen(node) && { open: true }),
      ...placeOf(node, definition),
    };
  if (kind === "constant") return { exported: true, static: true, ...global };
  if (name.startsWith(":"))
    return { name: name.slice(1), exported: true, ...(kind === "method" && { static: true, value: UNKNOWN }) };
  return {
    // A writer is used by its reader's name, so the two are one symbol.
    name: name.replace(/(?<=\w)=$/, ""),
    parameters: parametersOf(node),
    ...(!isPrivate(node) && { exported: true }),
    ...(isStatic(node) && { static: true }),
    ...(name === "initialize" && { kind: "constructor" }),
    ...(global && { kind: "function", ...global }),
  };
}

/** Loads the extractor. */
export function loadRubySymbols(): Promise<SymbolExtractor> {
  return loadSymbols({
    grammar: "ruby",
    prepared,
    query: QUERY,
    terms: {
      super: overridden,
      "identifier hash_key_symbol": (node, terms) => terms.localAt(node)?.value() ?? ownMethod(node, node.text, terms),
      constant: term.name,
      scope_resolution: scoped,
      call,
      simple_symbol: methodNamed,
      block_argument: (node) => ["get", UNKNOWN, wordOf(partOf(node, 0)) ?? ""],
      instance_variable: instanceVariable,
      parenthesized_statements: term.inner(-1),
      conditional: term.either("consequence", "alternative"),
      "array hash": () => ["list", UNKNOWN],
      "regex string_array symbol_array": () => FOREIGN,
      self: term.self,
    },
    values: {},
    isBuiltIn: (name) => BUILT_IN.test(name),
    describe,
    keywordOf,
    argumentsIn,
    surface: () => ({ implicitThis: true, keywordsAsHash: true, opens: [["namespace", ""]] }),
  });
}
