// Blade, whose code is PHP, and Twig.

import { blank } from "../../analysis/extract/lines.ts";
import {
  bracedPieces,
  dottedReferences,
  hostedSymbols,
  type Piece,
  piecesIn,
  withGetters,
} from "../../analysis/extract/templates.ts";
import type { SymbolExtractor } from "../../analysis/language.ts";
import { loadSymbols } from "../../analysis/tree-sitter/symbols/index.ts";
import { UNKNOWN } from "../../model/symbols.ts";
import { syntax } from "./symbols/index.ts";

const UNREAD = /\{\{--(?:(?!\{\{--).)*?--\}\}|@verbatim(?:(?!@verbatim).)*?@endverbatim|@\{\{/gs;
const STATEMENTS = /@php\b(?!\s*\()((?:(?!@php).)*?)@endphp|<\?(?:php|=)((?:(?!<\?).)*?)(?:\?>|$)/dgs;
const ECHO = /\{\{((?:(?!\{\{).)*?)\}\}|\{!!((?:(?!\{!!).)*?)!!\}|\s:[\w.-]+="([^"$]*(?:\$|::)[^"]*)"/dgs;
const DIRECTIVE = /(?<![\w@])@(\w+) ?\(/g;
const LONGEST_ARGUMENTS = 2000;

/** Each directive with arguments, as a statement. */
function directivesIn(text: string): Piece[] {
  return [...text.matchAll(DIRECTIVE)].flatMap(({ 0: head, 1: name = "", index }): Piece[] => {
    const rest = text.slice(index + head.length, index + LONGEST_ARGUMENTS);
    let depth = 1;
    const end = [...rest.matchAll(/[()]/g)].find(([bracket]) => {
      depth += bracket === "(" ? 1 : -1;
      return depth === 0;
    })?.index;
    if (end === undefined || name === "media") return [];
    const loop = /^for(?:each|else)?$/.test(name) ? name.replace("else", "each") : undefined;
    return [[loop ? `${loop} (${rest.slice(0, end)}) {}` : `[${rest.slice(0, end)}];`, index]];
  });
}

function bladeStatements(text: string): Piece[] {
  const read = text.replace(UNREAD, blank);
  const markup = read.replace(STATEMENTS, blank);
  const pieces = [
    ...piecesIn(read, STATEMENTS).map(([code, at]): Piece => [`${code};`, at]),
    ...piecesIn(markup, ECHO).map(([code, at]): Piece => [`[${code}];`, at]),
    ...directivesIn(markup),
  ];
  return [["<?php ", 0], ...pieces.sort((a, b) => a[1] - b[1])];
}

/** Loads the extractor. */
export async function loadPhpTemplates(): Promise<SymbolExtractor> {
  const extract = await loadSymbols(syntax);
  return (text, path) => {
    if (!path.endsWith(".twig")) return hostedSymbols(text, bladeStatements(text), path, extract);
    const references = dottedReferences(text, bracedPieces(text), {
      start: () => [UNKNOWN, false],
      members: withGetters,
    });
    return { definitions: [], references };
  };
}
