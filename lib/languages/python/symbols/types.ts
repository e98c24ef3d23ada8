import { bounded, classOf, eitherOf, instanceOf, memberAt } from "../../../analysis/extract/terms.ts";
import { readType, type WrittenType } from "../../../analysis/extract/written-types.ts";
import type { Declaration } from "../../../analysis/tree-sitter/declarations.ts";
import { type Node, type Part, partOf } from "../../../analysis/tree-sitter/nodes.ts";
import { rangeOf } from "../../../analysis/tree-sitter/ranges.ts";
import * as term from "../../../analysis/tree-sitter/symbols/terms.ts";
import { weaklyMemoized } from "../../../base/memoized.ts";
import { FOREIGN, type Term, UNKNOWN } from "../../../model/symbols.ts";
import { argumentAt, givenTo, lastNameOf, textIn } from "../nodes.ts";

const BUILT_INS = new Set(
  `abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr classmethod compile complex delattr dict
  dir divmod enumerate eval exec filter float format frozenset getattr globals hasattr hash hex id input int isinstance
  issubclass iter len list locals map max memoryview min next object oct open ord pow print property range repr reversed
  round set setattr slice sorted staticmethod str sum super tuple type vars zip None NotImplemented Ellipsis`.split(
    /\s+/,
  ),
);
const BUILT_IN_PATTERN = /^__\w+__$|(?:Error|Exception|Warning|Interrupt|Exit|Iteration)$/;
const TRANSPARENT =
  /^(?:Optional|Annotated|ClassVar|Final|Awaitable|Mapped|InitVar|(?:Not)?Required|(?:Abstract)?(?:Async)?ContextManager)$/;
const COLLECTION =
  /^(?:[lL]ist|[sS]et|[fF]rozen[sS]et|[dD]eque|Collection|(?:Mutable)?Sequence|(?:Async)?(?:Iterable|Iterator|Generator))$/;
const DICTIONARY = /^(?:[dD]ict|[dD]efault[dD]ict|OrderedDict|(?:Mutable)?Mapping)$/;

const importedNames = weaklyMemoized(({ file }: term.Terms) => new Set(file.imports.map(({ local }) => local)));

/** The file's type variables, each with the text of its bound. */
export const typeVariables = weaklyMemoized(({ file }: term.Terms) => {
  const called = file.captured("typevar").map((call) => [textIn(givenTo(call)[0]), argumentAt(call, "bound")?.text]);
  const listed = file.captured("typeparameter").map(({ text }) => text.split(/\s*:\s*/));
  return new Map([...called, ...listed].map(([name = "", bound = ""]) => [name, bound]));
});

/** The class whose own names the code at a node sees. Its methods' bodies do not. */
function classSeenAt(node: Node, { outline }: term.Terms): Declaration | undefined {
  const around = outline.around(rangeOf(node));
  const isInBody = around && node.startIndex >= (partOf(around.node, "body")?.startIndex ?? Infinity);
  const holder = isInBody ? around : outline.all[around?.parent ?? -1];
  return holder?.kind === "class" ? holder : undefined;
}

/** What a name that is no local stands for at a node. */
export function globalNamed(name: string, at: Node, terms: term.Terms): Term {
  const holder = terms.outline.typeAround(at);
  const member = holder && terms.outline.memberNamed(holder, name);
  const isBound =
    member && member.end <= at.startIndex && !member.match.member && (!member.match.assignment || member.match.value);
  if (isBound && classSeenAt(at, terms) === holder) return ["symbol", member.index];
  const imported = importedNames(terms);
  const isBuiltIn = BUILT_INS.has(name) || (!imported.has("*") && BUILT_IN_PATTERN.test(name));
  return isBuiltIn && !imported.has(name) && !terms.outline.memberNamed(undefined, name) ? FOREIGN : name;
}

/** What a dotted name in an annotation stands for. */
export function typeNamed(dotted: string, at: Node, terms: term.Terms): Term {
  const [head = "", ...rest] = dotted.split(".");
  const local = terms.locals.at(head, at.startIndex);
  return memberAt(local?.isAlias ? local.value() : globalNamed(head, at, terms), rest);
}

/** Whether a node is one of `typing`'s subscripts or a union of classes, and so a type wherever it is written. */
export function isTypeExpression(node: Part): boolean {
  if (node?.type === "binary_operator") return /^[A-Z]\w*[a-z].*\|/s.test(node.text);
  const name = node?.type === "subscript" ? lastNameOf(partOf(node, "value")) : "";
  return [TRANSPARENT, COLLECTION, DICTIONARY, /^(?:Union|Callable|Literal|[tT]uple|[tT]ype)$/].some((each) =>
    each.test(name),
  );
}

/** A tuple, whose members are named by their places. */
export function tupleOf(items: readonly Term[]): Term {
  return ["object", items.map((item, index) => [`${index}`, item])];
}

function typed({ name: dotted, args }: WrittenType, at: Node, terms: term.Terms, isBound = false): Term {
  const name = dotted.slice(dotted.lastIndexOf(".") + 1);
  const all = (): Term[] => args.map((each) => typed(each, at, terms, isBound));
  const one = (index: number): Term => all().at(index) ?? UNKNOWN;
  if (name === "|" || name === "Union") return eitherOf(all());
  if (/^(?:|Any|object|TypeAlias)$/.test(name)) return UNKNOWN;
  if (name === "Literal") return FOREIGN;
  if (name === "Self") return term.receiver(at, terms);
  if (TRANSPARENT.test(name)) return one(0);
  if (COLLECTION.test(name)) return ["list", one(0)];
  if (DICTIONARY.test(name)) return ["list", one(-1)];
  if (/^(?:QuerySet|Query|Select)$/.test(name) && args.length > 0) return ["list", one(0), true];
  if (name === "Coroutine") return one(-1);
  if (name === "Callable") return args.length > 0 ? ["function", one(-1)] : UNKNOWN;
  if (/^[tT]ype$/.test(name)) return classOf(one(0));
  if (/^[tT]uple$/.test(name))
    return args.length === 0 || args[1]?.name.startsWith(".") ? ["list", one(0)] : tupleOf(all());
  const bound = typeVariables(terms).get(dotted);
  if (bound === undefined) return instanceOf(typeNamed(dotted, at, terms), all());
  // A bound may name the variable again.
  return isBound ? UNKNOWN : ["generic", name, typed(readType(bound), at, terms, true)];
}

/** A value of the type that an annotation gives, quoted or not. */
export const annotated: term.TermRule = (node, terms) =>
  bounded(typed(readType(node.text.replace(/\s#.*/g, "")), node, terms));
