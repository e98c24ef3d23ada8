// Strings that may be the URL of one of the project's routes.

import { requestOf } from "../../../analysis/extract/symbols.ts";
import { COMPUTED_PART } from "../../../model/symbols.ts";
import { initialiserOf, inner, nameOf, stringOf, type Tree } from "../tree.ts";
import type { Reader } from "./reader.ts";

const VERB = /^(?:get|post|put|patch|delete|head)$/;
const ADDS_ROUTE = /^(?:get|post|put|patch|delete|all|route|openapi)$/;

/** A string's text, with a hole for each part that is computed. Its parts are marked, so that each is read once. */
function textOf(reader: Reader, node: Tree | undefined): string {
  if (!node) return COMPUTED_PART;
  if (node.type === "BinaryExpression" && node.operator === "+") {
    for (const part of [node.left, node.right]) if (part) reader.joined.add(part);
    return textOf(reader, node.left) + textOf(reader, node.right);
  }
  return node.quasis?.map(({ cooked }) => cooked).join(COMPUTED_PART) ?? stringOf(node) ?? COMPUTED_PART;
}

/** Notes a string, a template or a concatenation, if it looks like a path. */
export function noteUrl(reader: Reader, node: Tree, method?: string): void {
  if (reader.joined.has(node)) return;
  const text = textOf(reader, node);
  const request = text.includes("/") && requestOf(text, reader.lineAt(node.span.start), method);
  if (request) reader.urls.push(request);
}

/** Notes the URL of a call that says its method: `api.post(url)`, `fetch(url, { method })` or `send({ url, method })`. */
export function noteRequest(reader: Reader, { callee, span, arguments: args }: Tree): void {
  const [first, second] = [args?.[0]?.expression, args?.[1]?.expression];
  if (!first || !callee) return;
  const option = (options: Tree | undefined, names: RegExp): Tree | undefined => {
    const property = options?.properties?.find(({ key }) => names.test(nameOf(key) ?? ""));
    return property && (initialiserOf(property) ?? property);
  };
  const called = nameOf(inner(callee).property ?? inner(callee)) ?? "";
  if (callee.property && ADDS_ROUTE.test(called))
    reader.callbacks.push([reader.lineAt(callee.property.span.start), reader.lineAt(span.end - 1)]);
  const stated = stringOf(option(first.properties ? first : second, /^method$/));
  const implied = VERB.test(called) ? called : called === "fetch" && !second ? "get" : undefined;
  const method = (stated ?? implied)?.toUpperCase();
  const url = first.properties ? option(first, /^(?:url|path)$/) : first;
  if (!method || !url) return;
  noteUrl(reader, url, method);
  reader.joined.add(url);
}
