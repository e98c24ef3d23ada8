// Why an answer from a map may be incomplete.
import { count } from "../base/text.ts";
import type { Gap, ProjectMap } from "../model/project-map.ts";

/** What an answer draws on. `symbols` is what each file declares, and `imports` is how files refer to each other. */
export type Topic = "routes" | "models" | "env" | "imports" | "symbols";

const PLACES_NAMED = 3;

/** The first pattern that matches a gap's reason says which answers it bears on. The others are about routes. */
const BEARING: readonly (readonly [reason: RegExp, topics: readonly Topic[] | "all"])[] = [
  [/^(?:secret file|broken link|link |not a regular file|links to )/, []],
  [/^(?:not parsed|syntax error|(?:file|folder) cannot be read|name |submodule)/, "all"],
  [/^(?:imports|extends) /, ["imports"]],
  [/^reads an environment variable/, ["env"]],
  [/routes or models/, ["routes", "models"]],
  [/\b(?:models?|table|columns|mapped)\b/, ["models"]],
];

function bearsOn({ reason }: Gap, topics: readonly Topic[]): boolean {
  const affected = BEARING.find(([pattern]) => pattern.test(reason))?.[1] ?? ["routes"];
  return affected === "all" || affected.some((topic) => topics.includes(topic));
}

function summarize(gaps: readonly Gap[]): string[] {
  const places = gaps
    .slice(0, PLACES_NAMED)
    .map(({ file, line, reason }) => `${line === null ? file : `${file}:${line}`} (${reason})`);
  const more = gaps.length > PLACES_NAMED ? `, and ${count(gaps.length - PLACES_NAMED, "more gap")} under Gaps` : "";
  return gaps.length === 0 ? [] : [`This answer may be incomplete because of ${places.join(", ")}${more}.`];
}

/**
 * A sentence for the languages that are not read, one for each such framework that bears on the topics, and one for the
 * other gaps that do. Gaps in `files`, those that the answer is about, are named first.
 */
export function caveatsOf(
  map: Pick<ProjectMap, "gaps">,
  topics: readonly Topic[],
  files: readonly string[] = [],
): string[] {
  const languages = map.gaps.flatMap(({ unread }) =>
    unread?.kind === "language" ? `${unread.name} (${count(unread.files ?? 1, "file")})` : [],
  );
  const unreadLanguages =
    languages.length > 0
      ? [`Source in ${languages.join(", ")} is not read, so whatever it declares or uses is missing.`]
      : [];
  const bearing = map.gaps.filter((gap) => gap.unread?.kind !== "language" && bearsOn(gap, topics));
  const frameworks = new Set(bearing.flatMap(({ unread, reason }) => (unread ? `The project ${reason}.` : [])));
  const near = new Set(files);
  const others = bearing
    .filter(({ unread }) => !unread)
    .sort((a, b) => Number(near.has(b.file)) - Number(near.has(a.file)));
  return [...unreadLanguages, ...frameworks, ...summarize(others)];
}
