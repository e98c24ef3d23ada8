// Reduces an expression to a term.

import { bounded, eitherOf, itemOf, memberOf } from "../../../analysis/extract/terms.ts";
import { FOREIGN, type Term, UNKNOWN } from "../../../model/symbols.ts";
import { bindingOf, dottedName } from "../syntax.ts";
import { initialiserOf, loadedBy, nameOf, spreadOf, type Tree } from "../tree.ts";
import { prismaResult } from "./prisma.ts";
import type { Local, Reader } from "./reader.ts";
import { COLLECTIONS, typeArgumentsOf, typeTerm } from "./types.ts";

/** The globals that are used most. Any other may be a script's, or one that a framework imports by itself. */
const BUILT_INS = new Set(
  `undefined arguments console process document globalThis Object Array String Number Boolean Symbol BigInt Math
  JSON Date RegExp Promise Error TypeError Map Set WeakMap WeakSet Reflect Buffer URL module exports require`.split(
    /\s+/,
  ),
);

/** The scope of what `declare global` declares. */
export const GLOBALS = ["namespace", "(global)"] satisfies Term;

/** What a variable holds. */
export function heldBy(local: Local): Term {
  if (local.term === undefined) {
    // A variable may be assigned from itself.
    local.term = UNKNOWN;
    local.term = local.declared?.() ?? eitherOf(local.assigned.map((value) => value()));
  }
  return local.term;
}

/** The term of an identifier, whatever `instanceof` has shown. */
export function nameTerm(reader: Reader, node: Tree): Term {
  const local = reader.values.get(bindingOf(node));
  if (local) return local.named ?? bounded(heldBy(local));
  if (node.value === "window") return ["instance", ["get", GLOBALS, "Window"]];
  return BUILT_INS.has(String(node.value)) ? FOREIGN : String(node.value);
}

function narrowedTerm(reader: Reader, node: Tree): Term | undefined {
  const { start } = node.span;
  const shown = reader.narrowed
    .get(bindingOf(node))
    ?.findLast(({ within: { span } }) => span.start <= start && start < span.end);
  return shown && ["instance", termOf(reader, shown.type)];
}

/** Whether a term can be a class or a function of the project, which a generic function may give back. */
function isName(term: Term): boolean {
  return typeof term === "string" || (typeof term === "object" && term[0] === "symbol");
}

function callTerm(reader: Reader, node: Tree): Term {
  const specifier = loadedBy(node);
  if (specifier !== undefined) return ["import", specifier];
  const { callee, arguments: args = [] } = node;
  const argument = (at: number): Term => termOf(reader, args[at]?.expression);
  const method = nameOf(callee?.property);
  const receiver = callee?.object;
  if (method === "then") return resultOf(argument(0));
  if (method === "catch" || method === "finally" || method === "bind") return termOf(reader, receiver);
  if (method === "call" || method === "apply") return resultOf(termOf(reader, receiver));
  const builtIn = `${receiver?.value}.${method}`;
  if (/^(?:Object\.(?:freeze|seal|values)|Promise\.(?:resolve|all)|Array\.from)$/.test(builtIn)) return argument(0);
  if (builtIn === "Object.assign") return ["object", [], args.map((_, at) => argument(at)).reverse()];
  const called = termOf(reader, callee);
  if (typeof called === "number") return UNKNOWN;
  const given = args.slice(0, 3).map(({ expression }) => (expression?.type === "Identifier" ? expression : undefined));
  const names = given.map((each) => termOf(reader, each)).map((term) => (isName(term) ? term : UNKNOWN));
  const typeArguments = typeArgumentsOf(reader, node.typeArguments);
  if (typeArguments.length > 0) return ["call", called, names, typeArguments];
  return names.some(isName) ? ["call", called, names] : resultOf(called);
}

/** What a call of a term returns. */
export function resultOf(callee: Term): Term {
  if (typeof callee === "number") return UNKNOWN;
  return typeof callee === "object" && callee[0] === "function" ? callee[1] : ["call", callee];
}

