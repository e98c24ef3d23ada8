// Finds the places that a text points at: the frames of a stack trace, a path, or a URL that a route serves.
import { baseOf } from "../../base/files/paths.ts";

/** A file, and perhaps a line. `certainty` is 1 if the text can mean no other file. */
export interface Place {
  file: string;
  line: number | undefined;
  certainty: number;
}

/** What follows a file's name in the stack traces and diagnostics of the usual languages. */
const LINE = /^(?::(?:line )?|", line |\(| on line |#L)(\d+)/;
const FILE_NAME = /(?<![^\s"'`(/\\:,=])[^\s"'`(/\\:,=]*\.\w+/g;
const DEPENDENCY = /(?:node_modules|site-packages|\.cargo|pkg\/mod)\/\S*$/;

/** How many of a path's last segments a text ends with. */
function sharedSegments(text: string, path: string): number {
  const segments = path.normalize().split("/");
  const differs = segments.findLastIndex((_, at) => !text.endsWith(segments.slice(at).join("/")));
  return segments.length - 1 - differs;
}

/** The project's files that a text names, in order of mention. The longest matching end of a path decides. */
export function placesIn(asked: string, files: readonly { path: string }[]): Place[] {
  const text = asked.replaceAll("\\", "/");
  const mentions = [...text.matchAll(FILE_NAME)];
  if (mentions.length === 0) return [];
  const byName = Map.groupBy(
    files.map(({ path }) => path),
    (path) => baseOf(path).normalize(),
  );
  return mentions.flatMap(({ 0: name, index }) => {
    const end = index + name.length;
    const before = text.slice(Math.max(0, end - 500), end);
    const namesakes = byName.get(name) ?? [];
    if (namesakes.length === 0 || DEPENDENCY.test(before)) return [];
    const bySegments = Map.groupBy(namesakes, (path) => sharedSegments(before, path));
    const best = bySegments.get(Math.max(...bySegments.keys())) ?? [];
    const line = Number(LINE.exec(text.slice(end, end + 20))?.[1]) || undefined;
    return best.map((file) => ({ file, line, certainty: 1 / best.length }));
  });
}

const REQUEST = /(?<![^\s"'`(])(?:(?:GET|POST|PUT|PATCH|DELETE) +)?(?:https?:\/\/[^\s/]+)?\/[\w:[{][^\s"'`),]*/g;
const MOST_REQUESTS = 3;

/** The parts of a text that look like requests, such as `POST /api/links/42`. */
export function requestsIn(text: string): string[] {
  const requests = (text.match(REQUEST) ?? []).map((request) => request.replace(/[.:;]$/, ""));
  return [...new Set(requests)].filter((request) => !/\.\w+(?::\d+)*$/.test(request)).slice(0, MOST_REQUESTS);
}
