// Items that a macro only wraps, as `cfg_if!` and `lazy_static!` do, are read as items of the module around it.
import { blank } from "../../analysis/extract/lines.ts";
import type { Grammar, Node } from "../../analysis/tree-sitter/grammar.ts";
import { childOf, childrenOf, textAt } from "../../analysis/tree-sitter/nodes.ts";
import { prepared } from "./syntax.ts";

const MAY_WRAP =
  /^[ \t]*(?!macro_rules)[\w:]+! ?\{\s*(?:#|\/\/|pub|mod|fn|use|static|const|struct|enum|impl|trait|type|async|unsafe|if\b)/m;
const ITEM = /_item$|^(?:use_declaration|macro_invocation|macro_definition|extern_crate_declaration)$/;
const MAX_NESTING = 3;

/** The text between a token tree's brackets, at its place. */
function inside({ text }: Node): string {
  return ` ${text.slice(1, -1)} `;
}

/** A macro's tokens as plain code, at their places. */
function bodyOf(name: string, tokens: Node): string {
  if (!name.endsWith("cfg_if")) return inside(tokens).replace(/(?<=\bstatic )ref(?= )/g, blank);
  let body = blank(tokens.text);
  for (const branch of childrenOf(tokens, "token_tree").filter(({ text }) => text.startsWith("{"))) {
    const at = branch.startIndex - tokens.startIndex;
    body = body.slice(0, at) + inside(branch) + body.slice(at + branch.text.length);
  }
  return body;
}

/** An invocation as the items that it wraps, if that is all it holds. It stays a use of its macro, where there is room. */
function itemsOf(grammar: Grammar, invocation: Node): string | undefined {
  const tokens = childOf(invocation, "token_tree");
  if (!tokens?.text.startsWith("{")) return undefined;
  const body = bodyOf(textAt(invocation, "macro"), tokens);
  const areItems = grammar.parse(
    body,
    (root) => !root.hasError && childrenOf(root).every(({ type }) => ITEM.test(type)),
  );
  if (!areItems || body.trim() === "") return undefined;
  const head = invocation.text.slice(0, -tokens.text.length);
  return head.endsWith("! ") ? `${head.trimEnd()}{}${body.slice(1)}` : blank(head) + body;
}

function invocationsIn(holder: Node): Node[] {
  return childrenOf(holder).flatMap((each) => {
    const body = each.type === "mod_item" || each.type === "impl_item" ? childOf(each, "declaration_list") : undefined;
    return body ? invocationsIn(body) : each.type === "macro_invocation" ? each : [];
  });
}

function unwrapped(grammar: Grammar, text: string, depth: number): string {
  if (depth === MAX_NESTING || !MAY_WRAP.test(text)) return text;
  const plain = grammar.parse(text, (root) => {
    let from = 0;
    const parts = invocationsIn(root).map((each) => {
      const before = text.slice(from, each.startIndex);
      from = each.endIndex;
      return before + (itemsOf(grammar, each) ?? each.text);
    });
    return parts.join("") + text.slice(from);
  });
  return plain === text ? text : unwrapped(grammar, plain, depth + 1);
}

/** The text without such macros or what the grammar fails on, and with everything at its place. */
export function withItemsUnwrapped(text: string, grammar: Grammar): string {
  return unwrapped(grammar, prepared(text), 0);
}
