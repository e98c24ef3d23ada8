// Splits a document into front matter, headings and lines of prose, and leaves out code and comments. micromark would
// take a second for each 100 KB of a whole document, so it is given only the pieces that have inline markup.

/** A heading, its text still in Markdown. */
export interface RawHeading {
  source: string;
  depth: number;
  line: number;
}

/** The parts of a document. `prose` has the headings' lines too. */
export interface Blocks {
  frontMatter: string;
  headings: RawHeading[];
  prose: [text: string, line: number][];
}

const FRONT_MATTER =
  /^(---|\+\+\+)[ \t]*\n((?:#.*\n|[ \t]*\n)*[^\s:=]+(?: [^\s:=]+)? ?[:=].*\n(?:.*\n)*?)(?:\1|\.\.\.)[ \t]*$/my;
const FENCE = /^[ \t>]*(?:(?:[-*+]|\d+[.)]) +)?(`{3,}(?!.*`)|~{3,})/;
const ATX_HEADING = /^ {0,3}(#{1,6})[ \t]+(\S.*)/;
const UNDERLINE = /^ {0,3}(?:=+|-+)$/;
const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)])(?:\s|$)/;
const INDENTED = /^(?: {4}| {0,3}\t)/;
/** A line that starts something other than a paragraph: a quotation, HTML, a table or a rule. */
const OTHER_BLOCK = /^\s*(?:[><|]|([-*_])(?: *\1){2,}$)/;
const RAW_START = /^ {0,3}<(?:!--|(pre|script|style)\b)/i;

/** What ends the code block or the comment that a line opens. */
function closerOf(text: string): RegExp | undefined {
  const fence = FENCE.exec(text)?.[1];
  if (fence) return new RegExp(`^[ \\t>]*${fence}+$`);
  const raw = RAW_START.exec(text);
  return raw ? new RegExp(raw[1] ? `</${raw[1]}>` : "-->", "i") : undefined;
}

/** Splits a text whose lines end in "\n". */
export function blocksOf(typed: string): Blocks {
  const document = typed.replaceAll("\u00A0", " ");
  FRONT_MATTER.lastIndex = 0;
  const [head = "", , frontMatter = ""] = FRONT_MATTER.exec(document) ?? [];
  const blocks: Blocks = { frontMatter, headings: [], prose: [] };
  const firstLine = head === "" ? 1 : head.split("\n").length + 1;
  let closer: RegExp | undefined;
  /** The lines since the last blank one, and whether they are a plain paragraph, which an underline makes a heading. */
  let [run, isParagraph, inList] = [[] as string[], true, false];

  for (const [index, whole] of document
    .split("\n")
    .slice(firstLine - 1)
    .entries()) {
    const [text, line] = [whole.trimEnd(), firstLine + index];
    if (closer) {
      if (closer.test(text)) closer = undefined;
      continue;
    }
    if (run.length === 0 && !inList && INDENTED.test(text) && !FENCE.test(text)) continue;
    if (run.length === 0 && /^\S/.test(text)) inList = false;
    const opened = closerOf(text);
    const [, marks, source] = ATX_HEADING.exec(text) ?? [];
    const isUnderline = UNDERLINE.test(text) && isParagraph && !inList && run.length > 0;
    if (opened) closer = !FENCE.test(text) && opened.test(text) ? undefined : opened;
    else if (text !== "") blocks.prose.push([text, line]);

    if (marks && source)
      blocks.headings.push({ source: source.replace(/(?:^|[ \t])#+$/, ""), depth: marks.length, line });
    if (isUnderline)
      blocks.headings.push({ source: run.join(" "), depth: text.includes("=") ? 1 : 2, line: line - run.length });
    if (text === "" || opened || marks || isUnderline) {
      [run, isParagraph] = [[], true];
    } else {
      inList ||= LIST_ITEM.test(text) && !OTHER_BLOCK.test(text);
      isParagraph &&= !OTHER_BLOCK.test(text);
      run.push(text.trim());
    }
  }
  return blocks;
}
