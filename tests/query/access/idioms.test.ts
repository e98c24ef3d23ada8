// The usual ways to check a caller in each framework and its libraries.
import { expect, test } from "bun:test";
import * as idioms from "./idioms/list.ts";
import { misjudged } from "./support.ts";

test.each(Object.entries(idioms))("%s", async (_, project) => {
  expect(await misjudged(project)).toEqual([]);
});
