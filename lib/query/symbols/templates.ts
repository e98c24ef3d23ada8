// Templates call code, and are not parsed. Those that mention a symbol's name are the places to look.
import { type ProjectSources, someOf } from "../kind.ts";

const TEMPLATE =
  /\.(?:erb|haml|slim|jbuilder|blade\.php|twig|jinja2?|j2|jsp|ftl|tmpl|gohtml|razor|cshtml|hbs|ejs|njk|pug)$|(?:\btemplates\/.*|\.component)\.html$/;

/** A caveat that names the templates which mention one of the names, if any does. */
export function templateCaveats({ paths, read }: ProjectSources, names: readonly string[]): string[] {
  const words = [...new Set(names)].filter((name) => /^\w+[?!]?$/.test(name)).map((name) => name.replace(/\W$/, ""));
  if (words.length === 0) return [];
  const mention = new RegExp(`(?<![\\w-])(?:${words.join("|")})(?![\\w-])`);
  const files = paths().filter((path) => TEMPLATE.test(path) && mention.test(read(path)));
  return files.length > 0 ? [`Templates are not read, and the name is in ${someOf(files)}.`] : [];
}
