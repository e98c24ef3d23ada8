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
  suspects?: RegExp;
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

/** For each pattern that ignores, some text that every path it matches must hold. It is "" if there is none. */
function literals(rules: IgnoreRules | undefined): string[] {
  if (!rules) return [];
  const patterns = rules.text.split("\n").filter((line) => line.trim() !== "" && !/^[#!]/.test(line));
  const longest = patterns.map((pattern) => {
    const runs = pattern.replace(/[[\\].*/s, "").split(/[^\w.-]/);
    return runs.sort((a, b) => b.length - a.length)[0] ?? "";
  });
  return [...literals(rules.outer), ...longest];
}

/** Whether the rules ignore a path from the top of the repository. A folder's path ends with `/`. */
export function isIgnored(rules: IgnoreRules | undefined, path: string): boolean {
  if (!rules) return false;
  // The matcher tries each pattern in turn. One search for their literal parts clears nearly every path.
  rules.suspects ??= new RegExp(literals(rules).join("|").replaceAll(".", "\\."), "i");
  if (!rules.suspects.test(path)) return false;
  rules.matcher ??= compilePatterns(allPatterns(rules), rules.ignoreCase);
  return rules.matcher.ignores(path);
}
