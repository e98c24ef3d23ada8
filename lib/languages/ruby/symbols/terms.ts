import {
  callOf,
  classOf,
  eitherOf,
  instanceOf,
  isTerm,
  itemOf,
  memberOf,
  once,
  queryOf,
} from "../../../analysis/extract/terms.ts";
import type { Declaration } from "../../../analysis/tree-sitter/declarations.ts";
import { childrenOf, enclosing, type Node, type Part, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import { rangeOf } from "../../../analysis/tree-sitter/ranges.ts";
import * as term from "../../../analysis/tree-sitter/symbols/terms.ts";
import { memoized, weaklyMemoized } from "../../../base/memoized.ts";
import { FOREIGN, type Gives, type Term, UNKNOWN } from "../../../model/symbols.ts";
import { argumentsOf, isStatic, wordOf } from "../syntax.ts";
import { ENQUEUES, GIVES_PLAIN, GIVES_RECORD, GIVES_RECORDS, testRecord } from "./rails.ts";

const BUILT_IN =
  /^(?:raise|puts|require(?:_relative)?|private|protected|public|include|extend|attr_\w+|lambda|proc|loop|block_given\?)$/;

/** The core's classes. The project may add methods to them. */
export const CORE_CLASS =
  /^(?:Object|Kernel|String|Symbol|Array|Hash|Range|Numeric|Integer|Float|Time|Date|File|ENV|JSON|StandardError|(?:Nil|True|False)Class)$/;

/** The methods that call their block with each item of a collection. */
const ITERATES =
  /^(?:(?:find_|reverse_)?each(?:_with_\w+)?|(?:flat_|filter_)?map|collect|select|filter|reject|find|detect|(?:sort|min|max|group|index)_by|sum|count|uniq|partition|to_h|(?:any|all|none|one)\?)!?$/;

const GIVES: readonly [RegExp, Gives][] = [
  [/^(?:to_(?:s|i|f|d|r|sym|json|date|time)|size|length|count|strip|(?:up|down)case|join|inspect|iso8601)$/, "foreign"],
  [GIVES_PLAIN, "foreign"],
  [/^(?:tap|dup|clone|freeze|itself|presence|reload|with|set)$/, "receiver"],
  [/^(?:select|filter|reject|sort(?:_by)?|reverse|uniq|compact|to_a|drop|shuffle)$/, "items"],
  [/^(?:detect|(?:min|max)(?:_by)?|sample|fetch|instance)$/, "item"],
  [GIVES_RECORDS, "items"],
  [GIVES_RECORD, "item"],
];

function namesConstant(named: Term): boolean {
  const name = isTerm("get", named) ? named[2] : named;
  return typeof name === "string" && /^\p{Lu}/u.test(name);
}

/** Whether `self` at a node is a class. In a class's own body it is taken for an instance, as its blocks' code has one. */
function isInClassMethod(node: Node, { outline }: term.Terms): boolean {
  const around = outline.around(rangeOf(node));
  return around?.kind === "method" && isClassMethod(around);
}

/** Whether a definition is a method of its class, and not of the instances. */
export const isClassMethod = weaklyMemoized(
  ({ node, match }: Declaration): boolean =>
    /^(?:scope|define_singleton_method)$/.test(match.macro?.text ?? "") ||
    isStatic(node.type === "simple_symbol" ? (node.parent?.parent ?? node) : node),
);

const self: term.TermRule = (node, terms) =>
  (isInClassMethod(node, terms) ? term.receiverClass : term.self)(node, terms);

/** The class that a group of examples describes. */
function describedClass(node: Node, terms: term.Terms): Term {
  for (let call = enclosing(node, ["call"]); call; call = enclosing(call, ["call"])) {
    const first = textAt(call, "method") === "describe" ? argumentsOf(call)[0] : undefined;
    if (first && /^(?:constant|scope_resolution)$/.test(first.type)) return terms.of(first);
  }
  return UNKNOWN;
}

/** A call of a method of `self`. Outside a class, it is a function. */
function ownCall(node: Node, name: string, terms: term.Terms): Term {
  if (BUILT_IN.test(name)) return FOREIGN;
  if (name === "described_class") return describedClass(node, terms);
  if (GIVES_PLAIN.test(name)) return queryOf(name, "foreign");
  const isQuery = GIVES_RECORDS.test(name) || GIVES_RECORD.test(name);
  if (!isQuery || !isInClassMethod(node, terms)) return ["call", name];
  const own = term.receiverClass(node, terms);
  return name === "new" ? callOf(own) : queryOf(memberOf(own, name), GIVES_RECORD.test(name) ? "item" : "items");
}

/** A member of an expression. The project may have added it to a string or a number. */
export function methodOf(receiver: Part, name: string, terms: term.Terms): Term {
  const member = terms.member(receiver, name);
  return member === FOREIGN ? ["get", FOREIGN, name] : member;
}

/** What a call calls, and so what it returns unless a convention says better. */
const called: term.TermRule = (node, terms) => {
  const [receiver, name] = [partOf(node, "receiver"), textAt(node, "method") || "call"];
  if (!receiver) return ownCall(node, name, terms);
  const target = terms.of(receiver);
  if (name === "name" && textAt(receiver, "method") === "class") return FOREIGN;
  if (name === "class") return classOf(target);
  if (name === "new" && (namesConstant(target) || isTerm("class", target) || isTerm("symbol", target)))
    return ["call", target];
  const written = terms.isCaptured("written", node) ? `${name}=` : name;
  const method = methodOf(receiver, ENQUEUES.test(name) ? "perform" : written, terms);
  const gives = GIVES.find(([names]) => names.test(name))?.[1];
  const isCounted = gives === "item" && /^(?:first|last|take)$/.test(name) && argumentsOf(node).length > 0;
  return gives ? queryOf(method, isCounted ? "items" : gives) : ["call", method];
};

const call: term.TermRule = (node, terms) => {
  const made = terms.outline.around({ start: node.startIndex, end: node.startIndex + 1 });
  if (made?.node.id === node.id && made.kind === "class") return ["symbol", made.index];
  const result = called(node, terms);
  const record = isTerm("call", result) && testRecord(node, terms);
  return record ? ["convention", record, result] : result;
};

/** The method that a symbol names, in `validate :name` or `user.send(:name)`. */
const methodNamed: term.TermRule = (node, terms) => {
  if (!terms.isCaptured("use.call", node)) return FOREIGN;
  const [name, around] = [wordOf(node) ?? "", node.parent?.parent];
  const receiver = node.parent?.type === "argument_list" ? partOf(around, "receiver") : undefined;
  return receiver ? methodOf(receiver, name, terms) : BUILT_IN.test(name) ? FOREIGN : name;
};

/** `super` calls the method that the one around it overrides. */
const overridden: term.TermRule = (node, terms) => {
  const method = enclosing(node, ["method", "singleton_method"]);
  return method ? ["call", memberOf(term.parent(node, terms), textAt(method, "name"))] : UNKNOWN;
};

const scoped: term.TermRule = (node, terms) => {
  const scope = partOf(node, "scope");
  return memberOf(scope ? terms.of(scope) : ["namespace", ""], textAt(node, "name"));
};

const assignmentsByType = weaklyMemoized((terms: term.Terms) =>
  Map.groupBy(terms.file.captured("stored"), (each) => terms.outline.typeAround(each)),
);

/** The assignments to instance variables in a type, or outside any, by the variable's name. */
export function storedIn(type: Declaration | undefined, terms: term.Terms): Map<string, Node[]> {
  return Map.groupBy(assignmentsByType(terms).get(type) ?? [], (each) => textAt(each, "left"));
}

const looseVariables = weaklyMemoized((terms: term.Terms) => {
  const stored = storedIn(undefined, terms);
  return memoized((name: string) => once(() => terms.held(stored.get(name) ?? [])));
});

/** What an instance variable holds. The class that assigns it may be in another file. */
export function instanceVariable(name: string, at: Node, terms: term.Terms): Term {
  const holder = term.self(at, terms);
  return holder === UNKNOWN ? looseVariables(terms)(name)() : ["convention", memberOf(holder, name)];
}

const binary: term.TermRule = (node, terms) => {
  const operator = textAt(node, "operator");
  if (operator === "||" || operator === "or") return term.either("left", "right")(node, terms);
  if (operator === "&&" || operator === "and") return term.inner("right")(node, terms);
  return /^[=!<>]=?[=~>]?$/.test(operator) && operator !== ">>" ? FOREIGN : UNKNOWN;
};

/** The value of some statements is that of the last one, or of a `rescue`. */
const statements: term.TermRule = (node, terms) => {
  const all = childrenOf(node).filter(({ type }) => type !== "ensure");
  const last = all.findLast(({ type }) => type !== "rescue");
  return last
    ? eitherOf([last, ...all.filter(({ type }) => type === "rescue")].map((each) => terms.of(each)))
    : FOREIGN;
};

const branches: term.TermRule = (node, terms) => {
  const parts = childrenOf(node, "then", "else", "elsif", "when", "in_clause");
  return parts.length > 0 ? eitherOf(parts.map((each) => terms.of(each))) : FOREIGN;
};

/** What a call gives to the first parameter of its block. */
export function yieldedBy(call: Part, count: number, terms: term.Terms): Term {
  const [receiver, name] = [terms.of(partOf(call, "receiver")), textAt(call, "method")];
  if (/^(?:tap|then|yield_self)$/.test(name)) return receiver;
  if (!ITERATES.test(name) || (count > 1 && !name.includes("_with_"))) return UNKNOWN;
  return name === "find_each" ? queryOf(memberOf(receiver, name), "item") : itemOf(receiver);
}

const identifier: term.TermRule = (node, terms) => {
  const local = terms.localAt(node);
  if (local) return local.value();
  if (node.text === "subject" && terms.typeAround(node) === undefined) return instanceOf(describedClass(node, terms));
  const block = /^(?:_1|it)$/.test(node.text) ? enclosing(node, ["block", "do_block"]) : undefined;
  return block ? yieldedBy(block.parent, 1, terms) : ownCall(node, node.text, terms);
};

/** The tables. */
export const tables: term.TermTables = {
  terms: {
    super: overridden,
    "identifier hash_key_symbol": identifier,
    constant: term.name,
    scope_resolution: scoped,
    call,
    simple_symbol: methodNamed,
    block_argument: (node, terms) => ["get", yieldedBy(node.parent?.parent, 1, terms), wordOf(partOf(node, 0)) ?? ""],
    instance_variable: (node, terms) => instanceVariable(node.text, node, terms),
    element_reference: (node, terms) => queryOf(terms.member(partOf(node, "object"), "[]"), "item"),
    "parenthesized_statements body_statement block_body begin then else": statements,
    "if unless elsif case case_match when in_clause rescue": branches,
    "if_modifier unless_modifier block do_block": term.inner("body"),
    conditional: term.either("consequence", "alternative"),
    "assignment operator_assignment": term.inner("right"),
    binary,
    "array hash": () => ["list", UNKNOWN],
    "lambda regex string_array symbol_array return heredoc_beginning range": () => FOREIGN,
    self,
  },
  values: {},
  isBuiltIn: (name) => CORE_CLASS.test(name),
  variableName: ({ type, text }) => (type === "instance_variable" ? text.slice(1) : undefined),
};
