// The names that --sections and templates use.
import { Failure, quote } from "../base/failure.ts";

/** Every section, in order. */
export const SECTION_NAMES = [
  "overview",
  "routes",
  "pages",
  "models",
  "types",
  "components",
  "symbols",
  "env",
  "ranking",
  "config",
  "tree",
  "gaps",
  "recent_files",
] as const;

/** One of them. */
export type SectionName = (typeof SECTION_NAMES)[number];

/** The sections that were asked for, each entry a name or a comma-separated list. By default, all but `symbols`. */
export function chooseSections(asked: readonly string[] | undefined): SectionName[] {
  if (!asked) return SECTION_NAMES.filter((name) => name !== "symbols");
  const words = asked
    .join()
    .toLowerCase()
    .match(/[^\s,]+/g) ?? [""];
  const names = words.map((name) => name.replace(/^recent$/, "recent_files"));
  const unknown = names.find((name) => !(SECTION_NAMES as readonly string[]).includes(name));
  if (unknown !== undefined)
    throw new Failure("usage", `${quote(unknown)} is no section. The sections are ${SECTION_NAMES.join(", ")}.`);
  return SECTION_NAMES.filter((name) => names.includes(name));
}
