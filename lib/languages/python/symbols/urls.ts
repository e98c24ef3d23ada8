import { requestOf } from "../../../analysis/extract/symbols.ts";
import { lineOf, type Node, type Part, partOf } from "../../../analysis/tree-sitter/nodes.ts";
import type { ParsedFile } from "../../../analysis/tree-sitter/parse.ts";
import { innermostOf, rangeOf } from "../../../analysis/tree-sitter/ranges.ts";
import { namesSecret } from "../../../base/mask.ts";
import { VERBS } from "../../../model/routing-names.ts";
import type { UrlLiteral } from "../../../model/symbols.ts";
import { argumentAt, lastNameOf, textIn } from "../nodes.ts";
import { tests } from "../tests.ts";

const MAKES_URL = /^(?:reverse|reverse_lazy|redirect|resolve_url|url_for|url_path_for)$/;

function byUrl(node: Part, verb?: string): UrlLiteral[] {
  // With no slash, it is far more likely the key of a dictionary.
  const request = node?.text.includes("/") ? requestOf(textIn(node), lineOf(node), verb?.toUpperCase()) : undefined;
  return request ? [request] : [];
}

/** `shop:order-list` and `shop.orders`, without their namespaces. */
function byName(node: Part): UrlLiteral[] {
  const name = textIn(node).replace(/^[^/]*[:.]/, "");
  return node && /^[\w-]{1,80}$/.test(name) ? [{ url: "", name, line: lineOf(node) }] : [];
}

/** What a call requests, or makes the URL of. */
function requestsOf(call: Node): UrlLiteral[] {
  const name = lastNameOf(call);
  if (MAKES_URL.test(name)) return byName(argumentAt(call, "viewname", 0));
  if (name === "request" || name === "stream") return byUrl(argumentAt(call, "url", 1));
  return VERBS.has(name) && partOf(call, "function")?.type === "attribute"
    ? byUrl(argumentAt(call, "url", 0), name)
    : [];
}

/** Any string of a test may be a path that it requests, and what it assigns to a name such as `LIST_URL` a route's name. */
export function urlsOf({ path, captured, matches }: ParsedFile): UrlLiteral[] {
  const isTest = tests.isTestCode(path);
  // A route's own path is no request.
  const decorators = captured("decorator").map(rangeOf);
  const decoratorAround = innermostOf(decorators);
  const outside = (capture: string): Node[] =>
    captured(capture).filter((each) => decoratorAround(rangeOf(each)) === undefined);
  const assigned = matches.flatMap(({ name, value }) =>
    name && value && /url|endpoint|view_?name|route/i.test(name.text) && !namesSecret(name.text) ? value : [],
  );
  const found = [
    ...outside("call").flatMap(requestsOf),
    ...assigned.flatMap((each) => (isTest ? byName(each) : byUrl(each))),
    ...(isTest ? outside("string").flatMap((each) => byUrl(each)) : []),
  ];
  // The call around a string has noted it first, with its method.
  const places = Map.groupBy(found, ({ line, url, name }) => `${line} ${url} ${name}`);
  const kept = [...places.values()].flatMap((same) => same.filter(({ method }, at) => at === 0 || method));
  return kept.sort((a, b) => a.line - b.line);
}
