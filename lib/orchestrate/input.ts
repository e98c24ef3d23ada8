// The first step's input, when it is given beside the plan.
import { isMarkdown, parsePathList } from "../base/input/path-list.ts";
import { type Piped, parseJson, pipedData } from "../base/input/piped.ts";
import type { Data } from "./schema.ts";
import { carriedIn } from "./writes.ts";

/** Reads an envelope, bare data, a list of paths or Markdown. `piped` is the project it names. A failure envelope is thrown. */
export function parseInput(text: string, label: string, nul: boolean): { data: Data; piped: Piped } {
  if (nul || !/^\s*(?:\{\s*(?:["}]|$)|\[\s*["{\]])/.test(text)) {
    const report = !nul && isMarkdown(text) ? { report: text } : {};
    return { data: { scope: "listed", files: parsePathList(text, nul), ...report }, piped: {} };
  }
  const data = pipedData(parseJson(text, label), label);
  return { data, piped: carriedIn(data) };
}
