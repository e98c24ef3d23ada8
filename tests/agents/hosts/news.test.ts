// The text that tells an agent of changes.
import { expect, test } from "bun:test";
import fc from "fast-check";
import { composeNews, itemsOf } from "../../../lib/agents/hosts/news.ts";
import { NOTICE } from "../../../lib/validate/messages.ts";

const NONE = { changed: [], deleted: [], unreadable: [], damaged: false, notice: null };
const newsText = (news, lang, limit) => composeNews(itemsOf(news), lang, limit, news).text;
const diffOf = (size) => `+${"x".repeat(size)}\n`;

test("it keeps to the limit, cuts no diff, and accounts for every file", () => {
  const sizes = fc.array(fc.tuple(fc.nat(300), fc.nat(12_000)), { minLength: 1, maxLength: 200, size: "max" });
  const property = fc.property(
    sizes,
    fc.constantFrom("en", "ko"),
    fc.integer({ min: 1000, max: 9000 }),
    (files, lang, limit) => {
      const changed = files.map(([name, diff]) => ({ path: "p".repeat(name + 1), diff: diffOf(diff) }));
      const text = newsText({ ...NONE, changed, deleted: ["gone"], damaged: true, notice: NOTICE[lang] }, lang, limit);
      expect(text.length).toBeLessThanOrEqual(limit);
      expect(text.match(/^- /gm).length + Number(/^\d+/m.exec(text)?.[0] ?? 0)).toBe(files.length + 1);
      for (const line of text.match(/^\+.*\n/gm) ?? []) expect(changed.map(({ diff }) => diff)).toContain(line);
      expect(text).toEndWith(NOTICE[lang]);
    },
  );
  fc.assert(property, { seed: 5, numRuns: 100 });
});

test("one large diff does not crowd out the small ones", () => {
  const changed = [8500, 300, 400].map((size) => ({ path: `f${size}`, diff: diffOf(size) }));
  expect(newsText({ ...NONE, changed }, "en", 9000).match(/^- .*/gm)).toEqual([
    "- f8500: changed; read it again",
    "- f300: changed",
    "- f400: changed",
  ]);
});

test("a file's name or content cannot pass for our own words", () => {
  const text = newsText({ ...NONE, changed: [{ path: "a\n- b", diff: " ````\n+x\n" }] }, "en", 9000);
  expect(text).toEndWith("- a\\u000a- b: changed\n`````diff\n ````\n+x\n`````");
});
