// Applies a language's dispatch rows to a file's text.
import { memoized } from "../../base/memoized.ts";
import { ANY_REST, BASE_URL, BY_SYMBOL, MENTIONED, type Signal, type SignalRow } from "../../model/dispatch.ts";
import type { Definition, FileSymbols, Reference, Term } from "../../model/symbols.ts";
import { lineFinder } from "./lines.ts";

/** Anything else is prose or data, which the index does not keep. */
const NAME = /^(?!.*(?=[a-z]*\d)[a-z\d]{20})[\p{L}\d_ .,:/'?*@$#[\]()-]{1,200}$/iu;

const COMMENT = /^\s*(?:\/\/(?!go:)|#(?![[{])|\/?\*|<%#|<!--|\{#|\{\{--|@\*)/;
const LONGEST_INDENT = 120;

/** The rows of every language. */
const COMMON: readonly SignalRow[] = [
  {
    role: "sends",
    channel: MENTIONED,
    pattern: /(?<=["'`/])([\p{L}\d_-][\p{L}\d_.-]{0,80}\.(?:mdx?|markdown|rst|adoc|png|jpe?g|gif|svg|pdf|css))["'`]/gu,
    guessed: true,
  },
];

const IN_TESTS: readonly SignalRow[] = [
  {
    role: "sends",
    channel: BASE_URL,
    pattern:
      /(?:=|=>|\breturn|\) \{)\s{0,20}[f$]?["'`](\/[\w/-]{1,100}?|api\/[\w/-]{1,100}?)\/?(?:["'`](?=\s{0,9}(?:[;}]|$))|(?<=\/)[#$]?\{)/gm,
    names: (url) => [url.replace(/^\/?/, "/")],
    guessed: true,
  },
];

/** A name with its first computed part, and all after the separator before that, as `ANY_REST`. */
export function upToComputed(name: string): string {
  const at = name.search(/#\{|[${%*?[]/);
  return at < 0 ? name : name.slice(0, at).replace(/[^/.]*$/, ANY_REST);
}

/** For each line, the index of the innermost definition around it. */
function holdersByLine(definitions: readonly Definition[]): number[] {
  const holders: number[] = [];
  for (const [index, { line, startLine = line, endLine }] of definitions.entries())
    for (let at = startLine; at <= endLine; at++) holders[at] = index;
  return holders;
}

/** What a string names: a symbol, or as `Type.member` a type and its member. */
function termsOf(name: string): Term[] {
  const [type = "", member] = name.split(".");
  return member ? [type, ["get", type, member]] : [type];
}

/** A file's symbols with its signals, and with a reference for each symbol that a string names. */
export function withSignals(
  symbols: FileSymbols,
  rows: readonly SignalRow[],
  { text, path, isTest }: { text: string; path: string; isTest: boolean },
): FileSymbols {
  const { definitions } = symbols;
  const lazy = memoized(() => ({ lineAt: lineFinder(text), holders: holdersByLine(definitions) }));
  const dotted = (index: number | undefined): string[] => {
    const definition = definitions[index ?? -1];
    return definition ? [...dotted(definition.parent), definition.name] : [];
  };
  const [signals, references]: [Signal[], Reference[]] = [[], []];
  for (const { role, channel, files, pattern, names: spell, guessed, spans } of [
    ...rows,
    ...COMMON,
    ...(isTest ? IN_TESTS : []),
  ]) {
    for (const match of files?.test(path) === false ? [] : text.matchAll(pattern)) {
      const before = text.slice(Math.max(0, match.index - LONGEST_INDENT), match.index);
      if (COMMENT.test(before.slice(before.lastIndexOf("\n") + 1) + match[0].slice(0, 5))) continue;
      const line = lazy(0).lineAt(match.index + match[0].length - 1);
      const holder = lazy(0).holders[line];
      const first = match.slice(1).find((group) => group !== undefined) ?? "";
      const spelt = spell?.(first, { path, holder: dotted(holder).join(".") }, match) ?? [first];
      const names = spelt.filter((name) => NAME.test(name) && name !== ANY_REST);
      if (role === "uses")
        for (const term of names.flatMap(termsOf))
          references.push({ term, use: "reference", line, ...(holder !== undefined && { in: holder }) });
      else if (names.length > 0)
        signals.push({
          role,
          channel,
          names,
          line,
          ...(spans && { from: lazy(0).lineAt(match.index) }),
          ...(guessed && { guessed }),
        });
    }
  }
  return { ...symbols, references: [...symbols.references, ...references], ...(signals.length > 0 && { signals }) };
}

/** The last part of a name such as `shop.Order`, `App\Order` or `Shop::Order`. */
export function lastPart(name: string): string[] {
  return [name.replace(/.*[.\\:]/, "")];
}

/** The class around a place. */
export function ownClass(_: string, { holder }: { holder: string }): string[] {
  return holder.split(".").slice(-2, -1);
}

/** What a row may say besides its role, its channel and its pattern. */
type RowOptions = Omit<SignalRow, "role" | "channel" | "pattern">;

function rowsOf(role: SignalRow["role"]): (channel: string, pattern: RegExp, more?: RowOptions) => SignalRow {
  return (channel, pattern, more) => ({ role, channel, pattern, ...more });
}

/** Each makes a row with the role of its name. */
export const sends = rowsOf("sends");
export const handles = rowsOf("handles");
export const registers = rowsOf("registers");
export const defers = rowsOf("defers");

/** A row that finds the symbols which a string names. */
export function uses(pattern: RegExp, more?: RowOptions): SignalRow {
  return { role: "uses", channel: BY_SYMBOL, pattern, ...more };
}

/** A row by which the definition that a pattern ends in runs for whatever uses the symbol that its group names. */
export function handlerOf(pattern: RegExp, more?: Partial<SignalRow>): SignalRow {
  return { role: "handles", channel: BY_SYMBOL, pattern, names: lastPart, ...more };
}

/** The words of a text, as a set. */
export function wordSet(text: string): ReadonlySet<string> {
  return new Set(text.trim().split(/\s+/));
}
