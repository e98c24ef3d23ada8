// Rust's expressions and types as terms.

import { callOf, eitherOf, instanceOf, memberAt, memberOf, step } from "../../analysis/extract/terms.ts";
import { childrenOf, enclosing, type Node, partOf, textAt } from "../../analysis/tree-sitter/nodes.ts";
import * as term from "../../analysis/tree-sitter/symbols/terms.ts";
import { weaklyMemoized } from "../../base/memoized.ts";
import { FOREIGN, type Term, UNKNOWN } from "../../model/symbols.ts";
import { MODULE_NAMED } from "./resolver.ts";
import { fromFile, pathOf } from "./syntax.ts";

const BUILT_IN =
  /^(?:std|Some|None|Ok|Err|String|Vec|Option|Box|Default|Clone|Copy|Send|Sync|Sized|Into|From|Iterator|Fn(?:Mut|Once)?|[iuf](?:\d+|size)|str|bool)$/;

/** These are built in only as bare names. A module may be called `format` or `todo`. */
const BUILT_IN_CALL =
  /^(?:drop|format|vec|matches|e?print(?:ln)?|write(?:ln)?|panic|unreachable|todo|(?:debug_)?assert(?:_eq|_ne)?)$/;

/** The types that only hold a value, which code then uses as if it were that value. */
const WRAPPER =
  /^(?:Option|\w*Result|Box|Arc|Rc|Cow|Pin|RefCell|Mutex|RwLock|\w+Guard|Lazy(?:Lock)?|Data|State|Json|Form|Path|Query|Extension)$/;
const COLLECTION = /^(?:Vec(?:Deque)?|(?:Hash|BTree|Index)Set)$/;

/** The methods that give what such a type holds, or a collection again. */
const PASSES_ON =
  /^(?:unwrap(?:_or\w*)?|expect|clone|cloned|as_(?:ref|mut|deref)|map_err|ok|ok_or(?:_else)?|(?:with_)?context|iter(?:_mut)?|into_iter|to_owned)$/;
const OPENS = /^(?:lock|read|write|borrow(?:_mut)?|get_ref)$/;

/** The module at a path, if it has a file of its own. */
export function fileModule(path: string): Term {
  return ["import", MODULE_NAMED + path];
}

/** A module by one name: a file or a crate, which the resolver finds, or else an inline one that this file sees. */
function moduleTerm(name: string): Term {
  return ["either", [fileModule(name), ["get", fileModule("self"), name]]];
}

/**
 * A path. Its modules are left to the resolver, which knows the crates; a type may be named by a bare name, a glob or
 * an inline module as well. With `isWhole`, the last segment may be a module too.
 */
export function pathTerm(path: string, isWhole = false): Term {
  const [head = "", ...rest] = path.replace(/^::/, "").split("::");
  if (BUILT_IN.test(head) || head === "?" || (!isWhole && BUILT_IN_CALL.test(path))) return FOREIGN;
  let found: Term = head;
  if (path.startsWith("::")) found = fileModule(`::${head}`);
  else if (/^(?:crate|self|super)$/.test(head)) {
    const above = rest.filter((segment) => segment === "super");
    found = fileModule([head, ...rest.splice(0, above.length)].join("::"));
  } else if (/^[a-z]/.test(head) && (rest.length > 0 || isWhole)) found = moduleTerm(head);
  return memberAt(found, rest);
}

function selfType(node: Node, terms: term.Terms): Term {
  const type = partOf(enclosing(node, ["impl_item"]), "type");
  if (type) return pathTerm(fromFile(pathOf(type), type));
  const index = terms.typeAround(node);
  return index === undefined ? UNKNOWN : ["symbol", index];
}

function written(text: string, node: Node, terms: term.Terms): Term {
  const [head = "", ...rest] = text.split("::");
  if (head !== "Self" && !typeParametersIn(node.tree).has(head)) return pathTerm(fromFile(text, node));
  return memberAt(head === "Self" ? selfType(node, terms) : rest.length > 0 ? UNKNOWN : FOREIGN, rest);
}

const path: term.TermRule = (node, terms) => written(pathOf(node), node, terms);

