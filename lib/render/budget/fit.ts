// Finds the fullest Markdown map within a limit. Whatever is returned has itself been measured.
import { Failure } from "../../base/failure.ts";
import { toMarkdown } from "../markdown.ts";
import { type Rendered, renderSection, type Section, type View } from "../section.ts";
import { recentFiles } from "../sections/recent-files.ts";
import { type Plan, planner, recentSection } from "./plan.ts";

/** The most that a document may have. */
export interface Limits {
  /** Tokens, in gpt-tokenizer's o200k_base encoding. */
  budget?: number | undefined;
  /** UTF-16 code units, which are never fewer than its characters. */
  maxCharacters?: number | undefined;
}

/** Holds the place of Recent files while the rest is chosen: they differ by clone, and the rest must not. */
const PLACEHOLDERS = Array.from({ length: 5 }, () => "a/path/of/about/the/usual/length/for-a-file.ts");

/** Returns what is wrong with a document's size, if anything. The tokenizer is loaded only for a budget. */
async function measurer({
  budget,
  maxCharacters,
}: Limits): Promise<(text: string, exact?: true) => string | undefined> {
  const tokenizer = budget === undefined ? undefined : await import("#tokenizer");
  // A name such as `<|endoftext|>` is text like any other.
  const asText = { disallowedSpecial: new Set<string>() };
  return (text, exact) => {
    if (text.length > (maxCharacters ?? text.length))
      return `${text.length} characters, and the limit is ${maxCharacters}`;
    if (tokenizer?.isWithinTokenLimit(text, budget ?? 0, asText) !== false) return undefined;
    return `${exact ? tokenizer.countTokens(text, asText) : "more"} tokens, and the budget is ${budget}`;
  };
}

/** The plan at the largest scale that fits, given that scale 0 does. */
function largestPlan(planAt: (scale: number) => Plan, fits: (plan: Plan) => boolean): Plan {
  let [best, low, high] = [planAt(0), 0, Number.POSITIVE_INFINITY];
  while (high - low > 1 + low / 500 && !best.complete) {
    const scale = Math.min(low * 2 + 1024, Math.floor((low + high) / 2));
    const plan = planAt(scale);
    if (fits(plan)) [best, low] = [plan, scale];
    else high = scale;
  }
  return best;
}

/** The map's Markdown within the limits, or a `usage` failure if they cannot hold the least of it. */
export async function fitMarkdown(
  map: View,
  chosen: readonly Section[],
  template: string,
  limits: Limits,
): Promise<string> {
  const excess = await measurer(limits);
  const write = (sections: Rendered[], recent: string[] = []): string =>
    toMarkdown({ ...map, recent_files: recent }, sections, template);

  let sections = chosen.filter((each) => each !== recentFiles).map((each) => renderSection(map, each));
  let recent = chosen.includes(recentFiles);
  if (excess(write(sections))) {
    const planAt = planner(map, chosen);
    const reserved = { ...renderSection(map, recentFiles), rows: PLACEHOLDERS };
    const draft = (plan: Plan): string => write(plan.recent ? [...plan.sections, reserved] : plan.sections);
    const problem = excess(draft(planAt(0)), true);
    if (problem) throw new Failure("usage", `The shortest map of this project has ${problem}. Allow it more.`);
    ({ sections, recent } = largestPlan(planAt, (plan) => !excess(draft(plan))));
  }
  const withRecent = (kept: number): string =>
    write([...sections, recentSection(map, kept)], map.recent_files.slice(0, kept));
  for (let kept = recent ? map.recent_files.length : -1; kept >= 0; kept--) {
    const document = withRecent(kept);
    if (!excess(document)) return document;
  }
  return write(sections);
}
