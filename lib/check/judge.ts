// Runs the rules, and puts their findings in order.
import { memoized } from "../base/memoized.ts";
import { compareText } from "../base/text.ts";
import type { Comparison, Version } from "./comparison.ts";
import { type Finding, type Problem, type Rule, siteOf } from "./finding.ts";
import { RULES } from "./rules/list.ts";

/** `freshmap-ignore`, perhaps followed by the rules that it silences. */
const SILENCER = /(?:\/\/|#|\/\*|<!--|--|\{#)\s*freshmap-ignore(?![\w-]):?\s*((?:[a-z-]+\s*,?\s*)*)/;
const COMMENT_LINE = /^\s*(?:\/\/|#|\{?\/\*|<!--|--|\{\{?[#-]|<%#|@\*)/;

/** Whether a comment on a finding's line, or alone on the line above, silences it. */
function isSilenced(lines: readonly string[], { rule, line }: Finding): boolean {
  const above = lines[line - 2] ?? "";
  return [lines[line - 1] ?? "", COMMENT_LINE.test(above) ? above : ""].some((text) => {
    const words = SILENCER.exec(text)?.[1]?.split(/[\s,]+/);
    return words !== undefined && (words.includes(rule) || !RULES.some(({ name }) => words.includes(name)));
  });
}

/** Errors first, then by place. */
export function ordered(findings: readonly Finding[]): Finding[] {
  return findings.toSorted(
    (a, b) => compareText(a.severity, b.severity) || compareText(a.file, b.file) || a.line - b.line,
  );
}

async function findingsOf(
  { read }: Version,
  problemsOf: (rule: Rule) => Promise<Problem[] | undefined>,
): Promise<Finding[]> {
  const found = new Map<string, Finding>();
  const broken = new Map<string, Rule>();
  for (const rule of RULES) {
    for (const { file, line, message, cause, guess } of (await problemsOf(rule)) ?? []) {
      // An import of a class whose file is gone is one thing to mend, and so is a route that names it.
      if (rule.name.startsWith("missing-") && (broken.get(`${file}:${line}`) ?? rule) !== rule) continue;
      if (rule.name.startsWith("missing-") && !guess) broken.set(`${file}:${line}`, rule);
      const severity = guess ? "warning" : rule.severity;
      const finding: Finding = { rule: rule.name, severity, file, line, message, cause: cause ? siteOf(cause) : null };
      const key = `${file}\0${line}\0${message}`;
      if (found.get(key)?.severity !== "error") found.set(key, finding);
    }
  }
  const linesOf = memoized((file: string) => read(file).split(/\r\n?|\n/));
  return ordered([...found.values()].filter((finding) => !isSilenced(linesOf(finding.file), finding)));
}

/** What a change has broken. */
export async function judgeChange(comparison: Comparison): Promise<Finding[]> {
  if (comparison.changed.size === 0) return [];
  return findingsOf(comparison.after, async (rule) => rule.ofChange?.(comparison));
}

/** What is wrong in a whole tree. With nothing to compare it with, every finding is a warning. */
export function judgeTree(version: Version): Promise<Finding[]> {
  return findingsOf(version, async (rule) => (await rule.ofTree?.(version))?.map((each) => ({ ...each, guess: true })));
}
