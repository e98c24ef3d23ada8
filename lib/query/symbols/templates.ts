// Some kinds of template call code and are not read. Those that mention a symbol's name are the places to look.
import { weaklyMemoized } from "../../base/memoized.ts";
import { hostOf, languageOf } from "../../languages/list.ts";
import { type ProjectSources, someOf } from "../kind.ts";

const TEMPLATE = /\.(?:haml|slim|jsp|ftl|tmpl|gohtml|hbs|ejs|njk|pug)$|\btemplates\/.*\.html$/;

const templatesAmong = weaklyMemoized((paths: readonly string[]) => paths.filter((path) => TEMPLATE.test(path)));

/** A caveat that names the templates which mention one of the names, if any does. */
export function templateCaveats(
  { paths, read }: ProjectSources,
  symbols: readonly { name: string; file: string }[],
): string[] {
  const names = symbols.map(({ name }) => name);
  const isRead = (path: string): boolean => symbols.every(({ file }) => languageOf(file) === hostOf(path));
  const words = [...new Set(names)].filter((name) => /^\w+[?!]?$/.test(name)).map((name) => name.replace(/\W$/, ""));
  if (words.length === 0) return [];
  const mention = new RegExp(`(?<![\\w-])(?:${words.join("|")})(?![\\w-])`);
  const files = templatesAmong(paths()).filter((path) => !isRead(path) && mention.test(read(path)));
  return files.length > 0 ? [`Templates of some kinds are not read, and the name is in ${someOf(files)}.`] : [];
}
