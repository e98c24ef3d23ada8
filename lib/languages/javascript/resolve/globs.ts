// Matches files against a project's own globs and regular expressions, unless that could take very long.
import picomatch from "picomatch";
import type { Sources } from "../../../model/sources.ts";

const MAX_WILDCARDS = 6;

/** Repeats inside repeats take exponential time, and many in a row a high power. */
function isSlow(pattern: string, repeats: RegExp, nested: RegExp): boolean {
  return pattern.length > 500 || (pattern.match(repeats)?.length ?? 0) > MAX_WILDCARDS || nested.test(pattern);
}

/** The test for a glob; undefined if it is not safe to run. */
export function globTest(pattern: string): ((path: string) => boolean) | undefined {
  if (pattern === "" || isSlow(pattern, /\*+|\{/g, /[+*]\(|\{[^}]*\.\./)) return undefined;
  // Folders are often named `(group)`, and rarely meant as a regular expression's group.
  return picomatch(pattern.replace(/(?<=^|\/)\(([\w.-]+)\)(?=\/)/g, "\\($1\\)"));
}

/** The test for a regular expression; undefined if it is not valid, or not safe to run. */
export function regexTest(source: string): ((path: string) => boolean) | undefined {
  // `(?:(?!x).)*` is the usual way to exclude a word, and takes one character at a time.
  const plain = source.replace(/\((?:\?:)?\(\?!((?:[^()]|\([^()]*\))*)\)\.\)/g, "$1.");
  if (isSlow(plain, /[*+{]|\)\?/g, /\)[*+{]|\\[1-9]/)) return undefined;
  try {
    const pattern = new RegExp(source);
    return (path) => pattern.test(path);
  } catch {
    return undefined;
  }
}

/** The files that match a glob in a folder. The folder's name is no pattern. Undefined if the glob is not safe to run. */
export function filesMatching(sources: Sources, dir: string, glob: string): string[] | undefined {
  const test = globTest(glob);
  const paths = sources.under(dir).map(({ path }) => path);
  return test && paths.filter((path) => test(path.slice(dir === "" ? 0 : dir.length + 1)));
}

/** A pattern as the folder that it names outright, and the glob from there on. */
export function splitGlob(pattern: string): [folder: string, glob: string] {
  const wildcard = pattern.search(/(?<!\\)(?:[*?{[]|[!@+]\()|$/);
  const slash = pattern.lastIndexOf("/", wildcard);
  return [pattern.slice(0, Math.max(slash, 0)).replaceAll("\\", ""), pattern.slice(slash + 1)];
}
