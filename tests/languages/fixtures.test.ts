// What holds for every language that tree-sitter parses. A language joins by naming its fixture in this list.
import { describe, expect, test } from "bun:test";
import fc from "fast-check";
import { fixture, linked, mapOf } from "../support/link.ts";
import { succeed } from "../support/map.ts";
import { project } from "../support/project.ts";
import { RUNTIMES } from "../support/run.ts";

const FIXTURES = [
  "go",
  "java",
  "csharp",
  "laravel",
  "symfony",
  "ruby",
  "rust",
  // Each on a line of its own.
];

const nth = (items, at) => items[at % items.length];

/** The text with one match of a pattern changed. */
function changed(text, pattern, at, change) {
  const found = nth([...text.matchAll(pattern)], at);
  return found ? text.slice(0, found.index) + change(found[0]) + text.slice(found.index + found[0].length) : text;
}

/** Each gives the files that it writes, or with undefined deletes. `other` is another path of the fixture. */
const EDITS = {
  restore: ({ path, start }) => ({ [path]: start[path] }),
  remove: ({ path }) => ({ [path]: undefined }),
  move: ({ path, text, other }) => ({ [path]: undefined, [other.replace(/[^/]*$/, path.split("/").at(-1))]: text }),
  copy: ({ path, text }) => ({ [path.replace(/[^/]*$/, "A$&")]: text }),
  overwrite: ({ path, other, start }) => ({ [path]: start[other] }),
  truncate: ({ path, text, at }) => ({ [path]: text.slice(0, at) }),
  addLine: ({ path, text, at }) => ({ [path]: changed(text, /\n/g, at, () => "\n\n") }),
  dropLine: ({ path, text, at }) => ({ [path]: changed(text, /.+\n/g, at, () => "") }),
  rename: ({ path, text, at }) => ({ [path]: changed(text, /[A-Za-z]\w+/g, at, (name) => `${name}2`) }),
  changePath: ({ path, text, at }) => ({ [path]: changed(text, /\/\w+/g, at, () => "/moved") }),
};

describe.each(FIXTURES)("%s", (name) => {
  const start = fixture(name);

  test("after any edits, relinking equals linking afresh", async () => {
    const path = fc.constantFrom(...Object.keys(start).sort());
    const edit = fc.record({
      kind: fc.constantFrom("restore", ...Object.keys(EDITS)),
      path,
      other: path,
      at: fc.nat(600),
    });
    const property = fc.asyncProperty(fc.array(edit, { minLength: 8, maxLength: 12 }), async (edits) => {
      let files = start;
      let last = await linked(files);
      for (const each of edits) {
        const written = EDITS[each.kind]({ ...each, start, text: files[each.path] ?? start[each.path] });
        files = Object.fromEntries(Object.entries({ ...files, ...written }).filter(([, text]) => text !== undefined));
        last = await linked(files, last);
        expect(last.map).toEqual(await mapOf(files));
        expect(last.map.gaps.filter(({ reason }) => reason.endsWith("its syntax is not understood"))).toEqual([]);
      }
    });
    await fc.assert(property, { seed: 15, numRuns: Number(process.env.RUNS ?? 8) });
  }, 60_000);

  test("CRLF and a byte order mark change nothing", async () => {
    const saved = Object.entries(start).map(([path, text]) => [path, `\uFEFF${text.replaceAll("\n", "\r\n")}`]);
    expect(await mapOf(Object.fromEntries(saved))).toEqual(await mapOf(start));
  });

  test("Bun and Deno give the same map and the same symbols", async () => {
    const answers = [];
    for (const runtime of RUNTIMES) {
      const root = project(start);
      const { matches } = await succeed(root, ["query", "outline", "."], { runtime });
      const { map } = await succeed(root, ["render", "--format", "json"], { runtime });
      answers.push({ matches, map: { ...map, recent_files: [] } });
    }
    expect(answers[0].map.routes.length).toBeGreaterThan(0);
    expect(answers[0].matches.length).toBeGreaterThan(0);
    expect(answers[1]).toEqual(answers[0]);
  }, 60_000);
});
