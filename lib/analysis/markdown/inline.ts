// Inline Markdown: the plain text of a heading, and the links of a line.
import { micromark } from "micromark";
import type { Link } from "../../model/facts.ts";

/** micromark is slower than linear, so it gets no more than this at a time. */
const LONGEST_PIECE = 500;

const ENTITIES: Record<string, string> = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&amp;": "&" };
const MARKUP = /[*_`[<&\\]/;
const CODE_OR_COMMENT = /(?<!`)(`+)(?!`).{1,500}?(?<!`)\1(?!`)|<!--.{0,500}?-->|<code>.{0,500}?<\/code>/g;
const WIKI_LINK = /(?<![\\[])\[\[([^\s[\]|#^][^[\]|#^]{0,200})(?:[|#^][^[\]]{0,200})?\]\](?![(\]])/g;
/** Double brackets that are no link: a route's `[[...slug]]`, a table of contents, a nested list, a template. */
const NOT_A_NAME = /^\.\.\.|^_?toc_?$|^["'$:{]|^[\d\s.]+,[\d\s.,]+$/i;
const DESTINATION_START = /(?<!\\)\]\(|^ {0,3}\[[^^\]][^\]]*\]:[ \t]*(?=\S+(?:\s+["'(].*)?$|<)/g;
const PLAIN_DESTINATION = /^[^\s()<\\&]+(?=\)|$)/;
const HTML_LINK = /<(?:a|img)\s[^<>]{0,500}?\b(?:href|src)=["']([^"']+)["']/g;
/** A URL with a scheme or a host, an anchor in the same document, or a template's variable. */
const NOT_A_PATH = /^<?(?:[a-z][a-z\d+.-]*:|\/\/|#|www\.|[{$@~])/i;

function unescaped(html: string): string {
  return html.replace(/&(?:lt|gt|quot|amp);/g, (entity) => ENTITIES[entity] ?? entity);
}

/** A heading's text without its markup, or the `{#anchor}` that sites add. */
export function plainText(source: string): string {
  const piece = source
    .slice(0, LONGEST_PIECE)
    .replace(/\{ ?#[^{}]*\}$/, "")
    .replace(/\[\[(?:[^[\]|]*\|)?([^[\]]+)\]\]/g, "$1");
  const html = MARKUP.test(piece) ? micromark(`# ${piece}`, { allowDangerousHtml: true }) : undefined;
  const text = html === undefined ? piece : unescaped(html.replace(/<[^<>]*>/g, ""));
  return text.replace(/\s+/g, " ").trim().normalize();
}

/** The destination that a text starts with. micromark reads one with a title, brackets or escapes. */
function destinationAt(rest: string, isDefinition: boolean): string {
  const plain = PLAIN_DESTINATION.exec(rest)?.[0];
  if (plain !== undefined) return plain;
  const [beforeNext = ""] = rest.split("](", 1);
  if (!isDefinition && !beforeNext.includes(")")) return "";
  const html = micromark(`[](${beforeNext}${isDefinition ? ")" : ""}`);
  return unescaped(/^<p><a href="([^"]*)"/.exec(html)?.[1] ?? "");
}

/** The path that a destination names, without its query and its anchor. */
function pathOf(destination: string): string {
  const path = destination.replace(/[?#].*/, "");
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** A line without its code and comments, if it may have a link. */
function linkingText(line: string): string {
  return /\][(:\]]|<(?:a|img)\s/.test(line) ? line.replace(CODE_OR_COMMENT, "code") : "";
}

/** The destinations in a text that are paths, or anchors of its own document. */
function destinationsIn(text: string): string[] {
  const isLocal = (destination: string): boolean => destination.startsWith("#") || !NOT_A_PATH.test(destination);
  const destinations = [...text.matchAll(HTML_LINK)].map((match) => unescaped(match[1] ?? ""));
  for (const { 0: start, index } of text.matchAll(DESTINATION_START)) {
    const rest = text.slice(index + start.length, index + start.length + LONGEST_PIECE).trimStart();
    if (isLocal(rest)) destinations.push(destinationAt(rest, start !== "]("));
  }
  return destinations.filter(isLocal);
}

/** The links of one line that have an anchor, each as `path#anchor`. */
export function anchoredLinksIn(line: string): string[] {
  return (line.includes("#") ? destinationsIn(linkingText(line)) : []).flatMap((destination) => {
    const anchor = /#([^#?/!=]+)$/.exec(destination)?.[1];
    return anchor === undefined ? [] : `${pathOf(destination)}#${pathOf(anchor)}`.normalize();
  });
}

/** The links of one line that could lead to a file of the project. */
export function linksIn(whole: string, line: number): Link[] {
  const text = linkingText(whole);
  if (text === "") return [];
  const paths = destinationsIn(text).map(pathOf);
  // In a table, the bar before an alias is escaped.
  const names = [...text.matchAll(WIKI_LINK)].map((match) => (match[1] ?? "").replace(/\\$/, "").trim());
  return [
    ...paths.filter((path) => path !== "").map((path): Link => [path.normalize(), line]),
    ...names
      .filter((name) => !NOT_A_NAME.test(name) && !name.includes("://"))
      .map((name): Link => [name.normalize(), line, "wiki"]),
  ];
}
