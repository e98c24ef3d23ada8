// Reads types that are written as text: in doc comments, and in annotations that may be quoted.

/** A type by its name and its arguments. A union is named `|`, and an array `[]`. */
export interface WrittenType {
  name: string;
  args: WrittenType[];
  /** Its key, if it is a member of a shape such as `object{id: int}`, which is named `{}`. */
  key?: string;
}

const MAX_LENGTH = 2000;
const MAX_DEPTH = 12;
const MAX_COMMENT_LENGTH = 4000;
const NOTHING: WrittenType = { name: "", args: [] };

/** The parts of a text between the separators that are outside brackets and quotes. */
function split(text: string, separator: RegExp): string[] {
  const parts: string[] = [];
  let [depth, from] = [0, 0];
  for (const { 0: token, index } of text.matchAll(/"[^"]*"|'[^']*'|=>|[^\w]/g)) {
    if ("([{<".includes(token)) depth++;
    else if (")]}>".includes(token)) depth--;
    else if (depth === 0 && token.length === 1 && separator.test(token)) {
      parts.push(text.slice(from, index));
      from = index + 1;
    }
  }
  return [...parts, text.slice(from)].filter((part) => part.trim() !== "");
}

/** Reads `A | B`, `?A`, `A[]`, `A<B, C>`, `A[B, C]` and `"A"`. What it cannot read has no name. */
export function readType(written: string, depth = 0): WrittenType {
  if (written.length > MAX_LENGTH || depth > MAX_DEPTH) return NOTHING;
  const text = written.trim().replace(/^[?!]|[?!=]$/g, "");
  const each = (parts: string[]): WrittenType[] => parts.map((part) => readType(part, depth + 1));
  const options = split(text, /[|&,]/);
  if (options.length > 1) return { name: "|", args: each(options) };
  if (text.endsWith("[]")) return { name: "[]", args: each([text.slice(0, -2)]) };
  const shape = /^\w*\{(.*)\}$/s.exec(text)?.[1];
  if (shape !== undefined) {
    const members = split(shape, /[,;]/).map((member) => /^\s*['"]?(\w+)['"]?\??\s*:(.*)/s.exec(member) ?? []);
    return {
      name: "{}",
      args: members.flatMap(([, key, type = ""]) => (key ? { ...readType(type, depth + 1), key } : [])),
    };
  }
  const wrapped = /^(?:"""|["'(])(.*?)(?:"""|["')])$/s.exec(text)?.[1];
  if (wrapped !== undefined) return readType(wrapped, depth + 1);
  const [, name, args = ""] = /^([\p{L}\d_$\\:.-]+?)\.?\s*(?:[[<](.*)[\]>])?$/su.exec(text) ?? [];
  return name === undefined ? NOTHING : { name, args: each(split(args, /,/)) };
}

/** The type at the start of a text, and the words after it. */
export function leadingType(text: string): [type: WrittenType, rest: string[]] {
  const [first = "", ...rest] = split(text.replace(/\s*\|\s*/g, "|"), /\s/);
  return [readType(first), rest];
}

/** The lines of the comment that ends just above an offset of a text, without their marks. */
export function commentAbove(text: string, offset: number): string[] {
  const lines = text.slice(Math.max(0, offset - MAX_COMMENT_LENGTH), offset).split("\n");
  if (!/\*\/\s*$/.test(lines.at(-1) ?? "")) lines.pop();
  const start = lines.findLastIndex((line) => !/^\s*(?:#|\/[/*]|\*)/.test(line));
  return lines.slice(start + 1).map((line) => line.replace(/^\s*[#/*]+|\*\/\s*$/g, "").trim());
}

/** What follows each tag of a name, such as `@param`, among a comment's lines. */
export function tagged(lines: readonly string[], tag: RegExp): string[] {
  return lines.flatMap((line) => {
    const [, name = "", rest = ""] = /^@([\w-]+)\s+(.*)/.exec(line) ?? [];
    return tag.test(name) ? rest : [];
  });
}
