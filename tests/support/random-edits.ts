// Random edits of a project in any language, for properties that compare an update with a fresh start.
import fc from "fast-check";
import { fixture } from "./link.ts";

/** A project in each language. */
export const PROJECTS = ["express", "nestjs", "django", "go", "java", "csharp", "laravel", "ruby", "rust"].map(fixture);

const pick = (items, at) => items[at % items.length];
const WORD = /[A-Za-z_]\w+/g;

/** Each makes a file's next text from its lines, two numbers, and the project's first text. */
const EDITS = [
  (lines, at) => lines.toSpliced(at % lines.length, 0, "").join("\n"),
  (lines, at) => lines.toSpliced(at % lines.length, 1).join("\n"),
  (lines, at, other) => lines.toSpliced(at % lines.length, 0, pick(lines, other)).join("\n"),
  (lines, at, other, all) => {
    const text = lines.join("\n");
    const { index = 0, 0: word = "" } = pick([...text.matchAll(WORD)], at) ?? {};
    return text.slice(0, index) + pick(all.match(WORD), other) + text.slice(index + word.length);
  },
  () => undefined,
];

const number = fc.nat(10_000);
export const randomEdit = fc.record({ file: number, kind: fc.nat(EDITS.length + 1), at: number, other: number });

/** The files after an edit, which changes, deletes, restores or copies one. `first` is how the project began. */
export function edited(first, files, { file, kind, at, other }) {
  const paths = Object.keys(first).sort();
  const path = pick(paths, file);
  const { [path]: text, ...others } = files;
  if (kind > EDITS.length) {
    const folder = pick(paths, at).replace(/[^/]*$/, other % 2 ? "" : "added/");
    return { ...files, [folder + path.split("/").at(-1)]: first[path] };
  }
  const all = Object.values(first).join("\n");
  const next = text === undefined || !EDITS[kind] ? first[path] : EDITS[kind](text.split("\n"), at, other, all);
  return next === undefined ? others : { ...others, [path]: next };
}
