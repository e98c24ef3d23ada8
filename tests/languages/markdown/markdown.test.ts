// Markdown: headings, links, the gaps for broken ones, and the Documents section.
import { expect, test } from "bun:test";
import { markdownFacts, markdownSymbols } from "../../../lib/analysis/markdown/facts.ts";
import { languages } from "../../../lib/languages/list.ts";
import { findImporters } from "../../../lib/query/importers.ts";
import { sectionLines } from "../../../lib/render/section.ts";
import { documents } from "../../../lib/render/sections/documents.ts";
import { gapLines, linked, mapOf } from "../../support/link.ts";

const lines = (...all) => `${all.join("\n")}\n`;
const headings = (text) => markdownFacts(text).outline.document.headings ?? [];
const targets = (text) => (markdownFacts(text).outline.document.links ?? []).map(([target]) => target);
const linksOf = (map, file) => map.documents.find((each) => each.file === file).links;

test("headings are plain text, and none comes from front matter, code, a comment or a list", () => {
  const text = lines(
    ...["---", "title: 'The Ferry'", "# a comment", "---", "# The *first* `crossing` &amp; [more](x.md) ##"],
    ...["````md", "```", "# in a fence", "````", "<!--", "# in a comment", "-->", "", "    # indented", ""],
    ...["- an item", "---", "", "Night", "falls", "-----", "### 제1장 출발 {#start}", "#hashtag", "## C#"],
  );
  expect(markdownFacts(text).outline.document.title).toBe("The Ferry");
  expect(headings(text)).toEqual([
    ["The first crossing & more", 1, 5],
    ["Night falls", 2, 19],
    ["제1장 출발", 3, 22],
    ["C#", 2, 24],
  ]);
});

test("a rule at the top is no front matter", () => {
  expect(headings(lines("---", "", "# One", "", "---"))).toEqual([["One", 1, 3]]);
});

test("a heading spans its section", () => {
  const { definitions } = markdownSymbols(lines("# A", "a", "## B", "b", "", "### C", "", "## D", "d", "", "# E"));
  expect(definitions.map(({ name, line, endLine, parent }) => [name, line, endLine, parent])).toEqual([
    ["A", 1, 9, undefined],
    ["B", 3, 6, 0],
    ["C", 6, 6, 1],
    ["D", 8, 9, 0],
    ["E", 11, 11, undefined],
  ]);
});

test("links are found in every spelling, and not in code or as URLs", () => {
  const text = lines(
    '[a](a.md#top) ![b](<b b.png> "title") [c](c%20c.md?token=hunter2) [d](d(1).md) <img src="e.png">',
    "[[F|alias]] ![[g.png]] [[H#part]] | [[I\\|alias]] |",
    "`[x](code.md)` [x](https://example.com/x.md) [x](#here) [x](mailto:a@b.c) app/[[...slug]] [[toc]] [[1, 2]] <code>[[x]]</code>",
    "",
    '[j]: ./j.md "title"',
    "[^1]: footnote.md",
    "[note]: this is prose.",
  );
  expect(targets(text).sort()).toEqual([
    "./j.md",
    "F",
    "H",
    "I",
    "a.md",
    "b b.png",
    "c c.md",
    "d(1).md",
    "e.png",
    "g.png",
  ]);
});

test("links between documents are imports, and a broken one is a gap", async () => {
  const map = await mapOf({
    "book/one.md": lines("# One", "[next](two.md), [[Old Mill]], [[Nobody]], [lost](../three.md), [folder](../people)"),
    "book/two.md": "# Two\n",
    "people/old mill.md": "",
    "zoo/deep/old mill.md": "",
  });
  expect(linksOf(map, "book/one.md")).toEqual(["book/two.md", "people/old mill.md"]);
  expect(findImporters(map, "book/two.md", false).matches).toEqual([{ file: "book/one.md" }]);
  expect(gapLines(map)).toEqual([
    `book/one.md:2 links to "../three.md", which is not among the project's files`,
    "book/one.md:2 links to [[Nobody]], which is not among the project's files",
  ]);
});

test("the URLs of a site lead to their pages where they can, and are never gaps", async () => {
  const map = await mapOf({
    "docs/guide/start.mdx": lines(
      "# Start",
      "[a](/guide/next) [b](../api/) [c](/pricing) [d](other.html) ![e](../../img/e.png) ![f](/f.png)",
    ),
    "docs/guide/next.md": "",
    "docs/api/index.md": "",
    "docs/static/img/e.png": "",
  });
  expect(linksOf(map, "docs/guide/start.mdx")).toEqual(["docs/api/index.md", "docs/guide/next.md"]);
  expect(map.gaps).toEqual([]);
});

test("a README that links to source is no importer of it", async () => {
  const map = await mapOf({ "README.md": "[db](src/db.ts) [keys](.env)\n", "src/db.ts": "export const db = 1;\n" });
  expect(linksOf(map, "README.md")).toEqual(["src/db.ts"]);
  expect([map.imports, map.ranking, map.gaps]).toEqual([[], [], []]);
});

test("NFD, CRLF and a byte order mark change nothing", async () => {
  const text = lines("---", "title: 강", "---", "## 나루터", "[[뱃사공]] [둘](2장.md)");
  const names = ["인물/뱃사공.md", "2장.md"].map((name) => name.normalize("NFD"));
  const others = Object.fromEntries(names.map((name) => [name, ""]));
  const clean = await mapOf({ "1.md": text, ...others });
  expect(linksOf(clean, "1.md")).toEqual(names.toSorted());
  expect(await mapOf({ "1.md": `\uFEFF${text.normalize("NFD").replaceAll("\n", "\r\n")}`, ...others })).toEqual(clean);
});

test("a new file mends the links to it", async () => {
  const before = await linked({ "a.md": "[[b]]\n" });
  const after = await linked({ "a.md": "[[b]]\n", "b.md": "" }, before);
  expect([before.map.gaps.length, after.map.gaps.length]).toEqual([1, 0]);
});

test("a row has as many levels of headings as fit", async () => {
  const scenes = Array.from({ length: 50 }, (_, at) => `### Scene ${at}`);
  const map = await mapOf({ "a.md": lines("# Tale", "## Dawn", "## Dusk", ...scenes), "b.md": "text\n" });
  expect(sectionLines(documents, { ...map, kinds: languages })).toEqual([
    "a.md  Tale: Dawn:2 | Dusk:3 | … 50 more headings",
    "b.md",
  ]);
});
