import { declaredAt, eitherOf, instanceOf, isTerm, memberAt, step } from "../../../analysis/extract/terms.ts";
import { leadingType, tagged, type WrittenType } from "../../../analysis/extract/written-types.ts";
import { type Node, type Part, partAt, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import * as term from "../../../analysis/tree-sitter/symbols/terms.ts";
import { FOREIGN, type Term, UNKNOWN } from "../../../model/symbols.ts";

const SCALAR =
  /^(?:null|void|never|bool(?:ean)?|true|false|int(?:eger)?|float|string|[a-z]+(?:-[a-z]+)*-(?:string|int))$/;
const COLLECTION = /^(?:\[\]|(?:non-empty-)?(?:array|list)|iterable|Traversable|Iterator|Generator)$/;

/** The libraries' types that hold rows, which may be a query's. */
const ROWS = /^(?:\w*Collection|\w*Paginator|Builder|Relation|(?:Has|Morph|BelongsTo)\w*Many\w*)$/;

/** The definition that a whole name means. */
export function whole(path: string): Term {
  const names = path.split("\\");
  return declaredAt(names.slice(0, -1).join("."), names.slice(-1));
}

/** A name, which may have namespaces before it, or one of the words for the class around it. */
export function named(text: string, at: Node, terms: term.Terms): Term {
  if (text === "parent") return term.parent(at, terms);
  if (text === "static") return term.receiverClass(at, terms);
  if (text === "self") return step(term.self(at, terms), () => ["symbol", terms.typeAround(at) ?? -1]);
  const [first = "", ...rest] = text.split("\\");
  return first === "" ? whole(rest.join("\\")) : memberAt(first, rest);
}

/** A value of a type that is given by its name, with the values of its arguments. */
export function typeNamed(text: string, args: readonly Term[], at: Node, terms: term.Terms): Term {
  if (text === "static" || text === "$this") return term.receiver(at, terms);
  if (SCALAR.test(text)) return FOREIGN;
  if (COLLECTION.test(text) && args.length > 0) return ["list", args.at(-1) ?? UNKNOWN];
  // An array or an object may hold anything.
  if (!/^(?:self$|\\|\p{Lu})/u.test(text)) return UNKNOWN;
  const value = instanceOf(named(text, at, terms));
  if (!ROWS.test(text.replace(/.*\\/, ""))) return value;
  return ["convention", value, ["list", (text.includes("Many") ? args[0] : args.at(-1)) ?? UNKNOWN, true]];
}

/** A value of a type in a doc comment. */
export function documented({ name, args }: WrittenType, at: Node, terms: term.Terms): Term {
  const all = args.map((each) => documented(each, at, terms));
  if (name === "{}") return ["object", args.map(({ key = "" }, at) => [key, all[at] ?? UNKNOWN])];
  if (name !== "|") {
    const value = typeNamed(name, all, at, terms);
    // It may be a template's name, or that of a class which is not imported.
    return isTerm("instance", value) ? ["convention", value] : value;
  }
  // `Collection|User[]` is one collection of users.
  const typed = all.filter((each) => isTerm("list", each));
  return typed.length > 0 ? eitherOf(typed) : eitherOf(all);
}

/** What a doc comment's `@param`, `@var` or `@return` gives, for a variable or for none. */
export function taggedValue(
  lines: readonly string[],
  tag: string,
  variable: string,
  at: Node,
  terms: term.Terms,
): Term {
  const all = tagged(lines, new RegExp(`^(?:phpstan-|psalm-)?${tag}$`)).map(leadingType);
  const found = all.findLast(([, [word = ""]]) =>
    word.includes("$") ? word.replace(/^[&.]+/, "") === variable : tag !== "param",
  );
  return found ? documented(found[0], at, terms) : UNKNOWN;
}

/** The class in `Name::class`. */
export function classIn(node: Part, terms: term.Terms): Term | undefined {
  const isClass = node?.type === "class_constant_access_expression" && textAt(node, 1) === "class";
  return isClass ? terms.of(partOf(node, 0)) : undefined;
}

/** The expression of a call's argument. */
export function argumentAt(call: Part, at: number): Node | undefined {
  return partAt(call, "arguments", at, -1);
}
