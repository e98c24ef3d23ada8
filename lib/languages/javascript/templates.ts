// Angular's templates, whose bare names are members of the component in the file beside them.
import { blank } from "../../analysis/extract/lines.ts";
import { dottedReferences, piecesIn } from "../../analysis/extract/templates.ts";
import { baseOf } from "../../base/files/paths.ts";
import { type FileSymbols, type Term, UNKNOWN } from "../../model/symbols.ts";
import { pascalCase } from "./specifiers.ts";

/** An interpolation, a binding, or the head of a block such as `@if`. */
const CODE =
  /\{\{((?:(?!\{\{).)*?)\}\}|\s(?:\*[\w-]+|\[[^\s=]*\]|\([\w.:-]*\))="([^"]*)"|@(?:if|else if|for|switch|case|let)\b([^{\n]*)/dgs;

const LOCAL = /\b(?:let|as)\s+(\w+)|\s#(\w+)|\((\w+) of\b/g;
const NO_MEMBER = /^(?:\$.*|true|false|null|undefined|let|of|as|track|trackBy|else|then|index)$/;

/** The symbols of a template. */
export function angularSymbols(source: string, path: string): FileSymbols {
  const text = source.replace(/<!--(?:(?!<!--).)*?-->/gs, blank);
  const stem = baseOf(path).replace(/\.html$/, "");
  const module: Term = ["import", `./${stem}`];
  const names = [pascalCase(stem), `${pascalCase(stem)}Component`];
  const component: Term = ["instance", ["either", names.map((name) => ["get", module, name])]];
  const locals = new Set(piecesIn(text, new RegExp(LOCAL, "dg")).map(([name]) => name));
  // A pipe's name, and a key of a literal, are no members.
  const pieces = piecesIn(text, CODE).map(([code, at]): [string, number] => [
    code.replace(/(?<!\|)\|\s*\w+|(?<=[{,]\s*)\w+:/g, blank),
    at,
  ]);
  const references = dottedReferences(text, pieces, {
    start: (name) =>
      NO_MEMBER.test(name) ? undefined : locals.has(name) ? [UNKNOWN, false] : [["get", component, name], true],
  });
  return { definitions: [], references };
}
