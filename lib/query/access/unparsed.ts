// The files with a syntax error. What the parser lost of one may be a guard, so no route that it bears on is public.
import { isTestCode, languageOf } from "../../languages/list.ts";
import type { Gap, Site } from "../../model/project-map.ts";
import type { Code } from "./code.ts";

/** What the path or the text of a file has, if the file checks callers or sets up code that does. */
const GUARDING =
  /middleware|intercept|guard|security|\.use\w*\(|before_(?:action|request)|\b40[13]\b|unauthori|forbid|permission|authenticated|authorize|current_?user|logged_?in|signed_?in|log_?in/i;

/** Returns the function that finds a syntax error in one of a route's files, or in any of their language that may guard it. */
export async function errorFinder(code: Code, gaps: readonly Gap[]): Promise<(files: string[]) => Site | undefined> {
  const listed = gaps.filter(({ reason }) => reason.startsWith("syntax error")).map(({ file }) => file);
  const errors: (Site & { mayGuard: boolean })[] = [];
  for (const file of [...new Set([...listed, ...code.uses.resolver.pathsWith("gap")])].sort()) {
    const isError = listed.includes(file) || /syntax/.test(code.uses.resolver.file(file)?.head.gap ?? "");
    if (!isError || !code.rulesOf(file) || isTestCode(file) || languageOf(file)?.isView?.(file)) continue;
    const text = code.read(file);
    const error = (await languageOf(file)?.loadTokens?.())?.(text, file).error;
    if (error?.sure)
      errors.push({
        file,
        line: error.line,
        mayGuard: /auth/i.test(file) || GUARDING.test(`${file} ${text}`),
      });
  }
  return (files) =>
    errors.find(({ file }) => files.includes(file)) ??
    errors.find(({ file, mayGuard }) => mayGuard && files.some((each) => languageOf(each) === languageOf(file)));
}
