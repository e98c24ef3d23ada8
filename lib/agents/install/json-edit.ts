// Adds a member to JSON text, or takes one out, and touches no other byte. Taking out undoes adding.
import { createScanner, type Node, parseTree, visit } from "jsonc-parser";

/** The syntax tree of valid JSON with comments. */
export function treeOf(text: string): Node {
  const tree = parseTree(text, [], { allowTrailingComma: true });
  if (!tree) throw new TypeError("The text holds no JSON value.");
  return tree;
}

/** The value of an object's property. Of two with one name the last counts, as it does for `JSON.parse`. */
export function valueAt(object: Node | undefined, key: string): Node | undefined {
  if (object?.type !== "object") return undefined;
  return object.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1];
}

/** Whether an object or array holds nothing, not even a comment. */
export function isBare(text: string, { offset, length }: Node): boolean {
  return /^(?:\{\s*\}|\[\s*\])$/.test(text.slice(offset, offset + length));
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
}

/** The text with a value added at the end of an array, or under `key` at the end of an object, in the text's style. */
export function append(text: string, container: Node, value: unknown, key?: string): string {
  const last = container.children?.at(-1);
  const close = endOf(container) - 1;
  const at = text.slice(0, close).trimEnd().length;
  const label = key === undefined ? "" : `${JSON.stringify(key)}: `;
  const onOneLine = !text.slice(container.offset, close).includes("\n");
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const outer = indentAt(text, container.offset);
  const startsLine = last && text.slice(container.offset, last.offset).includes("\n");
  const newline = eol + (startsLine ? indentAt(text, last.offset) : outer + unit);
  const member =
    last && onOneLine
      ? ` ${label}${JSON.stringify(value)}`
      : newline + label + JSON.stringify(value, null, unit).replaceAll("\n", newline);
  if (!last) return text.slice(0, at) + member + (onOneLine ? eol + outer + text.slice(close) : text.slice(at));
  if (commaAfter(text, last) !== undefined) return `${text.slice(0, at)}${member},${text.slice(at)}`;
  return `${text.slice(0, endOf(last))},${text.slice(endOf(last), at)}${member}${text.slice(at)}`;
}

function followsLineComment(text: string, node: Node): boolean {
  let follows = false;
  visit(text, {
    onComment: (offset, length) => {
      if (offset < node.offset)
        follows = text[offset + 1] === "/" && text.slice(offset + length, node.offset).trim() === "";
    },
  });
  return follows;
}

/** The text without a value of an array or an object. The comments around it stay. */
export function remove(text: string, value: Node): string {
  const member = value.parent?.type === "property" ? value.parent : value;
  const siblings = member.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const comma = commaAfter(text, member) ?? (previous && commaAfter(text, previous));
  const blank = comma === undefined ? text : `${text.slice(0, comma)}\0${text.slice(comma + 1)}`;
  const [before, after] = [blank.slice(0, member.offset), blank.slice(endOf(member))];
  // The line break before the member may be what ends a comment.
  const keepsBreak = followsLineComment(text, member) && !/^\0?[ \t]*\r?\n/.test(after);
  return ((keepsBreak ? before : before.trimEnd()) + after).replace("\0", "");
}
