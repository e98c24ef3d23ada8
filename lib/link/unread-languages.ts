// The gaps for source in languages that are not read: one for each language.

import { extensionOf } from "../base/files/paths.ts";
import { classify } from "../languages/list.ts";
import { LANGUAGE_NAMES } from "../languages/unread.ts";
import type { Gap } from "../model/project-map.ts";
import type { Sources } from "../model/sources.ts";

/** A language bears on every answer if it has this many files, or this share of the source. Less is a stray script. */
const MANY_FILES = 10;
const LARGE_SHARE = 0.1;

/** Each gap is at its language's first file. */
export function unreadLanguages({ files }: Sources): Gap[] {
  const nameOf = (path: string): string => LANGUAGE_NAMES.get(extensionOf(path)) ?? "";
  const unread = files.map(({ path }) => path).filter((path) => nameOf(path) !== "" && !classify(path));
  if (unread.length === 0) return [];
  const total = unread.length + files.filter(({ path }) => classify(path)?.kind.role === "source").length;
  return [...Map.groupBy(unread, nameOf)].map(([name, { 0: file = "", length: count }]): Gap => {
    const subject = count === 1 ? `1 ${name} file is` : `${count} ${name} files are`;
    const gap = { file, line: null, reason: `${subject} not read: no imports, symbols, routes or models are listed` };
    const matters = count >= MANY_FILES || count >= total * LARGE_SHARE;
    return matters ? { ...gap, unread: { kind: "language", name, files: count } } : gap;
  });
}
