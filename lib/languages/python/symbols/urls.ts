// The routes that Python code may request: by a URL, or by the name from which a framework makes one.

import { isSecretName } from "../../../analysis/extract/stored-values.ts";
import { requestOf } from "../../../analysis/extract/symbols.ts";
import { VERBS } from "../../../model/routing-names.ts";
import { HOLE, type UrlLiteral } from "../../../model/symbols.ts";
import { isTestCode } from "../../list.ts";
import { argumentAt, fieldOf, isString, lastNameOf, piecesOf } from "../nodes.ts";
import type { PyNode, PySource } from "../syntax.ts";

const MAKES_URL = /^(?:reverse|reverse_lazy|resolve_url|url_for|url_path_for)$/;

function textIn(source: PySource, node: PyNode | undefined): string {
  const pieces = node && isString(node) ? piecesOf(source, node) : [];
  return pieces.map((piece) => (typeof piece === "string" ? piece : HOLE)).join("");
}

function byUrl(source: PySource, node: PyNode | undefined, verb?: string): UrlLiteral[] {
  const text = textIn(source, node);
  // With no slash, it is far more likely the key of a dictionary.
  const request = node && text.includes("/") ? requestOf(text, source.lineOf(node), verb?.toUpperCase()) : undefined;
  return request ? [request] : [];
}

/** `shop:order-list` and `shop.orders`, without their namespaces. */
function byName(source: PySource, node: PyNode | undefined): UrlLiteral[] {
  const name = textIn(source, node).replace(/^[^/]*[:.]/, "");
  return node && /^[\w-]{1,80}$/.test(name) ? [{ url: "", name, line: source.lineOf(node) }] : [];
}

/** What a call requests, or makes the URL of. */
export function requestsOf(source: PySource, call: PyNode): UrlLiteral[] {
  const [callee] = call.children;
  const name = lastNameOf(source, callee);
  if (MAKES_URL.test(name)) return byName(source, argumentAt(source, call, "viewname", 0));
  if (name === "request" || name === "stream") return byUrl(source, argumentAt(source, call, "url", 1));
  return VERBS.has(name) && callee?.type === "attribute" ? byUrl(source, argumentAt(source, call, "url", 0), name) : [];
}

/** Any string of a test may be a path that it requests, as in a table of URLs or a helper that builds one. */
export function urlsInTest(source: PySource, path: string, string: PyNode): UrlLiteral[] {
  return isTestCode(path) ? byUrl(source, string) : [];
}

/** What is assigned to a name such as `LIST_URL`. In a test, that may be a route's name. */
export function urlsAssignedBy(source: PySource, path: string, assignment: PyNode): UrlLiteral[] {
  const target = lastNameOf(source, assignment.children[0]);
  if (!/url|endpoint|view_?name|route/i.test(target) || isSecretName(target)) return [];
  const value = fieldOf(assignment, "right");
  return isTestCode(path) ? byName(source, value) : byUrl(source, value);
}
