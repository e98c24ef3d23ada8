// The tokens of a script or a single-file component. swc gives none, so each node of its tree stands for its own.
import { extensionOf } from "../../base/files/paths.ts";
import type { KnownFrameworks } from "../../model/modules.ts";
import { type Tokens, wordTokens } from "../../model/tokens.ts";
import { parseMarkup, withoutScripts } from "./markup.ts";
import { parseSource } from "./parse.ts";
import type { Script } from "./syntax.ts";

type Fields = Record<string, unknown> & { span?: { start: number; end: number } };

/** The fields that say where a node is, or how it is spelt. */
const SPELLING = new Set(["span", "ctxt", "raw"]);

/** The comments at the top of a file that a compiler or a test runner acts on. */
const PRAGMA = /^\s*(?:\/\/|\/?\*+)\s*(@(?:jsx\w*|(?:vitest|jest)-environment\S*) +\S+)/;
const PRAGMA_LINES = 30;

/** The text that JSX makes of an element's: white space that holds a line break counts only between words. */
function jsxText(text: string): string {
  return text.replace(/^\s*\n\s*|\s*\n\s*$/g, "").replace(/\s*\n\s*/g, " ");
}

/** Each node as its role, its depth and its plain fields, in source order. */
function nodesOf({ items }: Script): [start: number, token: string][] {
  const tokens: [number, string][] = [];
  const pending = items.map((item): [unknown, string, number, number] => [item, "", 0, 1]);
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [value, role, depth, around] = next;
    const node = (value ?? {}) as Fields;
    const start = node.span?.start || around;
    if (node.type === "ParenthesisExpression") pending.push([node.expression, role, depth, start]);
    else if (node.type === "JSXText") {
      const text = jsxText(String(node.value));
      if (text !== "") tokens.push([start, text]);
    } else if (node.type !== "EmptyStatement" && (node.expression as Fields | null)?.type !== "JSXEmptyExpression") {
      let token = `${role} ${depth}`;
      for (const [key, field] of Object.entries(node)) {
        // A tagged template sees its text as it is written.
        if (field === null || field === false || (SPELLING.has(key) && !(key === "raw" && "cooked" in node))) continue;
        if (typeof field !== "object") token += ` ${key}=${String(field)}`;
        else for (const child of [field].flat().reverse()) pending.push([child, key, depth + 1, start]);
      }
      // What only wraps a node, such as an argument, lies where that does.
      const inner = node.span ? undefined : Object.values(node).find((each) => (each as Fields | null)?.span?.start);
      tokens.push([(inner as Fields | undefined)?.span?.start ?? start, token]);
    }
  }
  return tokens.sort((a, b) => a[0] - b[0]);
}

/** The tokens of a file's text. */
export function scriptTokens(text: string, path: string): Tokens {
  const isMarkup = /^\.(?:vue|svelte|astro)$/.test(extensionOf(path));
  const source = (isMarkup ? parseMarkup : parseSource)(text, path, {} as KnownFrameworks);
  // Flow's types, and the placeholders of a server's templates, are written in .js files too.
  if ("reason" in source)
    return {
      ...wordTokens(text),
      error: { line: source.line ?? 1, reason: source.reason, sure: !/@flow\b/.test(text.slice(0, 2000)) },
    };
  const lines = isMarkup ? wordTokens(withoutScripts(text, path)).lines : text.split("\n").map(() => "");
  for (const [start, token] of nodesOf(source))
    lines[source.lineOf({ span: { start, end: start, ctxt: 0 } }) - 1] += `${token}\0`;
  for (const [at, line] of text.split("\n", PRAGMA_LINES).entries()) lines[at] += PRAGMA.exec(line)?.[1] ?? "";
  return { lines };
}
