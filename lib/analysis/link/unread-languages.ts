// The gaps for source in languages that are not read: one for each language.

import { extensionOf } from "../../base/files/paths.ts";
import { classify, isVendored } from "../../languages/list.ts";
import { LANGUAGE_NAMES } from "../../languages/unread.ts";
import type { Gap } from "../../model/project-map.ts";
import type { Sources } from "../../model/sources.ts";

/** Each gap is at its language's first file. */
export function unreadLanguages({ files }: Sources): Gap[] {
  const nameOf = (path: string): string => LANGUAGE_NAMES.get(extensionOf(path)) ?? "";
  const unread = files
    .map(({ path }) => path)
    .filter((path) => nameOf(path) !== "" && !classify(path) && !isVendored(path));
  return [...Map.groupBy(unread, nameOf)].map(([name, { 0: file = "", length: count }]): Gap => {
    const subject = count === 1 ? `1 ${name} file is` : `${count} ${name} files are`;
    const reason = `${subject} not read: no imports, symbols, routes or models are listed`;
    return { file, line: null, reason, unread: { kind: "language", name, files: count } };
  });
}
