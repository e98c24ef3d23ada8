// Ignore files as git stacks them: the nearest one that matches a path decides.
import ignore, { type Ignore } from "ignore";

/** One ignore file, and those that it overrides. */
export interface IgnoreRules {
  /** The folder that the patterns are relative to, as a path from the top of the repository with a final `/`. */
  base: string;
  text: string;
  outer: IgnoreRules | undefined;
  ignoreCase?: boolean | undefined;
  matcher?: Ignore;
}

/** Folders and files that are never part of a project, at any depth. */
export const DEFAULT_EXCLUDES: ReadonlySet<string> = new Set([
  ".git",
  ".hg",
  ".svn",
  ".freshmap",
  "node_modules",
  ".next",
  ".nuxt",
  ".svelte-kit",
  ".turbo",
  "__pycache__",
  ".venv",
  ".mypy_cache",
  ".pytest_cache",
  ".ruff_cache",
  ".DS_Store",
]);

/** A matcher for patterns in .gitignore syntax. */
export function compilePatterns(patterns: string | readonly string[], ignoreCase = false): Ignore {
  return ignore({ ignorecase: ignoreCase, allowRelativePaths: true }).add(patterns);
}

/** The pattern that matches this one path, whatever characters it holds. */
export function literalPattern(path: string): string {
  return `/${path.replace(/[\\*?[\] ]/g, "\\$&")}`;
}

/** A file's patterns, rewritten to be relative to the top of the repository. */
function rebase({ base, text }: IgnoreRules): string[] {
  const lines = text
    .split(/\r?\n|\r$/)
    .filter((line) => line.trim() !== "" && !line.startsWith("#"))
    // macOS has a file "Icon\r". The library would trim its pattern to "Icon".
    .map((line) => line.replace(/\r$/, "[\r]"));
  if (base === "") return lines;
  const prefix = literalPattern(base);
  return lines.map((line) => {
    const negation = line.startsWith("!") ? "!" : "";
    const pattern = line.slice(negation.length);
    const anchored = pattern.trimEnd().slice(0, -1).includes("/");
    return `${negation}${prefix}${anchored ? pattern.replace(/^\//, "") : `**/${pattern}`}`;
  });
}

function allPatterns(rules: IgnoreRules | undefined): string[] {
  return rules ? [...allPatterns(rules.outer), ...rebase(rules)] : [];
}

/** Whether the rules ignore a path from the top of the repository. A folder's path ends with `/`. */
export function isIgnored(rules: IgnoreRules | undefined, path: string): boolean {
  if (!rules) return false;
  rules.matcher ??= compilePatterns(allPatterns(rules), rules.ignoreCase);
  return rules.matcher.ignores(path);
}
