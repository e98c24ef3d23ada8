// The usual ways to check a caller in each framework and its libraries.
import { expect, test } from "bun:test";
import * as idioms from "./idioms/list.ts";
import { misjudged } from "./support.ts";

test.each(Object.entries(idioms))("%s", async (_, project) => {
  expect(await misjudged(project)).toEqual([]);
});

test("files from Windows, with a byte order mark, are read the same", async () => {
  const saved = (text) => (typeof text === "string" ? `\uFEFF${text.replaceAll("\n", "\r\n")}` : text);
  const files = Object.fromEntries(Object.entries(idioms.nest).map(([path, text]) => [path, saved(text)]));
  expect(await misjudged(files)).toEqual([]);
});
