// Everything in a project that may request a route: the index's literals, and the links and forms of markup.
import { lineFinder } from "../../analysis/extract/lines.ts";
import { requestOf } from "../../analysis/extract/symbols.ts";
import { hostOf, isVendored } from "../../languages/list.ts";
import { COMPUTED_PART, type UrlLiteral } from "../../model/symbols.ts";
import type { Version } from "../comparison.ts";

/** A literal in its file. One `inMarkup` is surely a request. */
export type Request = UrlLiteral & { file: string; inMarkup?: true };

const MARKUP = /\.(?:html?|vue|svelte|astro|hbs|ejs|njk|gohtml|tmpl|ftlh?|jsp)$/;
const COMMENT = /<!--(?:(?!<!--).)*?-->|\{#(?:(?!\{#).)*?#\}/gs;
const TAG = /<[a-zA-Z](?:[^<>]|<%(?:(?!%>).){0,300}%>|=>|->){0,2000}/gs;
const URL_ATTRIBUTE =
  /\s(?:th:)?(?:(action)|formaction|href|to|hx-(get|post|put|patch|delete))=(?:"([^"]*)"|'([^']*)')/;
const COMPUTED = /\{\{.*?\}\}|<%.*?%>|[$#]?\{.*?\}/g;
/** `{% url "shop:cart" %}` and `url_for("shop.cart")`, without the namespace. */
const BY_NAME = /(?:\{%-?\s*url\s+|\burl_for\(\s*)["'](?:[\w.:-]*[.:])?([\w-]+)["']/g;
/** Twig's `path("cart")`, and Laravel's `route("shop.cart")` there. */
const BY_WHOLE_NAME = /(?<![\w.$])(?:path|route|url)\(\s*["']([\w.-]+)["']\s*[,)]/g;
const SCRIPT = /<script\b[^<>]*>(?:(?!<\/?script).)*/gis;
/** A comment is matched only to be passed over. */
const QUOTED_PATH =
  /(?<=^|[\s;])(?:\/\/.*|\/\*[\s\S]{0,2000}?\*\/)|(["'`])(\/(?:\{\{[^{}\n]{0,200}\}\}|<%[^%\n]{0,200}%>|(?!\{\{|<%)[^"'`\s]){0,300})\1(\s*\+)?/g;

/** The paths that a template's own scripts spell. A component's scripts are in the index. */
function requestsInScripts(text: string): UrlLiteral[] {
  const lineAt = lineFinder(text);
  return [...text.matchAll(SCRIPT)].flatMap((script) =>
    [...script[0].matchAll(QUOTED_PATH)].flatMap(({ 2: path, 3: goesOn, index }) => {
      if (!path) return [];
      const url = path.replace(COMPUTED, COMPUTED_PART) + (goesOn ? COMPUTED_PART : "");
      return requestOf(url, lineAt(script.index + index)) ?? [];
    }),
  );
}

function requestsInMarkup(text: string, byName: RegExp): UrlLiteral[] {
  const lineAt = lineFinder(text);
  const byUrl = [...text.matchAll(TAG)].flatMap(({ 0: tag, index }) => {
    const match = URL_ATTRIBUTE.exec(tag);
    const [, isForm, verb, double, single] = match ?? [];
    const url = (double ?? single ?? "").replace(/^@\{(.*?)(?:\(.*)?\}$/, "$1").replace(COMPUTED, COMPUTED_PART);
    // A hidden field may turn a form's POST into another method.
    const method =
      verb ??
      (isForm && !text.includes("method(") && !text.includes("_method")
        ? /\smethod=["']?(get|post)\b/i.exec(tag)?.[1]
        : undefined);
    return (
      (match && url.startsWith("/") && requestOf(url, lineAt(index + match.index + 1), method?.toUpperCase())) || []
    );
  });
  return [
    ...byUrl,
    ...[...text.matchAll(byName)].map(({ 1: name = "", index }) => ({ url: "", name, line: lineAt(index) })),
  ];
}

/** One file's requests. */
export function requestsIn({ uses, read }: Version, file: string): Request[] {
  const isMarkup = hostOf(file) !== undefined || (MARKUP.test(file) && !isVendored(file));
  const text = isMarkup ? read(file).replace(COMMENT, (comment) => comment.replace(/[^\n]/g, " ")) : "";
  const written = requestsInMarkup(text, file.endsWith(".twig") ? BY_WHOLE_NAME : BY_NAME);
  const scripted = /\.(?:vue|svelte|astro)$/.test(file) ? [] : requestsInScripts(text);
  return [
    ...[...uses.resolver.index.urls(file), ...scripted].map((literal) => ({ ...literal, file })),
    ...written.map((literal): Request => ({ ...literal, file, inMarkup: true })),
  ];
}

/** All of a version's requests. */
export function requestsOf(version: Version): Request[] {
  const markup = version.sources.files.flatMap(({ path }) => (MARKUP.test(path) || hostOf(path) ? path : []));
  return [...new Set([...version.uses.resolver.pathsWith("urls"), ...markup])].flatMap((file) =>
    requestsIn(version, file),
  );
}

/** A request as a message shows it. */
export function requestLabel({ method, url, name }: Request): string {
  return name === undefined
    ? `\`${method ? `${method} ` : ""}${url.replaceAll(COMPUTED_PART, "…")}\``
    : `the name \`${name}\``;
}
