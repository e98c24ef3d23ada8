// The sentence in which a README says what its project is. Badges, menus and notices usually come before it.
import { maskSecrets } from "../../base/mask.ts";
import type { Blocks } from "./blocks.ts";
import { plainText } from "./inline.ts";

const LINES_READ = 150;
const LONGEST = 300;
const FEWEST_WORDS = 3;

/** A heading under which a project still introduces itself. */
const INTRODUCTION =
  /\b(?:about|intro\w*|overview|what(?: i|'|’)s|why|welcome|description|summary|vision|mission)\b|소개|개요/i;
const NOTICE =
  /^\W*(?:\[!\w+\]|(?:note|warning|important|caution|notice|tip|new|news|update)\W{0,3}[:!])|\bsponsor(?:s|ed)\b|\$\d+ /iu;
const NO_PARAGRAPH = /^\s*(?:[-*+]\s|\d+[.)]\s|\||\[[^\]]+\]:|[-=*_ ]{3,}$)/;
const IMAGE = /!\[[^\]]*\](?:\([^)]*\)|\[[^\]]*\])?|<img\b[^>]*>/gi;
const LINK = /\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])|<a\b[^>]*>(.*?)<\/a>/gi;
const BREAK = /<\/?(?:br|p|div|h[1-6]|table|t[rdh]|ul|li|picture|details|summary|blockquote)\b[^>]*>/i;
const SENTENCE = /^.{8,}?(?:(?<!\b(?:e\.g|i\.e|etc|vs|inc|a\.k\.a|[A-Z]))[.!?](?= \P{Ll}|$)|[。！？])/u;

/** A script with no spaces counts a word for every two characters. */
const wordsIn = (text: string): number =>
  text.match(/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]{2}|\p{L}[\p{L}'’-]+/gu)?.length ?? 0;

/** The paragraphs before the first section that is about something else, such as installation. */
function openingParagraphs({ prose, headings }: Blocks): string[] {
  const end = headings.find(({ source, depth }, at) => at > 0 && depth <= 3 && !INTRODUCTION.test(source))?.line;
  const titles = new Set(headings.map(({ line }) => line));
  const paragraphs: string[] = [];
  let last = -1;
  for (const [text, line] of prose) {
    if (line >= (end ?? LINES_READ) || line > LINES_READ) break;
    if (titles.has(line)) continue;
    const part = text.slice(0, 2000).replace(/^\s*>+ ?/, "");
    paragraphs.push(line === last + 1 && !NO_PARAGRAPH.test(part) ? `${paragraphs.pop()} ${part.trim()}` : part);
    last = line;
  }
  return paragraphs.filter((each) => !NO_PARAGRAPH.test(each) && !NOTICE.test(each));
}

function openingSentence(blocks: Blocks): string | undefined {
  const pieces = openingParagraphs(blocks).flatMap((each) =>
    each
      .slice(0, 6000)
      .replace(/<h1\b.*?<\/h1>/gi, "")
      .replace(IMAGE, "")
      .split(BREAK),
  );
  for (const piece of pieces) {
    const text = plainText(
      piece
        .replace(LINK, "$1$2")
        .replace(/<[^<>]*>|(?<!\w):[a-z_]+:/g, "")
        .trim(),
    );
    const unlinked = wordsIn(piece.replace(LINK, "").replace(/<[^<>]*>|&\w+;|https?:\S+/g, ""));
    const fewest = /[.。]$/.test(text) ? 2 : FEWEST_WORDS;
    if (unlinked < fewest || unlinked < wordsIn(text) / 2 || NOTICE.test(text)) continue;
    return SENTENCE.exec(text)?.[0] ?? text;
  }
  // As in "Shop: pots for everyone".
  const title = plainText(blocks.headings[0]?.source ?? "");
  return /: | [-–—] /.test(title) && wordsIn(title) > FEWEST_WORDS ? title : undefined;
}

/** The first sentence of a document's own prose, as plain text. */
export function firstSentence(blocks: Blocks): string | undefined {
  const sentence = openingSentence(blocks);
  return sentence && maskSecrets(sentence).slice(0, LONGEST).toWellFormed();
}
