// The result of `check` as GitHub's workflow commands, which annotate a pull request's lines.
import { printable } from "../../base/text.ts";
import type { Verdict } from "../verdict.ts";
import { headline } from "./text.ts";

const data = (text: string): string => printable(text).replaceAll("%", "%25");
const property = (text: string): string => data(text).replaceAll(":", "%3A").replaceAll(",", "%2C");

/** A command for each finding and caveat. GitHub wants paths from the repository's top, which `prefix` leads from. */
export function checkAnnotations(verdict: Verdict, prefix: string): string {
  return [
    ...verdict.findings.map(
      ({ severity, file, line, rule, message }) =>
        `::${severity} file=${property(prefix + file)},line=${line},title=${rule}::${data(message)}`,
    ),
    ...verdict.unchecked.map((caveat) => `::notice title=Not checked::${data(caveat)}`),
    printable(`${headline(verdict)}.`),
  ].join("\n");
}
