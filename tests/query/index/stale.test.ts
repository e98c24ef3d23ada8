// No answer mixes two states of a file, and no parser's failure outlives its cause.

import { expect, test } from "bun:test";
import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { ParserPool } from "../../../lib/analysis/io/parser-pool.ts";
import { loadGrammar } from "../../../lib/analysis/tree-sitter/grammar.ts";
import { withLock } from "../../../lib/base/io/lock.ts";
import { openProject } from "../../../lib/base/io/project.ts";
import { analyser } from "../../../lib/languages/io/analyser.ts";
import { updateCache } from "../../../lib/patch/io/current-map.ts";
import { extractSymbols } from "../../../lib/query/index/extract.ts";
import { withSymbols } from "../../../lib/query/index/io/symbols.ts";
import { findLeads } from "../../../lib/query/search/io/leads.ts";
import { map } from "../../../scripts/map.ts";
import { query } from "../../../scripts/query.ts";
import { CACHE } from "../../support/map.ts";
import { git, project, read, repository, write } from "../../support/project.ts";
import { shell, until } from "../../support/run.ts";

const [KEEP, DROP] = ["def keep():\n    return 1\n", "def drop():\n    return 2\n"];

test.each([
  ["source", ({ matches }) => matches[0].source, KEEP.trim()],
  ["search", ({ matches }) => matches[0].hits.map(({ line, symbol }) => [line, symbol]), [[3, "a.py#keep"]]],
])("%s answers from a file that is saved while it waits for the index", async (kind, part, expected) => {
  const root = project({ "a.py": KEEP + DROP });
  await query({ root, kind, text: "keep" });
  write(root, { "swept.txt": "" });
  let answer;
  await withLock(join(root, ".freshmap/index/symbols.lock"), 5, () =>
    withLock(join(root, ".freshmap/index/search.lock"), 5, async () => {
      answer = query({ root, kind, text: "keep" });
      await until(() => read(root, CACHE).includes("swept.txt"));
      write(root, { "a.py": DROP + KEEP });
    }),
  );
  expect(part(await answer)).toEqual(expected);
});

test("leads are masked, and never quote through a link that leaves the root", async () => {
  const root = project({
    "mail.yml": "invoice_reminder_password: hunter2\n",
    "../out.txt": "invoice reminder outside",
  });
  await query({ root, kind: "search", text: "invoice" });
  const lines = async () =>
    (await findLeads(await openProject({ root }), "invoice reminder")).matches.flatMap(({ hits }) => hits);
  expect(await lines()).toEqual([{ line: 1, text: "invoice_reminder_password: …" }]);
  rmSync(join(root, "mail.yml"));
  symlinkSync("../out.txt", join(root, "mail.yml"));
  expect(await lines()).toEqual([]);
});

test("a parser's failure is kept until a full scan", async () => {
  const root = project({ "a.py": KEEP });
  const opened = await openProject({ root });
  const { files } = await updateCache(analyser, opened, {}, "sweep");
  const failing = Object.assign(new ParserPool(), { run: async () => ({ gap: "not parsed: it died" }) });
  const gap = (parsers) => withSymbols(opened, files, { parsers }, (index) => index.head("a.py").gap);
  expect([await gap(failing), await gap()]).toEqual(["not parsed: it died", "not parsed: it died"]);
  await map({ root });
  expect(await gap()).toBeUndefined();
});

test("a text that makes a grammar throw does not harm the next", async () => {
  const { parse } = await loadGrammar("ruby");
  const appends = `buffer <<"${"word ".repeat(60)}"\n`;
  expect(() => parse(appends, () => {})).toThrow();
  expect(parse("def a; end", (root) => root.hasError)).toBe(false);
  const { definitions, gap } = await extractSymbols(
    "a.rb",
    Buffer.from(`${appends}x = <<"A"\ndef no; end\nA\ndef after; end`),
  );
  expect([definitions.map(({ name }) => name), gap]).toEqual([["after"], undefined]);
});

test.each([
  ["a.rb", "def f(a: %q(HUSH), b: 'HUSH', c = %w[HUSH])\nend"],
  ["a.php", "<?php function f($a = <<<X\nHUSH\nX, $b = 'HUSH') {}"],
  ["a.py", 'def f(a="""HUSH""", b=c or "HUSH", d="x" "HUSH"): pass'],
  ["a.ts", 'export function f(a = b ?? "HUSH", c = d ? "HUSH" : "HUSH") {}'],
])("no signature in %s holds a string that is a value", async (path, text) => {
  const { signature } = (await extractSymbols(path, Buffer.from(text))).definitions[0];
  expect(signature).toMatch(/^(?!.*HUSH).*f\(.*….*\)/);
});

test("an index that cannot be written says why", async () => {
  const cwd = project({ "a.py": KEEP });
  await map({ root: cwd });
  const { envelope } = await shell('trap "" XFSZ; ulimit -f 16; freshmap query callers keep', { cwd });
  expect(envelope.error_message).toContain("may be full");
});

test("an answer in a sparse checkout says that it is one", async () => {
  const root = repository({ "a/a.py": KEEP, "b/b.py": DROP });
  git(root, "sparse-checkout", "set", "a");
  expect((await query({ root, kind: "symbol", text: "drop" })).caveats).toEqual([expect.stringContaining("sparse")]);
  git(root, "sparse-checkout", "disable");
  expect((await query({ root, kind: "symbol", text: "drop" })).caveats).toEqual([]);
});