/** A name. Among a macro's tokens, those before it say whether it ends a path or is a member. */
const identifier: term.TermRule = (node, terms) => {
  if (node.text === "None") return UNKNOWN;
  // Asking the tree for a sibling would cost a walk from the root.
  const before = terms.file.text.slice(Math.max(0, node.startIndex - 120), node.startIndex);
  const prefix = before.endsWith("::") && /\b(?:\w+::)+$/.exec(before)?.[0];
  if (prefix) return written(prefix + node.text, node, terms);
  if (!before.endsWith(".") || before.endsWith("..")) return terms.localAt(node)?.value() ?? path(node, terms);
  const receiver = node.previousSibling?.previousSibling;
  return memberOf(receiver?.childCount === 0 ? terms.of(receiver) : UNKNOWN, node.text);
};

const call: term.TermRule = (node, terms) => {
  const callee = partOf(node, "function");
  const method = callee?.type === "field_expression" ? textAt(callee, "field") : "";
  if (PASSES_ON.test(method)) return terms.of(partOf(callee, "value"));
  const name = method ? "" : pathOf(callee);
  if (/^(?:Ok|Some|(?:Box|Arc|Rc|Mutex|RwLock)::(?:new|clone))$/.test(name))
    return terms.of(partOf(partOf(node, "arguments"), 0));
  if (COLLECTION.test(name.split("::").at(-2) ?? "")) return ["list", UNKNOWN];
  if (/^Default::|\bmem::/.test(name)) return UNKNOWN;
  if (name.endsWith("::default")) return instanceOf(terms.of(partOf(callee, "path")));
  const result = callOf(terms.of(callee));
  // Libraries have more such types than can be listed.
  if (method === "into_inner") return eitherOf([terms.of(partOf(callee, "value")), UNKNOWN]);
  if (OPENS.test(method) && textAt(node, "arguments") === "()") return terms.of(partOf(callee, "value"));
  // What a library returns may be the project's own, as an item of a collection is.
  return method && result === FOREIGN ? UNKNOWN : result;
};

const typeParametersIn = weaklyMemoized(({ rootNode }: Node["tree"]) => {
  const declared = rootNode.descendantsOfType("type_parameters").flatMap((list) => childrenOf(list));
  return new Set(declared.map(({ text }) => text.replace(/\W.*/s, "")));
});

const generic: term.TermRule = (node, terms) => {
  const name = pathOf(node).replace(/.*::/, "");
  const held = childrenOf(partOf(node, "type_arguments")).filter(({ type }) => type !== "lifetime");
  if (WRAPPER.test(name) && held[0]) return terms.value(held[0]);
  if (COLLECTION.test(name)) return ["list", terms.value(held[0])];
  return step(terms.of(partOf(node, "type")), (type) => ["instance", type, held.map((each) => terms.value(each))]);
};

/** The tables. */
export const TABLES: term.TermTables = {
  terms: {
    identifier,
    "type_identifier scoped_identifier scoped_type_identifier generic_type generic_type_with_turbofish generic_function":
      (node, terms) =>
        partOf(node, "function")?.type === "field_expression" ? terms.of(partOf(node, "function")) : path(node, terms),
    self: (node, terms) => instanceOf(selfType(node, terms)),
    field_expression: (node, terms) =>
      // The project's traits can give methods to a string or a number too.
      partOf(node, "field")?.type === "integer_literal"
        ? UNKNOWN
        : ["get", terms.of(partOf(node, "value")), textAt(node, "field")],
    call_expression: call,
    struct_expression: term.typed("name"),
    type_cast_expression: term.typed("type"),
    "parenthesized_expression try_expression await_expression unary_expression": term.inner(),
    reference_expression: term.inner("value"),
    index_expression: term.item(0),
  },
  values: {
    type_identifier: (node, terms) =>
      typeParametersIn(node.tree).has(node.text) ? UNKNOWN : instanceOf(terms.of(node)),
    generic_type: generic,
    "reference_type pointer_type": term.typed("type"),
    "dynamic_type abstract_type": term.typed("trait"),
    bounded_type: term.typed(0),
    array_type: term.collection("element"),
  },
  isBuiltIn: (name) => BUILT_IN.test(name),
};
