// Small projects in which a framework or a language runs code that no call names. In conventions.txt, `=== TITLE => TARGET`
// starts a project and `--- PATH` a file. The target must select exactly the tests named `hit`, and reach the routes `/reachN`
// but none of `/calmN`.
import { expect, test } from "bun:test";
import { read } from "../../support/project.ts";
import { asking } from "../../support/symbols.ts";

const projects = read(import.meta.dirname, "conventions.txt")
  .split(/^=== /m)
  .slice(1)
  .map((text) => {
    const [head, ...files] = text.split(/^--- /m);
    return [...head.trim().split(" => "), Object.fromEntries(files.map((file) => file.split(/\n(.*)/s)))];
  });

test.each(projects)("%s", async (_, target, files) => {
  const { reaches, unknown } = await (await asking(files))("impact", target);
  const marks = (texts) => [...new Set(texts.join(" ").match(/\b(?:reach|calm)\d/g))].sort();
  expect([unknown, reaches.tests.toSorted(), marks(reaches.routes.map(({ url }) => url))]).toEqual([
    [],
    Object.keys(files)
      .filter((path) => /hit/i.test(path))
      .sort(),
    marks(Object.values(files)).filter((mark) => mark.startsWith("reach")),
  ]);
});