function newTerm(reader: Reader, node: Tree): Term {
  const typeArguments = typeArgumentsOf(reader, node.typeArguments);
  if (COLLECTIONS.has(String(node.callee?.value)) && node.callee && !reader.values.has(bindingOf(node.callee)))
    return ["list", typeArguments.at(-1) ?? UNKNOWN];
  const type = termOf(reader, node.callee);
  if (typeof type === "number") return type;
  return typeArguments.length > 0 ? ["instance", type, typeArguments] : ["instance", type];
}

function objectTerm(reader: Reader, { properties = [] }: Tree): Term {
  const members: [string, Term][] = [];
  const spreads: Term[] = [];
  for (const property of properties) {
    if (property.type === "SpreadElement") spreads.unshift(termOf(reader, spreadOf(property)));
    else {
      const value = reader.known.get(property)?.() ?? termOf(reader, initialiserOf(property) ?? property);
      // Only names that code can spell are kept, since the keys of a table may be secrets.
      const isData = value === FOREIGN && property.key?.type !== "Identifier";
      if (!isData) members.push([nameOf(property.key ?? property) ?? "", bounded(value)]);
    }
  }
  return spreads.length > 0 ? ["object", members, spreads] : ["object", members];
}

function listTerm(reader: Reader, { elements = [] }: Tree): Term {
  const items = elements.slice(0, 8).flatMap((element) => {
    const term = termOf(reader, element?.expression);
    return [element?.spread ? itemOf(term) : bounded(term)];
  });
  return ["list", eitherOf(items)];
}

/** What an expression stands for. */
export function termOf(reader: Reader, node: Tree | undefined): Term {
  if (!node) return UNKNOWN;
  switch (node.type) {
    case "Identifier":
      return narrowedTerm(reader, node) ?? nameTerm(reader, node);
    case "MemberExpression":
    case "JSXMemberExpression":
    case "SuperPropExpression": {
      const of = termOf(reader, node.object ?? node.obj);
      const name = nameOf(node.property);
      const isOwnExport = of === FOREIGN && node.object && /^(?:module\.)?exports$/.test(dottedName(node.object) ?? "");
      if (isOwnExport) return reader.exports.findLast((binding) => binding.name === name)?.term ?? FOREIGN;
      if (name === "prototype" && typeof of !== "number") return ["instance", of];
      return name === undefined ? itemOf(of) : bounded(memberOf(of, name));
    }
    case "TsQualifiedName":
      return memberOf(termOf(reader, node.left), String(node.right?.value));
    case "CallExpression":
      return prismaResult(node, callTerm(reader, node));
    case "NewExpression":
      return newTerm(reader, node);
    case "TaggedTemplateExpression":
      return resultOf(termOf(reader, node.tag));
    case "TsAsExpression":
    case "TsTypeAssertion":
      return typeTerm(reader, node.typeAnnotation);
    case "ParenthesisExpression":
    case "TsConstAssertion":
    case "TsSatisfiesExpression":
    case "TsNonNullExpression":
    case "TsInstantiation":
      return termOf(reader, node.expression);
    case "AwaitExpression":
      return termOf(reader, node.argument);
    case "OptionalChainingExpression":
      return termOf(reader, node.base);
    case "ConditionalExpression":
      return eitherOf([termOf(reader, node.consequent), termOf(reader, node.alternate)]);
    case "BinaryExpression":
      if (node.operator === "&&") return termOf(reader, node.right);
      if (node.operator !== "||" && node.operator !== "??") return FOREIGN;
      return eitherOf([termOf(reader, node.left), termOf(reader, node.right)]);
    case "AssignmentExpression":
      return termOf(reader, node.right);
    case "SequenceExpression":
      return termOf(reader, node.expressions?.at(-1));
    case "ObjectExpression":
      return objectTerm(reader, node);
    case "ArrayExpression":
      return listTerm(reader, node);
    default:
      return reader.known.get(node)?.() ?? (node.type === "YieldExpression" ? UNKNOWN : FOREIGN);
  }
}
