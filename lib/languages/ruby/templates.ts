// ERB and Jbuilder, whose code is Ruby.

import { hostedSymbols, type Piece, piecesIn } from "../../analysis/extract/templates.ts";
import { declaredAt } from "../../analysis/extract/terms.ts";
import type { SymbolExtractor } from "../../analysis/language.ts";
import type { Term } from "../../model/symbols.ts";
import { camelize } from "./inflections.ts";
import { loadRubySymbols } from "./symbols/index.ts";
import { VIEWS } from "./symbols/rails.ts";

const TAG = /<%(?![%#])[=-]{0,2}((?:(?!<%).)*?)[-=]?%>/dgs;

/** A comment would hide the statements that follow it on the line. */
const TRAILING_COMMENT = /(?:^|\s)#(?!\{)[^\n"']*$/;

/** A view component's template runs as a method of the class beside it. */
function componentOf(path: string): Term[] {
  const name = /(?:^|\/)components\/(.+?)\.[^/]*$/.exec(path.replace(/\/([^/.]+)\/\1\./, "/$1."))?.[1];
  return name === undefined ? [] : [["instance", declaredAt("", camelize(name).split("::"))]];
}

/** Loads the extractor. */
export async function loadRubyTemplates(): Promise<SymbolExtractor> {
  const extract = await loadRubySymbols();
  return async (text, path) => {
    const tags = piecesIn(text, TAG).map(([code, at]): Piece => [`${code.replace(TRAILING_COMMENT, "")};`, at]);
    const symbols = await hostedSymbols(text, path.endsWith(".erb") ? tags : [[text, 0]], path, extract);
    return { ...symbols, opens: [...componentOf(path), ["namespace", VIEWS], ...(symbols.opens ?? [])] };
  };
}
