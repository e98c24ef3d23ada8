// Jinja's and Django's templates.
import { bracedPieces, dottedReferences, type Piece, piecesIn } from "../../analysis/extract/templates.ts";
import { type FileSymbols, UNKNOWN } from "../../model/symbols.ts";

/** A tag or a filter, which may be a function of the project's. */
const TAG_OR_FILTER =
  /\{%[-+]?\s*(?!end|(?:if|el\w+|for|block|extends|include|load|url|static|with|set)\b)(\w+)|(?<=\w\s?\|\s?)(\w+)/dg;

/** The symbols of a template. */
export function templateSymbols(text: string): FileSymbols {
  const functions = piecesIn(text, TAG_OR_FILTER).map(([name, at]): Piece => [`${name}(`, at]);
  const references = dottedReferences(text, [...bracedPieces(text), ...functions], {
    start: (name, isCall) => (isCall ? [name, true] : [UNKNOWN, false]),
  });
  return { definitions: [], references, openFields: true };
}
