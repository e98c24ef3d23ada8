import { callOf, declaredAt, instanceOf, isTerm, memberOf, queryOf, step } from "../../../analysis/extract/terms.ts";
import { childOf, childrenOf, type Node, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import type { Captures } from "../../../analysis/tree-sitter/parse.ts";
import * as term from "../../../analysis/tree-sitter/symbols/terms.ts";
import { FOREIGN, type Term, UNKNOWN } from "../../../model/symbols.ts";

const JAVA_LANG =
  /^(?:String(?:Builder)?|Object|Integer|Long|Double|Float|Boolean|Character|Math|System|Thread|Class|Void|Override|(?:Runtime|IllegalArgument|IllegalState)?Exception|Throwable)$/;
const TAKES_ITEM = /^(?:forEach|filter|map(?:To\w+)?|flatMap|peek|(?:any|all|none)Match|removeIf|ifPresent\w*)$/;
const COLLECTION =
  /^(?:(?:Array|Linked)?List|(?:Hash|Tree|Sorted|LinkedHash)?(?:Set|Map)|Collection|Iterable|Queue|Deque|Optional|Stream)$/;

/** `java.util.List` and `com.shop.User` start with a package. */
export function whole(path: string): Term {
  const [, namespace = "", rest = ""] = /^((?:[a-z_]\w*\.)*)(.*)$/s.exec(path) ?? [];
  return declaredAt(namespace.slice(0, -1), rest.split("."));
}

function qualified(object: string | number, name: string | number): term.TermRule {
  return (node, terms) =>
    /^(?:[a-z]\w*\.){2,}[A-Z]\w*$/.test(node.text) ? whole(node.text) : term.member(object, name)(node, terms);
}

const generic: term.TermRule = (node, terms) => {
  const args = childrenOf(partOf(node, 1)).map((each) => terms.value(each));
  if (COLLECTION.test(textAt(node, 0))) return ["list", args.at(-1) ?? UNKNOWN];
  return step(terms.of(partOf(node, 0)), (type) => ["instance", type, args]);
};

/** The type parameter that a name means. By custom it is in capitals, which spares a search for most names. */
function typeParameterOf(name: Node): Node | undefined {
  if (/[a-z]/.test(name.text)) return undefined;
  for (let outer = name.parent; outer; outer = outer.parent) {
    const parameters = childrenOf(partOf(outer, "type_parameters"));
    const found = parameters.find((each) => childOf(each, "type_identifier")?.text === name.text);
    if (found) return found;
  }
  return undefined;
}

/** A type's name, which may be a type parameter of a declaration around it, with a bound. */
const typeName: term.TermRule = (node, terms) => {
  if (node.text === "var") return UNKNOWN;
  const parameter = typeParameterOf(node);
  if (!parameter) return instanceOf(terms.of(node));
  // A bound's own arguments are left out, as they may name the parameter again.
  const bound = partOf(childOf(parameter, "type_bound"), 0);
  const named = terms.of(bound?.type === "generic_type" ? partOf(bound, 0) : bound);
  return ["generic", node.text, instanceOf(named)];
};

/** The only parameter of a lambda that a stream or an `Optional` calls with each of its items. */
export function boundValue(local: Node, _: Captures, terms: term.Terms): Term | undefined {
  const call = local.parent?.type === "lambda_expression" ? local.parent.parent?.parent : undefined;
  if (call?.type !== "method_invocation" || !TAKES_ITEM.test(textAt(call, "name"))) return undefined;
  return term.item("object")(call, terms);
}

/** The libraries' methods that give back their argument, and those that give an instance of the class that they are given. */
const GIVES_ARGUMENT = /^(?:verify|spy|requireNonNull|checkNotNull)$/;
const GIVES_INSTANCE =
  /^(?:mock|spy|getBean|readValue|convertValue|treeToValue|fromJson|[gp]\w+ForObject|map|find|getMapper)$/;

/** Those of a repository or a stream that give one row, and those that give some. */
const GIVES_ROW = /^(?:save(?:AndFlush)?|get(?:Reference)?ById|getOne)$/;
const GIVES_ROWS = /^(?:findById|find(?:All|One)(?:ById)?|saveAll|collect|getContent)$/;

const invocation: term.TermRule = (node, terms) => {
  const [name, callee] = [textAt(node, "name"), term.member("object", "name")(node, terms)];
  const given = childrenOf(partOf(node, "arguments"));
  const plain = callOf(callee);
  const named = GIVES_INSTANCE.test(name) ? given.find(({ type }) => type === "class_literal") : undefined;
  if (named) return ["convention", terms.value(partOf(named, 0)), plain];
  const isStubbed = name === "when" && partOf(node, "object")?.type === "method_invocation";
  if (GIVES_ARGUMENT.test(name) || isStubbed) return ["convention", terms.of(given[0]), plain];
  const isCollected = name !== "collect" || /\bto(?:Unmodifiable)?(?:List|Set)\(/.test(given[0]?.text ?? "");
  if (GIVES_ROWS.test(name) && isCollected) return queryOf(callee, "items");
  return GIVES_ROW.test(name) ? queryOf(callee, "item") : plain;
};

const creation: term.TermRule = (node, terms) => {
  const body = childOf(node, "class_body");
  return body?.firstChild ? term.self(body.firstChild, terms) : terms.value(partOf(node, "type"));
};

/** `this(…)` calls the class, and `super(…)` its base. */
const otherConstructor: term.TermRule = (node, terms) => {
  const own = term.self(node, terms);
  return textAt(node, "constructor") === "super"
    ? term.parent(node, terms)
    : isTerm("instance", own)
      ? own[1]
      : UNKNOWN;
};

/** The tables. */
export const tables: term.TermTables = {
  terms: {
    identifier: term.name,
    type_identifier: (node) =>
      JAVA_LANG.test(node.text) || node.text === "var" || typeParameterOf(node) ? FOREIGN : node.text,
    generic_type: term.inner(),
    "scoped_type_identifier scoped_identifier": qualified(0, -1),
    field_access: (node, terms) =>
      (textAt(node, "field") === "this" ? term.typed("object") : qualified("object", "field"))(node, terms),
    method_reference: (node, terms) => {
      const holder = terms.of(partOf(node, 0));
      if (node.lastChild?.type === "new") return holder;
      // `Animal::speak` is called on each instance, which may be of a subclass.
      return memberOf(/^[A-Z]\w*[a-z]\w*::/.test(node.text) ? instanceOf(holder) : holder, textAt(node, -1));
    },
    method_invocation: invocation,
    explicit_constructor_invocation: otherConstructor,
    object_creation_expression: creation,
    cast_expression: term.typed("type"),
    parenthesized_expression: term.inner(),
    ternary_expression: term.either("consequence", "alternative"),
    array_access: term.item("array"),
    this: term.self,
    super: term.parent,
  },
  values: {
    type_identifier: typeName,
    generic_type: generic,
    array_type: term.collection("element"),
    spread_parameter: term.collection((node) => childrenOf(node).at(-2)),
    wildcard: term.typed(-1),
  },
  isBuiltIn: (name) => JAVA_LANG.test(name),
};
