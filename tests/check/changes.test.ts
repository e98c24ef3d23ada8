// Small changes in every language, harmless and breaking, from the files of changes/.
//
// `=== title` starts a change and `--- path` one of its files. A line that starts with `-` is there only before the
// change, and one with `+` only after it. A line that ends in ` <<` must have an error, and no other line may.
import { describe, expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { findingLine } from "../../lib/check/formats/text.ts";
import { findingsOf } from "../support/check.ts";

const folder = join(import.meta.dirname, "changes");

/** The parts of a text that start with a marker, as their titles and other lines. */
function partsOf(text, marker) {
  const [, ...parts] = text.split(new RegExp(`^${marker} `, "m"));
  return parts.map((part) => part.trimEnd().split("\n")).map(([title, ...lines]) => [title, lines]);
}

function changeOf(rows) {
  const [files, edits, wanted] = [{}, {}, []];
  for (const [path, lines] of partsOf(rows.join("\n"), "---")) {
    const [before, after] = ["+", "-"].map((sign) => lines.filter((line) => !line.startsWith(sign)));
    const [old, now] = [before, after].map((each) =>
      each.map((line) => `${line.replace(/^[+-]| <<$/g, "")}\n`).join(""),
    );
    if (old || !now) files[path] = old;
    if (now !== old) edits[path] = now || null;
    wanted.push(...after.flatMap((line, at) => (line.endsWith(" <<") ? `${path}:${at + 1}` : [])));
  }
  return { files, edits, wanted };
}

describe.each(readdirSync(folder))("%s", (name) => {
  test.each(partsOf(readFileSync(join(folder, name), "utf8"), "==="))("%s", async (_, rows) => {
    const { files, edits, wanted } = changeOf(rows);
    const findings = await findingsOf(files, edits);
    const errors = findings.flatMap(({ severity, file, line }) => (severity === "error" ? `${file}:${line}` : []));
    expect([...new Set(errors)].sort(), findings.map(findingLine).join("\n")).toEqual(wanted.sort());
  });
});
