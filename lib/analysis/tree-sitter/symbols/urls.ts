// The strings in a file that may be a request's path, each with the HTTP method that the call around it states.

import { COMPUTED_PART, type UrlLiteral } from "../../../model/symbols.ts";
import { requestOf } from "../../extract/symbols.ts";
import type { SourceFile } from "../declarations.ts";
import { childrenOf, lineOf, type Node, stringOf, textAt } from "../nodes.ts";

const VERB = "(get|post|put|patch|delete)";

/** `post(`, `postAs(`, `postJson(`, `PostAsJsonAsync(`, `postForEntity(` or Ruby's `post `. */
const CALLEE = new RegExp(`\\b${VERB}(?:As|(?:As|From)?Json|For(?:Object|Entity)|Form)?(?:Async)?(?:\\(\\s*| )$`, "i");

/** `"POST", `, `http.MethodPost, ` or `HttpMethod.Post, `. */
const ARGUMENT = new RegExp(`(?:["']|Method\\.?)${VERB}["']?,\\s*$`, "i");

/** In a format string: `%s`, or a `{base}` at its start. */
const PLACEHOLDER = /%[sdv]|^\{\w*\}/g;

const LOOK_BEHIND = 40;
const LONGEST_EXPRESSION = 400;

/** The text of a string or a concatenation, with a hole for each part that is computed. */
export function templateOf(node: Node): string {
  const parts = childrenOf(node);
  if (/^[+.]$/.test(textAt(node, "operator")) && node.type.startsWith("binary")) return parts.map(templateOf).join("");
  if (node.type === "concatenated_string") return parts.map(templateOf).join("");
  if (!node.type.includes("string")) return COMPUTED_PART;
  const textOf = ({ type, text }: Node): string =>
    /content|fragment/.test(type) ? text : /start|end|quote/.test(type) ? "" : COMPUTED_PART;
  return stringOf(node) ?? parts.map(textOf).join("");
}

/** What a file captures as `@route`: a route's name, or a helper that is named after one, such as `edit_post_path`. */
function namedRoutes({ captured }: SourceFile): UrlLiteral[] {
  return captured("route").flatMap((node): UrlLiteral[] => {
    const name = stringOf(node) ?? node.text.replace(/_(?:path|url)$/, "");
    return /^[a-z_.\d-]{1,80}$/.test(name) ? [{ url: "", name, byWords: true, line: lineOf(node) }] : [];
  });
}

/** The strings that the query captures as `@url`, and the routes that it captures by name. */
export function urlsIn(file: SourceFile): UrlLiteral[] {
  const { text, captured } = file;
  const methodBefore = ({ startIndex }: Node): string | undefined => {
    const before = text.slice(Math.max(0, startIndex - LOOK_BEHIND), startIndex);
    return (CALLEE.exec(before) ?? ARGUMENT.exec(before))?.[1]?.toUpperCase();
  };
  const spelt = captured("url").flatMap((node) => {
    if (node.text.length > LONGEST_EXPRESSION || !node.text.includes("/")) return [];
    const path = templateOf(node)
      .replace(PLACEHOLDER, COMPUTED_PART)
      .replace(/^api\//, "/$&");
    return requestOf(path, lineOf(node), methodBefore(node)) ?? [];
  });
  return [...spelt, ...namedRoutes(file)];
}
