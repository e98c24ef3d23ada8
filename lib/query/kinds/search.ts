// `query search`: the files that a task, an error message or a half-remembered name is about.
import { quote } from "../../base/failure.ts";
import { defineKind } from "../kind.ts";
import type { Excerpt } from "../search/excerpts.ts";
import type { Hit, SearchMatch } from "../search/search.ts";
import { EXACT_SCORE } from "../search/signals.ts";

const FILES_IN_FULL = 5;

function hitLine(file: string, { line, symbol, text }: Hit): string {
  const name = symbol?.slice(file.length + 1);
  return `  ${line}: ${text}${name && !text.includes(name) ? `  (in ${name})` : ""}`;
}

function excerptLines(file: string, { symbol, line, end_line, source, partial }: Excerpt): string[] {
  const name = symbol ? `  ${partial ? "part of " : ""}${symbol.slice(file.length + 1)}` : "";
  return [`  ${line}-${end_line}:${name}`, ...source.split("\n")];
}

/** A file, then the hits that no excerpt shows. Past the first few, only an exact match has its line spelt out. */
function matchLines({ file, hits, excerpts = [], score, why }: SearchMatch, position: number): string[] {
  const [best] = hits;
  const reason = why ? `  (${why})` : "";
  if (best && position >= FILES_IN_FULL && excerpts.length === 0 && score < EXACT_SCORE)
    return [`${file}:${best.line}  ${best.symbol?.slice(file.length + 1) ?? ""}`.trimEnd() + reason];
  const others = hits.filter((hit) => !excerpts.some(({ line, end_line }) => line <= hit.line && hit.line <= end_line));
  return [
    file + reason,
    ...others.map((hit) => hitLine(file, hit)),
    ...excerpts.flatMap((each) => excerptLines(file, each)),
  ];
}

/** The descriptor. */
export const search = defineKind({
  name: "search",
  usage: "WORDS",
  help: "the files that a task, an error message or a name is about",
  example: '"reset password email" --budget 2000',
  freeText: true,
  unseen: "A word is found by its start, not by its middle. Binary, UTF-16 and secret files are not searched.",
  topics: [],
  matchesAreWhole: true,
  flags: {
    path: { type: "list", value: "PATH", help: "Search only this folder or file" },
    budget: { type: "integer", value: "TOKENS", help: "Add the source of the best symbols, up to this size" },
  },
  answer: async (context, question) => (await import("../search/search.ts")).search(context, question),
  lines: ({ matches, total, unmatched, text }) => [
    ...(total === 0 ? [`No match was found for ${quote(text)}.`] : matches.flatMap(matchLines)),
    ...(total > 0 && unmatched.length > 0 ? [`No file has: ${unmatched.join(", ")}`] : []),
  ],
});
