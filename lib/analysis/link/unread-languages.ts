// The gaps for source in languages that are not read: one for each language.

import { extensionOf } from "../../base/files/paths.ts";
import type { Gap } from "../../model/project-map.ts";
import type { Sources } from "../../model/sources.ts";
import { LANGUAGE_NAMES } from "../language-names.ts";

/** Each gap is at its language's first file. */
export function unreadLanguages({ files, languages }: Sources): Gap[] {
  const nameOf = (path: string): string => LANGUAGE_NAMES.get(extensionOf(path)) ?? "";
  const unread = files
    .map(({ path }) => path)
    .filter((path) => nameOf(path) !== "" && !languages.roleOf(path) && !languages.isVendored(path));
  return [...Map.groupBy(unread, nameOf)].map(([name, { 0: file = "", length: count }]): Gap => {
    const subject = count === 1 ? `1 ${name} file is` : `${count} ${name} files are`;
    const reason = `${subject} not read: no imports, symbols, routes or models are listed`;
    return { file, line: null, reason, unread: { kind: "language", name, files: count } };
  });
}
