// Each target must select exactly the tests named `hit`, and reach the routes `/reachN` but none of `/calmN`.
import { expect, test } from "bun:test";
import { asking } from "../../support/symbols.ts";
import { CONVENTIONS } from "./conventions.ts";

test.each(CONVENTIONS)("%s", async (_, target, files) => {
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
