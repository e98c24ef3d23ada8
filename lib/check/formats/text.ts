// The result of `check` as lines that editors can follow.
import { count, printable } from "../../base/text.ts";
import { bareRows, type ReachedList } from "../../query/impact/lines.ts";
import { totalOf } from "../../query/limit.ts";
import type { Finding } from "../finding.ts";
import type { Verdict } from "../verdict.ts";

/** A finding as `file:line: severity: message [rule]`. */
export function findingLine({ file, line, severity, message, rule }: Finding): string {
  return printable(`${file}:${line}: ${severity}: ${message} [${rule}]`);
}

/** What was found, and in what. */
export function headline(verdict: Verdict): string {
  const { errors, warnings, ref, unchecked } = verdict;
  const changed = totalOf(verdict, "changed_files");
  if (ref !== null && changed === 0) return `Nothing has changed since ${ref}`;
  const amounts = [errors > 0 ? count(errors, "error") : [], warnings > 0 ? count(warnings, "warning") : []].flat();
  const found = amounts.join(" and ") || (unchecked.length > 0 ? "No problem in what was read," : "No problem");
  if (verdict.with !== null) return `${found} in the merge with ${verdict.with}`;
  return ref === null && changed === 0
    ? `${found} in the project`
    : `${found} in ${count(changed, "file")} changed${ref === null ? "" : ` since ${ref}`}`;
}

/** How many test files there are to run, if any. */
export function testCount(verdict: Verdict): string | undefined {
  const [all, possible] = [totalOf(verdict, "tests"), totalOf(verdict, "possible_tests")];
  return all === 0
    ? undefined
    : `${count(all, "test file")} to run${possible > 0 ? `, ${possible} only possibly affected` : ""}`;
}

/** The findings and the caveats, then one line that sums them up, then any `list` of what the change reaches. */
export function checkText(verdict: Verdict, list?: ReachedList): string {
  const tests = testCount(verdict);
  const sum = `${headline(verdict)}.${tests ? ` ${tests}${list ? "" : " (--only commands)"}.` : ""}`;
  const notes = [
    ...(list ? verdict.caveats : verdict.unchecked).map((caveat) => `Caveat: ${caveat}`),
    sum,
    ...(list ? bareRows(verdict, list) : []),
  ];
  return [...verdict.findings.map(findingLine), ...notes.map(printable)].join("\n");
}
