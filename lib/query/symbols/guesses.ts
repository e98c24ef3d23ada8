// What a receiver of unknown type probably is, by its name: `account`, `@current_account` and `accounts.first` are an `Account`.
import pluralize from "pluralize";
import { isTerm } from "../../analysis/extract/terms.ts";
import { memoized, weaklyMemoized } from "../../base/memoized.ts";
import { isTestCode } from "../../languages/list.ts";
import type { Term } from "../../model/symbols.ts";
import { membersOf, opennessOf } from "./members.ts";
import type { Resolver } from "./resolver.ts";
import { type Declared, type FileTable, isTopLevel } from "./table.ts";
import { instanceOf, is, isOwn, type Referent } from "./values.ts";

/** A member of a term. */
export type Member = Extract<Term, ["get", ...unknown[]]>;

/** The classes that a receiver is named after. */
export interface Guess {
  values: Referent[];
  /** The last word of their name. Another class whose name ends in it fits too. */
  word: string;
  /** The name is no ordinary word's, and the project has the member nowhere else. */
  isSure: boolean;
}

/** Words that say nothing of a class, even where one has that name. */
const VAGUE =
  /^(?:item|record|model|object|result|data|value|resource|instance|target|source|parent|child|error|type|base|other)$/;

/** In `for_account` or `byUser`, the last word is not what is given. */
const PREPOSITION = /^(?:by|for|with|without|of|in|to|from|per|has|is)$/;

function wordsOf(name: string): string[] {
  return name.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\d]+/gu)?.map((word) => word.toLowerCase()) ?? [];
}

/** The name that an expression goes by, and whether its value is one item of that. */
function namesOf(term: Term | undefined, isItem = false): [name: string, isItem: boolean][] {
  if (typeof term === "string") return [[term, isItem]];
  if (isTerm("get", term)) return [[term[2], isItem]];
  if (isTerm("call", term)) return namesOf(term[1], isItem);
  if (isTerm("convention", term)) return namesOf(term[2] ?? term[1], isItem);
  if (isTerm("item", term)) return namesOf(term[1], true);
  if (!isTerm("query", term) || !isTerm("get", term[1]) || term[2] === "foreign") return [];
  return receiverNames(term[1], isItem || term[2] === "item");
}

function receiverNames([, of, , variable]: Member, isItem = false): [name: string, isItem: boolean][] {
  return [...(variable ? namesOf(variable, isItem) : []), ...namesOf(of, isItem)];
}

/** A test's own classes are not what other files mean. */
function canArrive(file: FileTable, at: FileTable): boolean {
  return file === at || !isTestCode(file.path);
}

/** A name's words, and the last of them in the singular. */
const spellingsIn = weaklyMemoized((_: Resolver) =>
  memoized((name: string) => {
    const written = wordsOf(name);
    const last = written.at(-1) ?? "";
    return { written, last, singular: pluralize.singular(last) };
  }),
);

/** The classes that are named like the longest run of words at the end of a name. */
function classesNamed(resolver: Resolver, words: readonly string[], from: FileTable): Declared[] {
  const { languageOf } = resolver.imports;
  const fits = ({ file, definition: { kind } }: Declared): boolean =>
    (kind === "class" || kind === "interface" || kind === "enum") &&
    languageOf(file.path) === languageOf(from.path) &&
    canArrive(file, from);
  for (let first = 0; first < words.length && !PREPOSITION.test(words[first - 1] ?? ""); first++) {
    const run = words.slice(first);
    if (run.length === 1 && VAGUE.test(run[0] ?? "")) break;
    const found = resolver
      .named(run.map((word) => word.replace(/./u, (letter) => letter.toUpperCase())).join(""))
      .filter(fits);
    if (found.length > 0) return found;
  }
  return [];
}

function guessFrom(
  resolver: Resolver,
  [name, isItem]: [string, boolean],
  member: string,
  from: FileTable,
): Guess | undefined {
  const { written, last, singular } = spellingsIn(resolver)(name);
  const exact = isItem ? [] : classesNamed(resolver, written, from);
  const word = exact.length > 0 ? last : singular;
  const types = exact.length > 0 || word === last ? exact : classesNamed(resolver, written.with(-1, word), from);
  if (types.length === 0) return undefined;
  const held = (type: Declared): Referent =>
    isItem || word === last ? instanceOf(type) : { kind: "list", items: () => [instanceOf(type)], isQuery: true };
  const having = types.filter((type) => membersOf(resolver, held(type), member).some(isOwn));
  const isPlainWord = wordsOf(member).length <= 1;
  // A library's base class may give a member such as `update`, but hardly one that the project has a long name for.
  const fitting = having.length > 0 || !isPlainWord ? having : types.filter((type) => opennessOf(resolver, type));
  const [only, other] = having;
  if (fitting.length === 0) return undefined;
  const values = fitting.map(held);
  const isOnlyOne = (): boolean => {
    const own = values
      .flatMap((value) => membersOf(resolver, value, member))
      .flatMap((each) => (is("symbol", each) ? each.symbol.id : []));
    return resolver
      .named(member)
      .every((each) => isTopLevel(each) || !canArrive(each.file, from) || own.includes(each.id));
  };
  const isTelling = only !== undefined && !other && (!isPlainWord || wordsOf(only.definition.name).length > 1);
  return { values, word, isSure: from.head.untyped === true && isTelling && isOnlyOne() };
}

/** The guess at the receiver of a member, if its name suggests a class that may have that member. */
export function guessAt(resolver: Resolver, member: Member, from: FileTable): Guess | undefined {
  if (!from.head.untyped && !from.head.nominal) return undefined;
  const names = receiverNames(member);
  for (const name of names) {
    const guess = guessFrom(resolver, name, member[2], from);
    if (guess) return guess;
  }
  // A name may be only the end of a class's: `statement` for a `BankStatement`.
  const words = names.flatMap(([name, isItem]) => {
    const { written, last, singular } = spellingsIn(resolver)(name);
    return PREPOSITION.test(written.at(-2) ?? "") ? [] : isItem ? singular : last;
  });
  const word = words.find((each) => !VAGUE.test(each) && resolver.hierarchy.wordsOfOwners(member[2]).has(each));
  return word === undefined ? undefined : { values: [], word, isSure: false };
}
