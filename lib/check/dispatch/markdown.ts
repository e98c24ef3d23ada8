// Finds the files that an agent's report in Markdown says it has changed.
import { micromark } from "micromark";

/** micromark is slower than linear, so it gets a few blocks at a time. */
const PIECE_CHARACTERS = 20_000;

const CHANGED =
  /chang|modif|edit|updat|creat|add|new|delet|remov|renam|mov|touch|wr[io]t|변경|수정|생성|추가|삭제|작성|신규/i;
const FILES = /file|path|파일|경로/i;
const NOT_CHANGED =
  /unchanged|untouched|unmodified|\b(?:not|no|never|without)\b.{0,20}(?:chang|modif|touch|edit)|n't (?:\w+ )?(?:chang|modif|touch|edit)|\b(?:read|reviewed|inspected|consulted)\b|참고|참조|검토|읽은|(?:변경|수정)\S* ?(?:없|않)/i;
const ASIDE = /reference|\btest(?:s|ing)? (?:run|result)|verif|next step|follow-up|to-?do|검증|테스트 결과|다음/i;

const ENTITIES: Readonly<Record<string, string>> = { amp: "&", lt: "<", gt: ">", quot: '"' };

/** A word of a report that may be a path. It is `marked` if it stands alone: as code, a link, an item or a cell. */
export interface Mention {
  text: string;
  marked: boolean;
}

function textOf(html: string): string {
  return html.replace(/<[^>]*>/g, "").replace(/&(amp|lt|gt|quot);/g, (_, name: string) => ENTITIES[name] ?? "");
}

/** Cuts the text at blank lines outside fences. */
function piecesOf(text: string): string[] {
  const pieces = [""];
  let isFenced = false;
  for (const line of text.split(/\r\n?|\n/)) {
    const length = pieces.at(-1)?.length ?? 0;
    if (/^\s*(?:```|~~~)/.test(line)) isFenced = !isFenced;
    if (!isFenced && length > PIECE_CHARACTERS && (line === "" || /^[-*|]/.test(line))) pieces.push("");
    // In a name such as __init__.py, underscores are no emphasis.
    const safe = line.slice(0, PIECE_CHARACTERS).replace(/__(\w+)__(?=[./]\w)/g, "\uE000$1\uE000");
    pieces[pieces.length - 1] += `${safe}\n`;
  }
  return pieces;
}

function linkTarget(href: string): string {
  try {
    return decodeURI(textOf(href));
  } catch {
    return textOf(href);
  }
}

function mentionsIn(html: string, isCode: boolean): Mention[] {
  // A line of a code block counts only if it is a path, perhaps after git's letter for its status.
  if (isCode) return [{ text: textOf(html).replace(/^\s*(?:[-*]|[ACDMRU?]{1,2}\d*)\s+/, ""), marked: true }];
  const spans = [...html.matchAll(/<code>(.*?)<\/code>|<a href="([^"]*)"/g)];
  const prose = textOf(html.replace(/<code>.*?<\/code>|<a .*?<\/a>/g, " … "));
  const isItem = /^(?:<li>|(?:<p>)?\|)/.test(html);
  const cells = isItem ? prose.replace(/^\[[ x]\] /i, "").split("|") : [];
  return [
    ...spans.map(([, code, href = ""]) => ({
      text: code === undefined ? linkTarget(href) : textOf(code),
      marked: true,
    })),
    ...cells.map((cell) => ({ text: cell.split(/: | [-–—(]/)[0] ?? "", marked: true })),
    ...prose.split(/[\s|,;]+/).map((word) => ({ text: word, marked: false })),
  ];
}

/**
 * What may be paths in a report. If headings or lead-in lines set off the changed files, only those parts count.
 * A part or a line that says that its files were only read never does.
 */
export function mentionsOf(markdown: string): Mention[] {
  const html = piecesOf(markdown)
    .map((piece) => micromark(piece))
    .join("\n")
    .replaceAll("\uE000", "__");
  const found: (Mention & { isListed: boolean })[] = [];
  // What each heading, by its level, and then a lead-in line say of the part below them.
  let titles: ("listed" | "aside" | undefined)[] = [];
  let isCode = false;
  for (const line of html.split("\n")) {
    isCode ||= line.startsWith("<pre>");
    const words = textOf(line.replace(/<code>.*?<\/code>/g, "")).replace(/\S*[./]\w\S*/g, "");
    const isLeadIn = /^<p>.*(?::|<\/strong>)<\/p>$/.test(line);
    const level = isCode ? 0 : Number(/^<h(\d)>/.exec(line)?.[1] ?? (isLeadIn ? 7 : 0));
    if (level > 0) {
      titles = titles.slice(0, level);
      if (NOT_CHANGED.test(words) || ASIDE.test(words)) titles[level] = "aside";
      else if (FILES.test(words) && CHANGED.test(words)) titles[level] = "listed";
    }
    const title = titles.findLast((each) => each !== undefined);
    const isListed = title === "listed";
    const isAside = title === "aside" || (!isCode && !isListed && NOT_CHANGED.test(words) && !/\band\b|;/.test(words));
    if (!isAside) for (const mention of mentionsIn(line, isCode)) found.push({ ...mention, isListed });
    isCode &&= !line.includes("</pre>");
  }
  const listed = found.filter(({ isListed, marked, text }) => isListed && marked && /[./]/.test(text));
  return (listed.length > 0 ? found.filter(({ isListed }) => isListed) : found).filter(
    ({ text }) => text.trim() !== "",
  );
}
