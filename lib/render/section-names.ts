// The names that --sections and templates use.
import { Failure, quote } from "../base/failure.ts";
import { SECTIONS } from "./sections/list.ts";

/** The name of every section, in order. */
export const SECTION_NAMES = SECTIONS.map(({ name }) => name);

/** The sections that were asked for, each entry a name or a comma-separated list. Else the default ones. */
export function chooseSections(asked: readonly string[] | undefined): string[] {
  if (!asked) return SECTIONS.filter(({ onRequest }) => !onRequest).map(({ name }) => name);
  const words = asked
    .join()
    .toLowerCase()
    .match(/[^\s,]+/g) ?? [""];
  const names = words.map((name) => name.replace(/^recent$/, "recent_files"));
  const unknown = names.find((name) => !SECTION_NAMES.includes(name));
  if (unknown !== undefined)
    throw new Failure("usage", `${quote(unknown)} is no section. The sections are ${SECTION_NAMES.join(", ")}.`);
  return SECTION_NAMES.filter((name) => names.includes(name));
}
