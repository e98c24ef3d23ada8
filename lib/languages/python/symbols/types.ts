// The values that annotations describe.
import { FOREIGN, type Term, UNKNOWN } from "../../../model/symbols.ts";
import { isString, lastNameOf, stringOf } from "../nodes.ts";
import type { PyNode } from "../syntax.ts";
import { eitherOf, type Scope } from "./scope.ts";
import { termOf } from "./terms.ts";

const TRANSPARENT =
  /^(?:Optional|Annotated|ClassVar|Final|Awaitable|Mapped|InitVar|(?:Not)?Required|(?:Abstract)?(?:Async)?ContextManager)$/;
const COLLECTION =
  /^(?:[lL]ist|[sS]et|[fF]rozen[sS]et|[dD]eque|Collection|(?:Mutable)?Sequence|(?:Async)?(?:Iterable|Iterator|Generator))$/;
const DICTIONARY = /^(?:[dD]ict|[dD]efault[dD]ict|OrderedDict|(?:Mutable)?Mapping)$/;

/** Whether a subscript is one of `typing`'s, and so a type wherever it is written. */
export function isTypeExpression(scope: Scope, { type, children: [head] }: PyNode): boolean {
  const name = lastNameOf(scope.source, head);
  const isTyping = [TRANSPARENT, COLLECTION, DICTIONARY].some((names) => names.test(name));
  return type === "subscript" && (isTyping || /^(?:Union|Callable|Literal|[tT]uple|[tT]ype)$/.test(name));
}

/** An annotation that is written as a string, and the scope to read it in. */
export function quotedType(scope: Scope, node: PyNode): [Scope, PyNode | undefined] {
  const parsed = scope.parse(stringOf(scope.source, node)?.trim() ?? "");
  const source = { ...parsed, lineOf: () => scope.source.lineOf(node) };
  // It is read after the code around it has run, so every assignment counts.
  const inner: Scope = { ...scope, source, kind: "function", outer: scope, names: new Map() };
  return [inner, parsed.errorLine ? undefined : parsed.top.children[0]];
}

/** The scope that declares a type variable. */
export function genericScope(start: Scope, name: string): Scope | undefined {
  let scope: Scope | undefined = start;
  while (scope && !scope.generics.has(name)) scope = scope.outer;
  return scope;
}

function subscripted(scope: Scope, { children: [head, ...given] }: PyNode): Term {
  const name = lastNameOf(scope.source, head);
  const at = (index: number): Term => valueOfType(scope, given.at(index));
  if (TRANSPARENT.test(name)) return at(0);
  if (COLLECTION.test(name)) return ["list", at(0)];
  if (DICTIONARY.test(name)) return ["list", at(-1)];
  if (name === "Coroutine") return at(-1);
  if (name === "Callable") return ["function", at(-1)];
  if (name === "Literal") return FOREIGN;
  if (/^[tT]ype$/.test(name)) {
    const instance = at(0);
    return Array.isArray(instance) && instance[0] === "instance" ? instance[1] : UNKNOWN;
  }
  const all = given.map((each) => valueOfType(scope, each));
  if (name === "Union") return eitherOf(all);
  if (/^[tT]uple$/.test(name))
    return given[1]?.type === "ellipsis" ? ["list", at(0)] : ["object", all.map((term, index) => [`${index}`, term])];
  const type = termOf(scope, head);
  return typeof type === "number" ? type : ["instance", type, all];
}

/** A value of the type that an annotation gives. */
export function valueOfType(scope: Scope, node: PyNode | undefined): Term {
  if (!node) return UNKNOWN;
  if (isString(node)) return valueOfType(...quotedType(scope, node));
  if (node.type === "binary_operator") return eitherOf(node.children.map((each) => valueOfType(scope, each)));
  if (node.type === "subscript") return subscripted(scope, node);
  const name = lastNameOf(scope.source, node);
  if (name === "Any" || name === "object") return UNKNOWN;
  if (name === "Self")
    return scope.owner === undefined ? UNKNOWN : ["generic", "this", ["instance", ["symbol", scope.owner]]];
  if (COLLECTION.test(name) || DICTIONARY.test(name)) return ["list", UNKNOWN];
  const declaring = node.type === "identifier" ? genericScope(scope, name) : undefined;
  if (declaring) {
    // Without the variable itself, since a bound may name it.
    const outer: Scope = { ...declaring, generics: new Map() };
    return ["generic", name, valueOfType(outer, declaring.generics.get(name))];
  }
  const type = termOf(scope, node);
  return typeof type === "number" ? type : ["instance", type];
}
