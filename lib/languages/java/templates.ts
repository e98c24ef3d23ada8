// Thymeleaf's templates.
import { dottedReferences, piecesIn, withGetters } from "../../analysis/extract/templates.ts";
import { type FileSymbols, UNKNOWN } from "../../model/symbols.ts";

/** The symbols of a template. Within `*{…}`, a bare name is a property of the selected object. */
export function thymeleafSymbols(text: string): FileSymbols {
  const selections = piecesIn(text, /\*\{\s*([^{}]*)\}/dg).map(([code, at]): [string, number] => [`.${code}`, at]);
  const references = dottedReferences(text, [...piecesIn(text, /\$\{([^{}]*)\}/dg), ...selections], {
    start: () => [UNKNOWN, false],
    members: withGetters,
  });
  return { definitions: [], references };
}
