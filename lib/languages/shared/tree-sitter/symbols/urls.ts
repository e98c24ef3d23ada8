// The strings in a file that may be a request's path, each with the HTTP method that the call around it states.
import { HOLE, type UrlLiteral } from "../../../../model/symbols.ts";
import { requestOf } from "../../symbols.ts";
import type { ParsedFile } from "../facts.ts";
import type { Node } from "../grammar.ts";
import { lineOf, stringOf } from "../nodes.ts";

const VERB = "(get|post|put|patch|delete)";

/** `post(`, `postJson(`, `PostAsJsonAsync(`, `postForEntity(` or Ruby's `post `. */
const CALLEE = new RegExp(`\\b${VERB}(?:(?:As|From)?Json|For(?:Object|Entity)|Form)?(?:Async)?(?:\\(\\s*| )$`, "i");

/** `"POST", `, `http.MethodPost, ` or `HttpMethod.Post, `. */
const ARGUMENT = new RegExp(`(?:["']|Method\\.?)${VERB}["']?,\\s*$`, "i");

const LOOK_BEHIND = 40;

/** The strings that the query captures as `@url`. */
export function urlsIn({ root, captured }: ParsedFile): UrlLiteral[] {
  const source = root.text;
  const methodBefore = ({ startIndex }: Node): string | undefined => {
    const end = startIndex - root.startIndex;
    const before = source.slice(Math.max(0, end - LOOK_BEHIND), end);
    return (CALLEE.exec(before) ?? ARGUMENT.exec(before))?.[1]?.toUpperCase();
  };
  return captured("url").flatMap((node) => {
    const text = stringOf(node)?.replace(/%[sdv]/g, HOLE) ?? "";
    if (!text.includes("/")) return [];
    const path = /^[+.]$/.test(node.nextSibling?.type ?? "") ? text + HOLE : text;
    return requestOf(path, lineOf(node), methodBefore(node)) ?? [];
  });
}
