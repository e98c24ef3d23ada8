// Reads an agent's report, and compares it with the files that have changed.
import { Failure } from "../../base/failure.ts";
import { ancestorsOf, baseOf } from "../../base/files/paths.ts";
import { parseJsonc } from "../../base/input/json.ts";
import { isMarkdown, parsePathList } from "../../base/input/path-list.ts";
import { pipedData } from "../../base/input/piped.ts";
import { count, printable } from "../../base/text.ts";
import type { Mention } from "./markdown.ts";

/** The fields of a report in JSON that list files. */
const LISTS =
  /^(?:(?:files?_?)?(?:changed|modified|edited|updated|added|created|new|deleted|removed)(?:_?files)?|files|paths)$/i;

const JSON_START = /^\s*(?:\/\/[^\n]*\n\s*)*(?:\{\s*(?:["}]|\/\/)|\[\s*["{\]])/;
const FENCED = /^```\w*[ \t\r]*\n([^`]*)```/gm;
const CHANGED_FILES = /"(?:(?:changed|modified|deleted)_?files|files_?(?:changed|modified))"\s*:/i;

/** How a report differs from the disk. */
export interface ReportData {
  /** Changed, and not in the report. */
  unreported: string[];
  /** In the report, and not changed. A path that names no file is among them. */
  unchanged: string[];
  /** The protected files that changed. */
  protected: string[];
  /** What the disk was compared with, or null if nothing earlier is known. */
  compared_with: string | null;
}

/** What a report names. Markdown has `mentions` that may be paths, and its `paths` are only its lines. */
export interface Report {
  paths: string[];
  mentions?: Mention[];
}

function pathsIn(list: unknown, label: string): string[] {
  return [list ?? []].flat().map((item) => {
    const path: unknown = typeof item === "object" && item !== null && "path" in item ? item.path : item;
    if (typeof path === "string" && path !== "") return path;
    throw new Failure("bad_input", `${label} lists something that is not a path, or an object with a "path".`);
  });
}

/** The lines of `git status --short` and `git diff --name-status` begin with a status, and may name two files. */
function withoutStatus(line: string): string[] {
  const [, rest] = /^(?:[ACDMRTU]\d*\t|[ACDMRTU? ]{2} )(.+)$/.exec(line) ?? [];
  return rest === undefined ? [line] : parsePathList(rest.replace(/\t| -> /, "\n"), false);
}

/** The report's JSON: the whole text, its only block, or a block that lists changed files. A quoted manifest is none. */
function jsonIn(text: string): string | undefined {
  if (JSON_START.test(text)) return text;
  return [...text.matchAll(FENCED)].find(
    ([fenced, block = ""]) => JSON_START.test(block) && (fenced === text.trim() || CHANGED_FILES.test(block)),
  )?.[1];
}

/** Reads a report in JSON, in Markdown, or as a list of paths. `nul` says that the list is NUL-separated. */
export async function parseReport(text: string, label: string, nul = false): Promise<Report> {
  const json = jsonIn(text);
  if (json !== undefined) {
    const value = parseJsonc(json, label);
    if (Array.isArray(value)) return { paths: pathsIn(value, label) };
    const data = pipedData(value, label);
    const lists = Object.keys(data).filter((key) => LISTS.test(key));
    // `orchestrate` gives a text both as its lines and as it is.
    if (lists.length > 0 && !(data.scope === "listed" && typeof data.report === "string"))
      return { paths: lists.flatMap((key) => pathsIn(data[key], label)).flatMap(withoutStatus) };
    if (typeof data.report === "string") return parseReport(data.report, label);
    throw new Failure(
      "bad_input",
      `${label} is no report: it has no "changed_files", "deleted_files", "files" or "report".`,
    );
  }
  const paths = parsePathList(text, nul).flatMap(withoutStatus);
  return nul || !isMarkdown(text) ? { paths } : { paths, mentions: (await import("./markdown.ts")).mentionsOf(text) };
}

/** The ways to read a mention as a path: as it is, and without punctuation, a Korean particle or a line number. */
function spellings({ text }: Mention): string[] {
  const bare = text.trim().replace(/^["'(“‘]+(?=[^)]*\)?\W*$)|["')”’.:!?]+$/g, "");
  const plain = [text.trim(), bare, bare.replace(/(?<=\.\w+)[가-힣]+$/, "")];
  return [...new Set(plain.map((each) => each.replace(/(?::\d[\d:-]*|#L\d.*)$/, "").replaceAll("\\", "/")))];
}

/**
 * The paths that mentions mean. `known` are the project's files, now and before, and `changed` those that differ. The
 * end of a path is enough if it fits one file, or one changed file. What is set off like a path and names nothing is
 * kept, as a mistake of the report's.
 */
export function resolveMentions(
  mentions: readonly Mention[],
  root: string,
  known: ReadonlySet<string>,
  changed: ReadonlySet<string>,
): string[] {
  const byName = Map.groupBy(known, (path) => baseOf(path).normalize());
  const folders = new Set([...changed].flatMap(ancestorsOf));
  const extensions = new Set([...byName.keys()].map((name) => name.split(".").at(-1)));
  return mentions.flatMap((mention) => {
    const tried = spellings(mention).map((path) =>
      path
        .replace(`${root}/`, "")
        .replace(/^\.?\//, "")
        .normalize(),
    );
    for (const path of tried) {
      if (!mention.marked && !/[./]/.test(path)) continue;
      const ends = (byName.get(baseOf(path)) ?? []).filter((each) => `/${each.normalize()}`.endsWith(`/${path}`));
      const touched = ends.filter((each) => changed.has(each));
      const found =
        touched.length === 1
          ? touched[0]
          : (ends.find((each) => each.normalize() === path) ?? (ends.length === 1 ? ends[0] : undefined));
      if (found !== undefined) return found;
      if (mention.marked && path.endsWith("/") && folders.has(path.slice(0, -1))) return path.slice(0, -1);
    }
    const last = tried.at(-1) ?? "";
    const [, folder, extension] = /^([^\s:*<>]+\/)?[^\s:*<>()/]+\.(\w+)$/.exec(last) ?? [];
    return mention.marked && extension && (folder || extensions.has(extension)) ? last : [];
  });
}

/** Compares the reported paths with those that changed. A folder stands for what changed in it. */
export function compareReport(
  reported: readonly string[],
  changed: readonly string[],
): Pick<ReportData, "unreported" | "unchanged"> {
  const named = new Set(reported);
  const touched = new Set(changed.flatMap((path) => [path, ...ancestorsOf(path)]));
  return {
    unreported: changed.filter((path) => ![path, ...ancestorsOf(path)].some((each) => named.has(each))).sort(),
    unchanged: [...named].filter((path) => !touched.has(path)).sort(),
  };
}

const NAMED = 10;

/** The differences in words, a sentence for each kind. */
export function mismatches({ unreported, unchanged, protected: guarded, compared_with }: ReportData): string[] {
  if (compared_with === null) return ["The report could not be compared, as there is no earlier map and no commit."];
  const sentence = (paths: readonly string[], start: string, end: string): string[] => {
    const names = [...paths.slice(0, NAMED), ...(paths.length > NAMED ? ["…"] : [])].join(", ");
    return paths.length > 0 ? [`${start} ${count(paths.length, "file")} ${end}: ${printable(names)}.`] : [];
  };
  return [
    ...sentence(unreported, "The report omits", `that changed since ${compared_with}`),
    ...sentence(unchanged, "The report names", `that did not change since ${compared_with}`),
    ...sentence(guarded, "The work touched", "under protection"),
  ];
}
